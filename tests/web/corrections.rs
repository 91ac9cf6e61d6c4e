use crate::support::{Club, trees};

#[test]
fn unpairing_takes_back_the_results_and_the_bye() {
    let club = Club::start(&trees(5), 3);
    club.play_rounds(1);

    club.open("settings").press("Unpair round 1");

    assert!(club.standings().iter().all(|row| row[3] == "0" && row[6] == "0/0"));
    assert_eq!(club.pair().bye(), "Fir");
}

#[test]
fn a_correction_moves_the_standings_and_leaves_later_rounds() {
    let club = Club::start(&trees(8), 4);
    club.play_rounds(1);
    let round_2 = club.pair();
    let [winner, loser] =
        [".white .name", ".black .name"].map(|side| round_2.texts(side).remove(0));
    club.play_out();
    club.play_rounds(1);
    let points = |name| club.points(name).parse::<u32>().unwrap();
    let (round_3, before) = (club.boards(), [points(&winner), points(&loser)]);
    let buchholz = || {
        club.standings().into_iter().map(|row| (row[1].clone(), row[4].clone())).collect::<Vec<_>>()
    };
    let buchholz_before = buchholz();

    club.open("history").part("#round-2", "").click("Change a result").press(&loser);

    assert_eq!([points(&winner) + 1, points(&loser) - 1], before);
    assert!(buchholz().iter().any(|row| !buchholz_before.contains(row)));
    assert_eq!(club.boards(), round_3);
    let change =
        format!("Round 2, board 1: {loser} beat {winner} (was: {winner} beat {loser})maria");
    assert!(club.open("log").texts(".log li")[0].starts_with(&change));
}

#[test]
fn swapping_colours_keeps_the_winner_and_counts_for_the_next_round() {
    let club = Club::start(&trees(8), 4);
    club.play_rounds(1);
    let swap = club.home().part(".board", "Ash").form("Swap colours");

    swap.send();
    let page = swap.send();

    assert_eq!(page.boards()[0], "Fir-Ash");
    assert_eq!([&club.standing("Ash")[3], &club.standing("Ash")[6]], ["1", "0/1"]);
    assert!(club.pair().texts("#boards .white .name").contains(&"Ash".to_owned()));
}

#[test]
fn finishing_names_the_open_board() {
    let club = Club::start(&trees(8), 1);
    club.pair();
    club.win(&["Ash", "Cedar", "Elm"]);

    let refusal = club.open("settings").press("Finish the tournament").expect(409);

    assert_eq!(refusal.text("[role=alert]"), "Board 2 has no result yet.");
    assert_eq!(club.home().texts("#boards .playing .name"), ["Oak", "Birch"]);
    assert!(club.home().texts(".byes li").is_empty());
    club.win(&["Birch"]);
    club.open("settings").press("Finish the tournament").assert_says("Finished after 1 round");
    assert_eq!(club.points("Birch"), "1");
}

#[test]
fn a_finished_tournament_can_be_corrected_reopened_and_lengthened() {
    let club = Club::start(&trees(4), 1);
    club.play_rounds(1);
    club.open("settings").press("Finish the tournament");
    club.win(&["Cedar"]);
    assert_eq!(club.home().texts(".place-1 bdi"), ["Cedar", "Elm"]);

    club.open("settings").press("Reopen").press("Add a round").click("Take register");

    club.pair().assert_says("Round 2 of 2");
    let fewer = club.open("settings").form("Save").set("rounds", "1").send().expect(422);
    assert!(fewer.text("#rounds-error").starts_with("Round 2 is already paired."));
}

#[test]
fn forfeits_and_clearing_are_behind_the_menu() {
    let club = Club::start(&trees(4), 3);
    club.pair().part(".menu", "Ash").assert_says("Cedar is not here");
    club.home().press("Cedar is not here");
    club.home().part(".board", "Elm").press("Neither is here");
    assert_eq!(
        club.standings().iter().map(|row| &row[3]).collect::<Vec<_>>(),
        ["1", "0", "0", "0"]
    );

    club.home()
        .part(".board", "Ash")
        .press("Clear the result")
        .assert_says("1 of 2 boards still playing");

    assert_eq!(club.points("Ash"), "0");
}

#[test]
fn what_an_absence_was_worth_can_be_corrected() {
    let club = Club::start(&trees(5), 3);
    club.register().away("Fir", "no points").send();
    club.play_out();
    club.play_rounds(1);
    club.open("rounds/1").part(".byes li", "Fir").press("Give a half-point bye");
    assert_eq!(club.player("Fir").texts(".turns .turn")[0], "Half-point bye");
}

#[test]
fn two_records_of_one_player_merge() {
    let club = Club::start(&trees(6), 3);
    club.play_rounds(1);
    club.register().untick("Ash").set("names", "Aesh").send();
    club.win(&["Aesh"]);
    let merge = club.player("Ash").form("Merge the two");
    merge.clone().choose("duplicate", "Birch").send().expect(409).assert_says("game in round 1");

    let merge = merge.choose("duplicate", "Aesh");
    merge.send().expect(200);
    let card = merge.send().expect(200);

    assert_eq!(card.texts(".turns .turn"), ["Won", "Won"]);
    assert_eq!(club.standings().len(), 6);
    let why = club.home().part(".board", "Ash").click("Why?").text("#why");
    assert!(why.contains("Ash") && !why.contains("Aesh") && !why.contains("removed"), "{why}");
}

#[test]
fn a_new_name_can_go_onto_the_roster_too() {
    let club = Club::start(&trees(2), 1);
    club.player("Ash").form("Save").set("family", "Grove").send();
    club.player("Birch").form("Save").set("family", "Wood").untick("group’s roster").send();
    assert_eq!(club.group().click("Roster").texts(".roster bdi"), ["Ash Grove", "Birch"]);
}

#[test]
fn undo_names_each_action_and_steps_back_through_them_even_after_a_restart() {
    let mut club = Club::start(&trees(5), 3);
    club.pair();
    club.win(&["Ash"]);
    let with_one_result = club.standings();
    club.open("settings").press("Unpair round 1");
    club.server.restart();

    let undo = club.home().assert_says("Unpaired round 1").form("Undo");
    undo.send();
    let page = undo.send();

    assert_eq!(club.standings(), with_one_result);
    assert_eq!(
        page.texts("#last-change p"),
        ["Undid “Unpaired round 1”", "Round 1, board 1: Ash beat Cedar"]
    );
    let page = page.press("Undo").press("Undo");
    assert!(page.boards().is_empty() && page.texts("#undo").is_empty());
}

#[test]
fn a_form_for_a_game_that_was_unpaired_cannot_score_its_successor() {
    let club = Club::start(&trees(4), 3);
    let stale = club.pair().form("Ash");
    club.home().press("Undo");
    club.pair();
    stale.send().expect(409).assert_says("no longer on the boards");
    assert_eq!(club.points("Ash"), "0");
}

#[test]
fn undoing_a_rename_puts_the_roster_back_too() {
    let club = Club::start(&trees(2), 1);
    club.player("Ash").form("Save").set("given", "Aspen").send().press("Undo");
    assert_eq!(club.group().click("Roster").texts(".roster bdi"), ["Ash", "Birch"]);
}

#[test]
fn a_late_entry_is_not_away_when_the_round_is_unpaired_for_them() {
    let club = Club::start(&trees(3), 3);
    club.pair();
    club.open("players").form("Add").set("names", "Elm").tick("A half-point bye").send();
    club.open("settings").press("Unpair round 1");
    assert_eq!(club.pair().boards().len(), 2);
}

#[test]
fn a_merged_player_keeps_the_avoid_entries_of_both_records() {
    let club = Club::start(&trees(4), 3);
    club.avoid(&["Birch", "Elm"], "Never");
    club.player("Ash").form("Merge the two").choose("duplicate", "Elm").send();
    assert!(club.open("avoid").text(".rows b").contains("Ash"));
}

#[test]
fn settled_games_survive_a_newcomer_to_an_all_play_all() {
    let club = Club::set_up(|form| form.set("names", &trees(4)).tick("All-play-all"));
    club.home().press("Draw the schedule");
    club.player("Elm").press("Withdraw").press("Withdraw and give a half each");
    club.open("players").form("Add").set("names", "Fir").send();
    assert_eq!(["Ash", "Elm", "Fir"].map(|name| club.points(name)), ["½", "1½", "0"]);
}

#[test]
fn a_players_page_leads_to_the_round_with_the_wrong_result() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(2);
    club.player("Ash").part(".turns", "").click("Round 1").press("Draw").expect(200);
    assert_eq!(club.player("Ash").texts(".turns .turn")[0], "Drew");
}

#[test]
fn with_sittings_the_log_and_refusals_give_the_board_in_the_room() {
    let club = Club::start(&trees(8), 1);
    let timing = club.open("settings").form("Save").set("start", "10:00");
    let timing = timing.set("round-minutes", "20").set("break-minutes", "5");
    timing.set("timetable-boards", "2").send().expect(200);
    let stale = club.pair().part("#boards .board", "Cedar");
    assert_eq!(stale.text(".board-number"), "Board 1 10:25");

    club.win(&["Ash", "Birch", "Cedar"]);

    assert!(club.open("log").texts(".log li")[0].starts_with("Round 1, board 1: Cedar beat"));
    stale.press("Draw").expect(409).assert_says("Board 1 has changed");
    club.open("settings")
        .press("Finish the tournament")
        .expect(409)
        .assert_says("Board 2 has no result yet.");
}
