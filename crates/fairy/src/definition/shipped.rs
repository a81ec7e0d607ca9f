//! The definitions that ship with the crate.

use alloc::vec::Vec;

use board_core::Term;

use super::ini::{self, Written};

const TEXT: &str = concat!(
    include_str!("../../definitions/fairy-stockfish.ini"),
    include_str!("../../definitions/heterodox.ini"),
);

/// The name of each shipped definition, with a line about it. The first is the default.
///
/// Each name parses as [`Rules`](crate::Rules), and serves as a parent.
#[rustfmt::skip]
pub const SHIPPED: &[Term] = &[
    Term::new("chess", "Orthodox chess").with_aliases(&["standard", "orthodox"]),
    Term::new("normal", "Orthodox chess, by its name in XBoard"),
    Term::new("fischerandom", "Chess960: Bobby Fischer's castling, from any array that a FEN gives").with_aliases(&["chess960", "fischer-random", "960"]),
    Term::new("nocastle", "Chess without castling"),
    Term::new("raazuvaa", "Chess of the Maldives, with no castling or double step"),
    Term::new("torpedo", "A Pawn may make a double step from anywhere"),
    Term::new("berolina", "Edmund Nebermann's Pawns move diagonally and capture straight ahead"),
    Term::new("pawnsideways", "A Pawn may also step sideways"),
    Term::new("pawnback", "A Pawn may also step back, as far as its second rank"),
    Term::new("legan", "L. Legan's chess from corner to corner"),
    Term::new("fairy", "Chess with five more pieces for a FEN to use"),
    Term::new("shatranj", "Medieval chess, in which baring or stalemating the King also wins"),
    Term::new("chaturanga", "Shatranj in which a bare King plays on"),
    Term::new("amazon", "The Queen also leaps as a Knight"),
    Term::new("georgian", "Amazons, with no castling or en passant"),
    Term::new("nightrider", "T. R. Dawson's Nightriders take the place of the Knights"),
    Term::new("grasshopper", "Joseph Boyer's chess with a rank of Grasshoppers"),
    Term::new("hoppelpoppel", "Knights capture as Bishops, and Bishops as Knights"),
    Term::new("newzealand", "Knights capture as Rooks, and Rooks as Knights"),
    Term::new("paradigm", "Bishops also move as the Horse of xiangqi"),
    Term::new("knightmate", "Bruce Zimov's game: the King leaps as a Knight, and the Knights step as Kings"),
    Term::new("almost", "Ralph Betza's chess with Chancellors for Queens"),
    Term::new("sortofalmost", "Ralph Betza's Chancellor against a Queen"),
    Term::new("chigorin", "Ralph Betza's Knights against Bishops"),
    Term::new("perfect", "Every union of Rook, Bishop and Knight, once each"),
    Term::new("kingofthehill", "A King that reaches the centre wins").with_aliases(&["king-of-the-hill", "koth"]),
    Term::new("racingkings", "V. R. Parton's race to the eighth rank, with no checks").with_aliases(&["racing-kings"]),
    Term::new("3check", "The third check wins").with_aliases(&["three-check", "threecheck", "3-check"]),
    Term::new("5check", "The fifth check wins").with_aliases(&["five-check"]),
    Term::new("horde", "Thirty-six Pawns against an army that must take them all"),
    Term::new("misere", "The player who is mated wins"),
    Term::new("losers", "Captures are forced, and a King that is mated, stalemated or bared wins"),
    Term::new("giveaway", "Captures are forced, and the first with no move wins"),
    Term::new("antichess", "Giveaway without castling"),
    Term::new("codrus", "Captures are forced, and losing the King wins"),
    Term::new("extinction", "R. Wayne Schmittberger's game: losing all of any kind loses"),
    Term::new("kinglet", "V. R. Parton's game: losing all Pawns loses"),
    Term::new("threekings", "Losing any of three Kings loses"),
    Term::new("losalamos", "The 6×6 chess of the first program, with no Bishops").with_aliases(&["los-alamos"]),
    Term::new("gardner", "Martin Gardner's chess on 5×5"),
    Term::new("capablanca", "José Raúl Capablanca's 10×8 chess, with Archbishop and Chancellor"),
    Term::new("caparandom", "Capablanca's chess with the castling of Chess960"),
    Term::new("gothic", "Ed Trice's array of Capablanca's pieces"),
    Term::new("embassy", "Kevin Hill's array of Capablanca's pieces"),
    Term::new("janus", "10×8 chess with two Archbishops a side"),
    Term::new("centaur", "10×8 chess with two Centaurs a side"),
    Term::new("modern", "Gabriel Maura's 9×9 chess, with an Archbishop"),
    Term::new("chancellor", "Ben Foster's 9×9 chess, with a Chancellor"),
    Term::new("grand", "Christian Freeling's 10×10 chess, in which Pawns promote to lost pieces"),
    Term::new("opulent", "Greg Strong's Grand Chess with Wizards and Lions"),
    Term::new("tencubed", "David Paulowich's 10×10 chess, with ten kinds a side"),
    Term::new("shako", "Jean-Louis Cazaux's 10×10 chess, with Cannons and Elephants"),
    Term::new("wolf", "Arno von Wilpert's 8×10 chess, with Nightriders and Sergeants"),
    Term::new("jesonmor", "Knights race to the centre of 9×9, and must outlast a move there"),
    Term::new("breakthrough", "Dan Troyka's race of Pawns to the far rank"),
    Term::new("clobber", "Every move takes a neighbour, and the last to move wins"),
    Term::new("clobber10", "Clobber on 10×10"),
    Term::new("fox-and-hounds", "Four Hounds try to pen in a Fox"),
    Term::new("zero-relay", "Ralph Betza's game: units share squares and borrow each other's moves"),
    Term::new("pure-zero-relay", "Zero Relay with no limit on captures"),
    Term::new("chancellor-zero-relay", "Pure Zero Relay with Chancellors for Queens"),
    Term::new("mild-zero-relay", "Zero Relay in which no Pawn captures by a borrowed move"),
    Term::new("very-mild-zero-relay", "Zero Relay in which no borrowed move captures"),
    Term::new("wild-zero-relay", "Zero Relay in which guards lend too"),
    Term::new("wild-mild-zero-relay", "Wild Zero Relay in which no Pawn captures by a borrowed move"),
    Term::new("wild-very-mild-zero-relay", "Wild Zero Relay in which no borrowed move captures"),
    Term::new("relay", "Mannis Charosh's game: a unit borrows the moves of its guards"),
    Term::new("limited-relay", "Relay in which no Pawn takes a lone Pawn by a borrowed move"),
    Term::new("all-go-together", "Units share squares, and borrow nothing"),
    Term::new("different-armies", "Ralph Betza's Chess with Different Armies, with the orthodox two"),
    Term::new("oz-septimal", "George Duke's 7×7 chess with a Road that shifts"),
    Term::new("oz-octal", "George Duke's Road of four squares on the orthodox board"),
    Term::new("progressive", "Progressive Orthodox Chess, by Edward Jackman, Bill Taylor and João Pedro Neto").with_aliases(&["progressive-orthodox"]),
    Term::new("scottish-progressive", "Ever longer series of moves, which a check ends").with_aliases(&["scottish", "scotch"]),
    Term::new("italian-progressive", "Ever longer series of moves, of which only the last may check").with_aliases(&["italian"]),
];

pub(super) fn sections() -> Vec<Written<'static>> {
    ini::sections(TEXT).unwrap_or_default()
}

/// The name that some text spells, as a variant string would.
pub(crate) fn name_of(text: &str) -> Option<&'static str> {
    Term::find(text, SHIPPED).map(Term::name)
}

#[cfg(test)]
#[test]
fn every_section_has_a_summary() {
    assert!(sections().iter().map(|section| section.name).eq(SHIPPED.iter().map(Term::name)));
}
