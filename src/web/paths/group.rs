//! The paths of a group's pages and buttons.

use super::declare::paths;
use crate::{
    chess::{FriendlyId, GroupAvoidId, GroupId, MemberId, SeasonId},
    web::group::TableKind,
};

paths! {
    /// A group, whose first page lists its tournaments.
    Group = group("groups", group: GroupId) {
        attendance: "attendance",
        avoid: "avoid",
        certificates: "certificates",
        change_members: "roster/change",
        delete: "delete",
        export: "export",
        export_backup: "export/backup",
        friendlies: "friendlies",
        labels: "labels",
        link: "link",
        link_poster: "link/poster",
        link_revoke: "link/revoke",
        log: "log",
        logo: "logo",
        new_event: "new-event",
        new_year: "new-year",
        ratings: "ratings",
        reports: "reports",
        reports_print: "reports/print",
        roster: "roster",
        season: "season",
        seasons: "seasons",
        settings: "settings",
        sharing: "sharing",
        undo: "undo",
        upload: "upload",
    }

    /// A member of the roster.
    Member = Group.member("members", member: MemberId) {
        archive: "archive",
        merge: "merge",
        notes: "notes",
        remove: "remove",
    }

    /// A season's name and dates.
    Season = Group.season_settings("seasons", season: SeasonId) {
        remove: "remove",
    }

    /// A friendly game.
    Friendly = Group.friendly("friendlies", friendly: FriendlyId) {
        remove: "remove",
    }

    /// One of the group's tables, to print or export.
    GroupTable = Group.table("tables", table: TableKind) {
        csv: "csv",
        print: "print",
        workbook: "workbook",
    }

    /// An entry of the group's avoid list.
    GroupAvoidEntry = Group.avoid_entry("avoid", entry: GroupAvoidId) {}

    /// The roster to download: `workbook.xlsx` or `roster.csv`.
    GroupSheet = Group.sheet("export/sheets", sheet: String) {}
}
