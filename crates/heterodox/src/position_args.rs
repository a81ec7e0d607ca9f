//! The flags that choose a game and a position, which most commands share.

use anyhow::{Context, Result};
use board_core::{Game, Outcome, Variant};

use crate::games::{AnyRules, Playable};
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
        Ok(self.variant.as_deref().map_or(Ok(AnyRules::GAMES[0]), str::parse)?)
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

    /// The position that the flags name.
    pub(crate) fn start<V: Playable>(&self, rules: V::Rules) -> Result<V> {
        start(rules, self.fen.as_deref(), self.road.as_deref())
    }

    /// The game after `moves`. An argument may hold several, and move numbers among them.
    pub(crate) fn game<V: Playable>(&self, rules: V::Rules, moves: &[String]) -> Result<Game<V>> {
        let mut game = Game::new(self.start(rules)?);
        for (index, text) in moves.iter().flat_map(|argument| split(argument)).enumerate() {
            play_on(&mut game, text).with_context(|| format!("ply {}", index + 1))?;
        }
        Ok(game)
    }
}

/// The position of a FEN, or else the game's start, with a Road if one is given.
pub(crate) fn start<V: Playable>(
    rules: V::Rules,
    fen: Option<&str>,
    road: Option<&str>,
) -> Result<V> {
    match (fen, road) {
        (Some(fen), _) => {
            V::from_fen(rules, fen).with_context(|| format!("not a position of {rules}"))
        }
        (None, Some(road)) => V::start_with_road(rules, road),
        (None, None) => Ok(V::start(rules)),
    }
}

/// The moves in one argument. A sign that stands apart (`Qh4 ++`, `e.p.`) and a star are no moves.
pub(crate) fn split(argument: &str) -> impl Iterator<Item = &str> {
    let words = argument.split_whitespace().map(|word| {
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_digits.len() < word.len() && after_digits.starts_with('.');
        if is_numbered { after_digits } else { word }.trim_start_matches(['.', '*'])
    });
    words.filter(|word| *word != "e.p." && !word.chars().all(|c| "+#!?".contains(c)))
}

/// Plays a move, also past an automatic draw, which gets a warning.
pub(crate) fn play_on<V: Variant>(game: &mut Game<V>, text: &str) -> Result<()> {
    if let Some(draw) = play_past_draw(game, text)? {
        output::warning(format_args!("the game was {draw} before {text}"));
    }
    Ok(())
}

/// Plays a move. If an automatic draw came before it, returns that, and starts the history afresh.
pub(crate) fn play_past_draw<V: Variant>(
    game: &mut Game<V>,
    text: &str,
) -> Result<Option<Outcome>> {
    let position = *game.position();
    let draw = game.outcome().filter(|_| position.has_moves());
    match draw {
        Some(_) => *game = Game::new(position.parse_move(text)?.play()),
        None => drop(game.play_text(text)?),
    }
    Ok(draw)
}
