//! The changes that the board, the palette and the fields make to a draft.

use any_game::board_core::{Color, Counters, Piece, Setup, Square, UnitKind, Variant, excerpt};
use serde::Deserialize;

use super::games::Editable;
use super::settings::{CLOCK, Form, Setting, number_name, sides_alternate};
use super::settle::{obstacle, owner, settle};
use crate::refusal::{Refusal, refusal};

/// With `joins`, a unit makes a crowd with those of its side, and does not replace them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Change {
    Start,
    Clear,
    Side {
        #[cfg_attr(test, ts(type = "Color"))]
        side: Color,
    },
    /// With `toggles`, a square that holds just this unit is emptied instead.
    Put {
        square: String,
        /// As in FEN, with the `+` of a promoted form.
        letter: String,
        joins: bool,
        toggles: bool,
    },
    /// Removes the unit that was put there last.
    Remove {
        square: String,
    },
    /// Moves a square's units, or else its terrain. With no target, the units leave the board.
    Move {
        from: String,
        to: Option<String>,
        joins: bool,
    },
    Terrain {
        from: String,
        to: String,
    },
    /// Sets a counter, a count or a switch to a number as it was typed.
    Set {
        name: String,
        value: String,
    },
    /// Gives a square's mark its next possible value.
    Mark {
        name: String,
        square: String,
    },
}

/// The draft's FEN after a change.
pub(super) fn changed<V: Editable>(
    rules: V::Rules,
    fen: &str,
    change: Change,
) -> Result<String, Refusal> {
    let setup = Setup::<V>::from_fen_lossy(rules.clone(), fen);
    let board = setup.dimensions().squares();
    let parse = |name: &str| match name.parse::<Square<V::Size>>().map_err(refusal)? {
        square if board.contains(square) => Ok(square),
        square => Err(refusal(format_args!("{square} is not on the board"))),
    };
    let setup = match change {
        Change::Start => V::start(rules.clone()).setup(),
        Change::Clear => Square::all().fold(setup, Setup::without_pieces_at),
        Change::Side { side } => setup.with_side(side),
        Change::Put { square, letter, joins, toggles } => {
            let unknown = || refusal(format_args!("no unit has the letter {}", excerpt(&letter)));
            let (square, piece) = (parse(&square)?, unit::<V>(&letter).ok_or_else(unknown)?);
            if toggles && setup.pieces_at(square).eq([piece]) {
                setup.without_pieces_at(square)
            } else {
                put(setup, square, &[piece], joins)
            }
        }
        Change::Remove { square } => {
            let square = parse(&square)?;
            let mut staying = Vec::from_iter(setup.pieces_at(square));
            staying.pop();
            put(setup, square, &staying, false)
        }
        Change::Move { from, to, joins } => {
            let (from, to) = (parse(&from)?, to.as_deref().map(parse).transpose()?);
            let pieces = Vec::from_iter(setup.pieces_at(from));
            match to {
                None => setup.without_pieces_at(from),
                Some(to) if !pieces.is_empty() => {
                    put(setup.without_pieces_at(from), to, &pieces, joins)
                }
                Some(to) if V::terrain_in(&setup).contains(from) => shift(setup, from, to)?,
                Some(_) => return Err(refusal(format_args!("{from} is empty"))),
            }
        }
        Change::Terrain { from, to } => shift(setup, parse(&from)?, parse(&to)?)?,
        Change::Set { name, value } => set(setup, &name, &value)?,
        Change::Mark { name, square } => mark(setup, &name, parse(&square)?)?,
    };
    let fen = setup.to_string();
    // The next edit starts from this text, so it must be within a FEN's limits.
    Setup::<V>::from_fen(rules, &fen).map_err(refusal)?;
    Ok(fen)
}

fn unit<V: Variant>(letter: &str) -> Option<Piece<V::Role>> {
    let plain = letter.strip_prefix('+');
    let piece = Piece::<V::Role>::from_letter(plain.unwrap_or(letter).parse().ok()?)?;
    Some(if plain.is_some() { piece.role().promoted()?.of(piece.color()) } else { piece })
}

fn put<V: Variant>(
    setup: Setup<V>,
    square: Square<V::Size>,
    pieces: &[Piece<V::Role>],
    joins: bool,
) -> Setup<V> {
    let side = pieces.first().map(|piece| piece.color());
    let mut crowd = Vec::from_iter(setup.pieces_at(square));
    crowd.retain(|piece| joins && Some(piece.color()) == side);
    crowd.extend(pieces);
    crowd.into_iter().fold(setup.without_pieces_at(square), |all, it| all.with_piece(square, it))
}

fn shift<V: Editable>(
    setup: Setup<V>,
    from: Square<V::Size>,
    to: Square<V::Size>,
) -> Result<Setup<V>, Refusal> {
    let terrain = V::terrain_in(&setup);
    if !terrain.contains(from) || terrain.contains(to) {
        return Err(refusal("choose a square of the Road, and then one that is not on it"));
    }
    let state = V::with_terrain(&setup, terrain.without(from) | to);
    Ok(setup.with_state(state.ok_or_else(|| refusal("the Road does not shift in this game"))?))
}

fn set<V: Editable>(setup: Setup<V>, name: &str, text: &str) -> Result<Setup<V>, Refusal> {
    let value = text.trim().parse().ok().filter(|&value| value < Counters::LIMIT);
    let value = value.ok_or_else(|| {
        refusal(format_args!("\"{}\" is not a number below {}", excerpt(text), Counters::LIMIT))
    })?;
    let old = setup.counters();
    if name == CLOCK {
        Ok(setup.with_counters(Counters::saturating(value, old.move_number())))
    } else if name == number_name(&setup) {
        let counters = Counters::saturating(old.clock(), value);
        let side =
            if sides_alternate(&setup) { setup.side() } else { owner(counters.move_number()) };
        Ok(setup.with_counters(counters).with_side(side))
    } else {
        let setting = V::settings(&setup).into_iter().find(|setting| setting.name == name);
        let state = setting.ok_or_else(|| no_setting(name))?.apply(setup.state(), value);
        Ok(setup.with_state(state))
    }
}

fn no_setting(name: &str) -> Refusal {
    refusal(format_args!("these rules have no {}", excerpt(name)))
}

fn mark<V: Editable>(
    setup: Setup<V>,
    name: &str,
    square: Square<V::Size>,
) -> Result<Setup<V>, Refusal> {
    let shown = settle(&setup);
    let find = |setup| {
        let is_here = |it: &Setting<V>| matches!(it.form, Form::Mark(at, _) if at == square);
        let mut settings = V::settings(setup).into_iter();
        settings.find(|it| it.name == name && is_here(it)).ok_or_else(|| no_setting(name))
    };
    let setting = find(&shown)?;
    let Form::Mark(_, mark) = &setting.form else { return Err(no_setting(name)) };
    if !mark.squares.contains(square) {
        return Err(refusal(mark.rule));
    }
    let obstacle = |value| obstacle(&shown, &setting, value);
    let higher = setting.value + 1..=mark.badges.len() as u32;
    let value = higher.into_iter().find(|&value| obstacle(value).is_none()).unwrap_or(0);
    if let (0, 0, Some(reason)) = (setting.value, value, obstacle(1)) {
        return Err(refusal(reason));
    }
    let state = find(&setup)?.apply(setup.state(), value);
    Ok(setup.with_state(state))
}
