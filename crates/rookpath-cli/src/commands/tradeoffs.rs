//! `rookpath tradeoffs`

use std::io::{self, Write};

use clap::Args;
use rookpath::Route;
use rookpath::frontend::{Units, counted, hints, pictures};

use crate::args::map::MapArgs;
use crate::diagnostic::notes;
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::json;
use crate::output::listed::Listed;
use crate::output::picture::DrawArgs;
use crate::output::stdout::{Buffered, Format, stream};
use crate::output::text::{COMMANDS_IN_A_ROW, Cells, Columns, Commands, Poses, print_no_route};
use crate::query::QueryArgs;

/// The columns before the commands.
const HEADER: [&str; 4] = ["turns", "cost", "steps", "cost per turn saved"];

/// List every route that no other beats on both turns and cost
#[derive(Args)]
#[command(after_help = "Example:
  rookpath tradeoffs hall.txt --from 1,1 --to 20,9 --draw choices.svg")]
pub struct Tradeoffs {
    #[command(flatten)]
    query: QueryArgs,

    /// A table for people, or a JSON object for each route
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    listed: Listed,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    map: MapArgs,
}

impl Tradeoffs {
    pub fn run(&self) -> Result<Exit> {
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let query = self.query.on(map)?;
        let routes = map.grid.tradeoffs(&query)?;
        self.draw.save(map, || pictures::of_routes(&map.grid, &query, &routes, map.units))?;
        match self.format {
            Format::Text if routes.is_empty() => print_no_route(map, &query, false)?,
            Format::Text => {
                stream(|out| self.write_table(out, &routes, map.units))?;
                notes(&hints::about_route(&map.grid, &query, &routes[0], map.units), map.units);
            }
            Format::Json => json::print_routes(&routes, map.units, self.listed)?,
        }
        notes(routes.iter().find_map(|it| hints::doubles_back(&query, it)).as_slice(), map.units);
        Ok(if routes.is_empty() { Exit::NoRoute } else { Exit::Answered })
    }

    fn write_table(&self, out: &mut Buffered, routes: &[Route], units: Units) -> io::Result<()> {
        let rows = (0..routes.len()).map(|at| measures(&routes[at], routes.get(at + 1), units));
        let columns = Columns::fitting(HEADER, rows.clone(), 0);
        writeln!(out, "{}commands", columns.aligned(HEADER))?;
        for (route, row) in routes.iter().zip(rows) {
            let commands = Commands { route, units, most_on_terminal: COMMANDS_IN_A_ROW };
            writeln!(out, "{}{commands}", columns.aligned(row))?;
        }
        for route in routes {
            let turns = counted(route.turns(), "turn");
            if self.listed.poses {
                writeln!(out, "\nposes with {turns}: {}", Poses(route, units))?;
            }
            if self.listed.cells {
                writeln!(out, "\ncells with {turns}: {}", Cells(route, units))?;
            }
        }
        Ok(())
    }
}

/// A row of the table. It says what `route` pays for each turn that it saves on the `next` one.
fn measures(route: &Route, next: Option<&Route>, units: Units) -> [String; 4] {
    let price =
        next.map(|next| (route.cost() - next.cost()) / (next.turns() - route.turns()) as f64);
    [
        route.turns().to_string(),
        units.shown(route.cost()).to_string(),
        route.steps().to_string(),
        price.map_or("-".to_owned(), |price| format!("+{}", units.shown(price))),
    ]
}
