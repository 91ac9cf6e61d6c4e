//! What the rules read from one player's history (C.04.3 article 1).

use std::cmp::{Ordering, Reverse};

use super::{
    Position, System,
    burstein::Index,
    colors::{Preference, Urgency},
    past_round::PastRound,
};
use crate::chess::{ByeKind, Cell, Color, EntryId, Points, Seed};

/// The way that a player left their score group in a round (article 1.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    Down,
    Up,
}

/// One player as the pairing rules see them in this round.
#[derive(Clone, Debug)]
pub struct Player {
    pub seed: Seed,
    pub id: EntryId,
    /// From 1, among those who have ever been paired or are now (article 5.2.5).
    pub number: usize,
    /// Without virtual points.
    pub points: Points,
    /// With this round's virtual points.
    pub score: Points,
    /// None in Double Swiss, where colours never affect who meets whom.
    pub preference: Preference,
    /// Last round, then the round before.
    pub floats: [Option<Float>; 2],
    /// Pairing-allocated byes and other wins without a game, any of which bars the bye (C2).
    pub free_wins: usize,
    pub unplayed_rounds: u32,
    pub is_topscorer: bool,
    /// Burstein's, and zero under other rules.
    pub index: Index,
}

impl Player {
    /// The seeds and numbers of those who are being paired, in seed order.
    pub fn numbers(
        position: &Position,
        is_here: impl Fn(Seed) -> bool + Copy,
    ) -> impl Iterator<Item = (Seed, usize)> {
        let was_paired =
            |cell: &Cell| !matches!(cell, Cell::Bye(kind) if *kind != ByeKind::Pairing);
        (position.table.seeds())
            .filter(move |&seed| is_here(seed) || position.table[seed].cells.iter().any(was_paired))
            .zip(1..)
            .filter(move |&(seed, _)| is_here(seed))
    }

    /// Reads a player's history, given their seed and number from [`Self::numbers`].
    pub fn new(position: &Position, (seed, number): (Seed, usize)) -> Self {
        let table = &position.table;
        let (cells, played) = (&table[seed].cells, table.rounds());
        let points = table.pairing_score(seed);
        let score = points + position.virtual_points.get(seed, played + 1);
        let (rules, rounds) = (position.rules(), position.rounds_paired());
        let is_above_half = score * 2 > table.scoring.win * played as u32;
        let has_colors = rules != System::DoubleSwiss;
        Self {
            seed,
            id: table[seed].id,
            number,
            points,
            score,
            preference: if has_colors { Preference::after(cells) } else { Preference::default() },
            floats: [1, 2].map(|ago| float(position, seed, rounds.checked_sub(ago)?)),
            free_wins: position.past_rounds(seed).filter(|past| past.is_free_win).count(),
            unplayed_rounds: position
                .past_rounds(seed)
                .filter(|past| past.opponent.is_none())
                .count() as u32,
            is_topscorer: rules == System::Dutch && position.is_last_round() && is_above_half,
            index: if rules == System::Burstein {
                Index::new(position, seed)
            } else {
                Index::default()
            },
        }
    }

    /// The colour that this player must have, unless the opponent is a topscorer (C3).
    pub fn binding_color(&self) -> Option<Color> {
        let binds = self.preference.urgency == Urgency::Absolute && !self.is_topscorer;
        self.preference.color.filter(|_| binds)
    }

    /// The colour that both must have, which bars them from meeting.
    pub fn barring_color(&self, other: &Self) -> Option<Color> {
        self.binding_color().filter(|&color| other.binding_color() == Some(color))
    }

    /// The key that sorts players into rank order, highest-ranked first (article 1.2).
    pub fn rank(&self) -> (Reverse<Points>, Seed) {
        (Reverse(self.score), self.seed)
    }

    /// The key that ranks players by Burstein's index, without regard to score (C.04.4.2 article
    /// 1.8).
    pub fn index_rank(&self) -> (Reverse<Index>, Seed) {
        (Reverse(self.index), self.seed)
    }
}

/// The float in a round, counted from 0 (article 1.4). In Double Swiss only a match makes one.
fn float(position: &Position, player: Seed, round: usize) -> Option<Float> {
    let (table, scoring) = (&position.table, &position.table.scoring);
    let played = round * position.system.games_per_round();
    let Some(opponent) = PastRound::new(position, player, round).opponent else {
        let has_scored = scoring.points(table[player].cells[played]) > scoring.loss;
        return (has_scored && position.system != System::DoubleSwiss).then_some(Float::Down);
    };
    let score = |seed: Seed| {
        let earlier = table[seed].cells[..played].iter().map(|&cell| scoring.pairing_points(cell));
        earlier.sum::<Points>() + position.virtual_points.get(seed, played + 1)
    };
    match score(player).cmp(&score(opponent)) {
        Ordering::Greater => Some(Float::Down),
        Ordering::Less => Some(Float::Up),
        Ordering::Equal => None,
    }
}
