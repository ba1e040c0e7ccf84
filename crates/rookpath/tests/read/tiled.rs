//! Maps of the Tiled editor.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use rookpath::read::{MapFormat, MapReader, Values};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::common::{assert_error, drawn, hall, notes, read, saved, walls};

/// Bytes in Base64, after this compression.
pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed),
        "gzip" => GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed),
        "zstd" => (&compress_to_vec(bytes, CompressionLevel::Fastest)[..]).read_to_end(&mut packed),
        _ => (&bytes[..]).read_to_end(&mut packed),
    }
    .unwrap();
    BASE64_STANDARD.encode(packed)
}

pub fn xml(width: u32, height: u32, inside: &str) -> String {
    let map =
        format!(r#"<map orientation="orthogonal" width="{width}" height="{height}" infinite="0">"#);
    let sets = r#"<tileset firstgid="1" source="absent.tsx"/><tileset firstgid="101" name="é"/>"#;
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{map}\n{sets}\n{inside}\n</map>")
}

pub fn base64_layer(compression: &str, data: &str) -> String {
    let attributes = format!(r#"encoding="base64" compression="{compression}""#);
    format!("<layer name=\"walls\"><data {attributes}>\n   {data}\n  </data></layer>")
}

fn csv_layer(name: &str, data: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">\n{data}\n</data></layer>")
}

/// In the editor's order of keys.
fn json(layer: &str) -> String {
    let layers =
        format!(r#"[{{{layer}, "name":"walls", "type":"tilelayer"}}, {{"type":"objectgroup"}}]"#);
    format!(
        "{{ \"height\":3,\n \"layers\":{layers},\n \"orientation\":\"orthogonal\",\n \"width\":5\n}}"
    )
}

/// The hall in each format and encoding, with flipped tiles and flipped empty cells.
pub fn files() -> Vec<String> {
    let id = |(wall, at): (bool, u32)| (at % 16) << 28 | if wall { 1 + at * 50 } else { 0 };
    let ids: Vec<_> = walls().into_iter().zip(0..).map(id).collect();
    let list = ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n");
    let tile = |&id| if id == 0 { "<tile/>".to_owned() } else { format!("<tile gid=\"{id}\"/>") };
    let elements =
        format!("<layer><data>{}</data></layer>", ids.iter().map(tile).collect::<String>());
    let mut files = vec![
        xml(5, 3, &csv_layer("walls", &list)),
        xml(5, 3, &elements).replace("?>", "?><!DOCTYPE map SYSTEM \"map.dtd\">"),
        format!("\n  {}", xml(5, 3, &format!("<objectgroup/><group>{elements}</group>"))),
        json(&format!("\"data\":[{list}]")),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data =
            packed(compression, &ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>());
        files.push(xml(5, 3, &base64_layer(compression, &data)));
        let data = data.replace('/', "\\/");
        files.push(json(&format!(
            r#""compression":"{compression}", "data":"{data}", "encoding":"base64""#
        )));
    }
    files
}

#[test]
fn every_encoding_saved_in_every_way() {
    for text in files() {
        for bytes in saved(&text) {
            let map = read(&bytes).unwrap_or_else(|error| panic!("{error} in {text}"));
            assert_eq!(
                (map.grid(), map.format(), map.notes()),
                (&hall(), MapFormat::Tiled, &[][..])
            );
        }
    }
}

#[test]
fn a_long_layer_may_come_before_every_telling_key() {
    let text = json(&format!("\"data\":[{}7]", "0, ".repeat(29_999))).replace(":5\n", ":10000\n");
    assert_eq!(read(text.as_bytes()).unwrap().grid().free_count(), 29_999);
    let lists = read(br#"{"layers": [{"data": [[0, 1], [0, 0]]}]}"#).unwrap();
    assert_eq!((lists.format(), lists.grid().free_count()), (MapFormat::Text, 3));
}

fn level() -> String {
    let [ground, rocks, bridge] =
        [("ground", "1,1,1,1"), ("rocks", "0,6,2147483754,7"), ("bridge", "0,0,0,3")]
            .map(|(name, data)| csv_layer(name, data));
    let groups =
        format!("<group name=\"solid\">{rocks}<group name=\"high\">{bridge}</group></group>");
    xml(4, 1, &format!("{ground}{groups}<objectgroup name=\"spawns\"/>"))
}

#[test]
fn layers_are_picked_by_name_group_or_path() {
    let new = MapReader::new;
    for (name, cells) in [
        ("rocks", ".###"),
        ("solid", ".###"),
        ("high", "...#"),
        ("solid/high", "...#"),
        ("solid/high/bridge", "...#"),
    ] {
        assert_eq!(drawn(new().layer(name), &level()), cells, "{name}");
    }
    assert_error(
        new().parse(&level()),
        &["'ground', 'solid/rocks', 'solid/high/bridge'", "`layer`"],
    );
    for name in ["Rocks", "solid/bridge", "rocks/more"] {
        assert_error(new().layer("rocks").layer(name).parse(&level()), &[name, "'ground'"]);
    }
    assert_error(new().layer("spawns").parse(&level()), &["'spawns' holds no tiles"]);
    assert!(
        notes(&new().layer("ground").parse(&level()).unwrap()).contains("every cell is blocked")
    );
}

#[test]
fn layers_of_one_name_and_ignored_objects_get_a_note() {
    let floor = |name, data, more| {
        format!("<group name=\"{name}\">{}{more}</group>", csv_layer("walls", data))
    };
    let objects = "<objectgroup name=\"doors\"><object/></objectgroup>";
    let house = xml(3, 1, &(floor("down", "1,0,0", objects) + &floor("up", "0,0,1", "")));
    let notes_on = |name| notes(&MapReader::new().layer(name).parse(&house).unwrap());
    assert_eq!(notes_on("walls"), "took every layer named 'walls': 'down/walls', 'up/walls'");
    assert_eq!(notes_on("down"), "ignored the objects of 'down/doors'");
    assert_eq!(notes_on("down/walls"), "");
    let tmj = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "layers": [
        {"type": "tilelayer", "data": [0]}, {"type": "objectgroup", "name": "doors", "objects": [{}]}]}"#;
    let map = MapReader::new().format(MapFormat::Tiled).parse(tmj).unwrap();
    assert_eq!(notes(&map), "ignored the objects of 'doors'");
}

#[test]
fn the_topmost_tile_decides_by_its_id_within_its_set() {
    let all = || MapReader::new().layer("bridge").layer("ground").layer("rocks");
    assert_eq!(drawn(all().free_value(0.0).value_weight(5.0, 4.0), &level()), ".44#");
    assert_eq!(drawn(all().free_value(6.0), &level()), "####");
    assert_eq!(drawn(all().free_value(2.0).values(Values::Tiles), &level()), "###.");
    assert_eq!(
        drawn(MapReader::new().layer("bridge").blocked_value(-1.0).free_value(2.0), &level()),
        "###."
    );
}

#[test]
fn an_id_that_no_tile_has_gets_a_note() {
    let notes_on =
        |id| notes(&MapReader::new().layer("bridge").free_value(id).parse(&level()).unwrap());
    assert!(notes_on(3.0).contains("'3', which no cell holds") && notes_on(3.0).contains("editor"));
    assert!(!notes_on(2.0).contains("no cell holds") && !notes_on(-1.0).contains("no cell holds"));
}

#[test]
fn an_offset_gets_a_note() {
    let shifted = level().replace("name=\"solid\"", "name=\"solid\" offsety=\"-8.5\"");
    let notes_on = |name, floor| {
        notes(&MapReader::new().layer(name).free_value(floor).parse(&shifted).unwrap())
    };
    assert_eq!(
        [notes_on("bridge", 2.0), notes_on("ground", 0.0)],
        ["ignored the offset of 'solid'", ""]
    );
}

#[test]
fn other_kinds_and_faults_are_named() {
    let text = xml(2, 1, &csv_layer("walls", "0,1"));
    for (old, new, parts) in [
        ("orthogonal", "isometric", &["isometric"][..]),
        ("orthogonal", "hexagonal", &["hexagonal"]),
        ("infinite=\"0", "infinite=\"1", &["infinite"]),
        ("0,1", "0", &["line 4", "'walls'", "fewer tiles"]),
        ("0,1", "0,1,0", &["more tiles"]),
        ("0,1", "0,-1", &["'-1' is no tile id", "1,0"]),
        ("csv", "rle", &["'rle'"]),
        ("name=\"walls\"", "width=\"1\" height=\"2\"", &["size"]),
        ("width=\"2\"", "", &["line 2", "no width"]),
        ("width=\"2\"", "width=\"two\"", &["line 2", "'two'"]),
        ("</layer>", "", &["line 7", "damaged"]),
        ("</map>", "", &["line 6", "cut short"]),
        ("layer", "imagelayer", &["no tile layer"]),
        ("map", "tileset", &["tileset"]),
    ] {
        assert_error(read(text.replace(old, new).as_bytes()), parts);
    }
    assert_error(read(format!("\n\n{}", text.replace("0,1", "")).as_bytes()), &["line 6"]);
    assert_error(read(xml(2, 1, &base64_layer("zlib", "AAAA")).as_bytes()), &["damaged"]);
    assert_error(read(xml(2, 1, &base64_layer("lzma", "AAAA")).as_bytes()), &["'lzma'"]);
    assert_error(
        read(json("\"data\":[0]").replace(":5", ":-5").as_bytes()),
        &["line 4, column 11"],
    );
    assert_error(
        read(json("\"chunks\":[]").replace("{ ", "{\"infinite\":true,").as_bytes()),
        &["infinite"],
    );
    assert_error(read(br#"{"tilewidth":16, "type":"tileset"}"#), &["tileset"]);
}

#[test]
fn a_number_that_stands_for_tiles_of_two_sets_gets_a_note() {
    let notes_on = |tiles| {
        let level = xml(3, 1, &csv_layer("ground", tiles));
        notes(&MapReader::new().value_weight(4.0, 2.0).parse(&level).unwrap())
    };
    assert_eq!(notes_on("5,105,0"), "several tilesets have a tile 4, and all got its meaning");
    assert_eq!(notes_on("5,5,106"), "");
}
