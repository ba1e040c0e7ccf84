//! `rookpath info`

use clap::Args;
use rookpath::Cell;
use rookpath::frontend::json::Positions;
use rookpath::frontend::{Number, hints, pictures};
use serde::Serialize;

use crate::args::map::MapArgs;
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::json;
use crate::output::picture::DrawArgs;
use crate::output::stdout::Format;
use crate::output::text::{position, print_labelled, print_map};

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
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let regions = map.grid.count_regions()?;
        let picture = || pictures::of_grid(&map.grid, map.units);
        self.draw.save(map, || Ok(picture()))?;
        match self.format {
            Format::Json => json::print(&summary(map, regions))?,
            Format::Text => {
                print_map(picture())?;
                print_labelled(&describe(map, regions))?;
            }
        }
        Ok(Exit::Answered)
    }
}

fn blocked(LoadedMap { grid, .. }: &LoadedMap) -> u64 {
    u64::from(grid.width()) * u64::from(grid.height()) - grid.free_count()
}

#[derive(Serialize)]
struct Summary<Markers> {
    format: String,
    width: u32,
    height: u32,
    free: u64,
    blocked: u64,
    weighted: bool,
    regions: u64,
    starts: Markers,
    goals: Markers,
    #[serde(skip_serializing_if = "Option::is_none")]
    resolution: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[f64; 3]>,
    closed_steps: u64,
    no_turn: u64,
}

fn summary(map: &LoadedMap, regions: u64) -> impl Serialize {
    let grid = &map.grid;
    Summary {
        format: map.format.to_string(),
        width: grid.width(),
        height: grid.height(),
        free: grid.free_count(),
        blocked: blocked(map),
        weighted: grid.is_weighted(),
        regions,
        starts: Positions(grid.starts().iter(), map.units),
        goals: Positions(grid.goals().iter(), map.units),
        resolution: grid.frame().map(|frame| frame.resolution()),
        origin: grid.frame().map(|frame| frame.origin()),
        closed_steps: grid.count_closed_steps(),
        no_turn: grid.count_no_turn_cells(),
    }
}

fn describe(map: &LoadedMap, regions: u64) -> Vec<(&'static str, String)> {
    /// More markers than this are only counted.
    const SHOWN: usize = 10;
    let markers = |cells: &[Cell]| {
        let shown: Vec<_> =
            cells.iter().take(SHOWN).map(|&cell| position(cell, map.units)).collect();
        match cells.len() {
            0 => "none".to_owned(),
            1..=SHOWN => shown.join(" "),
            all => format!("{} and {} more", shown.join(" "), all - SHOWN),
        }
    };
    let grid = &map.grid;
    let mut lines = vec![
        ("format", map.format.to_string()),
        ("size", format!("{} wide and {} high, in cells", grid.width(), grid.height())),
        ("free", grid.free_count().to_string()),
        ("blocked", blocked(map).to_string()),
        ("weighted", if grid.is_weighted() { "yes" } else { "no" }.to_owned()),
        ("regions", regions.to_string()),
        ("starts", markers(grid.starts())),
        ("goals", markers(grid.goals())),
    ];
    let counts =
        [("closed steps", grid.count_closed_steps()), ("no turn", grid.count_no_turn_cells())];
    lines.extend(
        counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(label, count)| (label, count.to_string())),
    );
    if let Some(frame) = grid.frame() {
        let [x, y, yaw] = frame.origin().map(Number);
        lines.push(("resolution", format!("{} m", Number(frame.resolution()))));
        lines.push(("origin", format!("{x},{y} with a yaw of {yaw}")));
    }
    lines.extend(hints::extent(grid).map(|extent| ("covers", extent)));
    lines
}
