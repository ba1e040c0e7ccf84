//! The search itself. Every route that may beat the best so far takes both steps of one of its pairs.

use std::collections::BinaryHeap;

use super::patterns::{self, Pattern};
use crate::geometry::{Budget, Cell, Heading, Headings, ONE, Result, memory};
use crate::model::{Key, MoveModel, Objective, Path, State};
use crate::search::support::{Progress, Task};

/// The work of putting other pairs in the place of one.
const SPLIT_WORK: u64 = 2;
/// No route of the search has as many turns as two to this power, since its work is limited.
const TURN_BITS: u32 = 16;
/// Room ahead is counted up to so many steps, to tell which end is at fault.
const FAR: u32 = 8;

/// A step that a route from one end may take next, and the measures of the way to it.
#[derive(Clone, Copy)]
struct Label {
    step: State,
    steps: u32,
    turns: u32,
    /// The index of the label before it, or its own at the end.
    parent: u32,
    /// The first index of the labels after it and their end, once its step is taken.
    children: Option<(u32, u32)>,
    /// The room after its step in each straight direction, once that has been counted.
    room: [Option<u8>; 4],
}

/// A label from the start and one from the goal, packed so that one comparison orders two pairs. The
/// greatest is looked at first: that with the least bound, then a new one, then that of the latest labels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(u128);

impl Pair {
    const IS_NEW: u64 = 1 << 63;

    #[inline(always)]
    fn new(bound: u64, is_new: bool, labels: [u32; 2]) -> Self {
        let flag = if is_new { Self::IS_NEW } else { 0 };
        let rest = flag | u64::from(labels[0]) << u32::BITS | u64::from(labels[1]);
        Self(u128::from(!bound) << u64::BITS | u128::from(rest))
    }

    /// On the keys of the routes through both that are not yet accounted for.
    #[inline(always)]
    fn bound(self) -> u64 {
        !(self.0 >> u64::BITS) as u64
    }

    /// Whether its patterns are still to be accounted for.
    #[inline(always)]
    fn is_new(self) -> bool {
        self.0 as u64 & Self::IS_NEW != 0
    }

    #[inline(always)]
    fn labels(self) -> [u32; 2] {
        [((self.0 as u64 & !Self::IS_NEW) >> u32::BITS) as u32, self.0 as u32]
    }
}

#[derive(Default)]
pub(crate) struct TwoEndedSearch {
    labels: [Vec<Label>; 2],
    pairs: BinaryHeap<Pair>,
    /// What a step and a turn add to a key.
    prices: [u64; 2],
    /// The best route so far and its key.
    best: Option<(u64, [u32; 2], Pattern)>,
}

impl TwoEndedSearch {
    /// Leaves the route in `path` if it finds it. Once it has [paused](Progress::Paused), it cannot go on.
    /// The route has steps.
    pub(crate) fn run(
        &mut self,
        task: &Task,
        path: &mut Path,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let models = [task.moves(), task.moves().reversed()];
        self.prices = match task.rules.objective {
            Objective::Turns => [1, 1 << u32::BITS],
            _ => [u64::from(ONE) << TURN_BITS, u64::from(task.rules.turn_cost) << TURN_BITS | 1],
        };
        self.best = None;
        self.pairs.clear();
        for (end, cell) in [task.starts[0], task.goals[0]].into_iter().enumerate() {
            self.labels[end].clear();
            self.add_labels(end, (&models[end], cell, models[end].facing()), None)?;
        }
        for first in 0..self.labels[0].len() as u32 {
            for last in 0..self.labels[1].len() as u32 {
                self.add_pair([first, last], true)?;
            }
        }
        while !budget.is_used_up() {
            let Some(pair) = self.pairs.pop().filter(|pair| pair.bound() < self.best_key()) else {
                return self.trace(path);
            };
            let labels = pair.labels();
            let work = if pair.is_new() {
                let (pattern, lines) =
                    patterns::shortest(&models, self.of(labels).map(|label| label.step));
                pattern.inspect(|&pattern| self.offer(labels, pattern));
                self.add_pair(labels, false)?;
                u64::from(lines) + 1
            } else {
                self.split(&models, labels)?;
                SPLIT_WORK
            };
            budget.spend(work)?;
        }
        Ok(Progress::Paused)
    }

    #[inline(always)]
    fn of(&self, labels: [u32; 2]) -> [Label; 2] {
        [self.labels[0][labels[0] as usize], self.labels[1][labels[1] as usize]]
    }

    #[inline(always)]
    fn key(&self, steps: u32, turns: u32) -> u64 {
        u64::from(steps) * self.prices[0] + u64::from(turns) * self.prices[1]
    }

    /// The key of a route with so many steps and turns between two `labels`.
    #[inline(always)]
    fn key_through(&self, labels: [u32; 2], steps: u32, turns: u32) -> u64 {
        let [first, last] = self.of(labels);
        self.key(first.steps + steps + last.steps, first.turns + turns + last.turns)
    }

    #[inline(always)]
    fn best_key(&self) -> u64 {
        self.best.map_or(u64::MAX, |(key, ..)| key)
    }

    fn offer(&mut self, labels: [u32; 2], pattern: Pattern) {
        let key = self.key_through(labels, pattern.steps, pattern.turns);
        if key < self.best_key() {
            self.best = Some((key, labels, pattern));
        }
    }

    /// Adds a label for each step from `cell`, for a mover that has one of `headings` there after the step
    /// of `parent`. It leaves out a step that a known label takes as cheaply.
    #[inline(always)]
    fn add_labels(
        &mut self,
        end: usize,
        (moves, cell, headings): (&MoveModel, Cell, Headings),
        parent: Option<u32>,
    ) -> Result<()> {
        let before = parent.map(|parent| self.labels[end][parent as usize]);
        let (steps, turns) = before.map_or((0, 0), |before| (before.steps + 1, before.turns));
        for heading in moves.steps_from(cell).iter() {
            let Some(bend) = moves.end_bend(cell, heading, headings) else { continue };
            let (step, turns, labels) = (State { cell, heading }, turns + bend, &self.labels[end]);
            let key = self.key(steps, turns);
            if !labels
                .iter()
                .rev()
                .any(|known| known.step == step && self.key(known.steps, known.turns) <= key)
            {
                let parent = parent.unwrap_or(labels.len() as u32);
                memory::push(
                    &mut self.labels[end],
                    Label { step, steps, turns, parent, children: None, room: [None; 4] },
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_pair(&mut self, labels: [u32; 2], is_new: bool) -> Result<()> {
        let steps @ [first, last] = self.of(labels).map(|label| label.step);
        // Fronts that meet on one step would pass each other next.
        if first.cell.ahead(first.heading, 1) == last.cell
            && first.heading == last.heading.opposite()
        {
            self.offer(labels, Pattern { bends: [first.cell; 2], steps: 1, turns: 0 });
            return Ok(());
        }
        let (length, turns) = patterns::least_measures(steps);
        let (is_new, beyond) = (is_new && turns <= 2, patterns::least_turns_beyond(steps));
        let bound =
            self.key_through(labels, length, if is_new { turns } else { turns.max(beyond) });
        if bound < self.best_key() {
            self.pairs
                .try_reserve(1)
                .map_err(|_| memory::exhausted(size_of_val(self.pairs.as_slice())))?;
            self.pairs.push(Pair::new(bound, is_new, labels));
        }
        Ok(())
    }

    /// The end with less room toward the other after its step, or else the one whose step leads away.
    fn end_at_fault(&mut self, models: &[MoveModel; 2], labels: [u32; 2]) -> usize {
        let steps = self.of(labels).map(|label| label.step);
        let mut freedom = |end: usize| {
            let (State { cell, heading }, other) = (steps[end], steps[1 - end].cell);
            let (next, known) =
                (cell.ahead(heading, 1), &mut self.labels[end][labels[end] as usize].room);
            let mut room = |way: Heading| {
                *known[way as usize / 2]
                    .get_or_insert_with(|| models[end].room(next, way, FAR) as u8)
            };
            let across = room(if other.x > next.x { Heading::East } else { Heading::West });
            let along = room(if other.y > next.y { Heading::South } else { Heading::North });
            (across.max(along), next.squared_distance(other) < cell.squared_distance(other))
        };
        usize::from(freedom(1) < freedom(0))
    }

    /// Puts pairs with the labels after one of these `labels` in the place of theirs.
    fn split(&mut self, models: &[MoveModel; 2], mut labels: [u32; 2]) -> Result<()> {
        let end = self.end_at_fault(models, labels);
        let Label { step: State { cell, heading }, children, .. } = self.of(labels)[end];
        let (first, beyond) = match children {
            Some(children) => children,
            None => {
                let first = self.labels[end].len();
                self.add_labels(
                    end,
                    (&models[end], cell.ahead(heading, 1), heading.into()),
                    Some(labels[end]),
                )?;
                (first as u32, self.labels[end].len() as u32)
            }
        };
        self.labels[end][labels[end] as usize].children = Some((first, beyond));
        for child in first..beyond {
            labels[end] = child;
            // The patterns from further along a line are among those from before.
            self.add_pair(labels, self.of(labels)[end].step.heading != heading)?;
        }
        Ok(())
    }

    fn trace(&self, path: &mut Path) -> Result<Progress> {
        let Some((_, labels, Pattern { bends, steps, turns })) = self.best else {
            return Ok(Progress::NoRoute);
        };
        let cells_back = |end: usize| {
            let parent = move |&index: &u32| {
                Some(self.labels[end][index as usize].parent).filter(|&it| it != index)
            };
            std::iter::successors(Some(labels[end]), parent)
                .map(move |index| self.labels[end][index as usize].step.cell)
        };
        // The labels from the goal lead toward it, so that part is traced the wrong way round first.
        let [first, last] = self.of(labels);
        path.end_at(last.step.cell);
        cells_back(1).try_for_each(|cell| path.extend_back_to(cell))?;
        path.turn_around(last.step.cell);
        bends
            .into_iter()
            .rev()
            .chain(cells_back(0))
            .try_for_each(|cell| path.extend_back_to(cell))?;
        path.key = Key::on_plain_ground(
            first.steps + steps + last.steps,
            first.turns + turns + last.turns,
        );
        Ok(Progress::Found)
    }
}
