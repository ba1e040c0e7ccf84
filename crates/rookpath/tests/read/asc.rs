//! ESRI ASCII grids.

use rookpath::read::{MapFormat, MapReader, Values};
use rookpath::{Cell, Grid, Terrain};

use crate::common::{Trickle, assert_error, notes, read, saved};

pub const RIVER: &str = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 800\ncellsize 25\nNODATA_value 255\n2 255 4\n2.5 3 4";

fn river() -> Grid {
    let mut grid = Grid::from_weights(3, 2, &[2.0, 0.0, 4.0, 2.5, 3.0, 4.0]).unwrap();
    grid.set_frame(25.0, [500.0, 800.0, 0.0]).unwrap();
    grid
}

/// One row of cells under a header with this no-data line.
fn row(reader: MapReader, no_data: &str, cells: &str) -> Vec<bool> {
    let width = cells.split(' ').count() as u32;
    let header = format!("ncols {width}\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n{no_data}");
    let map = reader.parse(&format!("{header}\n{cells}")).unwrap();
    (0..width).map(|x| map.grid().is_free(Cell::new(x, 0))).collect()
}

#[test]
fn one_grid_saved_in_every_way() {
    let (header, _) = RIVER.split_once("2 255").unwrap();
    for text in [
        RIVER.to_owned(),
        RIVER.to_uppercase(),
        RIVER.replace(' ', "\t"),
        RIVER.replace(' ', "     ").replace('\n', " \n\n  "),
        RIVER.replace(' ', "\u{a0}"),
        RIVER.replace(' ', ","),
        RIVER.replace(' ', ";").replace('.', ",").replace('\n', ";\n"),
        RIVER.replace('.', ","),
        RIVER.replace('\n', " "),
        RIVER.replace("255", "NA"),
        RIVER.replace("255", "nan"),
        RIVER.replace("NODATA_value 255\n", "").replace("255", "-9999"),
        RIVER.replace("corner 500", "center 512.5").replace("corner 800", "center 8.125e2"),
        RIVER.replace("cellsize 25", "dx 25\ndy 25.0"),
        format!("nrows 2\n{}", RIVER.replace("nrows 2\n", "")),
        format!("Café river\n{RIVER}"),
        format!("```\n{RIVER}\n```"),
        format!("{RIVER}\n\u{1a}"),
        format!("{header}2\n255.0 4 2.5 3\n4"),
        format!("{header}2,255,4\n2.5,3,4"),
    ] {
        for bytes in saved(&text) {
            for map in [read(&bytes), MapReader::new().read(Trickle(&bytes), "map")] {
                let map = map.unwrap_or_else(|error| panic!("{error} in {text:?}"));
                assert_eq!((map.grid(), map.format()), (&river(), MapFormat::Asc), "{text:?}");
            }
        }
    }
}

#[test]
fn no_data_is_blocked_whatever_its_number_and_its_digits() {
    let new = MapReader::new;
    assert_eq!(row(new(), "nodata_value 0", "0 1"), [false, true]);
    assert_eq!(row(new(), "nodata_value 9", "0 1 9"), [true, false, false]);
    assert_eq!(row(new().values(Values::Walls), "nodata_value 0", "0 1"), [false, false]);
    assert_eq!(row(new().values(Values::Tiles), "nodata_value -1", "-1"), [false]);
    assert_eq!(row(new(), "nodata_value 99.9", "99.90000152587890625 99.8"), [false, true]);
    assert_eq!(row(new(), "nodata_value 3.4028234663852886e+38", "3.4e+38 2"), [false, true]);
    assert_eq!(row(new().free_value(9.0), "nodata_value 9", "9 2"), [true, true]);
}

#[test]
fn the_options_for_numbers_apply() {
    let reader = MapReader::new().blocked_value(4.0).value_weight(3.0, 7.0).weight_scale(2.0);
    let grid = reader.parse(RIVER).unwrap().into_grid();
    let bottom = [0, 1, 2].map(|x| grid.terrain(Cell::new(x, 1)).unwrap());
    assert_eq!(bottom, [Terrain::Free(5.0), Terrain::Free(7.0), Terrain::Blocked]);
}

#[test]
fn an_option_for_text_has_it_read_as_text() {
    let skipped = MapReader::new().skip_lines(6).values(Values::Weights).parse(RIVER).unwrap();
    assert_eq!((skipped.format(), skipped.grid().free_count()), (MapFormat::Text, 6));
    assert_eq!(notes(&skipped), "");
    let blocked = MapReader::new().blocked("4").parse(RIVER).unwrap();
    assert_eq!((blocked.format(), blocked.grid().free_count()), (MapFormat::Text, 4));
    assert!(notes(&blocked).contains("no no-data value"));
    assert_eq!(read(b"ncols 2\nnrows 1\n.#").unwrap().format(), MapFormat::Text);
    assert_error(
        MapReader::new().format(MapFormat::Asc).skip_lines(6).parse(RIVER),
        &["`skip_lines`"],
    );
}

#[test]
fn doubt_gets_a_note() {
    let oblong = read(RIVER.replace("cellsize 25", "dx 25\ndy 30").as_bytes()).unwrap();
    assert!(oblong.grid().frame().is_none() && notes(&oblong).contains("dy is 30"));
    let grouped = read(RIVER.replace("2.5", "2,500").as_bytes()).unwrap();
    assert!(notes(&grouped).contains("'2,500', on line 8"));
}

#[test]
fn faults_are_named_and_placed() {
    for (old, new, parts) in [
        ("3 4", "3", &["line 8, column 5", "cut short", "6 numbers", "has 5"][..]),
        ("3 4", "3 4 5", &["line 8, column 9", "beyond"]),
        ("3 4", "x 4", &["line 8, column 5", "'x'"]),
        ("3 4", "0 4", &["line 8, column 5", "`values(walls)`"]),
        ("3 4", "3 4e6", &["line 8, column 7", "`weight_scale`"]),
        ("3 4", "3 4,000", &["line 8, column 7", "thousands"]),
        ("cellsize 25\n", "", &["no cellsize"]),
        ("cellsize 25", "cellsize 0", &["line 5, column 10", "positive"]),
        ("cellsize 25", "cellsize", &["line 5, column 1", "no value"]),
        ("nrows 2\n", "", &["no nrows"]),
        ("nrows 2", "nrows 2.5", &["line 2, column 7", "whole number"]),
        ("nrows 2", "nrows 2\nNROWS 2", &["line 3", "second nrows"]),
        ("nrows 2", "nrows 2\nxllcenter 1", &["line 3", "both"]),
        ("800", "nan", &["line 4", "finite"]),
        ("value 255", "value 25x", &["line 6", "'25x'"]),
    ] {
        assert_error(read(RIVER.replace(old, new).as_bytes()), parts);
    }
}

#[test]
fn sides_that_differ_by_noise_are_square() {
    let map = read(RIVER.replace("cellsize 25", "dx 25\ndy 25.000000002").as_bytes()).unwrap();
    assert_eq!(map.grid(), &river());
}

#[test]
fn an_unknown_key_is_not_only_a_bad_number() {
    assert_error(read(RIVER.replace("NODATA_value", "NODATA").as_bytes()), &["line 6", "no key"]);
}
