//! Where an event meets the other features.

use super::Day;
use crate::support::{Club, days, minutes};

fn erase(day: &Day, child: &str) {
    let find = day.0.teacher.open("/").click("Export or erase").form("Find");
    find.set("name", child).send().press("Erase").press("Erase for good").expect(200);
}

pub fn finished() -> Day {
    let day = Day::set_up(|form| form.set("rounds", "1"));
    day.play_rounds(1);
    day.desk().press("Finish the event").expect(200);
    day
}

#[test]
fn gathering_does_not_publish_a_tournament_that_was_private() {
    let club = Club::start("Ed Small\nFay Tiny", 1);
    let form = club.teacher.open("/tournaments/new").form("Create tournament");
    form.set("name", "Beginners").set("names", "Pat\nSam").send().expect(200);
    club.teacher.open(&format!("{}/link", club.group().path)).press("Make the group’s link");
    let form = club.teacher.open("/events/gather").form("Make the event").set("name", "Camp");

    let desk = form.tick("Autumn Swiss").tick("Beginners").send().expect(200);

    desk.click("Share").assert_says("has no link of its own");
    let shared = "SELECT settings ->> 'name' FROM tournaments WHERE share_token IS NOT NULL";
    assert_eq!(club.server.sql(shared.into()), ["Autumn Swiss"]);
}

#[test]
fn a_child_whose_new_section_has_gone_is_found_and_brought_back() {
    let day = Day::start();
    day.play_rounds(1);
    day.move_form("Ash", "U11").send().expect(200);
    day.section("U11").click("Settings").press("Delete").expect(200);

    day.find("Ash").part("#found li", "Ash").click("Ash").press("Bring back").expect(200);

    assert!(day.pair().text("#sections").contains("3 of 3 boards"));
}

#[test]
fn a_tick_for_a_child_who_has_moved_stops_the_pairing_and_keeps_the_rest() {
    let day = Day::start();
    let register = day.open("register").form("Pair all that are ready").untick("Ash").untick("Yew");
    day.move_form("Ash", "U11").send().expect(200);

    register.send().assert_says("has moved to another section since your page was loaded");

    assert!(["U9", "U11"].iter().all(|name| day.section(name).boards().is_empty()));
    day.open("register").press("Pair all that are ready").expect(200);
    assert!(!day.section("U11").boards().concat().contains("Yew"));
}

#[test]
fn the_halls_register_asks_about_yesterdays_games() {
    let mut day = Day::set_up(|form| form.set("format", "drop_in"));
    day.open("register").press("Start play").assert_says("Started play in 2 sections");
    day.move_form("Ash", "U11").send().expect(200);
    day.0.server.advance(days(1));
    day.desk().assert_says("6 boards busy");

    let form = day.open("register").form("Start play").untick("Yew");
    form.tick("Abandon them").send().expect(200).assert_says("Started play in 2 sections");

    assert_eq!(day.0.server.sql("SELECT 'owed' FROM games WHERE owed".into()), [""; 0]);
    assert!(day.section("U11").boards().concat().contains("Ash"));
}

#[test]
fn a_second_register_takes_back_the_call_of_a_child_who_is_away() {
    let day = Day::set_up(|form| form.set("format", "drop_in"));
    let second = day.open("register").form("Start play").untick("Ash");
    day.open("register").press("Start play").expect(200);
    assert!(day.section("U9").boards().concat().contains("Ash"));

    second.send().expect(200);

    assert!(!day.section("U9").boards().concat().contains("Ash"));
}

#[test]
fn a_register_never_deletes_a_game_that_is_under_way_or_left_from_yesterday() {
    let mut day = Day::set_up(|form| form.set("format", "drop_in"));
    day.open("register").press("Start play").expect(200);
    let boards = day.section("U9").boards();
    day.0.server.advance(minutes(25));
    day.open("register").form("Save").untick("Ash").send().expect(200);
    assert_eq!(day.section("U9").boards(), boards);

    day.0.server.advance(days(1));
    let second = day.open("register").form("Start play").untick("Birch");
    day.open("register").press("Start play").expect(200);
    second.send().expect(200);

    day.section("U9").click("Make-up games").assert_says("Birch");
}

#[test]
fn a_helper_link_follows_a_section_that_is_merged() {
    let day = Day::start();
    let link = day.helper_link(|form| form.tick("U9"));
    day.open("sections").click("Change U9").press("Merge into U11").expect(200);

    let helper = day.0.server.visitor();
    helper.post(&format!("{link}/name"), &vec![("name".into(), "Sam".into())]);
    helper.open(&link).expect(200).assert_says("U11");
}

#[test]
fn a_stale_undo_says_so() {
    let day = Day::start();
    let stale = day.move_form("Ash", "U11").send();
    day.move_form("Birch", "U11").send().expect(200);

    stale.press("Undo").expect(409).assert_says("no longer your last change");

    assert_eq!(day.players("U11").len(), 8);
}

#[test]
fn erasing_a_winner_or_a_child_who_was_passed_over_moves_nobody_else() {
    let day = finished();
    let certificates = || {
        let sheet = day.open("print/certificates");
        let all = sheet.texts(".certificate h2").into_iter().zip(sheet.texts(".certificate bdi"));
        all.map(|(award, name)| format!("{award}: {name}"))
            .filter(|it| it.contains("U9"))
            .collect::<Vec<_>>()
    };
    let first = || day.open("prizes").part(".prize-card", "U9").texts(".winner bdi").remove(0);
    let passed_over = first();
    day.open("prizes").press(&format!("Pass over {passed_over}")).expect(200);
    let (mut before, winner) = (certificates(), first());

    erase(&day, &passed_over);
    assert_eq!(certificates(), before);
    day.open("prizes").assert_says("Put back Erased player");
    erase(&day, &winner);
    before.remove(0);
    assert_eq!(certificates(), before);
}

pub fn with_playoff() -> Day {
    let day = finished();
    start_playoff(&day);
    day
}

pub fn start_playoff(day: &Day) {
    let page = day.section("U9").click("Play a playoff").click("Top 2");
    let form = page.form("Start the playoff");
    let left = 2 - page.texts("#through-already li").len();
    let through = page.attributes("input[name=through]", "value").into_iter().take(left);
    let fields = form.fields.iter().cloned().chain(through.map(|id| ("through".into(), id)));
    day.0.teacher.post(&form.action, &fields.collect()).expect(200);
}

#[test]
fn a_playoff_is_run_from_the_desk_and_its_slips_can_be_undone() {
    let day = with_playoff();
    let desk = day.desk();
    assert_eq!(day.sections(), ["U9", "U9 playoff", "U11"]);
    assert!(desk.texts("#next").is_empty(), "a game is still to come in");
    assert_eq!(desk.texts(".busy-boards a"), ["Board 1"]);
    desk.assert_says("2 sections · 1 board busy");
    let finalist = &day.section("U9 playoff").texts(".board .name")[0];
    day.find(finalist).assert_says("Playoff: Board 1");
    let slip = day.slip("1");

    slip.press("White won").expect(200);
    slip.press("White won").expect(200);
    slip.press("Black won").expect(409);

    let after = day.desk();
    after.assert_says("Every game is in");
    assert_ne!(
        after.attributes("[data-revision]", "data-revision"),
        desk.attributes("[data-revision]", "data-revision")
    );
    assert_eq!(after.press("Undo").texts(".busy-boards a"), ["Board 1"]);
    day.slip("1").press("Draw").assert_says("U9 playoff has a match to settle").press("Undo");
    day.play_out();
    day.desk()
        .press("Finish the event")
        .assert_says("2 sections · finished")
        .assert_says("Finished the event");
    let playoff = day.section("U9 playoff");
    playoff.click("Settings").press("Delete this tournament").expect(200);
    slip.press("White won").expect(409).assert_says("no longer in this event");
}

#[test]
fn a_playoff_goes_into_the_bin_with_its_event_and_comes_back_with_it() {
    let day = with_playoff();
    let playoff = day.section("U9 playoff").path;

    day.open("sections").press("Put it in the bin").expect(200);

    day.0.teacher.open(&playoff).expect(404);
    let bin = day.0.teacher.open("/bin");
    assert!(!bin.text(".rows").contains("playoff"), "the event stands for its playoff");
    bin.part(".rows li", "Junior Day").press("Restore").expect(200);
    assert_eq!(day.sections(), ["U9", "U9 playoff", "U11"]);
}

#[test]
fn a_playoff_that_has_become_a_section_of_another_event_is_left_to_that() {
    let day = with_playoff();
    let form = day.0.teacher.open("/tournaments/new").form("Create tournament");
    form.set("name", "Plate").set("names", "Pat\nSam").send().expect(200);
    let form = day.0.teacher.open("/events/gather").form("Make the event").set("name", "Finals");
    let finals = form.tick("U9 playoff").tick("Plate").send().expect(200).path;
    assert_eq!(day.sections(), ["U9", "U11"]);

    day.open("sections").press("Put it in the bin").expect(200);

    day.0.teacher.open(&finals).assert_says("2 sections");
}

#[test]
fn a_playoff_that_was_deleted_before_its_event_stays_in_the_bin() {
    let mut day = with_playoff();
    day.section("U9 playoff").click("Settings").press("Delete this tournament").expect(200);
    day.0.server.advance(minutes(1));
    day.open("sections").press("Put it in the bin").expect(200);

    day.0.teacher.open("/bin").part(".rows li", "Junior Day").press("Restore").expect(200);

    assert_eq!(day.sections(), ["U9", "U11"]);
}

#[test]
fn a_playoff_keeps_to_its_sections_boards() {
    let day = with_playoff();
    let settings = day.open("sections").part(".rows li", "U9").click("Change").form("Save");

    settings.set("first-board", "40").send().expect(200);

    assert_eq!(day.desk().texts(".busy-boards a"), ["Board 40"]);
    day.section("U9").click("Settings").press("Reopen").expect(200);
    assert!(day.desk().texts("#overlaps").is_empty());
    let other = day.open("sections").part(".rows li", "U11").click("Change").form("Save");
    day.section("U11").click("Settings").press("Reopen").expect(200);
    other.set("first-board", "40").send().expect(200).assert_says("U9 playoff (board 40)");
}

#[test]
fn a_phone_whose_child_went_in_a_split_is_led_to_the_search_and_a_second_merge_does_nothing() {
    let day = Day::start();
    let (link, parent) = (day.share(), day.0.server.visitor());
    let child = parent.open(&format!("{link}/players")).click("Gorse").path;
    let settings = |name| day.open("sections").part(".rows li", name).click("Change");

    settings("U9").press("Split it in two").expect(200);

    assert_eq!(parent.open(&child).expect(200).path, format!("{link}/players"));
    let [merge, stale] =
        ["U9 A", "U11"].map(|into| settings("U9 B").form(&format!("Merge into {into}")));
    merge.send().expect(200);
    merge.send().expect(200);
    stale.send().expect(409).assert_says("no longer in this event");
    assert_eq!(day.players("U9 A").len(), 6);
}

#[test]
fn a_league_of_two_teams_is_too_small_to_split() {
    let day = Day::set_up(|form| form.set("format", "team_league"));
    let settings = day.open("sections").part(".rows li", "U9").click("Change");

    settings.press("Split it in two").expect(409).assert_says("four teams");
}

#[test]
fn a_register_that_has_lost_a_tick_starts_no_drop_in_play() {
    let day = Day::set_up(|form| form.set("format", "drop_in"));
    let stale = day.open("register").form("Start play").untick("Gorse");
    day.move_form("Gorse", "U11").send().expect(200);

    stale.send().expect(409).assert_says("no play was started");

    assert!(day.desk().texts(".busy-boards a").is_empty());
}

#[test]
fn a_prize_page_from_before_a_gathering_says_where_the_list_has_gone() {
    let club = Club::start("Ed Small\nFay Tiny", 1);
    club.play_rounds(1);
    let form = club.teacher.open("/tournaments/new").form("Create tournament");
    form.set("name", "Beginners").set("names", "Pat\nSam").send().expect(200);
    let stale = club.open("prizes");
    let form = club.teacher.open("/events/gather").form("Make the event").set("name", "Camp");
    form.tick("Autumn Swiss").tick("Beginners").send().expect(200);

    stale.press("Pass over").expect(409).assert_says("its prizes are on the event’s list");
}

#[test]
fn a_typed_school_tells_a_late_entry_from_a_namesake() {
    let day = Day::start();
    let form = day.section("U9").click("Players").form("Add").set("school", "Lea");

    let preview = form.clone().set("names", "Name,Year\nAsh Adams,3\nOak Owen,3").send();
    let typed = form.set("names", "Ash Adams\nOak Owen").send();

    preview.assert_says("Someone else: add them too").assert_says("Lea · Year 3");
    preview.press("Import").expect(422);
    typed.assert_says("Who is “Ash Adams”?");
    typed.form("Add").tick("Someone else").send().expect(200);
    assert_eq!(day.players("U9").len(), 8);
}

#[test]
fn a_typed_school_fills_a_gap_in_a_known_childs_record_and_replaces_nothing() {
    let day = Day::start();
    let roster = day.desk().click("Roster").form("Add");
    roster.set("names", "Name,School\nLime Lowe,Oakley\nOak Owen,").send().press("Import");
    let form = day.section("U9").click("Players").form("Add").set("school", "Lea");

    let preview = form.set("names", "Name,Year\nLime Lowe,3\nOak Owen,3").send();
    preview.form("Import").tick("the same child as Lime Lowe").send().expect(200);

    for (name, school) in [("Lime Lowe", "Oakley"), ("Oak Owen", "Lea")] {
        for list in [day.desk().click("Roster"), day.section("U9").click("Players")] {
            assert_eq!(list.click(name).form("Save").value("school"), school);
        }
    }
}

#[test]
fn a_late_entry_is_given_a_school_as_they_are_added() {
    let day = Day::start();
    let form = day.section("U9").click("Players").form("Add").set("names", "Oak Owen");
    let refused = form.clone().set("school", &"x".repeat(101)).send().expect(422);
    assert_eq!(refused.assert_says("at most 100").form("Add").value("names").trim(), "Oak Owen");

    form.clone().set("school", "OAKLEY").set("year", "3").send().expect(200);
    let list = "Name,School\nIvy Irwin,Fernside\nKale King,";
    form.set("names", list).set("school", "Dunmore").send().press("Import").expect(200);

    let details = |name| {
        let form = day.section("U9").click("Players").click(name).form("Save");
        ["school", "year"].map(|field| form.value(field).to_owned())
    };
    assert_eq!(details("Oak Owen"), ["Oakley", "Year 3"]);
    assert_eq!(details("Ivy Irwin"), ["Fernside", ""]);
    assert_eq!(details("Kale King"), ["Dunmore", ""]);
    let roster = day.desk().click("Roster").form("Add");
    roster.set("names", "Lime Lowe").send().expect(200);
    let players = day.section("U9").click("Players");
    assert_eq!(players.texts("input[name=member]").len(), 1, "those in U11 are not offered");
    let form = players.form("Add").tick("Lime Lowe");
    form.set("school", "Dunmore").send().expect(200);
    assert_eq!(details("Lime Lowe"), ["Dunmore", ""]);
    assert_eq!(
        day.desk().click("Roster").click("Lime Lowe").form("Save").value("school"),
        "Dunmore"
    );
    let plain = Club::start("Ed Small\nFay Tiny", 1);
    assert!(plain.open("players").texts("#school, #year, #labels").is_empty());
}

#[test]
fn an_event_of_houses_calls_them_that() {
    let day = Day::set_up(|form| form.set("word", "house"));

    assert_eq!(day.desk().attributes("#find", "placeholder"), ["Name, house or section"]);
    day.open("register").assert_says("Any house");
    day.open("print/schools").click("House table").expect(200);
    day.section("U9").click("Standings").assert_says("Any house");
    day.section("U9").click("Players").assert_says("Their house");
}

#[test]
fn places_that_led_to_a_playoff_say_so() {
    let day = with_playoff();
    let public = day.0.server.visitor().open(&day.share()).click("U9").click("Standings");
    let first = public.click(&public.texts(".standings bdi")[0]);
    first.assert_says("1st place, before the playoff");

    let titles = day.open("prizes").texts(".prize-card h3");
    assert_eq!(titles[..2], ["U9: Top 3, before the playoff", "U11: Top 3"]);
}

#[test]
fn keizer_absences_score_nothing_in_the_overall_table() {
    let day = Day::set_up(|form| form.set("format", "keizer"));
    day.open("register").form("Pair all that are ready").untick("Ash").untick("Fir").send();
    day.play_out();

    let tables = day.open("tables").form("Save").tick("Yes").send();

    let ash = tables.rows(".overall").into_iter().find(|row| row[1].starts_with("Ash")).unwrap();
    assert_eq!(ash[2..], ["0", "0"]);
}

#[test]
fn board_prizes_are_printed_for_an_event_and_outlast_an_erasure_but_not_a_move() {
    let day = Day::set_up(|form| form.set("format", "team_league"));
    day.play_rounds(1);
    let best = || {
        day.open("print/certificates").click("Certificates for boards").texts(".certificate bdi")
    };
    let mut before = best();
    let own = |name: &&String| day.players("U9").contains(name);
    let [erased, moved] = [0, 1].map(|board| before.iter().filter(own).nth(board).unwrap().clone());

    erase(&day, &erased);
    before.retain(|name| *name != erased);
    assert_eq!(best(), before);
    day.move_form(&moved, "U11").send().expect(200);
    assert!(!best().contains(&moved));
}

#[test]
fn a_board_prize_on_an_events_list_is_for_each_section_or_for_one() {
    let day = Day::set_up(|form| form.set("format", "team_league"));
    day.play_rounds(1);
    let add = |name| {
        let form = day.open("prizes").form("Add the prize").set("name", name);
        form.tick("The best on each board")
    };
    add("Medal").send().expect(200);
    add("Badge").choose("section", "U11").send().expect(200);

    let sections = |prize| {
        let winners = day.open("prizes").part(".prize-card", prize).texts(".winner small");
        ["U9", "U11"].map(|section| winners.iter().any(|it| it.ends_with(section)))
    };
    assert_eq!([sections("Medal"), sections("Badge")], [[true, true], [false, true]]);
    let certificates = day.open("print/certificates");
    certificates.assert_says("Medal, board 1, U9");
    assert!(!certificates.text("body").contains("Certificates for boards"));
    assert!(day.open("print/board-prizes").texts(".certificate").is_empty());
}
