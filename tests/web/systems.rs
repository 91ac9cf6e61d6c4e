use crate::support::{Club, Page, trees};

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
    assert_eq!(club.player("Maple").texts(".turns .turn")[..2], ["Bye", "Bye"]);
}

const CHOICES: [&str; 3] = ["Baku", "Burstein", "Double Swiss"];

/// White wins every game, and the page is the round's.
fn play_out(mut page: Page) -> Page {
    while !page.texts("#boards .playing").is_empty() {
        let board = page.part("#boards .playing", "");
        page = board.press(&board.text(".white .name")).expect(200);
    }
    page
}

#[test]
fn each_system_offers_a_way_out_of_a_dead_end() {
    for choice in CHOICES {
        let club = start(4, "4", choice);
        (0..3).for_each(|_| drop(play_out(club.pair())));

        let draft = club.pair();

        draft.assert_says("Round 4 cannot be paired by the rules");
        play_out(draft.press("Publish").expect(200)).press("Finish").expect(200);
    }
}

#[test]
fn each_system_explains_its_boards_and_takes_a_correction_and_an_owed_game() {
    for (choice, its_words) in
        CHOICES.into_iter().zip(["C.04.7", "seeding rounds", "Game 2 reverses"])
    {
        let club = start(10, "2", choice);
        let page = club.register().away("Pine", "owes").send();
        page.click("Why?").assert_says(its_words);
        play_out(page);
        let second = club.pair();
        let public = club.server.visitor().open(&club.share());
        assert_eq!(public.boards(), second.boards(), "{choice}");
        let owes = |club: &Club| club.standing("Pine")[1].contains("game owed");
        assert!(owes(&club), "{choice}");
        let had = club.points("Ash");

        club.open("rounds/1").part("#boards .board", "Ash").press("Draw").expect(200);
        for _ in club.open("owed").texts("#owed .board") {
            club.open("owed").part("#owed", "").press("Pine").expect(200);
        }

        assert!(club.points("Ash") != had && !owes(&club), "{choice}");
        assert_eq!(club.boards(), second.boards(), "{choice}");
    }
}
