//! Time and peak memory of the whole process on large inputs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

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

/// `map` as text of three kinds, once and ten times over.
pub fn reading(bench: &Bench, map: &Map) -> Result<()> {
    let columns = ["text", "time", "peak memory", "ten times the cells", "peak memory"];
    let mut table = Table::new(&format!("Reading {} with `info`", map.name), &columns);
    let (width, height) = (map.grid.width(), map.grid.height());
    let file = bench.folder.path().join("reading.txt");
    for (name, [free, blocked], between) in
        [("Moving AI", [".", "@"], ""), ("typed", [".", "#"], ""), ("CSV", ["0", "1"], ",")]
    {
        let symbol = |x, y| if map.grid.is_free(Cell::new(x, y)) { free } else { blocked };
        let row = |y| (0..width).map(|x| symbol(x, y)).collect::<Vec<_>>().join(between) + "\n";
        let (rows, mut figures) = ((0..height).map(row).collect::<String>(), Vec::new());
        for copies in [1, 10] {
            let header = format!("type octile\nheight {}\nwidth {width}\nmap\n", height * copies);
            let header = if name == "Moving AI" { header } else { String::new() };
            fs::write(&file, header + &rows.repeat(copies as usize))?;
            let run = bench.program()?.time("info", &[&file], "--format json")?;
            let count = format!("\"free\":{},", map.grid.free_count() * u64::from(copies));
            ensure!(run.output()?.contains(&count), "{name} was misread");
            figures.extend([Seconds(run.seconds), Bytes(run.peak)]);
        }
        table.row(name, figures);
    }
    Ok(())
}

pub fn memory(bench: &Bench) -> Result<()> {
    let mut maps = HashMap::new();
    for (side, patch) in [(158, 1), (256, 16), (512, 16), (1024, 16), (4096, 16)] {
        maps.insert(side, Map::open(side)?.with_patches(patch, bench.folder.path())?.path);
    }
    let mut table =
        Table::new("Open ground with weighted patches", &["command", "time", "peak memory"]);
    for (side, command, options) in [
        (4096, "route", "--to 40,40"),
        (4096, "route", "--to 4095,4095"),
        (4096, "route", "--to 4095,4095 --max-turns 9999"),
        (4096, "route", "--to 4095,4095 --min-run 4 --max-run 10"),
        (4096, "route", "--to 4095,4095 --diagonal"),
        (4096, "route", "--to 4095,4095 --diagonal --min-run 4"),
        (4096, "route", "--to 4095,4095 --turn-cost 30"),
        (4096, "route", "--to 4095,4095 --turn-cost 30 --diagonal"),
        (1024, "route", "--to 1023,1023 --max-turns 10"),
        (1024, "route", "--to 1023,1023 --max-turns 30 --diagonal"),
        (158, "route", "--to 157,157 --max-turns 10"),
        (158, "route", "--to 157,157 --max-turns 10 --max-run 150"),
        (158, "tradeoffs", "--to 157,157 --max-run 79"),
        (256, "tradeoffs", "--to 255,255"),
        (512, "tradeoffs", "--to 511,511"),
        (1024, "tradeoffs", "--to 1023,1023"),
        (1024, "tradeoffs", "--to 1023,1023 --diagonal"),
    ] {
        let all = format!("--from 0,0 {options} --format json");
        let run = bench.program()?.run(command, &[&maps[&side]], &all)?;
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
