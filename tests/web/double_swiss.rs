use crate::support::{Club, Page, trees};

/// Round 1 is Ash against Cedar and Elm against Birch, and with five players Fir has the bye.
fn start(players: usize) -> Club {
    let names = ["Ash 130", "Birch 120", "Cedar 110", "Elm 100", "Fir 90"][..players].join("\n");
    let club =
        Club::set_up(|form| form.set("names", &names).set("rounds", "3").tick("Double Swiss"));
    club.pair();
    club
}

/// The game in which this player has White.
fn game(club: &Club, white: &str) -> Page {
    let page = club.home();
    let ids = page.attributes("#boards .board", "id");
    let mut games = ids.iter().map(|id| page.part(&format!("#{id}"), ""));
    games.find(|game| game.text(".white .name") == white).unwrap()
}

/// Each is White's name and the button to press.
fn score(club: &Club, results: &[(&str, &str)]) {
    for (white, button) in results {
        game(club, white).press(button).expect(200);
    }
}

#[test]
fn a_game_can_end_half_nil_or_nil_nil() {
    let club = start(4);
    score(&club, &[("Ash", "½–0"), ("Cedar", "0–½"), ("Elm", "0–0"), ("Birch", "Birch")]);

    let points = || ["Ash", "Birch", "Cedar", "Elm"].map(|name| club.points(name));
    assert_eq!(points(), ["1", "1", "0", "0"]);
    assert_eq!(club.home().texts(".remark"), ["Scored ½–0", "Scored 0–½", "Both lost"]);
    let public = club.server.visitor().open(&club.share());
    let scores = ["½–0", "0–½", "0–0Both lost", "1–0"];
    assert_eq!(public.texts(".score"), scores);
    assert_eq!(
        public.texts(".match-score"),
        ["Ash wins the match 1–0", "Birch wins the match 1–0"]
    );
    club.open("log").assert_says("Ash scored ½–0 against Cedar");
    // Two draws against 110, and a loss to 120 twice: all were played, so all are rated.
    assert_eq!([&club.standing("Ash")[7], &club.standing("Elm")[7]], ["110", "70"]);

    game(&club, "Ash").press("Swap colours").expect(200);
    assert_eq!(points(), ["1", "1", "0", "0"]);
}

#[test]
fn a_plain_swiss_neither_offers_nor_takes_those_results() {
    let club = Club::start(&trees(4), 3);
    let page = club.pair();
    assert!(!page.text(".menu").contains("–0"));
    let draw = page.form("Draw");
    draw.clone().set("result", "double-loss").send().expect(409);
    draw.send().expect(200);
}

#[test]
fn one_forfeited_game_counts_as_played_but_not_in_the_performance() {
    let club = start(4);
    score(&club, &[("Ash", "Cedar is not here"), ("Cedar", "Draw")]);

    // Points, Buchholz, Buchholz Cut 1, colours, and the draw against 110 alone.
    assert_eq!(club.standing("Ash")[3..8], ["1½", "1", "½", "1/1", "110"]);
    score(&club, &[("Elm", "Birch is not here"), ("Birch", "Birch is not here")]);
    assert_eq!(club.standing("Elm")[6..8], ["0/0", ""]);
    assert!(!club.pair().pairs("Ash", "Cedar"));
}

#[test]
fn missing_game_1_leaves_both_players_with_game_2() {
    let club = start(4);
    score(&club, &[("Ash", "Cedar is not here")]);
    assert_eq!(club.home().text("#without-a-game"), "");
    let screen = club.open("projector");
    assert_eq!(screen.part("#seats-1 li", "Ash").text(".color"), "Black");

    score(&club, &[("Cedar", "Cedar is not here")]);
    assert_eq!(club.home().text("#without-a-game bdi"), "Ash");
    assert_eq!(club.open("projector").part("#seats-1 li", "Ash").text(".words"), "No game");
}

#[test]
fn settling_one_owed_game_leaves_the_other() {
    let club = start(4);
    score(&club, &[("Elm", "Elm"), ("Birch", "Owed"), ("Ash", "Owed")]);

    club.open("owed").press("Agree a half each").press("Agree a half each");

    assert_eq!(["Elm", "Birch", "Ash"].map(|name| club.points(name)), ["1½", "½", "½"]);
    assert_eq!(club.home().texts("#boards .playing .white .name"), ["Cedar"]);
}

#[test]
fn an_absence_covers_the_whole_match() {
    let club =
        Club::set_up(|form| form.set("names", &trees(5)).set("rounds", "3").tick("Double Swiss"));
    club.register().away("Fir", "half-point").away("Elm", "owes").send().expect(200);
    score(&club, &[("Ash", "Ash"), ("Cedar", "Ash")]);

    assert_eq!(club.points("Fir"), "1");
    assert_eq!(club.open("owed").texts("#owed .board-number"), ["R1 Game 1", "R1 Game 2"]);
    assert_eq!(club.open("register").texts("[data-both-here]").len(), 1);
    club.open("owed").press("Agree a half each");
    assert_eq!(["Elm", "Birch"].map(|name| club.points(name)), ["1", "1"]);
}

#[test]
fn each_sheet_has_a_match_once_with_both_its_games() {
    let club = start(5);
    score(&club, &[("Ash", "Draw"), ("Cedar", "Ash")]);

    let pairings = club.open("print").rows(".paper-pairings");
    assert_eq!(pairings[0], ["1", "Ash", "0", "½–½", "1–0", "Cedar", "0"]);
    assert_eq!(pairings.len(), 2);
    assert_eq!(club.open("print/names").rows(".by-name").len(), 5);
    assert_eq!(club.open("print/slips").texts(".slip-head b"), ["Board 1", "Board 2"]);
    let chart = club.open("print/wall-chart").rows(".wall-chart");
    assert_eq!(chart[0], ["1", "Ash", "3W½+1 1½", "", ""]);
    assert_eq!(chart[4], ["5", "Fir", "bye 1½", "", ""]);
}
