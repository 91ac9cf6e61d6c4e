use crate::{
    files::transfers::{Browser, text},
    support::{Club, Page, trees},
};

const EXPORT: &str = "Hillside Primary\n\nSurname;Forename;Medical;ECF Grade\n\
    Okafor;Amara;peanut allergy;120\nLefèvre;Zoë;;12o\nAlder;Sam;;90\nAlder;Sam;;60\nTotal;;;4\n";

fn preview(club: &Club, base: &str, file: &[u8]) -> (Browser, Page) {
    let browser = Browser::of(&club.server, "maria");
    let page = browser.upload(&club.teacher.open(&format!("{base}/upload")).form("Preview"), file);
    (browser, page)
}

fn roster(club: &Club, browser: &Browser) -> Vec<String> {
    let csv = text(browser.download(&format!("{}/export/sheets/roster.csv", club.group().path)));
    csv.lines().skip(1).map(|line| line.trim_end_matches(',').to_owned()).collect()
}

#[test]
fn the_preview_accounts_for_every_row_and_only_used_columns_are_kept() {
    let club = Club::start(&trees(2), 1);
    let (browser, page) = preview(&club, &club.group().path, EXPORT.as_bytes());
    assert_eq!(page.text("#summary"), "3 new, 1 repeated, 1 to check and 2 rows left out");
    page.assert_says("“12o” is not a grade").assert_says("Not kept: “Medical”");
    assert!(page.text("#row-0").contains("Hillside Primary Row 1 Left out Edit It is above"));
    assert_eq!(roster(&club, &browser), ["Ash", "Birch"]);

    browser.send(&page.form("Import")).expect(200);

    assert_eq!(
        roster(&club, &browser),
        ["Amara,Okafor,120", "Ash", "Birch", "Sam,Alder,60", "Zoë,Lefèvre"]
    );
    let stored = club.server.sql("SELECT given_name || family_name || labels FROM members".into());
    assert!(!stored.concat().contains("peanut"));
}

#[test]
fn importing_again_updates_and_keeps_namesakes_apart() {
    let club = Club::start(&trees(2), 1);
    let group = club.group().path;
    let (browser, page) = preview(&club, &group, EXPORT.as_bytes());
    browser.send(&page.form("Import").tick("Not the same person")).expect(200);

    let (_, page) =
        preview(&club, &group, EXPORT.replace("60", "65").replace("120", "").as_bytes());
    page.assert_says("1 to update, 3 already here").assert_says("Here now as Sam Alder (60)");
    for _ in 0..2 {
        browser.send(&page.form("Import")).expect(200);
    }

    let expected =
        ["Amara,Okafor,120", "Ash", "Birch", "Sam,Alder,90", "Sam,Alder,65", "Zoë,Lefèvre"];
    assert_eq!(roster(&club, &browser), expected);
    let exported = browser.download(&format!("{group}/export/sheets/workbook.xlsx"));
    assert_eq!(preview(&club, &group, &exported).1.text("#summary"), "6 already here");
}

#[test]
fn a_reassigned_column_is_shown_before_it_is_imported() {
    let club = Club::start(&trees(2), 1);
    let (browser, page) = preview(&club, &club.path, b"Okafor\tAmara\nDoyle\tFinn");
    let swapped = page.form("Import").set("column-0", "family_name").set("column-1", "given_name");

    let page = browser.send(&swapped);
    page.assert_says("press Import again").assert_says("Amara Okafor");
    assert_eq!(club.standings().len(), 2);

    let players = browser.send(&page.form("Import")).expect(200);
    assert_eq!(players.texts("#ranking bdi"), ["Ash", "Birch", "Amara Okafor", "Finn Doyle"]);
    assert_eq!(roster(&club, &browser).len(), 4);
    players.press("Undo").expect(200);
    assert_eq!(club.standings().len(), 2);
}

#[test]
fn a_pasted_list_on_the_other_scale_is_asked_about() {
    let club = Club::start("Ash 100\nBirch 90", 1);
    let browser = Browser::of(&club.server, "maria");
    let page = browser.send(&club.open("upload").form("Preview").set("names", "Birch 1600"));
    page.assert_says("1600 looks like a four-digit rating");

    browser.send(&page.form("Import").tick("Convert")).expect(200);

    assert_eq!(club.standing("Birch")[2], "120");
}

#[test]
fn a_fide_id_too_long_to_store_is_flagged_and_left_out() {
    let club = Club::start(&trees(2), 1);
    let (browser, page) = preview(&club, &club.path, b"Name,FIDE id\nCedar,18000000000000000000");
    page.assert_says("is not a FIDE id");
    browser.send(&page.form("Import")).expect(200).assert_says("Cedar");
}

#[test]
fn what_is_not_a_list_is_refused_with_the_cause() {
    let club = Club::start(&trees(2), 1);
    for (file, cause) in [
        (b"".to_vec(), "Choose a file"),
        (b"%PDF-1.7 \0\0".to_vec(), "This is a PDF"),
        (vec![b'a'; 12_000_000], "at most 5 MB"),
    ] {
        preview(&club, &club.path, &file).1.expect(422).assert_says(cause);
    }
}

#[test]
fn another_organiser_can_neither_upload_nor_export() {
    let club = Club::start(&trees(2), 1);
    let stranger = club.server.organiser(&club.teacher, "ben");
    let form = club.open("upload").form("Preview");
    Browser::of(&club.server, "ben").upload(&form, b"Cedar").expect(404);
    for base in [&club.path, &club.group().path] {
        for page in
            ["upload", "export", "export/sheets/roster.csv", "export/trf/file", "print/names"]
        {
            stranger.open(&format!("{base}/{page}")).expect(404);
        }
    }
}
