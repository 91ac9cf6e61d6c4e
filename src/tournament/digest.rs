//! What many pages need and only a pass over the whole tournament can give. Each part is worked
//! out when first asked for and then kept, so that a page costs no more than what it shows.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use jiff::civil::Date;

use super::{Activity, GameView, Moment, NameStyle, Names, NextStep, PairingId, Tournament};
use crate::{
    chess::{Crosstable, EntryId, Points, Seed},
    planner::Sitting,
    standings::Standings,
};

const LATEST_RESULTS: usize = 6;

/// The parts worked out so far. It belongs to one tournament, which must not change.
#[derive(Default)]
pub struct Memo {
    full_names: OnceLock<Names>,
    short_names: OnceLock<Names>,
    seeds: OnceLock<HashMap<EntryId, Seed>>,
    table: OnceLock<Crosstable>,
    standings: OnceLock<Standings>,
    running_totals: OnceLock<Vec<Vec<Points>>>,
    index: OnceLock<Index>,
    play: OnceLock<Play>,
    room: Mutex<Option<Arc<Room>>>,
}

#[derive(Clone, Copy)]
pub struct Digest<'a> {
    pub tournament: &'a Tournament,
    memo: &'a Memo,
}

/// Pairings in the order they were made.
struct Index {
    all: Vec<PairingId>,
    by_player: HashMap<EntryId, Vec<PairingId>>,
    by_round: HashMap<usize, Vec<PairingId>>,
}

/// How far play has got.
pub struct Play {
    pub round: usize,
    pub planned_rounds: usize,
    pub next_step: NextStep,
    pub boards_in_round: usize,
    pub boards_still_playing: usize,
    pub results: usize,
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
struct Room {
    day: Date,
    at: i64,
    queue: Vec<(EntryId, i64)>,
    activities: HashMap<EntryId, Activity>,
}

impl Memo {
    pub fn of<'a>(&'a self, tournament: &'a Tournament) -> Digest<'a> {
        Digest { tournament, memo: self }
    }
}

impl<'a> Digest<'a> {
    pub fn names(self, style: NameStyle) -> &'a Names {
        let kept = match style {
            NameStyle::Full => &self.memo.full_names,
            NameStyle::Short => &self.memo.short_names,
        };
        kept.get_or_init(|| self.tournament.names(style))
    }

    pub fn seed(self, player: EntryId) -> Option<Seed> {
        self.memo.seeds.get_or_init(|| self.tournament.seeds()).get(&player).copied()
    }

    /// Of the published rounds.
    pub fn table(self) -> &'a Crosstable {
        let tournament = self.tournament;
        self.memo.table.get_or_init(|| tournament.crosstable(tournament.published_rounds()))
    }

    pub fn standings(self) -> &'a Standings {
        let tournament = self.tournament;
        self.memo.standings.get_or_init(|| tournament.standings(&tournament.standings_table()))
    }

    /// A player's points before a round, or as they are now where tables list games.
    pub fn points_before(self, round: usize, player: EntryId) -> Points {
        let totals = self.memo.running_totals.get_or_init(|| running_totals(self.table()));
        let Some(totals) = self.seed(player).map(|seed| &totals[seed.0]) else {
            return Points::ZERO;
        };
        if self.tournament.counts_games_not_rounds() {
            totals[totals.len() - 1]
        } else {
            totals[(round - 1) * self.tournament.games_per_round()]
        }
    }

    /// In the published rounds.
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

    pub fn play(self) -> &'a Play {
        self.memo.play.get_or_init(|| Play::of(self.tournament))
    }

    /// The head first, each with the seconds waited.
    pub fn queue(self, now: Moment) -> Vec<(EntryId, i64)> {
        let (room, later) = self.room(now);
        room.queue.iter().map(|&(player, seconds)| (player, seconds + later)).collect()
    }

    pub fn queue_length(self, now: Moment) -> usize {
        self.room(now).0.queue.len()
    }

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
    fn room(self, now: Moment) -> (Arc<Room>, i64) {
        let (tournament, day) = (self.tournament, now.local.date());
        let mut kept = self.memo.room.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|room| room.day != day);
        let room = kept.get_or_insert_with(|| {
            let (queue, activities) = (tournament.queue(now), tournament.activities(now));
            Arc::new(Room { day, at: now.seconds, queue, activities })
        });
        (room.clone(), if tournament.is_paused() { 0 } else { now.seconds - room.at })
    }

    fn index(self) -> &'a Index {
        self.memo.index.get_or_init(|| Index::of(self.tournament))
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

impl Play {
    fn of(tournament: &Tournament) -> Self {
        let round = tournament.current_round();
        let unfinished: Vec<_> = tournament.unfinished_games().collect();
        let of_round = unfinished.iter().filter(|game| game.round == round);
        let mut still_playing: Vec<_> = of_round.map(|game| game.pairing).collect();
        still_playing.dedup();

        let mut results: Vec<_> = tournament.games().filter(|game| game.result.is_some()).collect();
        results.sort_by_key(|game| Reverse((game.sitting.map(|s| s.ended_at), game.id)));
        Self {
            round,
            planned_rounds: tournament.planned_rounds(),
            next_step: tournament.next_step(),
            boards_in_round: tournament.pairings.values().filter(|p| p.round == round).count(),
            boards_still_playing: still_playing.len(),
            results: results.len(),
            latest_results: results.iter().take(LATEST_RESULTS).copied().collect(),
            unfinished,
            owed: tournament.owed_games(),
            exits: if tournament.is_knockout() { tournament.exits() } else { Vec::new() },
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
