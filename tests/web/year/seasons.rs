use crate::{
    keizer,
    support::{Club, trees},
};

const AUTUMN: [&str; 2] = ["2026-09-01", "2026-12-18"];

/// Ash wins in September and in January, and Birch in October.
fn three_tournaments() -> Club {
    let mut club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    for (wait, name, winner) in [(30, "October Cup", "Birch"), (90, "January Cup", "Ash")] {
        club.wait(wait);
        club.go_on_to(name, 1);
        club.pair();
        club.win(&[winner]);
    }
    club
}

#[test]
fn a_season_holds_the_tournaments_that_were_played_within_it() {
    let club = three_tournaments();
    let autumn = club.add_season("Autumn", AUTUMN);
    assert_eq!(
        autumn.rows(".season"),
        [["1=", "Ash", "1", "1", "0", "2", "1"], ["1=", "Birch", "1", "0", "1", "2", "1"]]
    );
    let next = autumn.click("Add a season").form("Save the season");
    assert_eq!([next.value("first-day"), next.value("last-day")], ["2026-12-19", "2027-08-31"]);
    let next = next.set("name", "Spring");
    next.send().expect(200);
    next.send().expect(200);

    let now = club.of_group("season");
    assert_eq!(now.texts("nav[aria-label=Seasons] a"), ["Spring", "Autumn", "All time"]);
    assert_eq!(now.rows(".season")[0], ["1", "Ash", "1", "1", "1", "1"]);
    assert_eq!(now.click("All time").texts("td.points"), ["2", "1"]);
}

#[test]
fn only_each_players_best_count_on_screen_on_paper_and_in_the_file() {
    let club = three_tournaments();
    let page = club.add_season("The year", ["2026-09-01", "2027-08-31"]);
    let form = page.click("Change this season").form("Save the season");
    form.clone().set("name", "Whole year").send().expect(200);

    let page = form.set("best", "1").send();

    let ash = ["1=", "Ash", "1", "1", "(0)", "(1)", "3", "2"];
    assert_eq!(page.rows(".season")[0], ash);
    assert_eq!(page.click("Print").assert_says("Whole year").rows("table")[0], ash);
    assert!(page.click("CSV").html.contains("\n1,Ash,1,1,0,1,3,2\n"));
    assert!(page.click("Excel").header("content-disposition").contains("Whole-year.xlsx"));
}

#[test]
fn a_season_needs_a_name_and_dates_in_order_and_its_removal_can_be_undone() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.add_season("", AUTUMN).expect(422).assert_says("Type a name");
    club.add_season("Autumn", [AUTUMN[1], AUTUMN[0]]).expect(422).assert_says("cannot end before");
    club.add_season("Autumn", ["soon", AUTUMN[1]]).expect(422).assert_says("Give a date");
    let page = club.add_season("Autumn", AUTUMN);
    let comments = club.of_group("reports").form("Save the comments").write("Well played");
    comments.send().expect(200);

    let removed = page.click("Change this season").press("Remove this season");

    comments.send().expect(409).assert_says("season has been removed");
    removed.press("Undo").expect(200);
    assert_eq!(club.of_group("reports").texts("textarea"), ["Well played", ""]);
}

#[test]
fn a_tournament_that_runs_on_leaves_the_last_season_as_it_was_and_absences_score_nothing() {
    let mut club = keizer::season(&trees(4));
    club.register().untick("Elm").send().expect(200);
    club.win(&["Ash"]);
    let autumn = club.add_season("Autumn", AUTUMN);
    let scores =
        |rows: Vec<Vec<String>>| -> Vec<_> { rows.iter().map(|row| row[1..3].join(" ")).collect() };
    assert_eq!(scores(autumn.rows(".season")), ["Ash 1", "Cedar 1", "Birch 0", "Elm 0"]);
    club.wait(120);
    club.register()
        .set("names", "Fir")
        .untick("Ash")
        .untick("Birch")
        .untick("Cedar")
        .send()
        .expect(200);
    club.draw(&["Fir"]);

    let spring = club.add_season("Spring", ["2026-12-19", "2027-03-31"]);

    assert_eq!(spring.click("Autumn").rows(".season"), autumn.rows(".season"));
    assert_eq!(scores(spring.rows(".season")), ["Elm ½", "Fir ½", "Ash 0", "Birch 0", "Cedar 0"]);
    club.of_group("reports/print").assert_says("Autumn Swiss");
}

#[test]
fn the_first_season_takes_the_comments_written_so_far() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.of_group("reports").form("Save the comments").write("Well played").send().expect(200);
    club.add_season("Autumn", AUTUMN).expect(200);
    assert_eq!(club.of_group("reports").texts("textarea"), ["Well played", ""]);
}

#[test]
fn the_printed_table_is_provisional_while_a_game_is_owed() {
    let club = Club::start(&trees(4), 2);
    club.register().away("Elm", "owes").send().expect(200);
    club.of_group("season").click("Print").assert_says("Provisional: 1 make-up game");
}

#[test]
fn two_colleagues_cannot_add_one_season_twice_but_a_name_can_come_round_again() {
    let club = Club::start(&trees(2), 1);
    club.add_season("Autumn", AUTUMN).expect(200);

    let page = club.add_season("autumn ", ["2026-09-03", "2026-12-20"]).expect(422);

    page.assert_says("already a season with that name");
    let page = page.form("Save the season").set("first-day", "2027-09-01");
    let page = page.set("last-day", "2027-12-18").send().expect(200);
    assert_eq!(page.texts("nav[aria-label=Seasons] a"), ["autumn", "Autumn", "All time"]);
    let edit = page.click("Change this season").form("Save the season");
    edit.set("first-day", "2026-12-18").send().expect(422).assert_says("already a season");
}

#[test]
fn namesakes_have_their_details_in_the_groups_tables() {
    let club = Club::start("Ash Alder\nBirch Brook", 1);
    club.play_rounds(1);

    let form = club.page_of("Birch Brook").form("Save").set("year", "6").set("labels", "SEN");
    form.set("given", "Ash").set("family", "Alder").send().expect(200);

    let mut names = club.of_group("season").texts(".members bdi");
    names.sort();
    assert_eq!(names, ["Ash Alder", "Ash Alder (Year 6)"]);
    club.of_group("friendlies").assert_says("Ash Alder (Year 6 · SEN)");
}

#[test]
fn names_that_differ_only_in_capitals_are_namesakes() {
    let club = Club::start("Ash McKay\nBirch Brook", 1);
    club.play_rounds(1);

    let form = club.page_of("Birch Brook").form("Save").set("year", "6");
    form.set("given", "Ash").set("family", "Mckay").send().expect(200);

    let mut names = club.of_group("season").texts(".members bdi");
    names.sort();
    assert_eq!(names, ["Ash McKay", "Ash Mckay (Year 6)"]);
    club.of_group("season").click("Ash Mckay (Year 6)").assert_says("say “Ash Mckay (Year 6)”");
}

#[test]
fn namesakes_whom_nothing_else_tells_apart_have_letters() {
    let club = Club::start("Ash Alder\nBirch Brook", 1);
    club.play_rounds(1);

    let form = club.page_of("Birch Brook").form("Save");
    form.set("given", "Ash").set("family", "Alder").send().expect(200);

    let mut own = club.of_group("season").texts(".members bdi");
    let mut public = club.server.visitor().open(&club.share_group()).texts(".season bdi");
    own.sort();
    public.sort();
    assert_eq!(own, ["Ash Alder (a)", "Ash Alder (b)"]);
    assert_eq!(public, ["Ash A. (a)", "Ash A. (b)"]);
    let page = club.of_group("season").click("Ash Alder (b)");
    page.assert_says("say “Ash Alder (b)” and its public page “Ash A. (b)”");
}
