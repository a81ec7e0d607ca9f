//! The rules, as literally as they can be written. Every unit is tried on every square, and a move
//! is legal if it passes when it is played.

use super::game::{Game, name};
use super::pieces::{At, Path};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Unit {
    at: At,
    letter: char,
    is_white: bool,
}

impl Unit {
    fn forward(self) -> i32 {
        if self.is_white { 1 } else { -1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum How {
    Plain,
    DoubleStep,
    EnPassant,
    Castle,
    Promotion(char),
    Shift,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Move {
    letter: char,
    from: At,
    to: At,
    how: How,
}

impl Move {
    pub(super) fn text(self) -> String {
        let how = match self.how {
            How::Plain => "Plain".into(),
            How::DoubleStep => "DoubleStep".into(),
            How::EnPassant => "EnPassant".into(),
            How::Castle => "Castle".into(),
            How::Promotion(letter) => format!("Promotion({})", letter.to_ascii_uppercase()),
            How::Shift => "Terrain".into(),
        };
        format!("{}{}{}{how}", self.letter.to_ascii_uppercase(), name(self.from), name(self.to))
    }
}

#[derive(Clone)]
pub(super) struct Position<'g> {
    game: &'g Game,
    units: Vec<Unit>,
    white_moves: bool,
    /// The number of the series, or of the turn, and the moves made in it.
    series: u32,
    made: u32,
    /// The corners whose Rooks may castle.
    rights: Vec<At>,
    /// The skipped square and the Pawn's, for each double step of this turn and of the last.
    own_steps: Vec<(At, At)>,
    enemy_steps: Vec<(At, At)>,
    road: Vec<At>,
    has_just_shifted: bool,
}

impl<'g> Position<'g> {
    pub(super) fn start(game: &'g Game) -> Self {
        let (right, top) = (game.files - 1, game.ranks - 1);
        let rows = [
            (0, &game.back_rank),
            (1, &game.pawn_rank),
            (top - 1, &game.pawn_rank),
            (top, &game.back_rank),
        ];
        let units = rows.into_iter().flat_map(|(y, letters)| {
            (0..).zip(letters).map(move |(x, &letter)| Unit { at: (x, y), letter, is_white: y < 2 })
        });
        Self {
            game,
            units: units.filter(|unit| unit.letter != '1').collect(),
            white_moves: true,
            series: 1,
            made: 0,
            rights: vec![(0, 0), (right, 0), (0, top), (right, top)],
            own_steps: Vec::new(),
            enemy_steps: Vec::new(),
            road: game.road.clone(),
            has_just_shifted: false,
        }
    }

    /// The units, the side, the player, whether it is check, and who has won.
    pub(super) fn facts(&self) -> (Vec<String>, [bool; 3], Option<bool>) {
        let letter = |unit: &Unit| {
            if unit.is_white { unit.letter.to_ascii_uppercase() } else { unit.letter }
        };
        let mut units: Vec<_> =
            self.units.iter().map(|unit| format!("{}{}", letter(unit), name(unit.at))).collect();
        units.sort();
        let white_plays =
            if self.game.series == "none" { self.white_moves } else { self.series % 2 == 1 };
        let is_check = self.is_in_check(self.white_moves);
        let mate = (is_check && self.legal_moves().is_empty()).then_some(!self.white_moves);
        (units, [self.white_moves, white_plays, is_check], self.king_on_hill().or(mate))
    }

    fn king_on_hill(&self) -> Option<bool> {
        self.units
            .iter()
            .find(|unit| unit.letter == 'k' && Some(unit.at) == self.game.hill)
            .map(|king| king.is_white)
    }

    fn on(&self, at: At) -> impl Iterator<Item = Unit> {
        self.units.iter().copied().filter(move |unit| unit.at == at)
    }

    fn is_empty(&self, at: At) -> bool {
        self.on(at).next().is_none()
    }

    fn holds_enemy_of(&self, unit: Unit, at: At) -> bool {
        self.on(at).any(|other| other.is_white != unit.is_white)
    }

    fn squares(&self) -> impl Iterator<Item = At> + use<> {
        let files = self.game.files;
        (0..self.game.ranks).flat_map(move |y| (0..files).map(move |x| (x, y)))
    }

    /// The rank of a square as a unit sees it, from zero.
    fn rank_for(&self, unit: Unit, at: At) -> i32 {
        if unit.is_white { at.1 } else { self.game.ranks - 1 - at.1 }
    }

    /// Whether an ordinary move of a unit's kind leads from its square to `to`, with `vacated` empty.
    fn goes(&self, unit: Unit, to: At, is_capture: bool, vacated: Option<At>) -> bool {
        let (sign, (x, y)) = (unit.forward(), unit.at);
        let is_occupied = |files: i32, ranks: i32| {
            let at = (x + sign * files, y + sign * ranks);
            !self.is_empty(at) && Some(at) != vacated
        };
        let path = Path {
            files: sign * (to.0 - x),
            ranks: sign * (to.1 - y),
            is_capture,
            is_occupied: &is_occupied,
        };
        self.game.pieces.iter().any(|piece| piece.letter() == unit.letter && (piece.goes)(&path))
    }

    fn double_steps(&self, unit: Unit, to: At) -> bool {
        let over = halfway(unit.at, to);
        unit.letter == 'p'
            && self.rank_for(unit, unit.at) == 1
            && to == (2 * over.0 - unit.at.0, 2 * over.1 - unit.at.1)
            && self.goes(unit, over, false, None)
            && self.is_empty(over)
    }

    /// O4 to O7.
    fn goes_from_road(&self, unit: Unit, to: At, is_capture: bool) -> bool {
        let by_way_of = |tornado: &Unit| {
            let may_take =
                unit.letter != 'p' || (tornado.is_white != unit.is_white && tornado.letter != 'k');
            tornado.at != unit.at
                && (self.goes(unit, tornado.at, false, None)
                    || (may_take && self.goes(unit, tornado.at, true, None)))
                && self.goes(Unit { at: tornado.at, ..unit }, to, is_capture, Some(unit.at))
        };
        let along =
            unit.letter == 'k' && self.road.contains(&to) && self.goes(unit, to, is_capture, None);
        along || self.units.iter().any(by_way_of)
    }

    fn goes_by_own_power(&self, unit: Unit, to: At, is_capture: bool) -> bool {
        match self.road.contains(&unit.at) {
            true => self.goes_from_road(unit, to, is_capture),
            false => self.goes(unit, to, is_capture, None),
        }
    }

    /// R3 to R6, and the limits on captures.
    fn goes_by_loan(&self, unit: Unit, to: At, is_capture: bool) -> bool {
        let game = self.game;
        let is_pawn = unit.letter == 'p';
        let is_lone_pawn = self.on(to).map(|it| it.letter).eq(['p']);
        let may_capture = match game.relay_captures {
            "not-lone-pawn" => !(is_pawn && is_lone_pawn),
            "not-by-pawns" => !is_pawn,
            other => other == "all",
        };
        let borrows =
            game.borrowers.as_ref().map_or(unit.letter != 'k', |it| it.contains(unit.letter));
        let lends = |lender: &Unit| {
            let power = Unit { letter: lender.letter, ..unit };
            let is_mate = ["mates", "both"].contains(&game.relay) && lender.at == unit.at;
            let is_guard = || {
                ["guards", "both"].contains(&game.relay) && self.goes(*lender, unit.at, true, None)
            };
            lender.is_white == unit.is_white
                && lender.letter != unit.letter
                && game
                    .lenders
                    .as_ref()
                    .map_or(!"kp".contains(lender.letter), |it| it.contains(lender.letter))
                && (is_mate || is_guard())
                && (self.goes(power, to, is_capture, None)
                    || (!is_capture && self.double_steps(power, to)))
        };
        game.relay != "none"
            && borrows
            && (may_capture || !is_capture)
            && !(is_pawn && (to.1 == 0 || to.1 == game.ranks - 1))
            && self.units.iter().any(lends)
    }

    fn is_attacked(&self, at: At, by_white: bool) -> bool {
        let mut attackers = self.units.iter().filter(|unit| unit.is_white == by_white);
        attackers.any(|&unit| {
            self.goes_by_own_power(unit, at, true) || self.goes_by_loan(unit, at, true)
        })
    }

    fn is_in_check(&self, is_white: bool) -> bool {
        self.units.iter().any(|it| {
            (it.letter, it.is_white) == ('k', is_white) && self.is_attacked(it.at, !is_white)
        })
    }

    /// A unit's ways to a square, whatever becomes of its King.
    fn ways(&self, unit: Unit, to: At) -> Vec<How> {
        let (is_capture, is_on_road) =
            (self.holds_enemy_of(unit, to), self.road.contains(&unit.at));
        let mut ways = Vec::new();
        if !(is_capture || self.is_empty(to) || self.game.crowds || (is_on_road && to == unit.at)) {
            return ways;
        }
        if self.goes_by_own_power(unit, to, is_capture) {
            match unit.letter == 'p' && self.rank_for(unit, to) == self.game.ranks - 1 {
                true => {
                    ways.extend(self.game.pieces[2..].iter().map(|it| How::Promotion(it.letter())))
                }
                false => ways.push(How::Plain),
            }
        } else if !is_capture && !is_on_road && self.double_steps(unit, to) {
            ways.push(How::DoubleStep);
        } else if self.goes_by_loan(unit, to, is_capture) {
            ways.push(How::Plain);
        }
        let is_skipped = self.is_empty(to) && self.enemy_steps.iter().any(|step| step.0 == to);
        if is_skipped && unit.letter == 'p' && !is_on_road && self.goes(unit, to, true, None) {
            ways.push(How::EnPassant);
        }
        ways
    }

    /// R11.
    fn castling(&self, king: Unit, corner: At) -> Option<Move> {
        let ((x, y), step) = (king.at, (corner.0 - king.at.0).signum());
        let is_safe = |file: i32| {
            // A hopper's screens count as they stand, unless the King's place can matter otherwise.
            let lifts = ["guards", "both"].contains(&self.game.relay) || !self.road.is_empty();
            let moved =
                self.after(Move { letter: 'k', from: king.at, to: (file, y), how: How::Plain });
            !if lifts { &moved } else { self }.is_attacked((file, y), !king.is_white)
        };
        let is_legal = corner.1 == y
            && self.rank_for(king, corner) == 0
            && !self.road.contains(&king.at)
            && !self.road.contains(&corner)
            && (x.min(corner.0) + 1..x.max(corner.0)).all(|file| self.is_empty((file, y)))
            && !self.is_in_check(king.is_white)
            && is_safe(x + step)
            && is_safe(x + 2 * step);
        is_legal.then_some(Move {
            letter: 'k',
            from: king.at,
            to: (x + 2 * step, y),
            how: How::Castle,
        })
    }

    /// O10 and O11.
    fn shifts(&self) -> Vec<Move> {
        let may_shift =
            self.game.road_shifts && !self.has_just_shifted && !self.is_in_check(self.white_moves);
        let origins = self.road.iter().filter(|&&from| may_shift && self.is_empty(from));
        let pairs = origins.flat_map(|&from| self.squares().map(move |to| (from, to)));
        let is_step = |from: At, to: At| (from.0 - to.0).abs().max((from.1 - to.1).abs()) == 1;
        let pairs = pairs.filter(|&(from, to)| {
            is_step(from, to) && self.is_empty(to) && !self.road.contains(&to)
        });
        pairs.map(|(from, to)| Move { letter: 'y', from, to, how: How::Shift }).collect()
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let mut ours: Vec<_> =
            self.units.iter().copied().filter(|it| it.is_white == self.white_moves).collect();
        ours.sort();
        ours.dedup();
        let mut moves = self.shifts();
        for unit in ours {
            for to in self.squares() {
                moves.extend(self.ways(unit, to).into_iter().map(|how| Move {
                    letter: unit.letter,
                    from: unit.at,
                    to,
                    how,
                }));
            }
            moves.extend(
                self.rights
                    .iter()
                    .filter(|_| unit.letter == 'k')
                    .filter_map(|&corner| self.castling(unit, corner)),
            );
        }
        let may_check =
            self.game.checking && (self.game.series != "italian" || self.made + 1 == self.series);
        moves.retain(|&mv| {
            let next = self.after(mv);
            self.king_on_hill().is_none()
                && !next.is_in_check(self.white_moves)
                && (may_check || !next.is_in_check(!self.white_moves))
        });
        let is_capture = |mv: &Move| {
            mv.how == How::EnPassant || self.on(mv.to).any(|it| it.is_white != self.white_moves)
        };
        if self.game.must_capture && moves.iter().any(is_capture) {
            moves.retain(is_capture);
        }
        moves
    }

    fn remove(&mut self, unit: Unit) {
        let index = self.units.iter().position(|&it| it == unit);
        self.units.remove(index.expect("the unit is there"));
    }

    /// The units, the rights and the Road after a move. The turn is still the mover's.
    fn after(&self, Move { letter, from, to, how }: Move) -> Self {
        let (mut next, is_white) = (self.clone(), self.white_moves);
        next.has_just_shifted = how == How::Shift;
        if how == How::Shift {
            next.road.retain(|&at| at != from);
            next.road.push(to);
            return next;
        }
        next.remove(Unit { at: from, letter, is_white });
        next.units.retain(|unit| unit.at != to || unit.is_white == is_white);
        next.own_steps.retain(|step| letter != 'p' || step.1 != from);
        let rank = if is_white { 0 } else { self.game.ranks - 1 };
        let rooks = |units: &[Unit], at: At| {
            units.iter().any(|it| (it.at, it.letter, it.is_white) == (at, 'r', at.1 == 0))
        };
        next.rights
            .retain(|&corner| rooks(&next.units, corner) && !(letter == 'k' && corner.1 == rank));
        let mut arrived = Unit { at: to, letter, is_white };
        match how {
            How::Promotion(letter) => arrived.letter = letter,
            How::DoubleStep => next.own_steps.push((halfway(from, to), to)),
            How::EnPassant => {
                let step =
                    self.enemy_steps.iter().rfind(|step| step.0 == to).expect("it was skipped");
                next.remove(Unit { at: step.1, letter: 'p', is_white: !is_white });
            }
            How::Castle => {
                let corner = (if to.0 > from.0 { self.game.files - 1 } else { 0 }, rank);
                next.remove(Unit { at: corner, letter: 'r', is_white });
                next.units.push(Unit { at: halfway(from, to), letter: 'r', is_white });
            }
            How::Plain | How::Shift => {}
        }
        next.units.push(arrived);
        next
    }

    pub(super) fn play(&self, mv: Move) -> Self {
        let mut next = self.after(mv);
        let is_of_one_color = ["scottish", "italian"].contains(&self.game.series);
        let gives_check = next.is_in_check(!self.white_moves);
        let ends_series = self.made + 1 == self.series || (is_of_one_color && gives_check);
        (next.series, next.made) =
            if ends_series { (self.series + 1, 0) } else { (self.series, self.made + 1) };
        next.enemy_steps.clear();
        if ends_series || !is_of_one_color {
            next.white_moves = !self.white_moves;
            next.enemy_steps = std::mem::take(&mut next.own_steps);
        } else if let Some(&(skipped, _)) =
            next.own_steps.last().filter(|_| mv.how == How::DoubleStep)
        {
            // A square that is skipped twice belongs to the later step.
            next.own_steps.retain(|step| step.0 != skipped || step.1 == mv.to);
        }
        next
    }
}

fn halfway(from: At, to: At) -> At {
    ((from.0 + to.0) / 2, (from.1 + to.1) / 2)
}
