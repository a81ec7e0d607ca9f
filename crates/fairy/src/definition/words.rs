//! A game's rules in plain words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use board_core::{Color, UnitKind};

use super::settings::{Region, RelayCaptures, Settings, Verdict};
use super::values::{Format, Squares};
use super::{Definition, Kind, PieceKey, PieceSet, Series};

/// `a`, `a or b`, `a, b or c`.
pub(super) fn list(mut words: Vec<String>, link: &str) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {link} {last}", words.join(", ")) }
}

impl Verdict {
    fn verb(self) -> &'static str {
        match self {
            Self::Win => "wins",
            Self::Loss => "loses",
            Self::Draw => "draws",
        }
    }
}

impl Definition {
    /// The rules, a sentence or two at a time, but for how each [kind](Kind::description) moves.
    ///
    /// ```
    /// let rules: fairy::Rules = "kingofthehill".parse()?;
    /// assert!(rules.to_words().contains(&"A side wins when its King reaches d4, e4, d5 or e5.".into()));
    /// # Ok::<(), fairy::RulesError>(())
    /// ```
    pub fn to_words(&self) -> Vec<String> {
        let mut panel = Panel { definition: self, game: &self.settings, sentences: Vec::new() };
        let (files, ranks) = self.files_and_ranks();
        panel.say(true, format!("The board is {files}×{ranks}."));
        panel.turns();
        panel.crowds_and_relay();
        panel.road();
        panel.duties();
        panel.special_moves();
        panel.promotion();
        panel.wins();
        panel.draws();
        panel.sentences
    }
}

struct Panel<'d> {
    definition: &'d Definition,
    game: &'d Settings,
    sentences: Vec<String>,
}

impl Panel<'_> {
    fn say(&mut self, holds: bool, sentence: impl Into<String>) {
        self.sentences.extend(holds.then(|| sentence.into()));
    }

    /// Says a sentence once if it holds for both colours, and otherwise for each by name.
    fn say_by_color(&mut self, sentence: impl Fn(&Self, Color) -> Option<String>) {
        let [white, black] = Color::ALL.map(|color| sentence(self, color));
        if white == black {
            self.sentences.extend(white);
        } else {
            let named = Color::ALL.into_iter().zip([white, black]);
            self.sentences
                .extend(named.filter_map(|(color, text)| Some(format!("{color}: {}", text?))));
        }
    }

    fn plain_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.definition.kinds().iter().filter(|kind| !kind.role.is_promoted())
    }

    /// The names of the pieces that a rule holds for, if there are any.
    fn names(&self, link: &str, holds: impl Fn(&Kind) -> bool) -> Option<String> {
        let names: Vec<_> =
            self.plain_kinds().filter(|kind| holds(kind)).map(|kind| kind.name().into()).collect();
        (!names.is_empty()).then(|| list(names, link))
    }

    fn any_of(&self, pieces: PieceSet) -> Option<String> {
        self.names("or", |kind| pieces.contains(kind.piece))
    }

    fn name_of(&self, piece: PieceKey) -> Option<String> {
        self.any_of(PieceSet::of(piece))
    }

    /// A region's squares, if the board has any.
    fn place(&self, region: Region, link: &str) -> Option<String> {
        let written = Squares::write(&region, self.game);
        let words = written.split(' ').map(|word| word.replace('*', "rank "));
        match region & self.game.board() {
            squares if squares.is_empty() => None,
            squares if squares == self.game.board() => Some("any square".into()),
            _ => Some(list(words.collect(), link)),
        }
    }

    fn has_king(&self) -> bool {
        self.definition.kinds().iter().any(Kind::is_royal)
    }

    fn turns(&mut self) {
        let Some(series) = self.game.series else { return };
        self.say(true, "White has a series of one move, Black of two, White of three, and so on.");
        self.say(true, match series {
            Series::Orthodox => "The colours still alternate, so a player chooses the moves of both.",
            Series::Scottish => "A check ends its series, and must be answered by the next move.",
            Series::Italian => "Only the last move of a series may give check, which the next move must answer.",
        });
    }

    fn crowds_and_relay(&mut self) {
        let game = self.game;
        self.say(game.crowds, "A unit may move onto a square of its own side, to make a crowd. Units leave one at a time, and a capture takes the whole crowd.");
        if !game.has_relay() {
            return;
        }
        let sources = [
            (game.relay.mates && game.crowds, "shares its square"),
            (game.relay.guards, "guards it"),
        ];
        let sources = list(sources.iter().filter(|it| it.0).map(|it| it.1.into()).collect(), "or");
        self.say_by_color(|panel, color| {
            let borrowers = panel.names("or", |kind| game.borrows(kind.piece))?;
            let lenders = panel.names("or", |kind| game.lends(kind.piece, color))?;
            Some(format!(
                "Any {borrowers} may borrow the moves of a friendly {lenders} that {sources}."
            ))
        });
        self.say(
            true,
            "A borrowed move never takes a Pawn to an end rank, or to where it promotes.",
        );
        self.say(
            true,
            match game.relay_captures {
                RelayCaptures::All => "A borrowed move may capture and check.",
                RelayCaptures::NotLonePawn => {
                    "A Pawn may not use a borrowed move to take a Pawn that stands alone."
                }
                RelayCaptures::NotByPawns => "A Pawn never captures with a borrowed move.",
                RelayCaptures::None => "A borrowed move never captures or checks.",
            },
        );
    }

    fn road(&mut self) {
        let squares = self.game.road.into_iter().map(|square| square.to_string());
        if self.game.road.any() {
            self.say(
                true,
                format!(
                    "The Road is {}. Units move onto and across it as usual.",
                    list(squares.collect(), "and")
                ),
            );
            self.say(true, "A unit leaves the Road in two legs: one move onto any other unit, the Tornado, which is unharmed, and one move on from there. It checks that way too, and may end where it began.");
            self.say(true, "A Pawn's Tornado is where it could step, or is an enemy other than the King that it could take. A King may also move along the Road.");
        }
        self.say(self.game.has_shifts(), "Instead of moving a unit, a player may shift an empty Road square one step, to an empty square. A shift answers neither a check nor a shift.");
    }

    fn duties(&mut self) {
        let game = self.game;
        self.say(self.has_king(), "No move may leave its own King in check.");
        self.say(!self.has_king(), "No unit is royal, so there is no check.");
        self.say(self.has_king() && !game.checking, "No move may give check.");
        self.say(game.must_capture, "A side that can capture must.");
        self.say(game.immobility_illegal, "No unit may stay where it could never move again.");
        for &piece in game.pieces.keys() {
            self.say_by_color(|panel, color| {
                let region =
                    Some(game.region_of(piece, color)).filter(|&region| region != game.board())?;
                Some(format!(
                    "The {} keeps to {}.",
                    panel.name_of(piece)?,
                    panel.place(region, "and")?
                ))
            });
        }
    }

    fn special_moves(&mut self) {
        let game = self.game;
        let steppers = self.names("or", Kind::has_double_step);
        let region = |color| game.double_step_region[color].only_if(game.double_step);
        self.say_by_color(|panel, color| {
            Some(format!(
                "The {} has a double step from {}.",
                steppers.as_ref()?,
                panel.place(region(color), "or")?
            ))
        });
        self.say_by_color(|panel, color| {
            let (pawn, place) = (
                panel.name_of(PieceKey::PAWN)?,
                panel.place(game.triple_step_region[color], "or")?,
            );
            Some(format!("The {pawn} has a triple step from {place}."))
        });
        let has_steps =
            |color| ((region(color) | game.triple_step_region[color]) & game.board()).any();
        self.say_by_color(|panel, color| {
            steppers.as_ref().filter(|_| has_steps(!color))?;
            let takers = panel.any_of(game.taking_en_passant[color]);
            Some(match takers.zip(panel.place(game.en_passant_region[color], "or")) {
                Some((takers, place)) => {
                    format!("The {takers} may capture en passant, on {place}.")
                }
                None => "There is no capture en passant.".into(),
            })
        });
        let rights = game.start_fen.split(' ').nth(2).filter(|_| game.castling).unwrap_or_default();
        self.say_by_color(|panel, color| {
            let has_right = rights.contains(|it: char| color.pick(it.is_ascii_uppercase(), it.is_ascii_lowercase()));
            let units = panel.any_of(game.castling_king[color]).zip(panel.any_of(game.castling_partners[color]));
            let [short, long] = game.castling_files.map(|file| char::from(b'a' + file - 1));
            Some(match units.filter(|_| has_right) {
                Some((king, partner)) => format!("The {king} may castle with the {partner}, and lands on the {short}-file or the {long}-file."),
                None => "There is no castling.".into(),
            })
        });
    }

    fn promotion(&mut self) {
        let game = self.game;
        let duty = |is_forced| if is_forced { "must" } else { "may" };
        self.say_by_color(|panel, color| {
            let (pawns, zone) = (
                panel.any_of(game.promoting[color])?,
                panel.place(game.promotion_region[color], "or")?,
            );
            let choices = panel.any_of(game.promotion_choices[color])?;
            Some(format!(
                "On {zone}, the {pawns} {} promote to {choices}.",
                duty(game.pawns_must_promote)
            ))
        });
        for &piece in game.pieces.keys() {
            self.say_by_color(|panel, color| {
                let (name, form) =
                    (panel.name_of(piece)?, panel.name_of(game.promoted_form(piece)?)?);
                let zone = panel.place(game.promotion_region[color], "or")?;
                Some(if piece == PieceKey::PAWN && game.promoting[color].contains(piece) {
                    format!("On {zone}, the {name} may promote to {form}.")
                } else {
                    format!(
                        "By a move from or to {zone}, the {name} {} promote to {form}.",
                        duty(game.pieces_must_promote)
                    )
                })
            });
        }
        let limits = game
            .promotion_limits
            .iter()
            .filter_map(|(&piece, limit)| Some(format!("{} {limit}", self.name_of(piece)?)));
        let limits: Vec<_> = limits.collect();
        self.say(
            !limits.is_empty(),
            format!(
                "A side may not promote to a kind of which it has its full number: {}.",
                limits.join(", ")
            ),
        );
    }

    fn wins(&mut self) {
        let game = self.game;
        self.say(
            self.has_king() && game.checking,
            format!("A side that is checkmated {}.", game.checkmate.verb()),
        );
        self.say(
            true,
            format!(
                "A side that has no move{} {}.",
                if self.has_king() { ", and is not in check," } else { "" },
                game.stalemate.verb()
            ),
        );
        let checks = game
            .start_fen
            .split(' ')
            .find_map(|field| field.split_once('+').filter(|it| it.0.parse::<u8>().is_ok()));
        let (white, black) = checks.unwrap_or(("1", "1"));
        self.say_by_color(|_, color| {
            game.check_counting
                .then(|| format!("A side wins with its check number {}.", color.pick(white, black)))
        });

        if let Some(verdict) = game.extinction {
            let left = match game.extinction_count {
                0 => "none".into(),
                count => format!("no more than {count}"),
            };
            let proviso = match game.extinction_opponent_count {
                0 => String::new(),
                count => format!(", while the other has at least {count}"),
            };
            let kinds =
                self.any_of(game.extinction_pieces).map(|kinds| format!("the kind {kinds}"));
            let groups = kinds
                .into_iter()
                .chain(game.extinction_pieces.has_any().then(|| "its units".into()));
            for group in groups {
                self.say(
                    true,
                    format!(
                        "A side {} when it has {left} left of {group}{proviso}.",
                        verdict.verb()
                    ),
                );
            }
            self.say(
                game.extinction_claim,
                "It first gets a move in which to do the same to the other.",
            );
        }

        self.say_by_color(|panel, color| {
            let pieces = game.flag_piece[color];
            let name = if pieces.has_any() { "unit".into() } else { panel.any_of(pieces)? };
            let place = panel.place(game.flag_region[color], "or")?;
            Some(match game.flag_count {
                0 | 1 if name == "King" => format!("A side wins when its King reaches {place}."),
                0 | 1 => format!("A side wins when any {name} of its own reaches {place}."),
                count => format!(
                    "A side wins when {count} squares among {place} each hold a {name} of its own."
                ),
            })
        });
        let has_flag =
            Color::ALL.into_iter().any(|color| (game.flag_region[color] & game.board()).any());
        self.say(
            has_flag && game.flag_blocked_win,
            "One is enough when none of those squares is empty.",
        );
        self.say(has_flag && game.flag_safe, "It wins at once only where it is not attacked.");
        let is_race = self.has_king()
            && Color::ALL
                .into_iter()
                .all(|color| game.flag_piece[color] == PieceSet::of(PieceKey::KING));
        self.say(
            has_flag && game.flag_move,
            match is_race {
                true => "If White is first, Black draws by arriving with the next move.",
                false => "It must otherwise outlast one more move of the other side.",
            },
        );
    }

    fn draws(&mut self) {
        let game = self.game;
        if game.series.is_some() {
            let claim = "A draw may be claimed after ten series with no capture and no Pawn move.";
            return self.say(game.has_series_of_one_color(), claim);
        }
        let (moves, times) = (game.move_rule, game.fold_rule);
        self.say(moves > 0, format!("A draw may be claimed after {moves} moves a side with no capture, promotion or Pawn move that cannot be undone."));
        if let Some(verdict) = game.fold.filter(|_| times > 0) {
            self.say(
                true,
                match verdict {
                    Verdict::Draw => {
                        format!("A draw may be claimed when a position has occurred {times} times.")
                    }
                    _ => format!(
                        "When a position has occurred {times} times, the side to move {}.",
                        verdict.verb()
                    ),
                },
            );
        }
    }
}
