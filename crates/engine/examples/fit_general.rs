//! Makes one generation of the general network, as a stage of `cargo xtask networks`.
//!
//! ```sh
//! cargo run --release -p heterodox-engine --example fit_general SEED NODES DEFINITIONS OUT [FROM]
//! ```
//!
//! It invents so many games at random, plays each with the network `FROM` or else by material alone,
//! and fits a new network to all their positions. That is the same on any machine.

use std::error::Error;
use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fs, thread};

use engine::training::general::{self, Sample};
use fairy::{Large, Position, Small};
use search::{Random, Seed};

const GAMES_PER_DEFINITION: u64 = 4;
/// One definition in this many is held out, to measure the network by.
const HELD_OUT_EVERY: u64 = 25;

/// Files and ranks, each as often as it is to be drawn.
#[rustfmt::skip]
const BOARDS: [(usize, usize); 16] = [
    (6, 6), (7, 7), (7, 8), (8, 8), (8, 8), (8, 8), (8, 8), (8, 8),
    (8, 8), (9, 8), (10, 8), (10, 8), (10, 8), (9, 9), (10, 10), (11, 10),
];
/// Moves in Betza's notation, likewise.
const QUEENS: [&str; 10] = ["Q", "Q", "Q", "BN", "BN", "RN", "RN", "KN", "RF", "QN"];
const ORTHODOX: [&str; 3] = ["N", "B", "R"];
const PARTS: [&str; 28] = [
    "W", "W", "F", "F", "D", "D", "A", "A", "N", "N", "N", "C", "Z", "H", "R", "B", "B", "R2",
    "B2", "R4", "NN", "nN", "fhN", "fsR", "mRcpR", "mBcN", "mNcB", "gQ",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [seed, nodes, definitions, out, from @ ..] = &arguments[..] else {
        return Err("give a seed, the nodes a move, a number of definitions and a file".into());
    };
    let (seed, nodes, definitions) =
        (Seed::new(seed.parse()?), nodes.parse()?, definitions.parse()?);
    let network = from.first().map(fs::read).transpose()?.unwrap_or_default();

    let next = AtomicU64::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let played =
            |number| (number, play(&invent(&mut seed.branch(number).stream()), &network, nodes));
        Vec::from_iter(numbers.take_while(|&number| number < definitions).map(played))
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let mut played = thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        Vec::from_iter(workers.into_iter().flat_map(|it| it.join().expect("no game panics")))
    });
    played.sort_by_key(|&(number, _)| number);

    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, samples) in played {
        if number % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut training }.extend(samples);
    }
    let positions = training.len();
    let (file, loss) = general::fit(training, &held_out);
    println!("Fitted to {positions} positions. In games that it has not seen, the loss is {loss}.");
    Ok(fs::write(out, file)?)
}

/// The positions of some games. A definition whose start is illegal has none.
fn play(definition: &str, network: &[u8], nodes: u64) -> Vec<Sample> {
    let games = GAMES_PER_DEFINITION;
    let small = |rules| general::samples::<Position<Small>>(&rules, network, nodes, games);
    let large = |rules| general::samples::<Position<Large>>(&rules, network, nodes, games);
    let samples = definition.parse().map(small).or_else(|_| definition.parse().map(large));
    samples.ok().flatten().unwrap_or_default()
}

/// A game with a rank of officers and one of Pawns. In half of them the armies differ by a kind.
fn invent(random: &mut Random) -> String {
    let (files, ranks) = pick(&BOARDS, random);
    let king = files / 2;
    let mut white = Vec::from_iter((0..files).map(|file| b'a' + file.min(files - 1 - file) as u8));
    white[king] = b'k';
    if random.below(2) == 0 {
        white[1 + random.below(king as u32 - 1) as usize] = b'f';
    }
    let mut black = white.clone();
    if random.below(2) == 0 {
        let swapped = pick(&white[..king], random);
        black.iter_mut().filter(|it| **it == swapped).for_each(|it| *it = b'g');
    }
    let letters =
        ('a'..='g').filter(|&it| white.contains(&(it as u8)) || black.contains(&(it as u8)));
    let letters = String::from_iter(letters);

    let mut keys = format!("[invented] king=k; maxFile={files}; maxRank={ranks}");
    let queens = pick(&[0, 1, 1, 1, 1, 2, 2, 2], random);
    for (number, letter) in (1..).zip(letters.chars()) {
        // The files beside the King have the Queens.
        let is_queen = white[king - queens..king].contains(&(letter as u8));
        let moves = if is_queen { pick(&QUEENS, random).into() } else { officer(random) };
        keys += &format!("; customPiece{number}={letter}:{moves}");
    }
    let (pawns, empty) = ("p".repeat(files), format!("{files}/").repeat(ranks - 4));
    let [white, black] = [white, black].map(|it| String::from_iter(it.into_iter().map(char::from)));
    let own = format!("{pawns}/{white}").to_uppercase();
    let (castles, steps_twice) =
        (files >= 8 && random.below(4) > 0, ranks >= 8 && random.below(8) > 0);
    format!(
        "{keys}; pawn=p; startFen={black}/{pawns}/{empty}{own} w KQkq - 0 1; \
         promotionPieceTypes={letters}; promotionRegionWhite=*{ranks}; \
         doubleStep={steps_twice}; doubleStepRegionBlack=*{}; castling={castles}; \
         castlingKingFile={}; castlingKingsideFile={}; castlingRookPieces={letters}",
        ranks - 1,
        king + 1,
        files - 1,
    )
}

/// An officer's moves. Half are orthodox, and the rest have up to three parts.
fn officer(random: &mut Random) -> String {
    match random.below(8) {
        0..4 => pick(&ORTHODOX, random).into(),
        count => (0..[1, 2, 2, 3][count as usize - 4]).map(|_| pick(&PARTS, random)).collect(),
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len() as u32) as usize]
}
