//! The keys, and the setting that each stands for.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use board_core::Color;

use super::error::suggest;
use super::ini::Entry;
use super::settings::{Defined, Settings};
use super::values::{
    Captures, Count, Ending, Fen, FileName, Flag, Format, Forms, Lending, Letters, Limits,
    OptionalEnding, OtherLetters, RankNumber, Road, Squares, Turns,
};
use super::{Betza, Cause, DefinitionError, PieceKey, PieceSet};

struct Key {
    name: &'static str,
    read: fn(&mut Settings, &str) -> Result<(), Cause>,
    /// `None` if the key stands for several settings, and they differ.
    write: fn(&Settings) -> Option<String>,
}

/// A key of a format, and the settings that it gives its value to.
macro_rules! key {
    ($name:expr, $format:ty, $($field:ident $([$index:expr])?),+) => {
        Key {
            name: $name,
            read: |game, text| {
                let value = <$format>::read(text, game)?;
                $(game.$field$([$index])?.clone_from(&value);)+
                Ok(())
            },
            write: |game| alike([$(<$format>::write(&game.$field$([$index])?, game)),+]),
        }
    };
}

/// A key's forms for White and for Black.
macro_rules! each_color {
    ($name:literal, $format:ty, $field:ident) => {
        [
            key!(concat!($name, "White"), $format, $field[Color::White]),
            key!(concat!($name, "Black"), $format, $field[Color::Black]),
        ]
    };
}

/// A key for both colours, and then its forms for each.
macro_rules! either_color {
    ($name:literal, $format:ty, $field:ident) => {{
        let [white, black] = each_color!($name, $format, $field);
        [key!($name, $format, $field[Color::White], $field[Color::Black]), white, black]
    }};
}

fn alike<const N: usize>(texts: [String; N]) -> Option<String> {
    texts.iter().all(|text| *text == texts[0]).then(|| texts[0].clone())
}

/// Every key but those of the pieces. They apply in this order, whatever that of their lines, so a
/// key for one colour overrides that for both.
static KEYS: &[&[Key]] = &[
    &[
        key!("maxFile", FileName, files),
        key!("maxRank", RankNumber, ranks),
        key!("startFen", Fen, start_fen),
        key!("immobilityIllegal", Flag, immobility_illegal),
        key!(
            "pawnTypes",
            Letters,
            promoting[Color::White],
            promoting[Color::Black],
            taking_en_passant[Color::White],
            taking_en_passant[Color::Black],
            resetting_clock[Color::White],
            resetting_clock[Color::Black]
        ),
    ],
    &either_color!("promotionPawnTypes", Letters, promoting),
    &either_color!("enPassantTypes", Letters, taking_en_passant),
    &either_color!("nMoveRuleTypes", Letters, resetting_clock),
    &[key!("doubleStep", Flag, double_step)],
    &each_color!("doubleStepRegion", Squares, double_step_region),
    &each_color!("tripleStepRegion", Squares, triple_step_region),
    &either_color!("enPassantRegion", Squares, en_passant_region),
    &each_color!("promotionRegion", Squares, promotion_region),
    &either_color!("promotionPieceTypes", Letters, promotion_choices),
    &[
        key!("promotionLimit", Limits, promotion_limits),
        key!("promotedPieceType", Forms, promoted_forms),
        key!("mandatoryPawnPromotion", Flag, pawns_must_promote),
        key!("mandatoryPiecePromotion", Flag, pieces_must_promote),
        key!("castling", Flag, castling),
        key!("chess960", Flag, chess960),
        key!("castlingRank", RankNumber, castling_rank),
        key!("castlingKingFile", FileName, castling_king_file),
        key!("castlingKingsideFile", FileName, castling_files[0]),
        key!("castlingQueensideFile", FileName, castling_files[1]),
        key!("castlingRookKingsideFile", FileName<12>, partner_files[0]),
        key!("castlingRookQueensideFile", FileName, partner_files[1]),
    ],
    &either_color!("castlingKingPiece", Letters<false, true>, castling_king),
    &either_color!("castlingRookPieces", Letters, castling_partners),
    &[
        key!("checking", Flag, checking),
        key!("mustCapture", Flag, must_capture),
        key!("checkmateValue", Ending, checkmate),
        key!("stalemateValue", Ending, stalemate),
        key!("nMoveRule", Count, move_rule),
        key!("nFoldRule", Count, fold_rule),
        key!("nFoldValue", OptionalEnding, fold),
        key!("checkCounting", Flag, check_counting),
    ],
    &either_color!("flagPiece", Letters<true, true>, flag_piece),
    &either_color!("flagRegion", Squares, flag_region),
    &[
        key!("flagPieceCount", Count, flag_count),
        key!("flagPieceBlockedWin", Flag, flag_blocked_win),
        key!("flagMove", Flag, flag_move),
        key!("flagPieceSafe", Flag, flag_safe),
        key!("extinctionValue", OptionalEnding, extinction),
        key!("extinctionClaim", Flag, extinction_claim),
        key!("extinctionPieceTypes", Letters<true>, extinction_pieces),
        key!("extinctionPieceCount", Count, extinction_count),
        key!("extinctionOpponentPieceCount", Count, extinction_opponent_count),
        key!("crowds", Flag, crowds),
        key!("relay", Lending, relay),
        key!("lenders", OtherLetters, lenders),
        key!("borrowers", OtherLetters, borrowers),
        key!("relayCaptures", Captures, relay_captures),
        key!("road", Road, road),
        key!("roadShifts", Flag, road_shifts),
        key!("series", Turns, series),
    ],
];

/// Fairy-Stockfish's keys for its display and its evaluation.
const IGNORED: [&str; 5] =
    ["pieceToCharTable", "pieceValueEg", "pieceValueMg", "pocketSize", "variantTemplate"];

/// How the keys start that Fairy-Stockfish has for rules that are not played here.
const UNSUPPORTED: &str = "adjudicate bikjang blast cambodian capturesToHand castlingDropped \
    castlingWins chasing collinear connect counting diagonalLines drop duple enclosing \
    extinctionPseudo firstRankPawn flip flying gating makpong material moveRepetition mustDrop \
    mutually nFoldValueAbsolute opposite pass perpetual petrify pieceDemotion pieceDrops \
    piecePromotionOn promotionZonePawn seirawan shatar shogiPawnDrop sittuyin soldierPromotion \
    stalematePiece twoBoards wall";

fn keys() -> impl Iterator<Item = &'static Key> {
    KEYS.iter().copied().flatten()
}

pub(super) fn mobility_key(piece: PieceKey, color: Color) -> String {
    let key = piece.key();
    format!("mobilityRegion{color}{}{}", key[..1].to_uppercase(), &key[1..])
}

fn mobility_of(key: &str) -> Option<(PieceKey, Color)> {
    let rest = key.strip_prefix("mobilityRegion")?;
    let (color, name) = (rest.strip_prefix("White").map(|name| (Color::White, name)))
        .or_else(|| rest.strip_prefix("Black").map(|name| (Color::Black, name)))?;
    let rest = name.strip_prefix(|c: char| c.is_ascii_uppercase())?;
    Some((PieceKey::from_key(&(name[..1].to_lowercase() + rest))?, color))
}

pub(super) fn is_key(key: &str) -> bool {
    keys().any(|known| known.name == key)
        || PieceKey::from_key(key).is_some()
        || mobility_of(key).is_some()
        || IGNORED.contains(&key)
}

fn refusal_of(key: &str) -> Cause {
    if UNSUPPORTED.split(' ').any(|start| key.starts_with(start)) {
        return Cause::Unsupported;
    }
    let mobility = PieceKey::all().flat_map(|it| Color::ALL.map(|color| mobility_key(it, color)));
    let others = keys().map(|known| known.name).chain(IGNORED).map(String::from);
    let known = others.chain(PieceKey::all().map(PieceKey::key)).chain(mobility);
    Cause::UnknownKey { nearest: suggest(key, known) }
}

impl Settings {
    /// Applies a section's keys. Of a key that is given twice, the last counts.
    pub(super) fn apply(&mut self, entries: &[Entry<'_>]) -> Result<(), DefinitionError> {
        if let Some(unknown) = entries.iter().find(|entry| !is_key(entry.key)) {
            return Err(unknown.error(refusal_of(unknown.key)));
        }
        let last: BTreeMap<_, _> = entries.iter().map(|&entry| (entry.key, entry)).collect();
        let mut entries: Vec<_> = last.values().copied().collect();
        entries.sort_by_key(|entry| entry.line);

        self.define_pieces(&entries)?;
        for entry in entries {
            if let Some((piece, color)) = mobility_of(entry.key) {
                let region = Squares::read(entry.value, self).map_err(|it| entry.error(it))?;
                self.mobility.entry(piece).or_default()[color] = region;
            }
        }
        let mut given = keys().filter_map(|key| Some((key, last.get(key.name)?)));
        given.try_for_each(|(key, entry)| {
            (key.read)(self, entry.value).map_err(|it| entry.error(it))
        })
    }

    /// A piece that is given an inherited piece's letter takes that one out of the game.
    fn define_pieces(&mut self, entries: &[Entry<'_>]) -> Result<(), DefinitionError> {
        let mut given = Vec::new();
        let inherited: Vec<_> = self.pieces.keys().copied().collect();
        for entry in entries {
            let Some(piece) = PieceKey::from_key(entry.key) else { continue };
            self.pieces.remove(&piece);
            let Some(defined) = read_piece(piece, entry.value).map_err(|it| entry.error(it))?
            else {
                continue;
            };
            if let Some(other) = self.piece_of(defined.letter) {
                if given.contains(&other) {
                    let (letter, other) = (defined.letter, other.key());
                    return Err(entry.error(Cause::SharedLetter { letter, other }));
                }
                self.pieces.remove(&other);
            }
            self.define(piece, defined);
            given.push(piece);
        }
        for lost in inherited.into_iter().filter(|piece| !self.pieces.contains_key(piece)) {
            for color in Color::ALL {
                self.promotion_choices[color] = self.promotion_choices[color].without(lost);
            }
        }
        Ok(())
    }

    fn define(&mut self, piece: PieceKey, defined: Defined) {
        if defined.betza.as_ref().is_some_and(|betza| betza.contains('e')) {
            for color in Color::ALL {
                let takers = &mut self.taking_en_passant[color];
                *takers = takers.with(PieceSet::of(piece));
            }
        }
        self.pieces.insert(piece, defined);
    }

    /// The keys and values that make these settings in a section with no parent.
    pub(super) fn entries(&self) -> Vec<(String, String)> {
        let (mut entries, mut made) = (Vec::new(), Self::default());
        for (&piece, defined) in &self.pieces {
            let moves = defined.betza.as_ref().map(|betza| format!(":{betza}")).unwrap_or_default();
            entries.push((piece.key(), format!("{}{moves}", defined.letter)));
            made.define(piece, defined.clone());
        }
        for (&piece, color) in self.pieces.keys().flat_map(|it| Color::ALL.map(|color| (it, color)))
        {
            let region = self.region_of(piece, color);
            if region != self.board() {
                entries.push((mobility_key(piece, color), Squares::write(&region, self)));
            }
        }
        for key in keys() {
            if let Some(value) = (key.write)(self)
                && (key.write)(&made).as_ref() != Some(&value)
                && (key.read)(&mut made, &value).is_ok()
            {
                entries.push((key.name.into(), value));
            }
        }
        entries
    }
}

/// Reads `n`, `n:NN`, or `-` for no piece.
fn read_piece(piece: PieceKey, text: &str) -> Result<Option<Defined>, Cause> {
    if text == "-" {
        return Ok(None);
    }
    let (letter, betza) =
        text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b.trim())));
    let (is_allowed, expected) = match piece.betza() {
        None => (betza.is_some(), "a letter and its moves, such as c:NN, or -"),
        Some(_) if piece == PieceKey::KING => {
            (true, "a letter, perhaps with moves as in k:KN, or -")
        }
        Some(_) => {
            (betza.is_none(), "one letter or -, since only king and customPiece1 and on take moves")
        }
    };
    let letter = letter.parse().ok().filter(|it: &char| it.is_ascii_alphabetic() && is_allowed);
    let letter = letter.ok_or_else(|| Cause::value(text, expected))?.to_ascii_lowercase();
    betza.map(str::parse::<Betza>).transpose().map_err(Cause::Betza)?;
    Ok(Some(Defined { letter, betza: betza.map(String::from) }))
}
