//! The options, FEN with a Road, and what makes a position valid.

use anyhow::{Context, Result, bail, ensure};

use super::{Board, Kind, Options, Oz, Road, Square, Unit, is_joined};
use crate::models::counters::Counters;
use crate::models::grid::Side;

const ARMY_SIZE: usize = 14;

/// The field that says who may not shift, and whether that is White and Black.
const BARS: [(&str, [bool; 2]); 4] =
    [("-", [false, false]), ("w", [true, false]), ("b", [false, true]), ("wb", [true, true])];

pub(super) fn read(variant: &str, fen: &str) -> Result<Oz> {
    let [board, side, road, barred, clock, move_number] = fen.split(' ').collect::<Vec<_>>()[..]
    else {
        bail!("a FEN has six fields");
    };
    let position = Oz {
        options: read_options(variant)?,
        board: Board::read(board, read_unit)?,
        side: Side::read(side)?,
        road: read_road(road)?,
        barred: BARS.iter().find(|bar| bar.0 == barred).context("not a list of sides")?.1,
        counters: Counters::read(clock, move_number)?,
    };
    validate(&position)?;
    Ok(position)
}

pub(super) fn write(position: &Oz) -> String {
    let board = position.board.write(|unit, text| text.push(unit.side.spell(unit.kind.letter())));
    let mut road = position.road;
    road.sort();
    let [a, b, c] = road;
    let (barred, _) = BARS.iter().find(|bar| bar.1 == position.barred).expect("all are listed");
    format!("{board} {} {a},{b},{c} {barred} {}", position.side.letter(), position.counters)
}

fn read_options(variant: &str) -> Result<Options> {
    let mut parts = variant.split('+');
    ensure!(parts.next() == Some("oz-septimal"), "`{variant}` is another game");
    let mut options = Options::default();
    for option in parts {
        match option {
            "no-round-trip" => options.no_round_trip = true,
            "rest-per-player" => options.rest_per_player = true,
            "contiguous-road" => options.contiguous_road = true,
            _ => bail!("`{option}` is not an option"),
        }
    }
    Ok(options)
}

fn read_unit(letters: &str) -> Result<Unit> {
    let letter: char = letters.parse()?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter));
    Ok(Unit { side: Side::owning(letter), kind: kind.context("not a unit of this game")? })
}

fn read_road(field: &str) -> Result<Road> {
    match field.split(',').map(Square::read).collect::<Result<Vec<_>>>()?[..] {
        [a, b, c] if a != b && b != c && c != a => Ok([a, b, c]),
        _ => bail!("the Road is three different squares"),
    }
}

fn validate(position: &Oz) -> Result<()> {
    for side in Side::BOTH {
        let all = |kind| position.units_of(side).filter(move |(_, unit)| unit.kind == kind);
        ensure!(all(Kind::King).count() == 1, "not exactly one King a side");
        ensure!(all(Kind::Pawn).all(|(at, _)| !at.is_on_end_rank()), "a Pawn on an end rank");
        ensure!(position.units_of(side).count() <= ARMY_SIZE, "more units than an army has");
    }
    ensure!(!position.options.contiguous_road || is_joined(position.road), "the Road is broken");
    ensure!(!position.is_in_check(!position.side), "the side not to move is in check");
    Ok(())
}
