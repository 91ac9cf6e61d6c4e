//! Keeps open pages current. Each polls with its revision, and hears 304 until that changes.
//!
//! Polling holds no connection, so it is not caught by a browser's limit of six to a host, and it
//! catches up by itself after a dropped network or a restart.

use std::sync::LazyLock;

use axum::{
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, IntoResponseParts, Response},
};

use super::{error::PageError, form::fingerprint};
use crate::{
    app::{EventSnapshot, Snapshot},
    tournament::{Moment, Period},
};

const DROP_IN_PAGE_SECONDS: i64 = 20;

/// A new program or a restored database may have other pages under the same revisions.
static START: LazyLock<u32> = LazyLock::new(|| fastrand::u32(..));

/// What a page is drawn from.
pub struct Revision {
    /// Its ETag. It is weak, as the bytes vary with compression.
    pub tag: String,
    /// A hash that stays the same while only results change.
    pub apart_from_results: u64,
    /// It rises with each change, while `apart_from_results` stays the same.
    pub number: i64,
}

impl Revision {
    /// That of a tournament's pages.
    pub fn of(snapshot: &Snapshot, now: Moment) -> Self {
        Self {
            tag: tag(snapshot, now),
            apart_from_results: fingerprint((snapshot.results_since, age(snapshot, now))),
            number: snapshot.version.revision,
        }
    }

    /// That of an event's own pages.
    pub fn of_event(event: &EventSnapshot, now: Moment) -> Self {
        let apart_from_results = hash_hall(event, now, |section| section.results_since);
        let number = event.in_hall().map(|it| it.version.revision).sum();
        Self { tag: event_tag(event, now), apart_from_results, number }
    }
}

/// The ETag of a tournament's pages.
pub fn tag(snapshot: &Snapshot, now: Moment) -> String {
    format!("W/\"{:x}-{}-{:x}\"", *START, snapshot.version.revision, age(snapshot, now))
}

/// An event's, which changes with that of any section or playoff. What is the event's own raises
/// every section's revision.
pub fn event_tag(event: &EventSnapshot, now: Moment) -> String {
    format!("W/\"{:x}\"", hash_hall(event, now, |section| section.version.revision))
}

/// Waits and countdowns age with no change made.
fn age(Snapshot { tournament, .. }: &Snapshot, now: Moment) -> i64 {
    let ages = tournament.rules().period == Period::Day && !tournament.status().finished;
    if ages {
        now.seconds / DROP_IN_PAGE_SECONDS
    } else {
        tournament.countdown(now).is_some().into()
    }
}

fn hash_hall(event: &EventSnapshot, now: Moment, revision: fn(&Snapshot) -> i64) -> u64 {
    let each = event.in_hall().map(|it| (it.version.id, revision(it), age(it, now)));
    fingerprint((*START, Vec::from_iter(each)))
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
