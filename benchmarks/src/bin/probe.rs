//! Times the library on request. The benchmark builds this twice, against the checkout and against the
//! base, so it may use only what every revision has. Neither library has the feature `threads`, so
//! everything runs on one thread.
//!
//! Each line of standard input is an order, and is answered by a line of three numbers: the seconds
//! that it took, and the sums of the turns and of the costs that it found.
//!
//! | order | effect |
//! |---|---|
//! | `map FILE` | Loads a map. Numbers in it are weights. |
//! | `options FLAGS` | Sets the options of the queries that are read next, as on the command line. |
//! | `queries FILE` | Reads a query from each line: a start and a goal, as `X,Y X,Y`. |
//! | `prepare` | Prepares the map for the options. |
//! | `prepare-fully` | The same, fully. |
//! | `routes FIRST COUNT` | Finds the routes of so many queries, after a moment's untimed work on the first ones. |
//! | `tradeoffs FIRST COUNT` | Finds their trade-offs. |
//! | `fields FIRST COUNT` | Finds the fields to their goals. |
//! | `matrix FIRST COUNT` | Finds the matrix between their goals. |

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, io};

use rookpath::read::{MapReader, Values};
use rookpath::{Batch, Cell, Grid, Query, Route, Router};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The other probe has just had the processor's caches, and a short round would be spent on filling
/// them again.
const WARMING: Duration = Duration::from_millis(10);
/// No timed round has any of these.
const WARMING_QUERIES: usize = 4000;

/// Stands in where the library is older than its own `prepare_fully`, which otherwise goes first.
#[allow(dead_code)]
trait WithoutLabels {
    fn prepare_fully(&mut self, query: &Query) -> rookpath::Result<()>;
}

impl WithoutLabels for Grid {
    fn prepare_fully(&mut self, query: &Query) -> rookpath::Result<()> {
        self.prepare_for(query)
    }
}

struct Probe {
    grid: Grid,
    router: Router,
    options: Query,
    queries: Vec<Asked>,
}

/// A query, as each call takes it.
struct Asked {
    route: Query,
    field: Query,
    goal: Cell,
}

#[derive(Default)]
struct Reply {
    seconds: f64,
    turns: u64,
    cost: f64,
}

impl Reply {
    fn add(&mut self, route: &Route) {
        self.turns += route.turns();
        self.cost += route.cost();
    }
}

impl Probe {
    fn obey(&mut self, order: &str, rest: &str) -> Result<Reply> {
        let mut reply = Reply::default();
        match order {
            "map" if rest.ends_with(".csv") => {
                self.grid = MapReader::new().values(Values::Weights).load(rest)?.into_grid();
            }
            "map" => self.grid = Grid::load(rest)?,
            "options" => self.options = options(rest)?,
            "queries" => {
                let text = fs::read_to_string(rest)?;
                self.queries = text.lines().map(|line| self.query(line)).collect::<Result<_>>()?;
            }
            "prepare" => {
                let began = Instant::now();
                self.grid.prepare_for(&self.options)?;
                reply.seconds = began.elapsed().as_secs_f64();
            }
            "prepare-fully" => {
                let began = Instant::now();
                self.grid.prepare_fully(&self.options)?;
                reply.seconds = began.elapsed().as_secs_f64();
            }
            "routes" => {
                let began = Instant::now();
                let mut first = self.queries[..WARMING_QUERIES].iter();
                while let Some(asked) = first.next().filter(|_| began.elapsed() < WARMING) {
                    black_box(self.router.route(&self.grid, &asked.route)?);
                }
                let began = Instant::now();
                for Asked { route: query, .. } in chosen(&self.queries, rest)? {
                    black_box(self.router.route(&self.grid, query)?)
                        .inspect(|route| reply.add(route));
                }
                reply.seconds = began.elapsed().as_secs_f64();
            }
            "tradeoffs" => {
                let began = Instant::now();
                for Asked { route: query, .. } in chosen(&self.queries, rest)? {
                    self.router
                        .tradeoffs(&self.grid, query)?
                        .iter()
                        .for_each(|route| reply.add(route));
                }
                reply.seconds = began.elapsed().as_secs_f64();
            }
            "fields" => {
                for Asked { field: query, .. } in chosen(&self.queries, rest)? {
                    let began = Instant::now();
                    let field = self.grid.field(query)?;
                    reply.seconds += began.elapsed().as_secs_f64();
                    reply.cost += field.values().filter(|value| value.is_finite()).sum::<f64>();
                }
            }
            "matrix" => {
                let points: Vec<_> =
                    chosen(&self.queries, rest)?.iter().map(|it| it.goal).collect();
                let began = Instant::now();
                let values = Batch::new(&self.grid).matrix(&points, &points, &self.options)?;
                reply.seconds = began.elapsed().as_secs_f64();
                reply.cost = values.into_iter().filter(|value| value.is_finite()).sum();
            }
            _ => return Err(format!("{order} is no order").into()),
        }
        Ok(reply)
    }

    fn query(&self, line: &str) -> Result<Asked> {
        let (start, goal) = line.split_once(' ').ok_or("a query needs two cells")?;
        let goal = cell(goal)?;
        let field = self.options.clone().goals([goal]);
        Ok(Asked { route: field.clone().starts([cell(start)?]), field, goal })
    }
}

fn chosen<'a, T>(items: &'a [T], first_and_count: &str) -> Result<&'a [T]> {
    let (first, count) = first_and_count.split_once(' ').ok_or("give FIRST and COUNT")?;
    Ok(&items[first.parse()?..][..count.parse()?])
}

fn cell(text: &str) -> Result<Cell> {
    let (x, y) = text.split_once(',').ok_or("a cell is X,Y")?;
    Ok(Cell::new(x.parse()?, y.parse()?))
}

fn options(flags: &str) -> Result<Query> {
    let (mut query, mut words) = (Query::default(), flags.split_whitespace());
    while let Some(flag) = words.next() {
        let mut value = || words.next().ok_or("a value is missing");
        query = match flag {
            "--minimize" => query.minimize(value()?.parse()?),
            "--turn-cost" => query.turn_cost(value()?.parse()?),
            "--max-turns" => query.max_turns(value()?.parse()?),
            "--min-run" => query.min_run(value()?.parse()?),
            "--max-run" => query.max_run(value()?.parse()?),
            "--diagonal" => query.diagonal(true),
            _ => return Err(format!("{flag} is no flag").into()),
        };
    }
    Ok(query)
}

fn main() -> Result<()> {
    let (grid, router) = (Grid::new(1, 1)?, Router::new());
    let mut probe = Probe { grid, router, options: Query::default(), queries: Vec::new() };
    for line in io::stdin().lines() {
        let line = line?;
        let (order, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let Reply { seconds, turns, cost } = probe.obey(order, rest)?;
        println!("{seconds} {turns} {cost}");
    }
    Ok(())
}
