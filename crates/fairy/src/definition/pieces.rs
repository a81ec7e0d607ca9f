//! The keys that define a piece, and sets of pieces.

use alloc::format;
use alloc::string::String;

/// The pieces that have a key of their own, with their moves and what they are called.
const NAMED: [(&str, &str, &str); 37] = [
    ("pawn", "fmWfceF", "Pawn"),
    ("king", "K", "King"),
    ("janggiCannon", "pR", "Janggi Cannon"),
    ("knight", "N", "Knight"),
    ("bishop", "B", "Bishop"),
    ("rook", "R", "Rook"),
    ("queen", "Q", "Queen"),
    ("aiwok", "RNF", "Ai-Wok"),
    ("alfil", "A", "Alfil"),
    ("amazon", "QN", "Amazon"),
    ("archbishop", "BN", "Archbishop"),
    ("banner", "RcpRnN", "Banner"),
    ("bers", "RF", "Bers"),
    ("biskni", "mBcN", "Biskni"),
    ("breakthrough", "fmWfF", "Breakthrough Pawn"),
    ("cannon", "mRcpR", "Cannon"),
    ("centaur", "KN", "Centaur"),
    ("chancellor", "RN", "Chancellor"),
    ("clobber", "cW", "Stone"),
    ("commoner", "K", "Commoner"),
    ("dragonHorse", "BW", "Dragon Horse"),
    ("elephant", "nA", "Elephant"),
    ("fers", "F", "Fers"),
    ("fersAlfil", "FA", "Fers-Alfil"),
    ("gold", "WfF", "Gold General"),
    ("horse", "nN", "Horse"),
    ("immobile", "", "Immobile Piece"),
    ("janggiElephant", "nZ", "Janggi Elephant"),
    ("knibis", "mNcB", "Knibis"),
    ("kniroo", "mNcR", "Kniroo"),
    ("lance", "fR", "Lance"),
    ("rookni", "mRcN", "Rookni"),
    ("shogiKnight", "fN", "Shogi Knight"),
    ("shogiPawn", "fW", "Shogi Pawn"),
    ("silver", "FfW", "Silver General"),
    ("soldier", "fsW", "Soldier"),
    ("wazir", "W", "Wazir"),
];

/// The keys `customPiece1` and on.
const CUSTOM: usize = 25;

/// Other pieces that are known by their moves.
const WELL_KNOWN: [(&str, &str); 28] = [
    ("AD", "Alibaba"),
    ("BD", "Bede"),
    ("mfFcfWimfnA", "Berolina Pawn"),
    ("CZ", "Bison"),
    ("C", "Camel"),
    ("WAD", "Champion"),
    ("fhNrlbK", "Charging Knight"),
    ("frlRbK", "Charging Rook"),
    ("D", "Dabbaba"),
    ("FAD", "FAD"),
    ("FvN", "Fibnif"),
    ("FH", "Frog"),
    ("gQ", "Grasshopper"),
    ("HFD", "Half Duck"),
    ("FD", "Kirin"),
    ("mQcpQ", "Leo"),
    ("NN", "Nightrider"),
    ("R4", "Short Rook"),
    ("NAD", "Squirrel"),
    ("H", "Threeleaper"),
    ("G", "Tripper"),
    ("mBcpB", "Vao"),
    ("WA", "Waffle"),
    ("NC", "Wildebeest"),
    ("CF", "Wizard"),
    ("WD", "Woody Rook"),
    ("Z", "Zebra"),
    ("BNN", "Unicorn"),
];

/// A key that defines a piece.
///
/// A rule keeps to the piece that it was given, whatever letter a child gives to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceKey(u8);

impl PieceKey {
    pub(crate) const PAWN: Self = Self(0);
    pub(crate) const KING: Self = Self(1);
    pub(crate) const JANGGI_CANNON: Self = Self(2);
    pub(crate) const KNIGHT: Self = Self(3);
    pub(crate) const BISHOP: Self = Self(4);
    pub(crate) const ROOK: Self = Self(5);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..(NAMED.len() + CUSTOM) as u8).map(Self)
    }

    /// The piece whose key this is.
    pub(super) fn from_key(key: &str) -> Option<Self> {
        let custom = |number: &str| {
            let number = number.parse().ok().filter(|_| !number.starts_with(['0', '+']));
            number.filter(|&it| it <= CUSTOM).map(|it: usize| NAMED.len() + it - 1)
        };
        let index = match key.strip_prefix("customPiece") {
            Some(number) => custom(number),
            None => NAMED.iter().position(|named| named.0 == key),
        };
        index.map(|index| Self(index as u8))
    }

    pub(super) fn key(self) -> String {
        let custom = || format!("customPiece{}", usize::from(self.0) + 1 - NAMED.len());
        self.named().map_or_else(custom, |named| named.0.into())
    }

    /// Its moves, unless the definition must give them.
    pub(super) fn betza(self) -> Option<&'static str> {
        self.named().map(|named| named.1)
    }

    /// What it is called, unless that depends on its moves.
    pub(super) fn name(self) -> Option<&'static str> {
        self.named().map(|named| named.2)
    }

    fn named(self) -> Option<&'static (&'static str, &'static str, &'static str)> {
        NAMED.get(usize::from(self.0))
    }
}

/// The moves and the name of each piece that its moves alone make what it is.
pub(super) fn known_by_moves() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = NAMED[usize::from(PieceKey::KNIGHT.0)..].iter();
    named.map(|&(_, betza, name)| (betza, name)).chain(WELL_KNOWN)
}

/// Some pieces, and perhaps `*`, which stands for all units taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceSet(u64);

impl PieceSet {
    pub(crate) const ANY: Self = Self(1 << 63);

    pub(crate) const fn of(piece: PieceKey) -> Self {
        Self(1 << piece.0)
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn without(self, piece: PieceKey) -> Self {
        Self(self.0 & !Self::of(piece).0)
    }

    pub(crate) const fn contains(self, piece: PieceKey) -> bool {
        self.0 & Self::of(piece).0 != 0
    }

    pub(crate) const fn has_any(self) -> bool {
        self.0 & Self::ANY.0 != 0
    }
}
