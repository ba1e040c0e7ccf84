//! `rookpath completions`

use clap::Args;
use clap_complete::Shell;

use crate::{Exit, Result, args, output};

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "Example:
  rookpath completions bash > ~/.local/share/bash-completion/completions/rookpath")]
pub struct Completions {
    /// The shell that will load it
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut args::definition(), "rookpath", &mut script);
        output::print(script)?;
        Ok(Exit::Answered)
    }
}
