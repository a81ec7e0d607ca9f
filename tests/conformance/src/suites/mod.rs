//! The suites, each written once for every game.

pub(crate) mod comparison;
pub(crate) mod examples;
pub(crate) mod overflow;
mod random;
mod refusals;
pub(crate) mod structure;
pub(crate) mod vectors;

use crate::family::Scope;
use crate::subjects::Subject;
use crate::{Failure, Plan, Suite, Tally};

pub(crate) fn run<V: Subject>(
    scope: Scope<V>,
    suite: Suite,
    plan: &Plan,
) -> Result<Tally, Failure> {
    match suite {
        Suite::Laws | Suite::Games | Suite::SetUps | Suite::Refusals | Suite::Across => {
            random::run(scope, suite, plan)
        }
        Suite::Rules => examples::run(scope).map(Tally::of),
        Suite::Vectors => vectors::run(scope, plan).map(Tally::of),
        Suite::Overflow => overflow::run(scope).map(Tally::of),
        Suite::Structure => Ok(Tally::default()),
    }
}

/// A file of expected values.
#[derive(Clone, Copy, Debug)]
struct DataFile<'t> {
    path: &'t str,
    text: &'t str,
}

impl<'t> DataFile<'t> {
    /// The lines that are neither blank nor comments, with their numbers.
    fn lines(self) -> impl Iterator<Item = (usize, &'t str)> {
        let numbered = (1..).zip(self.text.trim_start_matches('\u{feff}').lines());
        numbered.filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
    }
}

/// A [`DataFile`] under `tests/`, built into the program.
macro_rules! data_file {
    ($path:literal) => {
        $crate::suites::DataFile {
            path: concat!("tests/", $path),
            text: include_str!(concat!("../../../", $path)),
        }
    };
}
use data_file;
