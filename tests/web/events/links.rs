//! An event's public links: what they reach, and that revoking them is for good.

use super::{
    Day,
    crossings::{finished, start_playoff, with_playoff},
};
use crate::support::Page;

/// The address at which a parent finds a section, once the event is shared.
fn public_address(day: &Day, section: &str) -> String {
    day.0.server.visitor().open(&day.share()).part(".tile", section).click(section).path
}

fn merge_u11_into_u9(day: &Day) -> Page {
    let settings = day.open("sections").part(".rows li", "U11").click("Change");
    settings.form("Merge into U9").send().expect(200)
}

fn restore_from_bin(day: &Day, name: &str) {
    day.0.teacher.open("/bin").part(".rows li", name).press("Restore").expect(200);
}

#[test]
fn the_public_link_has_a_playoff_only_while_that_is_shared() {
    let day = with_playoff();
    let (link, parent) = (day.share(), day.0.server.visitor());
    day.section("U9 playoff").click("Share").press("Revoke the link").expect(200);
    assert_eq!(parent.open(&link).texts(".tile strong"), ["U9", "U11"]);

    day.open("share").press("Revoke the link").expect(200);
    let link = day.share();

    let page = parent.open(&link);
    page.assert_says("2 sections · 1 board busy");
    assert_eq!(page.texts(".tile strong"), ["U9", "U9 playoff", "U11"]);
    assert_eq!(page.click("U9 playoff").texts(".pairings li").len(), 1);
    day.play_out();
    day.desk().press("Finish the event").expect(200);
    parent.open(&link).assert_says("2 sections · finished");
}

#[test]
fn a_stale_share_page_leaves_a_private_playoff_private() {
    let day = with_playoff();
    let stale = day.open("share").form("Make a public link");
    let link = day.share();
    day.section("U9 playoff").click("Share").press("Revoke the link").expect(200);

    stale.send().expect(200);

    assert_eq!(day.0.server.visitor().open(&link).texts(".tile strong"), ["U9", "U11"]);
}

#[test]
fn an_event_is_not_called_private_while_its_playoff_is_public() {
    let day = with_playoff();
    day.section("U9 playoff").click("Share").press("Make a public link").expect(200);

    let page = day.open("share");

    page.assert_says("each by its own link: U9 playoff");
    page.press("Revoke those links").assert_says("This event is private");
}

#[test]
fn undoing_a_merge_brings_back_the_sections_link() {
    let day = Day::start();
    let address = public_address(&day, "U11");

    merge_u11_into_u9(&day).press("Undo").expect(200);

    day.0.server.visitor().open(&address).expect(200);
}

#[test]
fn a_merged_sections_revoked_link_comes_back_neither_by_undo_nor_from_the_bin() {
    for is_undone in [true, false] {
        let day = Day::start();
        let address = public_address(&day, "U11");
        merge_u11_into_u9(&day);
        let page = day.open("share").press("Revoke the link").expect(200);

        if is_undone {
            page.press("Undo").expect(200);
            assert_eq!(day.sections(), ["U9", "U11"]);
        } else {
            restore_from_bin(&day, "U11");
        }

        day.0.server.visitor().open(&address).expect(404);
    }
}

/// A shared event with a playoff, and the playoff's public address.
fn with_shared_playoff() -> (Day, String) {
    let day = finished();
    let link = day.share();
    start_playoff(&day);
    let address = day.0.server.visitor().open(&link).click("U9 playoff").path;
    (day, address)
}

#[test]
fn a_playoffs_revoked_link_does_not_come_back_by_redo() {
    let (day, address) = with_shared_playoff();
    let redo = day.section("U9").press("Undo").form("Redo");
    day.open("share").press("Revoke the link").expect(200);

    redo.send().expect(200);

    assert_eq!(day.sections(), ["U9", "U9 playoff", "U11"]);
    day.0.server.visitor().open(&address).expect(404);
}

#[test]
fn a_replaced_playoffs_revoked_link_does_not_come_back_from_the_bin() {
    let (day, address) = with_shared_playoff();
    day.section("U9 playoff").click("Settings").press("Delete this").expect(200);
    start_playoff(&day);
    day.open("share").press("Revoke the link").expect(200);

    restore_from_bin(&day, "U9 playoff");

    day.0.server.visitor().open(&address).expect(404);
}

#[test]
fn a_section_that_was_in_the_bin_when_the_links_were_revoked_comes_back_private() {
    let of_event: fn(&Day) -> Page = |day| day.open("share");
    let of_group: fn(&Day) -> Page = |day| {
        let group = day.desk().click("Roster").path.replace("/roster", "/link");
        day.0.teacher.open(&group).press("Make the group’s link")
    };
    for share_page in [of_event, of_group] {
        let day = Day::start();
        let address = public_address(&day, "U11");
        day.section("U11").click("Settings").press("Delete this").expect(200);

        share_page(&day).press("Revoke the link").expect(200);

        restore_from_bin(&day, "U11");
        day.0.server.visitor().open(&address).expect(404);
    }
}
