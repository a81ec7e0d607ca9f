//! What a suite finds, made small and repeatable.

use std::fmt::{self, Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use board_core::laws::Violation;

use crate::diagram::{Diagram, Field};

/// What is wrong in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub problem: String,
    /// The move that shows it, in coordinates.
    pub uci: Option<String>,
}

impl Fault {
    /// A fault of the position as a whole.
    pub fn new(problem: impl Display) -> Self {
        Self { problem: problem.to_string(), uci: None }
    }

    /// The same fault, laid at a move's door.
    #[must_use]
    pub fn by(self, uci: impl Display) -> Self {
        Self { uci: Some(uci.to_string()), ..self }
    }

    pub(crate) fn unless_equal<T>(what: &str, found: T, expected: T) -> Result<(), Self>
    where
        T: PartialEq + Debug,
    {
        if found == expected {
            return Ok(());
        }
        Err(Self::new(format_args!("{what} is {found:?}, but should be {expected:?}")))
    }

    /// Compares two sorted lists of moves, and names the first move that tells them apart.
    pub(crate) fn unless_same_moves<T>(found: &[T], expected: &[T], by: &str) -> Result<(), Self>
    where
        T: PartialEq + Display,
    {
        if found == expected {
            Ok(())
        } else if let Some(mv) = found.iter().find(|mv| !expected.contains(mv)) {
            Err(Self::new(format_args!("the move is listed, but not by {by}")).by(mv))
        } else if let Some(mv) = expected.iter().find(|mv| !found.contains(mv)) {
            Err(Self::new(format_args!("the move is missing, but listed by {by}")).by(mv))
        } else {
            Err(Self::new("a move is listed twice"))
        }
    }

    /// Runs a check, and makes a fault of a panic.
    pub(crate) fn catching<T>(check: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(Self::new(format_args!("a panic: {message}")))
        })
    }

    pub(crate) fn at(self, variant: impl Display, fen: impl Display) -> Failure {
        Failure { variant: Some(variant.to_string()), fen: Some(fen.to_string()), ..self.into() }
    }
}

impl From<Violation> for Fault {
    fn from(violation: Violation) -> Self {
        Self { problem: violation.problem().into(), uci: violation.uci().map(String::from) }
    }
}

/// A fault, where it is, and how to see it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(crate) fault: Box<Fault>,
    pub(crate) variant: Option<String>,
    pub(crate) fen: Option<String>,
    /// The arguments that repeat it.
    pub(crate) repeat: Option<String>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault: fault.into(), variant: None, fen: None, repeat: None }
    }
}

impl Failure {
    /// Says which line of a data file has failed.
    pub(crate) fn on_line(mut self, file: &str, line: usize) -> Self {
        self.fault.problem = format!("{file}:{line}: {}", self.fault.problem);
        self
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "FAILED: {}", self.fault.problem)?;
        let command = self.repeat.as_ref().map(|words| format!("cargo xtask conformance {words}"));
        let facts = [&self.variant, &self.fen, &self.fault.uci, &command];
        for (label, fact) in ["variant", "FEN", "move", "repeat"].into_iter().zip(facts) {
            fact.iter().try_for_each(|fact| writeln!(f, "  {label:<8}{fact}"))?;
        }
        Ok(())
    }
}

/// The smallest FEN that `check` still finds a fault in, by taking away units and state one at a
/// time. There is none if `fen` itself passes.
pub fn shrink(fen: &str, check: impl Fn(&str) -> Result<(), Fault>) -> Option<(String, Fault)> {
    let failing = |fen: String| Fault::catching(|| check(&fen)).err().map(|fault| (fen, fault));
    let mut smallest = failing(fen.to_owned())?;
    while let Some(smaller) = simpler(&Diagram::of(&smallest.0)).find_map(failing) {
        smallest = smaller;
    }
    Some(smallest)
}

fn simpler(diagram: &Diagram) -> impl Iterator<Item = String> {
    let plain = [
        (Field::Third, "-"),
        (Field::Fourth, "-"),
        (Field::Clock, "0"),
        (Field::MoveNumber, "1"),
        (Field::Seventh, "-"),
        (Field::Eighth, "-"),
    ];
    let is_new = |&(field, text): &(Field, &str)| diagram.get(field).is_some_and(|old| old != text);
    let plainer = plain.into_iter().filter(is_new).map(|(field, text)| {
        let mut simpler = diagram.clone();
        simpler.set(field, text);
        simpler
    });
    let units =
        diagram.squares().flat_map(|(at, units)| units.char_indices().map(move |(i, _)| (at, i)));
    let emptier = units.map(|(at, index)| {
        let mut simpler = diagram.clone();
        simpler.units_at(at).remove(index);
        simpler
    });
    plainer.chain(emptier).map(|simpler| simpler.to_string())
}
