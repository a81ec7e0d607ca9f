//! A report on whether a game is worth playing: its balance, its pieces' values and its openings.
//!
//! A [`ReportRun`] hands out [`Job`]s and takes back what they find. A [`Worker`] does a job on any
//! thread or machine. [`ReportRun::work`] does both on this machine.
//!
//! ```
//! use service::any_game::engine::Stop;
//! use service::any_game::AnyGame;
//! use service::report::{ReportBudget, ReportRun, ReportTerms};
//!
//! let ending = AnyGame::from_fen("chess".parse()?, "k7/8/2K5/8/8/8/8/7R w - -")?;
//! let budget = ReportBudget { games: Some(4), value_games: Some(0), time: None };
//! let mut run = ReportRun::start(ReportTerms::new(ending), budget, None)?;
//! run.work(2, &Stop::new(), |_| {})?;
//!
//! let report = run.finish()?;
//! assert_eq!(report.verdict.headline, "White wins by force.");
//! assert!(report.html().contains("1. Kb6") || report.html().contains("1. Kc7"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod numbers;
mod terms;

mod balance;
mod openings;
mod values;
mod verdict;

mod page;
mod summary;

mod folder;
mod job;
mod run;

pub use balance::{RuleUse, Strength};
pub use job::{Done, Job, Worker};
pub use numbers::Estimate;
pub use openings::{ForcedWin, Opening};
pub use run::ReportRun;
pub use summary::Report;
pub use terms::{ReportBudget, ReportTerms};
pub use values::PieceValue;
pub use verdict::Verdict;
