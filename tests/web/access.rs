//! Walks the whole site as its owner, then tries every button found from another site and with nonsense.

use crate::support::{Club, Sitemap, trees};

/// A club with something of everything, and then a draft, so that every kind of button shows.
fn sitemap() -> (Club, Sitemap) {
    let club = Club::start(&trees(5), 3);
    club.avoid(&["Ash", "Birch"], "Never");
    club.colleague();
    club.share();
    club.register().away("Elm", "owes").away("Fir", "half-point").send();
    club.play_out();
    let mut map = Sitemap::default();
    map.walk(&club.teacher, "/");
    club.open("register").press("Make a draft");
    map.walk(&club.teacher, "/");
    map.actions.remove("/logout");
    (club, map)
}

#[test]
fn no_button_can_be_pressed_from_another_site() {
    let (club, map) = sitemap();
    assert!(map.pages.len() > 30 && map.actions.len() > 50, "the walk stopped early");
    let stored = club.server.everything_stored();
    for path in &map.actions {
        for header in [("origin", "http://elsewhere.example"), ("sec-fetch-site", "cross-site")] {
            assert_eq!(club.teacher.request("POST", path, &[header], "").status, 403, "{path}");
        }
    }
    assert_eq!(club.server.everything_stored(), stored);
}

#[test]
fn no_button_can_be_made_to_lead_off_the_site() {
    let (club, map) = sitemap();
    let mut redirects = 0;
    for away in ["https://elsewhere.example", "//elsewhere.example", "/%5Celsewhere.example"] {
        for path in map.actions.iter().filter(|path| !path.ends_with("/delete")) {
            let answer =
                club.teacher.request("POST", path, &[], &format!("back={away}&next={away}"));
            assert!(!answer.header("location").contains("elsewhere"), "{path}");
            redirects += usize::from(answer.status == 303);
        }
    }
    assert!(redirects > 10);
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
