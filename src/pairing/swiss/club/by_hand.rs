//! Help for an organiser who pairs by hand: the colours, and the rules that a choice breaks.

use serde::{Deserialize, Serialize};

use super::{Request, Schoolmates, Strength, plan::strict_field};
use crate::{
    chess::{ByeKind, Cell, Color, EntryId, Points, Seed},
    pairing::{
        Board,
        swiss::{
            Position, System,
            colors::{Allocation, Urgency},
            player::Player,
            system,
        },
    },
};

/// A rule that a board or a bye made by hand breaks. It is a warning, and is stored with the round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Breach {
    Rematch {
        players: [EntryId; 2],
        round: usize,
    },
    /// In a Keizer season, a rematch within the gap.
    RecentRematch {
        players: [EntryId; 2],
        round: usize,
    },
    Forbidden {
        players: [EntryId; 2],
    },
    NeverPair {
        players: [EntryId; 2],
    },
    IfPossiblePair {
        players: [EntryId; 2],
    },
    Schoolmates {
        players: [EntryId; 2],
    },
    ColorThreeTimes {
        player: EntryId,
        color: Color,
    },
    /// The player would have had `color` this many times more than the other.
    ColorImbalance {
        player: EntryId,
        color: Color,
        excess: u32,
    },
    SecondBye {
        player: EntryId,
    },
    ByeAfterUnplayedWin {
        player: EntryId,
    },
    /// The bye could go to someone on `lowest`.
    ByeAboveLowestScore {
        player: EntryId,
        lowest: Points,
        #[serde(default)]
        system: System,
    },
}

/// The colours that the system gives two players, who may be listed as sitting out.
pub fn board_for(position: &Position, a: Seed, b: Seed) -> Board {
    let [a, b] = players(position, [a, b]);
    Allocation::new(position, &a, &b).board
}

/// The rules that seating these two with these colours breaks.
pub(super) fn of_board(
    request: &Request,
    schoolmates: &Schoolmates,
    Board { white, black }: Board,
) -> Vec<Breach> {
    let position = &request.position;
    let [first, second] = players(position, [white, black]);
    let players = [first.id, second.id];
    let mut breaches = Vec::new();
    breaches.extend(
        position.last_meeting(white, black).map(|round| Breach::Rematch { players, round }),
    );
    breaches.extend(position.forbids(white, black).then_some(Breach::Forbidden { players }));
    if request.strengths(white, black).any(|strength| strength == Strength::Never) {
        breaches.push(Breach::NeverPair { players });
    } else if request.strengths(white, black).next().is_some() {
        breaches.push(Breach::IfPossiblePair { players });
    }
    if schoolmates.schools.shared_by(white, black) {
        breaches.push(Breach::Schoolmates { players });
    }
    // C3 lets a topscorer's game deny one of two absolute preferences.
    let is_excused = first.preference.clashes(second.preference, Urgency::Absolute)
        && first.barring_color(&second).is_none();
    if !is_excused {
        breaches.extend(color_breaches(&first, Color::White));
        breaches.extend(color_breaches(&second, Color::Black));
    }
    breaches
}

fn color_breaches(player: &Player, color: Color) -> impl Iterator<Item = Breach> {
    let (preference, player) = (player.preference, player.id);
    let excess = preference.imbalance_after(color);
    let three_times = preference.repeated == Some(color) && preference.color != Some(color);
    let too_uneven = excess > 2 && excess > preference.imbalance();
    (three_times.then_some(Breach::ColorThreeTimes { player, color }).into_iter())
        .chain(too_uneven.then_some(Breach::ColorImbalance { player, color, excess }))
}

/// The rules that giving this player the pairing-allocated bye breaks.
pub(super) fn of_bye(request: &Request, schoolmates: &Schoolmates, seed: Seed) -> Vec<Breach> {
    let [holder] = players(&request.position, [seed]);
    let player = holder.id;
    let mut breaches = Vec::new();
    if request.position.table[seed].cells.contains(&Cell::Bye(ByeKind::Pairing)) {
        breaches.push(Breach::SecondBye { player });
    } else if holder.free_wins > 0 {
        breaches.push(Breach::ByeAfterUnplayedWin { player });
    }
    let field = strict_field(request, schoolmates, None);
    let due = system::opponents(&field).ok().and_then(|opponents| opponents.bye);
    let lowest = due.map(|place| field[place].score).filter(|&lowest| lowest < holder.score);
    let system = request.position.rules();
    breaches.extend(lowest.map(|lowest| Breach::ByeAboveLowestScore { player, lowest, system }));
    breaches
}

fn players<const N: usize>(position: &Position, seeds: [Seed; N]) -> [Player; N] {
    let is_here = |seed| seeds.contains(&seed) || !position.sitting_out.contains(&seed);
    seeds.map(|seed| {
        let entry = Player::numbers(position, is_here).find(|entry| entry.0 == seed);
        Player::new(position, entry.expect("the seed is in the table"))
    })
}
