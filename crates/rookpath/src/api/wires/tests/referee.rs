//! The rules of a layout, cell by cell, and the best that one wire can do under them. It takes nothing from the
//! library but the routes that it judges.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::search::tests::oracle::{Aim, Law, Mover, Place, World};

#[derive(Clone, Debug)]
pub struct Scene {
    pub world: World,
    /// Each wire's start and goal, and what it obeys.
    pub wires: Vec<([Place; 2], Law)>,
    /// `None` forbids crossings.
    pub crossing_cost: Option<f64>,
}

/// How a wire is on a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Across,
    Down,
    Other,
}

/// For each cell, the wires that are on it.
pub type Uses = HashMap<Place, Vec<(usize, Use)>>;

/// `paths` has the cells of each wire, or none.
pub fn uses(paths: &[Vec<Place>]) -> Uses {
    let mut uses = Uses::new();
    for (wire, path) in paths.iter().enumerate() {
        for (at, &place) in path.iter().enumerate() {
            let kind = match (path.get(at.wrapping_sub(1)), path.get(at + 1)) {
                (Some(before), Some(after)) if before.0.abs_diff(after.0) == 2 => Use::Across,
                (Some(before), Some(after)) if before.1.abs_diff(after.1) == 2 => Use::Down,
                _ => Use::Other,
            };
            uses.entry(place).or_default().push((wire, kind));
        }
    }
    uses
}

fn is_crossing(uses: &[(usize, Use)]) -> bool {
    matches!(uses, [(_, Use::Across), (_, Use::Down)] | [(_, Use::Down), (_, Use::Across)])
}

pub fn runs_into_itself(path: &[Place]) -> bool {
    uses(&[path.to_vec()]).values().any(|uses| uses.len() > 1 && !is_crossing(uses))
}

pub fn thousandths(amount: f64) -> u64 {
    (amount * 1000.0).round() as u64
}

impl Scene {
    fn is_anothers_end(&self, place: Place, wire: usize) -> bool {
        self.wires.iter().enumerate().any(|(other, it)| other != wire && it.0.contains(&place))
    }

    /// Each wire's crossings, or the rule that the layout breaks.
    pub fn judge(&self, paths: &[Vec<Place>]) -> Result<Vec<u64>, String> {
        let mut crossings = vec![0; paths.len()];
        for (place, uses) in uses(paths) {
            if uses.iter().any(|&(wire, _)| self.is_anothers_end(place, wire)) {
                return Err(format!("a wire enters another's end at {place:?}"));
            } else if uses.len() > 1 && !is_crossing(&uses) {
                return Err(format!("{place:?} is shared, and is no crossing"));
            } else if let [(one, _), (other, _)] = uses[..]
                && one != other
            {
                self.crossing_cost.ok_or(format!("wires cross at {place:?}"))?;
                crossings[one] += 1;
                crossings[other] += 1;
            }
        }
        Ok(crossings)
    }

    /// The least cost with crossings that `wire` can have among the other `paths`, in thousandths, and the cells
    /// of the routes that have it with the fewest turns. These pass neither end, but may run into themselves.
    pub fn best(
        &self,
        paths: &[Vec<Place>],
        wire: usize,
    ) -> Option<(u64, impl Fn() -> Vec<Vec<Place>>)> {
        let mut others = uses(paths);
        others.values_mut().for_each(|uses| uses.retain(|&(other, _)| other != wire));
        let (([start, goal], law), world) = (&self.wires[wire], &self.world);
        let Aim::Cost(turn_cost) = law.aim else { unreachable!("wires minimise cost") };
        let on = |place| others.get(&place).map_or(&[][..], Vec::as_slice);
        let first =
            law.facing.iter().map(|&heading| Reverse(((0, 0), Mover::new(*start, heading), None)));
        let (mut waiting, mut ends) = (first.collect::<BinaryHeap<_>>(), Vec::new());
        let (mut reached, mut best) = (Reached::new(), None);
        while let Some(Reverse((key @ (cost, turns), mover, before))) = waiting.pop() {
            if best.is_some_and(|best| key > best) {
                break;
            }
            if let Some((known, befores)) = reached.get_mut(&mover) {
                befores.extend(before.filter(|_| *known == key));
                continue;
            }
            reached.insert(mover, (key, Vec::from_iter(before)));
            if mover.place == *goal && mover.may_stop(law) {
                ends.push(mover);
                best = Some(key);
            }
            for next in [-1, 1].into_iter().filter_map(|way| mover.turn(world, law, way)) {
                let key = (cost + thousandths(turn_cost), turns + 1);
                waiting.extend(on(mover.place).is_empty().then_some(Reverse((
                    key,
                    next,
                    Some(mover),
                ))));
            }
            let Some((next, _)) = mover.step(world, law, false) else { continue };
            let sideways = if next.place.1 == mover.place.1 { Use::Down } else { Use::Across };
            let toll = match on(next.place) {
                _ if mover.place == *goal || next.place == *start => None,
                _ if self.is_anothers_end(next.place, wire) => None,
                [] => Some(0.0),
                [(_, kind)] if *kind == sideways => self.crossing_cost,
                _ => None,
            };
            let price = toll.map(|toll| thousandths(toll) + thousandths(world.weight(next.place)));
            waiting.extend(price.map(|price| Reverse(((cost + price, turns), next, Some(mover)))));
        }
        Some((best?.0, move || ends.iter().flat_map(|&end| paths_to(&reached, end)).collect()))
    }
}

/// For each state, its least cost and turns, and the states before it on the routes that have those.
type Reached = HashMap<Mover, ((u64, u32), Vec<Mover>)>;

fn paths_to(reached: &Reached, mover: Mover) -> Vec<Vec<Place>> {
    let mut paths: Vec<_> =
        reached[&mover].1.iter().flat_map(|&it| paths_to(reached, it)).collect();
    if paths.is_empty() {
        paths.push(Vec::new());
    }
    for path in paths.iter_mut().filter(|path| path.last() != Some(&mover.place)) {
        path.push(mover.place);
    }
    paths
}
