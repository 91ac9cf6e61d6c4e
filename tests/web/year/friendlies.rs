use crate::support::{Club, trees};

#[test]
fn three_taps_record_one_game_however_often_the_last_is_sent() {
    let club = Club::start(&trees(3), 1);
    let form = club.of_group("friendlies").press("Cedar").press("Ash").form("Ash");
    form.clone().set("played-on", "2026-09-22").send().expect(422).assert_says("has not come yet");

    form.send().expect(200);
    let page = form.send().expect(200);

    assert_eq!(page.texts("#latest a"), ["Ash beat Cedar"]);
    assert_eq!(club.ratings(), ["Ash 1135", "Cedar 865"]);
    page.assert_says("Friendly: Ash beat Cedar").press("Undo").expect(200);
    assert!(club.ratings().is_empty());
}

#[test]
fn two_people_can_correct_a_friendly_and_its_day_decides_its_order() {
    let club = Club::start(&trees(2), 1);
    club.friendly(["Ash", "Birch", "Ash"]);
    let page = club.friendly(["Ash", "Birch", "Draw"]).click("Ash drew with Birch");
    let form = page.form("Save the game");

    form.clone().set("played-on", "2026-09-14").send().expect(200);
    form.clone().tick("Birch beat Ash").send().expect(200);

    assert_eq!(club.days_played("Ash"), ["21 Sep 2026", "14 Sep 2026"]);
    assert_eq!(club.page_of("Ash").texts(".own-game summary > b")[1], "−135");
    page.press("Remove this game").expect(200);
    form.send().expect(409).assert_says("has been removed");
    assert_eq!(club.ratings(), ["Ash 1135", "Birch 865"]);
}

#[test]
fn a_member_with_a_friendly_stays_and_a_merge_brings_it_along() {
    let club = Club::start(&trees(2), 1);
    let colleague = club.colleague();
    club.of_group("roster").form("Add to the roster").set("names", "Yew").send().expect(200);
    let yew = club.page_of("Yew");
    yew.form("Save the notes").write("Left-handed").send().press("Undo").expect(200);
    let theirs = colleague.open(&club.of_group("friendlies").path);
    theirs.press("Yew").press("Birch").press("Yew").expect(200);

    yew.press("Remove from the roster").expect(409).assert_says("has played a friendly");
    club.group().press("Undo").expect(409);
    yew.form("Save the notes").write("Likes knights").send().expect(200);
    let ash = club.page_of("Ash").form("Merge the two").choose("duplicate", "Yew").send();

    assert_eq!(club.ratings(), ["Ash 1135", "Birch 865"]);
    assert_eq!(ash.text("textarea"), "Likes knights");
}
