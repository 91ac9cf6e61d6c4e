//! Players who withdraw, and those who come back.

use super::{Action, Exclusion, GameView, Refusal, Settlement, Tournament};
use crate::chess::EntryId;

impl Tournament {
    /// Stops pairing a player. It asks for a `settlement` if they still have games to play.
    pub fn withdraw(
        &mut self,
        id: EntryId,
        settlement: Option<Settlement>,
    ) -> Result<Action, Refusal> {
        self.entry_mut(id)?.withdrawn = true;
        let scheduled = self.rules().leaver_has_games;
        let (played, unplayed): (Vec<_>, Vec<_>) =
            self.games().filter(|game| game.includes(id)).partition(|game| game.result.is_some());
        let outstanding: Vec<GameView> =
            unplayed.into_iter().filter(|game| game.owed || scheduled).collect();
        if !outstanding.is_empty() {
            let games = outstanding.len();
            let can_annul = scheduled && (1..games).contains(&played.len());
            let settlement =
                settlement.ok_or(Refusal::LeavesGames { player: id, games, can_annul })?;
            for game in outstanding {
                self.settle(game, settlement, Some(id));
            }
            if settlement == Settlement::Annul && can_annul {
                self.entry_mut(id)?.exclusion = Some(Exclusion::FromTable);
            }
        }
        if let Some(draft) = self.draft() {
            self.unseat((draft, id));
        }
        Ok(Action::Withdrew(id))
    }

    /// Pairs a player who had withdrawn again. In a draw they get back the games that they lost by
    /// leaving, as far as those can still be played.
    pub fn bring_back(&mut self, id: EntryId) -> Result<Action, Refusal> {
        let entry = self.entry_mut(id)?;
        if entry.is_erased() {
            return Err(Refusal::PlayerIsGone);
        }
        entry.has_moved = false;
        if std::mem::take(&mut entry.withdrawn) {
            let was_outside = entry.exclusion.take() == Some(Exclusion::FromDraw);
            if was_outside {
                self.fit_draw_to_field()?;
            } else {
                self.way_mut().readmit(id)?;
            }
        }
        Ok(Action::CameBack(id))
    }
}
