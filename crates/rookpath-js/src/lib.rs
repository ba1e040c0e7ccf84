//! The compiled half of the JavaScript package. It only converts.
//!
//! The TypeScript in `js/src` checks the type and shape of every argument, and hands over numbers, strings
//! and typed arrays. The library checks the values. No code of the user's can throw through a call, which
//! would leave the module's stack and borrows as they were at that moment.
#![allow(missing_docs, reason = "the package's documentation is in its TypeScript")]
#![cfg(any(feature = "engine", feature = "files"))]

mod errors;
mod reader;

#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "files")]
mod files;
