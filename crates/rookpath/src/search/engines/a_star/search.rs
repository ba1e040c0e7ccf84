//! The search itself. It is begun, advanced as far as the budget lets it, and traced.

use super::graph::{Onward, StateBound, StateGraph, StateKeys};
use crate::geometry::{Budget, Cell, Heading, Headings, Result};
use crate::model::{
    Gear, KeyFormat, MoveModel, Neighbourhood, Objective, PackedKey, PackedState, Path, Rules,
    State,
};
use crate::search::support::{Cpu, Prioritised, Progress, RadixHeap, Task, Tiles, Tracer};

/// The work of expanding a state, with runs of a few steps.
const EXPANSION_WORK: u64 = 6;
/// The steps of long runs that add as much work again.
const STEPS_PER_EXPANSION: u32 = 32;
/// The fewest entries that are queued between two purges of the stale ones. It is small in tests, so
/// that tiny grids get there.
const LEAST_BETWEEN_PURGES: usize = if cfg!(test) { 16 } else { 1 << 18 };

#[derive(Clone, Copy)]
struct Entry {
    estimate: PackedKey,
    /// The payload is a digest of the state's key when it was queued. If its key has another digest
    /// by now, the entry is stale. A chance match only repeats some work.
    state: PackedState,
}

impl Prioritised for Entry {
    #[inline(always)]
    fn priority(&self) -> u128 {
        self.estimate.rank()
    }
}

/// Fibonacci hashing: the top bits of the product with 2⁶⁴ over the golden ratio.
#[inline(always)]
fn digest(key: PackedKey) -> u32 {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = key.rank() as u64 ^ (key.rank() >> 64) as u64;
    (folded.wrapping_mul(MULTIPLIER) >> (u64::BITS - PackedState::MAX_PAYLOAD.count_ones())) as u32
}

#[derive(Default)]
pub(crate) struct AStar {
    pub(super) keys: Tiles<PackedKey>,
    queue: RadixHeap<Entry>,
    /// Whether the starts have been queued.
    seeded: bool,
    /// How many more entries may be queued before the stale ones are dropped.
    until_purge: usize,
    /// The estimates of the first and of the latest state that were expanded.
    estimates: Option<[PackedKey; 2]>,
    /// The key of the best route so far, or the key at which to stop.
    best: PackedKey,
    /// The state in which that route ends.
    end: Option<State>,
}

impl AStar {
    /// Forgets the last search. The next one looks at the keys below `beyond` only.
    pub(crate) fn begin(&mut self, beyond: PackedKey) {
        (self.seeded, self.best, self.end) = (false, beyond, None);
        (self.until_purge, self.estimates) = (LEAST_BETWEEN_PURGES, None);
    }

    /// Whether the bound has been exact so far. Where turns come first, only they count.
    pub(crate) fn is_on_course(&self, rules: &Rules) -> bool {
        let turns = |key: PackedKey| KeyFormat::both_measures(rules).unpack(key).turns;
        let turns_first = rules.objective == Objective::Turns;
        self.estimates.is_none_or(|[first, latest]| {
            first == latest || turns_first && turns(first) == turns(latest)
        })
    }

    /// Goes on with the task, graph and bound of every call since [`Self::begin`].
    pub(crate) fn advance(
        &mut self,
        task: &Task,
        graph: &StateGraph,
        bound: &impl StateBound,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let straight = graph.moves.neighbourhood() == Neighbourhood::Straight;
        let turns_are_free =
            graph.format.turns(1) == PackedKey::ZERO && !graph.moves.has_no_turn_cells();
        cpu.run(
            #[inline(always)]
            || match (graph.moves.is_unlimited(), straight) {
                (true, _) if turns_are_free => self.run::<1, false>(task, graph, bound, budget),
                (true, true) => self.run::<4, false>(task, graph, bound, budget),
                (true, false) => self.run::<8, false>(task, graph, bound, budget),
                (false, true) => self.run::<4, true>(task, graph, bound, budget),
                (false, false) => self.run::<8, true>(task, graph, bound, budget),
            },
        )
    }

    /// Leaves the route that was found in `path`.
    pub(crate) fn trace(&self, task: &Task, path: &mut Path) -> Result<()> {
        let StateGraph { moves, format } = StateGraph::new(task);
        let end = self.end.expect("only a search that found a route is traced");
        let keys = &StateKeys { tiles: &self.keys, format };
        Tracer { moves, keys, sources: task.starts }.trace(end, path)
    }

    /// `N` is the number of keys for each cell, and `LIMITED` whether runs or bends are limited.
    #[inline(always)]
    fn run<const N: usize, const LIMITED: bool>(
        &mut self,
        task: &Task,
        graph: &StateGraph,
        bound: &impl StateBound,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let (moves, bends) = (&graph.moves, Bends::<N>::new(graph));
        if !std::mem::replace(&mut self.seeded, true) {
            self.seed::<N, LIMITED>(task, graph, bound, budget)?;
        }
        while !budget.is_used_up() {
            let Some(entry) = self.queue.pop()?.filter(|entry| entry.estimate < self.best) else {
                return Ok(if self.end.is_some() { Progress::Found } else { Progress::NoRoute });
            };
            let state @ State { cell, heading: came } = entry.state.state();
            let mut keys = [PackedKey::ZERO; N];
            keys.copy_from_slice(&self.keys.touch(cell)?[..N]);
            let key = keys[slot(N, came)];
            if digest(key) != entry.state.payload() {
                continue;
            }
            budget.spend(EXPANSION_WORK)?;
            self.estimates.get_or_insert([entry.estimate; 2])[1] = entry.estimate;
            if cell.is_among(task.goals)
                && let Some(turns) = moves.end_bend(cell, came, moves.end_facing())
                && key + graph.format.turns(turns) < self.best
            {
                (self.best, self.end) = (key + graph.format.turns(turns), Some(state));
            }
            if LIMITED {
                budget.spend(run_work(self.expand_runs(graph, bound, &bends, state, &keys)?))?;
                continue;
            }
            let directions = moves.steps_from(cell);
            self.expand_steps(graph, bound, &bends, state, (directions, Gear::Forward), &keys)?;
            // Where turns are free, a step backward saves nothing.
            if N > 1 && moves.can_reverse() {
                self.expand_steps(
                    graph,
                    bound,
                    &bends,
                    state,
                    (directions, Gear::Backward),
                    &keys,
                )?;
            }
        }
        Ok(Progress::Paused)
    }

    #[inline(always)]
    fn seed<const N: usize, const LIMITED: bool>(
        &mut self,
        task: &Task,
        graph: &StateGraph,
        bound: &impl StateBound,
        budget: &mut Budget,
    ) -> Result<()> {
        let bends = Bends::<N>::new(graph);
        self.keys.reset(task.map, N, PackedKey::INFINITE)?;
        self.queue.reset()?;
        for (index, &cell) in task.starts.iter().enumerate() {
            budget.spend_on_item(index, EXPANSION_WORK)?;
            let mut arrive =
                |state, key| self.arrive::<N, LIMITED>((&graph.moves, bound), &bends, state, key);
            if LIMITED {
                let is_start = |cell: Cell| task.start_area.is_some_and(|area| area.contains(cell));
                budget.spend(run_work(graph.first_runs(cell, is_start, arrive)?))?;
            } else {
                for heading in graph.moves.facing().iter() {
                    arrive(State { cell, heading }, PackedKey::ZERO)?;
                }
            }
        }
        Ok(())
    }

    /// Without limits, offers the steps in `directions` and one gear that can follow a state. `keys` are those
    /// of its cell.
    #[inline(always)]
    fn expand_steps<const N: usize>(
        &mut self,
        graph: &StateGraph,
        bound: &impl StateBound,
        bends: &Bends<N>,
        State { cell, heading: came }: State,
        (mut directions, gear): (Headings, Gear),
        keys: &[PackedKey; N],
    ) -> Result<()> {
        let (moves, key) = (&graph.moves, keys[slot(N, came)]);
        if !moves.allows_turns(cell) {
            directions = directions.filter(|direction| gear.apply(direction) == came);
        }
        for direction in directions.iter() {
            let heading = gear.apply(direction);
            // Another arrival that faces this way more cheaply takes the step itself.
            let facing = keys[slot(N, heading)];
            if facing == key + bends.between(came, heading) {
                let next = State { cell: cell.ahead(direction, 1), heading };
                let key = facing + graph.step(cell, direction, gear);
                self.arrive::<N, false>((moves, bound), bends, next, key)?;
            }
        }
        Ok(())
    }

    /// Under limits, offers the runs that can follow one that ends in a state. `keys` are those of its
    /// cell. Returns the steps taken.
    #[inline(always)]
    fn expand_runs<const N: usize>(
        &mut self,
        graph: &StateGraph,
        bound: &impl StateBound,
        bends: &Bends<N>,
        State { cell, heading: came }: State,
        keys: &[PackedKey; N],
    ) -> Result<u32> {
        let ((least, most), key) = (graph.moves.new_run(), keys[slot(N, came)]);
        // Of the runs that end on a cell, only the best one for a heading needs to go on there.
        let is_outdone = |heading: Heading| {
            graph.moves.allows_turns(cell)
                && bends.least_departure(graph, keys, heading) < key + bends.between(came, heading)
                && (heading != came || least == 1)
        };
        let headings = graph.moves.steps_from(cell).iter().filter(|&h| !is_outdone(h)).collect();
        graph.runs(
            cell,
            Some(came),
            headings,
            #[inline(always)]
            |next, run| {
                self.arrive::<N, true>((&graph.moves, bound), bends, next, key + run)?;
                let dominated = most > least && graph.moves.allows_turns(next.cell) && {
                    let keys = self.keys.touch(next.cell)?;
                    bends.least_departure(graph, keys, next.heading) <= key + run
                };
                Ok(if dominated { Onward::Dominated } else { Onward::Useful })
            },
        )
    }

    /// Queues `state`, if `key` is the best way there so far.
    #[inline(always)]
    fn arrive<const N: usize, const LIMITED: bool>(
        &mut self,
        (moves, bound): (&MoveModel, &impl StateBound),
        bends: &Bends<N>,
        state: State,
        key: PackedKey,
    ) -> Result<()> {
        let (keys, own) = (&mut self.keys.touch(state.cell)?[..N], slot(N, state.heading));
        if key >= keys[own] {
            return Ok(());
        }
        keys[own] = key;
        if LIMITED {
            self.until_purge -= 1;
            if self.until_purge == 0 {
                self.purge_stale_entries();
            }
        } else if moves.allows_turns(state.cell) {
            for (slots, &bend) in bends.0.iter().enumerate().skip(1) {
                let other = &mut keys[(own + slots) % N];
                *other = (key + bend).min(*other);
            }
        }
        let estimate = key + bound.key_left(state);
        self.queue.push(Entry { estimate, state: PackedState::new(state, digest(key)) })
    }

    /// Long runs lower one state's key many times, and each time leaves an entry behind.
    #[inline(never)]
    fn purge_stale_entries(&mut self) {
        let left = self.queue.retain(|entry| {
            self.keys
                .of(entry.state.state())
                .is_some_and(|key| digest(key) == entry.state.payload())
        });
        self.until_purge = left.max(LEAST_BETWEEN_PURGES);
    }
}

#[inline(always)]
fn run_work(steps: u32) -> u64 {
    u64::from(steps / STEPS_PER_EXPANSION) * EXPANSION_WORK
}

#[inline(always)]
fn slot(keys_per_cell: usize, heading: Heading) -> usize {
    Tiles::<PackedKey>::slot(keys_per_cell, heading)
}

/// The key of a bend, by how many of a cell's `N` slots it goes clockwise.
struct Bends<const N: usize>([PackedKey; N]);

impl<const N: usize> Bends<N> {
    #[inline(always)]
    fn new(graph: &StateGraph) -> Self {
        Self(std::array::from_fn(|slots| graph.format.turns(slots.min(N - slots) as u32)))
    }

    #[inline(always)]
    fn between(&self, from: Heading, to: Heading) -> PackedKey {
        self.0[(N + slot(N, to) - slot(N, from)) % N]
    }

    /// The least key with which a new run can begin on `heading`, given a cell's `keys` under limits.
    #[inline(always)]
    fn least_departure(
        &self,
        graph: &StateGraph,
        keys: &[PackedKey],
        heading: Heading,
    ) -> PackedKey {
        let mut least = PackedKey::INFINITE;
        for (turns, &bend) in self.0.iter().enumerate().take(N / 2 + 1).skip(1) {
            if graph.moves.allows_bend(turns as u32) {
                let [left, right] =
                    [N - turns, turns].map(|slots| keys[(slot(N, heading) + slots) % N]);
                least = least.min(left.min(right).saturating_add(bend));
            }
        }
        least
    }
}
