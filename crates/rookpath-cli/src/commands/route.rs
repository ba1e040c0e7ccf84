//! `rookpath route`

use std::fmt::Display;

use clap::Args;
use rookpath::Status;
use rookpath::frontend::{Number, Units, counted, hints, pictures, rounded};

use crate::args::map::MapArgs;
use crate::diagnostic::{note, notes};
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::json;
use crate::output::listed::Listed;
use crate::output::picture::DrawArgs;
use crate::output::stdout::Format;
use crate::output::text::{
    Cells, Commands, Poses, position, print_labelled, print_map, print_no_route,
};
use crate::query::QueryArgs;

/// A few lines' worth.
const COMMANDS_ON_TERMINAL: usize = 200;

/// Find the best route
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath route hall.txt
  rookpath route hall.txt --from 1,1 --to 20,9 --facing E --turn-cost 3 --draw route.svg
  rookpath route hall.txt --one-way 2,4:20,4=E --via 9,4 --via 3,7=N --any-order --reverse-cost 2
  rookpath route map.yaml --world --from -2,0.5 --to 1.5,1 --clearance 0.3 --format json")]
pub struct Route {
    #[command(flatten)]
    query: QueryArgs,

    /// Text for people, or one JSON object
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    listed: Listed,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    map: MapArgs,
}

impl Route {
    pub fn run(&self) -> Result<Exit> {
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let query = self.query.on(map)?;
        let route = map.grid.route(&query)?;
        let picture = || pictures::of_routes(&map.grid, &query, route.as_slice(), map.units);
        self.draw.save(map, picture)?;
        if self.format == Format::Json {
            json::print_routes(route.as_slice(), map.units, self.listed)?;
        } else {
            let is_shown = print_map(picture()?)?;
            match &route {
                Some(route) => {
                    self.describe(route, map.units)?;
                    notes(&hints::about_route(&map.grid, &query, route, map.units), map.units);
                }
                None => print_no_route(map, &query, is_shown)?,
            }
            if !is_shown && !self.draw.wanted() {
                note("the map is too large to show here; --draw route.png makes a picture");
            }
        }
        notes(route.iter().find_map(|it| hints::doubles_back(&query, it)).as_slice(), map.units);
        Ok(if route.is_some() { Exit::Answered } else { Exit::NoRoute })
    }

    fn describe(&self, route: &rookpath::Route, units: Units) -> Result<()> {
        let [start, end] = [route.start(), route.end()].map(|cell| position(cell, units));
        let (facing, end_facing) = (route.start_heading(), route.end_heading());
        let mut ends = format!("from {start} facing {facing} to {end} facing {end_facing}");
        if route.status() == Status::Closest {
            ends += ", the closest it gets: no goal can be reached";
        }
        let mut measures = format!(
            "{}, {}, length {}{}, cost {}",
            counted(route.turns(), "turn"),
            counted(route.steps(), "step"),
            units.shown(route.length()),
            units.frame().map_or("", |_| " m"),
            units.shown(route.cost()),
        );
        measures
            .extend(route.time().map(|time| format!(", time {} s", Number(rounded(time, time)))));
        let stops = route.stops().map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
        let commands = Commands { route, units, most_on_terminal: COMMANDS_ON_TERMINAL };
        let (cells, poses) = (Cells(route, units), Poses(route, units));
        let mut lines: Vec<(_, &dyn Display)> =
            vec![("route", &ends), ("measures", &measures), ("commands", &commands)];
        if !stops.is_empty() {
            lines.push(("stops", &stops));
        }
        if self.listed.poses {
            lines.push(("poses", &poses));
        }
        if self.listed.cells {
            lines.push(("cells", &cells));
        }
        print_labelled(&lines)
    }
}
