//! Images.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Luma, RgbaImage};
use rookpath::Cell;
use rookpath::read::{MapFormat, MapReader};

use crate::common::{assert_error, hall, read, spelled, walls};

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The hall as every kind of image.
pub fn files() -> Vec<Vec<u8>> {
    let pixel = |x, y| Luma([if walls()[(y * 5 + x) as usize] { 0 } else { 255 }]);
    let grey = DynamicImage::from(GrayImage::from_fn(5, 3, pixel));
    vec![
        encoded(grey.clone(), ImageFormat::Png),
        encoded(grey.to_luma16(), ImageFormat::Png),
        encoded(grey.to_luma_alpha8(), ImageFormat::Png),
        encoded(grey.to_rgb8(), ImageFormat::Png),
        encoded(grey.to_rgba16(), ImageFormat::Png),
        encoded(grey.clone(), ImageFormat::Bmp),
        encoded(grey.to_rgb8(), ImageFormat::Bmp),
        encoded(grey.to_rgba8(), ImageFormat::Gif),
        encoded(grey.clone(), ImageFormat::Jpeg),
        encoded(grey.to_rgb8(), ImageFormat::Jpeg),
        encoded(grey.to_rgba8(), ImageFormat::Pnm),
        format!("P1\n5 3\n{}\n", spelled("0", "1", " ", "\n")).into_bytes(),
        format!("P2\n# by hand\n5 3\n15\n{}\n", spelled("9", "6", " ", "\n")).into_bytes(),
        format!("P3 5 3 1000\n{}\n", spelled("0 1000 0", "1000 0 0", " ", "\n")).into_bytes(),
        b"P4\n5 3\n\x90\x20\x88".to_vec(),
        [b"P5\n# saver\n5 3\n255\n", grey.as_bytes()].concat(),
        [&b"P6\n5 3\n255\n"[..], &grey.to_rgb8()].concat(),
    ]
}

fn free(reader: MapReader, pixels: &[[u8; 4]]) -> Vec<bool> {
    let image = RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    let map = reader.read(&encoded(image, ImageFormat::Png)[..], "map").unwrap();
    (0..pixels.len() as u32).map(|x| map.grid().is_free(Cell::new(x, 0))).collect()
}

#[test]
fn every_kind_of_image() {
    for (index, bytes) in files().iter().enumerate() {
        let map = read(bytes).unwrap_or_else(|error| panic!("{index}: {error}"));
        assert_eq!((map.grid(), map.format()), (&hall(), MapFormat::Image), "{index}");
    }
}

#[test]
fn a_cut_image_is_refused_or_has_all_its_pixels() {
    for (index, bytes) in files().iter().enumerate() {
        for len in 8..bytes.len() {
            // A number that has lost a digit is still a number.
            let cut_number =
                bytes[0] == b'P' && bytes[len - 1..=len].iter().all(u8::is_ascii_digit);
            let whole = read(&bytes[..len]).map_or(true, |map| map.grid() == &hall());
            assert!(whole || cut_number, "{index} cut to {len}");
        }
        assert_error(read(&bytes[..bytes.len() / 2]), &["cut short"]);
    }
}

#[test]
fn a_grey_is_exactly_itself() {
    let greys: Vec<_> = (0..=255).map(|grey| [grey, grey, grey, 255]).collect();
    for threshold in [0, 1, 128, 205, 255] {
        let expected: Vec<_> = (0..=255).map(|grey| grey >= threshold).collect();
        assert_eq!(free(MapReader::new().threshold(threshold), &greys), expected);
    }
}

#[test]
fn colours_are_weighed_and_laid_over_white() {
    let pixels =
        [[255, 0, 0, 255], [0, 218, 0, 255], [0, 219, 0, 255], [0, 0, 0, 127], [0, 0, 0, 128]];
    let expected = [false, false, true, true, false];
    assert_eq!(free(MapReader::new(), &pixels), expected);
    assert_eq!(free(MapReader::new().invert(true), &pixels), expected.map(|free| !free));
}

#[test]
fn a_mask_that_is_dark_all_over_gets_a_note() {
    let mask = rookpath::read::MapReader::new().parse("P2 2 1 255 0 1\n").unwrap();
    assert!(mask.notes()[0].to_string().contains("`threshold`"));
}

#[test]
fn a_jpeg_ends_at_its_own_end_marker() {
    let jpeg = &files()[8];
    for trailer in [&b"\xff\xda more"[..], &jpeg[..jpeg.len() - 4]] {
        assert_eq!(read(&[jpeg, trailer].concat()).unwrap().grid(), &hall());
    }
    let with_thumbnail = [&jpeg[..2], b"\xff\xfe\0\x06\xff\xda\xff\xd9", &jpeg[2..]].concat();
    assert_eq!(read(&with_thumbnail).unwrap().grid(), &hall());
    assert_error(read(&with_thumbnail[..with_thumbnail.len() - 4]), &["cut short"]);
}
