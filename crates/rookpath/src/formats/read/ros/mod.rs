//! ROS occupancy maps: a YAML description, and the image that it names.

mod description;
mod mask;
mod yaml;

use std::cell::Cell;
use std::io::Read;
use std::path::{Path, PathBuf};

use description::{Description, Mode};
pub use mask::Mask;
use yaml::Entries;

use super::detect;
use super::fault::{malformed, on_one_line, unreadable};
use super::image::Picture;
use super::map::Map;
use super::options::{MapFormat, Unknown};
use super::source::{self, Fetch, Source, decode};
use crate::geometry::{Error, Message, Result};

/// A description is a few lines. Anything this long is something else.
const LONGEST: usize = 1 << 20;
/// The grey that map savers give to unknown space.
const UNKNOWN_GREY: u8 = 205;

/// The description in `source`, which is the file `name`, and its image with that one's path.
fn open(
    mut source: Source<impl Read>,
    name: &Path,
    fetch: Option<Fetch>,
) -> Result<(Description, Picture, PathBuf)> {
    let bytes = source.peek(LONGEST)?;
    if detect::is_image(bytes) {
        return Err(malformed("this is an image; give the YAML file that names it"));
    }
    if bytes.len() >= LONGEST {
        return Err(malformed(format!("a ROS map's YAML file must be under {LONGEST} bytes")));
    }
    let text = decode(bytes)?;
    let entries = Entries::parse(&text)?;
    let description = Description::new(&entries)?;
    let path = name.parent().unwrap_or(name).join(&description.image);
    let picture = open_image(&path, fetch).map_err(|error| {
        let shown = on_one_line(path.display());
        let cause = format!("the image {shown:.300} cannot be used: {}", error.message());
        entries.locate(Error::new(error.kind(), cause), "image")
    })?;
    Ok((description, picture, path))
}

pub(super) fn read(
    source: Source<impl Read>,
    name: &Path,
    fetch: Option<Fetch>,
    unknown: Unknown,
) -> Result<Map> {
    let (description, picture, path) = open(source, name, fetch)?;
    let unknown = unknown == Unknown::Free;
    let states: [_; 256] = std::array::from_fn(|luma| description.is_free(luma as u8));
    let state = |luma: u8, opaque: bool| states[usize::from(luma)].filter(|_| opaque);
    let has_grey = Cell::new(false);
    let mut grid = picture.to_grid(|luma, opaque| {
        has_grey.set(has_grey.get() | (opaque && luma == UNKNOWN_GREY));
        state(luma, opaque).unwrap_or(unknown)
    })?;
    if !unknown {
        grid.map.unknown = picture.cells_where(|luma, opaque| state(luma, opaque).is_none())?;
    }
    grid.set_frame(description.resolution, description.origin)?;

    let mut map = Map { image_path: Some(path), ..Map::new(grid, MapFormat::Ros) };
    let grey_is_free = states[usize::from(UNKNOWN_GREY)] == Some(true);
    if has_grey.get() && grey_is_free && description.mode == Mode::Trinary && !description.negate {
        map.notes.push(format!(
            "grey {UNKNOWN_GREY}, which usually marks unknown space, is free under free_thresh {}; 0.196 would make it unknown",
            description.free_thresh
        ).into());
    }
    map.notes.extend(colour_note(&picture));
    let [.., yaw] = description.origin;
    if yaw != 0.0 {
        map.notes.push(
            format!("the origin's yaw of {yaw} is obeyed here, though ROS costmaps ignore it; headings follow the image, so heading E is {:.0}° anticlockwise from the x axis", yaw.to_degrees().rem_euclid(360.0))
                .into(),
        );
    }
    Ok(map)
}

fn colour_note(picture: &Picture) -> Option<Message> {
    let note = "the image has colours, whose luma is taken as Nav2 does from Jazzy on; earlier \
        versions take their average, and may see other walls";
    picture.is_coloured().then(|| note.into())
}

fn open_image(path: &Path, fetch: Option<Fetch>) -> Result<Picture> {
    if let Some(fetch) = fetch {
        return Picture::decode(Source::new(fetch(path).map_err(unreadable)?.as_slice()));
    }
    // Opening a pipe or a terminal would wait for ever.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Err(malformed("it is not an ordinary file"));
    }
    Picture::decode(Source::new(source::open(path)?))
}

/// Adds a note to an image's map if a description beside it names that image.
pub(super) fn note_description(mut map: Map, image: &Path) -> Map {
    if map.format == MapFormat::Image
        && let Some(name) = find_description(image)
    {
        let note = format!(
            "{name} describes this image as a ROS map; open that instead, for its thresholds and its scale"
        );
        map.notes.push(note.into());
    }
    map
}

fn find_description(image: &Path) -> Option<String> {
    let folder = image.parent()?;
    let target = image.canonicalize().ok()?;
    let names_image = |path: &Path| {
        let mut source = Source::new(source::open(path).ok()?);
        let text = decode(source.peek(1 << 15).ok()?).ok()?;
        let named: String = Entries::parse(&text).ok()?.get("image", "a file name").ok()??;
        Some(folder.join(named.trim()).canonicalize().ok()? == target)
    };
    let is_yaml = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        (extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml"))
            && path.is_file()
    };
    let files =
        folder.join(".").read_dir().ok()?.flatten().map(|file| folder.join(file.file_name()));
    let found = files.filter(|path| is_yaml(path) && names_image(path) == Some(true)).min()?;
    Some(found.display().to_string())
}
