//! The rows of the table: which rule sets there are, whatever their crate.

use std::fmt::Debug;
use std::marker::PhantomData;

use anyhow::{Result, bail};
use board_core::{RuleSet, RulesError, Term};

use crate::subjects::Subject;
use crate::suites::vectors::Described;
use crate::{Failure, Plan, Program, Suite, Tally, outside, suites};

/// Every game under test. A new variant crate adds itself here.
fn families() -> [&'static dyn Family; 4] {
    [
        &Crate::<progressive::Position>(PhantomData),
        &Crate::<progressive::ordinary::Position>(PhantomData),
        &Crate::<relay::Position>(PhantomData),
        &Crate::<oz_septimal::Position>(PhantomData),
    ]
}

/// One rule set, or all the combinations of a game's options that have no row of their own.
pub trait Row: Debug + Sync {
    /// The variant string, or the game's name and `+*`.
    fn label(&self) -> String;

    /// Runs one suite.
    ///
    /// # Errors
    ///
    /// The first failure that the suite finds.
    fn run(&self, suite: Suite, plan: &Plan) -> Result<Tally, Failure>;

    /// Puts the positions of one suite to someone else's program.
    ///
    /// # Errors
    ///
    /// The program's first wrong answer.
    fn put_to(&self, program: &mut Program, suite: Suite, plan: &Plan) -> Result<Tally, Failure>;

    /// Gives `take` each case that `--export` writes.
    ///
    /// # Errors
    ///
    /// If `take` fails, or `--fen` is no position.
    fn describe(&self, plan: &Plan, take: &mut dyn FnMut(String) -> Result<()>) -> Result<()>;

    /// The FEN with the most legal moves that a search of `steps` finds, and their number.
    fn most_moves(&self, steps: u64, seed: u64) -> (String, usize);
}

/// Every row, or the one that `variant` names.
///
/// # Errors
///
/// If no game reads the variant string.
pub fn rows(variant: Option<&str>) -> Result<Vec<Box<dyn Row>>> {
    let mut all = families().into_iter().flat_map(Family::rows);
    let Some(variant) = variant else { return Ok(all.collect()) };
    if let Some(row) = all.find(|row| row.label() == variant) {
        return Ok(vec![row]);
    }
    for family in families() {
        match family.row(variant) {
            Err(RulesError::UnknownName { .. }) => {}
            row => return Ok(vec![row?]),
        }
    }
    bail!(RulesError::unknown_name(variant, families().into_iter().flat_map(Family::names)))
}

pub(crate) fn is_known(variant: &str) -> bool {
    row_of(variant).is_some()
}

/// The row of exactly these rules, however they are spelt.
pub(crate) fn row_of(variant: &str) -> Option<Box<dyn Row>> {
    families().into_iter().find_map(|family| family.row(variant).ok())
}

trait Family {
    fn names(&self) -> &'static [Term];
    fn rows(&self) -> Vec<Box<dyn Row>>;
    fn row(&self, variant: &str) -> Result<Box<dyn Row>, RulesError>;
}

struct Crate<V>(PhantomData<V>);

impl<V: Subject> Family for Crate<V> {
    fn names(&self) -> &'static [Term] {
        V::Rules::NAMES
    }

    fn rows(&self) -> Vec<Box<dyn Row>> {
        let listed = listed::<V>();
        let is_all = V::Rules::OPTIONS.len() <= 1;
        let rules = listed.into_iter().map(Some).chain((!is_all).then_some(None));
        rules.map(|rules| Box::new(Scope::<V> { rules }) as _).collect()
    }

    fn row(&self, variant: &str) -> Result<Box<dyn Row>, RulesError> {
        Ok(Box::new(Scope::<V> { rules: Some(variant.parse()?) }))
    }
}

/// The named rule sets. A game that has only one is also listed with each flag by itself.
fn listed<V: Subject>() -> Vec<V::Rules> {
    let mut variants: Vec<_> = V::Rules::NAMES.iter().map(|name| name.name().to_owned()).collect();
    if let [only] = V::Rules::NAMES {
        variants.extend(V::Rules::OPTIONS.iter().map(|flag| [only.name(), flag.name()].join("+")));
    }
    let mut listed: Vec<_> = variants.iter().filter_map(|variant| variant.parse().ok()).collect();
    listed.dedup();
    listed
}

/// A row, with its game known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope<V: Subject> {
    /// `None` stands for any rules.
    pub(crate) rules: Option<V::Rules>,
}

impl<V: Subject> Scope<V> {
    /// The rules that `variant` names, if its data belongs in this row.
    pub(crate) fn claim(self, variant: &str) -> Option<V::Rules> {
        let named = variant.parse().ok()?;
        let belongs =
            self.rules.map_or_else(|| !listed::<V>().contains(&named), |own| own == named);
        belongs.then_some(named)
    }
}

impl<V: Subject> Row for Scope<V> {
    fn label(&self) -> String {
        self.rules.map_or_else(|| format!("{}+*", V::Rules::default()), |rules| rules.to_string())
    }

    fn run(&self, suite: Suite, plan: &Plan) -> Result<Tally, Failure> {
        suites::run(*self, suite, plan)
    }

    fn put_to(&self, program: &mut Program, suite: Suite, plan: &Plan) -> Result<Tally, Failure> {
        outside::put_to(program, *self, suite, plan)
    }

    fn describe(&self, plan: &Plan, take: &mut dyn FnMut(String) -> Result<()>) -> Result<()> {
        outside::for_export(*self, plan)?
            .try_for_each(|position| take(serde_json::to_string(&Described::of(&position))?))
    }

    fn most_moves(&self, steps: u64, seed: u64) -> (String, usize) {
        let record: V = suites::overflow::search(self.rules.unwrap_or_default(), steps, seed);
        (record.fen(), record.count_moves())
    }
}
