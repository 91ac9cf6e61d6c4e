//! Every path, spelt once. Routes, redirects and templates all build their addresses from these.

mod declare;
mod event;
mod group;
mod links;
mod site;
mod tournament;

pub(super) use self::declare::Param;
pub use self::{event::*, group::*, links::*, site::*, tournament::*};
pub use super::assets::url as asset;

const EVENTS: &str = "/events/";
const TOURNAMENTS: &str = "/tournaments/";

/// In place of a tournament's path, for a page without links.
pub const NO_LINKS: Option<Tournament> = None;

/// In place of a group's path, for a table whose names lead nowhere.
pub const NO_MEMBER_LINKS: Option<Group> = None;

/// `path` if it lies beneath `base`, and otherwise `base`. It makes a form's way back safe to follow.
pub fn within(base: &str, path: &str) -> String {
    if path.starts_with(base) && is_local(path) { path } else { base }.to_owned()
}

/// The same for a tournament's or an event's buttons, which may be on each other's pages.
pub fn within_play(base: &str, path: &str) -> String {
    let is_of_event = |path: &str| path.starts_with(EVENTS);
    let is_near = is_of_event(path) || is_of_event(base) && path.starts_with(TOURNAMENTS);
    within(if is_near && is_local(path) { path } else { base }, path)
}

/// `path` as a link on the page at `here`, which is shorter if it lies in the same folder.
pub fn relative<'a>(path: &'a str, here: &str) -> &'a str {
    let within = |(folder, _)| path.strip_prefix(folder)?.strip_prefix('/');
    here.rsplit_once('/').and_then(within).unwrap_or(path)
}

/// Whether a redirect to `path` stays on this site. Browsers read `//host` and `/\host` as hosts.
pub fn is_local(path: &str) -> bool {
    path.starts_with('/')
        && !path.contains("//")
        && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}
