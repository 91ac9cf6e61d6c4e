//! What buttons send. These forms are never shown again, and many pages and notices share them.

use super::form::{EnumField, Field, Flag, form};
use crate::{
    chess::{ByeKind, EntryId, teams::TeamId},
    tournament::{Absence, GameId, NameStyle, Report, Settlement, Whereabouts},
};

/// The `kind` of [`PlanAbsence`] that leaves what it is worth to the tournament's settings.
pub const USUAL_ABSENCE: &str = "usual";

/// What a button on the register asks for.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RegisterAction {
    Add,
    Cancel,
    Publish,
    Draft,
    Save,
    /// Saves, on the way to the avoid list.
    Avoid,
}

form! {
    /// The page to return to afterwards.
    pub struct Back { back: Field }

    /// Takes back the change with this number in the log.
    pub struct Undo { change: Field<i64> }

    /// A game's result.
    pub struct ReportResult {
        result: Field<Report>,
        /// What the page showed, so that a colleague's newer result is not lost.
        seen: Field<Report>,
        /// Goes ahead even if that takes back later games.
        insist: Flag,
    }

    /// Swaps a game's colours, if `white` still has White.
    pub struct SwapColors { white: Field<EntryId> }

    /// What becomes of games that will not be played.
    pub struct Settle { settlement: EnumField<Settlement> }

    /// Who goes through from a drawn match. With nobody, it is replayed.
    pub struct Decide { through: Field<EntryId> }

    /// Two players, to pair or to swap.
    pub struct Pair {
        first: Field<EntryId>,
        second: Field<EntryId>,
        /// Goes ahead even if that breaks a rule.
        insist: Flag,
    }

    /// One player, to be given the bye or marked as not here.
    pub struct ChoosePlayer { player: Field<EntryId> }

    /// What a player's bye is worth.
    pub struct SetBye { player: Field<EntryId>, kind: EnumField<ByeKind> }

    /// What a team's round without a match is worth.
    pub struct SetTeamBye { team: Field<TeamId>, kind: EnumField<ByeKind> }

    /// Two teams to swap.
    pub struct SwapTeams { first: Field<TeamId>, second: Field<TeamId> }

    /// Forfeits a match by one `team` or by `both`, or else puts it off.
    pub struct RuleOnMatch { team: Field<TeamId>, arrived: Field<TeamId>, both: Flag, put_off: Flag }

    /// A new number of rounds.
    pub struct SetRounds { rounds: Field<usize> }

    /// Marks the unfinished games up to this round as owed.
    pub struct OweGames { round: Field<usize> }

    /// Which of the register's buttons was pressed.
    pub struct RegisterButton { action as "do": EnumField<RegisterAction> }

    /// A new number of boards for drop-in play.
    pub struct SetBoards { boards: Field<usize> }

    /// The games whose calls have been read out.
    pub struct DismissCalls { game: Field<GameId> }

    /// Where a player is in drop-in play.
    pub struct SetWhereabouts { whereabouts: EnumField<Whereabouts> }

    /// A new place in the ranking, in a squad or among the teams.
    pub struct MovePlayer { place: Field<usize> }

    /// Marks a player away for a coming round. Any other `kind` marks them here.
    pub struct PlanAbsence { round: Field<usize>, kind: EnumField<Absence> }

    /// The other record of a player who was entered twice.
    pub struct MergePlayers { duplicate: Field<EntryId> }

    /// Starts or stops the projector's countdown.
    pub struct Countdown { minutes: Field<u16>, stop: Flag }

    /// How long a new helper link is good for, and what for.
    pub struct HelperLink {
        hours: Field<u32>,
        /// Lets the helper run the room, as well as enter results.
        room: Flag,
        /// The revision that the page showed, so that sending it again makes no second link.
        seen: Field<i64>,
    }

    /// Shows a log from before the change with this number.
    pub struct LogQuery { before: Field<i64> }

    /// Full names or short ones.
    pub struct ChooseNames { names: EnumField<NameStyle> }

    /// Archives a member, or brings them back.
    pub struct ArchiveMember { archived: Field<bool> }
}

impl Pair {
    /// Both players, which a whole form always has.
    pub fn players(&self) -> Result<[EntryId; 2], super::error::PageError> {
        Ok([self.first.require()?, self.second.require()?])
    }
}
