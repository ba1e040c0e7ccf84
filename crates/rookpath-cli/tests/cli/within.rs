//! `field --within`.

use crate::support::{Folder, on_map};

#[test]
fn values_above_the_limit_are_infinite() {
    let field = |map, options| on_map(map, "field", options).answer().to_owned();
    assert_eq!(field("..B/.#.", "--within 2"), "2,1,0\ninf,inf,1\n");
    assert_eq!(field("..B/.#.", "--within 0"), "inf,inf,0\ninf,inf,inf\n");
    assert_eq!(field("..B/.#.", "--within 0 --minimize turns"), "0,0,0\ninf,inf,0\n");
    assert_eq!(field("2,3,4", "--from 0,0 --within 6.999"), "0,3,inf\n");
    assert_eq!(field("2,3,4", "--from 0,0 --within inf"), "0,3,7\n");
}

#[test]
fn the_limit_is_a_number_from_zero_on() {
    for (value, advice) in [("-1", "0 or more"), ("nan", "0 or more"), ("far", "give a number")] {
        on_map("..B", "field", &format!("--within {value}")).refused(&["--within", advice]);
    }
}

#[test]
fn the_limit_is_in_metres_unless_it_counts_turns() {
    let pixels = format!("P2 5 2 255 {}", "254 ".repeat(10));
    let yaml = "image: a.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n";
    let folder = Folder::with(&[("a.pgm", &pixels), ("a.yaml", yaml)]);
    let field = |options| folder.run(&format!("field a.yaml --world --to 0,0 {options}"), "");
    // As floats, 0.15 / 0.05 is below 3.
    for options in ["--within 0.15", "--within 0.15 --minimize length"] {
        assert_eq!(field(options).answer(), "0.05,0.1,0.15,inf,inf\n0,0.05,0.1,0.15,inf\n");
    }
    for options in ["--within 0.5 --minimize turns", "--minimize turns --within 0.5"] {
        assert_eq!(field(options).answer(), "0,inf,inf,inf,inf\n0,0,0,0,0\n");
    }
    field("--within -2").refused(&["--within", "not -2 m\n"]);
    field("--within -2 --minimize turns").refused(&["--within", "not -2\n"]);
    field("--within 0.15 --output range.svg").answer();
    assert!(folder.text("range.svg").contains(">not within 0.15 m<"));
}

#[test]
fn every_kind_of_file_shows_the_limit() {
    let folder = Folder::with(&[("hall.txt", "A.#\n..B\n")]);
    for kind in ["csv", "npy", "svg", "png"] {
        folder.run(&format!("field hall.txt --within 1 --output near.{kind}"), "").answer();
    }
    assert_eq!(folder.text("near.csv"), "inf,inf,inf\ninf,1,0\n");
    let values = [[f64::INFINITY; 4].as_slice(), &[1.0, 0.0]].concat();
    let bytes: Vec<_> = values.into_iter().flat_map(f64::to_ne_bytes).collect();
    assert!(folder.read("near.npy").ends_with(&bytes));
    assert!(folder.text("near.svg").contains(">not within 1 cell<"));
    folder.run("field hall.txt --output all.png", "").answer();
    assert!(folder.read("near.png").starts_with(b"\x89PNG"));
    assert_ne!(folder.read("near.png"), folder.read("all.png"));
    // Not even the goal is in range here.
    folder
        .run(
            "field hall.txt --within 0 --facing N --end-facing S --turn-cost 1 --output none.png",
            "",
        )
        .answer();
}
