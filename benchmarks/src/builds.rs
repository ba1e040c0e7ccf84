//! The checkout and another revision, built alike and asked the same things in turn.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Builds an optimised binary of the workspace at `root`, in its folder `target`.
pub fn build(root: &Path, binary: &str) -> Result<()> {
    let arguments = ["build", "--quiet", "--release", "--target-dir", "target", "--bin", binary];
    run(Command::new("cargo").args(arguments).current_dir(root))
}

/// The source of a revision, in a clone that is kept for the next run.
fn source_of(revision: &str) -> Result<PathBuf> {
    let git = |folder: &Path, arguments: &[&str]| {
        let mut command = Command::new("git");
        command.current_dir(folder).args(arguments);
        command
    };
    let commit = format!("{revision}^{{commit}}");
    let found =
        git(&checkout(), &["rev-parse", "--verify", "--end-of-options", &commit]).output()?;
    ensure!(found.status.success(), "{revision} is no revision of this repository");
    let commit = String::from_utf8(found.stdout)?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/base");
    if !folder.exists() {
        run(git(&checkout(), &["clone", "--quiet", "--shared", "--no-checkout", "."]).arg(&folder))?;
    }
    run(&mut git(&folder, &["checkout", "--quiet", "--force", "--detach", commit.trim()]))?;
    Ok(folder)
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

/// A running `bin/probe.rs`.
struct Probe {
    child: Child,
    orders: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Probe {
    /// Builds it in a package of its own, against the library in the tree at `root`.
    fn start(name: &str, root: &Path) -> Result<Self> {
        let own = Path::new(env!("CARGO_MANIFEST_DIR"));
        let package = own.join("target/probes").join(name);
        let (source, library) = (own.join("src/bin/probe.rs"), root.join("crates/rookpath"));
        let manifest = format!(
            "package = {{ name = 'probe', edition = '2024' }}\n\
             bin = [{{ name = 'probe', path = {source:?} }}]\n\
             dependencies = {{ rookpath = {{ path = {library:?} }} }}\n\
             profile.release = {{ lto = 'thin', codegen-units = 1 }}\n\
             [workspace]\n"
        );
        fs::create_dir_all(&package)?;
        fs::write(package.join("Cargo.toml"), manifest)?;
        fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock"))?;
        build(&package, "probe")?;
        let mut command = Command::new(package.join("target/release/probe"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (orders, replies) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Self { child, orders, replies: BufReader::new(replies) })
    }

    /// The seconds, the turns and the cost.
    fn ask(&mut self, order: &str) -> Result<[f64; 3]> {
        writeln!(self.orders, "{order}")?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        numbers.try_into().ok().with_context(|| format!("the probe failed on `{order}`"))
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// A probe of the base, and one of the checkout.
pub struct Probes {
    both: [Probe; 2],
    /// Which of them is asked first. They take turns, so that neither gains by it.
    first: usize,
}

impl Probes {
    pub fn start(base: &str) -> Result<Self> {
        let both =
            [Probe::start("base", &source_of(base)?)?, Probe::start("checkout", &checkout())?];
        Ok(Self { both, first: 0 })
    }

    /// The seconds of the base and of the checkout. It fails if their answers differ.
    pub fn ask(&mut self, order: &str) -> Result<[f64; 2]> {
        let mut replies = [[0.0; 3]; 2];
        self.first = 1 - self.first;
        for side in [self.first, 1 - self.first] {
            replies[side] = self.both[side].ask(order)?;
        }
        let [theirs, ours] = replies;
        let agree = theirs[1] == ours[1] && (theirs[2] - ours[2]).abs() <= 1e-9 * theirs[2];
        ensure!(agree, "`{order}`: the base has {theirs:?} and the checkout {ours:?}");
        Ok([theirs[0], ours[0]])
    }
}
