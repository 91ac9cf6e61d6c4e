//! Making an event, and changing its sections.

use super::{Day, preview};
use crate::support::{Club, Page, trees};

fn parts(page: &Page) -> Vec<String> {
    page.texts(".parts .heading")
}

fn sizes(page: &Page) -> Vec<String> {
    let sizes =
        page.texts(".parts .badge").into_iter().map(|it| it.split(' ').next().unwrap().to_owned());
    page.texts(".parts h3")
        .iter()
        .zip(sizes)
        .map(|(name, size)| format!("{name}: {size}"))
        .collect()
}

#[test]
fn each_way_of_splitting_is_previewed_before_anything_is_made() {
    let (club, page) = preview();
    assert_eq!(sizes(&page), ["U9: 6", "U11: 6"]);
    assert_eq!(sizes(&page.press("Years")), ["Year 3 to Year 4: 6", "Year 5 to Year 6: 6"]);
    assert_eq!(sizes(&page.press("School or house")), ["Dunmore: 4", "Fernside: 3", "Oakley: 5"]);
    let bands =
        page.press("Rating bands").form("Update the preview").set("bands", "1500; 1200").send();
    assert_eq!(sizes(&bands), ["1500 and over: 3", "1200 to 1499: 6", "Under 1200: 3"]);
    let groups = page
        .press("Equal groups")
        .form("Update the preview")
        .set("groups", "3")
        .tick("All-play-all")
        .send();
    assert!(parts(&groups).iter().all(|part| part.ends_with("4 players · 3 rounds")));
    assert_eq!(
        groups.texts(".parts details > p")[0],
        "Hazel Hill, Larch Lee, Maple Moss, Pine Price"
    );
    assert!(club.server.sql("SELECT name FROM events".into()).is_empty());
}

#[test]
fn an_empty_section_or_an_unseen_one_is_refused_and_nothing_typed_is_lost() {
    let (_club, page) = preview();
    let bands = page.press("Rating bands").form("Create event").set("name", "Spring Day");
    let unseen = bands.clone().set("bands", "1300").send().expect(422);
    unseen.assert_says("not the sections that you last saw");
    let empty = bands.set("bands", "2000").send().expect(422).press("Create event").expect(422);
    empty.assert_says("needs at least two players");

    let form = unseen.form("Create event");
    let (first, again) = (form.send().expect(200), form.send().expect(200));
    assert_eq!((first.text("h1"), &first.path), ("Spring Day".into(), &again.path));
    assert_eq!(again.texts("#sections strong"), ["1300 and over", "Under 1300"]);
}

#[test]
fn each_section_has_its_own_format_and_boards() {
    let (_club, page) = preview();
    let names = page.attributes(".parts select", "name");
    let desk = page.form("Create event").choose(&names[1], "All-play-all").send();

    let desk = desk.press("Pair all that are ready").expect(200);

    let lines = desk.texts("#sections a.grow .hint");
    assert!(lines[0].starts_with("Boards 1–3 · Round 1 of"), "{lines:?}");
    assert!(lines[1].starts_with("Boards 6–8 · Round 1 of 5"), "{lines:?}");
    assert_eq!(desk.texts(".busy-boards a"), [1, 2, 3, 6, 7, 8].map(|it| format!("Board {it}")));
}

#[test]
fn sections_are_added_renamed_split_and_merged_and_each_can_be_undone() {
    let day = Day::start();
    let change = |name: &str| day.open("sections").part(".rows li", name).click("Change");
    let add = day.open("sections").form("Add the section").set("name", "Open");
    add.send().expect(200);
    add.send().expect(200);
    day.open("sections").form("Add the section").set("name", "open").send().expect(409);
    change("Open").form("Save").set("name", "Teachers").send().expect(200);
    change("U11").press("Split it in two").expect(200);
    assert_eq!(day.sections(), ["U9", "U11 A", "U11 B", "Teachers"]);
    assert_eq!(day.players("U11 B"), ["Pine Price", "Rowan Reed", "Yew Young"]);

    change("U11 B").press("Merge into U9").expect(200);
    assert_eq!((day.sections().len(), day.players("U9").len()), (3, 9));
    day.desk().press("Undo").press("Undo").expect(200);
    assert_eq!(day.sections(), ["U9", "U11", "Teachers"]);

    let stale = change("U9").form("Split it in two");
    day.pair();
    stale.send().expect(409).assert_says("U9 has been paired");
}

#[test]
fn boards_that_overlap_get_a_warning_and_one_press_mends_them() {
    let day = Day::start();
    day.open("sections")
        .part(".rows li", "U11")
        .click("Change")
        .form("Save")
        .set("first-board", "3")
        .send();
    day.desk().assert_says("U9 (boards 1–3) and U11 (boards 3–5) share board numbers.");
    day.pair();
    assert_eq!(day.slip("3").texts("form.card .eyebrow").len(), 2);

    assert!(day.desk().press("Number the boards again").texts("#overlaps").is_empty());
}

#[test]
fn tournaments_are_gathered_unless_a_child_is_in_two() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    assert!(!club.home().html.contains("/events/"));
    club.group().click("New tournament").form("Create tournament").set("name", "Twins").send();
    club.teacher
        .open("/tournaments/new")
        .form("Create tournament")
        .set("name", "Beginners")
        .set("names", "Pat\nSam")
        .send();
    let gather = || {
        club.teacher
            .open("/events/gather")
            .form("Make the event")
            .set("name", "Camp")
            .tick("Autumn Swiss")
    };
    gather().send().expect(422).assert_says("at least two");
    gather().tick("Twins").send().expect(422).assert_says("would be in both");

    let desk = gather().tick("Beginners").send().expect(200);

    assert_eq!(desk.texts("#sections strong"), ["Autumn Swiss", "Beginners"]);
    assert_eq!(club.points("Ash"), "1");
    assert_eq!(desk.press("Undo").path, "/");
    assert!(!club.home().html.contains("/events/"));
}

#[test]
fn gathering_shows_the_public_nothing_that_was_hidden() {
    let club = Club::start("Ed Small\nFay Tiny", 1);
    let link = club.share();
    let adults =
        club.teacher.open("/tournaments/new").form("Create tournament").set("name", "Adults");
    adults.set("names", "Pat Large\nSam Tall").send().click("Share").press("Full: ").expect(200);
    let form = club.teacher.open("/events/gather").form("Make the event").set("name", "Open day");

    let desk = form.tick("Adults").tick("Autumn Swiss").send().expect(200);

    assert_eq!(
        club.server.visitor().open(&link).click("Players").texts(".name-grid bdi"),
        ["Ed S.", "Fay T."]
    );
    desk.click("Share").press("Revoke those links").assert_says("This event is private");
    club.server.visitor().open(&link).expect(404);
}

#[test]
fn a_helper_link_follows_a_split_and_a_named_prize_a_merge() {
    let day = Day::start();
    day.helper_link(|form| form.tick("U9"));
    for (name, section) in [("Best game", "U9"), ("Medal", "U9"), ("Medal", "U11")] {
        let form = day.open("prizes").form("Add the prize").set("name", name);
        form.choose("section", section).send().expect(200);
    }
    let change = |name: &str| day.open("sections").part(".rows li", name).click("Change");

    change("U9").press("Split it in two").expect(200);
    assert_eq!(day.open("share").texts("#helper li b"), ["U9 A and U9 B"]);

    change("U9 A").press("Merge into U11").expect(200);
    let prizes = day.open("prizes");
    let mut titles = prizes.assert_says("U11: Best game").texts(".prize-card h3");
    titles.retain(|title| title.contains("Medal"));
    assert_eq!(titles, ["U11: Medal"]);
}
