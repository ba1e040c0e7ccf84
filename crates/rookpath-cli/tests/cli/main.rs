//! The `rookpath` binary, run as people and programs run it.

mod bad_input;
mod batch;
mod cases;
mod files;
mod frozen;
mod judges;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod movers;
mod real_maps;
mod routes;
#[cfg(target_os = "linux")]
mod signals;
mod stations;
mod structure;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod wires;
mod within;
mod world;
