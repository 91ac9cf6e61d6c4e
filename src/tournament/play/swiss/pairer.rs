//! What a Swiss puts to its pairer, and how it judges a choice made by hand.

use std::collections::BTreeSet;

use super::Swiss;
use crate::{
    chess::{ByeKind, EntryId, Seed},
    pairing::{
        Board,
        swiss::{
            Position,
            club::{self, Breach, Request, apart},
        },
    },
    tournament::{
        Absence, GameView, Question, Refusal, Seat,
        play::{Judge, Pairer},
    },
};

impl Pairer for Swiss {
    fn require_field(&self, _: usize) -> Result<(), Refusal> {
        self.require_two_unseated()
    }

    fn question(&self, round: usize, players: &[EntryId]) -> Question {
        Question::Swiss(self.request(round, players), self.schoolmates())
    }

    /// A half-point bye for a player's first few, so long as that does not take them past the
    /// limit with those entered for later rounds.
    fn usual_absence(&self, (round, player): Seat) -> Absence {
        let counts = |other: usize| match self.absences.get(&(other, player)) {
            Some(Absence::HalfPoint) => other != round,
            Some(Absence::NoPoints) => other < round,
            Some(Absence::Owes) => other < round && self.byes.contains_key(&(other, player)),
            Some(Absence::PlayingMakeUp | Absence::ClubDuty) | None => false,
        };
        let used = (1..=self.options().rounds).filter(|&other| counts(other)).count();
        if used < self.options().half_point_absences {
            Absence::HalfPoint
        } else {
            Absence::NoPoints
        }
    }

    fn judge(&self) -> Option<&dyn Judge> {
        Some(self)
    }
}

impl Judge for Swiss {
    fn judge_pair(&self, round: usize, pair: [EntryId; 2]) -> ([EntryId; 2], Vec<Breach>) {
        let request = self.request(round, &pair);
        let table = &request.position.table;
        let seeds = self.seeds();
        let [first, second] = pair.map(|player| seeds[&player]);
        let board = club::board_for(&request.position, first, second);
        (
            [table[board.white].id, table[board.black].id],
            apart::breaches(&request, &self.schoolmates(), board),
        )
    }

    fn breaches_in(&self, round: usize) -> Vec<Breach> {
        let (request, seeds) = (self.request(round, &self.players_paired_in(round)), self.seeds());
        let schoolmates = self.schoolmates();
        let on_boards = self.first_games(round).into_iter().flat_map(|game| {
            let board = Board { white: seeds[&game.white], black: seeds[&game.black] };
            apart::breaches(&request, &schoolmates, board)
        });
        let on_byes = self
            .byes_in(round)
            .filter(|(_, bye)| bye.kind == ByeKind::Pairing)
            .flat_map(|(player, _)| apart::bye_breaches(&request, &schoolmates, seeds[&player]));
        on_boards.chain(on_byes).collect()
    }

    fn bye_when_left(&self, has_forfeit_win: bool) -> ByeKind {
        if has_forfeit_win { ByeKind::FullPoint } else { ByeKind::HalfPoint }
    }
}

impl Swiss {
    /// What the pairer needs to pair `players` in `round`, from the records as they now stand.
    fn request(&self, round: usize, players: &[EntryId]) -> Request {
        let table = self.crosstable(round - 1);
        let players: BTreeSet<_> = players.iter().collect();
        let (playing, sitting_out): (BTreeSet<Seed>, _) =
            table.seeds().partition(|&seed| players.contains(&table[seed].id));
        let owes =
            |seed: &Seed| self.absences.get(&(round, table[*seed].id)) == Some(&Absence::Owes);
        Request {
            owing: playing.into_iter().filter(owes).collect(),
            avoid: self.avoid_entries(),
            position: Position {
                system: self.options().system,
                table,
                total_rounds: self.planned_rounds().max(round) * self.rules().games_per_round,
                initial_color: self.settings.initial_color,
                zero_point_byes: self.zero_point_byes(round, &sitting_out),
                sitting_out,
                forbidden: Vec::new(),
                virtual_points: self.virtual_points(),
            },
        }
    }

    /// Not all who are left out of a request are away: some already have a board.
    fn zero_point_byes(&self, round: usize, left_out: &BTreeSet<Seed>) -> BTreeSet<Seed> {
        let seated: BTreeSet<_> = self.boards(round).iter().flat_map(GameView::players).collect();
        let is_published = round <= self.published_rounds();
        let scores_nothing = |seed: &Seed| {
            let player = self.ranking[seed.0];
            match self.byes.get(&(round, player)) {
                Some(bye) => bye.kind == ByeKind::ZeroPoint,
                None if seated.contains(&player) => false,
                None => is_published || self.entries[&player].withdrawn,
            }
        };
        left_out.iter().copied().filter(scores_nothing).collect()
    }
}
