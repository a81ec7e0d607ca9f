//! A window on a stream, from which games are cut one by one.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::decode::Source;
use super::referee::{Cut, Place, ReadError};
use super::text::{Form, GameText};
use super::{pgn, sheet};
use crate::GAME_LIMIT;

/// How much text must follow a cut before it is trusted not to depend on where the window ends.
const MARGIN: usize = 4 << 10;
/// How much text a cut is first tried on. Few games are longer.
const VIEW: usize = 16 << 10;

/// Cuts a stream of PGN or score sheets into games. Its memory follows the largest game.
///
/// The stream may be UTF-8, UTF-16 with a byte order mark, or in an older encoding such as
/// Windows-1251, which is guessed. It may have any line ends, and needs no buffering. A stream with
/// no game in it gives one text, whose [parse](GameText::parse) says so.
///
/// Reading goes on after [`ReadError::TooLong`], and stops after any other error.
pub struct Reader<R> {
    source: Source<R>,
    window: String,
    /// How much of the window has been handed out.
    used: usize,
    /// The place of the first character that has not.
    place: Place,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Fresh,
    BetweenGames,
    InOversizedGame,
    Done,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`. For text in memory, pass its bytes.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            window: String::new(),
            used: 0,
            place: Place::START,
            state: State::Fresh,
        }
    }

    fn rest(&self) -> &str {
        &self.window[self.used..]
    }

    fn advance(&mut self, length: usize) {
        self.place = self.place.after(&self.rest()[..length]);
        self.used += length;
    }

    /// Reads until `wanted` bytes are in the window, or the stream is spent.
    fn fill(&mut self, wanted: usize) -> Result<(), ReadError> {
        if self.rest().len() < wanted && !self.source.is_spent() {
            self.window.drain(..std::mem::take(&mut self.used));
            while self.window.len() < wanted && !self.source.is_spent() {
                self.source.read(&mut self.window)?;
            }
        }
        Ok(())
    }

    /// The next cut, and whether text follows it. The view doubles until the cut can be trusted,
    /// so the work follows the game's length and not the window's.
    fn cut(&mut self) -> Result<(Cut<Form>, bool), ReadError> {
        let mut wanted = VIEW;
        loop {
            self.fill(wanted)?;
            let rest = self.rest();
            let length = (wanted..rest.len()).find(|&end| rest.is_char_boundary(end));
            let view = &rest[..length.unwrap_or(rest.len())];
            let cut = pgn::cut(view).map(|cut| cut.map(Form::Pgn));
            let cut = cut.unwrap_or_else(|| sheet::cut(view).map(Form::Sheet));
            let is_trusted = !cut.wants_more && cut.next + MARGIN <= view.len();
            let is_whole = self.source.is_spent() && view.len() == rest.len();
            if is_trusted || is_whole || view.len() > GAME_LIMIT + MARGIN {
                let is_followed = cut.next < view.len();
                return Ok((cut, is_followed));
            }
            wanted = (2 * wanted).min(GAME_LIMIT + MARGIN + 1);
        }
    }

    /// Drops text up to the next line that starts a game.
    fn skip_oversized_game(&mut self) -> Result<(), ReadError> {
        loop {
            if let Some(start) = sheet::next_start(self.rest()) {
                self.advance(start);
                return Ok(());
            }
            let rest = self.rest();
            if self.source.is_spent() {
                self.advance(rest.len());
                return Ok(());
            }
            // The last line may be the first half of a header.
            let last_line = rest.rfind('\n').filter(|start| rest.len() - start < MARGIN);
            self.advance(last_line.unwrap_or(rest.len()));
            self.fill(VIEW)?;
        }
    }

    fn next_game(&mut self) -> Result<Option<GameText>, ReadError> {
        if self.state == State::InOversizedGame {
            self.skip_oversized_game()?;
            self.state = State::BetweenGames;
        }
        self.fill(1)?;
        if self.rest().is_empty() && self.state != State::Fresh {
            return Ok(None);
        }
        let ((cut, is_followed), place) = (self.cut()?, self.place);
        let (game, next) = (&self.rest()[..cut.end], cut.next);
        let text = (cut.end <= GAME_LIMIT).then(|| GameText::new(self.rest(), place, cut));
        let is_ended = is_followed || text.is_some();
        let last_line = if is_ended { None } else { game.rfind('\n') };
        self.state = if is_ended { State::BetweenGames } else { State::InOversizedGame };
        self.advance(last_line.unwrap_or(next));
        text.map(Some).ok_or(ReadError::TooLong(place))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GameText, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Done {
            return None;
        }
        let next = self.next_game().transpose();
        if !matches!(next, Some(Ok(_) | Err(ReadError::TooLong(_)))) {
            self.state = State::Done;
        }
        next
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("place", &self.place).finish_non_exhaustive()
    }
}
