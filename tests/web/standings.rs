use crate::support::{Club, trees};

fn five_players_with_byes() -> Club {
    let club = Club::start("Ash\nBirch\nCedar\nElm\nFir", 3);
    for boards in [
        [["Ash", "Cedar"], ["Birch", "Elm"]],
        [["Fir", "Ash"], ["Birch", "Cedar"]],
        [["Birch", "Fir"], ["Ash", "Elm"]],
    ] {
        club.arrange(&boards);
        club.play_out();
    }
    club
}

#[test]
fn a_bye_counts_in_buchholz_up_to_its_cap() {
    let club = five_players_with_byes();
    let headings = "Rank Name Grade Pts Buchholz Buchholz Cut 1 Colours (W/B) Performance grade \
        Results";
    assert_eq!(club.open("standings").text("thead th"), headings);
    let rows = club.standings();
    assert_eq!(
        [&rows[1][..5], &rows[2][..5]],
        [["2", "Fir", "", "2", "6½"], ["3", "Ash", "", "2", "4"]]
    );
    assert_eq!(club.player("Fir").texts("#BH .terms b"), ["1½", "2", "3"]);
    assert_eq!(club.player("Ash").texts("#BH .terms b"), ["1", "2", "1"]);
}

#[test]
fn a_tie_break_opens_to_show_its_sum() {
    let club = five_players_with_byes();
    club.choose_tie_breaks(&["SB"]);
    let figure = club.open("standings").part("tbody", "").click("3½").part("#SB", "");
    assert_eq!(figure.texts(".terms span"), ["Round 1: Bye", "Round 2: Ash", "Round 3: Birch"]);
    assert_eq!(figure.texts(".terms b"), ["1½ × 1", "2 × 1", "3 × 0"]);
    assert_eq!(figure.text(".conclusion"), "Total 3½");
}

#[test]
fn the_table_says_when_their_game_decided_it() {
    let club =
        Club::set_up(|form| form.set("names", "Birch\nAsh\nCedar\nElm").tick("All-play-all"));
    club.home().press("Draw the schedule");
    club.win(&["Birch", "Ash"]);
    club.win(&["Birch"]);
    club.draw(&["Cedar"]);
    club.win(&["Ash", "Cedar"]);

    let rows = club.standings();
    assert_eq!(rows[0][..4], ["1", "Birch their game decided it", "", "2"]);
    assert_eq!(rows[1][..4], ["2", "Ash their game decided it", "", "2"]);
}

#[test]
fn chosen_tie_breaks_keep_their_order_across_a_restart() {
    let mut club = Club::start(&trees(6), 3);
    club.choose_tie_breaks(&["PS", "SB", "BPG"]);
    club.play_rounds(2);
    let before = club.open("standings").text("main");
    assert!(before.contains("Pts Progressive scoreSonneborn-BergerGames with Black"), "{before}");
    club.server.restart();
    assert_eq!(club.open("standings").text("main"), before);
}

#[test]
fn players_still_level_share_a_rank() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    assert_eq!(club.open("standings").texts("td.rank"), ["1=", "1=", "3=", "3="]);
}

#[test]
fn the_performance_grade_is_capped_for_a_graded_player_and_indicative_otherwise() {
    let club = Club::start("Ash 100\nBirch 200\nCedar 110\nElm 50", 3);
    club.arrange(&[["Ash", "Birch"], ["Cedar", "Elm"]]);
    club.play_out();
    club.arrange(&[["Cedar", "Ash"], ["Birch", "Elm"]]);
    club.draw(&["Ash", "Birch"]);
    club.arrange(&[["Elm", "Ash"], ["Birch", "Cedar"]]);
    club.play_out();
    assert_eq!(club.standing("Ash")[7], "103");
    assert_eq!(club.player("Ash").texts("#TPR .terms b"), ["140 + 50", "110 + 0", "60 − 50"]);

    club.player("Ash").form("Save").set("rating", "").send();

    assert_eq!(club.standing("Ash")[7], "120*");
    club.open("standings").assert_says("* Indicative only");
}

#[test]
fn every_scoring_applies_to_the_results_already_in() {
    let club = Club::start(&trees(6), 3);
    club.register().away("Oak", "no points").send();
    club.win(&["Ash"]);
    club.draw(&["Birch"]);
    let points = || ["Ash", "Birch", "Cedar", "Fir", "Oak"].map(|name| club.points(name));
    let settings = || club.open("settings").form("Save");

    settings().tick("3 for a win").send();
    assert_eq!(points(), ["3", "1", "0", "3", "0"]);
    settings().tick("UK Chess Challenge").send();
    assert_eq!(points(), ["3", "2", "1", "3", "0"]);
    let custom = settings().tick("Custom").set("win", "2").set("loss", "0.2").set("bye", "1,5");
    custom.clone().set("draw", "3").send().expect(422).assert_says("between a loss and a win");
    custom.set("draw", "1").send().expect(200);
    assert_eq!(points(), ["2", "1", "0.2", "1½", "0"]);
}

#[test]
fn the_crosstable_names_opponents_by_their_row() {
    let club = Club::start(&trees(3), 3);
    club.pair();
    club.win(&["Birch"]);
    assert_eq!(
        club.open("crosstable").rows(".crosstable"),
        [["1", "Cedar", "1", "1 bye"], ["2", "Birch", "1", "1 3B"], ["3", "Ash", "0", "0 2W"]]
    );
}

#[test]
fn the_public_tables_short_links_lead_to_the_player_and_the_sum() {
    let club = five_players_with_byes();
    club.choose_tie_breaks(&["SB"]);
    let page = club.server.visitor().open(&format!("{}/standings", club.share()));

    assert!(page.attributes("tbody a", "href").iter().all(|link| link.starts_with("players/")));
    assert_eq!(page.part("tbody", "").click("3½").text("#SB .conclusion"), "Total 3½");
}

#[test]
fn each_row_has_its_run_of_results_and_its_movement_since_the_last_round() {
    let club = Club::start(&trees(4), 3);
    let label = |name: &str, mark: &str| {
        let rows = club.open("standings").attributes(".standings tbody tr", "id");
        let place = club.standings().iter().position(|row| row[1].starts_with(name)).unwrap();
        club.open("standings").attributes(&format!("#{} {mark}", rows[place]), "aria-label")
    };
    club.arrange(&[["Ash", "Birch"], ["Cedar", "Elm"]]);
    club.play_out();
    assert!(label("Birch", ".moved").is_empty());
    club.arrange(&[["Ash", "Cedar"], ["Birch", "Elm"]]);
    club.play_out();

    assert_eq!(label("Birch", ".run"), ["lost, won"]);
    assert_eq!([label("Birch", ".moved"), label("Elm", ".moved")], [["up 1"], ["down 1"]]);
    assert!(label("Ash", ".moved").is_empty());
    club.pair();
    assert_eq!(label("Ash", ".run"), ["won, won, no result yet"]);
    assert_eq!(label("Elm", ".moved"), ["down 1"]);
}

#[test]
fn what_decided_a_place_is_on_the_players_page() {
    let club = five_players_with_byes();
    assert_eq!(
        club.player("Fir").text("#decision"),
        "Level with another player: decided on Buchholz."
    );
}

#[test]
fn arrows_follow_a_correction_to_an_earlier_round() {
    let mut club = Club::start(&trees(6), 3);
    club.play_rounds(2);
    let arrows = |club: &Club| club.open("standings").attributes(".moved", "aria-label");
    let before = arrows(&club);
    let board = club.open("rounds/1").part("#boards .board", "Ash");
    board.press(&board.text(".black .name")).expect(200);

    let corrected = arrows(&club);

    assert_ne!(corrected, before);
    club.server.restart();
    assert_eq!(arrows(&club), corrected);
}
