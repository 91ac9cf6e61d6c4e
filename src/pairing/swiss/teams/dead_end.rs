//! What to offer when no legal pairing of the teams exists.

use super::field::{Field, Place};
use crate::pairing::matching::{Matching, Method, Shortlist, VertexSet};

/// Allows a second bye, and then the fewest and oldest rematches, so that the field can be paired.
/// Returns those whom forbidden pairs leave without an opponent even then, and takes them out.
pub fn concede(field: &mut Field) -> Vec<Place> {
    let teams: Vec<Place> = field.places_left().collect();
    let unforbidden = field.unforbidden();
    let byes = Matching::deficiency(&unforbidden, &field.set(field.places_left()));
    let mut graph = unforbidden.induced(&teams, byes);
    let order = graph.order();
    let everyone = VertexSet::of(order, 0..order);
    graph.join_all(&everyone.without(0..teams.len()), &everyone.without(teams.len()..order));
    let mut offers = Shortlist::new(graph, everyone, Method::Shortcuts)
        .expect("there is a bye for everyone left out");

    // Nobody has been taken out of the field yet, so a team's vertex is its place.
    let team = |vertex: usize| (vertex < teams.len()).then_some(vertex);
    let met = |a, b| {
        let (a, b) = team(a).zip(team(b)).filter(|&(a, b)| !field.graph.has(a, b))?;
        field.last_meeting(a, b)
    };
    let free_wins = |vertex| team(vertex).map(|place| field[place].free_wins as i64);
    let score = |vertex| team(vertex).map(|place| i64::from(field[place].score.tenths()));
    offers.minimize(team, |a, b| met(a, b).is_some().into());
    offers.minimize(free_wins, |a, b| free_wins(a).xor(free_wins(b)).unwrap_or(0));
    for round in (2..=field.position.table.rounds()).rev() {
        offers.minimize(team, |a, b| (met(a, b) == Some(round)).into());
    }
    offers.minimize(score, |a, b| score(a).xor(score(b)).unwrap_or(0));
    offers.minimize(score, |a, b| score(a).zip(score(b)).map_or(0, |(a, b)| (a - b).pow(2)));

    let mut unpaired = Vec::new();
    for &place in &teams {
        match team(offers.mate(place)) {
            Some(opponent) => field.graph.join(place, opponent),
            None => unpaired.push(place),
        }
    }
    if let [holder] = unpaired[..] {
        let as_deserving =
            teams.iter().filter(|&&it| field[it].free_wins == field[holder].free_wins);
        let as_deserving = field.set(as_deserving.copied());
        field.graph.join_all(&field.set([field.bye()]), &as_deserving);
        return Vec::new();
    }
    field.left = field.left.without(unpaired.iter().copied().chain([field.bye()]));
    unpaired
}
