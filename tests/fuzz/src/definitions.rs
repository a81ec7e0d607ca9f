//! Definitions, and Betza's notation in them.

use board_core::{Variant, laws};
use fairy::{Betza, Catalogue, Cause, DefinitionError, Large, Position, Rules};

use crate::Verdict;

const PLIES: usize = 24;

/// A file of definitions, of which the last is the verdict. Any error is on one of its lines.
///
/// The last reads the same with a byte order mark and CRLF, and from each form that it is written
/// in. A few moves read back, and lead to a position that keeps the laws.
pub fn definition(input: &[u8]) -> Verdict {
    let text = str::from_utf8(input)?;
    let plain = text.replace("\r\n", "\n").replace('\r', "\n");
    let check_error = |error: &DefinitionError| {
        assert!((1..=plain.split('\n').count()).contains(&error.line()), "{error}");
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    };
    let catalogue = Catalogue::read(text).inspect_err(check_error)?;
    let mut sections: Vec<_> =
        catalogue.sections().iter().map(|it| it.rules().inspect_err(check_error)).collect();
    let last = sections.pop().unwrap();
    assert_eq!(Rules::from_definition(&format!("\u{feff}{}", plain.replace('\n', "\r\n"))), last);

    let rules = last?;
    let line = match rules.clone() {
        Rules::Small(rules) => lawful_line(Position::start(rules), input),
        Rules::Large(rules) => lawful_line(Position::start(rules), input),
    };
    for written in [rules.to_string(), rules.to_ini()] {
        let again: Rules = written.parse().unwrap_or_else(|error| panic!("{error} in {written}"));
        // Rules are equal if their texts are, which would hide a key that is not written.
        assert_eq!((&again, again.to_words()), (&rules, rules.to_words()));
    }
    let on_the_large_size = Position::<Large>::start(rules.to_string().parse().unwrap());
    assert_eq!(play(on_the_large_size, input).1, line);
    Ok(())
}

fn lawful_line<V: Variant>(start: V, seed: &[u8]) -> Vec<String> {
    let (end, line) = play(start, seed);
    laws::all(&end).unwrap_or_else(|violation| panic!("{violation}"));
    line
}

/// Plays the moves that `seed` picks, and gives each with the number of choices and its FEN.
fn play<V: Variant>(mut position: V, seed: &[u8]) -> (V, Vec<String>) {
    let mut line = Vec::new();
    for &choice in seed.iter().rev().cycle().take(PLIES) {
        let mut moves: Vec<_> = position.legal_moves().iter().collect();
        moves.sort_by_cached_key(|mv| mv.uci());
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        for written in [mv.san(), mv.uci()] {
            assert_eq!(position.parse_move(&written), Ok(mv), "{}", position.fen());
        }
        let next = mv.play();
        assert_eq!(V::from_fen(next.rules(), &next.fen()).as_ref(), Ok(&next));
        line.push(format!("{} of {}: {}", mv.san(), moves.len(), next.fen()));
        position = next;
    }
    (position, line)
}

/// A piece's moves. They are put into words, and are the same for both sides, each from its own end.
pub fn betza(input: &[u8]) -> Verdict {
    let text = str::from_utf8(input)?;
    let moves = text.parse::<Betza>().inspect_err(|error| {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    })?;
    assert!(moves.to_words().ends_with('.'));
    // Half a turn of the board swaps the armies.
    let board = "k8/2x3p2/1P5x1/4X4/2p3P2/4x4/1X5p1/2P3X2/8K";
    let [white, black] = ["w", "b"].map(|side| {
        let rules = Rules::from_definition(&format!(
            "[piece]\nmaxFile = 9\nmaxRank = 9\nking = k\nimmobile = p\ncustomPiece1 = x:{text}\n\
             doubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *7 *8\nstartFen = {board} {side}"
        ));
        match rules {
            Ok(Rules::Large(rules)) => Some(lawful_count(&Position::start(rules))),
            // The piece may give check at the start.
            Err(error) if matches!(error.cause(), Cause::Start(_)) => None,
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(white, black);
    Ok(())
}

fn lawful_count(position: &Position<Large>) -> u64 {
    laws::king_is_safe(position).and(laws::count_matches_list(position)).unwrap();
    position.perft(2)
}
