//! Writing a record as PGN or as a score sheet.

use std::fmt::{self, Display, Formatter, Write};

use board_core::{Color, RuleSet, Variant};

use crate::read::is_header_value;
use crate::record::notes::{Comments, WIDTH, broken_lines, indent};
use crate::record::numbering::Numbering;
use crate::record::tags::DEFINITION;
use crate::record::walk::Step;
use crate::{GameResult, Ply, Record};

/// The room for a move in a sheet's column.
const COLUMN: usize = 10;

impl<V: Variant> Record<V> {
    /// The record in PGN's export format, with a blank line at the end. It has a `Variant` tag,
    /// unless it is orthodox chess and came with none.
    ///
    /// A comment's long lines are broken. A `Termination` tag that has none of the standard's values
    /// gets the nearest, and its own words go in `TerminationDetails`, from where they are read back.
    pub fn pgn(&self) -> impl Display {
        Written { record: self, form: Form::Pgn }
    }

    /// The record as players write it, a move number a line, with a blank line at the end.
    ///
    /// A game that is played in series has SAN and `++` for mate, and if a player moves both colours,
    /// a star before each move that the Black player chose. Any other has the long form: `Qd1-c2`, `Pc2:h7`.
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
        self.moves(&mut Page { out: f, form: self.form, column: 0, opened: false })?;
        match self.record.escapes.as_str() {
            "" => f.write_char('\n'),
            escapes => write!(f, "\n{escapes}\n\n"),
        }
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
        let mut others = record.tags.exported();
        if !record.is_chess() {
            others.entry("Variant").or_insert_with(|| record.start().rules().name().into());
        }
        others.extend(record.definition().map(|text| (DEFINITION, text.into())));
        if let Some(fen) = self.fen() {
            others.extend([("FEN", fen.into()), ("SetUp", "1".into())]);
        }
        others.iter().try_for_each(|(name, value)| tag(f, name, value))
    }

    fn sheet_headers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record;
        let (name, definition) = (record.start().rules().name(), record.definition());
        match definition {
            _ if record.tag("Variant").is_some() => {}
            // An inventor's name for a game may have words that would end a header.
            Some(_) => tag(f, "Variant", &name)?,
            None => writeln!(f, "VARIANT: {name}")?,
        }
        definition.map_or(Ok(()), |text| tag(f, DEFINITION, &text))?;
        if let Some(fen) = self.fen() {
            writeln!(f, "FEN: {fen}")?;
        }
        for (name, value) in record.tags() {
            if matches!(name, "White" | "Black") && is_header_value(value) {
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
        // A number's later moves repeat it wherever they do not follow a move directly.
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
                Step::Move(ply, numbering) => {
                    let notes = record.notes(ply.id());
                    let is_numbered =
                        numbering.is_first || !follows_move || !notes.before.is_empty();
                    let (text, nags) = match (self.form, &notes.nags[..]) {
                        (Form::Pgn, nags) => (ply.legal().san(), nags),
                        (Form::Sheet, [first, rest @ ..]) if first.suffix().is_some() => {
                            (players_form(&ply) + first.suffix().unwrap_or_default(), rest)
                        }
                        (Form::Sheet, nags) => (players_form(&ply), nags),
                    };
                    if self.form == Form::Sheet && depth == 0 {
                        page.cell(&ply, numbering, is_numbered, &notes.before, &text)?;
                    } else {
                        // Only at the start of a variation does a comment before the number belong
                        // to this move.
                        let opening =
                            if page.opened { notes.before.len() - notes.after_number } else { 0 };
                        let mut before = notes.before.iter();
                        before.by_ref().take(opening).try_for_each(|text| page.comment(text))?;
                        if is_numbered {
                            page.word(&numbering.to_string())?;
                        }
                        before.try_for_each(|text| page.comment(text))?;
                        page.word(&text)?;
                    }
                    nags.iter().try_for_each(|nag| page.word(&nag.to_string()))?;
                    page.comments(&notes.after)?;
                    follows_move = nags.is_empty() && notes.after.is_empty();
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

fn players_form<V: Variant>(ply: &Ply<V>) -> String {
    if ply.before().series_number().is_none() {
        return ply.legal().long();
    }
    let is_starred = has_stars(ply) && ply.before().player() == Color::Black;
    format!("{}{}", if is_starred { "* " } else { "" }, ply.legal().san().replace('#', "++"))
}

/// Whether the colour that moves does not tell who chose the move.
fn has_stars<V: Variant>(ply: &Ply<V>) -> bool {
    ply.before().sides_alternate() && ply.before().series_number().is_some()
}

/// Words that are filled into lines.
struct Page<'a, 'f> {
    out: &'a mut Formatter<'f>,
    form: Form,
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
    fn cell<V: Variant>(
        &mut self,
        ply: &Ply<V>,
        numbering: Numbering,
        is_numbered: bool,
        before: &Comments,
        text: &str,
    ) -> fmt::Result {
        let lacks_star = has_stars(ply) && !text.starts_with('*');
        if is_numbered || self.column + 1 + text.len() > WIDTH {
            self.end_line()?;
            self.put(&numbering.to_string())?;
        }
        self.comments(before)?;
        let is_second = !numbering.is_first && ply.before().sides_alternate();
        let column = if is_second { 5 + COLUMN } else { 4 } + if lacks_star { 2 } else { 0 };
        self.put(&" ".repeat(column.saturating_sub(self.column).max(1)))?;
        self.put(text)
    }

    fn comments(&mut self, comments: &Comments) -> fmt::Result {
        comments.iter().try_for_each(|comment| self.comment(comment))
    }

    fn comment(&mut self, comment: &str) -> fmt::Result {
        let is_exported = self.form == Form::Pgn;
        let is_long = is_exported && comment.chars().count() + "({  }".len() > WIDTH;
        if !is_long && !comment.contains('\n') {
            return self.word(&format!("{{ {comment} }}"));
        }
        // Its lines may be a diagram, so each keeps a line to itself. It is then broken at the same
        // places wherever it starts, and so is written the same when it has been read back.
        self.word("{")?;
        let write_line = |line| write!(self.out, "\n{}{line}", indent(line));
        if is_exported {
            broken_lines(comment).try_for_each(write_line)?;
        } else {
            comment.split('\n').try_for_each(write_line)?;
        }
        self.column = 1;
        self.out.write_str("\n}")
    }
}
