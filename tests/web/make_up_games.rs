use crate::support::{Club, days, trees};

/// Ash was away for round 1 and owes Fir a game; it is now a week later.
fn club_with_a_game_owed() -> Club {
    let mut club = Club::start(&trees(8), 4);
    assert!(club.register().away("Ash", "owes").send().pairs("Ash", "Fir"));
    assert_eq!(club.home().texts("#without-a-game bdi"), ["Fir"]);
    club.play_out();
    club.server.advance(days(7));
    club
}

#[test]
fn an_owed_game_scores_nothing_and_holds_nothing_up_until_it_is_played() {
    let club = club_with_a_game_owed();
    assert_eq!(club.home().text(".tabs .count"), "1");
    assert_eq!(club.standing("Ash")[1..4], ["Ash game owed", "", "0"]);
    club.open("standings").assert_says("Provisional: 1 make-up game");
    club.open("register")
        .assert_says("Ash and Fir are both here, and owe their game from round 1.");

    let round_2 = club.pair();
    assert!(!round_2.pairs("Ash", "Fir"));
    round_2.part("#make-ups", "").press("Fir").expect(200);

    assert_eq!(club.player("Fir").texts(".turns .turn"), ["Won", "No result yet"]);
    assert_eq!(
        (club.boards(), club.home().text(".tabs .count")),
        (round_2.boards(), String::new())
    );
}

#[test]
fn it_can_be_played_instead_of_a_round_without_using_up_an_absence() {
    let club = club_with_a_game_owed();
    club.open("settings").form("Save").set("half-point-absences", "1").send();
    let page = club.register().tick("instead of today’s round").send();
    assert_eq!((page.boards().len(), page.texts("#make-ups .board").len()), (3, 1));
    club.open("owed").press("Ash");
    assert_eq!([club.points("Ash"), club.points("Fir")], ["1½", "½"]);

    club.play_out();
    club.register().untick("Fir").send();
    assert_eq!(club.points("Fir"), "1");
}

#[test]
fn absentees_who_owe_are_paired_together_to_keep_the_room_playing() {
    let club = Club::start(&trees(8), 4);
    let page = club.register().away("Ash", "owes").away("Cedar", "owes").send();
    assert!(page.pairs("Ash", "Cedar") && page.texts("#without-a-game").is_empty());
}

#[test]
fn games_unfinished_at_the_bell_can_all_be_put_off() {
    let club = Club::start(&trees(6), 3);
    club.pair();
    club.win(&["Ash"]);
    let refusal = club.register().send().expect(409);
    assert_eq!(refusal.text("[role=alert]"), "Boards 2 and 3 have no result yet.");

    refusal.press("Mark the unfinished games as owed");

    assert_eq!(club.pair().text(".tabs .count"), "2");
}

#[test]
fn only_a_played_result_is_still_a_meeting() {
    for (choice, points) in
        [("Agree a half each", "½"), ("Make it void", "0"), ("Ash is not here", "1")]
    {
        let club = club_with_a_game_owed();
        club.open("owed").press(choice).expect(200);
        assert_eq!(
            [&club.standing("Fir")[3], &club.standing("Fir")[6]],
            [points, "0/0"],
            "{choice}"
        );
    }
}

#[test]
fn withdrawing_while_owing_asks_what_becomes_of_the_games() {
    let club = club_with_a_game_owed();
    let question = club.player("Ash").press("Withdraw").expect(409);
    question.assert_says("Ash still has 1 game to play.");
    assert_eq!(club.standing("Ash")[1], "Ash game owed");

    question.press("Withdraw and count forfeits").expect(200);

    assert!(club.standing("Ash")[1].starts_with("Ash withdrawn"));
    assert_eq!(club.player("Fir").texts(".turns .turn"), ["Won by forfeit"]);
}

#[test]
fn finishing_with_games_owed_settles_them_all_at_once() {
    let club = Club::start(&trees(4), 1);
    club.pair();
    club.open("settings").press("Finish the tournament").press("Mark the unfinished games as owed");
    let question = club.open("settings").press("Finish the tournament").expect(409);
    question.assert_says("2 make-up games are still owed.");

    question.press("Finish and keep the games open");
    club.open("standings").assert_says("Provisional").press("Undo");
    question.press("Finish and give a half each");

    club.open("standings").assert_says("Final standings");
    assert!(club.standings().iter().all(|row| row[3] == "½"));
}
