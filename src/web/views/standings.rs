//! The standings table.

use foldhash::HashSet;

use super::{Run, TeamRow, TeamTableView, View, or_blank, points_words, scale_name};
use crate::{
    chess::{Cell, EntryId, Points, Scale, limits::PODIUM},
    english::{count, list},
    standings::{Line, Measure, Standings, TieBreak, share_ranks},
    tournament::{Exclusion, Period, Tournament},
    web::detail_filter::DetailFilter,
    wording::place_in_table,
};

/// The rest of the default tie-breaks seldom matter, so they show only as a note when they do.
const DEFAULT_COLUMNS: usize = 2;
/// With more columns of tie-breaks than this, their names would leave no room for the players'.
const NAMED_COLUMNS: usize = 3;

/// What the standings' page and sheet show.
pub struct StandingsView {
    pub heading: String,
    /// A game is still owed, so the places can change.
    pub is_provisional: bool,
    pub scale: &'static str,
    pub performance: &'static str,
    /// Some row's performance has a star, as that player has no rating.
    pub has_indicative: bool,
    /// What the ranking goes by, if that is not points.
    pub measure: Option<String>,
    /// Games, wins and a percentage take the place of points.
    pub has_values: bool,
    /// Each score links to its sum.
    pub has_sums: bool,
    /// In drop-in play, the days to choose from.
    pub days: Option<(usize, Option<usize>)>,
    pub columns: Vec<TieBreak>,
    pub rows: Vec<StandingRow>,
    pub notes: Vec<String>,
    /// Where teams play, their table, which comes before the players'.
    pub teams: Option<TeamTableView>,
}

/// One player's place and figures.
pub struct StandingRow {
    pub id: EntryId,
    pub rank: usize,
    pub is_shared: bool,
    pub name: String,
    /// Their school, year and labels. Empty unless an organiser has asked to see them.
    pub details: String,
    pub rating: String,
    pub points: Points,
    pub score: String,
    /// "3 points", or "54.3 Keizer points".
    pub total: String,
    pub games: usize,
    /// This and the next are a Keizer season's only.
    pub wins: usize,
    pub percentage: Option<usize>,
    pub values: Vec<String>,
    pub whites: usize,
    pub blacks: usize,
    pub performance: String,
    pub remarks: Vec<String>,
    pub is_on_tie_break: bool,
    /// The place was won, by scoring or by lasting in a knockout, and is not just what was left.
    pub is_earned: bool,
    /// The one of its remarks that says what decided the place, or empty.
    pub decision: String,
    pub run: Run,
    /// The places gained since the last round, or lost if it is negative.
    pub movement: isize,
}

impl StandingRow {
    /// Which way it has moved, if it has.
    pub fn direction(&self) -> &'static str {
        if self.movement > 0 { "up" } else { "down" }
    }

    /// "3", or "3=" when shared.
    pub fn place(&self) -> String {
        place_in_table(self.rank, self.is_shared)
    }
}

impl StandingsView {
    /// The teams' rows, or none.
    pub fn team_rows(&self) -> &[TeamRow] {
        self.teams.as_ref().map_or(&[], |teams| &teams.rows)
    }

    /// Whether it has no player and no team.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.team_rows().is_empty()
    }

    /// Whether the columns for ratings have anything to show.
    pub fn has_ratings(&self) -> bool {
        self.rows.iter().any(|row| !row.rating.is_empty() || !row.performance.is_empty())
    }

    /// Whether the tie-breaks are headed by their codes, for want of room.
    pub fn is_crowded(&self) -> bool {
        self.columns.len() > NAMED_COLUMNS
    }

    /// For each column, where on a player's page its working is.
    pub fn anchors(&self) -> Vec<String> {
        self.columns.iter().map(super::anchor).collect()
    }

    /// Whether anyone has a run of results to show.
    pub fn has_runs(&self) -> bool {
        self.rows.iter().any(|row| !row.run.marks.is_empty())
    }

    /// Keeps those whom the filter lets through, with their details if it shows them.
    pub fn filter(&mut self, filter: &DetailFilter, tournament: &Tournament) {
        let (details, mut all_pass) = (|id| &tournament.entries()[&id].details, true);
        for row in &mut self.rows {
            let own = details(row.id);
            (row.details, all_pass) = (filter.shown(own), all_pass && filter.passes(own));
        }
        if !all_pass {
            self.retain(|id| filter.passes(details(id)));
        }
        self.heading = filter.heading(&self.heading);
    }

    /// Keeps the players who pass, and numbers them among themselves.
    pub fn retain(&mut self, passes: impl Fn(EntryId) -> bool) {
        self.rows.retain(|row| passes(row.id));
        share_ranks(
            &mut self.rows,
            |a, b| a.rank == b.rank,
            |row, rank, is_shared| (row.rank, row.is_shared, row.movement) = (rank, is_shared, 0),
        );
    }
}

/// Says which tie-break settled a place.
pub(super) fn decision(tie_break: TieBreak) -> String {
    if tie_break.is_direct_encounter() {
        "their game decided it".to_owned()
    } else {
        ["decided on ", tie_break.name()].concat()
    }
}

/// What a player has scored, in words.
pub(super) fn total(standings: &Standings, line: &Line) -> String {
    match standings.keizer() {
        Some(season) => format!("{} Keizer points", season.line(line.player).score),
        None => points_words(line.points),
    }
}

/// The heading for a performance on `scale`.
pub fn performance_name(scale: Scale) -> &'static str {
    match scale {
        Scale::Grade => "Performance grade",
        Scale::Rating => "Performance rating",
    }
}

impl View<'_> {
    /// Every place in the whole event that may be shown.
    pub fn standings(&self) -> StandingsView {
        let mut standings = self.standings_from(self.derived.standings(), None, usize::MAX);
        self.hide_places(&mut standings);
        for (row, line) in standings.rows.iter_mut().zip(self.derived.standings().lines()) {
            row.movement = self.movement(line);
        }
        StandingsView { teams: self.team_table(None), ..standings }
    }

    /// Whether a place may be shown.
    pub(super) fn shows_place(&self, rank: usize) -> bool {
        self.last_place.is_none_or(|last| rank <= last)
    }

    /// A rise from a hidden place would give that place away, so it is left out.
    fn movement(&self, line: &Line) -> isize {
        let was = self.derived.previous_ranks().map(|ranks| ranks[line.player.0]);
        was.filter(|&was| self.shows_place(was)).map_or(0, |was| was as isize - line.rank as isize)
    }

    fn hide_places(&self, standings: &mut StandingsView) {
        standings.rows.retain(|row| self.shows_place(row.rank));
        let note = self.last_place.map(|last| format!("Only the top {last} places are shown."));
        standings.notes.splice(..0, note);
    }

    /// The players, or else the teams, in the first three places.
    pub fn podium(&self) -> StandingsView {
        self.places_down_to(PODIUM)
    }

    /// The teams on the podium, or where none play, the players down to `last_rank`.
    fn places_down_to(&self, last_rank: usize) -> StandingsView {
        let mut teams = self.team_table(None);
        if let Some((table, results)) = teams.as_mut().zip(self.derived.teams()) {
            let winners: Vec<_> =
                results.standings.winners(PODIUM).map(|it| results.id(it)).collect();
            table.rows.retain(|row| winners.contains(&row.team.id));
        }
        let last_rank = if teams.is_some() { 0 } else { last_rank };
        StandingsView { teams, ..self.standings_from(self.derived.standings(), None, last_rank) }
    }

    /// Those on the podium who have won their places. A knockout has none until its final.
    pub fn prize_winners(&self) -> StandingsView {
        let mut podium = self.places_down_to(if self.tournament.has_places() { PODIUM } else { 0 });
        podium.rows.retain(|row| row.is_earned);
        podium
    }

    /// The table at the end of an earlier round. `None` for the latest, and where rows have no rounds.
    pub fn standings_after(&self, round: usize) -> Option<StandingsView> {
        let tournament = self.tournament;
        if tournament.rules().counts_games() || round >= tournament.rounds_counted() {
            return None;
        }
        let mut standings =
            self.standings_from(&self.derived.standings_after(round), None, usize::MAX);
        self.hide_places(&mut standings);
        Some(StandingsView {
            heading: format!("Standings after round {round}"),
            teams: self.team_table(Some(round)),
            ..standings
        })
    }

    /// Of those who played on one day of a drop-in event.
    pub fn standings_of_day(&self, day: usize) -> Option<StandingsView> {
        let tournament = self.tournament;
        tournament.rounds().get(&day).filter(|_| tournament.rules().period == Period::Day)?;
        let table = tournament.table_of_games(day..=day);
        let played: HashSet<_> =
            table.rows.iter().filter(|row| !row.cells.is_empty()).map(|row| row.id).collect();
        let mut standings =
            self.standings_from(&tournament.standings(&table), Some(day), usize::MAX);
        standings.retain(|id| played.contains(&id));
        self.hide_places(&mut standings);
        Some(StandingsView { heading: format!("Standings for day {day}"), ..standings })
    }

    fn standings_from(
        &self,
        standings: &Standings,
        day: Option<usize>,
        last_rank: usize,
    ) -> StandingsView {
        let (tournament, table, play) =
            (self.tournament, standings.table(), self.derived.progress());
        let (measure, has_values) = (standings.measure(), self.tournament.rules().has_values());
        let per_cent = if matches!(measure, Measure::Percentage { .. }) { "%" } else { "" };
        let mut columns = standings.tie_breaks().to_vec();
        columns.retain(|tie_break| !tie_break.is_direct_encounter());
        if standings.tie_breaks() == TieBreak::DEFAULT {
            columns.truncate(DEFAULT_COLUMNS);
        }
        let owing: HashSet<_> = play.owed.iter().flat_map(|game| game.players()).collect();
        let row = |line: &Line| {
            let exit = play
                .exits
                .get(line.player.0)
                .copied()
                .flatten()
                .filter(|&round| round > 0)
                .map(|round| format!("out in round {round}"));
            let id = table[line.player].id;
            let value = |&tie_break| or_blank(standings.value(line.player, tie_break));
            let star = |is_indicative| if is_indicative { "*" } else { "" };
            let season = standings.keizer().map(|season| season.line(line.player));
            StandingRow {
                id,
                rank: line.rank,
                is_shared: line.is_shared,
                name: self.names.of(id).to_owned(),
                details: String::new(),
                rating: or_blank(table[line.player].rating),
                points: line.points,
                total: total(standings, line),
                wins: season.map_or(0, |it| it.wins),
                percentage: season.and_then(|it| it.percentage()),
                score: if let Some(season) = season {
                    season.score.to_string()
                } else if measure == Measure::Points {
                    line.points.to_string()
                } else {
                    format!("{}{per_cent}", line.score.shown)
                },
                games: table[line.player]
                    .cells
                    .iter()
                    .filter(|cell| matches!(cell, Cell::Played { .. }))
                    .count(),
                values: columns.iter().map(value).collect(),
                whites: line.whites,
                blacks: line.blacks,
                performance: (line.performance)
                    .map_or_else(String::new, |it| format!("{it}{}", star(it.is_indicative))),
                is_on_tie_break: line.decided_by.is_some(),
                is_earned: standings.is_earned(line.player),
                decision: line.decided_by.map(decision).unwrap_or_default(),
                run: Run::of(&table[line.player].cells),
                movement: 0,
                remarks: self
                    .remarks(id, line, &columns, owing.contains(&id))
                    .chain(exit)
                    .collect(),
            }
        };
        StandingsView {
            heading: self.standings_heading(),
            is_provisional: !play.owed.is_empty(),
            has_values,
            has_sums: has_values && self.last_place.is_none(),
            measure: match measure {
                _ if has_values => Some("Keizer score".to_owned()),
                Measure::Points => None,
                Measure::Percentage { .. } => Some("Score".to_owned()),
                Measure::Best(games) => Some(format!("Best {games}")),
            },
            days: (tournament.rules().period == Period::Day)
                .then_some((tournament.rounds().len(), day)),
            scale: scale_name(tournament.settings().scale),
            performance: performance_name(tournament.settings().working_scale()),
            rows: standings
                .lines()
                .iter()
                .take_while(|line| line.rank <= last_rank)
                .map(row)
                .collect(),
            has_indicative: (standings.lines().iter())
                .any(|line| line.performance.is_some_and(|it| it.is_indicative)),
            notes: self.notes(standings),
            teams: None,
            columns,
        }
    }

    fn remarks(
        &self,
        id: EntryId,
        line: &Line,
        columns: &[TieBreak],
        owes: bool,
    ) -> impl Iterator<Item = String> {
        let unseen = line.decided_by.filter(|tie_break| !columns.contains(tie_break));
        let decided = unseen.map(decision);
        let entry = &self.tournament.entries()[&id];
        let is_annulled = entry.exclusion == Some(Exclusion::FromTable);
        let withdrawn = entry.withdrawn.then(|| {
            if is_annulled { "withdrawn, games not counted" } else { "withdrawn" }.to_owned()
        });
        let too_few = (!line.score.has_enough_games).then(|| "too few games".to_owned());
        [withdrawn, too_few, owes.then(|| "game owed".to_owned()), decided].into_iter().flatten()
    }

    fn standings_heading(&self) -> String {
        let (tournament, rounds) = (self.tournament, self.tournament.rounds_counted());
        let play = self.derived.progress();
        match rounds {
            0 => "Standings".to_owned(),
            _ if tournament.status().finished && play.owed.is_empty() => {
                "Final standings".to_owned()
            }
            _ if tournament.status().finished => "Provisional standings".to_owned(),
            _ if tournament.rules().counts_games() => "Standings so far".to_owned(),
            _ if play.unfinished.iter().any(|game| game.round <= rounds) => {
                format!("Standings during round {}", play.round)
            }
            _ => format!("Standings after round {rounds}"),
        }
    }

    fn notes(&self, standings: &Standings) -> Vec<String> {
        let mut notes = Vec::new();
        let owed = self.derived.progress().owed.len();
        if owed > 0 {
            notes.push(format!("Provisional: {} still to be played.", count(owed, "make-up game")));
        }
        if !standings.tie_breaks().is_empty() {
            let names = standings.tie_breaks().iter().map(|tie_break| tie_break.name());
            notes.push(format!("Ties are broken by {}, in that order.", list(names)));
        }
        if self.tournament.rules().has_values() {
            notes.push(
                "A win earns the opponent’s value, which is more the higher they stand.".to_owned(),
            );
        }
        notes.extend(standings.dropped().iter().map(ToString::to_string));
        notes
    }
}
