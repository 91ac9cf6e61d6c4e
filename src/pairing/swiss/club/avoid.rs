//! "If possible" entries: keeps pairs apart by moving games up to one point, and no further.

use std::collections::BTreeMap;

use super::{AvoidEntry, GaveWay, Request, Schoolmates, Strength, plan::PAIRABLE, schools};
use crate::{
    chess::Points,
    pairing::{
        matching::{Graph, Matching},
        swiss::{
            field::{Field, Opponents, Place},
            system,
        },
    },
};

/// The pairs that could not be kept apart, with the higher-ranked player first. They may still
/// happen not to meet.
pub type Dropped = BTreeMap<(Place, Place), GaveWay>;

/// The boards that a round may be rearranged among, less the pairs that have been kept apart.
pub struct Allowed<'a> {
    pub field: Field<'a>,
    /// The score of any joint leaders.
    pub lead: Option<Points>,
}

/// Restricts the field so that its pairing keeps as many entries as can be kept, and then as many
/// schoolmates apart. If the plain pairing already does, the field stays as it is.
pub fn apply<'a>(
    request: &Request,
    schoolmates: &'a Schoolmates,
    field: &mut Field<'a>,
) -> Dropped {
    let pairs: Vec<(Place, Place)> = (request.avoid.iter())
        .filter(|entry| entry.strength == Strength::IfPossible)
        .flat_map(AvoidEntry::pairs)
        .filter_map(|(a, b)| field.present_place(a).zip(field.present_place(b)))
        .map(|(a, b)| (a.min(b), a.max(b)))
        .filter(|&(a, b)| field.graph.has(a, b))
        .collect();
    let has_schools = !schoolmates.members_at(Strength::IfPossible).is_empty();
    if pairs.is_empty() && !has_schools {
        return Dropped::new();
    }
    let mut pairing = system::opponents(field).expect(PAIRABLE);
    let plain = Plain::new(field, &pairing);
    if !has_schools && !pairs.iter().any(|&pair| plain.has(pair)) {
        return Dropped::new();
    }

    let mut keeper = Keeper::new(field, &plain);
    let (mut dropped, mut must_change) = (Dropped::new(), false);
    for pair in pairs {
        match keeper.keep(pair) {
            Ok(()) => must_change |= plain.has(pair),
            Err(cause) => _ = dropped.entry(pair).or_insert(cause),
        }
    }
    let allowed = Allowed { field: keeper.field, lead: keeper.lead };
    if must_change && has_schools {
        pairing = system::opponents(&allowed.field).expect(PAIRABLE);
    }
    let separated = has_schools.then(|| schools::separate(schoolmates, &pairing, &allowed));
    if let Some(changed) = separated.flatten().or(must_change.then_some(allowed.field)) {
        *field = changed;
    }
    dropped
}

/// The pairing without the "if possible" entries.
struct Plain {
    /// By place.
    opponents: Vec<Option<Place>>,
    bye: Option<Place>,
}

impl Plain {
    fn new(field: &Field, pairing: &Opponents) -> Self {
        let mut opponents = vec![None; field.players.len()];
        for &(a, b) in &pairing.pairs {
            (opponents[a], opponents[b]) = (Some(b), Some(a));
        }
        Self { opponents, bye: pairing.bye }
    }

    fn has(&self, (a, b): (Place, Place)) -> bool {
        self.opponents[a] == Some(b)
    }

    fn gap(&self, field: &Field, player: Place) -> Points {
        self.opponents[player].map_or(Points::ZERO, |opponent| gap(field, player, opponent))
    }
}

fn gap(field: &Field, a: Place, b: Place) -> Points {
    field[a].points.abs_diff(field[b].points)
}

/// Takes the pairs in order, and keeps each one that still leaves a legal pairing.
struct Keeper<'a, 'p> {
    plain: &'p Plain,
    /// The allowed boards, before any pair is kept.
    allowed: Graph,
    /// The allowed boards that respect the pairs kept so far, and one pairing of them.
    field: Field<'a>,
    witness: Matching,
    /// The highest score of all entrants, unless they all have it.
    lead: Option<Points>,
}

impl<'a, 'p> Keeper<'a, 'p> {
    fn new(field: &Field<'a>, plain: &'p Plain) -> Self {
        let mut field = field.clone();
        cut_wide_boards(&mut field, plain);
        if let Some(holder) = plain.bye {
            let others = field.those(|player| player.score != field[holder].score);
            field.graph.cut_all(&field.set([field.bye()]), &others);
        }
        let witness = Matching::perfect(&field.graph, &field.present).expect("plain is allowed");
        let lead = field.position.lead();
        Self { plain, allowed: field.graph.clone(), field, witness, lead }
    }

    fn keep(&mut self, pair @ (a, b): (Place, Place)) -> Result<(), GaveWay> {
        let are_leaders = [a, b].iter().all(|&place| Some(self.field[place].points) == self.lead);
        if are_leaders && self.field.position.is_last_round() {
            return Err(GaveWay::JointLeaders);
        }
        if are_leaders || self.witness.mate(a) == Some(b) {
            let Some(separated) = self.separate(&self.field.graph, pair, are_leaders) else {
                return Err(self.cause(pair, are_leaders));
            };
            (self.field.graph, self.witness) = separated;
        }
        self.field.keep_apart(a, b);
        Ok(())
    }

    fn cause(&self, pair: (Place, Place), are_leaders: bool) -> GaveWay {
        let works_alone = |as_leaders| self.separate(&self.allowed, pair, as_leaders).is_some();
        if works_alone(are_leaders) {
            GaveWay::EarlierEntry
        } else if are_leaders && works_alone(false) {
            GaveWay::JointLeaders
        } else {
            GaveWay::MoreThanAPoint
        }
    }

    /// The graph without this pair, and a pairing of it. Leaders' gaps may not widen.
    fn separate(
        &self,
        graph: &Graph,
        (a, b): (Place, Place),
        as_leaders: bool,
    ) -> Option<(Graph, Matching)> {
        let (field, mut graph, mut witness) = (&self.field, graph.clone(), self.witness.clone());
        graph.cut(a, b);
        for leader in [a, b].into_iter().filter(|_| as_leaders) {
            let widest = self.plain.gap(field, leader);
            let too_far = field.places().filter(|&other| gap(field, leader, other) > widest);
            too_far.for_each(|other| graph.cut(leader, other));
        }
        witness.repair(&graph, &field.present).then_some((graph, witness))
    }
}

/// A board is allowed if its gap is within one point, or within either player's plain gap.
fn cut_wide_boards(field: &mut Field, plain: &Plain) {
    let one_point = field.position.table.scoring.one_point();
    let mut classes = BTreeMap::new();
    for place in field.places() {
        let reach = plain.gap(field, place).max(one_point);
        classes.entry((field[place].points, reach)).or_insert_with(|| field.set([])).insert(place);
    }
    for (&(points, reach), members) in &classes {
        let mut too_far = field.set([]);
        for (&(other_points, other_reach), others) in &classes {
            if points.abs_diff(other_points) > reach.max(other_reach) {
                too_far.insert_all(others);
            }
        }
        field.graph.cut_all(members, &too_far);
    }
}
