//! The relay family under test.

use relay::{Color, Position, Rules, Setup};

use super::{Subject, orthodox};
use crate::Fault;
use crate::diagram::Diagram;
use crate::sampling::Dice;

impl Subject for Position {
    type Model = crate::models::Relay;

    fn base(rules: Rules, dice: &mut Dice) -> Setup {
        orthodox::base(rules, dice)
    }

    fn check_across(&self) -> Result<bool, Fault> {
        Fault::unless_equal("a checker", self.checkers().any(), self.is_check())?;
        if self.rules() == Rules::DIFFERENT_ARMIES {
            orthodox::check_same_game::<_, progressive::Position>(self, Default::default())?;
        }
        check_moves_nest(self)
    }

    fn mirrored_rules(&self) -> Option<Rules> {
        let rules = self.rules();
        // R12 binds White alone.
        let is_lopsided = rules.is_balanced() && self.counters().move_number() == 1;
        (!is_lopsided)
            .then(|| rules.with_armies(rules.army(Color::Black), rules.army(Color::White)))
    }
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
    let fen = Diagram::of(&position.fen()).without_seventh_field().to_string();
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
