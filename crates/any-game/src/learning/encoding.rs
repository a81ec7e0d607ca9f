//! Moves as numbers and positions as planes, in any game.

use std::any::Any;
use std::borrow::Borrow;
use std::sync::Arc;

use board_core::{Action, Color, Encoding, Variant};

use crate::{AnyGame, AnyMove, AnyPosition, AnyRules};

/// The [`Encoding`] of any rule set. It knows no move and no position under other rules.
#[derive(Clone, Debug)]
pub struct AnyEncoding {
    rules: AnyRules,
    /// The [`Encoding`] of their game.
    encoding: Arc<dyn Any + Send + Sync>,
}

impl PartialEq for AnyEncoding {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for AnyEncoding {}

impl AnyEncoding {
    /// The version of the numbering and the planes.
    pub const VERSION: u32 = Encoding::<progressive::Position>::VERSION;

    /// The encoding of these rules.
    pub fn new(rules: AnyRules) -> Self {
        with_game!(rules, V, own => Self { rules, encoding: Arc::new(Encoding::<V>::new(own)) })
    }

    fn of<V: Variant>(&self) -> &Encoding<V> {
        self.encoding.downcast_ref().expect("the encoding is of these rules")
    }

    /// The rules that it is of.
    pub fn rules(&self) -> AnyRules {
        self.rules.clone()
    }

    /// The number of actions.
    pub fn actions(&self) -> usize {
        with_game!(self.rules, V, _ => self.of::<V>().actions())
    }

    /// The ranks, files and planes of an observation.
    pub fn shape(&self) -> [usize; 3] {
        with_game!(self.rules, V, rules => {
            let board = V::dimensions_of(&rules);
            [board.height(), board.width(), self.of::<V>().planes()]
        })
    }

    /// What each plane holds.
    pub fn plane_names(&self) -> Vec<String> {
        with_game!(self.rules, V, _ => self.of::<V>().plane_names())
    }

    /// The number of a move.
    pub fn action(&self, mv: impl Borrow<AnyMove>) -> Option<Action> {
        with_game!(self.rules, V, rules => {
            let mv = mv.borrow().downcast::<V>().filter(|mv| mv.position().rules() == rules)?;
            Some(self.of::<V>().action(mv))
        })
    }

    /// The legal move that has this number, if there is one.
    pub fn legal(&self, position: &AnyPosition, action: Action) -> Option<AnyMove> {
        with_game!(self.rules, V, rules => {
            Some(self.of::<V>().legal(under(&rules, position)?, action)?.into())
        })
    }

    /// Writes what the player `viewer` observes of a game.
    pub fn observe(&self, game: &AnyGame, viewer: Color, observation: &mut [u8]) {
        with_game!(self.rules, V, rules => {
            if let Some(game) = game.downcast::<V>().filter(|game| game.position().rules() == rules) {
                self.of::<V>().observe(game, viewer, observation);
            }
        });
    }

    /// Gives `visit` the action of each legal move.
    pub fn each_legal(&self, position: &AnyPosition, mut visit: impl FnMut(Action)) {
        with_game!(self.rules, V, rules => {
            if let Some(position) = under::<V>(&rules, position) {
                let encoding = self.of::<V>();
                position.legal_moves().iter().for_each(|mv| visit(encoding.action(mv)));
            }
        });
    }

    /// Writes 1 for the action of each legal move, and leaves the rest of `mask` as it is.
    pub fn mark_legal(&self, position: &AnyPosition, mask: &mut [i8]) {
        self.each_legal(position, |action| {
            mask.get_mut(action.0).into_iter().for_each(|flag| *flag = 1)
        });
    }
}

fn under<'p, V: Variant>(rules: &V::Rules, position: &'p AnyPosition) -> Option<&'p V> {
    position.downcast::<V>().filter(|position| position.rules() == *rules)
}
