//! Handing over, and erasing, what is held about one child.

use std::{fs, io::Cursor};

use calamine::{Reader, Xlsx};

use crate::support::{Club, Form, Page, Server, Sitemap};

const CHILD: &str = "Quilla Xanthos";
const CLASS: &str = "Amara Okafor 120\nQuilla Xanthos 110\nFinn Doyle 100\nPriya Shah 90\nLeo Marsh 80\nTom Reed 70";
const ECF_CODE: &str = "900001L";

fn find(club: &Club, name: &str) -> Page {
    club.teacher
        .open("/")
        .click("Export or erase")
        .form("Find")
        .set("name", name)
        .send()
        .expect(200)
}

fn new_tournament(club: &Club, name: &str, players: &str) -> Form {
    club.teacher
        .open("/tournaments/new")
        .form("Create tournament")
        .set("name", name)
        .set("names", players)
}

/// She is on a roster and in a Swiss, in a tournament in the bin, in a camp with no group, and
/// was removed from a fourth.
fn school() -> Club {
    let mut club = Club::start(CLASS, 4);
    let swiss = club.path.clone();
    let member = club.group().click("Roster").click(CHILD).form("Save");
    member.set("labels", "Nut allergy").set("ecf", ECF_CODE).send().expect(200);
    club.player(CHILD).form("Save").set("ecf", ECF_CODE).send().expect(200);
    club.avoid(&[CHILD, "Leo Marsh"], "Never");
    club.play_rounds(1);
    club.register().away(CHILD, "half-point").send().expect(200);
    club.play_out();
    club.play_rounds(1);

    let form = club.group().click("New tournament").form("Create tournament");
    club.path = form.set("name", "Old Cup").send().path;
    club.play_rounds(1);
    club.open("settings").press("Delete").expect(200);
    let camp = new_tournament(&club, "Camp", CLASS).tick("Drop-in").send();
    camp.press("Start play").part("#boards .board", CHILD).press(CHILD).expect(200);
    club.path = new_tournament(&club, "Blitz", CLASS).send().path;
    club.player(CHILD).press("Remove altogether").expect(200);
    club.path = swiss;
    club
}

#[test]
fn the_search_finds_her_everywhere_and_nobody_else_can() {
    let club = school();
    let mut places = find(&club, "xanthos, QUILLA").texts("#records label small");
    places.sort();
    assert_eq!(
        places,
        [
            "Blitz, kept only for Undo",
            "Camp",
            "Year 5’s roster, Autumn Swiss and Old Cup (in the bin)"
        ]
    );
    find(&club, "Quil").press("Erase").expect(422).assert_says("Tick at least one");

    let eve = club.server.organiser(&club.teacher, "eve");
    eve.open("/privacy").form("Find").set("name", CHILD).send().assert_says("Nothing is held");
    for button in ["Download", "Erase"] {
        let form = find(&club, CHILD).form(button);
        eve.post(&form.action, &form.fields).expect(404);
    }
}

#[test]
fn the_export_has_all_of_hers_and_no_other_childs_full_name() {
    let club = school();
    let file = find(&club, CHILD).press("Download").expect(200);
    assert!(file.header("content-disposition").contains("Quilla-Xanthos.xlsx"));
    let sheet =
        Xlsx::new(Cursor::new(file.bytes)).unwrap().worksheet_range("Everything held").unwrap();
    let rows: Vec<_> =
        sheet.rows().map(|row| format!("{} | {} | {}", row[0], row[1], row[2])).collect();
    let all = rows.join("\n");
    for held in [
        "Year 5’s roster | Labels | Nut allergy",
        "Year 5’s roster | ECF code | 900001L",
        "Year 5’s roster | Never plays | Leo M.",
        "Autumn Swiss | Grade or rating | 110",
        "Autumn Swiss | Round 2 | Half-point bye (½ point)",
        "Autumn Swiss | Register for round 2 | Away, with a half-point bye",
        "Autumn Swiss | Reason for a pairing, round 3 | ",
        "| Changed the details of Quilla Xanthos",
        "Old Cup (in the bin) | Round 1 | ",
        "Camp | Game 1 | Won, as ",
        "Blitz, kept only for Undo | Family name | Xanthos",
    ] {
        assert!(all.contains(held), "no “{held}” in:\n{all}");
    }
    assert!(rows.iter().filter(|row| row.contains("| Log, ")).all(|row| row.contains(CHILD)));
    assert!(
        ["Okafor", "Doyle", "Shah", "Marsh", "Reed"].iter().all(|name| !all.contains(name)),
        "{all}"
    );
}

#[test]
fn erasing_leaves_no_trace_and_changes_nobody_elses_figures() {
    let mut club = school();
    let link = club.share();
    fs::remove_dir_all(club.server.folder().join("snapshots")).unwrap();
    club.server.restart();
    let others = |club: &Club| {
        let mut rows = club.standings();
        rows.retain(|row| !row[1].starts_with(CHILD) && !row[1].starts_with("Erased player"));
        rows
    };
    let before = others(&club);
    club.server.visitor().open(&format!("{link}/standings")).assert_says("Quilla X.");

    let question = find(&club, CHILD).press("Erase");
    assert!(club.server.everything_stored().concat().contains("Xanthos"));
    let answer = question.press("Erase for good").expect(200);

    assert_eq!(answer.texts("#snapshots li"), ["2026-09-21.db until 28 Sep 2026"]);
    assert_eq!((others(&club), before.len()), (before.clone(), 5));
    for file in ["nextboard.db", "nextboard.db-wal"] {
        let bytes = fs::read(club.server.folder().join(file)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        for held in ["Quilla", "Xanthos", "Nut allergy", ECF_CODE] {
            assert!(!text.contains(held), "{held} is still in {file}");
        }
        assert!(text.contains("Okafor") || bytes.is_empty());
    }
    club.teacher.open("/bin").press("Restore").expect(200);
    let mut map = Sitemap::default();
    map.walk(&club.teacher, "/");
    map.walk(&club.teacher, &link);
    assert_eq!(
        map.pages.values().find(|page| page.html.contains("Quilla")).map(|page| &page.path),
        None
    );
    assert!(!club.pair().boards().concat().contains("Erased"));
}

#[test]
fn a_snapshot_from_before_she_joined_is_not_said_to_hold_her() {
    let club = Club::start(CLASS, 3);
    let answer = find(&club, CHILD).press("Erase").press("Erase for good");
    answer.assert_says("None of the server’s snapshots holds this child");
    assert_eq!(club.standings().len(), 5);
}

#[test]
fn a_snapshot_from_before_she_was_removed_and_added_again_is_listed() {
    let mut server = Server::start();
    let teacher = server.administrator();
    let form = teacher.open("/groups/new").form("Create group").set("name", "Year 5");
    let roster = form.set("names", CLASS).send().click("Roster");
    fs::remove_dir_all(server.folder().join("snapshots")).unwrap();
    server.restart();
    roster
        .click(CHILD)
        .press("Remove from the roster")
        .form("Add")
        .set("names", CHILD)
        .send()
        .expect(200);

    let found = teacher.open("/privacy").form("Find").set("name", CHILD).send();

    assert_eq!(found.press("Erase").press("Erase for good").texts("#snapshots li").len(), 1);
}

#[test]
fn in_the_other_formats_too_the_games_played_stand() {
    for (format, start) in [("All-play-all", "schedule"), ("Knockout", "schedule"), ("Drop-in", "")]
    {
        let club = Club::set_up(|form| form.set("names", CLASS).tick(format));
        match start {
            "" => club.home().press("Start play"),
            _ => club.teacher.post(&format!("{}/{start}", club.path), &Vec::new()),
        };
        let has_her_board = || club.home().texts(".board.playing").concat().contains(CHILD);
        while !has_her_board() {
            let board = club.home().part(".board.playing", "");
            board.press(&board.text(".white .name")).expect(200);
        }
        club.home().part(".board.playing", CHILD).press("Draw").expect(200);
        let played = || {
            club.server
                .sql("SELECT concat(id, result) FROM games WHERE result IN ('1-0', '=')".into())
        };
        let before = played();

        find(&club, CHILD).press("Erase").press("Erase for good").expect(200);

        assert_eq!(played(), before, "{format}");
        assert!(club.standing("Erased player")[1].contains("withdrawn"), "{format}");
        assert!(!club.server.everything_stored().concat().contains("Quilla"), "{format}");
    }
}

#[test]
fn erased_from_a_finished_event_she_stays_out_if_it_goes_on() {
    let club = Club::start(CLASS, 1);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);
    find(&club, CHILD).press("Erase").press("Erase for good").expect(200);
    assert!(club.standing("Erased player")[1].contains("withdrawn"));
}
