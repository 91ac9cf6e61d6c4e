//! The school table.

use super::{View, or_blank, points_words};
use crate::{
    chess::Points,
    english::{count, list},
    standings::{
        Entrant,
        schools::{Across, Line, Table},
    },
    tournament::Publicity,
};

/// What the school table's page, sheet and slide show.
pub struct SchoolsView {
    /// "School", "House" or "Club".
    pub word: &'static str,
    pub heading: String,
    pub rows: Vec<SchoolRow>,
    /// How the scores are counted.
    pub note: String,
}

/// One school's place and figures.
pub struct SchoolRow {
    pub rank: usize,
    /// "3", or "3=" when shared.
    pub place: String,
    pub name: String,
    pub players: usize,
    pub score: String,
    /// Empty unless a tie-break decided the place.
    pub decision: String,
    /// The name and score of each player who counts, the best first. Empty where that is private.
    pub counted: Vec<(String, String)>,
}

impl SchoolRow {
    /// Those who count on one line, such as "Ada 3, Ben 2½".
    pub fn counted_words(&self) -> String {
        let each: Vec<_> =
            self.counted.iter().map(|(name, score)| format!("{name} {score}")).collect();
        each.join(", ")
    }
}

impl View<'_> {
    /// The whole table, for organisers. `None` if nobody has a school.
    pub fn schools(&self) -> Option<SchoolsView> {
        let tournament = self.tournament;
        let (table, names) = tournament.has_schools().then(|| self.school_table())?;
        let (settings, standings) = (tournament.settings().schools, self.derived.standings());
        let counted = |it: &Entrant| {
            let name = self.names.of(standings.table()[it.seed].id).to_owned();
            (name, self.school_score(standings.contribution(it.seed)))
        };
        let row = |line: &Line| {
            let rivals = table.lines.iter().filter(|other| other.points == line.points);
            let differs =
                |other: &Line| line.values.iter().zip(&other.values).position(|(a, b)| a != b);
            let deciding = rivals.filter_map(differs).max().map(|step| table.tie_breaks[step]);
            SchoolRow {
                rank: line.rank,
                place: format!("{}{}", line.rank, if line.is_shared { "=" } else { "" }),
                name: names[line.school.0].clone(),
                players: line.players,
                score: self.school_score(line.points),
                decision: or_blank(deciding.map(super::standings::decision)),
                counted: line.counted.iter().map(counted).collect(),
            }
        };
        let word = settings.word.name().to_lowercase();
        let mut note =
            format!("Each {word} adds up its best {}.", count(settings.counting.best, "player"));
        if settings.counting.min_players > 1 {
            note += &format!(" One with fewer than {} is left out.", settings.counting.min_players);
        }
        if !table.tie_breaks.is_empty() {
            let names = list(table.tie_breaks.iter().map(|tie_break| tie_break.name()));
            note += &format!(" Ties are broken by the same players’ {names}, in that order.");
        }
        Some(SchoolsView {
            word: settings.word.name(),
            heading: format!("{} table", settings.word.name()),
            rows: table.lines.iter().map(row).collect(),
            note,
        })
    }

    /// As much of the table as the organiser lets the public see.
    pub fn public_schools(&self) -> Option<SchoolsView> {
        let publicity = self.tournament.settings().schools.publicity;
        let mut table = (publicity != Publicity::Private).then(|| self.schools())??;
        if publicity == Publicity::Totals {
            table.rows.iter_mut().for_each(|row| row.counted.clear());
        }
        Some(table)
    }

    pub(super) fn school_table(&self) -> (Table, Vec<String>) {
        let sections = [self.tournament.as_section(self.derived.standings())];
        Table::across(&sections, self.tournament.settings().schools.counting, Across::BestOfAll)
    }

    /// A school's total in words.
    pub(super) fn school_total(&self, points: Points) -> String {
        if self.tournament.rules().has_values() {
            format!("{} Keizer points", self.school_score(points))
        } else {
            points_words(points)
        }
    }

    fn school_score(&self, points: Points) -> String {
        if self.tournament.rules().has_values() {
            format!("{}.{}", points.tenths() / 10, points.tenths() % 10)
        } else {
            points.to_string()
        }
    }
}
