//! The expected values in `tests/vectors`, and any other file of perft counts.

use std::collections::BTreeMap;

use board_core::{Game, MoveKind, Variant, perft};
use serde::{Deserialize, Serialize};

use super::{DataFile, data_file};
use crate::family::{Scope, is_known};
use crate::subjects::{Subject, coordinates};
use crate::{Failure, Fault, Plan};

const COUNTS: [DataFile; 2] = [data_file!("vectors/perft.tsv"), data_file!("vectors/bench.tsv")];
const POSITIONS: [DataFile; 4] = [
    data_file!("vectors/ordinary-progressive.jsonl"),
    data_file!("vectors/relay.jsonl"),
    data_file!("vectors/wilder-mildewed.jsonl"),
    data_file!("vectors/oz-septimal.jsonl"),
];
const TYPED: DataFile = data_file!("vectors/typed.jsonl");

/// A position, and its perft counts.
#[derive(Debug)]
pub(super) struct Counts<'t> {
    /// EPD names none.
    pub(super) variant: Option<&'t str>,
    pub(super) fen: &'t str,
    pub(super) by_depth: Vec<(u8, u64)>,
}

impl<'t> Counts<'t> {
    /// Reads `VARIANT <tab> FEN <tab> 20 400`, or EPD's `FEN ;D1 20 ;D2 400`.
    pub(super) fn read(line: &'t str) -> Result<Self, Fault> {
        let counts = if let [variant, fen, counts] = line.split('\t').collect::<Vec<_>>()[..] {
            let counts = (1..=32).zip(counts.split_whitespace());
            let by_depth =
                counts.map(|(depth, count)| Some((depth, count.parse().ok()?))).collect();
            Option::map(by_depth, |by_depth| Self { variant: Some(variant), fen, by_depth })
        } else {
            let mut parts = line.split(';').map(str::trim).filter(|part| !part.is_empty());
            let fen = parts.next().unwrap_or_default();
            let by_depth = parts.map(|part| {
                let (depth, count) = part.strip_prefix('D')?.split_once(' ')?;
                Some((depth.parse().ok().filter(|&depth| depth <= 32)?, count.trim().parse().ok()?))
            });
            Option::map(by_depth.collect(), |by_depth| Self { variant: None, fen, by_depth })
        };
        let counts = counts.filter(|counts| !counts.by_depth.is_empty());
        counts.ok_or_else(|| Fault::new("the line is not a position with perft counts"))
    }
}

/// A position and everything about it.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Described {
    variant: String,
    fen: String,
    check: bool,
    moves: String,
    after: BTreeMap<String, String>,
    perft2: u64,
}

impl Described {
    /// `after` has every castling, double step and en passant capture, and a few other moves.
    pub(crate) fn of(position: &impl Variant) -> Self {
        const OTHERS: usize = 4;
        let mut moves: Vec<_> = position.legal_moves().iter().collect();
        moves.sort_by_cached_key(|mv| mv.uci());
        let stride = moves.len().div_ceil(OTHERS).max(1);
        let offset = position.repetition_key().to_bits() as usize % stride;
        let chosen = moves.iter().enumerate().filter(|(index, mv)| {
            matches!(mv.kind(), MoveKind::Castle | MoveKind::DoubleStep | MoveKind::EnPassant)
                || index % stride == offset
        });
        Self {
            variant: position.rules().to_string(),
            fen: position.fen(),
            check: position.is_check(),
            moves: coordinates(position).join(" "),
            after: chosen.map(|(_, mv)| (mv.uci(), mv.play().fen())).collect(),
            perft2: perft(position, 2),
        }
    }
}

/// Moves as people type them, and the FEN after them unless something must be refused.
#[derive(Debug, Deserialize)]
struct Typed {
    variant: String,
    fen: Option<String>,
    typed: Vec<String>,
    after: Option<String>,
}

fn read_json<T: for<'t> Deserialize<'t>>(line: &str) -> Result<T, Fault> {
    serde_json::from_str(line).map_err(Fault::new)
}

/// Checks each line, and returns how many belonged to the row.
pub(super) fn count_lines(
    file: DataFile<'_>,
    check: impl Fn(&str) -> Result<bool, Failure>,
) -> Result<u64, Failure> {
    let checked =
        |(number, line)| check(line).map_err(|failure| failure.on_line(file.path, number));
    file.lines().map(|line| checked(line).map(u64::from)).sum()
}

pub(super) fn run<V: Subject>(scope: Scope<V>, plan: &Plan) -> Result<u64, Failure> {
    let counts = |file| count_lines(file, |line| check_counts(scope, &Counts::read(line)?, plan));
    if let Some(path) = &plan.perft {
        let (text, path) = (std::fs::read_to_string(path), &path.display().to_string());
        let text = &text.map_err(|error| Fault::new(format_args!("{path}: {error}")))?;
        return counts(DataFile { path, text });
    }
    let positions = POSITIONS.map(|file| {
        count_lines(file, |line| {
            let row: Described = read_json(line)?;
            let Some(rules) = scope.claim(&row.variant) else { return Ok(false) };
            check_described::<V>(rules, &row).map(|()| true).map_err(|it| it.at(rules, &row.fen))
        })
    });
    let typed = count_lines(TYPED, |line| {
        let row: Typed = read_json(line)?;
        let Some(rules) = scope.claim(&row.variant) else { return Ok(false) };
        let fen = row.fen.clone().unwrap_or_else(|| V::start(rules).fen());
        check_typed::<V>(rules, &fen, &row).map(|()| true).map_err(|it| it.at(rules, &fen))
    });
    COUNTS.map(counts).into_iter().chain(positions).chain([typed]).sum()
}

/// The vectors' positions of the variants that `claim` reads, each with the depth to count it to.
pub(crate) fn positions<V: Subject>(
    claim: impl Fn(&str) -> Option<V::Rules>,
    plan: &Plan,
) -> Result<Vec<(V, u8)>, Fault> {
    let mut positions = Vec::new();
    let mut add = |variant: &str, fen: &str, depth: u8| {
        let position = claim(variant).map(|rules| V::from_fen(rules, fen)).transpose();
        positions.extend(position.map_err(Fault::new)?.map(|position| (position, depth)));
        Ok::<(), Fault>(())
    };
    for (_, line) in POSITIONS.into_iter().flat_map(DataFile::lines) {
        let Described { variant, fen, .. } = read_json(line)?;
        add(&variant, &fen, plan.depth)?;
    }
    for (_, line) in COUNTS.into_iter().flat_map(DataFile::lines) {
        let Counts { variant, fen, by_depth } = Counts::read(line)?;
        if let Some(&(depth, _)) = by_depth.iter().rfind(|&&(_, count)| count <= plan.nodes) {
            add(variant.unwrap_or_default(), fen, depth)?;
        }
    }
    Ok(positions)
}

fn check_counts<V: Subject>(
    scope: Scope<V>,
    row: &Counts<'_>,
    plan: &Plan,
) -> Result<bool, Failure> {
    let variant = row.variant.or(plan.variant.as_deref());
    let variant = variant.ok_or_else(|| Fault::new("EPD names no variant: give --variant"))?;
    let Some(rules) = scope.claim(variant) else { return require_known(variant).map(|_| false) };
    let at = |fault: Fault| fault.at(rules, row.fen);
    let position = V::from_fen(rules, row.fen).map_err(|error| at(Fault::new(error)))?;
    let mut wanted = row.by_depth.iter().filter(|&&(_, count)| count <= plan.nodes).peekable();
    let is_checked = wanted.peek().is_some();
    for &(depth, count) in wanted {
        Fault::unless_equal(&format!("perft {depth}"), perft(&position, depth), count)
            .map_err(at)?;
    }
    Ok(is_checked)
}

fn check_described<V: Subject>(rules: V::Rules, row: &Described) -> Result<(), Fault> {
    let position = V::from_fen(rules, &row.fen).map_err(Fault::new)?;
    let moves: Vec<_> = row.moves.split_whitespace().map(String::from).collect();
    Fault::unless_equal("the FEN", &position.fen(), &row.fen)?;
    Fault::unless_equal("check", position.is_check(), row.check)?;
    Fault::unless_same_moves(&coordinates(&position), &moves, "the vector")?;
    for (uci, fen) in &row.after {
        let next = position.parse_move(uci).map_err(|error| Fault::new(error).by(uci))?.play();
        Fault::unless_equal("the next FEN", &next.fen(), fen).map_err(|fault| fault.by(uci))?;
    }
    Fault::unless_equal("perft 2", perft(&position, 2), row.perft2)
}

fn check_typed<V: Subject>(rules: V::Rules, fen: &str, row: &Typed) -> Result<(), Fault> {
    let start = match (V::from_fen(rules, fen), &row.after) {
        (Ok(start), _) => start,
        (Err(_), None) if row.typed.is_empty() => return Ok(()),
        (Err(error), _) => return Err(Fault::new(error)),
    };
    let mut game = Game::new(start);
    for (index, text) in row.typed.iter().enumerate() {
        let before = game.clone();
        match game.play_text(text) {
            Ok(_) => {}
            // It is the last move that must be refused, and no earlier one.
            Err(_) if row.after.is_none() && index + 1 == row.typed.len() => {
                return Fault::unless_equal("the game after a refusal", &game, &before);
            }
            Err(error) => return Err(Fault::new(error).by(text)),
        }
    }
    Fault::unless_equal("the last FEN", Some(&game.position().fen()), row.after.as_ref())
}

pub(super) fn require_known(variant: &str) -> Result<bool, Failure> {
    if is_known(variant) {
        return Ok(true);
    }
    Err(Fault::new(format_args!("no game reads the variant string {variant:?}")).into())
}

/// No line escapes every row by naming a variant that no game reads, unless that is its point.
pub(super) fn check_variants_are_known() -> Result<u64, Failure> {
    let positions = POSITIONS.map(|file| {
        count_lines(file, |line| require_known(&read_json::<Described>(line)?.variant))
    });
    let typed = count_lines(TYPED, |line| match read_json(line)? {
        Typed { variant, fen: None, typed, after: None } if typed.is_empty() => {
            Fault::unless_equal("whether the variant is read", is_known(&variant), false)?;
            Ok(true)
        }
        Typed { variant, .. } => require_known(&variant),
    });
    positions.into_iter().chain([typed]).sum()
}
