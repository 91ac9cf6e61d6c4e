//! Events and colleagues, the bin, backups and erasure.

use super::Day;
use crate::files::{
    backups::{back_up, laptop, preview, restore},
    schema::contents,
    transfers::Browser,
};

fn in_mid_play() -> Day {
    let day = Day::start();
    day.play_rounds(1);
    day.move_form("Ash", "U11").send().expect(200);
    day.open("prizes").part(".prize-card", "U11").press("Pass over").expect(200);
    day
}

#[test]
fn a_backup_carries_the_whole_event_and_restoring_it_twice_adds_nothing() {
    let day = in_mid_play();
    let (link, file, (server, browser)) = (day.share(), back_up(&day.0.server), laptop());

    restore(&browser, &file);

    assert_eq!(contents(&server), contents(&day.0.server));
    assert_eq!(server.visitor().open(&link).texts(".tile strong"), ["U9", "U11"]);
    let again = preview(&browser, &file);
    assert!(!again.text("main").contains("Will be added"));
}

#[test]
fn the_bin_holds_an_event_as_one_and_gives_it_back_whole() {
    let day = in_mid_play();
    let (link, before) = (day.share(), day.open("prizes").text("#content"));

    let bin = day.open("sections").press("Put it in the bin").expect(200);

    day.0.home().expect(404);
    day.0.server.visitor().open(&link).expect(404);
    assert_eq!(bin.forms("main form").len(), 1);
    bin.press("Restore").expect(200);
    assert_eq!(day.open("prizes").text("#content"), before);
    day.0.server.visitor().open(&link).expect(200);
}

#[test]
fn a_colleague_can_run_it_for_as_long_as_the_roster_is_shared() {
    let day = Day::start();
    let ben = day.0.server.organiser(&day.0.teacher, "ben");
    ben.open(&day.0.path).expect(404);
    let sharing = || day.desk().click("Roster").click("Settings").form("Share with them");
    sharing().tick("ben").send().expect(200);

    ben.open("/").part(".to-do li", "Junior Day").click("Junior Day").press("Pair all").expect(200);
    let link =
        ben.open(&day.0.path).click("Share").press("Make a helper link").text("#helper-link");
    sharing().untick("ben").send().expect(200);

    assert_eq!(day.section("U9").boards().len(), 3);
    ben.open(&day.0.path).expect(404);
    day.0.server.visitor().open(&link[link.find("/h/").unwrap()..]).expect(404);
}

#[test]
fn erasing_a_child_who_moved_takes_them_out_of_both_sections() {
    let day = in_mid_play();
    let found = day.0.teacher.open("/privacy").form("Find").set("name", "Ash Adams").send();

    found.press("Erase").press("Erase for good").expect(200);

    assert!(!day.0.server.everything_stored().concat().contains("Adams"));
    assert!(day.find("Erased").texts("#found a").is_empty());
    day.pair();
    assert!(!day.desk().click("Log").text("main").contains("Ash"));
}

#[test]
fn the_desk_names_a_child_whom_a_restore_has_left_in_two_sections() {
    let day = Day::start();
    let (browser, file) = (Browser::of(&day.0.server, "maria"), back_up(&day.0.server));
    day.open("sections")
        .part(".rows li", "U9")
        .click("Change")
        .press("Split it in two")
        .expect(200);

    browser.send(&preview(&browser, &file).form("Restore").tick("Replace it")).expect(200);

    day.desk().assert_says("Fir Fox is in both U9 and U9 B.");
}
