//! How a day of drop-in play starts and ends, and how its slips are mended.

use crate::{
    drop_in::{camp, camp_with, menu, queue},
    support::{Club, Page, days, minutes, trees},
};

fn card(camp: &Club, link: &str, name: &str) -> Page {
    camp.server.visitor().open(&format!("{link}/players")).click(name)
}

fn pair_by_hand(camp: &Club, [first, second]: [&str; 2]) -> Page {
    camp.home().form("Pair them").choose("first", first).choose("second", second).send()
}

#[test]
fn a_child_goes_home_from_a_board_or_a_break() {
    let camp = camp(6, 1);
    menu(&camp, "Cedar", "Take a break").press("Gone home Cedar");
    menu(&camp, "Ash", "Ash goes home after this game");
    menu(&camp, "Birch", "Birch goes home after this game").press("Birch plays on");
    camp.win(&["Ash"]);

    let page = camp.home();

    assert_eq!(page.texts("#away bdi"), ["Ash", "Cedar"]);
    assert_eq!(
        (queue(&page), camp.points("Ash")),
        (vec!["Oak".into(), "Birch".into()], "1".into())
    );
}

#[test]
fn a_pair_made_by_hand_is_next_on_every_screen_until_it_is_cancelled() {
    let camp = camp(8, 1);
    let (link, before) = (camp.share(), queue(&camp.home()));

    let cancel = pair_by_hand(&camp, ["Hazel", "Larch"]).form("Cancel this pair");

    assert_eq!(camp.open("projector").texts(".next-up bdi")[..3], ["Hazel", "Larch", "Cedar"]);
    card(&camp, &link, "Larch").assert_says("2nd in the queue");
    cancel.send().expect(200);
    assert_eq!(queue(&cancel.send().expect(200)), before);

    pair_by_hand(&camp, ["Hazel", "Larch"]);
    camp.win(&["Ash"]);
    cancel.send().expect(409).assert_says("board 1");
}

#[test]
fn nobody_is_shown_waiting_after_the_close_or_in_a_room_that_has_gone_quiet() {
    for (day_ends, later) in [("10:00", 55), ("", 120)] {
        let mut camp = camp_with(4, 1, |form| form.set("day-ends", day_ends));
        let link = camp.share();
        camp.server.advance(minutes(later - 10));
        card(&camp, &link, "Cedar").assert_says("1st in the queue");

        camp.server.advance(minutes(10));

        card(&camp, &link, "Cedar").assert_says("No more games for now");
        for page in [camp.server.visitor().open(&link), camp.open("projector")] {
            assert!(!page.text("main").contains("Cedar"), "{}", page.path);
        }
        assert_eq!(queue(&camp.home()), ["Cedar", "Elm"]);
    }
}

#[test]
fn a_countdown_leaves_the_big_screen_a_while_after_it_ends_and_at_the_finish() {
    let mut club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let is_shown = |club: &Club| !club.open("projector").texts("#countdown").is_empty();
    let revision = |club: &Club| club.open("projector").attributes("body", "data-revision");
    club.open("big-screen").press("Start");
    let running = revision(&club);
    club.server.advance(minutes(35));
    assert!(is_shown(&club));

    club.server.advance(minutes(30));
    assert!(!is_shown(&club) && revision(&club) != running);

    club.open("big-screen").press("Start");
    club.home().press("Finish");
    assert!(!is_shown(&club));
}

#[test]
fn one_ticked_child_and_three_newcomers_are_enough() {
    let camp = Club::set_up(|form| form.set("names", &trees(2)).tick("Drop-in"));
    let register = camp.home().form("Start play").untick("Birch");
    register.send().expect(422).assert_says("Tick at least two players.");
    assert_eq!(register.set("names", "Fir\nOak\nYew").send().expect(200).boards().len(), 2);
}

#[test]
fn the_next_register_takes_the_results_left_and_plays_on_only_with_both_players() {
    let mut camp = camp(6, 3);
    assert_eq!(camp.boards(), ["Ash-Elm", "Fir-Birch", "Cedar-Oak"]);
    camp.server.advance(days(1));

    let register = camp.home().part("#unfinished", "3 games").press("Ash");
    register.assert_says("2 games from the last day");
    let page = register.form("Start play").tick("Play on").untick("Oak").send();

    assert!(page.pairs("Fir", "Birch") && !page.text("#boards").contains("Oak"));
    assert_eq!(camp.points("Ash"), "1");
    let owed = camp.open("owed");
    assert_eq!(owed.texts("#owed .name"), ["Cedar", "Oak"]);
    let words = owed.text("#content").to_lowercase();
    assert!(!words.contains("round") && !words.contains("week"), "{words}");
}

#[test]
fn a_helpers_wrong_result_goes_back_on_its_board_and_the_calls_in_its_way_are_named() {
    let camp = camp(7, 2);
    let helper = camp.server.visitor().open(&camp.helper_link());
    helper.part("#boards .board", "Ash").press("Ash").part("#boards .board", "Elm").press("Elm");
    assert!(camp.home().pairs("Fir", "Oak") && camp.home().pairs("Hazel", "Cedar"));
    let recent = camp.home().part("#recent details", "Ash");
    recent.assert_says("The call of Fir and Oak to board 1 is taken back.");
    let (before, put_back) = (camp.boards(), recent.form("Put it back on board 1"));

    put_back.send().expect(200);
    let page = put_back.send().expect(200);

    assert_eq!(page.boards(), ["Ash-Cedar", "Fir-Oak"]);
    assert_eq!([camp.points("Ash"), camp.points("Elm")], ["0", "1"]);
    assert_eq!(queue(&page)[0], "Hazel");
    let said = page.text("#last-change-words");
    assert!(said.starts_with(
        "Put Ash and Cedar back on board 1. Take back the call to board 1: Fir and Oak"
    ));
    assert!(said.contains("board 2") && said.contains("Hazel"), "{said}");
    assert_eq!(page.press("Undo").boards(), before);

    camp.open("history").part(".board", "Cedar").press("Cedar");
    put_back.send().expect(409);
    camp.open("history").part(".board", "Cedar").press("Put it back").expect(200);
    assert!(camp.home().pairs("Ash", "Cedar"));
}
