//! Running the engine of a route's plan, with its graph and its bounds.

use super::planner::Method;
use super::scratch::{Engines, Scratch, Solver};
use crate::geometry::{Budget, Result};
use crate::model::PackedKey;
use crate::search::bounds::combined::CombinedBound;
use crate::search::bounds::flood::FloodBound;
use crate::search::bounds::landmarks::LandmarkBound;
use crate::search::bounds::open_ground::{OpenGround, OpenOctileGround};
use crate::search::engines::a_star::StateGraph;
use crate::search::engines::corner::octile::Scanner;
use crate::search::engines::corner::straight::ScannedGraph;
use crate::search::engines::corner::{CornerSearch, Graph, Node, NodeBound};
use crate::search::indexes::Landmarks;
use crate::search::plan::{Engine, RoutePlan};
use crate::search::support::{Cpu, Progress, Task};

/// Which search an engine is to work on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// A new one, with only the bounds that take no search of their own.
    Begin,
    /// The same, with no stored graph.
    BeginUnprepared,
    /// That one, from where it paused.
    Resume,
    /// A new one, with the bound of the flood or the backward search that has just ended.
    BeginWithFlood,
    BeginWithBackward,
}

impl Solver<'_, '_> {
    /// Leaves the route in the scratch's path, if that `engine` has found one.
    pub(super) fn trace(
        &mut self,
        task: &Task,
        engine: Engine,
        progress: Progress,
    ) -> Result<Progress> {
        let Engines { corner, octile, a_star, path, .. } = &mut self.scratch.engines;
        match (progress, engine) {
            (Progress::Found, Engine::CornerSearch) => corner.trace(task, path)?,
            (Progress::Found, Engine::OctileSearch) => octile.trace(task, path)?,
            (Progress::Found, Engine::AStar) => a_star.trace(task, path)?,
            _ => {}
        }
        Ok(progress)
    }

    pub(super) fn search(
        &mut self,
        task: &Task,
        plan: &RoutePlan,
        phase: Phase,
    ) -> Result<Progress> {
        let (Scratch { cpu, planner, engines, .. }, budget) =
            (&mut *self.scratch, &mut *self.budget);
        let Engines { corner, octile, a_star, flood, backward, nodes, .. } = engines;
        let flood = (phase == Phase::BeginWithFlood).then_some(FloodBound { flood, map: task.map });
        let open_ground = || OpenGround::new(&task.rules, task.goals);
        match plan.engine {
            Engine::CornerSearch => match self.indexes.straight_graph() {
                Some(graph) => {
                    planner.record(Method::StoredCornerSearch);
                    let bound = (open_ground(), flood);
                    search_stored(corner, task, (graph, bound), (phase, plan, *cpu), nodes, budget)
                }
                None => {
                    planner.record(Method::CornerSearch);
                    let bound = (open_ground(), flood);
                    search_corners(corner, task, (&ScannedGraph, &bound), (phase, *cpu), budget)
                }
            },
            Engine::OctileSearch => match self
                .indexes
                .octile_graph(task.rules.neighbourhood)
                .filter(|_| phase != Phase::BeginUnprepared)
            {
                Some(graph) => {
                    planner.record(Method::StoredOctileSearch);
                    let bound = OpenOctileGround(open_ground());
                    search_stored(octile, task, (graph, bound), (phase, plan, *cpu), nodes, budget)
                }
                None => {
                    planner.record(Method::OctileSearch);
                    let graph = Scanner::new(task.map, task.rules.neighbourhood)?;
                    let bound = OpenOctileGround(open_ground());
                    search_corners(octile, task, (&graph, &bound), (phase, *cpu), budget)
                }
            },
            Engine::AStar => {
                planner.record(Method::AStar);
                let graph = StateGraph::new(task);
                if !task.goals.iter().any(|&goal| graph.moves.can_end_on(goal)) {
                    return Ok(Progress::NoRoute);
                }
                let backward =
                    (phase == Phase::BeginWithBackward).then(|| backward.bound(task)).flatten();
                let bound = CombinedBound::new(task, flood, backward);
                if phase != Phase::Resume {
                    a_star.begin(PackedKey::INFINITE);
                }
                a_star.advance(task, &graph, &bound, *cpu, budget)
            }
        }
    }
}

/// As [`search_corners`], with the graph's landmarks beside the other `bound`.
fn search_stored<G: Graph + Landmarks>(
    search: &mut CornerSearch<G::Geometry>,
    task: &Task,
    (graph, bound): (&G, impl NodeBound),
    (phase, plan, cpu): (Phase, &RoutePlan, Cpu),
    buffer: &mut Vec<Node>,
    budget: &mut Budget,
) -> Result<Progress> {
    let landmarks = cpu.run(
        #[inline(always)]
        || LandmarkBound::new(graph, task, plan.work_limit, buffer),
    )?;
    search_corners(search, task, (graph, &(bound, landmarks)), (phase, cpu), budget)
}

fn search_corners<G: Graph>(
    search: &mut CornerSearch<G::Geometry>,
    task: &Task,
    (graph, bound): (&G, &impl NodeBound),
    (phase, cpu): (Phase, Cpu),
    budget: &mut Budget,
) -> Result<Progress> {
    cpu.run(
        #[inline(always)]
        || {
            if phase != Phase::Resume {
                search.begin(task, graph, bound, budget)?;
            }
            search.advance(task, graph, bound, budget)
        },
    )
}
