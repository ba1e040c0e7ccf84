//! Files that other people made, against sizes that other programs measured.

use std::fs;
use std::path::PathBuf;

use rookpath::read::{MapReader, Queries, Units};
use rookpath::{Grid, Query, Shape};

fn data() -> PathBuf {
    std::env::var_os("ROOKPATH_DATA").expect("ROOKPATH_DATA names the data folder").into()
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn sizes_and_free_cells() {
    let table = fs::read_to_string(data().join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let columns: Vec<_> = row.split('\t').collect();
        let (mut reader, mut metres) = (MapReader::new(), None);
        let mut words = columns[1].split_whitespace().filter(|&word| word != "--world");
        while let Some((option, value)) = words.next().zip(words.next()) {
            match option {
                "--unknown" => reader = reader.unknown(value.parse().unwrap()),
                "--blocked" => reader = reader.blocked(value),
                "--clearance" => metres = Some(value.parse().unwrap()),
                _ => panic!("unknown option in {row}"),
            }
        }
        let mut grid = reader.load(data().join(columns[0])).unwrap().into_grid();
        if let Some(metres) = metres {
            let radius = grid.frame().unwrap().length_in_cells(metres);
            grid = grid.with_clearance(radius, Shape::Disc).unwrap();
        }
        let measured = [grid.width().into(), grid.height().into(), grid.free_count()];
        assert_eq!(measured.map(|number| number.to_string()), columns[2..5], "{row}");
    }
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn every_row_of_every_scenario_is_a_query() {
    let files = fs::read_dir(data().join("benchmark")).unwrap().map(|file| file.unwrap().path());
    let scenarios: Vec<_> = files.filter(|path| path.extension().unwrap() == "scen").collect();
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let text = fs::read_to_string(&path).unwrap();
        let map = text.split_whitespace().nth(3).unwrap().rsplit('/').next().unwrap();
        let grid = Grid::load(path.with_file_name(map)).unwrap();
        let rows = Queries::open(&path, &grid, Units::Cells).unwrap();
        let queries = rows.map(|row| row.unwrap().query(&Query::default()).unwrap());
        assert_eq!(queries.count(), text.trim_end().lines().count() - 1);
    }
}
