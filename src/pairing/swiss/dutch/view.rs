//! Who has to be looked at to pair a bracket, within each horizon.

use super::bracket::Bracket;
use crate::pairing::{
    matching::Matching,
    swiss::field::{Field, Place},
};

/// How far down a window reaches. Short of the whole field, the players below are replaced by
/// *exits* that anyone may take. That only adds candidates, so the best one found is truly the
/// best if the field turns out to bear it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    Bracket,
    NextGroup,
    Field,
}

/// The players of a window.
pub struct View {
    /// In order, and perhaps ending with the bye.
    pub places: Vec<Place>,
    pub exits: usize,
    /// Moved-down players who are left out, as they float in every best candidate.
    pub passing: Vec<Place>,
}

impl View {
    /// None if this horizon is too near to say anything.
    pub fn new(field: &Field, bracket: &Bracket, horizon: Horizon) -> Option<Self> {
        if horizon == Horizon::Field {
            return Some(Self {
                places: field.present.iter().collect(),
                exits: 0,
                passing: Vec::new(),
            });
        }
        let below = if horizon == Horizon::NextGroup { bracket.next_group } else { &[] };
        let hosts = [bracket.residents, below].concat();
        let deficiency = |places: &[&[Place]]| {
            Matching::deficiency(
                &field.graph,
                &field.set(places.iter().copied().flatten().copied()),
            )
        };
        let mut places = [bracket.moved_down, &hosts].concat();
        let floaters = deficiency(&[bracket.moved_down, bracket.residents]);

        let bye = field.bye();
        if field.present.contains(bye) && places.iter().any(|&place| field.graph.has(place, bye)) {
            places.push(bye);
            let view = Self { places, exits: 0, passing: Vec::new() };
            return (horizon == Horizon::Bracket && floaters == 1).then_some(view);
        }
        // The next bracket bears out downfloaters only if it leaves over one player at most.
        let is_short = horizon == Horizon::Bracket && floaters > 1;
        if is_short && deficiency(&[&places, bracket.next_group]) > 1 {
            return None;
        }
        let passing = passing(field, bracket.moved_down, &hosts);
        places.retain(|place| passing.binary_search(place).is_err());
        // Enough for all the downfloaters to pass the next group by, even when a pair that is
        // asked about makes two more of them.
        let spare = if horizon == Horizon::NextGroup { deficiency(&[below]) + 2 } else { 0 };
        Some(Self { places, exits: floaters - passing.len() + spare, passing })
    }
}

/// The moved-down players whom none of the `hosts` will meet, if anyone may take an exit.
///
/// A host never takes a player while one with a higher score, whom it may meet, is left over (C7,
/// C8). So it looks no further down than to one more of them than there are hosts.
fn passing(field: &Field, moved_down: &[Place], hosts: &[Place]) -> Vec<Place> {
    if moved_down.len() <= hosts.len() {
        return Vec::new();
    }
    let everyone = field.set(moved_down.iter().copied());
    let mut unwanted = everyone.clone();
    for &host in hosts {
        let guests = || field.graph.neighbors(host, &everyone);
        let least = guests().nth(hosts.len()).map(|guest| field[guest].score);
        let wanted = guests().take_while(|&guest| Some(field[guest].score) >= least);
        wanted.for_each(|guest| unwanted.remove(guest));
    }
    unwanted.iter().collect()
}
