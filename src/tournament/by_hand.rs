//! Changes to a round made by hand, in a draft or after publishing.

use super::{Absence, Action, Bye, Idle, Reason, Refusal, Seat, Tournament};
use crate::{chess::EntryId, pairing::swiss::club::Breach};

impl Tournament {
    /// Makes one more board and moves no other. In a published round a broken rule is refused
    /// until `insist`; a draft shows its warnings on the page instead.
    pub fn pair_by_hand(
        &mut self,
        round: usize,
        pair: [EntryId; 2],
        insist: bool,
    ) -> Result<Action, Refusal> {
        self.judge()?;
        let published = self.rounds.get(&round).ok_or(Refusal::RoundIsGone(round))?.published;

        self.require_two_players(pair)?;
        if published {
            self.call_up(round, pair)?;
        } else {
            pair.iter().for_each(|&player| self.take_into_draft((round, player)));
        }
        let (board, breaches) = self.judge()?.judge_pair(round, pair);
        if published && !insist && !breaches.is_empty() {
            return Err(Refusal::BreaksRules { round, pair, breaches });
        }
        self.seat_pairs(round, [(board, Reason::ByHand)]);
        Ok(Action::PairedByHand { round, players: board })
    }

    /// Frees two idle players of a published round. An opponent left behind gets a bye if they are
    /// here, and is otherwise marked away.
    fn call_up(&mut self, round: usize, pair: [EntryId; 2]) -> Result<(), Refusal> {
        let boards = self.boards(round);
        let games = pair.map(|player| boards.iter().find(|game| game.includes(player)));
        let idleness = [0, 1].map(|side| self.idleness((round, pair[side]), games[side]));
        if let Some(busy) = idleness.iter().position(Option::is_none) {
            return Err(Refusal::AlreadyHasAGame { player: pair[busy], round });
        }
        for (player, game) in pair.into_iter().zip(games) {
            let Some(game) = game.filter(|game| !pair.contains(&game.opponent_of(player))) else {
                continue;
            };
            let left = (round, game.opponent_of(player));
            if self.idleness(left, Some(game)) == Some(Idle::OpponentAway) {
                let kind = self.judge()?.bye_when_left(game.result.is_some());
                self.byes.insert(left, Bye { kind, reason: Reason::GameNotPlayed });
            } else {
                let absence = self.usual_absence(left);
                self.absences.insert(left, absence);
                self.byes.extend(absence.bye().map(|bye| (left, bye)));
            }
        }
        for player in pair {
            self.unseat((round, player));
            self.absences.remove(&(round, player));
        }
        Ok(())
    }

    /// Unseats a player who is about to get a board, and so is no longer away with a bye.
    fn take_into_draft(&mut self, seat: Seat) {
        self.unseat(seat);
        if self.absences.get(&seat) != Some(&Absence::Owes) {
            self.absences.remove(&seat);
        }
    }

    /// Each of two players takes the other's place in a draft, whether a board or the bye.
    pub fn swap_players(&mut self, round: usize, pair: [EntryId; 2]) -> Result<Action, Refusal> {
        self.judge()?;
        self.require_draft(round)?;
        self.require_two_players(pair)?;
        let boards = self.boards(round);
        let games = pair.map(|player| boards.iter().find(|game| game.includes(player)).copied());
        if let [Some(first), Some(second)] = games
            && first.id == second.id
        {
            return self.swap_colors(first.id, first.white);
        }
        let byes = pair.map(|player| self.byes.get(&(round, player)).map(|bye| bye.kind));
        pair.iter().for_each(|&player| self.take_into_draft((round, player)));
        let mut places = [0, 1];
        places.sort_by_key(|&side| games[side].map(|game| game.board));
        for side in places {
            let incomer = pair[1 - side];
            if let Some(game) = games[side] {
                let (board, _) =
                    self.judge()?.judge_pair(round, [incomer, game.opponent_of(pair[side])]);
                self.seat_pairs(round, [(board, Reason::ByHand)]);
            } else if let Some(kind) = byes[side] {
                self.byes.insert((round, incomer), Bye { kind, reason: Reason::ByHand });
            }
        }
        Ok(Action::PlayersSwapped { round, players: pair })
    }

    /// The rules that the draft's boards and bye break, however they came about.
    pub fn draft_breaches(&self) -> Vec<Breach> {
        let drafted = self.draft().zip(self.judge().ok());
        drafted.map_or(Vec::new(), |(round, pairer)| pairer.breaches_in(round))
    }
}
