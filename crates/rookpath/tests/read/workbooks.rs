//! Excel workbooks.

use std::io::{Cursor, Write};

use rookpath::read::{Empty, MapFormat, MapReader};
use rookpath::{Grid, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::{assert_error, notes, read};

/// A workbook of sheets, each with its name and its XML. Its one shared string is `#`.
pub fn workbook(sheets: &[(&str, &str)], method: zip::CompressionMethod) -> Vec<u8> {
    with_settings("", sheets, method)
}

/// `settings` is XML for the workbook as a whole.
fn with_settings(
    settings: &str,
    sheets: &[(&str, &str)],
    method: zip::CompressionMethod,
) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, to: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{kind}/{to}" Target="{target}"/>"#)
    };
    let (mut parts, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (number, (name, xml)) in sheets.iter().enumerate() {
        let state = if *name == "Secret" { "hidden" } else { "visible" };
        listed += &format!(r#"<sheet name="{name}" state="{state}" r:id="r{number}"/>"#);
        links += &link(&format!("r{number}"), "worksheet", &format!("worksheets/{number}.xml"));
        parts
            .push((format!("xl/worksheets/{number}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let root = link("r", "officeDocument", "xl/workbook.xml");
    parts.extend(
        [
            ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
            (
                "xl/workbook.xml",
                format!(
                    r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets>{settings}</workbook>"#
                ),
            ),
            ("xl/sharedStrings.xml", "<sst><si><t>#</t></si></sst>".to_owned()),
        ]
        .map(|(name, xml)| (name.to_owned(), xml)),
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn one_sheet(xml: &str) -> Vec<u8> {
    workbook(&[("Hall", xml)], zip::CompressionMethod::Deflated)
}

/// The XML for rows of cells between commas. As in Excel, a leading apostrophe makes a cell text.
pub fn cells(csv: &str) -> String {
    let row = |(row, number): (&str, u32)| {
        let cell = |(value, column): (&str, char)| {
            let typed = match value {
                "" => r#"s="0">"#.to_owned(),
                "#" => r#"t="s"><v>0</v>"#.to_owned(),
                "TRUE" | "FALSE" => format!(r#"t="b"><v>{}</v>"#, u8::from(value == "TRUE")),
                "#N/A" => r#"t="e"><v>#N/A</v>"#.to_owned(),
                "2026-01-05" => format!(r#"t="d"><v>{value}</v>"#),
                "=1" => "><f>1</f>".to_owned(),
                "=0" => "><f>0</f><v>0</v>".to_owned(),
                "=2" => "><f>2</f><v>2</v>".to_owned(),
                _ if value.parse::<f64>().is_ok_and(f64::is_finite) => format!("><v>{value}</v>"),
                _ => format!(r#"t="inlineStr"><is><t>{}</t></is>"#, value.trim_start_matches('\'')),
            };
            format!(r#"<c r="{column}{number}" {typed}</c>"#)
        };
        format!("<row>{}</row>", row.split(',').zip('A'..).map(cell).collect::<String>())
    };
    format!("<sheetData>{}</sheetData>", csv.lines().zip(1..).map(row).collect::<String>())
}

fn grid(reader: &MapReader, csv: &str) -> Result<Grid> {
    reader.read(&one_sheet(&cells(csv))[..], "map").map(|map| map.into_grid())
}

#[test]
fn a_sheet_is_read_as_its_csv_would_be() {
    let new = MapReader::new;
    for (reader, csv) in [
        (new(), "A,.,#\n→,.,B"),
        (new(), "Hall 3,,\n,,\n0,1,0\n0,0,1"),
        (new(), ",,,\n,#,,A\n,,,\n,B,,#"),
        (new(), ",0,1,2\n0,5,0,0\n1,0,0,5"),
        (new(), "TRUE,FALSE\nFALSE,FALSE"),
        (new(), "1.125,2,inf\n1e-3,3,4"),
        (new(), "A.#\n..B"),
        (new().empty(Empty::Blocked), ",,\n,2,3\n,,\n,,4"),
        (new().empty(Empty::Blocked), "2,3,\n4,5,\n,,"),
        (new().skip_lines(1).skip_columns(1).blocked("T").arrows(true), "?,?,?\nr,T,v"),
        (new().weight_scale(10.0).blocked_value(7.0), "0.25,7"),
    ] {
        assert_eq!(grid(&reader, csv), Ok(reader.parse(csv).unwrap().into_grid()), "{csv}");
    }
}

#[test]
fn a_cell_is_one_cell_whatever_it_holds() {
    let weights = |weights: &[f64], width| {
        Ok(Grid::from_weights(width, weights.len() as u32 / width, weights).unwrap())
    };
    assert_eq!(grid(&MapReader::new(), "12\n34"), weights(&[12.0, 34.0], 1));
    assert_eq!(
        grid(&MapReader::new().empty(Empty::Blocked), "12\n\n34"),
        weights(&[12.0, 0.0, 34.0], 1)
    );
    assert_eq!(grid(&MapReader::new(), "'3,=2"), weights(&[3.0, 2.0], 2));
    assert_eq!(
        grid(&MapReader::new(), "\"Hall&#9;3&#10;[[1]];,east\"\n3,2"),
        weights(&[3.0, 2.0], 2)
    );
    let notes_on = |csv| notes(&read(&one_sheet(&cells(csv))).unwrap());
    assert!(!notes_on("1.125,2").contains("1.125") && notes_on("'1.125,2").contains("1.125"));
}

#[test]
fn the_first_sheet_with_values_is_read_unless_one_is_named() {
    let sheets = [("Blank", cells(",\n,")), ("East", cells("A,#")), ("West", cells("A,.,B"))];
    let bytes = workbook(
        &sheets.each_ref().map(|(name, xml)| (*name, &xml[..])),
        zip::CompressionMethod::Stored,
    );
    let named = |name| MapReader::new().sheet(name).read(&bytes[..], "map");
    let first = read(&bytes).unwrap();
    assert_eq!((first.format(), first.grid().width()), (MapFormat::Xlsx, 2));
    assert!(notes(&first).contains("'East'; `sheet` picks"));
    assert_eq!(named("west").map(|map| (map.grid().width(), map.notes().len())), Ok((3, 0)));
    assert_error(named("North"), &["'North'", "'Blank', 'East', 'West'"]);
    assert_error(named("Blank"), &["'Blank' has no values", "colours"]);
    assert_error(read(&one_sheet(&cells(",\n,"))), &["no values", "colours"]);
}

#[test]
fn the_note_on_empty_cells_says_that_colour_does_not_count() {
    assert!(notes(&read(&one_sheet(&cells("A,,B"))).unwrap()).contains("whatever their colour"));
}

#[test]
fn a_hidden_sheet_is_called_so() {
    let sheets = [("Secret", &cells("A,#")[..]), ("East", &cells("A,B"))];
    let map = read(&workbook(&sheets, zip::CompressionMethod::Stored)).unwrap();
    assert!(notes(&map).contains("hidden sheet 'Secret'"));
}

#[test]
fn a_formula_is_not_zero_for_want_of_calculation() {
    let uncalculated = |csv| {
        let settings = r#"<calcPr fullCalcOnLoad="1"/>"#;
        read(&with_settings(settings, &[("Hall", &cells(csv))], zip::CompressionMethod::Stored))
    };
    assert_error(uncalculated("1,=0"), &["cell B1", "not been calculated"]);
    let expected = grid(&MapReader::new(), "2,0");
    assert_eq!(uncalculated("=2,0").map(|map| map.into_grid()), expected);
    assert_eq!(grid(&MapReader::new(), "2,=0"), expected);
}

#[test]
fn merged_cells_get_a_note() {
    let xml = cells("#,,\nA,,B") + r#"<mergeCells><mergeCell ref="A1:AB1"/></mergeCells>"#;
    assert!(notes(&read(&one_sheet(&xml)).unwrap()).contains("A1:AB1"));
}

#[test]
fn faults_name_their_cell() {
    for (csv, parts) in [
        ("2,2,2\n2,2,?", &["line 2, column 3", "'Hall'", "cell C2", "'?'"][..]),
        ("22,22,22\n22,,22", &["cell B2", "`empty(blocked)`"]),
        ("22,22,22\n22,22", &["cell C2", "empty"]),
        ("2,2\n2,#N/A", &["cell B2", "#N/A"]),
        ("2,2\n2,2026-01-05", &["cell B2", "date"]),
        ("2,2026-01-05\n2,2", &["cell B1", "date"]),
        ("#,=1", &["cell B1", "formula"]),
    ] {
        assert_error(grid(&MapReader::new(), csv), parts);
    }
    assert_error(read(&one_sheet(&cells("1,1").replace("A1", "C1"))), &["out of order"]);
    assert_error(read(&one_sheet(&cells("1,1"))[..300]), &["no whole Excel workbook"]);
}
