//! All-play-all: every round is drawn at the start, from the ranking.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{Action, Bye, Course, Pairing, PairingId, Reason, Refusal, Round, Tournament};
use crate::{
    chess::{EntryId, limits},
    pairing::round_robin,
};

impl Tournament {
    fn cycles(&self) -> usize {
        if self.course() == (Course::AllPlayAll { is_double: true }) { 2 } else { 1 }
    }

    pub fn scheduled_rounds(&self) -> usize {
        round_robin::rounds(self.ranking.len()) * self.cycles()
    }

    pub fn draw_schedule(&mut self, today: Date) -> Result<Action, Refusal> {
        if !self.settings.format.is_scheduled() {
            return Err(Refusal::NotInThisFormat);
        }
        if self.rounds.is_empty() {
            if self.active_players().count() < 2 {
                return Err(Refusal::TooFewPlayers);
            }
            self.lay_out_schedule(today)?;
        }
        Ok(Action::ScheduleDrawn)
    }

    /// After a player joins or is removed. In an odd field a newcomer takes the free rounds and
    /// nothing moves; otherwise each game goes, with its result, to its round in the new table.
    pub fn fit_schedule_to_field(&mut self) -> Result<(), Refusal> {
        match self.rounds.get(&1) {
            Some(first) if self.settings.format.is_scheduled() => {
                self.lay_out_schedule(first.paired_on)
            }
            _ => Ok(()),
        }
    }

    fn lay_out_schedule(&mut self, paired_on: Date) -> Result<(), Refusal> {
        if self.is_knockout() {
            return self.lay_out_bracket(paired_on);
        }
        if self.scheduled_rounds() > limits::SCHEDULED_ROUNDS {
            return Err(Refusal::ScheduleTooLong(self.scheduled_rounds()));
        }
        let (mut known, mut settled) = (self.take_pairings(), self.take_settled_byes());
        self.drop_rounds_from(1);
        let schedule = round_robin::schedule(self.ranking.len(), self.cycles());
        for (boards, round) in schedule.into_iter().zip(1..) {
            self.rounds.insert(round, Round::published_on(paired_on));
            let mut board = 0;
            for seeds in boards {
                let pair = [seeds.white, seeds.black].map(|seed| self.ranking[seed.0]);
                if let Some((id, pairing)) = known.get_mut(&unordered(pair)).and_then(Vec::pop) {
                    board += 1;
                    self.pairings.insert(id, Pairing { round, board, ..pairing });
                } else if settled.get(&pair).is_some_and(|byes| !byes.is_empty()) {
                    for [player, opponent] in [pair, [pair[1], pair[0]]] {
                        let bye = settled.get_mut(&[player, opponent]).and_then(Vec::pop);
                        self.byes.extend(bye.map(|bye| ((round, player), bye)));
                    }
                } else if pair.iter().all(|player| !self.entries[player].withdrawn) {
                    board += 1;
                    self.seat_pair(round, board, pair, Reason::Schedule);
                }
            }
        }
        self.status.finished &= !self.rounds.is_empty();
        Ok(())
    }

    /// The byes that stand for a game, by their holder and the opponent, latest first.
    fn take_settled_byes(&mut self) -> HashMap<[EntryId; 2], Vec<Bye>> {
        let mut by_pair: HashMap<_, Vec<_>> = HashMap::new();
        for ((_, player), bye) in std::mem::take(&mut self.byes).into_iter().rev() {
            if let Reason::Settled(opponent) = bye.reason {
                by_pair.entry([player, opponent]).or_default().push(bye);
            }
        }
        by_pair
    }

    /// Each pair's pairings, latest first.
    fn take_pairings(&mut self) -> HashMap<[EntryId; 2], Vec<(PairingId, Pairing)>> {
        let mut pairings: Vec<_> = std::mem::take(&mut self.pairings).into_iter().collect();
        pairings.sort_by_key(|(_, pairing)| std::cmp::Reverse(pairing.round));
        let mut by_pair: HashMap<_, Vec<_>> = HashMap::new();
        for (id, pairing) in pairings {
            by_pair
                .entry(unordered([pairing.white, pairing.black]))
                .or_default()
                .push((id, pairing));
        }
        by_pair
    }
}

fn unordered(mut pair: [EntryId; 2]) -> [EntryId; 2] {
    pair.sort();
    pair
}
