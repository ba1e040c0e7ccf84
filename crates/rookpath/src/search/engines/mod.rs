//! The search algorithms. Each says in a function `supports` which rules and maps it is exact for,
//! and takes its bounds from the caller.

pub(super) mod a_star;
pub(super) mod breadth_first;
pub(super) mod corner;
pub(super) mod flood;
pub(super) mod pareto;
pub(super) mod rounds;
pub(super) mod shortcut;
pub(super) mod sweep;
pub(super) mod two_ended;
