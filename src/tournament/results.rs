//! Results as people report them, and entering one.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Action, GameId, GameView, Refusal, Tournament};
use crate::chess::{EntryId, GameResult};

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
    /// Who won, over the board or by forfeit.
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
    /// Enters, corrects or clears a game's result, in any format. `seen` is what the sender's page
    /// showed: if the game has changed since, they are asked. Unless they `insist`, they are also
    /// asked before later games that depend on it are taken back.
    pub fn enter_result(
        &mut self,
        id: GameId,
        report: Report,
        seen: Report,
        insist: bool,
    ) -> Result<Action, Refusal> {
        let (game, action) = (self.game(id)?, self.write_result(id, report, seen)?);
        let later = if insist { Vec::new() } else { self.way().overtaken_games() };
        if later.is_empty() {
            Ok(action)
        } else {
            Err(Refusal::UndoesGames { game: Box::new(game), report, later })
        }
    }

    /// The same for a helper. Whether a game is owed is not a result, and so not theirs to say.
    pub fn enter_helpers_result(
        &mut self,
        id: GameId,
        report: Report,
        seen: Report,
    ) -> Result<Action, Refusal> {
        let report = match report {
            Report::Owed => return Err(Refusal::NotAResult),
            Report::Playing if self.game(id)?.owed => Report::Owed,
            report => report,
        };
        self.enter_result(id, report, seen, false)
    }

    fn write_result(
        &mut self,
        id: GameId,
        report: Report,
        seen: Report,
    ) -> Result<Action, Refusal> {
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
            Report::HalfOnly(_) | Report::DoubleLoss if !self.rules().has_matches() => {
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
            });
        }
        if !self.rules().can_clear_results && report == Report::Playing && was != report {
            return Err(Refusal::BoardWasFreed);
        }
        if !self.rules().allows_owed_games && report == Report::Owed {
            return Err(Refusal::NotInThisFormat);
        }
        if was != report {
            self.pairings.entry(game.pairing).and_modify(|pairing| pairing.through = None);
            self.update_occupancy(game.pairing, |occupancy| occupancy.unplayed = false);
        }
        self.update_game(game, |game| {
            game.is_unrated &= game.result == result;
            (game.result, game.owed) = (result, owed);
        });
        let (round, board) = (self.round_to_name(game), self.board_in_the_room(game));
        Ok(Action::Reported { round, board, players: game.players(), was, now: report })
    }
}
