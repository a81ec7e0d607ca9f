//! The orthodox diagrams among Popeye's input files, which are in English or German.

use std::collections::BTreeMap;

/// A board as FEN has it, and a stipulation.
pub(super) type Diagram = (String, String);

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Pieces,
    Forsyth,
    Stipulation,
    /// The rest of its line is prose.
    Text,
    Options,
    Twin,
    Fairy,
    Next,
}

/// A command may be cut short.
const COMMANDS: [(&str, Command); 8] = [
    ("pieces steine", Command::Pieces),
    ("forsyth", Command::Forsyth),
    ("stipulation forderung", Command::Stipulation),
    ("author autor origin quelle title titel remark bemerkung protocol protokoll", Command::Text),
    ("option", Command::Options),
    ("twin zwilling zeroposition nullstellung", Command::Twin),
    ("condition bedingung sstipulation sforderung", Command::Fairy),
    ("nextproblem weiteresproblem endproblem endeproblem", Command::Next),
];

fn abbreviates(word: &str, names: &str) -> bool {
    word.len() >= 3 && names.split(' ').any(|name| name.starts_with(&word.to_lowercase()))
}

/// A problem as far as it has been read.
#[derive(Default)]
struct Draft {
    /// FEN's letters, by rank from the top and by file.
    units: BTreeMap<(u8, u8), char>,
    is_black: bool,
    stipulation: String,
    is_fairy: bool,
    /// Only the diagram counts, so nothing after the first twin does.
    is_in_twins: bool,
}

pub(super) fn diagrams(text: &str) -> Vec<Diagram> {
    let is_german = text.trim_start().to_lowercase().starts_with("anf");
    let letters = if is_german { "kdtlsb" } else { "kqrbsp" };
    let (mut found, mut draft, mut command) = (Vec::new(), Draft::default(), Command::Options);
    for line in text.lines() {
        for word in line.split_whitespace() {
            let named = COMMANDS.iter().find(|(names, _)| abbreviates(word, names)).map(|it| it.1);
            match named {
                Some(Command::Text) => break,
                Some(Command::Next) => found.extend(std::mem::take(&mut draft).finish()),
                Some(Command::Twin) => draft.is_in_twins = true,
                _ if draft.is_in_twins => {}
                Some(Command::Fairy) => draft.is_fairy = true,
                Some(_) => {}
                None => draft.is_fairy |= draft.take(command, word, letters).is_none(),
            }
            command = named.filter(|&it| it != Command::Next).unwrap_or(command);
        }
    }
    found
}

impl Draft {
    /// It fails on what orthodox chess lacks.
    fn take(&mut self, command: Command, word: &str, letters: &str) -> Option<()> {
        let unit = |letter: char, is_black: bool| {
            let letter = "kqrbnp".chars().nth(letters.find(letter.to_ascii_lowercase())?)?;
            Some(if is_black { letter } else { letter.to_ascii_uppercase() })
        };
        match command {
            Command::Stipulation => self.stipulation += &word.to_lowercase(),
            Command::Pieces if abbreviates(word, "white weiss") => self.is_black = false,
            Command::Pieces if abbreviates(word, "black schwarz") => self.is_black = true,
            Command::Pieces => {
                let word = word.to_lowercase();
                let (&letter, squares) = word.as_bytes().split_first()?;
                for square in squares.chunks(2) {
                    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = square else { return None };
                    self.units
                        .insert((b'8' - rank, file - b'a'), unit(letter.into(), self.is_black)?);
                }
            }
            Command::Forsyth => {
                let mut at = 0;
                for sign in word.chars().filter(|&sign| sign != '/') {
                    if !sign.is_ascii_digit() {
                        self.units.insert((at / 8, at % 8), unit(sign, sign.is_lowercase())?);
                    }
                    at = at.checked_add(sign.to_digit(10).unwrap_or(1) as u8)?;
                }
            }
            _ => {}
        }
        Some(())
    }

    fn finish(self) -> Option<Diagram> {
        let rank =
            |rank| (0..8).map(|file| self.units.get(&(rank, file)).unwrap_or(&'1')).collect();
        let board = Vec::<String>::from_iter((0..8).map(rank)).join("/");
        let board =
            (2..=8).rev().fold(board, |it, run| it.replace(&"1".repeat(run), &run.to_string()));
        (!self.is_fairy && !self.units.is_empty()).then_some((board, self.stipulation))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_orthodox_diagrams_are_kept() {
        let text =
            "AnfangProblem\nAutor Steine\nStei weiss Ka1 Bb2c2 schw Kh8 Ford h#2\nZwil Bedi Circe
            Weiter Steine Weiss Ka1 Ga2 Schwarz Kh8 Forderung #2 Weiter
            Fors 7k/8/8/8/8/8/8/KD6 Ford #2 Bedi Circe Ende";
        assert_eq!(diagrams(text), [("7k/8/8/8/8/8/1PP5/K7".into(), "h#2".into())]);
    }
}
