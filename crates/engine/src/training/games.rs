//! Games with their scores, and the file that holds them.
//!
//! It holds moves and not a network's inputs, so inputs and filters can change without new games.
//!
//! It begins with two lines of text: `heterodox self-play 1`, and the terms. The games follow, in
//! little-endian numbers.
//!
//! | bytes | hold |
//! |---|---|
//! | 2, 2 | The length of the start's text, and the number of plies. |
//! | 1 | The result: 0 if Black won, 1 for a draw, 2 if White won. |
//! | as given | The start: its variant string, a line feed, and its FEN. |
//! | 4 a ply | The move: origin and target, counted along the ranks from a1; the mover's letter, or 0 for terrain; and the letter of a promotion, or else 1 for a double step, 2 for en passant, 3 for castling and 0 for any other. |
//! | and 2 | The search's score before the move, in centipawns for the side to move. |

use board_core::{Color, Legal, Move, Square, Variant};
use search::stable_name;

const MAGIC: &str = "heterodox self-play 1\n";
/// A move's name and its score.
const PLY_BYTES: usize = 6;
/// The winners, by the byte that stands for each.
const WINNERS: [Option<Color>; 3] = [Some(Color::Black), None, Some(Color::White)];

pub(super) fn header(terms: &str) -> Vec<u8> {
    format!("{MAGIC}{terms}\n").into_bytes()
}

/// A game of [`SelfPlay`](super::SelfPlay): its moves, the search's score for each, and its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame<V: Variant> {
    /// The position after the random opening.
    pub(super) start: V,
    /// Each move, and what the position before it is worth to the side to move, in centipawns.
    pub(super) plies: Vec<(Move<V>, i16)>,
    pub(super) winner: Option<Color>,
}

impl<V: Variant> ScoredGame<V> {
    /// The position after the random opening.
    pub fn start(&self) -> &V {
        &self.start
    }

    /// Each move, and what the position before it is worth to the side to move, in centipawns.
    pub fn plies(&self) -> &[(Move<V>, i16)] {
        &self.plies
    }

    /// The side that won, unless it is a draw.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// Adds the game to a file that begins with a [header](super::SelfPlay::header).
    pub fn write(&self, file: &mut Vec<u8>) {
        let start = format!("{}\n{}", self.start.rules(), self.start.fen());
        file.extend((start.len() as u16).to_le_bytes());
        file.extend((self.plies.len() as u16).to_le_bytes());
        file.push(WINNERS.iter().take_while(|&&winner| winner != self.winner).count() as u8);
        file.extend(start.bytes());
        for &(mv, score) in &self.plies {
            file.extend(stable_name(mv));
            file.extend(score.to_le_bytes());
        }
    }
}

/// Why a file of games cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GamesError {
    /// It does not begin as such a file does.
    #[error("it is not a file of self-play games")]
    NotGames,
    /// A game is not one of this variant, or is damaged.
    #[error("the game at byte {offset} cannot be read: {cause}")]
    #[non_exhaustive]
    Game {
        /// Where the game begins.
        offset: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// The games of a file, each checked against the rules. It ends after an error, and before a last
/// game that is cut short, as a writer that was killed may leave one.
#[derive(Clone, Debug)]
pub struct GameReader<'f, V: Variant> {
    file: &'f [u8],
    terms: &'f str,
    offset: usize,
    /// The last game's rules, since a definition is slow to read.
    rules: Option<V::Rules>,
}

impl<'f, V: Variant> GameReader<'f, V> {
    /// Reads the file's header.
    ///
    /// # Errors
    ///
    /// If it has none.
    pub fn new(file: &'f [u8]) -> Result<Self, GamesError> {
        let rest = file.strip_prefix(MAGIC.as_bytes()).ok_or(GamesError::NotGames)?;
        let length = rest.iter().position(|&byte| byte == b'\n').ok_or(GamesError::NotGames)?;
        let terms = str::from_utf8(&rest[..length]).map_err(|_| GamesError::NotGames)?;
        Ok(Self { file, terms, offset: MAGIC.len() + length + 1, rules: None })
    }

    /// The terms that the games were played on, as [`SelfPlay`](super::SelfPlay) displays them.
    pub fn terms(&self) -> &'f str {
        self.terms
    }

    /// The bytes that the header and the games read so far take.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the bytes after [`offset`](Self::offset) are the beginning of one game.
    ///
    /// Damage to a game's length also ends the reading, but the games after it are then taken for
    /// its start or its plies, and make no sense as either.
    pub fn is_cut_short(&self) -> bool {
        let Some(rest @ [_, ..]) = self.file.get(self.offset..) else { return false };
        let Some((&[low, high, _, _, winner], rest)) = rest.split_first_chunk() else {
            return true;
        };
        match rest.split_at_checked(u16::from_le_bytes([low, high]).into()) {
            Some((start, plies)) => self.read(winner, start, plies.as_chunks().0).is_ok(),
            None => rest.iter().all(|&byte| byte == b'\n' || !byte.is_ascii_control()),
        }
    }

    fn read(
        &self,
        winner: u8,
        start: &[u8],
        plies: &[[u8; PLY_BYTES]],
    ) -> Result<ScoredGame<V>, String> {
        let winner = *WINNERS.get(usize::from(winner)).ok_or("it has no result")?;
        let start = str::from_utf8(start).ok().and_then(|text| text.split_once('\n'));
        let (rules, fen) = start.ok_or("it has no start")?;
        let known = self.rules.clone().filter(|known| known.to_string() == rules);
        let rules = known
            .map_or_else(|| rules.parse::<V::Rules>(), Ok)
            .map_err(|error| error.to_string())?;
        let start = V::from_fen(rules, fen).map_err(|error| error.to_string())?;

        let mut position = start.clone();
        let plies = plies.iter().enumerate().map(|(index, &[name @ .., low, high])| {
            let mv =
                named(&position, name).ok_or_else(|| format!("ply {} is not legal", index + 1))?;
            let ply = (mv.to_move(), i16::from_le_bytes([low, high]));
            position = mv.play();
            Ok(ply)
        });
        Ok(ScoredGame { start, plies: plies.collect::<Result<_, String>>()?, winner })
    }
}

/// Whether `file` ends before its header does, as a full disk may leave one. It holds no game.
pub fn is_header_cut_short(file: &[u8]) -> bool {
    let terms = file.strip_prefix(MAGIC.as_bytes());
    terms.map_or(MAGIC.as_bytes().starts_with(file), |terms| !terms.contains(&b'\n'))
}

impl<V: Variant> Iterator for GameReader<'_, V> {
    type Item = Result<ScoredGame<V>, GamesError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (start_bytes, rest) = self.file.get(self.offset..)?.split_first_chunk()?;
        let (plies, rest) = rest.split_first_chunk()?;
        let (&winner, rest) = rest.split_first()?;
        let (start, rest) = rest.split_at_checked(u16::from_le_bytes(*start_bytes).into())?;
        let (plies, rest) =
            rest.split_at_checked(PLY_BYTES * usize::from(u16::from_le_bytes(*plies)))?;
        let game = self.read(winner, start, plies.as_chunks().0);
        match &game {
            Ok(game) => {
                (self.offset, self.rules) =
                    (self.file.len() - rest.len(), Some(game.start.rules()));
            }
            Err(_) => self.file = &[],
        }
        Some(game.map_err(|cause| GamesError::Game { offset: self.offset, cause }))
    }
}

fn named<V: Variant>(position: &V, name: [u8; 4]) -> Option<Legal<'_, V>> {
    let target = Square::from_index(name[1].into())?;
    position.legal_moves_to(target.into()).iter().find(|&mv| stable_name(*mv) == name)
}
