//! A file for each command.

mod batch;
mod completions;
mod field;
mod info;
mod judge;
mod matrix;
mod route;
mod tradeoffs;

use std::num::NonZero;

use clap::{Args, Subcommand};

use crate::{Exit, Result};

#[derive(Subcommand)]
pub enum Command {
    Route(route::Route),
    Tradeoffs(tradeoffs::Tradeoffs),
    Batch(batch::Batch),
    Field(field::Field),
    Matrix(matrix::Matrix),
    Info(info::Info),
    Judge(judge::Judge),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Route(command) => command.run(),
            Self::Tradeoffs(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Field(command) => command.run(),
            Self::Matrix(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Threads {
    /// Use N threads [default: all cores]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }
}
