//! Typed grids, CSV and number grids.

use rookpath::read::{MapFormat, MapReader, Values};
use rookpath::{ErrorKind, Grid};

use crate::common::{Trickle, assert_error, drawn, hall, read, saved, spelled};

#[track_caller]
fn assert_reads_as(text: &str, expected: &Grid) {
    for bytes in saved(text) {
        for map in [read(&bytes), MapReader::new().read(Trickle(&bytes), "map")] {
            let map = map.unwrap_or_else(|error| panic!("{error} in {text:?}"));
            assert_eq!((map.grid(), map.format()), (expected, MapFormat::Text), "{text:?}");
        }
    }
}

#[test]
fn every_spelling_with_every_separator() {
    let symbols =
        [(".", "#"), ("·", "x"), (".", "█"), (".", "┼"), ("0", "1"), (".", "1"), ("1", "-1")];
    let words = [
        ("0.0", "1.0"),
        ("FALSE", "true"),
        ("0.000000e+00", "2.550000e+02"),
        ("1", "inf"),
        ("1.", "NaN"),
    ];
    let quoted = [("\"0\"", "\"1\""), ("\".\"", "\"#\""), ("\"0,0\"", "\"1,5\"")];
    for (free, wall) in symbols.into_iter().chain(words).chain(quoted) {
        for separator in [",", ";", "\t", " ", ", ", " ; ", "   ", ",\t", "\u{a0}"] {
            assert_reads_as(&spelled(free, wall, separator, "\n"), &hall());
        }
    }
    for (free, wall) in &symbols[..6] {
        assert_reads_as(&spelled(free, wall, "", "\n"), &hall());
    }
    for separator in [";", "\t"] {
        assert_reads_as(&spelled("0,0", "1,5", separator, "\n"), &hall());
    }
}

#[test]
fn only_the_walls_are_marked() {
    for (free, between) in [("", ","), ("", ";"), ("", "\t"), (" ", ","), (" ", ""), (" ", " ")] {
        let text = spelled(free, "#", between, "\n");
        assert_reads_as(&text, &hall());
        if !between.contains([',', ';']) {
            assert_reads_as(
                &text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"),
                &hall(),
            );
        }
    }
    assert_reads_as(&spelled("", "1", ",", "\n"), &hall());
}

#[test]
fn things_above_the_grid_are_dropped_with_a_note() {
    let bodies = [
        ("0", "1", ","),
        ("0", "1", ""),
        ("0", "1", " "),
        (".", "#", ""),
        (" ", "#", ""),
        ("", "x", ";"),
    ];
    let heads = [
        "Hall 3,,,,",
        "# Café Süd\n",
        "3 5",
        "5 3",
        "5, 3",
        "3",
        "Plan B\n5 x 3",
        "3 5\nnorth is up",
        "width 5\nheight 3",
    ];
    for (free, wall, between) in bodies {
        let body = spelled(free, wall, between, "\n");
        for head in heads {
            let text = format!("{head}\n{body}");
            assert_reads_as(&text, &hall());
            assert!(
                read(text.as_bytes()).unwrap().notes().len()
                    > read(body.as_bytes()).unwrap().notes().len()
            );
        }
    }
}

#[test]
fn spreadsheets_and_programs() {
    let csv = |between_rows| spelled("0", "1", ",", between_rows);
    for text in [
        format!("0,1,2,3,4\n{}", csv("\n")),
        ",0,1,2,3,4\n0,1,0,0,1,0\n1,0,0,1,0,0\n2,1,0,0,0,1".to_owned(),
        "   0  1  2  3  4\n0  1  0  0  1  0\n1  0  0  1  0  0\n2  1  0  0  0  1".to_owned(),
        format!("sep=,\n{}", csv("\n")),
        format!("left,door,shelf,pillar,right\n{}", csv("\n")),
        format!("5,3,,,\n{}", csv("\n")),
        format!(",,,,,,\n,{},\n,,,,,,", csv(",\n,")),
        csv("\n\n"),
        csv("\n,,,,\n"),
        format!("\"{}\"", csv("\"\n\"")),
        format!("[[{}]]", csv("],[")),
        format!("hall = [\n    [{}],\n]\nprint(hall)", csv("],\n    [")),
        format!("[{}]", csv("]\n[")),
        format!("[[{}]]", spelled("0.", "1.", " ", "]\n [")),
        format!("array([[{}]])", spelled("False", " True", ", ", "],\n       [")),
        format!("[[{}]]", spelled("' '", "'#'", ", ", "], [")),
        format!("[[{}]]", spelled("np.int64(0)", "np.int64(1)", ", ", "], [")),
        format!("maze = [\n  \"{}\",\n]", spelled(" ", "#", "", "\",\n  \"")),
        format!("```\n{}\n```", spelled(".", "#", "", "\n")),
        format!("\n\t{}\t", spelled("0", "1", "", " \n\t")),
        format!("\n    {}", spelled(" ", "#", "", "\n    ")),
    ] {
        assert_reads_as(&text, &hall());
    }
}

#[test]
fn weights_in_every_locale() {
    let expected = Grid::from_weights(3, 2, &[1.5, 1.0, 0.0, 0.25, 1200.0, 1.0]).unwrap();
    for text in ["1.5,1,inf\n0.25,1200,1", "1,5;1;-1\n0,25;1,2E+03;1", "1.5 . #\n.25 1200 1"] {
        assert_reads_as(text, &expected);
    }
}

#[test]
fn markers_and_drawings() {
    let new = MapReader::new;
    assert_eq!(drawn(new(), "s.g\nS#G"), "A.B/A#B");
    assert_eq!(drawn(new(), "2\n. B\nA x"), ".B/A#");
    assert_eq!(drawn(new(), "S,0\n1,F"), "A./#B");
    assert_eq!(drawn(new(), "+-+\n|A \n+ +"), "###/#A./#.#");
    assert_eq!(drawn(new(), "###\n\n# E"), "###/.../#.B");
    assert_eq!(drawn(new(), "1 1\n1 1"), "../..");
    assert_eq!(drawn(new(), "241\n321"), "24./32.");
}

#[test]
fn options_win_over_the_defaults() {
    let new = MapReader::new;
    assert_eq!(drawn(new().free("F").blocked("H"), "SFH\nFFG"), "A.#/..B");
    assert_eq!(drawn(new().free("w").weight('x', 3.0).blocked("."), "wx."), ".3#");
    assert_eq!(drawn(new().free("1").blocked("0"), "1.0,0\n0,1"), ".#/#.");
    assert_eq!(drawn(new().weight(',', 2.0), "A,,B"), "A22B");
    assert_eq!(drawn(new().free(" "), "#. .#\n# #"), "#...#/#.#..");
    assert_eq!(drawn(new().free(" "), ",,\n,#,\n,,"), ".../.#./...");
    assert_eq!(drawn(new().blocked(" "), " .\n.."), "#./..");
    assert_eq!(drawn(new().blocked("[]"), "[[.]]"), "##.##");
    assert_eq!(drawn(new().values(Values::Weights), "0,1,5\n5,5,0"), "#.5/55#");
    assert_eq!(drawn(new().values(Values::Walls), "0,1,5\n5,5,0"), ".##/##.");
    assert_eq!(drawn(new().skip_lines(2), "\n??\nA.\n.B"), "A./.B");
    assert_eq!(drawn(new().skip_lines(1).skip_columns(1), ",A,B\n1,0,1\n2,1,0"), ".#/#.");
    assert_eq!(drawn(new().skip_columns(2), "1:#  #\n2:A B"), "#..#/A.B.");
    assert_eq!(drawn(new().skip_columns(1), "10 . #\n11 A B"), ".#/AB");
    assert_eq!(drawn(new().skip_lines(0).values(Values::Weights), "0,1,2\n2,2,2"), "#.2/222");
}

#[test]
fn lines_outside_brackets_get_a_note() {
    let map = MapReader::new().parse("doors = [['A', 'B']]\n#.#\n#.#").unwrap();
    assert_eq!(map.notes()[0].to_string(), "ignored 2 lines outside the brackets");
}

#[test]
fn a_guess_about_numbers_is_reported_and_a_choice_is_not() {
    let guessed = MapReader::new().parse("2 3").unwrap();
    assert_eq!((guessed.guessed_values(), guessed.notes().len()), (Some(Values::Weights), 1));
    let chosen = MapReader::new().values(Values::Weights).parse("2 3").unwrap();
    assert_eq!((chosen.guessed_values(), chosen.notes().len()), (None, 0));
}

#[test]
fn doubt_is_an_error_that_names_the_place_and_the_option() {
    let cases: [(&str, &[&str]); 13] = [
        ("A.\n.~", &["line 2, column 2", "'~'", "`blocked`", "`free`", "`weight`"]),
        ("SF\nFG", &["line 2, column 2", "'F' and 'G'", "`free`"]),
        ("0,1,1\n1,5,0", &["line 2, column 3", "`values(walls)`", "`values(weights)`"]),
        ("3 4\n....\n....", &["line 1", "cut short", "`skip_lines(1)`"]),
        ("4\n....\n....", &["line 1", "cut short"]),
        ("999999999999\n..", &["line 1", "limit of 65536"]),
        ("0,1,0\n0,1,0\n0,1", &["line 3, column 4", "2 cells"]),
        ("0,1,0\n0,,0", &["line 2, column 3", "empty"]),
        ("#. .#\n#####", &["line 1, column 1", "`free(' ')`"]),
        ("1,n/a,1\n1,1,1", &["line 1, column 3", "'n/a'"]),
        ("0,7,7\n1,7,7\n2,7,7", &["`skip_columns(1)`"]),
        ("0,1,0\n0,0,0\nTotal,0,1", &["line 3, column 1", "'Total'"]),
        (" \n\n", &["no cells"]),
    ];
    for (text, parts) in cases {
        assert_error(read(text.as_bytes()), parts);
    }
    assert_error(MapReader::new().skip_lines(0).parse("Hall 3\n.."), &["line 1"]);
    assert_error(MapReader::new().skip_lines(5).parse(".."), &["no cells"]);
}

#[test]
fn contradictory_symbols_and_bad_weights_are_refused() {
    let kind = |reader: MapReader| reader.parse("..").unwrap_err().kind();
    assert_eq!(kind(MapReader::new().free("~").blocked("~")), ErrorKind::Conflict);
    for weight in [0.0, -1.0, f64::NAN, 1e300] {
        assert_eq!(kind(MapReader::new().weight('~', weight)), ErrorKind::InvalidValue);
    }
}

/// Random grids meet every heuristic, and none may change them without a word.
#[test]
fn a_random_grid_is_never_misread() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..4000 {
        let (width, height) = (random.u32(1..6), random.u32(1..6));
        let walls: Vec<_> = (0..width * height).map(|_| random.bool()).collect();
        let (free, wall) = random.choice([("0", "1"), (".", "#"), (".", "x"), ("0", "#")]).unwrap();
        let between = random.choice(["", " ", ",", ";", "\t"]).unwrap();
        let row = |row: &[bool]| {
            row.iter().map(|&w| if w { wall } else { free }).collect::<Vec<_>>().join(between)
        };
        let text = walls.chunks(width as usize).map(row).collect::<Vec<_>>().join("\n");
        let map = MapReader::new().values(Values::Walls).parse(&text);
        let expected = Grid::from_walls(width, height, &walls).unwrap();
        // Without a floor symbol, spaces between walls may be floor.
        if between != " " || walls.contains(&false) {
            assert_eq!(map.map(|map| map.into_grid()), Ok(expected), "{text:?}");
        }
    }
}

#[test]
fn large_lists_and_sheets_are_not_taken_for_endless() {
    let size = |reader: MapReader, text: String| {
        let grid = reader.parse(&text).unwrap().into_grid();
        (grid.width(), grid.height())
    };
    let list = |item: &str, count, between| format!("[{}]", vec![item; count].join(between));
    let string = format!("\"{}\"", ".#".repeat(1500));
    assert_eq!(size(MapReader::new(), list(&string, 3000, ", ")), (3000, 3000));
    for (cell, between) in [("np.int64(0)", ", "), ("0", ",\n        ")] {
        let text = list(&list(cell, 1000, between), 900, between);
        assert_eq!(size(MapReader::new(), text), (1000, 900));
    }
    let shelves = (".[]".repeat(1000) + "\n").repeat(1500);
    assert_eq!(size(MapReader::new().blocked("[]"), shelves), (3000, 1500));
    let sheet = "0,1,0,0\r\n".to_owned() + &",,,\r\n".repeat(1 << 20);
    assert_eq!(size(MapReader::new(), sheet), (4, 1));
}

#[test]
fn headers_and_literals_of_other_programs() {
    for text in [
        "a,b,c,d\n0,1,0,0\n0,0,0,1",
        "# c0,c1,c2,c3\n0,1,0,0\n0,0,0,1",
        ",col0,col1,col2,col3\n0,0,1,0,0\n1,0,0,0,1",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,0,1",
        ";1;2;3;4\n1;0;1;0;0\n2;0;0;0;1",
        "[0 1 0 0; 0 0 0 1]",
        "map = [0, 1, 0, 0;\n       0, 0, 0, 1];\n",
        "String[] map = {\".#..\",\n  \"...#\"};",
        "map = \"\"\"\n.#..\n...#\n\"\"\"\n",
    ] {
        assert_eq!(drawn(MapReader::new(), text), ".#../...#", "{text}");
    }
    assert_eq!(drawn(MapReader::new(), "A,x,W,B\n0,0,1,0"), "A##B/..#.");
    for row in ["T,T,T,T", "A,T,1,B"] {
        assert_error(read(format!("{row}\n0,0,1,0").as_bytes()), &["'T' is no known symbol"]);
    }
}

#[test]
fn a_footer_is_blamed_and_not_the_rows_above_it() {
    assert_error(read(b"A.#\n..B\n# by night\n"), &["line 3, column 2", "remove the line"]);
}

#[test]
fn a_meaning_for_numbers_where_there_are_none_gets_a_note() {
    let map = MapReader::new().values(Values::Weights).parse("A.B").unwrap();
    assert!(map.notes()[0].to_string().contains("changes nothing"));
}
