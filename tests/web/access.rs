//! Walks the whole site as its owner, then tries every link and button found as other people.

use std::collections::BTreeSet;

use crate::support::{Club, Visitor, trees};

struct Sitemap {
    pages: BTreeSet<String>,
    actions: BTreeSet<String>,
}

/// A club with something of everything, and then a draft, so that every kind of button shows.
fn sitemap() -> (Club, Sitemap) {
    let club = Club::start(&trees(5), 3);
    club.avoid(&["Ash", "Birch"], "Never");
    club.colleague();
    club.share();
    club.register().away("Elm", "owes").away("Fir", "half-point").send();
    club.play_out();
    let mut map = Sitemap { pages: BTreeSet::new(), actions: BTreeSet::new() };
    walk(&club.teacher, &mut map);
    club.open("register").press("Make a draft");
    walk(&club.teacher, &mut map);
    (club, map)
}

fn walk(owner: &Visitor, map: &mut Sitemap) {
    let (mut seen, mut to_visit) = (BTreeSet::new(), vec!["/".to_owned()]);
    while let Some(path) = to_visit.pop() {
        let page = owner.open(&path).expect(200);
        let links = page.attributes("a[href^='/']", "href").into_iter();
        let links = links.map(|link| link.split('#').next().unwrap().to_owned());
        to_visit.extend(links.filter(|link| !link.starts_with("/t/") && seen.insert(link.clone())));
        map.actions.extend(page.attributes("form[method=post]", "action"));
        map.actions.extend(page.attributes("button", "formaction"));
    }
    map.pages.extend(seen);
    map.actions.remove("/logout");
    map.pages.retain(|path| !path.starts_with("/plan"));
}

fn is_private(path: &str) -> bool {
    let has_an_id = path.split(['/', '=']).any(|part| part.parse::<uuid::Uuid>().is_ok());
    has_an_id || path.starts_with("/organisers")
}

#[test]
fn nobody_else_can_see_or_change_anything() {
    let (club, map) = sitemap();
    assert!(map.pages.len() > 30 && map.actions.len() > 50, "the walk stopped early");
    let (visitor, stranger) = (club.server.visitor(), club.server.organiser(&club.teacher, "eve"));
    let log = club.open("log").html;

    let requests = map.pages.iter().map(|path| ("GET", path));
    for (method, path) in requests.chain(map.actions.iter().map(|path| ("POST", path))) {
        let answer = visitor.request(method, path, &[], "");
        assert!(answer.header("location").starts_with("/login"), "{method} {path} for a visitor");
        if is_private(path) {
            assert_eq!(stranger.request(method, path, &[], "").status, 404, "{method} {path}");
        }
    }
    for path in &map.actions {
        for header in [("origin", "http://elsewhere.example"), ("sec-fetch-site", "cross-site")] {
            assert_eq!(club.teacher.request("POST", path, &[header], "").status, 403, "{path}");
        }
    }

    assert_eq!(club.open("log").html, log);
    assert!(!stranger.open("/").html.contains("Autumn"));
}

#[test]
fn an_empty_or_garbled_form_is_never_a_server_error() {
    let (club, map) = sitemap();
    let fields =
        "round rounds player first second place duplicate white change result seen kind id";
    for value in ["", "0", "1", "255", "-1", "99999999999999999999", "%FF%00"] {
        let body =
            fields.split(' ').map(|name| format!("{name}={value}")).collect::<Vec<_>>().join("&");
        for path in map.actions.iter().filter(|path| !path.ends_with("/delete")) {
            let answer = club.teacher.request("POST", path, &[], &body);
            assert!(answer.status < 500, "{path} with “{value}”");
        }
    }
}

#[test]
fn a_shared_group_is_open_to_a_colleague_until_it_is_taken_back() {
    let club = Club::start(&trees(4), 3);
    let ben = club.colleague();
    ben.open("/").click("Year 5").assert_says("Autumn Swiss");
    let pair = ben.open(&club.path).form("Pair and publish");
    let delete = club.group().click("Settings").form("Delete this group");
    ben.post(&delete.action, &delete.fields).expect(409).assert_says("Only the organiser who made");

    club.group().click("Settings").form("Share with them").untick("ben").send();

    pair.send().expect(404);
    assert!(club.boards().is_empty());
}

#[test]
fn too_large_a_form_is_told_the_limit() {
    let club = Club::start(&trees(4), 3);
    let form = club.open("players").form("Add").set("names", &"x".repeat(5_000_001));
    form.send().expect(413).assert_says("The limit is 5 MB");
}
