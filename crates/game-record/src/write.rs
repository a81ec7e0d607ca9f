//! Writing a record as PGN or as a score sheet.

use std::fmt::{self, Display, Formatter, Write};

use board_core::{Color, Variant};

use crate::notes::Comments;
use crate::walk::Step;
use crate::{GameResult, Ply, Record};

/// The widest line that PGN's export format allows. Only a long comment or tag passes it.
const WIDTH: usize = 79;
/// The room for a move in a sheet's column.
const COLUMN: usize = 10;

impl<V: Variant> Record<V> {
    /// The record in PGN's export format, with a `Variant` tag and a blank line at the end.
    pub fn pgn(&self) -> impl Display {
        Written { record: self, form: Form::Pgn }
    }

    /// The record as players write it, a pair of moves a line, with a blank line at the end.
    ///
    /// A game that is played in series has SAN, a star before each move that the Black player
    /// chose, and `++` for mate. Any other has the long form: `Qd1-c2`, `Pc2:h7`.
    pub fn sheet(&self) -> impl Display {
        Written { record: self, form: Form::Sheet }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Pgn,
    Sheet,
}

struct Written<'r, V: Variant> {
    record: &'r Record<V>,
    form: Form,
}

impl<V: Variant> Display for Written<'_, V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::Pgn => self.pgn_tags(f)?,
            Form::Sheet => self.sheet_headers(f)?,
        }
        f.write_char('\n')?;
        self.moves(&mut Page { out: f, column: 0, opened: false })?;
        f.write_char('\n')
    }
}

impl<V: Variant> Written<'_, V> {
    fn fen(&self) -> Option<String> {
        let start = self.record.start();
        (*start != V::start(start.rules())).then(|| start.fen())
    }

    fn pgn_tags(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record;
        record.tags.roster().try_for_each(|(name, value)| tag(f, name, value))?;
        tag(f, "Result", record.result().as_str())?;
        tag(f, "Variant", &record.start().rules().to_string())?;
        if let Some(fen) = self.fen() {
            tag(f, "SetUp", "1")?;
            tag(f, "FEN", &fen)?;
        }
        record.tags.others().try_for_each(|(name, value)| tag(f, name, value))
    }

    fn sheet_headers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record;
        writeln!(f, "VARIANT: {}", record.start().rules())?;
        if let Some(fen) = self.fen() {
            writeln!(f, "FEN: {fen}")?;
        }
        for (name, value) in record.tags() {
            if matches!(name, "White" | "Black") && value == value.trim() {
                writeln!(f, "{}: {value}", name.to_ascii_uppercase())?;
            } else {
                tag(f, name, value)?;
            }
        }
        match record.result() {
            GameResult::Unknown => Ok(()),
            result => writeln!(f, "RESULT: {result}"),
        }
    }

    fn moves(&self, page: &mut Page<'_, '_>) -> fmt::Result {
        let record = self.record;
        page.comments(&record.introduction)?;
        let mut depth = 0;
        // Black's move has a number of its own wherever it does not follow White's directly.
        let mut follows_move = false;
        for step in record.steps() {
            match step {
                Step::Open => {
                    (depth, follows_move) = (depth + 1, false);
                    page.opened = true;
                }
                Step::Close => {
                    (depth, follows_move) = (depth - 1, false);
                    page.close()?;
                }
                Step::Move(ply) => {
                    let notes = record.notes(ply.id());
                    let numbered = !follows_move || ply.before().side() == Color::White;
                    let (text, nags) = match (self.form, &notes.nags[..]) {
                        (Form::Pgn, nags) => (ply.legal().san(), nags),
                        (Form::Sheet, [first, rest @ ..]) if first.suffix().is_some() => {
                            (players_form(&ply) + first.suffix().unwrap_or_default(), rest)
                        }
                        (Form::Sheet, nags) => (players_form(&ply), nags),
                    };
                    page.comments(&notes.before)?;
                    if self.form == Form::Sheet && depth == 0 {
                        page.cell(&ply, numbered, &text)?;
                    } else if numbered {
                        page.word(&format!("{} {text}", number(&ply)))?;
                    } else {
                        page.word(&text)?;
                    }
                    nags.iter().try_for_each(|nag| page.word(&nag.to_string()))?;
                    page.comments(&notes.after)?;
                    follows_move = nags.is_empty() && notes.after.iter().next().is_none();
                }
            }
        }
        if self.form == Form::Pgn {
            page.word(record.result().as_str())?;
        }
        page.end_line()
    }
}

fn tag(f: &mut Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}

fn number<V: Variant>(ply: &Ply<V>) -> String {
    let position = ply.before();
    format!("{}{}", position.counters().move_number(), position.side().pick(".", "..."))
}

fn players_form<V: Variant>(ply: &Ply<V>) -> String {
    if ply.before().series_number().is_none() {
        return ply.legal().long();
    }
    let star = ply.before().player().pick("", "* ");
    format!("{star}{}", ply.legal().san().replace('#', "++"))
}

/// Words that are filled into lines.
struct Page<'a, 'f> {
    out: &'a mut Formatter<'f>,
    column: usize,
    /// Whether a variation opens with the next word.
    opened: bool,
}

impl Page<'_, '_> {
    fn put(&mut self, text: &str) -> fmt::Result {
        self.column += text.chars().count();
        self.out.write_str(text)
    }

    fn end_line(&mut self) -> fmt::Result {
        if std::mem::take(&mut self.column) > 0 { self.out.write_char('\n') } else { Ok(()) }
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        let opening = if std::mem::take(&mut self.opened) { "(" } else { "" };
        if self.column + 1 + opening.len() + word.chars().count() > WIDTH {
            self.end_line()?;
        }
        self.put(if self.column > 0 { " " } else { "" })?;
        self.put(opening)?;
        self.put(word)
    }

    fn close(&mut self) -> fmt::Result {
        if self.column >= WIDTH {
            self.end_line()?;
        }
        self.put(")")
    }

    /// A move of a sheet's main line, in its column.
    fn cell<V: Variant>(&mut self, ply: &Ply<V>, numbered: bool, text: &str) -> fmt::Result {
        let lacks_star = ply.before().series_number().is_some() && !text.starts_with('*');
        if numbered {
            self.end_line()?;
            self.put(&number(ply))?;
        }
        let column = ply.before().side().pick(4, 5 + COLUMN) + if lacks_star { 2 } else { 0 };
        self.put(&" ".repeat(column.saturating_sub(self.column).max(1)))?;
        self.put(text)
    }

    fn comments(&mut self, comments: &Comments) -> fmt::Result {
        for comment in comments.iter() {
            if comment.contains('\n') {
                // The lines may be a diagram, so each keeps a line to itself.
                self.word("{")?;
                write!(self.out, "\n{comment}\n}}")?;
                self.column = 1;
            } else {
                self.word(&format!("{{ {comment} }}"))?;
            }
        }
        Ok(())
    }
}
