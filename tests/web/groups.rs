use crate::support::{Club, Page, days, trees, wait_until};

fn roster(club: &Club) -> Page {
    club.group().click("Roster")
}

/// Starts another tournament in the club's group, and makes it the club's.
fn next_tournament(club: &mut Club, name: &str, left_out: &[&str]) {
    let form = club.group().click("New tournament").form("Create tournament").set("name", name);
    let form = left_out.iter().fold(form, |form, name| form.untick(name));
    club.path = form.set("color", "white").send().expect(200).path;
}

#[test]
fn a_new_tournament_fills_in_from_the_current_roster() {
    let mut club = Club::start(&trees(4), 3);
    roster(&club).form("Add to the roster").set("names", "Fir 120\nOak").send().expect(200);
    roster(&club).click("Birch").press("Archive");

    next_tournament(&mut club, "Spring Swiss", &["Cedar"]);

    assert_eq!(club.open("players").texts("#ranking bdi"), ["Fir", "Ash", "Elm", "Oak"]);
    assert_eq!(club.group().texts(".tile strong"), ["Spring Swiss", "Autumn Swiss"]);
    club.open("players").form("Add").tick("Cedar").send().assert_says("5 players");
    roster(&club).press("Bring back Birch").assert_says("6 members");
}

#[test]
fn editing_the_roster_never_rewrites_a_past_event() {
    let club = Club::start("Ash 100\nBirch 90", 1);
    roster(&club).click("Ash").form("Save").set("given", "Ashley").set("rating", "150").send();
    assert_eq!(roster(&club).rows(".roster")[0][1..], ["Ashley", "150"]);
    assert_eq!(club.standings()[0][1..3], ["Ash", "100"]);
}

#[test]
fn pasting_the_list_again_offers_to_leave_out_the_repeats() {
    let club = Club::start(&trees(3), 3);
    let page = roster(&club).form("Add to the roster").set("names", "ash\nBirch\nÉmile").send();
    let page = page.expect(422).form("Add to the roster").tick("Leave out the repeats").send();
    assert_eq!(page.texts(".roster bdi"), ["Ash", "Birch", "Cedar", "Émile"]);
}

#[test]
fn the_season_adds_up_the_ticked_tournaments_as_one_half_nought() {
    let mut club = Club::start(&trees(3), 1);
    club.open("settings").form("Save").tick("UK Chess Challenge").send();
    club.pair();
    club.draw(&["Ash"]);
    next_tournament(&mut club, "Spring Swiss", &["Cedar"]);
    club.play_rounds(1);

    let season = club.group().click("Season");
    assert_eq!(
        season.rows(".standings"),
        [
            ["1", "Ash", "1½", "½", "1", "2", "1"],
            ["2", "Cedar", "1", "1", "", "0", "0"],
            ["3", "Birch", "½", "½", "0", "2", "0"],
        ]
    );
    let without_spring = season.form("Save the choice").untick("Spring Swiss").send();
    assert_eq!(without_spring.texts("td.rank"), ["1", "2=", "2="]);

    let member = roster(&club).click("Ash");
    assert_eq!(member.texts("#places a"), ["Spring Swiss", "Autumn Swiss"]);
    assert_eq!(member.texts(".own-game .turn"), ["Won", "Drew"]);
}

#[test]
fn standings_filter_by_label_for_prizes() {
    let club = Club::start(&trees(4), 3);
    roster(&club).form("Add the label").set("label", "Year 4").tick("Cedar").send();
    roster(&club).click("Elm").form("Save").set("labels", "year 4, Girls").send();
    club.pair();
    club.win(&["Ash", "Elm"]);

    let standings = club.open("standings");
    assert_eq!(standings.texts(".filters nav a"), ["Any label", "Girls", "Year 4"]);
    let rows = standings.click("Year 4").rows(".standings");
    assert_eq!(
        rows.iter().map(|row| &row[..2]).collect::<Vec<_>>(),
        [["1", "Elm"], ["2", "Cedar"]]
    );
}

#[test]
fn two_records_of_one_member_merge_into_one_season() {
    let mut club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    roster(&club).form("Add to the roster").set("names", "Aesh").send();
    next_tournament(&mut club, "Spring Swiss", &["Ash"]);
    club.pair();
    club.win(&["Aesh"]);
    let merge = roster(&club).click("Ash").form("Merge the two");
    merge
        .clone()
        .choose("duplicate", "Birch")
        .send()
        .expect(409)
        .assert_says("entered in Autumn Swiss");

    merge.choose("duplicate", "Aesh").send().expect(200);

    assert_eq!(club.group().click("Season").rows(".standings")[0][..3], ["1", "Ash", "2"]);
    assert_eq!(roster(&club).texts(".roster bdi"), ["Ash", "Birch"]);
}

#[test]
fn the_bin_keeps_things_for_thirty_days() {
    let mut club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    let (standings, link) = (club.standings(), club.share());
    club.open("settings").press("Delete this tournament").assert_says("Autumn Swiss");
    club.home().expect(404);
    club.server.visitor().open(&link).expect(404);
    club.teacher.open("/").click("Bin (1)").press("Restore");

    club.group().click("Settings").press("Delete this group");
    club.home().expect(404);
    club.server.advance(days(29));
    club.server.restart();
    club.teacher.open("/bin").press("Restore Year 5").assert_says("Autumn Swiss");
    assert_eq!(club.standings(), standings);

    club.group().click("Settings").press("Delete this group");
    club.server.advance(days(30));
    club.server.restart();
    club.server.advance(days(1));
    let names = "SELECT given_name FROM members UNION ALL SELECT given_name FROM entries \
                 UNION ALL SELECT action FROM changes";
    wait_until(|| club.server.sql(names.into()).is_empty());
}

#[test]
fn a_tournament_set_up_without_a_group_can_give_one_its_players_and_avoid_list() {
    let club =
        Club::set_up(|form| form.set("names", "Ash 90\nBirch\nCedar\nElm").set("new-group", ""));
    for pair in [["Ash", "Birch"], ["Cedar", "Elm"]] {
        let form = club.open("avoid").form("Add to the avoid list").tick("Never");
        form.tick(pair[0]).tick(pair[1]).send().expect(200);
    }
    club.player("Elm").press("Withdraw");
    let page = club.open("settings").click("Keep these players as a group");
    let form = page.form("Create group").set("name", "Year 5");

    form.send().expect(200);
    let roster = form.send().expect(200);

    assert_eq!(roster.text(".status"), "3 members");
    let find = club.teacher.open("/").click("Export or erase").form("Find");
    assert_eq!(find.set("name", "Ash").send().attributes("input[name=person]", "value").len(), 1);
    assert_eq!(roster.click("Ash").form("Save").value("rating"), "90");
    let avoids = roster.click("Avoid list");
    assert_eq!(avoids.texts(".rows b, [aria-pressed=true]"), ["Ash and Birch", "Never"]);
    let stranger = club.server.organiser(&club.teacher, "ben");
    let id = club.path.rsplit('/').next().unwrap();
    stranger.open(&format!("/groups/new?from={id}")).expect(404);
}
