//! Files that claim more than they hold, never end, or would make a careless parser explode.

use std::io::{self, Read};

use image::{GrayImage, ImageFormat, RgbaImage};
use rookpath::read::{MapFormat, MapReader};

use crate::common::{assert_error, folder, read};
use crate::images::encoded;
use crate::{npy, tiled, workbooks};

fn png_claiming(side: u32) -> Vec<u8> {
    let mut bytes = encoded(RgbaImage::new(2, 2), ImageFormat::Png);
    bytes[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let shift = |crc: u32, _| crc >> 1 ^ ((crc & 1) * 0xedb8_8320);
    let crc = bytes[12..29].iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    bytes[29..33].copy_from_slice(&(!crc).to_be_bytes());
    bytes
}

/// Repeats a line for ever.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + count) % self.0.len();
        Ok(count)
    }
}

#[test]
fn false_sizes() {
    for (side, cause) in
        [(100_000, "limit of 65536"), (20_000, "limit of 268435456"), (16_000, "cut short")]
    {
        let shape = format!("({side}, {side})");
        assert_error(
            read(format!("type octile\nheight {side}\nwidth {side}\nmap\n").as_bytes()),
            &[cause, "line"],
        );
        assert_error(read(format!("{side} {side}\n..\n..").as_bytes()), &[cause, "line 1"]);
        assert_error(read(&png_claiming(side)), &[cause]);
        assert_error(read(format!("P5\n{side} {side}\n65535\n\0\0").as_bytes()), &[cause]);
        assert_error(read(&npy::file(1, "'<f8'", false, &shape, &[0; 8])), &[cause]);
    }
    let huge = "9".repeat(30);
    assert_error(read(format!("type octile\nheight {huge}\n").as_bytes()), &["limit of 65536"]);
    assert_error(read(&npy::file(1, "'<f8'", false, "(4294967296, 4294967296)", &[])), &["limit"]);
    assert_error(read(b"\x93NUMPY\x02\0\xff\xff\xff\xff{"), &["too long"]);

    let mut gif = encoded(RgbaImage::new(2, 2), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[16_000_u16.to_le_bytes(); 2].concat());
    let mut bmp = encoded(GrayImage::new(2, 2), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[16_000_u32.to_le_bytes(); 2].concat());
    let mut jpeg = encoded(GrayImage::new(2, 2), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[16_000_u16.to_be_bytes(); 2].concat());
    for bytes in [gif, bmp, jpeg] {
        assert_error(read(&bytes), &["cut short", "16000 wide"]);
    }
}

#[test]
fn long_and_deep_text() {
    for cell in [".", "0,", "1 ", "# "] {
        assert_error(read(cell.repeat(70_000).as_bytes()), &["line 1", "limit of 65536"]);
    }
    assert_error(read(".\n".repeat(70_000).as_bytes()), &["limit of 65536"]);
    assert_error(read("[".repeat(200_000).as_bytes()), &["line 1", "three deep"]);
    for opener in ["[ ", "[\n", "{", "(", "[#", "[,", "\"", "',", "[\"", "title\n"] {
        assert_error(read(opener.repeat(200_000).as_bytes()), &["line"]);
    }
    assert_error(read(&npy::file(1, &"(".repeat(5000), false, "(1, 1)", &[0])), &["damaged"]);
    assert_error(read(b"1,1\n1,1e300"), &["line 2, column 3", "limit of 1000000"]);
}

#[test]
fn false_sizes_of_levels_grids_and_sheets() {
    let asc =
        |side| format!("ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1");
    let level = |side| {
        tiled::xml(side, side, &tiled::base64_layer("zlib", &tiled::packed("zlib", &[0; 8])))
    };
    for (side, cause) in [(100_000, "limit of 65536"), (20_000, "limit of 268435456")] {
        assert_error(read(asc(side).as_bytes()), &[cause, "line 1"]);
        assert_error(read(level(side).as_bytes()), &[cause]);
    }
    assert_error(read(asc(16_000).as_bytes()), &["cut short"]);
    assert_error(read(level(16_000).as_bytes()), &["fewer tiles"]);
    let far = |cell| workbooks::one_sheet(&workbooks::cells("1,1").replace("B1", cell));
    assert_error(read(&far("A1048576")), &["cell A1048576", "limit of 65536"]);
    assert_error(read(&far("XFD65536")), &["limit of 268435456"]);
    let claimed = format!("<dimension ref=\"A1:XFD1048576\"/>{}", workbooks::cells("1,1"));
    assert_eq!(read(&workbooks::one_sheet(&claimed)).unwrap().grid().free_count(), 2);
}

#[test]
fn data_that_unpacks_to_far_more_than_the_map() {
    for compression in ["zlib", "gzip", "zstd"] {
        let layer =
            tiled::base64_layer(compression, &tiled::packed(compression, &vec![0; 1 << 24]));
        assert_error(read(tiled::xml(2, 2, &layer).as_bytes()), &["more tiles"]);
    }
    let padded = workbooks::one_sheet(&(" ".repeat(1 << 22) + &workbooks::cells("1,1")));
    assert_error(read(&padded), &["limit of 1048576 bytes"]);
    // The first entry of the archive's directory has the sheet's unpacked size 24 bytes in.
    for (size, cause) in [(1_u32 << 31, "limit of 1073741824"), (100, "declared")] {
        let mut bytes = padded.clone();
        let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        assert_error(read(&bytes), &[cause]);
    }
}

#[test]
fn levels_and_mazes_that_are_deep_wide_or_endless() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    assert_error(read(tiled::xml(1, 1, &nested("<group>", "</group>")).as_bytes()), &["32 deep"]);
    assert_error(read(tiled::xml(1, 1, &nested("<a>", "</a>")).as_bytes()), &["no tile layer"]);
    assert_error(read(nested("{\"layers\":[", "]}").as_bytes()), &["recursion limit"]);
    let entities = tiled::xml(1, 1, "&a;").replace("?>", "?><!DOCTYPE map [<!ENTITY a \"b\">]>");
    assert_error(MapReader::new().format(MapFormat::Tiled).parse(&entities), &["entities"]);
    assert_error(
        read(tiled::xml(1, 1, &"<layer/>".repeat(100_000)).as_bytes()),
        &["and 99970 more"],
    );
    let wide = format!("o{}\n|\n", "---o".repeat(70_000));
    assert_error(read(wide.as_bytes()), &["line 2", "limit of 65536"]);

    let endless = |head: &str, line: &str| {
        MapReader::new()
            .read(head.as_bytes().chain(Endless(line.repeat(4096).into_bytes(), 0)), "pipe")
    };
    for line in ["|   |\no   o\n", "\n", "o---"] {
        assert_error(endless("o---o\n", line), &["limit of 65536"]);
    }
    let header = "ncols 9\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    assert_error(endless(header, "1 "), &["beyond"]);
    for line in [" ", "\n", "1"] {
        assert_error(endless(header, line), &["limit of 256 bytes"]);
    }
}

#[test]
fn yaml_that_explodes_or_names_no_image() {
    // The capped copy of this test may run at the same time.
    let folder = folder(&format!("hostile-{}", std::process::id()));
    let mut aliases = "a0: &a0 [x, x]\n".to_owned();
    aliases.extend((1..60).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)));
    let brackets = format!("a: {}", "[".repeat(200_000));
    let dashes = format!("a:\n{}x", "- ".repeat(200_000));
    for (image, rest, cause) in [
        ("map.yaml", "", "no PNG"),
        (".", "", "folder"),
        ("gone.pgm", &aliases, "no such file"),
        ("gone.pgm", &brackets, "YAML"),
        ("gone.pgm", &dashes, "map.yaml, line"),
    ] {
        let yaml = format!("image: {image}\nresolution: 1\norigin: [0, 0, 0]\n{rest}");
        std::fs::write(folder.join("map.yaml"), yaml).unwrap();
        assert_error(MapReader::new().load(folder.join("map.yaml")), &[cause]);
    }
    assert_error(MapReader::new().load(&folder), &["folder"]);
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn input_that_never_ends() {
    let endless = |line: String| MapReader::new().read(Endless(line.into_bytes(), 0), "pipe");
    assert_error(endless("\0".repeat(4096)), &["binary"]);
    assert_error(endless("....\n".repeat(999)), &["limit of 65536"]);
    assert_error(endless(".".repeat(4096)), &["limit of 65536"]);
    assert_error(endless(".".repeat(60_000) + "\n"), &["limit of 268435456"]);
    for line in ["\n", " \r\n", ",,,\n", " ", "[", "[0,1],", "[0, 1]\n", "{0},\n", "(0,1),"] {
        assert_error(endless(line.repeat(4096)), &["limit of 65536"]);
    }
    assert_error(endless(",".repeat(60_000) + "\n"), &["empty cells", "limit of 268435456"]);
    let strings = b"[".chain(Endless("\"..\", ".repeat(4096).into_bytes(), 0));
    assert_error(MapReader::new().read(strings, "pipe"), &["limit of 65536"]);
}

#[test]
#[cfg(target_os = "linux")]
fn all_of_these_within_a_gibibyte() {
    let script = "ulimit -v 1048576 && exec \"$0\" hostile:: --skip gibibyte --test-threads 1";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 7 passed"), "{output:?}");
}
