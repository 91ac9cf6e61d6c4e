//! One child stays one child, and two stay two, however they arrive.

use crate::support::{Club, Page, all_at_once, trees};

fn roster(club: &Club) -> Page {
    club.group().click("Roster")
}

fn members(club: &Club) -> Vec<String> {
    let columns = "concat_ws(' ', given_name, nullif(family_name, ''), rating, ecf_code, year, \
                   iif(archived, 'archived', NULL))";
    club.server.sql(format!("SELECT {columns} FROM members ORDER BY position"))
}

fn add_to_roster(club: &Club, names: &str) -> Page {
    roster(club).form("Add to the roster").set("names", names).send()
}

fn add_to_players(club: &Club, names: &str) -> Page {
    club.open("players").form("Add").set("names", names).send()
}

#[test]
fn other_spellings_add_nobody_and_are_found_by_the_privacy_search() {
    let club = Club::start("Seán O'Brien\nZoë Lefèvre\nAmy Smith-Jones", 1);
    let before = members(&club);
    let respelt = "Seán O’Brien\nZoe Lefevre\nAmy Smith Jones";
    add_to_roster(&club, respelt).form("Add to").tick("Leave out the repeats").send().expect(200);
    let page = add_to_players(&club, &format!("Class list:\n{respelt}"));
    page.assert_says("3 already here").press("Import").assert_says("3 players");
    assert_eq!(members(&club), before);

    for typed in ["Zoe", "Zoe Lefevr", "Zoe Lefebre"] {
        let form = club.teacher.open("/privacy").form("Find").set("name", typed);
        assert!(form.send().text("#records").contains("Zoë Lefèvre"), "{typed}");
    }
}

#[test]
fn codes_decide_and_a_later_row_corrects_an_earlier_one() {
    let club = Club::start("Name,Rating,ECF code\nSam Elm,900,123456A\nBo Birch,800,", 1);
    let list = "Name,Rating,ECF code\nSam Elm,1500,900001L\nSamuel Elm,950,123456A\n\
                Cy Cole,700,\nCy Cole,750,";
    let page = add_to_roster(&club, list);
    assert_eq!(page.text("#summary"), "2 new, 1 to update and 1 repeated");
    page.press("Import").expect(200);
    assert_eq!(
        members(&club),
        ["Sam Elm 950 123456A", "Bo Birch 800", "Sam Elm 1500 900001L", "Cy Cole 750"]
    );
}

#[test]
fn namesakes_keep_their_own_ratings_and_classes() {
    let club = Club::start("Sam Elm 600\nAl Ash (5B)\nAl Ash (6C)", 1);
    let page = add_to_roster(&club, "Class list:\nSam Elm 1400\nSam Elm 620");
    page.form("Import").tick("Not the same person").send().expect(200);
    add_to_roster(&club, "Class list:\nSam Elm 1450\nSam Elm 640").press("Import").expect(200);
    assert_eq!(members(&club), ["Sam Elm 640", "Al Ash (5B)", "Al Ash (6C)", "Sam Elm 1450"]);
}

#[test]
fn lists_side_by_side_have_a_namesake_tick_each() {
    let club = Club::start("Ash\nBirch", 1);
    let page = add_to_roster(&club, "Name,Name\nSam Elm,Al Oak\nSam Elm,Al Oak");
    page.form("Import").tick("Not the same person").send().expect(200);
    assert_eq!(members(&club)[2..], ["Sam Elm", "Sam Elm", "Al Oak"]);
}

#[test]
fn a_near_match_is_asked_about_and_the_answer_is_safe_to_send_twice() {
    let club = Club::start("Samuel Elm\nKatherine Hill", 1);
    let page = add_to_roster(&club, "Name,Year\nSam Elm,4\nCatherine Hill,5");
    let page = page.assert_says("2 to check").press("Import").expect(422);
    let mut answered = page.form("Import").tick("same child as Samuel Elm");
    let question = page.part("#row-2", "").attributes("input[type=radio]", "name").remove(0);
    answered.fields.push((question, "new".into()));

    all_at_once(&[answered.clone(), answered.clone()]);
    answered.send().expect(200);

    assert_eq!(members(&club), ["Samuel Elm Year 4", "Katherine Hill", "Catherine Hill Year 5"]);
    let page = add_to_players(&club, "Sam Elm 90").expect(422);
    page.form("Add").tick("same child as Samuel Elm").send().expect(200);
    assert_eq!((club.standings().len(), club.standing("Samuel")[2].as_str()), (2, "90"));
}

#[test]
fn a_namesake_in_another_class_on_a_later_list_is_not_taken_to_be_the_same_child() {
    let club = Club::start("Name,Class\nSam Elm,5B\nBo Birch,5B", 1);
    let page = add_to_roster(&club, "Name,Class\nSam Elm,6C\nCy Dee,6C");
    assert!(
        page.assert_says("the same child as Sam Elm").texts("[type=radio][checked]").is_empty()
    );
}

#[test]
fn a_register_asks_before_it_enters_a_doubtful_line() {
    let club = Club::start("Ash\nBirch", 1);
    let page = club.register().set("names", "TBC").send();
    page.expect(422).assert_says("“TBC” may not be a player.");
}

#[test]
fn next_years_list_moves_children_up_without_a_click_for_each() {
    let club = Club::start("Name,Year,Class\nSam Elm,4,4B\nBo Birch,5,5C", 1);
    let page = add_to_roster(&club, "Name,Year,Class\nSam Elm,5,5B\nBo Birch,6,6C");
    page.assert_says("This is the same child as Sam Elm (Year 4 · 4B)").press("Import").expect(200);
    assert_eq!(roster(&club).rows(".roster")[1][2..], ["Year 5", "5B"]);
}

#[test]
fn a_member_who_is_ticked_and_typed_is_entered_once() {
    let club = Club::start(&trees(2), 1);
    add_to_roster(&club, "Ivy Reed").expect(200);
    let page = club.open("players").form("Add").tick("Ivy Reed").set("names", "ivy reed").send();
    page.expect(422).form("Add").tick("same child").send().assert_says("3 players");
    assert_eq!(members(&club).len(), 3);
}

#[test]
fn typing_an_unticked_members_name_asks_whether_it_is_them() {
    for (answer, on_the_roster) in [("same child", 3), ("Someone else", 4)] {
        let club = Club::start(&trees(2), 1);
        add_to_roster(&club, "Ivy Reed").expect(200);
        let page = add_to_players(&club, "Ivy Reed").expect(422);
        let form = page.assert_says("Already on the roster: Ivy Reed").form("Add");
        form.tick(answer).send().assert_says("3 players");
        assert_eq!(members(&club).len(), on_the_roster);
    }
}

#[test]
fn a_returning_child_comes_out_of_the_archive_and_that_is_said() {
    let club = Club::start(&trees(2), 1);
    add_to_roster(&club, "Ivy Reed\nMax Dale").expect(200);
    roster(&club).form("Archive").tick("Ivy").tick("Max").send().assert_says("Archived (2)");

    let page = add_to_players(&club, "Ivy Reed").expect(422);
    page.form("Add").tick("bring them back from the archive").send().expect(200);
    let page = add_to_roster(&club, "Name,Year\nMax Dale,3");
    page.assert_says("Max Dale is archived, and comes back").press("Import").expect(200);

    assert_eq!(members(&club), ["Ash", "Birch", "Ivy Reed", "Max Dale Year 3"]);
}

#[test]
fn a_preview_is_shown_again_before_it_brings_back_someone_archived_since() {
    let club = Club::start("Ash\nIvy Reed", 1);
    let stale = add_to_roster(&club, "Name,Year\nIvy Reed,3\nMax Dale,3").form("Import");
    roster(&club).form("Archive").tick("Ivy").send().expect(200);

    let page = stale.send().expect(422);

    assert_eq!(members(&club), ["Ash", "Ivy Reed archived"]);
    page.assert_says("now come out differently");
    assert!(page.text("#row-1").contains("changed since you last saw it. Ivy Reed is archived"));
    page.press("Import").expect(200);
    assert_eq!(members(&club), ["Ash", "Ivy Reed Year 3", "Max Dale Year 3"]);
}

#[test]
fn a_preview_applies_no_default_that_it_did_not_show() {
    let club = Club::start("Ash\nBirch", 1);
    let [stale, unrelated] = ["Name,Year\nSam Elm,5", "Name,Year\nAsh,2\nMax Dale,3"]
        .map(|list| add_to_roster(&club, list).form("Import"));
    add_to_roster(&club, "Name,Year\nSam Elm,4").press("Import").expect(200);

    stale.send().expect(422).assert_says("the same child as Sam Elm (Year 4)");
    unrelated.send().expect(200);

    assert_eq!(members(&club), ["Ash Year 2", "Birch", "Sam Elm Year 4", "Max Dale Year 3"]);
}

#[test]
fn a_row_that_is_put_back_is_shown_before_it_brings_someone_back() {
    let club = Club::start("Ash\nBirch", 1);
    add_to_roster(&club, "Miss Reed").form("Import").tick("Miss Reed").send().expect(200);
    roster(&club).form("Archive").tick("Miss Reed").send().expect(200);
    let form = add_to_roster(&club, "Max Dale\nMiss Reed").form("Import").tick("Miss Reed");
    form.send().expect(422).assert_says("Miss Reed is archived, and comes back");
}

#[test]
fn an_import_with_only_the_first_releases_fields_goes_through() {
    let club = Club::start("Ash\nBirch", 1);
    let mut form = add_to_roster(&club, "Name,Year\nAsh,2\nSam Elm,3\nSam Elm,3").form("Import");
    form.fields.retain(|(name, _)| !name.starts_with("row"));
    form.fields.push(("namesake".into(), "4".into()));
    form.send().expect(200);
    assert_eq!(members(&club), ["Ash Year 2", "Birch", "Sam Elm Year 3", "Sam Elm Year 3"]);
}

#[test]
fn merging_two_players_merges_their_members_and_undo_parts_both() {
    let club = Club::start("Ash\nSam Elm\nSamuel Elm", 1);
    assert_eq!(roster(&club).texts("#duplicates a"), ["Sam Elm", "Samuel Elm"]);
    let page = club.player("Sam Elm");
    assert_eq!(page.texts("#merge option"), ["Choose…", "Samuel Elm", "Ash"]);

    let page = page.form("Merge").choose("duplicate", "Samuel").send().expect(200);
    assert_eq!(members(&club), ["Ash", "Sam Elm"]);

    page.press("Undo").expect(200);
    assert_eq!(members(&club), ["Ash", "Sam Elm", "Samuel Elm"]);
}
