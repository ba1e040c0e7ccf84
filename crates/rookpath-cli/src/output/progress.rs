//! Progress bars on a terminal, for long jobs that are done in chunks or in stages.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A job shorter than this shows no bar, and a chunk shorter than this is followed by a larger one.
const MOMENT: Duration = Duration::from_millis(300);

pub struct Progress {
    bar: ProgressBar,
    /// The time spent in chunks.
    worked: Duration,
    chunk: usize,
    largest_chunk: usize,
}

impl Progress {
    /// Whether anyone would see a bar.
    pub fn is_watched() -> bool {
        io::stderr().is_terminal()
    }

    /// For `total` of the things called `noun`, in chunks that grow from `first` to `largest`.
    /// No answer depends on the chunks, so the clock may size them.
    pub fn new(noun: &'static str, total: Option<u64>, [first, largest]: [usize; 2]) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {human_pos} {msg}, {eta} left",
            None => "{human_pos} {msg} in {elapsed}",
        };
        let bar = hidden_bar(template, total).with_message(noun);
        Self { bar, worked: Duration::ZERO, chunk: first, largest_chunk: largest.max(first) }
    }

    /// How many things the next chunk should have.
    pub fn chunk(&self) -> usize {
        self.chunk
    }

    /// Records that a chunk of `count` things is done.
    pub fn advance(&mut self, count: usize, took: Duration) {
        self.worked += took;
        if took < MOMENT {
            self.chunk = (2 * count).clamp(self.chunk, self.largest_chunk);
        }
        self.bar.inc(count as u64);
        // Chunks of one are a dialogue, which a bar would only disturb.
        if count > 1 && self.worked > MOMENT && self.bar.is_hidden() && Self::is_watched() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.tick();
        }
    }

    /// Runs `print`, with the bar taken off the terminal meanwhile if `may_collide`.
    pub fn aside_if<T>(&self, may_collide: bool, print: impl FnOnce() -> T) -> T {
        if may_collide { self.bar.suspend(print) } else { print() }
    }
}

/// A bar for each stage of a job in turn. It is gone once its last clone is.
#[derive(Clone)]
pub struct StageBar(Option<ProgressBar>);

impl StageBar {
    pub fn new() -> Self {
        Self(Progress::is_watched().then(|| hidden_bar("{bar:20} {elapsed} {wide_msg}", None)))
    }

    /// Records that so much of so much is `done`.
    pub fn set(&self, [done, all]: [usize; 2], message: impl FnOnce() -> String) {
        let Some(bar) = &self.0 else { return };
        bar.set_message(message());
        bar.update(|state| {
            state.set_len(all as u64);
            state.set_pos(done as u64);
        });
    }

    /// Call it often. It shows the bar after a moment, and keeps its clock going.
    pub fn tick(&self) {
        let Some(bar) = self.0.as_ref().filter(|bar| bar.elapsed() > MOMENT) else { return };
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.tick();
    }
}

fn hidden_bar(template: &str, total: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
