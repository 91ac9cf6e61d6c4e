//! Home says what to do now, and set-up starts from what is being run.

use crate::support::{Club, Page, Server, trees};

fn line(club: &Club) -> Page {
    club.teacher.open("/").part(".to-do", "Year 5")
}

fn chosen_format(page: &Page) -> Vec<String> {
    page.attributes("input[name=format][checked]", "value")
}

fn value(page: &Page, field: &str) -> String {
    page.attributes(&format!("input[name={field}]"), "value").concat()
}

#[test]
fn each_tournament_has_its_next_step_until_it_folds_away() {
    let club = Club::start(&trees(4), 2);
    line(&club).click("Take register").press("Pair and publish").expect(200);

    line(&club).click("Enter results").assert_says("2 of 2 boards still playing");
    assert!(line(&club).text("li").contains("Round 1 of 2 · 2 of 2 boards still playing"));
    club.win(&["Ash", "Birch"]);
    line(&club).click("Take register").press("Make a draft").expect(200);
    line(&club).click("Open the draft").press("Publish").expect(200);
    club.win(&["Ash", "Cedar"]);
    line(&club).press("Finish").assert_says("Finished after 2 rounds");

    assert_eq!(line(&club).text("li"), "Nothing runningSame as last time");
    assert_eq!(club.teacher.open("/").texts("details:not([open]) .tile strong"), ["Autumn Swiss"]);
}

#[test]
fn a_long_list_can_be_searched() {
    let club = Club::start(&trees(2), 1);
    assert!(club.teacher.open("/").texts("[role=search]").is_empty());
    for number in 1..=14 {
        let form = club.teacher.open("/tournaments/new").form("Create tournament");
        form.set("name", &format!("Café cup {number}")).send().expect(200);
    }

    let home = club.teacher.open("/");
    let found = |words: &str| club.teacher.open(&format!("/?find={words}")).texts(".to-do strong");

    assert_eq!((home.texts("[role=search]").len(), home.texts(".to-do strong").len()), (1, 15));
    assert_eq!(found("cafe+12"), ["Café cup 12"]);
    assert_eq!(found("year"), ["Autumn Swiss"]);
    club.teacher.open("/?find=chequers").assert_says("Nothing has that name");
}

#[test]
fn choosing_an_occasion_changes_the_settings_and_keeps_what_was_typed() {
    let server = Server::start();
    let page = server.administrator().open("/tournaments/new");
    assert_eq!(page.texts("[aria-pressed=true]"), ["A weekly class A round each week"]);
    assert!(!page.html.contains("Same as last time"));

    let camp = page.form("A camp").set("names", &trees(4)).send().expect(200);
    assert_eq!(chosen_format(&camp), ["drop_in"]);
    assert_eq!(value(&camp, "name"), "September 2026 camp");

    let day = camp.form("A one-day").set("name", "Junior Open").send().expect(200);
    assert_eq!(chosen_format(&day), ["swiss"]);
    assert_eq!([value(&day, "name"), value(&day, "start")], ["Junior Open", "10:00"]);
    let round = day.press("Create tournament").press("Pair and publish");
    assert_eq!(round.texts(".board-number small"), ["10:00", "10:00"]);
}

#[test]
fn same_as_last_time_brings_the_roster_and_the_settings_that_set_up_does_not_show() {
    let club = Club::start(&trees(4), 1);
    let settings = club.open("settings").form("Save").set("scoring", "football");
    settings.set("half-point-absences", "4").set("system", "burstein").send().expect(200);
    club.open("share").press("Full: Amara Okafor").expect(200);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);

    let next = line(&club).click("Same as last time").press("Create tournament").expect(200);

    assert_eq!(next.text(".status"), "Not started · 4 players · 1 round");
    let settings = next.click("Settings");
    assert_eq!(settings.attributes("[name=scoring][checked]", "value"), ["football"]);
    assert_eq!(settings.attributes("[name=system][checked]", "value"), ["burstein"]);
    assert_eq!(value(&settings, "half-point-absences"), "4");
    assert_eq!(next.click("Share").texts("[aria-pressed=true]"), ["Full: Amara Okafor"]);
}

#[test]
fn full_names_do_not_carry_over_to_other_players() {
    let club = Club::start(&trees(2), 1);
    club.open("share").press("Full: Amara Okafor").expect(200);
    let again = club.teacher.open("/tournaments/new").press("Same as last time");
    let next = again.form("Create tournament").set("names", "Pine\nYew").send();
    assert_eq!(next.click("Share").texts("[aria-pressed=true]"), ["Short: Amara O."]);
}

#[test]
fn choosing_a_roster_keeps_what_was_typed_and_a_plan_survives_its_own_occasion() {
    let club = Club::start(&trees(2), 1);
    let planned =
        club.teacher.open("/tournaments/new?format=knockout&start=09:00&round-minutes=60");

    let page = planned.form("Year 5").set("name", "Cup").set("names", "Yew").send().expect(200);
    let page = page.press("A one-day");

    assert_eq!([value(&page, "name"), value(&page, "start")], ["Cup", "09:00"]);
    page.press("Create tournament").assert_says("Not started · 3 players");
}

#[test]
fn a_finished_tournament_is_listed_under_its_latest_names() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);
    let finished = || club.teacher.open("/").part("#finished", "Finished");
    finished().assert_says("Autumn Swiss").assert_says("Year 5");

    club.group().click("Settings").form("Save").set("name", "Year 6").send().expect(200);
    finished().assert_says("Year 6");
    club.open("settings").form("Save").set("name", "Winter Swiss").send().expect(200);
    finished().assert_says("Winter Swiss");
}
