//! Solutions as problemists write them.

use std::fmt::Write;

use engine::{Branch, SolutionTree, Stipulation};

use super::problem::{AnyProblem, AnySolution, AnyVerdict};
use crate::{AnyMove, numbered};

impl AnyProblem {
    /// One solution in SAN. A stipulation numbers it from 1: `1... Bb8 2. Kd4 Kc7#`.
    pub fn write_line(&self, line: &[AnyMove]) -> String {
        let Some(stipulation) = self.stipulation() else { return numbered(line) };
        let mark = if self.is_shorter(line) { "  (shorter)" } else { "" };
        format!("{}{mark}", helped_line(stipulation, line))
    }

    /// What follows the [lines](Self::write_line) of help or series play, and is all that direct or
    /// self play shows: the set play, the tries, the keys, and a sentence that sums up.
    pub fn write_conclusion(&self, solution: &AnySolution) -> String {
        match self.stipulation() {
            Some(it) => tree(it, &solution.tree) + &self.tally(it, solution),
            None => self.sentence(solution),
        }
    }

    /// The whole answer, given the lines that were reported.
    pub fn write(&self, lines: &[Vec<AnyMove>], solution: &AnySolution) -> String {
        let lines = lines.iter().filter(|_| !self.is_forced());
        String::from_iter(lines.map(|line| self.write_line(line) + "\n"))
            + &self.write_conclusion(solution)
    }

    fn tally(&self, stipulation: Stipulation, solution: &AnySolution) -> String {
        let mut tally = match solution.count - solution.shorter {
            0 if solution.verdict == AnyVerdict::Unknown => "unknown".into(),
            0 => "no solution".into(),
            1 => "one solution".into(),
            count => format!("{count} solutions"),
        };
        if solution.shorter > 0 {
            _ = write!(tally, ", and {} shorter", solution.shorter);
        }
        if self.is_forced() && solution.count > 0 && solution.none_within + 1 < self.plies() {
            _ = write!(
                tally,
                ", the shortest in {}",
                counted((solution.none_within + 2) / 2, "move", "moves")
            );
        }
        let caveat = match (solution.is_exhaustive, solution.count) {
            (true, _) if solution.tree.is_whole => "",
            (true, _) => " Some of the play is not shown.",
            (false, 0) => " The search was stopped.",
            (false, _) => " The search was stopped; there may be more.",
        };
        format!("{stipulation}: {tally}.{caveat}")
    }

    fn sentence(&self, solution: &AnySolution) -> String {
        let plies = |count| counted(count, "ply", "plies");
        let question = format!("Mate by {} in at most {}", self.winner(), plies(self.plies()));
        match (&solution.verdict, self.position().outcome()) {
            (AnyVerdict::Mate(line), _) => {
                let count = match (self.wants_one(), solution.is_exhaustive, solution.count) {
                    (true, _, _) => String::new(),
                    (_, true, 1) => " There is one such mate.".into(),
                    (_, true, mates) => format!(" There are {mates} such mates."),
                    (_, false, mates) => format!(" Stopped after {mates}; there may be more."),
                };
                format!("{question}: yes, the shortest takes {}.{count}", plies(line.len() as u32))
            }
            (_, Some(outcome)) => format!("{question}: none. The game is over: {outcome}."),
            (AnyVerdict::None, None) => format!("{question}: none."),
            (AnyVerdict::Unknown, None) => match solution.none_within {
                0 => format!("{question}: unknown."),
                cleared => format!("{question}: unknown. There is none in {}.", plies(cleared)),
            },
        }
    }
}

fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// In help play each number begins with the loser's move. In a series each move of it has one.
fn helped_line(stipulation: Stipulation, line: &[AnyMove]) -> String {
    let skipped = if stipulation.is_series() {
        usize::from(line.len() == 1 && stipulation.has_reply())
    } else {
        line.len() % 2
    };
    let words = line.iter().enumerate().map(|(index, mv)| {
        let is_reply = match stipulation.is_series() {
            true => stipulation.has_reply() && index + 1 == line.len(),
            false => (index + skipped) % 2 == 1,
        };
        match (is_reply, index) {
            (true, 0) => format!("1... {mv}"),
            (true, _) => mv.san(),
            _ if stipulation.is_series() => format!("{}. {mv}", index + 1),
            _ => format!("{}. {mv}", (index + skipped) / 2 + 1),
        }
    });
    Vec::from_iter(words).join(" ")
}

fn tree(stipulation: Stipulation, tree: &SolutionTree<AnyMove>) -> String {
    let mut text = String::new();
    if !tree.set_play.is_empty() {
        text.push_str("Set play:");
        if stipulation.is_forced() {
            defences(&mut text, &tree.set_play, 1, 1);
        }
        for first in tree.set_play.iter().filter(|_| !stipulation.is_forced()) {
            let line = std::iter::successors(Some(first), |branch| branch.replies.first());
            let line = Vec::from_iter(line.map(|branch| branch.mv.clone()));
            _ = write!(text, "\n  {}", helped_line(stipulation, &line));
        }
        text.push('\n');
    }
    for branch in &tree.tries {
        attack(&mut text, branch, "?", 1, 0);
        let has_play = !branch.replies.is_empty() || !branch.threats.is_empty();
        let gap = if has_play { "\n  " } else { " " };
        branch.refutation.iter().for_each(|mv| _ = writeln!(text, "{gap}but 1... {mv}!"));
    }
    for branch in &tree.keys {
        attack(&mut text, branch, "!", 1, 0);
        text.push('\n');
    }
    text
}

/// Goes on in the line that is being written, and gives each variation a line of its own.
fn attack(text: &mut String, branch: &Branch<AnyMove>, mark: &str, number: u32, indent: usize) {
    _ = write!(text, "{number}. {}{mark}", branch.mv);
    if !branch.threats.is_empty() {
        text.push_str(" threat:");
        continuations(text, &branch.threats, number + 1, indent + 1);
    } else if number == 1 && !branch.replies.is_empty() && !branch.mv.play().is_check() {
        text.push_str(" zugzwang");
    }
    match &branch.replies[..] {
        [only] if number > 1 && branch.threats.is_empty() => {
            _ = write!(text, " {}", only.mv);
            continuations(text, &only.replies, number + 1, indent);
        }
        replies => defences(text, replies, number, indent + 1),
    }
}

/// Defences that are met in the same way share a line.
fn defences(text: &mut String, branches: &[Branch<AnyMove>], number: u32, indent: usize) {
    let mut lines = Vec::<(Vec<String>, String)>::new();
    for branch in branches {
        let mut sequel = String::new();
        continuations(&mut sequel, &branch.replies, number + 1, indent);
        match lines.iter_mut().find(|line| line.1 == sequel) {
            Some(line) => line.0.push(branch.mv.san()),
            None => lines.push((vec![branch.mv.san()], sequel)),
        }
    }
    for (moves, sequel) in lines {
        _ = write!(text, "\n{}{number}... {}{sequel}", "  ".repeat(indent), moves.join(", "));
    }
}

/// Duals that end the play share a line, and others have one each.
fn continuations(text: &mut String, branches: &[Branch<AnyMove>], number: u32, indent: usize) {
    if branches.len() > 1 && branches.iter().all(|branch| branch.plies() == 1) {
        let moves = Vec::from_iter(branches.iter().map(|branch| branch.mv.san()));
        _ = write!(text, " {number}. {}", moves.join(", "));
    } else if let [only] = branches {
        text.push(' ');
        attack(text, only, "", number, indent);
    } else {
        for branch in branches {
            _ = write!(text, "\n{}", "  ".repeat(indent + 1));
            attack(text, branch, "", number, indent + 1);
        }
    }
}
