//! Reading and writing each type of value.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use board_core::{File, Square, excerpt};

use super::error::suggest;
use super::settings::{Region, Relay, RelayCaptures, Series, Settings, Verdict, rank};
use super::{Cause, PieceKey, PieceSet, limits};

/// A type of value. Letters and squares are read and written by the pieces and the board of `game`.
pub(super) trait Format {
    type Value;

    fn read(text: &str, game: &Settings) -> Result<Self::Value, Cause>;

    /// It leaves out what has no effect, such as a piece that the game lacks.
    fn write(value: &Self::Value, game: &Settings) -> String;
}

/// Declares a format whose values are words.
macro_rules! words {
    ($name:ident: $value:ty, $expected:literal, $($word:literal => $meaning:expr),+ $(,)?) => {
        pub(super) struct $name;

        impl Format for $name {
            type Value = $value;

            fn read(text: &str, _: &Settings) -> Result<$value, Cause> {
                match text {
                    $($word => Ok($meaning),)+
                    _ => Err(Cause::Value {
                        value: excerpt(text),
                        expected: $expected,
                        nearest: suggest(text, [$($word),+]).filter(|_| !text.is_empty()),
                    }),
                }
            }

            fn write(value: &$value, _: &Settings) -> String {
                let mut words = [$(($word, $meaning)),+].into_iter();
                words.find(|word| word.1 == *value).map(|word| word.0.into()).unwrap_or_default()
            }
        }
    };
}

words!(Flag: bool, "true or false", "true" => true, "false" => false);
words!(Ending: Verdict, "win, loss or draw",
    "win" => Verdict::Win, "loss" => Verdict::Loss, "draw" => Verdict::Draw);
words!(OptionalEnding: Option<Verdict>, "win, loss, draw or none",
    "win" => Some(Verdict::Win), "loss" => Some(Verdict::Loss), "draw" => Some(Verdict::Draw),
    "none" => None::<Verdict>);
words!(Captures: RelayCaptures, "all, not-lone-pawn, not-by-pawns or none",
    "all" => RelayCaptures::All, "not-lone-pawn" => RelayCaptures::NotLonePawn,
    "not-by-pawns" => RelayCaptures::NotByPawns, "none" => RelayCaptures::None);
words!(Turns: Option<Series>, "orthodox, scottish, italian or none",
    "orthodox" => Some(Series::Orthodox), "scottish" => Some(Series::Scottish),
    "italian" => Some(Series::Italian), "none" => None::<Series>);
words!(Lender: Relay, "mates, guards, both or none",
    "mates" => Relay { mates: true, guards: false }, "guards" => Relay { mates: false, guards: true },
    "both" => Relay { mates: true, guards: true }, "none" => Relay::default(), "-" => Relay::default());

/// The words of a list, of which there must be one.
fn list<'t>(text: &'t str, expected: &'static str) -> Result<Vec<&'t str>, Cause> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty());
    Some(words.collect::<Vec<_>>())
        .filter(|it| !it.is_empty())
        .ok_or_else(|| Cause::value(text, expected))
}

fn or_dash(text: String) -> String {
    if text.is_empty() { "-".into() } else { text }
}

fn number<T: core::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

pub(super) struct Lending;

impl Format for Lending {
    type Value = Relay;

    fn read(text: &str, game: &Settings) -> Result<Relay, Cause> {
        list(text, "mates, guards, both or none")?.iter().try_fold(Relay::default(), |all, word| {
            let Relay { mates, guards } = Lender::read(word, game)?;
            Ok(Relay { mates: all.mates | mates, guards: all.guards | guards })
        })
    }

    fn write(value: &Relay, game: &Settings) -> String {
        Lender::write(value, game)
    }
}

pub(super) struct Count;

impl Format for Count {
    type Value = u32;

    fn read(text: &str, _: &Settings) -> Result<u32, Cause> {
        let count = number(text).filter(|&count| count <= 1_000_000);
        count.ok_or_else(|| Cause::value(text, "a whole number up to 1000000"))
    }

    fn write(value: &u32, _: &Settings) -> String {
        value.to_string()
    }
}

pub(super) struct RankNumber;

impl Format for RankNumber {
    type Value = u8;

    fn read(text: &str, _: &Settings) -> Result<u8, Cause> {
        let rank = number(text).filter(|rank| (1..=limits::SIDE as u8).contains(rank));
        rank.ok_or_else(|| Cause::value(text, "a rank from 1 to 11"))
    }

    fn write(value: &u8, _: &Settings) -> String {
        value.to_string()
    }
}

/// A file up to the `LAST`, by its number or its letter.
pub(super) struct FileName<const LAST: u8 = 11>;

impl<const LAST: u8> Format for FileName<LAST> {
    type Value = u8;

    fn read(text: &str, _: &Settings) -> Result<u8, Cause> {
        let file = match *text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(letter.to_ascii_lowercase() - b'a' + 1)
            }
            _ => number(text),
        };
        let file = file.filter(|file| (1..=LAST).contains(file));
        file.ok_or_else(|| Cause::value(text, "a file from 1 to 11, or from a to k"))
    }

    fn write(value: &u8, _: &Settings) -> String {
        char::from(b'a' + value - 1).into()
    }
}

/// It is read as a position once all keys are known.
pub(super) struct Fen;

impl Format for Fen {
    type Value = String;

    fn read(text: &str, _: &Settings) -> Result<String, Cause> {
        let is_plain =
            |c: char| c.is_ascii_alphanumeric() || "/-+(),".contains(c) || c.is_whitespace();
        if text.contains(['[', '*', '~']) {
            Err(Cause::Conflict("pieces in hand and walls are not supported"))
        } else if text.is_empty() || text.len() > 1000 || !text.chars().all(is_plain) {
            Err(Cause::value(text, "a FEN of up to 1000 characters"))
        } else {
            Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
        }
    }

    fn write(value: &String, _: &Settings) -> String {
        value.clone()
    }
}

pub(super) struct Squares;

impl Format for Squares {
    type Value = Region;

    fn read(text: &str, _: &Settings) -> Result<Region, Cause> {
        const EXPECTED: &str =
            "squares up to k11, such as d4, *8 for a rank or a* for a file, or -";
        let part = |word: &str| match word.to_ascii_lowercase().as_bytes() {
            b"-" => Some(Region::EMPTY),
            [b'*', ..] => number(&word[1..]).map(rank).filter(|squares| squares.any()),
            &[letter, b'*'] => File::from_letter(letter.into()).map(Region::from),
            _ => word.to_ascii_lowercase().parse::<Square<_>>().ok().map(Region::from),
        };
        let parts = list(text, EXPECTED)?.into_iter();
        parts.map(|word| part(word).ok_or_else(|| Cause::value(word, EXPECTED))).collect()
    }

    fn write(value: &Region, game: &Settings) -> String {
        let mut words = Vec::new();
        for rank in game.dimensions().ranks() {
            let whole = game.board() & rank;
            if *value & whole == whole {
                words.push(format!("*{rank}"));
            } else {
                words.extend((*value & whole).into_iter().map(|square| square.to_string()));
            }
        }
        or_dash(words.join(" "))
    }
}

/// Squares whose number matters, so that a rank or a file means only what the board has of it.
pub(super) struct Road;

impl Format for Road {
    type Value = Region;

    fn read(text: &str, game: &Settings) -> Result<Region, Cause> {
        let on_board = |word: &str| if word.contains('*') { game.board() } else { Region::FULL };
        let words = list(text, "squares, or -")?.into_iter();
        words.map(|word| Ok(Squares::read(word, game)? & on_board(word))).collect()
    }

    fn write(value: &Region, game: &Settings) -> String {
        Squares::write(value, game)
    }
}

fn piece(letter: char, game: &Settings) -> Result<PieceKey, Cause> {
    game.piece_of(letter).ok_or_else(|| match letter.is_ascii_alphabetic() {
        true => Cause::UnknownLetter(letter),
        false => Cause::value(letter.encode_utf8(&mut [0; 4]), "the letters of pieces"),
    })
}

/// Pieces by their letters: `*` too if `ANY`, and no more than one if `ONE`.
pub(super) struct Letters<const ANY: bool = false, const ONE: bool = false>;

impl<const ANY: bool, const ONE: bool> Format for Letters<ANY, ONE> {
    type Value = PieceSet;

    fn read(text: &str, game: &Settings) -> Result<PieceSet, Cause> {
        let expected = if ONE { "the letter of one piece" } else { "the letters of pieces, or -" };
        let letters = list(text, expected)?.concat();
        if letters == "-" {
            return Ok(PieceSet::default());
        } else if ONE && letters.chars().count() > 1 {
            return Err(Cause::value(text, expected));
        }
        letters.chars().try_fold(PieceSet::default(), |set, letter| match letter {
            '*' if ANY => Ok(set.with(PieceSet::ANY)),
            _ => Ok(set.with(PieceSet::of(piece(letter, game)?))),
        })
    }

    fn write(value: &PieceSet, game: &Settings) -> String {
        let named = game.pieces.iter().filter(|(piece, _)| value.contains(**piece));
        or_dash(named.map(|(_, it)| it.letter).chain(value.has_any().then_some('*')).collect())
    }
}

/// Pieces that take the place of a default.
pub(super) struct OtherLetters;

impl Format for OtherLetters {
    type Value = Option<PieceSet>;

    fn read(text: &str, game: &Settings) -> Result<Self::Value, Cause> {
        <Letters>::read(text, game).map(Some)
    }

    fn write(value: &Self::Value, game: &Settings) -> String {
        value.map(|set| <Letters>::write(&set, game)).unwrap_or_default()
    }
}

/// Reads `q:1 r:2` into what the parent has. A `value` of `None` takes a piece out, and `-` all.
fn read_pairs<T: Clone>(
    text: &str,
    (game, inherited): (&Settings, &BTreeMap<PieceKey, T>),
    expected: &'static str,
    value: impl Fn(&str) -> Option<Result<Option<T>, Cause>>,
) -> Result<BTreeMap<PieceKey, T>, Cause> {
    if text == "-" {
        return Ok(BTreeMap::new());
    }
    let mut pairs = inherited.clone();
    let joined = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
    for word in list(&joined, expected)? {
        let parts =
            word.split_once(':').and_then(|(key, rest)| Some((key.parse().ok()?, value(rest)?)));
        let (letter, value) = parts.ok_or_else(|| Cause::value(word, expected))?;
        match (piece(letter, game)?, value?) {
            (piece, Some(value)) => pairs.insert(piece, value),
            (piece, None) => pairs.remove(&piece),
        };
    }
    Ok(pairs)
}

fn write_pairs(game: &Settings, value: impl Fn(PieceKey) -> Option<String>) -> String {
    let pairs =
        game.pieces.iter().filter_map(|(&key, it)| Some(format!("{}:{}", it.letter, value(key)?)));
    or_dash(pairs.collect::<Vec<_>>().join(" "))
}

pub(super) struct Limits;

impl Format for Limits {
    type Value = BTreeMap<PieceKey, u32>;

    fn read(text: &str, game: &Settings) -> Result<Self::Value, Cause> {
        let limit = |text: &str| number(text).map(|limit| Ok(Some(limit).filter(|&it| it > 0)));
        read_pairs(text, (game, &game.promotion_limits), "pairs such as q:1 r:2", limit)
    }

    fn write(value: &Self::Value, game: &Settings) -> String {
        write_pairs(game, |piece| value.get(&piece).map(u32::to_string))
    }
}

pub(super) struct Forms;

impl Format for Forms {
    type Value = BTreeMap<PieceKey, PieceKey>;

    fn read(text: &str, game: &Settings) -> Result<Self::Value, Cause> {
        let form = |text: &str| match text.parse().ok()? {
            '-' => Some(Ok(None)),
            letter => Some(piece(letter, game).map(Some)),
        };
        read_pairs(text, (game, &game.promoted_forms), "pairs such as p:g s:g", form)
    }

    fn write(value: &Self::Value, game: &Settings) -> String {
        write_pairs(game, |piece| Some(game.pieces.get(value.get(&piece)?)?.letter.into()))
    }
}
