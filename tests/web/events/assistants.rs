//! Helper links for an event.

use super::Day;
use crate::support::{Page, Sitemap, Visitor, days};

fn arrive(day: &Day, link: &str, name: &str) -> (Visitor, Page) {
    let helper = day.0.server.visitor();
    let page = helper.open(link).form("Start helping").set("name", name).send().expect(200);
    (helper, page)
}

#[test]
fn a_link_covers_only_its_sections_and_the_log_names_the_helper() {
    let day = Day::start();
    day.pair();
    let (whole, part) = (day.helper_link(|form| form), day.helper_link(|form| form.tick("U11")));
    let (_, hall) = arrive(&day, &whole, "Sam");
    let (zoe, own) = arrive(&day, &part, "Zoë; O’Neil");
    assert_eq!(
        (hall.texts(".tile strong").len(), own.texts(".tile strong")),
        (2, vec!["U11".into()])
    );
    zoe.open(&hall.click("U9").path.replace(&whole, &part)).expect(404);

    let boards = own.click("U11").press("Draw").expect(200);

    day.section("U11").click("History").click("Log").assert_says("Zoë; O’Neil (helper)");
    zoe.open(&format!("{}/register", boards.path)).expect(404);
    zoe.post(&format!("{}/pause", boards.path), &Vec::new()).expect(404);
    day.open("share").part("#helper li", "U11").press("Revoke").expect(200);
    zoe.open(&boards.path).expect(404);
    hall.click("U11").expect(200);
}

#[test]
fn an_assistant_runs_the_room_and_sees_nothing_private() {
    let mut day = Day::set_up(|form| form.tick("Drop-in"));
    let link = day.helper_link(|form| form.tick("run the room"));
    let (helper, hall) = arrive(&day, &link, "Sam");

    let room = hall.click("U9").click("Register for day 1").form("Start play").untick("Ash").send();
    assert_eq!((room.boards().len(), room.texts("#away bdi")), (2, vec!["Ash A.".into()]));
    let room = room.press("Take a break").press("Check in").press("All called").press("Pause");
    assert_eq!(room.texts("#queue bdi"), ["Ash A."]);
    let missing = room.texts("#boards .white .name").remove(0);
    let room = room.press("Resume").press(&format!("{missing} is not here")).expect(200);
    assert!(!room.boards().concat().contains(&missing));

    let mut site = Sitemap::default();
    site.walk(&helper, &link);
    for (path, page) in &site.pages {
        assert!(path.starts_with(&link), "{path}");
        assert!(
            ["Oakley", "Adams", "Why?", "avoid"].iter().all(|word| !page.html.contains(word)),
            "{path}"
        );
    }
    day.0.server.advance(days(1));
    day.0.server.visitor().open(&link).expect(404).assert_says("expired");
}

#[test]
fn an_assistants_register_is_kept_for_the_organiser_to_pair() {
    let day = Day::start();
    let (_, hall) = arrive(&day, &day.helper_link(|form| form.tick("run the room")), "Sam");
    hall.click("U9").click("Register for round 1").form("Save").untick("Ash").send().expect(200);
    assert!(day.section("U9").boards().is_empty());

    day.pair();

    assert_eq!(day.section("U9").boards().len(), 2);
    assert!(!day.section("U9").boards().concat().contains("Ash"));
}
