//! The model, one step or one turn at a time. It uses nothing from the library.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub type Place = (i32, i32);
type Table<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;
type Set<T> = HashSet<T, BuildHasherDefault<Mixer>>;

/// A hash of a few small numbers. The standard one would take much of the oracle's time.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, number: u32) {
        self.0 = self.0.wrapping_add(number.into()).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u32(number as u32);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

/// Clockwise from north.
pub const OFFSETS: [Place; 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Clone, Debug, Default)]
pub struct World {
    /// Weights; 0 is blocked.
    pub rows: Vec<Vec<f64>>,
    /// Straight steps, by the cells that they lead from and to.
    pub closed: Set<(Place, Place)>,
    pub no_turn: Set<Place>,
}

impl World {
    pub fn new(rows: Vec<Vec<f64>>) -> Self {
        Self { rows, ..Self::default() }
    }

    pub fn is_restricted(&self) -> bool {
        !(self.closed.is_empty() && self.no_turn.is_empty())
    }

    /// Whether a straight step is possible.
    fn is_open(&self, from: Place, to: Place) -> bool {
        self.weight(to) > 0.0 && !self.closed.contains(&(from, to))
    }

    pub fn weight(&self, (x, y): Place) -> f64 {
        let row = self.rows.get(y as usize);
        row.and_then(|row| row.get(x as usize)).copied().unwrap_or(0.0)
    }

    pub fn places(&self) -> Vec<Place> {
        let (width, height) = (self.rows[0].len() as i32, self.rows.len() as i32);
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect()
    }

    pub fn free(&self) -> Vec<Place> {
        self.places().into_iter().filter(|&place| self.weight(place) > 0.0).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// With a turn cost.
    Cost(f64),
    Turns,
    Length,
}

#[derive(Clone, Debug)]
pub struct Law {
    pub aim: Aim,
    /// The open detours that a diagonal step needs, if there are diagonals.
    pub beside: Option<usize>,
    pub facing: Vec<usize>,
    pub end_facing: Vec<usize>,
    pub max_turns: Option<u32>,
    pub min_run: u32,
    pub max_run: Option<u32>,
    pub max_bend: Option<u32>,
    pub reverse_cost: Option<f64>,
    /// The stops, and the headings of those that have any.
    pub via: Vec<(Place, Option<Vec<usize>>)>,
    pub any_order: bool,
}

impl Law {
    pub fn headings(&self) -> Vec<usize> {
        (0..8).step_by(self.notch()).collect()
    }

    fn notch(&self) -> usize {
        if self.beside.is_some() { 1 } else { 2 }
    }

    /// What a step into `place` pays for each cell of its length.
    pub fn price(&self, world: &World, place: Place, backward: bool) -> f64 {
        let thousandths = (world.weight(place) * 1000.0).round();
        (thousandths * if backward { self.reverse_cost.unwrap() } else { 1.0 }).round() / 1000.0
    }

    /// The first and the second measure.
    pub fn measures(&self, score: Score) -> [f64; 2] {
        let turns = f64::from(score.turns);
        match self.aim {
            Aim::Cost(each) => [score.cost + each * turns, turns],
            Aim::Turns => [turns, score.cost],
            Aim::Length => [score.cost, turns],
        }
    }

    pub fn best(&self, scores: impl IntoIterator<Item = Score>) -> Option<[f64; 2]> {
        let measures = scores.into_iter().map(|score| self.measures(score));
        measures.reduce(|a, b| if is_better(b, a) { b } else { a })
    }
}

fn is_better(a: [f64; 2], b: [f64; 2]) -> bool {
    if same(a[0], b[0]) { a[1] < b[1] && !same(a[1], b[1]) } else { a[0] < b[0] }
}

pub fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-12 * a.min(b)
}

/// `cost` leaves out the turn cost, and under [`Aim::Length`] the weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub turns: u32,
    pub cost: f64,
}

/// Adds `score` to a list of scores that do not beat each other, unless one there is as good.
pub fn improve(front: &mut Vec<Score>, score: Score) -> bool {
    let covers =
        |a: Score, b: Score| a.turns <= b.turns && (a.cost < b.cost || same(a.cost, b.cost));
    let new = !front.iter().any(|&old| covers(old, score));
    if new {
        front.retain(|&old| !covers(score, old));
        front.push(score);
    }
    new
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mover {
    pub place: Place,
    pub heading: usize,
    /// The steps of the run that it is in, as far as a limit needs them counted.
    run: u32,
    /// The degrees of the bend that it is in, negative to the left.
    bend: i32,
    /// A bit for each stop that it has made.
    visited: u32,
}

impl Mover {
    pub fn new(place: Place, heading: usize) -> Self {
        Self { place, heading, run: 0, bend: 0, visited: 0 }
    }

    /// The mover after a step, and the step's length, if it may take one.
    pub fn step(self, world: &World, law: &Law, backward: bool) -> Option<(Self, f64)> {
        let (from @ (x, y), (dx, dy)) =
            (self.place, OFFSETS[(self.heading + 4 * usize::from(backward)) % 8]);
        let to = (x + dx, y + dy);
        let detour = |middle| usize::from(world.is_open(from, middle) && world.is_open(middle, to));
        let is_open = match dx != 0 && dy != 0 {
            true => detour((x + dx, y)) + detour((x, y + dy)) >= law.beside?,
            false => world.is_open(from, to),
        };
        if !is_open || Some(self.run) == law.max_run || backward && law.reverse_cost.is_none() {
            return None;
        }
        let run = (self.run + 1).min(law.max_run.unwrap_or(law.min_run));
        let moved = Self { place: to, run, bend: 0, ..self };
        Some((moved, f64::from(dx * dx + dy * dy).sqrt()))
    }

    /// The mover after a turn to the right (1) or the left (-1), if it may make one.
    pub fn turn(self, world: &World, law: &Law, way: i32) -> Option<Self> {
        let bend = self.bend + way * 45 * law.notch() as i32;
        let sharpest = law.max_bend.unwrap_or(if law.min_run > 0 { 90 } else { 180 });
        let may_bend = if self.bend == 0 { self.run >= law.min_run } else { self.bend * way > 0 };
        let heading = (self.heading as i32 + way * law.notch() as i32).rem_euclid(8) as usize;
        (may_bend && bend.unsigned_abs() <= sharpest && !world.no_turn.contains(&self.place))
            .then_some(Self { heading, run: 0, bend, ..self })
    }

    /// The mover after the stop with this `number`, if it may make that here and now.
    pub fn visit(self, law: &Law, number: usize) -> Option<Self> {
        let (place, headings) = &law.via[number];
        let is_due = match law.any_order {
            true => self.visited >> number & 1 == 0,
            false => self.visited.count_ones() as usize == number,
        };
        let is_there =
            self.place == *place && headings.as_ref().is_none_or(|set| set.contains(&self.heading));
        (is_due && is_there).then_some(Self {
            bend: 0,
            visited: self.visited | 1 << number,
            ..self
        })
    }

    pub fn may_stop(self, law: &Law) -> bool {
        let unmoved = self.run == 0 && self.bend == 0;
        (unmoved || self.run >= law.min_run)
            && law.end_facing.contains(&self.heading)
            && self.visited.count_ones() as usize == law.via.len()
    }
}

/// The scores that are kept for each mover, and those of them that are yet to be followed.
struct Frontier<'a> {
    law: &'a Law,
    keeps_tradeoffs: bool,
    seen: Table<Mover, Vec<Score>>,
    /// Any order would do. By rising measures, few scores are beaten later.
    waiting: BinaryHeap<Reverse<(u64, u64, usize)>>,
    /// What `waiting` numbers.
    offers: Vec<(Mover, Score)>,
}

impl Frontier<'_> {
    fn offer(&mut self, mover: Mover, score: Score) {
        let (kept, measures) = (self.seen.entry(mover).or_default(), self.law.measures(score));
        if !self.keeps_tradeoffs {
            kept.retain(|&old| !is_better(measures, self.law.measures(old)));
        }
        if (self.keeps_tradeoffs || kept.is_empty()) && improve(kept, score) {
            let (first, second) = (measures[0].to_bits(), measures[1].to_bits());
            self.waiting.push(Reverse((first, second, self.offers.len())));
            self.offers.push((mover, score));
        }
    }

    fn take(&mut self) -> Option<(Mover, Score)> {
        loop {
            let Reverse((.., number)) = self.waiting.pop()?;
            let (mover, score) = self.offers[number];
            if self.seen[&mover].contains(&score) {
                return Some((mover, score));
            }
        }
    }
}

/// Scores for each cell where a route can end.
pub type Ends = Table<Place, Vec<Score>>;

/// The scores from `starts` that no other beats on both turns and cost.
pub fn explore_tradeoffs(world: &World, law: &Law, starts: &[Place]) -> Ends {
    search(world, law, starts, true)
}

/// Scores from `starts`, among which is each cell's best under `law`. Far quicker than all trade-offs.
pub fn explore(world: &World, law: &Law, starts: &[Place]) -> Ends {
    // Under a limit on turns, a worse score may be the only one with turns to spare.
    search(world, law, starts, law.max_turns.is_some())
}

fn search(world: &World, law: &Law, starts: &[Place], keeps_tradeoffs: bool) -> Ends {
    let (seen, waiting, offers, mut ends): (_, _, _, Ends) = Default::default();
    let mut frontier = Frontier { law, keeps_tradeoffs, seen, waiting, offers };
    for &start in starts {
        law.facing.iter().for_each(|&h| frontier.offer(Mover::new(start, h), Score::default()));
    }
    while let Some((mover, score)) = frontier.take() {
        if mover.may_stop(law) {
            improve(ends.entry(mover.place).or_default(), score);
        }
        for backward in [false, true] {
            let Some((next, length)) = mover.step(world, law, backward) else { continue };
            let price =
                if law.aim == Aim::Length { 1.0 } else { law.price(world, next.place, backward) };
            frontier.offer(next, Score { cost: score.cost + length * price, ..score });
        }
        for next in (0..law.via.len()).filter_map(|number| mover.visit(law, number)) {
            frontier.offer(next, score);
        }
        if law.max_turns.is_none_or(|most| score.turns < most) {
            for next in [-1, 1].into_iter().filter_map(|way| mover.turn(world, law, way)) {
                frontier.offer(next, Score { turns: score.turns + 1, ..score });
            }
        }
    }
    ends
}
