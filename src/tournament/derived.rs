//! What many pages need and only a pass over the whole tournament can give. Each part is worked
//! out when first asked for and then kept, so that a page costs no more than what it shows.

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use foldhash::{HashMap, HashMapExt};
use jiff::civil::Date;

use super::{
    Activity, DropIn, GameView, Knockout, Moment, NameStyle, Names, NextStep, PairingId, Patch,
    Period, TeamResults, Teams, Tournament,
};
use crate::{
    chess::{Crosstable, EntryId, Points, Seed},
    planner::Sitting,
    standings::Standings,
};

const LATEST_RESULTS: usize = 6;

/// The parts worked out so far. It belongs to one tournament, which must not change.
#[derive(Default)]
pub struct DerivedCache {
    field: Arc<FieldCache>,
    table: OnceLock<Crosstable>,
    standings: OnceLock<Standings>,
    previous_ranks: OnceLock<Option<RanksAfter>>,
    /// The same from an earlier revision, if no result that it counts has changed since.
    inherited_ranks: Option<RanksAfter>,
    running_totals: OnceLock<Vec<Vec<Points>>>,
    teams: OnceLock<Option<TeamResults>>,
    index: OnceLock<Index>,
    progress: OnceLock<Progress>,
    room: Mutex<Option<Arc<Queue>>>,
}

/// The parts that no result changes, and that one revision can therefore hand on to the next.
#[derive(Default)]
struct FieldCache {
    full_names: OnceLock<Names>,
    short_names: OnceLock<Names>,
    seeds: OnceLock<HashMap<EntryId, Seed>>,
    has_schools: OnceLock<bool>,
    room_boards: OnceLock<HashMap<(usize, usize), usize>>,
}

/// A tournament together with what has been worked out from it.
#[derive(Clone, Copy)]
pub struct Derived<'a> {
    pub tournament: &'a Tournament,
    cache: &'a DerivedCache,
}

/// Each seed's rank at the end of a round.
#[derive(Clone)]
struct RanksAfter {
    round: usize,
    ranks: Arc<[usize]>,
}

/// Pairings in the order they were made.
struct Index {
    all: Vec<PairingId>,
    by_player: HashMap<EntryId, Vec<PairingId>>,
    by_round: HashMap<usize, Vec<PairingId>>,
}

/// How far play has got.
pub struct Progress {
    pub round: usize,
    pub planned_rounds: usize,
    pub next_step: NextStep,
    pub boards_in_round: usize,
    pub boards_still_playing: usize,
    pub results: usize,
    /// 0 if there is none.
    pub latest_round_with_a_result: usize,
    /// The latest first.
    pub latest_results: Vec<GameView>,
    pub unfinished: Vec<GameView>,
    pub owed: Vec<GameView>,
    /// In a knockout, the round in which each seed went out.
    pub exits: Vec<Option<usize>>,
    /// Empty with no timetable.
    pub sittings: Vec<Sitting>,
}

/// Who is doing what in drop-in play. Until the next change or the next day only the waits grow.
struct Queue {
    day: Date,
    at: i64,
    queue: Vec<(EntryId, i64)>,
    activities: HashMap<EntryId, Activity>,
}

impl DerivedCache {
    /// A cache for the tournament after a change, with what that leaves as it was.
    pub fn after(&self, patch: &Patch) -> Self {
        let known = self.previous_ranks.get().unwrap_or(&self.inherited_ranks).clone();
        let is_untouched = |known: &RanksAfter| {
            let mut changed = patch.pairings.iter().filter_map(|(_, row)| row.after.as_ref());
            patch.changes_only_results() && changed.all(|pairing| pairing.round > known.round)
        };
        let field = if patch.keeps_the_field() { self.field.clone() } else { Arc::default() };
        Self { field, inherited_ranks: known.filter(is_untouched), ..Self::default() }
    }

    /// Pairs the cache with the tournament that it belongs to.
    pub fn of<'a>(&'a self, tournament: &'a Tournament) -> Derived<'a> {
        Derived { tournament, cache: self }
    }
}

impl<'a> Derived<'a> {
    /// What everyone is called.
    pub fn names(self, style: NameStyle) -> &'a Names {
        let kept = match style {
            NameStyle::Full => &self.cache.field.full_names,
            NameStyle::Short => &self.cache.field.short_names,
        };
        kept.get_or_init(|| self.tournament.names(style))
    }

    /// A player's place in the ranking.
    pub fn seed(self, player: EntryId) -> Option<Seed> {
        self.cache.field.seeds.get_or_init(|| self.tournament.seeds()).get(&player).copied()
    }

    /// Whether any player has a school.
    pub fn has_schools(self) -> bool {
        *self.cache.field.has_schools.get_or_init(|| self.tournament.has_schools())
    }

    /// In a knockout with no timetable, the board on which a round's numbered game is played.
    pub fn room_board(self, round: usize, game: usize) -> Option<usize> {
        let all = || self.tournament.knockout().into_iter().flat_map(Knockout::room_boards);
        self.cache.field.room_boards.get_or_init(|| all().collect()).get(&(round, game)).copied()
    }

    /// The crosstable of the published rounds.
    pub fn table(self) -> &'a Crosstable {
        let tournament = self.tournament;
        self.cache.table.get_or_init(|| tournament.crosstable(tournament.published_rounds()))
    }

    /// The standings as they are now.
    pub fn standings(self) -> &'a Standings {
        let tournament = self.tournament;
        self.cache.standings.get_or_init(|| tournament.standings(&tournament.standings_table()))
    }

    /// The matches, the teams' standings and the board prizes, in a team tournament.
    pub fn teams(self) -> Option<&'a TeamResults> {
        self.cache.teams.get_or_init(|| self.tournament.teams().map(Teams::results)).as_ref()
    }

    /// The standings at the end of an earlier round, where rows line up in rounds.
    pub fn standings_after(self, round: usize) -> Standings {
        let mut table = self.standings().table().clone();
        for row in &mut table.rows {
            row.cells.truncate(round * self.tournament.rules().games_per_round);
        }
        self.tournament.standings(&table)
    }

    /// Each seed's rank before the latest round that has a result. `None` until there are two such
    /// rounds, and where tables list games.
    pub fn previous_ranks(self) -> Option<&'a [usize]> {
        let previous = self.cache.previous_ranks.get_or_init(|| {
            let round = self.progress().latest_round_with_a_result.saturating_sub(1);
            if round == 0 || self.tournament.rules().counts_games() {
                return None;
            }
            self.cache.inherited_ranks.clone().filter(|known| known.round == round).or_else(|| {
                let standings = self.standings_after(round);
                let ranks = standings.table().seeds().map(|seed| standings.line(seed).rank);
                Some(RanksAfter { round, ranks: ranks.collect() })
            })
        });
        previous.as_ref().map(|it| &*it.ranks)
    }

    /// A player's points before a round, or in drop-in play as they are now.
    pub fn points_before(self, round: usize, player: EntryId) -> Points {
        let totals = self.cache.running_totals.get_or_init(|| running_totals(self.table()));
        let Some(totals) = self.seed(player).map(|seed| &totals[seed.0]) else {
            return Points::ZERO;
        };
        if self.tournament.rules().period == Period::Day {
            totals[totals.len() - 1]
        } else if self.tournament.rules().counts_games() {
            totals[self.games_of(player).filter(|game| game.round < round).count()]
        } else {
            totals[(round - 1) * self.tournament.rules().games_per_round]
        }
    }

    /// A player's score before a round as pages show it: their points, or their Keizer score.
    pub fn score_before(self, round: usize, player: EntryId) -> String {
        let season = self.tournament.rules().has_values().then(|| self.standings().keizer());
        match season.flatten().zip(self.seed(player)) {
            Some((season, seed)) => season.score_after(round - 1, seed).to_string(),
            None => self.points_before(round, player).to_string(),
        }
    }

    /// A player's games in the published rounds.
    pub fn games_of(self, player: EntryId) -> impl Iterator<Item = GameView> + 'a {
        let published = self.tournament.published_rounds();
        let pairings = self.index().by_player.get(&player).map_or(&[][..], Vec::as_slice);
        self.games(pairings).filter(move |game| game.round <= published)
    }

    /// The games of one round, published or not, in board order.
    pub fn boards(self, round: usize) -> Vec<GameView> {
        let pairings = self.index().by_round.get(&round).map_or(&[][..], Vec::as_slice);
        let mut games: Vec<_> = self.games(pairings).collect();
        games.sort_by_key(|game| game.board);
        games
    }

    /// The games of every pairing from the one at `place` on.
    pub fn games_from(self, place: usize) -> impl Iterator<Item = GameView> + 'a {
        self.games(self.index().all.get(place..).unwrap_or_default())
    }

    /// How far play has got.
    pub fn progress(self) -> &'a Progress {
        self.cache.progress.get_or_init(|| Progress::of(self.tournament))
    }

    /// Those waiting in drop-in play, the head first, each with the seconds waited.
    pub fn queue(self, now: Moment) -> Vec<(EntryId, i64)> {
        let (room, later) = self.room(now);
        room.queue.iter().map(|&(player, seconds)| (player, seconds + later)).collect()
    }

    /// How many are waiting in drop-in play.
    pub fn queue_length(self, now: Moment) -> usize {
        self.room(now).0.queue.len()
    }

    /// What a player is doing in drop-in play.
    pub fn activity(self, player: EntryId, now: Moment) -> Activity {
        let (room, later) = self.room(now);
        match room.activities.get(&player) {
            Some(&Activity::Waiting { place, seconds }) => {
                Activity::Waiting { place, seconds: seconds + later }
            }
            Some(&other) => other,
            None => Activity::Away,
        }
    }

    /// With the seconds that its waits have grown by since.
    fn room(self, now: Moment) -> (Arc<Queue>, i64) {
        let (drop_in, day) = (self.tournament.drop_in(), now.date());
        let mut kept = self.cache.room.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|room| room.day != day);
        let room = kept.get_or_insert_with(|| {
            let (queue, activities) =
                drop_in.map(|way| (way.queue(now), way.activities(now))).unwrap_or_default();
            Arc::new(Queue { day, at: now.seconds, queue, activities })
        });
        (
            room.clone(),
            if drop_in.is_some_and(DropIn::is_paused) { 0 } else { now.seconds - room.at },
        )
    }

    fn index(self) -> &'a Index {
        self.cache.index.get_or_init(|| Index::of(self.tournament))
    }

    fn games(self, pairings: &'a [PairingId]) -> impl Iterator<Item = GameView> + 'a {
        pairings.iter().flat_map(move |id| self.tournament.pairings[id].views(*id))
    }
}

impl Index {
    fn of(tournament: &Tournament) -> Self {
        let all = tournament.pairings.keys().copied().collect();
        let mut index = Self { all, by_player: HashMap::new(), by_round: HashMap::new() };
        for (&id, pairing) in &tournament.pairings {
            index.by_round.entry(pairing.round).or_default().push(id);
            for player in [pairing.white, pairing.black] {
                index.by_player.entry(player).or_default().push(id);
            }
        }
        index
    }
}

impl Progress {
    fn of(tournament: &Tournament) -> Self {
        let round = tournament.current_round();
        let unfinished: Vec<_> = tournament.unfinished_games().collect();
        // In drop-in play a game from an earlier day still holds its board.
        let has_days = tournament.rules().period == Period::Day;
        let of_round = unfinished.iter().filter(|game| has_days || game.round == round);
        let mut still_playing: Vec<_> = of_round.map(|game| game.pairing).collect();
        still_playing.dedup();

        let mut results: Vec<_> = tournament.games().filter(|game| game.result.is_some()).collect();
        results.sort_by_key(|game| Reverse((game.occupancy.map(|s| s.ended_at), game.id)));
        Self {
            round,
            planned_rounds: tournament.planned_rounds(),
            next_step: tournament.next_step(),
            boards_in_round: tournament.pairings.values().filter(|p| p.round == round).count(),
            boards_still_playing: still_playing.len(),
            results: results.len(),
            latest_round_with_a_result: results.iter().map(|game| game.round).max().unwrap_or(0),
            latest_results: results.iter().take(LATEST_RESULTS).copied().collect(),
            unfinished,
            owed: tournament.owed_games(),
            exits: tournament.knockout().map_or(Vec::new(), Knockout::exits),
            sittings: tournament.timetable().map_or(Vec::new(), |table| table.sittings().collect()),
        }
    }
}

/// For each seed, their points before each of their games and then after the last.
fn running_totals(table: &Crosstable) -> Vec<Vec<Points>> {
    let totals = table.rows.iter().map(|row| {
        let after_each = row.cells.iter().scan(Points::ZERO, |total, &cell| {
            *total += table.scoring.points(cell);
            Some(*total)
        });
        [Points::ZERO].into_iter().chain(after_each).collect()
    });
    totals.collect()
}
