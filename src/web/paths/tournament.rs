//! The paths of a tournament's pages and buttons, for its organisers.

use super::declare::paths;
use crate::{
    chess::{EntryId, TournamentId, teams::TeamId},
    standings::prizes::PrizeId,
    tournament::{AvoidKey, GameId, MatchId},
};

paths! {
    /// A tournament, as its organisers see it.
    Tournament = tournament("tournaments", tournament: TournamentId) {
        add_return: "return",
        all_play_all: "all-play-all",
        avoid: "avoid",
        big_screen: "big-screen",
        boards: "boards",
        calls: "calls",
        calls_cancel: "calls/cancel",
        calls_dismiss: "calls/dismiss",
        countdown: "countdown",
        crosstable: "crosstable",
        dates: "dates",
        days: "days",
        delete: "delete",
        export: "export",
        export_ecf: "export/ecf",
        export_event: "export/event",
        export_trf: "export/trf",
        export_trf_file: "export/trf/file",
        finish: "finish",
        helper: "helper",
        helper_revoke: "helper/revoke",
        history: "history",
        keizer: "keizer",
        length: "length",
        log: "log",
        owed: "owed",
        pause: "pause",
        players: "players",
        playoff: "playoff",
        print: "print",
        print_boards: "print/boards",
        print_cards: "print/match-cards",
        print_certificates: "print/certificates",
        print_names: "print/names",
        print_owed: "print/owed",
        print_poster: "print/poster",
        print_prizes: "print/prizes",
        print_register: "print/register",
        print_schools: "print/schools",
        print_slips: "print/slips",
        print_wall_chart: "print/wall-chart",
        prizes: "prizes",
        prizes_each: "prizes-each",
        projector: "projector",
        ranking: "ranking",
        register: "register",
        reopen: "reopen",
        resume: "resume",
        schedule: "schedule",
        schools: "schools",
        schools_apart: "schools/apart",
        settings: "settings",
        share: "share",
        share_names: "share/names",
        share_revoke: "share/revoke",
        standings: "standings",
        take_back: "take-back",
        teams: "teams",
        teams_deal: "teams-dealt",
        teams_from_schools: "teams-from-schools",
        teams_order: "teams-by-rating",
        undo: "undo",
        upload: "upload",
    }

    /// A round, or a day of drop-in play.
    Round = Tournament.round("rounds", round: usize) {
        again: "again",
        boards: "boards",
        bye: "bye",
        byes: "byes",
        clear: "clear",
        discard: "discard",
        publish: "publish",
        rest: "rest",
        swap: "swap",
        swap_teams: "swap-teams",
        team_bye: "team-bye",
        unpair: "unpair",
        why: "why",
    }

    /// A game, to which its result is sent.
    Game = Tournament.game("games", game: GameId) {
        abandon: "abandon",
        colors: "colors",
        decide: "decide",
        not_here: "not-here",
        put_back: "put-back",
        settle: "settle",
    }

    /// A player's card.
    Player = Tournament.player("players", player: EntryId) {
        absences: "absences",
        merge: "merge",
        missed_rounds: "missed-rounds",
        move_in_ranking: "move",
        remove: "remove",
        bring_back: "return",
        whereabouts: "whereabouts",
        withdraw: "withdraw",
    }

    /// A team's page.
    Team = Tournament.team("teams", team: TeamId) {
        move_in_order: "move",
        players: "players",
        players_remove: "players/remove",
        players_move: "players/move",
        remove: "remove",
        bring_back: "return",
        withdraw: "withdraw",
    }
    /// A team match's page.
    TeamMatch = Tournament.team_match("matches", team_match: MatchId) {
        line_up: "line-up",
        ruling: "ruling",
    }
    /// A prize on the list, and the form that changes it.
    Prize = Tournament.prize("prizes", prize: PrizeId) {
        move_in_list: "move",
        remove: "remove",
        ruling: "ruling",
    }

    /// The standings for one day of drop-in play.
    DayStandings = Tournament.day_standings("standings", day: usize) {}

    /// An entry of the avoid list, the tournament's own or inherited.
    AvoidEntry = Tournament.avoid_entry("avoid", entry: AvoidKey) {}

    /// A spreadsheet to download: `workbook.xlsx`, or one table such as `games.csv`.
    Sheet = Tournament.sheet("export/sheets", sheet: String) {}
}
