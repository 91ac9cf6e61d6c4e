//! Events: tournaments that are played side by side, as sections, and what they share.
//!
//! An event belongs to a group, whose roster says who is the same child in two sections and whose
//! keepers may run it. Each section is an ordinary tournament, and knows its event by a
//! [`SectionKey`].

mod action;
pub mod boards;
pub mod hall;
pub mod overall;
pub mod split;

pub use action::{EventAction, EventRefusal};

use crate::{
    chess::{EventId, TournamentId, limits},
    patch::by_field,
    standings::{
        Competitor,
        prizes::{GoesTo, Prize, PrizeId, PrizeList, Terms},
        schools::Across,
    },
};

/// What is an event's own. Its dates, its privacy and the settings for schools are in each section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub name: String,
    pub share_token: Option<String>,
    pub prizes: PrizeList,
    pub across: Across,
    /// Whether there is a table of everyone, over all their sections.
    pub has_overall: bool,
    /// Whether the public link says which school each child is at.
    pub shows_schools: bool,
}

by_field!(Event { name, share_token, prizes, across, has_overall, shows_schools });

/// A tournament's place in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectionKey {
    pub event: EventId,
    /// What prizes and helper links know it by. It lasts even if a restore changes the
    /// tournament's id.
    pub number: usize,
}

impl SectionKey {
    /// The key for a tournament that joins an event. The number comes from its random id, so two
    /// copies of an event never give one number to different sections.
    pub fn new(event: EventId, tournament: TournamentId) -> Self {
        Self { event, number: (tournament.0.as_fields().0 >> 1).max(1) as usize }
    }
}

impl Event {
    /// An event with no sections and no prizes yet.
    pub fn new(name: String) -> Self {
        Self {
            name,
            share_token: None,
            prizes: PrizeList { prizes: Vec::new(), one_each: true },
            across: Across::default(),
            has_overall: false,
            shows_schools: false,
        }
    }

    /// Takes over the prizes of a tournament that has become the section with this `number`. They
    /// come before those that are open to every section.
    pub fn take_prizes(&mut self, number: usize, mut list: PrizeList) {
        list.pass_on(|named| Some(Competitor { section: number, ..named }));
        let prizes = &mut self.prizes.prizes;
        let mut place =
            prizes.iter().rposition(|it| it.terms.section.is_some()).map_or(0, |it| it + 1);
        for mut prize in list.prizes.into_iter().take(limits::PRIZES - prizes.len()) {
            prize.id = PrizeId((number as u32).wrapping_add(prize.id.0));
            if prize.terms.goes_to.has_section() {
                prize.terms.section = Some(number);
                prizes.insert(place, prize);
                place += 1;
            } else if !prize.chosen.is_empty() || prizes.iter().all(|it| it.terms != prize.terms) {
                prizes.push(prize);
            }
        }
    }

    /// Adds a trophy for the best schools.
    pub fn add_school_trophy(&mut self, name: String) {
        let terms =
            Terms { name, places: limits::PODIUM, goes_to: GoesTo::Schools, ..Terms::default() };
        self.prizes.prizes.push(Prize { terms, ..Prize::default() });
    }

    /// Gives the named prizes of one section to another, but for any that it has already.
    pub fn merge_prizes(&mut self, from: usize, to: usize) {
        let present: Vec<_> = self.prizes.prizes.iter().map(|prize| prize.terms.clone()).collect();
        for Prize { terms, .. } in &mut self.prizes.prizes {
            let moved = Terms { section: Some(to), ..terms.clone() };
            if terms.section == Some(from) && !terms.name.is_empty() && !present.contains(&moved) {
                *terms = moved;
            }
        }
    }

    /// Drops the prizes of a section that is no longer in it.
    pub fn drop_prizes(&mut self, number: usize) {
        self.prizes.prizes.retain(|prize| prize.terms.section != Some(number));
    }
}
