//! What a word of a sheet is: a move, an evaluation, a label, an arrow or a smiley.

use board_core::{CheckMark, Color, WrittenMove};

use super::lexer::{Found, Kind, word_length};
use crate::Nag;
use crate::read::signs::{is_boundary, is_dash, is_space, judgement};

/// Evaluation signs and their glyphs. A sign comes before any shorter one that it ends with.
const EVALUATIONS: [(&str, u8); 21] = [
    ("=/∞", 44),
    ("+/=", 14),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+--", 20),
    ("--+", 21),
    ("+=", 14),
    ("=+", 15),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("□", 7),
    ("⨀", 22),
    ("⇆", 132),
];

/// A move and the glyphs that are written onto it.
pub(super) struct Annotated<'t> {
    pub mv: &'t str,
    pub nags: [Option<Nag>; 2],
}

/// Takes an evaluation, and the full stop of a sentence, off the end of a word.
pub(super) fn annotated(word: &str) -> Annotated<'_> {
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return Annotated { mv: word, nags: [None; 2] };
    }
    let word = word.strip_suffix('.').unwrap_or(word);
    let (mv, evaluation) = strip_evaluation(word).unzip();
    let mv = mv.unwrap_or(word);
    Annotated { mv, nags: [judgement(mv), evaluation] }
}

fn strip_evaluation(word: &str) -> Option<(&str, Nag)> {
    EVALUATIONS.into_iter().find_map(|(sign, number)| {
        let rest = sign.chars().try_rfold(word, |rest, c| match c {
            '-' => rest.strip_suffix(is_dash),
            _ => rest.strip_suffix(c),
        })?;
        Some((rest, Nag::new(number)))
    })
}

/// Whether a word has the shape of a move on some board, and could be nothing else.
pub(super) fn is_move(word: &str) -> bool {
    let mv = annotated(word).mv;
    WrittenMove::has_shape(mv)
        && (mv.contains(|c: char| c.is_ascii_digit()) || mv.starts_with(['O', 'o']))
}

/// `ed` or `exd`. Some of these are words too, so they are moves only where one is due.
pub(super) fn is_capture_by_files(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'a'..=b'h' | b'x' | b':', ..])
        && word.len() <= 10
        && WrittenMove::has_shape(annotated(word).mv)
}

/// Whether a word is near enough to a move to be a slip of the pen: `Kz2`, `Nf33`, `O-`, `PxP`.
pub(super) fn resembles_move(word: &str) -> bool {
    let letters = |text: &str| text.chars().filter(|&c| c.is_alphabetic() && c != 'x').count();
    let is_near = match (word.as_bytes(), word.find(|c: char| c.is_ascii_digit())) {
        ([b'O' | b'0'], _) | ([b'A'..=b'Z', b'x', b'A'..=b'Z' | b'a'..=b'h', ..], None) => {
            letters(word) <= 3
        }
        ([b'O' | b'o' | b'0', ..], _) if word[1..].starts_with(is_dash) => letters(word) <= 4,
        ([b'$', ..], Some(1)) => true,
        (_, Some(digit)) => (1..=3).contains(&letters(&word[..digit])),
        _ => false,
    };
    (is_near && word.chars().count() <= 10) || matches!(word, "oo" | "ooo" | "castles")
}

/// Whether a word is a move that lacks its rank: `Nf`, `Qd`.
pub(super) fn is_cut_short(word: &str) -> bool {
    matches!(word.as_bytes(), [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x'])
}

/// Whether a word starts as an officer's move does, and is as short: `Nfe`, `Rel`, but `Bad` too.
pub(super) fn starts_like_move(word: &str) -> bool {
    word.len() <= 4 && word.get(..2).is_some_and(is_cut_short)
}

/// Whether a word says what a sign would, and so starts no sentence.
pub(super) fn is_spoken_sign(word: &str) -> bool {
    matches!(word.trim_end_matches(['.', '!']), "ch" | "check" | "mate" | "checkmate" | "stalemate")
}

/// Whether a word makes the move before it the subject of a sentence: `Nf3 was better`.
pub(super) fn is_verb(word: &str) -> bool {
    const VERBS: [&str; 12] = [
        "is", "was", "would", "will", "could", "should", "might", "may", "fails", "loses", "wins",
        "seems",
    ];
    VERBS.contains(&word)
}

/// What a word is.
pub(super) fn classify(word: &str) -> Kind {
    if matches!(word, "--" | "Z0" | "0000") {
        return Kind::Null;
    }
    if is_move(word) {
        return Kind::Move;
    }
    if word.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        let is_en_passant = word.len() <= 4
            && ["e.p.", "e.p", "ep.", "ep"].iter().any(|ep| ep.eq_ignore_ascii_case(word));
        return if is_en_passant { Kind::EnPassant } else { Kind::Word };
    }
    let is_pictograph = |c| matches!(c, '\u{1f300}'..='\u{1faff}' | '☹'..='☻' | '\u{fe0f}');
    let is_score = |c| matches!(c, '0'..='9' | '.' | '/');
    let score = word.strip_prefix(|c| c == '+' || is_dash(c)).filter(|score| score.contains('.'));
    match word {
        "+" | "†" => Kind::Check(CheckMark::Check),
        "++" => Kind::Check(CheckMark::Double),
        "#" | "‡" => Kind::Check(CheckMark::Mate),
        _ if word.chars().all(|c| "!?‼⁇⁉⁈".contains(c)) => {
            judgement(word).map_or(Kind::Word, Kind::Nag)
        }
        _ if word.chars().all(is_pictograph) => Kind::Ornament,
        _ if word.chars().nth(2).is_some() && word.chars().all(is_dash) => Kind::Ornament,
        _ if score.is_some_and(|score| score.chars().all(is_score)) => Kind::Ornament,
        _ => match strip_evaluation(word) {
            Some(("", nag)) => Kind::Nag(nag),
            _ => Kind::Word,
        },
    }
}

/// What follows `word`, in any case, at the start of `text`.
fn strip<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

/// `Game 2`, `Round #3:` or `Board 1.`, whose number is no move's.
pub(super) fn label(rest: &str) -> Option<Found> {
    const NOUNS: [&str; 9] =
        ["game", "round", "board", "problem", "no.", "partie", "partida", "partita", "partij"];
    let after = NOUNS.into_iter().find_map(|noun| strip(rest, noun))?;
    let digits = after.trim_start_matches([' ', '\u{a0}', '#']);
    let mark = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let left = mark.strip_prefix([':', '.']).unwrap_or(mark);
    // In `a second game 1. e4` the number is the move's.
    let next = left.trim_start_matches([' ', '*']);
    let numbers_move =
        mark.starts_with('.') && !next.is_empty() && is_move(&next[..word_length(next)]);
    let is_whole =
        left.chars().next().is_none_or(|c| is_space(c) || c == '*') || mark.starts_with(':');
    (mark.len() < digits.len() && is_whole && !numbers_move)
        .then(|| (Kind::Label, rest.len() - left.len()))
}

/// `resigns` or `Black resigned`, in any case.
pub(super) fn resignation(rest: &str) -> Option<Found> {
    if !matches!(rest.as_bytes(), [_, b'e' | b'h' | b'l' | b'E' | b'H' | b'L', b'A'..=b'z', ..]) {
        return None;
    }
    let named = |player: Color| Some((player, strip(rest, player.pick("white", "black"))?));
    let (player, verb) = Color::ALL.into_iter().find_map(named).unzip();
    let verb = verb.map_or(rest, |verb| verb.trim_start_matches([' ', '\u{a0}']));
    let left = ["resigns", "resigned", "resign"].into_iter().find_map(|word| strip(verb, word))?;
    is_boundary(left).then(|| (Kind::Resigns(player), rest.len() - left.len()))
}

/// `:)`, `;-)`, `:(`, `:D` and their kin.
pub(super) fn smiley(rest: &str) -> Option<Found> {
    let face = rest.strip_prefix([':', ';', '=', '8'])?;
    let mouth = face.strip_prefix(['-', '^', 'o']).unwrap_or(face);
    let left = mouth.strip_prefix([')', '(', 'D', 'P', 'p', '/', '|'])?;
    // `=` and `8` need a nose: before a parenthesis or a letter they are notation.
    let is_face = rest.starts_with([':', ';']) || mouth.len() < face.len();
    let left = left.trim_start_matches(|c| mouth.starts_with(c));
    (is_face && left.chars().next().is_none_or(is_space))
        .then(|| (Kind::Ornament, rest.len() - left.len()))
}

/// `<---`, `-->`, `<=`, `←` and so on.
pub(super) fn arrow(rest: &str) -> Option<Found> {
    let is_shaft = |c| is_dash(c) || c == '=';
    let left = match rest.strip_prefix('<') {
        Some(shaft) => shaft.strip_prefix('<').unwrap_or(shaft).strip_prefix(is_shaft),
        None => rest.strip_prefix(['←', '→', '⇐', '⇒', '⟵', '⟶']),
    };
    let left = left
        .map(|left| left.trim_start_matches(is_shaft))
        .or_else(|| rest.strip_prefix(is_shaft)?.trim_start_matches(is_shaft).strip_prefix('>'))?;
    Some((Kind::Arrow, rest.len() - left.len()))
}
