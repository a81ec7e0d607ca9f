//! Writing a legal move: SAN, coordinates and the long form.

use alloc::string::{String, ToString};

use crate::{Bitboard, Castle, Geometry, Legal, MoveKind, Square, UnitKind, Variant, Wing};

/// How SAN writes a Pawn's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PawnStyle {
    /// `e4`, `exd5`. Text with no letter means such a move where there is one.
    Orthodox,
    /// As an officer's move is: `Pxh7`, `Pce4`.
    Lettered,
    /// With the whole origin: `e3e5`, `e3xd5`.
    WholeOrigin,
}

impl<V: Variant> Legal<'_, V> {
    /// The move in Standard Algebraic Notation, with its check or mate sign.
    pub fn san(self) -> String {
        self.written(|text| {
            let target = self.target();
            let (file, rank) = match self.style() {
                Some(PawnStyle::Orthodox) => (self.is_capture(), false),
                Some(PawnStyle::WholeOrigin) => (true, true),
                Some(PawnStyle::Lettered) | None => self.disambiguation(),
            };
            text.extend(file.then(|| self.origin().file().letter()));
            if rank {
                push_rank(text, self.origin());
            }
            if self.is_capture() {
                text.push('x');
            } else if self.role().is_none() || (file && rank && self.shadows_en_passant()) {
                text.push('-');
            }
            push_square(text, target);
        })
    }

    /// The move with its whole origin, a hyphen or a colon, and its sign: `Qd1-c2`, `e4:d5+`.
    pub fn long(self) -> String {
        self.written(|text| {
            push_square(text, self.origin());
            text.push(if self.is_capture() { ':' } else { '-' });
            push_square(text, self.target());
        })
    }

    /// The move in UCI's coordinates: `e2e4`, `e1g1`, `a7a8q`.
    ///
    /// The mover's letter comes first where its square holds several kinds (`Pc2h7`), and a hyphen
    /// tells a quiet move from an en passant capture between the same squares (`b5-c6`).
    pub fn uci(self) -> String {
        let mut text = String::new();
        let mut neighbours = self.position().pieces_at(self.origin());
        if self.role().is_none() || neighbours.any(|piece| Some(piece.role()) != self.role()) {
            text.extend(self.letter());
        }
        push_square(&mut text, self.origin());
        if self.shadows_en_passant() {
            text.push('-');
        }
        push_square(&mut text, self.target());
        text.extend(self.promotion().map(|role| role.letter().to_ascii_lowercase()));
        text
    }

    /// What SAN and the long form share: all but the squares.
    fn written(self, push_squares: impl FnOnce(&mut String)) -> String {
        let mut text = String::new();
        if self.kind() == MoveKind::Castle {
            text.push_str(match Castle::of_king_move(self.origin(), self.target()).wing() {
                Wing::Short => "O-O",
                Wing::Long => "O-O-O",
            });
        } else {
            if matches!(self.style(), None | Some(PawnStyle::Lettered)) {
                text.extend(self.letter());
            }
            push_squares(&mut text);
            text.extend(self.promotion().into_iter().flat_map(|role| ['=', role.letter()]));
        }
        let next = self.play();
        if next.is_check() {
            text.push(if next.has_moves() { '+' } else { '#' });
        }
        text
    }

    fn letter(self) -> Option<char> {
        self.role().map(UnitKind::letter).or(V::TERRAIN_LETTER)
    }

    /// The style of a Pawn's move. Other moves have none.
    fn style(self) -> Option<PawnStyle> {
        (self.role() == Some(V::Role::PAWN)).then(|| V::pawn_style(self))
    }

    /// Whether the origin's file, and its rank, are needed to tell this move from its rivals.
    fn disambiguation(self) -> (bool, bool) {
        if self.role().is_none() {
            return (true, true);
        }
        let origin = self.origin();
        let moves = self.position().legal_moves_to(self.target().into());
        let like_moves = moves.iter().filter(|mv| mv.role() == self.role());
        let rivals = like_moves.map(|mv| mv.origin()).collect::<Bitboard<_>>().without(origin);
        let needs_rank = (rivals & origin.file()).any();
        (if needs_rank { (rivals & origin.rank()).any() } else { rivals.any() }, needs_rank)
    }

    /// Whether this is a quiet move that shares its squares with an en passant capture.
    fn shadows_en_passant(self) -> bool {
        let is_twin =
            |mv: Legal<V>| mv.kind() == MoveKind::EnPassant && mv.origin() == self.origin();
        self.style() == Some(PawnStyle::Lettered)
            && self.position().legal_moves_to(self.target().into()).iter().any(is_twin)
    }
}

fn push_square<G: Geometry>(text: &mut String, square: Square<G>) {
    text.push(square.file().letter());
    push_rank(text, square);
}

fn push_rank<G: Geometry>(text: &mut String, square: Square<G>) {
    match char::from_digit(square.rank().index() as u32 + 1, 10) {
        Some(digit) => text.push(digit),
        None => text.push_str(&square.rank().to_string()),
    }
}
