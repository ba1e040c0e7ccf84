//! The Pareto search: the routes that no other beats on both cost and turns. It is bi-objective A*
//! (Hernández et al., "A simple and fast bi-objective search algorithm", 2020).
//!
//! Labels are taken by rising cost, so one is worth keeping only if it has fewer turns than all that
//! were taken at its state before. Each route found lowers the limit on turns for the rest.

use crate::geometry::{Budget, Cell, Heading, Result, memory};
use crate::map::MapTraits;
use crate::model::{KeyFormat, Objective, PackedKey, PackedState, Path, Rules, State};
use crate::search::support::{Prioritised, RadixHeap, Task, Tiles};

/// The work of offering one label to the queue.
const OFFER_WORK: u64 = 2;

/// Whether cost and turns are what it trades. The graph answers for the moves.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective,
        weights: _,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood: _,
        max_turns: _,
        run_limits: _,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps: _, no_turn_cells: _ } = traits;
    objective != Objective::Turns
}

/// The corner search's graph. A state's heading is that of the run that came to it, and keys are in the
/// format [`KeyFormat::both_measures`].
pub(crate) trait ParetoGraph {
    /// Calls `to` with the first states of the routes from `start`.
    fn depart(&self, start: Cell, to: impl FnMut(State, PackedKey) -> Result<()>) -> Result<()>;

    /// Calls `to` with each edge from a state, and `finish` with each way from there to a goal.
    fn expand(
        &self,
        from: State,
        to: impl FnMut(State, PackedKey) -> Result<()>,
        finish: impl FnMut(Cell, PackedKey) -> Result<()>,
    ) -> Result<()>;

    /// Consistent lower bounds on both the cost and the turns that are left.
    fn bound(&self, from: State) -> PackedKey;

    /// The cell where the edge from a state to `next` bends; either end if it is straight.
    fn bend(&self, from: State, next: Cell) -> Cell;
}

/// One way to reach a state. Its payload is the index of the label before; the starts come first.
type Label = PackedState;

#[derive(Clone, Copy)]
struct Entry {
    estimate: PackedKey,
    label: Label,
}

impl Prioritised for Entry {
    #[inline(always)]
    fn priority(&self) -> u128 {
        self.estimate.rank()
    }
}

/// A way to a goal that is not yet known to be on the front.
struct Candidate {
    key: PackedKey,
    last_label: usize,
    goal: Cell,
}

#[derive(Default)]
pub(crate) struct ParetoSearch {
    /// The labels that were expanded.
    labels: Vec<Label>,
    open: OpenLabels,
    /// None beats another, and the cheapest is last.
    candidates: Vec<Candidate>,
}

/// The queue, and what decides whether a label is worth a place in it.
#[derive(Default)]
struct OpenLabels {
    queue: RadixHeap<Entry>,
    /// For each state, the fewest turns of a label that was expanded there.
    fewest_turns: Tiles<u32>,
    /// A route is of use only if it has fewer turns than this.
    turn_limit: u32,
}

impl ParetoSearch {
    /// Calls `found` with the routes of the front that keep to `max_turns`, by rising cost, for as
    /// long as it returns `true`.
    pub(crate) fn run(
        &mut self,
        task: &Task,
        graph: &impl ParetoGraph,
        (path, budget): (&mut Path, &mut Budget),
        mut found: impl FnMut(&Path) -> Result<bool>,
    ) -> Result<()> {
        let Self { labels, open, candidates } = self;
        let neighbourhood = task.rules.neighbourhood;
        open.fewest_turns.reset(task.map, neighbourhood.headings().iter().count(), u32::MAX)?;
        open.queue.reset()?;
        open.turn_limit = task.rules.max_turns.map_or(u32::MAX, |most| most.saturating_add(1));
        labels.clear();
        candidates.clear();
        for &cell in task.starts {
            let parent = add_label(labels, Label::new(State { cell, heading: Heading::North }, 0))?;
            graph.depart(cell, |to, key| open.offer(graph, Label::new(to, parent), key, budget))?;
        }
        loop {
            let entry = open.queue.pop()?;
            let least = entry.map_or(PackedKey::INFINITE, |entry| entry.estimate);
            while let Some(candidate) = candidates.pop_if(|candidate| candidate.key <= least) {
                if candidate.key.secondary_turns() < open.turn_limit {
                    open.turn_limit = candidate.key.secondary_turns();
                    trace(task, graph, labels, &candidate, path)?;
                    if !found(path)? {
                        return Ok(());
                    }
                }
            }
            let Some(Entry { estimate, label }) = entry else { return Ok(()) };
            budget.spend(1)?;
            if estimate.secondary_turns() >= open.turn_limit {
                continue;
            }
            let key = estimate - graph.bound(label.state());
            if !open.settle(label.state(), key.secondary_turns())? {
                continue;
            }
            let parent = add_label(labels, label)?;
            graph.expand(
                label.state(),
                |to, edge| open.offer(graph, Label::new(to, parent), key + edge, budget),
                |goal, edge| {
                    let last_label = parent as usize;
                    add_candidate(candidates, Candidate { key: key + edge, last_label, goal })
                },
            )?;
        }
    }
}

impl OpenLabels {
    #[inline(always)]
    fn offer(
        &mut self,
        graph: &impl ParetoGraph,
        label: Label,
        key: PackedKey,
        budget: &mut Budget,
    ) -> Result<()> {
        budget.spend(OFFER_WORK)?;
        let state = label.state();
        if self.fewest_turns.of(state).is_some_and(|fewest| fewest <= key.secondary_turns()) {
            return Ok(());
        }
        let estimate = key + graph.bound(state);
        if estimate.secondary_turns() >= self.turn_limit {
            return Ok(());
        }
        self.queue.push(Entry { estimate, label })
    }

    /// Records a label that has left the queue, unless a cheaper one there had no more turns.
    #[inline(always)]
    fn settle(&mut self, State { cell, heading }: State, turns: u32) -> Result<bool> {
        let fewest = self.fewest_turns.touch(cell)?;
        let own = Tiles::<u32>::slot(fewest.len(), heading);
        if fewest[own] <= turns {
            return Ok(false);
        }
        fewest[own] = turns;
        Ok(true)
    }
}

/// Returns the label's index.
#[inline(always)]
fn add_label(labels: &mut Vec<Label>, label: Label) -> Result<u32> {
    if labels.len() > Label::MAX_PAYLOAD as usize {
        return Err(memory::exhausted(size_of_val(labels.as_slice())));
    }
    memory::push(labels, label)?;
    Ok(labels.len() as u32 - 1)
}

fn add_candidate(candidates: &mut Vec<Candidate>, new: Candidate) -> Result<()> {
    let beats = |a: &Candidate, b: &Candidate| {
        a.key <= b.key && a.key.secondary_turns() <= b.key.secondary_turns()
    };
    if !candidates.iter().any(|old| beats(old, &new)) {
        candidates.retain(|old| !beats(&new, old));
        memory::reserve(candidates, 1)?;
        candidates.insert(candidates.partition_point(|old| old.key > new.key), new);
    }
    Ok(())
}

fn trace(
    task: &Task,
    graph: &impl ParetoGraph,
    labels: &[Label],
    candidate: &Candidate,
    path: &mut Path,
) -> Result<()> {
    path.end_at(candidate.goal);
    path.key = KeyFormat::both_measures(&task.rules).unpack(candidate.key);
    let (mut index, mut next) = (candidate.last_label, candidate.goal);
    while index >= task.starts.len() {
        let label = labels[index];
        path.extend_back_to(graph.bend(label.state(), next))?;
        (index, next) = (label.payload() as usize, label.cell());
    }
    path.extend_back_to(task.starts[index])
}
