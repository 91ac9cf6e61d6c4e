//! What a restore says that it will do, and whom it holds up.

use sqlx::{Connection, SqliteConnection};

use crate::{
    files::{
        backups::{back_up, laptop, preview, restore, unpacked},
        schema::contents,
        transfers::Browser,
    },
    support::{Club, Server, trees},
};

#[test]
fn a_binned_tournament_that_differs_stays_there_unless_it_is_replaced() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    let link = club.share();
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    club.win(&["Ash"]);
    club.open("settings").press("Delete this tournament");
    let page = preview(&browser, &file);
    page.assert_says("stays in the bin").assert_says("its public link works again");

    browser.send(&page.form("Restore")).assert_says("everything here was kept");
    browser.send(&page.form("Restore").tick("Keep both"));
    club.server.visitor().open(&link).expect(404);

    let home = browser.send(&page.form("Restore").tick("Replace it"));
    home.assert_says("1 group or tournament was restored from the backup, and 1 kept unchanged");
    club.server.visitor().open(&link).expect(200);
}

#[test]
fn a_group_that_leaves_the_bin_says_that_its_links_will_work() {
    let club = Club::start(&trees(4), 3);
    club.share();
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    club.group().click("Settings").press("Delete this group");
    preview(&browser, &file).assert_says("Its tournaments’ public links will work again");
}

#[test]
fn an_erased_child_is_named_and_comes_back_only_if_ticked() {
    let club = Club::start(&trees(4), 3);
    club.avoid(&["Ash", "Birch"], "Never");
    club.play_rounds(1);
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    let member = club.teacher.open("/privacy").form("Find").set("name", "Birch").send();
    member.press("Erase").press("Erase for good").expect(200);
    let page = preview(&browser, &file);
    page.assert_says("Someone has been erased").assert_says("Erased player here is Birch");

    browser.send(&page.form("Restore").tick("Keep both")).expect(200);
    browser.send(&page.form("Restore").tick("Replace it")).expect(200);
    assert!(!club.server.everything_stored().concat().contains("Birch"));

    browser.send(&page.form("Restore").tick("Birch").tick("Replace it")).expect(200);
    assert_eq!(club.group().click("Roster").text(".status"), "4 members");
    club.open("standings").assert_says("Birch");
}

#[test]
fn changed_names_and_ratings_are_listed_and_can_be_taken_and_undone() {
    let club = Club::start("Ash 120\nBirch 100", 1);
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    let edited = unpacked(&file).replace("Birch", "Beech").replace(":120,", ":135,");
    let page = preview(&browser, edited.as_bytes());
    let group = page.part(".rows > li", "Year 5");
    assert_eq!(
        group.texts(".bullets li"),
        ["Ash’s rating is 120 here, and 135 in the backup.", "Birch here is Beech in the backup."]
    );

    browser.send(&page.form("Restore").tick("Take the backup’s details")).expect(200);

    let roster = club.group().click("Roster");
    roster.assert_says("Beech").assert_says("135");
    assert!(!roster.press("Undo").expect(200).html.contains("Beech"));
}

#[test]
fn versions_that_differ_by_one_result_say_which() {
    let club = Club::start(&trees(2), 2);
    club.play_rounds(1);
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    club.home().press("Undo");
    club.draw(&["Ash"]);
    assert_eq!(
        preview(&browser, &file).texts(".bullets li"),
        ["Here Ash drew with Birch, but in the backup Ash beat Birch."]
    );
}

#[test]
fn a_colleagues_copy_leads_to_their_copy_of_the_playoff() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.home().press("Finish").click("Play a playoff").press("Start the playoff").expect(200);
    club.server.organiser(&club.teacher, "ben");

    let home = restore(&Browser::of(&club.server, "ben"), &back_up(&club.server));

    home.assert_says("3 groups and tournaments were restored");
    let linked = "SELECT concat(t.owner_id, p.owner_id) FROM tournaments t \
                  JOIN tournaments p ON p.id = t.playoff_id ORDER BY 1";
    assert_eq!(club.server.sql(linked.into()), ["11", "22"]);
}

#[test]
fn the_administrator_alone_backs_up_and_restores_the_whole_installation() {
    let club = Club::start(&trees(4), 3);
    let ben = club.server.organiser(&club.teacher, "ben");
    ben.open("/groups/new").form("Create group").set("name", "Year 6").send().expect(200);
    let files = club.teacher.open("/files");
    files.assert_says("It leaves out colleagues’ groups");
    let whole = files.click("Back up the whole installation");
    ben.open(&whole.path).expect(404);
    assert!(!ben.open("/files").html.contains("whole installation"));
    preview(&Browser::of(&club.server, "maria"), &whole.bytes)
        .assert_says("nothing in this backup");

    let server = Server::start();
    let ben = server.organiser(&server.administrator(), "ben");
    let browser = Browser::of(&server, "maria");
    let form = preview(&browser, &whole.bytes).form("Restore");
    Browser::of(&server, "ben").send(&form).expect(404);
    let home = browser.send(&form);

    assert_eq!(contents(&server), contents(&club.server));
    assert!(!home.html.contains("Year 6"));
    ben.open("/").assert_says("Year 6");
}

#[test]
fn a_preview_needs_no_write_lock_and_a_busy_database_says_so() {
    let club = Club::start(&trees(4), 3);
    let file = back_up(&club.server);
    let (server, browser) = laptop();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let database = format!("sqlite:{}", server.folder().join("nextboard.db").display());
    let mut other_writer = runtime.block_on(SqliteConnection::connect(&database)).unwrap();
    runtime.block_on(sqlx::query("BEGIN IMMEDIATE").execute(&mut other_writer)).unwrap();

    let form = preview(&browser, &file).expect(200).form("Restore");
    browser.send(&form).expect(503).assert_says("database is busy");

    runtime.block_on(other_writer.close()).unwrap();
    browser.send(&form).expect(200).assert_says("Autumn Swiss");
}

#[test]
fn a_copy_does_not_count_a_childs_games_twice() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    club.draw(&["Ash"]);

    browser.send(&preview(&browser, &file).form("Restore").tick("Keep both")).expect(200);

    assert_eq!(club.group().texts(".tile strong").len(), 2);
    assert_eq!(club.group().click("Roster").click("Ash").texts(".own-game .turn"), ["Drew"]);
}
