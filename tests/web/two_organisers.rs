use crate::support::{Club, all_at_once, trees};

#[test]
fn pairing_together_makes_one_round_that_both_see() {
    let club = Club::start(&trees(10), 5);
    let ben = club.colleague();
    club.play_rounds(1);
    let theirs = ben.open(&format!("{}/register", club.path)).form("Pair and publish");

    let pages = all_at_once(&[club.register(), theirs.clone(), club.register(), theirs]);

    assert_eq!(club.open("history").boards().len(), 10);
    for page in pages {
        assert_eq!(page.expect(200).assert_says("Round 2 of 5").boards(), club.boards());
    }
}

#[test]
fn results_sent_together_all_count() {
    let club = Club::start(&trees(12), 5);
    let page = club.pair();
    let forms: Vec<_> = page.texts(".white .name").iter().map(|white| page.form(white)).collect();

    all_at_once(&forms);

    assert_eq!(club.standings().iter().filter(|row| row[3] == "1").count(), 6);
}

#[test]
fn a_conflicting_result_shows_the_newer_one_and_asks() {
    let club = Club::start(&trees(2), 1);
    let ben = club.colleague();
    let (first_phone, second_phone) = (club.pair(), ben.open(&club.path));
    first_phone.press("Ash");
    let log = club.open("log").texts(".log li");
    first_phone.press("Ash").expect(200);
    second_phone.press("Ash").expect(200);
    assert_eq!(club.open("log").texts(".log li"), log);

    let question = second_phone.press("Draw").expect(409);

    question.assert_says("Ash beat Birch");
    assert_eq!(club.points("Ash"), "1");
    question.press("Change it to: Ash drew with Birch").expect(200);
    assert_eq!(club.points("Ash"), "½");
}

#[test]
fn a_tap_on_a_name_counts_for_that_player_though_the_colours_were_swapped_meanwhile() {
    let club = Club::start(&trees(2), 1);
    let stale = club.pair();
    club.home().press("Swap colours");
    stale.press("Ash").expect(200);
    assert_eq!(club.points("Ash"), "1");
}

#[test]
fn undo_reverses_your_own_change_and_never_a_colleagues() {
    let club = Club::start(&trees(4), 3);
    let ben = club.colleague();
    club.pair().press("Ash");
    ben.open(&club.path).press("Birch");

    let page = club.home().press("Undo");
    assert_eq!([club.points("Ash"), club.points("Birch")], ["0", "1"]);

    page.assert_says("Paired and published round 1").press("Undo").expect(409);
    assert_eq!(club.points("Birch"), "1");
    assert!(club.open("log").part(".log li", "Birch beat Elm").text(".hint").starts_with("ben"));
}

#[test]
fn a_player_added_while_the_register_is_open_is_paired_and_not_marked_away() {
    let club = Club::start(&trees(3), 3);
    let stale = club.register();
    club.open("players").form("Add").set("names", "Elm").send();
    assert_eq!(stale.send().boards(), ["Ash-Cedar", "Elm-Birch"]);
}

#[test]
fn stale_buttons_cannot_reach_a_round_that_was_published_since() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    let put_off = club.open("register").form("Mark the unfinished games as owed");
    club.play_out();
    let discard = club.open("register").press("Make a draft").form("Throw the draft away");
    club.home().press("Publish");

    discard.send().expect(409);
    put_off.send();

    club.home().assert_says("Round 2 of 3 · 2 of 2 boards still playing");
}
