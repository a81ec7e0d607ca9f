//! FEN with crowds, and what makes a position valid.

use anyhow::{Context, Result, bail, ensure};

use super::crowd::{ARMY_SIZE, Crowd};
use super::officers::Kind;
use super::rules::Rules;
use super::{CHIP, Relay, Square};
use crate::models::counters::Counters;
use crate::models::grid::{Grid, Side};

const WINGS: [char; 2] = ['K', 'Q'];
const FILES: [char; 8] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'];

pub(super) fn read(rules: Rules, fen: &str) -> Result<Relay> {
    let fields: Vec<&str> = fen.split(' ').collect();
    let [board, side, castling, skipped, clock, move_number, ref more @ ..] = fields[..] else {
        bail!("a FEN has six fields");
    };
    let minds_unmoved = rules.minds_unmoved_squares();
    let (more, mildew) = match more {
        [rest @ .., last]
            if rules.mildew && (rest.len() == usize::from(minds_unmoved) || last.contains(':')) =>
        {
            (rest, *last)
        }
        _ => (more, "-"),
    };
    let board = Grid::read(board, Crowd::read)?;
    let mut position = Relay {
        rules,
        board,
        kings: [only_king(&board, Side::White)?, only_king(&board, Side::Black)?],
        side: Side::read(side)?,
        castling: read_flags(castling, WINGS)?,
        skipped: (skipped != "-").then(|| Square::read(skipped)).transpose()?,
        unmoved: Default::default(),
        mildew: read_mildew(mildew)?,
        counters: Counters::read(clock, move_number)?,
    };
    position.unmoved = match (minds_unmoved, more) {
        (false, []) => Default::default(),
        (true, []) => {
            Side::BOTH.map(|side| std::array::from_fn(|file| position.could_be_unmoved(side, file)))
        }
        (true, [unmoved]) => read_flags(unmoved, FILES)?,
        _ => bail!("too many fields"),
    };
    validate_units(&position)?;
    validate_state(&position)?;
    Ok(position)
}

pub(super) fn write(position: &Relay) -> String {
    let capture = position.en_passant_captures().next();
    let mut fen = format!(
        "{} {} {} {} {}",
        position.board.write(Crowd::write),
        position.side.letter(),
        write_flags(position.castling, WINGS),
        capture.map_or("-".into(), |capture| capture.to.to_string()),
        position.counters,
    );
    if position.rules.minds_unmoved_squares() {
        fen = fen + " " + &write_flags(position.unmoved, FILES);
    }
    if position.rules.mildew {
        let mut counts: Vec<_> =
            position.mildew.occupied().map(|(at, count)| format!("{at}:{count}")).collect();
        counts.sort();
        fen = fen + " " + &if counts.is_empty() { "-".into() } else { counts.join(",") };
    }
    fen
}

fn read_mildew(field: &str) -> Result<Grid<u8, 8>> {
    let mut mildew = Grid::EMPTY;
    for entry in field.split(',').filter(|_| field != "-") {
        let (square, count) = entry.split_once(':').context("a count needs a colon")?;
        mildew[Square::read(square)?] = Some(count.parse()?);
    }
    Ok(mildew)
}

fn read_flags<const N: usize>(field: &str, letters: [char; N]) -> Result<[[bool; N]; 2]> {
    let mut flags = [[false; N]; 2];
    for letter in field.chars().filter(|_| field != "-") {
        let index = letters.iter().position(|known| known.eq_ignore_ascii_case(&letter));
        flags[Side::owning(letter) as usize][index.context("an unknown letter")?] = true;
    }
    Ok(flags)
}

fn write_flags<const N: usize>(flags: [[bool; N]; 2], letters: [char; N]) -> String {
    let mut field = String::new();
    for side in Side::BOTH {
        let raised = (0..N).filter(|&index| flags[side as usize][index]);
        field.extend(raised.map(|index| side.spell(letters[index])));
    }
    if field.is_empty() { "-".into() } else { field }
}

fn only_king(board: &Grid<Crowd, 8>, side: Side) -> Result<Square> {
    let mut kings =
        board.occupied().filter(|(_, crowd)| crowd.side == side).flat_map(|(at, crowd)| {
            crowd.units().iter().filter(|&&kind| kind == Kind::KING).map(move |_| at)
        });
    match (kings.next(), kings.next()) {
        (Some(square), None) => Ok(square),
        _ => bail!("not exactly one King a side"),
    }
}

fn validate_units(position: &Relay) -> Result<()> {
    for side in Side::BOTH {
        let units: usize = position.crowds_of(side).map(|(_, crowd)| crowd.units().len()).sum();
        ensure!(units <= ARMY_SIZE, "more units than an army has");
    }
    for (square, crowd) in position.board.occupied() {
        ensure!(position.rules.crowds || crowd.units().len() == 1, "a crowd on {square}");
        for kind in crowd.kinds() {
            match kind {
                Kind::KING => {}
                Kind::PAWN => ensure!(!square.is_on_end_rank(), "a Pawn on an end rank"),
                _ => ensure!(position.rules.officers().any(|k| k == kind), "in neither army"),
            }
        }
    }
    Ok(())
}

fn validate_state(position: &Relay) -> Result<()> {
    let mut kept = position.clone();
    kept.drop_lapsed_rights();
    ensure!(kept.castling == position.castling, "a castling right without its pieces at home");
    ensure!(kept.unmoved == position.unmoved, "an unmoved square without its Pawn");
    for (square, &count) in position.mildew.occupied() {
        ensure!((1..=CHIP).contains(&count), "no count of mildew");
        ensure!(position.units_on(square) > usize::from(count < CHIP), "mildew without its units");
    }
    let waiting = !position.side;
    if let Some(skipped) = position.skipped {
        let landing = Square::seen_by(waiting, skipped.file, 4);
        ensure!(skipped.rank_for(waiting) == 3, "en passant on the wrong rank");
        ensure!(position.board[skipped].is_none(), "en passant on an occupied square");
        ensure!(position.holds(landing, waiting, Kind::PAWN), "en passant without its Pawn");
    }
    ensure!(!position.is_in_check(waiting), "the side not to move is in check");
    Ok(())
}
