//! The corner graph as the Pareto search sees it.

use super::goals::Goals;
use super::graph::{departures, ray_limit, scan};
use super::node::{Distance, Node, NodeBound};
use super::search::CornerSearch;
use crate::geometry::{Budget, Cell, ONE, Result};
use crate::model::{KeyFormat, PackedKey, State};
use crate::search::engines::pareto::ParetoGraph;
use crate::search::support::Task;

struct Corners<'a, B> {
    task: Task<'a>,
    format: KeyFormat,
    goals: &'a Goals,
    bound: B,
}

impl CornerSearch {
    pub(crate) fn pareto_graph<'a, B: NodeBound>(
        &'a mut self,
        task: &Task<'a>,
        bound: B,
        budget: &mut Budget,
    ) -> Result<impl ParetoGraph + use<'a, B>> {
        self.goals.reset(task, budget)?;
        let format = KeyFormat::both_measures(&task.rules);
        Ok(Corners { task: *task, format, goals: &self.goals, bound })
    }
}

impl<B> Corners<'_, B> {
    fn key(&self, Distance { steps, turns }: Distance) -> PackedKey {
        self.format.distance(steps.into(), ONE) + self.format.turns(turns)
    }
}

impl<B: NodeBound> ParetoGraph for Corners<'_, B> {
    fn depart(
        &self,
        start: Cell,
        mut to: impl FnMut(State, PackedKey) -> Result<()>,
    ) -> Result<()> {
        departures(&self.task, start).try_for_each(|(ray, first)| to(ray.state(), self.key(first)))
    }

    fn expand(
        &self,
        from: State,
        mut to: impl FnMut(State, PackedKey) -> Result<()>,
        mut finish: impl FnMut(Cell, PackedKey) -> Result<()>,
    ) -> Result<()> {
        let (task, node) = (&self.task, Node::new(from.cell, from.heading));
        let behind = from.cell.ahead(from.heading, -1);
        let is_ray = task.start_area.is_some_and(|starts| starts.contains(behind));
        let limit = if is_ray { ray_limit(task, node).map(|cells| cells.max(1)) } else { None };
        let edge = |next: Node| to(next.state(), self.key(node.edge_to(next)));
        let reach = scan(task.map, node, limit, edge)?;
        self.goals.finishes(node, reach, |goal, rest| finish(goal, self.key(rest)))
    }

    fn bound(&self, from: State) -> PackedKey {
        self.key(self.bound.distance_left(Node::new(from.cell, from.heading)))
    }

    fn bend(&self, from: State, next: Cell) -> Cell {
        Node::new(from.cell, from.heading).bend_toward(next)
    }
}
