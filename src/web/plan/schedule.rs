//! The timetable as it is shown and printed.

use crate::planner::{Plan, PlannedFormat, Sitting, TimeOfDay};

/// An all-play-all of hundreds on a few boards has more sittings than anyone would read.
const MAX_SITTINGS: usize = 200;

/// One format's sittings, in order.
pub struct Schedule {
    pub format: PlannedFormat,
    pub lines: Vec<Line>,
    pub sittings_not_shown: usize,
    pub finish: TimeOfDay,
}

/// A sitting, or lunch.
pub struct Line {
    pub start: TimeOfDay,
    pub end: TimeOfDay,
    pub title: String,
    /// None for lunch.
    pub boards: Option<String>,
}

impl Schedule {
    /// The sittings of `format`, with any playoff after them.
    pub fn new(plan: &Plan, format: PlannedFormat) -> Self {
        let playoff = plan.with_playoff().filter(|_| format == PlannedFormat::Swiss);
        let timetable = playoff.unwrap_or_else(|| plan.timetable(format));
        let (own_rounds, finish) = (plan.games(format).len(), timetable.finish());
        let line = |sitting: Sitting| Line {
            start: sitting.start,
            end: sitting.end,
            title: match sitting.round.saturating_sub(own_rounds) {
                0 => format!("Round {}", sitting.round),
                round => format!("Playoff round {round}"),
            },
            boards: Some(sitting.boards_in_words()),
        };
        let mut lines: Vec<Line> = timetable.sittings().take(MAX_SITTINGS).map(line).collect();
        let sittings_not_shown = timetable.sitting_count() - lines.len();
        let lunch = plan.timing.lunch.filter(|lunch| lunch.end() > plan.timing.after(0));
        lines.extend(lunch.filter(|lunch| lunch.start() < finish).map(|lunch| Line {
            start: lunch.start(),
            end: lunch.end(),
            title: "Lunch".into(),
            boards: None,
        }));
        lines.sort_by_key(|line| line.start);
        Self { format, lines, sittings_not_shown, finish }
    }
}
