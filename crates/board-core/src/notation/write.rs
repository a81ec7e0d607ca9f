//! Writing a legal move: SAN, coordinates and the long form.

use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use crate::{
    Bitboard, Castle, CheckMark, Geometry, Legal, Move, MoveKind, Square, UnitKind, Variant, Wing,
};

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
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// assert_eq!(position.parse_move("d5c6q")?.san(), "dxc6=Q+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// assert_eq!(position.parse_move("dxc6=Q")?.long(), "d5:c6=Q+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// assert_eq!(position.parse_move("dxc6=Q")?.uci(), "d5c6q");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uci(self) -> String {
        let mut text = String::new();
        let has_letter = match V::has_castling_twin(self) {
            true => self.kind() != MoveKind::Castle,
            false => self.role().is_none() || self.leaves_other_kinds(),
        };
        if has_letter {
            text.extend(self.letter());
        }
        push_square(&mut text, self.origin());
        if self.shadows_en_passant() {
            text.push('-');
        }
        push_square(&mut text, self.target());
        text.extend(self.promotion().map(promotion_suffix));
        text
    }

    /// The plain move, made to display as text that reads back as it in this position.
    ///
    /// That is bare coordinates wherever they do. Where they would name another unit of a crowd,
    /// the mover's letter comes first (`Qc2c3`); where they would name an en passant capture, a
    /// hyphen stands between them. It equals [`to_move`](Self::to_move), which is faster.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let mv = start.parse_move("Nc3")?;
    /// assert_eq!(start.parse_move(&mv.disambiguated().to_string())?, mv);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disambiguated(self) -> Move<V> {
        let bare = self.to_move().with_explicit(false);
        let has_rivals =
            self.leaves_other_kinds() || self.shadows_en_passant() || V::has_castling_twin(self);
        bare.with_explicit(has_rivals && self.position().parse_move(&bare.to_string()) != Ok(self))
    }

    fn leaves_other_kinds(self) -> bool {
        self.position().holds_crowd(self.origin())
            && self
                .position()
                .pieces_at(self.origin())
                .any(|piece| Some(piece.role()) != self.role())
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
            text.extend(self.promotion_letter().into_iter().flat_map(|letter| ['=', letter]));
        }
        if let Some(mark) = self.play().check_mark() {
            text.push(if mark == CheckMark::Mate { '#' } else { '+' });
        }
        text
    }

    fn letter(self) -> Option<char> {
        self.role().map(|role| self.position().san_letter(role)).or(V::TERRAIN_LETTER)
    }

    pub(super) fn promotion_letter(self) -> Option<char> {
        self.promotion().map(|role| self.position().san_letter(role))
    }

    /// The style of a Pawn's move. Other moves have none.
    fn style(self) -> Option<PawnStyle> {
        (self.role() == Some(V::Role::PAWN)).then(|| V::pawn_style(self))
    }

    /// Whether the origin's file, and its rank, are needed to tell this move from its rivals.
    fn disambiguation(self) -> (bool, bool) {
        let Some(role) = self.role() else { return (true, true) };
        let (position, origin) = (self.position(), self.origin());
        // Only a promoted form shares its letter with another kind.
        if V::Role::PAWN.promoted().is_none()
            && !position.squares_of(role.of(position.side())).several()
        {
            return (false, false);
        }
        let moves = position.legal_moves_to(self.target().into());
        let like_moves = moves.iter().filter(|mv| mv.letter() == self.letter());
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

impl<V: Variant> fmt::Display for Legal<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.san())
    }
}

/// Coordinates, as in `e7e8q`, with a letter or a hyphen if [`Legal::disambiguated`] found that
/// they need one.
impl<V: Variant> fmt::Display for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Bare coordinates mean a crowd's Pawn, so it needs no letter, and no other unit a hyphen.
        let (letter, link) = match self.role() {
            None => (V::TERRAIN_LETTER, ""),
            Some(_) if !self.is_explicit() => (None, ""),
            Some(role) if role == V::Role::PAWN => (None, "-"),
            Some(role) => (Some(role.letter()), ""),
        };
        letter.into_iter().try_for_each(|letter| f.write_char(letter))?;
        write!(f, "{}{link}{}", self.origin(), self.target())?;
        self.promotion().map_or(Ok(()), |role| f.write_char(promotion_suffix(role)))
    }
}

fn promotion_suffix(role: impl UnitKind) -> char {
    if role.is_promoted() { '+' } else { role.letter().to_ascii_lowercase() }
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
