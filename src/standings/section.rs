//! Standings side by side, for what an event's sections share. One tournament is one section.

use std::{cmp::Reverse, fmt, num::ParseIntError, str::FromStr};

use super::{Standings, teams};
use crate::chess::{Details, EntryId, Points, Seed};

/// One section's standings, with what tables and prizes group its players by.
pub struct Section<'a> {
    /// What names it for good within its event. A tournament on its own has 0.
    pub number: usize,
    pub standings: &'a Standings,
    /// By seed.
    pub details: Vec<&'a Details>,
    /// Whether its places can win prizes yet. A knockout's cannot until its final.
    pub has_places: bool,
    /// Where teams play, it is they who win the plain places.
    pub teams: Option<&'a teams::Standings>,
    /// For each board of their matches, those who have scored, the best first and with their ranks.
    pub boards: Vec<Vec<(Seed, usize)>>,
}

/// A player in a list of sections, by the section's index. Like a [`Seed`], it is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entrant {
    pub section: usize,
    pub seed: Seed,
}

/// The same player in a form that can be stored, by the section's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Competitor {
    pub section: usize,
    pub player: EntryId,
}

impl Entrant {
    /// Everyone who has a place, section by section in seed order.
    pub(super) fn all(sections: &[Section]) -> impl Iterator<Item = Self> {
        let of_section = |(section, it): (usize, &Section)| {
            let seeds = it.standings.table().seeds();
            let placed: Vec<_> = seeds.filter(|&seed| it.standings.line(seed).has_place).collect();
            placed.into_iter().map(move |seed| Self { section, seed })
        };
        sections.iter().enumerate().flat_map(of_section)
    }

    /// Lower for the better placed. Between sections the points from games decide, and then the rank.
    pub(super) fn merit(self, standings: &Standings, is_across: bool) -> (Reverse<Points>, usize) {
        let points = if is_across { standings.game_points(self.seed) } else { Points::ZERO };
        (Reverse(points), standings.line(self.seed).rank)
    }

    /// The player's lasting name.
    pub fn competitor(self, sections: &[Section]) -> Competitor {
        let player = sections[self.section].standings.table()[self.seed].id;
        Competitor { section: sections[self.section].number, player }
    }
}

impl fmt::Display for Competitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.section {
            0 => self.player.fmt(f),
            section => write!(f, "{section}.{}", self.player),
        }
    }
}

impl FromStr for Competitor {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (section, player) = text.split_once('.').unwrap_or(("0", text));
        Ok(Self { section: section.parse()?, player: EntryId(player.parse()?) })
    }
}
