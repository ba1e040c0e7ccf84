//! Running the command line as a user would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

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
    /// Builds the release binary. Its output will go to a file in `folder`.
    pub fn build(folder: &Path) -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let arguments =
            ["build", "--quiet", "--release", "--bin", "rookpath", "--target-dir", "target"];
        ensure!(Command::new("cargo").args(arguments).current_dir(&root).status()?.success());
        Ok(Self { path: root.join("target/release/rookpath"), output: folder.join("output") })
    }

    /// Runs `rookpath COMMAND FILES OPTIONS` once.
    pub fn run(&self, command: &str, files: &[&Path], options: &str) -> Result<Run> {
        let mut process = Command::new(&self.path);
        process.arg(command).args(files).args(options.split_whitespace());
        process.stdout(File::create(&self.output)?).stderr(Stdio::null());
        let began = Instant::now();
        let usage = process.spawn()?.wait4()?;
        let seconds = began.elapsed().as_secs_f64();
        ensure!(usage.status.success(), "{process:?} failed");
        Ok(Run { seconds, peak: usage.rusage.maxrss, output: self.output.clone() })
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
