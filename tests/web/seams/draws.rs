//! Leaving and coming back, in the formats that are drawn at the start.

use crate::support::{Club, trees};

fn games_of(club: &Club, name: &str) -> usize {
    club.games().iter().filter(|game| game.contains(name)).count()
}

#[test]
fn erasing_a_child_from_a_draw_moves_no_other_board() {
    for format in ["knockout", "round_robin"] {
        let club = Club::drawn(format, &trees(8));
        let mut others = club.games();
        others.retain(|game| !game.contains("Birch"));

        let found = club.teacher.open("/privacy").form("Find").set("name", "Birch").send();
        found.press("Erase").press("Erase").expect(200);

        let mut now = club.games();
        now.retain(|game| !game.contains("Erased"));
        assert_eq!(now, others, "{format}");
    }
}

#[test]
fn a_knockout_does_not_seed_the_withdrawn_and_still_takes_latecomers() {
    let club = Club::in_format("knockout", &trees(5));
    club.player("Ash").press("Withdraw").expect(200);

    club.draw_now();
    assert_eq!(club.games(), ["Birch-Fir", "Cedar-Elm"]);
    assert!(club.standings()[4][1].starts_with("Ash"));

    club.player("Elm").press("Withdraw").expect(200);
    club.add("Willow").expect(200);
    assert_eq!(club.games(), ["Birch-Willow", "Cedar-Fir"]);
    club.player("Ash").press("Bring back").expect(200);
    club.home().assert_says("Ash");
    assert_eq!(club.games().len(), 2);
}

#[test]
fn someone_who_comes_back_to_a_knockout_gets_their_forfeited_game() {
    let club = Club::drawn("knockout", &trees(4));
    club.home().press("Birch").expect(200);
    club.player("Elm").press("Withdraw").expect(200);
    assert_eq!(club.games().len(), 3);

    club.player("Elm").press("Bring back").expect(200);

    assert_eq!(club.games().len(), 2);
    club.home().part(".board.playing", "Elm");
}

#[test]
fn an_all_play_all_is_drawn_for_those_who_are_in_it() {
    let club = Club::in_format("round_robin", &trees(5));
    club.player("Cedar").press("Withdraw").expect(200);

    club.draw_now();
    club.home().assert_says("Round 1 of 3");

    club.player("Cedar").press("Bring back").expect(200);
    assert_eq!((games_of(&club, "Cedar"), club.games().len()), (4, 10));
}

#[test]
fn games_that_were_made_void_come_back_with_the_player() {
    let club = Club::drawn("round_robin", &trees(4));
    club.play_out();
    club.player("Ash").press("Withdraw").press("Withdraw and make the games void").expect(200);
    assert_eq!(games_of(&club, "Ash"), 1);

    club.player("Ash").press("Bring back").expect(200);

    assert_eq!((games_of(&club, "Ash"), club.points("Ash").as_str()), (3, "1"));
}

#[test]
fn an_early_leavers_results_can_be_left_out_of_the_table() {
    const OFFER: &str = "Withdraw and leave their results out of the table";
    let club = Club::drawn("round_robin", &trees(6));
    club.play_out();
    assert_eq!(club.points("Ash"), "1");

    club.player("Oak").press("Withdraw").press(OFFER).expect(200);

    assert_eq!((club.points("Ash").as_str(), games_of(&club, "Oak")), ("0", 1));
    let season = club.group().click("Season").rows(".season");
    assert_eq!(season.iter().find(|row| row[1] == "Ash").unwrap()[2], "0");
    club.player("Oak").press("Bring back").expect(200);
    assert_eq!(club.points("Ash"), "1");
    club.play_out();
    club.play_out();
    assert!(!club.player("Oak").press("Withdraw").text("main").contains(OFFER));
}
