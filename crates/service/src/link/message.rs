//! Finding links in a message, which mail may have wrapped and quoted.

use super::SUM;

const START: &str = "link=";
const AFTER_ADDRESS: &str = "#link=";
/// What programs put into a long word, so that it can be wrapped.
const INVISIBLE: [char; 5] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{2060}', '\u{feff}'];

/// The fragments of the links that are quoted least deeply, in the order of the message. Older
/// links are quoted more deeply. PGN has none, whatever its tags and comments hold.
pub(super) fn newest_fragments(message: &str) -> Vec<String> {
    if is_pgn(message) {
        return Vec::new();
    }
    let (text, depths) = unwrap(message);
    let depth_at = |at| depths[depths.partition_point(|&(start, _)| start <= at) - 1].1;
    let found = fragments(&text);
    let least = found.iter().map(|&(at, _)| depth_at(at)).min();
    let newest = found.into_iter().filter(|&(at, _)| Some(depth_at(at)) == least);
    newest.map(|(_, fragment)| fragment.into()).collect()
}

fn is_pgn(text: &str) -> bool {
    let tag = text.trim_start_matches(INVISIBLE).trim_start().strip_prefix('[');
    let after_name = tag.and_then(|tag| tag.split_once(' '));
    after_name.is_some_and(|(_, value)| value.trim_start().starts_with('"'))
}

/// The text without spaces or marks of quoting. With it, where each line starts and how deeply
/// it is quoted.
fn unwrap(message: &str) -> (String, Vec<(usize, usize)>) {
    let is_blank = |it: char| it.is_whitespace() || INVISIBLE.contains(&it);
    let is_quote = |it: char| it == '>' || it == '|';
    let (mut text, mut depths) = (String::new(), Vec::new());
    for line in message.split(['\n', '\r']) {
        let margin = line.chars().take_while(|&it| is_blank(it) || is_quote(it));
        depths.push((text.len(), margin.filter(|&it| is_quote(it)).count()));
        text.extend(line.chars().filter(|&it| !is_blank(it) && !is_quote(it)));
    }
    (text, depths)
}

/// Each fragment, and where it starts. It ends with its checksum, or else at the next link.
fn fragments(text: &str) -> Vec<(usize, &str)> {
    let mut starts = Vec::from_iter(text.match_indices(AFTER_ADDRESS).map(|(at, _)| at + 1));
    if starts.is_empty() {
        // A fragment may come without its address.
        let has_version = |at: usize| {
            let rest = &text[at + START.len()..];
            let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
            after.len() < rest.len() && after.starts_with('&')
        };
        let last_sum = text.rfind(SUM.0);
        let mut all = text.match_indices(START).map(|(at, _)| at);
        starts.extend(all.find(|&at| at == 0 || (Some(at) < last_sum && has_version(at))));
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let fragment = |(&start, end): (&usize, usize)| {
        let rest = &text[start..end];
        let whole = rest.find(SUM.0).and_then(|at| rest.get(..at + SUM.0.len() + SUM.1));
        (start, whole.unwrap_or(rest))
    };
    starts.iter().zip(ends).map(fragment).collect()
}
