//! `rookpath field`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rookpath::draw::Picture;
use rookpath::write;

use crate::args::{MapArgs, QueryArgs};
use crate::output::file::Target;
use crate::output::picture;
use crate::site::Site;
use crate::{Exit, Failure, Result};

/// For every cell, measure the best route to a goal (--to) or from a start (--from)
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath field hall.txt --to 20,9 > cost.csv
  rookpath field hall.txt --from 1,1 --minimize turns --output turns.png")]
pub struct Field {
    /// Write FILE.csv, FILE.npy, or a heat map as FILE.png or FILE.svg; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Output,

    #[command(flatten)]
    query: QueryArgs,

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
        Site::visit(&self.map, |site| self.answer(site))
    }

    fn answer(&self, site: &Site) -> Result<Exit> {
        let asked = self.query.on(site)?;
        let field = site.grid.field(&asked.query)?;
        let scale = site.units.scale_of(asked.objective);
        let Output::File(target) = &self.output else {
            write::csv(&field, scale, io::stdout().lock()).map_err(Failure::of_stdout)?;
            return Ok(Exit::Answered);
        };
        match target.kind {
            Kind::Csv => target.write(site, |file| write::csv(&field, scale, file))?,
            Kind::Npy => target.write(site, |file| write::npy(&field, scale, file))?,
            Kind::Picture(kind) => {
                let given = !(asked.starts.is_empty() && asked.goals.is_empty());
                let goals = if given { &asked.goals } else { site.grid.goals() };
                let heat = Picture::new(&site.grid).field(&field).markers(&asked.starts, goals);
                let bytes = picture::render(site, heat.scale(scale), kind)?;
                target.write(site, |file| file.write_all(&bytes))?;
            }
        }
        Ok(Exit::Answered)
    }
}
