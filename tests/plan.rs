//! The planner: its arithmetic and its command.

use std::process::{Command, Output};

use jiff::civil::time;
use nextboard::planner::{self, Fit, Goal, Lunch, Plan, PlannedFormat, Prospect, Timing};

const DAY: Timing = Timing {
    boards: Some(12),
    start: time(9, 0, 0, 0),
    round_minutes: 60,
    break_minutes: 10,
    lunch: None,
};
const CLASS: Plan = Plan { players: 24, goal: Goal::Winner, rounds: None, timing: DAY };

fn command(options: &str) -> Output {
    let mut nextboard = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    nextboard.arg("plan").args(options.split(' ')).output().unwrap()
}

fn starts(timing: Timing, games: &[usize]) -> Vec<String> {
    timing.timetable(games).sittings().map(|sitting| sitting.start.to_string()).collect()
}

#[test]
fn the_command_compares_the_formats() {
    let output = command("--players 24 --boards 12 --round-minutes 60 --break-minutes 10 --json");
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for (format, totals) in [
        ("swiss", [5, 60, 340]),
        ("knockout", [5, 23, 340]),
        ("double_elimination", [10, 46, 690]),
        ("round_robin", [23, 276, 1600]),
    ] {
        let found = ["rounds", "games", "minutes"].map(|key| answer[format][key].as_u64().unwrap());
        assert_eq!(found, totals, "{format}");
    }
    assert_eq!(answer["swiss"]["finish"], "14:40");
    assert_eq!(answer["swiss"]["unbeaten"], 0.75);
    assert_eq!(answer["knockout"]["byes"], 8);
    assert!(
        String::from_utf8(command("--players 24").stdout).unwrap().ends_with("14:40  Finish\n")
    );
}

#[test]
fn the_command_refuses_impossible_input() {
    for options in ["1", "2001", "8 --boards 0", "8 --start 25:00", "8 --rounds 8"] {
        assert_eq!(command(&format!("--players {options}")).status.code(), Some(2), "{options}");
    }
}

#[test]
fn each_doubling_of_the_field_adds_a_round() {
    for rounds in 3..=10 {
        for (goal, extra) in [(Goal::Winner, 0), (Goal::Top3, 1), (Goal::Top8, 2)] {
            assert_eq!(goal.swiss_rounds(1 << rounds), rounds + extra);
            assert_eq!(goal.swiss_rounds((1 << rounds) + 1), rounds + extra + 1);
        }
    }
    assert_eq!([2, 3, 4, 5].map(|players| Goal::Winner.swiss_rounds(players)), [1, 2, 2, 3]);
}

#[test]
fn a_swiss_is_never_longer_than_all_play_all() {
    assert_eq!([2, 3, 4, 5, 6].map(|players| Goal::Top8.swiss_rounds(players)), [1, 3, 3, 5, 5]);
}

#[test]
fn a_playoff_follows_its_table() {
    let steps = [(8, 0, 5), (32, 5, 6), (64, 6, 7), (128, 7, 8), (226, 8, 9), (409, 9, 10)];
    for (players, at, above) in steps {
        assert_eq!([players, players + 1].map(|n| Goal::Playoff.swiss_rounds(n)), [at, above]);
    }
    let with_playoff = Plan { goal: Goal::Playoff, ..CLASS }.with_playoff().unwrap();
    assert_eq!((with_playoff.rounds(), with_playoff.games()), (8, 67));
}

#[test]
fn every_field_has_the_games_that_its_format_needs() {
    for players in 2..=130 {
        let games = PlannedFormat::ALL.map(|format| Plan { players, ..CLASS }.games(format));
        let [_, knockout, double, all] = games.each_ref().map(|games| games.iter().sum::<usize>());
        assert_eq!([knockout, double], [players - 1, 2 * players - 2]);
        assert_eq!(all, players * (players - 1) / 2);
        assert_eq!(games[2].len(), 2 * games[1].len());
        assert!(games.iter().flatten().all(|&games| (1..=players / 2).contains(&games)));
    }
    assert_eq!(CLASS.games(PlannedFormat::DoubleElimination), [8, 8, 12, 6, 5, 2, 2, 1, 1, 1]);
}

#[test]
fn records_follow_the_binomial_and_draws_move_the_line() {
    let records = planner::expected_records(24, 5, 0.0);
    let players: Vec<f64> = records.iter().map(|record| record.players).collect();
    assert_eq!(players, [0.75, 3.75, 7.5, 7.5, 3.75, 0.75]);
    let prospects = [1, 2, 3].map(|line| records[line].prospect(8));
    assert_eq!(prospects, [Prospect::Safe, Prospect::TieBreaks, Prospect::Out]);

    let with_draws = planner::expected_records(24, 5, 0.3);
    let last_safe = with_draws.iter().rfind(|record| record.prospect(8) == Prospect::Safe);
    assert_eq!(last_safe.unwrap().score.to_string(), "3½");
    assert_eq!(planner::expected_unbeaten(16, 2, 0.5), 9.0);
}

#[test]
fn too_few_boards_make_sittings() {
    let timetable = Timing { boards: Some(5), ..DAY }.timetable(&[11, 5]);
    let sittings: Vec<_> = timetable.sittings().map(|it| (it.round, it.boards)).collect();
    assert_eq!(sittings, [(1, 1..=5), (1, 6..=10), (1, 11..=11), (2, 1..=5)]);
    assert_eq!(timetable.minutes(), 270);
    assert_eq!(CLASS.timetable(PlannedFormat::RoundRobin).finish().to_string(), "11:40 on day 2");
}

#[test]
fn no_sitting_runs_into_lunch() {
    let lunch = |hour, minute| Timing {
        lunch: Some(Lunch { at: time(hour, minute, 0, 0), minutes: 45 }),
        ..DAY
    };
    assert_eq!(starts(lunch(11, 10), &[1; 4]), ["09:00", "10:10", "11:55", "13:05"]);
    assert_eq!(starts(lunch(11, 9), &[1; 3]), ["09:00", "11:54", "13:04"]);
    assert_eq!(starts(lunch(8, 0), &[1; 2]), ["09:00", "10:10"]);
    assert_eq!(lunch(11, 10).timetable(&[1; 2]).minutes(), 130);
}

#[test]
fn a_limited_time_gives_rounds_or_a_round_length() {
    assert_eq!(CLASS.fit(PlannedFormat::Swiss, 90), Fit { rounds: 1, round_minutes: Some(10) });
    assert_eq!(CLASS.fit(PlannedFormat::Swiss, 339), Fit { rounds: 4, round_minutes: Some(59) });
    assert_eq!(CLASS.fit(PlannedFormat::Swiss, 340), Fit { rounds: 5, round_minutes: Some(60) });
    assert_eq!(CLASS.fit(PlannedFormat::RoundRobin, 90), Fit { rounds: 1, round_minutes: None });
    assert_eq!(CLASS.drop_in_games(90), 24);
}
