//! Every path, spelt once. Routes, redirects and templates all build their addresses from these.

mod declare;
mod group;
mod links;
mod site;
mod tournament;

pub(super) use self::declare::Param;
pub use self::{group::*, links::*, site::*, tournament::*};
pub use super::assets::url as asset;

/// In place of a tournament's path, for a page without links.
pub const NO_LINKS: Option<Tournament> = None;

/// In place of a group's path, for a table whose names lead nowhere.
pub const NO_MEMBER_LINKS: Option<Group> = None;

/// `path` if it lies beneath `base`, and otherwise `base`. It makes a form's way back safe to follow.
pub fn within(base: &str, path: &str) -> String {
    if path.starts_with(base) && is_local(path) { path } else { base }.to_owned()
}

/// Whether a redirect to `path` stays on this site. Browsers read `//host` and `/\host` as hosts.
pub fn is_local(path: &str) -> bool {
    path.starts_with('/')
        && !path.contains("//")
        && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}
