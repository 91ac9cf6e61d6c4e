use crate::support::{Club, trees};

#[test]
fn absences_entered_out_of_order_stay_within_the_limit_on_half_points() {
    let club = Club::start(&trees(9), 4);
    for round in [3, 4, 1, 2] {
        club.player("Maple")
            .part(&format!("[aria-label='Round {round}']"), "")
            .press("Away")
            .expect(200);
    }

    club.play_rounds(4);

    assert_eq!(club.points("Maple"), "1");
}

#[test]
fn a_lone_owing_absentee_gets_nothing_when_the_limit_is_nought() {
    let club = Club::start(&trees(5), 3);
    club.open("settings").form("Save").set("half-point-absences", "0").send().expect(200);

    club.register().away("Fir", "owes").send().press("Publish").expect(200);

    assert_eq!(club.points("Fir"), "0");
}

#[test]
fn the_podium_and_the_season_are_provisional_while_a_game_is_owed() {
    let club = Club::start(&trees(4), 1);
    club.register().away("Ash", "owes").send().expect(200);
    club.play_out();

    club.home().press("Finish").press("Finish and keep the games open").expect(200);

    let pages = || [club.home(), club.group().click("Season")];
    assert!(pages().iter().all(|page| page.text("#provisional").starts_with("Provisional")));
    club.open("owed").press("Ash").expect(200);
    assert!(pages().iter().all(|page| page.texts("#provisional").is_empty()));
}

#[test]
fn a_correction_marks_the_draft_as_out_of_date_until_it_is_undone_or_paired_again() {
    let club = Club::start(&trees(6), 3);
    club.play_rounds(1);
    club.open("register").press("Make a draft").expect(200);
    let correct = || club.open("rounds/1").part(".board", "Ash").press("Draw").expect(200);

    correct();
    assert!(club.home().assert_says("out of date").press("Undo").texts("#out-of-date").is_empty());

    correct();
    let page = club.home().press("Pair it from the corrected results").expect(200);
    assert!(page.texts("#out-of-date").is_empty());
}

#[test]
fn a_newcomer_on_the_register_leaves_the_draft_standing() {
    let club = Club::start(&trees(4), 3);
    let boards = club.open("register").press("Make a draft").boards();

    club.open("register").form("Add").set("names", "Willow").send().expect(200);

    assert_eq!(club.boards(), boards);
    club.home().part("#unseated", "Willow");
}

#[test]
fn a_correction_marks_the_playoff_as_out_of_date_on_both_pages() {
    let club = Club::start(&trees(4), 1);
    club.play_rounds(1);
    let playoff = club.home().press("Finish").click("Play a playoff").press("Start the playoff");
    let warnings = || {
        [&club.path, &playoff.path]
            .map(|path| club.teacher.open(path).texts("#playoff-out-of-date").len())
    };
    assert_eq!(warnings(), [0, 0]);

    club.win(&["Cedar"]);

    assert_eq!(warnings(), [1, 1]);
}

#[test]
fn adding_a_pair_again_switches_it_back_on() {
    let club = Club::start(&trees(4), 3);
    club.avoid(&["Ash", "Cedar"], "If possible");
    club.open("avoid").press("Off").expect(200);

    let form = club.open("avoid").form("Add to the avoid list").tick("Ash").tick("Cedar");
    form.tick("Never").send().expect(200);

    assert!(!club.pair().pairs("Ash", "Cedar"));
}

#[test]
fn only_one_owed_game_is_played_instead_of_a_round_and_its_players_are_not_free() {
    let club = Club::start(&trees(8), 4);
    for _ in 0..2 {
        club.register().away("Ash", "owes").send().expect(200);
        club.play_out();
    }
    let mut form = club.register().tick("Ash");
    let plans = form.fields.iter_mut().filter(|(name, _)| name.starts_with("make-up-"));
    assert_eq!(plans.map(|(_, plan)| *plan = "instead".into()).count(), 2);

    let asked = form.send().expect(422);

    let form = asked.assert_says("Ash can play only one make-up game").form("Pair and publish");
    assert!(form.tick("as well").send().expect(200).texts("#without-a-game").is_empty());
}

#[test]
fn why_explains_that_an_owed_game_pairs_as_a_draw() {
    let club = Club::start(&trees(6), 3);
    club.register().away("Ash", "owes").send().expect(200);
    club.play_out();

    let why = club.pair().part("#boards .board", "Ash").click("Why");

    why.assert_says("An owed game counts as a draw for pairing");
}

#[test]
fn a_latecomer_can_be_given_the_half_points_later() {
    let club = Club::start(&trees(6), 3);
    club.play_rounds(2);
    club.add("Willow").expect(200);

    let page = club.player("Willow").press("Give a half point for each").expect(200);

    assert_eq!(club.points("Willow"), "1");
    assert!(!page.text("main").contains("Joined late "));
}

#[test]
fn a_tournament_joins_the_group_that_is_made_from_it_until_that_is_undone() {
    let club = Club::set_up(|form| form.set("names", &trees(2)).set("new-group", ""));
    club.play_rounds(1);
    let form = club.open("settings").click("Keep these players as a group").form("Create group");

    let season = form.set("name", "Year 5").send().expect(200).click("Season");

    assert!(season.rows("table")[0].contains(&"Ash".to_owned()));
    assert_eq!(club.group().texts(".tile strong"), ["Autumn Swiss"]);
    club.home().press("Undo").expect(200);
    club.teacher.open(&season.path).expect(404);
    assert_eq!(club.points("Ash"), "1");
}

#[test]
fn a_colleagues_helper_link_ends_when_the_group_is_unshared() {
    let club = Club::start(&trees(2), 1);
    let share = club.colleague().open(&format!("{}/share", club.path));
    let link = share.press("Make a helper link").text("#helper-link");
    club.pair();
    let page = club.server.visitor().open(&link[link.find("/h/").unwrap()..]).expect(200);

    club.group().click("Settings").form("Share with them").untick("ben").send().expect(200);

    page.press("Ash").expect(404);
}
