//! The expected scores as columns, in the units of the drawing.

use crate::{
    chess::Points,
    planner::{Prospect, Record},
};

const WIDTH: f64 = 360.0;
const BASELINE: f64 = 170.0;
const TALLEST: f64 = 150.0;
/// With more columns than this, their labels would collide.
const MAX_LABELS: usize = 13;

/// The chart of how many players end on each score.
pub struct Chart {
    pub columns: Vec<Column>,
}

/// One score's bar.
pub struct Column {
    pub left: f64,
    pub middle: f64,
    pub width: f64,
    pub top: f64,
    pub height: f64,
    pub prospect: Prospect,
    /// The score and the players on it.
    pub labels: Option<(Points, f64)>,
}

impl Chart {
    /// Colours each bar by its prospect of one of the first `places`.
    pub fn new(records: &[Record], places: usize) -> Self {
        let most = records.iter().map(|record| record.players).fold(0.0, f64::max);
        let (pitch, label_step) =
            (WIDTH / records.len() as f64, records.len().div_ceil(MAX_LABELS));
        let column = |(index, record): (usize, &Record)| {
            let (middle, width) = (pitch * (index as f64 + 0.5), pitch * 0.8);
            let height = (TALLEST * record.players / most).max(1.0);
            Column {
                left: middle - width / 2.0,
                middle,
                width,
                top: BASELINE - height,
                height,
                prospect: record.prospect(places),
                labels: (index % label_step == 0).then_some((record.score, record.players)),
            }
        };
        Self { columns: records.iter().enumerate().map(column).collect() }
    }
}
