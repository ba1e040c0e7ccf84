//! What is answered for some wires.

use super::route::Route;
use super::wiring::Wiring;
use crate::geometry::{Cell, Result, memory};

/// Enough for the allocation of a short id.
const BYTES_PER_ID: usize = 64;

/// The answer of [`Grid::wires`](crate::Grid::wires). Its lists have an item for each wire, in their order.
///
/// ```
/// # use rookpath::*;
/// let wires = [Wire::new((0, 1), (2, 1)).id("across"), Wire::new((1, 0), (1, 2)).id("down")];
/// let layout = Grid::new(3, 3)?.wires(&wires, &Query::default())?;
/// for (id, route) in layout.ids().iter().zip(layout.routes()) {
///     println!("{id}: {:?}", route.as_ref().map(Route::waypoints));
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(crate) ids: Vec<String>,
    pub(crate) ends: Vec<[Cell; 2]>,
    pub(crate) routes: Vec<Option<Route>>,
    pub(crate) crossings: Vec<u64>,
    pub(crate) total: f64,
}

/// The doc example of an accessor: `$check` holds for the `layout` of two wires that cross.
macro_rules! example {
    ($check:literal) => {
        concat!(
            "```\n# use rookpath::*;\n",
            "let wires = [Wire::new((0, 1), (2, 1)).id(\"across\"), Wire::new((1, 0), (1, 2))];\n",
            "let layout = Grid::new(3, 3)?.wires(&wires, &Query::default())?;\n",
            $check,
            "\n# Ok::<(), Error>(())\n```"
        )
    };
}

impl Layout {
    pub(crate) fn new(
        wiring: &Wiring,
        (routes, crossings): (Vec<Option<Route>>, Vec<u64>),
        total: f64,
    ) -> Result<Self> {
        let (wires, count) = (wiring.wires.iter(), wiring.wires.len());
        let mut ids = memory::with_capacity(count)?;
        let given: usize = wires.clone().flat_map(|wire| &wire.id).map(String::len).sum();
        memory::ensure_room(given + BYTES_PER_ID * count)?;
        ids.extend(wires.enumerate().map(|(index, wire)| wire.name(index)));
        let ends = memory::collected(count, wiring.connections.iter().map(|it| it.ends))?;
        Ok(Self { ids, ends, routes, crossings, total })
    }

    /// Whether its lists agree, as those of a stored one may not.
    pub(crate) fn is_consistent(&self) -> bool {
        let fits = |((route, ends), &crossings): ((&Option<Route>, &[Cell; 2]), &u64)| {
            route.as_ref().map_or(crossings == 0, |route| {
                [route.start(), route.end()] == *ends && crossings <= route.steps()
            })
        };
        self.routes.len() == self.ends.len()
            && (0.0..f64::INFINITY).contains(&self.total)
            && self.routes.iter().zip(&self.ends).zip(&self.crossings).all(fits)
    }

    /// Each wire's route, or `None` if it is unrouted. A route's cost leaves its crossings out.
    #[doc = example!("assert_eq!(layout.routes()[0].as_ref().unwrap().cost(), 2.0);")]
    pub fn routes(&self) -> &[Option<Route>] {
        &self.routes
    }

    /// How often each wire crosses another. Each crossing counts for both.
    #[doc = example!("assert_eq!(layout.crossings(), [1, 1]);")]
    pub fn crossings(&self) -> &[u64] {
        &self.crossings
    }

    /// Each wire's [id](crate::Wire::id).
    #[doc = example!(r#"assert_eq!(layout.ids(), ["across", "1"]);"#)]
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// Each wire's start and goal, routed or not, where [`snap`](crate::Query::snap) has put them.
    #[doc = example!("assert_eq!(layout.ends()[1], [Cell::new(1, 0), Cell::new(1, 2)]);")]
    pub fn ends(&self) -> &[[Cell; 2]] {
        &self.ends
    }

    /// The costs of all routes, and the crossing cost once for each crossing.
    #[doc = example!("assert_eq!(layout.total(), 14.0);")]
    pub fn total(&self) -> f64 {
        self.total
    }
}
