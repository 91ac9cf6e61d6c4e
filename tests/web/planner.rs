//! The planner's page.

use crate::support::Server;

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
        "/tournaments/new?format=swiss&rounds=6&boards=12&start=09:00&round-minutes=60\
         &break-minutes=10&lunch-at=12:30&lunch-minutes=45"
    );
}

#[test]
fn the_page_puts_each_mistake_beside_its_field() {
    let server = Server::start();
    let page = server.visitor().open("/plan?players=1&boards=0&start=25:00").expect(422);
    assert_eq!(page.attributes(".error", "id"), ["players-error", "boards-error", "start-error"]);
}
