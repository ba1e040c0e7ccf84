//! ROS occupancy maps.

use std::fs;

use image::{GrayAlphaImage, ImageFormat};
use rookpath::read::{Map, MapFormat, MapReader, Unknown};
use rookpath::{Cell, Result};

use crate::common::{assert_error, folder, saved};
use crate::images::encoded;

const KEYS: &str = "image: plan.png\nresolution: 0.5\norigin: [-1, 2.5, 0]\n";

/// Loads a description of one row of greys, whose last is white but a little transparent.
fn load(test: &str, yaml: impl AsRef<[u8]>, reader: MapReader) -> Result<Map> {
    let folder = folder(test);
    let mut pixels = [0, 89, 90, 99, 100, 101, 204, 205, 206, 255].map(|grey| [grey, 255]).concat();
    pixels.extend([255, 254]);
    let image = GrayAlphaImage::from_raw(11, 1, pixels).unwrap();
    fs::write(folder.join("plan.png"), encoded(image, ImageFormat::Png)).unwrap();
    fs::write(folder.join("plan.yaml"), yaml).unwrap();
    reader.load(folder.join("plan.yaml"))
}

#[test]
fn thresholds_and_modes() {
    for (keys, expected, notes) in [
        ("", "##??????..?", 0),
        ("free_thresh: 0.2", "##????....?", 1),
        ("occupied_thresh: 0.2\nmode: Trinary", "#######?..?", 0),
        ("negate: true", ".?????####?", 0),
        ("negate: 1\nfree_thresh: 0.35", "..????####?", 0),
        ("mode: SCALE", "##........?", 0),
        ("mode: raw", "....#??????", 0),
    ] {
        let [strict, bold] = [Unknown::Blocked, Unknown::Free].map(|unknown| {
            load("modes", format!("{KEYS}{keys}"), MapReader::new().unknown(unknown)).unwrap()
        });
        let state = |x| match [&strict, &bold].map(|map| map.grid().is_free(Cell::new(x, 0))) {
            [true, _] => '.',
            [false, true] => '?',
            [false, false] => '#',
        };
        assert_eq!(
            ((0..11).map(state).collect::<String>(), strict.notes().len()),
            (expected.into(), notes),
            "{keys}"
        );
    }
}

#[test]
fn descriptions_as_people_write_them() {
    let expected = load("written", KEYS, MapReader::new()).unwrap().into_grid();
    assert_eq!(expected.frame().unwrap().to_world(0, 0), (-0.75, 2.75));
    for yaml in [
        "---\n# Café\norigin:\n- -1.0\n- 2.5\n- .nan\nresolution: 5e-1 # m\nimage: \"./plan.png\"",
        "{\"image\": \"plan.png\", \"resolution\": 0.5, \"origin\": [-1, 2.5, 0], \"negate\": false}",
        "size: &r 0.5\nextra: {a: [1, [2]]}\nimage: plan.png\nresolution: *r\norigin: [-1, 2.5, nan]",
        "IMAGE: plan.png\n\t\n\t# a\u{2028}b \u{1b}\nResolution: 0.5\norigin: [-1, 2.5, 0]\n---\n[",
        "%YAML:1.0\n---\nimage: plan.png\nresolution:\u{a0}'0.5'\norigin: [-1., 2.5, -0.]",
    ] {
        for bytes in saved(yaml) {
            let map = load("written", bytes, MapReader::new()).unwrap();
            assert_eq!(
                (map.grid(), map.format(), map.notes()),
                (&expected, MapFormat::Ros, &[][..])
            );
        }
    }
}

#[test]
fn a_yaw_gets_a_note() {
    let map = load("yaw", KEYS.replace("0]", "1.5]"), MapReader::new()).unwrap();
    assert_eq!(map.grid().frame().unwrap().origin(), [-1.0, 2.5, 1.5]);
    assert!(map.notes()[0].to_string().contains("yaw"));
}

#[test]
fn an_image_that_a_description_names_gets_a_note() {
    let folder = folder("named");
    for name in ["a.pgm", "b.pgm"] {
        fs::write(folder.join(name), "P2 1 1 255 255\n").unwrap();
    }
    let absolute = folder.join("a.pgm").display().to_string();
    fs::write(folder.join("site.yaml"), KEYS.replace("plan.png", &absolute)).unwrap();
    let notes = |name| MapReader::new().load(folder.join(name)).unwrap().notes().to_vec();
    assert!(notes("a.pgm")[0].to_string().contains("site.yaml"));
    assert_eq!((notes("b.pgm"), notes("site.yaml")), (vec![], vec![]));
}

#[test]
fn faults_name_the_key_and_its_place() {
    let cases: [(String, &[&str]); 16] = [
        (KEYS.replace("resolution", "scale"), &["resolution is missing"]),
        (KEYS.replace("0.5", "0"), &["line 2, column 13", "positive"]),
        (KEYS.replace("0.5", "0,5"), &["line 2", "'0,5'"]),
        (KEYS.replace(", 0]", "]"), &["line 3", "three numbers"]),
        (KEYS.replace("]", ""), &["line 4", "YAML"]),
        (KEYS.replace("png", "yaml"), &["line 1, column 8", "plan.yaml cannot be used", "no PNG"]),
        (KEYS.replace("png", "pgm"), &["line 1", "plan.pgm", "no such file"]),
        (format!("{KEYS}free_thresh: 25"), &["line 4", "0 to 1"]),
        (format!("{KEYS}mode: binary"), &["line 4", "trinary"]),
        (format!("{KEYS}resolution: 1"), &["line 4", "twice"]),
        (format!("{KEYS}a: 1\nA: 2"), &["line 5, column 1", "'A' is given twice"]),
        (format!("{KEYS}a: &x 1\nb: &x 0\nc: &y 1\nnegate: *x"), &["line 5, column 5", "twice"]),
        (format!("{KEYS}negate: [1]"), &["line 4, column 9", "negate must be a single value"]),
        (KEYS.replace("0]", "0, 0]"), &["line 3, column 9", "three numbers"]),
        (KEYS.replace("plan", "\"plan"), &["line 1, column 8", "YAML"]),
        (format!("{KEYS}a: {}", "[']', ".repeat(100_000)), &["line 4", "too deep"]),
    ];
    for (yaml, parts) in cases {
        assert_error(load("faults", yaml, MapReader::new()), parts);
    }
}

#[test]
fn an_empty_value_is_blamed_on_its_own_line() {
    for (key, line) in [("image", 1), ("resolution", 2), ("origin", 3), ("negate", 4), ("mode", 5)]
    {
        let full = format!("{KEYS}negate: 0\nmode: raw\n");
        let emptied = |row: &str| {
            if row.starts_with(key) { format!("{key}:\n\n") } else { format!("{row}\n") }
        };
        let yaml: String = full.lines().map(emptied).collect();
        assert_error(
            load("empty", yaml, MapReader::new()),
            &[&format!("line {line}, column 1: {key}")],
        );
    }
}

#[test]
fn colours_get_a_note_in_a_map_and_in_a_mask() {
    let folder = folder("colours");
    fs::write(folder.join("plan.yaml"), KEYS).unwrap();
    for (pixel, count) in [([255, 255, 0], 1), ([9, 9, 9], 0)] {
        let image = image::RgbImage::from_raw(2, 1, [[255; 3], pixel].concat()).unwrap();
        fs::write(folder.join("plan.png"), encoded(image, ImageFormat::Png)).unwrap();
        let map = MapReader::new().load(folder.join("plan.yaml")).unwrap();
        let mask = rookpath::read::Mask::load(folder.join("plan.yaml")).unwrap();
        assert_eq!((map.notes().len(), mask.notes()), (count, map.notes()));
    }
}
