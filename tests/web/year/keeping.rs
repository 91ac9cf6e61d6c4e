//! The year's records in backups, the privacy export and erasure.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use super::CLASS;
use crate::{
    files::{
        backups::{back_up, laptop, preview, restore},
        schema::contents,
        transfers::Browser,
    },
    support::{Club, Page},
};

/// Ash plays in two tournaments and a friendly, and has a note and a comment.
fn busy_year() -> Club {
    let mut club = Club::start("Ash Alder 90\nBirch Brook\nCedar Cole\nElm Eden", 2);
    club.friendly(["Ash", "Elm", "Elm"]);
    club.wait(1);
    club.play_rounds(2);
    club.home().press("Finish").expect(200);
    club.go_on_to("Spring Swiss", 2);
    club.pair();
    club.wait(1);
    club.play_out();
    club.add_season("Autumn", ["2026-09-01", "2026-12-18"]).expect(200);
    club.page_of("Ash").form("Save the notes").write("Needs glasses").send().expect(200);
    club.of_group("reports").form("Save the comments").write("Bold attacks").send().expect(200);
    club
}

fn find_ash(club: &Club) -> Page {
    club.teacher.open("/privacy").form("Find").set("name", "Ash Alder").send()
}

#[test]
fn erasing_a_child_takes_their_notes_and_moves_nobody_elses_rating_or_place() {
    let club = busy_year();
    let (mut ratings, table) = (club.ratings(), club.of_group("season").texts("td.rank"));

    find_ash(&club).press("Erase").press("Erase for good").expect(200);

    ratings.retain(|line| !line.starts_with("Ash"));
    assert_eq!(club.ratings(), ratings);
    assert_eq!(club.of_group("season").texts("td.rank"), table);
    club.page_of("Elm").assert_says("Won against Erased player");
    let stored = club.server.everything_stored().concat();
    assert!(["Alder", "glasses", "attacks"].iter().all(|word| !stored.contains(word)));
}

#[test]
fn the_privacy_export_has_their_notes_comments_friendlies_and_rating() {
    let file = find_ash(&busy_year()).press("Download").bytes;
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range("Everything held").unwrap();
    let all: String = sheet.rows().map(|row| format!("{} | {}\n", row[1], row[2])).collect();
    for held in [
        "Club rating | 1",
        "Friendly game, 21 Sep 2026 | A loss, as White against Elm E.",
        "The coach’s notes | Needs glasses",
        "Comment on their report for Autumn | Bold attacks",
    ] {
        assert!(all.contains(held), "no “{held}” in:\n{all}");
    }
}

#[test]
fn a_backup_carries_the_whole_year_and_the_link() {
    let club = busy_year();
    let link = club.share_group();
    club.of_group("ratings").form("Save the rating").untick("Spring").tick("Anyone with").send();
    let elm = club.teacher.open("/privacy").form("Find").set("name", "Elm Eden").send();
    elm.press("Erase").press("Erase for good").expect(200);
    let (server, browser) = laptop();

    restore(&browser, &back_up(&club.server));

    assert_eq!(contents(&server), contents(&club.server));
    let [there, here] = [&server, &club.server].map(|it| it.visitor().open(&link).rows(".ratings"));
    assert_eq!((there.len(), there), (3, here));
}

#[test]
fn a_restore_brings_back_a_friendly_that_was_removed() {
    let club = Club::start(CLASS, 1);
    let game = club.friendly(["Ash", "Elm", "Elm"]).click("Elm Eden beat");
    let (file, browser) = (back_up(&club.server), Browser::of(&club.server, "maria"));
    game.press("Remove this game").expect(200);

    preview(&browser, &file).assert_says("Gains 1 friendly game");
    restore(&browser, &file);

    assert_eq!(club.ratings(), ["Elm Eden 1135", "Ash Alder 865"]);
}

#[test]
fn a_restore_keeps_the_order_of_tournaments_made_at_one_moment() {
    let mut club = Club::start(CLASS, 1);
    let first = club.path.clone();
    club.go_on_to("Second Cup", 1);
    club.play_rounds(1);
    club.server.advance(crate::support::minutes(5));
    club.path = first;
    club.play_rounds(1);
    let (laptop, browser) = laptop();

    restore(&browser, &back_up(&club.server));

    let order = "SELECT settings ->> 'name' FROM tournaments ORDER BY created_at, rowid";
    assert_eq!(laptop.sql(order.into()), ["Autumn Swiss", "Second Cup"]);
}
