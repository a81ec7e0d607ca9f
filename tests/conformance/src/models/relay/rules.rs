//! The named rule sets, their switches and the armies.

use anyhow::{Context, Result, bail};

use super::officers::Kind;
use crate::models::grid::Side;

/// Which captures a borrowed power may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Captures {
    All,
    NotLonePawn,
    NotUnmovedPawn,
    NotByPawns,
    None,
}

/// The corner, second, third and fourth officers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Army(&'static [u8; 4]);

impl Army {
    const FIDE: Self = Self(b"RNBQ");
    const CHANCELLOR: Self = Self(b"RNBC");
    pub(super) const CLOBBERERS: Self = Self(b"DWFA");

    fn read(name: &str) -> Result<Self> {
        Ok(match name {
            "fide" => Self::FIDE,
            "chancellor" => Self::CHANCELLOR,
            "clobberers" => Self::CLOBBERERS,
            "nutty-knights" => Self(b"GIHL"),
            "rookies" => Self(b"STUC"),
            "forward-fides" => Self(b"GJVE"),
            _ => bail!("`{name}` is not an army"),
        })
    }

    pub(super) fn corner(self) -> Kind {
        Kind(self.0[0])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) crowds: bool,
    pub(super) mates_lend: bool,
    pub(super) guards_lend: bool,
    pub(super) captures: Captures,
    pub(super) balanced: bool,
    pub(super) wilder: bool,
    pub(super) mildew: bool,
    armies: [Army; 2],
}

impl Rules {
    pub(super) fn read(variant: &str) -> Result<Self> {
        let mut parts = variant.split('+');
        let mut rules = Self::named(parts.next().context("no name")?)?;
        for option in parts {
            match option.split_once('=').unwrap_or((option, "")) {
                ("crowds", answer @ ("yes" | "no")) => rules.crowds = answer == "yes",
                ("mates", answer @ ("yes" | "no")) => rules.mates_lend = answer == "yes",
                ("guards", answer @ ("yes" | "no")) => rules.guards_lend = answer == "yes",
                ("captures", "all") => rules.captures = Captures::All,
                ("captures", "not-lone-pawn") => rules.captures = Captures::NotLonePawn,
                ("captures", "not-unmoved-pawn") => rules.captures = Captures::NotUnmovedPawn,
                ("captures", "not-by-pawns") => rules.captures = Captures::NotByPawns,
                ("captures", "none") => rules.captures = Captures::None,
                ("balanced", "") => rules.balanced = true,
                ("wilder", "") => rules.wilder = true,
                ("mildew", "") => rules.mildew = true,
                ("white", army) => rules.armies[Side::White as usize] = Army::read(army)?,
                ("black", army) => rules.armies[Side::Black as usize] = Army::read(army)?,
                _ => bail!("`{option}` is not an option"),
            }
        }
        Ok(rules)
    }

    fn named(name: &str) -> Result<Self> {
        const WILDER_MILDEWED: &str = "wilder-mildewed-zero-relay";
        #[rustfmt::skip]
        let (crowds, mates_lend, guards_lend, captures) = match name {
            "zero-relay"                => (true,  true,  false, Captures::NotLonePawn),
            "pure-zero-relay"           => (true,  true,  false, Captures::All),
            "balanced-zero-relay"       => (true,  true,  false, Captures::All),
            "chancellor-zero-relay"     => (true,  true,  false, Captures::All),
            "unmoved-zero-relay"        => (true,  true,  false, Captures::NotUnmovedPawn),
            "mild-zero-relay"           => (true,  true,  false, Captures::NotByPawns),
            "very-mild-zero-relay"      => (true,  true,  false, Captures::None),
            "wild-zero-relay"           => (true,  true,  true,  Captures::NotLonePawn),
            "wild-mild-zero-relay"      => (true,  true,  true,  Captures::NotByPawns),
            "wild-very-mild-zero-relay" => (true,  true,  true,  Captures::None),
            WILDER_MILDEWED             => (true,  true,  true,  Captures::NotLonePawn),
            "relay"                     => (false, false, true,  Captures::All),
            "limited-relay"             => (false, false, true,  Captures::NotLonePawn),
            "all-go-together"           => (true,  false, false, Captures::All),
            "chess" | "different-armies" => (false, false, false, Captures::All),
            _ => bail!("`{name}` is not a rule set"),
        };
        let balanced = name == "balanced-zero-relay";
        let [wilder, mildew] = [name == WILDER_MILDEWED; 2];
        let army = if name == "chancellor-zero-relay" { Army::CHANCELLOR } else { Army::FIDE };
        Ok(Self {
            crowds,
            mates_lend,
            guards_lend,
            captures,
            balanced,
            wilder,
            mildew,
            armies: [army; 2],
        })
    }

    pub(super) fn army(&self, side: Side) -> Army {
        self.armies[side as usize]
    }

    /// The officers of either army, once each.
    pub(super) fn officers(&self) -> impl Iterator<Item = Kind> {
        let [Army(white), Army(black)] = self.armies;
        white.iter().chain(black.iter().filter(|kind| !white.contains(kind))).copied().map(Kind)
    }

    /// R13: unmoved squares are part of a position only where a capture can depend on them.
    pub(super) fn minds_unmoved_squares(&self) -> bool {
        self.captures == Captures::NotUnmovedPawn && (self.mates_lend || self.guards_lend)
    }
}
