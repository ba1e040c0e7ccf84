//! The `rookpath` binary, run as people and programs run it.

mod bad_input;
mod batch;
mod files;
mod frozen;
mod judges;
mod manual;
mod real_maps;
mod routes;
mod support;
mod world;
