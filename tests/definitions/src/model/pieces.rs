//! The model's pieces. Each says in plain code whether it goes from one square to another.

/// A square's file and rank, from zero.
pub(super) type At = (i32, i32);

/// A move that is asked about.
pub(super) struct Path<'a> {
    /// Files to the mover's right, and ranks forward.
    pub files: i32,
    pub ranks: i32,
    pub is_capture: bool,
    /// Whether a unit stands so many files to the right of the origin, and ranks forward.
    pub is_occupied: &'a dyn Fn(i32, i32) -> bool,
}

impl Path<'_> {
    fn leaps(&self, longer: i32, shorter: i32) -> bool {
        let (files, ranks) = (self.files.abs(), self.ranks.abs());
        (files.max(ranks), files.min(ranks)) == (longer, shorter)
    }

    /// If the move repeats this leap: for each landing on the way, whether a unit is there.
    fn line(&self, longer: i32, shorter: i32) -> Option<Vec<bool>> {
        let count = (1..=10).find(|count| self.leaps(count * longer, count * shorter))?;
        Some(
            (1..count)
                .map(|done| {
                    (self.is_occupied)(self.files / count * done, self.ranks / count * done)
                })
                .collect(),
        )
    }

    fn rides(&self, longer: i32, shorter: i32) -> bool {
        self.line(longer, shorter).is_some_and(|line| !line.contains(&true))
    }

    fn hops(&self, longer: i32, shorter: i32) -> bool {
        self.line(longer, shorter).is_some_and(|line| line.iter().filter(|&&it| it).count() == 1)
    }

    fn grasshops(&self, longer: i32, shorter: i32) -> bool {
        self.hops(longer, shorter)
            && self.line(longer, shorter).is_some_and(|line| line.ends_with(&[true]))
    }

    fn steps(&self) -> bool {
        self.leaps(1, 0) || self.leaps(1, 1)
    }
}

/// A piece: the line that defines it, and its moves.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub key: &'static str,
    pub value: &'static str,
    pub goes: fn(&Path<'_>) -> bool,
}

impl Piece {
    pub(super) fn letter(&self) -> char {
        self.value.as_bytes()[0].into()
    }
}

const fn piece(key: &'static str, value: &'static str, goes: fn(&Path<'_>) -> bool) -> Piece {
    Piece { key, value, goes }
}

pub(super) const KINGS: [Piece; 2] = [
    piece("king", "k", |it| it.steps()),
    piece("king", "k:WN", |it| it.leaps(1, 0) || it.leaps(2, 1)),
];

/// The orthodox Pawn and the Berolina. A double step is two quiet steps in one direction.
pub(super) const PAWNS: [Piece; 2] = [
    piece("pawn", "p", |it| it.ranks == 1 && it.files.abs() == i32::from(it.is_capture)),
    piece("customPiece1", "p:mfFcfeWimfnA", |it| {
        it.ranks == 1 && it.files.abs() == i32::from(!it.is_capture)
    }),
];

pub(super) const ROOK: Piece = piece("rook", "r", |it| it.rides(1, 0));

pub(super) const OFFICERS: [Piece; 13] = [
    piece("knight", "n", |it| it.leaps(2, 1)),
    piece("bishop", "b", |it| it.rides(1, 1)),
    piece("queen", "q", |it| it.rides(1, 0) || it.rides(1, 1)),
    piece("amazon", "a", |it| it.rides(1, 0) || it.rides(1, 1) || it.leaps(2, 1)),
    piece("cannon", "c", |it| if it.is_capture { it.hops(1, 0) } else { it.rides(1, 0) }),
    piece("horse", "h", |it| it.leaps(2, 1) && !(it.is_occupied)(it.files / 2, it.ranks / 2)),
    piece("knibis", "i", |it| if it.is_capture { it.rides(1, 1) } else { it.leaps(2, 1) }),
    piece("silver", "s", |it| it.leaps(1, 1) || (it.files, it.ranks) == (0, 1)),
    piece("customPiece2", "l:L", |it| it.leaps(3, 1)),
    piece("customPiece3", "m:NN", |it| it.rides(2, 1)),
    piece("customPiece4", "g:gQ", |it| it.grasshops(1, 0) || it.grasshops(1, 1)),
    piece("customPiece5", "d:B2D", |it| (it.rides(1, 1) && it.files.abs() <= 2) || it.leaps(2, 0)),
    piece("customPiece6", "f:frRbpB", |it| {
        (it.rides(1, 0) && it.files >= 0 && it.ranks >= 0) || (it.hops(1, 1) && it.ranks < 0)
    }),
];
