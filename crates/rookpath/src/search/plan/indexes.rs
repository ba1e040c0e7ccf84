//! Which indexes serve a query, and when they are worth building.

use super::route::Engine;
use super::survey::Walls;
use crate::map::CellMap;
use crate::model::{Neighbourhood, Rules};
use crate::search::engines::shortcut;
use crate::search::indexes::{Indexes, LabelPrices, SpanLabels};
use crate::search::support::Task;

/// The prices of the span labels that would answer the task, if any would. They leave the routes of the
/// shortcut to it.
#[inline]
pub(in crate::search) fn label_prices(task: &Task) -> Option<LabelPrices> {
    LabelPrices::serving(&task.rules, task.map.traits()).filter(|_| shortcut::supports(task))
}

/// Those labels, if they have been built. They come before any other plan.
#[inline]
pub(in crate::search) fn labels<'a>(task: &Task, indexes: &'a Indexes) -> Option<&'a SpanLabels> {
    let prices = indexes.has_labels().then(|| label_prices(task))??;
    indexes.labels(prices).map(|labels| &**labels)
}

/// How much of the work of building labels a corner search of so much `work` pays for.
#[inline]
pub(in crate::search) fn worth_in_labels(task: &Task, work: u64) -> u64 {
    /// A unit of the search takes about as long as this many of the build.
    const PACE: u64 = 4;
    /// On noise the build nearly always gives up.
    const ODDS_ON_NOISE: u64 = 16;
    match Walls::between(task.map, task.starts[0], task.goals[0]) {
        Walls::Noise => work * PACE / ODDS_ON_NOISE,
        _ => work * PACE,
    }
}

/// Whether routes under `rules` take the corner search on four headings.
pub(super) fn searches_corners(map: &CellMap, rules: &Rules) -> bool {
    Engine::fastest(&Rules { run_limits: None, ..*rules }, map.traits()) == Engine::CornerSearch
}

/// Whether a stored corner graph speeds up routes under `rules`.
pub(crate) fn uses_stored_corners(map: &CellMap, rules: &Rules) -> bool {
    searches_corners(map, rules) || Engine::OctileSearch.supports(rules, map.traits())
}

/// Whether such a graph is worth its building. On eight headings, noise takes some 350 bytes a cell to
/// build for, and a sweep crosses it nearly as fast.
pub(crate) fn pays_to_store_corners(map: &CellMap, neighbourhood: Neighbourhood) -> bool {
    const WIDE_AREA: u64 = 1024 * 1024;
    neighbourhood == Neighbourhood::Straight
        || map.free_count() < WIDE_AREA
        || Walls::all_over(map) != Walls::Noise
}
