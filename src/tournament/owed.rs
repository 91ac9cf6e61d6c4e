//! Make-up games, and the ways to end one without playing it.

use serde::{Deserialize, Serialize};

use super::{Action, Bye, GameId, GameView, Reason, Refusal, Report, Tournament};
use crate::chess::{ByeKind, EntryId, GameResult};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settlement {
    /// The games stay owed, and the standings provisional.
    KeepOpen,
    /// Whoever is leaving, or else whoever was away, loses by forfeit.
    Forfeit,
    /// A half-point bye for both.
    HalfEach,
    /// A zero-point bye for both.
    Void,
}

impl Tournament {
    /// Oldest first.
    pub fn owed_games(&self) -> Vec<GameView> {
        let mut owed: Vec<_> = self.games().filter(|game| game.state() == Report::Owed).collect();
        owed.sort_by_key(|game| (game.round, game.board));
        owed
    }

    /// For the games still going at the bell. A stale page cannot reach past the `last_round` it knew.
    pub fn owe_unfinished_games(&mut self, last_round: usize) -> Result<Action, Refusal> {
        if self.is_knockout() {
            return Err(Refusal::NotInThisFormat);
        }
        let unfinished: Vec<_> =
            self.unfinished_games().filter(|game| game.round <= last_round).collect();
        for &game in &unfinished {
            self.update_game(game, |game| game.owed = true);
        }
        Ok(Action::GamesPutOff(unfinished.len()))
    }

    pub fn settle_game(&mut self, id: GameId, settlement: Settlement) -> Result<Action, Refusal> {
        let game = self.game(id)?;
        if game.state() != Report::Owed {
            return Err(Refusal::NotOwed);
        }
        self.settle(game, settlement, None);
        Ok(Action::Settled { round: self.round_to_name(game), players: game.players(), settlement })
    }

    pub(super) fn settle(&mut self, game: GameView, how: Settlement, leaver: Option<EntryId>) {
        match how {
            Settlement::KeepOpen => self.update_game(game, |game| game.owed = true),
            Settlement::HalfEach => self.replace_with_byes(game, ByeKind::HalfPoint),
            Settlement::Void => self.replace_with_byes(game, ByeKind::ZeroPoint),
            Settlement::Forfeit => {
                let at_fault = |player| match leaver {
                    Some(leaver) => player == leaver,
                    None => self.is_away((game.round, player)),
                };
                let result = match game.players().map(at_fault) {
                    [true, true] => GameResult::DoubleForfeit,
                    [false, true] => GameResult::ForfeitWin(game.color_of(game.white)),
                    [true, false] => GameResult::ForfeitWin(game.color_of(game.black)),
                    [false, false] => return self.replace_with_byes(game, ByeKind::HalfPoint),
                };
                self.update_game(game, |game| game.result = Some(result));
            }
        }
    }

    fn replace_with_byes(&mut self, game: GameView, kind: ByeKind) {
        // A bye covers a whole match, so one game of two gets the result that scores the same.
        let stands = |other: GameView| other.id != game.id && other.state() != Report::Owed;
        if self.games_with(game).any(stands) {
            let result = if kind == ByeKind::HalfPoint {
                GameResult::Draw
            } else {
                GameResult::DoubleForfeit
            };
            return self.update_game(game, |game| game.result = Some(result));
        }
        if self.is_drop_in() && kind == ByeKind::HalfPoint {
            self.update_sitting(game.pairing, |sitting| sitting.unplayed = true);
            return self.update_game(game, |game| game.result = Some(GameResult::Draw));
        }
        self.pairings.remove(&game.pairing);
        for player in game.players().into_iter().filter(|_| game.sitting.is_none()) {
            self.byes.insert(
                (game.round, player),
                Bye { kind, reason: Reason::Settled(game.opponent_of(player)) },
            );
        }
    }
}
