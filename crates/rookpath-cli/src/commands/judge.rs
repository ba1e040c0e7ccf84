//! `rookpath judge`

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::{Args, ValueEnum, ValueHint};
use rookpath::judge;

use crate::args::Input;
use crate::{Exit, Failure, Result, output};

/// Solve a contest problem, in its judge's own format
#[derive(Args)]
#[command(after_help = "Example:
  echo '3 .xA ... Bx.' | rookpath judge obstacle-course")]
pub struct Judge {
    /// The problem
    puzzle: Puzzle,

    /// Its input; - is standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    file: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Puzzle {
    /// USACO's "Obstacle Course": the fewest turns from A to B
    ObstacleCourse,
    /// beecrowd 2520, "The Last Analógimôn": the fewest steps from 1 to 2, for each case
    Analogimon,
}

impl Judge {
    pub fn run(&self) -> Result<Exit> {
        let (input, name) = (self.file.open()?, self.file.name());
        match self.puzzle {
            Puzzle::ObstacleCourse => match judge::obstacle_course(input, name)? {
                Some(turns) => output::print(format!("{turns}\n"))?,
                None => output::print("-1\n")?,
            },
            Puzzle::Analogimon => {
                // Someone who types cases sees each answer at once.
                let capacity = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
                let mut out = BufWriter::with_capacity(capacity, io::stdout().lock());
                let ended = judge::analogimon(input, name)
                    .try_for_each(|steps| writeln!(out, "{}", steps?).map_err(Failure::of_stdout));
                out.flush().map_err(Failure::of_stdout).and(ended)?;
            }
        }
        Ok(Exit::Answered)
    }
}
