//! The paths that more than one feature links to.

use std::fmt::{self, Display};

use uuid::Uuid;

pub use super::assets::url as asset;

pub const HOME: &str = "/";
pub const SIGN_IN: &str = "/login";
pub const BIN: &str = "/bin";
pub const PRIVACY: &str = "/privacy";

/// The path under which all of one tournament's or one group's pages lie.
#[derive(Clone, Debug)]
pub struct Base(String);

impl Base {
    /// For a page without links.
    pub const NONE: Option<Self> = None;

    pub fn at(&self, page: impl Display) -> String {
        format!("{}/{page}", self.0)
    }

    pub fn round(&self, round: impl Display) -> String {
        self.at(format_args!("rounds/{round}"))
    }

    pub fn player(&self, player: impl Display) -> String {
        self.at(format_args!("players/{player}"))
    }

    pub fn game(&self, game: impl Display) -> String {
        self.at(format_args!("games/{game}"))
    }

    /// `path` if it is one of these pages, and otherwise the first of them.
    pub fn within(&self, path: &str) -> String {
        if path.starts_with(&self.0) && is_local(path) { path.to_owned() } else { self.0.clone() }
    }
}

impl Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub fn tournament(id: Uuid) -> Base {
    Base(format!("/tournaments/{id}"))
}

pub fn group(id: Uuid) -> Base {
    Base(format!("/groups/{id}"))
}

pub fn public(token: &str) -> Base {
    Base(format!("/t/{token}"))
}

pub fn helper(token: &str) -> Base {
    Base(format!("/h/{token}"))
}

pub fn with_query(path: &str, name: &str, value: &str) -> String {
    let query = form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish();
    format!("{path}?{query}")
}

/// Whether a redirect to `path` stays on this site. Browsers read `//host` and `/\host` as hosts.
pub fn is_local(path: &str) -> bool {
    path.starts_with('/')
        && !path.contains("//")
        && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}
