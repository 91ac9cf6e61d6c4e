//! Drop-in play: the player who has waited longest gets the best opponent who is free.

mod choice;

use std::collections::{BTreeSet, HashMap};

pub(crate) use choice::{ColorRule, Lapse, Preference};
pub use choice::{Obstacle, Why};

use super::swiss::club::{AvoidEntry, Schoolmates, Strength};
use crate::chess::{Color, EntryId, Points, Scoring, Seed};

/// Games that joint leaders must each have played before they count as such.
const LEADERS_GAMES: usize = 3;

/// Everything that the choice of the next game depends on.
#[derive(Clone, Debug)]
pub struct Hall {
    scoring: Scoring,
    /// By seed.
    players: Vec<Player>,
    avoided: HashMap<(Seed, Seed), Strength>,
    pub schoolmates: Schoolmates,
    /// Longest wait first.
    pub queue: Vec<Waiting>,
    /// Everyone who could still be given a game today: waiting, playing or on a break.
    pub here: BTreeSet<Seed>,
    pub games_in_progress: usize,
    /// In seconds.
    pub patience: i64,
    pub wants_close_match: bool,
}

/// A player in the queue, and how long they have been there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiting {
    pub player: Seed,
    pub seconds: i64,
    /// Lower for an earlier arrival, and equal only for those who arrived together.
    pub ticket: i64,
}

#[derive(Clone, Debug)]
struct Player {
    id: EntryId,
    points: Points,
    /// Those with a result.
    games: usize,
    /// Whites less Blacks.
    balance: i32,
    last_color: Option<Color>,
    /// Of the latest game, if that was today.
    last_opponent: Option<Seed>,
    meetings: HashMap<Seed, Meetings>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Meetings {
    count: usize,
    today: bool,
}

/// One player's side of a game that has been called, whether or not it is over.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub player: Seed,
    pub opponent: Seed,
    pub color: Color,
    /// `None` until there is a result, and for a game that does not count for this player.
    pub points: Option<Points>,
    pub today: bool,
}

impl Hall {
    /// Builds the hall from the games so far, with nobody here yet. `ranking` gives the seeds their
    /// ids, and `history` comes oldest first.
    pub fn new(
        scoring: Scoring,
        ranking: &[EntryId],
        history: impl IntoIterator<Item = Played>,
        avoid: &[AvoidEntry],
    ) -> Self {
        let mut players: Vec<_> = ranking.iter().map(|&id| Player::new(id)).collect();
        for side in history {
            players[side.player.0].note(side);
        }
        let mut avoided = HashMap::new();
        for entry in avoid {
            for (&a, &b) in
                entry.players.iter().flat_map(|a| entry.players.iter().map(move |b| (a, b)))
            {
                let strength = avoided.entry((a, b)).or_insert(entry.strength);
                if entry.strength == Strength::Never {
                    *strength = Strength::Never;
                }
            }
        }
        Self {
            scoring,
            players,
            avoided,
            schoolmates: Schoolmates::default(),
            queue: Vec::new(),
            here: BTreeSet::new(),
            games_in_progress: 0,
            patience: 0,
            wants_close_match: false,
        }
    }

    /// Notes a player's last opponent in a game that leaves no history, so that it is not called
    /// again at once.
    pub fn just_left(&mut self, player: Seed, opponent: Seed) {
        self.players[player.0].last_opponent = Some(opponent);
    }

    /// Takes the two out of the queue, ready for the next choice.
    pub fn seat(&mut self, pair: [Seed; 2]) {
        self.queue.retain(|waiting| !pair.contains(&waiting.player));
        self.games_in_progress += 1;
    }

    /// What bars these two outright, if the avoid list or their school does.
    pub fn bar(&self, a: Seed, b: Seed) -> Option<Obstacle> {
        if self.avoided.get(&(a, b)) == Some(&Strength::Never) {
            return Some(Obstacle::Never);
        }
        let Schoolmates { schools, strength } = &self.schoolmates;
        (*strength == Strength::Never && schools.shared_by(a, b))
            .then_some(Obstacle::NeverSchoolmates)
    }

    /// Whether anything bars these two outright.
    pub fn never_meet(&self, a: Seed, b: Seed) -> bool {
        self.bar(a, b).is_some()
    }

    fn player(&self, seed: Seed) -> &Player {
        &self.players[seed.0]
    }

    fn meetings(&self, a: Seed, b: Seed) -> Meetings {
        self.player(a).meetings.get(&b).copied().unwrap_or_default()
    }

    /// Between net scores: points less a draw's for each game, so fast and slow players compare.
    fn gap(&self, a: Seed, b: Seed) -> Points {
        let (a, b, draw) = (self.player(a), self.player(b), self.scoring.draw);
        (a.points + draw * b.games as u32).abs_diff(b.points + draw * a.games as u32)
    }

    fn within_a_point(&self, a: Seed, b: Seed) -> bool {
        self.gap(a, b) <= self.scoring.one_point()
    }

    /// The leaders' points, unless everyone has the same.
    fn leading_points(&self) -> Option<Points> {
        let points = || self.players.iter().map(|player| player.points);
        points().max().filter(|&most| points().any(|other| other < most))
    }
}

impl Player {
    fn new(id: EntryId) -> Self {
        let (last_color, last_opponent, meetings) = (None, None, HashMap::new());
        Self { id, points: Points::ZERO, games: 0, balance: 0, last_color, last_opponent, meetings }
    }

    fn note(&mut self, side: Played) {
        self.points += side.points.unwrap_or_default();
        self.games += usize::from(side.points.is_some());
        self.balance += if side.color == Color::White { 1 } else { -1 };
        self.last_color = Some(side.color);
        self.last_opponent = side.today.then_some(side.opponent);
        let meetings = self.meetings.entry(side.opponent).or_default();
        meetings.count += 1;
        meetings.today |= side.today;
    }

    fn leads_on(&self, points: Option<Points>) -> bool {
        Some(self.points) == points && self.games >= LEADERS_GAMES
    }

    /// The lower, the more this player is due White. Zero before their first game.
    fn color_need(&self) -> (i32, i32) {
        let last = self.last_color.map_or(0, |color| if color == Color::White { 1 } else { -1 });
        (self.balance, last)
    }
}
