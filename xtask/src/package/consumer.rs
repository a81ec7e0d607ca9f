//! New projects that each depend on one variant crate.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{Package, Source};

/// A variant crate, and a game of it that ends in mate.
struct Sample {
    folder: &'static str,
    moves: &'static str,
    outcome: &'static str,
}

const SAMPLES: [Sample; 3] = [
    Sample {
        folder: "progressive",
        moves: "b3 e5 c3 Ba3 Bxa3 f6 f4 f5 g4 Qh4",
        outcome: "Black wins by checkmate",
    },
    Sample {
        folder: "relay",
        moves: "d3 Qc8 Bg5 Bg7 Qd2 Nh6 Qe3 a6 Qxe7",
        outcome: "White wins by checkmate",
    },
    Sample { folder: "oz-septimal", moves: "Ne3 Nc5 Nd4", outcome: "White wins by checkmate" },
];

/// The same lines must work with every crate.
const PROGRAM: &str = r#"
use CRATE::{Game, Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::start(Rules::DEFAULT));
    for text in std::env::args().skip(1) {
        game.play_text(&text)?;
    }
    println!("{}", game.outcome().ok_or("the game goes on")?);
    Ok(())
}
"#;

/// If anything linked `std`, its panic handler would clash with this one.
const BARE_LIBRARY: &str = r"
#![no_std]

pub fn first_moves() -> usize {
    CRATE::Position::default().count_moves()
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
";

pub(super) fn check(sh: &Shell, source: &Source) -> Result<()> {
    SAMPLES.iter().try_for_each(|sample| sample.check(sh, source))?;
    check_one_game_with_the_engine(sh, source)
}

/// The engine's features let a user of Oz have an opponent, and build no other game.
fn check_one_game_with_the_engine(sh: &Shell, source: &Source) -> Result<()> {
    const PROGRAM: &str = "fn main() {
        let limits = engine::Limits::NONE.with_depth(2);
        let analysis = engine::Engine::new().analyse(&oz_septimal::Game::default(), &limits);
        print!(\"{}\", analysis.unwrap().depth());
    }";
    let (_project, patches) = (sh.push_dir(sh.create_dir("opponent")?), &source.patches());
    let [oz, engine] = ["heterodox-oz-septimal", "heterodox-engine"];
    let features = r#"default-features = false, features = ["oz-septimal", "networks"]"#;
    let (oz_source, engine_source) = (source.requirement(oz)?, source.requirement(engine)?);
    write_manifest(
        sh,
        &format!("{oz} = {{ {oz_source} }}\n{engine} = {{ {engine_source}, {features} }}"),
    )?;
    sh.write_file("src/main.rs", PROGRAM)?;
    let depth = cmd!(sh, "cargo run --quiet --release {patches...}").read()?;
    ensure!(depth == "2", "the engine's search printed {depth:?}");
    let tree = cmd!(sh, "cargo tree --quiet {patches...}").read()?;
    let others = ["heterodox-relay", "heterodox-progressive", "heterodox-solver"];
    ensure!(others.iter().all(|other| !tree.contains(other)), "Oz and the engine pull in:\n{tree}");
    Ok(())
}

fn write_manifest(sh: &Shell, dependencies: &str) -> Result<()> {
    let package = "[package]\nname = \"stranger\"\nedition = \"2021\"";
    Ok(sh.write_file("Cargo.toml", format!("{package}\n\n[dependencies]\n{dependencies}\n"))?)
}

impl Source {
    /// What a manifest says of one of our packages.
    fn requirement(&self, package: &str) -> Result<String> {
        Ok(match self {
            Self::Git(url) => format!("git = {url:?}"),
            Self::Packages(all) => format!("version = {:?}", Package::find(all, package)?.version),
        })
    }
}

impl Sample {
    fn package(&self) -> String {
        format!("heterodox-{}", self.folder)
    }

    fn check(&self, sh: &Shell, source: &Source) -> Result<()> {
        let (package, patches) = (self.package(), &source.patches());
        println!("{package}, from {}", source.name());
        let _project = sh.push_dir(sh.create_dir(self.folder)?);
        write_manifest(sh, &format!("{package} = {{ {} }}", source.requirement(&package)?))?;
        let for_this_crate = |code: &str| code.replace("CRATE", &self.folder.replace('-', "_"));

        sh.write_file("src/main.rs", for_this_crate(PROGRAM))?;
        let moves = self.moves.split(' ');
        let outcome = cmd!(sh, "cargo run --quiet --release {patches...} -- {moves...}").read()?;
        ensure!(outcome == self.outcome, "{package}'s game ended as {outcome:?}");

        let tree = cmd!(sh, "cargo tree --quiet {patches...}").read()?;
        let mut others = SAMPLES.iter().map(Self::package).filter(|other| *other != package);
        ensure!(others.all(|other| !tree.contains(&other)), "{package} pulls in:\n{tree}");

        // Features do not depend on where the crate came from, so they are built once.
        if let Source::Packages(_) = source {
            let check = |features: String| {
                cmd!(sh, "cargo check --quiet --release {patches...} --features={features}")
                    .quiet()
                    .run()
            };
            check(format!("{package}/proptest"))?;
            sh.remove_path("src/main.rs")?;
            sh.write_file("src/lib.rs", for_this_crate(BARE_LIBRARY))?;
            check(String::new())?;
            check(format!("{package}/serde"))?;
        }
        Ok(())
    }
}
