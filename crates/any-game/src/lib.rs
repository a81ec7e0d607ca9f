//! Any of the Heterodox games, chosen at run time, and all that a front end needs of it.
//!
//! Each `Any` type stands for its namesake in a game's own crate, and its methods have the same
//! names. If your program plays only one game, depend on that crate instead. To go from one to the
//! other there are `From` and `downcast`, and [`with_game!`] runs generic code.
//!
//! # Play
//!
//! ```
//! use any_game::AnyGame;
//!
//! let mut game = AnyGame::new("zero-relay".parse()?);
//! game.play_text("Qd1-c2")?;
//! let moves: Vec<String> = game.legal_moves().iter().map(|mv| mv.uci().to_string()).collect();
//! assert_eq!((moves.len(), game.fen().contains("(QP)")), (40, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Define a game
//!
//! Wherever a variant string is read, so is the text of a definition. [`Definitions`] gives the
//! sections of a whole file their names.
//!
//! ```
//! let text = "[amazons:zero-relay]\namazon = a\nstartFen = rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1";
//! let mut game = any_game::AnyGame::new(text.parse()?);
//! game.play_text("Ac3")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Show and save
//!
//! A [`View`] is all that a board shows, as data that serialises, and a [`Diagram`] is SVG. A game
//! is saved in the form of its own crate's `serde` feature, and any game's form is loaded.
//!
//! ```
//! use any_game::AnyGame;
//!
//! let mut game = AnyGame::new("oz-septimal".parse()?);
//! game.play_text("Yd4-d5")?;
//! assert_eq!(serde_json::to_string(&game.view().terrain)?, r#"["e3","c4","d5"]"#);
//! assert!(game.diagram().to_string().starts_with("<svg"));
//!
//! let saved = serde_json::to_string(&game)?;
//! assert_eq!(serde_json::from_str::<AnyGame>(&saved)?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Read files of mixed games
//!
//! A game with no `Variant` tag is orthodox chess, unless it is a starred sheet. To choose other
//! rules for such games, call `AnyReader::new(input, rules)`.
//!
//! ```
//! use any_game::AnyReader;
//!
//! let text = "1. e4 e5 1-0\n\n[Variant \"oz-septimal\"]\n\n1. Ne3 Nc5 2. Nd4# 1-0\n";
//! let mut found = Vec::new();
//! for reading in AnyReader::with_choice(text.as_bytes(), None) {
//!     let record = reading?.record;
//!     found.push(format!("{}, {} plies", record.rules(), record.plies()));
//! }
//! assert_eq!(found, ["chess, 2 plies", "oz-septimal, 3 plies"]);
//! # Ok::<(), any_game::AnyReadError>(())
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `engine` | `AnyGame::analyse`, `AnyProblem`, `Puzzle`, `AnyMatch`, `AnyRecord::review`, and when the engine takes a draw |
//! | `networks` | The engine's networks for Relay and Oz, if there is an engine. It is on by default. |
//! | `typescript` | `ts_rs::TS` for the data that serialises |

mod data;
mod games;
#[macro_use]
mod play;

mod diagram;
pub mod learning;
mod records;
#[cfg(feature = "engine")]
mod search;
mod view;

pub use board_core;
#[doc(no_inline)]
pub use board_core::{Color, Draw, GameError, Outcome, RulesError, Term, Win};
pub use data::{
    AnySquare, Figure, Guide, Introduction, Kind, Mildew, MoveView, Officer, OwnRule, Ply, Series,
    Slot, Unit,
};
pub use diagram::{DRAWINGS, Diagram};
#[cfg(feature = "engine")]
pub use engine;
#[cfg(feature = "engine")]
#[doc(no_inline)]
pub use engine::{ParseStipulationError, Stipulation};
pub use game_record;
#[doc(no_inline)]
pub use game_record::{GameResult, Letters};
pub use play::{
    AnyGame, AnyMove, AnyMoveError, AnyMoves, AnyPosition, AnyPositionError, AnyRules, Definitions,
    Family, MoveErrorKind, numbered, split_moves,
};
pub use records::{
    AnyMainline, AnyReadError, AnyReader, AnyReading, AnyRecord, AnyText, BadGame, Entry, Note,
    NotedRecord, Tree, TreeError,
};
#[cfg(feature = "engine")]
pub use search::{
    AnyAnalysis, AnyFinding, AnyMatch, AnyNetwork, AnyProblem, AnyRound, AnySolution, AnyVerdict,
    Defence, ENGINE_NAME, Mark, MarkKind, OtherRules, ParseTwinError, ProblemError, Puzzle, Review,
    Twin, with_root_moves,
};
pub use view::View;
pub use {fairy, oz_septimal, progressive, relay};
