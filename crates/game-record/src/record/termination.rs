//! The `Termination` tag. A record holds any words in it, but export format allows eight values.
//!
//! So other words are written in `TerminationDetails`, and are put back when they are read.

use std::borrow::Cow;

pub(crate) const TAG: &str = "Termination";
pub(crate) const TAGS: [&str; 2] = [TAG, "TerminationDetails"];

/// The values of the standard's section 9.8.1.
const VALUES: [&str; 8] = [
    "abandoned",
    "adjudication",
    "death",
    "emergency",
    "normal",
    "rules infraction",
    "time forfeit",
    "unterminated",
];

/// The starts of words that tell a value, the most telling first.
const CLUES: [(&str, &str); 14] = [
    ("adjud", "adjudication"),
    ("abandon", "abandoned"),
    ("disconnect", "abandoned"),
    ("illegal", "rules infraction"),
    ("infraction", "rules infraction"),
    ("resign", "normal"),
    ("checkmate", "normal"),
    ("repetition", "normal"),
    ("time", "time forfeit"),
    ("forfeit", "time forfeit"),
    ("death", "death"),
    ("emergency", "emergency"),
    ("unterminated", "unterminated"),
    ("unfinished", "unterminated"),
];

fn standard(words: &str) -> Option<&'static str> {
    VALUES.into_iter().find(|value| value.eq_ignore_ascii_case(words.trim()))
}

fn nearest(words: &str) -> &'static str {
    let words = words.to_lowercase();
    let has = |clue| words.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(clue));
    CLUES.into_iter().find(|&(clue, _)| has(clue)).map_or("normal", |(_, value)| value)
}

fn is_unknown(words: &str) -> bool {
    matches!(words.trim(), "" | "?")
}

/// The values to write for the two [`TAGS`].
pub(crate) fn split<'t>(
    ending: Option<&'t str>,
    details: Option<&'t str>,
) -> [Option<Cow<'t, str>>; 2] {
    let Some(words) = ending.filter(|words| !is_unknown(words)) else {
        return [None, details.map(Cow::from)];
    };
    match (standard(words), details) {
        (Some(value), _) => [Some(value.into()), details.map(Cow::from)],
        (None, None) => [Some(nearest(words).into()), Some(words.into())],
        (None, Some(more)) => {
            [Some(nearest(words).into()), Some(format!("{words}; {more}").into())]
        }
    }
}

/// The words that [`split`] would write as these two values, if there are such.
pub(crate) fn join<'t>(ending: Option<&str>, details: Option<&'t str>) -> Option<&'t str> {
    details.filter(|words| {
        standard(words).is_none() && !is_unknown(words) && ending == Some(nearest(words))
    })
}
