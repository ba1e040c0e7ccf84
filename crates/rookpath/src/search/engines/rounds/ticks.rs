//! The scale of the keys in rounds, which count the cost of steps alone, in ticks. The dearest route of
//! interest is known beforehand, so their width is too.

use crate::model::{Neighbourhood, exact};
use crate::search::support::Task;

pub(super) struct TickScale {
    pub(super) key_bits: u32,
    /// In thousandths. It divides every price.
    pub(super) unit: u32,
    /// Of a straight and a diagonal step, in ticks for a price of one unit.
    pub(super) lengths: [u32; 2],
    /// The turn cost.
    pub(super) turn: u128,
    /// Above the cost of every route of interest.
    pub(super) past_dearest: u128,
}

impl TickScale {
    pub(super) fn new(task: &Task, dearest: f64, least_bits: u32) -> Self {
        let unit = exact::common_unit(task.moves().price_summary().unit, task.rules.turn_cost);
        let with = |key_bits: u32| {
            let lengths = match task.rules.neighbourhood {
                Neighbourhood::Straight => [1; 2],
                _ => exact::shortest_lengths(key_bits - 2),
            };
            let turn = u128::from(task.rules.turn_cost / unit) * u128::from(lengths[0]);
            let past_dearest = (dearest * exact::ticks_per_cost(unit, lengths)[1]) as u128 + 1;
            Self { key_bits, unit, lengths, turn, past_dearest }
        };
        let mut narrow =
            [u32::BITS, u64::BITS].into_iter().filter(|&bits| bits >= least_bits).map(with);
        narrow
            .find(|scale| scale.past_dearest >> (scale.key_bits - 2) == 0)
            .unwrap_or_else(|| with(u128::BITS))
    }
}
