//! Questions about two players whom the organiser has chosen.

use super::{Obstacle, Reason, Request, board_for, field::Field, pair};
use crate::{
    chess::Seed,
    pairing::{
        Board,
        swiss::club::{Breach, Strength},
    },
};

/// The colours that two players are due.
pub fn colors_for(request: &Request, a: Seed, b: Seed) -> Board {
    let [high, low] = in_ranking_order(&Field::new(request), [a, b]);
    board_for(&request.table, high, low).0
}

/// The rules that pairing these two breaks.
pub fn breaches(request: &Request, a: Seed, b: Seed) -> Vec<Breach> {
    let Request { table, settings, avoid, schoolmates, .. } = request;
    let players = [table[a].id, table[b].id];
    let met = table[a].cells.iter().rposition(|cell| cell.meeting().is_some_and(|it| it.0 == b));
    let rematch = met.map(|index| index + 1).filter(|round| table.rounds() - round < settings.gap);
    let is_listed = |strength| {
        let mut entries = avoid.iter().filter(|entry| entry.strength == strength);
        entries.any(|entry| entry.players.contains(&a) && entry.players.contains(&b))
    };
    let listed = if is_listed(Strength::Never) {
        Some(Breach::NeverPair { players })
    } else {
        is_listed(Strength::IfPossible).then_some(Breach::IfPossiblePair { players })
    };
    let at_school = schoolmates.schools.shared_by(a, b).then_some(Breach::Schoolmates { players });
    let rematch = rematch.map(|round| Breach::RecentRematch { players, round });
    [rematch, listed, at_school].into_iter().flatten().collect()
}

/// Says what keeps two players from meeting in this round, or that they do meet.
pub fn why_not(request: &Request, a: Seed, b: Seed) -> Vec<Reason> {
    let id = |seed: Seed| request.table[seed].id;
    if let Some(away) = [a, b].into_iter().find(|seed| request.sitting_out.contains(seed)) {
        return vec![Reason::NotHere { player: id(away) }];
    }
    let (field, proposal) = (Field::new(request), pair(request));
    let pair @ [high, low] = in_ranking_order(&field, [a, b]);
    let players = pair.map(id);
    let opponent = |player| {
        let mut sides = proposal
            .boards
            .iter()
            .flat_map(|(Board { white, black }, _)| [(*white, *black), (*black, *white)]);
        sides.find(|side| side.0 == player).map(|side| side.1)
    };
    let obstacle = breaches(request, a, b).first().map(|breach| match *breach {
        Breach::RecentRematch { round, .. } => Obstacle::Met { round },
        Breach::Schoolmates { .. } => Obstacle::Schoolmates,
        _ => Obstacle::AvoidList,
    });
    let is_above = |one, other| field.place(one) < field.place(other);
    let taken = |player, by| Reason::Taken { player: id(player), by: id(by) };
    let reason = match (opponent(high), opponent(low), obstacle) {
        (Some(other), ..) if other == low => Reason::Paired { players },
        (.., Some(obstacle)) => Reason::KeptApart { players, obstacle },
        (None, ..) => Reason::HasTheBye { player: players[0] },
        (_, None, _) => Reason::HasTheBye { player: players[1] },
        (Some(other), ..) if is_above(other, low) => taken(high, other),
        (_, Some(other), _) if is_above(other, high) => taken(low, other),
        _ => Reason::KeptApart { players, obstacle: Obstacle::Completion },
    };
    vec![Reason::Places { players, places: pair.map(|seed| field.place(seed) + 1) }, reason]
}

fn in_ranking_order(field: &Field, mut pair: [Seed; 2]) -> [Seed; 2] {
    pair.sort_by_key(|&seed| field.place(seed));
    pair
}
