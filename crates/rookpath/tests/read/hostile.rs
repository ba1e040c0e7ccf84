//! Files that claim more than they hold, never end, or would make a careless parser explode.

use std::io::{self, Read};

use image::{GrayImage, ImageFormat, RgbaImage};
use rookpath::read::MapReader;

use crate::common::{assert_error, folder, read};
use crate::images::encoded;
use crate::npy;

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
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 4 passed"), "{output:?}");
}
