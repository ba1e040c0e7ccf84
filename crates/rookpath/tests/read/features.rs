//! Options against formats, and formats against Cargo features.

use rookpath::ErrorKind;
use rookpath::read::{Empty, MapFormat, MapReader, Unknown, Values};

use crate::common::{assert_error, read};

const SAMPLES: [(MapFormat, &[u8]); 9] = [
    (MapFormat::Text, b"A.B"),
    (MapFormat::MovingAi, b"type octile\nheight 1\nwidth 1\nmap\n."),
    (MapFormat::Image, b"P2 1 1 255 0\n"),
    (MapFormat::Ros, b"image: a.png\nresolution: 1"),
    (MapFormat::Npy, b"\x93NUMPY"),
    (MapFormat::Tiled, b"<map/>"),
    (MapFormat::Asc, b"ncols 1\ncellsize 1"),
    (MapFormat::Maze, b"o---o"),
    (MapFormat::Xlsx, b"PK\x03\x04"),
];

#[test]
fn an_option_that_a_format_cannot_obey_is_refused_by_name() {
    use MapFormat::{Asc, Image, MovingAi, Npy, Ros, Text, Tiled, Xlsx};
    let new = MapReader::new;
    let options: [(_, _, &[_]); 18] = [
        ("blocked", new().blocked("~"), &[Text, Xlsx, MovingAi]),
        ("free", new().free("~"), &[Text, Xlsx, MovingAi]),
        ("weight", new().weight('~', 2.0), &[Text, Xlsx, MovingAi]),
        ("arrows", new().arrows(true), &[Text, Xlsx]),
        ("empty", new().empty(Empty::Free), &[Text, Xlsx]),
        ("values", new().values(Values::Walls), &[Text, Xlsx, Npy, Asc]),
        ("values", new().values(Values::Tiles), &[Text, Xlsx, Npy, Asc, Tiled]),
        ("blocked_value", new().blocked_value(1.0), &[Text, Xlsx, Npy, Asc, Tiled]),
        ("free_value", new().free_value(1.0), &[Text, Xlsx, Npy, Asc, Tiled]),
        ("value_weight", new().value_weight(1.0, 2.0), &[Text, Xlsx, Npy, Asc, Tiled]),
        ("weight_scale", new().weight_scale(2.0), &[Text, Xlsx, Npy, Asc]),
        ("skip_lines", new().skip_lines(0), &[Text, Xlsx]),
        ("skip_columns", new().skip_columns(0), &[Text, Xlsx]),
        ("layer", new().layer("a"), &[Tiled]),
        ("sheet", new().sheet("a"), &[Xlsx]),
        ("threshold", new().threshold(128), &[Image]),
        ("invert", new().invert(true), &[Image]),
        ("unknown", new().unknown(Unknown::Blocked), &[Ros]),
    ];
    for (name, reader, formats) in options {
        for (format, bytes) in SAMPLES {
            let conflict = reader
                .clone()
                .format(format)
                .read(bytes, "map")
                .err()
                .filter(|e| e.kind() == ErrorKind::Conflict);
            let names_it = conflict.map(|error| error.to_string().contains(&format!("`{name}`")));
            assert_eq!(names_it, (!formats.contains(&format)).then_some(true), "{name}, {format}");
        }
    }
}

#[test]
fn a_feature_is_named_exactly_when_it_is_missing() {
    let files: [(_, _, &[u8]); 9] = [
        ("image", cfg!(feature = "image"), SAMPLES[2].1),
        ("ros", cfg!(feature = "ros"), SAMPLES[3].1),
        ("npy", cfg!(feature = "npy"), SAMPLES[4].1),
        ("tiled", cfg!(feature = "tiled"), SAMPLES[5].1),
        ("asc", cfg!(feature = "asc"), SAMPLES[6].1),
        ("maze", cfg!(feature = "maze"), SAMPLES[7].1),
        ("xlsx", cfg!(feature = "xlsx"), SAMPLES[8].1),
        ("encodings", cfg!(feature = "encodings"), b"\xff\xfe.\0"),
        ("encodings", cfg!(feature = "encodings"), b"\xb7"),
    ];
    for (feature, present, bytes) in files {
        let named =
            read(bytes).is_err_and(|e| e.to_string().contains(&format!("feature `{feature}`")));
        assert_eq!(named, !present, "{feature}");
    }
}

#[test]
fn names_parse_back() {
    for (format, _) in SAMPLES {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
    assert_error("wall".parse::<Values>(), &["walls or weights"]);
}

#[test]
fn other_kinds_of_file_are_named() {
    #[cfg(feature = "xlsx")]
    assert_error(read(b"PK\x03\x04\x14\0"), &[".xlsx", "CSV"]);
    let project = br#"{"__header__": {"app": "LDtk"}, "defs": {"layers": []}, "grid": [[0, 1]]}"#;
    assert_error(read(project), &["LDtk", "CSV"]);
    assert_error(read(br#"{"identifier": "Level_0", "layerInstances": []}"#), &["LDtk", "CSV"]);
    assert_error(read(b"\x1f\x8b\x08\0"), &["gzip"]);
    assert_error(read(b"II*\0"), &["TIFF"]);
    assert_error(read(b"<svg width='3'/>"), &["SVG"]);
    assert_error(read(b"A\0.\0B\0"), &["UTF-16"]);
    assert_error(read(b"version 1\n0 a.map 1 1 0 0 0 0 0"), &["scenario"]);
    assert_error(read(b""), &["map: ", "empty"]);
    let remedy = if cfg!(feature = "ros") { "file" } else { "feature `ros`" };
    assert_error(MapReader::new().parse("image: a.png\nresolution: 1"), &["ROS", remedy]);
}
