//! Tells a map's format from its first bytes.

use super::fault::malformed;
use super::options::MapFormat;
use crate::geometry::Result;

/// How many bytes are looked at.
pub(super) const HEAD: usize = 1 << 14;

/// The keys of an ESRI grid's header. The first two give its size.
pub(super) const ASC_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// How many lines a title and a header may take together.
const OPENING_LINES: usize = 20;

pub(super) fn format(head: &[u8]) -> Result<MapFormat> {
    let head = &head[..head.len().min(HEAD)];
    if head.starts_with(b"\x93NUMPY") {
        return Ok(MapFormat::Npy);
    } else if head.starts_with(b"PK\x03\x04") {
        return Ok(MapFormat::Xlsx);
    } else if is_image(head) {
        return Ok(MapFormat::Image);
    }
    let text = String::from_utf8_lossy(head).to_ascii_lowercase();
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !is_remark(line));
    let first = lines.clone().next().unwrap_or_default();
    if is_moving_ai(lines.clone()) {
        Ok(MapFormat::MovingAi)
    } else if first.starts_with('{') && is_tiled_json(&text)? {
        Ok(MapFormat::Tiled)
    } else if is_ros(lines.clone()) {
        Ok(MapFormat::Ros)
    } else if is_xml(first, &text) {
        xml_format(&text)
    } else if is_asc(lines.clone()) {
        Ok(MapFormat::Asc)
    } else if is_maze(lines.clone()) {
        Ok(MapFormat::Maze)
    } else if first.starts_with("version") && lines.take(2).any(|line| line.contains(".map")) {
        Err(malformed("this is a Moving AI scenario, which holds queries; give its .map file"))
    } else {
        Ok(MapFormat::Text)
    }
}

const TILESET: &str = "this is a Tiled tileset; give the map that uses it";

/// `<map of the hall>` or `<!-- hall -->` alone may as well be a title above a typed grid.
fn is_xml(first_line: &str, text: &str) -> bool {
    let begins = |starts: &[&str]| starts.iter().any(|start| first_line.starts_with(start));
    let has_markup = || ["tilewidth=", "<layer", "</", "/>"].iter().any(|part| text.contains(part));
    begins(&["<?xml", "<svg"]) || begins(&["<map", "<tileset", "<!"]) && has_markup()
}

fn xml_format(text: &str) -> Result<MapFormat> {
    let mut tags = text.split('<').skip(1).filter(|tag| tag.starts_with(char::is_alphabetic));
    match tags.next().and_then(|tag| tag.split(|c: char| !c.is_alphabetic()).next()) {
        Some("map") => Ok(MapFormat::Tiled),
        Some("tileset") => Err(malformed(TILESET)),
        _ => Err(malformed("this is XML or SVG, and no Tiled map; export the map as PNG or CSV")),
    }
}

/// Refuses the other JSON files of level editors by name.
fn is_tiled_json(text: &str) -> Result<bool> {
    let json: String = text.split_whitespace().collect();
    let has = |keys: &[&str]| keys.iter().any(|key| json.contains(&format!("\"{key}\":")));
    if has(&["__header__"]) && json.contains("ldtk") || has(&["layerinstances", "defaultgridsize"])
    {
        let export = "turn on its Super Simple Export, and give the CSV file of an IntGrid layer";
        return Err(malformed(format!("this is an LDtk file; {export}")));
    } else if json.contains(r#""type":"tileset""#) && !has(&["layers", "tilesets"]) {
        return Err(malformed(TILESET));
    }
    // Tiled sorts its keys, so a long layer may come before all that are its own. It writes no list
    // of lists or of strings, which is what a typed grid would be.
    let has_rows = json.contains("[[") || json.contains("[\"");
    Ok(has(&["tiledversion", "compressionlevel"]) || has(&["layers", "tilewidth"]) && !has_rows)
}

/// `ncols 5` and `nrows 3` alone may as well be titles above a typed grid.
fn is_asc<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let words = lines.take(OPENING_LINES).filter(|line| !line.contains(['=', ':']));
    let words = words.flat_map(|line| line.split(|c: char| !c.is_ascii() || " \t,;\"".contains(c)));
    let keys: Vec<_> = words.filter(|word| ASC_KEYS.contains(word)).collect();
    let is_side = |key: &&str| ASC_KEYS[..2].contains(key);
    keys.iter().any(is_side) && !keys.iter().all(is_side)
}

fn is_maze<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let is_posts = |line: &str| line.chars().all(|c| "o- ".contains(c) || !c.is_ascii());
    lines
        .take(OPENING_LINES)
        .any(|line| line.starts_with('o') && line.contains("o---o") && is_posts(line))
}

/// A comment, or the fence around text that was copied from Markdown.
pub(super) fn is_remark(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("```")
}

pub(super) fn is_image(head: &[u8]) -> bool {
    match head {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'B', b'M', rest @ ..] => rest.iter().take(16).any(|&byte| byte == 0),
        [b'P', b'1'..=b'7', next, ..] => next.is_ascii_whitespace() || *next == b'#',
        _ => false,
    }
}

/// `width 5` and `height 3` alone may as well be titles above a typed grid.
fn is_moving_ai<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let header: Vec<_> = lines
        .map_while(|line| match *line.split_whitespace().take(3).collect::<Vec<_>>() {
            ["type", "octile"] => Some("octile"),
            [key @ ("type" | "height" | "width"), _] | [key @ "map"] => Some(key),
            _ => None,
        })
        .collect();
    let has = |key| header.contains(&key);
    has("octile") || (has("height") || has("width")) && (has("type") || has("map"))
}

fn is_ros<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let entries = lines.clone().flat_map(|line| line.split(['{', ',']));
    let keys =
        entries.filter_map(|entry| Some(entry.split_once(':')?.0.trim_matches([' ', '"', '\''])));
    let has = |key| keys.clone().any(|found| found == key);
    // One such key may be a title above a typed grid, whose rows have no colon.
    let all_keys = lines.clone().all(|line| line.contains(':'));
    let others = ["resolution", "origin", "negate", "free_thresh", "occupied_thresh"];
    let others = others.into_iter().filter(|&key| has(key)).count();
    if has("image") { others > 0 || all_keys } else { others > 2 || others > 0 && all_keys }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_resembles_another_format_is_still_text() {
        for title in [
            "width 2\nheight 1",
            "BM hall",
            "resolution: 0.5",
            "image: a",
            "<map of hall>",
            "<!-- hall -->",
        ] {
            assert_eq!(format(format!("{title}\n..").as_bytes()), Ok(MapFormat::Text), "{title}");
        }
    }

    #[test]
    fn an_incomplete_header_goes_to_the_reader_that_can_name_the_gap() {
        assert_eq!(format(b"type octile\n"), Ok(MapFormat::MovingAi));
        assert_eq!(format(b"width 2\nmap\n.."), Ok(MapFormat::MovingAi));
        assert_eq!(format(b"# saved\nimage: a.pgm\n"), Ok(MapFormat::Ros));
        assert_eq!(format(b"resolution: 1\norigin: [0, 0, 0]"), Ok(MapFormat::Ros));
    }
}
