//! Whether a sentence that has a resignation or a result in it is about this game.

use super::decoration::is_among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    ThisGame,
    Unclear,
    /// Another game, or something that has not happened.
    Other,
}

const OF_OTHERS: &str = "other another previous earlier yesterday ago if unless would should could";
const OF_ANY_GAME: &str = "game games match round board last next";
/// The words with which a sentence about this game starts, and those with which it goes on.
const OPENERS: &str = "and so here now then after at faced seeing whereupon with";
const REASONS: &str = "and as here now after before because since due seeing facing rather \
    immediately in-view on-time on-move at-move at-this the-game this-game";

/// The subject of the sentence that has these texts before and after the words in question.
pub(crate) fn subject(before: &str, after: &str) -> Subject {
    let is_clause_over = after.starts_with(',');
    let [mut before, after] = [words(before.chars().rev()), words(after.chars())];
    before = before.chars().rev().collect();
    let starts = |text: &str, list: &str| {
        text.trim().is_empty()
            || list
                .split(' ')
                .any(|it| text.trim_start().starts_with(&(it.replace('-', " ") + " ")))
    };
    let whole = format!("{before} {after}").replace("the game", "").replace("this game", "");
    let has = |list: &str| whole.split(' ').any(|word| is_among(list, word));
    if has(OF_OTHERS) {
        Subject::Other
    } else if starts(&before, OPENERS)
        && (is_clause_over || (starts(&after, REASONS) && !has(OF_ANY_GAME)))
    {
        Subject::ThisGame
    } else {
        Subject::Unclear
    }
}

/// The words up to the end of a sentence or a cell, in small letters and with a space on either side.
fn words(text: impl Iterator<Item = char>) -> String {
    /// More than a sentence, and few enough to keep the reading linear.
    const MOST: usize = 160;
    let sentence = text.take(MOST).take_while(|&c| !"\n\t|;:.!?(){}<[".contains(c));
    let letters = sentence.map(|c| if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
    format!(" {} ", letters.collect::<String>())
}
