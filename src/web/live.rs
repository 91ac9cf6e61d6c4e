//! Keeps open pages current. Each polls with its revision, and hears 304 until that changes.
//!
//! Polling holds no connection, so it is not caught by a browser's limit of six to a host, and it
//! catches up by itself after a dropped network or a restart.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use uuid::Uuid;

use super::error::PageError;
use crate::app::{Snapshot, moment};

const CACHE_BYTES: usize = 16_000_000;
const DROP_IN_PAGE_SECONDS: i64 = 20;

/// A new program or a restored database may have other pages under the same revisions.
static START: LazyLock<u32> = LazyLock::new(|| fastrand::u32(..));

/// Weak, as the bytes vary with compression. Drop-in pages show waits, so they age as well.
pub fn tag(snapshot: &Snapshot) -> String {
    let tournament = &snapshot.tournament;
    let ages = tournament.is_drop_in() && !tournament.status.finished;
    let age = if ages { moment().seconds / DROP_IN_PAGE_SECONDS } else { 0 };
    format!("W/\"{:x}-{}-{age:x}\"", *START, snapshot.version.revision)
}

pub fn stop_if_current(headers: &HeaderMap, snapshot: &Snapshot) -> Result<(), PageError> {
    let tag = tag(snapshot);
    let held = headers.get(header::IF_NONE_MATCH).and_then(|held| held.to_str().ok());
    if held.is_some_and(|held| held.split(',').any(|held| held.trim() == tag)) {
        return Err(PageError::NotModified(tag));
    }
    Ok(())
}

fn revalidated(tag: String) -> [(header::HeaderName, String); 2] {
    [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".into())]
}

pub fn not_modified(tag: String) -> Response {
    (StatusCode::NOT_MODIFIED, revalidated(tag)).into_response()
}

/// Public pages, each rendered once for a revision however many phones ask.
#[derive(Default)]
pub struct PageCache(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    latest: HashMap<(Uuid, String), (String, Bytes)>,
    bytes: usize,
}

impl PageCache {
    pub fn serve(
        &self,
        snapshot: &Snapshot,
        path: &str,
        render: impl FnOnce(String) -> Result<String, PageError>,
    ) -> Result<Response, PageError> {
        let (key, tag) = ((snapshot.version.id, path.to_owned()), tag(snapshot));
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = lock().latest.get(&key).filter(|(kept, _)| *kept == tag).cloned();
        let html = match kept {
            Some((_, html)) => html,
            None => {
                let html = Bytes::from(render(tag.clone())?);
                lock().keep(key, tag.clone(), html.clone());
                html
            }
        };
        Ok((revalidated(tag), Html(html)).into_response())
    }
}

impl Pages {
    fn keep(&mut self, key: (Uuid, String), tag: String, html: Bytes) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += html.len();
        if let Some((_, old)) = self.latest.insert(key, (tag, html)) {
            self.bytes -= old.len();
        }
    }
}
