//! Moving AI maps.

use rookpath::read::{MapFormat, MapReader};
use rookpath::{Cell, Terrain};

use crate::common::{assert_error, hall, read, saved};

const ROWS: &str = "@.GO.\nSET..\nW...@";

#[test]
fn headers_in_any_order_and_encoding() {
    for header in [
        "type octile\nheight 3\nwidth 5\nmap",
        "type tile\nWidth\t5 \nHeight 3\n\nmap",
        "height 3\nwidth 5\nmap",
    ] {
        for bytes in saved(&format!("{header}\n{ROWS}")) {
            let map = read(&bytes).unwrap();
            assert_eq!((map.grid(), map.format()), (&hall(), MapFormat::MovingAi));
        }
    }
}

#[test]
fn symbols_can_be_given_other_meanings() {
    let text = format!("type octile\nheight 3\nwidth 5\nmap\n{ROWS}");
    let grid = MapReader::new().weight('S', 3.0).free("T").parse(&text).unwrap().into_grid();
    assert_eq!(grid.terrain(Cell::new(0, 1)), Some(Terrain::Free(3.0)));
    assert_eq!(grid.free_count(), hall().free_count() + 1);
}

#[test]
fn faults_name_their_line() {
    let cases: [(&str, &[&str]); 9] = [
        ("height 3\nwidth 2\nmap\n..\n..\n", &["line 6", "2 of its 3 rows"]),
        ("height 2\nwidth 2\nmap\n..\n.", &["line 6, column 2", "1 cell,"]),
        ("height 1\nwidth 2\nmap\n..\n..", &["line 6", "beyond"]),
        ("height 1\nwidth 2\nmap\n.#", &["line 5, column 2", "'#'", "`blocked`"]),
        ("height -1\nwidth 2\nmap", &["line 2, column 8", "whole number"]),
        ("height 1\nmap\n..", &["line 3", "no width"]),
        ("height 1\nwidth 2\n..", &["line 4", "header"]),
        ("height 1\nheight 2\n", &["line 3", "second height"]),
        ("height 1\n", &["line 2", "cut short"]),
    ];
    for (text, parts) in cases {
        assert_error(read(format!("type octile\n{text}").as_bytes()), parts);
    }
}
