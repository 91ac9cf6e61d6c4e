//! What to offer when no legal pairing exists.

use super::{Request, Strength, plan::avoided_places};
use crate::pairing::{
    explain::Obstacle,
    field::{Field, Place},
    matching::{Graph, Matching, Method, Shortlist, VertexSet},
};

/// The "never" pairs that are in the way, each with its entry's index.
///
/// They are all lifted, then put back in list order. One is in the way if putting it back leaves
/// more players without a legal opponent.
pub fn obstacles(request: &Request, field: &Field) -> Vec<(usize, (Place, Place))> {
    let mut graph = field.graph.clone();
    let mut pairs = avoided_places(request, Strength::Never, field);
    pairs.retain(|&(_, (a, b))| {
        let (first, second) = (&field[a], &field[b]);
        field.position.last_meeting(first.seed, second.seed).is_none()
            && first.barring_color(second).is_none()
            && !field.position.forbids(first.seed, second.seed)
    });
    pairs.iter().for_each(|&(_, (a, b))| graph.join(a, b));
    let fewest = Matching::deficiency(&graph, &field.present);
    let mut in_the_way = Graph::empty(graph.order());
    pairs.retain(|&(_, (a, b))| {
        if in_the_way.has(a, b) {
            return true;
        }
        graph.cut(a, b);
        let is_needed = Matching::deficiency(&graph, &field.present) > fewest;
        if is_needed {
            graph.join(a, b);
            in_the_way.join(a, b);
        }
        is_needed
    });
    pairs
}

/// Allows the fewest and mildest exceptions with which the field can be paired. Returns those who
/// have no opponent even then, and takes them out of it.
pub fn concede(field: &mut Field) -> Vec<Place> {
    let players: Vec<Place> = field.places().collect();
    let mates = least_harmful_pairing(field, &players);
    let mut unpaired = Vec::new();
    for (&player, mate) in players.iter().zip(mates) {
        match mate {
            Some(mate) => field.graph.join(player, mate),
            None => unpaired.push(player),
        }
    }
    if let [holder] = unpaired[..] {
        let as_deserving = field.those(|player| player.free_wins == field[holder].free_wins);
        field.graph.join_all(&field.set([field.bye()]), &as_deserving);
        return Vec::new();
    }
    field.dismiss(unpaired.iter().copied());
    unpaired
}

/// An opponent for each of `players`, or none for a bye. Avoiding the last step comes first, so a
/// step is used only when those before it are not enough.
fn least_harmful_pairing(field: &Field, players: &[Place]) -> Vec<Option<Place>> {
    let mut shortlist = all_pairings(field, players);
    let mut minimize = |board: &dyn Fn(Place, Place) -> i64, bye: &dyn Fn(Place) -> i64| {
        shortlist.minimize(
            |vertex| vertex,
            |a, b| match (players.get(a.min(b)), players.get(a.max(b))) {
                (Some(&a), Some(&b)) => board(a, b),
                (Some(&holder), None) => bye(holder),
                (None, _) => 0,
            },
        );
    };
    let met = |a: Place, b: Place| match field.bar(a, b) {
        Some(Obstacle::Met { round }) => round,
        _ => 0,
    };
    let score = |place: Place| i64::from(field[place].score.tenths());

    minimize(&|a, b| (met(a, b) > 0).into(), &|_| 0);
    minimize(&|_, _| 0, &|holder| field[holder].free_wins as i64);
    for round in (2..=field.position.table.rounds()).rev() {
        minimize(&|a, b| (met(a, b) == round).into(), &|_| 0);
    }
    minimize(&|a, b| field[a].barring_color(&field[b]).is_some().into(), &|_| 0);
    minimize(&|_, _| 0, &score);
    minimize(&|a, b| (score(a) - score(b)).pow(2), &|_| 0);
    (0..players.len()).map(|vertex| players.get(shortlist.mate(vertex)).copied()).collect()
}

/// Every pairing that respects the forbidden and "never" pairs, with as few byes as can be.
fn all_pairings(field: &Field, players: &[Place]) -> Shortlist {
    let present = field.set(players.iter().copied());
    let mut graph = Graph::empty(field.graph.order());
    graph.join_all(&present, &present);
    for &a in players {
        field.avoided.neighbors(a, &present).for_each(|b| graph.cut(a, b));
    }
    for &(a, b) in &field.position.forbidden {
        field.place(a).zip(field.place(b)).into_iter().for_each(|(a, b)| graph.cut(a, b));
    }
    let mut graph = graph.induced(players, Matching::deficiency(&graph, &present));
    let order = graph.order();
    let byes = VertexSet::of(order, players.len()..order);
    graph.join_all(&byes, &VertexSet::of(order, 0..players.len()));
    Shortlist::new(graph, VertexSet::of(order, 0..order), Method::Shortcuts)
        .expect("there is a bye for everyone left out")
}
