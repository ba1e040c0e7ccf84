//! `rookpath judge`

use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum, ValueHint};
use rookpath::judge;

use crate::args::input::Input;
use crate::diagnostic::note;
use crate::failure::{Exit, Result};
use crate::output::stdout::{Stdout, print};

/// Solve a contest problem, in its judge's own format
#[derive(Args)]
#[command(after_help = "Examples:
  printf '3\\n.xA\\n...\\nBx.\\n' | rookpath judge obstacle-course
  printf '2 3\\n1 0 0\\n0 0 2\\n' | rookpath judge analogimon

To see a pasture's route: rookpath route FILE --minimize turns")]
pub struct Judge {
    /// The problem
    #[arg(ignore_case = true)]
    puzzle: Puzzle,

    /// Its input; - is standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    file: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Puzzle {
    /// USACO's "Obstacle Course": the fewest turns from A to B
    #[value(aliases = ["obstacle_course", "obstacle course"])]
    ObstacleCourse,
    /// beecrowd 2520, "The Last Analógimôn": the fewest steps from 1 to 2, for each case
    #[value(aliases = ["analógimôn", "2520"])]
    Analogimon,
}

impl Judge {
    pub fn run(&self) -> Result<Exit> {
        let (input, name) = (self.file.open()?, self.file.name());
        if self.file.path().is_none() && io::stdin().is_terminal() {
            note("type or paste the input, and end it with Ctrl-D, or on Windows Ctrl-Z and Enter");
        }
        match self.puzzle {
            Puzzle::ObstacleCourse => match judge::obstacle_course(input, name)? {
                Some(turns) => print(format!("{turns}\n"))?,
                None => print("-1\n")?,
            },
            Puzzle::Analogimon => {
                let mut out = Stdout::new()?;
                let ended = judge::analogimon(input, name).try_for_each(|steps| {
                    let steps = steps?;
                    out.write(|out| writeln!(out, "{steps}"))?;
                    // Someone who types cases sees each answer at once.
                    if out.is_terminal() { out.flush() } else { Ok(()) }
                });
                out.flush().and(ended)?;
            }
        }
        Ok(Exit::Answered)
    }
}
