use super::CLASS;
use crate::support::Club;

#[test]
fn each_child_gets_a_page_on_which_the_others_have_short_names() {
    let mut club = Club::start(CLASS, 2);
    club.arrange(&[["Ash", "Elm"], ["Birch", "Cedar"]]);
    club.win(&["Ash", "Birch"]);
    club.wait(7);
    club.arrange(&[["Ash", "Birch"], ["Cedar", "Elm"]]);
    club.win(&["Ash", "Cedar"]);
    club.home().press("Finish").expect(200);
    club.page_of("Ash").form("Save the notes").write("Sulks").send().expect(200);

    let printed =
        club.of_group("reports").form("Print 4 reports").write("A <b>fine</b> term").send();

    assert_eq!(printed.texts(".report h1"), CLASS.split('\n').collect::<Vec<_>>());
    let ash = printed.part(".report", "Ash Alder");
    ash.assert_says("A <b>fine</b> term").assert_says("Best win: against Birch B.");
    ash.assert_says("Won 2 games in a row").assert_says("1st of 4");
    assert!(["Brook", "Cole", "Eden", "Sulks"].iter().all(|word| !ash.html.contains(word)));
    let elm = printed.part(".report", "Elm Eden");
    assert_eq!(
        elm.texts(".proud li"),
        [
            "Came to all 2 sessions",
            "Played 2 different opponents",
            "Saw 2 games through to the end"
        ]
    );
    assert_eq!(elm.text(".entered b"), "Played 2 games");
    assert_eq!(club.page_of("Elm").click("Print their report").texts(".report h1"), ["Elm Eden"]);
}

#[test]
fn a_comment_is_never_lost_to_a_stale_page_or_for_being_too_long() {
    let club = Club::start(CLASS, 1);
    club.play_rounds(1);
    let stale = club.of_group("reports").form("Save the comments");
    stale.clone().write("Two\r\nlines").send().expect(200);
    stale.send().expect(200);
    let first = || club.of_group("reports").texts("textarea").remove(0);
    assert_eq!(first(), "Two lines");

    let long = "word ".repeat(200);
    let page = club.of_group("reports").form("Save the comments").write(&long).send().expect(422);
    assert_eq!(page.assert_says("room for 600").texts("textarea")[0], long.trim());
    let page = stale.write("Mine").send().expect(422);
    page.assert_says("changed to “Two lines”").press("Save the comments").expect(200);
    assert_eq!(first(), "Mine");
}

#[test]
fn a_report_has_the_prizes_won_and_only_its_own_seasons_games() {
    let mut club =
        Club::start("Ash Alder\nBirch Brook\nCedar Cole\nElm Eden\nFir Ford\nOak Owen", 2);
    club.play_rounds(1);
    club.wait(120);
    club.play_rounds(1);
    let loser = club.open("standings").texts(".standings bdi").pop().unwrap();
    let prize = club.open("prizes").form("Add the prize").set("name", "Best sport");
    prize.tick("Someone you choose").send().form("Award").choose("player", &loser).send();
    club.home().press("Finish").expect(200);
    club.add_season("Spring", ["2026-12-19", "2027-03-31"]).expect(200);

    let reports = club.of_group("reports/print");

    reports.assert_says("Played 1 game · Best sport");
}
