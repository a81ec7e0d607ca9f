//! EPD: the first four fields of a FEN, and then operations such as `bm Ra7; id "one";`.

/// The standard's opcodes that take an operand, but for the numbered `c0`–`c9` and `v0`–`v9`.
const OPCODES: [&str; 22] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "noop", "pm",
    "pv", "rc", "refcom", "refreq", "sm", "tcgs", "tcri", "tcsi",
];

/// A position's fields, and the operations after them.
///
/// Test suites put operations after a whole FEN as well, and people leave out the last semicolon.
pub(super) fn split(text: &str) -> (&str, &str) {
    let head = text.split(';').next().unwrap_or(text);
    // Most texts have no letter after their fourth field.
    let after_fourth = head.split_whitespace().skip(4);
    if !after_fourth.flat_map(str::bytes).any(|byte| byte.is_ascii_alphabetic()) {
        return text.split_at(head.len());
    }
    let is_closed = head.len() < text.len();
    let has_files = head.split_whitespace().nth(6).is_some_and(is_files)
        && !head.split_whitespace().nth(7).is_some_and(is_number);
    let words = || {
        let after_fourth = head.split_whitespace().enumerate().skip(4);
        after_fourth.filter(move |&(index, _)| !(index == 6 && has_files))
    };
    let count = head.split_whitespace().count();
    let is_standard = |&(index, word): &(usize, &str)| {
        let is_numbered = matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9']);
        (is_numbered || OPCODES.contains(&word)) && index + 1 < count
    };
    // After the counters, a lone word is a seventh field, and so is one before a list of squares.
    let ends_in_list = words().last().is_some_and(|(_, last)| last == "-" || last.contains(':'));
    let most_fields = if ends_in_list { 8 } else { 7 };
    let is_private = |&(index, word): &(usize, &str)| {
        is_closed
            && word.starts_with(|c: char| c.is_ascii_alphabetic())
            && (index == 4 || (index == 6 && count > most_fields))
    };
    let opcode = words().take(5).find(is_standard).or_else(|| words().find(is_private));
    text.split_at(
        opcode.map_or(head.len(), |(_, word)| word.as_ptr().addr() - text.as_ptr().addr()),
    )
}

/// Whether a word can be a field of files. `acd` and `ce` can, and are opcodes only before a number.
fn is_files(word: &str) -> bool {
    word.bytes().all(|letter| matches!(letter, b'a'..=b'h' | b'A'..=b'H'))
}

fn is_number(word: &str) -> bool {
    word != "-" && !word.starts_with(char::is_alphabetic)
}

/// The operand of the first operation with this opcode.
pub(super) fn operand<'t>(operations: &'t str, opcode: &str) -> Option<&'t str> {
    let mut is_quoted = false;
    let ends_operation = |character| {
        is_quoted ^= character == '"';
        character == ';' && !is_quoted
    };
    operations.split(ends_operation).find_map(|operation| {
        let (name, operand) = operation.trim().split_once(char::is_whitespace)?;
        (name == opcode).then(|| operand.trim())
    })
}
