//! The paths that lie outside any one group or tournament.

use uuid::Uuid;

use super::declare::paths;

/// An organiser's tournaments and groups.
pub const HOME: &str = "/";
/// Answers “ok” while the database can be read.
pub const HEALTH: &str = "/healthz";
/// The planner.
pub const PLAN: &str = "/plan";
/// Makes the first account.
pub const SETUP: &str = "/setup";
/// The sign-in page.
pub const SIGN_IN: &str = "/login";
/// Ends this browser's sign-in.
pub const SIGN_OUT: &str = "/logout";
/// Changes one's own password.
pub const ACCOUNT: &str = "/account";
/// The administrator's list of accounts.
pub const ORGANISERS: &str = "/organisers";
/// Deleted groups, events and tournaments.
pub const BIN: &str = "/bin";
/// Offers backups, restoring and importing.
pub const FILES: &str = "/files";
/// Downloads all that an organiser has.
pub const BACKUP: &str = "/files/backup";
/// Previews a backup, and then restores it.
pub const RESTORE: &str = "/files/restore";
/// Makes a tournament from a TRF.
pub const IMPORT: &str = "/files/import";
/// Finds a child's records.
pub const PRIVACY: &str = "/privacy";
/// Downloads what is held about a child.
pub const PRIVACY_EXPORT: &str = "/privacy/export";
/// Erases a child, after asking.
pub const PRIVACY_ERASE: &str = "/privacy/erase";
/// Makes a group.
pub const NEW_GROUP: &str = "/groups/new";
/// Starts an event from an entry list.
pub const NEW_EVENT: &str = "/events/new";
/// Makes an event of tournaments that are there already.
pub const GATHER: &str = "/events/gather";
/// Sets up a tournament.
pub const NEW_TOURNAMENT: &str = "/tournaments/new";

/// A stylesheet, a script or the like. Pages link to one with [`asset`](super::asset).
pub fn static_file(name: &str) -> String {
    format!("/static/{name}")
}

paths! {
    /// A colleague's account, for the administrator.
    Organiser = organiser("organisers", organiser: i64) {
        remove: "remove",
    }

    /// A group, an event or a tournament in the bin.
    Binned = binned("bin", binned: Uuid) {
        restore: "restore",
    }
}
