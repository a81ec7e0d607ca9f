//! What a position of Relay or Oz is worth, at a glance.
//!
//! Each game surveys its two [`Camp`]s by its own rules of attack, and adds the features that only
//! it has. Pawn structure, safety and the [`verdict`] are shared, with each game's own weights.
//! Those are in the crate's `networks` folder, as [`tuning`] wrote them.

mod camp;
mod oz;
mod pawns;
mod relay;
mod safety;
pub(crate) mod tuning;
mod weight;

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Geometry, Variant};
use bytemuck::Pod;

use self::camp::{Camp, HEAVY, centrality};
use self::weight::Weight;
use super::{Evaluator, faded};

/// A game that has an evaluation written for it.
pub(crate) trait Handcrafted: Variant {
    /// A [`Weight`] for each feature, and nothing else.
    type Weights: Pod;

    const WEIGHTS: &Self::Weights;
    /// The worth of both sides' officers at the start.
    const FULL_MATERIAL: i32;

    /// The weights that count each unit's [`worth`](Self::worth) alone.
    fn material() -> Self::Weights;

    /// What a unit counts for in an exchange, in centipawns. A King is never lost, so counts for 0.
    fn worth(role: Self::Role) -> i32;

    /// The position with the other side to move, unless the side to move is in check.
    fn pass(&self) -> Option<Self>;

    /// Mark it `#[inline(always)]`, so that it is compiled for each set of instructions.
    fn survey(&self, cpu: impl Cpu, weights: &Self::Weights) -> Survey<Self::Size>;

    /// What the position is worth to the side to move, in centipawns.
    #[inline]
    fn evaluate(&self) -> i32 {
        faded(dispatch(Evaluation(self)), self)
    }
}

pub(crate) struct HandcraftedEvaluator;

impl<V: Handcrafted> Evaluator<V> for HandcraftedEvaluator {
    fn evaluate(&mut self, position: &V) -> i32 {
        position.evaluate()
    }
}

struct Evaluation<'p, V>(&'p V);

impl<V: Handcrafted> Job for Evaluation<'_, V> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        verdict(&self.0.survey(cpu, V::WEIGHTS), V::FULL_MATERIAL)
    }
}

/// The two sides, and the weight of our features less theirs.
#[derive(Clone, Copy)]
pub(crate) struct Survey<G: Geometry> {
    lead: Weight,
    us: Camp<G>,
    them: Camp<G>,
}

/// Turns a lead into centipawns, given the worth of both sides' officers at the start.
#[inline(always)]
fn verdict<G: Geometry>(Survey { lead, us, them }: &Survey<G>, full: i32) -> i32 {
    let lead = lead.blend(us.material + them.material, full);
    let (strong, weak) = if lead >= 0 { (us, them) } else { (them, us) };
    let surplus = strong.material - weak.material;
    let prospects = if strong.pawns.is_empty() && surplus < HEAVY - 50 {
        // Without Pawns, a light officer more seldom wins.
        lead.abs() / 8
    } else if weak.pawns.is_empty() && surplus >= HEAVY - 50 {
        // The mate is too far off to be seen, so head for it: their King to a corner, ours beside it.
        let closeness = G::N - strong.king.distance(weak.king);
        lead.abs() + 20 * (6 - centrality(weak.king) as i32) + 12 * closeness as i32
    } else if strong.has_opposite_bishop(weak) {
        // Neither Bishop can contest a square of the other's.
        lead.abs() * (2 + strong.pawns.len().min(6) as i32) / 12
    } else if surplus < HEAVY - 50 {
        // With few Pawns left, the defender can give an officer for the last of them.
        lead.abs() * (6 + strong.pawns.len().min(4) as i32) / 10
    } else {
        lead.abs()
    };
    lead.signum() * prospects
}

#[cfg(test)]
mod tests {
    use ::relay::Position as Relay;
    use board_core::RuleSet;
    use oz_septimal::Position as Oz;

    use super::*;
    use crate::random::Seed;

    /// Calls `check` with each position of a few random games under each named rule set.
    fn in_random_games<V: Handcrafted>(options: &str, check: impl Fn(V)) {
        let mut random = Seed::new(1).stream();
        for name in V::Rules::NAMES.iter().cycle().take(28) {
            let mut position = V::start(format!("{}{options}", name.name()).parse().unwrap());
            for _ in 0..150 {
                check(position);
                let moves = position.legal_moves();
                let Some(mv) = moves.get(random.below(moves.len() as u32) as usize) else { break };
                let next = mv.play();
                drop(moves);
                position = next;
            }
        }
    }

    fn value<V: Handcrafted>(rules: &str, fen: &str) -> i32 {
        V::from_fen(rules.parse().unwrap(), fen).unwrap().evaluate()
    }

    #[test]
    fn neither_colour_is_favoured() {
        fn check<V: Handcrafted>(position: V) {
            let mirrored = position.setup().mirrored().build().unwrap();
            assert_eq!(position.evaluate(), mirrored.evaluate(), "{position:?}");
        }
        in_random_games::<Oz>("", check);
        in_random_games::<Relay>("", check);
        in_random_games::<Relay>("+white=nutty-knights+black=nutty-knights", check);
    }

    #[test]
    fn a_null_move_gives_a_valid_position_and_its_key() {
        fn check<V: Handcrafted>(position: V) {
            let Some(next) = Handcrafted::pass(&position) else { return };
            assert_eq!(next.side(), !position.side());
            assert_eq!(next.setup().build(), Ok(next));
            let key = position.repetition_key().after_pass(&position, &next);
            assert_eq!(key, next.repetition_key());
        }
        in_random_games::<Oz>("+rest-per-player", check);
        in_random_games::<Relay>("", check);
    }

    #[test]
    fn like_units_on_one_square_all_count() {
        let value = |fen| value::<Relay>("zero-relay", fen);
        assert!(
            value("4k3/pp6/8/8/8/8/PP6/(RR)3K3 w - -")
                > value("4k3/pp6/8/8/8/8/PP6/R3K3 w - -") + 350
        );
    }

    #[test]
    fn a_power_counts_only_where_it_is_lent() {
        let fen = "4k3/5ppp/8/8/8/8/(RP)5PP/4K3 w - -";
        assert!(value::<Relay>("zero-relay", fen) > value::<Relay>("all-go-together", fen));
    }

    #[test]
    fn a_unit_on_a_chip_lends_nothing() {
        let value = |mildew| {
            value::<Relay>(
                "zero-relay+mildew",
                &format!("4k3/5ppp/8/8/8/8/(RP)5PP/4K3 w - - 0 9 {mildew}"),
            )
        };
        assert!(value("a2:1") > value("a2:3"));
    }

    #[test]
    fn a_rook_is_worth_less_stranded_on_the_road() {
        let value = |road| value::<Oz>("oz-septimal", &format!("k6/pp5/7/3R3/7/PP5/K6 w {road} -"));
        assert!(value("d4,g3,g4") < value("g3,g4,g5"));
    }
}
