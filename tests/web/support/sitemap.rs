//! Every page that links lead to, and every button on them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Page, Visitor};

#[derive(Default)]
pub struct Sitemap {
    pub pages: BTreeMap<String, Page>,
    pub actions: BTreeSet<String>,
}

impl Sitemap {
    pub fn walk(&mut self, visitor: &Visitor, start: &str) {
        self.walk_by(visitor, start, str::to_owned);
    }

    /// One player, one round and so on of each tournament.
    pub fn walk_one_of_each_kind(&mut self, visitor: &Visitor, start: &str) {
        self.walk_by(visitor, start, |link| {
            let parts = link.split('?').take(1).flat_map(|path| path.split('/'));
            parts.filter(|part| part.parse::<u32>().is_err()).collect()
        });
    }

    /// The planner is left out, as its links go on without end.
    fn walk_by(&mut self, visitor: &Visitor, start: &str, kind: fn(&str) -> String) {
        let (mut seen, mut to_visit) = (BTreeSet::new(), vec![start.to_owned()]);
        while let Some(path) = to_visit.pop() {
            let page = visitor.open(&path).expect(200);
            if page.header("content-type").starts_with("text/html") {
                let links = page.attributes("a[href^='/']", "href").into_iter();
                let links = links.map(|link| link.split('#').next().unwrap().to_owned());
                to_visit.extend(
                    links.filter(|link| !link.starts_with("/plan") && seen.insert(kind(link))),
                );
                self.actions.extend(page.attributes("form[method=post]", "action"));
                self.actions.extend(page.attributes("button", "formaction"));
            }
            self.pages.insert(path, page);
        }
    }
}
