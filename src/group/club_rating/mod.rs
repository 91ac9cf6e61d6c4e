//! The club rating: Glicko, one game at a time, comparing the players of one group.
//!
//! It is never stored. It is a fold over the games, so a correction flows through to later ones.

mod change;
mod improvement;

use std::{cmp::Reverse, collections::HashMap, hash::Hash};

pub use change::{Change, FLOOR, Limit, Strength};
pub use improvement::Improvement;
use jiff::civil::Date;

use crate::chess::{Color, Outcome, Rating};

/// How many games it takes for a rating to say more about a player than about their start.
pub const SETTLING_GAMES: usize = 10;

/// A game won, drawn or lost over the board. `Player` is whatever tells players apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<Player> {
    pub date: Date,
    /// White, then Black.
    pub players: [Player; 2],
    /// Their official four-digit ratings. Only that of a player's first game counts.
    pub official: [Option<Rating>; 2],
    /// None for a draw.
    pub winner: Option<Color>,
}

/// Every player's rating, and how each game moved it.
#[derive(Clone, Debug)]
pub struct Ratings<Player> {
    /// In the order of their first games.
    histories: Vec<History<Player>>,
    index_of: HashMap<Player, usize>,
    /// For each game as given, the history of White and of Black, and its place in each.
    places: Vec<[(usize, usize); 2]>,
}

/// One player's games in the order played. There is at least one.
#[derive(Clone, Debug)]
pub struct History<Player> {
    pub player: Player,
    /// The official rating that they started from.
    pub official: Option<Rating>,
    changes: Vec<Change>,
}

impl<Player: Clone + Eq + Hash> Ratings<Player> {
    /// Rates the games by date. Those of one date keep the order in which they are given.
    ///
    /// ```
    /// use nextboard::{chess::Color, group::club_rating::{Game, Ratings}};
    ///
    /// let (date, winner) = (jiff::civil::date(2026, 9, 7), Some(Color::White));
    /// let game = Game { date, players: ["Ada", "Ben"], official: [None; 2], winner };
    /// let ratings = Ratings::new(&[game]);
    /// assert_eq!(ratings.changes(0).map(|change| change.points()), [135, -135]);
    /// ```
    pub fn new(games: &[Game<Player>]) -> Self {
        let places = vec![[(0, 0); 2]; games.len()];
        let mut ratings = Self { histories: Vec::new(), index_of: HashMap::new(), places };
        let mut by_date: Vec<usize> = (0..games.len()).collect();
        by_date.sort_by_key(|&index| games[index].date);
        by_date.into_iter().for_each(|index| ratings.rate(index, &games[index]));
        ratings
    }

    fn rate(&mut self, index: usize, game: &Game<Player>) {
        let sides = [0, 1].map(|side| self.enter(&game.players[side], game.official[side]));
        let before = sides.map(|history| self.histories[history].strength());
        for (side, color) in [Color::White, Color::Black].into_iter().enumerate() {
            let outcome = match game.winner {
                None => Outcome::Draw,
                Some(winner) if winner == color => Outcome::Win,
                Some(_) => Outcome::Loss,
            };
            let changes = &mut self.histories[sides[side]].changes;
            self.places[index][side] = (sides[side], changes.len());
            changes.push(Change::new(index, game.date, outcome, before[side], before[1 - side]));
        }
    }

    /// The index of a player's history, which is begun if this is their first game.
    fn enter(&mut self, player: &Player, official: Option<Rating>) -> usize {
        self.index_of.get(player).copied().unwrap_or_else(|| {
            self.index_of.insert(player.clone(), self.histories.len());
            self.histories.push(History { player: player.clone(), official, changes: Vec::new() });
            self.histories.len() - 1
        })
    }

    /// Whether no game has been rated.
    pub fn is_empty(&self) -> bool {
        self.histories.is_empty()
    }

    /// A player's rating and games. None for someone who has not played.
    pub fn of(&self, player: &Player) -> Option<&History<Player>> {
        self.index_of.get(player).map(|&index| &self.histories[index])
    }

    /// What a game did for White and for Black. `game` is its index among those given.
    pub fn changes(&self, game: usize) -> [&Change; 2] {
        self.places[game].map(|(history, place)| &self.histories[history].changes[place])
    }

    /// The rating list: highest first, and then by `name`.
    pub fn list<Name: Ord>(&self, name: impl Fn(&Player) -> Name) -> Vec<&History<Player>> {
        let mut list: Vec<_> = self.histories.iter().collect();
        list.sort_by_cached_key(|history| (Reverse(history.rating()), name(&history.player)));
        list
    }
}

impl<Player> History<Player> {
    /// The rating after the latest game.
    pub fn rating(&self) -> i32 {
        self.strength().rating
    }

    /// What each game did, earliest first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether there have been too few games to go by. An official rating is never provisional.
    pub fn is_provisional(&self) -> bool {
        self.official.is_none() && self.changes.len() < SETTLING_GAMES
    }

    fn strength(&self) -> Strength {
        self.changes.last().map_or_else(|| Strength::at_first(self.official), |last| last.after)
    }
}
