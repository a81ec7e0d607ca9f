//! What a player can type.

/// Anything but a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    Moves,
    Hint,
    Undo,
    Draw,
    Claim,
    Resign,
    Board,
    Flip,
    Pgn,
    Save,
    Help,
    Quit,
}

impl Request {
    /// Each request's word, what may follow it, and what it does.
    pub(super) const ALL: [(Self, &str, &str, &str); 12] = [
        (Self::Moves, "moves", "", "list the legal moves"),
        (Self::Hint, "hint", "", "ask the engine what to play"),
        (Self::Undo, "undo", "", "take back your last move, or a resignation or draw"),
        (Self::Draw, "draw", "", "offer a draw, or claim one if the rules allow it"),
        (Self::Claim, "claim", "[MOVE]", "claim a draw, now or by this move"),
        (Self::Resign, "resign", "", "give up the game"),
        (Self::Board, "board", "", "draw the board again, with its FEN"),
        (Self::Flip, "flip", "", "turn the board round"),
        (Self::Pgn, "pgn", "", "write out the game so far"),
        (Self::Save, "save", "FILE", "keep the game in a new file from now on"),
        (Self::Help, "help", "", "show this list"),
        (Self::Quit, "quit", "", "leave, as Ctrl-D does"),
    ];

    /// The request that a line starts with, if any, and the rest of the line.
    pub(super) fn read(line: &str) -> anyhow::Result<Option<(Self, &str)>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = match word.to_ascii_lowercase().as_str() {
            "?" => "help".to_owned(),
            "exit" => "quit".to_owned(),
            other => other.to_owned(),
        };
        let Some((request, _, argument, _)) = Self::ALL.into_iter().find(|row| row.1 == word)
        else {
            return Ok(None);
        };
        anyhow::ensure!(rest.is_empty() || !argument.is_empty(), "{word} takes nothing after it");
        Ok(Some((request, rest.trim_start())))
    }

    pub(super) fn help() -> String {
        let rows = Self::ALL.map(|(_, word, argument, purpose)| {
            format!("  {:<14}{purpose}", format!("{word} {argument}"))
        });
        let moves = "Type a move (Nf3, g1f3 or Ng1-f3), or several of a series. Tab completes it.";
        format!("{moves}\n{}", rows.join("\n"))
    }
}
