//! The rounds themselves.
//!
//! Without limits, a key is that of *standing* on a cell facing some way, and a round is one turn and any
//! steps. With limits, it is that of *ending a run* there, and a bend of n turns leads from a round to the
//! nth after it.

use fearless_simd::Simd;

use super::Rounds;
use super::chunk::{CHUNK, Ticks};
use super::ground::Ground;
use super::history::{History, Label, Lowered, Record, Tracer};
use super::relax::{Offers, Pass};
use crate::geometry::{Budget, Heading, Result, memory};
use crate::map::bits;
use crate::model::{MoveModel, Neighbourhood, Path};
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
    /// For each heading, a key for each place.
    keys: [Vec<K>; 8],
    /// Under limits, likewise the least key with which a run has begun.
    departed: [Vec<K>; 8],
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
        budget.spend(rounds.task.span())?;
        found(path)
    })
}

impl<'a, K: Ticks> Search<'a, K> {
    fn new(rounds: &'a Rounds, ground: &'a Ground<K>, budget: &mut Budget) -> Result<Self> {
        let moves = rounds.task.moves();
        let [mut keys, mut departed]: [[Vec<K>; 8]; 2] = Default::default();
        for heading in moves.neighbourhood().headings().iter() {
            keys[heading as usize] = budget.filled(ground.len(), K::INFINITE)?;
            if !moves.is_unlimited() {
                departed[heading as usize] = budget.filled(ground.len(), K::INFINITE)?;
            }
        }
        let (offers, history, spare) = (Offers::new(ground.len(), budget)?, Vec::new(), Vec::new());
        Ok(Self { rounds, moves, ground, keys, departed, offers, history, ends: [None; _], spare })
    }

    /// Runs the next round, and says whether it lowered any key.
    #[inline(always)]
    fn round(&mut self, simd: impl Simd, limit: K, budget: &mut Budget) -> Result<bool> {
        let mut records: [Record<K>; 8] = Default::default();
        // On four headings, a second turn on one cell doubles back.
        let turns_again = self.moves.neighbourhood() != Neighbourhood::Straight
            || !self.moves.never_doubles_back();
        for heading in self.moves.neighbourhood().headings().iter() {
            let (pass, record) = (
                &mut Pass { simd, ground: self.ground, heading, limit, turns_again, budget },
                &mut records[heading as usize],
            );
            self.offer_departures(simd, heading);
            let (keys, departed) =
                (&mut self.keys[heading as usize][..], &mut self.departed[heading as usize][..]);
            let (last, notch) = (self.history.last(), self.moves.neighbourhood().notch());
            record.lowered = self.spare.pop().unwrap_or_default();
            let beside = if self.moves.is_unlimited() {
                last.map(|last| {
                    [8 - notch, notch].map(|eighths| &last[heading.rotated(eighths) as usize])
                })
            } else {
                self.offers.settle(pass, (departed, None), false, record)?;
                self.offers.add_runs(pass, &record.lowered, departed, self.moves.new_run())?;
                record.lowered.clear();
                record.at_goals.clear();
                None
            };
            self.offers.settle(pass, (keys, beside), self.moves.run_steps().1.is_none(), record)?;
            self.reach_goals(heading, &std::mem::take(&mut record.at_goals));
        }
        let is_active = records.iter().any(|record| !record.lowered.is_empty());
        self.keep(records).map(|()| is_active)
    }

    /// Offers the keys with which this round's runs on `heading` can begin: those of the starts, and under
    /// limits those of earlier runs.
    #[inline(always)]
    fn offer_departures(&mut self, simd: impl Simd, heading: Heading) {
        let (moves, round) = (&self.moves, self.history.len());
        let first_bend =
            moves.bend(None, heading).filter(|&turns| turns == 0 || !moves.is_unlimited());
        if first_bend == Some(round as u32) {
            let starts =
                self.rounds.task.starts.iter().filter(|&&start| self.ground.contains(start));
            starts.for_each(|&start| self.offers.add_start(self.ground.place(start)));
        }
        for came in moves.neighbourhood().headings().iter().filter(|_| !moves.is_unlimited()) {
            let earlier =
                moves.bend(Some(came), heading).and_then(|turns| round.checked_sub(turns as usize));
            for Lowered { chunk, keys } in
                earlier.map_or(&[][..], |round| &self.history[round][came as usize].lowered)
            {
                self.offers.add(simd, *chunk as usize * CHUNK, *keys);
            }
        }
    }

    fn reach_goals(&mut self, heading: Heading, lowered: &[Lowered<K>]) {
        let (moves, round) = (&self.moves, self.history.len());
        let Some(bend) = moves.bend_after_key(heading, moves.end_facing()) else { return };
        let end = &mut self.ends[bend as usize];
        for Lowered { chunk, keys } in lowered {
            for lane in bits(self.ground.goals[*chunk as usize].into()).map(|lane| lane as usize) {
                if keys[lane] < end.map_or(K::INFINITE, |end| end.label.key) {
                    let label = Label {
                        place: *chunk as usize * CHUNK + lane,
                        heading,
                        round,
                        key: keys[lane],
                    };
                    *end = Some(End { label, turns: round + bend as usize });
                }
            }
        }
    }

    /// Adds a round to the history, in no more memory than tracing needs.
    fn keep(&mut self, mut records: [Record<K>; 8]) -> Result<()> {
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
