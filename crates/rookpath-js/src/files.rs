//! The module behind `rookpath/files`. It shares no memory with the engine's, so grids travel between
//! the two in the library's binary form.

use std::io;
use std::path::Path;

use rookpath::frontend::{codec, hints};
use rookpath::read::{Mask, Values};
use rookpath::{Grid, Message};
use wasm_bindgen::prelude::*;

use crate::errors::{OrThrow, Thrown, spelled};
use crate::reader::Reader;

#[wasm_bindgen]
extern "C" {
    /// Where the image that a YAML file names comes from.
    #[wasm_bindgen(typescript_type = "{ fetch(name: string): Uint8Array | undefined }")]
    pub type Images;

    #[wasm_bindgen(method)]
    fn fetch(this: &Images, name: &str) -> Option<Vec<u8>>;
}

impl Images {
    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.fetch(&path.to_string_lossy()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// A grid on its way to the engine.
#[wasm_bindgen]
pub struct Parcel {
    encoded: Vec<u8>,
    notes: Vec<String>,
    guess: Option<Values>,
}

impl Parcel {
    fn new(grid: &Grid, notes: &[Message], guess: Option<Values>) -> Thrown<Self> {
        let encoded = codec::encode_grid(grid).or_throw()?;
        Ok(Self { encoded, notes: notes.iter().map(spelled).collect(), guess })
    }
}

#[wasm_bindgen]
impl Parcel {
    pub fn read(bytes: &[u8], name: &str, reader: &Reader, images: &Images) -> Thrown<Self> {
        let map =
            reader.0.read_bytes(bytes, Path::new(name), &|path| images.bytes(path)).or_throw()?;
        Self::new(map.grid(), map.notes(), map.guessed_values())
    }

    /// The `encoded` grid under a keep-out mask, or else under a speed mask.
    pub fn masked(
        encoded: &[u8],
        keep_out: bool,
        mask: &[u8],
        name: &str,
        images: &Images,
    ) -> Thrown<Self> {
        let grid = codec::decode_grid(encoded).or_throw()?;
        let mask =
            Mask::read_bytes(mask, Path::new(name), &|path| images.bytes(path)).or_throw()?;
        let (option, masked) = match keep_out {
            true => ("keep_out", grid.with_keep_out(&mask).or_throw()?),
            false => ("speed_mask", grid.with_speed_mask(&mask).or_throw()?),
        };
        let idle = hints::idle_mask(option, &grid, &masked);
        Self::new(&masked, &[mask.notes(), idle.as_slice()].concat(), None)
    }

    #[wasm_bindgen(js_name = takeEncoded)]
    pub fn take_encoded(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.encoded)
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// What the reader took the map's numbers to mean, if it had to guess.
    pub fn guess(&self) -> Option<String> {
        self.guess.map(|values| values.to_string())
    }
}
