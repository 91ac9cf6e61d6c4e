//! What drafts, registers and "Why?" ask of a way of playing whose rounds are paired one by one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::teams::{TeamAnswer, TeamQuestion};
use crate::{
    chess::{ByeKind, Crosstable, EntryId},
    pairing::{
        Board, keizer,
        swiss::club::{self, Breach, Schoolmates, apart},
    },
    tournament::{Absence, Bye, Reason, Refusal, Seat},
};

/// The steps of pairing a round from a register that differ between ways of playing.
pub(in crate::tournament) trait Pairer {
    /// Refuses if too few are here for a round, whose draft is open and empty.
    fn require_field(&self, round: usize) -> Result<(), Refusal>;

    /// What decides how `players` are paired in `round`, from the records as they now stand.
    fn question(&self, round: usize, players: &[EntryId]) -> Question;

    /// What missing a round counts as, unless the register says otherwise.
    fn usual_absence(&self, seat: Seat) -> Absence;

    /// What judges two players who are paired by hand, if any two can be.
    fn judge(&self) -> Option<&dyn Judge>;
}

/// What changes by hand ask of a way of playing in which any two players can be given a board.
pub(in crate::tournament) trait Judge {
    /// The pair with the colours it is due, White first, and the rules it would break.
    fn judge_pair(&self, round: usize, pair: [EntryId; 2]) -> ([EntryId; 2], Vec<Breach>);

    /// The rules that a round's boards and bye break.
    fn breaches_in(&self, round: usize) -> Vec<Breach>;

    /// The bye for a player who is here, and whose absent opponent has come and got another game.
    fn bye_when_left(&self, has_forfeit_win: bool) -> ByeKind;
}

/// Everything that decides a round. It stands alone, so it can be answered on another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Swiss(club::Request, Schoolmates),
    Keizer(keizer::Request),
    Teams(TeamQuestion),
}

/// A round as the pairer would have it.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// In board order, with White first.
    pub boards: Vec<([EntryId; 2], Reason)>,
    pub byes: Vec<(EntryId, Bye)>,
    /// In place of those, where teams are paired.
    pub teams: TeamAnswer,
    pub notes: Vec<Note>,
    /// No legal pairing exists, and this one bends the rules.
    pub dead_end: bool,
    /// The organiser must see it as a draft before it is published.
    pub needs_a_look: bool,
}

/// Something unusual about a round, for the organiser alone. It is stored with the round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    Keizer(keizer::Note),
    #[serde(untagged)]
    Swiss(club::Note),
}

impl Note {
    /// Whether it keeps its round as a draft, so that the organiser has read it before publishing.
    pub fn holds_the_round(&self) -> bool {
        matches!(self, Self::Swiss(_))
    }

    /// Whether a change on the avoid list's page could put it right.
    pub fn involves_avoid_list(&self) -> bool {
        matches!(
            self,
            Self::Swiss(
                club::Note::NeverPair { .. }
                    | club::Note::GaveWay { .. }
                    | club::Note::NeverSchoolmates
            ) | Self::Keizer(keizer::Note::NoOpponent { .. } | keizer::Note::GaveWay { .. })
        )
    }
}

impl Question {
    /// Pairs the round, which can take a while.
    pub fn answer(&self) -> Answer {
        let ids = |table: &Crosstable, it: Board| [it.white, it.black].map(|seed| table[seed].id);
        match self {
            Self::Teams(question) => {
                let (teams, dead_end) = question.answer();
                Answer { teams, dead_end, needs_a_look: dead_end, ..Answer::default() }
            }
            Self::Swiss(request, schoolmates) => {
                let table = &request.position.table;
                let outcome = apart::pair(request, schoolmates);
                let dead_end = outcome.is_err();
                let club::Proposal { boards, byes, notes } = outcome.unwrap_or_else(|it| it.offer);
                let reason = |why| Reason::Pairer(Arc::new(why));
                let bye = |(seed, kind, why)| (table[seed].id, Bye { kind, reason: reason(why) });
                Answer {
                    boards: boards
                        .into_iter()
                        .map(|(it, why)| (ids(table, it), reason(why)))
                        .collect(),
                    byes: byes.into_iter().map(bye).collect(),
                    teams: TeamAnswer::default(),
                    needs_a_look: dead_end || !notes.is_empty(),
                    notes: notes.into_iter().map(Note::Swiss).collect(),
                    dead_end,
                }
            }
            Self::Keizer(request) => {
                let keizer::Proposal { boards, byes, notes } = keizer::pair(request);
                let reason = |why: Vec<keizer::Reason>| Reason::Keizer(why.into());
                let (table, kind) = (&request.table, ByeKind::Pairing);
                let bye = |(seed, why)| (table[seed].id, Bye { kind, reason: reason(why) });
                Answer {
                    boards: boards
                        .into_iter()
                        .map(|(it, why)| (ids(table, it), reason(why)))
                        .collect(),
                    byes: byes.into_iter().map(bye).collect(),
                    notes: notes.into_iter().map(Note::Keizer).collect(),
                    ..Answer::default()
                }
            }
        }
    }

    /// Says what keeps two players from meeting, or that they do meet. `None` if one is not entered,
    /// or if it is teams that are paired.
    pub fn why_not(&self, [a, b]: [EntryId; 2]) -> Option<Reason> {
        let seeds = |table: &Crosstable| table.seed_of(a).zip(table.seed_of(b));
        match self {
            Self::Swiss(request, schoolmates) => seeds(&request.position.table)
                .map(|(a, b)| Reason::Pairer(Arc::new(apart::why_not(request, schoolmates, a, b)))),
            Self::Keizer(request) => seeds(&request.table)
                .map(|(a, b)| Reason::Keizer(keizer::why_not(request, a, b).into())),
            Self::Teams(_) => None,
        }
    }
}
