//! The school table.

use super::{Sections, or_blank};
use crate::{
    chess::Points,
    english::{count, list},
    standings::{
        Entrant,
        schools::{Across, Line, Table},
    },
    tournament::Publicity,
    wording::{place_in_table, points_words},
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

impl Sections<'_> {
    /// The whole table, for organisers. `None` if nobody has a school.
    pub fn schools(&self) -> Option<SchoolsView> {
        let (table, names) = self.has_schools().then(|| self.school_table())?;
        let settings = self.settings().schools;
        let counted = |it: &Entrant| {
            let points =
                self.all[it.section].view.derived.standings().contribution(it.seed, self.all.len());
            (self.name_of(*it).to_owned(), self.school_score(points))
        };
        let row = |line: &Line| SchoolRow {
            rank: line.rank,
            place: place_in_table(line.rank, line.is_shared),
            name: names[line.school.0].clone(),
            players: line.players,
            score: self.school_score(line.points),
            decision: or_blank(table.decided_by(line).map(super::standings::decision)),
            counted: line.counted.iter().map(counted).collect(),
        };
        let word = settings.word.name().to_lowercase();
        let from = match self.across {
            _ if self.all.len() == 1 => "",
            Across::BestOfAll => " from any section",
            Across::SumOfSections => " in each section",
        };
        let best = count(settings.counting.best, "player");
        let mut note = format!("Each {word} adds up its best {best}{from}.");
        if settings.counting.min_players > 1 {
            note += &format!(" One with fewer than {} is left out.", settings.counting.min_players);
        }
        if !table.tie_breaks.is_empty() {
            let names = list(table.tie_breaks.iter().map(|tie_break| tie_break.name()));
            note += &format!(" Ties are broken by the same players’ {names}, in that order.");
        }
        Some(SchoolsView {
            word: settings.word.name(),
            heading: settings.word.table().to_owned(),
            rows: table.lines.iter().map(row).collect(),
            note,
        })
    }

    /// As much of the table as the organiser lets the public see.
    pub fn public_schools(&self) -> Option<SchoolsView> {
        let publicity = self.settings().schools.publicity;
        let mut table = (publicity != Publicity::Private).then(|| self.schools())??;
        if publicity == Publicity::Totals {
            table.rows.iter_mut().for_each(|row| row.counted.clear());
        }
        Some(table)
    }

    pub(super) fn school_table(&self) -> (Table, Vec<String>) {
        Table::across(&self.standings(), self.settings().schools.counting, self.across)
    }

    /// A school's total in words.
    pub(super) fn school_total(&self, points: Points) -> String {
        if self.has_keizer_scores() {
            format!("{} Keizer points", self.school_score(points))
        } else {
            points_words(points)
        }
    }

    fn has_keizer_scores(&self) -> bool {
        matches!(&self.all[..], [only] if only.view.tournament.rules().has_values())
    }

    fn school_score(&self, points: Points) -> String {
        if self.has_keizer_scores() {
            format!("{}.{}", points.tenths() / 10, points.tenths() % 10)
        } else {
            points.to_string()
        }
    }
}
