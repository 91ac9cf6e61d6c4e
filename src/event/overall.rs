//! The table of everyone in an event, over all the sections that they have played in.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    chess::{Cell, EntryId, Points},
    standings::share_ranks,
    tournament::{Derived, Reason},
};

/// One child's row.
pub struct Line {
    /// The index of the section that they are in now, and their entry there.
    pub section: usize,
    pub player: EntryId,
    /// From 1. Equal points share a rank.
    pub rank: usize,
    pub is_shared: bool,
    pub points: Points,
    pub games: usize,
}

/// Everyone by their points. The byes that a child was given on moving stand for games that are
/// counted here already, so they are left out. So are absences from a Keizer season.
pub fn table(sections: &[Derived]) -> Vec<Line> {
    let mut children: HashMap<_, Vec<(usize, EntryId)>> = HashMap::new();
    for (section, derived) in sections.iter().enumerate() {
        for (&id, entry) in derived.tournament.entries().iter().filter(|(_, it)| !it.is_erased()) {
            children.entry(entry.member.ok_or((section, id))).or_default().push((section, id));
        }
    }
    let line = |entries: Vec<(usize, EntryId)>| {
        let has_moved =
            |(at, id): &(usize, EntryId)| sections[*at].tournament.entries()[id].has_moved;
        let &(section, player) = entries.iter().min_by_key(|it| has_moved(it))?;
        let mut line =
            Line { section, player, rank: 0, is_shared: false, points: Points::ZERO, games: 0 };
        for &(at, id) in &entries {
            let (tournament, standings) = (sections[at].tournament, sections[at].standings());
            let seed = sections[at].seed(id)?;
            let byes = (1..=tournament.published_rounds())
                .filter_map(|round| tournament.byes().get(&(round, id)));
            let is_counted = entries.len() > 1 && !tournament.rules().has_values();
            let given = byes.filter(|bye| is_counted && bye.reason == Reason::JoinedLater);
            let given: Points = given.map(|bye| tournament.bye_points(bye.kind)).sum();
            line.points += Points::from_tenths(
                standings.game_points(seed).tenths().saturating_sub(given.tenths()),
            );
            line.games += standings.table()[seed]
                .cells
                .iter()
                .filter(|it| matches!(it, Cell::Played { .. }))
                .count();
        }
        Some(line)
    };
    let mut lines: Vec<_> = children.into_values().filter_map(line).collect();
    lines.sort_by_key(|line| (Reverse(line.points), line.games, line.section, line.player));
    share_ranks(
        &mut lines,
        |a, b| a.points == b.points,
        |line, rank, is_shared| (line.rank, line.is_shared) = (rank, is_shared),
    );
    lines
}
