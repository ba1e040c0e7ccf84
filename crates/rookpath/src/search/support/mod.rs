//! What all engines share: tasks, a priority queue, sparse storage and tracing.

mod area;
mod cpu;
pub(super) mod parallel;
mod queue;
mod task;
mod tiles;
mod trace;

pub(super) use area::Area;
pub(super) use cpu::{CACHE_LINE, Cpu, VectorWork, prefetch};
pub(super) use queue::{Prioritised, RadixHeap};
pub(crate) use task::{FieldTask, Target, Task};
pub(super) use task::{GoalBox, Progress, Wanted};
pub(super) use tiles::Tiles;
pub(super) use trace::{Keys, Tracer};
