//! What the organiser chooses for a team tournament.

use crate::{
    chess::{
        Color, Points, Scoring, limits,
        teams::{MAX_BOARDS, MAX_TEAMS, TeamScoring, Unit},
    },
    pairing::swiss::teams as swiss,
    standings::teams::Schedule,
    tournament::{
        Absence, Refusal,
        play::{Columns, Length, Period, RanksBy, Rules, Unpair},
    },
};

/// How the teams are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TeamFormat {
    /// Two teams.
    #[default]
    Match,
    /// All-play-all, by the Berger tables.
    League,
    /// FIDE's Swiss Team Pairing System (C.04.6).
    Swiss,
}

/// What the organiser chooses for a team tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamSettings {
    pub format: TeamFormat,
    /// For a Swiss.
    pub rounds: usize,
    /// Outside a Swiss, the teams meet a second time with the colours reversed.
    pub has_return: bool,
    pub boards: usize,
    /// One bit for each board, from the lowest: whether the team with White on board 1 has Black.
    pub black_boards: u32,
    /// The score that teams are ranked and paired by.
    pub primary: Unit,
    /// For a match won, drawn and lost.
    pub match_points: [Points; 3],
    /// The match points and game points of the bye, if they are not those of a drawn match.
    pub bye: Option<[Points; 2]>,
    pub colors: swiss::Rules,
}

impl Default for TeamSettings {
    fn default() -> Self {
        let Scoring { win, draw, loss, .. } = TeamScoring::standard(1).matches;
        Self {
            format: TeamFormat::default(),
            rounds: 5,
            has_return: false,
            boards: 4,
            black_boards: Self::ALTERNATING,
            primary: Unit::MatchPoints,
            match_points: [win, draw, loss],
            bye: None,
            colors: swiss::Rules::default(),
        }
    }
}

impl TeamFormat {
    /// The most teams that it can have.
    pub fn most_teams(self) -> usize {
        if self == Self::Match { 2 } else { MAX_TEAMS }
    }

    /// How its standings treat rounds without a match.
    pub fn schedule(self) -> Schedule {
        if self == Self::Swiss { Schedule::Swiss } else { Schedule::AllPlayAll }
    }
}

impl TeamSettings {
    /// For [`Self::black_boards`]: White on the odd boards.
    pub const ALTERNATING: u32 = 0xAAAAA;

    /// The colour that the first team of a match has on a board, counted from 0.
    pub fn color_on(&self, board: usize) -> Color {
        if self.black_boards >> board & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What matches and byes are worth, where `games` says what a game is.
    pub fn scoring(&self, games: Scoring) -> TeamScoring {
        let mut scoring = TeamScoring::new(self.boards, games, self.match_points);
        scoring.primary = self.primary;
        if let Some([match_points, game_points]) = self.bye {
            (scoring.matches.pairing_bye, scoring.bye_game_points) = (match_points, game_points);
        }
        scoring
    }

    /// How many times each pair meets, outside a Swiss.
    pub fn cycles(&self) -> usize {
        1 + usize::from(self.has_return)
    }

    /// Whether the numbers are ones that a form could have given.
    pub fn is_in_range(&self) -> bool {
        (1..=MAX_BOARDS).contains(&self.boards)
            && self.rounds <= limits::ROUNDS
            && self.color_on(0) == Color::White
    }

    pub(in crate::tournament) fn rules(&self) -> Rules {
        Rules {
            period: Period::Round,
            games_per_round: 1,
            length: if self.format == TeamFormat::Swiss { Length::Chosen } else { Length::Drawn },
            ranks_by: RanksBy::Points,
            has_teams: true,
            has_register: true,
            absences: &[Absence::NoPoints],
            asks_about_missed_rounds: false,
            is_drawn_at_start: false,
            has_byes: false,
            has_free_rounds: false,
            allows_owed_games: true,
            can_clear_results: true,
            leaver_has_games: false,
            has_timetable: true,
            offers_playoff: false,
            tie_breaks: &[],
            columns: Columns::Rounds,
            unpair: Unpair::LastRound,
        }
    }

    /// Refuses settings that cannot follow `old` once that many rounds are `paired`.
    pub(in crate::tournament) fn check(&self, old: &Self, paired: usize) -> Result<(), Refusal> {
        let is_swiss = self.format == TeamFormat::Swiss;
        if paired > 0 && (self.boards, self.black_boards) != (old.boards, old.black_boards) {
            Err(Refusal::BoardsAreFixed)
        } else if is_swiss && self.rounds < paired {
            Err(Refusal::RoundsAlreadyPaired(paired))
        } else if self.rounds > limits::ROUNDS {
            Err(Refusal::TooManyRounds)
        } else {
            Ok(())
        }
    }
}
