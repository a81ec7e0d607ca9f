//! A random game for the model, and its definition.

use super::pieces::{At, KINGS, OFFICERS, PAWNS, Piece, ROOK};
use crate::dice::Dice;
use crate::random::{fen_rank, file};

pub(super) struct Game {
    pub files: i32,
    pub ranks: i32,
    /// The King, the Pawn, the Rook, and then the other officers.
    pub pieces: Vec<Piece>,
    /// Each side's two ranks, with `1` for an empty square.
    pub back_rank: Vec<char>,
    pub pawn_rank: Vec<char>,
    pub must_capture: bool,
    pub checking: bool,
    /// A King wins on this square.
    pub hill: Option<At>,
    pub crowds: bool,
    pub relay: &'static str,
    pub lenders: Option<String>,
    pub borrowers: Option<String>,
    pub relay_captures: &'static str,
    pub road: Vec<At>,
    pub road_shifts: bool,
    pub series: &'static str,
}

pub(super) fn name((x, y): At) -> String {
    format!("{}{}", file(x as usize), y + 1)
}

impl Game {
    /// Every other one has a Road of four to seven squares, on 8×8 to 11×11.
    pub(super) fn random(dice: &mut Dice) -> Self {
        let has_road = dice.one_in(2);
        let files = dice.within(if has_road { 8..=11 } else { 7..=11 });
        let ranks = if has_road { files } else { dice.within(6..=11) };
        let (mut pieces, mut spare) = (
            vec![KINGS[usize::from(dice.one_in(5))], PAWNS[usize::from(dice.one_in(4))], ROOK],
            OFFICERS.to_vec(),
        );
        let choice = if dice.one_in(3) { 3 } else { spare.len() };
        pieces.extend((0..3).map(|taken| spare.remove(dice.below(choice - taken))));
        let mut back_rank: Vec<_> = (0..files)
            .map(|_| if dice.one_in(3) { '1' } else { dice.pick(&pieces[2..]).letter() })
            .collect();
        (back_rank[0], back_rank[files / 2], back_rank[files - 1]) = ('r', 'k', 'r');
        let square =
            |dice: &mut Dice| (dice.below(files) as i32, dice.within(1..=ranks - 2) as i32);
        let (mut road, length) = (Vec::new(), if has_road { dice.within(4..=7) } else { 0 });
        while road.len() < length {
            road.extend(Some(square(dice)).filter(|at| !road.contains(at)));
        }
        let some = |dice: &mut Dice| {
            dice.one_in(4).then(|| (0..3).map(|_| dice.pick(&pieces).letter()).collect())
        };
        let series = dice.pick(&["none", "none", "orthodox", "scottish", "italian"]);
        Self {
            files: files as i32,
            ranks: ranks as i32,
            back_rank,
            pawn_rank: (0..files).map(|_| if dice.one_in(3) { '1' } else { 'p' }).collect(),
            must_capture: dice.one_in(8),
            checking: !(series == "none" && dice.one_in(6)),
            hill: dice.one_in(5).then(|| square(dice)),
            crowds: !has_road && !dice.one_in(3),
            relay: if has_road { "none" } else { dice.pick(&["none", "mates", "guards", "both"]) },
            lenders: some(dice),
            borrowers: some(dice),
            relay_captures: dice.pick(&["all", "not-lone-pawn", "not-by-pawns", "none"]),
            road,
            road_shifts: dice.one_in(2),
            series,
            pieces,
        }
    }

    pub(super) fn definition(&self) -> String {
        let (back, pawns, ranks) =
            (fen_rank(&self.back_rank), fen_rank(&self.pawn_rank), self.ranks);
        let gap = format!("{}/", self.files).repeat(ranks as usize - 4);
        let road: Vec<_> = self.road.iter().copied().map(name).collect();
        let king = self.files as usize / 2;
        let keys = [
            ("maxFile", Some(self.files.to_string())),
            ("maxRank", Some(ranks.to_string())),
            (
                "startFen",
                Some(format!(
                    "{back}/{pawns}/{gap}{}/{} w KQkq - 0 1",
                    pawns.to_uppercase(),
                    back.to_uppercase()
                )),
            ),
            ("pawnTypes", Some("p".into())),
            ("doubleStepRegionBlack", Some(format!("*{}", ranks - 1))),
            ("promotionRegionWhite", Some(format!("*{ranks}"))),
            ("promotionPieceTypes", Some(self.pieces[2..].iter().map(Piece::letter).collect())),
            ("castlingKingsideFile", Some(file(king + 2).into())),
            ("castlingQueensideFile", Some(file(king - 2).into())),
            ("mustCapture", Some(self.must_capture.to_string())),
            ("checking", Some(self.checking.to_string())),
            ("flagPiece", Some("k".into())),
            ("flagRegion", self.hill.map(name)),
            ("crowds", Some(self.crowds.to_string())),
            ("relay", Some(self.relay.into())),
            ("lenders", self.lenders.clone()),
            ("borrowers", self.borrowers.clone()),
            ("relayCaptures", Some(self.relay_captures.into())),
            ("road", Some(road.join(" ")).filter(|road| !road.is_empty())),
            ("roadShifts", Some(self.road_shifts.to_string())),
            ("series", Some(self.series.into())),
        ];
        let pieces = self.pieces.iter().map(|piece| (piece.key, Some(piece.value.into())));
        let lines =
            pieces.chain(keys).filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
        format!("[modelled]\n{}", lines.collect::<String>())
    }
}
