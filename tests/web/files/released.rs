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

use super::{
    backups::{assert_holds, back_up, unpacked},
    every_feature, schema,
};
use crate::support::{PASSWORD, Server, Sitemap, Visitor, nextboard, sql_on};

const DATABASE: &str = "nextboard.db";
const BACKUP: &str = "backup.nextboard";
/// Each tournament's games and standings, as that release exported them.
const RESULTS: &str = "results.txt";
/// Release 0.1.0 had no such tables.
const GROUP_TABLES: &str = "group-tables.txt";

/// Release 0.1.0 had this many, and each fixture's first group has a tournament in every one.
const FIRST_FORMATS: usize = 9;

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

    let lines =
        |reader: &Visitor, path: &str| reader.open(&format!("{path}/log")).texts(".log li").len();
    let mut shared = 0;
    for path in assert_is_whole(&server, &teacher, release) {
        let before = lines(&teacher, &path);
        teacher.open(&path).press("Undo").expect(200);
        assert_eq!(lines(&teacher, &path), before + 1, "{path}");
        shared += usize::from(lines(&colleague, &path) == before + 1);
    }
    assert!(shared >= FIRST_FORMATS, "the colleague still has Year 5's tournaments");
    teacher.open("/bin").press("Restore").expect(200).assert_says("Deleted Cup");
}

/// Returns the tournaments' paths.
fn assert_is_whole(server: &Server, teacher: &Visitor, release: &Path) -> Vec<String> {
    let (then, now) = (backup_in(release), unpacked(&back_up(server)));
    let now: Value = serde_json::from_str(&now).unwrap();
    assert_holds(&now["groups"], &then["groups"]);
    assert_holds(&now["tournaments"], &then["tournaments"]);
    assert_eq!(results(teacher, &then), fs::read_to_string(release.join(RESULTS)).unwrap());

    if !release.ends_with("0.1.0") {
        let tables = fs::read_to_string(release.join(GROUP_TABLES)).unwrap();
        assert_eq!(group_tables(teacher, &then), tables);
    }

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
    assert!(paths.len() >= FIRST_FORMATS && paths.iter().all(|path| reached.contains(path)));
    paths
}

fn results(teacher: &Visitor, backup: &Value) -> String {
    let sheets = backup["tournaments"].as_array().unwrap().iter().flat_map(|tournament| {
        let id = tournament["id"].as_str().unwrap();
        ["games", "standings"].map(|sheet| format!("/tournaments/{id}/export/sheets/{sheet}.csv"))
    });
    download(teacher, sheets)
}

/// The tables that a group works out from all its games, as that release exported them.
fn group_tables(teacher: &Visitor, backup: &Value) -> String {
    let tables = backup["groups"].as_array().unwrap().iter().flat_map(|group| {
        let id = group["id"].as_str().unwrap();
        ["ratings", "season", "attendance"].map(|table| format!("/groups/{id}/tables/{table}/csv"))
    });
    download(teacher, tables)
}

fn download(teacher: &Visitor, paths: impl Iterator<Item = String>) -> String {
    paths.map(|path| teacher.open(&path).expect(200).html.replace('\u{feff}', "\n")).collect()
}

fn write_fixture(folder: &Path) {
    let mut club = every_feature::school();
    assert_eq!(schema::empty_tables(&club.server), [""; 0], "a feature is not in the fixture");
    fs::create_dir(folder).unwrap();
    fs::write(folder.join(BACKUP), back_up(&club.server)).unwrap();
    fs::write(folder.join(RESULTS), results(&club.teacher, &backup_in(folder))).unwrap();
    fs::write(folder.join(GROUP_TABLES), group_tables(&club.teacher, &backup_in(folder))).unwrap();
    club.server.stop();
    club.server.sql("DELETE FROM sign_ins; VACUUM".into());
    fs::copy(club.server.folder().join(DATABASE), folder.join(DATABASE)).unwrap();
}
