//! Time and peak memory of the whole process on large inputs.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rookpath::Cell;

use crate::Bench;
use crate::maps::{Map, save_pairs};
use crate::table::Figure::{Bytes, Number, Seconds};
use crate::table::Table;

/// Fewest-turns routes on `map`, and on a copy enlarged tenfold each way.
pub fn tenfold(bench: &Bench, map: &Map) -> Result<()> {
    let (width, height) = (map.grid.width(), map.grid.height());
    let large = bench.folder.path().join("tenfold.map");
    let mut file = BufWriter::new(File::create(&large)?);
    writeln!(file, "type octile\nheight {}\nwidth {}\nmap", height * 10, width * 10)?;
    for y in 0..height {
        let symbol = |x| if map.grid.is_free(Cell::new(x, y)) { "." } else { "@" }.repeat(10);
        file.write_all(((0..width).map(symbol).collect::<String>() + "\n").repeat(10).as_bytes())?;
    }
    file.flush()?;
    let columns = ["pair", "original", "tenfold", "times as long", "peak memory"];
    let mut table =
        Table::new(&format!("{} enlarged tenfold, reading included", map.name), &columns);
    for (from, to) in map.pairs(5, bench.options.seed) {
        let options = |scale: u32| {
            let [from, to] = [from, to].map(|cell| Cell::new(cell.x * scale, cell.y * scale));
            format!("--from {from} --to {to} --minimize turns --format json")
        };
        let turns =
            |json: String| json.split(',').find(|part| part.contains("turns")).map(str::to_owned);
        let small = bench.program()?.time("route", &[&map.path], &options(1))?;
        let expected = turns(small.output()?);
        let big = bench.program()?.time("route", &[&large], &options(10))?;
        ensure!(
            expected.is_some() && expected == turns(big.output()?),
            "enlarging changed the turns"
        );
        let ratio = Number(big.seconds / small.seconds);
        table.row(
            &format!("{from} to {to}"),
            [Seconds(small.seconds), Seconds(big.seconds), ratio, Bytes(big.peak)],
        );
    }
    Ok(fs::remove_file(large)?)
}

pub fn memory(bench: &Bench) -> Result<()> {
    let patches = |side: u32| -> Result<PathBuf> {
        let open = Map::new(side.to_string(), PathBuf::new(), side, side, |_| 1)?;
        Ok(open.with_patches(bench.folder.path())?.path)
    };
    let (small, large) = (patches(1024)?, patches(4096)?);
    let mut table =
        Table::new("Open ground with weighted patches", &["command", "time", "peak memory"]);
    for (map, command, options) in [
        (&large, "route", "--to 40,40"),
        (&large, "route", "--to 4095,4095"),
        (&large, "route", "--to 4095,4095 --max-turns 9999"),
        (&large, "route", "--to 4095,4095 --min-run 4 --max-run 10"),
        (&large, "route", "--to 4095,4095 --diagonal"),
        (&large, "route", "--to 4095,4095 --diagonal --min-run 4"),
        (&small, "route", "--to 1023,1023 --max-turns 10"),
        (&small, "route", "--to 1023,1023 --max-turns 30 --diagonal"),
        (&small, "tradeoffs", "--to 1023,1023"),
        (&small, "tradeoffs", "--to 1023,1023 --diagonal"),
    ] {
        let run = bench.program()?.run(
            command,
            &[map],
            &format!("--from 0,0 {options} --format json"),
        )?;
        let side = if map == &small { 1024 } else { 4096 };
        table.row(
            &format!("{side}², `{command} {options}`"),
            [Seconds(run.seconds), Bytes(run.peak)],
        );
    }
    Ok(())
}

pub fn streaming(bench: &Bench, map: &Map) -> Result<()> {
    let mut table =
        Table::new(&format!("A batch on {}", map.name), &["queries", "time", "peak memory"]);
    let (file, pairs) =
        (bench.folder.path().join("stream.csv"), map.pairs(1000, bench.options.seed));
    for thousands in [1, 1000] {
        save_pairs(&pairs.repeat(thousands), &file)?;
        let run = bench.program()?.run("batch", &[&map.path, &file], "")?;
        ensure!(run.output()?.lines().count() == thousands * 1000 + 1, "answers are missing");
        table.row(&(thousands * 1000).to_string(), [Seconds(run.seconds), Bytes(run.peak)]);
    }
    Ok(())
}
