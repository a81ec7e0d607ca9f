//! What a word of a sheet is: a move, a number, an evaluation, a label, an arrow or a smiley.

use board_core::{CheckMark, Color, WrittenMove};

use super::decoration::{self, is_among, is_separator, skip_in_line};
use super::token::{Found, Kind, Number, Style};
use crate::Nag;
use crate::read::referee::signs::{is_boundary, is_dash, judgement};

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
pub(crate) struct Annotated<'t> {
    pub mv: &'t str,
    pub nags: [Option<Nag>; 2],
}

/// Takes an evaluation, and the full stop of a sentence, off the end of a word.
pub(crate) fn annotated(word: &str) -> Annotated<'_> {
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
pub(crate) fn is_move(word: &str) -> bool {
    let mv = annotated(word).mv;
    WrittenMove::has_shape(mv)
        && (mv.contains(|c: char| c.is_ascii_digit()) || mv.starts_with(['O', 'o']))
}

pub(crate) fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// The length of the word that `rest` starts with, which is one character at least.
pub(crate) fn word_length(rest: &str) -> usize {
    let is_inner = |at: usize| {
        let (word, after) = rest.split_at(at);
        let is_short = at <= "Ka10xb10".len();
        match after.as_bytes() {
            // A capture as problemists write it, `d4*e3`, and a promotion, `e8(Q)`.
            [b'*', b'a'..=b'k', b'1'..=b'9', ..] => is_short && is_move(word),
            [b'(', b'A'..=b'Z', b')', ..] => true,
            [b')', ..] => matches!(word.as_bytes(), [.., b'(', b'A'..=b'Z']),
            // A stroke parts two moves, `e4/e5`, and joins anything else, `e8/Q`.
            [b'/', _, b'0'..=b'9' | b'a'..=b'z' | b'-', ..] => !(is_short && is_move(word)),
            [b'/', ..] => true,
            [b'&', ..] => decoration::markup(after).is_none(),
            _ => after
                .strip_prefix(['\'', '’', '_'])
                .is_some_and(|it| it.starts_with(char::is_alphanumeric)),
        }
    };
    let may_end = |c| is_separator(c) || "{}()[*$</&←→…".contains(c);
    let mut ends = rest.char_indices().skip(1).filter(|&(at, c)| may_end(c) && !is_inner(at));
    ends.next().map_or(rest.len(), |(at, _)| at)
}

pub(crate) fn starts_with_move(rest: &str) -> bool {
    is_move(&rest[..word_length(rest)])
}

/// Whether a text starts with a move, with or without its number.
pub(crate) fn starts_with_play(rest: &str) -> bool {
    let rest = skip_in_line(rest);
    let rest = skip_in_line(&rest[number(rest).map_or(0, |(_, length)| length)..]);
    starts_with_move(skip_in_line(rest.strip_prefix('*').unwrap_or(rest)))
}

/// Whether the `;` that `rest` starts with is PGN's: it is the line's last, and starts the line or
/// stands apart before prose.
pub(crate) fn is_line_comment(before: &str, rest: &str) -> bool {
    let after = &rest[1..];
    let (words, left) = after.split_at(after.find([';', '\n']).unwrap_or(after.len()));
    let is_prose = |word: &str| word.len() > 1 && word.chars().all(char::is_lowercase);
    let has_prose = words.split(' ').any(is_prose) && number(words.trim_start()).is_none();
    let starts_line = before.is_empty() || before.ends_with('\n');
    !left.starts_with(';') && (starts_line || (before.ends_with(' ') && has_prose))
}

/// The number of dots that `rest` starts with, which is also their length: `…` has three bytes.
pub(crate) fn dots(rest: &str) -> usize {
    rest.len() - rest.trim_start_matches(['.', '…']).len()
}

/// `7.`, `7`, `7:`, `7)`, `7...` or `7. ...`
pub(crate) fn number(rest: &str) -> Option<Found> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let mark = match after.chars().next() {
        _ if digits.bytes().all(|digit| digit == b'0') => return None,
        Some('.' | '…') => dots(after),
        Some(':') if is_figure(&rest[..word_length(rest)]) => return None,
        Some(':' | ')') => 1,
        None | Some('*') => 0,
        _ if decoration::piece(after, false).is_some() => 0,
        Some(next) => (next.is_alphabetic() && starts_with_move(after)).then_some(0)?,
    };
    let after = &after[mark..];
    // A date, a time or a score.
    if after.starts_with(|c: char| c.is_ascii_digit()) && !starts_with_move(after) {
        return None;
    }
    let spaced = after.trim_start_matches([' ', '\t', '\u{a0}']);
    let apart = dots(spaced);
    let style = match mark + apart {
        0 => Style::Bare,
        1 => Style::Dotted,
        _ => Style::Ellipsis,
    };
    let left = if apart > 0 { &spaced[apart..] } else { after };
    let value = digits.parse().unwrap_or(u64::MAX);
    Some((Kind::Number(Number { value, style }), rest.len() - left.len()))
}

/// Whether a word is near enough to a move to be a slip of the pen: `Kz2`, `Nf33`, `O-`, `PxP`.
pub(crate) fn resembles_move(word: &str) -> bool {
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
pub(crate) fn is_cut_short(word: &str) -> bool {
    matches!(word.as_bytes(), [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x'])
}

/// Whether a word starts as an officer's move does, and is as short: `Nfe`, `Rel`, but `Bad` too.
pub(crate) fn starts_like_move(word: &str) -> bool {
    word.len() <= 4 && word.get(..2).is_some_and(is_cut_short)
}

/// Whether a word says what a sign would, and so starts no sentence.
pub(crate) fn is_sign_in_words(word: &str) -> bool {
    matches!(word.trim_end_matches(['.', '!']), "ch" | "check" | "mate" | "checkmate" | "stalemate")
}

/// Whether a word makes the move before it the subject of a sentence: `Nf3 was better`.
pub(crate) fn is_verb(word: &str) -> bool {
    "is was would will could should might may fails loses wins seems"
        .split(' ')
        .any(|it| it == word)
}

/// `0:05`, `12s` or `+0.35/20`
fn is_figure(word: &str) -> bool {
    let word = word.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(word);
    let digits = word.strip_suffix(['s', 'm']).unwrap_or(word);
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    digits.split(['.', ':', '/']).all(is_number) && word.contains(['.', ':', 's', 'm'])
}

/// What a word is.
pub(crate) fn classify(word: &str) -> Kind {
    let is_pictograph = |c| matches!(c, '\u{1f300}'..='\u{1faff}' | '☹'..='☻' | '\u{fe0f}');
    match word {
        "--" | "Z0" | "0000" => Kind::Null,
        _ if is_move(word) => Kind::Move,
        _ if is_figure(word) => Kind::Figure,
        _ if is_among("e.p. e.p ep. ep", word) => Kind::EnPassant,
        _ if word.starts_with(|c: char| c.is_ascii_alphanumeric()) => Kind::Word,
        "+" | "†" => Kind::Check(CheckMark::Check),
        "++" => Kind::Check(CheckMark::Double),
        "#" | "‡" => Kind::Check(CheckMark::Mate),
        _ if word.chars().all(|c| "!?‼⁇⁉⁈".contains(c)) => {
            judgement(word).map_or(Kind::Word, Kind::Nag)
        }
        _ if word.chars().all(is_pictograph) => Kind::Drawing,
        _ if word.chars().nth(2).is_some() && word.chars().all(is_dash) => Kind::Drawing,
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
pub(crate) fn label(rest: &str) -> Option<Found> {
    const NOUNS: &str = "game round board problem no. partie partida partita partij";
    let after = NOUNS.split(' ').find_map(|noun| strip(rest, noun))?;
    let digits = after.trim_start_matches([' ', '\u{a0}', '#']);
    let mark = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let left = mark.strip_prefix([':', '.']).unwrap_or(mark);
    // In `a second game 1. e4` the number is the move's.
    let numbers_move = mark.starts_with('.') && starts_with_play(digits);
    let is_whole = is_boundary(left) || mark.starts_with(':');
    (mark.len() < digits.len() && is_whole && !numbers_move)
        .then(|| (Kind::Label, rest.len() - left.len()))
}

/// `White:` or `Turn` before a move, or a player's name between a move and its number.
pub(crate) fn caption(rest: &str, is_after_number: bool) -> Option<Found> {
    let name = rest.split(|c: char| !c.is_alphabetic() && !" ()".contains(c)).next()?;
    let first = name.split(' ').next()?;
    let is_known = is_among("white black move turn series", first.trim_matches(['(', ')']));
    let after = &rest[if is_known { first.len() } else { name.trim_end().len() }..];
    let left = after.strip_prefix(':').unwrap_or(after);
    let next = skip_in_line(left);
    let gap = &after[..after.len() - next.len()];
    let is_apart = gap.starts_with(':') || gap.contains("  ") || decoration::parts_cells(gap);
    let is_name = is_after_number && is_apart && name.starts_with(char::is_uppercase);
    let is_garbled = || resembles_move(&first.to_lowercase()) || is_cut_short(first);
    let kind = match starts_with_move(next) {
        true if is_known && (is_apart || is_after_number) => Kind::Filler,
        true if is_name && !is_garbled() => Kind::Figure,
        false if is_known && starts_with_play(next) => Kind::Filler,
        _ => return None,
    };
    Some((kind, rest.len() - left.len()))
}

/// `and` or `then` before a move.
pub(crate) fn link(rest: &str) -> Option<Found> {
    let words = ["and then ", "and ", "then ", "& ", "&amp; "];
    let left = words.into_iter().find_map(|word| rest.strip_prefix(word))?;
    starts_with_move(skip_in_line(left)).then(|| (Kind::Link, rest.len() - left.len() - 1))
}

/// `resigns` or `Black resigned`, in any case.
pub(crate) fn resignation(rest: &str) -> Option<Found> {
    let named = |player: Color| Some((player, strip(rest, player.pick("white", "black"))?));
    let (player, verb) = Color::ALL.into_iter().find_map(named).unzip();
    let verb = verb.map_or(rest, skip_in_line);
    let left = ["resigns", "resigned", "resign"].into_iter().find_map(|word| strip(verb, word))?;
    is_boundary(left).then(|| (Kind::Resigns(player), rest.len() - left.len()))
}

/// `:)`, `;-)`, `:(`, `:D` and the like.
pub(crate) fn smiley(rest: &str) -> Option<Found> {
    let face = rest.strip_prefix([':', ';', '=', '8'])?;
    let mouth = face.strip_prefix(['-', '^', 'o']).unwrap_or(face);
    let left = mouth.strip_prefix([')', '(', 'D', 'P', 'p', '/', '|'])?;
    // `=` and `8` need a nose: before a parenthesis or a letter they are notation.
    let is_face = rest.starts_with([':', ';']) || mouth.len() < face.len();
    let left = left.trim_start_matches(|c| mouth.starts_with(c));
    (is_face && left.chars().next().is_none_or(is_separator))
        .then(|| (Kind::Drawing, rest.len() - left.len()))
}

/// `<---`, `-->`, `<=`, `←` and so on.
pub(crate) fn arrow(rest: &str) -> Option<Found> {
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
