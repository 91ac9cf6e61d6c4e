//! Standings, from tournaments small enough to check by hand.

use std::process::Command;

use nextboard::{
    chess::{
        ByeKind, Cell, Color, Crosstable, EntryId, GameResult, Points, Rating, Row, Scale, Scoring,
        Seed,
    },
    files::trf,
    standings::{
        Adjustment, Cut, DropReason, Line, Method, RankingMethod, Standings, TieBreak, Value,
    },
};

const EXAMPLE: &str = "tests/fixtures/trf/worked_example.trf";
const A: Seed = Seed(0);
const B: Seed = Seed(1);
const C: Seed = Seed(2);
const E: Seed = Seed(4);

fn example() -> trf::Document {
    trf::read(&std::fs::read(EXAMPLE).unwrap()).unwrap()
}

/// Players are letters, with White first: `A>B`, `A<B`, `A=B`, `A+B` (B forfeits), `A/B` (½–0),
/// `A?B` (open), `A*` (the pairing-allocated bye) and `A~` (a half-point bye). Anyone else is
/// absent.
fn table(players: u32, rounds: &[&str]) -> Crosstable {
    let absent = vec![Cell::Bye(ByeKind::ZeroPoint); rounds.len()];
    let row = |id| Row { id: EntryId(id), rating: None, cells: absent.clone() };
    let mut rows: Vec<Row> = (1..=players).map(row).collect();
    for (round, boards) in rounds.iter().enumerate() {
        for board in boards.split_whitespace().map(str::as_bytes) {
            let seed = |index: usize| usize::from(board[index] - b'A');
            if board.len() == 2 {
                let kind = if board[1] == b'*' { ByeKind::Pairing } else { ByeKind::HalfPoint };
                rows[seed(0)].cells[round] = Cell::Bye(kind);
                continue;
            }
            let result = match board[1] {
                b'>' => Some(GameResult::Win(Color::White)),
                b'<' => Some(GameResult::Win(Color::Black)),
                b'=' => Some(GameResult::Draw),
                b'+' => Some(GameResult::ForfeitWin(Color::White)),
                b'/' => Some(GameResult::HalfOnly(Color::White)),
                _ => None,
            };
            rows[seed(0)].cells[round] = Cell::of_game(Seed(seed(2)), Color::White, result);
            rows[seed(2)].cells[round] = Cell::of_game(Seed(seed(0)), Color::Black, result);
        }
    }
    Crosstable { scoring: Scoring::STANDARD, rows }
}

/// 0 is unrated.
fn rated(mut table: Crosstable, ratings: &[u16]) -> Crosstable {
    for (row, &rating) in table.rows.iter_mut().zip(ratings) {
        row.rating = (rating > 0).then_some(Rating(rating));
    }
    table
}

fn rank(table: &Crosstable, codes: &str, method: RankingMethod) -> Standings {
    let tie_breaks: Vec<_> = codes.split_whitespace().map(|code| code.parse().unwrap()).collect();
    let scale = Scale::proposed_for(table.rows.iter().filter_map(|row| row.rating));
    Standings::new(table, &tie_breaks, scale.unwrap_or(Scale::Rating), method)
}

fn swiss(table: &Crosstable, codes: &str) -> Standings {
    rank(table, codes, RankingMethod::Swiss)
}

/// Such as "B A=C D".
fn order(standings: &Standings) -> String {
    let letter = |line: &Line| char::from(b'A' + line.player.0 as u8).to_string();
    let ranks = standings.lines().chunk_by(|one, next| one.rank == next.rank);
    let ranks = ranks.map(|lines| lines.iter().map(letter).collect::<Vec<_>>().join("="));
    ranks.collect::<Vec<_>>().join(" ")
}

fn values(standings: &Standings, player: Seed, codes: &str) -> String {
    let value = |code: &str| standings.value(player, code.parse().unwrap());
    let shown = codes.split(' ').map(|code| value(code).map_or("-".into(), Value::decimal));
    shown.collect::<Vec<_>>().join(" ")
}

fn assert_values(table: &Crosstable, codes: &str, expected: &[&str]) {
    let standings = swiss(table, "");
    let found: Vec<_> = table.seeds().map(|player| values(&standings, player, codes)).collect();
    assert_eq!(found, expected);
}

#[test]
fn the_example_has_the_values_of_fides_checker() {
    let table = example().table;
    #[rustfmt::skip]
    assert_values(&table, "BH BH/C1 BH/C2 BH/M1 SB SB/C1 KS", &[
        "14 12.5 10.5 8.5 10.25 8.75 2", "14.5 12.5 10.5 8.5 10.75 8.75 2",
        "14 11.5 10 7.5 8.75 7.25 1", "12 10.5 9 6.5 2.5 2.5 0",
        "13.5 12 10.5 8 5.5 4 0", "11.5 9.5 8 5.5 3.75 2.75 0",
        "15.5 13.5 11.5 9.5 4 2 0", "4.5 4.5 4.5 1.5 0 0 0",
    ]);
    #[rustfmt::skip]
    assert_values(&table, "WIN WON BPG BWG REP PS PS/C1 ARO ARO/C1 TPR", &[
        "3 3 2 1 5 12.5 11.5 1580 1650 1820", "3 3 3 2 5 11.5 10.5 1560 1625 1800",
        "2 1 1 0 4 11.5 10.5 1667 1850 1792", "1 1 2 1 4 5.5 4.5 1500 1600 1413",
        "3 2 2 1 5 9 9 1625 1767 1625", "1 0 1 0 4 4.5 4.5 1567 1700 1294",
        "2 1 3 0 5 7 7 1700 1800 1507", "0 0 1 0 2 0 0 1550 1600 750",
    ]);
    assert_eq!(values(&swiss(&table, ""), A, "BH/M2 RTNG TPN"), "3 1900 1");
    assert_eq!(order(&swiss(&table, "DE")), "A=B C E G F D H");
}

#[test]
fn part_way_standings_take_the_event_as_ending_there() {
    #[rustfmt::skip]
    assert_values(&example().position_before(4).table, "BH BH/C1 SB PS", &[
        "5 4 4 5.5", "5.5 5 3 4.5", "5 4 4 5", "4 3 0.5 3",
        "4.5 4 2 3", "4.5 4 0.25 1", "4.5 4 2 3", "3 3 0 0",
    ]);
}

#[test]
fn the_working_says_what_was_capped_and_cut() {
    let table = example().table;
    let standings = swiss(&table, "");
    let terms = standings.working(C, TieBreak::BuchholzCut1).terms;
    let own = Points::from_tenths(35);
    assert_eq!(
        terms.iter().map(|term| term.to_string()).collect::<Vec<_>>(),
        ["2", "4", "1½", "4", "2½"]
    );
    assert_eq!(terms[2].adjustment, Some(Adjustment::CappedByOpponent { own }));
    assert_eq!(terms[4].adjustment, Some(Adjustment::CappedAtDraws { own }));
    assert_eq!(terms[4].cut, Some(Cut::Missed));
    assert_eq!(standings.working(C, TieBreak::SonnebornBergerCut1).terms[2].cut, Some(Cut::Lowest));
    let withdrawn = standings.working(E, TieBreak::Buchholz).terms[1];
    assert_eq!(
        withdrawn.adjustment,
        Some(Adjustment::MissedRoundsAsDraws { actual: Points::ZERO })
    );
}

#[test]
fn a_bye_counts_as_the_players_own_score_up_to_all_draws() {
    let table = table(5, &["A>C B>D E*", "E>A B>C D*", "B>E A>D C*"]);
    let standings = swiss(&table, "BH");
    assert!(order(&standings).starts_with("B E A"));
    assert_eq!(
        [E, A].map(|player| standings.line(player).values[0].unwrap().to_string()),
        ["6½", "4"]
    );

    let working = standings.working(E, TieBreak::SonnebornBerger);
    let terms: Vec<_> = working
        .terms
        .iter()
        .map(|term| (term.cell.scheduled().map(|(seed, _)| seed), term.to_string()))
        .collect();
    assert_eq!(
        terms,
        [(None, "1½ × 1".into()), (Some(A), "2 × 1".into()), (Some(B), "3 × 0".into())]
    );
    assert_eq!(working.total.unwrap().to_string(), "3½");
}

#[test]
fn a_double_round_robin_averages_the_two_games() {
    let table = table(4, &["B>A C>D", "A=D B=C", "A>C B>D", "A>B C=D", "A>D B>C", "A>C B>D"]);
    let standings = rank(&table, "DE SB", RankingMethod::RoundRobin);
    assert_eq!([A, B].map(|player| values(&standings, player, "DE SB")), ["0 10", "0 9.5"]);
    assert_eq!(order(&standings), "A B C D");
}

#[test]
fn the_game_between_two_level_players_decides() {
    let table = table(4, &["B>A C=D", "B>D A>C", "C>B A>D"]);
    let standings = rank(&table, "DE", RankingMethod::RoundRobin);
    assert_eq!(order(&standings), "B A C D");
    assert_eq!(standings.line(A).decided_by, Some(TieBreak::DirectEncounter));
    assert_eq!(standings.line(C).decided_by, None);
    let Method::Place { level, games } = standings.working(A, TieBreak::DirectEncounter).method
    else {
        panic!("a direct encounter gives a place");
    };
    let games: Vec<_> =
        games.iter().map(|game| (game.round, game.white, game.white_points)).collect();
    assert_eq!((level, games), (vec![A, B], vec![(1, B, Points::ONE)]));
}

#[test]
fn a_direct_encounter_places_only_those_who_are_certain() {
    for (rounds, code, expected) in [
        (&["A+B C*", "B*"][..], "DE", "A=B=C"),
        (&["A>B", "B>C", "C>A"], "DE", "A=B=C"),
        (&["A>B C*", "A>C B*", "B* C*"], "DE", "A B=C"),
        (&["A>B C*", "B*"], "DE", "A=B=C"),
        (&["A>B", "B>C", "C*"], "DE", "A=B=C"),
        (&["B+A", "A*"], "DE", "A=B C"),
        (&["B+A", "A*"], "DE/P", "B A C"),
        // Having met three times, A and B count 2/3 and 1/3, and each has met only one rival.
        (&["A>B C*", "A>B C*", "B>A", "B*"], "DE", "A=B=C"),
    ] {
        assert_eq!(order(&swiss(&table(3, rounds), code)), expected, "{rounds:?}");
    }
}

#[test]
fn a_direct_encounter_starts_again_among_those_still_level() {
    let table = table(4, &["B>A D>C", "A>C B>D", "A>D C>B", "C* D*"]);
    assert_eq!(order(&swiss(&table, "DE")), "B A D C");
}

#[test]
fn an_open_game_adds_nothing() {
    let ratings = [1500, 1400, 1300, 1200];
    let before = rated(table(4, &["A>C B=D"]), &ratings);
    let during = rated(table(4, &["A>C B=D", "A?B C?D"]), &ratings);
    let (before, during) = (swiss(&before, "BH"), swiss(&during, "BH"));
    for line in before.lines() {
        assert_eq!(during.line(line.player).points, line.points);
        // Koya's threshold rises with each round that is paired.
        for &tie_break in TieBreak::ALL.iter().filter(|&&tie_break| tie_break != TieBreak::Koya) {
            assert_eq!(
                during.working(line.player, tie_break),
                before.working(line.player, tie_break)
            );
        }
    }
    assert_eq!((during.line(B).whites, during.line(B).blacks), (1, 1));
}

#[test]
fn a_round_robin_counts_forfeits_as_games_and_drops_buchholz() {
    let table = table(3, &["A+B", "B>C", "C=A"]);
    let standings = rank(&table, "BH SB", RankingMethod::RoundRobin);
    assert_eq!(standings.tie_breaks(), [TieBreak::SonnebornBerger]);
    assert_eq!(standings.dropped()[0].reason, DropReason::RoundRobin);
    assert_eq!(values(&standings, A, "SB WON KS REP"), "1.25 1 1 2");
}

#[test]
fn rating_tie_breaks_need_everyone_rated() {
    let all = rated(table(3, &["A=B C~"]), &[1500, 1400, 1300]);
    for (code, expected) in [
        ("ARO", "B A C"),
        ("RTNG", "A B C"),
        ("RTNG/R", "C B A"),
        ("TPN", "A B C"),
        ("TPN/R", "C B A"),
    ] {
        assert_eq!(order(&swiss(&all, code)), expected, "{code}");
    }
    let some = rated(all, &[1500, 1400, 0]);
    let standings = swiss(&some, "ARO");
    assert_eq!(order(&standings), "A=B=C");
    assert!(standings.line(C).is_shared);
    assert_eq!(standings.dropped()[0].reason, DropReason::SomeoneIsUnrated);
}

#[test]
fn standard_points_ignore_the_events_scoring() {
    let mut table = table(2, &["A>B", "A=B", "A* B~", "B+A"]);
    table.scoring = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
    assert_values(&table, "STD", &["2.5", "2"]);
}

#[test]
fn a_performance_grade_holds_opponents_within_40() {
    let performance = |rounds: &[&str], grades: &[u16]| {
        let table = rated(table(5, rounds), grades);
        let performance = swiss(&table, "").line(A).performance?;
        Some((performance.to_string(), performance.is_indicative))
    };
    let rounds = ["A>B", "A=C", "A<D", "A>E", "A*", "A+B"];
    assert_eq!(performance(&rounds, &[100, 200, 110, 50]), Some(("103".into(), false)));
    assert_eq!(performance(&rounds, &[0, 200, 110, 50]), Some(("120".into(), true)));
    assert_eq!(performance(&rounds, &[120, 60, 135, 190]), Some(("125".into(), false)));
    assert_eq!(performance(&rounds, &[0, 60, 135, 190]), Some(("128".into(), true)));
    assert_eq!(performance(&["A<B"], &[20, 10]), Some(("0".into(), false)));
    assert_eq!(performance(&rounds, &[100]), None);
}

#[test]
fn a_performance_rating_rounds_the_score_before_the_look_up() {
    let rounds = ["A>B", "A<B", "A<B", "A<B", "A<B", "A<B", "A<B", "A<B"];
    assert_values(&rated(table(2, &rounds), &[1500, 1500]), "TPR", &["1178", "1836"]);
}

#[test]
fn the_command_prints_csv() {
    let run = |codes| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
        command.args(["standings", EXAMPLE, "--tiebreaks", codes]).output().unwrap()
    };
    let csv = String::from_utf8(run("DE,SB").stdout).unwrap();
    assert_eq!(
        csv.lines().take(3).collect::<Vec<_>>(),
        [
            "rank,start,name,rating,points,DE,SB,white,black,performance",
            "1,2,Birch,1800,4,0,10.75,2,3,1800",
            "2,1,Ash,1900,4,0,10.25,3,2,1820",
        ]
    );
    assert_eq!(run("BH,luck").status.code(), Some(2));
}

fn in_matches(table: &Crosstable, player: Seed, codes: &str) -> Vec<String> {
    let standings = rank(table, "", RankingMethod::DoubleSwiss);
    let value = |code: &str| standings.value(player, code.parse().unwrap());
    codes.split(' ').map(|code| value(code).map_or("-".into(), Value::decimal)).collect()
}

#[test]
fn a_forfeit_counts_as_played_unless_someone_forfeits_the_whole_match() {
    let codes = "BH SB WON REP ARO TPR";
    let figures = |games| in_matches(&rated(table(2, games), &[1600, 1500]), A, codes);
    assert_eq!(figures(&["A+B", "B=A"]), ["1", "0.75", "1", "2", "1500", "1500"]);
    assert_eq!(figures(&["A+B", "B+A"]), ["2", "1", "1", "2", "1500", "-"]);
    assert_eq!(figures(&["A+B", "A+B"]), ["0", "0", "0", "2", "-", "-"]);
}

#[test]
fn a_forfeit_that_counts_as_played_keeps_a_forfeits_points() {
    let [win, draw, loss] = [30, 20, 10].map(Points::from_tenths);
    let table = Crosstable { scoring: Scoring::new(win, draw, loss), ..table(2, &["A+B", "B=A"]) };
    assert_eq!(rank(&table, "", RankingMethod::DoubleSwiss).line(B).points, draw);
    assert_eq!(in_matches(&table, B, "SB PS"), ["10", "2"]);
}

#[test]
fn half_nil_gives_the_opponent_nothing() {
    let table = table(2, &["A/B", "B=A"]);
    assert_eq!(in_matches(&table, A, "SB STD"), ["0.5", "1.5"]);
    assert_eq!(in_matches(&table, B, "SB STD"), ["0.5", "0.5"]);
}

#[test]
fn the_draw_in_a_matchs_bye_is_not_a_missed_round() {
    assert_eq!(in_matches(&table(2, &["A* B~", "A~ B~"]), A, "REP WIN"), ["2", "1"]);
    assert_eq!(in_matches(&table(2, &["A* B~", "A~ B~"]), B, "REP WIN"), ["0", "0"]);
}
