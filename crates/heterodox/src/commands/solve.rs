//! `heterodox solve`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use any_game::engine::{Engine, Limits, Mates, Solver};
use any_game::{
    AnyFinding, AnyMove, AnyProblem, AnySolution, Color, ProblemError, Stipulation, Twin,
};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use service::SolutionTree;

use crate::output;
use crate::record_args::RecordArgs;

/// A search that ends sooner than this reports no progress.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// Mates that follow each other more closely than this go to a file or a pipe together.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    start: RecordArgs,
    /// Look for a helpmate in at most N plies, by the colour that would play ply N (at most 32)
    #[arg(long, value_name = "N")]
    plies: Option<u64>,
    /// Solve a problem such as '#2', 's#3', 'h=2' or 'ser-h#8*'; the FEN may then be the board alone
    #[arg(long, value_name = "TEXT", conflicts_with = "plies")]
    stipulation: Option<Stipulation>,
    /// Also solve the diagram after these changes, such as 'move a1 b2' or 'rotate 90'; may be repeated
    #[arg(long, value_name = "CHANGES", requires = "stipulation")]
    twin: Vec<Twin>,
    /// List every shortest mate
    #[arg(long)]
    all: bool,
    /// Give up after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Give up after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most memory for plans and refuted positions, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_MEMORY as u16, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_MEMORY as i64))]
    memory: u16,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Write a line of JSON, and one more for each twin
    #[arg(long)]
    json: bool,
}

impl Args {
    /// The diagram's problem and then each twin's, with a heading if there are twins.
    fn problems(&self) -> Result<Vec<(Option<String>, AnyProblem)>> {
        let Some(stipulation) = self.stipulation else {
            return Ok(vec![(None, self.plain_problem()?)]);
        };
        let (rules, fen) = match self.start.position.bare_fen() {
            Some(fen) => (self.start.position.rules()?, fen.into()),
            None => self.start.game().map(|game| (game.rules(), game.fen()))?,
        };
        let mut twin = Twin::default();
        let diagram = AnyProblem::from_diagram(stipulation, &rules, &fen, &twin)?;
        let mut problems = vec![((!self.twin.is_empty()).then(|| "a) diagram".into()), diagram)];
        for (letter, given) in ('a'..='z').cycle().skip(1).zip(&self.twin) {
            twin = given.clone().after(&twin);
            let heading = format!("{letter}) {twin}");
            let problem = AnyProblem::from_diagram(stipulation, &rules, &fen, &twin);
            problems.push((Some(heading.clone()), problem.context(heading)?));
        }
        Ok(problems)
    }

    fn plain_problem(&self) -> Result<AnyProblem> {
        let position = self.start.game()?.position();
        let problem = match self.plies {
            Some(plies) => AnyProblem::helpmate(&position, plies.try_into().unwrap_or(u32::MAX)),
            None => AnyProblem::series(&position),
        };
        match (problem, self.plies) {
            (Err(ProblemError::Plies(error)), Some(plies)) => {
                bail!("--plies {plies} is out of range: {error}")
            }
            (problem, _) => {
                Ok(problem?.with_mates(if self.all { Mates::Shortest } else { Mates::One }))
            }
        }
    }

    fn limits(&self) -> Limits {
        let limits = self.nodes.into_iter().fold(Limits::NONE, Limits::with_nodes);
        self.movetime.map(Duration::from_millis).into_iter().fold(limits, Limits::with_time)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut solver =
        Solver::new().with_memory(args.memory.into()).with_threads(args.threads.into());
    args.problems()?
        .iter()
        .try_for_each(|(heading, problem)| solve(problem, heading.as_deref(), &mut solver, args))
}

fn solve(
    problem: &AnyProblem,
    heading: Option<&str>,
    solver: &mut Solver,
    args: &Args,
) -> Result<()> {
    let out = BufWriter::new(io::stdout());
    let mut report =
        Report { out, problem, is_json: args.json, mates: 0, shorter: 0, flushed: None };
    if let Some(heading) = heading.filter(|_| !args.json) {
        writeln!(report.out, "{}", output::plain(heading))?;
    }
    let (mut written, started) = (Ok(()), Instant::now());
    let solution = problem.solve_reporting(solver, &args.limits(), |finding| match finding {
        AnyFinding::Mate(line) => {
            written = report.mate(&line);
            if written.is_ok() { Continue(()) } else { Break(()) }
        }
        AnyFinding::NoneWithin(cleared) if started.elapsed() > QUIET_TIME => {
            output::note(format_args!(
                "no solution up to ply {cleared}, {:.1?}",
                started.elapsed()
            ));
            Continue(())
        }
        _ => Continue(()),
    });
    written?;
    report.out.flush()?;
    if solution.time > QUIET_TIME {
        output::note(format_args!("{:.1?}, {} nodes", solution.time, solution.nodes));
    }
    report.finish(&solution, heading)?;
    Ok(report.out.flush()?)
}

/// Writes each mate as it is found, since they may be too many to hold.
struct Report<'a, W> {
    out: W,
    problem: &'a AnyProblem,
    is_json: bool,
    /// How many have been written, and how many of those were shorter than the stipulation.
    mates: u64,
    shorter: u64,
    flushed: Option<Instant>,
}

impl<W: Write> Report<'_, W> {
    fn mate(&mut self, line: &[AnyMove]) -> io::Result<()> {
        let is_shorter = self.problem.is_shorter(line);
        if self.is_json {
            let lead = match (self.mates, is_shorter) {
                (0, true) => r#"{"status":"mate","shorter":["#,
                (0, false) => r#"{"status":"mate","solutions":["#,
                (mates, false) if mates == self.shorter => r#"],"solutions":["#,
                _ => ",",
            };
            write!(self.out, "{lead}{}", serde_json::to_string(&output::coordinates(line))?)?;
        } else if !self.problem.is_forced() {
            writeln!(self.out, "{}", self.problem.write_line(line))?;
        }
        (self.mates, self.shorter) = (self.mates + 1, self.shorter + u64::from(is_shorter));
        if self.flushed.is_none_or(|at| at.elapsed() > FLUSH_INTERVAL) || output::is_terminal() {
            self.flushed = Some(Instant::now());
            self.out.flush()?;
        }
        Ok(())
    }

    fn finish(&mut self, solution: &AnySolution, heading: Option<&str>) -> io::Result<()> {
        if !self.is_json {
            return writeln!(self.out, "{}", self.problem.write_conclusion(solution));
        }
        if self.mates == 0 {
            write!(self.out, r#"{{"status":"{}","solutions":["#, solution.verdict.status())?;
        } else if self.mates == self.shorter {
            write!(self.out, r#"],"solutions":["#)?;
        }
        let rest = Rest {
            winner: self.problem.winner(),
            plies: self.problem.plies(),
            none_within: solution.none_within,
            exhaustive: solution.is_exhaustive,
            twin: heading,
            stipulated: self.problem.stipulation().map(|stipulation| Stipulated {
                stipulation: stipulation.to_string(),
                fen: self.problem.position().fen(),
                tree: SolutionTree::new(&solution.tree, AnyMove::uci),
            }),
        };
        let mut object = Vec::new();
        output::json(&mut object, &rest)?;
        self.out.write_all(&[b"],", &object[1..]].concat())
    }
}

/// The fields of the JSON that follow the solutions.
#[derive(Serialize)]
struct Rest<'a> {
    winner: Color,
    plies: u32,
    none_within: u32,
    exhaustive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    twin: Option<&'a str>,
    #[serde(flatten)]
    stipulated: Option<Stipulated>,
}

#[derive(Serialize)]
struct Stipulated {
    stipulation: String,
    fen: String,
    tree: SolutionTree<String>,
}
