//! Avoid lists, make-up games, dead ends and pairing by hand.

use nextboard::{
    chess::{Color, Points},
    pairing::{
        Board,
        swiss::{
            System, club,
            club::{
                Breach, Concession, DeadEnd, GaveWay, Note, Request,
                Strength::{IfPossible, Never},
            },
        },
    },
    tournament::SchoolWord,
};

use crate::setting::{after, avoiding, id, lines, name, seed, summary};

fn paired(request: &Request) -> (String, Vec<Note>) {
    let proposal = club::pair(request).unwrap();
    (summary(&proposal), proposal.notes)
}

fn offered(request: &Request) -> (String, Vec<Note>) {
    let offer = club::pair(request).unwrap_err().offer;
    (summary(&offer), offer.notes)
}

fn gave_way(a: char, b: char, cause: GaveWay) -> Vec<Note> {
    vec![Note::GaveWay { players: [id(a), id(b)], cause }]
}

fn owing(request: Request, players: &str) -> Request {
    Request { owing: players.chars().map(seed).collect(), ..request }
}

fn board(white: char, black: char) -> Board {
    Board { white: seed(white), black: seed(black) }
}

#[test]
fn a_list_that_would_change_nothing_changes_nothing() {
    assert_eq!(paired(&avoiding(after(8, &[]), IfPossible, "AB CH")), paired(&after(8, &[])));
}

#[test]
fn a_family_stands_for_every_pair_in_it() {
    assert_eq!(paired(&after(6, &[])).0, "AD EB CF");
    for strength in [IfPossible, Never] {
        assert_eq!(paired(&avoiding(after(6, &[]), strength, "ADE")), ("AF DB CE".into(), vec![]));
    }
}

#[test]
fn joint_leaders_are_not_floated_apart() {
    let request = after(4, &["A>C D<B"]);
    let expected = ("BA CD".into(), gave_way('A', 'B', GaveWay::JointLeaders));
    assert_eq!(paired(&avoiding(request.clone(), IfPossible, "AB")), expected);
    assert_eq!(paired(&avoiding(request, Never, "AB")).0, "DA BC");
}

#[test]
fn joint_leaders_are_kept_apart_by_other_leaders_except_in_the_last_round() {
    let mut request = avoiding(after(8, &["A>E F<B C>G H<D"]), IfPossible, "AD");
    assert_eq!(paired(&request), ("BA DC EH GF".into(), vec![]));
    request.position.total_rounds = 2;
    assert_eq!(paired(&request), ("DA BC EH GF".into(), gave_way('A', 'D', GaveWay::JointLeaders)));
}

#[test]
fn an_entry_gives_way_rather_than_float_more_than_a_point() {
    // A and B have two forfeit wins each, and C and D have nothing. E leads, but is away.
    let mut request = avoiding(after(5, &["A+C B+D E", "A+D B+C E", "E"]), IfPossible, "AB");
    request.position.sitting_out.insert(seed('E'));
    assert_eq!(paired(&request), ("AB CD".into(), gave_way('A', 'B', GaveWay::MoreThanAPoint)));
}

#[test]
fn a_later_entry_gives_way_to_earlier_ones() {
    let request = avoiding(after(4, &[]), IfPossible, "AC AD AB");
    assert_eq!(paired(&request), ("AB CD".into(), gave_way('A', 'B', GaveWay::EarlierEntry)));
}

#[test]
fn absentees_who_owe_a_game_meet_each_other() {
    assert_eq!(paired(&owing(after(6, &[]), "AB")), ("AB CE FD".into(), vec![]));
}

#[test]
fn absentees_on_each_others_list_do_not() {
    assert_eq!(paired(&owing(avoiding(after(6, &[]), IfPossible, "AB"), "AB")).0, "AD EB CF");
}

#[test]
fn absentees_are_not_paired_if_that_strands_the_others() {
    let request = owing(avoiding(after(4, &[]), Never, "CD"), "AB");
    assert_eq!(paired(&request).0, "AC DB");
}

#[test]
fn an_absentee_left_over_in_an_odd_field_has_a_half_point_bye() {
    let expected = ("AD EC B½".into(), vec![Note::LeftOver { player: id('B') }]);
    assert_eq!(paired(&owing(after(5, &[]), "B")), expected);
    assert_eq!(paired(&owing(after(5, &[]), "ABE")).0, "AB CD E½");
}

#[test]
fn fewer_than_two_players_are_no_trouble() {
    assert_eq!(paired(&after(0, &[])).0, "");
    assert_eq!(paired(&after(1, &[])).0, "A");
    assert_eq!(paired(&owing(after(1, &[]), "A")).0, "A½");
    assert_eq!(offered(&after(1, &["A"])).0, "A");
}

#[test]
fn a_dead_end_first_lets_two_who_are_due_the_same_colour_meet() {
    let (boards, notes) = offered(&after(4, &["A=C B=D", "A=D B=C"]));
    let same_color =
        |a, b, color| Note::Concession(Concession::SameColor { players: [id(a), id(b)], color });
    assert_eq!(boards, "BA CD");
    assert_eq!(notes, [same_color('A', 'B', Color::Black), same_color('C', 'D', Color::White)]);
}

#[test]
fn then_it_gives_a_second_bye_to_someone_with_the_fewest() {
    let (boards, notes) = offered(&after(3, &["A", "B", "C", "C", "A"]));
    assert_eq!(boards, "AC B");
    assert_eq!(notes, [Note::Concession(Concession::SecondBye { player: id('B') })]);
}

#[test]
fn then_it_repeats_the_fewest_and_oldest_games_with_colours_reversed() {
    let (boards, notes) = offered(&after(6, &["A=D E=B C=F", "E=A B=F D=C", "A=F D=B C=E"]));
    let [Note::Concession(Concession::Rematch { round: 1, .. })] = notes[..] else {
        panic!("{notes:?}")
    };
    assert_eq!(["DA", "BE", "FC"].iter().filter(|game| boards.contains(**game)).count(), 1);
}

#[test]
fn at_last_it_leaves_players_without_an_opponent() {
    let (boards, notes) = offered(&avoiding(after(4, &[]), Never, "ABC AD"));
    let stranded = |note: &&Note| matches!(note, Note::Concession(Concession::NoOpponent { .. }));
    assert!(["BD A C", "DB A C", "CD A B"].contains(&boards.as_str()), "{boards}");
    assert_eq!(notes.iter().filter(stranded).count(), 2);
}

#[test]
fn a_dead_end_names_the_never_entry_that_is_in_the_way() {
    let request = avoiding(after(4, &["A>C D<B", "D<A B>C"]), Never, "AC AB");
    let DeadEnd { offer, obstacles } = club::pair(&request).unwrap_err();
    assert_eq!(obstacles, [1]);
    assert_eq!(offer.notes[0], Note::NeverPair { players: vec![id('A'), id('B')] });
    assert_eq!(summary(&offer), "AD CB");
}

#[test]
fn a_never_family_is_one_obstacle() {
    let DeadEnd { offer, obstacles } =
        club::pair(&avoiding(after(4, &[]), Never, "ABC")).unwrap_err();
    assert_eq!(obstacles, [0]);
    assert_eq!(
        lines(offer.notes[0].sentences(&name, SchoolWord::School)),
        ["The avoid list says that A, B and C never play each other, which stands in the way of \
             a legal pairing."]
    );
}

#[test]
fn a_board_by_hand_gets_fides_colours_even_for_a_latecomer() {
    let mut position = after(3, &["A>B"]).position;
    position.sitting_out.insert(seed('C'));
    assert_eq!(club::board_for(&position, seed('A'), seed('C')), board('C', 'A'));
    assert_eq!(club::board_for(&position, seed('C'), seed('B')), board('B', 'C'));
}

#[test]
fn a_board_by_hand_is_warned_of_each_rule_it_breaks() {
    let request = avoiding(after(6, &["A=B", "A=C"]), IfPossible, "BAD");
    let request = avoiding(request, Never, "DB");
    let (players, player, color) = ([id('A'), id('B')], id('A'), Color::White);
    assert_eq!(
        club::breaches(&request, board('A', 'B')),
        [
            Breach::Rematch { players, round: 1 },
            Breach::IfPossiblePair { players },
            Breach::ColorThreeTimes { player, color },
            Breach::ColorImbalance { player, color, excess: 3 },
        ]
    );
    let players = [id('B'), id('D')];
    assert_eq!(club::breaches(&request, board('B', 'D')), [Breach::NeverPair { players }]);
    assert_eq!(club::breaches(&request, board('E', 'A')), []);
}

#[test]
fn a_bye_by_hand_is_warned_of_too() {
    let request = after(5, &["A+C D>B E"]);
    let too_high = |player| Breach::ByeAboveLowestScore {
        player: id(player),
        lowest: Points::ZERO,
        system: System::Dutch,
    };
    let breaches = |player| club::bye_breaches(&request, seed(player));
    assert_eq!(breaches('E'), [Breach::SecondBye { player: id('E') }, too_high('E')]);
    assert_eq!(breaches('A'), [Breach::ByeAfterUnplayedWin { player: id('A') }, too_high('A')]);
    assert_eq!(breaches('B'), []);
}
