//! Works down the field, one bracket at a time (article 1.9).

use std::{convert::Infallible, ops::ControlFlow};

use super::{
    bracket::{Bracket, Candidate},
    view::Horizon,
    window::Window,
};
use crate::pairing::{
    NoLegalPairing,
    matching::{Method, Shortlist, VertexSet},
    swiss::field::{Field, Opponents, Place},
};

/// How many players of the next group are tried as its downfloater before the horizon is widened.
const DOWNFLOATERS_TRIED: usize = 4;

/// Holds the players who are still unpaired as the brackets are decided.
pub struct Pairer<'a> {
    /// Those not yet paired. They can always be paired in full (C4).
    field: Field<'a>,
    scoregroups: Vec<Vec<Place>>,
    method: Method,
}

impl<'a> Pairer<'a> {
    /// Gets ready to pair a field, unless it has no legal pairing.
    pub fn new(field: &Field<'a>, method: Method) -> Result<Self, NoLegalPairing> {
        let places: Vec<Place> = field.places().collect();
        let groups = places.chunk_by(|&a, &b| field[a].score == field[b].score);
        let scoregroups = groups.map(<[Place]>::to_vec).collect();
        let mut pairer = Self { field: field.clone(), scoregroups, method };
        pairer.reserve_bye()?;
        Ok(pairer)
    }

    /// Checks that the field can be paired (C4), and leaves the bye open only to the lowest score that
    /// can have it (C5).
    fn reserve_bye(&mut self) -> Result<(), NoLegalPairing> {
        let field = &mut self.field;
        let bye = field.bye();
        if !field.present.contains(bye) {
            return field.can_pair(&field.present).then_some(()).ok_or(NoLegalPairing);
        }
        let mut pairings = Shortlist::new(field.graph.clone(), field.present.clone(), self.method)
            .ok_or(NoLegalPairing)?;
        let mut groups = self.scoregroups.iter().map(|group| field.set(group.iter().copied()));
        let lowest = groups.rfind(|group| pairings.allows(bye, group)).ok_or(NoLegalPairing)?;
        field.graph.cut_all(&field.set([bye]), &field.present.without(lowest.iter()));
        Ok(())
    }

    /// The field as it stands, without those who have been paired.
    pub fn field(&self) -> &Field<'a> {
        &self.field
    }

    /// Pairs every bracket. Shows each bracket to `observe` as it is decided, with the field as it
    /// stood before.
    pub fn run(self, mut observe: impl FnMut(&Field, &Bracket, &Candidate)) -> Opponents {
        let ControlFlow::Continue(opponents) = self.run_until(|field, bracket, candidate| {
            observe(field, bracket, candidate);
            ControlFlow::<Infallible>::Continue(())
        });
        opponents
    }

    /// The same, but `observe` may stop it.
    pub fn run_until<Verdict>(
        mut self,
        mut observe: impl FnMut(&Field, &Bracket, &Candidate) -> ControlFlow<Verdict>,
    ) -> ControlFlow<Verdict, Opponents> {
        let mut pairs = Vec::new();
        let mut floaters: Vec<Place> = Vec::new();
        for (index, residents) in self.scoregroups.iter().enumerate() {
            let next_group = self.scoregroups.get(index + 1).map_or(&[][..], Vec::as_slice);
            let bracket = Bracket { moved_down: &floaters, residents, next_group };
            let candidate = self.best_candidate(&bracket);
            observe(&self.field, &bracket, &candidate)?;

            let field = &mut self.field;
            field.present =
                field.present.without(candidate.pairs.iter().flat_map(|&(a, b)| [a, b]));
            pairs.extend(candidate.pairs);
            floaters = candidate.floaters;
            // Moved-down players never meet each other.
            let moved_down = field.set(floaters.iter().copied());
            field.graph.cut_all(&moved_down, &moved_down);
            if candidate.horizon != Horizon::Bracket {
                field.renew_hint();
            }
        }
        ControlFlow::Continue(Opponents { pairs, bye: floaters.pop() })
    }

    fn best_candidate(&self, bracket: &Bracket) -> Candidate {
        if self.method == Method::Shortcuts && self.has_no_pair(bracket) {
            let floaters = bracket.members().collect();
            return Candidate { pairs: Vec::new(), floaters, horizon: Horizon::Bracket };
        }
        let horizons: &[Horizon] = match self.method {
            Method::Shortcuts => &[Horizon::Bracket, Horizon::NextGroup, Horizon::Field],
            Method::WeightsOnly => &[Horizon::Field],
        };
        let within = |&horizon| {
            let window = Window::new(&self.field, bracket, horizon, self.method)?;
            let (candidate, rest) = window.choose(&self.field);
            self.bears_out(bracket, &candidate, &rest).then_some(candidate)
        };
        horizons.iter().find_map(within).expect("the players who are left can be paired")
    }

    /// Whether no two of the bracket may meet, so that its only candidate floats them all.
    fn has_no_pair(&self, bracket: &Bracket) -> bool {
        let (graph, members) = (&self.field.graph, self.field.set(bracket.members()));
        bracket.residents.iter().all(|&place| graph.first_neighbor(place, &members).is_none())
    }

    /// Whether the players out of view can be paired as well as the window assumed.
    fn bears_out(&self, bracket: &Bracket, candidate: &Candidate, rest: &VertexSet) -> bool {
        let joins_next_group = candidate.floaters.iter().any(|&floater| rest.contains(floater));
        if candidate.horizon == Horizon::Bracket && joins_next_group {
            self.next_bracket_is_ideal(bracket.next_group, &candidate.floaters, rest)
        } else {
            self.field.can_pair(rest)
        }
    }

    /// Whether no other downfloaters could do better under C8: the next bracket pairs all of these
    /// and floats at most one of its own, and the rest of the field can then be paired.
    fn next_bracket_is_ideal(&self, group: &[Place], floaters: &[Place], rest: &VertexSet) -> bool {
        let field = &self.field;
        let next_bracket = field.set(floaters.iter().chain(group).copied());
        let works = |paired: &VertexSet| {
            field.can_pair(paired) && field.can_pair(&rest.without(paired.iter()))
        };
        if next_bracket.count().is_multiple_of(2) {
            return works(&next_bracket);
        }
        let mut lowest = group.iter().rev().take(DOWNFLOATERS_TRIED);
        lowest.any(|&floater| works(&next_bracket.without([floater])))
    }
}
