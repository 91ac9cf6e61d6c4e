//! What users stored with a release opens whole in this version. Each folder in
//! `tests/fixtures/released` was written by one, and must never be written afresh.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use nextboard::files::backup::Archive;
use serde_json::Value;
use tempfile::TempDir;

use super::backups::{assert_holds, back_up, unpacked};
use crate::support::{Club, PASSWORD, Server, Sitemap, Visitor, nextboard, sql_on};

const DATABASE: &str = "nextboard.db";
const BACKUP: &str = "backup.nextboard";
/// Each tournament's games and standings, as that release exported them.
const RESULTS: &str = "results.txt";

const CLASS: &str = "Ash Alder 140\nBirch Brook 125\nCedar Cole 110\nÉlm Éden 95\nFir Ford 80\nOak Owen\nHazel Hart";
/// The name, the format and the pairing system.
const EVENTS: [[&str; 3]; 9] = [
    ["Dutch", "swiss", "dutch"],
    ["Baku", "swiss", "dutch"],
    ["Burstein", "swiss", "burstein"],
    ["Double Swiss", "swiss", "double_swiss"],
    ["All-play-all", "round_robin", "dutch"],
    ["Double all-play-all", "double_round_robin", "dutch"],
    ["Knockout", "knockout", "dutch"],
    ["Double elimination", "double_elimination", "dutch"],
    ["Drop-in", "drop_in", "dutch"],
];

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir("tests/fixtures/released").unwrap();
    let releases: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

#[test]
fn each_released_database_opens_whole() {
    releases().iter().for_each(|release| database_opens_whole(release));
}

#[test]
fn entries_from_before_they_had_labels_get_their_members() {
    let release = Path::new("tests/fixtures/released/0.1.0");
    let migrated = Server::start_by(nextboard(), copy_of(release));
    let restored = Server::start();
    restored.administrator();
    restored.command(&["restore", release.join(BACKUP).to_str().unwrap()], "");
    for server in [migrated, restored] {
        let labels = "SELECT DISTINCT labels FROM entries WHERE given_name = 'Ash' \
                      AND tournament_id IN (SELECT id FROM tournaments WHERE deleted_at IS NULL)";
        assert_eq!(server.sql(labels.into()), [r#"["Year 6"]"#]);
    }
}

#[test]
fn each_released_backup_restores_whole() {
    for release in releases() {
        let server = Server::start();
        let teacher = server.administrator();
        let restored = server.command(&["restore", release.join(BACKUP).to_str().unwrap()], "");
        assert!(restored.status.success());
        assert_is_whole(&server, &teacher, &release);
    }
}

/// `NEW_RELEASE=tests/fixtures/released/VERSION cargo test todays_formats` makes that fixture.
#[test]
fn todays_formats_extend_this_versions_fixture() {
    let scratch = TempDir::new().unwrap();
    let today = std::env::var_os("NEW_RELEASE").map_or(scratch.path().join("today"), PathBuf::from);
    write_fixture(&today);

    let formats = |release: &Path| {
        let schema = "SELECT concat(version, ' ', hex(checksum)) FROM _sqlx_migrations";
        (sql_on(copy_of(release).path(), schema.into()), backup_in(release)["version"].clone())
    };
    let released = Path::new("tests/fixtures/released").join(env!("CARGO_PKG_VERSION"));
    assert!(released.is_dir(), "this version has no fixture");
    let ((migrations_then, version_then), (migrations, version)) =
        (formats(&released), formats(&today));
    assert!(migrations.starts_with(&migrations_then) && version.as_u64() >= version_then.as_u64());
}

fn backup_in(release: &Path) -> Value {
    serde_json::from_str(&unpacked(&fs::read(release.join(BACKUP)).unwrap())).unwrap()
}

fn copy_of(release: &Path) -> TempDir {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(DATABASE), fs::read(release.join(DATABASE)).unwrap()).unwrap();
    data
}

fn database_opens_whole(release: &Path) {
    // The clock goes back to when it was written, as the bin and Undo are emptied after 30 days.
    let written = Archive::read(&fs::read(release.join(BACKUP)).unwrap()).unwrap().made_at;
    let written = Timestamp::from_second(written).unwrap();
    let server = Server::start_at(written, nextboard(), copy_of(release));
    let [teacher, colleague] = ["maria", "ben"].map(|username| {
        let visitor = server.visitor();
        visitor.sign_in(username, PASSWORD).expect(200).assert_says("Year 5");
        visitor
    });

    for path in assert_is_whole(&server, &teacher, release) {
        let before = teacher.open(&format!("{path}/log")).texts(".log li").len();
        teacher.open(&path).press("Undo").expect(200);
        assert_eq!(colleague.open(&format!("{path}/log")).texts(".log li").len(), before + 1);
    }
    teacher.open("/bin").press("Restore").expect(200).assert_says("Deleted Cup");
}

/// Returns the tournaments' paths.
fn assert_is_whole(server: &Server, teacher: &Visitor, release: &Path) -> Vec<String> {
    let (then, now) = (backup_in(release), unpacked(&back_up(server)));
    let now: Value = serde_json::from_str(&now).unwrap();
    assert_holds(&now["groups"], &then["groups"]);
    assert_holds(&now["tournaments"], &then["tournaments"]);
    assert_eq!(results(teacher, &then), fs::read_to_string(release.join(RESULTS)).unwrap());

    let (mut paths, mut map) = (Vec::new(), Sitemap::default());
    for tournament in then["tournaments"].as_array().unwrap() {
        let link = format!("/t/{}/standings", tournament["public_token"].as_str().unwrap());
        let standings = server.visitor().open(&link).expect(200);
        assert!(standings.rows(".standings").len() >= 2);
        if tournament["play"]["settings"]["name"] == "Dutch" {
            standings.assert_says(
                "Progressive score, Sonneborn-Berger and Games with Black, in that order",
            );
        }
        paths.push(format!("/tournaments/{}", tournament["id"].as_str().unwrap()));
    }
    map.walk_one_of_each_kind(teacher, "/");
    let reached: BTreeSet<_> = map.pages.keys().collect();
    assert!(paths.len() >= EVENTS.len() && paths.iter().all(|path| reached.contains(path)));
    paths
}

fn results(teacher: &Visitor, backup: &Value) -> String {
    let sheets = backup["tournaments"].as_array().unwrap().iter().flat_map(|tournament| {
        let id = tournament["id"].as_str().unwrap();
        ["games", "standings"].map(|sheet| format!("/tournaments/{id}/export/sheets/{sheet}.csv"))
    });
    sheets.map(|path| teacher.open(&path).expect(200).html.replace('\u{feff}', "\n")).collect()
}

fn write_fixture(folder: &Path) {
    let mut club = Club::set_up(|form| form.set("names", CLASS).set("name", "Deleted Cup"));
    club.colleague();
    club.avoid(&["Ash Alder", "Hazel Hart"], "If possible");
    let member = club.group().click("Roster").click("Ash Alder").form("Save");
    member.set("labels", "Year 6").set("ecf", "900001L").send().expect(200);
    let new = club.group().click("New tournament").path;
    club.open("settings").press("Delete").expect(200);

    for [name, format, system] in EVENTS {
        let form = club.teacher.open(&new).form("Create tournament").set("rounds", "4");
        let form = form.set("name", name).set("format", format).set("system", system);
        club.path = if name == "Baku" { form.tick("Baku") } else { form }.send().expect(200).path;
        if name == "Dutch" {
            club.choose_tie_breaks(&["PS", "SB", "BPG"]);
        }
        club.share();
        club.helper_link();
        match format {
            "swiss" => {
                club.pair();
                score(&club, usize::MAX);
                club.register().away("Fir Ford", "owes").away("Oak Owen", "half-point").send();
                score(&club, usize::MAX);
                club.pair()
            }
            "drop_in" => club.home().press("Start play"),
            _ => club.teacher.post(&format!("{}/schedule", club.path), &Vec::new()),
        };
        score(&club, 2);
        if format == "drop_in" {
            // Or else games would start by themselves as the fixture aged.
            club.home().press("Pause").expect(200);
        }
    }

    let form = club.teacher.open(&new).form("Create tournament");
    club.path = form.set("name", "Finished").set("rounds", "1").send().expect(200).path;
    club.share();
    club.pair();
    score(&club, usize::MAX);
    let page = club.home().press("Finish").click("Play a playoff").click("Top 2");
    let form = page.form("Start the playoff");
    let places_left = 2 - page.texts("#through-already li").len();
    let through = page.attributes("input[name=through]", "value").into_iter().take(places_left);
    let fields =
        form.fields.iter().cloned().chain(through.map(|id| ("through".into(), id))).collect();
    club.path = club.teacher.post(&form.action, &fields).expect(200).path;
    score(&club, 1);

    fs::create_dir(folder).unwrap();
    fs::write(folder.join(BACKUP), back_up(&club.server)).unwrap();
    fs::write(folder.join(RESULTS), results(&club.teacher, &backup_in(folder))).unwrap();
    club.server.stop();
    club.server.sql("DELETE FROM sign_ins; VACUUM".into());
    fs::copy(club.server.folder().join(DATABASE), folder.join(DATABASE)).unwrap();
}

/// Up to that many games, as wins for Black, draws and wins for White in turn.
fn score(club: &Club, most: usize) {
    for side in [".black .name", "button.draw", ".white .name"].into_iter().cycle().take(most) {
        let page = club.home();
        if page.texts(".board.playing").is_empty() {
            break;
        }
        let board = page.part(".board.playing", "");
        board.press(&board.text(side)).expect(200);
    }
}
