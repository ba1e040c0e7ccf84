//! `rookpath route`

use clap::Args;
use rookpath::{Dialect, Status};

use crate::args::{MapArgs, QueryArgs};
use crate::failure::note;
use crate::output::picture::{self, DrawArgs};
use crate::output::{self, Format, advice, json, text};
use crate::site::Site;
use crate::units::Units;
use crate::{Exit, Result};

/// Find the best route
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath route hall.txt
  rookpath route hall.txt --from 1,1 --to 20,9 --facing E --turn-cost 3 --draw route.svg
  rookpath route map.yaml --world --from -2,0.5 --to 1.5,1 --clearance 0.3 --format json")]
pub struct Route {
    /// Text for people, or one JSON object
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also list every cell of the route
    #[arg(long)]
    cells: bool,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    map: MapArgs,
}

impl Route {
    pub fn run(&self) -> Result<Exit> {
        Site::visit(&self.map, |site| self.answer(site))
    }

    fn answer(&self, site: &Site) -> Result<Exit> {
        let asked = self.query.on(site)?;
        let route = site.grid.route(&asked.query)?;
        let picture = picture::of_routes(site, &asked, route.as_slice());
        self.draw.save(site, &picture)?;
        if self.format == Format::Json {
            json::print_routes(route.as_slice(), site.units, self.cells)?;
        } else {
            let map = text::map(picture);
            let words = route.as_ref().map(|route| self.describe(route, site.units));
            let parts = [map.as_deref().unwrap_or(""), words.as_deref().unwrap_or("no route\n")];
            text::print(&parts.concat())?;
            match &route {
                Some(route) => advice::on_route(site, &asked, route),
                None => advice::on_no_route(site, &asked),
            }
            if map.is_none() && !self.draw.wanted() {
                note("the map is too large to show here; --draw route.png makes a picture");
            }
        }
        Ok(if route.is_some() { Exit::Answered } else { Exit::NoRoute })
    }

    fn describe(&self, route: &rookpath::Route, units: Units) -> String {
        let [start, end] = [route.start(), route.end()].map(|cell| units.cell(cell));
        let (facing, end_facing) = (route.start_heading(), route.end_heading());
        let mut ends = format!("from {start} facing {facing} to {end} facing {end_facing}");
        if route.status() == Status::Closest {
            ends += ", the closest it gets: no goal can be reached";
        }
        let measures = format!(
            "{}, {}, length {}, cost {}",
            text::counted(route.turns(), "turn"),
            text::counted(route.steps(), "step"),
            units.length(route.length()),
            output::spelled(route.cost() * units.scale()),
        );
        let commands = text::commands(route, units, 200);
        let mut lines = vec![("route", ends), ("measures", measures), ("commands", commands)];
        lines.extend(self.cells.then(|| ("cells", text::cells(route, units))));
        text::labelled(&lines)
    }
}
