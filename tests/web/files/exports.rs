use crate::files::backups::{back_up, laptop, restore};
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::{
    files::transfers::{Browser, text},
    support::{Club, Form, Page},
};

fn after_one_round() -> Club {
    let club = Club::start("Zoë Lefèvre\n=1+1\nAmara Okafor\nFinn Doyle\nBo", 3);
    club.pair();
    club.win(&["Zoë"]);
    club.draw(&["Finn"]);
    club
}

#[test]
fn spreadsheets_keep_names_as_text_and_points_as_numbers() {
    let club = after_one_round();
    let browser = Browser::of(&club.server, "maria");
    let file = |name: &str| browser.download(&format!("{}/export/sheets/{name}", club.path));
    assert_eq!(
        text(file("games.csv")),
        "\u{feff}Round,Board,White,Black,Result,White points,Black points\n\
         1,1,Zoë Lefèvre,Amara Okafor,White won,1,0\n1,2,Finn Doyle,'=1+1,Draw,0.5,0.5\n1,,Bo,,Bye,1,\n"
    );
    let mut workbook = Xlsx::new(Cursor::new(file("workbook.xlsx"))).unwrap();
    assert_eq!(workbook.sheet_names(), ["Standings", "Games", "Crosstable", "Roster"]);
    for sheet in workbook.sheet_names() {
        let cells = workbook.worksheet_range(&sheet).unwrap();
        assert!(cells.cells().any(|(_, _, cell)| *cell == Data::String("=1+1".into())), "{sheet}");
        assert!(workbook.worksheet_formula(&sheet).unwrap().is_empty());
        assert!(text(file(&format!("{sheet}.csv"))).contains("'=1+1"));
    }
    assert_eq!(workbook.worksheet_range("Standings").unwrap()[(3, 3)], Data::Float(0.5));
}

#[test]
fn a_typed_title_cannot_break_out_of_the_file_name() {
    let club = Club::set_up(|form| form.set("names", "Ash\nBirch").set("name", "../Zoë\"; x=\\"));
    assert_eq!(
        club.open("export").click("Games").header("content-disposition"),
        "attachment; filename=\"Zo_-x-games.csv\"; filename*=UTF-8''Zo%C3%AB-x-games.csv"
    );
}

#[test]
fn the_newsletter_has_short_names_until_asked() {
    let page = after_one_round().open("export");
    page.assert_says("Zoë L., 1 point").assert_says("Zoë L. beat Amara O.");
    assert!(!page.html.contains("Lefèvre"));
}

fn filled_in(ecf_page: Page) -> Form {
    let fields =
        ["event-code", "club-code", "officer", "officer-address", "treasurer", "treasurer-address"];
    fields
        .iter()
        .fold(ecf_page.form("Download").set("minutes", "15"), |form, field| form.set(field, "X1X1"))
}

#[test]
fn the_ecf_file_waits_for_what_is_missing() {
    let club = after_one_round();
    let page = club.open("export").click("ECF results file");
    page.assert_says("The first and last day").assert_says("an ECF code for 4 more players");
    page.press("Download").expect(422);
    let details = page.press("Set the dates").form("Save").set("first-day", "2026-09-05");
    details.clone().set("last-day", "2026-09-04").send().assert_says("before the first");
    let form = filled_in(details.set("last-day", "2026-09-06").send());

    let file = form.send().expect(200);

    assert!(file.header("content-disposition").contains("X1X101.txt"));
    assert!(file.html.contains("#EVENT DATE=05/09/2026\r\n#FINAL RESULT DATE=06/09/2026"));
    assert_eq!(file.html.matches("#PIN1=").count(), 2);
}

#[test]
fn a_double_swiss_goes_out_with_both_games_and_its_own_results() {
    let club = Club::set_up(|form| form.set("names", "Ash\nBirch\nCedar").tick("Double Swiss"));
    club.pair().press("½–0").part(".playing", "").press("Draw").expect(200);
    let days = club.open("export/event").form("Save").set("first-day", "2026-09-05");
    days.set("last-day", "2026-09-05").send().expect(200);

    let games = club.open("export").click("Games").html;
    let rows =
        "1,1,Ash,Birch,Half to White only,0.5,0\n1,1,Birch,Ash,Draw,0.5,0.5\n1,,Cedar,,Bye,1.5,\n";
    assert!(games.ends_with(rows), "{games}");
    let trf = club.open("export/trf").press("Download TRF-16").html;
    for part in ["192 FIDE_DOUBLESWISS", "2 w =     2 b =", "1 b 0     1 w =", "- U  0000 - H"] {
        assert!(trf.contains(part), "{trf}");
    }
    let ecf = filled_in(club.open("export/ecf")).send().expect(200).html;
    assert_eq!(ecf.matches("#SCORE=").count(), 1, "½–0 has no code");
}

#[test]
fn drop_in_games_are_fitted_into_rounds_or_given_dates() {
    let camp = Club::set_up(|form| {
        form.set("names", "Ash\nBirch\nCedar").tick("Drop-in").set("boards", "1")
    });
    camp.home().press("Start play").expect(200);
    camp.win(&["Ash", "Cedar"]);
    camp.open("export/event")
        .form("Save")
        .set("first-day", "2026-09-05")
        .set("last-day", "2026-09-05")
        .send();

    let page = camp.open("export/trf");
    page.assert_says("Drop-in games are fitted into rounds");
    let table =
        nextboard::files::trf::read(page.press("Download TRF-16").html.as_bytes()).unwrap().table;
    assert_eq!(
        table.seeds().map(|seed| table.points(seed).decimal()).collect::<Vec<_>>(),
        ["1", "0", "1"]
    );

    let file = filled_in(camp.open("export/ecf")).send().expect(200).html;
    assert!(file.contains("#OTHER RESULTS=") && !file.contains("#ROUND"));
    assert_eq!(file.matches("#GAME DATE=").count(), 2);
}

#[test]
fn the_ecf_form_survives_setting_the_dates_a_stale_tab_and_a_backup() {
    let club = after_one_round();
    let stale = club.open("export/ecf").form("Download");
    let form = club.open("export/ecf").form("Set the dates").set("officer", "Pat Hill");
    let refused = form.clone().set("club-code", "Our club").send().expect(422);
    refused.assert_says("four letters or digits");
    let dates = form.set("club-code", "7att").send().form("Save");

    let back = dates.set("first-day", "2026-09-05").send();
    stale.set("treasurer", "Sam Dale").send().expect(422);

    assert_eq!(back.form("Download").value("officer"), "Pat Hill");
    let (_server, browser) = laptop();
    let moved = restore(&browser, &back_up(&club.server)).click("Autumn Swiss");
    let kept = moved.click("Settings").click("Export").click("ECF results file").form("Download");
    let values = ["club-code", "officer", "treasurer"].map(|name| kept.value(name));
    assert_eq!(values, ["7ATT", "Pat Hill", "Sam Dale"]);
}

#[test]
fn a_stale_event_form_changes_only_what_was_edited() {
    let club = after_one_round();
    let form = club.open("export/event").form("Save");
    form.clone().set("venue", "The hall").set("ratings", "fide").send().expect(200);
    form.clone().set("federation", "Wales").send().expect(422).assert_says("three letters");
    form.set("federation", "wls").send().expect(200);
    let form = club.open("export/event").form("Save");
    let values = ["venue", "ratings", "federation"].map(|name| form.value(name));
    assert_eq!(values, ["The hall", "fide", "WLS"]);
}

#[test]
fn the_ecf_page_warns_of_respelt_names_and_the_file_has_no_erased_player() {
    let club = after_one_round();
    let found = club.teacher.open("/privacy").form("Find").set("name", "Finn Doyle").send();
    found.press("Erase").press("Erase for good").expect(200);
    let days = club.open("export/event").form("Save").set("first-day", "2026-09-05");
    days.set("last-day", "2026-09-05").send().expect(200);

    let page = club.open("export/ecf");

    page.assert_says("Zoë Lefèvre as “Lefevre, Zoe”").assert_says("leaves out 1 game");
    let file = filled_in(page).send().expect(200).html;
    assert!(!file.contains("Erased") && file.matches("#PIN=").count() == 2, "{file}");
}
