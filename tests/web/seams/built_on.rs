//! A stale page or a late Undo, when a colleague has built on what it would change.

use crate::support::{Club, Page, Visitor, trees};

const CHANGED_SINCE: u16 = 409;

fn open(colleague: &Visitor, club: &Club, page: &str) -> Page {
    colleague.open(&format!("{}{page}", club.path)).expect(200)
}

#[test]
fn a_stale_register_keeps_a_colleagues_absence_and_its_own_edits() {
    let club = Club::start(&trees(6), 3);
    let (ben, stale) = (club.colleague(), club.register());
    open(&ben, &club, "/register").form("Save and pair").away("Ash", "half-point").send();

    let round = stale.away("Birch", "no points").send().expect(200);

    assert_eq!(round.texts(".byes bdi"), ["Ash", "Birch"]);
    assert_eq!([club.points("Ash"), club.points("Birch")], ["½", "0"]);
}

#[test]
fn a_late_register_says_when_only_the_kind_of_absence_differs() {
    let club = Club::start(&trees(5), 3);
    let late = club.register().away("Ash", "no points");
    club.register().away("Ash", "half-point").send().expect(200);
    late.send().expect(409).assert_says("Yours differs for Ash");
}

#[test]
fn a_stale_register_shows_a_colleagues_draft_and_does_not_pair_over_it() {
    let club = Club::start(&trees(4), 3);
    let stale = club.register();
    let draft = club.open("register").press("Make a draft").form("Swap players");
    let swapped = draft.choose("first", "Birch").choose("second", "Cedar").send().boards();

    let page = stale.send().expect(200);

    assert_eq!(page.assert_says("Draft of round 1").boards(), swapped);
}

#[test]
fn a_draft_is_out_of_date_after_a_new_rating_until_that_is_undone() {
    let club = Club::start("Ash 150\nBirch 120\nCedar 100\nElm 80", 3);
    club.open("register").press("Make a draft").expect(200);
    let is_flagged = || !club.home().texts("#out-of-date").is_empty();

    club.player("Elm").form("Save").set("rating", "90").send().expect(200);
    assert!(!is_flagged());
    club.player("Elm").form("Save").set("rating", "200").send().expect(200);
    assert!(is_flagged());
    club.home().press("Undo").expect(200);
    assert!(!is_flagged());
}

#[test]
fn acceleration_cannot_be_undone_once_a_colleague_has_paired_with_it() {
    let club = Club::start(&trees(8), 3);
    let ben = club.colleague();
    let saved = club.open("settings").form("Save").set("acceleration", "baku").send();
    open(&ben, &club, "").press("Pair and publish").expect(200);
    saved.press("Undo").expect(CHANGED_SINCE);
}

#[test]
fn a_move_in_the_ranking_cannot_be_undone_once_a_colleague_has_made_the_draw() {
    for format in ["knockout", "round_robin"] {
        let club = Club::in_format(format, &trees(4));
        let ben = club.colleague();
        let moved = club.open("players").click("Change the order").press("Move Cedar up");
        open(&ben, &club, "").press("Draw the").expect(200);
        let games = club.games();

        moved.press("Undo").expect(CHANGED_SINCE);

        assert_eq!(club.games(), games);
    }
}

#[test]
fn undo_does_not_bin_a_group_that_has_another_tournament_and_two_tabs_make_one_group() {
    let club = Club::set_up(|form| form.set("names", &trees(2)).set("new-group", ""));
    let id = club.path.rsplit('/').next().unwrap();
    let keep = || club.teacher.open(&format!("/groups/new?from={id}")).form("Create");
    let [first, second] = [keep(), keep()].map(|form| form.set("name", "Year 5"));
    let roster = first.send().expect(200);
    assert_eq!(second.send().path, roster.path);
    let form = roster.click("New tournament").form("Create tournament");
    let other = form.untick("Ash").untick("Birch").send().expect(200);

    club.home().press("Undo").expect(CHANGED_SINCE);

    club.teacher.open(&other.path).expect(200);
}

#[test]
fn undo_on_a_stale_page_says_that_it_did_nothing() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    club.win(&["Ash"]);
    let stale = club.open("settings");
    club.win(&["Birch"]);
    stale.press("Undo").expect(409).assert_says("no longer your last change");
    assert_eq!([club.points("Ash"), club.points("Birch")], ["1", "1"]);
}

#[test]
fn the_log_stands_still_and_offers_only_results_that_can_be_taken_back() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    assert_eq!(club.open("log").texts(".log button").len(), 2);
    club.pair();
    club.win(&["Ash"]);

    let log = club.open("log");

    assert_eq!(log.texts(".log button").len(), 1);
    assert!(log.attributes("body", "data-revision").is_empty());
}

#[test]
fn coming_back_to_an_all_play_all_gives_the_games_back_however_they_were_settled() {
    for settlement in ["count forfeits", "give a half each", "make the games void"] {
        let club = Club::drawn("round_robin", &trees(4));
        let question = club.player("Ash").press("Withdraw");
        question.press(&format!("Withdraw and {settlement}")).expect(200);

        club.player("Ash").press("Bring back").expect(200);

        let open = |round| club.open(&format!("rounds/{round}")).texts(".playing").len();
        assert_eq!([1, 2, 3].map(open), [2, 2, 2], "{settlement}");
    }
}

fn with_playoff(group: &str) -> (Club, Page) {
    let club = Club::set_up(|form| {
        form.set("names", &trees(8)).set("rounds", "3").set("new-group", group)
    });
    club.choose_tie_breaks(&["TPN"]);
    club.play_rounds(3);
    club.share();
    let form = club.home().press("Finish").click("Play a playoff").form("Start");
    let playoff = form.send().expect(200);
    (club, playoff)
}

#[test]
fn renaming_or_withdrawing_a_finalist_does_not_outdate_the_playoff() {
    let (club, playoff) = with_playoff("");
    let finalists = playoff.texts(".boards .name");
    club.player(&finalists[0]).form("Save").set("given", "Willow").send().expect(200);
    club.player(&finalists[1]).press("Withdraw").expect(200);
    assert!(club.home().texts("#playoff-out-of-date").is_empty());
}

#[test]
fn a_playoff_hides_the_places_that_its_tournament_hides() {
    let (club, _) = with_playoff("Year 5");
    let link = club.open("share").attributes("#public-link", "href").concat();
    let link = &link[link.find("/t/").unwrap()..];
    let seeds = || club.server.visitor().open(link).click("Playoff").text(".seed");
    assert!(seeds().contains('4'));

    club.open("standings").press("Top 3").expect(200);

    assert!(seeds().contains('3') && !seeds().contains('4'), "{}", seeds());
}
