//! The flags that choose a game and a position, which most commands share.

use any_game::{AnyGame, AnyPosition, AnyPositionError, AnyRules, Letters, split_moves};
use anyhow::{Context, Result, bail};

use crate::output;
use crate::variant_args::VariantArgs;

#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(crate) variant: VariantArgs,
    /// The position to start from [default: the game's start]
    #[arg(long)]
    fen: Option<String>,
    /// In a game with a Road, start with this one, such as c4,d4,e3
    #[arg(long, value_name = "SQUARES", conflicts_with = "fen")]
    road: Option<String>,
    /// Moves to play first, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl PositionArgs {
    pub(crate) fn rules(&self) -> Result<AnyRules> {
        self.variant.rules()
    }

    /// Whether `--fen` or `--road` is given.
    pub(crate) fn names_start(&self) -> bool {
        self.fen.is_some() || self.road.is_some()
    }

    /// The FEN as it was typed, for a reader that can complete it, unless moves follow it.
    pub(crate) fn bare_fen(&self) -> Option<&str> {
        self.fen.as_deref().filter(|_| self.moves.is_empty())
    }

    /// The game that the flags name, after their moves.
    pub(crate) fn game(&self) -> Result<AnyGame> {
        self.game_of(self.rules()?)
    }

    /// The same by other rules.
    pub(crate) fn game_of(&self, rules: AnyRules) -> Result<AnyGame> {
        self.played_on(self.start(rules)?.into(), None)
    }

    /// `game` after the moves. An argument may hold several, and numbers among them.
    pub(crate) fn played_on(&self, mut game: AnyGame, letters: Option<Letters>) -> Result<AnyGame> {
        let moves = self.moves.iter().flat_map(|argument| split_moves(argument));
        for (ply, text) in (1_u64..).zip(moves) {
            let english =
                letters.map(|it| game.position().parse_move_in(it, text).map(|mv| mv.uci()));
            let played =
                english.transpose().and_then(|it| game.play_on(it.as_deref().unwrap_or(text)));
            if let Some(draw) = played.with_context(|| format!("ply {ply}"))? {
                output::warning(format_args!("the game was {draw} before {text}"));
            }
        }
        Ok(game)
    }

    pub(crate) fn start(&self, rules: AnyRules) -> Result<AnyPosition> {
        match (&self.fen, &self.road) {
            (Some(fen), _) => Ok(AnyPosition::from_fen(rules, fen)?),
            (None, Some(road)) => match AnyPosition::start_with_road(rules, road) {
                Err(error @ AnyPositionError::NoRoad(_)) => {
                    bail!("{error}; --road is for a game such as oz-septimal")
                }
                start => Ok(start?),
            },
            (None, None) => Ok(AnyPosition::start(rules)),
        }
    }
}
