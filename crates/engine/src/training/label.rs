//! Which positions of a game are learnt from, and what is learnt of each.

use board_core::{Color, Variant};

use super::ScoredGame;

/// A position with a score beyond this is won however it is judged.
pub(super) const MAX_SCORE: i16 = 2500;
/// The λ of TD(λ): each later score of the game counts for this share of the one before it.
///
/// A shallow search overrates the threats of whoever moved last in its lines. A network that learns
/// that bias plays worse than none in Relay, and the next plies' scores cancel it.
const LAMBDA: f32 = 0.65;
/// Scores are averaged as expected points, at this scale, so that no one of them outweighs the rest.
const RETURN_SCALE: f32 = 300.0;
/// About what the lowest score is at that scale.
const LEAST_POINTS: f32 = 0.0002;
/// A result is too noisy a label to count for more: with a quarter, a network plays worse.
pub(super) const RESULT_PERCENT: u8 = 5;

/// What a game says of a position, in the view of the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    /// The λ-return of the searches' scores, in centipawns.
    score: i16,
    /// The half points that the side went on to get.
    result: u8,
}

impl Label {
    pub(super) fn is_ahead(self) -> bool {
        self.score >= 0
    }
}

/// What a network is to expect of a position, given its label.
#[derive(Clone, Copy, Debug)]
pub(super) struct Objective {
    /// The centipawns by which the odds of winning grow by a factor of e.
    pub(super) scale: f32,
    /// The result counts for this, and the score for the rest.
    pub(super) result_weight: f32,
}

impl Objective {
    pub(super) fn new(scale: f32) -> Self {
        Self { scale, result_weight: f32::from(RESULT_PERCENT) / 100.0 }
    }

    /// The points to expect.
    #[inline]
    pub(super) fn target(self, label: Label) -> f32 {
        let by_score = sigmoid(f32::from(label.score) / self.scale);
        by_score + self.result_weight * (f32::from(label.result) / 2.0 - by_score)
    }
}

/// The positions with no check and no hopeless side, whose best move neither captures nor promotes.
/// In a game in series it is all of them, since the search judges each, and has to foresee mates.
pub(super) fn quiet_positions<V: Variant>(
    game: &ScoredGame<V>,
) -> impl Iterator<Item = (V, Label)> {
    let mut next = game.start.clone();
    game.plies.iter().zip(returns(game)).filter_map(move |(&(mv, score), later)| {
        let position = next.clone();
        let mv = position.legal(mv).unwrap_or_else(|_| unreachable!("a scored game is legal"));
        next = mv.play();
        let is_quiet = !position.is_check() && !mv.is_capture() && mv.promotion().is_none();
        let result = game.winner.map_or(1, |winner| if winner == position.side() { 2 } else { 0 });
        let is_open = (-MAX_SCORE..=MAX_SCORE).contains(&score);
        let is_kept = (is_quiet && is_open) || position.series_number().is_some();
        is_kept.then_some((position, Label { score: later, result }))
    })
}

/// For each ply, the mean of its score, those of the later turns and the result, the nearer weighing
/// more.
fn returns<V: Variant>(game: &ScoredGame<V>) -> Vec<i16> {
    let turns = turns(game);
    let mut points =
        game.winner.map_or(0.5, |winner| f32::from(winner == turns[game.plies.len()].0));
    let (mut returns, mut next_own) = (vec![0; game.plies.len()], points);
    for (index, &(_, score)) in game.plies.iter().enumerate().rev() {
        let ((side, player), (next_side, next_player)) = (turns[index], turns[index + 1]);
        let seen = |points: f32| if side == next_side { points } else { 1.0 - points };
        let own = sigmoid(f32::from(score) / RETURN_SCALE);
        points = if player == next_player && index + 1 < game.plies.len() {
            // Within a series the score changes only at a random move, which is not held against it.
            (own + seen(points) - seen(next_own)).clamp(LEAST_POINTS, 1.0 - LEAST_POINTS)
        } else {
            own + LAMBDA * (seen(points) - own)
        };
        next_own = own;
        returns[index] = (RETURN_SCALE * libm::logf(points / (1.0 - points))).round() as i16;
    }
    returns
}

/// The side and the player before each ply, and after the last.
fn turns<V: Variant>(game: &ScoredGame<V>) -> Vec<(Color, Color)> {
    let (mut position, side) = (game.start.clone(), game.start.side());
    if position.series_number().is_none() {
        return [(side, side), (!side, !side)]
            .into_iter()
            .cycle()
            .take(game.plies.len() + 1)
            .collect();
    }
    let mut turns = vec![(side, position.player())];
    for &(mv, _) in &game.plies {
        position = search::series::after(&position, &[mv]);
        turns.push((position.side(), position.player()));
    }
    turns
}

/// The scale at which the scores best foretell the results, to within 25 centipawns.
pub(super) fn fitted_scale(labels: impl ExactSizeIterator<Item = Label> + Clone) -> f32 {
    const ENOUGH: usize = 100_000;
    let error = |scale: f32| -> f64 {
        let miss = |label: Label| {
            Objective { scale, result_weight: 0.0 }.target(label) - f32::from(label.result) / 2.0
        };
        let some = labels.clone().step_by(labels.len().div_ceil(ENOUGH).max(1));
        some.map(miss).map(|miss| f64::from(miss * miss)).sum()
    };
    let errors = (4..=32_u8).map(|step| 25.0 * f32::from(step)).map(|scale| (error(scale), scale));
    errors.fold((f64::INFINITY, 0.0), |best, next| if next.0 < best.0 { next } else { best }).1
}

/// The system's own `exp` differs from one to the next in the last bit.
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_return_looks_ahead_to_the_result_from_the_side_to_move() {
        let mut game = relay::Game::default();
        let start = *game.position();
        let plies = ["e4", "e5", "Nf3"].map(|text| (game.play_text(text).unwrap(), 0)).into();
        // Level scores and a win give 1/2 + λⁿ/2 points, n plies from the end: 0.637, 0.711, 0.825.
        let won = ScoredGame { start, plies, winner: Some(Color::White) };
        assert_eq!(returns(&won), [169, -270, 465]);
    }

    #[test]
    fn a_series_has_one_return_but_for_what_a_random_move_cost() {
        let mut game = progressive::Game::default();
        let start = *game.position();
        // The Black player moves both colours, and each score is for the colour that moves.
        let scores = [("e4", 0), ("e5", 0), ("Nf3", 0), ("Nc6", 0), ("d4", 300), ("d5", -300)];
        let plies = scores.map(|(text, score)| (game.play_text(text).unwrap(), score)).into();
        let returns = returns(&ScoredGame { start, plies, winner: None });
        // In the last series, 0.731 points and a draw give 0.581, which is 0.150 less than was hoped.
        assert_eq!(returns[3..], [186, 98, -98]);
        assert_eq!(returns[1], -returns[2]);
    }
}
