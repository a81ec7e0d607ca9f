//! What a front end tells of a game by definition. All of it is written from the definition.

use std::cmp::Reverse;

use board_core::{Bitboard, Color, Legal, RulesError, Square, Term, UnitKind, Variant};
use fairy::{BoardSize, Pattern, Position, RulesOn};

use super::{Presented, barred_step, figures, offsets};
use crate::data::{AnySquare, Guide, Introduction, Kind, Officer};

impl<G: BoardSize> Presented for Position<G> {
    const FAMILY: &str = "defined";
    const TITLE: &str = "Games by definition";

    fn introduction(rules: &RulesOn<G>) -> Introduction {
        let is_shipped = |term: &&Term| term.name().parse().as_ref() == Ok(rules);
        let shipped = Term::find(rules.name(), fairy::SHIPPED).filter(is_shipped);
        Introduction {
            name: rules.name().into(),
            summary: shipped.map_or(String::new(), |term| format!("{}.", term.summary())),
            emblem: String::new(),
            basics: rules.to_words(),
            credit: String::new(),
        }
    }

    fn guide(rules: &RulesOn<G>) -> Guide {
        let figure = |kind: &fairy::Kind| (kind.name().into(), figures::of_defined(rules, kind));
        Guide {
            family: Self::FAMILY.into(),
            title: rules.name().into(),
            notes: Vec::new(),
            crowds: rules.has_crowds(),
            borrowing: rules.has_relay(),
            mildewed: false,
            alternating: Self::start(rules.clone()).sides_alternate(),
            kinds: by_strength(rules).map(|it| Kind::new::<Self>(rules, it.role())).collect(),
            officers: fairy_kinds(rules).map(|kind| officer(rules, kind)).collect(),
            figures: rules.kinds().iter().map(figure).collect(),
            flags: AnySquare::each(
                rules.flag_region(Color::White) | rules.flag_region(Color::Black),
            ),
        }
    }

    fn legend(&self) -> Vec<String> {
        let rules = self.rules();
        let crowds = self.crowds().into_iter().map(|square| {
            let units = self.pieces_at(square).map(|unit| Self::kind_name(&rules, unit.role()));
            format!("{square} is a crowd: {}.", Vec::from_iter(units).join(", "))
        });
        let road = AnySquare::each(self.terrain()).into_iter().map(|square| square.to_string());
        let road = road.reduce(|all, next| format!("{all},{next}"));
        let road = road.map(|squares| format!("[ ] is the Road: {squares}."));
        let rest = self.is_road_resting().then(|| "The Road may not be shifted now.".to_owned());
        let checks = Color::ALL.into_iter().filter_map(|side| {
            Some(format!("Checks that {side} has yet to give: {}.", self.checks_left(side)?))
        });
        let key = fairy_kinds(&rules)
            .map(|kind| format!("{} is the {}. {}", kind.role(), kind.name(), kind.description()));
        crowds.chain(road).chain(rest).chain(checks).chain(key).collect()
    }

    fn is_borrowed(mv: Legal<'_, Self>) -> bool {
        Self::is_borrowed(mv)
    }

    fn via(mv: Legal<'_, Self>) -> Bitboard<G> {
        Self::tornadoes(mv)
    }

    fn why_no_move(&self) -> Option<String> {
        match Color::ALL.into_iter().find(|&side| self.checks_left(side) == Some(0)) {
            Some(side) => Some(format!("{side} has given all the checks that it needed.")),
            None => barred_step(self).filter(|_| self.own_outcome().is_none()),
        }
    }

    fn moves_terrain(&self) -> bool {
        self.definition().has_shifts()
    }

    /// The Road is a part of the definition, so another Road makes other rules.
    fn with_road(rules: &RulesOn<G>, road: &str) -> Option<Result<Self, String>> {
        let squares: Result<Vec<Square<G>>, _> =
            road.split(',').map(|it| it.trim().parse()).collect();
        let start = |squares: Vec<Square<G>>| {
            let names = Vec::from_iter(squares.iter().map(Square::to_string)).join(" ");
            match format!("{}road = {names}", rules.to_ini()).parse() {
                Ok(rules) => Ok(Self::start(rules)),
                Err(RulesError::Definition { cause, .. }) => Err(cause),
                Err(error) => Err(error.to_string()),
            }
        };
        rules.has_road().then(|| squares.map_err(|error| error.to_string()).and_then(start))
    }
}

/// The kinds that do not have the letter and the moves of a unit of orthodox chess.
fn fairy_kinds<G: BoardSize>(rules: &RulesOn<G>) -> impl Iterator<Item = &fairy::Kind> {
    rules.kinds().iter().filter(|kind| !kind.is_orthodox())
}

/// The King, and then the others by how many squares they reach, which is how promotions are offered.
fn by_strength<G: BoardSize>(rules: &RulesOn<G>) -> impl Iterator<Item = &fairy::Kind> {
    let board = Position::start(rules.clone()).dimensions().squares();
    let mut kinds = Vec::from_iter(rules.kinds());
    kinds.sort_by_cached_key(|kind| {
        let pattern = |from| rules.pattern(kind.role().of(Color::White), from);
        let counts =
            board.into_iter().filter_map(pattern).map(|it| it.moves.len() + it.captures.len());
        (!kind.is_royal(), Reverse(counts.sum::<usize>()))
    });
    kinds.into_iter()
}

/// An entry for every kind, those that orthodox chess lacks first.
pub(crate) fn key<G: BoardSize>(rules: &RulesOn<G>) -> Vec<Officer> {
    let orthodox = by_strength(rules).filter(|kind| kind.is_orthodox());
    fairy_kinds(rules).chain(orthodox).map(|kind| officer(rules, kind)).collect()
}

fn officer<G: BoardSize>(rules: &RulesOn<G>, kind: &fairy::Kind) -> Officer {
    let start = Position::start(rules.clone());
    let is_only_black =
        Color::ALL.map(|side| start.squares_of(kind.role().of(side)).any()) == [false, true];
    let reach = |part: fn(Pattern<G>) -> Bitboard<G>| {
        let pattern = |from| rules.pattern(kind.role().of(Color::White), from);
        offsets(start.dimensions().squares(), |from| pattern(from).map(part).unwrap_or_default())
    };
    let (moves, captures) = (reach(|it| it.moves), reach(|it| it.captures));
    Officer {
        kind: Kind::new::<Position<G>>(rules, kind.role()),
        side: if is_only_black { Color::Black } else { Color::White },
        description: kind.description(),
        reach: &moves | &captures,
        only_moves: &moves - &captures,
        only_captures: &captures - &moves,
        hops: reach(|it| it.hops | it.hop_captures),
    }
}
