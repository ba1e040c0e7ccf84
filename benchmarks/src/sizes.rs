//! Time and peak memory of the whole process on large inputs.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use rookpath::Cell;

use crate::Bench;
use crate::maps::{Map, save_pairs};
use crate::process::Run;
use crate::table::Figure::{Bytes, Seconds};
use crate::table::Table;

/// The `large` map is enlarged and read, and the `small` one takes the batches.
pub fn large_jobs(bench: &Bench, large: &Map, small: &Map) -> Result<()> {
    let mut table = Table::new("Large jobs", &["job", "time", "peak memory"]);
    tenfold(bench, &mut table, large)?;
    reading(bench, &mut table, large)?;
    streaming(bench, &mut table, small)?;
    open_ground(bench, &mut table)
}

fn row(table: &mut Table, name: String, run: &Run) {
    table.row(&name, [Seconds(run.seconds), Bytes(run.peak)]);
}

/// A fewest-turns route on `map`, and on a copy enlarged tenfold each way.
fn tenfold(bench: &Bench, table: &mut Table, map: &Map) -> Result<()> {
    let (width, height) = (map.grid.width(), map.grid.height());
    let large = bench.folder.path().join("tenfold.map");
    let mut file = BufWriter::new(File::create(&large)?);
    writeln!(file, "type octile\nheight {}\nwidth {}\nmap", height * 10, width * 10)?;
    for y in 0..height {
        let symbol = |x| if map.grid.is_free(Cell::new(x, y)) { "." } else { "@" }.repeat(10);
        file.write_all(((0..width).map(symbol).collect::<String>() + "\n").repeat(10).as_bytes())?;
    }
    file.flush()?;
    let ((from, to), mut turns) = (map.pairs(1, bench.options.seed)[0], Vec::new());
    for (scale, path) in [(1, &map.path), (10, &large)] {
        let [from, to] = [from, to].map(|cell| Cell::new(cell.x * scale, cell.y * scale));
        let options = format!("--from {from} --to {to} --minimize turns --format json");
        let run = bench.program.time("route", &[path], &options)?;
        turns.push(run.output()?.split(',').find(|part| part.contains("turns")).map(str::to_owned));
        let size = format!("{} × {}", width * scale, height * scale);
        row(table, format!("{} at {size}, `route --minimize turns`", map.name), &run);
    }
    ensure!(turns[0].is_some() && turns[0] == turns[1], "enlarging changed the turns");
    Ok(fs::remove_file(large)?)
}

/// Ten copies of `map`, one below the other, as CSV.
fn reading(bench: &Bench, table: &mut Table, map: &Map) -> Result<()> {
    let file = bench.folder.path().join("reading.txt");
    let symbol = |x, y| if map.grid.is_free(Cell::new(x, y)) { "0" } else { "1" };
    let line = |y| (0..map.grid.width()).map(|x| symbol(x, y)).collect::<Vec<_>>().join(",") + "\n";
    fs::write(&file, (0..map.grid.height()).map(line).collect::<String>().repeat(10))?;
    let run = bench.program.time("info", &[&file], "--format json")?;
    let count = format!("\"free\":{},", map.grid.free_count() * 10);
    ensure!(run.output()?.contains(&count), "the CSV was misread");
    row(table, format!("ten copies of {} as CSV, `info`", map.name), &run);
    Ok(())
}

fn streaming(bench: &Bench, table: &mut Table, map: &Map) -> Result<()> {
    let file = bench.folder.path().join("stream.csv");
    let pairs = map.pairs(1000, bench.options.seed);
    for (name, thousands) in [("a thousand", 1), ("a million", 1000)] {
        save_pairs(&pairs.repeat(thousands), &file)?;
        let run = bench.program.time("batch", &[&map.path, &file], "")?;
        ensure!(run.output()?.lines().count() == thousands * 1000 + 1, "answers are missing");
        row(table, format!("{}, `batch` of {name} pairs", map.name), &run);
    }
    Ok(())
}

/// Between opposite corners, with a random weight on each patch of 16 × 16.
fn open_ground(bench: &Bench, table: &mut Table) -> Result<()> {
    let routes = [
        ("route", ""),
        ("route", "--diagonal --turn-cost 30"),
        ("route", "--min-run 4 --max-run 10"),
        ("route", "--diagonal --min-run 4"),
    ];
    let rounds = [("route", "--max-turns 10"), ("tradeoffs", ""), ("tradeoffs", "--diagonal")];
    for (side, jobs) in [(4096, &routes[..]), (1024, &rounds)] {
        let path = Map::open(side)?.with_patches(16, bench.folder.path())?.path;
        for (command, options) in jobs {
            let all = format!("--from 0,0 --to {0},{0} {options} --format json", side - 1);
            let run = bench.program.time(command, &[&path], &all)?;
            let job = format!("{command} {options}");
            row(table, format!("{side}² with weights, `{}`", job.trim_end()), &run);
        }
    }
    Ok(())
}
