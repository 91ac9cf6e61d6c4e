use crate::{
    files::transfers::Browser,
    support::{Club, Form},
};

const ROSTER: &str = "SELECT concat_ws(' ', given_name, year, iif(archived, 'left', NULL)) \
                      FROM members ORDER BY position";

/// A year has been played, and it is July.
fn class() -> Club {
    let mut club = Club::start("Ash Alder\nBirch Brook\nCedar Cole\nElm Eden", 1);
    for (name, year) in [("Ash", "4"), ("Birch", "5"), ("Cedar", "6"), ("Elm", "6")] {
        club.page_of(name).form("Save").set("year", year).send().expect(200);
    }
    club.go_on_to("Spring Swiss", 1);
    club.play_rounds(1);
    club.wait(300);
    club
}

fn new_year(club: &Club) -> Form {
    club.of_group("season").click("Start a new school year").form("Preview")
}

#[test]
fn the_oldest_leave_the_rest_move_up_once_and_one_undo_puts_it_all_back() {
    let club = class();
    club.of_group("reports").form("Save the comments").write("A good year").send().expect(200);
    let (before, table) = (club.server.sql(ROSTER.into()), club.of_group("season").rows(".season"));
    let preview = new_year(&club).set("names", "Fir Ford").send().expect(200);
    preview.assert_says("Staying: 2. Leaving: 2. Joining: 1.").assert_says("Year 4 → Year 5");
    assert_eq!(club.server.sql(ROSTER.into()), before);
    let start = preview.form("Start the new year").untick("Elm");

    start.send().expect(200);
    let page = start.send().expect(200);

    assert_eq!(
        club.server.sql(ROSTER.into()),
        ["Ash Year 5", "Birch Year 6", "Cedar Year 6 left", "Elm Year 7", "Fir"]
    );
    let season = club.of_group("season");
    assert_eq!(season.texts("nav[aria-label=Seasons] a"), ["2027–28", "2026–27", "All time"]);
    assert_eq!(season.rows(".season"), table);
    assert_eq!(season.click("Year 6").texts(".season bdi").len(), 2, "as they were then");
    assert_eq!(club.of_group("reports").texts("textarea")[0], "A good year");
    page.assert_says("Started the school year 2027–28").press("Undo").expect(200);
    assert_eq!(club.server.sql(ROSTER.into()), before);
    assert!(club.of_group("season").texts("nav[aria-label=Seasons]").is_empty());
}

#[test]
fn a_whole_list_says_who_stays_who_is_back_and_who_is_new() {
    let club = class();
    club.page_of("Birch").press("Archive").expect(200);
    let list = "ash alder 80\nBirch Brook\nCedar Coles\nFir Ford";

    let asked = new_year(&club).set("names", list).send().expect(422);
    let preview = asked.assert_says("Is Cedar Coles").form("Preview").tick("the same child").send();
    preview.assert_says("Coming back: Birch Brook").press("Start the new year").expect(200);

    assert_eq!(
        club.server.sql(ROSTER.into()),
        ["Ash Year 5", "Birch Year 5", "Cedar Year 7", "Elm Year 6 left", "Fir"]
    );
    assert_eq!(club.page_of("Ash").form("Save").value("rating"), "80");
}

#[test]
fn a_plain_file_goes_straight_to_the_years_preview() {
    let club = class();
    let browser = Browser::of(&club.server, "maria");
    let preview = browser.upload(&new_year(&club), b"Ash Alder\nFir Ford").expect(200);
    preview.assert_says("Staying: 1. Leaving: 3. Joining: 1.");
    browser.send(&preview.form("Start the new year")).expect(200).assert_says("2 members");
}

#[test]
fn any_other_file_is_checked_first_and_its_choices_last_until_the_year_starts() {
    let club = class();
    let browser = Browser::of(&club.server, "maria");
    let file = b"Name,Stage\nAsh Alder,5\nCedar Coles,\nFir Ford,3\nGum Gray,3\nTBC,";

    let page = browser.upload(&new_year(&club), file);
    assert_eq!(page.text("#summary"), "4 on the list and 1 row left out");
    let page = browser.send(&page.form("Edit Fir").set("column-1", "year").untick("Gum Gray"));
    let page = browser.send(&page.form("Continue").set("row-edit-3-given", "Fern")).expect(422);
    let preview = browser.send(&page.form("Preview").tick("the same child")).expect(200);

    let again = browser.send(&preview.form("Change the list"));
    again.assert_says("Use the file that you chose before");
    browser.send(&preview.form("Start the new year")).expect(200);
    assert_eq!(
        club.server.sql(ROSTER.into()),
        ["Ash Year 5", "Birch Year 5 left", "Cedar Year 7", "Elm Year 6 left", "Fern Year 3"]
    );
}

#[test]
fn a_preview_that_a_colleague_has_overtaken_is_shown_again() {
    let club = class();
    let [ours, theirs] = [(); 2].map(|()| new_year(&club).send().form("Start the new year"));
    theirs.send().expect(200);
    let once = club.server.sql(ROSTER.into());

    let page = ours.send().expect(200);

    page.assert_says("Nothing has been done yet").assert_says("would move up twice");
    assert_eq!(club.server.sql(ROSTER.into()), once);
}

#[test]
fn the_preview_names_a_tournament_that_leavers_would_stay_in() {
    let club = Club::start(super::CLASS, 3);
    club.of_group("new-year").press("Preview").assert_says("Not finished yet: Autumn Swiss.");
}

#[test]
fn a_season_that_was_added_beforehand_becomes_the_new_years_only_if_its_days_are_the_same() {
    let club = class();
    let form = new_year(&club).set("name", "League");
    club.add_season("League", ["2026-09-01", "2028-08-31"]).expect(200);
    club.of_group("reports").form("Save the comments").write("Keen").send().expect(200);
    let comments = || club.of_group("reports").texts("textarea");
    let before = comments();
    assert!(before.iter().any(|it| it == "Keen"));
    form.send().expect(422).assert_says("already a season with that name");

    let page = form.set("first-day", "2026-09-01").send().press("Start the new year").expect(200);

    let seasons = || club.of_group("season").texts("nav[aria-label=Seasons] a");
    assert_eq!(seasons(), ["League", "All time"]);
    assert_eq!(comments()[0], "Keen");
    page.press("Undo").expect(200);
    assert_eq!((seasons().len(), comments()), (2, before));
}
