//! Pictures in files.

use std::io::Write;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rookpath::Route;
use rookpath::draw::Picture;

use super::file::Target;
use crate::Result;
use crate::args::Asked;
use crate::site::Site;

#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Png,
}

#[derive(Args)]
pub struct DrawArgs {
    /// Also draw a picture, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(|path| Target::new(path, &KINDS)))]
    draw: Option<Target<Kind>>,
}

const KINDS: [(&str, Kind); 2] = [("svg", Kind::Svg), ("png", Kind::Png)];

impl DrawArgs {
    pub fn wanted(&self) -> bool {
        self.draw.is_some()
    }

    pub fn save(&self, site: &Site, picture: &Picture) -> Result<()> {
        let Some(target) = &self.draw else { return Ok(()) };
        let bytes = render(site, picture.clone(), target.kind)?;
        target.write(site, |file| file.write_all(&bytes))
    }
}

pub fn render(site: &Site, picture: Picture, kind: Kind) -> Result<Vec<u8>> {
    let name = site.path.and_then(|path| path.file_name()).unwrap_or_default();
    let title = name.to_string_lossy();
    let picture = site.units.0.into_iter().fold(picture.title(&title), Picture::frame);
    Ok(match kind {
        Kind::Svg => picture.svg()?.into_bytes(),
        Kind::Png => picture.png()?,
    })
}

/// The map with `routes`, and with the starts and goals that they were chosen from.
pub fn of_routes<'a>(site: &'a Site, asked: &'a Asked, routes: &'a [Route]) -> Picture<'a> {
    let [starts, goals] = asked.ends(&site.grid);
    let picture = Picture::new(&site.grid).markers(starts, goals).scale(site.units.scale());
    routes.iter().fold(picture, Picture::route)
}
