//! The paths behind a public link and a helper link.

use super::declare::paths;
use crate::{chess::EntryId, tournament::GameId};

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

    /// A group behind its lasting link.
    PublicGroup = public_group("g", token: String) {}

    /// A tournament behind its helper link.
    Helper = helper("h", token: String) {
        undo: "undo",
    }

    /// A round's boards, for a helper.
    HelperRound = Helper.round("rounds", round: usize) {}

    /// A game, to which a helper sends its result.
    HelperGame = Helper.game("games", game: GameId) {}
}
