//! SAN as programs write it, which is most of what is ever read, and needs no convention.

use super::CheckMark;
use crate::{
    Bitboard, Castle, File, Geometry, Legal, MoveKind, Rank, Square, UnitKind, Variant, Wing,
};

/// A move that was written in plain SAN, and its marks.
#[derive(Clone, Debug)]
pub struct San<'p, V: Variant> {
    /// The move.
    pub mv: Legal<'p, V>,
    /// Whether the text has an `x`.
    pub has_capture_mark: bool,
    /// The sign after it.
    pub check_mark: Option<CheckMark>,
}

impl<V: Variant> Copy for San<'_, V> {}

impl<'p, V: Variant> San<'p, V> {
    /// What [`WrittenMove`](super::WrittenMove) makes of text such as `e4`, `Nbxd7+` or `O-O`, in a
    /// third of the time. Any other text, and any doubt, is left to it.
    #[inline(always)]
    pub fn read(position: &'p V, text: &[u8]) -> Option<Self> {
        let check_mark = match text.last()? {
            b'+' => Some(CheckMark::Check),
            b'#' => Some(CheckMark::Mate),
            _ => None,
        };
        let bare = &text[..text.len() - usize::from(check_mark.is_some())];
        let &[ref head @ .., file, rank] = bare else { return None };
        let (Some(file), Some(rank)) = (file_of(file), rank_of(rank)) else {
            return Some(Self { mv: castle(position, bare)?, has_capture_mark: false, check_mark });
        };

        // A promoted form shares its letter in SAN with another kind.
        let is_held = |role: &V::Role| position.squares_of(role.of(position.side())).any();
        if V::Role::PAWN.promoted().is_some()
            && V::Role::ALL.iter().any(|it| it.is_promoted() && is_held(it))
        {
            return None;
        }

        // Which unit moves, and whether it captures, cannot be foreseen. So neither is branched on.
        let (first, is_lettered) = (char::from(bare[0]), bare[0].is_ascii_uppercase());
        let pick = |role, &kind: &V::Role| {
            if kind.letter() == first && !kind.is_promoted() { kind } else { role }
        };
        let role = V::Role::ALL.iter().fold(V::Role::PAWN, pick);
        let has_capture_mark = bare[head.len().saturating_sub(1)] == b'x';
        let origin =
            head.get(is_lettered.into()..head.len().checked_sub(has_capture_mark.into())?)?;
        let origins = match *origin {
            [] => Bitboard::FULL,
            [file] if file >= b'a' => file_of(file)?.into(),
            [rank] if is_lettered => rank_of(rank)?.into(),
            _ => return None,
        };
        let mv = position.find_move(role, origins, Square::new(file, rank))?;

        let is_plain = matches!(mv.kind(), MoveKind::Plain | MoveKind::DoubleStep);
        let is_named = !is_lettered | (role != V::Role::PAWN) | (first == V::Role::PAWN.letter());
        // A bare square is a Pawn's quiet move, and never a capture with its origin left out.
        let is_unwritten = head.is_empty() & mv.is_capture();
        (is_plain & is_named & !is_unwritten).then_some(Self { mv, has_capture_mark, check_mark })
    }
}

/// The move of a text in plain SAN or in bare coordinates, unless there is any doubt.
#[inline(always)]
pub(crate) fn plain_move<'p, V: Variant>(position: &'p V, text: &str) -> Option<Legal<'p, V>> {
    let &[file @ b'a'..=b'z', rank @ b'1'..=b'9', to_file, to_rank] = text.as_bytes() else {
        return San::read(position, text.as_bytes()).map(|san| san.mv);
    };
    let origin = Square::new(file_of(file)?, rank_of(rank)?);
    let target = Square::new(file_of(to_file)?, rank_of(to_rank)?);
    let mv = position.find_move(position.lone_role_at(origin)?, origin.into(), target)?;
    matches!(mv.kind(), MoveKind::Plain | MoveKind::DoubleStep).then_some(mv)
}

#[inline(always)]
fn file_of<G: Geometry>(letter: u8) -> Option<File<G>> {
    File::from_index(letter.wrapping_sub(b'a').into())
}

#[inline(always)]
fn rank_of<G: Geometry>(digit: u8) -> Option<Rank<G>> {
    Rank::from_index(digit.wrapping_sub(b'1').into()).filter(|_| digit <= b'9')
}

fn castle<'p, V: Variant>(position: &'p V, text: &[u8]) -> Option<Legal<'p, V>> {
    let wing = match text {
        b"O-O" => Wing::Short,
        b"O-O-O" => Wing::Long,
        _ => return None,
    };
    let target = Castle::orthodox(position.side(), wing).king_target();
    let is_meant = |mv: &Legal<V>| Castle::of_king_move(mv.origin(), target).wing() == wing;
    let mv = position.find_move(V::Role::KING, Bitboard::FULL, target);
    mv.filter(|mv| mv.kind() == MoveKind::Castle && is_meant(mv))
}
