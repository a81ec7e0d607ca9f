//! FEN in which the move number is the series, and what makes a position valid.

use anyhow::{Result, bail, ensure};

use super::{Ordinary, Square};
use crate::models::Model;
use crate::models::counters::{Counters, LIMIT};
use crate::models::grid::{Grid, Side};

pub(super) fn read(variant: &str, fen: &str) -> Result<Ordinary> {
    ensure!(matches!(variant, "scottish-progressive" | "italian-progressive"), "not {variant}");
    let fields: Vec<&str> = fen.split(' ').collect();
    let [board, side, castling, skipped, clock, series, ref more @ ..] = fields[..] else {
        bail!("a FEN has six fields");
    };
    let unit = |letters: &str| match letters.parse() {
        Ok(letter) if "KQRBNPkqrbnp".contains(letter) => Ok(letter),
        _ => bail!("`{letters}` is not one unit"),
    };
    let position = Ordinary {
        is_italian: variant == "italian-progressive",
        board: Grid::read(board, unit)?,
        side: Side::read(side)?,
        castling: "KQkq".chars().filter(|&right| castling.contains(right)).collect(),
        skipped: skipped
            .split(',')
            .filter(|_| skipped != "-")
            .map(Square::read)
            .collect::<Result<_>>()?,
        counters: Counters::read(clock, series)?,
        moves_made: match more {
            [] => 0,
            [moves_made] => moves_made.parse()?,
            _ => bail!("too many fields"),
        },
    };
    validate_units(&position)?;
    validate_series(&position)?;
    Ok(position)
}

pub(super) fn write(position: &Ordinary) -> String {
    let Ordinary { board, side, castling, counters, moves_made, .. } = position;
    let mut skipped = position.skipped.clone();
    if *moves_made == 0 && !skipped.is_empty() {
        let moves = position.legal_moves();
        skipped.retain(|&to| {
            moves.iter().any(|mv| mv.to == to && position.is_en_passant(mv.from, to))
        });
    }
    skipped.sort();
    let or_dash = |field: String| if field.is_empty() { "-".into() } else { field };
    format!(
        "{} {} {} {} {counters}{}",
        board.write(|&unit, text| text.push(unit)),
        side.letter(),
        or_dash(castling.iter().collect()),
        or_dash(skipped.iter().map(Square::to_string).collect::<Vec<_>>().join(",")),
        if *moves_made > 0 { format!(" {moves_made}") } else { String::new() },
    )
}

fn validate_units(position: &Ordinary) -> Result<()> {
    for side in Side::BOTH {
        let count =
            |is_one: &dyn Fn(Square) -> bool| Square::all().filter(|&at| is_one(at)).count();
        ensure!(count(&|at| position.holds(at, side, 'K')) == 1, "not exactly one King a side");
        ensure!(count(&|at| position.owner(at) == Some(side)) <= 16, "more units than an army has");
        ensure!(
            count(&|at| position.holds(at, side, 'P') && at.is_on_end_rank()) == 0,
            "a Pawn on an end rank"
        );
    }
    let is_at_home = position.castling.iter().all(|&right| position.could_castle(right));
    ensure!(is_at_home, "a castling right without its pieces at home");
    ensure!(!position.is_in_check(!position.side), "the side not to move is in check");
    Ok(())
}

fn validate_series(position: &Ordinary) -> Result<()> {
    let (side, series, has_begun) =
        (position.side, position.counters.move_number, position.moves_made > 0);
    ensure!(
        (side == Side::White) == (series % 2 == 1) || series == LIMIT,
        "the other side's series"
    );
    ensure!(position.moves_made < series, "no move is left");
    ensure!(!(has_begun && position.is_check()), "check within a series");
    let stepper = if has_begun { side } else { !side };
    for &skipped in &position.skipped {
        let landing = Square::seen_by(stepper, skipped.file, 4);
        ensure!(skipped.rank_for(stepper) == 3, "en passant on the wrong rank");
        ensure!(has_begun || position.board[skipped].is_none(), "en passant on an occupied square");
        ensure!(position.holds(landing, stepper, 'P'), "en passant without its Pawn");
    }
    Ok(())
}
