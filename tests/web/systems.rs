use crate::support::{Club, trees};

fn start(players: usize, rounds: &str, choice: &str) -> Club {
    Club::set_up(|form| form.set("names", &trees(players)).set("rounds", rounds).tick(choice))
}

/// Each result is White's points, by board.
fn score(club: &Club, results: &[&str]) {
    let page = club.home();
    for (id, result) in page.attributes("#boards .board", "id").iter().zip(results) {
        let board = page.part(&format!("#{id}"), "");
        let button = match *result {
            "1" => board.text(".white .name"),
            "0" => board.text(".black .name"),
            _ => "Draw".to_owned(),
        };
        board.press(&button).expect(200);
    }
}

#[test]
fn baku_pairs_on_virtual_points_that_the_standings_never_show() {
    let club = start(10, "5", "Baku");
    let page = club.pair();
    assert_eq!(page.boards(), ["Ash-Elm", "Fir-Birch", "Cedar-Oak", "Hazel-Maple", "Pine-Larch"]);
    assert!(club.standings().iter().all(|row| row[3] == "0"));
    assert!(page.part(".board", "Ash").click("Why?").text("#why").contains("C.04.7"));
    let football = club.open("settings").form("Save").tick("3 for a win").send().expect(409);
    football.assert_says("Baku acceleration needs");
}

#[test]
fn a_late_entry_joins_the_accelerated_group_only_above_its_last_member() {
    let club = Club::set_up(|form| {
        form.set("names", "Ash 90\nBirch 80\nCedar 70\nElm 60").set("rounds", "6").tick("Baku")
    });
    club.play_rounds(1);
    club.open("players").form("Add").set("names", "Fir 85\nOak 75").send();
    let page = club.pair();
    let why = |name| page.part(".board", name).click("Why?").text("#why");
    let bonus = |name| why(name).contains(&format!("For {name}, that includes 1 point"));
    assert_eq!([bonus("Fir"), bonus("Oak")], [true, false], "{} / {}", why("Fir"), why("Oak"));
}

#[test]
fn burstein_plays_the_rules_example() {
    let club = start(9, "5", "Burstein");
    for results in [["1", "½", "0", "0"], ["0", "½", "1", "½"]] {
        club.pair();
        score(&club, &results);
    }
    assert_eq!(club.pair().boards(), ["Ash-Elm", "Maple-Birch", "Oak-Larch", "Hazel-Fir"]);
    score(&club, &["½", "½", "1", "0"]);
    assert_eq!(club.pair().boards(), ["Birch-Ash", "Elm-Oak", "Fir-Maple", "Larch-Cedar"]);
}

#[test]
fn double_swiss_plays_the_rules_example_with_two_games_a_board() {
    let club = start(9, "5", "Double Swiss");
    let page = club.pair();
    assert_eq!(page.boards()[..4], ["Ash-Fir", "Fir-Ash", "Oak-Birch", "Birch-Oak"]);
    page.assert_says("4 of 4 boards still playing");
    score(&club, &["1", "½", "½", "1", "½", "½", "1", "½"]);
    assert_eq!(["Ash", "Maple", "Cedar"].map(|name| club.points(name)), ["1½", "1½", "1"]);

    let first_games: Vec<_> = club.pair().boards().into_iter().step_by(2).collect();

    assert_eq!(first_games, ["Larch-Ash", "Birch-Maple", "Fir-Cedar", "Hazel-Elm"]);
    assert_eq!(club.player("Maple").texts(".turns .turn")[..2], ["Bye", "Half-point bye"]);
}

#[test]
fn one_forfeited_game_of_a_match_counts_as_played_and_settling_it_keeps_the_other() {
    let club = start(4, "2", "Double Swiss");
    club.pair().press("Cedar is not here");
    club.home().part(".playing", "Ash").press("Draw");
    club.home().part(".playing", "Elm").press("Elm");
    club.home().part(".playing", "Elm").press("Owed");

    club.open("owed").press("Agree a half each");

    assert_eq!(
        [&club.standing("Ash")[3], &club.standing("Ash")[6], &club.points("Elm")],
        ["1½", "1/1", "1½"]
    );
    assert!(!club.pair().pairs("Ash", "Cedar"));
}
