//! Moving a child between sections.

use super::Day;

fn points(day: &Day, section: &str, child: &str) -> String {
    day.standings(section).into_iter().find(|row| row[1].starts_with(child)).unwrap().remove(3)
}

#[test]
fn before_any_pairing_a_move_leaves_no_trace_and_is_one_change() {
    let day = Day::start();
    let (before, form) = (day.players("U9"), day.move_form("Ash", "U11"));
    form.send().expect(200);
    let desk = form.send().expect(200);

    assert_eq!((day.players("U9").len(), day.players("U11").len()), (5, 7));
    assert_eq!(desk.text("#last-change-words"), "Moved Ash Adams to U11");
    desk.press("Undo").expect(200);
    assert_eq!((day.players("U9"), day.players("U11").len()), (before, 6));
}

#[test]
fn a_later_move_keeps_the_games_and_gives_what_was_chosen_for_the_rounds_missed() {
    let day = Day::start();
    day.play_rounds(2);
    let rows = day.standings("U9");
    let (leader, had) = (rows[0][1].split(' ').next().unwrap().to_owned(), rows[0][3].clone());
    let others = |rows: Vec<Vec<String>>| -> Vec<_> {
        rows.into_iter()
            .filter(|row| !row[1].starts_with(&leader))
            .map(|row| row[2..].to_vec())
            .collect()
    };
    for (carry, expected) in [("No points", "0"), ("A half-point bye", "1"), ("Byes worth", &had)] {
        let desk = day.move_form(&leader, "U11").choose("carry", carry).send().expect(200);

        assert_eq!(points(&day, "U11", &leader), expected);
        assert_eq!(others(day.standings("U9")), others(rows.clone()));
        assert!(!day.open("prizes").part(".prize-card", "U9").text("ul").contains(&leader));
        assert_eq!(desk.texts("#found li").len(), 1);
        desk.press("Undo").expect(200);
    }
    assert_eq!(day.standings("U9"), rows);
}

#[test]
fn a_child_at_a_board_finishes_the_game_and_then_joins_the_new_queue() {
    let day = Day::set_up(|form| form.tick("Drop-in"));
    day.open("register").press("Start play").expect(200);
    day.move_form("Ash", "U11").send().expect(200);
    let waiting = day.section("U11");
    assert_eq!(waiting.texts("#on-break bdi"), ["Ash Adams"]);
    waiting.part("#on-break", "Ash").press("Back").expect(409).assert_says("still at a board");

    day.section("U9").part("#boards .board", "Ash").press("Ash").expect(200);

    assert!(day.section("U11").text("#queue").contains("Ash"));
    assert!(!day.section("U9").text("#boards, #queue").contains("Ash"));
    let tables = day.open("tables").form("Save").tick("Yes").send();
    assert_eq!(tables.rows(".overall")[0], ["1", "Ash Adams U11", "1", "1"]);
}

#[test]
fn a_drawn_bracket_takes_nobody_and_the_child_stays_put() {
    let day = Day::set_up(|form| form.tick("Knockout"));
    let stale = day.move_form("Ash", "U11");
    day.pair();
    let stored = day.0.server.everything_stored();

    stale.send().expect(409).assert_says("nobody can move into it");

    assert!(!day.find("Ash").text("#found").contains("To U11"));
    assert_eq!(day.0.server.everything_stored(), stored);
}

#[test]
fn a_child_cannot_be_added_to_a_second_section() {
    let day = Day::start();
    day.desk().click("Roster").form("Add").set("names", "Lime Lowe").send().expect(200);
    let [first, second] =
        ["U9", "U11"].map(|it| day.section(it).click("Players").form("Add").tick("Lime Lowe"));
    first.send().expect(200);

    let refused = second.set("names", "Oak Owen").send().expect(422);

    refused.assert_says("Lime Lowe is in U9.");
    assert_eq!(day.players("U11").len(), 6);
    refused.form("Add").send().expect(200);
    assert_eq!(day.players("U11").len(), 7, "the typed name was kept");
}

#[test]
fn a_typed_name_from_another_section_is_not_offered_from_the_roster() {
    let day = Day::start();
    for names in ["Ash Adams", "Ash Adams\nOak Owen"] {
        let page = day.section("U11").click("Players").form("Add").set("names", names).send();

        let form = page.assert_says(", who is in U9").text("main");
        assert!(!form.contains("enter them") && !form.contains("Enter the members"), "{form}");
    }
}

#[test]
fn a_list_with_a_child_of_another_section_is_imported_once_they_are_left_out() {
    let day = Day::start();
    let form = day.section("U11").click("Players").form("Add");

    let preview =
        form.set("names", "Name,Year\nAsh Adams,3\nFir Fox,4\nOak Owen,5").send().expect(422);

    preview.assert_says("Ash Adams is in U9 and Fir Fox is in U9.").press("Import").expect(422);
    preview.form("Import").untick("Ash Adams").untick("Fir Fox").send().expect(200);
    assert_eq!(day.players("U11").len(), 7);
}

#[test]
fn the_season_table_counts_a_movers_games_once() {
    let day = Day::start();
    day.play_rounds(2);
    let season = || day.desk().click("Roster").click("Season").texts(".season td.points");
    let (before, leader) =
        (season(), day.standings("U9")[0][1].split(' ').next().unwrap().to_owned());

    day.move_form(&leader, "U11").choose("carry", "Byes worth").send().expect(200);

    assert_eq!((season(), before.len()), (before.clone(), 12));
}

#[test]
fn a_child_who_is_still_at_a_board_is_not_given_a_second() {
    let day = Day::start();
    day.section("U9").press("Pair and publish").expect(200);
    let parent = day.0.server.visitor();
    let followed = parent.open(&day.share()).click("Players").click("Birch").path;
    day.move_form("Birch", "U11").send().expect(200).assert_says("Finishing a game in U9");

    let cause = "Birch Brown is still at a board in another section";
    day.desk().press("Pair all").expect(409).assert_says(cause);
    day.section("U11").press("Pair and publish").expect(409).assert_says(cause);

    assert_eq!(parent.open(&followed).text("h1"), "U9");
    day.play_out();
    day.pair();
    assert_eq!(parent.open(&followed).text("h1"), "U11");
}

#[test]
fn a_child_who_is_away_or_going_home_stays_so() {
    let day = Day::start();
    day.open("register").form("Save").untick("Ash Adams").send().expect(200);
    day.move_form("Ash", "U11").send().expect(200);
    assert_eq!(day.open("register").texts("[name=here]:not([checked]) + span"), ["Ash Adams U11"]);

    let camp = Day::set_up(|form| form.tick("Drop-in"));
    camp.open("register").press("Start play").expect(200);
    camp.section("U9").press("Ash Adams goes home").expect(200);
    camp.move_form("Ash", "U11").send().expect(200);
    camp.section("U9").part("#boards .board", "Ash").press("Draw").expect(200);
    assert_eq!(camp.section("U11").texts("#away bdi"), ["Ash Adams"]);
}

#[test]
fn a_child_who_is_removed_from_their_new_section_is_found_in_the_old_one() {
    let day = Day::start();
    day.play_rounds(1);
    day.move_form("Ash", "U11")
        .send()
        .expect(200)
        .click("Ash Adams")
        .press("Remove altogether")
        .expect(200);
    assert_eq!(day.find("Ash").text("#found small"), "U9 · Oakley · withdrawn");
}
