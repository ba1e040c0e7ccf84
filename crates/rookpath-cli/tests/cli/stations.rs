//! `matrix --stations`

use crate::support::Folder;

fn matrix(stations: &str, options: &str) -> crate::support::Ran {
    Folder::with(&[("map.txt", "....\n.#..\n")])
        .run(&format!("matrix map.txt - --stations {options}"), stations)
}

#[test]
fn names_head_the_rows_and_columns_and_headings_hold_both_ways() {
    let stations = "name,x,y,facing\ndock,0,0,E\n\"a,b\",3,0,\n=1+1,3,1,N S\n";
    let expected = "name,dock,\"a,b\",'=1+1\ndock,0,3,14\n\"a,b\",23,0,1\n'=1+1,34,1,0\n";
    assert_eq!(matrix(stations, "--turn-cost 10").answer(), expected);
    let seconds = matrix("id,x,y\np,0,0\nq,3,0\n", "--speed 2 --turn-time 4 --facing N");
    assert_eq!(seconds.answer(), "name,p,q\np,0,5.5\nq,5.5,0\n");
}

#[test]
fn every_bad_station_is_reported_by_name() {
    let stations = "name,x,y,facing\nwall,1,1,\nfar,9,9,\ngood,0,0,\nslant,2,0,NE\nodd,x,0,\n";
    let ran = matrix(stations, "");
    ran.refused(&[
        "line 2: station 'wall'",
        "blocked",
        "'far'",
        "outside",
        "'slant'",
        "--diagonal",
        "'odd'",
    ]);
    assert_eq!((ran.err.matches("error:").count(), ran.err.contains("good")), (4, false));
}

#[test]
fn a_name_that_is_used_twice_gets_a_note() {
    matrix("name,x,y\na,0,0\nb,2,0\na,3,0\n", "").says(&["lines 2 and 4 are both named 'a'"]);
}

#[test]
fn notes_tell_of_unread_names_and_of_snapped_points() {
    let folder = Folder::with(&[("map.txt", "....\n.#..\n")]);
    folder.run("matrix map.txt -", "name,x,y\na,0,0\n").says(&["--stations also reads"]);
    folder.run("matrix map.txt - --snap 1", "1,1\n3,1\n").says(&["--snap moved 1 point"]);
    assert_eq!(folder.run("matrix map.txt - --snap 1", "2,1\n3,1\n").err, "");
}
