//! All that a group's pages need of one tournament, so that they need not load it whole.

use std::{borrow::Cow, collections::BTreeMap, ops::RangeInclusive};

use foldhash::HashMap;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{
    chess::{
        ByeKind, Cell, Color, Details, EntryId, GameResult, MemberId, Outcome, Points, Rating, Row,
        Scale, Scoring, limits, teams::Unit,
    },
    standings::teams::Line,
    tournament::{Absence, Derived, GameView, Period, Reason, Report, Teams, Tournament},
};

/// A tournament as its group sees it. It holds no player's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub name: String,
    pub is_finished: bool,
    /// The make-up games still to be played.
    pub owed: usize,
    /// The last place that the public may see.
    pub public_places: Option<usize>,
    /// The day of its first game.
    pub first_day: Option<Date>,
    /// The day of its last game so far.
    pub last_day: Option<Date>,
    /// Whether its places go by points, as a Keizer season's do not.
    pub goes_by_points: bool,
    pub has_teams: bool,
    /// How many players there are, members or not, or else how many teams.
    pub field: usize,
    /// The members among them, erased or not, in the order of their ids.
    pub entrants: Vec<Entrant>,
    /// In the order in which they were paired.
    pub games: Vec<DigestedGame>,
}

/// One member's part in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub member: MemberId,
    pub entry: EntryId,
    /// Their school, year and labels at the time.
    pub details: Details,
    /// On the four-digit scale.
    pub official: Option<Rating>,
    /// As 1, ½ and 0, whatever the tournament's own scoring.
    pub points: Points,
    /// Those of them that count in a season's table.
    pub season_points: Points,
    /// The part of those that came from byes and forfeits, with the day of each.
    pub unplayed_points: Vec<(Date, Points)>,
    pub games: usize,
    pub wins: usize,
    /// The team that they had a board for, whose place is theirs.
    pub team: Option<String>,
    pub rank: usize,
    pub is_shared: bool,
    /// They left for another section, and so have no place.
    pub has_moved: bool,
    /// The tournament is over, and they have earned one of its top places.
    pub is_on_podium: bool,
    /// Each day on which they were expected, and whether they came.
    pub attendance: BTreeMap<Date, bool>,
}

/// A game that was won, drawn or lost over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DigestedGame {
    pub played_on: Date,
    pub paired_on: Date,
    pub round: usize,
    /// White and Black, as indices of entrants. `None` is someone who is no member.
    pub players: [Option<usize>; 2],
    /// None for a draw.
    pub winner: Option<Color>,
    pub is_unrated: bool,
}

impl Digest {
    /// Works out the standings, and so takes time in step with the tournament's size.
    pub fn of(derived: Derived) -> Self {
        let (tournament, entrants) = (derived.tournament, entrants(derived));
        let index: HashMap<_, _> = entrants.iter().map(|each| each.entry).zip(0..).collect();
        let mut played: Vec<_> = tournament.games().filter(was_played).collect();
        // In drop-in play boards are used again, and the games come in the order called.
        played.sort_by_key(|game| (game.round, game.occupancy.is_none().then_some(game.board)));
        let games: Vec<_> = (played.into_iter())
            .map(|game| DigestedGame {
                played_on: tournament.played_on(game),
                paired_on: tournament.rounds()[&game.round].paired_on,
                round: game.round,
                players: game.players().map(|player| index.get(&player).copied()),
                winner: game.state().winner().map(|winner| game.color_of(winner)),
                is_unrated: tournament.pairings()[&game.pairing].games[game.place].is_unrated,
            })
            .collect();
        Self {
            name: tournament.settings().title(),
            is_finished: tournament.status().finished,
            owed: tournament.owed_games().len(),
            public_places: tournament.settings().public_places,
            first_day: games.iter().map(|game| game.played_on).min(),
            last_day: games.iter().map(|game| game.played_on).max(),
            goes_by_points: !tournament.rules().has_values(),
            has_teams: tournament.rules().has_teams,
            field: match tournament.teams() {
                Some(way) => way.state().teams.len(),
                None => tournament.entries().values().filter(|entry| !entry.has_moved).count(),
            },
            entrants,
            games,
        }
    }

    /// Whether any of its games was played on one of these days.
    pub fn has_games_in(&self, days: &RangeInclusive<Date>) -> bool {
        let overlaps = self.first_day <= Some(*days.end()) && self.last_day >= Some(*days.start());
        overlaps && self.games.iter().any(|game| days.contains(&game.played_on))
    }

    /// Those who have won it, alone, jointly or with their team.
    pub fn winners(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|it| it.is_on_podium && it.rank == 1)
    }

    /// Whether an entrant has finished on the podium or in the top half.
    pub fn placed_well(&self, entrant: &Entrant) -> bool {
        entrant.is_on_podium || self.is_finished && 2 * entrant.rank <= self.field
    }

    /// With each entrant's games and points for these days alone, so that a season that has ended
    /// stays as it is. If that leaves any games out, it keeps none of them.
    pub fn within(&self, days: &RangeInclusive<Date>) -> Cow<'_, Self> {
        if [self.first_day, self.last_day].iter().flatten().all(|day| days.contains(day)) {
            return Cow::Borrowed(self);
        }
        let mut entrants = self.entrants.clone();
        for entrant in &mut entrants {
            entrant.unplayed_points.retain(|(day, _)| days.contains(day));
            entrant.season_points = entrant.unplayed_points.iter().map(|(_, points)| *points).sum();
            (entrant.games, entrant.wins) = (0, 0);
        }
        for game in self.games.iter().filter(|game| days.contains(&game.played_on)) {
            for (index, color) in game.players.into_iter().zip([Color::White, Color::Black]) {
                let Some(entrant) = index.map(|index| &mut entrants[index]) else { continue };
                entrant.games += 1;
                entrant.wins += usize::from(game.winner == Some(color));
                entrant.season_points += match game.winner {
                    None => Points::HALF,
                    Some(winner) if winner == color => Points::ONE,
                    Some(_) => Points::ZERO,
                };
            }
        }
        entrants.retain(|it| {
            it.games > 0
                || it.season_points > Points::ZERO
                || it.attendance.range(days.clone()).next().is_some()
        });
        Cow::Owned(Self { name: self.name.clone(), entrants, games: Vec::new(), ..*self })
    }

    /// A member's part in it, if they had one.
    pub fn entrant(&self, member: MemberId) -> Option<&Entrant> {
        let found = self.entrants.binary_search_by_key(&member, |entrant| entrant.member);
        found.ok().map(|index| &self.entrants[index])
    }
}

fn was_played(game: &GameView) -> bool {
    matches!(game.result, Some(GameResult::Win(_) | GameResult::Draw))
        && game.occupancy.is_none_or(|at| !at.unplayed)
}

fn entrants(derived: Derived) -> Vec<Entrant> {
    let (tournament, standings) = (derived.tournament, derived.standings());
    let mut table = tournament.standings_table();
    table.scoring = as_standard(table.scoring);
    let is_settled = tournament.status().finished && tournament.has_places();
    let held_on = days_held(tournament);
    let mut attendance = attendance(tournament, &held_on);
    let entrant = |seed| {
        let row: &Row = &table[seed];
        let (entry, line) = (&tournament.entries()[&row.id], standings.line(seed));
        let played = row.cells.iter().filter_map(|cell| match cell {
            Cell::Played { outcome, .. } => Some(*outcome),
            _ => None,
        });
        let is_high = line.has_place && line.rank <= limits::PODIUM;
        let over_the_board = row.cells.iter().filter(|cell| matches!(cell, Cell::Played { .. }));
        let over_the_board: Points = over_the_board.map(|&cell| table.scoring.points(cell)).sum();
        let unplayed_points = unplayed_points(tournament, row, table.scoring, &held_on);
        Some(Entrant {
            member: entry.member.or(entry.erased_member)?,
            entry: row.id,
            details: entry.details.clone(),
            official: super::rescaled(
                entry.rating,
                tournament.settings().scale,
                Some(Scale::Rating),
            ),
            points: table.points(seed),
            season_points: over_the_board
                + unplayed_points.iter().map(|(_, points)| *points).sum::<Points>(),
            unplayed_points,
            games: played.clone().count(),
            wins: played.filter(|&outcome| outcome == Outcome::Win).count(),
            team: None,
            rank: line.rank,
            is_shared: line.is_shared,
            has_moved: entry.has_moved,
            is_on_podium: is_settled && is_high && standings.is_earned(seed),
            attendance: attendance.remove(&row.id).unwrap_or_default(),
        })
    };
    let mut entrants: Vec<_> = table.seeds().filter_map(entrant).collect();
    entrants.sort_by_key(|entrant| entrant.member);
    if let Some(way) = tournament.teams() {
        place_as_teams(&mut entrants, way, is_settled);
    }
    entrants
}

/// Those who have had a board take their team's place. The rest come after every team.
fn place_as_teams(entrants: &mut [Entrant], way: &Teams, is_settled: bool) {
    let results = way.results();
    let lines: HashMap<_, _> =
        results.standings.lines().iter().map(|it| (results.id(it), it)).collect();
    for entrant in entrants {
        let team =
            way.entries()[&entrant.entry].team.filter(|_| results.fielded.contains(&entrant.entry));
        let line = team.map(|team| lines[&team]);
        let has_scored =
            |line: &&Line| results.table.points(line.team, Unit::GamePoints) > Points::ZERO;
        entrant.team = team.map(|team| way.state().teams[&team].name.clone());
        entrant.rank = line.map_or(lines.len() + 1, |line| line.rank);
        entrant.is_shared = line.is_some_and(|line| line.is_shared);
        // The last of a few teams has won nothing, so the loser of a match is on no podium.
        let is_high = entrant.rank <= limits::PODIUM && entrant.rank < lines.len();
        entrant.is_on_podium = is_settled && is_high && line.filter(has_scored).is_some();
    }
}

/// A Keizer absence has no limit, and a latecomer's byes in a section may stand for games that
/// they played in another, so neither counts.
fn unplayed_points(
    tournament: &Tournament,
    row: &Row,
    scoring: Scoring,
    held_on: &BTreeMap<usize, Date>,
) -> Vec<(Date, Points)> {
    let (rules, is_section) = (tournament.rules(), !tournament.settings().event.name.is_empty());
    let counts = |&(&cell, round): &(&Cell, usize)| match cell {
        Cell::Played { .. } => false,
        Cell::Bye(ByeKind::HalfPoint | ByeKind::FullPoint) => {
            let reason = tournament.byes().get(&(round, row.id)).map(|bye| &bye.reason);
            !(rules.has_values() || is_section && reason == Some(&Reason::JoinedLater))
        }
        _ => true,
    };
    let dated = row.cells.iter().zip(1..).filter(counts).filter_map(|(&cell, round)| {
        let round = if rules.period == Period::Round { round } else { 1 };
        let day =
            held_on.get(&round).or(tournament.rounds().get(&round).map(|it| &it.paired_on))?;
        Some((*day, scoring.points(cell))).filter(|(_, points)| *points > Points::ZERO)
    });
    dated.collect()
}

/// A round was held on the day of its first game, which is what a correction can move.
fn days_held(tournament: &Tournament) -> BTreeMap<usize, Date> {
    let mut held_on = BTreeMap::new();
    for game in tournament.games().filter(|game| was_played(game) && !game.owed) {
        let day = tournament.played_on(game);
        held_on.entry(game.round).and_modify(|first| *first = day.min(*first)).or_insert(day);
    }
    held_on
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

/// Who came on which days. Being there for any part of a day counts.
fn attendance(
    tournament: &Tournament,
    held_on: &BTreeMap<usize, Date>,
) -> HashMap<EntryId, BTreeMap<Date, bool>> {
    let mut days: HashMap<_, BTreeMap<_, _>> = HashMap::default();
    let mut mark = |player: EntryId, day: Date, came: bool| {
        *days.entry(player).or_default().entry(day).or_insert(came) |= came;
    };
    let rules = tournament.rules();
    let day_of =
        |round| held_on.get(&round).copied().unwrap_or(tournament.rounds()[&round].paired_on);
    for game in tournament.games().filter(was_played) {
        // A result that is typed in late does not overrule the register.
        let day = if rules.has_register && !game.owed {
            day_of(game.round)
        } else {
            tournament.played_on(game)
        };
        game.players().into_iter().for_each(|player| mark(player, day, true));
    }
    if rules.has_register {
        for game in tournament.games().filter(|game| game.owed || !was_played(game)) {
            for player in game.players() {
                let has_forfeited = match game.state() {
                    Report::ForfeitWin(winner) => winner != player && !game.owed,
                    Report::DoubleForfeit => !game.owed,
                    _ => false,
                };
                let is_away = has_forfeited || tournament.is_away((game.round, player));
                mark(player, day_of(game.round), !is_away);
            }
        }
        let published = tournament.published_rounds();
        for (&(round, player), bye) in tournament.byes() {
            let absence = tournament.absences().get(&(round, player)).copied();
            let is_expected = absence.is_some()
                || bye.kind == ByeKind::Pairing
                || matches!(
                    bye.reason,
                    Reason::Settled(_) | Reason::Unopposed(_) | Reason::Reserve
                );
            if round <= published && is_expected && bye.reason != Reason::JoinedLater {
                mark(player, day_of(round), !absence.is_some_and(Absence::is_away));
            }
        }
    } else if rules.has_queue() {
        // Only today's check-in is kept, so a day without a game counts as a day away.
        for (player, own) in &mut days {
            let first = own.keys().next().copied();
            let last =
                own.keys().next_back().copied().filter(|_| tournament.entries()[player].withdrawn);
            for &day in held_on
                .values()
                .filter(|&&day| Some(day) > first && last.is_none_or(|last| day < last))
            {
                own.entry(day).or_insert(false);
            }
        }
    }
    days
}
