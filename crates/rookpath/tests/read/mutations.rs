//! Cut and mutated copies of valid files give a result or an error that names the file.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use rookpath::read::{Empty, MapFormat, MapReader, Points, Queries, Units, Values};
use rookpath::{Error, Query};

use crate::common::{folder, hall, saved, spelled};
use crate::{asc, images, mazes, npy, tiled, workbooks};

const PIECES: [&str; 30] = [
    "\n", "\r", " ", "\t", ",", ";", "\"", "'", "[", "]", "(", "{", "#", "0", "1", "-", ".", "x",
    "A", "é", "█", "\0", "99999", "1e300", "nan", "word", ": ", "*", "```", "\u{2003}",
];

/// Every truncation of `file`, and `count` copies with a few changes each.
fn damaged(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Rng::with_seed(file.len() as u64);
    let mutated = std::iter::repeat_with(move || {
        let mut bytes = file.to_vec();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=bytes.len());
            let end = (at + random.usize(..4)).min(bytes.len());
            let new = match random.u8(..4) {
                0 => (at..end).map(|_| random.u8(..)).collect(),
                1 => bytes[random.usize(..=at)..end].to_vec(),
                _ => random.choice(PIECES).unwrap().into(),
            };
            bytes.splice(at..end, new);
        }
        bytes
    });
    (0..file.len()).map(|len| file[..len].to_vec()).chain(mutated.take(count))
}

fn check(error: &Error, name: &Path) {
    let location = error.location();
    assert_eq!(location.path(), Some(name), "{error}");
    assert!(!error.to_string().contains(['\n', '\r', '\u{1b}']), "{error}");
    if let Some((excerpt, before)) = location.excerpt() {
        assert!(before <= excerpt.chars().count() && location.line() >= Some(1), "{error}");
    }
}

fn read_damaged(reader: &MapReader, file: &[u8], name: &Path, count: usize) {
    for bytes in damaged(file, count) {
        match reader.read(&bytes[..], name) {
            Ok(map) => assert!(map.grid().starts().iter().all(|&cell| map.grid().is_free(cell))),
            Err(error) => check(&error, name),
        }
    }
}

#[test]
fn text_maps() {
    let readers = [
        MapReader::new(),
        MapReader::new().free(" é"),
        MapReader::new()
            .empty(Empty::Blocked)
            .arrows(true)
            .blocked("10")
            .free_value(3.0)
            .weight_scale(0.5),
        MapReader::new().skip_lines(1).skip_columns(1).values(Values::Weights),
    ];
    for text in [
        "Hall 3\n3 2\nA . #\n. . B",
        "  +-+-+\n  |A  █\n\n  + +B",
        ",0,1,2\n0,1,0,0\n1,0,\"1\",0\n",
        "3;2;\n1,5;2;inf\n3;S;G",
        "#\t\t1\n\tA\n",
        "a = [[0, 1],  # top\n [True, 0]]",
        "['#A', 'B ']",
        &format!("type octile\nheight 3\nwidth 5\nmap\n{}", spelled(".", "@", "", "\n")),
    ] {
        for reader in &readers {
            read_damaged(reader, text.as_bytes(), "map".as_ref(), 1500);
        }
        read_damaged(&readers[0], &saved(text)[0], "map".as_ref(), 300);
    }
}

#[test]
fn images_and_arrays() {
    for file in images::files() {
        read_damaged(&MapReader::new(), &file, "map".as_ref(), 500);
    }
    for descr in ["'<f4'", "'|b1'"] {
        let file = npy::file(1, descr, true, "(2, 2)", &[1; 16]);
        read_damaged(&MapReader::new(), &file, "map".as_ref(), 3000);
    }
}

#[test]
fn levels_and_grids() {
    let samples =
        [(MapFormat::Asc, asc::RIVER.to_owned()), (MapFormat::Maze, mazes::MAZE.to_owned())];
    let levels = tiled::files().into_iter().map(|text| (MapFormat::Tiled, text));
    for (format, text) in samples.into_iter().chain(levels) {
        let count = if format == MapFormat::Tiled { 600 } else { 4000 };
        for reader in [MapReader::new(), MapReader::new().format(format)] {
            read_damaged(&reader, text.as_bytes(), "map".as_ref(), count);
        }
    }
}

/// The archive's checksums stop most damage, so it is also done before the packing.
#[test]
fn compressed_layers_and_sheets() {
    let (reader, name) = (MapReader::new(), Path::new("map"));
    let try_file =
        |bytes: &[u8]| reader.read(bytes, name).err().inspect(|it| check(it, name)).is_none();
    let xml = workbooks::cells("Hall 3,,\nA,#,2.5\n→,=2,B")
        + r#"<mergeCells><mergeCell ref="A1:C1"/></mergeCells>"#;
    read_damaged(&reader, &workbooks::one_sheet(&xml), name, 1500);
    let sheets = damaged(xml.as_bytes(), 2500).map(|xml| {
        workbooks::workbook(
            &[("Hall", &String::from_utf8_lossy(&xml))],
            zip::CompressionMethod::Stored,
        )
    });
    assert!(sheets.filter(|bytes| try_file(bytes)).count() > 10, "some damage is harmless");
    for compression in ["zlib", "gzip", "zstd"] {
        let ids: Vec<_> = (0..400_u32).flat_map(|at| (at % 7).to_le_bytes()).collect();
        let whole = BASE64_STANDARD.decode(tiled::packed(compression, &ids)).unwrap();
        let files = damaged(&whole, 1500).map(|bytes| {
            tiled::xml(20, 20, &tiled::base64_layer(compression, &BASE64_STANDARD.encode(bytes)))
        });
        assert!(files.filter(|text| !try_file(text.as_bytes())).count() > 1000);
    }
}

#[test]
fn ros_descriptions() {
    let folder = folder("mutations");
    std::fs::write(folder.join("a.pgm"), "P2 1 1 255 205\n").unwrap();
    let yaml =
        b"image: a.pgm\nresolution: &r 0.5\norigin: [*r, 0, 1]\nmode: raw\nmore:\n  - {a: 1}\n";
    read_damaged(&MapReader::new().format(MapFormat::Ros), yaml, &folder.join("map.yaml"), 5000);
}

#[test]
fn queries_and_points() {
    let (grid, name) = (hall(), Path::new("table"));
    for text in [
        "Jobs\nid,from_x,from_y,to_x,to_y,facing\n\"a\n\"\"b\",1,0,4,1,N E\r\nc,1,1,1,1,\n",
        "version 1\n0\ta.map\t5\t3\t1\t0\t4\t1\t3.4\n0 a 5 3 1 1 1 1 0",
        "0 a 1 0 4 1 3.4\n0 a 1 1 1 1 0",
        "x;y\n1,0;2\n\"3\";1",
    ] {
        for bytes in damaged(text.as_bytes(), 5000) {
            let rows = Queries::new(&bytes[..], name, &grid, Units::Cells).unwrap();
            let faults =
                rows.filter_map(|row| row.and_then(|row| row.query(&Query::default())).err());
            let fault = Points::read(&bytes[..], name, &grid, Units::Cells).err();
            faults.chain(fault).for_each(|error| check(&error, name));
        }
    }
}
