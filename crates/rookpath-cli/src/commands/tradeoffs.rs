//! `rookpath tradeoffs`

use clap::Args;
use rookpath::Route;

use crate::args::{MapArgs, QueryArgs};
use crate::output::picture::{self, DrawArgs};
use crate::output::{self, Format, advice, json, spelled, text};
use crate::site::Site;
use crate::units::Units;
use crate::{Exit, Result};

/// List every route that no other beats on both turns and cost
#[derive(Args)]
#[command(after_help = "Example:
  rookpath tradeoffs hall.txt --from 1,1 --to 20,9 --draw choices.svg")]
pub struct Tradeoffs {
    /// A table for people, or a JSON object for each route
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also list every cell of each route
    #[arg(long)]
    cells: bool,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    map: MapArgs,
}

impl Tradeoffs {
    pub fn run(&self) -> Result<Exit> {
        Site::visit(&self.map, |site| self.answer(site))
    }

    fn answer(&self, site: &Site) -> Result<Exit> {
        let asked = self.query.on(site)?;
        let routes = site.grid.tradeoffs(&asked.query)?;
        self.draw.save(site, &picture::of_routes(site, &asked, &routes))?;
        match self.format {
            Format::Text if routes.is_empty() => {
                output::print("no route\n")?;
                advice::on_no_route(site, &asked);
            }
            Format::Text => {
                output::print(self.table(&routes, site.units))?;
                advice::on_route(site, &asked, &routes[0]);
            }
            Format::Json => json::print_routes(&routes, site.units, self.cells)?,
        }
        Ok(if routes.is_empty() { Exit::NoRoute } else { Exit::Answered })
    }

    /// Each row says what it pays for each turn that it saves on the row below.
    fn table(&self, routes: &[Route], units: Units) -> String {
        let header = ["turns", "cost", "steps", "cost per turn saved", "commands"];
        let mut rows = vec![header.map(String::from)];
        for (index, route) in routes.iter().enumerate() {
            let price = routes.get(index + 1).map(|next| {
                (route.cost() - next.cost()) * units.scale() / (next.turns() - route.turns()) as f64
            });
            rows.push([
                route.turns().to_string(),
                spelled(route.cost() * units.scale()),
                route.steps().to_string(),
                price.map_or("-".to_owned(), |price| format!("+{}", spelled(price))),
                text::commands(route, units, 15),
            ]);
        }
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths = [0, 1, 2, 3].map(width);
        let mut table = String::new();
        for row in &rows {
            table.extend(row.iter().zip(widths).map(|(value, width)| format!("{value:>width$}  ")));
            table.extend([&row[4], "\n"]);
        }
        for route in routes.iter().filter(|_| self.cells) {
            let turns = text::counted(route.turns(), "turn");
            table += &format!("\ncells with {turns}: {}\n", text::cells(route, units));
        }
        table
    }
}
