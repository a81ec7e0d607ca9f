//! The engine and the solver, as the package's workers run them.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use any_game::engine::{self, Engine, Level, Limits, MAX_PLIES, Mates, NetworkError, Solver};
use any_game::{
    AnyGame, AnyMove, AnyNetwork, AnyProblem, AnyRules, ProblemError, Stipulation, Twin, with_game,
    with_root_moves,
};
use heterodox_wasm::{Failure, Result, json, within};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use service::{Analysis, Puzzle, Review, Solution};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// How long the engine thinks when nobody has said.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The mates of a stipulation that are listed when nobody has said, and the most that can be.
const DEFAULT_SOLUTIONS: usize = 1000;
const MAX_MATES: usize = 10_000;
/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const MAX_WHOLE: u64 = (1 << 53) - 1;

/// The options of `package/types.d.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    time: Option<f64>,
    depth: Option<f64>,
    nodes: Option<f64>,
    level: Option<f64>,
    seed: Option<f64>,
    lines: Option<f64>,
    root_moves: Option<Vec<String>>,
    plies: Option<f64>,
    mates: Option<f64>,
    twin: Option<String>,
}

impl Options {
    fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::NONE;
        if let Some(time) = self.time {
            let milliseconds = within("time", time.ceil(), 0..=u32::MAX)?;
            limits = limits.with_time(Duration::from_millis(milliseconds.into()));
        }
        if let Some(depth) = self.depth {
            limits = limits.with_depth(within("depth", depth, 0..=u32::MAX)?);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(within("nodes", nodes, 0..=MAX_WHOLE)?);
        }
        Ok(limits)
    }

    fn engine(&self) -> Result<Engine> {
        let levels = Level::MIN.number()..=Level::MAX.number();
        let level = self.level.map(|level| within("level", level, levels)).transpose()?;
        Ok(Engine::new()
            .with_level(level.and_then(Level::new).unwrap_or(Level::MAX))
            .with_seed(within("seed", self.seed.unwrap_or(0.0), 0..=MAX_WHOLE)?)
            .with_lines(within("lines", self.lines.unwrap_or(1.0), 1..=Engine::MAX_LINES)?))
    }

    fn mates(&self, unless_said: usize) -> Result<usize> {
        self.mates.map_or(Ok(unless_said), |mates| within("mates", mates, 1..=MAX_MATES))
    }
}

/// A saved game, or a question of the board's.
#[derive(Deserialize)]
struct Played {
    variant: AnyRules,
}

/// The name of the network's file that the engine has yet to be given for a [`Played`], if any.
#[wasm_bindgen]
pub fn missing_network(played: &str) -> Option<String> {
    let Played { variant } = serde_json::from_str(played).ok()?;
    with_game!(variant, V, rules => engine::missing_network::<V>(&rules)).map(String::from)
}

/// Gives the engine that file.
#[wasm_bindgen]
pub fn supply_network(played: &str, file: &[u8]) -> Result<()> {
    let Ok(Played { variant }) = serde_json::from_str(played) else { return Ok(()) };
    with_game!(variant, V, rules => engine::supply_network::<V>(&rules, file)).map_err(of_network)
}

/// Finds what to play in a saved game.
#[wasm_bindgen]
pub fn analyse(
    game: &str,
    options: &str,
    network: Option<Vec<u8>>,
    report: Option<Function>,
) -> Result<String> {
    let game: AnyGame = serde_json::from_str(game)?;
    let options: Options = serde_json::from_str(options)?;
    let (mut engine, mut limits) = (options.engine()?, options.limits()?);
    if let Some(bytes) = network {
        engine = AnyNetwork::from_bytes(&bytes).map_err(of_network)?.install(engine);
    }
    if limits.is_open() {
        limits = limits.with_time(DEFAULT_TIME);
    }
    let root_moves = options.root_moves.iter().flatten();
    let root_moves = root_moves.map(|text| Ok(game.position().parse_move(text)?));
    let limits = with_root_moves(limits, &root_moves.collect::<Result<Vec<_>>>()?);

    let found = game.analyse_reporting(&mut engine, &limits, |so_far| {
        tell(report.as_ref(), || Analysis::new(&game, so_far));
    });
    json(&Analysis::new(&game, &found.map_err(|error| Failure::new("GameError", error))?))
}

/// Looks for mates in a saved game's series, or for helpmates.
#[wasm_bindgen]
pub fn solve(game: &str, options: &str, report: Option<Function>) -> Result<String> {
    let position = serde_json::from_str::<AnyGame>(game)?.position();
    let options: Options = serde_json::from_str(options)?;
    let problem = match options.plies {
        Some(plies) => AnyProblem::helpmate(&position, within("plies", plies, 1..=MAX_PLIES)?),
        None => AnyProblem::series(&position),
    };
    let most = options.mates(1)?;
    let problem = problem.map_err(of_problem)?.with_mates(if most == 1 {
        Mates::One
    } else {
        Mates::Shortest
    });
    list(problem, most, &options.limits()?, report.as_ref())
}

/// Lists the solutions of a problem such as `h#3`.
#[wasm_bindgen]
pub fn solve_stipulation(
    stipulation: &str,
    variant: &str,
    fen: &str,
    options: &str,
    report: Option<Function>,
) -> Result<String> {
    let options: Options = serde_json::from_str(options)?;
    let stipulation: Stipulation = stipulation.parse().map_err(Failure::range)?;
    let twin: Option<Twin> =
        options.twin.as_deref().map(str::parse).transpose().map_err(Failure::range)?;
    let problem =
        AnyProblem::from_diagram(stipulation, &variant.parse()?, fen, &twin.unwrap_or_default())
            .map_err(of_problem)?;
    list(problem, options.mates(DEFAULT_SOLUTIONS)?, &options.limits()?, report.as_ref())
}

/// Finds a saved game's missed mates and blunders. It reports how many plies are done.
#[wasm_bindgen]
pub fn review(game: &str, options: &str, report: Option<Function>) -> Result<String> {
    let (game, mut done): (AnyGame, _) = (serde_json::from_str(game)?, 0);
    let limits = serde_json::from_str::<Options>(options)?.limits()?;
    let review = game.review(0, &Engine::new(), &limits, |plies| {
        done += plies;
        tell(report.as_ref(), || done);
        Continue(())
    });
    json(&Review::new(&review, AnyMove::view))
}

/// The best puzzle among a saved game's positions, if there is one.
#[wasm_bindgen]
pub fn find_puzzle(game: &str) -> Result<String> {
    let game: AnyGame = serde_json::from_str(game)?;
    let puzzle = any_game::Puzzle::best_in(&game.start(), &game.moves(), &mut Solver::new());
    json(&puzzle.as_ref().map(Puzzle::graded))
}

fn list(
    problem: AnyProblem,
    most: usize,
    limits: &Limits,
    report: Option<&Function>,
) -> Result<String> {
    json(&Solution::find(&problem, most, limits, |finding| tell(report, || finding)))
}

/// Reports progress, if anyone listens. A report only posts a message, and so cannot fail.
fn tell<T: Serialize>(report: Option<&Function>, progress: impl FnOnce() -> T) {
    if let Some(report) = report
        && let Ok(text) = json(&progress())
    {
        _ = report.call1(&JsValue::NULL, &text.into());
    }
}

fn of_problem(error: ProblemError) -> Failure {
    match error {
        ProblemError::Position(error) => error.into(),
        error => Failure::new("GameError", error),
    }
}

fn of_network(error: NetworkError) -> Failure {
    Failure::new("Error", format_args!("cannot use the network: {error}"))
}
