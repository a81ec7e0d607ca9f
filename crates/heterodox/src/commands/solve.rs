//! `heterodox solve`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use any_game::engine::{Engine, Limits, Mates, Solver};
use any_game::{
    AnyFinding, AnyMove, AnyProblem, AnySolution, AnyVerdict, ProblemError, Stipulation, numbered,
};
use anyhow::{Result, bail};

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
    /// List the solutions of a helpmate such as h#3 or h#2.5; the FEN may then be the board alone
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["plies", "moves"])]
    stipulation: Option<Stipulation>,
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
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn problem(&self) -> Result<AnyProblem> {
        if let Some(stipulation) = self.stipulation {
            let (rules, fen) = match self.start.position.typed_fen() {
                Some(fen) => (self.start.position.rules()?, fen.into()),
                None => self.start.game().map(|game| (game.rules(), game.fen()))?,
            };
            return Ok(stipulation.problem(rules, &fen)?);
        }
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
    let problem = args.problem()?;
    let mut report = Report {
        out: BufWriter::new(io::stdout()),
        problem: problem.clone(),
        args,
        mates: 0,
        shorter: 0,
        flushed: None,
    };
    let mut solver =
        Solver::new().with_memory(args.memory.into()).with_threads(args.threads.into());
    let (mut written, started) = (Ok(()), Instant::now());
    let solution = problem.solve_reporting(&mut solver, &args.limits(), |finding| match finding {
        AnyFinding::Mate(line) => {
            written = report.mate(&line);
            if written.is_ok() { Continue(()) } else { Break(()) }
        }
        AnyFinding::NoneWithin(cleared) if started.elapsed() > QUIET_TIME => {
            output::note(format_args!("no mate in {}, {:.1?}", plies(cleared), started.elapsed()));
            Continue(())
        }
        _ => Continue(()),
    });
    written?;
    report.out.flush()?;
    if solution.time > QUIET_TIME {
        output::note(format_args!("{:.1?}, {} nodes", solution.time, solution.nodes));
    }
    report.finish(&solution)?;
    Ok(report.out.flush()?)
}

/// Writes each mate as it is found, since they may be too many to hold.
struct Report<'a, W> {
    out: W,
    problem: AnyProblem,
    args: &'a Args,
    /// How many have been written, and how many of those were shorter than the stipulation.
    mates: u64,
    shorter: u64,
    flushed: Option<Instant>,
}

impl<W: Write> Report<'_, W> {
    fn mate(&mut self, line: &[AnyMove]) -> io::Result<()> {
        let is_shorter = self.args.stipulation.is_some_and(|it| line.len() < it.plies() as usize);
        if self.args.json {
            let lead = match (self.mates, is_shorter) {
                (0, true) => r#"{"status":"mate","shorter":["#,
                (0, false) => r#"{"status":"mate","solutions":["#,
                (mates, false) if mates == self.shorter => r#"],"solutions":["#,
                _ => ",",
            };
            write!(self.out, "{lead}{}", serde_json::to_string(&output::coordinates(line))?)?;
        } else if self.args.stipulation.is_some() {
            let mark = if is_shorter { "  (shorter)" } else { "" };
            writeln!(self.out, "{}{mark}", Stipulation::numbered(line))?;
        } else {
            writeln!(self.out, "{}", numbered(line))?;
        }
        (self.mates, self.shorter) = (self.mates + 1, self.shorter + u64::from(is_shorter));
        if self.flushed.is_none_or(|at| at.elapsed() > FLUSH_INTERVAL) || output::is_terminal() {
            self.flushed = Some(Instant::now());
            self.out.flush()?;
        }
        Ok(())
    }

    fn finish(&mut self, solution: &AnySolution) -> io::Result<()> {
        if !self.args.json {
            let sentence = match self.args.stipulation {
                Some(stipulation) => self.tally(stipulation, solution),
                None => self.sentence(solution, self.args.all),
            };
            return writeln!(self.out, "{sentence}");
        }
        if self.mates == 0 {
            write!(self.out, r#"{{"status":"{}","solutions":["#, solution.verdict.status())?;
        } else if self.mates == self.shorter {
            write!(self.out, r#"],"solutions":["#)?;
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

    fn tally(&self, stipulation: Stipulation, solution: &AnySolution) -> String {
        let solutions = match self.mates - self.shorter {
            0 => "no solution".into(),
            1 => "one solution".into(),
            count => format!("{count} solutions"),
        };
        let shorter = if self.shorter > 0 {
            format!(", and {} shorter", self.shorter)
        } else {
            String::new()
        };
        let caveat =
            if solution.is_exhaustive { "" } else { " The search was stopped; there may be more." };
        format!("{stipulation}: {solutions}{shorter}.{caveat}")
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
