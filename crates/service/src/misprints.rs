//! Finding the misprint in a game whose error is at a move that may be correct.
//!
//! That happens in two ways. A game that names no rules and has a misprint is legal in none, so it
//! is read as chess, and fails at its first unorthodox move. And a misprint that is a legal move,
//! as most are in Relay, makes a later move fail.

use std::cmp::Reverse;

use any_game::game_record::{GameText, Reader};
use any_game::{
    AnyMove, AnyPosition, AnyReadError, AnyReading, AnyRules, BadGame, Family, MoveErrorKind,
    numbered, split_moves,
};

/// How many moves before an error are suspected, and how many after it test a correction.
const REACH: usize = 30;

/// Other rules that a game reads further in, and its error under those.
pub(crate) struct OtherReading {
    pub(crate) rules: AnyRules,
    pub(crate) error: BadGame,
    /// Whether the moves before that error are evidence enough of these rules.
    pub(crate) is_evident: bool,
}

fn error_in(text: &GameText, rules: AnyRules) -> Option<BadGame> {
    match AnyReading::parse(text, rules) {
        Err(AnyReadError::Game(bad)) => Some(*bad),
        _ => None,
    }
}

/// There is none for a game that names its rules, or if one misprint explains both errors.
pub(crate) fn other_reading(
    text: &GameText,
    choice: Option<&AnyRules>,
    bad: &BadGame,
) -> Option<OtherReading> {
    if text.variant().is_some() || text.is_orthodox() {
        return None;
    }
    let place = |bad: &BadGame| (bad.place.line(), bad.place.column());
    let later_error = |rules| error_in(text, rules).filter(|other| place(other) > place(bad));
    let others = Family::compiled().flat_map(Family::rule_sets);
    let furthest = others.filter_map(later_error).min_by_key(|it| Reverse(place(it)))?;
    let record = furthest.read_so_far.as_ref()?;
    let line = Vec::from_iter(record.mainline());

    // The reader names the rules that fit a sound game, so it is given the part before the error.
    let fen = text.tag("FEN").map(|_| format!("[FEN \"{}\"]\n\n", record.start()));
    let sound_part = fen.unwrap_or_default() + &numbered(&line);
    let sound_part = Reader::new(sound_part.as_bytes()).next()?.ok()?;
    if let Some(rules) = error_in(&sound_part, AnyRules::of_text(text, choice).ok()?)?.fits {
        return Some(OtherReading { error: later_error(rules.clone())?, rules, is_evident: true });
    }

    let read = bad.read_so_far.as_ref()?;
    let (between, failing) = (line.get(read.plies() + 1..)?, words_from(text, &furthest));
    let explains = |mv: &AnyMove| plays_on(mv.play(), between, failing.get(..1).unwrap_or(&[]));
    let (rules, is_one_misprint) = (record.rules(), read.end().legal_moves().iter().any(explains));
    (!is_one_misprint).then_some(OtherReading { rules, error: furthest, is_evident: false })
}

/// A sentence on an earlier move that, with one character changed, lets the game go on.
pub(crate) fn earlier_misprint(text: &GameText, bad: &BadGame) -> Option<String> {
    let record = bad.read_so_far.as_ref()?;
    let (line, words) = (Vec::from_iter(record.mainline()), words_from(text, bad));
    // The error may be in a variation, or be no move's.
    let error = record.end().parse_move(words.first()?).err()?;
    if !bad.problem.contains(&error.to_string()) {
        return None;
    }
    line.iter().enumerate().rev().take(REACH).find_map(|(index, played)| {
        let mut moves = played.position().legal_moves().into_iter();
        let meant = moves.find(|mv| {
            is_one_character_off(&mv.san(), &played.san())
                && plays_on(mv.play(), &line[index + 1..], &words)
        })?;
        Some(format!(
            "That would be legal if {} is a misprint for {meant}.",
            numbered(&line[index..=index])
        ))
    })
}

/// The words from an error on, which may be moves.
fn words_from<'t>(text: &'t GameText, bad: &BadGame) -> Vec<&'t str> {
    let (start, place) = (text.place(), bad.place);
    let lines_before = place.line().saturating_sub(start.line());
    let first_column = if lines_before == 0 { start.column() } else { 1 };
    let mut lines = text.as_str().lines().skip(lines_before as usize);
    let mut first = lines.next().unwrap_or_default().chars();
    first.by_ref().take(place.column().saturating_sub(first_column) as usize).for_each(drop);
    [first.as_str()].into_iter().chain(lines).flat_map(split_moves).take(REACH).collect()
}

fn is_one_character_off(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|san| san.trim_end_matches(['+', '#']));
    a.len() == b.len() && a.chars().zip(b.chars()).filter(|(a, b)| a != b).count() == 1
}

/// Whether the moves, and then the words up to the first that is no move, can be played. At least
/// one word must be.
fn plays_on(start: AnyPosition, moves: &[AnyMove], words: &[&str]) -> bool {
    let play = |position: AnyPosition, text: &str| position.parse_move(text).map(|mv| mv.play());
    let Ok(position) = moves.iter().try_fold(start, |position, mv| play(position, &mv.san()))
    else {
        return false;
    };
    let Some(Ok(position)) = words.first().map(|word| play(position, word)) else { return false };
    let end = words[1..].iter().try_fold(position, |position, word| play(position, word));
    end.err().is_none_or(|error| error.kind() == MoveErrorKind::Syntax)
}
