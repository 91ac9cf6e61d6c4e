//! Games and their results.

use std::{collections::HashMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Action, NameStyle, Names, Reason, Refusal, Seat, Sitting, Tournament};
use crate::tournament::{ByeKind, Cell, Color, EntryId, GameResult, Points, Scoring, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PairingId(pub u32);

/// Forms name a game by this and never by its board, which another game may have taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(pub u32);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Two players at a board, for one game or for several with the colours alternating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub sitting: Option<Sitting>,
    /// In a knockout, whom the organiser sent through after a draw.
    pub through: Option<EntryId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    pub result: Option<GameResult>,
    /// Put off as a make-up game. It stays set once played, so clearing the result owes it again.
    pub owed: bool,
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
            sitting: None,
            through: None,
        }
    }

    pub fn includes(&self, player: EntryId) -> bool {
        self.white == player || self.black == player
    }

    pub(super) fn replace(&mut self, old: EntryId, new: EntryId) {
        *(if self.white == old { &mut self.white } else { &mut self.black }) = new;
        if let Some(sitting) = self.sitting.as_mut().filter(|sitting| sitting.guest == Some(old)) {
            sitting.guest = Some(new);
        }
    }

    /// From each game that has a result.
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
                sitting: self.sitting,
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
    pub sitting: Option<Sitting>,
}

impl GameView {
    /// False only for the guest in an extra game.
    pub fn counts_for(&self, player: EntryId) -> bool {
        self.sitting.is_none_or(|sitting| sitting.guest != Some(player))
    }

    pub fn cell(&self, color: Color, seeds: &HashMap<EntryId, Seed>) -> Cell {
        if self.sitting.is_some_and(|sitting| sitting.unplayed) {
            return Cell::Bye(ByeKind::HalfPoint);
        }
        Cell::of_game(seeds[&self.player(!color)], color, self.result)
    }

    pub fn includes(&self, player: EntryId) -> bool {
        self.players().contains(&player)
    }

    pub fn players(&self) -> [EntryId; 2] {
        [self.white, self.black]
    }

    pub fn player(&self, color: Color) -> EntryId {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    pub fn color_of(&self, player: EntryId) -> Color {
        if player == self.white { Color::White } else { Color::Black }
    }

    pub fn opponent_of(&self, player: EntryId) -> EntryId {
        self.player(!self.color_of(player))
    }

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

/// The state of a game as people report it. It names the winner, not the colour, so it stays true
/// if the colours are swapped before it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Playing,
    Owed,
    Win(EntryId),
    Draw,
    ForfeitWin(EntryId),
    DoubleForfeit,
    HalfOnly(EntryId),
    DoubleLoss,
}

impl Report {
    pub fn winner(self) -> Option<EntryId> {
        match self {
            Self::Win(winner) | Self::ForfeitWin(winner) => Some(winner),
            Self::Playing
            | Self::Owed
            | Self::Draw
            | Self::DoubleForfeit
            | Self::HalfOnly(_)
            | Self::DoubleLoss => None,
        }
    }

    pub fn words(self, [first, second]: [EntryId; 2], names: &Names) -> String {
        let loser = |winner| names.of(if winner == first { second } else { first });
        let (first, second) = (names.of(first), names.of(second));
        match self {
            Self::Playing => format!("{first} and {second} have no result"),
            Self::Owed => format!("{first} and {second} owe a make-up game"),
            Self::Win(winner) => format!("{} beat {}", names.of(winner), loser(winner)),
            Self::Draw => format!("{first} drew with {second}"),
            Self::ForfeitWin(winner) => {
                format!("{} won by forfeit against {}", names.of(winner), loser(winner))
            }
            Self::DoubleForfeit => format!("{first} and {second} both forfeited"),
            Self::HalfOnly(player) => {
                format!("{} scored ½–0 against {}", names.of(player), loser(player))
            }
            Self::DoubleLoss => format!("{first} and {second} played, and both lost"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Playing => f.write_str("playing"),
            Self::Owed => f.write_str("owed"),
            Self::Win(winner) => write!(f, "win-{winner}"),
            Self::Draw => f.write_str("draw"),
            Self::ForfeitWin(winner) => write!(f, "forfeit-{winner}"),
            Self::DoubleForfeit => f.write_str("double-forfeit"),
            Self::HalfOnly(player) => write!(f, "half-{player}"),
            Self::DoubleLoss => f.write_str("double-loss"),
        }
    }
}

impl FromStr for Report {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let winner = text.rsplit('-').next().and_then(|id| id.parse().ok()).map(EntryId);
        let wins = winner
            .into_iter()
            .flat_map(|id| [Self::Win(id), Self::ForfeitWin(id), Self::HalfOnly(id)]);
        wins.chain([Self::Playing, Self::Owed, Self::Draw, Self::DoubleForfeit, Self::DoubleLoss])
            .find(|report| report.to_string() == text)
            .ok_or(Refusal::NotAResult)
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
        let mut games: Vec<_> = self.all_games().filter(|game| game.round == round).collect();
        games.sort_by_key(|game| game.board);
        games
    }

    /// The same, with each board's first game alone.
    pub fn first_games(&self, round: usize) -> Vec<GameView> {
        self.boards(round).into_iter().filter(|game| game.place == 0).collect()
    }

    /// All the games at a game's board, itself included.
    pub fn games_with(&self, game: GameView) -> impl Iterator<Item = GameView> {
        self.pairings.get(&game.pairing).into_iter().flat_map(move |all| all.views(game.pairing))
    }

    pub fn game(&self, id: GameId) -> Result<GameView, Refusal> {
        self.all_games().find(|game| game.id == id).ok_or(Refusal::GameIsGone)
    }

    /// The round to name in the log: none in drop-in play.
    pub(super) fn round_to_name(&self, game: GameView) -> Option<usize> {
        (!self.is_drop_in()).then_some(game.round)
    }

    pub(super) fn pairing_at(&self, (round, player): Seat) -> Option<PairingId> {
        let seated = |pairing: &Pairing| pairing.round == round && pairing.includes(player);
        self.pairings.iter().find(|(_, pairing)| seated(pairing)).map(|(&id, _)| id)
    }

    pub(super) fn update_game(&mut self, view: GameView, update: impl FnOnce(&mut Game)) {
        let games = self.pairings.get_mut(&view.pairing).map(|pairing| &mut pairing.games);
        if let Some(game) = games.into_iter().flatten().find(|game| game.id == view.id) {
            update(game);
        }
    }

    /// `seen` is what the sender's page showed. If the game has changed since, they are asked.
    pub fn report(&mut self, id: GameId, report: Report, seen: Report) -> Result<Action, Refusal> {
        let game = self.game(id)?;
        if game.round > self.published_rounds() {
            return Err(Refusal::StillADraft(game.round));
        }
        let color = |winner| game.includes(winner).then(|| game.color_of(winner));
        let color = |winner| color(winner).ok_or(Refusal::NotAResult);
        let (result, owed) = match report {
            Report::Playing => (None, false),
            Report::Owed => (None, true),
            Report::Win(winner) => (Some(GameResult::Win(color(winner)?)), game.owed),
            Report::Draw => (Some(GameResult::Draw), game.owed),
            Report::ForfeitWin(winner) => (Some(GameResult::ForfeitWin(color(winner)?)), game.owed),
            Report::DoubleForfeit => (Some(GameResult::DoubleForfeit), game.owed),
            Report::HalfOnly(_) | Report::DoubleLoss if !self.has_matches() => {
                return Err(Refusal::NotInThisFormat);
            }
            Report::HalfOnly(player) => (Some(GameResult::HalfOnly(color(player)?)), game.owed),
            Report::DoubleLoss => (Some(GameResult::DoubleLoss), game.owed),
        };
        let was = game.state();
        if was != seen && was != report {
            return Err(Refusal::NewerResult {
                game: Box::new(GameView { board: self.board_in_the_room(game), ..game }),
                report,
                names: self.names(NameStyle::Full),
            });
        }
        if self.is_drop_in() && report == Report::Playing && was != report {
            return Err(Refusal::BoardWasFreed);
        }
        if self.is_knockout() && report == Report::Owed {
            return Err(Refusal::NotInThisFormat);
        }
        if was != report {
            self.pairings.entry(game.pairing).and_modify(|pairing| pairing.through = None);
            self.update_sitting(game.pairing, |sitting| sitting.unplayed = false);
        }
        self.update_game(game, |game| (game.result, game.owed) = (result, owed));
        let (round, board) = (self.round_to_name(game), self.board_in_the_room(game));
        Ok(Action::Reported { round, board, players: game.players(), was, now: report })
    }

    /// Whoever won is still the winner. `white` is who had White on the sender's page, so that
    /// pressing twice does not swap back.
    pub fn swap_colors(&mut self, id: GameId, white: EntryId) -> Result<Action, Refusal> {
        let view = self.game(id)?;
        if let Some(pairing) = self.pairings.get_mut(&view.pairing).filter(|_| view.white == white)
        {
            (pairing.white, pairing.black) = (pairing.black, pairing.white);
            pairing.colors_swapped = !pairing.colors_swapped;
            for result in pairing.games.iter_mut().filter_map(|game| game.result.as_mut()) {
                if let GameResult::Win(color)
                | GameResult::ForfeitWin(color)
                | GameResult::HalfOnly(color) = result
                {
                    *color = !*color;
                }
            }
        }
        Ok(Action::ColorsSwapped {
            round: self.round_to_name(view),
            white: view.black,
            black: view.white,
        })
    }
}
