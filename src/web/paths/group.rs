//! The paths of a group's pages and buttons.

use super::declare::paths;
use crate::chess::{GroupAvoidId, GroupId, MemberId};

paths! {
    /// A group, whose first page lists its tournaments.
    Group = group("groups", group: GroupId) {
        avoid: "avoid",
        certificates: "certificates",
        delete: "delete",
        export: "export",
        export_backup: "export/backup",
        labels: "labels",
        log: "log",
        logo: "logo",
        roster: "roster",
        season: "season",
        settings: "settings",
        sharing: "sharing",
        undo: "undo",
        upload: "upload",
    }

    /// A member of the roster.
    Member = Group.member("members", member: MemberId) {
        archive: "archive",
        merge: "merge",
        remove: "remove",
    }

    /// An entry of the group's avoid list.
    GroupAvoidEntry = Group.avoid_entry("avoid", entry: GroupAvoidId) {}

    /// The roster to download: `workbook.xlsx` or `roster.csv`.
    GroupSheet = Group.sheet("export/sheets", sheet: String) {}
}
