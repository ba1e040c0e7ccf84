//! Running the command line as a user would.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::builds;

/// As the first argument, this makes the benchmark a launcher.
pub const LAUNCH: &str = "--launch";

/// Runs a program and reports its time and peak memory. A child's peak starts at its parent's size,
/// so the parent must be a fresh process and not the one that holds the maps.
pub fn launch(mut arguments: impl Iterator<Item = OsString>) -> Result<()> {
    let mut process = Command::new(arguments.next().context("no program to launch")?);
    process.args(arguments).stderr(Stdio::null());
    let began = Instant::now();
    let usage = process.spawn()?.wait4()?;
    eprint!("{} {}", began.elapsed().as_secs_f64(), usage.rusage.maxrss);
    ensure!(usage.status.success(), "it failed");
    Ok(())
}

pub struct Program {
    path: PathBuf,
    output: PathBuf,
}

pub struct Run {
    pub seconds: f64,
    /// The most resident memory, in bytes.
    pub peak: u64,
    output: PathBuf,
}

impl Program {
    /// The checkout's optimised binary. Its output will go to a file in `folder`.
    pub fn new(folder: &Path) -> Self {
        let path = builds::checkout().join("target/release/rookpath");
        Self { path, output: folder.join("output") }
    }

    /// Runs `rookpath COMMAND FILES OPTIONS` once.
    pub fn run(&self, command: &str, files: &[&Path], options: &str) -> Result<Run> {
        let mut process = Command::new(std::env::current_exe()?);
        process
            .arg(LAUNCH)
            .arg(&self.path)
            .arg(command)
            .args(files)
            .args(options.split_whitespace());
        let report = process.stdout(File::create(&self.output)?).output()?;
        ensure!(report.status.success(), "{process:?} failed");
        let report = String::from_utf8(report.stderr)?;
        let (seconds, peak) = report.split_once(' ').context("the launcher gave no figures")?;
        Ok(Run { seconds: seconds.parse()?, peak: peak.parse()?, output: self.output.clone() })
    }

    /// The same program, for runs at the same time as this one's.
    pub fn twin(&self) -> Self {
        Self { path: self.path.clone(), output: self.output.with_extension("twin") }
    }

    /// The median of three runs, or the only one if it takes more than two seconds.
    pub fn time(&self, command: &str, files: &[&Path], options: &str) -> Result<Run> {
        let mut runs = vec![self.run(command, files, options)?];
        while runs.len() < 3 && runs[0].seconds < 2.0 {
            runs.push(self.run(command, files, options)?);
        }
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(runs.swap_remove(runs.len() / 2))
    }
}

impl Run {
    /// What the latest run printed.
    pub fn output(&self) -> Result<String> {
        Ok(fs::read_to_string(&self.output)?)
    }
}
