//! Make-up games, and the ways to end one without playing it.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Action, Bye, GameId, GameView, Moment, Reason, Refusal, Report, Tournament};
use crate::chess::{ByeKind, EntryId, GameResult};

/// What becomes of games that are not going to be played now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Settlement {
    /// The games stay owed, and the standings provisional.
    KeepOpen,
    /// Whoever is leaving, or else whoever was away, loses by forfeit.
    Forfeit,
    /// A half-point bye for both.
    HalfEach,
    /// A zero-point bye for both.
    Void,
    /// As void, and the games that the leaver did play are left out of the table too.
    Annul,
}

impl Tournament {
    /// The make-up games still to be played, oldest first.
    pub fn owed_games(&self) -> Vec<GameView> {
        let mut owed: Vec<_> = self.games().filter(|game| game.state() == Report::Owed).collect();
        owed.sort_by_key(|game| (game.round, game.board));
        owed
    }

    /// Puts off the games still going at the bell. A stale page cannot reach past the `last_round`
    /// it knew.
    pub fn owe_unfinished_games(
        &mut self,
        last_round: usize,
        now: Moment,
    ) -> Result<Action, Refusal> {
        if !self.rules().allows_owed_games {
            return Err(Refusal::NotInThisFormat);
        }
        // Or the boards that this frees would fill again.
        self.way_mut().hold_play(now)?;
        let unfinished: Vec<_> =
            self.unfinished_games().filter(|game| game.round <= last_round).collect();
        for &game in &unfinished {
            self.update_game(game, |game| game.owed = true);
        }
        Ok(Action::GamesPutOff(unfinished.len()))
    }

    /// Ends an owed game without play.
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
            Settlement::Void | Settlement::Annul => {
                self.replace_with_byes(game, ByeKind::ZeroPoint)
            }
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
        // A board of a team match keeps its players, too.
        let has_teams = self.rules().has_teams;
        if has_teams || self.games_with(game).any(stands) {
            let result = if kind == ByeKind::HalfPoint {
                GameResult::Draw
            } else {
                GameResult::DoubleForfeit
            };
            let is_unrated = has_teams && result == GameResult::Draw;
            return self
                .update_game(game, |it| (it.result, it.is_unrated) = (Some(result), is_unrated));
        }
        if game.occupancy.is_some() && kind == ByeKind::HalfPoint {
            self.update_occupancy(game.pairing, |occupancy| occupancy.unplayed = true);
            return self.update_game(game, |game| game.result = Some(GameResult::Draw));
        }
        self.pairings.remove(&game.pairing);
        for player in game.players().into_iter().filter(|_| game.occupancy.is_none()) {
            self.byes.insert(
                (game.round, player),
                Bye { kind, reason: Reason::Settled(game.opponent_of(player)) },
            );
        }
    }
}
