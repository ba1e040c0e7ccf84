//! Images, where a pixel is a cell.

use std::io::{Cursor, Read};

use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::detect;
use super::fault::{malformed, on_one_line};
use super::map::Map;
use super::options::MapFormat;
use super::source::{Source, check_is_text};
use crate::api::Grid;
use crate::geometry::{Error, Result, Setting, limits, memory, message};
use crate::map::MapBuilder;

/// A decoder keeps a metadata chunk in a buffer that doubles, and copies it.
const METADATA_COPIES: usize = 4;
/// The most rows of pixels that a decoder holds while it works.
const WORKING_ROWS: usize = 64;
/// Room for a decoder's tables and its window on the compressed data.
const TABLES: usize = 1 << 20;

pub(super) fn read(source: Source<impl Read>, threshold: u8, invert: bool) -> Result<Map> {
    let picture = Picture::decode(source)?;
    let grid = picture.to_grid(|luma, _| (luma >= threshold) != invert)?;
    let mut map = Map::new(grid, MapFormat::Image);
    if map.grid.free_count() == 0 {
        map.notes.push(message![
            "every pixel is blocked; ",
            Setting("threshold"),
            format!(" moves the line between dark and light from {threshold}, and "),
            Setting("invert"),
            " swaps them",
        ]);
    }
    if picture.turned {
        let note =
            "cells are the pixels as stored; a viewer turns or mirrors this image by its Exif tag";
        map.notes.push(note.into());
    }
    Ok(map)
}

pub(super) struct Picture {
    width: u32,
    pub(super) height: u32,
    /// Grey or red, green and blue, then perhaps alpha; one byte each.
    samples: Vec<u8>,
    channels: usize,
    turned: bool,
}

impl Picture {
    pub(super) fn decode(mut source: Source<impl Read>) -> Result<Self> {
        let head = source.peek(32)?;
        let Some(format) = image::guess_format(head).ok().filter(|_| detect::is_image(head)) else {
            check_is_text(head)?;
            return Err(malformed("this is no PNG, PNM, BMP, GIF or JPEG image"));
        };
        let bytes = source.peek(usize::MAX)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        // This bounds what a decoder takes for itself. The pixels are reserved below.
        let mut own_limits = Limits::no_limits();
        own_limits.max_alloc = Some((bytes.len() as u64).saturating_mul(4 * 4096).max(64 << 20));
        reader.limits(own_limits);
        // The decoders abort if they cannot have their memory, so ask first.
        let copied = match format {
            ImageFormat::Png => memchr::memmem::find(bytes, b"IDAT").unwrap_or(bytes.len()),
            ImageFormat::Jpeg | ImageFormat::Gif => bytes.len(),
            _ => 0,
        };
        let metadata = copied.saturating_mul(METADATA_COPIES).saturating_add(TABLES);
        memory::ensure_room(metadata)?;
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        limits::check_size(width.into(), height.into())?;
        check_complete(format, bytes, (width, height))?;

        let color = decoder.color_type();
        let channels = usize::from(color.channel_count());
        let len = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
        let mut samples = memory::zeroed::<u8>(len)?;
        let working_copies = match format {
            ImageFormat::Jpeg => 3,
            ImageFormat::Gif => 1,
            _ => 0,
        };
        let working = len.saturating_mul(working_copies).saturating_add(metadata);
        memory::ensure_room(working.saturating_add(len / height as usize * WORKING_ROWS))?;
        let turned = decoder.orientation().is_ok_and(|way| way != Orientation::NoTransforms);
        decoder.read_image(&mut samples).map_err(damaged)?;
        if usize::from(color.bytes_per_pixel()) == 2 * channels {
            for index in 0..len / 2 {
                let wide = u16::from_ne_bytes([samples[2 * index], samples[2 * index + 1]]);
                samples[index] = ((u32::from(wide) + 128) / 257) as u8;
            }
            samples.truncate(len / 2);
        }
        Ok(Self { width, height, samples, channels, turned })
    }

    /// `is_free` gets each pixel's [`shade`].
    pub(super) fn to_grid(&self, is_free: impl Fn(u8, bool) -> bool) -> Result<Grid> {
        Grid::built(self.builder(is_free)?)
    }

    /// The cells whose [`shade`] passes the `test`, if there are any.
    #[cfg(feature = "ros")]
    pub(super) fn cells_where(
        &self,
        test: impl Fn(u8, bool) -> bool,
    ) -> Result<Option<crate::map::Plane>> {
        Ok(Some(self.builder(test)?.into_free_cells()).filter(|cells| cells.count() > 0))
    }

    fn builder(&self, is_free: impl Fn(u8, bool) -> bool) -> Result<MapBuilder> {
        match self.channels {
            1 => self.build::<1>(is_free),
            2 => self.build::<2>(is_free),
            3 => self.build::<3>(is_free),
            _ => self.build::<4>(is_free),
        }
    }

    fn build<const N: usize>(&self, is_free: impl Fn(u8, bool) -> bool) -> Result<MapBuilder> {
        let mut builder = MapBuilder::new(self.width.into(), self.height.into())?;
        for (y, row) in (0..).zip(self.samples.as_chunks::<N>().0.chunks(self.width as usize)) {
            builder.set_row(y, row, |pixel| {
                let (luma, opaque) = shade(pixel);
                is_free(luma, opaque)
            });
        }
        Ok(builder)
    }

    /// Whether some pixel is not grey.
    #[cfg(feature = "ros")]
    pub(super) fn is_coloured(&self) -> bool {
        let is_coloured = |pixel: &[u8]| pixel[0] != pixel[1] || pixel[1] != pixel[2];
        self.channels >= 3 && self.samples.chunks_exact(self.channels).any(is_coloured)
    }

    /// The [`shade`] of the pixel in this column and row, if there is one.
    #[cfg(feature = "ros")]
    pub(super) fn shade_at(&self, (x, y): (i64, i64)) -> Option<(u8, bool)> {
        let is_inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        let first = || (y as usize * self.width as usize + x as usize) * self.channels;
        is_inside.then(|| shade(&self.samples[first()..][..self.channels]))
    }
}

/// A pixel's luma over white, and whether it is opaque.
#[inline(always)]
fn shade(pixel: &[u8]) -> (u8, bool) {
    let over_white = |sample: u8, alpha: u8| {
        let (sample, alpha) = (u32::from(sample), u32::from(alpha));
        (sample * alpha + 255 * (255 - alpha) + 127) / 255
    };
    let luma = |[r, g, b]: [u32; 3]| ((299 * r + 587 * g + 114 * b) / 1000) as u8;
    match *pixel {
        [grey] => (grey, true),
        [grey, alpha] => (over_white(grey, alpha) as u8, alpha == 255),
        [r, g, b] => (luma([r, g, b].map(u32::from)), true),
        [r, g, b, alpha] => (luma([r, g, b].map(|sample| over_white(sample, alpha))), alpha == 255),
        _ => unreachable!("a pixel has one to four channels"),
    }
}

/// Refuses a file that cannot hold its pixels, before memory is taken for them.
fn check_complete(format: ImageFormat, bytes: &[u8], (width, height): (u32, u32)) -> Result<()> {
    // The best that each format's compression can do.
    let pixels_per_byte = match format {
        ImageFormat::Png => {
            let samples = match bytes.get(25) {
                Some(2) => 3,
                Some(4) => 2,
                Some(6) => 4,
                _ => 1,
            };
            8 * 1032 / (samples * u64::from(bytes.get(24).map_or(1, |&depth| depth.max(1))))
        }
        ImageFormat::Pnm => 8,
        ImageFormat::Gif => 4096,
        _ => 1024,
    };
    if u64::from(width) * u64::from(height) > pixels_per_byte * bytes.len() as u64 {
        let claim = format!("it claims to be {width} wide and {height} high");
        return Err(malformed(format!(
            "the image is cut short: {claim}, but has only {} bytes",
            bytes.len()
        )));
    }
    // The JPEG decoder fills in what is missing.
    if format == ImageFormat::Jpeg && !reaches_jpeg_end(bytes) {
        return Err(malformed("the image is cut short"));
    }
    Ok(())
}

/// Whether the segments lead to the end marker. One may hold a thumbnail with its own, and cameras put
/// anything after the picture, so the marker cannot just be searched for.
fn reaches_jpeg_end(mut bytes: &[u8]) -> bool {
    while let Some(at) = memchr::memchr(0xff, bytes) {
        bytes = &bytes[at + 1..];
        match *bytes {
            [0xd9, ..] => return true,
            // Data within a scan, padding, and the markers that have no segment.
            [0 | 1 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                bytes = bytes
                    .get(1 + usize::from(u16::from_be_bytes([high, low]))..)
                    .unwrap_or_default();
            }
            _ => break,
        }
    }
    false
}

fn damaged(error: ImageError) -> Error {
    let cause = on_one_line(error);
    malformed(format!("the image is damaged or cut short: {:.200}", cause.trim()))
}
