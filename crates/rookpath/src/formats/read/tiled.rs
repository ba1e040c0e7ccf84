//! Maps of the Tiled editor, in XML (`.tmx`) or JSON (`.tmj`).
//!
//! Both become a [`Level`], whose layers stay encoded. Only the picked ones are decoded, a tile at a
//! time and no further than the map's size. The `tiled` crate would unpack them all without a limit,
//! and reads no JSON.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::fault::{line_of, listed, malformed, on_one_line, quoted};
use super::map::Map;
use super::options::{MapFormat, Options, Values};
use super::source::{Source, decode};
use super::values::{NO_TILE, Numbers, TILE_ID};
use crate::api::Grid;
use crate::geometry::{Cell, Error, Message, Result, Setting, counted, memory, message};
use crate::map::{MapBuilder, Plane};

/// How deep groups of layers may be nested.
const DEEPEST: usize = 32;
/// The most memory that a parser and the [`Level`] take for an element, an attribute or an object.
const ROOM_PER_NODE: usize = 256;
/// How much of its output the Zstandard decoder may keep, by its own default.
const ZSTD_WINDOW: u64 = 128 << 20;
const TILE_LAYER: &str = "tilelayer";

/// A map, with the field names of the JSON format.
#[derive(Deserialize)]
struct Level<'a> {
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    width: u64,
    height: u64,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    #[serde(borrow)]
    layers: Vec<Layer<'a>>,
}

#[derive(Deserialize)]
struct Tileset {
    firstgid: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer<'a> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    width: Option<f64>,
    height: Option<f64>,
    offsetx: f64,
    offsety: f64,
    encoding: String,
    compression: String,
    #[serde(borrow, deserialize_with = "json_data")]
    data: Data<'a>,
    objects: Vec<IgnoredAny>,
    layers: Vec<Layer<'a>>,
}

/// A layer's tiles, as the file has them.
#[derive(Default)]
struct Data<'a> {
    /// Numbers between commas, or Base64.
    text: Cow<'a, str>,
    /// Or else the parent of one `<tile>` for each cell.
    elements: Option<Node<'a, 'a>>,
    /// The slice of the file that they begin with.
    place: Option<&'a str>,
}

pub(super) fn read(mut source: Source<impl Read>, options: &Options) -> Result<Map> {
    let file = decode(source.whole()?)?;
    let nodes = memchr::memchr3_iter(b'<', b'=', b'{', file.as_bytes()).count();
    memory::ensure_room(nodes.saturating_mul(ROOM_PER_NODE).saturating_add(file.len()))?;
    // XML allows nothing before its declaration, but a string in a program often begins with a line break.
    let text = file.trim_start();
    let map = match text.starts_with('<') {
        true => parse_xml(text).and_then(|xml| build(&from_xml(&xml)?, text, options)),
        false => from_json(text).and_then(|level| build(&level, text, options)),
    };
    map.map_err(|error| match error.location().line() {
        Some(line) => error.on_line(line - 1 + line_of(&file, text)),
        None => error,
    })
}

fn from_json(text: &str) -> Result<Level<'_>> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
        let place = line.char_indices().find(|&(at, _)| at + 1 >= error.column());
        let words = error.to_string();
        let cause = words.rsplit_once(" at line ").map_or(&words[..], |(cause, _)| cause);
        damaged(cause).at(1, text, &line[place.map_or(line.len(), |(at, _)| at)..])
    })
}

/// Keeps a list of numbers as its text, which takes no memory.
fn json_data<'a, 'de: 'a, D: serde::Deserializer<'de>>(json: D) -> Result<Data<'a>, D::Error> {
    let raw = <&RawValue>::deserialize(json)?.get();
    let numbers = raw.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    let string = || serde_json::from_str::<String>(raw).unwrap_or_default().into();
    Ok(Data { text: numbers.map_or_else(string, Cow::from), elements: None, place: Some(raw) })
}

fn parse_xml(text: &str) -> Result<Document<'_>> {
    // Old maps name a document type, but none has entities, which could multiply the text.
    if let Some(at) = text.find("<!ENTITY") {
        return Err(malformed("a Tiled map declares no XML entities").at(1, text, &text[at..]));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let (place, words) = (error.pos(), error.to_string());
        // The errors that name no place are those of an early end.
        let Some((cause, _)) = words.rsplit_once(&format!(" at {place}")) else {
            return damaged(words).at(1, text, &text[text.trim_end().len()..]);
        };
        let line = text.split('\n').nth(place.row as usize - 1).unwrap_or(text);
        let at = line.char_indices().nth(place.col as usize - 1).map_or(line.len(), |(at, _)| at);
        damaged(cause).at(1, text, &line[at..])
    })
}

fn from_xml<'a>(document: &'a Document) -> Result<Level<'a>> {
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(xml_fault(map, "this XML is no Tiled map, whose outermost element is <map>"));
    }
    let required = |node, name| {
        attribute(node, name)?.ok_or_else(|| xml_fault(node, format!("this element has no {name}")))
    };
    let tilesets = map.children().filter(|node| node.has_tag_name("tileset"));
    Ok(Level {
        orientation: attribute(map, "orientation")?,
        infinite: matches!(map.attribute("infinite"), Some("1" | "true")),
        width: required(map, "width")?,
        height: required(map, "height")?,
        tilesets: tilesets
            .map(|node| {
                Ok(Tileset { firstgid: required(node, "firstgid")?.try_into().unwrap_or(u32::MAX) })
            })
            .collect::<Result<_>>()?,
        layers: xml_layers(map, 0)?,
    })
}

fn xml_layers<'a>(parent: Node<'a, 'a>, depth: usize) -> Result<Vec<Layer<'a>>> {
    if depth > DEEPEST {
        return Err(xml_fault(parent, format!("the groups are nested over {DEEPEST} deep")));
    }
    let kinds = ["layer", "group", "objectgroup", "imagelayer"];
    let layer = |node: Node<'a, 'a>| {
        let data = node.children().find(|child| child.has_tag_name("data"));
        let of_data =
            |name| data.and_then(|data| data.attribute(name)).unwrap_or_default().to_owned();
        Ok(Layer {
            kind: if node.has_tag_name("layer") { TILE_LAYER } else { node.tag_name().name() }
                .to_owned(),
            name: attribute(node, "name")?.unwrap_or_default(),
            width: attribute(node, "width")?,
            height: attribute(node, "height")?,
            offsetx: attribute(node, "offsetx")?.unwrap_or(0.0),
            offsety: attribute(node, "offsety")?.unwrap_or(0.0),
            encoding: of_data("encoding"),
            compression: of_data("compression"),
            data: Data {
                text: data.and_then(|data| data.text()).unwrap_or_default().into(),
                elements: data.filter(|data| !data.has_attribute("encoding")),
                place: Some(source_of(data.unwrap_or(node))),
            },
            objects: node
                .children()
                .filter(|it| it.has_tag_name("object"))
                .map(|_| IgnoredAny)
                .collect(),
            layers: xml_layers(node, depth + 1)?,
        })
    };
    parent.children().filter(|node| kinds.contains(&node.tag_name().name())).map(layer).collect()
}

fn attribute<T: std::str::FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let wrong = |text| xml_fault(node, format!("{} is no valid {name}", quoted(text)));
    node.attribute(name).map(|text| text.trim().parse().map_err(|_| wrong(text))).transpose()
}

fn source_of<'a>(node: Node<'a, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

fn xml_fault(node: Node, cause: impl Into<Message>) -> Error {
    malformed(cause).at(1, node.document().input_text(), source_of(node))
}

fn damaged(cause: impl ToString) -> Error {
    let cause = on_one_line(cause);
    malformed(format!("the Tiled map is damaged or cut short: {cause:.200}"))
}

/// A layer with the groups around it, from the outermost on. The layer itself is last.
type Nested<'a> = Vec<&'a Layer<'a>>;

/// Lists the layers from the lowest to the topmost.
fn flatten<'a>(layers: &'a [Layer], groups: &[&'a Layer], all: &mut Vec<Nested<'a>>) -> Result<()> {
    for layer in layers {
        memory::push(
            all,
            memory::collected(groups.len() + 1, groups.iter().copied().chain([layer]))?,
        )?;
        flatten(&layer.layers, &all[all.len() - 1].clone(), all)?;
    }
    Ok(())
}

fn leaf<'a>(nested: &Nested<'a>) -> &'a Layer<'a> {
    nested[nested.len() - 1]
}

fn path(nested: &Nested) -> String {
    nested.iter().map(|layer| &layer.name[..]).collect::<Vec<_>>().join("/")
}

/// Whether `wanted` is the name of the layer or of a group around it, or several such with slashes.
fn is_named(nested: &Nested, wanted: &str) -> bool {
    let names = || nested.iter().map(|layer| &layer.name);
    let is_path_from = |first| {
        let mut parts = wanted.split('/');
        parts
            .by_ref()
            .zip(names().skip(first).map(Some).chain([None]))
            .all(|(a, b)| b.is_some_and(|b| a == b))
    };
    names().any(|name| name == wanted) || (0..nested.len()).any(is_path_from)
}

/// The tile layers that are `wanted`, from the lowest to the topmost, and notes on that choice.
fn pick<'a>(level: &'a Level, wanted: &[String]) -> Result<(Vec<Nested<'a>>, Vec<Message>)> {
    let mut all = Vec::new();
    flatten(&level.layers, &[], &mut all)?;
    let (mut tiled, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| leaf(it).kind == TILE_LAYER);
    let names = listed(tiled.iter().map(path));
    let unknown = wanted.iter().find(|name| !tiled.iter().any(|nested| is_named(nested, name)));
    let cause = match (unknown, tiled.len()) {
        (_, 0) => "the map has no tile layer, and objects and images are not read".into(),
        (Some(name), _) if others.iter().any(|nested| is_named(nested, name)) => format!(
            "{} holds no tiles, and objects and images are not read; the tile layers are {names}",
            quoted(name)
        )
        .into(),
        (Some(name), _) => message![
            Setting("layer"),
            format!(": the map has no layer {}, but only {names}", quoted(name))
        ],
        (None, 2..) if wanted.is_empty() => {
            message![
                format!("the map has the tile layers {names}; name each that blocks the way with "),
                Setting("layer")
            ]
        }
        (None, _) => {
            let is_wanted = |nested: &Nested| {
                wanted.is_empty() || wanted.iter().any(|name| is_named(nested, name))
            };
            tiled.retain(is_wanted);
            let objects = others.iter().find(|it| is_wanted(it) && !leaf(it).objects.is_empty());
            let objects = objects.map(|it| format!("ignored the objects of {}", quoted(&path(it))));
            let namesakes = wanted.iter().filter_map(|name| namesakes_note(&tiled, name));
            let notes = namesakes.chain(objects).map(Message::from).collect();
            return Ok((tiled, notes));
        }
    };
    Err(malformed(cause))
}

/// Says so if several of the `picked` layers have this `name`, as the walls of two floors may.
fn namesakes_note(picked: &[Nested], name: &str) -> Option<String> {
    let namesakes: Vec<_> = picked.iter().filter(|nested| leaf(nested).name == name).collect();
    (namesakes.len() > 1).then(|| {
        let paths = listed(namesakes.into_iter().map(path));
        format!("took every layer named {}: {paths}", quoted(name))
    })
}

/// `text` is what the level was parsed from.
fn build(level: &Level, text: &str, options: &Options) -> Result<Map> {
    let &Level { ref orientation, infinite, width, height, .. } = level;
    if let Some(kind) = orientation.as_ref().filter(|it| !it.eq_ignore_ascii_case("orthogonal")) {
        let cause = format!("the map is {}, and only orthogonal ones are read", quoted(kind));
        return Err(malformed(cause));
    } else if infinite {
        return Err(malformed("the map is infinite; turn that off in Tiled's Map Properties"));
    }
    let mut numbers = Numbers::new(&Options { values: Some(Values::Tiles), ..options.clone() })?;
    let mut builder = MapBuilder::new(width, height)?;
    let (width, height) = (width as u32, height as u32);
    let mut first_ids: Vec<_> = level.tilesets.iter().map(|tileset| tileset.firstgid).collect();
    first_ids.sort_unstable();
    // The editor shows an id that counts from the start of the tile's set.
    let number = |id: u32| {
        let before = first_ids.partition_point(|&first| first <= id);
        id - before.checked_sub(1).map_or(1, |set| first_ids[set])
    };
    // Each tile that the options give a meaning: its number, and its global id.
    let mut named = BTreeSet::new();

    let (picked, notes) = pick(level, &options.layers)?;
    let mut covered = Plane::new(height, width)?;
    for layer in picked.iter().rev().map(leaf) {
        let laid = for_each_tile(layer, (width, height), |cell, id| {
            if covered.has(cell) {
                return Ok(());
            }
            covered.set(cell.y as i32, cell.x as i32, true);
            let number = number(id);
            numbers.count(number.into());
            if numbers.given(number.into()).is_some() {
                named.insert((number, id));
            }
            builder.set(cell, numbers.terrain(number.into()))
        });
        let name = || format!("the layer {}: ", quoted(&layer.name));
        laid.map_err(|error| error.after(name()).at(1, text, layer.data.place.unwrap_or(text)))?;
    }
    let mut bare =
        Cell::in_reading_order(width, height).filter(|&cell| !covered.has(cell)).peekable();
    if bare.peek().is_some() {
        numbers.count(NO_TILE);
        let terrain = numbers.terrain(NO_TILE);
        bare.try_for_each(|cell| builder.set(cell, terrain))?;
    }

    let mut map = Map { notes, ..Map::new(Grid::built(builder)?, MapFormat::Tiled) };
    let ids = "; a tile's number is the id that the editor shows, not the one in the file, and only picked layers count";
    map.notes.extend(numbers.absence_note().map(|note| note.and(ids)));
    if let Some((tile, _)) = named.iter().zip(named.iter().skip(1)).find(|(a, b)| a.0 == b.0) {
        let note = format!("several tilesets have a tile {}, and all got its meaning", tile.0);
        map.notes.push(note.into());
    }
    if let Some(layer) = picked.iter().flatten().find(|it| (it.offsetx, it.offsety) != (0.0, 0.0)) {
        map.notes.push(format!("ignored the offset of {}", quoted(&layer.name)).into());
    }
    if map.grid.free_count() == 0 {
        let walls = message!["every cell is blocked; pick only the walls with ", Setting("layer")];
        map.notes
            .push(walls.and(message![", or name the floor's tiles with ", Setting("free_value")]));
    }
    Ok(map)
}

/// Gives `visit` each cell that has a tile, and its global id without the flips.
fn for_each_tile(
    layer: &Layer,
    (width, height): (u32, u32),
    mut visit: impl FnMut(Cell, u32) -> Result<()>,
) -> Result<()> {
    let differs =
        |side: Option<f64>, of_map: u32| side.is_some_and(|side| side != f64::from(of_map));
    if differs(layer.width, width) || differs(layer.height, height) {
        return Err(malformed("its size is not the map's"));
    }
    let count = u64::from(width) * u64::from(height);
    let wrong_count =
        |how| malformed(format!("it has {how} tiles than the map's {}", counted(count, "cell")));
    let mut tiles = tiles(layer, count)?;
    for cell in Cell::in_reading_order(width, height) {
        let tile = tiles.next().ok_or_else(|| wrong_count("fewer"))?;
        match tile.map_err(|error| error.and(message![", at ", cell]))? & TILE_ID {
            0 => {}
            id => visit(cell, id)?,
        }
    }
    tiles.next().transpose()?.map_or(Ok(()), |_| Err(wrong_count("more")))
}

/// The global ids of a layer that should have so many `cells`, with their flips, in reading order.
fn tiles<'a>(layer: &'a Layer, cells: u64) -> Result<Box<dyn Iterator<Item = Result<u32>> + 'a>> {
    let id =
        |word: &str| word.parse().map_err(|_| malformed(format!("{} is no tile id", quoted(word))));
    let Data { text, elements, .. } = &layer.data;
    match (elements, &layer.encoding[..]) {
        (Some(data), _) => {
            let tiles = data.children().filter(|node| node.has_tag_name("tile"));
            Ok(Box::new(tiles.map(move |tile| tile.attribute("gid").map_or(Ok(0), id))))
        }
        (None, "" | "csv") => {
            Ok(Box::new(text.trim().split_terminator(',').map(move |it| id(it.trim_ascii()))))
        }
        (None, "base64") => Ok(Box::new(unpacked(text, &layer.compression, cells)?)),
        (None, other) => Err(malformed(format!("its encoding {} is unknown", quoted(other)))),
    }
}

/// The ids in Base64 `text`, each of four bytes with the lowest first.
fn unpacked(
    text: &str,
    compression: &str,
    cells: u64,
) -> Result<impl Iterator<Item = Result<u32>> + use<>> {
    let broken = |cause: &dyn ToString| {
        malformed(format!("its data is damaged: {:.200}", cause.to_string()))
    };
    let letters =
        memory::collected(text.len(), text.bytes().filter(|byte| !byte.is_ascii_whitespace()))?;
    memory::ensure_room(letters.len())?;
    let packed =
        io::Cursor::new(STANDARD_PAD_INDIFFERENT.decode(letters).map_err(|error| broken(&error))?);
    let mut bytes = BufReader::<Box<dyn Read>>::new(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => {
            // The decoder fills its window before it gives a byte, in a buffer that doubles.
            let window = (size_of::<u32>() as u64 * cells)
                .next_power_of_two()
                .clamp(ZSTD_WINDOW / 16, ZSTD_WINDOW);
            memory::ensure_room(3 * window as usize)?;
            let decoder =
                ruzstd::decoding::StreamingDecoder::new_with_max_window_size(packed, window);
            Box::new(decoder.map_err(|error| broken(&error))?)
        }
        other => return Err(malformed(format!("its compression {} is unknown", quoted(other)))),
    });
    Ok(std::iter::from_fn(move || {
        let mut id = [0; 4];
        let has_ended = bytes.fill_buf().map(<[u8]>::is_empty);
        let read =
            has_ended.and_then(|ended| (!ended).then(|| bytes.read_exact(&mut id)).transpose());
        read.map(|read| read.map(|()| u32::from_le_bytes(id)))
            .map_err(|error| broken(&error))
            .transpose()
    }))
}
