//! What a run is asked to do.

use std::fmt;
use std::path::PathBuf;

use board_core::cpu::Path;
use clap::builder::ArgPredicate;
use clap::{Parser, ValueEnum};

/// Holds the variant crates to their laws, reference models, named examples and vectors.
#[derive(Clone, Debug, Parser)]
#[command(name = "conformance", bin_name = "cargo xtask conformance")]
pub struct Plan {
    /// Only this variant string, or a row of the table such as 'zero-relay+*'
    #[arg(short, long, value_name = "V")]
    pub variant: Option<String>,
    /// Only these suites
    #[arg(long = "suite", value_name = "SUITE", value_delimiter = ',')]
    pub suites: Vec<Suite>,
    /// Random positions for each rule set, in each comparison with a model; other suites scale too
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub cases: u64,
    /// Chooses the random positions
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Check this position of --variant in the place of random ones
    #[arg(long, requires = "variant")]
    pub fen: Option<String>,
    /// The generators' instructions: portable, avx2 or pext [default: the fastest]
    #[arg(long, value_name = "PATH", value_parser = supported_path)]
    pub cpu: Option<Path>,
    /// Leave out perft counts above this [default: 20000000, or 200000 with --against]
    #[arg(long, value_name = "N", default_value_t = 20_000_000, hide_default_value = true)]
    #[arg(default_value_if("against", ArgPredicate::IsPresent, "200000"))]
    pub nodes: u64,
    /// Check these perft counts in the place of the vectors: rows as in perft.tsv, or EPD for --variant
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "suites"])]
    pub perft: Option<PathBuf>,
    /// Run no suite, but search this many steps for the position with the most moves
    #[arg(long, value_name = "STEPS", conflicts_with_all = ["fen", "suites", "perft"])]
    pub most_moves: Option<u64>,
    /// Check this program, which answers `go perft`, in the place of the crates
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["perft", "most_moves"])]
    pub against: Option<String>,
    /// With --against, the plies to count from each position that has no counts of its own
    #[arg(long, value_name = "N", default_value_t = 2, requires = "against")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    pub depth: u8,
    /// With --against, the longest that an answer may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, requires = "against")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub timeout: u64,
    /// Run no suite, but write --cases seeded positions of each rule set, in the vectors' form
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["suites", "perft", "most_moves", "against"])]
    pub export: Option<PathBuf>,
}

fn supported_path(name: &str) -> Result<Path, String> {
    Path::supported().find(|path| path.to_string() == name).ok_or_else(|| {
        let names: Vec<_> = Path::supported().map(|path| path.to_string()).collect();
        format!("this processor runs {}", names.join(", "))
    })
}

impl Plan {
    pub(crate) fn includes(&self, suite: Suite) -> bool {
        if self.perft.is_some() {
            return suite == Suite::Vectors;
        }
        let is_asked_for = self.suites.is_empty() || self.suites.contains(&suite);
        is_asked_for && (self.fen.is_none() || suite.is_random())
    }
}

/// One way to look for faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// The laws of the Variant trait
    Laws,
    /// The crate against its model, on random games
    Games,
    /// The crate against its model, on random set-ups
    SetUps,
    /// The crate against its model, on which damaged FENs to refuse
    Refusals,
    /// One crate or rule set against another
    Across,
    /// The named examples of each numbered rule
    Rules,
    /// The expected values in tests/vectors
    Vectors,
    /// The positions with the most moves
    Overflow,
    /// The packages' dependencies, and that the data files miss no rule and name no stray variant
    Structure,
}

impl Suite {
    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::Laws | Self::Games | Self::SetUps | Self::Refusals | Self::Across)
    }

    /// The suite's share of `--cases`. One that looks at every move's text costs far more a case.
    pub(crate) fn share_of(self, cases: u64) -> u64 {
        match self {
            Self::Laws => cases.div_ceil(20),
            Self::Across | Self::Refusals => cases.div_ceil(4),
            _ => cases,
        }
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
