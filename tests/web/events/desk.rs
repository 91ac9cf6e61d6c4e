//! The desk: pairing, the register, slips and pause, for the whole hall.

use super::Day;

#[test]
fn one_press_pairs_every_section_once_with_schoolmates_apart_and_one_undo() {
    let day = Day::start();
    let form = day.desk().form("Pair all that are ready");
    form.send().expect(200);
    form.send().expect(200);

    assert_eq!(day.desk().texts(".busy-boards a").len(), 6);
    let round = day.section("U9");
    assert!(
        !round.pairs("Ash", "Elm") && !round.pairs("Ash", "Birch") && !round.pairs("Cedar", "Fir")
    );
    assert_eq!(round.text("#last-change-words"), "Paired 2 sections");
    round.press("Undo").expect(200);
    assert!(day.desk().texts(".busy-boards a").is_empty());
}

#[test]
fn only_the_sections_that_are_ready_are_paired() {
    let day = Day::start();
    day.pair();
    for board in ["1", "2", "3"] {
        day.slip(board).press("Draw").expect(200);
    }
    day.desk().assert_says("1 of 2 ready to pair");

    let lines = day.pair().texts("#sections a.grow .hint");

    assert!(lines[0].contains("Round 2 of 3") && lines[1].contains("Round 1 of 3"), "{lines:?}");
}

#[test]
fn a_section_that_cannot_be_paired_says_why_and_holds_up_no_other() {
    let day = Day::start();
    let form = day.open("register").form("Pair all that are ready");
    let form =
        ["Ash", "Birch", "Cedar", "Elm", "Fir"].iter().fold(form, |form, name| form.untick(name));

    let notice = form.send().expect(409);

    notice.assert_says("That could not be done in U9.");
    notice.assert_says("This held up no other section.");
    assert_eq!(day.section("U11").boards().len(), 3);
}

#[test]
fn two_registers_of_the_hall_keep_each_others_ticks() {
    let day = Day::start();
    let stale = day.open("register").form("Pair all that are ready");
    day.open("register").form("Save").untick("Ash Adams").send().expect(200);

    stale.untick("Yew Young").send().expect(200);

    assert!(!day.section("U9").boards().concat().contains("Ash"));
    assert!(!day.section("U11").boards().concat().contains("Yew"));
}

#[test]
fn a_slip_is_a_board_number_and_a_score_and_a_stale_one_overwrites_nothing() {
    let day = Day::start();
    day.pair();
    day.slip("4").assert_says("There is no game at board 4.");
    let slip = day.slip("7");
    let black = slip.texts(".slip-players bdi").remove(1);
    slip.form("Save").set("score", "2").send().expect(422).assert_says("Type 1 if White won");

    let next = slip.form("Save").set("score", "0-1").send().expect(200);

    assert_eq!(next.attributes("[autofocus]", "name"), ["board"]);
    assert!(day.standings("U11")[0][1].starts_with(&black));
    slip.press("White won").expect(409);
    day.slip("7").assert_says("has a result already: 0–1");
    assert_eq!(next.press("Undo").texts(".busy-boards a").len(), 6);
}

#[test]
fn one_register_starts_a_camp_and_one_press_pauses_it() {
    let day = Day::set_up(|form| form.tick("Drop-in"));
    let start = day.desk().click("Take the register").form("Start play").untick("Ash Adams");
    start.send().expect(200);
    let desk = start.send().expect(200);
    assert_eq!(desk.texts(".busy-boards a").len(), 5);

    let paused = desk.press("Pause all");

    assert!(paused.texts("#sections a.grow .hint").iter().all(|line| line.contains("Paused")));
    assert!(!paused.press("Resume all").text("#sections").contains("Paused"));
}

#[test]
fn a_camp_is_finished_from_the_desk_whatever_sections_stand_empty() {
    let day = Day::set_up(|form| form.tick("Drop-in"));
    day.open("sections").form("Add the section").set("name", "Spare").send().expect(200);
    day.open("register").press("Start play").press("Pause all").expect(200);
    assert!(!day.desk().html.contains("Finish the event"));
    day.play_out();

    let sheet = day.desk().press("Finish the event").click("Print the prize list");

    assert!(!sheet.html.contains("Provisional"));
}

#[test]
fn results_in_several_sections_are_undone_and_redone_in_order() {
    let day = Day::start();
    day.pair();
    for board in ["1", "6", "2"] {
        day.slip(board).press("Draw").expect(200);
    }
    let mut desk = day.desk();
    let busy = ["Undo", "Undo", "Undo", "Redo", "Redo", "Redo"].map(|button| {
        desk = desk.press(button);
        desk.texts(".busy-boards a").concat().replace("Board ", "")
    });
    assert_eq!(busy, ["2378", "23678", "123678", "23678", "2378", "378"]);
}

#[test]
fn a_round_that_is_held_as_a_draft_is_not_reported_as_paired() {
    let day = Day::set_up(|form| form.tick("Never meet").set("rounds", "5"));
    let mut pages = (0..5).map(|_| {
        day.play_out();
        day.desk().press("Pair all")
    });
    pages.find(|page| page.status == 409).unwrap().assert_says("is held as a draft");
}
