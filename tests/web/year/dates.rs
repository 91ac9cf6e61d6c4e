use super::CLASS;
use crate::support::Club;

#[test]
fn a_make_up_game_has_the_day_on_which_it_was_made_up() {
    let mut club = Club::start(CLASS, 3);
    club.register().away("Ash", "make-up").send().expect(200);
    club.play_out();
    club.wait(7);

    club.open("owed").part(".board", "Ash").press("Ash").expect(200);

    assert_eq!(club.days_played("Ash"), ["28 Sep 2026"]);
    assert_eq!(club.days_played("Birch"), ["21 Sep 2026"]);
    let sheet = club.of_group("attendance").rows("#attendance table");
    assert_eq!(sheet[0], ["Ash Alder", "1", "1", "Away", "Here"]);
    assert_eq!(sheet[1], ["Birch Brook", "1", "0", "Here", ""]);
    assert_eq!(sheet[2], ["Cedar Cole", "2", "0", "Here", "Here"]);
}

#[test]
fn each_all_play_all_game_has_its_own_day_and_a_correction_keeps_it() {
    let mut club = Club::set_up(|form| form.set("names", CLASS).set("format", "round_robin"));
    club.home().press("Draw the schedule").expect(200);
    let report = |club: &Club, round: usize, button: &str| {
        let board = club.open(&format!("rounds/{round}")).part("#boards .board", "Ash");
        board.press(button).expect(200);
    };
    report(&club, 1, "Ash");
    club.wait(7);
    report(&club, 2, "Ash");
    club.wait(7);

    report(&club, 2, "Draw");
    report(&club, 1, "Clear");
    report(&club, 1, "Draw");

    assert_eq!(club.days_played("Ash"), ["28 Sep 2026", "21 Sep 2026"]);
    assert_eq!(club.page_of("Ash").texts(".own-game .turn"), ["Drew", "Drew"]);
}

#[test]
fn a_round_that_was_typed_in_late_can_be_moved_back() {
    let mut club = Club::start(CLASS, 3);
    club.pair();
    club.wait(7);
    club.play_out();
    let form = club.open("dates").form("Save the dates");
    form.clone().set("all", "2026-10-01").send().expect(422).assert_says("has not come yet");
    form.clone().set("all", "Monday").send().expect(422).assert_says("Give a date");
    let first = form.fields.iter().find(|(name, _)| name.starts_with("on-")).unwrap().0.clone();

    let page = form.clone().set("all", "2026-09-21").set(&first, "2026-09-22").send();

    page.assert_says("Changed the date of 2 games");
    form.send().expect(200);
    let days = || ["Ash", "Birch"].map(|name| club.days_played(name).concat());
    assert_eq!(days(), ["22 Sep 2026", "21 Sep 2026"], "a stale page changes nothing");
    page.press("Undo").expect(200);
    assert_eq!(days(), ["28 Sep 2026"; 2]);
}

#[test]
fn the_upgrade_dates_games_by_the_log_and_leaves_them_undoable() {
    let mut club = Club::start(CLASS, 3);
    club.pair();
    club.win(&["Ash"]);
    club.wait(2);
    club.win(&["Birch"]);
    let migration = include_str!("../../../migrations/0007_club_year.sql");
    let dating = &migration[migration.find("WITH entered").unwrap()..];
    club.server.stop();
    club.server.sql("UPDATE games SET played_on = NULL".into());
    club.server.sql(r#"UPDATE changes SET patch = replace(patch, '"2026-09-23"', 'null')"#.into());

    club.server.sql(dating[..dating.find(';').unwrap()].into());

    club.server.restart();
    let days = ["Ash", "Birch"].map(|name| club.days_played(name).concat());
    assert_eq!(days, ["21 Sep 2026", "23 Sep 2026"]);
    club.home().press("Undo").expect(200);
    assert!(club.days_played("Birch").is_empty());
}

#[test]
fn whoever_has_missed_two_of_their_last_four_sessions_is_named() {
    let mut club = Club::start(CLASS, 3);
    for away in [["Ash", "Birch"], ["Ash", "Cedar"]] {
        away.iter().fold(club.register(), |form, name| form.untick(name)).send().expect(200);
        club.play_out();
        club.wait(7);
    }
    let page = club.of_group("attendance");
    assert_eq!(page.rows("#away table"), [["Ash Alder", "2", "Not yet"]]);
    let file = page.part("#attendance", "").click("CSV").html;
    assert!(file.contains("Name,Here,Away,21 Sep 2026,28 Sep 2026\nAsh Alder,0,2,Away,Away\n"));
    let printed = page.part("#attendance", "").click("Print");
    assert_eq!(printed.rows("table")[1], ["Birch Brook", "1", "1", "Away", "Here"]);
}

#[test]
fn a_result_that_is_typed_in_a_week_late_leaves_attendance_to_the_registers() {
    let mut club = Club::start(CLASS, 3);
    club.pair();
    club.win(&["Birch"]);
    club.wait(7);
    club.win(&["Ash"]);

    club.register().untick("Ash").send().expect(200);

    assert_eq!(
        club.of_group("attendance").rows("#attendance table")[0],
        ["Ash Alder", "1", "1", "Here", "Away"]
    );
}
