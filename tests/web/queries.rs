//! No page runs a query for each row that it shows.

use std::collections::BTreeMap;

use crate::support::{Club, Server, Sitemap, trees};

/// How many queries each kind of page ran, in a school of that size.
fn queries_by_page(players: usize, tournaments: usize) -> BTreeMap<String, usize> {
    let server = Server::start_with(&["--verbose"]);
    let mut club = Club::set_up_on(server, |form| form.set("names", &trees(players)));
    for _ in 1..tournaments {
        let form = club.group().click("New tournament").form("Create tournament");
        club.path = form.set("name", "Spring").send().expect(200).path;
    }
    club.play_rounds(players / 4);
    let mut map = Sitemap::default();
    map.walk_one_of_each_kind(&club.teacher, "/");
    map.walk_one_of_each_kind(&club.teacher, &club.share());

    // The server looks at the drop-in queues each second, whatever is asked of it.
    let is_for_a_page =
        |line: &&str| line.contains("summary=") && !line.contains("paused_at IS NULL");
    let mut counts = BTreeMap::new();
    let mut rename = club.group().click("Settings").form("Save");
    for path in map.pages.keys() {
        let is_an_id =
            |part: &&str| part.len() >= 20 || part.starts_with(|c: char| c.is_ascii_digit());
        let kind: Vec<_> = path.split(['/', '=', '&']).filter(|part| !is_an_id(part)).collect();
        let (kind, name) = (kind.join("/"), format!("Year {}", counts.len()));
        counts.entry(kind).or_insert_with(|| {
            // A change to the group makes every tournament in it load afresh.
            rename = rename.clone().set("name", &name);
            club.teacher.submit(&rename.action, &rename.fields).expect(303);
            club.server.forget_log();
            club.teacher.open(path).expect(200);
            club.server.log().lines().filter(is_for_a_page).count()
        });
    }
    counts
}

#[test]
fn a_larger_school_takes_no_more_queries() {
    let (small, large) = (queries_by_page(4, 1), queries_by_page(8, 3));
    assert!(small.len() > 40 && small["/groups/season"] > 5, "{small:?}");
    for (page, queries) in small {
        assert!(large[&page] <= queries, "{page}: {queries}, then {}", large[&page]);
    }
}
