//! `rookpath info`

use clap::Args;
use rookpath::Cell;
use rookpath::draw::Picture;

use crate::args::MapArgs;
use crate::output::json::Object;
use crate::output::picture::DrawArgs;
use crate::output::{self, Format, spelled, text};
use crate::site::Site;
use crate::{Exit, Result};

/// Show how a map was read
#[derive(Args)]
#[command(after_help = "Example:
  rookpath info map.yaml --world --clearance 0.3 --draw margin.png")]
pub struct Info {
    /// Text for people, or one JSON object
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    map: MapArgs,
}

impl Info {
    pub fn run(&self) -> Result<Exit> {
        Site::visit(&self.map, |site| self.answer(site))
    }

    fn answer(&self, site: &Site) -> Result<Exit> {
        let regions = site.grid.count_regions()?;
        let picture = Picture::new(&site.grid);
        self.draw.save(site, &picture)?;
        match self.format {
            Format::Json => output::print(json(site, regions))?,
            Format::Text => {
                text::print(&(text::map(picture).unwrap_or_default() + &describe(site, regions)))?;
            }
        }
        Ok(Exit::Answered)
    }
}

fn blocked(Site { grid, .. }: &Site) -> u64 {
    u64::from(grid.width()) * u64::from(grid.height()) - grid.free_count()
}

fn json(site: &Site, regions: u64) -> Vec<u8> {
    let (grid, mut line) = (&site.grid, Vec::new());
    Object::line(&mut line, site.units, |object| {
        object.word("format", site.format);
        object.number("width", grid.width().into());
        object.number("height", grid.height().into());
        object.number("free", grid.free_count() as f64);
        object.number("blocked", blocked(site) as f64);
        object.boolean("weighted", grid.is_weighted());
        object.number("regions", regions as f64);
        object.cells("starts", grid.starts().iter().copied());
        object.cells("goals", grid.goals().iter().copied());
        if let Some(frame) = grid.frame() {
            object.number("resolution", frame.resolution());
            object.numbers("origin", Some(frame.origin()));
        }
    });
    line
}

fn describe(site: &Site, regions: u64) -> String {
    const SHOWN: usize = 10;
    let markers = |cells: &[Cell]| {
        let shown: Vec<_> = cells.iter().take(SHOWN).map(|&cell| site.units.cell(cell)).collect();
        match cells.len() {
            0 => "none".to_owned(),
            1..=SHOWN => shown.join(" "),
            all => format!("{} and {} more", shown.join(" "), all - SHOWN),
        }
    };
    let grid = &site.grid;
    let mut lines = vec![
        ("format", site.format.to_string()),
        ("size", format!("{} wide and {} high, in cells", grid.width(), grid.height())),
        ("free", grid.free_count().to_string()),
        ("blocked", blocked(site).to_string()),
        ("weighted", if grid.is_weighted() { "yes" } else { "no" }.to_owned()),
        ("regions", regions.to_string()),
        ("starts", markers(grid.starts())),
        ("goals", markers(grid.goals())),
    ];
    if let Some(frame) = grid.frame() {
        let [x, y, yaw] = frame.origin().map(spelled);
        lines.push(("resolution", format!("{} m", spelled(frame.resolution()))));
        lines.push(("origin", format!("{x},{y} with a yaw of {yaw}")));
    }
    lines.extend(site.extent().map(|extent| ("covers", extent)));
    text::labelled(&lines)
}
