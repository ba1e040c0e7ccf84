//! `rookpath wires`

use std::io::{self, Write};

use clap::{Args, ValueHint};
use rookpath::frontend::json::WireAnswer;
use rookpath::frontend::{Units, counted, hints, memory, pictures};
use rookpath::read::Queries;
use rookpath::{Layout, Query, Route, Router, Wire};

use crate::args::input::Input;
use crate::args::map::MapArgs;
use crate::diagnostic::{note, notes};
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::json;
use crate::output::picture::DrawArgs;
use crate::output::progress::StageBar;
use crate::output::stdout::{Buffered, Format, Stdout, stream};
use crate::output::text::{COMMANDS_IN_A_ROW, Cells, Columns, Commands, position, print_whole_map};
use crate::printable::Printable;
use crate::query::QueryArgs;

/// The columns before the commands. The first few hold words, and the others numbers.
const HEADER: [&str; 7] = ["id", "from", "to", "turns", "steps", "cost", "crossings"];
const COLUMNS_OF_WORDS: usize = 3;

/// Lay many routes that never overlap
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath wires boxes.txt wires.csv --turn-cost 3 --min-run 2 --centre --draw wires.svg
  rookpath wires board.png tracks.csv --no-crossings --format json")]
#[command(mut_arg("facing", |arg| arg.help(
    "Wires with no headings of their own start with one of these: N (up), E, S, W [default: any]"
)))]
pub struct Wires {
    #[command(flatten)]
    query: QueryArgs,

    /// Text for people, or a JSON object for each wire
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also list every cell that a wire passes
    #[arg(long)]
    cells: bool,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    map: MapArgs,

    /// A CSV with from_x,from_y,to_x,to_y and perhaps id, facing and end_facing; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    wires: Input,
}

impl Wires {
    pub fn run(&self) -> Result<Exit> {
        self.wires.beside(&self.map.map, "WIRES")?;
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let (query, units) = (self.query.for_wires(map)?, map.units);
        let Some(wires) = self.read(map)? else { return Ok(Exit::Failed) };
        let layout = lay_out(map, &wires, &query)?;
        let picture = || pictures::of_layout(&map.grid, &layout, units);
        self.draw.save(map, || Ok(picture()))?;
        if self.format == Format::Json {
            self.print_json(&layout, units)?;
        } else {
            let is_shown = print_whole_map(picture(), &map.grid)?;
            stream(|out| self.write_table(out, &layout, units))?;
            // The answer stands even if there is no memory to find the reasons.
            let hints = hints::about_layout(&map.grid, &wires, &query, &layout, units);
            notes(&hints.unwrap_or_default(), units);
            if !is_shown && !self.draw.wanted() {
                note("the map is too large to show here; --draw wires.png makes a picture");
            }
        }
        Ok(if layout.routes().contains(&None) { Exit::NoRoute } else { Exit::Answered })
    }

    /// `None` if any row is bad. Each of those is reported, and no layout could keep clear of its ends.
    fn read(&self, map: &LoadedMap) -> Result<Option<Vec<Wire>>> {
        let (input, name) = (self.wires.open()?, self.wires.name());
        let mut rows = Queries::new(input, name, &map.grid, map.units.in_files())?;
        let (mut wires, mut all_are_good) = (Vec::new(), true);
        // With more wires than free cells, two share an end. So the rest of an endless file can stay unread.
        while wires.len() as u64 <= map.grid.free_count() {
            let row = rows.next();
            notes(&rows.take_notes(), map.units);
            let Some(row) = row else { break };
            memory::ensure_room(0)?;
            match row?.wire() {
                Ok(wire) => memory::push(&mut wires, wire)?,
                Err(error) => {
                    map.diagnose(&error).print();
                    all_are_good = false;
                }
            }
        }
        Ok(all_are_good.then_some(wires))
    }

    fn print_json(&self, layout: &Layout, units: Units) -> Result<()> {
        let mut out = Stdout::new()?;
        let (on_terminal, with_cells) = (out.is_terminal(), self.cells);
        for wire in 0..layout.ids().len() {
            let answer = WireAnswer { layout, wire, units, with_cells };
            out.write(|out| json::write_line(out, &answer, on_terminal))?;
        }
        out.flush()
    }

    fn write_table(&self, out: &mut Buffered, layout: &Layout, units: Units) -> io::Result<()> {
        let rows = (0..layout.ids().len()).map(|wire| row(layout, wire, units));
        let columns = Columns::fitting(HEADER, rows.clone(), COLUMNS_OF_WORDS);
        writeln!(out, "{}commands", columns.aligned(HEADER))?;
        for (route, row) in layout.routes().iter().zip(rows) {
            write!(out, "{}", columns.aligned(row))?;
            let most_on_terminal = COMMANDS_IN_A_ROW;
            match route {
                Some(route) => writeln!(out, "{}", Commands { route, units, most_on_terminal })?,
                None => writeln!(out, "unrouted")?,
            }
        }
        for (id, route) in layout.ids().iter().zip(layout.routes()).filter(|_| self.cells) {
            if let Some(route) = route {
                writeln!(out, "\ncells of {}: {}", Printable(id), Cells(route, units))?;
            }
        }
        writeln!(out, "\n{}", totals(layout, units))
    }
}

/// Shows the progress on a terminal.
fn lay_out(map: &LoadedMap, wires: &[Wire], query: &Query) -> rookpath::Result<Layout> {
    let (bar, mut router) = (StageBar::new(), Router::new());
    let clock = bar.clone();
    router.stop_when(move |_| {
        clock.tick();
        false
    });
    router.wires_with_progress(&map.grid, wires, query, &mut |progress| {
        let routed = wires.len() - progress.unrouted;
        bar.set(progress.done, || {
            format!("{routed} of {} routed, {}", wires.len(), progress.stage)
        });
    })
}

fn row(layout: &Layout, wire: usize, units: Units) -> [String; 7] {
    let [from, to] = layout.ends()[wire].map(|cell| position(cell, units));
    let [turns, steps, cost, crossings] = match &layout.routes()[wire] {
        None => ["-"; 4].map(String::from),
        Some(route) => [
            route.turns().to_string(),
            route.steps().to_string(),
            units.shown(route.cost()).to_string(),
            layout.crossings()[wire].to_string(),
        ],
    };
    [Printable(&layout.ids()[wire]).to_string(), from, to, turns, steps, cost, crossings]
}

fn totals(layout: &Layout, units: Units) -> String {
    let routes = || layout.routes().iter().flatten();
    format!(
        "{} of {} routed: {}, {}, {}, total {}",
        routes().count(),
        counted(layout.ids().len(), "wire"),
        counted(routes().map(Route::turns).sum::<u64>(), "turn"),
        counted(routes().map(Route::steps).sum::<u64>(), "step"),
        counted(layout.crossings().iter().sum::<u64>() / 2, "crossing"),
        units.shown(layout.total()),
    )
}
