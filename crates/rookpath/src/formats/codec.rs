//! Grids, routes and layouts as bytes, in version 2. These are the bodies of Python's pickles, where
//! `_pickles.py` adds the version, compression and a checksum.
//!
//! Stored pickles must load for good, so these forms never change: a new one is a new version. A body of
//! version 1 is one of version 2 with no flag above 2. Numbers are little-endian, headings are `u8` eighths
//! clockwise from north, and a list of cells is a `u32` count and then `u16` x and y for each.
//!
//! - A grid: `u32` width and height; `u8` flags, 1 for a frame, 2 for weights, 4 for closed steps, 8 for
//!   cells without turns and 16 for a mover of several cells; the starts; the goals; with a frame, `f64`
//!   resolution, x, y and yaw; two bits for each cell in reading order, from the low bits up, 0 blocked,
//!   1 free, 2 margin and 3 unknown space; with weights, `u32` thousandths for each free cell; with closed steps, a bit for
//!   each cell whose step north is closed, and likewise east, south and west; with cells without turns, a
//!   bit for each. Each of those five sets begins on a whole byte.
//! - Routes, to the end: `u8` flags, 0 for no route and nothing more, or else 1 found or 2 closest, 4 for
//!   stages and 8 for a time; the start and the end heading; `u64` turns; `f64` cost; the waypoints; with
//!   stages, a `u32` count and then for each `u8` 0 forward, 1 backward or 2 stop, a run's direction or a
//!   stop's heading, and its `u32` steps or number; with a time, `f64` seconds.
//! - A layout of wires: `f64` total; a `u32` count, and for each wire its two ends as a list of cells, its `u64`
//!   crossings, and its id as a `u64` length and UTF-8; then a route or none for each.
#![doc(hidden)]

use crate::api::Grid;
use crate::geometry::{Cell, Error, ErrorKind, Heading, Headings, ONE, Result, memory};
use crate::map::{CellMap, Terrain, bits};
use crate::model::{Gear, Layout, Route, Run, Stage, Status};

// The flags of a grid.
const FRAME: u8 = 1;
const WEIGHTS: u8 = 2;
const CLOSED_STEPS: u8 = 4;
const NO_TURN_CELLS: u8 = 8;
const LARGE_MOVER: u8 = 16;
// Those of a route.
const FOUND: u8 = 1;
const CLOSEST: u8 = 2;
const STAGES: u8 = 4;
const TIME: u8 = 8;
/// The state of a cell that is blocked because its map does not know it.
const UNKNOWN_SPACE: u8 = 3;
/// The kind of a stage that is no run. Those of runs are their gears.
const STOP: u8 = 2;

/// Room for all of a grid but its lists.
const GRID_HEAD: usize = 64;
/// Likewise of a route.
const ROUTE_HEAD: usize = 35;
const STAGE_BYTES: usize = 6;
/// Room for all of a wire but its id and its route.
const WIRE_HEAD: usize = 28;

/// The `flags` that hold, as one byte.
fn flags<const N: usize>(flags: [(u8, bool); N]) -> u8 {
    flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag).sum()
}

fn damaged() -> Error {
    Error::new(ErrorKind::Parse, "its contents contradict each other")
}

pub fn encode_grid(grid: &Grid) -> Result<Vec<u8>> {
    let states = grid.map.cell_count().div_ceil(4);
    let weights = if grid.is_weighted() { grid.free_count() as usize } else { 0 };
    let (map, traits) = (&grid.map, grid.map.traits());
    let sets =
        Headings::STRAIGHT.iter().map(|way| map.closed_toward(way)).chain([map.no_turn_cells()]);
    let (sets, set_bytes) = (sets.flatten(), map.cell_count().div_ceil(8));
    let mut data = memory::with_capacity(
        GRID_HEAD
            + states
            + sets.clone().count() * set_bytes
            + 4 * (weights + grid.starts().len() + grid.goals().len()),
    )?;
    data.extend([grid.width(), grid.height()].map(u32::to_le_bytes).as_flattened());
    data.push(flags([
        (FRAME, grid.frame().is_some()),
        (WEIGHTS, weights > 0),
        (CLOSED_STEPS, traits.closed_steps),
        (NO_TURN_CELLS, traits.no_turn_cells),
        (LARGE_MOVER, map.has_large_mover),
    ]));
    put_cells(&mut data, grid.starts());
    put_cells(&mut data, grid.goals());
    if let Some(frame) = grid.frame() {
        let [x, y, yaw] = frame.origin();
        data.extend([frame.resolution(), x, y, yaw].map(f64::to_le_bytes).as_flattened());
    }
    let first = data.len();
    data.resize(first + states, 0);
    map.cells().enumerate().for_each(|(number, cell)| {
        let state = match map.terrain(cell) {
            Some(Terrain::Free(weight)) => {
                if weights > 0 {
                    data.extend(((weight * f64::from(ONE)).round() as u32).to_le_bytes());
                }
                1
            }
            Some(Terrain::Margin) => 2,
            _ if map.is_unknown(cell) => UNKNOWN_SPACE,
            _ => 0,
        };
        data[first + number / 4] |= state << (number % 4 * 2);
    });
    for set in sets {
        let first = data.len();
        data.resize(first + set_bytes, 0);
        set.rows
            .cells()
            .map(|cell| map.offset(cell))
            .for_each(|at| data[first + at / 8] |= 1 << (at % 8));
    }
    Ok(data)
}

pub fn decode_grid(data: &[u8]) -> Result<Grid> {
    let mut input = Input(data);
    let (width, height, [flags]) = (input.u32()?, input.u32()?, input.take()?);
    let (starts, goals) = (input.cells()?, input.cells()?);
    let frame = match flags & FRAME {
        0 => None,
        _ => Some((input.f64()?, [input.f64()?, input.f64()?, input.f64()?])),
    };
    let states = input.slice((u64::from(width) * u64::from(height)).div_ceil(4))?;
    let state = |cell: Cell| {
        let number = cell.y as usize * width as usize + cell.x as usize;
        states[number / 4] >> (number % 4 * 2) & 3
    };
    let (mut has_unknown, mut sound) = (false, flags < 2 * LARGE_MOVER);
    let grid = Grid::from_fn(width, height, |cell| match state(cell) {
        0 => Terrain::Blocked,
        UNKNOWN_SPACE => {
            has_unknown = true;
            Terrain::Blocked
        }
        1 if flags & WEIGHTS == 0 => Terrain::Free(1.0),
        2 => Terrain::Margin,
        _ => {
            let weight = input.u32().unwrap_or(0);
            sound &= weight > 0;
            Terrain::Free(f64::from(weight) / f64::from(ONE))
        }
    });
    let fault = |error: Error| match error.kind() {
        ErrorKind::OutOfMemory => error,
        _ => damaged(),
    };
    let mut grid = grid.map_err(fault)?;
    if has_unknown {
        let mut unknown = grid.map.rows().blank()?;
        let cells = grid.map.cells().filter(|&cell| state(cell) == UNKNOWN_SPACE);
        cells.for_each(|cell| unknown.set(cell.y as i32, cell.x as i32, true));
        grid.map.unknown = Some(unknown);
    }
    grid.set_markers(&starts, &goals).map_err(fault)?;
    if let Some((resolution, origin)) = frame {
        grid.set_frame(resolution, origin).map_err(fault)?;
    }
    for way in Headings::STRAIGHT.iter().filter(|_| flags & CLOSED_STEPS != 0) {
        input.set(&mut grid.map, |map, cell| map.set_closed(cell, way, true))?;
    }
    if flags & NO_TURN_CELLS != 0 {
        input.set(&mut grid.map, |map, cell| map.set_allows_turns(cell, false))?;
    }
    grid.map.has_large_mover = flags & LARGE_MOVER != 0;
    if sound && input.0.is_empty() { Ok(grid) } else { Err(damaged()) }
}

pub fn encode_routes<'a>(
    routes: impl Iterator<Item = Option<&'a Route>> + Clone,
) -> Result<Vec<u8>> {
    let size = |route: &Route| {
        ROUTE_HEAD + 4 * route.waypoints().len() + STAGE_BYTES * route.listed_stages().len()
    };
    let mut data = memory::with_capacity(routes.clone().map(|route| route.map_or(1, size)).sum())?;
    for route in routes {
        let Some(route) = route else {
            data.push(0);
            continue;
        };
        let (stages, is_found) = (route.listed_stages(), route.status() == Status::Found);
        let flags = flags([
            (FOUND, is_found),
            (CLOSEST, !is_found),
            (STAGES, !stages.is_empty()),
            (TIME, route.time().is_some()),
        ]);
        data.extend([flags, route.start_heading() as u8, route.end_heading() as u8]);
        data.extend(route.turns().to_le_bytes());
        data.extend(route.cost().to_le_bytes());
        put_cells(&mut data, route.waypoints());
        if !stages.is_empty() {
            put_stages(&mut data, stages);
        }
        data.extend(route.time().into_iter().flat_map(f64::to_le_bytes));
    }
    Ok(data)
}

pub fn decode_routes(data: &[u8]) -> Result<Vec<Option<Route>>> {
    let (mut input, mut routes) = (Input(data), Vec::new());
    while !input.0.is_empty() {
        let route = match input.take()? {
            [0] => None,
            [flags] => Some(input.route(flags)?),
        };
        memory::push(&mut routes, route)?;
    }
    Ok(routes)
}

/// The one route that [`encode_routes`] was given.
pub fn decode_route(data: &[u8]) -> Result<Route> {
    decode_routes(data)?.pop().flatten().ok_or_else(damaged)
}

pub fn encode_layout(layout: &Layout) -> Result<Vec<u8>> {
    let routes = encode_routes(layout.routes.iter().map(Option::as_ref))?;
    let wires: usize = layout.ids.iter().map(|id| WIRE_HEAD + id.len()).sum();
    let mut data = memory::with_capacity(size_of::<(f64, u32)>() + wires + routes.len())?;
    data.extend(layout.total.to_le_bytes());
    data.extend((layout.ids.len() as u32).to_le_bytes());
    for ((id, ends), crossings) in layout.ids.iter().zip(&layout.ends).zip(&layout.crossings) {
        put_cells(&mut data, ends);
        data.extend([*crossings, id.len() as u64].map(u64::to_le_bytes).as_flattened());
        data.extend(id.as_bytes());
    }
    data.extend(routes);
    Ok(data)
}

pub fn decode_layout(data: &[u8]) -> Result<Layout> {
    let mut input = Input(data);
    let (total, mut ids, mut ends, mut crossings) = (input.f64()?, vec![], vec![], vec![]);
    for _ in 0..input.u32()? {
        memory::push(&mut ends, input.cells()?.try_into().map_err(|_| damaged())?)?;
        memory::push(&mut crossings, input.u64()?)?;
        let len = input.u64()?;
        let id = String::from_utf8(memory::copied(input.slice(len)?)?);
        memory::push(&mut ids, id.map_err(|_| damaged())?)?;
    }
    let layout = Layout { ids, ends, routes: decode_routes(input.0)?, crossings, total };
    Some(layout).filter(Layout::is_consistent).ok_or_else(damaged)
}

fn put_cells(data: &mut Vec<u8>, cells: &[Cell]) {
    data.extend((cells.len() as u32).to_le_bytes());
    cells.iter().for_each(|cell| data.extend((cell.x | cell.y << 16).to_le_bytes()));
}

fn put_stages(data: &mut Vec<u8>, stages: &[Stage]) {
    data.extend((stages.len() as u32).to_le_bytes());
    for stage in stages {
        let (kind, heading, number) = match *stage {
            Stage::Run(Run { direction, gear, steps }) => (gear as u8, direction, steps),
            Stage::Stop { number, heading } => (STOP, heading, number),
        };
        data.extend([kind, heading as u8].into_iter().chain(number.to_le_bytes()));
    }
}

/// What is left to read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn slice(&mut self, len: u64) -> Result<&'a [u8]> {
        usize::try_from(len).ok().and_then(|len| self.0.split_off(..len)).ok_or_else(damaged)
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.slice(N as u64)?.try_into().map_err(|_| damaged())
    }

    fn u32(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64> {
        self.take().map(u64::from_le_bytes)
    }

    fn f64(&mut self) -> Result<f64> {
        self.take().map(f64::from_le_bytes)
    }

    fn heading(&mut self) -> Result<Heading> {
        let [eighths] = self.take()?;
        Heading::ALL.get(usize::from(eighths)).copied().ok_or_else(damaged)
    }

    fn cells(&mut self) -> Result<Vec<Cell>> {
        let count = self.u32()?;
        let (cells, _) = self.slice(4 * u64::from(count))?.as_chunks();
        let cell = |packed: u32| Cell::new(packed & 0xffff, packed >> 16);
        memory::collected(cells.len(), cells.iter().map(|&bytes| cell(u32::from_le_bytes(bytes))))
    }

    /// Calls `add` for each cell of a set. It says whether that changed `map`, as it must.
    fn set(
        &mut self,
        map: &mut CellMap,
        add: impl Fn(&mut CellMap, Cell) -> Result<bool>,
    ) -> Result<()> {
        let bytes = self.slice(map.cell_count().div_ceil(8) as u64)?;
        for at in (0..)
            .zip(bytes)
            .flat_map(|(byte, &set)| bits(set.into()).map(move |bit| 8 * byte + bit as u32))
        {
            let cell = Cell::new(at % map.width(), at / map.width());
            if !(map.contains(cell) && add(map, cell)?) {
                return Err(damaged());
            }
        }
        Ok(())
    }

    fn stages(&mut self) -> Result<Vec<Stage>> {
        let mut stages = Vec::new();
        for _ in 0..self.u32()? {
            let ([kind], heading, number) = (self.take()?, self.heading()?, self.u32()?);
            let stage = match [Gear::Forward, Gear::Backward].get(usize::from(kind)) {
                Some(&gear) => Stage::Run(Run { direction: heading, gear, steps: number }),
                None if kind == STOP => Stage::Stop { number, heading },
                None => return Err(damaged()),
            };
            memory::push(&mut stages, stage)?;
        }
        Ok(stages)
    }

    fn route(&mut self, flags: u8) -> Result<Route> {
        let status = match flags & !(STAGES | TIME) {
            FOUND => Status::Found,
            CLOSEST => Status::Closest,
            _ => return Err(damaged()),
        };
        let headings = [self.heading()?, self.heading()?];
        let (turns, cost, waypoints) = (self.u64()?, self.f64()?, self.cells()?);
        let stages = if flags & STAGES != 0 { self.stages()? } else { Vec::new() };
        let time = (flags & TIME != 0).then(|| self.f64()).transpose()?;
        Route::restore_with(status, (waypoints, stages), headings, turns, (cost, time))
            .ok_or_else(damaged)
    }
}
