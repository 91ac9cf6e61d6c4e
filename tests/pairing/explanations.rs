//! The reasons given for boards and byes.

use nextboard::{
    chess::Points,
    pairing::swiss::{
        club,
        club::{Explanation, Note, Request, Strength},
    },
    tournament::SchoolWord,
};

use crate::setting::{after, avoiding, lines, name, seed, summary};

/// A, B and C lost round 1. D and G have 2 points, C, E and F have 1, and A and B have ½.
fn seven_players() -> Request {
    after(7, &["A<D E>B C>F G", "G>C D>E B=A F"])
}

fn reasons_for_board(request: &Request, index: usize) -> Vec<String> {
    lines(club::pair(request).unwrap().boards[index].1.sentences(&name, SchoolWord::School))
}

fn why_not(request: &Request, a: char, b: char) -> String {
    lines(club::why_not(request, seed(a), seed(b)).sentences(&name, SchoolWord::School)).concat()
}

#[test]
fn an_ordinary_board_has_a_score_group_an_order_and_colours() {
    assert_eq!(
        reasons_for_board(&after(4, &[]), 1),
        [
            "B and D are both on 0 points. [Article 1.3]",
            "The top half of the group plays the bottom half in ranking order, and B and D hold \
             the same place in each half. [Article 3.3]",
            "Neither has played yet, so colours alternate down the ranking from the top seed's \
             first colour. That gives B Black. [Article 5.2.5]",
        ]
    );
}

#[test]
fn a_float_says_why_this_player_and_why_this_opponent() {
    assert_eq!(summary(&club::pair(&seven_players()).unwrap()), "DG FE CB A");
    assert_eq!(
        reasons_for_board(&seven_players(), 2),
        [
            "C is on 1 point and B is on ½. [Article 1.3]",
            "The group on 1 point had 3 to pair, an odd number, so C moved down to the next group. \
             [Article 1.4]",
            "F, the lowest-ranked there, would normally have moved down, but that would move down \
             someone who moved down or had a bye last round. [C14]",
            "By ranking, C would have played A, but that would leave more players without the \
             colour they are due. [C12]",
            "C was due White and B was due Black. [Article 5.2.1]",
        ]
    );
}

#[test]
fn two_who_cannot_meet_are_told_why_they_both_float() {
    let reasons = reasons_for_board(&after(4, &["A=B"]), 0);
    assert_eq!(reasons[2], "A and B are not paired because they already met in round 1. [C1]");
}

#[test]
fn the_bye_says_who_was_passed_over() {
    let proposal = club::pair(&after(3, &["A>B C", "C<A"])).unwrap();
    assert_eq!(summary(&proposal), "BC A");
    assert_eq!(
        lines(proposal.byes[0].2.sentences(&name, SchoolWord::School)),
        [
            "There is an odd number of players, so one has a bye. It goes to A, on 2 points, the \
             lowest score that can have it. [C5]",
            "C cannot have it, having already had a bye or a win without playing. [C2]",
            "It could have gone to someone on a lower score, but the others could not then all be \
             paired. [C4]",
        ]
    );
}

#[test]
fn virtual_points_are_owned_up_to() {
    let mut request = after(4, &[]);
    "AB".chars()
        .for_each(|player| request.position.virtual_points.set(seed(player), 1, Points::ONE));
    assert_eq!(
        reasons_for_board(&request, 0)[1],
        "For A, that includes 1 point added for this round's pairing only. [C.04.7]"
    );
}

#[test]
fn why_not_names_the_first_rule_in_the_way() {
    let request = seven_players();
    for (a, b, ending) in [
        ('A', 'D', "they already met in round 1. [C1]"),
        ('D', 'F', "that would move more players out of their score group. [C6]"),
        ('C', 'A', "without the colour they are due. [C12]"),
        ('C', 'E', "someone who moved down or had a bye last round. [C14]"),
        ('G', 'D', "The rules do pair G and D."),
    ] {
        let answer = why_not(&request, a, b);
        assert!(answer.ends_with(ending), "{answer}");
    }
    assert!(why_not(&after(4, &[]), 'A', 'D').ends_with("[Article 4]"));
    assert!(why_not(&after(4, &["A=C B=D", "A=D B=C"]), 'A', 'C').ends_with("[C1]"));
    assert!(why_not(&after(8, &["A=C B=D", "A=D B=C"]), 'A', 'B').ends_with("[C3]"));
    assert!(why_not(&after(4, &["C=D"]), 'A', 'B').ends_with("[C4]"));
    assert!(why_not(&after(5, &["A>B C=D E"]), 'B', 'C').ends_with("[C5]"));
}

#[test]
fn why_not_knows_the_avoid_list_and_the_register() {
    let mut request = avoiding(after(5, &[]), Strength::IfPossible, "AC");
    request.position.sitting_out.insert(seed('E'));
    assert_eq!(
        why_not(&request, 'A', 'C'),
        "A and C are not paired because the avoid list keeps them apart."
    );
    assert_eq!(why_not(&request, 'A', 'E'), "E is not being paired in this round.");
}

/// Rounds are stored for good, so this text must always be readable.
#[test]
fn stored_reasons_keep_their_form() {
    let stored = r#"[{"scores":{"players":[67,66],"scores":[10,5]}},
        {"floated":{"player":67,"score":10,"size":3,"floaters":1}},
        {"not_floated":{"expected":70,"obstacle":{"criterion":"repeated_downfloat"}}},
        {"not_expected":{"player":67,"expected":65,"obstacle":{"criterion":"color_preferences"}}},
        {"colors":{"rule":"both_preferences","player":67,"color":"white","opponent":66}}]"#;
    let explanation: Explanation = serde_json::from_str(stored).unwrap();
    assert_eq!(explanation, club::pair(&seven_players()).unwrap().boards[2].1);

    let stored = r#"{"gave_way":{"players":[65,66],"cause":"earlier_entry"}}"#;
    assert_eq!(
        lines(serde_json::from_str::<Note>(stored).unwrap().sentences(&name, SchoolWord::School)),
        ["A and B play each other despite the avoid list, because keeping them apart would \
             break an entry higher on the list."]
    );
}
