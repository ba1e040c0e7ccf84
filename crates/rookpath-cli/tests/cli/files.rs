use crate::support::{Folder, repository};

fn hall() -> Folder {
    Folder::with(&[("hall.txt", "A.#\n..B\n")])
}

#[test]
fn each_command_draws_both_kinds_of_picture() {
    let folder = hall();
    for (name, flag) in
        [("route", "draw"), ("tradeoffs", "draw"), ("info", "draw"), ("field", "output")]
    {
        folder.run(&format!("{name} hall.txt --{flag} {name}.svg"), "").answer();
        folder.run(&format!("{name} hall.txt --{flag} {name}.PNG"), "").answer();
        assert!(folder.text(&format!("{name}.svg")).ends_with("</svg>\n"));
        assert!(folder.read(&format!("{name}.PNG")).starts_with(b"\x89PNG"));
    }
    assert!(folder.text("route.svg").contains("1 turn, cost 3"));
}

#[test]
fn a_field_goes_to_csv_and_to_numpy() {
    let folder = hall();
    assert_eq!(folder.run("field hall.txt --output field.csv", "").answer(), "");
    assert_eq!(folder.text("field.csv"), "3,2,inf\n2,1,0\n");
    folder.run("field hall.txt --output field.npy", "").answer();
    let values = [3.0, 2.0, f64::INFINITY, 2.0, 1.0, 0.0].map(f64::to_ne_bytes).concat();
    assert!(folder.read("field.npy").ends_with(&values));
    let read_back = folder.run("info field.npy --values weights --format json", "").json();
    assert_eq!([&read_back["width"], &read_back["height"], &read_back["free"]], [3, 2, 4]);
}

#[test]
fn a_failure_leaves_an_older_file_as_it_was() {
    let folder = Folder::with(&[("hall.txt", "A.#\n..B\n"), ("old.svg", "older")]);
    folder.run("route hall.txt --from 2,0 --draw old.svg", "").refused(&["blocked"]);
    assert_eq!(folder.text("old.svg"), "older");
    folder
        .run("route hall.txt --draw nowhere/new.svg", "")
        .refused(&["cannot write nowhere/new.svg"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_map_is_never_written_over() {
    let folder = Folder::with(&[("map.csv", "2,3\n")]);
    folder
        .run("field map.csv --to 0,0 --output ./map.csv", "")
        .refused(&["map.csv", "another name"]);
    assert_eq!(folder.text("map.csv"), "2,3\n");

    for name in ["office.yaml", "office.png"] {
        std::fs::copy(repository().join("examples").join(name), folder.path().join(name)).unwrap();
    }
    let image = folder.read("office.png");
    folder.run("info office.yaml --draw office.png", "").refused(&["another name"]);
    assert_eq!(folder.read("office.png"), image);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("hall.txt", "A.B\n"), ("real.csv", "older")]);
    let real = folder.path().join("real.csv");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.csv", folder.path().join("link.csv")).unwrap();
    folder.run("field hall.txt --output link.csv", "").answer();
    assert_eq!(folder.text("real.csv"), "2,1,0\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_plain_text_in_a_picture() {
    let folder = Folder::with(&[("<a>&\"b\".txt", "A.B\n")]);
    folder.run("route '<a>&\"b\".txt' --draw out.svg", "").answer();
    let svg = folder.text("out.svg");
    assert!(svg.contains(">&lt;a&gt;&amp;\"b\".txt<") && !svg.contains("<a>"));
}
