//! What each round lowered, and reading routes back from that.

use super::chunk::{CHUNK, Chunk, Ticks};
use super::ground::{Course, Ground};
use crate::geometry::Result;
use crate::model::{Gear, Key, MoveModel, Path, Run};

/// The keys of a chunk that a round lowered. The others are infinite here.
#[derive(Clone, Copy)]
pub(super) struct Lowered<K> {
    pub(super) chunk: u32,
    pub(super) keys: Chunk<K>,
}

/// How the keys of a chunk were lowered where there are no limits, as a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Origins {
    pub(super) chunk: u32,
    /// By a step, and not by a turn.
    pub(super) stepped: u32,
    /// By a turn to the left, if by a turn.
    pub(super) turned_left: u32,
}

/// One course's part of a round. Its lists are in the rising or the falling order of their chunks.
pub(super) struct Record<K> {
    /// Without limits, this is dropped after the next round, and the `origins` tell the way back.
    pub(super) lowered: Vec<Lowered<K>>,
    pub(super) origins: Vec<Origins>,
    /// Chunks, each with a bit for the keys whose turn followed a backward run. They are kept apart from the
    /// `origins`, which take most of the memory, since most movers have none.
    pub(super) after_reversing: Vec<(u32, u32)>,
    /// Those of `lowered` in which a goal's key is.
    pub(super) at_goals: Vec<Lowered<K>>,
}

impl<K> Default for Record<K> {
    fn default() -> Self {
        Self {
            lowered: Vec::new(),
            origins: Vec::new(),
            after_reversing: Vec::new(),
            at_goals: Vec::new(),
        }
    }
}

/// For each round, a record for each course in the mover's gears.
pub(super) type History<K> = Vec<Vec<Record<K>>>;

/// A state whose key a round lowered.
#[derive(Clone, Copy)]
pub(super) struct Label<K> {
    pub(super) place: usize,
    pub(super) course: Course,
    pub(super) round: usize,
    pub(super) key: K,
}

pub(super) struct Tracer<'a, K> {
    pub(super) moves: MoveModel<'a>,
    pub(super) ground: &'a Ground<K>,
    pub(super) history: &'a History<K>,
}

impl<K: Ticks> Tracer<'_, K> {
    /// Leaves in `path` the route that ends in `end` and has so many `turns`.
    pub(super) fn trace(&self, end: Label<K>, turns: u64, path: &mut Path) -> Result<()> {
        path.end_at(self.ground.cell(end.place));
        path.key = Key { step_cost: 0, turns };
        let mut label = Some(end);
        while let Some(here) = label {
            let steps;
            (steps, label) = if self.moves.is_unlimited() {
                self.back_by_origins(here)
            } else {
                self.back_by_keys(here)
            };
            if steps > 0 {
                let run = Run { direction: here.course.direction(), gear: here.course.gear, steps };
                path.key.step_cost += self.moves.run_cost(path.start(), run);
                path.prepend(run)?;
            }
        }
        Ok(())
    }

    /// The steps that the label's round took, and the label before that round's turn.
    fn back_by_origins(
        &self,
        Label { mut place, course, round, key }: Label<K>,
    ) -> (u32, Option<Label<K>>) {
        let Record { origins, after_reversing, .. } = &self.history[round][course.index()];
        let notch = self.moves.neighbourhood().notch();
        for steps in 0.. {
            let found = find(origins, place, |origins| origins.chunk).expect("its key was lowered");
            let (&Origins { stepped, turned_left, .. }, bit) = (found, 1 << (place % CHUNK));
            if stepped & bit == 0 {
                let heading =
                    course.heading.rotated(if turned_left & bit != 0 { notch } else { 8 - notch });
                let reversed =
                    find(after_reversing, place, |&(chunk, _)| chunk).map_or(0, |it| it.1);
                let gear = if reversed & bit != 0 { Gear::Backward } else { Gear::Forward };
                let course = Course { heading, gear };
                return (
                    steps,
                    round.checked_sub(1).map(|round| Label { place, course, round, key }),
                );
            }
            place = place.wrapping_add_signed(-self.ground.offset(course.direction()));
        }
        unreachable!("every run begins somewhere")
    }

    /// The steps of the run that ends in the label, and the label before the bend that it follows.
    fn back_by_keys(
        &self,
        Label { mut place, course, round, key }: Label<K>,
    ) -> (u32, Option<Label<K>>) {
        let (moves, heading, mut left) = (&self.moves, course.heading, key.into());
        for steps in 1.. {
            left -= self.ground.prices(course)[place].into();
            place = place.wrapping_add_signed(-self.ground.offset(heading));
            if steps < moves.run_steps().0 {
                continue;
            }
            // Every step costs something, so only a start has a key of 0.
            if left == 0 {
                return (steps, None);
            }
            let before = moves.neighbourhood().headings().iter().find_map(|came| {
                let turns = moves.bend(self.ground.cell(place), Some(came), heading)?;
                let (round, course) = (round.checked_sub(turns as usize)?, Course::forward(came));
                let lowered = &self.history[round][course.index()].lowered;
                let key = find(lowered, place, |lowered| lowered.chunk)?.keys[place % CHUNK];
                (key.into() == left).then_some(Label { place, course, round, key })
            });
            if before.is_some() {
                return (steps, before);
            }
        }
        unreachable!("every run begins somewhere")
    }
}

/// The item for the chunk of `place`, in one of a record's lists.
fn find<T>(list: &[T], place: usize, chunk_of: impl Fn(&T) -> u32) -> Option<&T> {
    let (chunk, is_falling) =
        ((place / CHUNK) as u32, chunk_of(list.first()?) > chunk_of(list.last()?));
    let order =
        |item: &T| if is_falling { chunk.cmp(&chunk_of(item)) } else { chunk_of(item).cmp(&chunk) };
    list.binary_search_by(order).ok().map(|index| &list[index])
}
