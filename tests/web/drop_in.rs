use crate::support::{Club, Form, Page, all_at_once, days, minutes, trees, wait_until};

pub fn camp_with(players: usize, boards: usize, fill: impl FnOnce(Form) -> Form) -> Club {
    let camp = Club::set_up(|form| {
        fill(form.set("names", &trees(players)).tick("Drop-in").set("boards", &boards.to_string()))
    });
    camp.home().press("Start play").expect(200);
    camp
}

pub fn camp(players: usize, boards: usize) -> Club {
    camp_with(players, boards, |form| form)
}

pub fn queue(page: &Page) -> Vec<String> {
    page.texts("#queue li bdi")
}

pub fn menu(camp: &Club, player: &str, choice: &str) -> Page {
    camp.home().part("#boards .board, #queue li", player).press(choice)
}

#[test]
fn play_starts_as_a_swiss_among_as_many_as_there_are_seats() {
    let camp = camp(7, 2);
    let page = camp.home();
    assert_eq!(page.boards(), ["Ash-Cedar", "Elm-Birch"]);
    assert_eq!(queue(&page), ["Fir", "Oak", "Hazel"]);
    assert_eq!(page.text(".status"), "Drop-in · 2 boards busy · 3 waiting");
    assert_eq!(page.text("#calls > p"), "Board 1: Ash v Cedar +1 more");
    assert_eq!(page.texts(".call .board-number"), ["Board 1 New", "Board 2 New"]);

    let page = page.press("All called");

    assert_eq!(page.text("#calls > p"), "Fir, Oak and Hazel are waiting.");
    assert_eq!(page.text("#last-change p"), "Took the register and started day 1");
}

#[test]
fn one_tap_frees_the_board_and_calls_the_longest_wait_and_a_second_scores_nothing() {
    let camp = camp(7, 2);
    let tap = camp.home().press("All called").part("#boards .board", "Ash").form("Ash");

    tap.send();
    let page = tap.send().expect(200);

    assert_eq!(page.boards(), ["Fir-Oak", "Elm-Birch"]);
    assert_eq!(page.texts(".call .name"), ["Fir", "Oak"]);
    assert_eq!(queue(&page), ["Hazel", "Ash", "Cedar"]);
    assert_eq!(camp.standings().iter().filter(|row| row[3] != "0").count(), 1);
    page.part("#boards .board", "Fir").click("Why?").assert_says("Fir was first in the queue");
}

#[test]
fn finishers_wait_for_each_other_with_a_reason_and_a_way_on() {
    let camp = camp(6, 3);
    camp.win(&["Ash"]);

    let page = camp.home();

    assert_eq!((page.boards().len(), queue(&page)), (2, vec!["Ash".into(), "Elm".into()]));
    assert!(
        page.text("#idle").starts_with("Board 1 is free Ash and Elm have just played each other.")
    );
    assert_eq!(page.press("Pair anyway").boards()[0], "Elm-Ash");
}

#[test]
fn a_newcomer_is_called_at_once() {
    let camp = camp(3, 2);
    assert!(camp.home().text("#idle").contains("Cedar is waiting for an opponent"));
    let page = camp.home().form("Add and check in").set("names", "Elm").send();
    assert_eq!(page.boards(), ["Ash-Birch", "Cedar-Elm"]);
}

#[test]
fn two_results_at_once_both_count_and_nobody_is_on_two_boards() {
    let camp = camp(8, 2);
    let page = camp.home().part("#boards", "");

    all_at_once(&[page.form("Ash"), page.form("Birch")]);

    let mut seated = camp.home().texts("#boards .name");
    seated.sort();
    assert_eq!(seated, ["Fir", "Hazel", "Larch", "Oak"]);
    assert_eq!([camp.points("Ash"), camp.points("Birch")], ["1", "1"]);
    assert_eq!(camp.home().texts(".call").len(), 2);
    assert_eq!(camp.home().attributes("#boards form", "aria-label"), ["Board 1", "Board 2"]);
}

#[test]
fn undo_takes_back_the_calls_and_restores_the_queue_but_a_changed_result_leaves_them() {
    let camp = camp(7, 2);
    let before = camp.home();
    camp.win(&["Ash"]);
    let page = camp.home().press("Called board 1").press("Undo");
    assert_eq!((page.boards(), queue(&page)), (before.boards(), queue(&before)));

    camp.win(&["Ash"]);
    let called = camp.home();
    let page = called.part("#recent details", "Change result").press("Cedar");
    assert_eq!((page.boards(), queue(&page)), (called.boards(), queue(&called)));
    assert_eq!([camp.points("Ash"), camp.points("Cedar")], ["0", "1"]);
}

#[test]
fn not_here_puts_the_opponent_at_the_head_of_the_queue() {
    let camp = camp(5, 1);
    let page = camp.home().part(".call", "").press("Ash is not here");
    assert_eq!(
        (page.boards(), page.texts("#on-break bdi")),
        (vec!["Birch-Cedar".into()], vec!["Ash".into()])
    );
    assert_eq!(queue(&page.press("Back Ash")), ["Elm", "Fir", "Ash"]);
}

#[test]
fn children_take_breaks_and_leave_and_games_are_abandoned() {
    let camp = camp(6, 1);
    menu(&camp, "Cedar", "Take a break");
    menu(&camp, "Elm", "Gone home");
    menu(&camp, "Ash", "Ash takes a break after this game");
    camp.win(&["Ash"]);
    let page = camp.home();
    assert_eq!((page.boards(), queue(&page)), (vec!["Fir-Oak".into()], vec!["Birch".into()]));
    assert_eq!(
        (page.texts("#on-break bdi"), page.text("#away bdi")),
        (vec!["Ash".into(), "Cedar".into()], "Elm".into())
    );

    menu(&camp, "Birch", "Take a break");
    let page = menu(&camp, "Fir", "Abandon the game");

    assert!(
        page.boards().is_empty() && page.text("#idle").contains("Fir and Oak have just played")
    );
    assert_eq!(camp.open("history").boards(), ["Ash-Birch"]);
}

#[test]
fn boards_are_added_and_removed_and_a_pair_chosen_by_hand_gets_the_next() {
    let camp = camp(8, 1);
    let page =
        camp.home().form("Pair them").choose("first", "Hazel").choose("second", "Larch").send();
    page.assert_says("Next free board: Hazel and Larch");
    assert_eq!(page.press("Add a board").boards(), ["Ash-Birch", "Hazel-Larch"]);

    camp.home().press("Remove a board");
    camp.win(&["Hazel"]);

    assert_eq!(camp.boards(), ["Ash-Birch"]);
}

#[test]
fn a_pause_takes_results_starts_no_games_and_stops_the_waits() {
    let mut camp = camp(4, 1);
    camp.server.advance(minutes(3));
    camp.home().press("Pause");
    camp.server.advance(minutes(45));
    camp.win(&["Ash"]);
    let page = camp.home();
    assert_eq!((page.boards().len(), camp.points("Ash")), (0, "1".into()));
    assert_eq!(page.texts("#queue li .hint"), ["3 min", "3 min", "0 min", "0 min"]);

    assert_eq!(page.press("Resume").boards(), ["Cedar-Elm"]);
}

#[test]
fn patience_runs_out_with_nobody_tapping_even_after_a_restart() {
    let mut camp = camp(4, 2);
    camp.home().press("Pause");
    camp.win(&["Ash", "Birch"]);
    camp.avoid(&["Ash", "Birch"], "If possible");
    camp.avoid(&["Ash", "Elm"], "If possible");
    camp.avoid(&["Birch", "Cedar"], "Never");
    menu(&camp, "Ash", "Take a break");
    camp.home().press("Resume").press("Back Ash");
    assert_eq!(camp.boards().len(), 1);
    assert!(camp.home().text("#idle").contains("kept apart by the avoid list"));

    camp.server.advance(minutes(5));
    camp.server.restart();

    wait_until(|| camp.home().pairs("Ash", "Birch"));
    let page = camp.home();
    page.part("#boards .board", "Ash").click("Why?").assert_says("The avoid list gave way");
}

#[test]
fn a_never_pair_cannot_be_seated_even_by_hand() {
    let camp = Club::set_up(|form| form.set("names", &trees(2)).tick("Drop-in"));
    camp.avoid(&["Ash", "Birch"], "Never");
    let page = camp.home().press("Start play");
    assert!(page.boards().is_empty() && page.text("#idle").contains("never play each other"));
    let form = page.form("Pair them").choose("first", "Ash").choose("second", "Birch");
    form.send().expect(409).assert_says("Open the avoid list");
    assert!(!camp.server.visitor().open(&camp.share()).html.contains("avoid"));
}

#[test]
fn a_game_put_off_frees_its_board_and_can_be_played_later() {
    let camp = camp(4, 1);
    let page = menu(&camp, "Ash", "Owed");
    assert_eq!((page.boards(), page.text(".tabs .count")), (vec!["Cedar-Elm".into()], "1".into()));

    page.press("Play it next");
    camp.win(&["Cedar", "Birch"]);

    assert_eq!(camp.player("Birch").texts(".turns .turn")[0], "Won");
    assert_eq!(camp.home().text(".tabs .count"), "");
}

#[test]
fn a_player_short_of_games_is_offered_an_extra_one_that_counts_for_them_alone() {
    let camp = camp_with(3, 2, |form| form.set("games-each", "1"));
    camp.win(&["Ash"]);

    let page = camp.home().press("Start the extra game");

    let guest = if page.pairs("Ash", "Cedar") { "Ash" } else { "Birch" };
    let before = camp.standing(guest)[3..5].to_vec();
    camp.win(&[guest]);
    assert_eq!(
        (camp.standing(guest)[3..5].to_vec(), &camp.standing("Cedar")[4]),
        (before, &"1".to_owned())
    );
    camp.home().press("Finish").assert_says("Finished after 2 games");
}

#[test]
fn no_game_starts_near_the_end_of_the_day_unless_the_coach_insists() {
    let camp = camp(4, 1);
    let settings = || camp.open("settings").form("Save");
    settings().set("day-ends", "25:00").send().expect(422).assert_says("00:00 to 23:59");
    settings().set("day-ends", "00:05").send().expect(200);
    camp.win(&["Ash"]);
    let page = camp.home();
    assert!(page.boards().is_empty() && page.text("#idle").contains("too near the end of the day"));
    assert!(
        page.form("Pair them")
            .choose("first", "Cedar")
            .choose("second", "Elm")
            .send()
            .pairs("Cedar", "Elm")
    );
}

#[test]
fn a_new_day_opens_the_register_and_has_standings_of_its_own() {
    let mut camp = camp(4, 2);
    camp.home().press("Pause");
    camp.win(&["Ash", "Birch"]);
    camp.server.advance(days(1));

    let register = camp.home().assert_says("Register for day 2").form("Start play");
    let page = register.untick("Cedar").untick("Elm").set("names", "Yew").send();

    assert_eq!((page.boards().len(), queue(&page)), (1, vec!["Yew".into()]));
    assert_eq!(page.texts("#away bdi"), ["Cedar", "Elm"]);
    page.press("Pause");
    camp.win(&["Birch"]);
    let of = |day| {
        camp.open("standings")
            .click(day)
            .rows(".standings")
            .iter()
            .map(|row| row[3..5].join(" from "))
            .collect::<Vec<_>>()
    };
    assert_eq!(of("Day 2"), ["1 from 1", "0 from 1"]);
    assert_eq!(of("All days")[..2], ["2 from 2", "1 from 2"]);
}

#[test]
fn standings_go_by_points_percentage_or_best_results() {
    let camp = camp(3, 1);
    camp.win(&["Ash", "Cedar", "Ash", "Birch"]);
    let ranked_by = |measure: &str, games: &str| {
        camp.open("settings")
            .form("Save")
            .tick(measure)
            .set("measure-games", games)
            .send()
            .expect(200);
        camp.standings().iter().map(|row| format!("{} {}", row[1], row[3])).collect::<Vec<_>>()
    };
    assert_eq!(camp.standings()[0][1..6], ["Ash", "", "2", "2", "2"]);
    assert_eq!(ranked_by("Percentage", "3"), ["Birch 33%", "Cedar 33%", "Ash too few games 100%"]);
    assert!(ranked_by("Their best results", "1").iter().all(|row| row.ends_with(" 1")));
}

#[test]
fn a_phone_leads_with_the_board_or_the_place_in_the_queue() {
    let camp = camp(4, 1);
    let players =
        camp.server.visitor().open(&camp.share()).assert_says("Playing now").click("Players");
    assert_eq!(players.click("Birch").text(".seat, .against"), "Board 1 · Black against Ash");
    assert_eq!(players.click("Elm").text(".seat"), "2nd in the queue");
}

#[test]
fn a_make_up_game_that_is_called_off_is_still_owed() {
    let camp = camp(2, 1);
    menu(&camp, "Ash", "Owed").press("Play it next");
    assert_eq!(menu(&camp, "Ash", "Abandon the game").text(".tabs .count"), "1");
}

#[test]
fn finishing_in_mid_play_offers_to_stop_the_calls() {
    let camp = camp(6, 2);
    let refusal = camp.open("settings").press("Finish the tournament").expect(409);
    refusal
        .assert_says("2 games are still being played")
        .press("Mark the unfinished games as owed");
    let question = camp.open("settings").press("Finish the tournament");
    question.press("Finish and make the games void").assert_says("Finished after 0 games");
}

#[test]
fn the_next_days_register_settles_the_games_that_were_left() {
    for (answer, boards, owed) in [
        ("Abandon them", ["Ash", "Birch"], ""),
        ("Make them owed", ["Birch", "Elm"], "1"),
        ("Play on", ["Birch", "Elm"], "1"),
    ] {
        let mut camp =
            Club::set_up(|form| form.set("names", "Ash\nCedar").tick("Drop-in").set("boards", "1"));
        camp.home().press("Start play");
        camp.open("players").form("Add").set("names", "Birch\nElm").send().expect(200);
        camp.server.advance(days(1));
        let register = camp.home().form("Start play").untick("Cedar").tick(answer);

        register.send().expect(200);
        let page = register.send().expect(200);

        let mut seated = page.texts("#boards .name");
        seated.sort();
        assert_eq!(seated, boards, "{answer}");
        assert_eq!(page.text(".tabs .count"), owed, "{answer}");
    }
}
