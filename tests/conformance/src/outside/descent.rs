//! From a wrong count down to the first wrong move, in the smallest position that shows it.

use std::cell::RefCell;

use board_core::{Legal, MoveKind, excerpt, perft};

use super::cases::Case;
use super::program::{Division, Program};
use crate::subjects::Subject;
use crate::{Fault, shrink};

/// A wrong answer, and the positions on the way to it, the case's own first.
struct Wrong<V> {
    way: Vec<V>,
    fault: Fault,
}

/// Asks the program about a case.
///
/// # Errors
///
/// The smallest case that it gets wrong, or this one if it gives no answer.
pub(super) fn examine<V: Subject>(
    program: &mut Program,
    case: Case<V>,
) -> Result<(), (Case<V>, Fault)> {
    let Some(wrong) = descend(program, case).map_err(|fault| (case, fault))? else { return Ok(()) };

    // A program that breaks down from here on answers nothing more, which ends the shrinking.
    let program = RefCell::new(program);
    let fault_in = |case| Some(descend(&mut program.borrow_mut(), case).ok()??.fault);
    let shorter = (1..=case.depth).flat_map(|depth| {
        let within_reach = wrong.way.iter().take((case.depth - depth + 1).into());
        within_reach.rev().map(move |&position| Case { position, depth })
    });
    let shortest = shorter.filter_map(|case| Some((case, fault_in(case)?))).next();
    let (case, fault) = shortest.unwrap_or((case, wrong.fault));

    let with_fen = |fen: &str| {
        let position = V::from_fen(case.position.rules(), fen).ok().filter(V::is_plausible)?;
        Some(Case { position, ..case })
    };
    let smallest =
        shrink(&case.position.fen(), |fen| with_fen(fen).and_then(fault_in).map_or(Ok(()), Err));
    Err(smallest.and_then(|(fen, fault)| Some((with_fen(&fen)?, fault))).unwrap_or((case, fault)))
}

/// Follows wrong counts by `moves`, so that the program plays them and a fault in that shows too.
fn descend<V: Subject>(program: &mut Program, case: Case<V>) -> Result<Option<Wrong<V>>, Fault> {
    let (mut way, mut line, mut miscount) = (vec![case.position], Vec::new(), None);
    for depth in (1..=case.depth).rev() {
        let position = way[line.len()];
        let division = program.divide(&case.position, &line, depth)?;
        let after =
            if line.is_empty() { String::new() } else { format!("after {}, ", line.join(" ")) };
        let counted = match match_moves(&position, &division) {
            Ok(counted) => counted,
            Err(fault) => {
                let fault = Fault { problem: after + &fault.problem, ..fault };
                return Ok(Some(Wrong { way, fault }));
            }
        };
        let mut counts = counted
            .into_iter()
            .zip(division)
            .map(|(mv, (name, found))| (mv.play(), name, found, perft(&mv.play(), depth - 1)));
        let Some((next, name, found, expected)) = counts.find(|(.., it, ours)| it != ours) else {
            break;
        };
        let problem = format_args!(
            "{after}at depth {depth} it counts {found} for the move, and not {expected}, though its \
             moves are right when it is asked about each position alone"
        );
        miscount = Some(Fault::new(problem).by(excerpt(&name)));
        way.push(next);
        line.push(name);
    }
    Ok(miscount.map(|fault| Wrong { way, fault }))
}

/// The legal move that each of the program's stands for, if it has each of them once.
fn match_moves<'p, V: Subject>(
    position: &'p V,
    division: &Division,
) -> Result<Vec<Legal<'p, V>>, Fault> {
    let mut listed = Vec::new();
    for (name, _) in division {
        let by_it = |problem: String| Fault::new(problem).by(excerpt(name));
        let mv = position.parse_move(name);
        let mv = mv.map_err(|reason| by_it(format!("it lists the move, but {reason}")))?;
        if listed.contains(&mv) {
            return Err(by_it("it lists the move twice".into()));
        }
        listed.push(mv);
    }
    match position.legal_moves().iter().filter(|mv| !listed.contains(mv)).min_by_key(|mv| mv.uci())
    {
        Some(mv) => {
            Err(Fault::new(format_args!("it lacks the move, but {}", why(mv))).by(mv.uci()))
        }
        None => Ok(listed),
    }
}

fn why<V: Subject>(mv: Legal<'_, V>) -> String {
    let means = V::means(mv).or((mv.kind() == MoveKind::EnPassant).then(|| "en passant".into()));
    format!("{} is legal{}", mv.san(), means.map(|means| format!(", {means}")).unwrap_or_default())
}
