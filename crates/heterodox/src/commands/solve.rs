//! `heterodox solve`

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use any_game::engine::{Engine, Limits};
use any_game::{AnyFinding, AnyMove, AnyProblem, AnySolution, AnyVerdict, ProblemError, numbered};
use anyhow::{Result, bail};

use crate::output;
use crate::position_args::PositionArgs;

/// A search that ends sooner than this reports no progress.
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves to play first, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Look for a helpmate in at most N plies, by the colour that would play ply N (at most 32)
    #[arg(long, value_name = "N")]
    plies: Option<u64>,
    /// List every shortest mate
    #[arg(long)]
    all: bool,
    /// Give up after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Give up after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most memory for refuted positions, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_MEMORY as i64))]
    memory: u16,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn problem(&self) -> Result<AnyProblem> {
        let position = self.position.game(&self.moves)?.position();
        let problem = match self.plies {
            Some(plies) => AnyProblem::helpmate(&position, plies.try_into().unwrap_or(u32::MAX)),
            None => AnyProblem::series(&position),
        };
        match (problem, self.plies) {
            (Err(ProblemError::NoSeries(rules)), _) => {
                bail!("{rules} has no series to solve; solve is for progressive")
            }
            (Err(error), Some(plies)) => bail!("--plies {plies} is out of range: {error}"),
            (problem, _) => Ok(problem?),
        }
    }

    fn limits(&self) -> Limits {
        let limits = self.nodes.into_iter().fold(Limits::NONE, Limits::with_nodes);
        self.movetime.map(Duration::from_millis).into_iter().fold(limits, Limits::with_time)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let problem = args.problem()?;
    let mut report = Report { out: output::stdout(), problem, is_json: args.json, mates: 0 };
    let (engine, started) = (Engine::new().with_memory(args.memory.into()), Instant::now());
    let mut written = Ok(());
    let solution = problem.solve_reporting(&engine, &args.limits(), |finding| match finding {
        AnyFinding::Mate(line) => {
            written = report.mate(&line);
            if args.all && written.is_ok() { Continue(()) } else { Break(()) }
        }
        AnyFinding::NoneWithin(cleared) if started.elapsed() > QUIET_TIME => {
            output::note(format_args!("no mate in {}, {:.1?}", plies(cleared), started.elapsed()));
            Continue(())
        }
        _ => Continue(()),
    });
    written?;
    if solution.time > QUIET_TIME {
        output::note(format_args!("{:.1?}, {} nodes", solution.time, solution.nodes));
    }
    Ok(report.finish(&solution, args.all)?)
}

/// Writes each mate as it is found, since they may be too many to hold.
struct Report<W> {
    out: W,
    problem: AnyProblem,
    is_json: bool,
    mates: u64,
}

impl<W: Write> Report<W> {
    fn mate(&mut self, line: &[AnyMove]) -> io::Result<()> {
        self.mates += 1;
        if self.is_json {
            let lead = if self.mates == 1 { r#"{"status":"mate","solutions":["# } else { "," };
            let line = serde_json::to_string(&output::coordinates(line))?;
            write!(self.out, "{lead}{line}")
        } else {
            writeln!(self.out, "{}", numbered(line))
        }
    }

    fn finish(&mut self, solution: &AnySolution, wants_all: bool) -> io::Result<()> {
        if !self.is_json {
            return writeln!(self.out, "{}", self.sentence(solution, wants_all));
        }
        if self.mates == 0 {
            write!(self.out, r#"{{"status":"{}","solutions":["#, solution.verdict.status())?;
        }
        writeln!(
            self.out,
            r#"],"winner":{},"plies":{},"none_within":{},"exhaustive":{}}}"#,
            serde_json::to_string(&self.problem.winner())?,
            self.problem.plies(),
            solution.none_within,
            solution.is_exhaustive,
        )
    }

    fn sentence(&self, solution: &AnySolution, wants_all: bool) -> String {
        let (winner, most) = (self.problem.winner(), plies(self.problem.plies()));
        let question = format!("Mate by {winner} in at most {most}");
        match (&solution.verdict, self.problem.position().outcome()) {
            (AnyVerdict::Mate(line), _) => {
                let count = match (wants_all, solution.is_exhaustive, self.mates) {
                    (false, _, _) => String::new(),
                    (true, true, 1) => " There is one such mate.".into(),
                    (true, true, mates) => format!(" There are {mates} such mates."),
                    (true, false, mates) => format!(" Stopped after {mates}; there may be more."),
                };
                format!("{question}: yes, the shortest takes {}.{count}", plies(line.len() as u32))
            }
            (_, Some(outcome)) => format!("{question}: none. The game is over: {outcome}."),
            (AnyVerdict::None, None) => format!("{question}: none."),
            (AnyVerdict::Unknown, None) => match solution.none_within {
                0 => format!("{question}: unknown."),
                cleared => format!("{question}: unknown. There is none in {}.", plies(cleared)),
            },
        }
    }
}

fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}
