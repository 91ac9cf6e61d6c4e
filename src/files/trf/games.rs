//! Checks each game against the opponent's line, and turns entries into cells.

use super::{
    Cause, Error, Guess,
    player_line::{Claim, Entry, PlayerLine},
};
use crate::chess::{ByeKind, Cell, Color, EntryId, Outcome, Seed};

/// The players' lines in ranking order, and each start number's place among them.
pub struct Field<'a> {
    pub lines: Vec<PlayerLine<'a>>,
    seeds: Vec<Option<Seed>>,
    /// The rounds paired. A later one that holds only requested byes has been filled in early.
    pub rounds: usize,
    /// Whether the last of those rounds has a game without a result.
    pub is_mid_round: bool,
    /// In a Double Swiss a game may also end ½–0, 0–½ or 0–0.
    pub has_matches: bool,
    /// For each round from the first, whether anyone has its pairing-allocated bye.
    has_pairing_bye: Vec<bool>,
}

impl<'a> Field<'a> {
    /// Puts the lines in ranking order, and finds how many rounds have been paired.
    pub fn new(mut lines: Vec<PlayerLine<'a>>, ranked_by_line: bool) -> Result<Self, Error> {
        if !ranked_by_line {
            lines.sort_by_key(|line| line.start);
        }
        let highest = lines.iter().map(|line| line.start.0).max().ok_or(Cause::NoPlayers)?;
        let mut seeds = vec![None; highest as usize + 1];
        for (seed, line) in lines.iter().enumerate() {
            if let Some(Seed(first)) = seeds[line.start.0 as usize].replace(Seed(seed)) {
                let (player, first_line) = (line.start, lines[first].line);
                return Err(Cause::RepeatedStartNumber { player, first_line }.at(line.line));
            }
        }
        let longest = lines.iter().map(|line| line.rounds.len()).max().unwrap_or(0);
        let rounds = (1..=longest).rfind(|&round| is_paired(&lines, round)).unwrap_or(0);
        let entries = |round| lines.iter().map(move |line| line.entry(round));
        let is_mid_round = rounds > 0 && entries(rounds).any(|entry| entry.is_open());
        let has_pairing_bye = (1..=rounds)
            .map(|round| entries(round).any(|entry| entry == Entry::Bye(ByeKind::Pairing)))
            .collect();
        Ok(Self { lines, seeds, rounds, is_mid_round, has_matches: false, has_pairing_bye })
    }

    /// The place in the ranking of the player with this start number.
    pub fn seed(&self, player: EntryId) -> Result<Seed, Cause> {
        self.seeds.get(player.0 as usize).copied().flatten().ok_or(Cause::UnknownPlayer(player))
    }

    /// Gives a player a full point for a round without an opponent. The first in a round is taken
    /// as the pairing-allocated bye.
    pub fn award_full_point(&mut self, player: Seed, round: usize) -> ByeKind {
        let is_taken = std::mem::replace(&mut self.has_pairing_bye[round - 1], true);
        let kind = if is_taken { ByeKind::FullPoint } else { ByeKind::Pairing };
        self.set_bye(player, round, kind);
        kind
    }

    /// Enters a bye, in place of whatever the player's line had for that round.
    pub fn set_bye(&mut self, player: Seed, round: usize, kind: ByeKind) {
        let rounds = &mut self.lines[player.0].rounds;
        rounds.resize(rounds.len().max(round), Entry::Empty);
        rounds[round - 1] = Entry::Bye(kind);
    }

    /// Decides which kind of bye each win without an opponent was.
    pub fn settle_wins_without_opponent(&mut self, guesses: &mut Vec<Guess>) {
        for seed in 0..self.lines.len() {
            for round in 1..=self.lines[seed].rounds.len() {
                if self.lines[seed].entry(round) != Entry::WinWithoutOpponent {
                    continue;
                }
                if round > self.rounds {
                    self.set_bye(Seed(seed), round, ByeKind::FullPoint);
                } else {
                    let kind = self.award_full_point(Seed(seed), round);
                    guesses.push(Guess::ByeKind { round, player: self.lines[seed].start, kind });
                }
            }
        }
    }

    /// A player's rounds so far, each checked against the opponent's line.
    pub fn cells(
        &self,
        line: &PlayerLine<'_>,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::with_capacity(self.rounds);
        for round in 1..=self.rounds {
            cells.push(self.cell(line, round, guesses).map_err(|cause| cause.at(line.line))?);
        }
        Ok(cells)
    }

    fn cell(
        &self,
        line: &PlayerLine<'_>,
        round: usize,
        guesses: &mut Vec<Guess>,
    ) -> Result<Cell, Cause> {
        let player = line.start;
        let (opponent, color, result) = match line.entry(round) {
            Entry::Game { opponent, color, result } => (opponent, color, result),
            other => return Ok(Cell::Bye(other.bye().unwrap_or(ByeKind::ZeroPoint))),
        };
        if opponent == player {
            return Err(Cause::OwnOpponent { round, player });
        }
        let seed = self.seed(opponent)?;
        let other = &self.lines[seed.0];
        let color = agreed_color(player, color, result, other.entry(round), self.has_matches)
            .map_err(|conflict| Cause::Contradiction {
                round,
                player,
                opponent,
                other_line: other.line,
                conflict,
            })?;
        let color = color.unwrap_or_else(|| {
            if player > opponent {
                return Color::Black;
            }
            guesses.push(Guess::Colors { round, white: player, black: opponent });
            Color::White
        });
        Ok(match result {
            Claim::Played(outcome) => Cell::Played { opponent: seed, color, outcome },
            Claim::Forfeit { won } => Cell::Forfeit { opponent: seed, color, won },
            Claim::Open => Cell::Open { opponent: seed, color },
        })
    }
}

/// Whether a round has been paired. The pairing-allocated bye shows that only if it leaves no game
/// to make: while two players have nothing entered, it has been given early.
fn is_paired(lines: &[PlayerLine<'_>], round: usize) -> bool {
    let entries = || lines.iter().map(|line| line.entry(round));
    entries().any(|entry| matches!(entry, Entry::Game { .. }))
        || entries().any(|entry| entry.is_paired())
            && entries().filter(|&entry| entry == Entry::Empty).count() < 2
}

/// The player's colour if either line gives one, or how the opponent's line conflicts.
fn agreed_color(
    player: EntryId,
    color: Option<Color>,
    result: Claim,
    theirs: Entry,
    in_match: bool,
) -> Result<Option<Color>, &'static str> {
    let Entry::Game { opponent, color: their_color, result: their_result } = theirs else {
        return Err("has no game in that round");
    };
    if opponent != player {
        Err("names another opponent")
    } else if !results_agree(result, their_result, in_match) {
        Err("has a result that does not match")
    } else if color.is_some() && color == their_color {
        Err("has the same colour")
    } else {
        Ok(color.or(their_color.map(|color| !color)))
    }
}

fn results_agree(ours: Claim, theirs: Claim, in_match: bool) -> bool {
    use Outcome::{Draw, Loss, Win};
    match (ours, theirs) {
        (Claim::Played(ours), Claim::Played(theirs)) => match (ours, theirs) {
            (Win, Loss) | (Draw, Draw) | (Loss, Win) => true,
            (Draw, Loss) | (Loss, Draw) | (Loss, Loss) => in_match,
            (Win, Win | Draw) | (Draw, Win) => false,
        },
        (Claim::Forfeit { won: ours }, Claim::Forfeit { won: theirs }) => !(ours && theirs),
        (Claim::Open, Claim::Open) => true,
        _ => false,
    }
}
