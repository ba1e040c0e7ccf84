//! The best route through some stops.
//!
//! The heading is carried from leg to leg, so the best legs need not make the best whole. This first
//! measures the legs between poses, then picks a pose for each stop, and then finds those legs' routes.

use super::order::{Bends, Legs, Pose};
use super::scratch::Solver;
use crate::geometry::{Cell, Headings, Result, memory};
use crate::model::{KeyFormat, Outline, PackedKey, Route, Rules, Stage, Stop};
use crate::search::support::{FieldTask, Target, Task};

/// A task with its stops, which are on free cells.
#[derive(Clone, Copy)]
struct Tour<'a> {
    task: &'a Task<'a>,
    stops: &'a [Stop],
    bends: Bends,
}

impl<'a> Tour<'a> {
    fn poses_at(self, stop: usize) -> impl Iterator<Item = Pose> {
        let Stop { cell, headings } = self.stops[stop];
        let can_turn = self.task.map.allows_turns(cell);
        let headings = headings.unwrap_or(self.task.rules.neighbourhood.headings());
        headings.iter().map(move |heading| Pose { stop, heading, can_turn })
    }

    /// The cells and headings at one end of a leg. Without a pose, they are the task's starts or goals.
    fn end(self, pose: Option<Pose>, is_goal: bool) -> (&'a [Cell], Headings) {
        match pose {
            Some(pose) => (std::slice::from_ref(&self.stops[pose.stop].cell), pose.heading.into()),
            None if is_goal => (self.task.goals, self.task.rules.end_facing),
            None => (self.task.starts, self.task.rules.facing),
        }
    }

    /// The search from `pose`; or without one from the starts, or `backward` from the goals.
    fn search(self, pose: Option<Pose>, backward: bool) -> FieldTask<'a> {
        let ((sources, facing), Task { map, rules, .. }) = (self.end(pose, backward), *self.task);
        let rules = if backward { rules } else { Rules { facing, ..rules } };
        FieldTask { map, rules, sources, backward, within: f64::INFINITY }
    }
}

impl Solver<'_, '_> {
    /// There is one stop at least. The task has no limits on turns, runs or bends.
    pub(crate) fn tour(
        &mut self,
        task: &Task,
        stops: &[Stop],
        any_order: bool,
    ) -> Result<Option<Route>> {
        let bends = Bends(KeyFormat::both_measures(&task.rules), task.rules.neighbourhood);
        let tour = Tour { task, stops, bends };
        let poses = match any_order && stops.len() > 1 {
            true => self.poses_in_any_order(tour)?,
            false => self.poses_in_turn(tour)?,
        };
        poses.map(|poses| self.join_legs(tour, &poses)).transpose()
    }

    /// The keys of the legs between the sources of `search` and each of `poses`.
    fn legs(&mut self, tour: Tour, search: FieldTask, poses: &[Pose]) -> Result<Vec<PackedKey>> {
        let target = |pose: &Pose| Target {
            cell: tour.stops[pose.stop].cell,
            headings: pose.heading.into(),
        };
        self.keys_at(&search, &poses.iter().map(target).collect::<Vec<_>>())
    }

    fn poses_in_turn(&mut self, tour: Tour) -> Result<Option<Vec<Pose>>> {
        // Each pose that is worth leaving from, with its key and the index of the pose before it.
        let mut reached: Vec<(Option<Pose>, PackedKey, usize)> = vec![(None, PackedKey::ZERO, 0)];
        let mut latest = 0..1;
        for stop in 0..tour.stops.len() {
            let poses: Vec<_> = tour.poses_at(stop).collect();
            let (mut keys, mut before) =
                (vec![PackedKey::INFINITE; poses.len()], vec![0; poses.len()]);
            for from in latest {
                let (pose, so_far, _) = reached[from];
                for (to, leg) in
                    self.legs(tour, tour.search(pose, false), &poses)?.into_iter().enumerate()
                {
                    if so_far.saturating_add(leg) < keys[to] {
                        (keys[to], before[to]) = (so_far + leg, from);
                    }
                }
            }
            let first = reached.len();
            for own in tour.bends.worth_leaving(&poses, &keys) {
                memory::push(&mut reached, (Some(poses[own]), keys[own], before[own]))?;
            }
            latest = first..reached.len();
        }
        let last_poses: Vec<_> = reached[latest.clone()].iter().filter_map(|last| last.0).collect();
        let last_legs = self.legs(tour, tour.search(None, true), &last_poses)?;
        let totals =
            latest.zip(last_legs).map(|(last, leg)| (reached[last].1.saturating_add(leg), last));
        let Some((_, last)) = totals.min().filter(|&(total, _)| total != PackedKey::INFINITE)
        else {
            return Ok(None);
        };
        let back = std::iter::successors(Some(last), |&index| Some(reached[index].2));
        let mut poses =
            memory::collected(tour.stops.len(), back.map_while(|index| reached[index].0))?;
        poses.reverse();
        Ok(Some(poses))
    }

    fn poses_in_any_order(&mut self, tour: Tour) -> Result<Option<Vec<Pose>>> {
        let all: Vec<_> = (0..tour.stops.len()).flat_map(|stop| tour.poses_at(stop)).collect();
        let from_start = self.legs(tour, tour.search(None, false), &all)?;
        let to_goal = self.legs(tour, tour.search(None, true), &all)?;
        // A pose that no tour can have would keep every search going to the end of the map.
        let is_of_use =
            |&index: &usize| from_start[index].max(to_goal[index]) != PackedKey::INFINITE;
        let kept = || (0..all.len()).filter(is_of_use);
        let poses: Vec<_> = kept().map(|index| all[index]).collect();
        if poses.chunk_by(|a, b| a.stop == b.stop).count() < tour.stops.len() {
            return Ok(None);
        }
        let mut between = memory::with_capacity(poses.len().pow(2))?;
        for &pose in &poses {
            between.extend(self.legs(tour, tour.search(Some(pose), false), &poses)?);
        }
        let [from_start, to_goal] =
            [&from_start, &to_goal].map(|keys| kept().map(|index| keys[index]).collect());
        Legs { bends: tour.bends, poses, from_start, between, to_goal }.best_order(self.budget)
    }

    fn join_legs(&mut self, tour: Tour, poses: &[Pose]) -> Result<Route> {
        let (Task { map, rules, .. }, mut whole, mut from) = (*tour.task, None, None);
        for to in poses.iter().copied().map(Some).chain([None]) {
            let ((starts, facing), (goals, end_facing)) =
                (tour.end(from, false), tour.end(to, true));
            let leg = Task::new(map, Rules { facing, end_facing, ..rules }, starts, goals);
            let leg = self.route(&leg)?.expect("this leg has been measured");
            let whole = whole.get_or_insert_with(|| Outline::at(leg.start(), leg.start_heading()));
            whole.append(&leg)?;
            if let Some(Pose { stop, heading, .. }) = to {
                whole.push(Stage::Stop { number: stop as u32, heading })?;
            }
            from = to;
        }
        Route::of_outline(map, &rules, &whole.expect("there is a first leg"))
    }
}
