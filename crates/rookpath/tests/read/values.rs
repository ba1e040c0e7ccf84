//! What numbers, empty cells and arrows mean in text.

use rookpath::read::{Empty, MapReader, Values};
use rookpath::{Cell, ErrorKind, Grid, Heading};

use crate::common::{assert_error, drawn, notes};

fn new() -> MapReader {
    MapReader::new()
}

fn notes_on(reader: MapReader, text: &str) -> String {
    notes(&reader.parse(text).unwrap())
}

#[test]
fn among_tiles_only_minus_one_is_free() {
    let tiles = || new().values(Values::Tiles);
    assert_eq!(drawn(tiles(), "-1,0,41\n-1.0,-2147483643,1073741829"), ".##/.##");
    assert_eq!(drawn(tiles().value_weight(5.0, 3.0), "5,-2147483643,1073741829,6"), "333#");
    assert_eq!(drawn(tiles(), "0,1,2\n-1,-1,-1"), "###/...");
    assert_eq!(drawn(tiles(), "0,-1\n1,-1\n2,-1"), "#./#./#.");
    assert_eq!(drawn(tiles(), ",0,1\n0,-1,7\n1,-1,-1"), ".#/..");
}

#[test]
fn tiles_are_offered_for_whole_numbers_among_minus_one() {
    const OFFER: &str = "`values(tiles)`";
    for (text, is_offered) in [("-1,212", true), ("-1,0", true), ("-1,2.5", false), ("-2,3", false)]
    {
        assert_eq!(notes_on(new(), text).contains(OFFER), is_offered, "{text}");
    }
    assert_error(new().parse("-1,0,41"), &[OFFER]);
    assert_error(new().parse("-1,1073741829"), &[OFFER]);
}

#[test]
fn a_meaning_for_one_number_wins_in_every_spelling() {
    let reader = new().blocked_value(17.0).free_value(10.0).value_weight(23.0, 4.0);
    assert_eq!(drawn(reader.clone(), "17,1.7e1,10.0,23,7"), "##.47");
    assert_eq!(notes_on(reader, "17,10,23"), "");
    assert_eq!(
        drawn(new().values(Values::Walls).blocked_value(0.0).free_value(2.0), "0,-0,1,2"),
        "###."
    );
    assert_eq!(drawn(new().free_value(f64::NAN), "nan,-nan,inf,3"), "..#3");
    assert_eq!(drawn(new().value_weight(2.0, 5.0), "021"), ".5#");
    assert_eq!(drawn(new().blocked_value(0.0), "TRUE,FALSE"), ".#");
}

#[test]
fn contradictory_and_bad_values_are_refused() {
    let kind = |reader: MapReader| reader.parse("1,2").unwrap_err().kind();
    assert_eq!(kind(new().blocked_value(0.0).free_value(-0.0)), ErrorKind::Conflict);
    assert_eq!(kind(new().blocked("1").value_weight(1.0, 2.0)), ErrorKind::Conflict);
    assert_eq!(kind(new().free(" ").empty(Empty::Blocked)), ErrorKind::Conflict);
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(kind(new().value_weight(1.0, bad)), ErrorKind::InvalidValue);
        assert_eq!(kind(new().weight_scale(bad)), ErrorKind::InvalidValue);
    }
}

#[test]
fn a_number_given_as_symbols_is_refused_where_the_grid_holds_it() {
    for (symbols, text) in [
        ("17", "10,17"),
        ("17", "10 17.0"),
        ("17", "[[10, 17]]"),
        ("#17", "10;17"),
        ("17 23", "10,23"),
        ("17,23", "10,23"),
        ("1,7", "1,2,7"),
        ("-1", "1,-1"),
        ("0.5", "0.50,2"),
        ("1.0", "1.0,2.0"),
    ] {
        assert_error(new().blocked(symbols).parse(text), &["line 1", "`blocked_value`"]);
        assert_error(new().free(symbols).parse(text), &["`free_value`"]);
    }
    assert_eq!(drawn(new().blocked("17"), "17\n27"), "##/2#");
    assert_eq!(drawn(new().blocked("17"), "1,7,12"), "##2");
    assert_eq!(drawn(new().blocked("01"), "1.0,0.0,2.0"), "##2");
}

#[test]
fn weights_are_scaled_before_rounding_and_before_their_limit() {
    assert_eq!(drawn(new().weight_scale(1e4), "0.0005,0.0014,-1,inf"), "54##");
    assert_eq!(drawn(new().weight_scale(1e-6), "2e6,3e6"), "23");
    assert_eq!(drawn(new().weight_scale(2.0).weight('~', 3.0), "A,.,~,1,4"), "A.328");
    assert_eq!(drawn(new().weight_scale(1e-300), "1e-300,2"), "11");
    assert_error(new().weight_scale(1e300).parse("1e300,2"), &["limit"]);
    assert_error(new().parse("2,2e6"), &["line 1, column 3", "`weight_scale`"]);
    assert!(notes_on(new().weight_scale(2.0), "0,1").contains("changes nothing"));
    assert!(notes_on(new().weight_scale(2.0), ".,3").contains("floor keeps"));
}

#[test]
fn rounding_by_over_a_hundredth_gets_a_note() {
    let weights = || new().values(Values::Weights);
    for (weight, is_noted) in [
        ("0.0005", true),
        ("1e-9", true),
        ("0.0102", true),
        ("0.01009", false),
        ("0.001", false),
        ("0.0504", false),
    ] {
        assert_eq!(
            notes_on(weights(), &format!("2,{weight}")).contains("`weight_scale`"),
            is_noted,
            "{weight}"
        );
    }
    assert_eq!(notes_on(weights().weight_scale(1e4), "0.0005,0.0014"), "");
    assert!(notes_on(weights().weight_scale(1e-4), "14,20").contains("0.0014 becomes 0.001"));
    assert_eq!(notes_on(new().values(Values::Walls), "0,0.0005"), "");
    assert!(notes_on(new().weight('~', 0.0014), ".~").contains("the weight of '~'"));
}

#[test]
fn a_weight_that_may_hold_thousands_gets_a_note() {
    for (text, is_noted) in [
        ("5;1.000\n5;5", true),
        ("5\t5\n5\t1,000", true),
        ("A;1.000;B", true),
        ("5.5;5\n5;1.000", true),
        ("2.000\t3.000\n1\t4", true),
        ("2.000;3.000\n1.5;4", false),
        ("5.5;1.000", false),
        ("5.000;1.000", false),
        ("5,1.000", false),
        ("0;1.000", false),
    ] {
        assert_eq!(notes_on(new(), text).contains("000'"), is_noted, "{text}");
    }
}

#[test]
fn an_empty_row_between_symbols_gets_a_note_and_an_empty_edge_does_not() {
    assert!(notes_on(new(), "A,.\n,\n.,B").contains("the empty row on line 2; `empty`"));
    assert_eq!(notes_on(new(), ",,\nA,.,\n\n.,B,\n,,"), "");
}

#[test]
fn a_column_of_decimals_gets_a_note_whose_advice_works() {
    assert!(notes_on(new(), "4.2\n2.5").contains("end it with a comma"));
    assert_eq!(drawn(new(), "4.2,\n2.5,"), "2/5");
    assert!(!notes_on(new(), "4.1\n.25").contains("comma"));
}

#[test]
fn empty_cells_get_the_given_meaning_and_none_is_dropped() {
    for separator in [",", ";", "\t"] {
        let both = |text: &str| {
            [Empty::Blocked, Empty::Free]
                .map(|it| drawn(new().empty(it), &text.replace(',', separator)))
        };
        assert_eq!(
            both(",,\n,2,\n\n,,\n3,,4\n,,\n"),
            ["###/#2#/###/3#4/###", ".../.2./.../3.4/..."]
        );
        assert_eq!(both("2,3\n,4.0"), ["23/#4", "23/.4"]);
        assert_eq!(both("2,,\n3,3,3\n4,4,4"), ["2##/333/444", "2../333/444"]);
        assert_eq!(both(",0,1\n0,2,3\n1,,\n2,,4"), ["23/##/#4", "23/../.4"]);
        assert_eq!(both("1,,1"), [".#.", "#.#"]);
        assert_eq!(both(".,,#"), [".##", "..#"]);
    }
    assert_eq!(drawn(new().empty(Empty::Blocked), "2 3\n4 5"), "23/45");
}

#[test]
fn empty_rows_and_columns_among_numbers_are_not_dropped_without_a_note() {
    for (text, dropped) in [
        ("4,3\n,\n4,4", "the empty row on line 2"),
        ("4\t3\n4\t4\n\t\n\t", "2 empty rows, the first on line 3"),
        (",4,3,\n,4,4,", "2 empty columns"),
        (",0,1\n0,2,3\n1,,\n2,4,4", "the empty row on line 3"),
        (",\n,1", "line 1, and 1 empty column"),
    ] {
        let notes = notes_on(new(), text);
        assert!(notes.contains(dropped) && notes.contains("`empty"), "{notes}");
    }
    assert!(!notes_on(new(), "\n4,3\n\n4,4\n\n").contains("empty"));
    assert_error(new().parse("4,3\n,4"), &["`empty(blocked)`", "`empty(free)`"]);
}

#[test]
fn arrows_are_one_way_lanes() {
    let mut expected: Grid = "..#\n...\nA.B".parse().unwrap();
    let lanes = [
        ((0, 0), Heading::East),
        ((1, 0), Heading::South),
        ((0, 1), Heading::North),
        ((2, 1), Heading::West),
    ];
    lanes.into_iter().for_each(|(cell, way)| expected.one_way(cell.into(), way).unwrap());
    for text in ["→↓#\n↑.←\nA.B", "→,↓,#\n↑,,←\nA,,B", "→↓#\n↑ ←\nA B", "→ ↓ 1\n↑ 0 ←\nA 0 B"]
    {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
        let typed = text.replace('→', ">").replace('↓', "v").replace('↑', "^").replace('←', "<");
        assert_eq!(new().arrows(true).parse(&typed).unwrap().grid(), &expected, "{typed}");
        assert_error(new().parse(&typed), &["line 1, column 1", "`arrows`"]);
    }
    let hills = new().arrows(true).blocked("^").parse(".^>").unwrap().into_grid();
    assert!(
        !hills.is_free(Cell::new(1, 0))
            && hills.closed_exits(Cell::new(2, 0)) == Heading::West.into()
    );
}

#[test]
fn a_meaning_for_a_number_that_no_cell_holds_gets_a_note() {
    let reader = || new().values(Values::Tiles).blocked_value(17.0).value_weight(5.0, 2.0);
    assert!(notes_on(reader(), "17,4").contains("given to '5', which no cell holds"));
    assert!(notes_on(reader(), "-1,4").contains("'5', '17', which no cell holds"));
    assert_eq!(notes_on(reader(), "17,1073741829"), "");
    assert_eq!(notes_on(reader().weight('5', 2.0), "17,5"), "");
}

#[test]
fn an_empty_corner_may_be_that_of_labels() {
    const SKIP: &str = "`skip_lines(1)` and `skip_columns(1)`";
    let (labelled, blocked) = (",10,20\n100,2,3\n200,3,4", || new().empty(Empty::Blocked));
    assert_error(new().parse(labelled), &[SKIP]);
    assert!(notes_on(blocked(), labelled).contains(SKIP));
    assert_eq!(drawn(new().skip_lines(1).skip_columns(1), labelled), "23/34");
    assert!(!notes_on(blocked().skip_lines(0), labelled).contains("corner"));
    for text in [",,2\n2,2,2", ",2\n,2\n2,2", "2,2\n,2", ",#\n.,."] {
        assert!(!notes_on(blocked(), text).contains("corner"), "{text}");
    }
}

#[test]
fn a_no_data_value_among_titles_gets_a_note() {
    for header in ["rows: 1\ncols: 2\nnull: 255", "ncols = 2\nNODATA_value = 255"] {
        assert!(
            notes_on(new(), &format!("{header}\n3 255")).contains("`blocked_value`"),
            "{header}"
        );
    }
    assert!(!notes_on(new(), "rows: 1\n3 255").contains("`blocked_value`"));
}
