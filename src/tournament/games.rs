//! Pairings and their games, and the ways to look them up.

use std::{fmt, num::ParseIntError, str::FromStr};

use foldhash::HashMap;
use jiff::civil::Date;

use super::{Action, Occupancy, Period, Reason, Refusal, Report, Seat, Tournament};
use crate::chess::{ByeKind, Cell, Color, EntryId, GameResult, Points, Scoring, Seed};

/// Names a pairing within its tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PairingId(pub u32);

/// Forms name a game by this and never by its board, which another game may have taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(pub u32);

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Two players at a board, for one game or for several with the colours alternating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub round: usize,
    pub board: usize,
    /// In the first game.
    pub white: EntryId,
    pub black: EntryId,
    pub games: Vec<Game>,
    pub reason: Reason,
    /// The organiser has reversed the colours that `reason` explains.
    pub colors_swapped: bool,
    /// Set in drop-in play, and only there.
    pub occupancy: Option<Occupancy>,
    /// In a knockout, whom the organiser sent through after a draw.
    pub through: Option<EntryId>,
}

/// One game of a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub id: GameId,
    pub result: Option<GameResult>,
    /// Put off as a make-up game. It stays set once played, so clearing the result owes it again.
    pub owed: bool,
    /// It scores as usual, but is not to be rated. It was imported so, or is a
    /// board of a team match that was settled as a draw.
    pub is_unrated: bool,
    /// The day on which it was played. `None` is the day of its round.
    pub played_on: Option<Date>,
}

impl Game {
    /// One that is still to be played.
    pub fn new(id: GameId) -> Self {
        Self { id, result: None, owed: false, is_unrated: false, played_on: None }
    }
}

impl Pairing {
    pub(crate) fn new(
        round: usize,
        board: usize,
        [white, black]: [EntryId; 2],
        games: Vec<Game>,
        reason: Reason,
    ) -> Self {
        Self {
            round,
            board,
            white,
            black,
            games,
            reason,
            colors_swapped: false,
            occupancy: None,
            through: None,
        }
    }

    /// Whether the player is one of the two.
    pub fn includes(&self, player: EntryId) -> bool {
        self.white == player || self.black == player
    }

    /// Whoever won is still the winner.
    pub(super) fn swap_colors(&mut self) {
        (self.white, self.black) = (self.black, self.white);
        self.colors_swapped = !self.colors_swapped;
        for result in self.games.iter_mut().filter_map(|game| game.result.as_mut()) {
            if let GameResult::Win(color)
            | GameResult::ForfeitWin(color)
            | GameResult::HalfOnly(color) = result
            {
                *color = !*color;
            }
        }
    }

    pub(super) fn replace(&mut self, old: EntryId, new: EntryId) {
        *(if self.white == old { &mut self.white } else { &mut self.black }) = new;
        if let Some(occupancy) =
            self.occupancy.as_mut().filter(|occupancy| occupancy.guest == Some(old))
        {
            occupancy.guest = Some(new);
        }
    }

    /// A player's points from each of its games that has a result.
    pub fn points_of(&self, player: EntryId, scoring: &Scoring) -> Vec<Points> {
        let played = self.views(PairingId(0)).filter(|game| game.result.is_some());
        played
            .map(|game| scoring.points(Cell::of_game(Seed(0), game.color_of(player), game.result)))
            .collect()
    }

    pub(super) fn views(&self, id: PairingId) -> impl Iterator<Item = GameView> {
        let sides = [(self.white, self.black), (self.black, self.white)];
        self.games.iter().zip(sides.into_iter().cycle()).enumerate().map(
            move |(place, (game, (white, black)))| GameView {
                id: game.id,
                pairing: id,
                place,
                round: self.round,
                board: self.board,
                white,
                black,
                result: game.result,
                owed: game.owed,
                occupancy: self.occupancy,
            },
        )
    }
}

/// A game together with what it takes from its pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameView {
    pub id: GameId,
    pub pairing: PairingId,
    /// Among its pairing's games, from 0.
    pub place: usize,
    pub round: usize,
    pub board: usize,
    pub white: EntryId,
    pub black: EntryId,
    pub result: Option<GameResult>,
    pub owed: bool,
    pub occupancy: Option<Occupancy>,
}

impl GameView {
    /// Whether the game adds to the player's score, as it does for all but the guest in an extra
    /// game.
    pub fn counts_for(&self, player: EntryId) -> bool {
        self.occupancy.is_none_or(|occupancy| occupancy.guest != Some(player))
    }

    /// The game as the player with `color` had it.
    pub fn cell(&self, color: Color, seeds: &HashMap<EntryId, Seed>) -> Cell {
        if self.occupancy.is_some_and(|occupancy| occupancy.unplayed) {
            return Cell::Bye(ByeKind::HalfPoint);
        }
        Cell::of_game(seeds[&self.player(!color)], color, self.result)
    }

    /// Whether the player is one of the two.
    pub fn includes(&self, player: EntryId) -> bool {
        self.players().contains(&player)
    }

    /// White and then Black.
    pub fn players(&self) -> [EntryId; 2] {
        [self.white, self.black]
    }

    /// Who has this colour.
    pub fn player(&self, color: Color) -> EntryId {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    /// The colour of one of its two players.
    pub fn color_of(&self, player: EntryId) -> Color {
        if player == self.white { Color::White } else { Color::Black }
    }

    /// The other of its two players.
    pub fn opponent_of(&self, player: EntryId) -> EntryId {
        self.player(!self.color_of(player))
    }

    /// Its result, or why it has none.
    pub fn state(&self) -> Report {
        match self.result {
            Some(GameResult::Win(color)) => Report::Win(self.player(color)),
            Some(GameResult::Draw) => Report::Draw,
            Some(GameResult::ForfeitWin(color)) => Report::ForfeitWin(self.player(color)),
            Some(GameResult::DoubleForfeit) => Report::DoubleForfeit,
            Some(GameResult::HalfOnly(color)) => Report::HalfOnly(self.player(color)),
            Some(GameResult::DoubleLoss) => Report::DoubleLoss,
            None if self.owed => Report::Owed,
            None => Report::Playing,
        }
    }
}

impl Tournament {
    fn all_games(&self) -> impl Iterator<Item = GameView> {
        self.pairings.iter().flat_map(|(&id, pairing)| pairing.views(id))
    }

    /// The games of the published rounds, in the order they were made.
    pub fn games(&self) -> impl Iterator<Item = GameView> {
        let published = self.published_rounds();
        self.all_games().filter(move |game| game.round <= published)
    }

    /// The games of one round, published or not, in board order.
    pub fn boards(&self, round: usize) -> Vec<GameView> {
        let pairings = self.pairings.iter().filter(|(_, pairing)| pairing.round == round);
        let mut games: Vec<_> = pairings.flat_map(|(&id, pairing)| pairing.views(id)).collect();
        games.sort_by_key(|game| game.board);
        games
    }

    /// Each board's first game in one round, in board order.
    pub fn first_games(&self, round: usize) -> Vec<GameView> {
        self.boards(round).into_iter().filter(|game| game.place == 0).collect()
    }

    /// All the games at a game's board, itself included.
    pub fn games_with(&self, game: GameView) -> impl Iterator<Item = GameView> {
        self.pairings.get(&game.pairing).into_iter().flat_map(move |all| all.views(game.pairing))
    }

    /// A game, published or not, or a refusal if it has gone.
    pub fn game(&self, id: GameId) -> Result<GameView, Refusal> {
        self.all_games().find(|game| game.id == id).ok_or(Refusal::GameIsGone)
    }

    /// The round to name in the log, which does not name days.
    pub(super) fn round_to_name(&self, game: GameView) -> Option<usize> {
        (self.rules().period == Period::Round).then_some(game.round)
    }

    pub(super) fn pairing_at(&self, (round, player): Seat) -> Option<PairingId> {
        let seated = |pairing: &Pairing| pairing.round == round && pairing.includes(player);
        self.pairings.iter().find(|(_, pairing)| seated(pairing)).map(|(&id, _)| id)
    }

    pub(super) fn update_occupancy(&mut self, id: PairingId, update: impl FnOnce(&mut Occupancy)) {
        self.pairings.get_mut(&id).and_then(|pairing| pairing.occupancy.as_mut()).map(update);
    }

    pub(super) fn update_game(&mut self, view: GameView, update: impl FnOnce(&mut Game)) {
        let games = self.pairings.get_mut(&view.pairing).map(|pairing| &mut pairing.games);
        if let Some(game) = games.into_iter().flatten().find(|game| game.id == view.id) {
            update(game);
        }
    }

    /// Reverses a pairing's colours, or those of its whole team match. `white` is who had White on
    /// the sender's page, so that pressing twice does not swap back.
    pub fn swap_colors(&mut self, id: GameId, white: EntryId) -> Result<Action, Refusal> {
        let view = self.game(id)?;
        match self.teams().and_then(|way| way.match_of(view)) {
            _ if view.white != white => {}
            Some(id) => self.teams_mut()?.swap_sides(id)?,
            None => drop(self.pairings.entry(view.pairing).and_modify(Pairing::swap_colors)),
        }
        Ok(Action::ColorsSwapped {
            round: self.round_to_name(view),
            white: view.black,
            black: view.white,
        })
    }
}
