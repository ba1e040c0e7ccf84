//! The arguments that several commands share.

pub mod changes;
pub mod input;
pub mod map;
pub mod threads;
pub mod values;
