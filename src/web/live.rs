//! Keeps open pages current. Each polls with its revision, and hears 304 until that changes.
//!
//! Polling holds no connection, so it is not caught by a browser's limit of six to a host, and it
//! catches up by itself after a dropped network or a restart.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use axum::{
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, IntoResponseParts, Response},
};

use super::error::PageError;
use crate::{
    app::{EventSnapshot, Snapshot},
    tournament::{Moment, Period},
};

const DROP_IN_PAGE_SECONDS: i64 = 20;

/// A new program or a restored database may have other pages under the same revisions.
static START: LazyLock<u32> = LazyLock::new(|| fastrand::u32(..));

/// Weak, as the bytes vary with compression. Waits and countdowns age with no change made.
pub fn tag(snapshot: &Snapshot, now: Moment) -> String {
    let tournament = &snapshot.tournament;
    let ages = tournament.rules().period == Period::Day && !tournament.status().finished;
    let has_countdown = tournament.countdown(now).is_some();
    let age = if ages { now.seconds / DROP_IN_PAGE_SECONDS } else { has_countdown.into() };
    format!("W/\"{:x}-{}-{age:x}\"", *START, snapshot.version.revision)
}

/// An event's, which changes with that of any section. What is its own raises all their revisions.
pub fn event_tag(event: &EventSnapshot, now: Moment) -> String {
    let mut hasher = DefaultHasher::new();
    event.sections.iter().for_each(|it| (it.version.id, tag(it, now)).hash(&mut hasher));
    format!("W/\"{:x}\"", hasher.finish())
}

/// Ends a poll with 304 before any work is done, if the browser has this revision.
pub fn stop_if_current(headers: &HeaderMap, tag: impl FnOnce() -> String) -> Result<(), PageError> {
    let Some(held) = headers.get(header::IF_NONE_MATCH) else { return Ok(()) };
    let tag = tag();
    if held.to_str().unwrap_or_default().split(',').any(|held| held.trim() == tag) {
        return Err(PageError::NotModified(tag));
    }
    Ok(())
}

/// The headers that let a browser keep a page, so long as it asks before using it.
pub fn revalidated(tag: String) -> impl IntoResponseParts {
    ([(header::ETAG, tag)], [(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"))])
}

/// The answer to a poll when nothing has changed.
pub fn not_modified(tag: String) -> Response {
    (StatusCode::NOT_MODIFIED, revalidated(tag), ()).into_response()
}
