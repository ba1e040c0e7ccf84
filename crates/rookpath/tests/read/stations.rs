//! Station files.

use rookpath::Heading::{East, North, West};
use rookpath::frontend::Stations;
use rookpath::read::Units;
use rookpath::{Grid, Result, Stop};

use crate::common::{assert_error, saved};

fn read(bytes: &[u8]) -> Result<Stations> {
    Stations::read(bytes, "stations", &Grid::new(4, 3).unwrap(), Units::Cells)
}

#[test]
fn names_and_headings_however_they_are_saved() {
    let expected = [
        ("Küche, \"alt\"", Ok(Stop::new((3, 2)).facing(North))),
        ("dock", Ok(Stop::new((0, 1)).facing([East, West]))),
        ("3", Ok(Stop::new((1, 1)))),
    ];
    for text in [
        "name,x,y,facing\n\"Küche, \"\"alt\"\"\",3,2,N\ndock,0,1,\"e,w\"\n,1,1,",
        "Facing;Y;X;ID\nn;2;3;\"Küche, \"\"alt\"\"\"\n\nE W;1;0;dock\n;1;1;",
        "id,name,x,y,facing\n7,\"Küche, \"\"alt\"\"\",3,2,N\ndock,,0,1,W E\n,,1,1",
    ] {
        for file in saved(text) {
            assert_eq!(read(&file).unwrap().iter().collect::<Vec<_>>(), expected, "{text}");
        }
    }
}

#[test]
fn each_bad_row_is_an_error_with_its_name_and_line() {
    let stations = read(b"name,x,y,facing\nfar,9,0,\ngood,0,0,\nodd,1,1,Q\nhalf,0.5,1,").unwrap();
    let mut stops = stations.iter().map(|(_, stop)| stop);
    assert_error(stops.next().unwrap(), &["stations, line 2", "station 'far'", "outside"]);
    assert!(stops.next().unwrap().is_ok());
    assert_error(stops.next().unwrap(), &["line 4, column 9", "station 'odd'", "no heading"]);
    assert_error(stops.next().unwrap(), &["line 5", "station 'half'", "whole number"]);
    assert_error(read(b"name,x,y\n"), &["stations", "no stations"]);
}
