use nextboard::tournament::Format;

use crate::support::{Club, Page, Server, trees};

fn ranking(club: &Club) -> Vec<String> {
    club.open("players").texts("#ranking bdi")
}

fn add(club: &Club, names: &str) -> Page {
    club.open("players").form("Add").set("names", names).send()
}

#[test]
fn every_format_is_offered() {
    let server = Server::start();
    let page = server.administrator().open("/tournaments/new");
    let offered = page.attributes("input[name=format]", "value");
    for format in Format::ALL {
        let code = <&str>::from(*format);
        assert!(offered.iter().any(|value| code == value), "the form lacks {format:?}");
    }
}

#[test]
fn graded_players_rank_first_and_the_rest_in_the_order_added() {
    let club = Club::start("Oak\nBirch 90\nAsh\nCedar 140\nElm 90", 3);
    assert_eq!(ranking(&club), ["Cedar", "Birch", "Elm", "Oak", "Ash"]);
    club.player("Ash").form("Save").set("rating", "100").send();
    assert_eq!(ranking(&club), ["Cedar", "Ash", "Birch", "Elm", "Oak"]);
}

#[test]
fn a_hand_made_order_survives_additions_and_is_the_pairing_order() {
    let club = Club::start("Ash 150\nBirch 100\nCedar\nElm", 3);
    for _ in 0..3 {
        club.open("players").click("Change the order").press("Move Elm up");
    }
    add(&club, "Fir 120\nOak").expect(200);
    assert_eq!(ranking(&club), ["Elm", "Ash", "Fir", "Birch", "Cedar", "Oak"]);
    assert_eq!(club.pair().boards(), ["Elm-Birch", "Cedar-Ash", "Fir-Oak"]);

    club.open("players").click("Change the order").press("Sort by grade again");
    assert_eq!(ranking(&club), ["Ash", "Fir", "Birch", "Cedar", "Elm", "Oak"]);
}

#[test]
fn the_first_colour_is_chosen_or_drawn_once_and_kept() {
    let club = Club::set_up(|form| form.set("names", &trees(4)).set("color", "black"));
    assert_eq!(club.pair().boards(), ["Cedar-Ash", "Birch-Elm"]);

    let mut club = Club::set_up(|form| form.set("names", &trees(4)).tick("Draw lots"));
    let drawn = club.pair().boards();
    for _ in 0..3 {
        club.open("settings").press("Unpair round 1");
        club.server.restart();
        assert_eq!(club.pair().boards(), drawn);
    }
}

#[test]
fn the_number_of_rounds_is_suggested_from_the_field() {
    for (players, rounds) in [(2, "1 round"), (4, "3 rounds"), (16, "4 rounds"), (17, "5 rounds")] {
        let names: Vec<_> =
            ('a'..).take(players).map(|letter| format!("Ann Smith{letter}")).collect();
        let club = Club::set_up(|form| form.set("names", &names.join("\n")));
        assert_eq!(
            club.home().text(".status"),
            format!("Not started · {players} players · {rounds}")
        );
    }
}

#[test]
fn bad_input_is_shown_again_and_nothing_is_half_saved() {
    let server = Server::start();
    let teacher = server.administrator();
    let form =
        teacher.open("/tournaments/new").form("Create tournament").set("new-group", "Year 5");
    let names = "Ash 120\nBirch 99999";

    let page = form.set("name", " ").set("names", names).set("rounds", "61").send().expect(422);

    assert_eq!(page.text("#name-error"), "Type a name.");
    assert_eq!(page.text("#rounds-error"), "Type a whole number from 1 to 60.");
    assert!(
        page.text("#names-error").starts_with("Line 2, Birch: “99999” is not a grade or rating")
    );
    assert_eq!(page.form("Create tournament").value("names"), names);
    teacher.open("/").assert_says("Ready for round 1?");
}

#[test]
fn sending_the_form_twice_makes_one_tournament_which_can_stand_alone() {
    let server = Server::start();
    let teacher = server.administrator();
    let form = teacher.open("/tournaments/new").form("Create tournament").set("names", &trees(4));
    assert_eq!(form.send().path, form.send().path);
    assert_eq!(teacher.open("/").texts(".to-do strong").len(), 1);
}

#[test]
fn the_scale_comes_from_the_first_numbers_and_a_stray_one_gets_a_question() {
    let club = Club::start("Ash 120\nBirch 85", 1);
    let page = add(&club, "Cedar 1450").expect(422);
    page.assert_says("1450 looks like a four-digit rating, but this list uses three-digit grades.");
    assert_eq!(ranking(&club), ["Ash", "Birch"]);

    let answered = page.form("Add").tick("1450 becomes 100");
    answered.clone().set("names", "Cedar 1900").send().expect(422).assert_says("1900 looks like");
    answered.send().expect(200);
    assert_eq!(club.standing("Cedar")[2], "100");

    let change = club.open("settings").form("Save").tick("Four-digit ratings").send().expect(422);
    change.form("Save").tick("Convert").send().expect(200);
    assert_eq!(club.standing("Ash")[2], "1600");
    club.open("standings").assert_says("Performance rating");
}

#[test]
fn namesakes_are_flagged_and_then_kept_apart() {
    let club = Club::start("Ash 900\nBirch 800", 1);
    let page = add(&club, "Sam Alder 600\nSam Alder 1400").expect(422);
    page.assert_says("Sam Alder would be on the list twice.");
    page.form("Add").tick("different people").send().expect(200);
    club.pair();
    club.win(&["Sam Alder (2)", "Ash"]);

    let public =
        club.server.visitor().open(&format!("{}/standings", club.share())).rows(".standings");
    let sams: Vec<_> =
        public.iter().filter(|row| row[1].starts_with("Sam")).map(|row| &row[1..4]).collect();
    assert_eq!(sams, [["Sam A. (2)", "1400", "1"], ["Sam A. (1)", "600", "0"]]);
}

#[test]
fn removing_a_player_who_was_never_paired_leaves_no_trace() {
    let untouched = Club::start(&trees(4), 3);
    untouched.play_rounds(2);
    let club = Club::start("Ash\nYew\nBirch\nCedar\nElm", 3);
    club.register().untick("Yew").send();
    club.play_out();

    club.player("Yew").press("Remove altogether").expect(200);

    club.play_rounds(1);
    assert_eq!(club.standings(), untouched.standings());
    for page in ["players", "history", "crosstable", "log"] {
        assert!(
            !club.open(page).text("#ranking, .pairings, .byes, table, .log").contains("Yew"),
            "{page}"
        );
    }
    let remove = format!("{}/remove", club.player("Ash").path);
    club.teacher.post(&remove, &Vec::new()).expect(409).assert_says("Withdraw them instead");
}

#[test]
fn names_stay_text() {
    let name = "<b>O'Neil</b> \"&amp;\"";
    let club = Club::start("Ash\nBirch", 1);
    club.player("Ash").form("Save").set("given", name).send().expect(200);
    club.open("settings").form("Save").set("name", "<i>Cup</i>").send().expect(200);
    club.pair();
    let public = club.server.visitor().open(&club.share());
    for page in [club.home(), club.open("print"), club.open("standings"), club.open("log"), public]
    {
        page.assert_says(name).assert_says("<i>Cup</i>");
        assert!(!page.html.contains("<b>O") && !page.html.contains("<i>"), "{}", page.path);
    }
}

#[test]
fn too_many_rounds_get_a_warning_and_the_offer_of_all_play_all() {
    assert!(!Club::start(&trees(8), 4).home().html.contains("run out of pairings"));
    let club = Club::start(&trees(8), 7);
    club.home().assert_says("may run out of pairings");

    club.home().press("Make it all-play-all").press("Draw the schedule");

    let mut games = club.open("history").boards();
    assert_eq!(games[..4], ["Ash-Larch", "Birch-Hazel", "Cedar-Oak", "Elm-Fir"]);
    games.sort();
    games.dedup();
    assert_eq!(games.len(), 28);
}

#[test]
fn a_newcomer_to_an_all_play_all_gets_a_game_with_everyone_and_results_are_kept() {
    let club = Club::set_up(|form| form.set("names", &trees(4)).tick("All-play-all"));
    club.home().press("Draw the schedule");
    club.win(&["Elm", "Birch"]);

    add(&club, "Fir").expect(200);

    let history = club.open("history");
    assert_eq!(history.boards().len(), 10);
    assert!(["Ash", "Birch", "Cedar", "Elm"].iter().all(|other| history.pairs("Fir", other)));
    assert_eq!(["Ash", "Birch", "Elm", "Fir"].map(|name| club.points(name)), ["0", "1", "1", "0"]);
}

#[test]
fn a_line_that_is_not_a_name_is_quoted_whole_before_it_is_left_out() {
    let club = Club::start(&trees(2), 1);
    let page = add(&club, "Year 5 Chess Club - Autumn\nZoe Hill\nMax Dale").expect(422);
    page.assert_says("2 new and 1 row left out").assert_says("Year 5 Chess Club - Autumn");
    page.press("Import").assert_says("4 players");

    let form = club.open("register").form("Add").set("names", "Class list:\nIvy Reed (Guest)");
    let page = form.send().expect(422);
    page.assert_says("Found 1 name, and left out “Class list:” and “Guest”");
    page.press("Carry on").assert_says("5 players");
}

#[test]
fn a_suffix_after_a_comma_is_not_taken_for_the_given_name() {
    let club = Club::start("Martin King, Jr.\nOkafor, Amara", 1);
    assert_eq!(ranking(&club), ["Martin King Jr.", "Amara Okafor"]);
    let public = club.server.visitor().open(&club.share()).click("Find your name");
    assert_eq!(public.texts(".name-grid bdi"), ["Amara O.", "Martin K."]);
}
