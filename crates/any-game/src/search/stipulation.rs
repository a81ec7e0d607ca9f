//! A helpmate as problemists ask for it, and write its solutions.

use std::fmt;
use std::str::FromStr;

use board_core::{Castle, CastlingRights, Color, Role, UnitKind, excerpt};
use engine::{MAX_PLIES, Mates};
use progressive::{Rights, Setup};

use crate::{AnyMove, AnyPosition, AnyPositionError, AnyProblem, AnyRules, ProblemError};

/// White mates with Black's help: `h#3` in three moves each, Black first, and `h#2.5` with White first.
///
/// ```
/// use any_game::engine::{Limits, Solver};
/// use any_game::{AnyRules, AnyVerdict, Stipulation};
///
/// let stipulation: Stipulation = "h#1".parse()?;
/// let problem = stipulation.problem(AnyRules::default(), "1k6/8/1K6/8/8/8/8/2R5")?;
/// let AnyVerdict::Mate(line) = problem.solve(&mut Solver::new(), &Limits::NONE).verdict else { panic!() };
/// assert_eq!(Stipulation::numbered(&line), "1. Ka8 Rc8#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stipulation {
    plies: u32,
}

/// Text that is not a stipulation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a helpmate's stipulation, from h#0.5 and h#1 to h#16")]
pub struct ParseStipulationError(String);

impl Stipulation {
    /// The plies of a solution.
    pub fn plies(self) -> u32 {
        self.plies
    }

    /// The problem of finding every solution, and every shorter mate.
    ///
    /// The stipulation sets the side to move. `fen` may be the board alone, with `S` or `N` for a
    /// Knight. Then a King and a Rook at home may castle, as problemists assume.
    ///
    /// # Errors
    ///
    /// If the rules have no helpmates, or the text is not a position with that side to move.
    pub fn problem(self, rules: AnyRules, fen: &str) -> Result<AnyProblem, ProblemError> {
        AnyProblem::helpmate(&AnyPosition::start(rules.clone()), self.plies)?;
        let side = if self.plies.is_multiple_of(2) { Color::Black } else { Color::White };
        let setup = match fen.split_whitespace().collect::<Vec<_>>()[..] {
            [board] => {
                let board = board.replace('S', "N").replace('s', "n");
                Setup::from_fen(Default::default(), &format!("{board} w - -")).map(with_castling)
            }
            _ => Setup::from_fen(Default::default(), fen),
        };
        let position = setup.and_then(|setup| {
            let (rights, is_turned) = (setup.state(), setup.side() != side);
            let rights = Rights::new(rights.castling(), rights.en_passant().filter(|_| !is_turned));
            setup.with_side(side).with_state(rights).build()
        });
        let position =
            position.map_err(|error| AnyPositionError::Fen { rules, reason: error.to_string() })?;
        Ok(AnyProblem::helpmate(&position.into(), self.plies)?.with_mates(Mates::All))
    }

    /// A solution in SAN, in which each number begins with Black's move: `1... Bb8 2. Kd4 Kc7#`.
    pub fn numbered(line: &[AnyMove]) -> String {
        let skipped = line.len() % 2;
        let words = (skipped..).zip(line).map(|(ply, mv)| match ply {
            _ if ply % 2 == 0 => format!("{}. {mv}", ply / 2 + 1),
            1 if skipped > 0 => format!("1... {mv}"),
            _ => mv.san(),
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

fn with_castling(setup: Setup) -> Setup {
    let is_at_home = |&(side, wing): &(Color, _)| {
        let castle = Castle::orthodox(side, wing);
        setup.squares_of(Role::King.of(side)).contains(castle.king_origin())
            && setup.squares_of(Role::Rook.of(side)).contains(castle.corner())
    };
    let rights = CastlingRights::ALL.iter().filter(is_at_home);
    let castling =
        rights.fold(CastlingRights::NONE, |rights, (side, wing)| rights.with(side, wing));
    setup.with_state(Rights::new(castling, None))
}

/// It also reads `H#3`, `h‡3`, `h# 3`, `h#2,5` and `h#2½`.
impl FromStr for Stipulation {
    type Err = ParseStipulationError;

    fn from_str(text: &str) -> Result<Self, ParseStipulationError> {
        let plies = || {
            let length =
                text.trim().strip_prefix(['h', 'H'])?.strip_prefix(['#', '‡', '≠'])?.trim_start();
            let half = [".5", ",5", "½"].into_iter().find_map(|half| length.strip_suffix(half));
            let moves = half.unwrap_or(length);
            let moves: u8 = moves.parse().ok().filter(|_| !moves.starts_with('+'))?;
            Some(2 * u32::from(moves) + u32::from(half.is_some()))
        };
        let plies = plies().filter(|plies| (1..=MAX_PLIES).contains(plies));
        plies.map(|plies| Self { plies }).ok_or_else(|| ParseStipulationError(excerpt(text)))
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "h#{}{}", self.plies / 2, if self.plies % 2 == 1 { ".5" } else { "" })
    }
}
