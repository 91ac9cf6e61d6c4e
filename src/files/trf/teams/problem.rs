//! What can be wrong with a team event's records.

use std::fmt;

use crate::{
    chess::{
        EntryId, Points,
        teams::{MAX_BOARDS, MAX_PLAYERS, MAX_TEAMS, TeamId},
    },
    english::count,
    files::trf,
};

/// Why a team event's file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("a team event can have at most {MAX_TEAMS} teams")]
    TooManyTeams,
    #[error("a team event can have at most {MAX_PLAYERS} players")]
    TooManyPlayers,
    #[error("a match can have at most {MAX_BOARDS} boards")]
    TooManyBoards,
    #[error("team number {team} is already used on line {first_line}")]
    RepeatedNumber { team: TeamId, first_line: usize },
    #[error("no team has number {0}")]
    UnknownTeam(TeamId),
    #[error("player {player} has a game in round {round}, but is in no team")]
    InNoTeam { round: usize, player: EntryId },
    #[error("in round {round}, team {team} is its own opponent")]
    OwnOpponent { round: usize, team: TeamId },
    #[error(
        "this disagrees with line {other_line} about the opponent or bye of team {team} in round \
         {round}"
    )]
    Contradiction { round: usize, team: TeamId, other_line: usize },
    #[error("in round {round}, the forfeit disagrees with the games of team {team}")]
    ForfeitDisagrees { round: usize, team: TeamId },
    #[error("in round {round}, team {team} has more players than the match has boards")]
    TooManySeated { round: usize, team: TeamId },
    #[error("player {player} is not in the squad of team {team}")]
    NotInSquad { team: TeamId, player: EntryId },
    #[error(
        "in round {round}, the line-up of team {team} disagrees with the game of player {player}"
    )]
    LineUpDisagrees { round: usize, team: TeamId, player: EntryId },
}

impl From<Cause> for trf::Cause {
    fn from(cause: Cause) -> Self {
        Self::Teams(cause)
    }
}

impl Cause {
    /// Blames a line.
    pub(super) fn at(self, line: usize) -> trf::Error {
        trf::Cause::Teams(self).at(line)
    }
}

/// Something odd that does not stop a file from being used. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    SmallSquad {
        team: TeamId,
        players: usize,
        boards: usize,
    },
    /// No `300` record says who sat where, and the two squads' orders differ.
    BoardOrder {
        round: usize,
        followed: TeamId,
        other: TeamId,
    },
    /// Match points, then game points.
    TotalsDisagree {
        team: TeamId,
        stated: [Points; 2],
        counted: [Points; 2],
    },
    /// The game points of one round in record `802`.
    SummaryDisagrees {
        round: usize,
        team: TeamId,
        stated: Points,
        counted: Points,
    },
    /// A round with nothing entered was taken as a bye, as that explains the team's totals.
    ByeFromPoints {
        round: usize,
        team: TeamId,
    },
}

impl Warning {
    /// As a sentence, with each team called what `name` says.
    pub fn words(&self, name: impl Fn(TeamId) -> String) -> String {
        match *self {
            Self::SmallSquad { team, players, boards } => format!(
                "The squad of team {} is too small: it has {} for {}.",
                name(team),
                count(players, "player"),
                count(boards, "board")
            ),
            Self::BoardOrder { round, followed, other } => format!(
                "In round {round}, teams {0} and {1} did not both sit in squad order, so the boards \
                 follow team {0}.",
                name(followed),
                name(other)
            ),
            Self::TotalsDisagree { team, stated, counted } => format!(
                "Team {} is listed on {} match points and {} game points, but the results add up \
                 to {} and {}. The results were kept.",
                name(team),
                stated[0],
                stated[1],
                counted[0],
                counted[1]
            ),
            Self::SummaryDisagrees { round, team, stated, counted } => format!(
                "Record 802 gives team {} {stated} in round {round}, but the games add up to \
                 {counted}. The games were kept.",
                name(team)
            ),
            Self::ByeFromPoints { round, team } => format!(
                "Team {} has more points than results, so round {round} was taken as a bye.",
                name(team)
            ),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(|team| team.to_string()))
    }
}
