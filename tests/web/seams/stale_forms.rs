use crate::support::{Club, Form, Page, all_at_once, days, trees};

#[test]
fn a_new_grade_in_a_tournament_leaves_the_rosters_name_and_codes() {
    let club = Club::start("Ash Alder 100\nBirch 90", 1);
    let member = club.roster().click("Ash").form("Save");
    member.set("family", "Aldous").set("ecf", "900001L").send().expect(200);

    club.player("Ash").form("Save").set("rating", "110").send().expect(200);

    let member = club.roster().click("Ash").form("Save");
    assert_eq!(
        ["family", "ecf", "rating"].map(|name| member.value(name)),
        ["Aldous", "900001L", "100"]
    );
}

#[test]
fn an_older_tab_changes_only_what_was_edited_in_it() {
    let club = Club::start("Ash Alder 100\nBirch 90", 3);
    let forms: [(&dyn Fn() -> crate::support::Page, _, _); 4] = [
        (&|| club.open("settings"), ("rounds", "5"), ("name", "Winter Swiss")),
        (&|| club.player("Ash"), ("ecf", "900001L"), ("rating", "120")),
        (&|| club.roster().click("Birch"), ("labels", "Year 4"), ("fide", "123")),
        (&|| club.group().click("Settings"), ("name", "Year 5 club"), ("scale", "grade")),
    ];
    for (page, newer, older) in forms {
        let old_tab = page().form("Save");
        page().form("Save").set(newer.0, newer.1).send().expect(200);

        old_tab.set(older.0, older.1).send().expect(200);

        let now = page().form("Save");
        assert_eq!((now.value(newer.0), now.value(older.0)), (newer.1, older.1));
    }
}

#[test]
fn a_register_that_comes_after_the_pairing_says_whose_ticks_differ_and_keeps_its_newcomer() {
    let club = Club::start(&trees(4), 3);
    let late = club.register().away("Cedar", "half-point").set("names", "Willow");
    club.pair();

    late.send()
        .expect(409)
        .assert_says("Round 1 was paired from another register")
        .assert_says("Cedar");

    club.open("players").assert_says("Willow");
    assert_eq!(club.boards().len(), 2);
}

#[test]
fn a_check_in_that_comes_after_the_start_says_whose_ticks_differ() {
    let club = Club::in_format("drop_in", &trees(4));
    // Release 0.1.0's form says only who is here.
    let mut form = club.home().form("Start play");
    form.fields.retain(|(name, _)| name != "was" && name != "day");
    form.send().expect(200);
    form.send().expect(200);

    form.untick("Elm").send().expect(409).assert_says("Yours differs for Elm");
}

/// Those at a board or in the queue.
fn present(page: &Page) -> Vec<String> {
    let mut names = page.texts(".board .name, #queue li bdi");
    names.sort();
    names
}

fn ticked(register: &Page) -> Vec<String> {
    register.texts(".register label:has(input[checked])")
}

/// A camp that was started without Ash, and a stale register that leaves out Birch and adds Willow.
fn two_check_ins() -> (Club, Page) {
    let club = Club::in_format("drop_in", &trees(4));
    let form = club.home().form("Start play");
    form.clone().untick("Ash").send().expect(200);
    let asked = form.untick("Birch").set("names", "Willow").send().expect(422);
    (club, asked)
}

#[test]
fn two_check_ins_keep_each_others_ticks_and_newcomers() {
    let (club, asked) = two_check_ins();
    asked
        .assert_says("Register for day 1")
        .assert_says("started already, with Birch here, and Ash away.");
    assert!(asked.texts("#unfinished").is_empty(), "today's games are not leftovers");
    assert_eq!(ticked(&asked), ["Cedar", "Elm"]);
    assert_eq!(club.members().len(), 4, "nothing is kept before the answer");

    let page = asked.press("Save the register").expect(200);

    assert_eq!(present(&page), ["Cedar", "Elm", "Willow"]);
    page.assert_says("Changed who is here");
}

#[test]
fn a_second_check_in_can_bring_in_a_child_whom_the_first_left_out_and_is_one_undo() {
    let (club, asked) = two_check_ins();

    let page = asked.form("Save the register").tick("Ash").send().expect(200);
    assert_eq!(present(&page), ["Ash", "Cedar", "Elm", "Willow"]);

    assert_eq!(present(&page.press("Undo").expect(200)), ["Birch", "Cedar", "Elm"]);
    assert_eq!(club.members().len(), 4);
}

#[test]
fn a_second_check_in_is_shown_again_if_the_first_has_been_undone() {
    let (club, asked) = two_check_ins();
    club.home().press("Undo").expect(200);

    let again = asked.press("Save the register").expect(422);

    again.assert_says("out of date");
    assert_eq!(ticked(&again), ["Cedar", "Elm"]);
    assert_eq!(present(&again.press("Start play")), ["Cedar", "Elm", "Willow"]);
}

#[test]
fn an_assistants_register_does_not_start_a_day_again_that_has_been_undone() {
    let club = Club::in_format("drop_in", &trees(4));
    let share = club.open("share").form("Make a helper link").tick("run the room").send();
    let link = share.text("#helper-link");
    let register = format!("{}/register", &link[link.find("/h/").unwrap()..]);
    let started = club.home().form("Start play").untick("Ash").send();
    let form = club.server.visitor().open(&register).form("Save").untick("Birch");
    started.press("Undo").expect(200);

    form.send().expect(409).assert_says("out of date");

    club.home().assert_says("Register for day 1");
}

#[test]
fn a_question_about_a_newcomer_does_not_hide_that_play_has_started() {
    let club = Club::in_format("drop_in", &trees(4));
    let form = club.home().form("Start play");
    form.send().expect(200);

    let question = form.untick("Birch").set("names", "Ash").send();
    let asked = question.form("Start play").set("names", "").send().expect(422);

    asked.assert_says("started already, with Birch here");
    assert_eq!(present(&club.home()).len(), 4);
}

#[test]
fn a_second_check_in_says_whom_the_first_left_out() {
    let club = Club::in_format("drop_in", &trees(4));
    let form = club.home().form("Start play");
    form.clone().untick("Ash").send().expect(200);

    form.send().expect(422).assert_says("started already, with Ash away.");
}

#[test]
fn a_second_check_in_needs_no_two_ticks_of_its_own() {
    let (_club, asked) = two_check_ins();

    let form = asked.form("Save the register").set("names", "").untick("Cedar");

    assert_eq!(present(&form.send().expect(200)), ["Elm"]);
}

#[test]
fn a_check_in_left_open_from_a_day_that_has_been_played_keeps_its_ticks_and_newcomers() {
    let mut club = Club::in_format("drop_in", &trees(4));
    let form = club.home().form("Start play");
    form.send().expect(200);
    club.server.advance(days(1));

    let again = form.untick("Birch").set("names", "Willow").send().expect(422);

    again.assert_says("Check the ticks for day 2");
    assert_eq!(present(&again.press("Start play")), ["Ash", "Cedar", "Elm", "Willow"]);
}

#[test]
fn a_check_in_that_is_sent_twice_asks_nothing() {
    let club = Club::in_format("drop_in", &trees(4));
    let form = club.home().form("Start play").untick("Ash");
    let boards = form.send().expect(200).texts(".board .name");

    assert_eq!(form.send().expect(200).texts(".board .name"), boards);
}

#[test]
fn a_player_entered_while_the_check_in_is_open_is_here() {
    for is_shown_again in [false, true] {
        let club = Club::in_format("drop_in", &trees(3));
        let mut form = club.home().form("Start play");
        club.open("players").form("Add").set("names", "Willow").send().expect(200);
        if is_shown_again {
            form = form.set("names", "Ash").send().form("Start play").set("names", "");
        }

        let page = form.send().expect(200);

        assert_eq!(page.texts(".board .name").len(), 4);
    }
}

#[test]
fn two_tabs_start_one_playoff_which_links_back_and_stays_out_of_the_season() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.home().press("Finish");
    let tabs = [(); 2].map(|()| club.open("playoff").form("Start the playoff"));

    let pages = all_at_once(&tabs);

    assert_eq!(pages[0].path, pages[1].path);
    assert_eq!(pages[0].click("Main tournament").path, club.path);
    assert_eq!(
        club.server.sql("SELECT concat(in_season) FROM tournaments ORDER BY rowid".into()),
        ["1", "0"]
    );
}

#[test]
fn reloading_a_new_helper_link_shows_the_same_one_and_never_revives_it() {
    let club = Club::start(&trees(2), 1);
    let form = club.open("share").form("Make a helper link");
    let link = form.send().text("#helper-link");

    assert_eq!(form.send().expect(200).text("#helper-link"), link);

    let path = &link[link.find("/h/").unwrap()..];
    club.server.visitor().open(path).expect(200);
    club.teacher.post(&format!("{}/helper/revoke", club.path), &Vec::new()).expect(200);
    form.send().expect(409).assert_says("no new one was made");
    club.server.visitor().open(path).expect(404);
}

#[test]
fn erasing_deleting_and_restoring_can_each_be_pressed_twice() {
    let club = Club::start(&trees(3), 1);
    let twice = |form: Form| {
        let pages = all_at_once(&[form.clone(), form]);
        assert_eq!([pages[0].status, pages[1].status], [200, 200]);
        assert_eq!(pages[0].path, pages[1].path);
    };
    let found = club.teacher.open("/privacy").form("Find").set("name", "Cedar").send();
    twice(found.press("Erase").form("Erase"));
    twice(club.open("settings").form("Delete"));
    twice(club.teacher.open("/bin").form("Restore"));
    twice(club.group().click("Settings").form("Delete"));
    twice(club.teacher.open("/bin").form("Restore"));
    assert_eq!(club.members(), ["Ash", "Birch"]);
}

#[test]
fn the_registers_ticks_survive_a_visit_to_the_avoid_list() {
    let club = Club::start(&trees(4), 3);

    let page = club.open("register").form("avoid list").away("Elm", "half-point").send();

    assert!(page.path.ends_with("/avoid"));
    assert_eq!(club.register().fields.iter().filter(|(name, _)| name == "here").count(), 3);
}

#[test]
fn refused_settings_are_shown_again_as_typed_and_saved_ones_say_so() {
    let club = Club::start(&trees(4), 3);
    let form = club.open("settings").form("Save").set("name", "Open").set("scoring", "football");

    let refused = form.set("acceleration", "baku").send().expect(409);

    let form = refused.assert_says("Baku acceleration needs").form("Save");
    assert_eq!((form.value("name"), form.value("scoring")), ("Open", "football"));
    form.set("scoring", "standard").send().expect(200).assert_says("Saved");
    assert_eq!(club.open("settings").form("Save").value("acceleration"), "baku");
}

#[test]
fn tie_breaks_chosen_with_a_new_format_are_kept() {
    let club = Club::start(&trees(4), 3);
    let form = club.open("settings").form("Save").set("format", "round_robin");

    let saved = form.set("tie-break", "WIN").send().expect(200);

    assert_eq!(saved.attributes("[name=tie-break] [selected]", "value"), ["WIN"]);
}

#[test]
fn minutes_and_boards_with_no_start_time_are_asked_about() {
    let club = Club::start(&trees(4), 3);
    let set_up = club.teacher.open("/tournaments/new?start=").form("Create tournament");
    for (form, button) in [(club.open("settings").form("Save"), "Save"), (set_up, "Create")] {
        let page = form.set("round-minutes", "25").set("timetable-boards", "2").send().expect(422);

        assert_eq!(page.assert_says("Type a start time").form(button).value("round-minutes"), "25");
    }
}

#[test]
fn adding_a_name_twice_at_once_makes_one_child() {
    let club = Club::in_format("swiss", &trees(4));
    let roster = club.group().click("Roster");
    for (page, name, count) in [
        (
            club.open("players"),
            "Yew",
            "SELECT concat(count(*)) FROM entries WHERE given_name = 'Yew'",
        ),
        (roster, "Lime", "SELECT concat(count(*)) FROM members WHERE given_name = 'Lime'"),
    ] {
        let form = page.form("Add").set("names", name);

        all_at_once(&vec![form; 8]);

        assert_eq!(club.server.sql(count.into()), ["1"], "{name}");
    }
}

#[test]
fn an_older_tab_changes_only_the_ticks_that_were_changed_in_it() {
    let club = Club::in_format("swiss", &trees(4));
    let ben = club.colleague();
    let cara = club.server.organiser(&club.teacher, "cara");
    let sharing = || club.group().click("Settings").form("Share with them");
    let season = || club.group().click("Season").form("Save the choice");
    let (older_sharing, older_season) = (sharing(), season());
    sharing().untick("ben").send().expect(200);
    season().untick("Autumn").send().expect(200);

    older_sharing.tick("cara").send().expect(200);
    older_season.send().expect(200);

    assert_eq!([ben, cara].map(|who| who.open(&club.path).status), [404, 200]);
    assert_eq!(season().value("counted"), "");
}
