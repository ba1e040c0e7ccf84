//! The rounds themselves.
//!
//! Without limits, a key is that of *standing* on a cell facing some way, and a round is one turn and any
//! steps. With limits, it is that of *ending a run* there, and a bend of n turns leads from a round to the
//! nth after it.

use fearless_simd::Simd;

use super::Rounds;
use super::chunk::{CHUNK, Ticks};
use super::ground::{Course, Ground};
use super::history::{History, Label, Lowered, Record, Tracer};
use super::relax::{Offers, Pass};
use crate::geometry::{Budget, Heading, Result, memory};
use crate::map::bits;
use crate::model::{Gear, MoveModel, Neighbourhood, Path};
use crate::search::support::{Cpu, VectorWork, Wanted};

/// The most turns in a bend.
const LONGEST_BEND: usize = 4;

/// The cheapest route so far with some number of turns.
#[derive(Clone, Copy)]
struct End<K> {
    label: Label<K>,
    turns: usize,
}

struct Search<'a, K> {
    rounds: &'a Rounds<'a>,
    moves: MoveModel<'a>,
    ground: &'a Ground<K>,
    /// For each course, a key for each place.
    keys: [Vec<K>; Course::COUNT],
    /// Under limits, likewise the least key with which a run has begun.
    departed: [Vec<K>; Course::COUNT],
    offers: Offers<K>,
    history: History<K>,
    /// For this round's number of turns and the next few.
    ends: [Option<End<K>>; LONGEST_BEND + 1],
    /// Lists to use again.
    spare: Vec<Vec<Lowered<K>>>,
}

struct Round<'s, 'a, 'w, K> {
    search: &'s mut Search<'a, K>,
    limit: K,
    budget: &'s mut Budget<'w>,
}

impl<K: Ticks> VectorWork for Round<'_, '_, '_, K> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        self.search.round(simd, self.limit, self.budget)
    }
}

pub(super) fn run<K: Ticks>(
    rounds: &Rounds,
    wanted: Wanted,
    path: &mut Path,
    (cpu, budget): (Cpu, &mut Budget),
    found: &mut dyn FnMut(&Path) -> Result<()>,
) -> Result<()> {
    let ground = &Ground::<K>::new(rounds, cpu, budget)?;
    let mut search = Search::new(rounds, ground, budget)?;
    let (mut front, mut best, mut last_active) = (Vec::new(), rounds.scale.past_dearest, 0);
    for round in 0..=rounds.task.rules.max_turns.unwrap_or(u32::MAX) as usize {
        let turn_cost = round as u128 * rounds.scale.turn;
        let limit = K::clamped(best.saturating_sub(turn_cost));
        let is_active = cpu.vectorised(Round { search: &mut search, limit, budget })?;
        search.ends.rotate_left(1);
        if let Some(end) = search.ends[LONGEST_BEND].take().filter(|end| end.label.key < limit) {
            best = end.label.key.into() + turn_cost;
            memory::push(&mut front, end)?;
        }
        last_active = if is_active { round } else { last_active };
        if round >= last_active + LONGEST_BEND {
            break;
        }
    }
    let tracer = Tracer { moves: search.moves, ground, history: &search.history };
    let unwanted = if wanted == Wanted::All { 0 } else { front.len().saturating_sub(1) };
    front[unwanted..].iter().try_for_each(|end| {
        tracer.trace(end.label, end.turns as u64, path)?;
        budget.spend(rounds.task.distance())?;
        found(path)
    })
}

fn courses(moves: &MoveModel) -> impl Iterator<Item = Course> + use<> {
    let headings = moves.neighbourhood().headings();
    moves
        .gears()
        .iter()
        .flat_map(move |&gear| headings.iter().map(move |heading| Course { heading, gear }))
}

impl<'a, K: Ticks> Search<'a, K> {
    fn new(rounds: &'a Rounds, ground: &'a Ground<K>, budget: &mut Budget) -> Result<Self> {
        let moves = rounds.task.moves();
        let [mut keys, mut departed]: [[Vec<K>; Course::COUNT]; 2] = Default::default();
        for course in courses(&moves) {
            keys[course.index()] = budget.filled(ground.len(), K::INFINITE)?;
            if !moves.is_unlimited() {
                departed[course.index()] = budget.filled(ground.len(), K::INFINITE)?;
            }
        }
        let (offers, history, spare) = (Offers::new(ground.len(), budget)?, Vec::new(), Vec::new());
        Ok(Self { rounds, moves, ground, keys, departed, offers, history, ends: [None; _], spare })
    }

    /// Runs the next round, and says whether it lowered any key.
    #[inline(always)]
    fn round(&mut self, simd: impl Simd, limit: K, budget: &mut Budget) -> Result<bool> {
        let count = self.moves.gears().len() * Heading::ALL.len();
        let mut records = memory::collected(count, (0..count).map(|_| Record::default()))?;
        let empty = Record::default();
        // On four headings, a second turn on one cell doubles back.
        let turns_again = self.moves.neighbourhood() != Neighbourhood::Straight
            || !self.moves.never_doubles_back();
        for course @ Course { heading, .. } in courses(&self.moves) {
            let (pass, record) = (
                &mut Pass { simd, ground: self.ground, course, limit, turns_again, budget },
                &mut records[course.index()],
            );
            self.offer_departures(simd, heading);
            let (keys, departed) =
                (&mut self.keys[course.index()][..], &mut self.departed[course.index()][..]);
            let (last, notch) = (self.history.last(), self.moves.neighbourhood().notch());
            record.lowered = self.spare.pop().unwrap_or_default();
            let beside = if self.moves.is_unlimited() {
                let sides = [8 - notch, notch].map(|eighths| heading.rotated(eighths));
                let of = |gear| sides.map(|heading| Course { heading, gear }.index());
                last.map(|last| {
                    [Gear::Forward, Gear::Backward]
                        .map(|gear| of(gear).map(|at| last.get(at).unwrap_or(&empty)))
                })
            } else {
                self.offers.settle(pass, (departed, None), false, record)?;
                self.offers.add_runs(pass, &record.lowered, departed, self.moves.new_run())?;
                record.lowered.clear();
                record.at_goals.clear();
                None
            };
            self.offers.settle(pass, (keys, beside), self.moves.run_steps().1.is_none(), record)?;
            self.reach_goals(course, &std::mem::take(&mut record.at_goals));
        }
        let is_active = records.iter().any(|record| !record.lowered.is_empty());
        self.keep(records).map(|()| is_active)
    }

    /// Offers the keys with which this round's runs on `heading` can begin: those of the starts, and under
    /// limits those of earlier runs.
    #[inline(always)]
    fn offer_departures(&mut self, simd: impl Simd, heading: Heading) {
        let (moves, round) = (&self.moves, self.history.len());
        let first_bend = moves
            .bend_with_room(None, heading)
            .filter(|&turns| turns == 0 || !moves.is_unlimited());
        if first_bend == Some(round as u32) {
            let may_begin = |start| {
                self.ground.contains(start) && moves.allowed_on(start, first_bend).is_some()
            };
            let starts = self.rounds.task.starts.iter().filter(|&&start| may_begin(start));
            starts.for_each(|&start| self.offers.add_start(self.ground.place(start)));
        }
        for came in moves.neighbourhood().headings().iter().filter(|_| !moves.is_unlimited()) {
            let earlier = moves
                .bend_with_room(Some(came), heading)
                .and_then(|turns| round.checked_sub(turns as usize));
            for Lowered { chunk, keys } in earlier.map_or(&[][..], |round| {
                &self.history[round][Course::forward(came).index()].lowered
            }) {
                let keys = self.ground.turnable(simd, *chunk as usize, *keys);
                self.offers.add(simd, *chunk as usize * CHUNK, keys);
            }
        }
    }

    fn reach_goals(&mut self, course: Course, lowered: &[Lowered<K>]) {
        let (moves, round) = (&self.moves, self.history.len());
        let Some(bend) = moves.bend_after_key(course.heading, moves.end_facing()) else { return };
        let end = &mut self.ends[bend as usize];
        for Lowered { chunk, keys } in lowered {
            for lane in bits(self.ground.goals[*chunk as usize].into()).map(|lane| lane as usize) {
                let place = *chunk as usize * CHUNK + lane;
                if keys[lane] < end.map_or(K::INFINITE, |end| end.label.key)
                    && moves.allowed_on(self.ground.cell(place), Some(bend)).is_some()
                {
                    let label = Label { place, course, round, key: keys[lane] };
                    *end = Some(End { label, turns: round + bend as usize });
                }
            }
        }
    }

    /// Adds a round to the history, in no more memory than tracing needs.
    fn keep(&mut self, mut records: Vec<Record<K>>) -> Result<()> {
        let mut emptied = Vec::new();
        if self.moves.is_unlimited() {
            for record in &mut records {
                record.origins = memory::copied(&record.origins)?;
            }
            let earlier = self.history.last_mut().into_iter().flatten();
            emptied.extend(earlier.map(|record| std::mem::take(&mut record.lowered)));
        } else {
            for record in &mut records {
                let kept =
                    Record { lowered: memory::copied(&record.lowered)?, ..Record::default() };
                emptied.push(std::mem::replace(record, kept).lowered);
            }
        }
        emptied.retain(|list| list.capacity() > 0);
        emptied.iter_mut().for_each(Vec::clear);
        self.spare.append(&mut emptied);
        memory::push(&mut self.history, records)
    }
}
