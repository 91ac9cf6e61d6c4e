use std::process::Command;

use nextboard::files::trf;

use crate::{
    files::transfers::{Browser, file_of, text},
    support::{Club, Page, Server, trees},
};

fn player(start: u32, name: &str, rest: &str) -> String {
    format!("001 {start:4}      {name:66}{rest}\n")
}

fn import(server: &Server, file: &str) -> Page {
    let browser = Browser::of(server, "maria");
    browser.upload(&browser.files.form("Import"), file.as_bytes())
}

fn export(club: &Club, version: &str) -> String {
    club.open("export/trf").press(&format!("Download TRF-{version}")).expect(200).html
}

#[test]
fn an_unfinished_file_is_carried_on_and_its_guesses_are_reported() {
    let file = [
        "012 Lunch club\n042 04/05/2026\n102 Pat Hill\nXXR 3\nXXP 1 3\n".into(),
        player(1, "Ash, Alex", " 1.0    1     2 w 1"),
        player(2, "Birch, Bo", " 0.0    3     1 b 0"),
        player(3, "Cedar, Cy", " 1.0    2  0000 -  "),
    ];
    let server = Server::start();
    server.administrator();

    let report = import(&server, &file.concat()).expect(200);

    report.assert_says("Player 3 has more points than results").assert_says("taken as 4 May 2026");
    let round =
        report.click("Open the tournament").click("Take register").press("Pair and publish");
    assert!(round.pairs("Bo Birch", "Cy Cedar"), "{:?}", round.boards());
    assert_eq!(round.bye(), "Alex Ash");
}

#[test]
fn unusual_points_from_a_file_survive_saving_the_settings_and_come_back_with_undo() {
    let players: String =
        (1..).zip(["Ash", "Birch", "Cedar", "Elm"]).map(|(n, name)| player(n, name, "")).collect();
    let team = |number: u32, name: &str, first: u32| {
        format!("310 {number:3} {name:48} 0.0    0.0 {number:3}  {first:4} {:4}\n", first + 1)
    };
    let teams =
        format!("362 TW 20.0  TD 30.0  TL 0.0\n{}{}", team(1, "Reds", 1), team(2, "Blues", 3));
    let usual = [("win", "1"), ("draw", "0.5"), ("absent", "0"), ("bye", "")];
    for (records, field, kept, mended) in [
        ("XXS W=1 D=0.5 ZPB=1\n", "absent", "1", &usual[..]),
        ("XXS W=20 D=10\n", "win", "20", &usual),
        (&teams, "match-draw", "30", &[("match-win", "2"), ("match-draw", "1")]),
    ] {
        let server = Server::start();
        server.administrator();
        let report = import(&server, &format!("012 Cup\nXXR 3\n{players}{records}"));
        let home = report.click("Open the tournament");
        let settings = || home.click("Settings").form("Save");

        settings().set("name", "Shield").send().expect(200);
        let form = mended.iter().fold(settings(), |form, (name, value)| form.set(name, value));
        form.send().expect(200).press("Undo").expect(200);

        assert_eq!(settings().value(field), kept, "{records}");
        assert_eq!(settings().value("name"), "Shield");
    }
}

#[test]
fn a_file_that_does_not_say_how_many_rounds_are_to_come_asks() {
    let file = [
        player(1, "Ash, Alex", " 1.0    1     2 w 1"),
        player(2, "Birch, Bo", " 0.0    2     1 b 0"),
    ];
    let server = Server::start();
    server.administrator();
    let form = import(&server, &file.concat()).form("Save and open the tournament");
    assert_eq!(form.value("rounds"), "1");
    form.set("rounds", "6").send().assert_says("Round 1 of 6").assert_says("Ready for round 2");
}

#[test]
fn an_imported_board_gets_its_reasons_where_the_rules_agree_with_it() {
    let club = Club::start(&trees(8), 4);
    club.play_rounds(1);
    club.home().part(".board", "Birch").press("Swap colours");

    let copy = import(&club.server, &export(&club, "2026")).click("Open the tournament");

    let why = |name| copy.part("#boards .board", name).click("Why?");
    why("Ash").assert_says("gives this same board").assert_says("The top half of the group");
    why("Birch").assert_says("does not give this board");
}

#[test]
fn an_unfinished_all_play_all_gets_the_rest_of_its_schedule() {
    let club = Club::set_up(|form| form.set("names", &trees(5)).set("format", "round_robin"));
    club.home().press("Draw").expect(200);
    club.play_out();

    let copy = import(&club.server, &export(&club, "16")).click("Open the tournament");

    assert_eq!(copy.text(".status"), club.home().text(".status"));
    assert_eq!(copy.boards(), club.boards());
}

#[test]
fn a_file_that_cannot_be_kept_is_refused_with_its_line() {
    let server = Server::start();
    let teacher = server.administrator();
    let both_win =
        player(1, "Ash", " 1.0    1     2 w 1") + &player(2, "Birch", " 1.0    2     1 b 1");
    import(&server, &both_win).expect(422).assert_says("line 1: in round 1, player 1 meets 2");
    teacher.open("/").assert_says("Ready for round 1?");
}

#[test]
fn the_command_imports_before_any_account_exists() {
    let server = Server::start();
    let output = server.command_on(
        &["import", "--share"],
        include_bytes!("../../fixtures/trf/worked_example.trf"),
    );
    let output = text(output.stdout);
    let link = output.lines().last().unwrap();
    assert_eq!(server.visitor().open(&format!("{link}/standings")).rows(".standings").len(), 8);
    assert_eq!(server.administrator().open("/").texts(".to-do strong, .tile").len(), 1);
    assert_eq!(server.command_on(&["import"], b"Ash\nBirch").status.code(), Some(3));
}

#[test]
fn a_bye_worth_a_half_is_written_as_such() {
    let club = Club::start(&trees(7), 4);
    club.open("settings").form("Save").set("bye", "0.5").send().expect(200);
    club.arrange(&[["Ash", "Birch"], ["Cedar", "Elm"], ["Fir", "Hazel"]]);
    club.play_out();
    assert_eq!(club.points("Oak"), "½");
    club.play_rounds(3);
    for (version, record) in [("16", "BBU  0.5"), ("2026", "P 0.5")] {
        let file = export(&club, version);
        let oak = file.lines().find(|line| line.contains("Oak")).unwrap();
        assert_eq!((&oak[91..99], oak.matches('U').count()), ("0000 - U", 1));
        assert!(file.contains(record), "{file}");
    }
}

#[test]
fn swapped_colours_count_in_the_file_and_in_the_next_round() {
    let club = Club::start(&trees(8), 3);
    club.play_rounds(1);
    club.home().part(".board", "Ash").press("Swap colours").expect(200);
    let file = export(&club, "2026");
    assert!(file.lines().any(|line| line.contains("Ash") && line.ends_with("5 b 1")), "{file}");
    assert!(club.pair().boards().iter().any(|board| board.starts_with("Ash-")));
}

#[test]
fn the_page_says_what_is_done_about_grades_and_owed_games() {
    let club = Club::start("Ash 120\nBirch 110\nCedar 100\nElm 90", 3);
    club.register().away("Elm", "owes").send().expect(200);
    club.play_out();
    let page = club.open("export/trf");
    page.assert_says("Grades are left out").assert_says("As unrated draws");
    let file = export(&club, "2026");
    assert!(!file.contains("120") && file.contains("2 w D"), "{file}");

    let paired = Command::new(env!("CARGO_BIN_EXE_nextboard"))
        .arg("pair")
        .arg(file_of(file.as_bytes()).path())
        .output();
    let name = |number: &str| {
        trees(4).lines().nth(number.parse::<usize>().unwrap() - 1).unwrap().to_owned()
    };
    let board = |line: &str| line.split(' ').map(name).collect::<Vec<_>>().join("-");
    let boards: Vec<_> = text(paired.unwrap().stdout).lines().skip(1).map(board).collect();
    assert_eq!(club.register().tick("Elm").send().boards(), boards);
}

/// The corpus has byes, forfeits, other scorings, forbidden pairs and virtual points.
#[test]
fn import_then_export_keeps_every_file_of_the_corpus() {
    let server = Server::start();
    let teacher = server.administrator();
    let browser = Browser::of(&server, "maria");
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/corpus"));
    for path in
        files.unwrap().map(|file| file.unwrap().path()).filter(|path| !path.ends_with("README.md"))
    {
        let bytes = std::fs::read(&path).unwrap();
        let report = browser.upload(&teacher.open("/files").form("Import"), &bytes);
        let base = report.attributes("a.primary", "href").remove(0);
        let kept = |document: trf::Document| {
            let cells: Vec<_> =
                document.table.rows.into_iter().map(|row| (row.id, row.cells)).collect();
            let mut pairs: Vec<_> =
                document.forbidden.into_iter().map(|pair| pair.players).collect();
            pairs.sort();
            pairs.dedup();
            (cells, document.table.scoring, pairs, document.virtual_points, document.initial_color)
        };
        for version in [16, 2026] {
            let again =
                browser.download(&format!("{base}/export/trf/file?version={version}&avoid=yes"));
            assert_eq!(
                kept(trf::read(&again).unwrap()),
                kept(trf::read(&bytes).unwrap()),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_round_of_byes_alone_is_taken_as_over_and_the_import_says_so() {
    let file = [
        "XXR 3\n".into(),
        player(1, "Ash, Alex", " 1.5    1     2 w 1  0000 - H"),
        player(2, "Birch, Bo", " 0.5    2     1 b 0  0000 - H"),
    ];
    let server = Server::start();
    server.administrator();
    import(&server, &file.concat())
        .assert_says("Everyone has a bye in round 2, so it is taken as over.")
        .assert_says("Round 2 of 3");
}

#[test]
fn an_import_keeps_unrated_results_and_dates_and_names_what_it_drops() {
    let file = [
        format!("032 WLS\n112 Sam Dale\nXXR 2\n{:91}26/05/04  26/05/11\n", "132"),
        format!(
            "001    1 wWFM {:34}1700 ENG    99999999 2011/03/14  1.5    1     2 w W     2 b =\n",
            "Ash, Alex"
        ),
        player(2, "Birch, Bo", " 0.5    2     1 b L     1 w ="),
    ];
    let server = Server::start();
    server.administrator();

    let report = import(&server, &file.concat());

    report.assert_says("birth date, federation, sex and title will not be stored");
    report.assert_says("Lines that start with 112");
    assert!(!server.everything_stored().concat().contains("2011/03"));
    let exports = report.click("Open the tournament").click("Export");
    let again = exports.click("FIDE report").press("Download TRF-16").html;
    let dates = format!("{:91}26/05/04  26/05/11", "132");
    for part in ["032 WLS", &dates, " 1700 ", "2 w W     2 b =", "1 b L     1 w ="] {
        assert!(again.contains(part), "no {part} in {again}");
    }
    exports.click("ECF results file").assert_says("1 game imported as unrated");
}

#[test]
fn a_report_has_a_federation_and_round_dates_and_keeps_national_ratings_apart() {
    let club = Club::start("Ash 1500\nBirch 1400", 1);
    club.play_rounds(1);
    let rated = |file: String| -> Vec<String> {
        file.lines()
            .filter(|line| line.get(48..52) == Some("1500"))
            .map(|line| line[..3].into())
            .collect()
    };
    let file = export(&club, "2026");
    assert!(file.contains("032 ENG") && file.contains(&format!("{:91}26/09/21", "132")), "{file}");
    assert_eq!(rated(file), ["ENG"]);

    club.open("export/event").form("Save").tick("FIDE").send().expect(200);

    assert_eq!(rated(export(&club, "2026")), ["001"]);
}

#[test]
fn ranks_are_those_on_the_screen() {
    let knockout = Club::set_up(|form| form.set("names", &trees(3)).set("format", "knockout"));
    knockout.home().press("Draw").expect(200);
    for winner in ["Birch", "Ash"] {
        knockout.home().part(".board.playing", winner).press(winner).expect(200);
    }
    let camp = Club::set_up(|form| form.set("names", &trees(3)).tick("Drop-in").set("boards", "1"));
    camp.home().press("Start play").expect(200);
    camp.win(&["Ash", "Cedar"]);
    assert!(export(&knockout, "2026").contains("192 CUSTOM_KNOCKOUT"));
    for club in [knockout, camp] {
        let file = export(&club, "2026");
        for name in ["Ash", "Birch", "Cedar"] {
            let line = file.lines().find(|line| line.contains(name)).unwrap();
            let shown = club.standing(name)[0].replace(|c: char| !c.is_ascii_digit(), "");
            assert_eq!(line[85..89].trim(), shown, "{file}");
        }
    }
}

#[test]
fn the_page_says_what_fides_checker_ignores_in_trf_16() {
    let club = Club::set_up(|form| form.set("names", &trees(9)).set("rounds", "4").tick("Baku"));
    club.pair();
    let page = club.open("export/trf");
    page.part("section", "older TRF-16")
        .assert_says("ignores the records that hold the acceleration");
    page.assert_says("a blank is Z");
}
