//! What shared code and pages may ask about a way of playing.

use crate::{standings::TieBreak, tournament::Absence};

/// What a way of playing allows. It has no `Default`, so a new one must answer everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub period: Period,
    /// How many games two players have at a board in one round, with the colours alternating.
    pub games_per_round: usize,
    pub length: Length,
    pub ranks_by: RanksBy,
    /// It is teams that are paired and ranked, so players are never paired by hand or kept apart.
    pub has_teams: bool,
    /// Each round is paired from a register, as a draft that can be changed by hand.
    pub has_register: bool,
    /// What the register can say of a player who is away.
    pub absences: &'static [Absence],
    /// The organiser chooses whether a latecomer gets half points for the rounds that they missed.
    pub asks_about_missed_rounds: bool,
    /// The ranking fixes the course of play at the start, so neither it nor the avoid list has
    /// any say after that.
    pub is_drawn_at_start: bool,
    /// A player with no game in a round can be given points for it.
    pub has_byes: bool,
    /// A player with no game in a round has not missed it.
    pub has_free_rounds: bool,
    /// A game can be put off, and play goes on without it.
    pub allows_owed_games: bool,
    /// A game stays on its board once it has a result, so the result can be cleared.
    pub can_clear_results: bool,
    /// Whoever withdraws has games still to come, and the organiser says what becomes of them.
    pub leaver_has_games: bool,
    /// Its rounds can be given starting times.
    pub has_timetable: bool,
    /// Its best players can go on to a knockout.
    pub offers_playoff: bool,
    /// The tie-breaks that it starts with. With none, it has no use for any.
    pub tie_breaks: &'static [TieBreak],
    pub columns: Columns,
    pub unpair: Unpair,
}

/// What games are grouped by. Either is stored as a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Round,
    Day,
}

/// What decides how many rounds there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The organiser, who can change it.
    Chosen,
    /// The size of the field.
    Drawn,
    /// Nothing: play goes on until the organiser finishes it.
    Open,
}

/// What the standings go by, and so what a round without a game is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RanksBy {
    /// Points, or a measure made from them.
    Points,
    /// How long each player lasted in a bracket.
    Lasting,
    /// A half-point bye then stands for an excused absence, and a full one for club duty.
    KeizerScore,
}

/// What a player's row in the crosstable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// The same cells for everyone, round by round.
    Rounds,
    /// Their own games in order, as they may have several in a round.
    Games,
}

/// What is taken back by unpairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unpair {
    LastRound,
    Everything,
}

impl Rules {
    /// Whether the organiser chooses how many rounds there are.
    pub fn has_chosen_length(self) -> bool {
        self.length == Length::Chosen
    }

    /// Whether the players go through a bracket, in which points do not matter.
    pub fn has_bracket(self) -> bool {
        self.ranks_by == RanksBy::Lasting
    }

    /// Whether a round earns a share of someone's value, in place of points.
    pub fn has_values(self) -> bool {
        self.ranks_by == RanksBy::KeizerScore
    }

    /// Whether a round is a match of more than one game, as in Double Swiss.
    pub fn has_matches(self) -> bool {
        self.games_per_round > 1
    }

    /// Whether games are called from a queue as boards come free.
    pub fn has_queue(self) -> bool {
        self.period == Period::Day
    }

    /// Whether tables list each player's games in place of rounds.
    pub fn counts_games(self) -> bool {
        self.columns == Columns::Games
    }
}
