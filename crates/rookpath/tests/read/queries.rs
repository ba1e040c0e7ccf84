//! Query files.

use std::io::Read;

use rookpath::read::{Queries, QueryRow, Units};
use rookpath::{Cell, Grid, Heading, Query, Result};

use crate::common::{Trickle, assert_error, hall, saved};

fn rows(reader: impl Read) -> Result<Vec<QueryRow>> {
    Queries::new(reader, "jobs", &hall(), Units::Cells)?.collect()
}

fn query(row: &QueryRow) -> Result<Query> {
    row.query(&Query::default())
}

#[test]
fn two_queries_saved_in_every_way() {
    let expected = [
        Query::new(Cell::new(1, 0), Cell::new(4, 1)),
        Query::new(Cell::new(3, 2), Cell::new(0, 1)),
    ];
    for text in [
        "1,0,4,1\n3,2,0,1",
        "1 0 4 1\n  3  2 0 1",
        "\n1;0;4;1;\n;;;;\n3,0;2,0;0;1;\n;;;;",
        "1.000000e+00\t0.0\t4.\t1\n\n3\t2\t0\t1",
        "1, 0, 4, 1, far\n3, 2, 0, 1, near",
        "from_x,from_y,to_x,to_y\n1,0,4,1\n3,2,0,1",
        "x1,y1,x2,y2\n1,0,4,1\n3,2,0,1",
        "sx,gx,sy,gy\n1,4,0,1\n3,0,2,1",
        "# from_x from_y to_x to_y\n1 0 4 1\n3 2 0 1",
        "# from_x,from_y,to_x,to_y\n1,0,4,1\n3,2,0,1",
        "\"To Y\";\"TO_X\";fromY;Start X\n\"1\";\"4\";0;1\n1;0;2;3",
        "Café jobs,,,\n,,,\nfrom_x,from_y,to_x,to_y\n1,0,4,1\n3,2,0,1",
        "sep=;\n# Exported: 2024-05-01 10:00\n1;0;4;1\n3;2;0;1",
        ",from_x,from_y,to_x,to_y\n0,1,0,4,1\n1,3,2,0,1",
        ",0,1,2,3\n0,1,0,4,1\n1,3,2,0,1",
        "note,from_x,from_y,to_x,to_y,facing\n\"a,\n\"\"b\"\"\",1,0,4,1\nc,3,2,0,1,",
        "```csv\nfrom_x,from_y,to_x,to_y\n1,0,4,1\n3,2,0,1\n```",
        "version 1\n0\tmy maps/hall.map\t5\t3\t1\t0\t4\t1\t3.4\n1\thall.map\t5\t3\t3\t2\t0\t1\t3.4",
        "version 1.0\n0 x 5 3 1 0 4 1 3.4\n\n1 x 5 3 3 2 0 1 3.4",
        "0\tx\t1\t0\t4\t1\t3.4\n1\tmy map\t3\t2\t0\t1\t3.4",
        "version 0\n0 x 1 0 4 1 3.4\n1 x 3 2 0 1 3.4",
        "to_x,to_y,from_x,from_y,note; any\n4,1,1,0,a\n0,1,3,2,b;c",
        "a\tb;to_x;to_y;from_x;from_y\n;4;1;1;0\n;0;1;3;2",
        "1,0,4,1,bay; 2;3;4\n3,2,0,1,b",
        "1 0 4 1 bay, east\n3 2 0 1",
        "1.000\t0.000\t4.000\t1.000\n3,000\t2,000\t0,000\t1,000",
        "\"\"\"\n1,0,4,1\n3,2,0,1\n\"\"\"",
        "0 x.map 5 3 1 0 4 1 3.4\n1 x.map 5 3 3 2 0 1 3.4",
    ] {
        for bytes in saved(text) {
            let rows = rows(&bytes[..]).unwrap();
            assert_eq!(
                rows.iter().map(query).collect::<Result<Vec<_>>>(),
                Ok(expected.to_vec()),
                "{text:?}"
            );
            assert_eq!([rows[0].id(), rows[1].id()], ["1", "2"]);
        }
    }
    for bytes in saved("from_x,from_y,to_x,to_y,id\n1,0,4,1,é") {
        assert_eq!(rows(Trickle(&bytes)).unwrap()[0].id(), "é");
    }
}

#[test]
fn ids_and_headings() {
    let text = "id,end_facing,facing,from_x,from_y,to_x,to_y\n\"=\"\"a\"\", <b>\",n e,,1,0,4,1\n'x,,\"S,W\",1,0,4,1\n'y',,,1,0,4,1";
    let rows = rows(text.as_bytes()).unwrap();
    let base = Query::new(Cell::new(1, 0), Cell::new(4, 1)).facing(Heading::East);
    assert_eq!([rows[0].id(), rows[1].id(), rows[2].id()], ["=\"a\", <b>", "'x", "'y'"]);
    assert_eq!(rows[0].query(&base), Ok(base.clone().end_facing([Heading::North, Heading::East])));
    assert_eq!(rows[1].query(&base), Ok(base.clone().facing([Heading::South, Heading::West])));
}

#[test]
fn a_bad_row_keeps_its_id_and_the_rows_after_it() {
    let long = format!("a,1,0,4,1,{}", "N ".repeat(1 << 20));
    for (row, cause) in [
        ("a,1,0,4", "to_y is missing"),
        ("a,1,,4,1", "from_y is missing"),
        ("a,1,0,four,1", "'four'"),
        ("a,1,0,nan,1", "finite"),
        ("a,1,0,1.5,1", "whole number"),
        ("a,1,0,-1,1", "goal -1,1 is outside"),
        ("a,1,0,1e300,1", "outside"),
        ("a,1,0,4,1,up", "no heading"),
        ("a,1,0,4,1,N,S", "more than the header"),
        ("a,1,\"0,4,1", "'\"0'"),
        (&long, "bytes long"),
    ] {
        let text = format!("id,from_x,from_y,to_x,to_y,facing\n{row}\n\"b\",1,0,4,1");
        let rows = rows(text.as_bytes()).unwrap();
        assert_error(query(&rows[0]), &["jobs, line 2, column", cause]);
        assert_eq!((rows[0].id(), rows[0].positions()[0], rows.len()), ("a", Some(1.0), 2));
        assert!(query(&rows[1]).is_ok());
    }
}

#[test]
fn a_bad_first_row_is_not_taken_for_a_title() {
    for first in ["1,2", "a,b,c,d", "one,0,4,1", "1,x,y,z", "one 0 4 1", "1 oops"] {
        let second = if first.contains(' ') { "1 0 4 1" } else { "1,0,4,1" };
        let rows = rows(format!("{first}\n{second}").as_bytes()).unwrap();
        assert_eq!(
            rows.iter().map(|row| query(row).is_ok()).collect::<Vec<_>>(),
            [false, true],
            "{first}"
        );
    }
}

#[test]
fn lines_are_counted_through_quoted_breaks() {
    let rows = rows(&b"id,from_x,from_y,to_x,to_y\n\"a\nb\",1,0,4,1\nc,9,9,9,9\n"[..]).unwrap();
    assert_eq!(rows[0].id(), "a\nb");
    assert_error(query(&rows[1]), &["line 4"]);
}

#[test]
fn faults_of_the_whole_file_end_the_stream() {
    assert_error(
        rows(&b"from_x,from_y,to_x,toy2\n1,0,4,1"[..]),
        &["jobs, line 1", "no column to_y"],
    );
    assert_error(rows(&b"version 1\n0 a.map 3 5 1 0 2 1 1"[..]), &["line 2", "3 wide", "5 wide"]);
    assert_error(rows(&b"PK\x03\x04\0\0"[..]), &[".xlsx"]);
    assert_error(rows(std::io::repeat(0)), &["binary"]);
    let rows =
        rows(&b"version 1\n0 a 5 3 1 0 2 1 1\n0 a 5 3 1 0 2 1\n0 a 9 9 1 0 2 1 1"[..]).unwrap();
    assert_error(query(&rows[1]), &["line 3", "8 fields"]);
    assert_error(query(&rows[2]), &["line 4", "9 wide"]);
}

#[test]
fn metres() {
    let mut grid = hall();
    assert_error(Queries::new(&b""[..], "jobs", &grid, Units::Metres), &["`world`"]);
    grid.set_frame(0.05, [-0.1, 0.0, 0.0]).unwrap();
    let first =
        |text: &str, units| Queries::new(text.as_bytes(), "jobs", &grid, units)?.next().unwrap();
    let row = first("-0,1;0;0,05;0,1", Units::Metres).unwrap();
    assert_eq!(row.positions(), [-0.1, 0.0, 0.05, 0.1].map(Some));
    assert_eq!(query(&row), Ok(Query::new(Cell::new(0, 2), Cell::new(3, 0))));
    assert_error(query(&first("0.5,0,0,0", Units::Cells).unwrap()), &["`world`"]);
    assert_error(first("version 1\n", Units::Metres), &["scenario", "`world`"]);
}

/// Fails the test if it is read, where a pipe would wait.
struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        panic!("waited for later input")
    }
}

#[test]
fn no_row_waits_for_later_input() {
    let grid = Grid::new(9, 9).unwrap();
    for text in [
        "1,2,3,4\n",
        "1,2,3,4\r",
        "??\n",
        "hello there\n",
        "\"1,2,3,4\n",
        "to_x,to_y,from_x,from_y\r\n\r\n1,2,3,4\r\n",
        "version 1\n0 a 9 9 1 2 3 4 5\n",
    ] {
        let mut rows =
            Queries::new(text.as_bytes().chain(Silence), "pipe", &grid, Units::Cells).unwrap();
        assert_eq!(rows.next().unwrap().unwrap().id(), "1");
        assert!(!rows.has_buffered_row());
    }
}

#[test]
fn a_first_line_of_under_three_bytes_may_be_a_title() {
    for bytes in saved("#\n1,0,4,1") {
        let rows = rows(&bytes[..]).unwrap();
        assert!(rows.len() == 1 && query(&rows[0]).is_ok(), "{bytes:?}");
    }
}

#[test]
fn quoted_breaks_are_kept_all_through_a_long_file() {
    let text = "id,from_x,from_y,to_x,to_y\n".to_owned() + &"\"é\nb\",1,0,4,1\n".repeat(9000);
    for bytes in saved(&text) {
        let rows = rows(&bytes[..]).unwrap();
        assert_eq!(rows.len(), 9000);
        assert!(rows.iter().all(|row| row.id().starts_with('é') && row.id().ends_with('b')));
    }
}

#[test]
#[cfg(feature = "encodings")]
fn no_row_in_utf16_waits_for_later_input() {
    let grid = hall();
    for text in ["\u{feff}1,0,4,1\n", "\u{feff}\"1,0,4,1\n", "\u{feff}hello there\n"] {
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut rows = Queries::new(bytes.chain(Silence), "pipe", &grid, Units::Cells).unwrap();
        assert_eq!(rows.next().unwrap().unwrap().id(), "1");
    }
}

#[test]
fn headings_may_have_the_names_that_answers_give_them() {
    let rows = rows(&b"from_x,from_y,to_x,to_y,end_heading,start_heading\n1,0,4,1,W,S"[..]);
    let asked = Query::new(Cell::new(1, 0), Cell::new(4, 1));
    assert_eq!(
        query(&rows.unwrap()[0]),
        Ok(asked.facing(Heading::South).end_facing(Heading::West))
    );
}

#[test]
fn no_row_is_read_under_an_unknown_header() {
    assert_error(rows(&b"ax,bx,ay,by\n1,4,0,1"[..]), &["line 1", "from_x,from_y,to_x,to_y"]);
}

#[test]
fn a_diagonal_heading_is_blamed_on_its_row() {
    let rows = rows(&b"from_x,from_y,to_x,to_y,facing\n1,0,4,1,ne"[..]).unwrap();
    assert_error(query(&rows[0]), &["line 2", "this row's facing NE needs `diagonal`"]);
    assert!(rows[0].query(&Query::default().cut_corners(true)).is_ok());
}

#[test]
fn a_quoted_cell_may_begin_with_a_break_and_be_long() {
    let long = "a remark\n".repeat(100_000);
    for id in ["\nbay", "\r\n\n,bay\n", &long] {
        let text = format!("id,from_x,from_y,to_x,to_y\n\"{id}\",1,0,4,1\nb,1,0,4,1");
        let rows = rows(text.as_bytes()).unwrap();
        assert!(rows.len() == 2 && rows[0].id() == id.trim() && query(&rows[0]).is_ok());
    }
}

#[test]
fn rows_between_two_stray_quotes_get_a_note() {
    let grid = hall();
    let notes = |cell: &str| {
        let text = format!("from_x,from_y,to_x,to_y,id\n1,0,4,1,\"{cell}\"");
        let mut rows = Queries::new(text.as_bytes(), "jobs", &grid, Units::Cells).unwrap();
        assert_eq!(rows.by_ref().count(), 1);
        rows.take_notes().len()
    };
    assert_eq!([notes("a\n1,1,1,1,pipe 5"), notes("a\nb, c, d, e")], [1, 0]);
}

#[test]
fn a_position_that_may_hold_thousands_is_invalid_in_cells() {
    let mut grid = hall();
    grid.set_frame(1.0, [0.0; 3]).unwrap();
    let first = |row: &str, units| {
        query(&Queries::new(row.as_bytes(), "jobs", &grid, units)?.next().unwrap()?)
    };
    for row in ["0\t0\t2,000\t1", "0;0;2.000;1", "0;0;2,000;1,000"] {
        assert_error(first(row, Units::Cells), &["column 5", "000' may be thousands"]);
        assert!(first(row, Units::Metres).is_ok(), "{row}");
    }
    assert_error(first("version 1\n0 x 5 3 0 0 2,000 1 3", Units::Cells), &["may be thousands"]);
    for row in ["0;0.0;2.000;1", "1,000;1,000;2,000;1,000;7", "0,0,2.000,1"] {
        assert!(first(row, Units::Cells).is_ok(), "{row}");
    }
    assert_error(
        rookpath::read::Points::read(&b"2.000;1"[..], "docks", &grid, Units::Cells),
        &["thousands"],
    );
}

#[test]
fn other_positions_that_may_hold_thousands_get_one_note() {
    let mut grid = hall();
    grid.set_frame(1000.0, [0.0; 3]).unwrap();
    for (text, units, noted) in [
        ("2,500\t500\t1\t1\n3,500\t500\t1\t1", Units::Metres, Some("'2,500', on line 1")),
        ("1;1;1;1\n2.500;500;1;1", Units::Metres, Some("'2.500', on line 2")),
        ("2,500\t0.5\t1.5\t1.5", Units::Metres, Some("'2,500', on line 1")),
        ("1;1;1;1\n2,000;1,000;1,000;2,000", Units::Cells, Some("'2,000', on line 2")),
        ("2.000;1.000;1.000;2.000\n1;1;1;1", Units::Cells, Some("'2.000', on line 1")),
        ("2.000;1.000;1.000;2.000", Units::Cells, None),
        ("2.000;1;1;1", Units::Cells, None),
        ("0,5;1;1;1\n2,500;1;1;1", Units::Metres, None),
        ("2.500,500,1,1", Units::Metres, None),
    ] {
        let mut rows = Queries::new(text.as_bytes(), "jobs", &grid, units).unwrap();
        rows.by_ref().for_each(drop);
        let notes = rows.take_notes();
        assert_eq!(notes.len(), usize::from(noted.is_some()), "{text:?}: {notes:?}");
        assert!(noted.is_none_or(|part| notes[0].to_string().contains(part)), "{notes:?}");
    }
    let text = &b"x\ty\n2,000\t1,000\n1\t2"[..];
    let points = rookpath::read::Points::read(text, "docks", &grid, Units::Cells).unwrap();
    assert!(points.notes()[0].to_string().contains("thousands"));
}

#[test]
fn an_empty_row_among_others_gets_one_note() {
    let grid = hall();
    let notes_on = |text: &str| {
        let mut queries = Queries::new(text.as_bytes(), "jobs", &grid, Units::Cells).unwrap();
        queries.by_ref().for_each(drop);
        Vec::from_iter(queries.take_notes().iter().map(ToString::to_string))
    };
    let notes = notes_on("1,0,4,1\n,,,\n3,2,0,1\n,,,\n3,2,0,1");
    assert!(notes.len() == 1 && notes[0].starts_with("skipped line 2"), "{notes:?}");
    assert!(notes_on(",,,\n1,0,4,1\n\n3,2,0,1\n,,,").is_empty());
}
