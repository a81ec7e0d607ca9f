//! Decoration: punctuation and markup that is no notation. Like white space, it only parts words.

use crate::read::referee::signs::is_dash;

const QUOTES_AND_EMPHASIS: &str = "\"'`´‘’‚“”„«»‹›「」_*";
/// The elements of HTML and BBCode that are passed over, and those among them that start a line.
const INLINE: &str = "a b i u em strong span font color size url code tt td th pgn";
const BLOCKS: &str = "br p div pre li ol ul list * tr table thead tbody quote blockquote h1 h2 h3";

/// White space, and the signs that are decoration wherever they stand.
pub(super) fn is_separator(c: char) -> bool {
    match c {
        // These two are notation too.
        '*' | '□' => false,
        ',' | ';' | '|' | '\\' | ']' | '•' | '‣' | '⁃' | '·' | '∙' | '★' | '、' | '，' | '；' => {
            true
        }
        // Lines of boxes, geometric shapes, dingbats, and Word's bullets.
        '─'..='◿' | '✀'..='➿' | '\u{f0a7}' | '\u{f0b7}' => true,
        // The end-of-file mark of DOS, and characters that have no width.
        '\x1a' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => true,
        _ => !c.is_alphanumeric() && (c.is_whitespace() || QUOTES_AND_EMPHASIS.contains(c)),
    }
}

/// The length of the piece of decoration that `rest` starts with, and whether it ends a line.
pub(super) fn piece(rest: &str, starts_line: bool) -> Option<(usize, bool)> {
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    let is_alone = after.chars().next().is_none_or(is_separator);
    let run = |is_part: fn(char) -> bool| rest.len() - rest.trim_start_matches(is_part).len();
    let length = match first {
        '<' | '[' | '&' => return markup(rest),
        '`' if rest.starts_with("```pgn") => "```pgn".len(),
        '*' if after.starts_with(|c| matches!(c, '*' | '1'..='9')) => run(|c| c == '*'),
        '>' | '#' if starts_line => 1,
        '+' if starts_line && is_alone => 1,
        _ if (first == '/' || is_dash(first))
            && (is_alone || after.starts_with(char::is_alphabetic)) =>
        {
            first.len_utf8()
        }
        _ => is_separator(first).then(|| first.len_utf8())?,
    };
    Some((length, first == '\n'))
}

/// `&nbsp;`, `<td class="move">` or `[/b]`, and whether it ends a line.
pub(super) fn markup(rest: &str) -> Option<(usize, bool)> {
    const ENTITIES: &str = "&nbsp; &#160; &#xA0; &#xa0; &ensp; &emsp; &quot; &gt; &bull;";
    let Some(inside) = rest.strip_prefix(['<', '[']) else {
        return ENTITIES.split(' ').find(|it| rest.starts_with(it)).map(|it| (it.len(), false));
    };
    let (close, before_options) = if rest.starts_with('<') { ('>', ' ') } else { (']', '=') };
    let inside = &inside[..inside.find([close, '<', '[', '\n'])?];
    let name = inside.trim_matches('/').split(before_options).next()?;
    rest[1 + inside.len()..].strip_prefix(close)?;
    let is_block = is_among(BLOCKS, name);
    (is_block || is_among(INLINE, name)).then_some((inside.len() + 2, is_block))
}

/// Whether a list, with spaces between its words, has this one in any case.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// `rest` after any decoration, up to the end of its line.
pub(super) fn skip_in_line(mut rest: &str) -> &str {
    while let Some((length, false)) = piece(rest, false) {
        rest = &rest[length..];
    }
    rest
}

/// Whether the gap between two words is the edge of a table's cell.
pub(super) fn parts_cells(gap: &str) -> bool {
    gap.contains(['\t', '|', '│', ';'])
        || gap.contains("<td")
        || (gap.contains(',') && !gap.contains(' '))
}

/// Whether the single star between these texts is Markdown's emphasis, as in `*e4*`.
pub(super) fn is_emphasis(before: &str, after: &str) -> bool {
    let closes = |before: &str, after: &str| {
        // In `2.* Nf3` it marks the move.
        let word = before.trim_end_matches(['.', ':', ')']).trim_end_matches(char::is_numeric);
        word.ends_with(|c| !is_separator(c) && c != '(')
            && !after.starts_with(|c: char| c.is_alphanumeric() || c == '*')
    };
    let next = after.find(['*', '\n']).filter(|&at| after[at..].starts_with('*'));
    let opens =
        |at: usize| !after.starts_with(is_separator) && closes(&after[..at], &after[at + 1..]);
    closes(before, after) || next.is_some_and(opens)
}

/// The words from `start` to `end`. If a quotation or an emphasis opens or closes among them, its
/// other mark is included.
pub(crate) fn with_partners(text: &str, mut start: usize, mut end: usize) -> &str {
    for marks in [&['"', '“', '”', '„', '«', '»'][..], &['*'], &['`']] {
        if text[start..end].contains(marks) {
            start = text[..start].trim_end_matches(marks).len();
            end = text.len() - text[end..].trim_start_matches(marks).len();
        }
    }
    &text[start..end]
}
