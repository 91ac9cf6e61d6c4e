//! The sum behind a Keizer score.

use super::View;
use crate::chess::Seed;

/// A player's Keizer score, term by term.
pub struct SumView {
    pub total: String,
    pub own_value: u32,
    pub terms: Vec<SumTerm>,
}

/// What one round adds.
pub struct SumTerm {
    pub round: usize,
    pub event: String,
    pub working: String,
    pub earns: String,
}

impl View<'_> {
    /// `None` in other formats, and while places are hidden, as each value gives a place away.
    pub(super) fn keizer_sum(&self, player: Seed) -> Option<SumView> {
        let sum =
            self.derived.standings().keizer().filter(|_| self.last_place.is_none())?.sum(player);
        let terms = sum.terms.iter().map(|term| SumTerm {
            round: term.round,
            event: term.event(&|id| self.names.of(id).to_owned()),
            working: term.working(),
            earns: term.earns.to_string(),
        });
        Some(SumView {
            total: sum.total().to_string(),
            own_value: sum.own_value,
            terms: terms.collect(),
        })
    }
}
