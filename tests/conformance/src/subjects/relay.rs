//! The relay family under test.

use relay::{Captures, Color, Legal, Mildew, Position, Role, Rules, Setup, Square, UnitKind};

use super::Subject;
use super::orthodox::{self, put, spell};
use crate::Fault;
use crate::diagram::{Diagram, Field};
use crate::sampling::Dice;

impl Subject for Position {
    type Model = crate::models::Relay;

    fn base(rules: Rules, dice: &mut Dice) -> Setup {
        let mut diagram = orthodox::base::<Self>(rules, dice);
        if rules.captures() == Captures::NotUnmovedPawn {
            add_unmoved_pawns(&mut diagram, dice);
        }
        let setup = diagram.setup(rules);
        if rules.has_mildew() { with_mildew(setup, dice) } else { setup }
    }

    fn check_across(&self) -> Result<bool, Fault> {
        Fault::unless_equal("a checker", self.checkers().any(), self.is_check())?;
        if self.rules() == Rules::DIFFERENT_ARMIES {
            orthodox::check_same_game::<_, progressive::Position>(self, Default::default())?;
        }
        check_moves_nest(self)
    }

    fn with_moves_of(variant: &str) -> Option<Rules> {
        if variant == "progressive" { Some(Rules::DIFFERENT_ARMIES) } else { variant.parse().ok() }
    }

    fn is_plausible(&self) -> bool {
        self.rules() != Rules::DIFFERENT_ARMIES || orthodox::is_plausible(self)
    }

    fn means(mv: Legal<'_>) -> Option<String> {
        let (square, lender) = mv.position().lenders_for(mv).ok()?.next()?;
        Some(format!("by the power of the {} on {square}", lender.role()))
    }

    fn mirrored_rules(&self) -> Option<Rules> {
        let rules = self.rules();
        // R12 binds White alone.
        let is_lopsided = rules.is_balanced() && self.counters().move_number() == 1;
        (!is_lopsided)
            .then(|| rules.with_armies(rules.army(Color::Black), rules.army(Color::White)))
    }
}

fn add_unmoved_pawns(diagram: &mut Diagram, dice: &mut Dice) {
    let mut unmoved = String::new();
    for color in Color::ALL {
        for (file, letter) in ('a'..='h').enumerate() {
            if dice.one_in(3) {
                put(diagram, color, 'P', file, (color, 2));
                unmoved.extend((!dice.one_in(3)).then(|| spell(color, letter)));
            }
        }
    }
    diagram.set(Field::Seventh, &unmoved);
}

/// Adds a few crowds with counts, and units with chips. Now and then one is a King.
fn with_mildew(mut setup: Setup, dice: &mut Dice) -> Setup {
    let (rules, mut mildew) = (setup.rules(), Mildew::NONE);
    for _ in 0..dice.below(6) {
        let (color, count) =
            (dice.pick(&Color::ALL), dice.pick(&[1, 2, Mildew::CHIP, Mildew::CHIP]));
        let square = Square::from_index(dice.below(64)).expect("it is on the board");
        let is_chip = count == Mildew::CHIP;
        if setup.pieces().any(|(at, _)| at == square) || !(rules.has_crowds() || is_chip) {
            continue;
        }
        let is_king = setup.squares_of(Role::King.of(color)).is_empty() && dice.one_in(4);
        let first = if is_king { Role::King } else { dice.pick(rules.officers()) };
        setup = setup.with_piece(square, first.of(color));
        if rules.has_crowds() && !(is_chip && dice.one_in(2)) {
            setup = setup.with_piece(square, dice.pick(rules.officers()).of(color));
        }
        mildew = mildew.with_count(square, count);
    }
    let state = setup.state().with_mildew(mildew);
    setup.with_state(state)
}

/// Without guards a loan attacks no new square. So all these rule sets see the same checks, and
/// each has every move of the one before it.
fn check_moves_nest(position: &Position) -> Result<bool, Fault> {
    const WIDENING: [Rules; 6] = [
        Rules::ALL_GO_TOGETHER,
        Rules::VERY_MILD,
        Rules::MILD,
        Rules::DEFAULT,
        Rules::UNMOVED,
        Rules::PURE,
    ];
    let fen = Diagram::of(&position.fen()).with_six_fields().to_string();
    let [white, black] = Color::ALL.map(|color| position.rules().army(color));
    let readings =
        WIDENING.map(|rules| Position::from_fen(rules.with_armies(white, black), &fen).ok());
    for pair in readings.windows(2) {
        let (narrow, wide) = match pair {
            [Some(narrow), Some(wide)] => (narrow, wide),
            [None, None] => continue,
            _ => return Err(Fault::new("only some rule sets without guards accept the position")),
        };
        let (name, wide_moves) = (wide.rules(), wide.legal_moves());
        Fault::unless_equal(&format!("check in {name}"), wide.is_check(), narrow.is_check())?;
        if let Some(mv) = narrow.legal_moves().iter().find(|mv| wide_moves.find(**mv).is_none()) {
            let problem = format_args!("{} has the move, but {name} does not", narrow.rules());
            return Err(Fault::new(problem).by(mv.uci()));
        }
    }
    Ok(readings[0].is_some())
}
