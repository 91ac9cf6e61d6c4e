//! A Keizer season in files and on paper.

use crate::{
    files::{
        backups::{back_up, laptop, restore},
        transfers::Browser,
    },
    keizer::{scores, worked_example},
    support::Club,
};

#[test]
fn a_trf_carries_the_season_on_with_club_duty_entered_ahead() {
    let club = worked_example();
    club.open("register").form("Save and pair later").away("Elm", "Away: club duty").send();
    let file = club.open("export/trf").press("Download TRF-2026").expect(200).html;
    assert!(file.contains("092 Individual: Keizer") && file.contains("192 CUSTOM_SWISS"), "{file}");

    let browser = Browser::of(&club.server, "maria");
    let report = browser.upload(&browser.files.form("Import"), file.as_bytes()).expect(200);

    let ours = scores(&club);
    let copy = Club { path: report.click("Open the tournament").path, ..club };
    assert_eq!(scores(&copy), ours);
    let round = copy.pair();
    assert_eq!(round.boards(), ["Fir-Birch", "Cedar-Ash"]);
    assert_eq!(round.part(".byes li", "Elm").text(".badge"), "Club duty");
}

#[test]
fn a_backup_keeps_the_settings_and_the_scores() {
    let club = worked_example();
    club.open("settings").form("Save").set("excused-limit", "0").send().expect(200);
    let (server, browser) = laptop();

    restore(&browser, &back_up(&club.server));

    let teacher = server.visitor();
    teacher.sign_in("maria", crate::support::PASSWORD);
    assert_eq!(scores(&Club { server, teacher, path: club.path.clone() }), scores(&club));
}

#[test]
fn the_wall_chart_and_the_spreadsheet_have_keizer_scores() {
    let club = worked_example();
    let chart = club.open("print/wall-chart").rows(".wall-chart");
    assert_eq!(chart[0][1..5], ["Ash", "2B 11.0", "excused 12.0", "5W 10.0"]);
    let sheet = club.open("export/sheets/standings.csv").html;
    assert!(sheet.contains("Keizer score") && sheet.contains("15.7"), "{sheet}");
}
