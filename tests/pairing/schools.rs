//! Keeping schoolmates apart, and the school table.

use std::{collections::BTreeSet, fs, path::Path};

use fastrand::Rng;
use nextboard::{
    chess::{Points, Scale, School, Schools, Seed},
    pairing::{
        Board,
        swiss::{
            self, Position, VirtualPoints,
            club::{
                self, Breach, Note, Proposal, Request, Schoolmates,
                Strength::{self, IfPossible, Never},
                apart,
            },
        },
    },
    standings::{RankingMethod, Standings, TieBreak, schools},
    tournament::SchoolWord,
};

use crate::{
    commands::{assert_recorded_rounds, run, text},
    properties::{random_request, rounds_of_each_system},
    setting::{after, avoiding, id, lines, name, seed, summary},
};

/// Schools written as `"ABC DE"`.
fn at_schools(strength: Strength, schools: &str) -> Schoolmates {
    let school = |letter| schools.split(' ').position(|school| school.contains(letter));
    Schoolmates { schools: Schools::group(('A'..='H').map(school)).0, strength }
}

fn paired(request: &Request, schools: &str) -> (String, Vec<Note>) {
    let proposal = apart::pair(request, &at_schools(IfPossible, schools)).unwrap();
    (summary(&proposal), proposal.notes)
}

fn random_schools(position: &Position, strength: Strength, rng: &mut Rng) -> Schoolmates {
    let count = rng.u8(1..=4);
    let schools = position.table.seeds().map(|_| (rng.u8(..8) > 0).then(|| rng.u8(..count)));
    Schoolmates { schools: Schools::group(schools).0, strength }
}

#[test]
fn a_plain_pairing_that_is_as_good_stands() {
    let request = after(6, &[]);
    assert_eq!(paired(&request, "ABC DEF"), ("AD EB CF".into(), vec![]));
    assert_eq!(paired(&request, "ABCDEF"), ("AD EB CF".into(), vec![]));
    assert_eq!(paired(&request, "AD"), ("AE DB CF".into(), vec![]));
}

#[test]
fn those_who_must_meet_keep_their_plain_board_and_are_told_why_without_a_note() {
    let proposal = apart::pair(&after(8, &[]), &at_schools(IfPossible, "ABEFG")).unwrap();
    let met = proposal.boards.iter().find(|(board, _)| board.white == seed('F'));
    let (board, why) = met.unwrap();
    assert_eq!((board.black, &proposal.notes), (seed('B'), &vec![]));
    let told = lines(why.sentences(&name, SchoolWord::School));
    assert!(
        told.iter().any(|line| line.starts_with("B and F are schoolmates. Some had")),
        "{told:?}"
    );
}

#[test]
fn joint_leaders_are_parted_only_by_other_leaders_and_not_in_the_last_round() {
    assert_eq!(paired(&after(4, &["A>C D<B"]), "AB").0, "BA CD");
    let mut request = after(8, &["A>E F<B C>G H<D"]);
    assert_eq!(paired(&request, "AD").0, "BA DC EH GF");
    request.position.total_rounds = 2;
    assert_eq!(paired(&request, "AD").0, "DA BC EH GF");
}

#[test]
fn the_avoid_list_comes_first_even_where_it_changed_nothing() {
    assert_eq!(paired(&after(4, &[]), "AC").0, "AD CB");
    assert_eq!(paired(&avoiding(after(4, &[]), IfPossible, "AD"), "AC").0, "AB CD");
    assert_eq!(
        paired(&avoiding(after(4, &[]), IfPossible, "AD AB"), "AC"),
        ("AC DB".into(), vec![])
    );
}

#[test]
fn schoolmates_who_are_both_away_do_not_owe_each_other() {
    let request = Request { owing: ['A', 'B'].map(seed).into(), ..after(4, &[]) };
    assert_eq!(paired(&request, "").0, "AB CD");
    assert_eq!(paired(&request, "AB").0, "AC DB");
}

#[test]
fn never_is_kept_at_a_dead_end_and_is_named() {
    let schoolmates = at_schools(Never, "AB");
    let offer = apart::pair(&after(4, &["A=C D=B", "D=A B=C"]), &schoolmates).unwrap_err().offer;
    assert_eq!((summary(&offer), &offer.notes[0]), ("CA BD".into(), &Note::NeverSchoolmates));
}

#[test]
fn why_not_and_pairing_by_hand_name_the_school() {
    let (request, [a, c]) = (after(4, &[]), ['A', 'C'].map(seed));
    for schoolmates in [IfPossible, Never].map(|strength| at_schools(strength, "AC")) {
        assert_eq!(
            lines(
                apart::why_not(&request, &schoolmates, a, c).sentences(&name, SchoolWord::School)
            ),
            ["A and C are not paired because schoolmates are kept apart."]
        );
        assert_eq!(
            apart::breaches(&request, &schoolmates, Board { white: a, black: c }),
            [Breach::Schoolmates { players: [id('A'), id('C')] }]
        );
    }
}

/// Every way to pair `players` whose boards and bye are all allowed. A bye is a player twice.
fn pairings(players: &[Seed], allows: &dyn Fn(Seed, Seed) -> bool) -> Vec<Vec<(Seed, Seed)>> {
    let Some(&first) = players.first() else { return vec![Vec::new()] };
    let opponents = players.iter().skip(usize::from(players.len().is_multiple_of(2)));
    let with = |&other: &Seed| {
        let rest: Vec<_> =
            players.iter().copied().filter(|&it| it != first && it != other).collect();
        pairings(&rest, allows).into_iter().map(move |pairs| [pairs, vec![(first, other)]].concat())
    };
    opponents.filter(|&&other| allows(first, other)).flat_map(with).collect()
}

fn pairs_of(proposal: &Proposal) -> Vec<(Seed, Seed)> {
    let boards = proposal.boards.iter().map(|(board, _)| (board.white, board.black));
    boards.chain(proposal.byes.iter().map(|bye| (bye.0, bye.0))).collect()
}

#[test]
fn as_few_schoolmates_meet_as_in_a_listing_of_every_pairing() {
    let (rng, mut changed) = (&mut Rng::with_seed(1), 0);
    for (mut position, case) in rounds_of_each_system(200, 2..=10) {
        position.virtual_points = VirtualPoints::default();
        let schoolmates = random_schools(&position, IfPossible, rng);
        let request = Request { position: position.clone(), avoid: vec![], owing: BTreeSet::new() };
        let Ok(plain) = club::pair_unexplained(&request).map(|it| pairs_of(&it)) else { continue };
        let found = pairs_of(&apart::pair(&request, &schoolmates).unwrap());

        let table = &position.table;
        let score = |player| table.pairing_score(player);
        let gap = |(a, b): (Seed, Seed)| score(a).abs_diff(score(b));
        let plain_gap = |it| gap(*plain.iter().find(|pair| pair.0 == it || pair.1 == it).unwrap());
        let is_allowed = |a, b| {
            let others = table.seeds().filter(|&other| other != a && other != b).collect();
            let is_near = if a == b {
                plain.iter().any(|&(holder, other)| holder == other && score(holder) == score(a))
            } else {
                gap((a, b)) <= table.scoring.one_point().max(plain_gap(a)).max(plain_gap(b))
            };
            is_near && swiss::pair(&Position { sitting_out: others, ..position.clone() }).is_ok()
        };
        let here: Vec<_> = table.seeds().filter(|it| !position.sitting_out.contains(it)).collect();
        let boards = here.iter().flat_map(|&a| here.iter().map(move |&b| (a, b)));
        let allowed: BTreeSet<_> = boards.filter(|&(a, b)| is_allowed(a, b)).collect();

        let [lowest, highest] = [table.seeds().map(score).min(), table.seeds().map(score).max()];
        let lead = |&(a, b): &(Seed, Seed)| {
            a != b && lowest != highest && [a, b].iter().all(|&it| Some(score(it)) == highest)
        };
        let are_mates = |&&(a, b): &&(Seed, Seed)| {
            a != b
                && schoolmates.schools.shared_by(a, b)
                && !(position.is_last_round() && lead(&(a, b)))
        };
        let cost = |pairs: &[(Seed, Seed)]| {
            let mates = || pairs.iter().filter(are_mates).copied();
            let scores = mates().map(|(a, b)| score(a) + score(b));
            (mates().count(), mates().map(gap).sum::<Points>(), scores.sum::<Points>())
        };
        let leaders = |pairs: &[(Seed, Seed)]| pairs.iter().filter(|pair| lead(pair)).count();
        let all = pairings(&here, &|a, b| allowed.contains(&(a, b)));
        let best = all.iter().filter(|it| leaders(it) >= leaders(&plain)).map(|it| cost(it)).min();
        if best.unwrap().0 == cost(&plain).0 {
            assert_eq!(found, plain, "{case}");
        } else {
            assert_eq!(Some(cost(&found)), best, "{case}");
            assert!(found.iter().all(|pair| allowed.contains(pair)), "{case}");
            changed += 1;
        }
    }
    assert!(changed > 50, "only {changed} rounds were changed");
}

#[test]
fn any_request_gets_a_full_pairing_that_keeps_what_it_promises() {
    let rng = &mut Rng::with_seed(2);
    for (position, case) in rounds_of_each_system(100, 2..=20) {
        let strength = if rng.u8(..3) == 0 { Never } else { IfPossible };
        let schoolmates = random_schools(&position, strength, rng);
        let request = random_request(position.clone(), rng);
        let proposal = apart::pair(&request, &schoolmates).unwrap_or_else(|it| it.offer);
        let pairs = pairs_of(&proposal);
        let seated: BTreeSet<Seed> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        let here = position.table.rows.len() - position.sitting_out.len();
        assert_eq!((seated.len(), 2 * proposal.boards.len() + proposal.byes.len()), (here, here));
        for (board @ Board { white, black }, why) in &proposal.boards {
            let are_mates = schoolmates.schools.shared_by(*white, *black);
            let told = lines(why.sentences(&|id| id.to_string(), SchoolWord::School)).concat();
            assert_eq!(told.contains("are schoolmates"), are_mates, "{case}");
            assert!(!are_mates || strength == IfPossible, "{case}");
            for breach in club::breaches(&request, *board) {
                assert!(!matches!(breach, Breach::NeverPair { .. }), "{case}");
                if let Breach::IfPossiblePair { players } = breach {
                    let is_noted = |note: &Note| match note {
                        Note::GaveWay { players: noted, .. } => noted.contains(&players[0]),
                        _ => false,
                    };
                    assert!(proposal.notes.iter().any(is_noted), "{case}");
                }
            }
        }
    }
}

#[test]
fn a_school_scores_its_best_players_and_level_schools_share_a_rank() {
    let table = after(8, &["A>B C>D E=F G=H"]).position.table;
    let tie_breaks = [TieBreak::DirectEncounter, TieBreak::Wins];
    let standings = Standings::new(&table, &tie_breaks, Scale::Rating, RankingMethod::Swiss);
    let ranked = |best, min_players| {
        let schools = at_schools(IfPossible, "AB C EFG").schools;
        schools::Table::new(&standings, &schools, schools::Counting { best, min_players }).lines
    };
    let shown = |line: &schools::Line| (line.school, line.rank, line.points.decimal());
    let expected =
        [(0, 1), (1, 1), (2, 3)].map(|(school, rank)| (School(school), rank, "1".into()));
    assert_eq!(ranked(2, 1).iter().map(shown).collect::<Vec<_>>(), expected);
    assert_eq!(ranked(3, 2).iter().map(|line| line.players).collect::<Vec<_>>(), [3, 2]);
    assert_eq!(Vec::from_iter(ranked(1, 1)[0].counted.iter().map(|it| it.seed)), [seed('A')]);
}

#[test]
fn the_commands_give_the_recorded_rounds_and_table() {
    let folder = Path::new("tests/fixtures/schools");
    assert!(assert_recorded_rounds(folder, &["--schools-apart"]) > 10);
    let trf = fs::read_to_string(folder.join("class-0021.trf")).unwrap();
    let table = run("standings", &trf, &["--schools", "--tiebreaks", "BH,DE,WIN"]);
    assert_eq!(
        text(&table.stdout).lines().take(3).collect::<Vec<_>>(),
        [
            "rank,name,players,points,BH,DE,WIN",
            "1,Elmhurst,6,12,33.5,,11",
            "2,Hollybank,6,11,35,,9"
        ]
    );
    let status = |trf: &str, options: &[&str]| run("standings", trf, options).status.code();
    assert_eq!(status(&trf, &["--schools", "--best", "0"]), Some(2));
    assert_eq!(status(&trf.replace("013 ", "### "), &["--schools"]), Some(3));
}
