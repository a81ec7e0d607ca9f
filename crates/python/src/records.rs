//! Reading and writing records, as the flat trees that `heterodox.records` turns into nodes.

use std::io::{self, Read};
use std::sync::Mutex;

use any_game::engine::Engine as Searcher;
use any_game::game_record::ReadError;
use any_game::{AnyGame, AnyMove, AnyReadError, AnyReader, AnyRecord, Definitions, Note, Tree};
use pyo3::prelude::*;

use crate::arguments::{Int, limits};
use crate::engine::Engine;
use crate::errors::{RecordError, of_move, of_rules, of_value};
use crate::game::Game;
use crate::interrupt::{Interrupt, exclusive};
use crate::moves::Move;

/// A record as a dictionary.
#[derive(IntoPyObject)]
pub(crate) struct Flat {
    start: Game,
    tags: Vec<(String, String)>,
    comment: String,
    entries: Vec<Entry>,
    result: String,
}

/// The parent, the move, the comments before and after it, and its glyphs.
type Entry = (Option<usize>, Move, String, String, Vec<u16>);

impl From<&AnyRecord> for Flat {
    fn from(record: &AnyRecord) -> Self {
        let Tree { tags, comment, entries, result, .. } = record.tree_of_moves();
        let entries = entries.into_iter().map(|entry| {
            let nags = entry.nags.into_iter().map(u16::from).collect();
            (entry.parent, Move::from(entry.ply), entry.before, entry.comment, nags)
        });
        Self {
            start: AnyGame::from(record.start()).into(),
            tags,
            comment,
            entries: entries.collect(),
            result,
        }
    }
}

/// One game of a text: all that was read of it, its warnings, and its error.
type Item = (Option<Flat>, Vec<(u64, u64, String)>, Option<(u64, u64, String)>);

/// Bytes that come from a Python function. PyO3 takes its exception back out of the `io::Error`.
struct Source {
    read: Py<PyAny>,
    chunk: io::Cursor<Vec<u8>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let count @ 1.. = self.chunk.read(buffer)? {
            return Ok(count);
        }
        let chunk = Python::attach(|py| {
            py.check_signals()?;
            self.read.call0(py)?.extract::<Vec<u8>>(py)
        });
        // `From` would keep its kind, and a reader tries again after an `InterruptedError`.
        self.chunk = io::Cursor::new(chunk.map_err(io::Error::other)?);
        self.chunk.read(buffer)
    }
}

/// The games in the chunks that `read` gives.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct Reader(Mutex<AnyReader<Source>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        read: Py<PyAny>,
        variant: Option<&str>,
        letters: Option<&str>,
        definitions: Option<&str>,
    ) -> PyResult<Self> {
        let letters = letters.map(str::parse).transpose().map_err(of_value)?;
        let file =
            definitions.map_or(Ok(Definitions::default()), Definitions::read).map_err(of_rules)?;
        let choice = variant.map(|text| file.parse(text)).transpose().map_err(of_rules)?;
        let source = Source { read, chunk: io::Cursor::default() };
        let games = AnyReader::with_choice(source, choice).with_definitions(file);
        Ok(Self(Mutex::new(letters.into_iter().fold(games, AnyReader::with_letters))))
    }

    fn __iter__(reader: Py<Self>) -> Py<Self> {
        reader
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Item>> {
        let games = &mut *exclusive(&self.0, "reader")?;
        let note = |it: Note| (it.line, it.column, it.message);
        match py.detach(|| games.next_noted(|name, value| format!("{name}=\"{value}\""))) {
            Ok(report) => Ok(report.map(|(record, warnings, error)| {
                (
                    record.as_ref().map(Flat::from),
                    warnings.into_iter().map(note).collect(),
                    error.map(note),
                )
            })),
            Err(error) => Err(of_reading(error)),
        }
    }

    /// The next game's tags, for which no move is read.
    fn next_tags(&self) -> PyResult<Option<Vec<(String, String)>>> {
        exclusive(&self.0, "reader")?.next_tags().transpose().map_err(of_reading)
    }
}

fn of_reading(error: AnyReadError) -> PyErr {
    match error {
        AnyReadError::Stream(ReadError::Io(error)) => error.into(),
        error => RecordError::new_err(error.to_string()),
    }
}

/// The moves of a tree, each given by the index of the move before it and by its text.
#[pyfunction]
pub(crate) fn moves_of_tree(
    start: &Game,
    parents: Vec<Option<usize>>,
    texts: Vec<String>,
) -> PyResult<Vec<Move>> {
    let mut moves = Vec::<AnyMove>::new();
    for (parent, text) in parents.iter().zip(&texts) {
        let before = parent
            .map(|index| moves.get(index).ok_or_else(|| of_value("a move precedes its parent")));
        let position = before.transpose()?.map_or_else(|| start.0.position(), AnyMove::play);
        moves.push(position.parse_move(text).map_err(of_move)?);
    }
    Ok(moves.into_iter().map(Move::from).collect())
}

fn record_of(tree: &str) -> PyResult<AnyRecord> {
    let tree: Tree<String> = serde_json::from_str(tree).map_err(of_value)?;
    tree.to_record().map_err(of_value)
}

/// A game's moves and result as a flat tree.
#[pyfunction]
pub(crate) fn tree_of_game(game: &Game) -> Flat {
    Flat::from(&AnyRecord::from(&game.0))
}

/// The main line of a tree, which is given as JSON.
#[pyfunction]
pub(crate) fn tree_to_game(tree: &str) -> PyResult<Game> {
    record_of(tree)?.to_game().map(Game::from).map_err(of_move)
}

/// A tree as PGN, or as a score sheet.
#[pyfunction]
pub(crate) fn write_tree(py: Python<'_>, tree: &str, as_sheet: bool) -> PyResult<String> {
    py.detach(|| record_of(tree).map(|record| if as_sheet { record.sheet() } else { record.pgn() }))
}

/// A tree with its missed mates and blunders marked.
#[pyfunction]
pub(crate) fn review_tree(
    py: Python<'_>,
    tree: &str,
    engine: Option<&Engine>,
    time: Option<f64>,
    depth: Option<Int>,
    nodes: Option<Int>,
) -> PyResult<Flat> {
    let (mut record, limits) = (record_of(tree)?, limits(time, depth, nodes)?);
    let engine = match engine {
        Some(engine) => exclusive(&engine.0, "engine")?.clone().with_lines(1),
        None => Searcher::new(),
    };
    Interrupt::run(py, |interrupt| {
        record.review(&engine, &limits.with_stop(interrupt.stop()), drop)
    })?;
    Ok(Flat::from(&record))
}
