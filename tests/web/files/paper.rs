use super::transfers::Browser;
use crate::support::{Club, Server, days, trees};

#[test]
fn no_sheet_shows_a_draft_or_a_family_name_that_was_to_be_short() {
    let club = Club::start("Amara Okafor\nFinn Doyle\nPriya Shah\nLeo Marsh", 3);
    club.play_rounds(1);
    club.open("register").press("Make a draft").expect(200);
    let first = club.open("print").click("Short names");
    let sheets = first.texts("[aria-label=Sheets] a");
    assert_eq!(sheets.len(), 10);
    for sheet in sheets {
        let page = first.click(&sheet).expect(200);
        assert!(!page.html.contains("Okafor") && !page.html.contains("Round 2 pair"), "{sheet}");
    }
    assert_eq!(first.click("Wall chart").rows("table")[0], ["1", "Amara O.", "3W 1", "", ""]);
}

#[test]
fn certificates_go_to_places_labels_and_everyone() {
    let club = Club::start(&trees(4), 1);
    let labels = club.group().click("Roster").form("Add the label");
    labels.tick("Birch").tick("Elm").set("label", "Year 4").send().expect(200);
    club.pair();
    club.win(&["Ash", "Elm"]);

    let page = club.open("print").click("Certificates");

    assert_eq!(page.texts(".certificate h2"), ["Joint 1st place", "Joint 1st place"]);
    assert_eq!(
        club.open("print/certificates?for=labels").texts(".certificate :is(h1, h2)"),
        ["Elm", "1st place: Year 4"]
    );
    assert_eq!(
        page.click("Taking part").texts(".certificate h1"),
        ["Ash", "Birch", "Cedar", "Elm"]
    );
}

#[test]
fn print_gives_the_round_that_was_on_the_screen() {
    let club = Club::start(&trees(4), 3);
    club.play_rounds(2);
    let first = club.open("rounds/1");

    let sheet = first.click("Print");

    assert_eq!(sheet.texts(".paper h2"), ["Round 1 pairings", "Standings after round 1"]);
    assert_eq!(sheet.texts(".standings .points"), ["1", "1", "0", "0"]);
    let slips = sheet.click("Short names").click("Result slips");
    assert_eq!(slips.texts(".slip bdi").join("-"), first.boards().join("-"));
    slips.click("Round 2").assert_says("Round 2 · ");
    for sheet in [club.home().click("Print"), club.open("print?round=9")] {
        assert_eq!(sheet.texts(".paper h2")[0], "Round 2 pairings");
    }
}

#[test]
fn board_numbers_stop_at_the_boards_that_there_are() {
    let club = Club::start(&trees(12), 3);
    let numbers = || club.open("print/boards").texts(".tent").len();
    assert_eq!(numbers(), 6);

    let form = club.open("settings").form("Save").set("start", "10:00");
    form.set("round-minutes", "30").set("timetable-boards", "4").send().expect(200);

    assert_eq!(numbers(), 4);
    club.pair();
    assert_eq!(numbers(), 4);
}

#[test]
fn an_expired_link_says_that_it_has_expired() {
    let mut club = Club::start(&trees(2), 1);
    let link = club.helper_link();
    club.server.advance(days(1));
    club.server.visitor().open(&link).expect(404).assert_says("has expired");
}

#[test]
fn places_are_provisional_wherever_they_are_shown_while_a_game_is_owed() {
    let club = Club::start(&trees(4), 1);
    club.pair();
    club.home().part(".board", "Ash").press("Owed").expect(200);
    club.play_out();
    let finish = format!("{}/finish", club.path);
    club.teacher.post(&finish, &vec![("settlement".into(), "keep_open".into())]).expect(200);
    let link = club.share();
    let are_provisional = || {
        let public = |page| club.server.visitor().open(&format!("{link}/{page}"));
        let own = ["standings", "print", "print/certificates", "projector", "export"];
        let pages = own.map(|page| club.open(page)).into_iter().chain([club.home()]);
        let pages = pages.chain(["standings", "projector", "projector?reveal=3"].map(public));
        let first = club.server.visitor().open(&link);
        let pages = pages.chain([first.click("Players").click("Elm"), first]);
        pages.map(|page| page.text("main").contains("Provisional")).collect::<Vec<_>>()
    };
    assert_eq!(are_provisional(), [true; 11]);

    club.open("owed").press("Ash").expect(200);

    assert_eq!(are_provisional(), [false; 11]);
}

pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and the rest of a picture, to its IEND";

#[test]
fn certificates_carry_the_groups_logo_and_wording_and_so_does_its_backup() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    let browser = Browser::of(&club.server, "maria");
    let design = club.open("print/certificates").click("Logo and wording");
    let wording = design.form("Save the wording");
    wording.clone().set("title", "Golden Rook").send().expect(200);
    wording.clone().set("signer", &"x".repeat(101)).send().expect(422).assert_says("room for 100");
    wording.set("message", "Well <b>played").send().expect(200);
    let with_logo = design.form("Use this logo").set("signer", "Coach");
    browser.upload(&with_logo, PNG).expect(200);

    let backup = browser.download(&format!("{}/export/backup", club.group().path));
    let other = Server::start();
    let teacher = other.administrator();
    assert!(other.command_on(&["restore"], &backup).status.success());

    // A restore here brings back a logo that has been removed since.
    browser.send(&club.teacher.open(&design.path).form("Remove the logo")).expect(200);
    assert!(club.server.command_on(&["restore"], &backup).status.success());

    for visitor in [&club.teacher, &teacher] {
        let page = visitor.open(&format!("{}/print/certificates", club.path));
        page.assert_says("Coach");
        assert_eq!(page.texts(".overline, .message"), ["Golden Rook", "Well <b>played"]);
        let logo = visitor.open(&page.attributes(".certificate img", "src")[0]);
        assert_eq!((logo.header("content-type"), &logo.bytes[..]), ("image/png", PNG));
    }
}

#[test]
fn a_logo_is_a_small_png_or_jpeg_and_its_removal_can_be_undone() {
    let club = Club::start(&trees(2), 1);
    let browser = Browser::of(&club.server, "maria");
    let design = || club.group().click("Settings").click("Logo and wording");
    let upload = |file: &[u8]| browser.upload(&design().form("Use this logo"), file);
    upload(b"<svg xmlns='http://www.w3.org/2000/svg'/>")
        .expect(422)
        .assert_says("PNG or JPEG picture");
    upload(&[PNG, &[0; 500_000]].concat()).expect(422).assert_says("at most 500 kB");
    upload(&PNG[..20]).expect(422).assert_says("cut short");
    upload(b"\xff\xd8\xff\xe0 a JPEG \xff\xd9").expect(200);

    browser.send(&design().form("Remove the logo")).expect(200);

    assert!(design().texts("img").is_empty());
    let logo = design().press("Undo").attributes("img", "src").remove(0);
    assert_eq!(club.teacher.open(&logo).header("content-type"), "image/jpeg");
}
