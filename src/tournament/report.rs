//! Results as people report them, and entering one.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Action, GameId, GameView, NameStyle, Names, Refusal, Tournament};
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
}
