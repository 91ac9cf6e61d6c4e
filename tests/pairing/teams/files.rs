//! Team events as TRF, and the commands that read them.

use std::{collections::BTreeMap, fs, path::Path};

use fastrand::Rng;
use nextboard::{
    chess::{
        ByeKind, Color, EntryId, Name, Scale, Seed,
        teams::{BoardResult, TeamRound},
    },
    files::trf::{
        self, Event, ForbiddenPair, Headers, Player, RequestedBye, Version, WriteOptions,
        teams::{Document, PairingMethod, Team},
    },
    standings::teams::{Standings, TieBreak},
};

use super::{event, random_start};
use crate::commands::{run, text, tournaments};

const FOLDER: &str = "tests/fixtures/teams";

fn recorded() -> String {
    fs::read_to_string(Path::new(FOLDER).join("teams-0003.trf")).unwrap()
}

fn read(text: &str) -> Document {
    match trf::read_any(text.as_bytes(), None) {
        Ok(Event::Teams(document)) => document,
        other => panic!("{other:?}\n{text}"),
    }
}

fn written(document: &Document, version: Version) -> String {
    let options = WriteOptions { version, scale: Scale::Rating, open_games_as_draws: false };
    trf::teams::write(document, options).text
}

fn without(text: &str, records: &[&str]) -> String {
    let is_kept = |line: &&str| !records.iter().any(|record| line.starts_with(record));
    text.lines().filter(is_kept).map(|line| format!("{line}\n")).collect()
}

/// Squads have a reserve, some line-ups are out of order, and most forfeited boards are empty.
fn random_document(rng: &mut Rng) -> Document {
    let size = rng.usize(2..8);
    let mut position = random_start(rng, size);
    position.forbidden.clear();
    (0..rng.usize(..position.total_rounds)).for_each(|_| {
        position.sitting_out.retain(|team| team.0 > 1);
        event::play(&mut position, 0.2, rng);
    });
    let (table, boards) = (position.table.clone(), position.table.scoring.boards);
    let squad = |team: usize| Vec::from_iter(team * (boards + 1)..(team + 1) * (boards + 1));
    let mut line_ups = BTreeMap::new();
    for team in table.seeds() {
        for (round, entry) in (1..).zip(&table[team].rounds) {
            let TeamRound::Match(found) = entry else { continue };
            let mut players = squad(team.0);
            players.remove(rng.usize(..=boards));
            if rng.u8(..4) == 0 {
                rng.shuffle(&mut players);
            }
            let came = |(player, &board)| {
                (board != BoardResult::Forfeit { won: false } || rng.u8(..4) == 0).then_some(player)
            };
            line_ups
                .insert((round, team), players.into_iter().zip(&found.boards).map(came).collect());
        }
    }
    let player = |start| Player::new(EntryId(start), &Name::new("Alex", "Ash").unwrap());
    let kind = ByeKind::HalfPoint;
    Document {
        headers: Headers::default(),
        format: if rng.bool() {
            PairingMethod::Swiss(position.rules)
        } else {
            PairingMethod::AllPlayAll { cycles: rng.usize(1..3) }
        },
        players: (1..=(size * (boards + 1)) as u32).map(player).collect(),
        teams: (0..size).map(|it| Team { name: format!("Year {it}"), squad: squad(it) }).collect(),
        board_colors: [Color::White, Color::Black, Color::Black, Color::White][..boards].to_vec(),
        line_ups,
        total_rounds: Some(position.total_rounds),
        initial_color: position.initial_color,
        requested_byes: vec![RequestedBye { round: table.rounds() + 1, player: Seed(1), kind }],
        forbidden: vec![ForbiddenPair { players: (Seed(0), Seed(1)), rounds: 2..=4 }],
        virtual_points: position.virtual_points,
        table,
        tie_breaks: Vec::new(),
        guesses: Vec::new(),
        warnings: Vec::new(),
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    for seed in 0..200 {
        let document = random_document(&mut Rng::with_seed(seed));
        for version in [Version::Trf16, Version::Trf2026] {
            let text = written(&document, version);
            let again = Document { headers: Headers::default(), ..read(&text) };
            assert_eq!(again, document, "seed {seed}\n{text}");
        }
    }
}

#[test]
fn check_accepts_every_recorded_event_and_names_what_differs() {
    for path in tournaments(Path::new(FOLDER)) {
        let output = run("check", &fs::read_to_string(&path).unwrap(), &[]);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{path:?}");
    }
    let output = run("check", &recorded().replace("152 B", "152 W"), &[]);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        text(&output.stdout).contains("round 1: the file has 2-6 4-8 5-1 7-3; the rules give 1-5")
    );
}

#[test]
fn the_commands_pair_and_rank_a_team_file() {
    let mut document = read(&recorded());
    document.table = document.table.after(3);
    let position = written(&document, Version::Trf16);
    let (plain, explained) = (run("pair", &position, &[]), run("pair", &position, &["--explain"]));
    assert_eq!(
        (text(&plain.stdout), &plain.stdout),
        ("4\n3 1\n4 2\n5 7\n8 6\n", &explained.stdout)
    );
    assert!(text(&explained.stderr).starts_with("Match 1: Hazelmere Academy (3) v Aldercombe"));

    let table = run("standings", &recorded(), &["--teams", "--tiebreaks", "mpvgp"]);
    assert_eq!(
        text(&table.stdout).lines().take(2).collect::<Vec<_>>(),
        ["rank,start,name,match_points,game_points,mpvgp", "1,1,Aldercombe Academy,11,9.5,9.5"]
    );
    let status = |command, trf: &str, options: &[&str]| run(command, trf, options).status.code();
    assert_eq!(status("standings", &position, &[]), Some(3));
    assert_eq!(status("standings", &without(&position, &["013"]), &["--teams"]), Some(3));
    assert_eq!(status("standings", &position, &["--teams", "--tiebreaks", "ARO"]), Some(2));
    assert_eq!(status("pair", &position, &["--avoid", "1,2"]), Some(2));
    assert_eq!(status("pair", &recorded(), &[]), Some(3));

    document.table = document.table.after(0);
    document.format = PairingMethod::AllPlayAll { cycles: 1 };
    let league = run("pair", &written(&document, Version::Trf2026), &[]);
    assert_eq!(text(&league.stdout), "4\n1 8\n2 7\n3 6\n4 5\n");
}

#[test]
fn the_games_and_the_totals_stand_in_for_missing_records() {
    let full = read(&recorded());
    let bare = read(&without(&recorded(), &["152", "352", "362", "320", "802", "192"]));
    assert_eq!(
        (&bare.table, bare.initial_color, bare.format),
        (&full.table, Color::Black, full.format)
    );

    let mut odd = event::start(3, 3, full.table.scoring, Default::default());
    event::play(&mut odd, 0.0, &mut Rng::with_seed(1));
    let line_ups = [0, 1]
        .map(|it| ((1, Seed(it)), full.teams[it].squad[..2].iter().copied().map(Some).collect()));
    let odd = Document {
        table: odd.table,
        teams: full.teams[..3].into(),
        line_ups: line_ups.into(),
        ..full
    };
    let again = read(&without(&written(&odd, Version::Trf2026), &["320"]));
    assert_eq!(again.table, odd.table);
    assert!(again.warnings[0].to_string().ends_with("round 1 was taken as a bye."));
}

#[test]
fn a_record_that_disagrees_is_named() {
    let changed = |from, to| {
        assert!(recorded().contains(from), "{from}");
        recorded().replace(from, to)
    };
    for (text, expected) in [
        (changed("5     5    6", "5     5    1"), "line 35: player 1 is already listed on line 33"),
        (changed("5     5    6", "5     5"), "player 6 has a game in round 4, but is in no team"),
        (changed("310   2", "310   1"), "line 34: team number 1 is already used on line 33"),
        (changed("1.0 000 000", "1.0 000 004"), "opponent or bye of team 4 in round 2"),
        (changed("1.0 000 000", "1.0 000 044"), "line 41: no team has number 44"),
        (
            changed("330 -- 003 008 006", "330 +- 004 008 006"),
            "the forfeit disagrees with the games",
        ),
        (
            changed("0011 0004", "0011 0000"),
            "the line-up of team 4 disagrees with the game of player 4",
        ),
        (changed("0011 0004", "0011 0005"), "line 42: player 5 is not in the squad of team 4"),
        (changed("352 WB", "352 W"), "team 1 has more players than the match has boards"),
        (changed("352 WB", "352 WBWBWBWBWBWBWBWBWBWBW"), "at most 20 boards"),
        ((1..=501).map(|number| format!("310 {number:3} A\n")).collect(), "at most 500 teams"),
    ] {
        let message = trf::read_any(text.as_bytes(), None).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for (text, expected) in [
        (changed("352 WB", "352 WBW"), "The squad of team 3 is too small: it has 2 players for 3"),
        (changed("11.0    9.5   1", "12.0    9.5   1"), "Team 1 is listed on 12 match points"),
        (changed("5 b  1.5", "5 b  2.0"), "Record 802 gives team 1 2 in round 1"),
        (
            without(&recorded(), &["300"]),
            "In round 5, teams 4 and 5 did not both sit in squad order",
        ),
    ] {
        let warning = read(&text).warnings[0].to_string();
        assert!(warning.starts_with(expected), "{warning}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_can_be_paired_ranked_and_written() {
    const PIECES: [&str; 12] = ["0", "1", "2", "9", "w", "b", "+", "-", "U", " ", "é", "\n"];
    for seed in 0..std::env::var("MUTATIONS").map_or(300, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let version = if rng.bool() { Version::Trf16 } else { Version::Trf2026 };
        let mut bytes = written(&random_document(rng), version).into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = bytes.len() - 1 - rng.usize(..bytes.len()).min(rng.usize(..bytes.len()));
            bytes.splice(at..at + rng.usize(..2), PIECES[rng.usize(..PIECES.len())].bytes());
        }
        let Ok(Event::Teams(document)) = trf::read_any(&bytes, None) else { continue };
        let next = document.next_round().ok().and_then(|round| document.pairings(round).ok());
        assert!(next.is_none_or(|it| 2 * it.boards.len() <= document.teams.len()), "seed {seed}");
        let standings =
            Standings::new(&document.table, &TieBreak::DEFAULT, document.format.schedule());
        assert_eq!(standings.lines().len(), read(&written(&document, version)).teams.len());
    }
}
