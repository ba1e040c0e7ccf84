//! A route as a mover takes it: commands, and the poses between them.

use std::fmt;

use super::outline::Stage;
use super::path::{Gear, Run};
use super::route::{Route, example};
use crate::geometry::{Cell, Heading};

/// One command to the mover. It prints as `F3`, `B2`, `L`, `R` or `P`.
///
/// ```
/// use rookpath::{Heading, Move};
/// assert_eq!(Move::Forward { steps: 3, heading: Heading::East }.to_string(), "F3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A run.
    Forward {
        /// How many steps it has.
        steps: u32,
        /// The way that it goes.
        heading: Heading,
    },
    /// One turn anticlockwise.
    Left,
    /// One turn clockwise, as from north toward east.
    Right,
    /// A run in reverse.
    Backward {
        /// How many steps it has.
        steps: u32,
        /// The way that the mover faces. It goes the other way.
        heading: Heading,
    },
    /// The mover stands on a stop.
    Stop {
        /// Its number among the query's stops, from 0.
        number: u32,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forward { steps, .. } => write!(f, "F{steps}"),
            Self::Backward { steps, .. } => write!(f, "B{steps}"),
            Self::Left => f.write_str("L"),
            Self::Right => f.write_str("R"),
            Self::Stop { .. } => f.write_str("P"),
        }
    }
}

impl Stage {
    #[inline]
    fn command(self) -> Move {
        let heading = self.heading();
        match self {
            Self::Run(Run { gear: Gear::Forward, steps, .. }) => Move::Forward { steps, heading },
            Self::Run(Run { gear: Gear::Backward, steps, .. }) => Move::Backward { steps, heading },
            Self::Stop { number, .. } => Move::Stop { number },
        }
    }
}

impl Route {
    /// The runs, turns and stops that drive the mover from its start heading to its end heading.
    #[doc = example!("assert_eq!(route.moves().nth(1), Some(Move::Right));")]
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let stages = self.stages().map(|stage| (stage.heading(), Some(stage.command())));
        let mut facing = self.start_heading;
        stages.chain([(self.end_heading, None)]).flat_map(move |(heading, command)| {
            let from = std::mem::replace(&mut facing, heading);
            let turn = if from.clockwise_to(heading) <= 4 { Move::Right } else { Move::Left };
            std::iter::repeat_n(turn, self.moves.turns(from, heading) as usize).chain(command)
        })
    }

    /// [`Route::moves`] as text. It is empty when there is nothing to do.
    #[doc = example!("assert_eq!(route.commands(), \"F2 R F1\");")]
    pub fn commands(&self) -> String {
        use fmt::Write;
        self.moves().fold(String::new(), |mut text, command| {
            let space = if text.is_empty() { "" } else { " " };
            let _infallible = write!(text, "{space}{command}");
            text
        })
    }

    /// The mover's cell and heading at the start, and after each run and each bend.
    /// [`Frame::pose`](crate::Frame::pose) puts one into metres.
    #[doc = example!("assert_eq!(route.poses().nth(2), Some((Cell::new(2, 0), Heading::South)));")]
    pub fn poses(&self) -> impl Iterator<Item = (Cell, Heading)> + Clone + '_ {
        let of_stages = self.placed_stages().flat_map(|(first, stage)| {
            [first, stage.end(first)].map(|cell| (cell, stage.heading()))
        });
        let mut last = None;
        std::iter::once((self.start(), self.start_heading))
            .chain(of_stages)
            .chain([(self.end(), self.end_heading)])
            .filter(move |&pose| last.replace(pose) != Some(pose))
    }
}
