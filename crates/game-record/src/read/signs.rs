//! The small words around moves: results, evaluations, arrows and smileys.

use board_core::{CheckMark, Color, WrittenMove};

use super::lexer::{Found, Kind, is_space};
use crate::{GameResult, Nag};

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

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−')
}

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

/// The glyph for the `!` and `?` in a word.
fn judgement(word: &str) -> Option<Nag> {
    let mut marks = word.chars().flat_map(|c| match c {
        '!' => "!".chars(),
        '?' => "?".chars(),
        '‼' => "!!".chars(),
        '⁇' => "??".chars(),
        '⁉' => "!?".chars(),
        '⁈' => "?!".chars(),
        _ => "".chars(),
    });
    Some(match (marks.next()?, marks.next()) {
        ('!', None) => Nag::GOOD,
        ('!', Some('!')) => Nag::BRILLIANT,
        ('!', Some(_)) => Nag::INTERESTING,
        (_, None) => Nag::MISTAKE,
        (_, Some('?')) => Nag::BLUNDER,
        (_, Some(_)) => Nag::DUBIOUS,
    })
}

/// Whether a word has the shape of a move, on some board.
pub(super) fn is_move(word: &str) -> bool {
    WrittenMove::has_shape(annotated(word).mv)
}

/// Whether a word is a move, or near enough to one to be a slip of the pen.
pub(super) fn resembles_move(word: &str) -> bool {
    let mut characters = word.chars();
    let is_near = match (characters.next(), characters.next()) {
        (Some('O' | 'o' | '0'), Some(second)) if is_dash(second) => true,
        (Some(first), _) => !first.is_ascii_digit() && word.contains(|c: char| c.is_ascii_digit()),
        _ => false,
    };
    (is_near && word.chars().count() <= 10) || is_move(word)
}

/// What a word is, if it is a sign.
pub(super) fn classify(word: &str) -> Kind<'static> {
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

/// Whether a token may end where `rest` starts.
fn is_boundary(rest: &str) -> bool {
    let rest = rest.strip_prefix(['.', '!']).unwrap_or(rest);
    rest.chars().next().is_none_or(|c| is_space(c) || "{}()[;".contains(c))
}

/// `1-0`, `0:1`, `1 – 0`, `1/2-1/2`, `½` and so on.
pub(super) fn result(rest: &str) -> Option<Found<'_>> {
    /// A player's score in half points, and the text after it.
    fn score(text: &str) -> Option<(u8, &str)> {
        [("1/2", 1), ("½", 1), ("0.5", 1), ("1", 2), ("0", 0)]
            .into_iter()
            .find_map(|(written, halves)| Some((halves, text.strip_prefix(written)?)))
    }
    let is_blank = |c| matches!(c, ' ' | '\u{a0}');
    let (white, after) = score(rest)?;
    let dashed = after.trim_start_matches(is_blank).strip_prefix(is_dash);
    let second = dashed.map(|text| text.trim_start_matches(is_blank)).or(after.strip_prefix(':'));
    let (result, left) = match (white, second.and_then(score)) {
        (2, Some((0, left))) => (GameResult::WhiteWins, left),
        (0, Some((2, left))) => (GameResult::BlackWins, left),
        (1, Some((1, left))) => (GameResult::Draw, left),
        (1, None) if !rest.starts_with('0') => (GameResult::Draw, after),
        _ => return None,
    };
    is_boundary(left).then(|| (Kind::Result(result), rest.len() - left.len()))
}

/// The result that a tag's value states, if it states nothing else.
pub(super) fn whole_result(value: &str) -> Option<GameResult> {
    match (value.trim(), result(value.trim())) {
        ("" | "*" | "?", _) => Some(GameResult::Unknown),
        (value, Some((Kind::Result(result), length))) if length == value.len() => Some(result),
        (value, _) => value.eq_ignore_ascii_case("draw").then_some(GameResult::Draw),
    }
}

/// `resigns` or `Black resigned`, in any case.
pub(super) fn resignation(rest: &str) -> Option<Found<'_>> {
    fn strip<'t>(text: &'t str, word: &str) -> Option<&'t str> {
        text.split_at_checked(word.len())
            .filter(|(head, _)| head.eq_ignore_ascii_case(word))
            .map(|(_, rest)| rest)
    }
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
pub(super) fn smiley(rest: &str) -> Option<Found<'_>> {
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
pub(super) fn arrow(rest: &str) -> Option<Found<'_>> {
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
