//! `rookpath field`

use std::io;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rookpath::frontend::pictures;
use rookpath::write;

use crate::args::map::MapArgs;
use crate::failure::{Exit, Failure, Result};
use crate::map::LoadedMap;
use crate::output::file::Target;
use crate::output::picture;
use crate::query::QueryArgs;

/// For every cell, measure the best route to a goal (--to) or from a start (--from)
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath field hall.txt --to 20,9 > cost.csv
  rookpath field hall.txt --from 1,1 --within 12 --output range.png
  rookpath field hall.txt --from 1,1 --minimize turns --output turns.png")]
pub struct Field {
    #[command(flatten)]
    query: QueryArgs,

    /// Write FILE.csv, FILE.npy, or a heat map as FILE.png or FILE.svg; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Output,

    #[command(flatten)]
    map: MapArgs,
}

#[derive(Clone)]
enum Output {
    Standard,
    File(Target<Kind>),
}

#[derive(Clone, Copy)]
enum Kind {
    Csv,
    Npy,
    Picture(picture::Kind),
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, String> {
        let [png, svg] = [picture::Kind::Png, picture::Kind::Svg].map(Kind::Picture);
        let kinds = [("csv", Kind::Csv), ("npy", Kind::Npy), ("png", png), ("svg", svg)];
        if path.as_os_str() == "-" {
            Ok(Self::Standard)
        } else {
            Target::new(path, &kinds).map(Self::File)
        }
    }
}

impl Field {
    pub fn run(&self) -> Result<Exit> {
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let query = self.query.on(map)?;
        let field = map.grid.field(&query)?;
        let scale = map.units.scale_of(&query);
        let Output::File(target) = &self.output else {
            write::csv(&field, scale, io::stdout().lock()).map_err(Failure::of_stdout)?;
            return Ok(Exit::Answered);
        };
        match target.kind {
            Kind::Csv => target.write(map, |file| write::csv(&field, scale, file))?,
            Kind::Npy => target.write(map, |file| write::npy(&field, scale, file))?,
            Kind::Picture(kind) => {
                let heat = pictures::of_field(&map.grid, &query, &field, map.units);
                let bytes = picture::render(map, heat, kind)?;
                target.write(map, |file| file.write_all(&bytes))?;
            }
        }
        Ok(Exit::Answered)
    }
}
