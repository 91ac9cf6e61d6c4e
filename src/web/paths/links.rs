//! The paths behind a public link and a helper link.

use super::declare::paths;
use crate::{
    chess::{EntryId, teams::TeamId},
    tournament::GameId,
};

paths! {
    /// A tournament behind its public link.
    Public = public("t", token: String) {
        crosstable: "crosstable",
        players: "players",
        projector: "projector",
        standings: "standings",
        timetable: "timetable",
    }

    /// A round's pairings, for the public.
    PublicRound = Public.round("rounds", round: usize) {}

    /// The standings for one day of drop-in play, for the public.
    PublicDayStandings = Public.day_standings("standings", day: usize) {}

    /// A player's card, for the public.
    PublicPlayer = Public.player("players", player: EntryId) {}

    /// A team's page, for the public.
    PublicTeam = Public.team("teams", team: TeamId) {}
    /// An event behind its public link.
    PublicEvent = public_event("e", token: String) {
        players: "players",
        projector: "projector",
        school: "school",
    }

    /// A group behind its lasting link.
    PublicGroup = public_group("g", token: String) {}

    /// A tournament or an event behind its helper link.
    Helper = helper("h", token: String) {
        calls_dismiss: "calls/dismiss",
        name: "name",
        pause: "pause",
        register: "register",
        resume: "resume",
        undo: "undo",
    }

    /// A round's boards, for a helper.
    HelperRound = Helper.round("rounds", round: usize) {}

    /// A game, to which a helper sends its result.
    HelperGame = Helper.game("games", game: GameId) {
        not_here: "not-here",
    }

    /// A player, whom a helper checks in or gives a break.
    HelperPlayer = Helper.player("players", player: EntryId) {
        whereabouts: "whereabouts",
    }
}
