//! The planner's page.

use crate::support::{Club, Server, trees};

/// Presses "Run this" beside a format, and enters that many players.
fn run(question: &str, format: &str, players: usize) -> Club {
    let server = Server::start();
    let teacher = server.administrator();
    let row = teacher.open(&format!("/plan?{question}")).part(".formats li", format);
    let form = row.click("Run this").form("Create tournament").set("names", &trees(players));
    Club { path: form.send().expect(200).path, server, teacher }
}

#[test]
fn a_plan_with_no_limit_on_boards_keeps_its_finish_when_more_players_come() {
    let club = run("players=8", "Swiss", 10);
    let timetable = club.server.visitor().open(&format!("{}/timetable", club.share()));
    assert!(!timetable.assert_says("12:20").html.contains("sitting"));
}

#[test]
fn a_playoff_starts_when_the_plan_said() {
    let question = "players=10&goal=playoff&rounds=2&lunch-at=11:30";
    let club = run(question, "Swiss", 10);
    let plan = club.teacher.open(&format!("/plan?{question}")).rows("#sittings");
    assert!(plan[3][0] == "12:15" && plan[3][1].starts_with("Playoff round 1"), "{plan:?}");
    club.play_rounds(2);
    let cut = club.home().press("Finish").click("Play a playoff").click("Top 8");
    let mut form = cut.form("Start the playoff");
    let level = cut.attributes("[name=through]", "value").into_iter();
    let places = 8 - cut.texts("#through-already li").len();
    form.fields.extend(level.take(places).map(|id| ("through".into(), id)));

    assert_eq!(form.send().expect(200).texts(".board-number small"), ["12:15"; 4]);
}

#[test]
fn drop_in_play_ends_when_the_plan_said() {
    let settings = run("players=8&available=150", "Drop-in", 8).open("settings").form("Save");
    assert_eq!([settings.value("day-ends"), settings.value("boards")], ["11:30", ""]);
}

#[test]
fn an_all_play_all_that_is_too_long_to_draw_is_not_offered() {
    let server = Server::start();
    let row = |players| {
        server
            .visitor()
            .open(&format!("/plan?players={players}"))
            .part(".formats li", "All-play-all")
    };
    row(64).assert_says("Run this");
    assert!(row(65).assert_says("the limit is 63 rounds").texts("a").is_empty());
}

#[test]
fn lunch_at_one_and_a_close_at_half_past_three_are_in_the_afternoon() {
    let camp = run("", "Drop-in", 2);
    let plan = |lunch| camp.teacher.open(&format!("/plan?lunch-at={lunch}"));
    assert_eq!(plan("1:00").text(".lunch th"), "13:00");
    plan("01:00").assert_says("Lunch at 01:00 is over before the start");
    let saved = camp.open("settings").form("Save").set("day-ends", "3.30").send();
    assert_eq!(saved.form("Save").value("day-ends"), "15:30");
}

#[test]
fn the_page_answers_without_a_sign_in() {
    let server = Server::start();
    let open = |query: &str| server.visitor().open(&format!("/plan?{query}"));
    open("").expect(200).assert_says("5 rounds, ending at 14:40").assert_says("0.75 players");
    open("timetable=round_robin").assert_says("All-play-all · 24 players");
    open("players=8&goal=playoff").assert_says("go straight to the knockout");
    open("available=90").assert_says("It fits if a round takes 10 minutes.");
    open("players=2000&boards=1&timetable=round_robin").assert_says("1998800 more sittings");

    let page = open("players=25&rounds=6&lunch-at=12:30");
    page.assert_says("one player has a bye").assert_says("Lunch");
    let links = page.attributes(".formats a", "href");
    assert_eq!(links.len(), 5);
    assert_eq!(
        links[0],
        "/tournaments/new?format=swiss&rounds=6&start=09:00&round-minutes=60\
         &break-minutes=10&lunch-at=12:30&lunch-minutes=45"
    );
}

#[test]
fn the_page_puts_each_mistake_beside_its_field() {
    let server = Server::start();
    let page = server.visitor().open("/plan?players=1&boards=0&start=25:00").expect(422);
    assert_eq!(page.attributes(".error", "id"), ["players-error", "boards-error", "start-error"]);
}
