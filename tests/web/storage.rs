//! What stops the server from starting, and how it stops. A full disk is in `tests/browser/hosting`.

use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, Mutex},
};

use tempfile::TempDir;

use crate::support::{Club, Server, Visitor, days, nextboard, trees};

/// A stopped server's data, all in the one file.
fn stopped_club() -> Club {
    let mut club = Club::start(&trees(12), 5);
    club.play_rounds(2);
    club.server.stop();
    club.server.sql("VACUUM".into());
    club
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match fs::read(&path) {
        // SQLite makes these two on opening a file, and they hold no data.
        Ok(_) if path.ends_with("nextboard.db-shm") => BTreeMap::new(),
        Ok(bytes) if path.ends_with("nextboard.db-wal") && bytes.is_empty() => BTreeMap::new(),
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => files(&path),
    };
    paths.flat_map(read).collect()
}

/// What it says on refusing to start, having checked that it changed nothing.
#[track_caller]
fn refusal(mut command: Command, folder: &Path, listen: &str) -> String {
    let before = files(folder);
    command.args(["--listen", listen, "--data"]).arg(folder);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_started = server.stdout.take().unwrap().read(&mut [0]).unwrap() > 0;
    if has_started {
        server.kill().unwrap();
    }
    let output = server.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(files(folder) == before, "the data folder was changed");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_port_in_use_suggests_another() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let said = refusal(nextboard(), folder.path(), server.address());
    assert!(said.contains("is in use") && said.contains("--listen 127.0.0.1:"), "{said}");
}

#[test]
fn a_database_from_a_newer_version_is_left_alone() {
    let club = stopped_club();
    club.server.sql("INSERT INTO _sqlx_migrations VALUES (9999, '', 0, 1, x'', 0)".into());
    let said = refusal(nextboard(), club.server.folder(), "127.0.0.1:0");
    assert!(
        said.contains("written by a newer Nextboard") && said.contains("Install that version"),
        "{said}"
    );
}

#[test]
fn a_damaged_database_is_left_alone_and_the_advice_works() {
    let mut club = stopped_club();
    let standings_before = {
        fs::remove_dir_all(club.server.folder().join("snapshots")).unwrap();
        club.server.restart();
        let standings = club.standings();
        club.server.stop();
        club.server.sql("VACUUM".into());
        standings
    };
    let file = club.server.folder().join("nextboard.db");
    let whole = fs::read(&file).unwrap();
    let mut scribbled = whole.clone();
    scribbled[whole.len() / 2..][..8192].fill(0xa5);
    for damaged in [&scribbled, &whole[..whole.len() / 2], &whole[100..], &[]] {
        fs::write(&file, damaged).unwrap();
        let said = refusal(nextboard(), club.server.folder(), "127.0.0.1:0");
        assert!(
            said.contains("database is damaged") && said.contains("snapshots folder"),
            "{said}"
        );
    }

    let latest = files(&club.server.folder().join("snapshots")).pop_last().unwrap().0;
    fs::copy(latest, file).unwrap();
    club.server.restart();
    assert_eq!(club.standings(), standings_before);
}

#[test]
fn a_database_that_has_gone_is_not_replaced_in_silence() {
    let mut club = stopped_club();
    fs::remove_file(club.server.folder().join("nextboard.db")).unwrap();
    club.server.restart();
    assert!(club.server.log().contains("copy the snapshots folder somewhere safe"));
}

#[test]
fn the_health_command_tells_a_running_server_from_a_stopped_one() {
    let health =
        |address: &str| nextboard().args(["health", "--listen", address]).output().unwrap();
    assert_eq!(health(Server::start().address()).stdout, b"ok\n");

    // A port that is held but not listened on refuses as a stopped server's does, and stays ours.
    let stopped = tokio::net::TcpSocket::new_v4().unwrap();
    stopped.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    assert_eq!(health(&stopped.local_addr().unwrap().to_string()).status.code(), Some(1));
}

#[test]
fn one_start_with_the_clock_a_year_ahead_deletes_nothing() {
    let mut club = Club::start(&trees(4), 3);
    club.play_rounds(1);
    club.open("settings").press("Delete this tournament");
    for _ in 0..4 {
        club.server.advance(days(1));
        club.server.restart();
    }
    let snapshots = |server: &Server| files(&server.folder().join("snapshots")).len();
    let kept = "SELECT 'tournament' FROM tournaments UNION SELECT 'sign-in' FROM sign_ins \
                UNION SELECT 'undo' FROM changes WHERE patch IS NOT NULL";

    club.server.advance(days(365));
    club.server.restart();
    club.server.restart();
    assert_eq!((club.server.sql(kept.into()).len(), snapshots(&club.server)), (3, 6));

    club.server.advance(days(1));
    club.server.restart();
    assert_eq!((club.server.sql(kept.into()).len(), snapshots(&club.server)), (0, 3));
}

#[test]
fn what_a_wrong_clock_dated_in_the_future_is_not_kept_until_then() {
    let mut club = Club::start(&trees(4), 3);
    let today = club.teacher.clone();
    club.server.advance(days(365));
    club.teacher = club.server.visitor();
    club.teacher.sign_in("maria", crate::support::PASSWORD).expect(200);
    club.open("settings").press("Delete this tournament");
    club.server.set_back(days(365));
    club.server.restart();
    today.open("/bin").assert_says("deleted 21 Sep 2026");
}

#[test]
fn a_mistyped_time_zone_is_reported() {
    let server = Server::start();
    let said = |zone: &str| {
        let mut command = nextboard();
        command.args(["user", "list", "--data"]).arg(server.folder()).env("TZ", zone);
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    assert!(said("Europe/Londn").contains("“Europe/Londn”, which is not a time zone"));
    assert_eq!(said("Europe/London"), "");
}

#[test]
fn an_empty_variable_counts_as_unset() {
    for words in [&[][..], &["serve"]] {
        let mut command = nextboard();
        for name in ["BASE_URL", "TRUSTED_PROXY", "NO_BROWSER", "VERBOSE"] {
            command.env(format!("NEXTBOARD_{name}"), "");
        }
        command.args(words);
        Server::start_by(command, TempDir::new().unwrap()).visitor().open("/healthz").expect(200);
    }
}

#[test]
fn commands_that_start_together_on_a_new_folder_all_succeed() {
    let folder = TempDir::new().unwrap();
    let start = |_| {
        let mut command = nextboard();
        command.args(["import", "tests/fixtures/trf/worked_example.trf", "--data"]);
        command.arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for command in (0..8).map(start).collect::<Vec<_>>() {
        let output = command.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn the_demo_leaves_the_real_servers_cookies_alone() {
    let mut command = nextboard();
    command.args(["demo", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped());
    let mut demo = command.spawn().unwrap();
    let lines = BufReader::new(demo.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let banner = lines.take_while(|line| !line.contains("Ctrl+C")).collect::<Vec<_>>().join(" ");
    let after = |words| banner.split(words).nth(1).unwrap().split(' ').next().unwrap().to_owned();
    let visitor = Visitor::new(Arc::new(Mutex::new(Some(after("running at ")))));

    let home = visitor.sign_in(&after("Sign in as "), &after("with the password "));

    demo.kill().and_then(|()| demo.wait()).unwrap();
    assert_eq!((home.status, home.path.as_str()), (200, "/"));
    assert!(visitor.cookies().split("; ").all(|cookie| cookie.contains("-demo=")));
}

#[test]
fn the_set_up_token_signs_nobody_in_to_a_real_server() {
    let server = Server::start();
    let link = server.setup_path().unwrap().to_owned();
    let (_, token) = link.split_once("token=").unwrap();
    server.organiser(&server.administrator(), "demo");

    let page = server.visitor().open(&format!("/login?key={token}"));

    assert!(page.path.starts_with("/login"), "{}", page.path);
}

#[cfg(unix)]
mod on_unix {
    use std::{
        io::Write,
        net::TcpStream,
        os::unix::{
            fs::{MetadataExt, PermissionsExt},
            process::CommandExt,
        },
    };

    use super::*;

    const NOBODY: u32 = 65534;

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn a_folder_or_a_file_that_cannot_be_written_is_named() {
        let (club, elsewhere) = (stopped_club(), TempDir::new().unwrap());
        let (folder, file) = (club.server.folder(), club.server.folder().join("nextboard.db"));
        // Root may write anywhere, and another user may not reach the build folder.
        let (is_root, copy) =
            (file.metadata().unwrap().uid() == 0, elsewhere.path().join("nextboard"));
        set_mode(elsewhere.path(), 0o755);
        assert!(
            Command::new("cp")
                .arg(nextboard().get_program())
                .arg(&copy)
                .status()
                .unwrap()
                .success()
        );
        for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o444)] {
            set_mode(folder, folder_mode);
            set_mode(&file, file_mode);
            let mut command = Command::new(&copy);
            if is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            let said = refusal(command, folder, "127.0.0.1:0");
            assert!(
                said.contains(file.to_str().unwrap()) && said.contains("not allowed to write"),
                "{said}"
            );
        }

        set_mode(&file, 0o666);
        set_mode(elsewhere.path(), 0o555);
        let mut command = Command::new(&copy);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.arg("backup").arg(elsewhere.path().join("school.nextboard")).arg("--data");
        let said = String::from_utf8(command.arg(folder).output().unwrap().stderr).unwrap();
        set_mode(elsewhere.path(), 0o755);
        assert!(said.ends_with("school.nextboard: permission denied\n"), "{said}");
    }

    #[test]
    fn a_signal_stops_it_cleanly_with_pages_open_and_a_request_stalled() {
        for signal in ["-TERM", "-INT"] {
            let mut club = Club::start(&trees(4), 3);
            club.play_rounds(1);
            let (link, standings) = (club.share(), club.standings());
            let connect = |request: &str| {
                let mut stream = TcpStream::connect(club.server.address()).unwrap();
                stream.write_all(request.as_bytes()).unwrap();
                stream
            };
            let _stalled = connect("POST /login HTTP/1.1\r\ncontent-length: 100\r\n\r\nusername=");
            let mut phones: Vec<_> =
                (0..20).map(|_| connect(&format!("GET {link} HTTP/1.1\r\n\r\n"))).collect();
            phones.iter_mut().for_each(|phone| phone.read_exact(&mut [0; 12]).unwrap());

            Command::new("kill")
                .args([signal, &club.server.process.id().to_string()])
                .status()
                .unwrap();

            assert!(club.server.process.wait().unwrap().success());
            assert!(!club.server.folder().join("nextboard.db-wal").exists());
            assert!(!club.server.log().contains("ERROR"));
            club.server.restart();
            assert_eq!(club.standings(), standings);
        }
    }
}
