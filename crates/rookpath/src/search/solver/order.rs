//! The best way through some stops, by dynamic programming over *poses*: a stop and a heading there.
//!
//! In any order, this is the algorithm of Held and Karp ("A dynamic programming approach to sequencing
//! problems", 1962), whose states are a set of stops that have been visited and the last pose.

use crate::geometry::{Budget, Heading, Result, memory};
use crate::map::bits;
use crate::model::{KeyFormat, Neighbourhood, PackedKey};

/// The sums that are compared in one unit of work.
const SUMS_PER_UNIT: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) stop: usize,
    pub(super) heading: Heading,
    /// Whether the stop's cell allows turns.
    pub(super) can_turn: bool,
}

/// What a bend adds to a key.
#[derive(Clone, Copy)]
pub(super) struct Bends(pub(super) KeyFormat, pub(super) Neighbourhood);

impl Bends {
    /// The indices of those of one stop's `poses` that are worth leaving from, given their `keys`. A pose
    /// is not if turning on the spot from another does as well, since the next leg may begin with that.
    #[inline]
    pub(super) fn worth_leaving(
        self,
        poses: &[Pose],
        keys: &[PackedKey],
    ) -> impl Iterator<Item = usize> {
        let turned = move |from: usize, to: usize| {
            keys[from]
                .saturating_add(self.0.turns(self.1.turns(poses[from].heading, poses[to].heading)))
        };
        let is_outdone = move |own| {
            (0..poses.len()).any(|other| other != own && turned(other, own) <= keys[own])
        };
        (0..poses.len()).filter(move |&own| {
            keys[own] != PackedKey::INFINITE && !(poses[own].can_turn && is_outdone(own))
        })
    }
}

/// The keys of all legs, which are infinite where there is none.
pub(super) struct Legs {
    pub(super) bends: Bends,
    /// By rising stop, and some for each.
    pub(super) poses: Vec<Pose>,
    pub(super) from_start: Vec<PackedKey>,
    /// A row for each pose that a leg leaves from.
    pub(super) between: Vec<PackedKey>,
    pub(super) to_goal: Vec<PackedKey>,
}

/// Held and Karp's table. A set of stops has a bit for each.
struct Table<'a> {
    legs: &'a Legs,
    /// Where each stop's poses begin, and where the last one's end.
    firsts: Vec<usize>,
    /// For each set of other stops that were visited before, the best key of arriving in each pose.
    keys: Vec<PackedKey>,
}

impl Legs {
    /// The poses of the best tour, unless there is none.
    pub(super) fn best_order(&self, budget: &mut Budget) -> Result<Option<Vec<Pose>>> {
        let (count, stops) = (self.poses.len(), self.poses[self.poses.len() - 1].stop + 1);
        let firsts = (0..=stops).map(|stop| self.poses.partition_point(|pose| pose.stop < stop));
        let keys = budget.filled(count << (stops - 1), PackedKey::INFINITE)?;
        let mut table = Table { legs: self, firsts: firsts.collect(), keys };
        table.keys[..count].copy_from_slice(&self.from_start);

        let (all, mut ends) = ((1 << stops) - 1, Vec::new());
        for visited in 1..all {
            table.ends_of(visited, &mut ends);
            budget.spend((ends.len() * count / SUMS_PER_UNIT) as u64)?;
            for stop in bits(all & !visited).map(|stop| stop as usize) {
                let row = table.row(visited, stop);
                for pose in table.firsts[stop]..table.firsts[stop + 1] {
                    let arrivals = ends
                        .iter()
                        .map(|&(end, key)| key.saturating_add(self.between[end * count + pose]));
                    table.keys[row + pose] = arrivals.fold(PackedKey::INFINITE, PackedKey::min);
                }
            }
        }

        let (mut order, mut visited) = (memory::with_capacity(stops)?, all);
        let mut onward = self.to_goal.clone();
        while visited != 0 {
            table.ends_of(visited, &mut ends);
            // Among ties the highest stop comes last, which keeps to the given order where that is free.
            let totals =
                ends.iter().rev().map(|&(end, key)| (key.saturating_add(onward[end]), end));
            let best = totals.min_by_key(|&(total, _)| total);
            let Some((_, last)) = best.filter(|&(total, _)| total != PackedKey::INFINITE) else {
                return Ok(None);
            };
            order.push(self.poses[last]);
            visited &= !(1 << self.poses[last].stop);
            onward = self.between.iter().copied().skip(last).step_by(count).collect();
        }
        order.reverse();
        Ok(Some(order))
    }
}

impl Table<'_> {
    /// Where the keys of arriving at `stop` after a set of others begin. Its own bit is squeezed out.
    #[inline]
    fn row(&self, visited: u64, stop: usize) -> usize {
        let others = visited >> (stop + 1) << stop | visited & ((1 << stop) - 1);
        others as usize * self.legs.poses.len()
    }

    /// Lists the poses in which a tour of the `visited` stops ends and is worth going on, with their keys.
    fn ends_of(&self, visited: u64, ends: &mut Vec<(usize, PackedKey)>) {
        ends.clear();
        for stop in bits(visited).map(|stop| stop as usize) {
            let (first, end) = (self.firsts[stop], self.firsts[stop + 1]);
            let keys = &self.keys[self.row(visited, stop)..][first..end];
            let worthy = self.legs.bends.worth_leaving(&self.legs.poses[first..end], keys);
            ends.extend(worthy.map(|own| (first + own, keys[own])));
        }
    }
}
