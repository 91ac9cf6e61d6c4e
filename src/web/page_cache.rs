//! Public pages, each rendered and compressed once for a revision however many phones ask.

use std::{
    collections::HashMap,
    io::Write,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, header},
    response::{Html, IntoResponse},
};
use flate2::{Compression, write::GzEncoder};

use super::{
    error::{Page, PageError},
    live,
};

const CACHE_BYTES: usize = 16_000_000;

#[derive(Default)]
pub struct PageCache(Mutex<Pages>);

/// Each slot has a lock of its own, so that whoever asks while it is rendered waits for the result.
#[derive(Default)]
struct Pages {
    slots: HashMap<String, Arc<Mutex<Option<Rendered>>>>,
    bytes: usize,
}

struct Rendered {
    tag: String,
    html: Bytes,
    gzipped: Option<Bytes>,
}

#[derive(Clone, Copy)]
pub struct Encoding {
    gzip: bool,
}

impl Encoding {
    /// Anything less plain than a bare `gzip` is left to the compression layer.
    pub fn accepted(headers: &HeaderMap) -> Self {
        let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
        Self { gzip: accepted.unwrap_or_default().split(',').any(|name| name.trim() == "gzip") }
    }
}

impl PageCache {
    /// `render` is called unless the page at `path` is kept with this `tag`.
    pub fn serve(
        &self,
        path: &str,
        tag: String,
        encoding: Encoding,
        render: impl FnOnce(String) -> Result<String, PageError>,
    ) -> Page {
        let slot = lock(&self.0).slots.entry(path.to_owned()).or_default().clone();
        let mut slot = lock(&slot);
        let page = match &mut *slot {
            Some(page) if page.tag == tag => page,
            stale => {
                let html = render(tag.clone()).inspect_err(|_| {
                    lock(&self.0).slots.remove(path);
                })?;
                lock(&self.0).count(html.len(), stale.as_ref().map_or(0, |page| page.html.len()));
                let html = html.into_bytes().into_boxed_slice().into();
                stale.insert(Rendered { tag: tag.clone(), html, gzipped: None })
            }
        };
        let body = if encoding.gzip { page.gzipped()? } else { page.html.clone() };
        let mut response = (live::revalidated(tag), Html(body)).into_response();
        if encoding.gzip {
            let headers = response.headers_mut();
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        }
        Ok(response)
    }
}

impl Pages {
    /// When it is full it starts again, and the pages in demand are soon back.
    fn count(&mut self, added: usize, replaced: usize) {
        self.bytes = (self.bytes + added).saturating_sub(replaced);
        if self.bytes > CACHE_BYTES.max(2 * added) {
            *self = Self::default();
        }
    }
}

impl Rendered {
    fn gzipped(&mut self) -> anyhow::Result<Bytes> {
        if let Some(gzipped) = &self.gzipped {
            return Ok(gzipped.clone());
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
        encoder.write_all(&self.html)?;
        Ok(self.gzipped.insert(encoder.finish()?.into()).clone())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_page_is_rendered_once_for_each_revision() {
        let (cache, renders) = (PageCache::default(), AtomicUsize::new(0));
        let render = |tag| {
            renders.fetch_add(1, SeqCst);
            Ok(tag)
        };
        for (revision, tag) in (1..).zip(["\"1\"", "\"2\""]) {
            std::thread::scope(|scope| {
                for gzip in [true, false].repeat(8) {
                    let cache = &cache;
                    scope.spawn(move || cache.serve("/", tag.into(), Encoding { gzip }, render));
                }
            });
            assert_eq!(renders.load(SeqCst), revision);
        }
    }

    #[test]
    fn asking_for_what_is_not_there_keeps_nothing() {
        let cache = PageCache::default();
        let missing = |_| Err(PageError::NotFound);
        assert!(cache.serve("/9", "\"1\"".into(), Encoding { gzip: false }, missing).is_err());
        assert!(lock(&cache.0).slots.is_empty());
    }
}
