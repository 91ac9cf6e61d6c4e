//! Team standings and their tie-breaks.

use nextboard::{
    chess::{
        Points, Seed,
        teams::{TeamTable, Unit},
    },
    standings::teams::{Schedule, Standings, TieBreak, Working},
};

use super::{EXAMPLE, after};

fn ranked(table: &TeamTable, codes: &str, schedule: Schedule) -> Standings {
    let tie_breaks: Vec<TieBreak> = codes.split(' ').map(|code| code.parse().unwrap()).collect();
    Standings::new(table, &tie_breaks, schedule)
}

/// Each team's rank, in the order of their numbers.
fn ranks(table: &TeamTable, codes: &str) -> Vec<usize> {
    let mut lines = ranked(table, codes, Schedule::Swiss).lines().to_vec();
    lines.sort_by_key(|line| line.team);
    lines.iter().map(|line| line.rank).collect()
}

#[test]
fn gives_the_examples_tie_breaks_with_their_working() {
    let table = after(9, 4, &EXAMPLE).table;
    let codes = "BH BH/C1 BH:GP EMMSB EMGSB EMGSB/C1 EGMSB EGGSB SSSC BC";
    let standings = ranked(&table, codes, Schedule::Swiss);
    let line =
        |number: usize| standings.lines().iter().find(|it| it.team == Seed(number - 1)).unwrap();
    let values =
        |number| line(number).values.iter().map(|it| it.decimal()).collect::<Vec<_>>().join(" ");
    assert_eq!(values(5), "28 27 54 19 47 44 43.5 97.5 24 28.5");
    assert_eq!(values(6), "23 22 47.5 13 32 28.5 37 79.25 21.5 28.5");

    let Working::Rounds(_, working) = standings.working(line(5), 4) else { panic!() };
    let terms: Vec<_> = working.terms.iter().map(ToString::to_string).collect();
    assert_eq!(terms, ["6 × 2", "1 × 3", "10 × 1", "6 × 2", "5 × 2"]);
    assert!(matches!(standings.working(line(5), 8), Working::ScoreAndSchedule { divisor: 2, .. }));

    // Game points come first, to take out team 3, which is level with both on match points.
    let order = |code| {
        let ranks = ranks(&table, &format!("MPvGP {code}"));
        ranks[4].cmp(&ranks[5]) as i8
    };
    let codes = ["EDE", "BC", "TBR", "BBE", "EDET", "EDEB", "EDEBT", "EDEBB"];
    assert_eq!(codes.map(order), [0, 0, -1, 1, -1, 1, -1, 1]);
}

#[test]
fn board_count_waits_for_equal_game_points() {
    let table = after(4, 3, &["1-2:111 3-4:110"]).table;
    assert_eq!(ranks(&table, "BC"), [1, 3, 1, 3]);
    assert_eq!(ranks(&after(4, 3, &["1-2:011 3-4:110"]).table, "BC"), [2, 3, 1, 4]);
}

#[test]
fn an_owed_board_holds_back_match_points_until_the_winner_is_certain() {
    let table = after(4, 4, &["1-2:111? 3-4:110?"]).table;
    let points =
        |unit| table.seeds().map(|it| table.points(it, unit).decimal()).collect::<Vec<_>>();
    assert_eq!(points(Unit::MatchPoints), ["2", "0", "0", "0"]);
    assert_eq!(points(Unit::GamePoints), ["3", "0", "2", "1"]);
    assert_eq!(table.pairing_points_in(Seed(2), 1, Unit::MatchPoints), Points::ONE * 2);
}

#[test]
fn a_league_drops_buchholz_and_counts_forfeits_as_matches() {
    let table = after(3, 2, &["2-3:11", "1-2:++", "3-1:1="]).table;
    let standings = ranked(&table, "BH SB EDE", Schedule::AllPlayAll);
    assert_eq!(standings.dropped(), ["BH".parse().unwrap()]);
    let shown = standings
        .lines()
        .iter()
        .map(|it| format!("{} {} {}", it.team.0 + 1, it.values[0], it.values[1]));
    assert_eq!(shown.collect::<Vec<_>>(), ["1 4 1", "2 4 2", "3 4 3"]);
}

#[test]
fn codes_are_read_in_any_usual_spelling_and_stored_in_one() {
    for (typed, code) in [("mpvgp", "MPvGP"), ("bh-c1:gp", "BH:GP/C1"), ("EDEBB", "EDEBB")] {
        let tie_break: TieBreak = typed.parse().unwrap();
        assert_eq!(serde_json::to_value(tie_break).unwrap(), code);
        assert_eq!(serde_json::from_value::<TieBreak>(code.into()).unwrap(), tie_break);
    }
    assert!(["ARO", "BH:XP", "EDE:GP"].iter().all(|code| code.parse::<TieBreak>().is_err()));
}
