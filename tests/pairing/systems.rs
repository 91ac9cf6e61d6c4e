//! Burstein, Double Swiss and Baku, on worked examples.

use std::path::Path;

use nextboard::{
    chess::{ByeKind, Cell, Points, Scoring, Seed},
    files::trf,
    pairing::swiss::{
        System, baku, club,
        club::{Request, Strength},
    },
    tournament::SchoolWord,
};

use crate::setting::{after, avoiding, lines, name, seed, summary};

const BURSTEIN: [&str; 3] = ["A>E F=B C<G H<D I", "G<A D=I B>C E=F H", "A=D I=B F>H G<E C"];
const DOUBLE_SWISS: [&str; 4] =
    ["A>E F<B C=G H>D I", "E=A B=F G=C D=H", "H<A B>I E=C G<D F", "A>H I<B C=E D=G"];

fn burstein(rounds: usize) -> Request {
    let mut request = after(9, &BURSTEIN[..rounds]);
    (request.position.system, request.position.total_rounds) = (System::Burstein, 5);
    request
}

fn double_swiss(matches: usize) -> Request {
    let mut request = after(9, &DOUBLE_SWISS[..2 * matches]);
    (request.position.system, request.position.total_rounds) = (System::DoubleSwiss, 10);
    for games in request.position.table.rows.iter_mut().flat_map(|row| row.cells.chunks_mut(2)) {
        if games[0] == Cell::Bye(ByeKind::Pairing) {
            games[1] = Cell::Bye(ByeKind::HalfPoint);
        }
    }
    request
}

fn paired(request: &Request) -> String {
    summary(&club::pair(request).unwrap())
}

fn reasons(request: &Request, board: usize) -> String {
    lines(club::pair(request).unwrap().boards[board].1.sentences(&name, SchoolWord::School))
        .join("\n")
}

/// The rule that keeps two players apart.
fn rule_against(request: &Request, a: char, b: char) -> &'static str {
    club::why_not(request, seed(a), seed(b)).sentences(&name, SchoolWord::School)[0].rule.unwrap()
}

#[test]
fn burstein_pairs_the_worked_example() {
    assert_eq!(
        [0, 1, 2, 3].map(|rounds| paired(&burstein(rounds))),
        ["AE FB CG HD I", "GA DI BC EF H", "AD IB FH GE C", "BA DF EI HC G"]
    );
}

#[test]
fn burstein_names_its_own_rules() {
    assert!(reasons(&burstein(1), 0).contains("seeding rounds"));
    let top_board = reasons(&burstein(2), 0);
    assert!(top_board.contains("so A moved down"), "{top_board}");
    assert!(top_board.contains("The total is 2½ for D and 1½ for A."), "{top_board}");
    let passed_over = "H would have played G, but the others could not then all be paired. [C4]";
    assert!(reasons(&burstein(2), 2).contains(passed_over));
    assert_eq!(rule_against(&burstein(2), 'G', 'H'), "C5");
    assert_eq!(rule_against(&burstein(3), 'F', 'I'), "C8");
    assert_eq!(rule_against(&burstein(3), 'A', 'H'), "C6");
}

#[test]
fn burstein_counts_missed_rounds_as_draws_only_while_the_run_goes_on() {
    // E lost to A and then missed a round, and A's other opponent has 1.
    let index_of_a = |zero_point_byes: &[char]| {
        let mut request = after(6, &["A>E B>F C=D", "A=C B=D"]);
        let position = &mut request.position;
        (position.system, position.total_rounds) = (System::Burstein, 4);
        position.sitting_out = ['E', 'F'].map(seed).into();
        position.zero_point_byes = zero_point_byes.iter().copied().map(seed).collect();
        reasons(&request, 0)
    };
    let (withdrawn, on_a_half_point) = (index_of_a(&['E']), index_of_a(&[]));
    assert!(withdrawn.contains("2½ for D and 1½ for A"), "{withdrawn}");
    assert!(on_a_half_point.contains("2½ for D and 1 for A"), "{on_a_half_point}");
}

#[test]
fn double_swiss_pairs_the_worked_example() {
    assert_eq!(
        [0, 1, 2].map(|matches| paired(&double_swiss(matches))),
        ["AE FB CG HD I", "HA BI EC GD F", "AB DC IF GE H"]
    );
}

#[test]
fn double_swiss_names_its_own_rules() {
    let third = double_swiss(2);
    assert!(reasons(&third, 2).contains("so I moved up"), "{}", reasons(&third, 2));
    assert_eq!(rule_against(&third, 'F', 'E'), "C7");
    assert_eq!(rule_against(&third, 'C', 'I'), "C8");
    assert_eq!(rule_against(&third, 'H', 'I'), "Article 3.4");
    let rematch =
        lines(club::why_not(&third, seed('A'), seed('H')).sentences(&name, SchoolWord::School));
    assert!(rematch[0].contains("met in round 2"), "{rematch:?}");
}

#[test]
fn an_avoid_list_moves_a_pair_in_either_system() {
    let (games, matches) = (burstein(2), double_swiss(2));
    assert!(!paired(&avoiding(games, Strength::IfPossible, "AD")).contains("AD"));
    assert!(!paired(&avoiding(matches, Strength::IfPossible, "CD")).contains("DC"));
}

#[test]
fn baku_sizes_its_group_and_its_rounds() {
    assert_eq!([1, 8, 9, 12, 24, 25, 161].map(baku::group_a_size), [1, 4, 6, 6, 12, 14, 82]);
    let bonuses = |rounds, system| {
        let points = baku::virtual_points(1, rounds, &Scoring::STANDARD, system);
        (1..=rounds).map(|round| points.get(Seed(0), round).to_string()).collect::<String>()
    };
    assert_eq!(
        [4, 5, 6, 7, 9, 11].map(|rounds| bonuses(rounds, System::Dutch)),
        ["1½00", "11½00", "11½000", "11½½000", "111½½0000", "111½½½00000"]
    );
    assert_eq!(bonuses(10, System::DoubleSwiss), "2222110000");

    let football = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
    assert!(baku::suits(&Scoring::STANDARD) && !baku::suits(&football));
}

#[test]
fn baku_splits_the_first_round() {
    let mut request = after(10, &[]);
    request.position.virtual_points =
        baku::virtual_points(baku::group_a_size(10), 9, &Scoring::STANDARD, System::Dutch);
    assert_eq!(paired(&request), "AD EB CF GI JH");
}

/// `BAKU_FOLDER` names another folder of `baku-*.trf` files to check.
#[test]
fn baku_gives_the_virtual_points_of_recorded_events() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/corpus");
    let folder = std::env::var_os("BAKU_FOLDER").map_or(fixtures, Into::into);
    let files = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files: Vec<_> =
        files.filter(|file| file.file_name().to_string_lossy().starts_with("baku-")).collect();
    assert!(!files.is_empty());
    for file in files {
        let document = trf::read(&std::fs::read(file.path()).unwrap()).unwrap();
        let group_a = baku::group_a_size(document.table.rows.len());
        let (rounds, scoring) = (document.total_rounds.unwrap(), &document.table.scoring);
        let found = baku::virtual_points(group_a, rounds, scoring, System::Dutch);
        assert_eq!(found, document.virtual_points, "{}", file.path().display());
    }
}
