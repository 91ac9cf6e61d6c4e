use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::Value;

use crate::{
    files::{
        schema::contents,
        transfers::{Browser, file_of, text},
    },
    support::{Club, PASSWORD, Page, Server, days, trees, wait_until},
};

/// Every format, stopped in mid-play. It must never be written afresh.
const VERSION_1: &[u8] = include_bytes!("../../fixtures/backups/version-1.json");

pub fn back_up(server: &Server) -> Vec<u8> {
    Browser::of(server, "maria").download("/files/backup")
}

pub fn unpacked(file: &[u8]) -> String {
    let mut json = String::new();
    GzDecoder::new(file).read_to_string(&mut json).unwrap();
    json
}

pub fn preview(browser: &Browser, file: &[u8]) -> Page {
    browser.upload(&browser.files.form("Preview"), file)
}

/// Returns the home page.
pub fn restore(browser: &Browser, file: &[u8]) -> Page {
    browser.send(&preview(browser, file).expect(200).form("Restore")).expect(200)
}

pub fn laptop() -> (Server, Browser) {
    let server = Server::start();
    server.administrator();
    let browser = Browser::of(&server, "maria");
    (server, browser)
}

#[test]
fn a_restored_tournament_still_leads_to_its_playoff() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let link = club.share();
    club.home().press("Finish").click("Play a playoff").press("Start the playoff").expect(200);
    let (server, browser) = laptop();

    browser.send(&preview(&browser, &back_up(&club.server)).form("Restore"));

    assert_eq!(server.visitor().open(&link).click("Playoff").text("h1"), "Autumn Swiss playoff");
}

#[test]
fn play_goes_on_from_an_empty_laptop_as_it_would_have() {
    let club = Club::start(&trees(12), 5);
    club.avoid(&["Ash", "Birch"], "Never");
    club.play_rounds(2);
    let link = club.share();
    let (server, browser) = laptop();
    let page = preview(&browser, &back_up(&club.server));
    assert_eq!(page.texts(".rows .badge"), ["Will be added"; 2]);
    assert!(contents(&server).is_empty());

    let home = browser.send(&page.form("Restore"));

    assert_eq!(contents(&server), contents(&club.server));
    server.visitor().open(&link).expect(200);
    let moved = home.click("Autumn Swiss");
    assert_eq!(moved.click("Standings").rows(".standings"), club.standings());
    assert_eq!(
        moved.click("Take register").press("Pair and publish").boards(),
        club.pair().boards()
    );
}

#[test]
fn a_camp_moves_in_mid_queue_without_its_helper_link() {
    let camp = Club::set_up(|form| form.set("names", &trees(7)).tick("Drop-in").set("boards", "2"));
    camp.home().press("Start play").expect(200);
    camp.win(&["Ash"]);
    let (server, browser) = laptop();
    restore(&browser, &back_up(&camp.server));
    assert_eq!(contents(&server), contents(&camp.server));

    let moved = browser.files.click("Nextboard").click("Autumn Swiss");
    let [here, there] =
        [camp.home(), moved].map(|page| page.part("#boards .board", "Elm").press("Draw"));

    assert_eq!(
        (here.boards(), here.texts("#queue bdi")),
        (there.boards(), there.texts("#queue bdi"))
    );
}

/// Equal, but for fields that have been added since.
pub fn assert_holds(new: &Value, old: &Value) {
    match (new, old) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(name, old)| assert_holds(&new[name], old))
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old));
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn version_1_opens_whole_and_so_does_every_page_of_it() {
    let (server, browser) = laptop();
    restore(&browser, VERSION_1);
    let [original, again]: [Value; 2] = [VERSION_1, unpacked(&back_up(&server)).as_bytes()]
        .map(|json| serde_json::from_slice(json).unwrap());
    assert_holds(&again["groups"], &original["groups"]);
    assert_holds(&again["tournaments"], &original["tournaments"]);
    for tournament in original["tournaments"].as_array().unwrap() {
        for page in "standings export export/trf export/trf/file export/ecf export/sheets/workbook.xlsx print \
            print/names print/slips print/wall-chart print/register print/owed print/boards print/certificates".split_whitespace()
        {
            browser.download(&format!("/tournaments/{}/{page}", tournament["id"].as_str().unwrap()));
        }
    }
}

#[test]
fn a_tournament_that_differs_is_kept_replaced_or_copied_and_never_twice() {
    let club = Club::start(&trees(4), 3);
    club.pair();
    club.share();
    let (browser, file) = (Browser::of(&club.server, "maria"), back_up(&club.server));
    preview(&browser, &file).assert_says("nothing in this backup that you do not have");
    club.win(&["Ash"]);
    let page = preview(&browser, &file);
    page.assert_says("It has 4 players and 1 result")
        .assert_says("That has 4 players and 0 results");

    browser.send(&page.form("Restore"));
    assert_eq!(club.points("Ash"), "1");

    for _ in 0..2 {
        browser.send(&page.form("Restore").tick("Keep both"));
    }
    let links = "SELECT concat(settings ->> 'name', ' ', share_token IS NOT NULL) FROM tournaments ORDER BY rowid";
    assert_eq!(club.server.sql(links.into()), ["Autumn Swiss 1", "Autumn Swiss (from backup) 0"]);

    browser.send(&page.form("Restore").tick("Replace it"));
    assert_eq!(club.points("Ash"), "0");
    club.home().press("Undo").expect(200);
    assert_eq!(club.points("Ash"), "1");
}

#[test]
fn a_group_here_gains_what_it_lacks_and_leaves_the_bin() {
    let club = Club::start(&trees(2), 1);
    let (server, browser) = laptop();
    restore(&browser, &back_up(&club.server));
    club.group().click("Roster").form("Add to the roster").set("names", "Cedar").send();
    let file = back_up(&club.server);
    preview(&browser, &file).assert_says("Gains 1 member");
    let owner = server.visitor();
    owner.sign_in("maria", PASSWORD).expect(200);
    owner.open(&format!("{}/settings", club.path)).press("Delete").expect(200);
    owner.open(&club.group().path).click("Settings").press("Delete this group").expect(200);

    restore(&browser, &file).assert_says("Autumn Swiss").assert_says("3 members");
}

#[test]
fn a_colleagues_file_gives_them_a_copy_and_cannot_touch_the_original() {
    let club = Club::start(&trees(4), 3);
    club.avoid(&["Ash", "Cedar"], "Never");
    club.play_rounds(1);
    let link = club.share();
    let file = Browser::of(&club.server, "maria")
        .download(&format!("{}/export/backup", club.group().path));
    let edited = unpacked(&file).replace("Birch", "Changed");
    let before = contents(&club.server);
    club.server.organiser(&club.teacher, "ben");
    let ben = Browser::of(&club.server, "ben");
    assert!(!unpacked(&ben.download("/files/backup")).contains("Ash"));

    let copy = restore(&ben, edited.as_bytes()).click("Autumn Swiss");

    copy.click("Standings").assert_says("Changed");
    copy.click("Share").assert_says("This tournament is private");
    let after = contents(&club.server);
    assert!(before.iter().all(|row| after.contains(row)));
    club.server.visitor().open(&link).assert_says("Birch");
    preview(&ben, edited.as_bytes()).assert_says("nothing in this backup");
}

#[test]
fn a_bad_file_is_refused_with_the_cause_and_stores_nothing() {
    let (server, browser) = laptop();
    let packed = |bytes: &[u8]| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
    };
    let (good, json) = (packed(VERSION_1), text(VERSION_1.into()));
    let mut flipped = good.clone();
    flipped[good.len() - 6] ^= 1;
    let mut last_is_wrong: Value = serde_json::from_str(&json).unwrap();
    last_is_wrong["tournaments"][3]["play"]["players"] = Value::Array(Vec::new());
    for (file, cause) in [
        (good[..good.len() / 2].to_vec(), "stops short"),
        (VERSION_1[..500].to_vec(), "stops short"),
        (flipped, "do not match their checksum"),
        (b"Name,Grade".to_vec(), "not a Nextboard backup"),
        (packed(br#"{"format":"other","version":1}"#), "not a Nextboard backup"),
        (json.replace("\"version\":1", "\"version\":99").into(), "from a newer Nextboard"),
        (last_is_wrong.to_string().into(), "in “Drop-in”, the facts contradict each other"),
        (packed(&vec![b' '; 1_000_000]).repeat(201), "200 MB once unpacked"),
    ] {
        preview(&browser, &file).expect(422).assert_says(cause);
        assert!(contents(&server).is_empty());
    }
    assert_eq!(server.command_on(&["restore"], b"{}").status.code(), Some(3));
}

#[test]
fn the_commands_move_a_whole_installation_while_it_runs() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    let link = club.share();
    let ben = club.server.organiser(&club.teacher, "ben");
    ben.open("/tournaments/new")
        .form("Create")
        .set("name", "Staff Cup")
        .set("names", "Pat\nSam")
        .send()
        .expect(200);
    let file = file_of(b"");
    club.server.command(&["backup", file.path().to_str().unwrap()], "");
    let file = std::fs::read(file.path()).unwrap();
    assert!(!unpacked(&file).contains("argon2"));

    let empty = Server::start();
    assert!(text(empty.command_on(&["restore"], &file).stdout).contains("Staff Cup: restored."));
    assert!(
        text(empty.command_on(&["restore"], &file).stdout).contains("Staff Cup: already here.")
    );
    assert_eq!(contents(&empty), contents(&club.server));
    empty.visitor().open(&link).expect(200);
    empty.administrator().open("/").assert_says("Autumn Swiss").assert_says("Staff Cup");

    let staffed = Server::start();
    let ben = staffed.organiser(&staffed.administrator(), "ben");
    staffed.command_on(&["restore"], &file);
    assert_eq!(ben.open("/").texts(".to-do strong"), ["Staff Cup"]);
}

#[test]
fn the_server_takes_a_snapshot_when_it_starts() {
    let server = Server::start();
    let folder =
        server.banner.lines().find_map(|line| line.strip_prefix("Your data is in ")).unwrap();
    assert_eq!(std::fs::read_dir(format!("{folder}/snapshots")).unwrap().count(), 1);
}

#[test]
fn a_running_server_takes_a_snapshot_each_day_and_keeps_a_week() {
    let mut server = Server::start();
    let folder = server.folder().join("snapshots");
    let is_kept = |day: u32| folder.join(format!("2026-09-{day}.db")).exists();

    for day in 22..=28 {
        assert!(is_kept(21));
        server.advance(days(1));
        wait_until(|| is_kept(day));
    }

    wait_until(|| !is_kept(21));
    assert!(is_kept(22) && is_kept(28));
}

#[test]
fn each_swiss_system_plays_to_the_end_and_moves_in_a_backup() {
    for choice in ["Baku", "Burstein", "Double Swiss"] {
        let club =
            Club::set_up(|form| form.set("names", &trees(9)).set("rounds", "4").tick(choice));
        club.avoid(&["Ash", "Fir"], "Never");
        let play_round = |club: &Club| {
            let mut page = club.register().untick("Oak").send();
            while !page.texts("#boards .playing").is_empty() {
                let board = page.part("#boards .playing", "");
                page = board.press(&board.text(".white .name")).expect(200);
            }
            page
        };
        (0..3).for_each(|_| drop(play_round(&club)));
        for (button, round) in ["½–0", "0–½", "0–0"].into_iter().zip(1..) {
            if choice == "Double Swiss" {
                club.open(&format!("rounds/{round}")).press(button).expect(200);
            }
        }
        let (server, browser) = laptop();
        let moved = restore(&browser, &back_up(&club.server)).click("Autumn Swiss");
        assert_eq!(contents(&server), contents(&club.server), "{choice}");

        let last_round = play_round(&club);

        assert_eq!(
            moved.click("Take register").press("Pair and publish").boards(),
            last_round.boards()
        );
        assert!(!club.open("history").pairs("Ash", "Fir"));
        last_round.press("Finish").click("Standings").assert_says("Final standings");
    }
}
