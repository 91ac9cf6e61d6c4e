//! The team Swiss: against the rules' example, and against a listing of every candidate.

mod event;
mod files;
mod literal;
mod standings;

use fastrand::Rng;
use nextboard::{
    chess::{
        ByeKind, Color, Outcome, Points, Seed,
        teams::{BoardResult, TeamId, TeamRound, TeamScoring, TeamTable, Unit},
    },
    pairing::{
        Board,
        swiss::teams::{self, Concession, Position, Preferences, Proposal, Reason, Rules},
    },
};

/// The example's rounds. Each match has the first-named team's boards, and the bye is last.
const EXAMPLE: [&str; 5] = [
    "1-5:==== 6-2:00=0 3-7:1110 8-4:0000 9",
    "4-2:=000 1-3:11=0 5-9:1110 7-6:0=11 8",
    "2-5:=11= 7-1:==== 3-4:==== 9-8:1000 6",
    "2-1:1111 8-3:1000 4-5:==== 6-9:111= 7",
    "3-2:1=00 4-7:1111 1-9:11=0 8-6:100= 5",
];

/// Enters a round that is written like the example's. `+` and `-` are forfeits, `?` is owed, and a
/// team that is not named is absent.
fn enter_round(table: &mut TeamTable, round: &str) {
    let rounds = table.rounds();
    let seed = |number: &str| Seed(number.parse::<usize>().unwrap() - 1);
    let board = |sign| match sign {
        '1' => BoardResult::Played(Outcome::Win),
        '=' => BoardResult::Played(Outcome::Draw),
        '0' => BoardResult::Played(Outcome::Loss),
        '?' => BoardResult::Open,
        _ => BoardResult::Forfeit { won: sign == '+' },
    };
    for entry in round.split(' ') {
        if let Some((pair, boards)) = entry.split_once(':') {
            let (white, black) = pair.split_once('-').unwrap();
            let pair = Board { white: seed(white), black: seed(black) };
            event::enter(table, pair, boards.chars().map(board).collect());
        } else {
            table.rows[seed(entry).0].rounds.push(TeamRound::Bye(ByeKind::Pairing));
        }
    }
    for row in &mut table.rows {
        row.rounds.resize(rounds + 1, TeamRound::Bye(ByeKind::ZeroPoint));
    }
}

fn after(teams: usize, boards: usize, rounds: &[&str]) -> Position {
    let mut position = event::start(teams, 5, TeamScoring::standard(boards), Rules::default());
    rounds.iter().for_each(|round| enter_round(&mut position.table, round));
    position
}

fn summary(proposal: &Proposal) -> String {
    let matches =
        proposal.matches.iter().map(|(it, _)| format!("{}-{}", it.white.0 + 1, it.black.0 + 1));
    let byes = proposal.byes.iter().map(|bye| (bye.0.0 + 1).to_string());
    matches.chain(byes).collect::<Vec<_>>().join(" ")
}

fn told(reasons: &[Reason]) -> Vec<String> {
    reasons.iter().map(|reason| reason.sentence(&|id| format!("T{id}")).text).collect()
}

/// An event with random rules, before its first round.
fn random_start(rng: &mut Rng, teams: usize) -> Position {
    let preferences = [Preferences::TypeA, Preferences::TypeB, Preferences::None][rng.usize(..3)];
    let primary = if rng.bool() { Unit::MatchPoints } else { Unit::GamePoints };
    let scoring = TeamScoring { primary, ..TeamScoring::standard(rng.usize(1..=4)) };
    let rules = Rules { preferences, uses_secondary: rng.bool() };
    let mut position = event::start(teams, rng.usize(3..=8), scoring, rules);
    position.initial_color = if rng.bool() { Color::White } else { Color::Black };
    if rng.u8(..4) == 0 {
        position.forbidden.push((Seed(0), Seed(rng.usize(1..teams))));
        position.virtual_points.set(Seed(rng.usize(..teams)), rng.usize(1..3), Points::ONE);
    }
    position
}

#[test]
fn pairs_the_example_by_the_colour_rules_that_it_names() {
    for (round, color_rules) in ["1111", "8855", "2265", "5586", "2228"].into_iter().enumerate() {
        let proposal = teams::pair_explained(&after(9, 4, &EXAMPLE[..round])).unwrap();
        let expected = EXAMPLE[round].split(' ').map(|entry| entry.split(':').next().unwrap());
        assert_eq!(summary(&proposal), expected.collect::<Vec<_>>().join(" "));
        let articles = proposal.matches.iter().map(|(_, reasons)| {
            let article = reasons.last().unwrap().sentence(&|id| id.to_string()).rule.unwrap();
            article.trim_start_matches("Article 4.3.")
        });
        assert_eq!(articles.collect::<String>(), color_rules, "round {}", round + 1);
    }
    let last = teams::pair_explained(&after(9, 4, &EXAMPLE[..4])).unwrap();
    assert_eq!(
        told(&last.matches[2].1)[1..3],
        [
            "The higher score had 3 teams, an odd number, so T9 moved up.",
            "By pairing number, T1 would have played T7, but they already met in round 3."
        ]
    );
}

#[test]
fn agrees_with_a_listing_of_every_candidate() {
    let mut dead_ends = 0;
    for seed in 0..std::env::var("TEAM_EVENTS").map_or(60, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.usize(2..=9);
        let mut position = random_start(rng, size);
        for round in 1..=position.total_rounds {
            let pairings = teams::pair(&position).ok();
            let found = pairings.as_ref().map(|pairings| {
                let pairs = pairings
                    .boards
                    .iter()
                    .map(|it| (it.white.min(it.black), it.white.max(it.black)));
                let mut pairs: literal::Pairs = pairs.collect();
                pairs.sort_unstable();
                (pairs, pairings.bye)
            });
            assert_eq!(found, literal::pair(&position), "seed {seed}, round {round}");

            let proposal = teams::pair_explained(&position).unwrap_or_else(|it| it.offer);
            let (boards, mut reasons): (Vec<_>, Vec<_>) = proposal.matches.into_iter().unzip();
            reasons.extend(proposal.byes.iter().map(|bye| bye.1.clone()));
            let concedes = reasons.concat().iter().any(|it| matches!(it, Reason::Concession(_)));
            assert_eq!(2 * boards.len() + proposal.byes.len() + position.sitting_out.len(), size);
            assert_eq!(pairings.map(|it| it.boards), (!concedes).then_some(boards), "seed {seed}");
            dead_ends += usize::from(concedes);
            event::play(&mut position, [0.0, 0.05, 0.2][seed as usize % 3], rng);
        }
    }
    assert!(dead_ends > 10, "only {dead_ends} dead ends were met");
}

#[test]
fn a_dead_end_offers_the_oldest_rematches_with_the_colours_reversed() {
    let position = after(4, 1, &["1-3:= 4-2:=", "2-1:= 3-4:=", "1-4:= 2-3:="]);
    let offer = teams::pair_explained(&position).unwrap_err().offer;
    assert_eq!(summary(&offer), "3-1 2-4");
    let rematch = Concession::Rematch { teams: [TeamId(1), TeamId(3)], round: 1 };
    assert!(offer.matches[0].1.contains(&Reason::Concession(rematch)));
}

#[test]
fn a_forfeited_match_is_no_meeting_and_its_winner_may_not_have_the_bye() {
    let position = after(3, 2, &["1-2:-- 3"]);
    assert_eq!(summary(&teams::pair_explained(&position).unwrap()), "3-2 1");
    assert_eq!(summary(&teams::pair_explained(&after(2, 2, &["1-2:++"])).unwrap()), "1-2");
}
