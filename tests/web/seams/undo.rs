use crate::support::{Club, days, trees};

#[test]
fn an_avoid_entry_for_the_group_is_undone_and_the_last_result_stays() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    club.win(&["Ash"]);
    let form = club.open("avoid").form("Add to the avoid list").tick("Ash").tick("Birch");
    form.send().expect(200);
    club.group().click("Avoid list").assert_says("Ash and Birch");

    club.home().press("Undo").expect(200);

    assert!(!club.group().click("Avoid list").text("main").contains("Ash and Birch"));
    assert_eq!(club.points("Ash"), "1");
}

#[test]
fn a_newcomer_and_the_round_that_they_joined_are_one_change() {
    let club = Club::start(&trees(3), 3);
    let lines = club.log_length();
    club.register().set("names", "Willow").send().expect(200);
    assert_eq!((club.boards().len(), club.log_length()), (2, lines + 1));

    club.home().press("Undo").expect(200).assert_says("Not started · 3 players");

    assert_eq!(club.members(), ["Ash", "Birch", "Cedar"]);
}

#[test]
fn each_change_to_a_roster_is_logged_and_can_be_undone_and_redone() {
    let club = Club::start(&trees(2), 1);
    let state = || {
        club.server.sql("SELECT concat_ws(' ', given_name, rating, labels, archived) FROM members ORDER BY position".into())
    };
    let changes: [(&str, &dyn Fn() -> crate::support::Page); 6] = [
        ("Added Yew and Pine", &|| club.roster().form("Add").set("names", "Yew\nPine").send()),
        ("Changed the details of Ash", &|| {
            club.roster().click("Ash").form("Save").set("rating", "90").send()
        }),
        ("Archived Birch", &|| club.roster().click("Birch").press("Archive")),
        ("Removed a member", &|| club.roster().click("Yew").press("Remove from the roster")),
        ("Merged two records of Pine", &|| {
            let page = club.roster().click("Pine");
            page.form("Merge").choose("duplicate", "Ash").send()
        }),
        ("Gave a label to Pine", &|| {
            let id = club.roster().click("Pine").path.rsplit('/').next().unwrap().to_owned();
            let fields = vec![("label".into(), "Year 4".into()), ("member".into(), id)];
            club.teacher.post(&format!("{}/labels", club.group().path), &fields)
        }),
    ];
    for (words, change) in changes {
        let before = state();
        change().expect(200);
        let after = state();
        assert_ne!(after, before, "{words}");
        club.group().click("Log").part(".log li", "").assert_says(words);

        let undone = club.roster().press("Undo").expect(200);
        assert_eq!(state(), before, "{words}");
        undone.press("Redo").expect(200);
        assert_eq!(state(), after, "{words}");
    }
}

#[test]
fn a_member_who_has_since_been_entered_is_not_undone_off_the_roster() {
    let club = Club::start(&trees(2), 1);
    club.roster().form("Add").set("names", "Yew").send().expect(200);
    club.open("players").form("Add").tick("Yew").send().expect(200);

    club.roster().press("Undo").expect(409).assert_says("a later change depends on it");

    assert_eq!(club.members(), ["Ash", "Birch", "Yew"]);
}

#[test]
fn a_result_that_a_colleague_has_paired_from_is_refused_and_not_offered_again() {
    let club = Club::start(&trees(4), 3);
    let ben = club.colleague();
    club.play_rounds(1);
    let (page, standings) = (club.home(), club.standings());
    ben.open(&format!("{}/register", club.path)).press("Pair and publish").expect(200);

    page.press("Undo").expect(409).assert_says("a later change depends on it");

    let points =
        |rows: Vec<Vec<String>>| rows.into_iter().map(|row| row[3].clone()).collect::<Vec<_>>();
    assert_eq!(points(club.standings()), points(standings));
    assert_ne!(club.home().text("#last-change-words"), page.text("#last-change-words"));
}

#[test]
fn an_organiser_takes_back_a_helpers_result_and_keeps_their_own() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    club.win(&["Ash"]);
    club.server.visitor().open(&club.helper_link()).press("Birch").expect(200);

    let button = club.open("log").part(".log li", "Birch beat").form("Take back");
    button.send().expect(200);
    button.send().expect(200);

    assert_eq!([club.points("Ash"), club.points("Birch")], ["1", "0"]);
}

#[test]
fn each_phone_on_a_helper_link_has_its_own_undo_and_a_new_link_has_none() {
    let mut club = Club::start(&trees(4), 3);
    club.pair();
    let link = club.helper_link();
    let [first, second] = [(); 2].map(|()| club.server.visitor());
    first.open(&link).press("Ash").expect(200);
    assert!(second.open(&link).texts("#undo").is_empty());
    second.open(&link).press("Birch").expect(200);

    first.open(&link).press("Undo").expect(200);

    assert_eq!([club.points("Ash"), club.points("Birch")], ["0", "1"]);
    club.server.advance(days(1));
    second.open(&link).expect(404).assert_says("expired");
    assert!(second.open(&club.helper_link()).texts("#undo").is_empty());
}

#[test]
fn undo_says_what_it_undid_and_redo_lasts_until_the_next_change() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    club.win(&["Ash"]);

    let undone = club.home().press("Undo");
    assert!(undone.text("#undone-words").contains("Undid “Round 1, board 1: Ash beat"));
    undone.press("Redo").expect(200);
    undone.press("Redo").expect(200);
    assert_eq!(club.points("Ash"), "1");

    club.home().press("Undo");
    club.win(&["Birch"]);
    assert!(club.home().texts("#redo").is_empty());
}

#[test]
fn undoing_a_drop_in_result_names_the_call_to_take_back() {
    let club = Club::set_up(|form| {
        form.set("names", &trees(4)).set("format", "drop_in").set("boards", "1")
    });
    club.home().press("Start play").expect(200);
    club.win(&["Ash"]);

    let words = club.home().press("Undo").text("#undone-words");

    assert!(
        words.contains("Take back the call to board 1: ") && words.contains("Cedar"),
        "{words}"
    );
}

#[test]
fn making_a_link_can_be_undone_but_a_revoked_or_replaced_one_never_comes_back() {
    let club = Club::start(&trees(2), 1);
    let status = |link: &str| club.server.visitor().open(link).status;
    let public = club.share();
    club.home().press("Undo").expect(200);
    assert_eq!(status(&public), 404);

    let [replaced, latest] = [(); 2].map(|()| club.helper_link());
    club.home().press("Undo").expect(200);
    assert_eq!([status(&replaced), status(&latest)], [404, 404]);

    let revoked = club.share();
    club.teacher.post(&format!("{}/share/revoke", club.path), &Vec::new()).expect(200);
    assert!(club.home().texts("#undo, #redo").is_empty());
    assert_eq!(status(&revoked), 404);
}

#[test]
fn undoing_a_playoff_puts_it_away_unless_it_has_been_played() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let start = || club.home().click("Play a playoff").press("Start the playoff").expect(200);
    club.home().press("Finish");
    let playoff = start();

    club.home().press("Undo").expect(200);
    club.teacher.open(&playoff.path).expect(404);

    let playoff = start().press("Ash").expect(200);
    club.home().press("Undo").expect(409);
    club.teacher.open(&playoff.path).expect(200);
}
