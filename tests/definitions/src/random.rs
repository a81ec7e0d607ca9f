//! Random definitions, as text.

use fairy::{Rules, RulesError, SHIPPED};

use crate::dice::Dice;
use crate::peer::race::defined_perft;

const NAMED: [&str; 34] = [
    "knight",
    "bishop",
    "rook",
    "queen",
    "fers",
    "alfil",
    "fersAlfil",
    "silver",
    "aiwok",
    "bers",
    "archbishop",
    "chancellor",
    "amazon",
    "knibis",
    "biskni",
    "kniroo",
    "rookni",
    "shogiPawn",
    "lance",
    "shogiKnight",
    "gold",
    "dragonHorse",
    "clobber",
    "breakthrough",
    "immobile",
    "cannon",
    "janggiCannon",
    "soldier",
    "horse",
    "elephant",
    "janggiElephant",
    "banner",
    "wazir",
    "centaur",
];
const PAWNS: [&str; 6] =
    ["mfFcfeWimfnA", "fsmWfceFifmnD", "fbmWfceFifmnD", "mfWcfF", "fKifmnD", "mfhNcfW"];

/// Which definitions to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those that Fairy-Stockfish plays as it is documented to. See docs/definitions.md.
    Peer,
    /// Any at all, with our own keys too.
    All,
}

/// A definition that loads, and its rules. One for the peer has a first move too, since a game that
/// is over at the start would compare next to nothing.
pub(crate) fn definition(name: &str, scope: Scope, dice: &mut Dice) -> (String, Rules) {
    loop {
        let text = Draft::new(scope, dice).text(name);
        if let Ok(rules) = text.parse()
            && (scope == Scope::All || defined_perft(&rules, 1) > 0)
        {
            return (text, rules);
        }
    }
}

/// Every shipped definition, and then so many random ones of any kind.
pub(crate) fn shipped_and_random(
    count: u64,
    seed: u64,
) -> impl Iterator<Item = Result<Rules, RulesError>> {
    let names = (0..count).map(|index| format!("random-{index}"));
    let random =
        names.map(move |name| Ok(definition(&name, Scope::All, &mut Dice::new(&name, seed)).1));
    SHIPPED.iter().map(|term| term.name().parse()).chain(random)
}

struct Draft<'d> {
    dice: &'d mut Dice,
    scope: Scope,
    files: usize,
    ranks: usize,
    lines: Vec<String>,
    /// The key and the letter of each piece but the King, `k`, and the Pawn, `p`.
    officers: Vec<(String, char)>,
    is_royal: bool,
}

impl<'d> Draft<'d> {
    fn new(scope: Scope, dice: &'d mut Dice) -> Self {
        let (files, ranks) = match dice.one_in(2) {
            true => (dice.within(4..=8), dice.within(5..=8)),
            false => {
                (dice.within(3..=11), dice.within(4..=if scope == Scope::All { 11 } else { 10 }))
            }
        };
        let is_royal = !dice.one_in(4);
        Self { dice, scope, files, ranks, lines: Vec::new(), officers: Vec::new(), is_royal }
    }

    fn text(mut self, name: &str) -> String {
        self.set("maxFile", self.files);
        self.set("maxRank", self.ranks);
        self.pieces();
        self.pawn_rules();
        let counts_checks = self.duties_and_endings();
        self.array_and_castling(counts_checks);
        if self.scope == Scope::All {
            self.our_keys();
        }
        format!("[{name}]\n{}\n", self.lines.join("\n"))
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.lines.push(format!("{key} = {}", value.to_string()));
    }

    /// Sets a key to one of `values`, once in `odds` times, and says whether it did.
    fn maybe(&mut self, odds: usize, key: &str, values: &[&str]) -> bool {
        let value = self.dice.one_in(odds).then(|| self.dice.pick(values));
        value.inspect(|value| self.set(key, value)).is_some()
    }

    /// Sets a key for each colour to these ranks, counted from its own end.
    fn set_ranks(&mut self, key: &str, ranks: &[usize]) {
        let written = |rank: &dyn Fn(usize) -> usize| {
            ranks.iter().map(|&it| format!("*{}", rank(it))).collect::<Vec<_>>().join(" ")
        };
        let (white, black) = (written(&|rank| rank), written(&|rank| self.ranks + 1 - rank));
        self.set(&format!("{key}White"), white);
        self.set(&format!("{key}Black"), black);
    }

    fn squares(&mut self, count: usize) -> String {
        let mut square = || {
            format!("{}{}", file(self.dice.below(self.files)), self.dice.within(2..=self.ranks - 1))
        };
        (0..count).map(|_| square()).collect::<Vec<_>>().join(" ")
    }

    fn has_hoppers(&self) -> bool {
        let hops =
            |line: &String| ["pR", "pB", "gR", "gB", "annon"].iter().any(|it| line.contains(it));
        self.lines.iter().any(|line| hops(line) || line.starts_with("banner"))
    }

    fn officer(&mut self) -> char {
        self.dice.pick(&self.officers).1
    }

    fn some_officers(&mut self) -> String {
        (0..self.dice.within(1..=3)).map(|_| self.officer()).collect()
    }

    /// Up to three terms, of different atoms unless any definition will do.
    fn betza(&mut self, is_royal: bool) -> String {
        let mut lines: Vec<&[&str]> = vec![
            &["W", "R", "WW", "R2", "W3", "D", "H", "nD", "pR", "gR", "pR4"],
            &["F", "B", "B2", "F4", "A", "G", "nA", "pB", "gB"],
            &["N", "NN", "N2", "nN"],
            &["C", "Z", "nZ", "L", "J"],
        ];
        if self.scope == Scope::All {
            lines.extend([
                &["K", "Q", "gQ", "pQ", "DD", "AA2", "nH", "nC", "iD", "inA", "iW3", "iN"][..],
                lines[0],
            ]);
        }
        let mut terms = String::new();
        for _ in 0..self.dice.within(1..=3) {
            let line = lines.swap_remove(self.dice.below(lines.len()));
            let atom = self.dice.pick(if is_royal && self.scope == Scope::Peer {
                &line[..1]
            } else {
                line
            });
            let directions: &[&str] = match atom.trim_start_matches(char::is_lowercase).as_bytes()
                [0]
            {
                b'W' | b'R' | b'D' | b'H' => &["f", "b", "v", "s", "fs", "fb", "l", "frl", "bs"],
                b'F' | b'B' | b'A' | b'G' => &["f", "b", "fl", "fr", "br", "r", "fh"],
                _ => &["f", "ff", "fs", "fh", "bh", "v", "s", "hr", "hl", "fl", "rf", "lv"],
            };
            terms += if self.dice.one_in(3) { self.dice.pick(directions) } else { "" };
            terms += self.dice.pick(&["", "", "", "", "m", "c"]);
            terms += atom;
        }
        terms
    }

    fn pieces(&mut self) {
        match (self.is_royal, self.dice.one_in(4)) {
            (true, true) => self
                .lines
                .push(format!("king = k:{}", self.dice.pick(&["KN", "W", "N", "FD", "WF2"]))),
            (true, false) if self.scope == Scope::All && self.dice.one_in(4) => {
                let moves = self.betza(true);
                self.set("king", format!("k:{moves}"));
            }
            (true, false) => self.set("king", 'k'),
            (false, _) => self.set("commoner", 'k'),
        }
        let (mut letters, mut named): (Vec<_>, _) =
            ("abcdefghijlmnoqrstuvwxyz".chars().collect(), NAMED.to_vec());
        for number in 2..self.dice.within(4..=7) {
            let letter = letters.swap_remove(self.dice.below(letters.len()));
            let (key, value) = match self.dice.one_in(2) {
                true => {
                    (named.swap_remove(self.dice.below(named.len())).to_owned(), letter.to_string())
                }
                false => {
                    (format!("customPiece{number}"), format!("{letter}:{}", self.betza(false)))
                }
            };
            self.set(&key, value);
            self.officers.push((key, letter));
        }
    }

    /// An officer to promote, or to promote to.
    fn promotable(&mut self) -> char {
        let is_barred = |key: &str| self.scope == Scope::Peer && key == "janggiCannon";
        let officers: Vec<_> = self.officers.iter().filter(|it| !is_barred(&it.0)).collect();
        self.dice.pick(&officers).1
    }

    fn pawn_rules(&mut self) {
        if self.dice.one_in(3) {
            let moves = self.dice.pick(&PAWNS);
            self.set("customPiece1", format!("p:{moves}"));
            self.set("pawnTypes", 'p');
        } else {
            self.set("pawn", 'p');
            if self.ranks >= 7 && self.dice.one_in(5) {
                self.set_ranks("tripleStepRegion", &[2]);
            }
            if self.dice.one_in(8) {
                let rank = self.ranks - 2;
                self.set_ranks("enPassantRegion", &[rank]);
            }
        }
        let regions: &[&[usize]] = &[&[2], &[2], &[1, 2], &[2, 3]];
        let double_steps = self.dice.pick(regions);
        self.set_ranks("doubleStepRegion", double_steps);
        self.maybe(5, "doubleStep", &["false"]);
        let zone: Vec<_> = (self.ranks - self.dice.pick(&[0, 0, 1])..=self.ranks).collect();
        self.set_ranks("promotionRegion", &zone);
        let choices: String = (0..self.dice.within(1..=3)).map(|_| self.promotable()).collect();
        self.set("promotionPieceTypes", &choices);
        self.maybe(4, "mandatoryPawnPromotion", &["false"]);
        let (piece, form, limited) = (self.promotable(), self.promotable(), self.promotable());
        self.maybe(4, "promotionLimit", &[&format!("{limited}:1"), &format!("{limited}:3")]);
        self.maybe(4, "promotedPieceType", &[&format!("{piece}:{form}")]);
        self.maybe(2, "mandatoryPiecePromotion", &["true"]);
        self.maybe(10, "nMoveRuleTypes", &["-", &format!("p{piece}")]);
        if self.scope == Scope::All {
            self.maybe(5, "enPassantTypes", &[&format!("p{piece}"), &format!("k{form}")]);
            self.maybe(8, "promotionPawnTypes", &[&format!("p{form}"), "-"]);
            self.maybe(8, "promotedPieceType", &[&format!("p:{form}")]);
        }
    }

    /// It says whether checks are counted.
    fn duties_and_endings(&mut self) -> bool {
        const VERDICTS: &[&str] = &["win", "loss", "draw"];
        self.maybe(6, "mustCapture", &["true"]);
        let bars_checks = self.maybe(7, "checking", &["false"]);
        let counts_checks =
            self.is_royal && !bars_checks && self.maybe(6, "checkCounting", &["true"]);
        let is_free = self.scope == Scope::All;
        if (is_free || !(bars_checks || counts_checks)) && self.dice.one_in(5) {
            let (key, _) = self.dice.pick(&self.officers);
            let key = if self.is_royal && self.dice.one_in(2) {
                "King".into()
            } else {
                key[..1].to_uppercase() + &key[1..]
            };
            let ranks = (1..self.dice.within(3..=self.ranks)).map(|rank| format!("*{rank}"));
            self.set(&format!("mobilityRegionWhite{key}"), ranks.collect::<Vec<_>>().join(" "));
        } else if is_free || !self.has_hoppers() {
            self.maybe(5, "immobilityIllegal", &["true"]);
        }
        self.maybe(6, "checkmateValue", VERDICTS);
        self.maybe(3, "stalemateValue", VERDICTS);
        self.maybe(3, "nMoveRule", &["0", "5", "12"]);
        self.maybe(3, "nFoldRule", &["0", "2", "4"]);
        self.maybe(5, "nFoldValue", VERDICTS);
        if self.maybe(if self.is_royal { 5 } else { 1 }, "extinctionValue", VERDICTS) {
            let pieces = self.some_officers();
            self.maybe(1, "extinctionPieceTypes", &["*", "k", "p", &pieces]);
            self.maybe(4, "extinctionPieceCount", &["1", "2"]);
            self.maybe(4, "extinctionOpponentPieceCount", &["1", "2"]);
            self.maybe(4, "extinctionClaim", &["true"]);
        }
        if self.dice.one_in(4) {
            let (piece, squares) = (self.officer().to_string(), self.squares(3));
            self.maybe(1, "flagPiece", &["k", "k", "p", "*", &piece]);
            match self.dice.one_in(2) {
                true => self.set("flagRegion", squares),
                false => self.set_ranks("flagRegion", &[self.ranks - 1, self.ranks]),
            }
            self.maybe(3, "flagMove", &["true"]);
            self.maybe(4, "flagPieceSafe", &["true"]);
            if self.maybe(4, "flagPieceCount", &["2"])
                && (is_free || self.lines.iter().any(|it| it.starts_with("flagRegion =")))
            {
                self.maybe(2, "flagPieceBlockedWin", &["true"]);
            }
        }
        counts_checks
    }

    fn array_and_castling(&mut self, counts_checks: bool) {
        let mut back: Vec<_> = (0..self.files)
            .map(|_| if self.dice.one_in(3) { '1' } else { self.officer() })
            .collect();
        let king = self.dice.within(1..=self.files - 2);
        let castles = self.files >= 5
            && !self.dice.one_in(4)
            && (self.scope == Scope::All || !(self.is_royal && self.has_hoppers()));
        if castles {
            let partner = self.officer();
            (back[0], back[self.files - 1]) = (partner, partner);
            self.set("castlingRookPieces", partner);
            self.set("castlingKingPiece", 'k');
            let (short, long) =
                (self.dice.within(2..=self.files - 1), self.dice.below(self.files - 2));
            let is_odd = short <= king || long >= king || long >= short;
            self.maybe(
                if is_odd && self.scope == Scope::Peer { 1 } else { 4 },
                "chess960",
                &["true"],
            );
            self.set("castlingKingsideFile", file(short));
            self.set("castlingQueensideFile", file(long));
        }
        back[king] = 'k';
        let pawns: Vec<_> =
            (0..self.files).map(|_| if self.dice.one_in(5) { '1' } else { 'p' }).collect();
        let (back, pawns) = (fen_rank(&back), fen_rank(&pawns));
        let gap = vec![self.files.to_string(); self.ranks - 4];
        let ranks = [
            vec![back.clone(), pawns.clone()],
            gap,
            vec![pawns.to_uppercase(), back.to_uppercase()],
        ];
        let (rights, checks) =
            (if castles { "KQkq" } else { "-" }, if counts_checks { " 3+2" } else { "" });
        self.set("startFen", format!("{} w {rights} -{checks} 0 1", ranks.concat().join("/")));
    }

    fn our_keys(&mut self) {
        self.maybe(2, "series", &["orthodox", "scottish", "italian"]);
        if self.dice.one_in(3) {
            let count = self.dice.within(1..=7);
            let road = self.squares(count);
            self.set("road", road);
            self.maybe(2, "roadShifts", &["true"]);
        } else {
            self.maybe(2, "crowds", &["true"]);
            self.maybe(1, "relay", &["none", "mates", "guards", "both"]);
            self.maybe(2, "relayCaptures", &["not-lone-pawn", "not-by-pawns", "none"]);
            let pieces = self.some_officers();
            self.maybe(4, "lenders", &[&pieces, &format!("kp{pieces}")]);
            self.maybe(4, "borrowers", &[&pieces, &format!("kp{pieces}")]);
        }
    }
}

pub(crate) fn file(index: usize) -> char {
    (b'a' + index as u8).into()
}

/// A rank of FEN, from its letters with `1` for each empty square.
pub(crate) fn fen_rank(squares: &[char]) -> String {
    let runs = squares.chunk_by(|a, b| *a == '1' && *b == '1');
    runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].to_string() }).collect()
}
