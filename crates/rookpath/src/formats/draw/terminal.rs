//! A picture as text.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::{Picture, buffer, stops};
use crate::geometry::{Cell, Heading, Headings, Result, memory};
use crate::map::{CellMap, Terrain};
use crate::model::{Field, Gear, Stage, Status};

/// The parameters of an ANSI colour code. These are the terminal's own colours, which suit its theme.
type Style = &'static str;

const PLAIN: Style = "";
const DIM: Style = "2";
const WALL: Style = "90";
const MARGIN: Style = "35";
const HEAVY: Style = "33";
const SIGN: Style = "34";
const STOP: Style = "1";
const START: Style = "1;32";
const GOAL: Style = "1;31";
const REACHED: Style = "32";
const ROUTES: [Style; 4] = ["1;36", "1;35", "1;33", "1;34"];

/// A cell's two characters. Narrow text has only the first.
type Glyph = ([char; 2], Style);

pub(super) fn render(picture: &Picture, wide: bool) -> Result<String> {
    buffer::text(Page { picture, overlay: overlay(picture)?, reach: picture.reach()?, wide })
}

struct Page<'a> {
    picture: &'a Picture<'a>,
    overlay: HashMap<Cell, Glyph>,
    reach: Option<Field>,
    wide: bool,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Picture { grid, color, .. } = *self.picture;
        for y in 0..grid.height() {
            let mut current = PLAIN;
            for cell in (0..grid.width()).map(|x| Cell { x, y }) {
                let ([first, second], style) = self.glyph(cell);
                // A thin wall takes the second character if that is blank or shading. Narrow text has only the first.
                let (first, second) = match thin_wall(&grid.map, cell) {
                    Some(wall) if self.wide && matches!(second, ' ' | '∘') => (first, wall),
                    Some(wall) if !self.wide && matches!(first, '·' | '∘') => (wall, second),
                    _ => (first, second),
                };
                if color && style != current {
                    write!(f, "\x1b[0;{style}m")?;
                    current = style;
                }
                f.write_char(first)?;
                // No line ends with a space.
                if self.wide && (second != ' ' || cell.x + 1 < grid.width()) {
                    f.write_char(second)?;
                }
            }
            f.write_str(if current == PLAIN { "\n" } else { "\x1b[0m\n" })?;
        }
        match (self.picture.unanswered, &self.reach) {
            (None, _) => Ok(()),
            (_, None) => f.write_str("no route\n"),
            (_, Some(_)) => f.write_str("no route; ∘ is what the start can reach\n"),
        }
    }
}

impl Page<'_> {
    fn glyph(&self, cell: Cell) -> Glyph {
        let map = &self.picture.grid.map;
        let is_reached = self.reach.as_ref().is_some_and(|reach| reach.get(cell).is_some());
        match (self.overlay.get(&cell), sign(map, cell)) {
            (Some(&glyph), _) => glyph,
            (_, Some(([sign, _], _))) if is_reached => ([sign, '∘'], REACHED),
            (_, Some(sign)) => sign,
            _ if is_reached => (['∘', ' '], REACHED),
            _ => terrain(map, cell),
        }
    }
}

fn terrain(map: &CellMap, cell: Cell) -> Glyph {
    match map.terrain(cell) {
        Some(Terrain::Free(1.0)) => (['·', ' '], DIM),
        Some(Terrain::Free(..1.0)) => (['_', ' '], DIM),
        Some(Terrain::Free(weight)) => {
            ([char::from_digit(weight.round() as u32, 10).unwrap_or('^'), ' '], HEAVY)
        }
        Some(Terrain::Margin) => (['░'; 2], MARGIN),
        _ if map.is_unknown(cell) => (['?', ' '], WALL),
        _ => (['█'; 2], WALL),
    }
}

/// The way that a lane leads through a free cell, in a double arrow if the cell allows no turns.
fn sign(map: &CellMap, cell: Cell) -> Option<Glyph> {
    // Whether the step is one-way, unless a wall stands on it.
    let is_one_way = |from: Cell, way: Heading| {
        let to = from.ahead(way, 1);
        (map.is_free(from) && map.is_free(to))
            .then(|| map.is_closed(to, way.opposite()) && !map.is_closed(from, way))
    };
    let is_in_lane = |cell: Cell, way| {
        let steps = [cell.ahead(way, -1), cell].map(|from| is_one_way(from, way));
        steps.contains(&Some(true)) && !steps.contains(&Some(false))
    };
    // A single closed exit is shown on the cell that it leaves.
    let is_shown = |&way: &Heading| {
        let before = cell.ahead(way, -1);
        is_in_lane(cell, way) || is_one_way(before, way) == Some(true) && !is_in_lane(before, way)
    };
    let lane = Headings::STRAIGHT.iter().find(is_shown).map(|way| way as usize / 2);
    let letter = match (lane, map.allows_turns(cell)) {
        (Some(way), true) => ['↑', '→', '↓', '←'][way],
        (Some(way), false) => ['⇑', '⇒', '⇓', '⇐'][way],
        (None, false) if map.open(cell) => '×',
        _ => return None,
    };
    Some(([letter, ' '], SIGN))
}

/// The thin walls between a free cell and free ones to its east and its south.
fn thin_wall(map: &CellMap, cell: Cell) -> Option<char> {
    let has =
        |side| map.has_thin_wall(cell, side) && map.open(cell) && map.open(cell.ahead(side, 1));
    [None, Some('┃'), Some('▁'), Some('┛')]
        [usize::from(has(Heading::East)) + 2 * usize::from(has(Heading::South))]
}

/// A circled number, if there is one so high.
fn stop(number: u32) -> char {
    match number {
        0 => '⓪',
        1..=20 => char::from_u32('①' as u32 + number - 1).expect("there are twenty"),
        _ => 'P',
    }
}

/// The cells that routes and markers cover.
fn overlay(picture: &Picture) -> Result<HashMap<Cell, Glyph>> {
    let mut links = HashMap::<Cell, (u8, Style)>::new();
    let wires = picture.layout.into_iter().flat_map(|it| it.routes.iter().zip(&it.ends));
    let routes = picture.routes.iter().copied().chain(wires.clone().flat_map(|(route, _)| route));
    for (route, &style) in routes.clone().zip(ROUTES.iter().cycle()) {
        for (from, to) in route.cells().zip(route.cells().skip(1)) {
            reserve(&mut links, 2)?;
            for (cell, other) in [(from, to), (to, from)] {
                links.entry(cell).or_insert((0, style)).0 |= 1 << cell.run_to(other).0 as u8;
            }
        }
    }
    let ends = picture.starts.len()
        + picture.goals.len()
        + picture.missed_stops().len()
        + 2 * (picture.routes.len() + wires.clone().count());
    let mut glyphs = HashMap::new();
    reserve(&mut glyphs, links.len() + ends)?;
    glyphs.extend(links.into_iter().map(|(cell, (links, style))| (cell, (line(links), style))));
    for (first, stage) in picture.routes.iter().flat_map(|route| route.placed_stages()) {
        let Stage::Run(run) = stage else { continue };
        for step in (0..=run.steps as i32).filter(|_| run.gear == Gear::Backward) {
            let ([own, link], _) =
                glyphs.get_mut(&first.ahead(run.direction, step)).expect("it is on the route");
            *own = dashed(*own);
            let is_the_east_end =
                step == if run.direction == Heading::East { run.steps as i32 } else { 0 };
            if run.direction.is_horizontal() && !is_the_east_end {
                *link = dashed(*link);
            }
        }
    }
    // Where a start and a goal share a cell, it shows both letters.
    let mut mark = |cell, (letters, style): Glyph| {
        let own = glyphs.entry(cell).or_insert((letters, style));
        *own = match (own.0, letters[0]) {
            (['A', 'B'], _) | (['A', _], 'B') | (['B', _], 'A') => (['A', 'B'], START),
            _ => (letters, style),
        };
    };
    picture.starts.iter().for_each(|&cell| mark(cell, (['A', ' '], START)));
    picture.goals.iter().for_each(|&cell| mark(cell, (['B', ' '], GOAL)));
    let arrow = |heading: Heading| ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][heading as usize];
    for (_, &[start, goal]) in wires.filter(|(route, _)| route.is_none()) {
        mark(start, (['a', ' '], START));
        mark(goal, (['b', ' '], GOAL));
    }
    for route in routes {
        let end = if route.status() == Status::Found { 'B' } else { '●' };
        mark(route.start(), (['A', arrow(route.start_heading())], START));
        mark(route.end(), ([end, arrow(route.end_heading())], GOAL));
    }
    // The lowest number on a cell is put there last. Beside a start or a goal it takes the arrow's place.
    for &(cell, number) in stops::stops(picture)?.iter().rev() {
        match glyphs.entry(cell).or_insert(([' '; 2], STOP)) {
            (['A' | 'B', second], _) => *second = stop(number),
            ([first, _], style) => (*first, *style) = (stop(number), STOP),
        }
    }
    Ok(glyphs)
}

fn dashed(line: char) -> char {
    match line {
        '─' => '╌',
        '│' => '╎',
        '╱' => '⋰',
        '╲' => '⋱',
        other => other,
    }
}

fn reserve<T>(cells: &mut HashMap<Cell, T>, extra: usize) -> Result<()> {
    let bytes = (cells.len() + extra).saturating_mul(size_of::<(Cell, T)>());
    cells.try_reserve(extra).map_err(|_| memory::exhausted(bytes))
}

/// The line through a cell that has a bit in `links` for each heading by which a route leaves it.
fn line(links: u8) -> [char; 2] {
    const BOXES: [char; 16] =
        ['·', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    let has = |heading: Heading| links >> heading as u8 & 1 == 1;
    let rising = has(Heading::NorthEast) || has(Heading::SouthWest);
    let falling = has(Heading::SouthEast) || has(Heading::NorthWest);
    let straight =
        (0..4).fold(0, |sides, side| sides | usize::from(links >> (2 * side) & 1) << side);
    let letter = match (rising, falling) {
        (false, false) => BOXES[straight],
        (true, false) if straight == 0 => '╱',
        (false, true) if straight == 0 => '╲',
        // No box-drawing character bends by 45°.
        _ => '•',
    };
    [letter, if has(Heading::East) { '─' } else { ' ' }]
}
