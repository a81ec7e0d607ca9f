//! The crate as a user meets it. Its moves are held by the workspace's conformance suites.

mod fen;
mod game;
mod notation;
mod ordinary;
mod series;
