//! One member's play over a period, for their page and their report.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    ops::RangeInclusive,
};

use jiff::civil::Date;

use super::{
    club_rating::Change,
    digest::Entrant,
    ledger::{Competition, Ledger, Occasion},
};
use crate::chess::{Color, MemberId, Outcome, TournamentId};

/// How many of their latest sessions say whether someone has been away lately.
pub const RECENT_SESSIONS: usize = 4;
/// Missing this many of those is worth a word.
pub const WORRYING_ABSENCES: usize = 2;

/// What a member did on some days.
pub struct Story<'a> {
    /// Earliest first.
    pub games: Vec<OwnGame<'a>>,
    /// Each day on which they were expected, and whether they came.
    pub attendance: BTreeMap<Date, bool>,
    /// The tournaments that they were entered in, the latest first.
    pub appearances: Vec<(&'a Competition, &'a Entrant)>,
}

/// A game as one of its players had it.
#[derive(Clone, Copy)]
pub struct OwnGame<'a> {
    pub day: Date,
    pub occasion: Occasion,
    pub color: Color,
    /// `None` for someone who is no member.
    pub opponent: Option<MemberId>,
    pub outcome: Outcome,
    /// What it did to their rating, if it was rated.
    pub change: Option<&'a Change>,
}

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Tally {
    /// How many were played.
    pub fn games(&self) -> usize {
        self.won + self.drawn + self.lost
    }

    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.won += 1,
            Outcome::Draw => self.drawn += 1,
            Outcome::Loss => self.lost += 1,
        }
    }
}

impl<'a> Story<'a> {
    /// A member's story over these days.
    pub fn of(ledger: &'a Ledger, member: MemberId, days: &RangeInclusive<Date>) -> Self {
        let games = ledger.games_in(days).iter().filter_map(|game| {
            let side = game.players.iter().position(|&player| player == Some(member))?;
            let color = [Color::White, Color::Black][side];
            Some(OwnGame {
                day: game.day,
                occasion: game.occasion,
                color,
                opponent: game.players[1 - side],
                outcome: match game.winner {
                    None => Outcome::Draw,
                    Some(winner) if winner == color => Outcome::Win,
                    Some(_) => Outcome::Loss,
                },
                change: ledger.changes(game).map(|both| both[side]),
            })
        });
        let events = ledger.events_in(days).rev().filter(|event| !event.is_copy());
        let appearances = events.filter_map(|event| Some((event, event.digest.entrant(member)?)));
        Self {
            games: games.collect(),
            attendance: ledger.attendance(member, days),
            appearances: appearances.collect(),
        }
    }

    /// How many of the period's games were in one tournament of the `ledger`.
    pub fn games_in(&self, ledger: &Ledger, tournament: TournamentId) -> usize {
        let is_in_it = |game: &&OwnGame| matches!(game.occasion, Occasion::Tournament { event, .. } if ledger.events()[event].id == tournament);
        self.games.iter().filter(is_in_it).count()
    }

    /// All their games.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.games.iter().for_each(|game| tally.add(game.outcome));
        tally
    }

    /// On how many days they came.
    pub fn days_present(&self) -> usize {
        self.attendance.values().filter(|&&came| came).count()
    }

    /// What their rated games did, earliest first.
    pub fn changes(&self) -> Vec<&'a Change> {
        self.games.iter().filter_map(|game| game.change).collect()
    }

    /// Of their games that ended so, the one against the opponent who was then rated highest.
    pub fn best(&self, outcome: Outcome) -> Option<&OwnGame<'a>> {
        let games = self.games.iter().filter(|game| game.outcome == outcome);
        games.max_by_key(|game| game.change.map(|change| change.opponent.rating))
    }

    /// Their record against each member, the most often played first.
    pub fn opponents(&self) -> Vec<(MemberId, Tally)> {
        let mut records: HashMap<_, Tally> = HashMap::new();
        for game in &self.games {
            if let Some(opponent) = game.opponent {
                records.entry(opponent).or_default().add(game.outcome);
            }
        }
        let mut records = Vec::from_iter(records);
        records.sort_by_key(|(opponent, tally)| (Reverse(tally.games()), *opponent));
        records
    }

    /// The most games that they won in a row.
    pub fn longest_run(&self) -> usize {
        self.games.split(|game| game.outcome != Outcome::Win).map(<[_]>::len).max().unwrap_or(0)
    }
}

/// How many of someone's latest sessions they missed, if that is enough to mention.
pub fn missed_lately(attendance: &BTreeMap<Date, bool>) -> Option<usize> {
    let missed = attendance.values().rev().take(RECENT_SESSIONS).filter(|&&came| !came).count();
    (missed >= WORRYING_ABSENCES).then_some(missed)
}
