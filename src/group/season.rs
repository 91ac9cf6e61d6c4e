//! A group's tournaments added up, each as 1, ½ and 0 whatever its own scoring.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    chess::{Cell, MemberId, Outcome, Points, Scoring},
    tournament::Tournament,
};

/// One member's line in the season table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeasonRow {
    pub member: MemberId,
    /// Members on equal points share a rank.
    pub rank: usize,
    pub points: Points,
    /// For each tournament; `None` where the member was not entered.
    pub by_tournament: Vec<Option<Points>>,
    pub games: usize,
    pub wins: usize,
}

/// The season table, best first and otherwise in no particular order.
pub fn table(tournaments: &[&Tournament]) -> Vec<SeasonRow> {
    let mut rows: HashMap<MemberId, SeasonRow> = HashMap::new();
    for (column, tournament) in tournaments.iter().enumerate() {
        let mut table = tournament.crosstable(tournament.rounds_counted());
        table.scoring = as_standard(table.scoring);
        for seed in table.seeds() {
            let Some(member) = tournament.entries()[&table[seed].id].member else { continue };
            let row = rows.entry(member).or_insert_with(|| SeasonRow {
                member,
                rank: 0,
                points: Points::ZERO,
                by_tournament: vec![None; tournaments.len()],
                games: 0,
                wins: 0,
            });
            row.points += table.points(seed);
            row.by_tournament[column] = Some(table.points(seed));
            for cell in &table[seed].cells {
                if let Cell::Played { outcome, .. } = cell {
                    row.games += 1;
                    row.wins += usize::from(*outcome == Outcome::Win);
                }
            }
        }
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.points));
    let totals: Vec<_> = rows.iter().map(|row| row.points).collect();
    for row in &mut rows {
        row.rank = totals.partition_point(|&points| points > row.points) + 1;
    }
    rows
}

/// The bye counts as the best result that it was worth as much as.
fn as_standard(scoring: Scoring) -> Scoring {
    let pairing_bye = match scoring.pairing_bye {
        bye if bye >= scoring.win => Points::ONE,
        bye if bye >= scoring.draw => Points::HALF,
        _ => Points::ZERO,
    };
    Scoring { pairing_bye, ..Scoring::STANDARD }
}
