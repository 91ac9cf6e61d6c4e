//! All-play-all: every round is drawn at the start, from the ranking.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{Columns, Length, Pairer, Period, RanksBy, Rules, Unpair, WayOfPlaying};
use crate::{
    chess::{Crosstable, EntryId, limits},
    pairing::round_robin,
    standings::{RankingMethod, Standings, TieBreak},
    tournament::{
        Action, Bye, GameView, MissedRounds, Moment, NextStep, Pairing, PairingId, Reason, Refusal,
        Report, Round,
    },
};

way_of_playing! {
    /// A tournament that is played as an all-play-all.
    RoundRobin, RoundRobinSettings
}

/// What the organiser chooses for an all-play-all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundRobinSettings {
    /// How many times each pair meets.
    pub cycles: usize,
}

pub(super) const RULES: Rules = Rules {
    period: Period::Round,
    games_per_round: 1,
    length: Length::Drawn,
    ranks_by: RanksBy::Points,
    has_teams: false,
    has_register: false,
    absences: &[],
    asks_about_missed_rounds: false,
    is_drawn_at_start: true,
    has_byes: true,
    has_free_rounds: true,
    allows_owed_games: true,
    can_clear_results: true,
    leaver_has_games: true,
    has_timetable: true,
    offers_playoff: true,
    tie_breaks: &[TieBreak::DirectEncounter, TieBreak::SonnebornBerger, TieBreak::Koya],
    columns: Columns::Rounds,
    unpair: Unpair::Everything,
};

impl WayOfPlaying for RoundRobin {
    fn pairer(&self) -> Option<&dyn Pairer> {
        None
    }

    fn planned_rounds(&self) -> usize {
        self.rounds.len().max(self.scheduled_rounds())
    }

    /// Those that nobody has reached are left out.
    fn rounds_counted(&self) -> usize {
        let played = self.games().filter(|game| game.result.is_some()).map(|game| game.round);
        played.chain(self.byes.keys().map(|&(round, _)| round)).max().unwrap_or(0)
    }

    fn games_by_round(&self) -> Vec<usize> {
        self.boards_by_round()
    }

    fn next_step(&self) -> NextStep {
        self.next_step_of_draw()
    }

    fn standings(&self, table: &Crosstable) -> Standings {
        self.standings_by(RankingMethod::RoundRobin, table)
    }

    fn has_places(&self) -> bool {
        true
    }

    fn require_all_results(&self) -> Result<(), Refusal> {
        self.require_results_of_rounds()
    }

    fn overtaken_games(&self) -> Vec<GameView> {
        Vec::new()
    }

    fn is_sound(&self) -> bool {
        self.each_has_one_seat_a_round()
            && self.pairings.values().all(|pairing| pairing.games.len() == 1)
    }

    fn draw(&mut self, today: Date) -> Result<(), Refusal> {
        self.lay_out_schedule(today)
    }

    fn admit(&mut self, _: &[EntryId], _: MissedRounds) {}

    /// The games that were settled or forfeited since their last one come back, and so do those
    /// against anyone who joined meanwhile.
    fn readmit(&mut self, player: EntryId) -> Result<(), Refusal> {
        let is_active = |id: EntryId| self.entries.get(&id).is_some_and(|entry| !entry.withdrawn);
        let void: Vec<_> = (self.byes.iter())
            .filter(|&(&(_, holder), bye)| match bye.reason {
                Reason::Settled(other) => {
                    [holder, other].contains(&player) && is_active(holder) && is_active(other)
                }
                _ => false,
            })
            .map(|(&seat, _)| seat)
            .collect();
        let own: Vec<_> = self.games().filter(|game| game.includes(player)).collect();
        let is_forfeit = |game: &GameView| {
            let opponent = game.opponent_of(player);
            game.state() == Report::ForfeitWin(opponent) && is_active(opponent)
        };
        let played =
            own.iter().filter(|game| matches!(game.state(), Report::Win(_) | Report::Draw));
        let last_played = played.map(|game| game.round).max().unwrap_or(0);
        let forfeits: Vec<_> = own
            .iter()
            .copied()
            .filter(|game| game.round > last_played && is_forfeit(game))
            .collect();
        if self.status.finished {
            return Ok(());
        }
        for game in forfeits {
            self.update_game(game, |game| game.result = None);
        }
        if own.len() < self.field_size().saturating_sub(1) * self.options().cycles {
            self.byes.retain(|seat, _| !void.contains(seat));
            self.fit_draw_to_field()?;
        }
        Ok(())
    }

    fn merge_games(&mut self, kept: EntryId, duplicate: EntryId) -> Result<(), Refusal> {
        self.merge_rounds(kept, duplicate)
    }

    fn hold_play(&mut self, _: Moment) -> Result<(), Refusal> {
        Ok(())
    }

    fn make_room_after_undo(&mut self) {}

    fn move_on(&mut self, _: &Action, _: Moment) {}
}

impl RoundRobin {
    fn scheduled_rounds(&self) -> usize {
        round_robin::rounds(self.field_size()) * self.options().cycles
    }

    /// In an odd field a newcomer takes the free rounds and nothing moves. Otherwise each game goes,
    /// with its result, to its round in the new table.
    fn lay_out_schedule(&mut self, paired_on: Date) -> Result<(), Refusal> {
        let field = self.line_up_field();
        if self.scheduled_rounds() > limits::SCHEDULED_ROUNDS {
            return Err(Refusal::ScheduleTooLong(self.scheduled_rounds()));
        }
        let (mut known, mut settled) = (self.take_pairings(), self.take_settled_byes());
        self.drop_rounds_from(1);
        let schedule = round_robin::schedule(field.len(), self.options().cycles);
        for (boards, round) in schedule.into_iter().zip(1..) {
            self.rounds.insert(round, Round::published_on(paired_on));
            let mut board = 0;
            for seeds in boards {
                let pair = [seeds.white, seeds.black].map(|seed| field[seed.0]);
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
        self.0.status.finished &= !self.0.rounds.is_empty();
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
