//! The limits on sizes, on slow clients and on connections. Those on files are with their readers.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

use crate::support::{Club, Server, trees};

fn names(count: usize) -> String {
    let letter = |place: usize| char::from(b'a' + (place % 26) as u8);
    (0..count)
        .map(|n| format!("Ada Z{}{}{}\n", letter(n / 676), letter(n / 26), letter(n)))
        .collect()
}

fn send(server: &Server, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn status(stream: &mut TcpStream) -> String {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

fn all_until_closed(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_tournament_holds_2000_and_a_group_10000_and_no_more() {
    let club = Club::start(&names(2000), 60);
    let roster = format!("{}/roster", club.group().path);
    let more: Vec<_> = (1..=8000).map(|number| format!("Member {number}")).collect();
    let filled = club.teacher.submit(&roster, &vec![("names".into(), more.join("\n"))]);
    assert_eq!(filled.status, 303);
    let stored = club.server.everything_stored();
    let one_more = vec![("names".into(), "One More".into())];
    for (path, limit) in [(format!("{}/players", club.path), "2000"), (roster, "10000")] {
        let answer = club.teacher.post(&path, &one_more);
        assert!(answer.status >= 400 && answer.text("[role=alert]").contains(limit), "{path}");
    }
    assert_eq!(club.server.everything_stored(), stored);
}

#[test]
fn rounds_and_names_are_refused_one_past_their_limits() {
    let club = Club::start(&trees(4), 60);
    club.open("settings").form("Save").set("rounds", "61").send().expect(422).assert_says("60");
    let longer =
        club.teacher.post(&format!("{}/length", club.path), &vec![("rounds".into(), "61".into())]);
    longer.expect(409).assert_says("at most 60");

    let add = club.open("players").form("Add");
    add.clone().set("names", &"é".repeat(101)).send().expect(422).assert_says("100 characters");
    add.set("names", &"é".repeat(100)).send().expect(200);
}

#[test]
fn a_camp_stops_at_20000_games_and_says_so() {
    let mut camp =
        Club::set_up(|form| form.set("names", &trees(6)).tick("Drop-in").set("boards", "1"));
    camp.home().press("Start play").expect(200);
    camp.server.sql(
        "CREATE TEMP TABLE more AS WITH RECURSIVE n (id) AS
             (SELECT 1001 UNION ALL SELECT id + 1 FROM n WHERE id < 20998)
         SELECT id, (SELECT id FROM tournaments) AS t FROM n;
         INSERT INTO pairings (tournament_id, id, round, board, reason, colors_swapped, started_at, ended_at, unplayed)
             SELECT t, id, 1, 1, '\"by_hand\"', 0, 0, 1, 0 FROM more;
         INSERT INTO games (tournament_id, id, pairing_id, result, owed) SELECT t, id, id, '=', 0 FROM more;
         INSERT INTO seats (tournament_id, round, entry_id, vacated, pairing_id, color)
             SELECT t, 1, 1, id, id, 'white' FROM more UNION ALL SELECT t, 1, 2, id, id, 'black' FROM more;
         UPDATE tournaments SET last_id = 21000"
            .into(),
    );
    camp.server.restart();

    let last = camp.home().part("#boards .board", "").press("Draw");
    assert_eq!(last.boards().len(), 1);
    last.part("#boards .board", "").press("Draw").assert_says("its limit of 20000 games");
    assert_eq!(camp.server.sql("SELECT concat(count(*)) FROM games".into()), ["20000"]);
}

#[test]
fn someone_who_has_not_signed_in_can_send_only_a_little() {
    let club = Club::start(&trees(4), 3);
    for path in ["/login".into(), "/setup".into(), format!("{}/undo", club.helper_link())] {
        let answer = club.server.visitor().request("POST", &path, &[], &"x".repeat(8_001));
        answer.expect(413).assert_says("8 kB without signing in");
    }
    let endless = format!("GET / HTTP/1.1\r\nx-filler: {}", "x".repeat(33_000));
    assert_eq!(status(&mut send(&club.server, &endless)), "431");
}

#[test]
fn a_client_that_goes_silent_is_dropped() {
    let club = Club::start(&trees(4), 3);
    let (server, cookies) = (&club.server, club.teacher.cookies());
    let mut deaf = send(server, &"GET /static/vendor/sortable.min.js HTTP/1.1\r\n\r\n".repeat(500));
    assert_eq!(status(&mut deaf), "200");

    let mute = send(server, "");
    let half_a_header = send(server, "GET /healthz HTTP/1.1\r\nhost: ");
    let half_a_form = send(server, "POST /login HTTP/1.1\r\ncontent-length: 100\r\n\r\nusername=");
    let upload = format!(
        "POST /files/import HTTP/1.1\r\ncookie: {cookies}\r\ncontent-length: 100\r\n\
         content-type: multipart/form-data; boundary=b\r\n\r\n--b\r\n"
    );
    let half_a_file = send(server, &upload);
    club.home().expect(200);

    assert_eq!([mute, half_a_header].map(all_until_closed), ["", ""]);
    for answer in [half_a_form, half_a_file].map(all_until_closed) {
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("The limit is 20 seconds"));
    }
    // Reading would let its answers flow again. Writing blocks until the server hangs up.
    deaf.set_write_timeout(deaf.read_timeout().unwrap()).unwrap();
    let hang_up = io::copy(&mut io::repeat(b'\n'), &mut deaf).unwrap_err();
    assert!(!matches!(hang_up.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{hang_up}");
    let mut heard = Vec::new();
    deaf.read_to_end(&mut heard).ok();
    assert!(1 + String::from_utf8_lossy(&heard).matches("HTTP/1.1 200").count() < 500);
}

/// A server that starts under one of the shell's limits on open files.
#[cfg(unix)]
fn start_under(limit: &str) -> Server {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\"")]);
    shell.arg(crate::support::nextboard().get_program());
    Server::start_by(shell, tempfile::TempDir::new().unwrap())
}

#[cfg(unix)]
#[test]
fn one_connection_too_many_is_told_so_at_once() {
    const ASK: &str = "GET /healthz HTTP/1.1\r\n\r\n";
    let server = start_under("-n 130");
    let mut open: Vec<_> = (0..30).map(|_| send(&server, ASK)).collect();
    assert!(open.iter_mut().all(|stream| status(stream) == "200"));

    let refusal = all_until_closed(send(&server, ASK));

    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("limit of 30 connections"));
    drop(open);
    assert!((0..1000).any(|_| server.visitor().open("/healthz").status == 200));
}

#[cfg(unix)]
#[test]
fn a_hall_of_2000_phones_behind_one_address_trips_no_limit() {
    rlimit::increase_nofile_limit(4_000).unwrap();
    let club = Club::set_up_on(start_under("-S -n 256"), |form| form.set("names", &trees(4)));
    let ask = format!("GET {} HTTP/1.1\r\n\r\n", club.share());
    let mut phones: Vec<_> = (0..2000).map(|_| send(&club.server, &ask)).collect();
    assert!(phones.iter_mut().all(|phone| status(phone) == "200"));

    club.server.visitor().sign_in("maria", crate::support::PASSWORD).expect(200);
    club.pair();
}

#[test]
fn a_long_history_is_paged_and_can_still_be_had_whole() {
    let club = Club::start(&names(400), 3);
    club.pair();
    club.open("register").press("Mark the unfinished games as owed").expect(200);
    club.pair();

    let newest = club.open("history");

    assert_eq!(newest.texts("section h3"), ["Round 2"]);
    assert_eq!(newest.texts("[aria-label=Pages] a")[..2], ["Round 2", "Round 1"]);
    assert_eq!(newest.click("Next page").texts("section h3"), ["Round 1"]);
    assert_eq!(newest.click("Every round on one page").texts("section h3"), ["Round 2", "Round 1"]);
}
