//! Point files.

use rookpath::read::{Points, Units};
use rookpath::{Cell, Result};

use crate::common::{assert_error, hall, saved};

fn read(bytes: &[u8]) -> Result<Points> {
    Points::read(bytes, "docks", &hall(), Units::Cells)
}

#[test]
fn two_points_saved_in_every_way() {
    for (text, notes) in [
        ("1,0\n4,2", 0),
        ("1 0\n\n4 2", 0),
        ("x,y\n1.0,0.0\n4,2e0", 0),
        ("Y;X;\n0,0;1,0;\n;;\n2;4;", 1),
        ("\"x\"\t\"y\"\n\"1\"\t0\n4\t2", 0),
        (",x,y\n0,1,0\n1,4,2", 0),
        (",0,1\n0,1,0\n1,4,2", 1),
        ("Café,\nname,x,y\n\"dock, east\",1,0\nlift,4,2", 2),
        ("x (px),y (px)\n1,0\n4,2", 0),
        ("x (m),y (m)\n1,0\n4,2", 1),
        ("Level 2\n1,0,7\n4,2,7", 2),
    ] {
        for bytes in saved(text) {
            let points = read(&bytes).unwrap();
            assert_eq!(points.cells(), [Cell::new(1, 0), Cell::new(4, 2)], "{text:?}");
            assert_eq!(points.notes().len(), notes, "{text:?}");
        }
    }
}

#[test]
fn any_bad_row_is_an_error() {
    assert_error(read(b"1,0\n5,0"), &["docks, line 2, column 1", "point 5,0 is outside"]);
    assert_error(read(b"1,0\n1"), &["line 2", "y is missing"]);
    assert_error(read(b"1,oops\n1,0"), &["line 1", "'oops'"]);
    assert_error(read(b"row,col\n1,0"), &["line 1", "x,y"]);
    assert_error(read(b"x,y\n"), &["no points"]);
}

#[test]
fn a_row_that_may_be_a_pandas_header_gets_a_note() {
    let points = read(b"0,1\n4,2").unwrap();
    assert_eq!(points.cells(), [Cell::new(0, 1), Cell::new(4, 2)]);
    assert!(points.notes()[0].to_string().contains("pandas"));
}
