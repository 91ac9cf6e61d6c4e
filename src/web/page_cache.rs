//! Public pages, each rendered and compressed once for a revision however many phones ask.
//!
//! In a very large hall every result outdates hundreds of pages. Rendering then gets only a share
//! of the time, so that results are still saved at once, and a page may be a few results behind.
//! It is never behind on anything else, such as a new round or a name that has been hidden.

use std::{
    io::Write,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, header},
    response::{Html, IntoResponse},
};
use flate2::{Compression, write::GzEncoder};
use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use tokio::{sync::Semaphore, task::block_in_place};

use super::{
    error::{Page, PageError},
    live::{self, Revision},
};

const CACHE_BYTES: u64 = 40_000_000;
const USUAL_PAGES: usize = 8000;

/// Rendering is busy once it has had more than one part in this many of the time, for a while.
const TIME_SHARE: u32 = 5;
const BURST: Duration = Duration::from_millis(500);
/// How far behind the results a page may be while rendering is busy.
const LONGEST_LAG: Duration = Duration::from_secs(8);

/// The latest revision of each page in demand.
pub struct PageCache {
    /// By the path, and whether the page is compressed.
    pages: Cache<(String, bool), Arc<Rendered>, ByLength>,
    /// When the rendering so far will have been within its share of the time.
    paid_off_at: Mutex<Instant>,
    /// Rendering leaves one core free for results and polls.
    renderers: Semaphore,
}

impl Default for PageCache {
    fn default() -> Self {
        // A page must fit in its shard, and the largest are a good part of the whole.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(USUAL_PAGES)
            .weight_capacity(CACHE_BYTES)
            .build()
            .expect("both capacities are given");
        let pages = Cache::with_options(options, ByLength, Default::default(), Default::default());
        let renderers = Semaphore::new((crate::app::cores() - 1).max(1));
        Self { pages, paid_off_at: Mutex::new(Instant::now()), renderers }
    }
}

struct Rendered {
    revision: Revision,
    body: Bytes,
    at: Instant,
}

#[derive(Clone)]
struct ByLength;

impl Weighter<(String, bool), Arc<Rendered>> for ByLength {
    fn weight(&self, (path, _): &(String, bool), page: &Arc<Rendered>) -> u64 {
        (path.len() + page.body.len()) as u64
    }
}

/// What a request says of the page that it wants.
pub struct Wanted {
    gzip: bool,
    /// The tag of the copy that the browser has.
    held: Option<HeaderValue>,
}

impl Wanted {
    /// Anything less plain than a bare `gzip` is left to the compression layer.
    pub fn by(headers: &HeaderMap) -> Self {
        let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
        Self {
            gzip: accepted.unwrap_or_default().split(',').any(|name| name.trim() == "gzip"),
            held: headers.get(header::IF_NONE_MATCH).cloned(),
        }
    }
}

impl Rendered {
    /// Whether it will do for `revision`, once the rendering so far is `paid_off_at`.
    fn serves(&self, revision: &Revision, paid_off_at: impl Fn() -> Instant, now: Instant) -> bool {
        // A request that was overtaken must not put an older page back.
        let is_current = self.revision.number >= revision.number;
        self.revision.apart_from_results == revision.apart_from_results
            && (is_current || now < self.at + LONGEST_LAG && now + BURST < paid_off_at())
    }
}

impl PageCache {
    /// `render` is given the tag, and called unless a page that will do is kept for `path`. Whoever
    /// asks while it runs waits for its result.
    pub async fn serve(
        &self,
        path: &str,
        revision: Revision,
        wanted: &Wanted,
        render: impl FnOnce(String) -> Result<String, PageError>,
    ) -> Page {
        let (key, asked_at) = ((path.to_owned(), wanted.gzip), Instant::now());
        let paid_off_at = || self.paid_off_at.lock().unwrap_or_else(PoisonError::into_inner);
        let page = loop {
            match self.pages.get_value_or_guard_async(&key).await {
                Ok(page) if page.serves(&revision, || *paid_off_at(), asked_at) => break page,
                Ok(stale) => drop(self.pages.remove_if(&key, |kept| Arc::ptr_eq(kept, &stale))),
                Err(guard) => {
                    let _turn = self.renderers.acquire().await;
                    let at = Instant::now();
                    let body = block_in_place(|| {
                        let html = render(revision.tag.clone())?.into_bytes();
                        Ok::<_, PageError>(if wanted.gzip { compress(&html) } else { html })
                    })?;
                    let page =
                        Arc::new(Rendered { revision, body: body.into_boxed_slice().into(), at });
                    guard.insert(page.clone()).ok();
                    let mut due = paid_off_at();
                    *due = (due.max(at) + at.elapsed() * TIME_SHARE).min(at + LONGEST_LAG);
                    break page;
                }
            }
        };
        let tag = page.revision.tag.clone();
        if wanted.held.as_ref().is_some_and(|held| *held == tag) {
            return Err(PageError::NotModified(tag));
        }
        let mut response = (live::revalidated(tag), Html(page.body.clone())).into_response();
        if wanted.gzip {
            let headers = response.headers_mut();
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        }
        Ok(response)
    }
}

fn compress(html: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(html).and_then(|()| encoder.finish()).expect("a Vec takes any write")
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use tokio::task::JoinSet;

    use super::*;

    fn revision(number: i64, apart_from_results: u64) -> Revision {
        Revision { tag: format!("\"{number}\""), apart_from_results, number }
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_page_is_rendered_once_for_each_revision_and_encoding() {
        let (cache, renders) = (Arc::new(PageCache::default()), Arc::new(AtomicUsize::new(0)));
        for number in [1_u8, 2] {
            let mut requests = JoinSet::new();
            for gzip in [true, false].repeat(8) {
                let (cache, renders) = (cache.clone(), renders.clone());
                requests.spawn(async move {
                    let render = move |tag: String| {
                        renders.fetch_add(1, SeqCst);
                        Ok(tag)
                    };
                    let wanted = Wanted { gzip, held: None };
                    cache
                        .serve("/", revision(number.into(), number.into()), &wanted, render)
                        .await
                        .is_ok()
                });
            }
            assert_eq!(requests.join_all().await, [true; 16]);
            assert_eq!(renders.load(SeqCst), 2 * usize::from(number));
        }
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn asking_for_what_is_not_there_keeps_nothing() {
        let (cache, wanted) = (PageCache::default(), Wanted { gzip: false, held: None });
        let missing = |_| Err(PageError::NotFound);
        assert!(cache.serve("/9", revision(1, 1), &wanted, missing).await.is_err());
        assert!(cache.pages.is_empty());
    }

    #[test]
    fn a_page_lags_only_behind_results_only_under_load_and_not_for_long() {
        let at = Instant::now();
        let page = Rendered { revision: revision(5, 1), body: Bytes::new(), at };
        let (idle, busy) = (|| at, || at + 2 * LONGEST_LAG);

        assert!(page.serves(&revision(5, 1), idle, at + 2 * LONGEST_LAG));
        assert!(page.serves(&revision(4, 1), idle, at), "an overtaken request gets the newer page");
        assert!(page.serves(&revision(6, 1), busy, at));
        assert!(!page.serves(&revision(6, 1), idle, at));
        assert!(!page.serves(&revision(6, 2), busy, at));
        assert!(!page.serves(&revision(6, 1), busy, at + LONGEST_LAG));
    }
}
