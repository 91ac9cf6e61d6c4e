//! The day on which each game was played.

use jiff::civil::Date;

use super::{Action, GameId, GameView, Pairing, PairingId, Refusal, Tournament};
use crate::patch::Rows;

impl Tournament {
    /// The day on which a game was played, which is its round's unless it has one of its own.
    pub fn played_on(&self, game: GameView) -> Date {
        let own = self.pairings[&game.pairing].games[game.place].played_on;
        own.unwrap_or(self.rounds[&game.round].paired_on)
    }

    /// Dates the results that have been entered since `before`. A correction keeps its day, even
    /// if it is made by clearing the result and entering another.
    pub fn date_results(&mut self, before: &Self, today: Date) {
        for (id, pairing) in &mut self.pairings {
            let Some(earlier) = before.pairings.get(id) else { continue };
            for (game, was) in pairing.games.iter_mut().zip(&earlier.games) {
                if game.result.is_some() == was.result.is_some() {
                    continue;
                }
                let of_round = self.rounds[&pairing.round].paired_on;
                game.played_on = if game.result.is_some() {
                    let kept = game.played_on.filter(|_| !was.owed);
                    kept.or((today != of_round).then_some(today))
                } else {
                    // A result that is cleared on its own day was a slip, and says nothing.
                    let day = game.played_on.unwrap_or(of_round);
                    (day != today && !game.owed).then_some(day)
                };
            }
        }
    }

    /// Corrects the days on which some games were played.
    pub fn correct_dates(&mut self, days: &[(GameId, Date)]) -> Result<Action, Refusal> {
        let mut corrected = 0;
        for &(id, day) in days {
            let game = self.game(id)?;
            if game.result.is_some() && self.played_on(game) != day {
                self.update_game(game, |game| game.played_on = Some(day));
                corrected += 1;
            }
        }
        Ok(Action::DatesCorrected(corrected))
    }

    /// Gives a patch the days that its games have had since, from an upgrade or a correction, so
    /// that they do not stand in the way of Undo.
    pub(super) fn add_later_dates(&self, rows: &mut Rows<PairingId, Pairing>) {
        for (id, row) in rows {
            let Some((after, now)) = row.after.as_mut().zip(self.pairings.get(id)) else {
                continue;
            };
            for (written, now) in after.games.iter_mut().zip(&now.games) {
                if written.result.is_none() || written.played_on.is_some() {
                    continue;
                }
                written.played_on = now.played_on;
                let before = row.before.iter_mut().flat_map(|before| &mut before.games);
                for game in before.filter(|game| game.id == now.id && game.result.is_some()) {
                    game.played_on = game.played_on.or(now.played_on);
                }
            }
        }
    }
}
