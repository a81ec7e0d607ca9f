//! Reads and writes games as PGN and as players' score sheets, for any [`Variant`].
//!
//! A [`Reader`] cuts a stream into [`GameText`]s, one a game. Each says which variant it is, and
//! parses to a [`Record`]: a tree of legal moves with tags, comments and [`Nag`]s.
//!
//! # Read what people send
//!
//! ```
//! use game_record::{GameResult, Reader};
//! use progressive::{Position, Rules};
//!
//! let mail = "WHITE: Ann\n1. b3 * e5 2. * c3 Ba3 <-- a gift\n3. Bxa3 f6 4. * f4 * f5 5. * g4 * Qh4++";
//! for text in Reader::new(mail.as_bytes()) {
//!     // The rules given here hold for a game that has no `Variant` tag.
//!     let reading = text?.parse::<Position>(Rules::DEFAULT)?;
//!     assert!(reading.warnings().is_empty());
//!
//!     let record = reading.into_record();
//!     assert_eq!(record.tag("White"), Some("Ann"));
//!     assert_eq!((record.plies(), record.result()), (10, GameResult::BlackWins));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In a file of several variants, choose the position type by [`GameText::variant`].
//!
//! # Read only what you need
//!
//! Tags cost no move, and the main line costs no tree.
//!
//! ```
//! use game_record::Reader;
//! use progressive::{Position, Rules};
//!
//! let file = "[White \"Ann\"] 1. e4 e5 (1... c5) 1-0 [White \"Bo\"] 1. d4 0-1";
//! let mut plies = 0;
//! for text in Reader::new(file.as_bytes()) {
//!     let text = text?;
//!     if text.tag("White").as_deref() == Some("Ann") {
//!         plies += text.mainline::<Position>(Rules::DEFAULT)?.moves().len();
//!     }
//! }
//! assert_eq!(plies, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Annotate and write
//!
//! ```
//! use game_record::{Nag, Record};
//! use progressive::Game;
//!
//! let mut game = Game::default();
//! game.play_text("f3")?;
//! game.play_text("e5")?;
//!
//! let mut record = Record::from(&game);
//! record.set_tag("White", "Ann")?;
//! let first = record.mainline().next().unwrap();
//! record.add_nag(first.id(), Nag::MISTAKE)?;
//! record.add_comment(first.id(), "Opens the King")?;
//! record.add_variation(first.id(), [first.before().parse_move("e4")?.to_move()])?;
//!
//! let pgn = record.pgn().to_string();
//! assert!(pgn.ends_with("1. f3 $2 { Opens the King } (1. e4) 1... e5 *\n\n"));
//! assert_eq!(record.to_game()?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Variant`]: board_core::Variant

mod read;
mod record;
mod write;

pub use board_core::Letters;
pub use read::{
    Doubt, GameText, Mainline, ParseError, Place, Problem, ReadError, Reader, Reading, ShortSeries,
    Warning,
};
pub use record::{EditError, GameResult, Line, Nag, Ply, PlyId, Record, TagError};

/// The longest text of one game that is read, in bytes of UTF-8.
pub const GAME_LIMIT: usize = 16 << 20;

/// The deepest that variations nest.
pub const NESTING_LIMIT: usize = 256;
