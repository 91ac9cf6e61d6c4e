//! Why a match or a bye came about, as ids and codes that stay true when names or results change.
//!
//! These types are made to be stored. Variants and fields may be added, but never renamed.

use serde::{Deserialize, Serialize};

use super::{
    ColorRule,
    bracket::Bracket,
    colors::{Allocation, allocate},
    field::{Field, Place},
};
use crate::{
    chess::{
        Color, Points,
        teams::{TeamId, Unit},
    },
    pairing::Board,
};

/// One part of the answer to "Why?".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The higher first. The scores here and below include virtual points.
    Scores {
        teams: [TeamId; 2],
        scores: [Points; 2],
        unit: Unit,
    },
    VirtualPoints {
        team: TeamId,
        points: Points,
    },
    /// Joined the `size` teams on a higher score, as one of `upfloaters`.
    MovedUp {
        team: TeamId,
        size: usize,
        upfloaters: usize,
    },
    SamePlaceInHalves {
        teams: [TeamId; 2],
    },
    NotExpected {
        team: TeamId,
        expected: TeamId,
        obstacle: Obstacle,
    },
    Colors {
        rule: ColorRule,
        team: TeamId,
        color: Color,
        opponent: TeamId,
    },
    Bye {
        team: TeamId,
        score: Points,
        unit: Unit,
    },
    /// Teams with a better claim to the bye that may not have it (C2).
    ByeBarred {
        teams: Vec<TeamId>,
    },
    /// A team with a better claim, without which the rest could not be paired (C3).
    ByeNeededElsewhere {
        due_to: TeamId,
    },
    Concession(Concession),
}

/// The first rule that a match between two teams of one bracket would break or worsen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// C1.
    Met {
        round: usize,
    },
    Forbidden,
    /// The rest of the bracket could not be paired.
    Completion,
    /// C8.
    ColorPreferences,
    /// C9.
    StrongColorPreferences,
    /// C10.
    OpponentFloated,
    /// No better by any criterion, and later by its identifier (article 3.6).
    Order,
}

/// A rule set aside to get past a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concession {
    SecondBye { team: TeamId },
    Rematch { teams: [TeamId; 2], round: usize },
    NoOpponent { team: TeamId },
}

/// One of a bracket's pairs as a match, with its reasons.
pub(super) fn of_match(
    field: &Field,
    bracket: &mut Bracket,
    pair @ (top, bottom): (Place, Place),
) -> (Board, Vec<Reason>) {
    let table = &field.position.table;
    let (high, low) = (&field[top.min(bottom)], &field[top.max(bottom)]);
    let (teams, unit) = ([high.id, low.id], table.scoring.primary);
    let mut reasons = vec![Reason::Scores { teams, scores: [high.score, low.score], unit }];
    for team in [high, low] {
        let points = field.position.virtual_points.get(team.seed, table.rounds() + 1);
        let bonus = Reason::VirtualPoints { team: team.id, points };
        reasons.extend((points != Points::ZERO).then_some(bonus));
    }
    if low.score < bracket.score {
        let members = &bracket.members;
        let size = members.iter().filter(|&&place| field[place].score == bracket.score).count();
        reasons.push(Reason::MovedUp { team: low.id, size, upfloaters: members.len() - size });
    }
    if bracket.members.len() > 2 {
        reasons.push(choice_of_opponent(field, bracket, pair));
    }
    let rematch = field.last_meeting(top, bottom).map(|round| Concession::Rematch { teams, round });
    reasons.extend(rematch.map(Reason::Concession));

    let Allocation { board, rule, favored } = allocate(field, pair);
    let [white, black] = [board.white, board.black].map(|seed| table[seed].id);
    let (team, opponent) = if favored == Color::White { (white, black) } else { (black, white) };
    reasons.push(Reason::Colors { rule, team, color: favored, opponent });
    (board, reasons)
}

/// That the top member has the team at its place in the other half, or else why not.
fn choice_of_opponent(
    field: &Field,
    bracket: &mut Bracket,
    (top, bottom): (Place, Place),
) -> Reason {
    let members = &bracket.members;
    let number = members.partition_point(|&place| field[place].seed < field[top].seed);
    let across = members[(number + members.len() / 2) % members.len()];
    if across == bottom {
        return Reason::SamePlaceInHalves { teams: [field[top].id, field[bottom].id] };
    }
    let obstacle = match field.last_meeting(top, across) {
        _ if field.graph.has(top, across) => {
            bracket.candidates.blame(top, across).unwrap_or(Obstacle::Order)
        }
        Some(round) => Obstacle::Met { round },
        None => Obstacle::Forbidden,
    };
    Reason::NotExpected { team: field[top].id, expected: field[across].id, obstacle }
}

/// The reasons for the pairing-allocated bye.
pub(super) fn of_bye(field: &Field, holder: Place) -> Vec<Reason> {
    let (holder, unit) = (&field[holder], field.position.table.scoring.primary);
    let mut reasons = vec![Reason::Bye { team: holder.id, score: holder.score, unit }];
    if holder.free_wins > 0 {
        reasons.push(Reason::Concession(Concession::SecondBye { team: holder.id }));
        return reasons;
    }
    let before = || field.teams.iter().filter(|team| team.claim_to_bye() < holder.claim_to_bye());
    let teams: Vec<_> = before().filter(|team| team.free_wins > 0).map(|team| team.id).collect();
    reasons.extend((!teams.is_empty()).then_some(Reason::ByeBarred { teams }));
    let due = before().filter(|team| team.free_wins == 0).min_by_key(|team| team.claim_to_bye());
    reasons.extend(due.map(|team| Reason::ByeNeededElsewhere { due_to: team.id }));
    reasons
}
