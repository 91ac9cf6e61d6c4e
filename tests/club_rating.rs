//! The club rating: against the rule's arithmetic, recorded answers and what a child would expect.

use std::{
    collections::HashMap,
    f64::consts::{LN_10, PI},
    fs,
    process::Command,
};

use fastrand::Rng;
use jiff::{
    ToSpan,
    civil::{Date, date},
};
use nextboard::{
    chess::{Color, Outcome, Rating},
    files::game_list,
    group::club_rating::{Game, Limit, Ratings},
    wording,
};

const HEADER: &str = "date,white,black,result,white_rating,black_rating";
const FIRST_DAY: Date = date(2026, 9, 7);

fn rated(rows: &str) -> Ratings<String> {
    Ratings::new(&game_list::read(format!("{HEADER}\n{rows}").as_bytes()).unwrap())
}

/// Eight players over 30 days, in no order. Player 0 starts badly and then wins everything.
fn random_games(rng: &mut Rng) -> Vec<Game<u8>> {
    let game = |_| {
        let (white, day) = (rng.u8(..8), rng.i32(0..30));
        let winner = match white {
            0 => Some(if day < 12 { Color::Black } else { Color::White }),
            _ => rng.choice([Some(Color::White), Some(Color::Black), None]).unwrap(),
        };
        Game {
            date: FIRST_DAY + day.days(),
            players: [white, (white + rng.u8(1..8)) % 8],
            official: [(); 2].map(|()| (rng.u8(..3) == 0).then(|| Rating(rng.u16(1..3000)))),
            winner,
        }
    };
    (0..200).map(game).collect()
}

/// Each player's date and rating after each game, by the rule's formulas and without the crate.
fn by_the_formulas(games: &[Game<u8>]) -> HashMap<u8, Vec<(Date, i32)>> {
    let (mut now, mut histories) = (HashMap::new(), HashMap::<u8, Vec<_>>::new());
    let days = (0..30).map(|day| FIRST_DAY + day.days());
    for game in days.flat_map(|day| games.iter().filter(move |game| game.date == day)) {
        let before: [(f64, f64); 2] = [0, 1].map(|side| {
            let official = game.official[side].map(|rating| (rating.0.max(400).into(), 150.0));
            *now.entry(game.players[side]).or_insert(official.unwrap_or((1000.0, 300.0)))
        });
        let white_score = game.winner.map_or(0.5, |winner| f64::from(winner == Color::White));
        for (side, s) in [(0, white_score), (1, 1.0 - white_score)] {
            let ((r, d), (other_r, other_d), q) = (before[side], before[1 - side], LN_10 / 400.0);
            let g = 1.0 / (1.0 + 3.0 * (q * other_d / PI).powi(2)).sqrt();
            let e = 1.0 / (1.0 + 10_f64.powf(-g * (r - other_r) / 400.0));
            let w = d.hypot(20.0).min(350.0);
            let d = 1.0 / (1.0 / (w * w) + q * q * g * g * e * (1.0 - e)).sqrt();
            let step = (q * d * d * g * (s - e) + 0.5).floor();
            let r = (r + if s == 1.0 { step.max(1.0) } else { step }).max(400.0);
            now.insert(game.players[side], (r, d));
            histories.entry(game.players[side]).or_default().push((game.date, r as i32));
        }
    }
    histories
}

#[test]
fn gives_the_worked_example_with_its_working() {
    let ratings =
        rated("2026-09-21,Ben,Cy,1-0,,\n2026-09-07,Ada,Ben,1-0,,\n2026-09-14,Cy,Ada,1/2,1300,");
    let shown = |game| {
        ratings.changes(game).map(|c| format!("{} {:.1}", c.points(), c.after.deviation)).join(", ")
    };
    assert_eq!(
        [1, 2, 0].map(shown),
        ["135 254.8, -135 254.8", "-16 144.3, 50 218.4", "265 237.1, -78 142.2"]
    );
    assert_eq!(
        wording::club_rating::working(ratings.changes(2)[0], "Cy", "Ada"),
        [
            "Cy was on 1300 and Ada was on 1135, so Cy was expected to score 68%.",
            "A draw scores 50%, and the rating moved by −16 to 1284.",
            "A rating moves in larger steps until it has had time to settle."
        ]
    );
}

#[test]
fn a_win_always_earns_something_and_the_floor_holds() {
    let ratings = rated("2026-09-07,Ada,Ben,1-0,2500,100\n2026-09-07,Cy,Ben,1-0,410,");
    let shown = |game| ratings.changes(game).map(|change| (change.points(), change.limit));
    assert_eq!(shown(0), [(1, Some(Limit::SmallestWin)), (0, None)]);
    assert_eq!(shown(1)[1], (0, Some(Limit::Floor)));
}

#[test]
fn follows_the_formulas_on_random_games() {
    let mut listed = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let games = random_games(rng);
        let (ratings, expected) = (Ratings::new(&games), by_the_formulas(&games));
        let period = FIRST_DAY + rng.i32(0..15).days()..=FIRST_DAY + rng.i32(10..30).days();
        let mut improved = Vec::new();
        for (player, expected) in &expected {
            let changes = ratings.of(player).unwrap().changes();
            let found: Vec<_> = changes.iter().map(|c| (c.date, c.after.rating)).collect();
            assert_eq!(&found, expected, "seed {seed}");
            for change in changes {
                assert!(ratings.changes(change.game).contains(&change));
                assert!(change.outcome != Outcome::Win || change.points() > 0);
                assert!(change.outcome != Outcome::Loss || change.points() <= 0);
            }
            let counted: Vec<usize> =
                (10..expected.len()).filter(|&game| period.contains(&expected[game].0)).collect();
            if let [first, .., last] = counted[..] {
                improved.push((expected[first - 1].1 - expected[last].1, counted.len(), *player));
            }
        }
        improved.retain(|&(fall, games, _)| fall <= -100 && games >= 8);
        improved.sort_by_key(|&(fall, games, player)| (fall, usize::MAX - games, player));
        let found = ratings.most_improved(&period, |&player| player).into_iter();
        let found: Vec<_> = found.map(|(&player, it)| (-it.gain(), it.games, player)).collect();
        assert_eq!(found, improved, "seed {seed}");
        listed += found.len();
    }
    assert!(listed > 20, "only {listed} players were listed as improved");
}

#[test]
fn a_list_is_read_as_a_spreadsheet_saves_it() {
    let clean = game_list::read(format!("{HEADER}\n2026-09-07,Zoë,Ben,1/2,,").as_bytes());
    let saved = format!("\u{feff}{HEADER},\r\n\r\n2026-09-07,\"Zoë\",Ben, 1/2\r\n,,,,,\r\n");
    assert_eq!(game_list::read(saved.as_bytes()), Ok(clean.unwrap()));
}

#[test]
fn a_row_that_cannot_be_used_is_named_by_its_line() {
    for (row, expected) in [
        ("07/09/2026,Ada,Ben,1-0,,", "expected a date such as 2026-09-07, but found “07/09"),
        ("2026-02-30,Ada,Ben,1-0,,", "expected a date"),
        ("2026-09-07,Ada, ,1-0,,", "Black has no name"),
        ("2026-09-07,Ada,Ada,1-0,,", "White and Black are the same player"),
        ("2026-09-07,Ada,Ben,2-0,,", "expected the result"),
        ("2026-09-07,Ada,Ben", "expected the result"),
        ("2026-09-07,Ada,Ben,1-0,,-5", "expected a rating"),
        ("2026-09-07,Oak, Ada,Ben,1-0,900,900", "expected 6 columns, but found 7"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let text = [HEADER, "2026-09-07,Cy,Di,0-1,,", "", row].join(end);
            let message = game_list::read(text.as_bytes()).unwrap_err().to_string();
            assert!(message.starts_with(&format!("line 4: {expected}")), "{end:?} {message}");
        }
    }
    let message = game_list::read(b"2026-09-07,Cy,Di,0-1,,").unwrap_err().to_string();
    assert_eq!(message, format!("line 1: expected the heading {HEADER}"));
}

#[test]
fn the_command_gives_the_recorded_answers() {
    let run = |path: &str| {
        Command::new(env!("CARGO_BIN_EXE_nextboard")).args(["ratings", path]).output().unwrap()
    };
    for name in ["class", "floor", "names", "official", "order"] {
        let path = format!("tests/fixtures/ratings/{name}");
        let expected = fs::read_to_string(format!("{path}.expected")).unwrap();
        assert_eq!(String::from_utf8(run(&format!("{path}.csv")).stdout).unwrap(), expected);
    }
    let refusal = run("tests/fixtures/ratings/class.expected");
    assert_eq!((refusal.status.code(), refusal.stdout.len()), (Some(3), 0));
}
