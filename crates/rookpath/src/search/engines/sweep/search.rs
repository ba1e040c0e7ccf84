//! The search over tiles. It is begun, and advanced as far as the budget lets it.

use std::collections::BinaryHeap;
use std::marker::PhantomData;

use super::layout::Layout;
use super::scale::{Measures, Scale, Width};
use super::store::{Keep, Store, Tile};
use super::trace::Resettled;
use super::visit::Visits;
use super::workspace::Workspace;
use crate::geometry::{Budget, Cell, ONE, Result, memory};
use crate::map::{CellMap, Counts};
use crate::model::{Field, KeyFormat, MoveModel, PackedKey, Path, Rules, State};
use crate::search::support::{Cpu, GoalBox, Progress, Target, Tracer};

/// A heuristic for the sweep. Unlike that of A*, it need not be consistent.
pub(crate) trait Guide {
    /// A lower bound on what the way from `cell` to a target adds to a key.
    fn key_left(&self, scale: &Scale, cell: Cell) -> u64;
}

/// What is the same in every call from [`Sweep::begin`] on.
#[derive(Clone, Copy)]
pub(crate) struct SweepTask<'a> {
    pub(crate) moves: MoveModel<'a>,
    /// Those of the moves.
    pub(crate) rules: Rules,
    pub(crate) measures: Measures,
    /// The highest first measure that is of interest.
    pub(crate) within: f64,
    /// Free cells in reading order, as are the `targets`. Without those, it finds a field.
    pub(crate) sources: &'a [Cell],
    pub(crate) targets: &'a [Cell],
    /// If there are any, it finds the key of each of these, and not the best route to any target. They are
    /// on the `targets`, in the same order.
    pub(crate) each: &'a [Target],
    /// Boxes that every route of interest ends in, if there are any. The distance to them is a bound.
    pub(crate) toward: &'a [GoalBox],
    /// A better bound than that.
    pub(crate) guide: Option<&'a dyn Guide>,
    pub(crate) keep: Keep,
}

impl SweepTask<'_> {
    /// A guess at the steps of the longest route that it will find.
    pub(super) fn steps(&self) -> u64 {
        let (map, source) = (self.moves.map(), self.sources[0]);
        let far_corner =
            [(source.x, map.width()), (source.y, map.height())].map(|(at, side)| at.max(side - at));
        let targets = self.targets.iter().take(self.each.len().max(1));
        let steps = targets.map(|target| source.x.abs_diff(target.x) + source.y.abs_diff(target.y));
        u64::from(steps.max().unwrap_or(far_corner[0] + far_corner[1])).min(self.within as u64)
    }
}

/// The keys that a sweep has found.
pub(crate) struct Swept {
    pub(super) store: Store,
    pub(super) layout: Layout,
    /// That of the keys which the store keeps.
    pub(super) kept: Option<Layout>,
    /// Each cell's least key, in place of those.
    pub(super) field: Option<Counts>,
    pub(crate) scale: Scale,
}

#[derive(Default)]
pub(crate) struct Sweep {
    /// `None` until a search has begun.
    swept: Option<Swept>,
    frontier: Frontier,
    workspace: Workspace,
    /// Whether no scale is left that could hold the keys.
    too_wide: bool,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// An inverted priority above a tile's index, since one integer compares without a branch. Among ties
    /// the newest tile comes first, which makes a search run straight across a plateau.
    queue: BinaryHeap<u128>,
    /// The priority of the last tile that was taken. Every key whose estimate is lower is final.
    radius: u64,
    /// The key of the best route so far, or the key at which to stop.
    pub(super) best: u64,
    /// The state in which that route ends.
    pub(super) end: Option<State>,
    /// The least key so far of [each](SweepTask::each) target.
    keys: Vec<u64>,
    unreached: usize,
}

impl Frontier {
    /// The index of the tile to visit next, unless none is left that can matter.
    #[inline(always)]
    pub(super) fn next_tile(&mut self, tiles: &mut [Tile]) -> Option<usize> {
        while let Some(&entry) = self.queue.peek() {
            let (priority, index) = (!(entry >> u64::BITS) as u64, entry as u32);
            self.radius = priority;
            if priority >= self.best {
                return None;
            }
            self.queue.pop();
            let tile = &mut tiles[index as usize];
            if priority == tile.priority {
                tile.priority = Tile::IDLE;
                return Some(index as usize);
            }
        }
        self.radius = u64::MAX;
        None
    }

    /// Offers `key` to the target at `index`. Once all have one, the highest is the key at which to stop.
    pub(super) fn reach(&mut self, index: usize, key: u64) {
        let is_first = self.keys[index] == u64::MAX;
        self.keys[index] = self.keys[index].min(key);
        self.unreached -= usize::from(is_first);
        if is_first && self.unreached == 0 {
            self.best = self.keys.iter().copied().fold(0, u64::max);
        }
    }

    /// Queues the tile at `index`, unless it is due sooner already or cannot matter.
    #[inline(always)]
    pub(super) fn wake(&mut self, index: usize, tile: &mut Tile, estimate: u64) -> Result<()> {
        let priority = estimate.max(self.radius);
        if priority >= tile.priority {
            return Ok(());
        }
        tile.priority = priority;
        self.queue
            .try_reserve(1)
            .map_err(|_| memory::exhausted(self.queue.len() * size_of::<u128>()))?;
        self.queue.push(u128::from(!priority) << u64::BITS | index as u128);
        Ok(())
    }
}

impl Sweep {
    /// Forgets the last search, and begins on the first scale from `narrowest` on that may do.
    pub(crate) fn begin(
        &mut self,
        task: &SweepTask,
        narrowest: Width,
        budget: &mut Budget,
    ) -> Result<()> {
        let scale = Scale::choose(task, narrowest);
        self.too_wide = scale.is_none();
        let Some(scale) = scale else { return Ok(()) };
        let layout = Layout::new(&task.moves, &scale);
        let mut store = self.swept.take().map(|swept| swept.store).unwrap_or_default();
        let kept = match task.keep {
            Keep::Nothing => None,
            Keep::Field(_) if scale.width == Width::Narrow => None,
            Keep::Least(_) | Keep::Field(_) => Some(Layout::Cells),
            Keep::All => Some(layout),
        };
        let fills_field = kept.is_none() && task.keep != Keep::Nothing;
        let field = fills_field.then(|| Counts::in_rows(task.moves.map())).transpose()?;
        store.reset(task.moves.map(), layout, kept, scale.width)?;
        let (swept, frontier) =
            (self.swept.insert(Swept { store, layout, kept, field, scale }), &mut self.frontier);
        self.workspace.reset(swept)?;
        frontier.queue.clear();
        (frontier.radius, frontier.best, frontier.end) = (0, scale.past(task.within), None);
        frontier.keys.clear();
        memory::reserve(&mut frontier.keys, task.each.len())?;
        frontier.keys.resize(task.each.len(), u64::MAX);
        frontier.unreached = task.each.len();
        for (index, &source) in task.sources.iter().enumerate() {
            budget.spend_on_item(index, 2)?;
            let tile = swept.store.touch(swept.store.position_of(source))?;
            frontier.wake(tile, &mut swept.store.tiles[tile], 0)?;
        }
        Ok(())
    }

    /// Goes on, and begins again on a wider scale if a key outgrows this one. Unless it looks for one
    /// route, it ends with [`Progress::NoRoute`].
    pub(crate) fn advance(
        &mut self,
        task: &SweepTask,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<Progress> {
        while let Some(swept) = self.swept.as_mut().filter(|_| !self.too_wide) {
            let (width, frontier, workspace) =
                (swept.scale.width, &mut self.frontier, &mut self.workspace);
            let progress = match width {
                Width::Narrow => cpu.vectorised((
                    Visits::<u32> { task, swept, frontier, budget, word: PhantomData },
                    workspace,
                )),
                _ => cpu.vectorised((
                    Visits::<i64> { task, swept, frontier, budget, word: PhantomData },
                    workspace,
                )),
            };
            match (progress?, width.next()) {
                (Progress::TooWide, Some(wider)) => self.begin(task, wider, budget)?,
                (Progress::TooWide, None) => self.too_wide = true,
                (progress, _) => return Ok(progress),
            }
        }
        Ok(Progress::TooWide)
    }

    /// Lets a search that has ended go on, with a task whose `within` is higher and which has no targets.
    pub(crate) fn extend(&mut self, task: &SweepTask) {
        if let Some(swept) = &self.swept {
            (self.frontier.best, self.frontier.end) = (swept.scale.past(task.within), None);
        }
    }

    /// The keys so far, unless they are too wide.
    pub(crate) fn swept(&self) -> Option<&Swept> {
        self.swept.as_ref().filter(|_| !self.too_wide)
    }

    /// As [`Self::swept`], and it gives them away.
    pub(crate) fn take_swept(&mut self) -> Option<Swept> {
        self.swept.take_if(|_| !self.too_wide)
    }

    /// The field that it has filled, if it has.
    pub(crate) fn take_field(&mut self, map: &CellMap) -> Option<Field> {
        let Swept { field, scale, .. } = self.swept.as_mut().filter(|_| !self.too_wide)?;
        let ticks =
            if scale.turns_first { (ONE, false) } else { (scale.unit, scale.lengths != [1; 2]) };
        Some(Field::from_ticks(map, field.take()?, ticks))
    }

    /// The first measure of the best route that it has found.
    pub(crate) fn best_value(&self) -> Option<f64> {
        self.frontier.end.and(self.swept()).map(|swept| swept.scale.value(self.frontier.best))
    }

    /// The key of [each](SweepTask::each) target, in a `format` that counts what the search did.
    pub(crate) fn keys_of_each(&self, format: KeyFormat) -> impl Iterator<Item = PackedKey> {
        self.frontier.keys.iter().map(move |&key| match self.swept() {
            Some(swept) if key != u64::MAX => swept.scale.repack(key, format),
            _ => PackedKey::INFINITE,
        })
    }

    /// Leaves the best route in `path`.
    pub(crate) fn trace(&mut self, task: &SweepTask, cpu: Cpu, path: &mut Path) -> Result<()> {
        let (swept, end) = self
            .swept
            .as_ref()
            .zip(self.frontier.end)
            .expect("only a search that found a route is traced");
        let each_heading = !task.moves.never_doubles_back();
        let keys =
            &Resettled { task, swept, cpu, each_heading, workspace: (&mut self.workspace).into() };
        Tracer { moves: task.moves, keys, sources: task.sources }.trace(end, path)
    }

    /// Every key whose estimate is below this one is final.
    pub(crate) fn radius(&self) -> u64 {
        self.frontier.radius
    }
}
