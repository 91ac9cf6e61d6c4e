//! Who gets the free board, against whom, and with which colour.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Hall, Waiting};
use crate::{
    chess::{EntryId, Points, Seed},
    pairing::Board,
};

/// The game chosen for a free board, with what the choice rested on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub board: Board,
    pub why: Why,
}

/// What the choice rested on. It is stored with the game, so it holds only ids, numbers and codes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    /// The one whose turn it was, then the opponent chosen for them.
    pub(crate) players: [EntryId; 2],
    pub(crate) seconds_waited: i64,
    /// How many ahead in the queue had no suitable opponent.
    pub(crate) passed_over: usize,
    pub(crate) lapse: Option<Lapse>,
    pub(crate) meetings: usize,
    pub(crate) gap: Points,
    /// `None` if there was no other opponent.
    pub(crate) preference: Option<Preference>,
    /// A partner on the avoid list who would otherwise have been chosen, or was all the same.
    pub(crate) partner: Option<EntryId>,
    /// The partner is a schoolmate, and is not on the avoid list.
    #[serde(default)]
    pub(crate) is_schoolmate: bool,
    pub(crate) white: EntryId,
    pub(crate) color_rule: ColorRule,
}

/// Why a second meeting in a day, or a wide gap, stopped being a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lapse {
    Patience,
    NoGameInProgress,
    MetEveryone,
}

/// What makes one opponent better than another, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Preference {
    FewestMeetings,
    ClosestScore,
    OppositeColorNeed,
    LongestWait,
    NearestRanking,
}

/// The rule that decided who has White in a drop-in game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ColorRule {
    HadItLess,
    HadBlackLast,
    WaitedLonger,
}

/// The first thing that keeps two players from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Never,
    JustPlayed,
    MetToday,
    Gap,
    AvoidList,
    NeverSchoolmates,
    Schoolmates,
}

/// An opponent, measured by each [`Preference`]. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    meetings: usize,
    gap: Points,
    color_clash: i32,
    ticket: i64,
    distance: usize,
    player: Seed,
}

impl Candidate {
    fn beats_on(self, other: Self) -> Preference {
        if self.meetings != other.meetings {
            Preference::FewestMeetings
        } else if self.gap != other.gap {
            Preference::ClosestScore
        } else if self.color_clash != other.color_clash {
            Preference::OppositeColorNeed
        } else if self.ticket != other.ticket {
            Preference::LongestWait
        } else {
            Preference::NearestRanking
        }
    }
}

/// One waiting player's view of the others.
struct Seeker<'a> {
    hall: &'a Hall,
    waiting: Waiting,
    /// Set once neither a second meeting nor a gap is a bar.
    lapse: Option<Lapse>,
    has_met_everyone: bool,
}

impl Hall {
    /// The game for the next free board, if any suitable pair is waiting.
    pub fn next_call(&self) -> Option<Call> {
        let mut turns = self.queue.iter().enumerate();
        turns.find_map(|(passed_over, &waiting)| self.seeker(waiting).call(passed_over))
    }

    /// The pair that the coach's "Pair anyway" would seat, and what is holding it back.
    pub fn held_pair(&self) -> Option<([Seed; 2], Obstacle)> {
        self.queue.iter().find_map(|&waiting| {
            let seeker = self.seeker(waiting);
            let allowed =
                seeker.others().filter(|other| !self.never_meet(waiting.player, other.player));
            let best = allowed.map(|other| seeker.measure(other)).min_by_key(|best| {
                (seeker.obstacle(best.player) == Some(Obstacle::JustPlayed), *best)
            })?;
            let obstacle = seeker
                .obstacle(best.player)
                .or(seeker.wish(best.player))
                .unwrap_or(Obstacle::AvoidList);
            Some(([waiting.player, best.player], obstacle))
        })
    }

    /// What would keep `other` from being chosen for `player` now.
    pub fn obstacle(&self, player: Seed, other: Seed) -> Option<Obstacle> {
        let waiting = self.queue.iter().find(|waiting| waiting.player == player);
        let seeker =
            self.seeker(waiting.copied().unwrap_or(Waiting { player, seconds: 0, ticket: 0 }));
        seeker.obstacle(other).or(seeker.wish(other))
    }

    /// The best of `others` for `player`, whatever the patience.
    pub fn best_among(&self, player: Seed, others: impl Iterator<Item = Seed>) -> Option<Seed> {
        let seeker = self.seeker(Waiting { player, seconds: 0, ticket: 0 });
        let allowed = others.filter(|&other| !self.never_meet(player, other));
        let measured =
            allowed.map(|player| seeker.measure(Waiting { player, seconds: 0, ticket: 0 }));
        measured
            .min_by_key(|other| (self.obstacle(player, other.player).is_some(), *other))
            .map(|best| best.player)
    }

    /// Gives two players their colours. `first` is the one who has waited longer.
    pub fn board_for(&self, first: Seed, second: Seed) -> Board {
        self.colors(first, second).0
    }

    fn colors(&self, first: Seed, second: Seed) -> (Board, ColorRule) {
        let [ours, theirs] = [first, second].map(|seed| self.player(seed).color_need());
        let rule = match (ours.0 == theirs.0, ours.1 == theirs.1) {
            (false, _) => ColorRule::HadItLess,
            (true, false) => ColorRule::HadBlackLast,
            (true, true) => ColorRule::WaitedLonger,
        };
        let (white, black) = if ours <= theirs { (first, second) } else { (second, first) };
        (Board { white, black }, rule)
    }

    fn seeker(&self, waiting: Waiting) -> Seeker<'_> {
        let player = waiting.player;
        let lapse = if self.games_in_progress == 0 {
            Some(Lapse::NoGameInProgress)
        } else {
            (waiting.seconds >= self.patience).then_some(Lapse::Patience)
        };
        let is_dealt_with = |&other: &Seed| {
            other == player || self.meetings(player, other).today || self.never_meet(player, other)
        };
        Seeker { hall: self, waiting, lapse, has_met_everyone: self.here.iter().all(is_dealt_with) }
    }
}

impl Seeker<'_> {
    fn others(&self) -> impl Iterator<Item = Waiting> {
        self.hall.queue.iter().copied().filter(|other| other.player != self.waiting.player)
    }

    /// What keeps the player from `other` if possible. The avoid list comes first.
    fn wish(&self, other: Seed) -> Option<Obstacle> {
        let (hall, player) = (self.hall, self.waiting.player);
        if hall.avoided.contains_key(&(player, other)) {
            Some(Obstacle::AvoidList)
        } else {
            hall.schoolmates.schools.shared_by(player, other).then_some(Obstacle::Schoolmates)
        }
    }

    fn is_partner(&self, other: Seed) -> bool {
        self.wish(other).is_some()
    }

    /// `None` for a suitable opponent.
    fn obstacle(&self, other: Seed) -> Option<Obstacle> {
        let (hall, player, is_strict) = (self.hall, self.waiting.player, self.lapse.is_none());
        let came_from = |a, b| hall.player(a).last_opponent == Some(b);
        if let Some(bar) = hall.bar(player, other) {
            Some(bar)
        } else if came_from(player, other) && came_from(other, player) {
            Some(Obstacle::JustPlayed)
        } else if is_strict && !self.has_met_everyone && hall.meetings(player, other).today {
            Some(Obstacle::MetToday)
        } else if is_strict && hall.wants_close_match && !hall.within_a_point(player, other) {
            Some(Obstacle::Gap)
        } else {
            None
        }
    }

    fn measure(&self, other: Waiting) -> Candidate {
        let (hall, player) = (self.hall, self.waiting.player);
        let side = |seed| match hall.player(seed).color_need().cmp(&(0, 0)) {
            Ordering::Less => -1,
            Ordering::Equal => 0,
            Ordering::Greater => 1,
        };
        Candidate {
            meetings: hall.meetings(player, other.player).count,
            gap: hall.gap(player, other.player),
            color_clash: side(player) * side(other.player),
            ticket: other.ticket,
            distance: player.0.abs_diff(other.player.0),
            player: other.player,
        }
    }

    fn call(&self, passed_over: usize) -> Option<Call> {
        let suitable = self.others().filter(|other| self.obstacle(other.player).is_none());
        let mut candidates: Vec<_> = suitable.map(|other| self.measure(other)).collect();
        let first = *candidates.iter().min()?;
        let partner = Some(first.player).filter(|&best| self.is_partner(best));
        if let Some(partner) = partner {
            candidates = self.instead_of(partner, candidates)?;
        }
        let best = *candidates.iter().min()?;
        let runner_up = candidates.iter().filter(|&&other| other != best).min();
        let (hall, player) = (self.hall, self.waiting.player);
        let (board, color_rule) = hall.colors(player, best.player);
        let id = |seed| hall.player(seed).id;
        let why = Why {
            players: [id(player), id(best.player)],
            seconds_waited: self.waiting.seconds,
            passed_over,
            lapse: self.lapse_needed_for(best.player),
            meetings: best.meetings,
            gap: best.gap,
            preference: runner_up.map(|&other| best.beats_on(other)),
            partner: partner.map(id),
            is_schoolmate: partner.is_some_and(|it| self.wish(it) == Some(Obstacle::Schoolmates)),
            white: id(board.white),
            color_rule,
        };
        Some(Call { board, why })
    }

    /// The candidates to choose from when the best is an "if possible" partner. `None` passes the
    /// player over.
    fn instead_of(&self, partner: Seed, candidates: Vec<Candidate>) -> Option<Vec<Candidate>> {
        let (hall, player) = (self.hall, self.waiting.player);
        let lead = hall.leading_points();
        let leads = |seed| hall.player(seed).leads_on(lead);
        let are_joint_leaders = leads(player) && leads(partner);
        let close_enough = |wish: Option<Obstacle>| {
            let will_do = |other: &Candidate| {
                self.wish(other.player) == wish
                    && hall.within_a_point(player, other.player)
                    && (!are_joint_leaders || Some(hall.player(other.player).points) == lead)
            };
            let found: Vec<_> = candidates.iter().copied().filter(will_do).collect();
            (!found.is_empty()).then_some(found)
        };
        let must_play = are_joint_leaders || self.lapse.is_some();
        let last_resort =
            || close_enough(Some(Obstacle::Schoolmates)).unwrap_or(candidates.clone());
        close_enough(None).or_else(|| must_play.then(last_resort))
    }

    fn lapse_needed_for(&self, other: Seed) -> Option<Lapse> {
        let (hall, player) = (self.hall, self.waiting.player);
        let is_too_far = hall.wants_close_match && !hall.within_a_point(player, other);
        match hall.meetings(player, other).today {
            true if self.has_met_everyone && !is_too_far => Some(Lapse::MetEveryone),
            met_today => self.lapse.filter(|_| met_today || is_too_far),
        }
    }
}
