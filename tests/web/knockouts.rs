use crate::support::{Club, Page, trees};

fn knockout(players: usize, format: &str) -> Club {
    let club = Club::set_up(|form| form.set("names", &trees(players)).tick(format));
    club.home().press("Draw the bracket").expect(200);
    club
}

fn to_play(page: &Page) -> Vec<String> {
    page.texts(".to-play .name").chunks(2).map(|pair| pair.join("-")).collect()
}

fn win(club: &Club, winners: &[&str]) -> Page {
    let tap =
        |page: Page, winner: &&str| page.part(".to-play .board", winner).press(winner).expect(200);
    winners.iter().fold(club.home(), tap)
}

#[test]
fn top_seeds_get_byes_and_games_appear_as_their_players_are_known() {
    let club = knockout(6, "Knockout");
    assert_eq!(to_play(&club.home()), ["Elm-Fir", "Cedar-Oak"]);
    club.home().assert_says("Winner of round 1, game 2");

    assert_eq!(to_play(&win(&club, &["Oak"])), ["Elm-Fir", "Oak-Birch"]);
    win(&club, &["Oak", "Elm", "Ash", "Oak"])
        .press("Finish")
        .assert_says("Finished after 3 rounds");

    let places: Vec<_> = club.standings().iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(places[..3], ["1 Oak", "2 Ash out in round 3", "3= Birch out in round 2"]);
    let public = club.server.visitor().open(&club.share());
    assert_eq!(public.part(".stage-column", "Final").text(".won bdi"), "Oak");
}

#[test]
fn a_draw_asks_for_a_replay_or_for_who_goes_through() {
    let club = knockout(2, "Knockout");
    let page = club.home().press("Draw");
    club.open("settings").press("Finish the tournament").expect(409).assert_says("level");

    let page = page.assert_says("Ash and Birch are level").press("Replay");
    assert_eq!(to_play(&page), ["Birch-Ash"]);
    let page = page.press("Draw").press("Birch goes through");

    page.assert_says("We have a winner");
    assert_eq!(club.standings()[0][1], "Birch");
    assert_eq!(club.player("Ash").texts(".turns .turn"), ["Drew", "Drew"]);
}

#[test]
fn a_correction_says_what_it_will_undo() {
    let club = knockout(4, "Knockout");
    win(&club, &["Ash", "Birch", "Ash"]).press("Finish");

    let question = club.open("rounds/1").press("Elm").expect(409);

    question.assert_says("Round 2: Ash beat Birch");
    assert_eq!(club.standings()[0][1], "Ash");
    question.press("Change it and take them back").expect(200);
    assert_eq!(to_play(&club.home()), ["Elm-Birch"]);
    club.home().press("Undo").assert_says("Finished after 2 rounds");
}

#[test]
fn in_double_elimination_the_final_is_played_again_if_the_unbeaten_player_loses() {
    let club = knockout(4, "Double elimination");
    win(&club, &["Ash", "Birch", "Ash", "Cedar", "Cedar", "Cedar"]).assert_says("Played again");

    win(&club, &["Cedar"]).press("Finish").assert_says("Finished after 5 rounds");

    assert_eq!(club.open("standings").texts(".standings bdi"), ["Cedar", "Ash", "Birch", "Elm"]);
    assert_eq!(club.open("history").boards().len(), 7);
}

#[test]
fn the_field_is_fixed_by_the_first_result_and_a_leaver_forfeits() {
    let club = knockout(3, "Knockout");
    let add = |name| club.open("players").form("Add").set("names", name).send();
    add("Elm").expect(200);
    assert_eq!(to_play(&win(&club, &["Ash"])), ["Birch-Cedar"]);
    add("Fir").expect(409).assert_says("bracket");

    club.player("Ash").press("Withdraw").expect(200);

    win(&club, &["Cedar"]).assert_says("We have a winner");
    assert_eq!(club.player("Cedar").texts(".turns .turn"), ["Won", "Won by forfeit"]);
}

#[test]
fn a_tie_at_the_cut_line_is_put_to_the_organiser() {
    let club = Club::start(&trees(6), 1);
    club.play_rounds(1);
    let page = club.home().press("Finish").click("Play a playoff");
    page.assert_says("3 players are level on every tie-break, with 1 place left.");
    page.press("Start the playoff").expect(422).assert_says("Tick exactly 1 of them.");
    assert!(page.click("Top 2").texts("#through-already li").is_empty());

    let playoff = page.form("Start the playoff").tick("Oak").send().expect(200);

    assert_eq!(to_play(&playoff), ["Ash-Oak", "Cedar-Fir"]);
    assert_eq!(club.group().texts(".tile strong"), ["Autumn Swiss playoff", "Autumn Swiss"]);
}

#[test]
fn a_double_round_robin_goes_by_direct_encounter_and_then_sonneborn_berger() {
    let club = Club::set_up(|form| form.set("names", &trees(4)).tick("Double all-play-all"));
    club.home().press("Draw the schedule");
    let mut results = vec![
        ("Birch", "Ash", "Birch"),
        ("Birch", "Ash", "Ash"),
        ("Ash", "Elm", "Draw"),
        ("Ash", "Elm", "Ash"),
        ("Birch", "Cedar", "Draw"),
        ("Birch", "Cedar", "Birch"),
        ("Ash", "Cedar", "Ash"),
        ("Ash", "Cedar", "Ash"),
        ("Birch", "Elm", "Birch"),
        ("Birch", "Elm", "Birch"),
        ("Cedar", "Elm", "Draw"),
        ("Cedar", "Elm", "Cedar"),
    ];
    for round in (1..=6).rev() {
        let page = club.open(&format!("rounds/{round}"));
        for board in page.boards() {
            let found = results.iter().position(|(a, b, _)| board.contains(a) && board.contains(b));
            let (player, _, button) = results.remove(found.unwrap());
            page.part("#boards .board", player).press(button).expect(200);
        }
    }
    let rows = club.standings();
    assert_eq!(
        [&rows[0][..5], &rows[1][..5]],
        [["1", "Ash", "", "4½", "10"], ["2", "Birch", "", "4½", "9½"]]
    );
}

#[test]
fn a_playoff_is_linked_from_its_tournament_and_in_public_only_while_it_is_shared() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let link = club.share();
    let public = || club.server.visitor().open(&link);
    let has_tab =
        |page: crate::support::Page| page.texts(".tabs a").contains(&"Playoff".to_owned());
    let form = club.home().press("Finish").click("Play a playoff").form("Start the playoff");
    assert!(!has_tab(public()));

    form.untick("Share it too").send().expect(200);
    let playoff = club.home().click("Playoff");
    assert_eq!(playoff.text("h1"), "Autumn Swiss playoff");
    assert!(!has_tab(public()));

    let sharing = playoff.click("Share").press("Make a public link");
    assert_eq!(public().click("Playoff").text("h1"), "Autumn Swiss playoff");
    sharing.press("Revoke the link");
    assert!(!has_tab(public()));

    playoff.click("Settings").press("Delete this tournament");
    assert!(!has_tab(club.home()));
    club.home().click("Play a playoff").press("Start the playoff").expect(200);
    public().click("Playoff").assert_says("To play");
}

#[test]
fn games_of_different_rounds_have_different_boards_and_all_are_printed() {
    let club = knockout(5, "Knockout");
    let boards = club.home().attributes(".to-play form", "aria-label");
    assert_eq!(boards, ["Board 1", "Board 2"]);

    let page = club.home().click("Print");
    assert_eq!(page.texts(".paper-pairings bdi"), ["Elm", "Fir", "Birch", "Cedar"]);
    assert_eq!(club.open("print/slips").texts(".slip-head b"), ["Board 1", "Board 2"]);

    // Ash's game is the first of round 2, and takes over the board that is free.
    win(&club, &["Birch", "Elm"]);
    assert_eq!(club.home().attributes(".to-play form", "aria-label"), ["Board 1"]);
    let club = knockout(8, "Knockout");
    let page = win(&club, &["Birch", "Cedar"]);
    assert_eq!(page.attributes(".to-play form", "aria-label"), ["Board 1", "Board 2", "Board 3"]);
    win(&club, &["Birch"]);
    club.open("log").assert_says("board 3");
}

#[test]
fn after_a_replay_the_sheets_give_each_child_one_colour() {
    let club = knockout(2, "Knockout");
    club.home().press("Draw").press("Replay");
    for round in ["", "?round=1"] {
        assert_eq!(
            club.open(&format!("print/names{round}")).rows(".by-name"),
            [["Ash", "1", "Black", "Birch"], ["Birch", "1", "White", "Ash"]]
        );
        assert_eq!(club.open(&format!("print/slips{round}")).texts(".slip bdi"), ["Birch", "Ash"]);
    }
}

#[test]
fn correcting_a_result_to_a_draw_offers_the_replay_on_the_same_page() {
    let club = knockout(4, "Knockout");
    win(&club, &["Ash"]);

    let page = club.open("rounds/1").part(".board", "Ash").press("Draw").expect(200);

    assert!(page.path.ends_with("/rounds/1"));
    assert_eq!(to_play(&page.press("Replay")), ["Elm-Ash", "Birch-Cedar"]);
}

#[test]
fn history_shows_the_points_of_the_time_and_who_went_through() {
    let club = knockout(4, "Knockout");
    win(&club, &["Ash"]).press("Draw").press("Cedar goes through");
    win(&club, &["Ash"]);

    let first = club.open("history").part("#round-1", "");

    first.assert_says("Cedar goes through");
    assert_eq!(first.text(".meta").trim(), "", "a finished game shows nobody's points");
}

#[test]
fn certificates_wait_for_the_final_and_go_to_every_place_even_with_no_points() {
    let club = knockout(3, "Knockout");
    win(&club, &["Birch"]);
    let early = club.open("print/certificates");
    assert!(early.assert_says("once the final has been won").texts(".certificate").is_empty());

    win(&club, &["Birch"]);

    assert_eq!(
        club.open("print/certificates").texts(".certificate :is(h1, h2)"),
        ["Birch", "1st place", "Ash", "2nd place", "Cedar", "3rd place"]
    );
}

#[test]
fn a_knockout_offers_neither_make_up_games_nor_tie_breaks() {
    let club = knockout(4, "Knockout");
    let settings = club.open("settings");
    assert!(settings.texts("[name=tie-break]").is_empty());
    let refusal = settings.press("Finish the tournament").expect(409);
    assert!(!refusal.text("main").contains("owed"), "{}", refusal.text("main"));

    let swiss = Club::start(&trees(4), 1);
    swiss.pair();
    let settings = swiss.open("settings");
    assert!(!settings.texts("[name=tie-break]").is_empty());
    settings.press("Finish the tournament").expect(409).assert_says("owed");
}
