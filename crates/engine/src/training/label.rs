//! Which positions of a game are learnt from, and what is learnt of each.

use board_core::Variant;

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

/// What a game says of a position, in the view of the side to move.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// The λ-return of the searches' scores, in centipawns.
    score: i16,
    /// The half points that the side went on to get.
    result: u8,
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
    /// The points to expect.
    #[inline]
    pub(super) fn target(self, label: Label) -> f32 {
        let by_score = sigmoid(f32::from(label.score) / self.scale);
        by_score + self.result_weight * (f32::from(label.result) / 2.0 - by_score)
    }
}

/// The positions with no check and no hopeless side, whose best move neither captures nor promotes.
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
        (is_quiet && is_open).then_some((position, Label { score: later, result }))
    })
}

/// For each ply, the mean of its score, the later scores and the result, the nearer weighing more.
fn returns<V: Variant>(game: &ScoredGame<V>) -> Vec<i16> {
    let side = game.start.side();
    let side_at_end = if game.plies.len().is_multiple_of(2) { side } else { !side };
    let mut points = game.winner.map_or(0.5, |winner| f32::from(winner == side_at_end));
    let mut returns = vec![0; game.plies.len()];
    for (&(_, score), slot) in game.plies.iter().zip(&mut returns).rev() {
        let own = sigmoid(f32::from(score) / RETURN_SCALE);
        points = own + LAMBDA * (1.0 - points - own);
        *slot = (RETURN_SCALE * libm::logf(points / (1.0 - points))).round() as i16;
    }
    returns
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
    use board_core::Color;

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
}
