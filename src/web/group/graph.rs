//! A rating over a run of games, laid out for `group/parts.html` to draw as SVG.

use crate::{english::count, group::club_rating::Change, wording::story::day};

/// The plot's edges within a view box of 420 by 200.
const LEFT: f64 = 46.0;
const RIGHT: f64 = 408.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 172.0;
const STEPS: [i32; 5] = [50, 100, 200, 500, 1000];
const MAX_GRID_LINES: i32 = 4;

/// Games are evenly spaced, so that a holiday takes no room.
pub struct Graph {
    /// The line, as the `points` of a polyline.
    pub line: String,
    /// The same closed along the bottom, to be shaded.
    pub area: String,
    /// Where the line ends.
    pub end: (f64, f64),
    /// Each grid line's height and rating.
    pub grid: Vec<(f64, i32)>,
    pub first_day: String,
    /// Empty if it is the first too.
    pub last_day: String,
    /// What it shows, in words.
    pub summary: String,
}

impl Graph {
    /// `None` if there are no games.
    pub fn of(changes: &[&Change]) -> Option<Self> {
        let (first, last) = (changes.first()?, changes.last()?);
        let after = changes.iter().map(|change| change.after.rating);
        let ratings: Vec<_> = [first.before.rating].into_iter().chain(after).collect();
        let (lowest, highest) = (*ratings.iter().min()?, *ratings.iter().max()?);
        let fits = |step: &i32| highest - lowest <= step * MAX_GRID_LINES;
        let step = STEPS.into_iter().find(fits).unwrap_or(highest - lowest);
        let (floor, ceiling) = (lowest / step * step, (highest / step + 1) * step);
        let tenths = |length: f64| (length * 10.0).round() / 10.0;
        let x = |game: usize| tenths(LEFT + (RIGHT - LEFT) * game as f64 / changes.len() as f64);
        let y = |rating: i32| {
            tenths(BOTTOM - (BOTTOM - TOP) * f64::from(rating - floor) / f64::from(ceiling - floor))
        };
        let points = ratings.iter().enumerate().map(|(game, &it)| format!("{},{}", x(game), y(it)));
        let line = points.collect::<Vec<_>>().join(" ");
        Some(Self {
            area: format!("{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}"),
            line,
            end: (RIGHT, y(last.after.rating)),
            grid: (floor..=ceiling).step_by(step as usize).map(|it| (y(it), it)).collect(),
            first_day: day(first.date),
            last_day: if last.date == first.date { String::new() } else { day(last.date) },
            summary: format!(
                "Club rating over {}: from {} to {}, and {highest} at its highest.",
                count(changes.len(), "game"),
                first.before.rating,
                last.after.rating
            ),
        })
    }
}
