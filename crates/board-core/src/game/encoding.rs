//! Moves as numbers and positions as planes, which is how a learner takes a game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{
    Bitboard, Color, Dimensions, Game, Legal, MoveKind, Piece, RuleSet, Square, State, UnitKind,
    Variant,
};

/// The number of a move in an [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(pub usize);

/// The moves that an [`Encoding`] cannot number by their squares, in a game whose rules decide which
/// there are. See [`Variant::special_moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecialMoves<R> {
    /// Each promotion, capture en passant and castling. It has the kind that moves, wherever two
    /// kinds could make it from one square.
    pub sorts: Vec<(Option<R>, MoveKind<R>)>,
    /// Over how many ranks of one file such moves of one unit can be spread, in one position.
    pub ranks: usize,
    /// Whether the terrain can move.
    pub moves_terrain: bool,
}

/// The planes that have one value on every square.
const CONSTANT_PLANES: [&str; 6] =
    ["black to move", "viewer's side to move", "plies left", "series", "clock", "repetitions"];

/// The actions and the observations of one rule set, for reinforcement learning.
///
/// Both are in the view of the side to move: Black sees the ranks reversed, and the files as they
/// are. On a board of `N` files and `S` squares, a square's number is `N * rank + file`.
///
/// **Actions** come in two parts.
///
/// | moves | action |
/// |---|---|
/// | ordinary | `(layer * S + origin) * S + target` |
/// | special | after all those, `((kind * R + rank) * S + origin) * N + file` |
///
/// There is one layer, or where there are [crowds](RuleSet::has_crowds) one for each
/// [kind](Self::kinds) that moves. Moves of the terrain have a layer after those. The `kind` of a
/// special move is what it promotes to, the Pawn for en passant, and the King for castling. `file` is
/// its target's, `R` is [`Variant::PROMOTION_RANKS`], and `rank` is the target's, modulo `R`.
/// A game that lists its [`SpecialMoves`] has their sorts for `kind`, and their ranks for `R`.
///
/// **An observation** has a byte for each rank, file and [plane](Self::plane_names), in that order.
///
/// None of this changes without a new [`VERSION`](Self::VERSION).
///
/// ```
/// use board_core::{Action, Encoding};
/// use los_alamos::{Position, Rules};
///
/// let (encoding, start) = (Encoding::new(Rules), Position::default());
/// let mv = start.parse_move("Nc3")?;
/// assert_eq!(encoding.action(mv), Action(36 + 14)); // from square 1 to square 14
/// assert_eq!(encoding.legal(&start, Action(50)), Some(mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding<V: Variant> {
    board: Dimensions<V::Size>,
    kinds: Vec<V::Role>,
    /// What the rules call each of those.
    names: Vec<String>,
    /// For each of the game's kinds, its place among those in play.
    places: Vec<usize>,
    has_crowds: bool,
    specials: Option<SpecialMoves<V::Role>>,
    marks: Vec<&'static str>,
}

impl<V: Variant> Encoding<V> {
    /// The version of the numbering and the planes.
    pub const VERSION: u32 = 1;

    /// The encoding of these rules. It gives nonsense for positions under others.
    pub fn new(rules: V::Rules) -> Self {
        let kinds: Vec<_> = V::kinds(&rules).collect();
        let place = |role| kinds.iter().position(|kind| kind == role).unwrap_or(0);
        Self {
            board: V::dimensions_of(&rules),
            names: kinds.iter().map(|&kind| V::kind_name(&rules, kind)).collect(),
            places: V::Role::ALL.iter().map(place).collect(),
            kinds,
            has_crowds: rules.has_crowds(),
            specials: V::special_moves(&rules),
            marks: V::State::default().marks(Color::White).map(|(name, _)| name).collect(),
        }
    }

    /// The kinds that are [in play](Variant::is_in_play), in order.
    pub fn kinds(&self) -> &[V::Role] {
        &self.kinds
    }

    /// The number of actions. Each is below it.
    pub fn actions(&self) -> usize {
        self.special(self.specials.as_ref().map_or(self.kinds.len(), |own| own.sorts.len()), 0)
    }

    /// The number of a move, which no other move of its position has.
    #[inline]
    pub fn action(&self, mv: Legal<'_, V>) -> Action {
        let (board, side) = (mv.position().dimensions(), mv.position().side());
        let [origin, target] = [mv.origin(), mv.target()].map(|at| board.for_side(at, side));
        let (area, origin) = (board.area(), board.index_of(origin));
        let ordinary = |layer| (layer * area + origin) * area + board.index_of(target);
        let special = |kind| {
            let rank = target.rank().index();
            let (place, rank) = match &self.specials {
                None => (self.place(kind), rank % V::PROMOTION_RANKS),
                Some(own) => (own.place_of(mv.role(), mv.kind()), rank % own.ranks.max(1)),
            };
            self.special(place, rank) + origin * board.width() + target.file().index()
        };
        Action(match (mv.kind(), mv.role()) {
            (MoveKind::Promotion(kind), _) => special(kind),
            (MoveKind::EnPassant, _) => special(V::Role::PAWN),
            (MoveKind::Castle, _) => special(V::Role::KING),
            (_, Some(kind)) => ordinary(if self.has_crowds { self.place(kind) } else { 0 }),
            (_, None) => ordinary(self.unit_layers()),
        })
    }

    /// The legal move that has this number, if there is one.
    pub fn legal<'p>(&self, position: &'p V, action: Action) -> Option<Legal<'p, V>> {
        let is_ordinary = action.0 < self.special(0, 0);
        let board = position.dimensions();
        let target = board.square_at(action.0 % board.area()).filter(|_| is_ordinary);
        let targets =
            target.map_or(Bitboard::FULL, |at| board.for_side(at, position.side()).into());
        position.legal_moves_to(targets).iter().find(|&mv| self.action(mv) == action)
    }

    /// The number of planes.
    pub fn planes(&self) -> usize {
        2 * self.kinds.len() + 1 + self.marks.len() + CONSTANT_PLANES.len()
    }

    /// What each plane holds.
    ///
    /// | planes | hold |
    /// |---|---|
    /// | `our Pawn` and so on, then `their Pawn` | How many such units stand there. Ours are the side to move's. |
    /// | `terrain` | 1 on the [terrain](Variant::terrain). |
    /// | the state's [marks](State::marks) | 1 on each marked square. |
    /// | `black to move`, `viewer's side to move` | 1 everywhere, if that is so. |
    /// | `plies left`, `series`, `clock`, `repetitions` | That number everywhere, up to 255. With no series it is 0. |
    pub fn plane_names(&self) -> Vec<String> {
        let units = |whose| self.names.iter().map(move |kind| format!("{whose} {kind}"));
        let others = ["terrain"].iter().chain(&self.marks).chain(&CONSTANT_PLANES);
        units("our").chain(units("their")).chain(others.map(|&name| name.into())).collect()
    }

    /// Writes what the player `viewer` observes of a game. Bytes that do not fit are left out.
    pub fn observe(&self, game: &Game<V>, viewer: Color, observation: &mut [u8]) {
        let (position, planes, kinds) = (game.position(), self.planes(), self.kinds.len());
        let (board, side) = (position.dimensions(), position.side());
        let constants = [
            u32::from(side == Color::Black),
            u32::from(side == viewer),
            position.plies_left(),
            position.series_number().unwrap_or(0),
            position.counters().clock(),
            game.repetitions(),
        ]
        .map(|value| u8::try_from(value).unwrap_or(u8::MAX));
        observation.fill(0);
        for square in observation.chunks_exact_mut(planes) {
            square[planes - constants.len()..].copy_from_slice(&constants);
        }

        let mut count = |square: Square<V::Size>, plane: usize| {
            let cell =
                observation.get_mut(board.index_of(board.for_side(square, side)) * planes + plane);
            cell.into_iter().for_each(|cell| *cell = cell.saturating_add(1));
        };
        let plane_of = |unit: Piece<V::Role>| {
            self.place(unit.role()) + if unit.color() == side { 0 } else { kinds }
        };
        if self.has_crowds {
            position.pieces().for_each(|(square, unit)| count(square, plane_of(unit)));
        } else {
            for unit in self.kinds.iter().flat_map(|kind| Color::ALL.map(|color| kind.of(color))) {
                position.squares_of(unit).into_iter().for_each(|at| count(at, plane_of(unit)));
            }
        }
        let (state, on_board) = (position.state(), board.squares());
        let marks = [position.terrain()].into_iter().chain(state.marks(side).map(|mark| mark.1));
        for (plane, squares) in (2 * kinds..).zip(marks) {
            (squares & on_board).into_iter().for_each(|square| count(square, plane));
        }
    }

    #[inline]
    fn place(&self, kind: V::Role) -> usize {
        self.places[kind.index()]
    }

    #[inline]
    fn unit_layers(&self) -> usize {
        if self.has_crowds { self.kinds.len() } else { 1 }
    }

    /// The first special action of a kind and a rank.
    #[inline]
    fn special(&self, place: usize, rank: usize) -> usize {
        let (ranks, moves_terrain) = match &self.specials {
            None => (V::PROMOTION_RANKS, V::TERRAIN_LETTER.is_some()),
            Some(own) => (own.ranks, own.moves_terrain),
        };
        let layers = self.unit_layers() + usize::from(moves_terrain);
        let (area, width) = (self.board.area(), self.board.width());
        (layers * area + (place * ranks + rank) * width) * area
    }
}

impl<R: UnitKind> SpecialMoves<R> {
    fn place_of(&self, mover: Option<R>, kind: MoveKind<R>) -> usize {
        let fits = |sort: &(Option<R>, _)| sort.1 == kind && (sort.0.is_none() || sort.0 == mover);
        self.sorts.iter().position(fits).unwrap_or(0)
    }
}
