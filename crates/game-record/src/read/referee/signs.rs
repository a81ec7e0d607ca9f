//! The signs that PGN and sheets share: results, and the marks that judge a move.

use crate::{GameResult, Nag};

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−')
}

/// Whether a sign may end where `rest` starts.
pub(crate) fn is_boundary(rest: &str) -> bool {
    let rest = rest.strip_prefix(['.', '!', ':']).unwrap_or(rest);
    !rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c) || "/.:+=?%".contains(c))
}

/// The glyph for the `!` and `?` in a word.
pub(crate) fn judgement(word: &str) -> Option<Nag> {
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

/// The result that `rest` starts with, and its length: `1-0`, `0:1`, `1 – 0`, `1/2-1/2`, `½`.
pub(crate) fn result(rest: &str) -> Option<(GameResult, usize)> {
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
    is_boundary(left).then(|| (result, rest.len() - left.len()))
}

/// The result that a tag's value states, if it states nothing else.
pub(crate) fn whole_result(value: &str) -> Option<GameResult> {
    match value.trim() {
        "" | "*" | "?" => Some(GameResult::Unknown),
        "1-0" => Some(GameResult::WhiteWins),
        "0-1" => Some(GameResult::BlackWins),
        value if value.eq_ignore_ascii_case("draw") => Some(GameResult::Draw),
        value => result(value).filter(|&(_, length)| length == value.len()).map(|(it, _)| it),
    }
}
