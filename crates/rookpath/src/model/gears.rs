//! Driving forward wherever reversing saves nothing.
//!
//! At a reverse cost of 1, or for the least length, a search cannot tell the gears apart. This picks the
//! headings anew for the same cells, by the Viterbi algorithm. No run is turned from forward to backward
//! and no turn is added, so the route stays optimal.

use super::moves::MoveModel;
use super::outline::{Outline, Stage};
use super::path::{Gear, Run};
use super::stop::Stop;
use crate::geometry::{Cell, Heading, Headings, Result, memory};

/// What the choice so far comes to. The less the better, in the order of the fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    turns: u64,
    backward_steps: u64,
    /// A mover that may do either stops first and turns then.
    turns_before_stops: u64,
}

/// For each heading, the least effort of facing so, and the heading before that bend.
type Choices = [Option<(Effort, Heading)>; 8];

impl Outline {
    /// `stops` are those that its stages are numbered by.
    pub(super) fn prefer_forward(&self, moves: &MoveModel, stops: &[Stop]) -> Result<Self> {
        let mut choices =
            Heading::ALL.map(|h| moves.facing().contains(h).then_some((Effort::default(), h)));
        let (mut here, mut came) = (self.start, memory::with_capacity(self.stages.len())?);
        for &stage in &self.stages {
            let allowed = match stage {
                Stage::Run(run) => [run.heading(), run.direction].into(),
                Stage::Stop { number, .. } => {
                    stops[number as usize].headings.unwrap_or(moves.neighbourhood().headings())
                }
            };
            choices = after_bend(moves, &choices, (here, allowed), Some(stage));
            came.push(choices.map(|choice| choice.map(|(_, came)| came)));
            here = stage.end(here);
        }
        let ends = after_bend(moves, &choices, (here, moves.end_facing()), None).into_iter();
        let ends = ends.zip(Heading::ALL).filter_map(|(choice, end)| Some((choice?, end)));
        let ((_, mut heading), end_heading) = ends.min().expect("its own headings are a choice");

        let mut stages = memory::copied(&self.stages)?;
        for (stage, came) in stages.iter_mut().zip(came).rev() {
            *stage = facing(*stage, heading);
            heading = came[heading as usize].expect("it was chosen");
        }
        let mut outline =
            Self { headings: [heading, end_heading], ..Self::at(self.start, heading) };
        stages.into_iter().try_for_each(|stage| outline.push(stage))?;
        Ok(outline)
    }
}

/// The choices after a bend on `cell` to one of the `allowed` headings, and then the `stage`.
fn after_bend(
    moves: &MoveModel,
    before: &Choices,
    (cell, allowed): (Cell, Headings),
    stage: Option<Stage>,
) -> Choices {
    let from = |came: Heading, heading: Heading| {
        let (mut effort, _) = before[came as usize]?;
        let turns = u64::from(moves.end_bend(cell, came, heading.into())?);
        effort.turns += turns;
        match stage.map(|stage| facing(stage, heading)) {
            Some(Stage::Run(Run { gear: Gear::Backward, steps, .. })) => {
                effort.backward_steps += u64::from(steps);
            }
            Some(Stage::Stop { .. }) => effort.turns_before_stops += turns,
            _ => {}
        }
        Some((effort, came))
    };
    Heading::ALL.map(|heading| {
        let all = Heading::ALL.into_iter().filter(|_| allowed.contains(heading));
        all.filter_map(|came| from(came, heading)).min()
    })
}

/// The stage over the same cells for a mover with this `heading`.
fn facing(stage: Stage, heading: Heading) -> Stage {
    match stage {
        Stage::Run(run) => {
            let gear = if heading == run.direction { Gear::Forward } else { Gear::Backward };
            Stage::Run(Run { gear, ..run })
        }
        Stage::Stop { number, .. } => Stage::Stop { number, heading },
    }
}
