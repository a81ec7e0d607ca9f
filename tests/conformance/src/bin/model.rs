//! The reference models as a program that answers `go perft`: all that `--against` asks for.
//!
//! It can be given a fault, to show what the report of one looks like.

use std::io::stdin;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use conformance::models::{Model, Ordinary, Orthodox, Oz, Relay};

#[derive(Parser)]
struct Options {
    /// A mistake to make
    #[arg(long)]
    fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Fault {
    /// No Pawn becomes a Knight
    NoKnight,
    /// Another rule set is played, in which borrowed powers capture anything
    PureRelay,
    /// A double step leaves no en passant square, though one in a FEN is read
    NoEnPassant,
}

fn main() -> Result<()> {
    let Options { fault } = Options::parse();
    let (mut variant, mut position) = ("zero-relay".to_owned(), String::new());
    for line in stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("option name UCI_Variant type string default {variant}\nuciok"),
            ["setoption", "name", "UCI_Variant", "value", value] => variant = value.into(),
            ["position", "fen", ref rest @ ..] => position = rest.join(" "),
            ["go", "perft", depth] => {
                let divide = match variant.split(['+', '-']).next() {
                    Some("progressive") => divide::<Orthodox>,
                    Some("scottish" | "italian") => divide::<Ordinary>,
                    Some("oz") => divide::<Oz>,
                    _ => divide::<Relay>,
                };
                let variant =
                    if fault == Some(Fault::PureRelay) { "pure-zero-relay" } else { &variant };
                divide(Generator { variant, fault }, &position, depth.parse()?)?;
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}

fn divide<M: Model>(generator: Generator<'_>, position: &str, depth: u32) -> Result<()> {
    ensure!(depth > 0, "there is nothing to divide at depth 0");
    let (fen, moves) = position.split_once(" moves ").unwrap_or((position, ""));
    let mut model = M::read(generator.variant, fen)?;
    for name in moves.split_whitespace() {
        let mv = generator.moves(&model).find(|mv| mv.to_string() == name);
        model = generator.after(&model, mv.with_context(|| format!("{name} is illegal"))?)?;
    }
    let mut total = 0;
    for mv in generator.moves(&model) {
        let count = generator.perft(&generator.after(&model, mv)?, depth - 1)?;
        println!("{mv}: {count}");
        total += count;
    }
    println!("Nodes searched: {total}");
    Ok(())
}

/// A model's moves, with any fault.
#[derive(Clone, Copy)]
struct Generator<'v> {
    variant: &'v str,
    fault: Option<Fault>,
}

impl Generator<'_> {
    fn moves<M: Model>(self, model: &M) -> impl Iterator<Item = M::Move> {
        let has_no_knight = self.fault == Some(Fault::NoKnight);
        let moves = model.legal_moves().into_iter();
        moves.filter(move |mv| !(has_no_knight && mv.to_string().ends_with('n')))
    }

    fn after<M: Model>(self, model: &M, mv: M::Move) -> Result<M> {
        let next = model.after(mv);
        if self.fault != Some(Fault::NoEnPassant) {
            return Ok(next);
        }
        let fen = next.fen();
        let mut fields: Vec<_> = fen.split(' ').collect();
        fields[3] = "-";
        M::read(self.variant, &fields.join(" "))
    }

    fn perft<M: Model>(self, model: &M, depth: u32) -> Result<u64> {
        match depth {
            0 => Ok(1),
            1 => Ok(self.moves(model).count() as u64),
            _ => self.moves(model).map(|mv| self.perft(&self.after(model, mv)?, depth - 1)).sum(),
        }
    }
}
