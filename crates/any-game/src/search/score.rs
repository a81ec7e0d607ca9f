//! A score as JSON writes it.

use engine::Score;
use serde::Serialize;

/// A [`Score`] that serialises: as `{"cp": 35}`, or as `{"mate": -4}` in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ScoreView(#[serde(with = "Form")] pub Score);

#[derive(Serialize)]
#[serde(remote = "Score")]
enum Form {
    #[serde(rename = "cp")]
    Centipawns(i32),
    #[serde(rename = "mate")]
    Mate(i32),
}

impl From<Score> for ScoreView {
    fn from(score: Score) -> Self {
        Self(score)
    }
}
