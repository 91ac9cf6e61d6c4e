//! Public pages, each rendered and compressed once for a revision however many phones ask.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, header},
    response::{Html, IntoResponse},
};
use flate2::{Compression, write::GzEncoder};
use quick_cache::{
    OptionsBuilder, Weighter,
    sync::{Cache, GuardResult},
};

use super::{
    error::{Page, PageError},
    live,
};

const CACHE_BYTES: u64 = 16_000_000;
const USUAL_PAGES: usize = 1000;

/// The latest revision of each page in demand, by its path.
pub struct PageCache(Cache<String, Arc<Rendered>, ByLength>);

impl Default for PageCache {
    fn default() -> Self {
        // A page must fit in its shard, and the largest are a good part of the whole.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(USUAL_PAGES)
            .weight_capacity(CACHE_BYTES)
            .build()
            .expect("both capacities are given");
        Self(Cache::with_options(options, ByLength, Default::default(), Default::default()))
    }
}

struct Rendered {
    tag: String,
    html: Bytes,
    gzipped: OnceLock<Bytes>,
}

#[derive(Clone)]
struct ByLength;

impl Weighter<String, Arc<Rendered>> for ByLength {
    fn weight(&self, path: &String, page: &Arc<Rendered>) -> u64 {
        (path.len() + page.html.len()) as u64
    }
}

/// Whether a page may be sent compressed.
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
    /// `render` is called unless the page at `path` is kept with this `tag`. Whoever asks while it
    /// runs waits for its result.
    pub fn serve(
        &self,
        path: &str,
        tag: String,
        encoding: Encoding,
        render: impl FnOnce(String) -> Result<String, PageError>,
    ) -> Page {
        let page = loop {
            match self.0.get_value_or_guard(path, None) {
                GuardResult::Value(page) if page.tag == tag => break page,
                GuardResult::Value(stale) => {
                    self.0.remove_if(path, |kept| kept.tag == stale.tag);
                }
                GuardResult::Guard(guard) => {
                    let html = render(tag.clone())?.into_bytes().into_boxed_slice().into();
                    let page =
                        Arc::new(Rendered { tag: tag.clone(), html, gzipped: OnceLock::new() });
                    guard.insert(page.clone()).ok();
                    break page;
                }
                GuardResult::Timeout => {}
            }
        };
        let body = if encoding.gzip { page.gzipped() } else { page.html.clone() };
        let mut response = (live::revalidated(tag), Html(body)).into_response();
        if encoding.gzip {
            let headers = response.headers_mut();
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        }
        Ok(response)
    }
}

impl Rendered {
    fn gzipped(&self) -> Bytes {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
            encoder
                .write_all(&self.html)
                .and_then(|()| encoder.finish())
                .expect("a Vec takes any write")
                .into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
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
        assert!(cache.0.is_empty());
    }
}
