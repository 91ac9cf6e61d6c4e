//! Schools, years and labels, on members and on entries.

use crate::support::{Club, trees};

fn edit_member(club: &Club, name: &str, [school, year, labels]: [&str; 3]) {
    let form = club.group().click("Roster").click(name).form("Save");
    form.set("school", school).set("year", year).set("labels", labels).send().expect(200);
}

fn details_of_player(club: &Club, name: &str) -> [String; 3] {
    let form = club.player(name).form("Save");
    ["school", "year", "labels"].map(|field| form.value(field).to_owned())
}

#[test]
fn a_tournament_follows_the_roster_until_it_finishes() {
    let club = Club::start(&trees(2), 1);
    edit_member(&club, "Ash", ["St Mary's", "y4", "Girls"]);
    assert_eq!(details_of_player(&club, "Ash"), ["St Mary's", "Year 4", "Girls"]);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);
    let winners = || club.open("print/certificates?for=labels").texts(".certificate h2");
    assert_eq!(winners(), ["1st place: Girls", "1st place: Year 4"]);

    club.group().press("Undo").expect(200);
    assert_eq!(club.group().click("Roster").click("Ash").form("Save").value("school"), "");
    edit_member(&club, "Ash", ["Oakley", "5", "U11"]);

    assert_eq!(details_of_player(&club, "Ash"), ["St Mary's", "Year 4", "Girls"]);
    assert_eq!(winners(), ["1st place: Girls", "1st place: Year 4"]);
}

#[test]
fn a_player_keeps_what_was_edited_in_the_tournament() {
    let club = Club::start(&trees(2), 1);
    edit_member(&club, "Ash", ["Oakley", "4", "U9"]);
    let form = club.player("Ash").form("Save").untick("roster too");
    form.set("school", "Dunmore").set("labels", "U9, Guest").send().expect(200);

    edit_member(&club, "Ash", ["Fernside", "5", "U11"]);
    assert_eq!(details_of_player(&club, "Ash"), ["Dunmore", "Year 5", "Guest, U11"]);

    club.player("Ash").press("Withdraw").expect(200);
    club.group().press("Undo").expect(200);
    assert_eq!(details_of_player(&club, "Ash"), ["Dunmore", "Year 4", "Guest, U9"]);
}

#[test]
fn details_are_exported_and_erased() {
    let club = Club::start(&trees(2), 1);
    edit_member(&club, "Ash", ["Oakley", "Lower Sixth", "Captain"]);
    club.play_rounds(1);
    let roster = club.teacher.open(&format!("{}/export/sheets/roster.csv", club.group().path));
    assert!(roster.html.contains("Ash,,,,,Captain,Oakley,Lower Sixth"), "{}", roster.html);
    assert!(club.open("export/sheets/roster.csv").html.contains(",Oakley,Lower Sixth,Captain"));

    let found = club.teacher.open("/privacy").form("Find").set("name", "Ash").send();
    found.press("Erase").press("Erase for good").expect(200);

    let stored = club.server.everything_stored().concat();
    assert!(["Oakley", "Lower Sixth", "Captain"].iter().all(|value| !stored.contains(value)));
}

#[test]
fn namesakes_are_told_apart_by_their_details_in_a_list_to_tick() {
    let club = Club::start("Ash Alder\nSam Lee\nSam Low", 1);
    edit_member(&club, "Sam Lee", ["", "4", ""]);
    let other = club.group().click("Roster").click("Sam Low").form("Save");
    other.set("family", "Lee").set("year", "6").send().expect(200);

    let page = club.group().click("New tournament");

    page.assert_says("Sam Lee (Year 4)").assert_says("Sam Lee (Year 6)");
    assert!(!page.text("main").contains("Ash Alder ("));
    club.player("Sam Low").press("Remove").expect(200);
    club.open("players").assert_says("Sam Lee (Year 6)");
}
