//! Finding the legal move that a written move names.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::San;
use super::explain::explain;
use super::syntax::{Form, Link, Path, Shape};
use crate::excerpt::excerpt;
use crate::{
    Attempt, Bitboard, Castle, File, Geometry, Legal, MoveError, MoveKind, PawnStyle, Rank, Reason,
    RuleSet, Square, UnitKind, Variant, Wing, WrittenMove,
};

type Candidates<'p, V> = SmallVec<[Legal<'p, V>; 4]>;

impl WrittenMove<'_> {
    /// The legal move that the text names. A capture or check mark that the board contradicts is
    /// no error.
    ///
    /// # Errors
    ///
    /// If the text names no legal move, or several.
    pub fn resolve<'p, V: Variant>(&self, position: &'p V) -> Result<Legal<'p, V>, MoveError<V>> {
        if self.letters.is_none()
            && let Some(san) = San::read(position, self.text.as_bytes())
        {
            return Ok(san.mv);
        }
        if let Some(mv) = self.promotion_by_sign(position) {
            return Ok(mv);
        }
        let in_play = |form: Form| form.map_letters(|letter| letter_in_play(position, letter));
        let (exact, folded) = (self.exact.map(in_play), || self.folded().map(in_play));
        let mut found = exact.map(|form| candidates(position, form)).unwrap_or_default();
        if found.is_empty() {
            found.extend(folded().flat_map(|form| candidates(position, form)));
            found.dedup();
        }
        let form = || exact.or_else(|| folded().next());
        let text = || excerpt(self.text);
        match found[..] {
            [] => Err(match form() {
                Some(form) => MoveError::Illegal { text: text(), reason: reason(position, form) },
                None => MoveError::syntax(self.text),
            }),
            [only] if only.promotion().is_none() || form().and_then(Form::promotion).is_some() => {
                Ok(only)
            }
            [first, ..] => {
                let mut candidates: Vec<_> = found.iter().map(|mv| mv.san()).collect();
                candidates.sort();
                let same_pawn =
                    |mv: &Legal<V>| mv.promotion().is_some() && mv.origin() == first.origin();
                Err(if found.iter().all(same_pawn) {
                    MoveError::MissingPromotion { text: text(), candidates }
                } else {
                    MoveError::Ambiguous { text: text(), candidates }
                })
            }
        }
    }

    /// After bare coordinates, `+` means the promotion to a promoted form where there is one.
    fn promotion_by_sign<'p, V: Variant>(&self, position: &'p V) -> Option<Legal<'p, V>> {
        V::Role::PAWN.promoted()?;
        let Form::Whole(Shape::Path(path)) = self.exact? else { return None };
        let is_bare =
            path.letter.is_none() && path.promotion.is_none() && path.link == Link::Nothing;
        if !(is_bare && path.has_whole_origin() && self.check_mark().is_some()) {
            return None;
        }
        let moves = position.legal_moves_to(path.target_square()?.into());
        moves.iter().find(|&mv| path.fits(mv) && mv.promotion().is_some_and(UnitKind::is_promoted))
    }
}

/// Problemists write `S` for a Knight, which holds unless the armies have a unit of that letter.
fn letter_in_play<V: Variant>(position: &V, letter: char) -> char {
    let has_own = |at: &V| at.pieces().any(|(_, piece)| piece.role().letter() == letter);
    let is_knight = letter == 'S'
        && V::TERRAIN_LETTER != Some(letter)
        && position.rules().kind_name(letter).is_none()
        && (position.kind_of_letter(letter).is_none()
            || !(has_own(position) || has_own(&V::start(position.rules()))));
    if is_knight { 'N' } else { letter }
}

/// The legal moves that one reading may mean.
fn candidates<V: Variant>(position: &V, form: Form) -> Candidates<'_, V> {
    match form {
        Form::Whole(Shape::Castle(wing)) => castles(position, wing),
        Form::Whole(Shape::Path(path)) => {
            let Some(target) = path.target_square() else { return Candidates::new() };
            let moves = position.legal_moves_to(target.into());
            let mut found: Candidates<V> = moves.iter().filter(|&mv| path.fits(mv)).collect();
            if found.len() > 1 {
                path.narrow(&mut found);
            }
            match path.wing_of_corner(position) {
                Some(wing) if found.is_empty() => castles(position, wing),
                _ => found,
            }
        }
        Form::Files { origin, target, promotion } => {
            let fits = |mv: &Legal<V>| {
                (mv.role(), mv.origin().file().index()) == (Some(V::Role::PAWN), origin.into())
                    && mv.is_capture()
                    && (promotion.is_none() || promotion == mv.promotion_letter())
            };
            let targets = File::from_index(target.into()).map_or(Bitboard::EMPTY, Into::into);
            let mut found = position.legal_moves_to(targets).iter().filter(fits).collect();
            drop_optional_promotions(&mut found);
            prefer(&mut found, |mv| V::pawn_style(mv) == PawnStyle::Orthodox);
            found
        }
    }
}

/// Why no legal move fits.
fn reason<V: Variant>(position: &V, form: Form) -> Reason<V> {
    match form {
        Form::Whole(shape @ Shape::Castle(_)) => explain(position, shape),
        Form::Whole(shape @ Shape::Path(path)) => (path.wing_of_corner(position))
            .and_then(|wing| position.explain(Attempt::Castle(wing)))
            .unwrap_or_else(|| explain(position, shape)),
        Form::Files { origin, target, promotion } => {
            let unpromoted = candidates(position, Form::Files { origin, target, promotion: None });
            let [origin, target] = [origin, target].map(|file| char::from(b'a' + file));
            match unpromoted.first().filter(|_| promotion.is_some()) {
                Some(mv) if mv.promotion().is_some() => Reason::PromotionChoice,
                Some(_) => Reason::NoPromotion,
                None => Reason::NoPawnCapture { side: position.side(), origin, target },
            }
        }
    }
}

/// Keeps the moves that are wanted, if any are.
fn prefer<V: Variant>(found: &mut Candidates<'_, V>, wanted: impl Fn(Legal<'_, V>) -> bool) {
    if found.iter().any(|&mv| wanted(mv)) {
        found.retain(|mv| wanted(*mv));
    }
}

/// Where a unit may move with or without promoting, text with no promotion means the plain move.
fn drop_optional_promotions<V: Variant>(found: &mut Candidates<'_, V>) {
    let route = |mv: &Legal<'_, V>| (mv.role(), mv.origin(), mv.target());
    let plain: Candidates<V> =
        found.iter().copied().filter(|mv| mv.promotion().is_none()).collect();
    found.retain(|mv| mv.promotion().is_none() || plain.iter().all(|it| route(it) != route(mv)));
}

fn castles<V: Variant>(position: &V, wing: Wing) -> Candidates<'_, V> {
    let moves = position.legal_moves();
    let castles = moves.iter().filter(|mv| mv.kind() == MoveKind::Castle);
    castles.filter(|mv| Castle::of_king_move(mv.origin(), mv.target()).wing() == wing).collect()
}

impl Path {
    pub(super) fn target_square<G: Geometry>(self) -> Option<Square<G>> {
        Square::from_indices(self.target.0.into(), self.target.1.into())
    }

    /// The squares that fit what is written of the origin.
    pub(super) fn origins<G: Geometry>(self) -> Bitboard<G> {
        let file = |index: u8| File::from_index(index.into()).map_or(Bitboard::EMPTY, Into::into);
        let rank = |index: u8| Rank::from_index(index.into()).map_or(Bitboard::EMPTY, Into::into);
        self.origin_file.map_or(Bitboard::FULL, file)
            & self.origin_rank.map_or(Bitboard::FULL, rank)
    }

    #[inline]
    pub(super) fn has_whole_origin(self) -> bool {
        self.origin_file.is_some() && self.origin_rank.is_some()
    }

    /// The wing, if the text takes the King along its home rank onto its own unit in the corner.
    fn wing_of_corner<V: Variant>(self, position: &V) -> Option<Wing> {
        let (side, target) = (position.side(), self.target_square::<V::Size>()?);
        let board = position.dimensions();
        let (king, home) = (position.squares_of(V::Role::KING.of(side)), board.back_rank(side));
        let is_meant = self.has_whole_origin()
            && (self.origins() & king & home).any()
            && target.rank() == home
            && position.occupied_by(side).contains(target)
            && self.letter.is_none_or(|letter| letter == V::Role::KING.letter())
            && self.promotion.is_none();
        match target.file().index() {
            0 if is_meant => Some(Wing::Long),
            file if is_meant && file + 1 == board.width() => Some(Wing::Short),
            _ => None,
        }
    }

    /// Whether a move to the right target agrees with the rest of the text.
    pub(super) fn fits<V: Variant>(self, mv: Legal<'_, V>) -> bool {
        let mover_fits = match (self.letter, mv.role()) {
            (Some(letter), Some(role)) => letter == mv.position().san_letter(role),
            (Some(letter), None) => Some(letter) == V::TERRAIN_LETTER,
            (None, Some(_)) if self.has_whole_origin() => true,
            // A bare square is a Pawn's quiet move, and never a capture with its origin left out.
            (None, Some(role)) => {
                let is_bare = self.origin_file.is_none() && self.link != Link::Capture;
                role == V::Role::PAWN && !(is_bare && mv.is_capture())
            }
            (None, None) => false,
        };
        mover_fits
            && self.origins().contains(mv.origin())
            && (mv.kind() != MoveKind::Castle || self.has_whole_origin())
            && (self.promotion.is_none() || self.promotion == mv.promotion_letter())
    }

    /// Applies the conventions that choose among several moves that fit.
    fn narrow<V: Variant>(self, found: &mut Candidates<'_, V>) {
        if found.iter().any(|&mv| V::has_castling_twin(mv)) {
            let castles = self.letter.is_none() && self.link == Link::Nothing;
            prefer(found, |mv| (mv.kind() == MoveKind::Castle) == castles);
        }
        drop_optional_promotions(found);
        if self.letter.is_none() {
            prefer(found, |mv| mv.role() == Some(V::Role::PAWN));
        }
        // Moves to one square differ in capturing only where some are en passant.
        let captures = match self.link {
            Link::Capture => true,
            Link::Hyphen => false,
            Link::Nothing => self.letter.is_none() || self.has_whole_origin(),
        };
        prefer(found, |mv| mv.is_capture() == captures);
        if self.letter.is_none() && !self.has_whole_origin() {
            prefer(found, |mv| V::pawn_style(mv) == PawnStyle::Orthodox);
        }
    }
}
