//! The Keizer season: against its rules applied literally, and against recorded seasons.

mod literal;
mod season;

use std::{fs, path::Path};

use fastrand::Rng;
use nextboard::{
    chess::{ByeKind, Cell, Schools, Seed},
    pairing::{
        keizer::{self, Note, Proposal, Reason, Request, Settings},
        swiss::club::{AvoidEntry, Schoolmates, Strength},
    },
    standings::keizer::Standings,
    tournament::SchoolWord,
};

use crate::{
    commands::{assert_recorded_rounds, before_round, run, text, tournaments},
    setting::{after, id, name, seed},
};

const FOLDER: &str = "tests/fixtures/keizer";

fn request_after(players: usize, rounds: &[&str]) -> Request {
    Request { table: after(players, rounds).position.table, ..season::start(0) }
}

/// The manual's example, in which A is excused from round 2 and D misses round 4.
fn example() -> Request {
    let mut request = request_after(5, &["B<A D=C E", "C>B E>D", "A<E B>D"]);
    request.table.rows[0].cells[1] = Cell::Bye(ByeKind::HalfPoint);
    Request { sitting_out: [seed('D')].into(), ..request }
}

fn summary(proposal: &Proposal) -> String {
    let letter = |player: Seed| char::from(b'A' + player.0 as u8);
    let boards =
        proposal.boards.iter().map(|(it, _)| format!("{}{}", letter(it.white), letter(it.black)));
    boards.chain(proposal.byes.iter().map(|bye| letter(bye.0).into())).collect::<Vec<_>>().join(" ")
}

#[test]
fn gives_the_worked_example_with_its_sums_and_reasons() {
    let request = example();
    let standings = Standings::new(&request.table, request.settings);
    let scores = request.table.seeds().map(|player| standings.sum(player).total().to_string());
    assert_eq!(scores.collect::<Vec<_>>(), ["10.0", "5.0", "8.5", "5.5", "15.7"]);
    assert_eq!(
        standings.sum(seed('A')).sentences(&name),
        [
            "The player's own place is worth 6.",
            "Round 1: a win against B earns their value, 2.0.",
            "Round 2: an excused absence earns ⅓ of 6, 2.0.",
            "Round 3: a loss to E earns nothing."
        ]
    );
    let proposal = keizer::pair(&request);
    assert_eq!(summary(&proposal), "EB CA");
    let told =
        proposal.boards[0].1.iter().map(|reason| reason.sentence(&name, SchoolWord::School).text);
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "E is 1st in the ranking and B is 5th.",
            "A is nearer in the ranking, but played E in round 3.",
            "C is nearer in the ranking, but the others could not then all be paired.",
            "E has White, needing it more to even up."
        ]
    );
}

#[test]
fn names_each_wish_that_gives_way() {
    let entry = |strength, letters: &str| AvoidEntry {
        players: letters.chars().map(seed).collect(),
        strength,
    };
    let mut request = request_after(2, &["B<A"]);
    request.avoid = vec![entry(Strength::IfPossible, "AB")];
    let players = [id('A'), id('B')];
    let expected =
        [Note::Rematch { players, round: 1 }, Note::GaveWay { players, are_top_two: true }];
    assert_eq!(keizer::pair(&request).notes, expected);

    let request = Request { avoid: vec![entry(Strength::Never, "ABC")], ..request_after(4, &[]) };
    let proposal = keizer::pair(&request);
    let expected = ['C', 'B'].map(|letter| Note::NoOpponent { player: id(letter) });
    assert_eq!((summary(&proposal), proposal.notes), ("DA C B".into(), expected.into()));
}

#[test]
fn schoolmates_are_kept_apart_from_the_top_down() {
    let schools = Schools::group([0, 0, 0, 0, 1, 2].map(Some)).0;
    let paired = |strength| {
        let schoolmates = Schoolmates { schools: schools.clone(), strength };
        keizer::pair(&Request { schoolmates, ..request_after(6, &[]) })
    };
    let proposal = paired(Strength::IfPossible);
    let note = Note::SchoolmatesMeet { players: [id('C'), id('D')], are_top_two: false };
    assert_eq!((summary(&proposal), proposal.notes), ("EA FB DC".into(), vec![note]));
    assert_eq!(summary(&paired(Strength::Never)), "EA FB D C");
}

#[test]
fn agrees_with_the_rules_applied_literally() {
    let (mut rematches, mut extra_byes) = (0, 0);
    for seed in 0..std::env::var("KEIZER_SEASONS").map_or(80, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let players = rng.usize(2..=10);
        let settings = Settings { gap: rng.usize(..9), excused_limit: rng.usize(..4) };
        let mut request = Request { settings, ..season::start(players) };
        for round in 1..=12 {
            let entry = |_| {
                let (a, step) = (rng.usize(..players), rng.usize(1..players));
                let strength = if rng.bool() { Strength::Never } else { Strength::IfPossible };
                AvoidEntry { players: vec![Seed(a), Seed((a + step) % players)], strength }
            };
            request.avoid = (0..seed as usize % 4 * players / 2).map(entry).collect();
            let proposal = keizer::pair(&request);
            let boards = proposal.boards.iter().map(|board| board.0).collect();
            let byes = proposal.byes.iter().map(|bye| bye.0).collect();
            assert_eq!((boards, byes), literal::pair(&request), "seed {seed}, round {round}");
            let stored = serde_json::to_string(&proposal.boards.first().map(|it| &it.1)).unwrap();
            let read: Option<Vec<Reason>> = serde_json::from_str(&stored).unwrap();
            assert_eq!(read.as_ref(), proposal.boards.first().map(|it| &it.1));
            rematches +=
                proposal.notes.iter().filter(|it| matches!(it, Note::Rematch { .. })).count();
            extra_byes += proposal.byes.len() / 2;

            season::play(&mut request, 0.75, rng);
            let (standings, (order, sixths)) =
                (Standings::new(&request.table, settings), literal::ranking(&request, 0));
            for (line, player) in standings.lines().iter().zip(order) {
                let ahead = sixths.iter().filter(|&&other| other > sixths[player.0]).count();
                let expected = (player, ahead + 1, format!("{:.1}", sixths[player.0] as f64 / 6.0));
                assert_eq!(
                    (line.player, line.rank, line.score.to_string()),
                    expected,
                    "seed {seed}"
                );
                assert_eq!(standings.sum(player).total(), line.score);
            }
        }
    }
    assert!(rematches > 50 && extra_byes > 20, "{rematches} rematches, {extra_byes} extra byes");
}

#[test]
fn the_commands_give_the_recorded_seasons() {
    let folder = Path::new(FOLDER);
    assert!(assert_recorded_rounds(folder, &["--system", "keizer"]) > 20);
    for path in tournaments(folder) {
        let named = format!("092 Individual: Keizer\n{}", fs::read_to_string(path).unwrap());
        assert!(run("check", &named, &[]).status.success());
    }
    let trf = fs::read_to_string(folder.join("keizer-0011.trf")).unwrap();
    let table = run("standings", &trf, &["--system", "keizer"]);
    assert_eq!(
        text(&table.stdout).lines().take(2).collect::<Vec<_>>(),
        [
            "rank,start,name,rating,points,keizer,games,wins,percentage",
            "1,1,Player 0001,1647,7,86.5,6,3,67"
        ]
    );
}

#[test]
fn a_season_needs_no_number_of_rounds_and_goes_on_after_a_week_without_play() {
    let trf = fs::read_to_string(Path::new(FOLDER).join("keizer-0011.trf")).unwrap();
    let pair = |trf: &str| run("pair", trf, &["--system", "keizer"]);
    assert!(pair(&trf).status.success() && pair(&trf.replace("XXR", "###")).status.success());

    let everyone = "240 H 001 1 2 3 4 5 6 7 8 10 11 12\n";
    let cancelled = before_round(&trf, 1) + everyone;
    assert_eq!(text(&pair(&cancelled).stdout), "0\n");
    assert!(text(&pair(&(cancelled + "240 H 002 1 2\n")).stdout).starts_with("5\n4 3\n"));
}
