//! The flags that choose a game and a position, which most commands share.

use any_game::{AnyGame, AnyPosition, AnyPositionError, AnyRules, split_moves};
use anyhow::{Context, Result, bail};

use crate::output;

#[derive(Debug, clap::Args)]
pub(crate) struct VariantArg {
    /// The rule set and its options; `heterodox variants` lists them [default: progressive]
    #[arg(short, long, value_name = "STRING")]
    variant: Option<String>,
}

impl VariantArg {
    /// Parsed here and not by clap, since a bad variant is bad input (1), not wrong usage (2).
    pub(crate) fn rules(&self) -> Result<AnyRules> {
        Ok(self.variant.as_deref().map_or(Ok(AnyRules::default()), str::parse)?)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// The position to start from [default: the game's start]
    #[arg(long)]
    fen: Option<String>,
    /// In Oz, start with this Road, such as c4,d4,e3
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

    /// Whether `-v` is given.
    pub(crate) fn names_variant(&self) -> bool {
        self.variant.variant.is_some()
    }

    /// Whether `--fen` or `--road` is given.
    pub(crate) fn names_start(&self) -> bool {
        self.fen.is_some() || self.road.is_some()
    }

    /// The rules and the FEN as it was typed, for a reader that can complete it.
    pub(crate) fn rules_and_fen(&self) -> Result<(AnyRules, String)> {
        let rules = self.rules()?;
        let fen = self
            .fen
            .clone()
            .map_or_else(|| self.start(rules.clone()).map(|start| start.to_string()), Ok)?;
        Ok((rules, fen))
    }

    /// The game that the flags name, after their moves.
    pub(crate) fn game(&self) -> Result<AnyGame> {
        self.game_of(self.rules()?)
    }

    /// The same by other rules. An argument may hold several moves, and numbers among them.
    pub(crate) fn game_of(&self, rules: AnyRules) -> Result<AnyGame> {
        let mut game = AnyGame::from(self.start(rules)?);
        for (ply, text) in
            (1_u64..).zip(self.moves.iter().flat_map(|argument| split_moves(argument)))
        {
            if let Some(draw) = game.play_on(text).with_context(|| format!("ply {ply}"))? {
                output::warning(format_args!("the game was {draw} before {text}"));
            }
        }
        Ok(game)
    }

    fn start(&self, rules: AnyRules) -> Result<AnyPosition> {
        match (&self.fen, &self.road) {
            (Some(fen), _) => Ok(AnyPosition::from_fen(rules, fen)?),
            (None, Some(road)) => match AnyPosition::start_with_road(rules, road) {
                Err(error @ AnyPositionError::NoRoad(_)) => {
                    bail!("{error}; --road is for oz-septimal")
                }
                start => Ok(start?),
            },
            (None, None) => Ok(AnyPosition::start(rules)),
        }
    }
}
