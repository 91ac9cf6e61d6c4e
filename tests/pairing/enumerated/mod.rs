//! Burstein and Double Swiss applied to the letter, by listing every candidate. These pairers share
//! no code with the real ones, and are far too slow for more than a dozen players.

pub mod burstein;
pub mod double_swiss;

use std::{cmp::Reverse, collections::BTreeSet};

use nextboard::{
    chess::{Color, Points, Seed},
    pairing::{Board, swiss::Position},
};

pub type Answer = Option<(BTreeSet<Board>, Option<Seed>)>;
type Pair = (Seed, Seed);

/// What both systems need to know about a round.
struct Round<'a> {
    position: &'a Position,
    /// The rest are by seed.
    scores: Vec<Points>,
    may_meet: Vec<Vec<bool>>,
    /// The colours had so far, latest first.
    colors: Vec<Vec<Color>>,
}

impl<'a> Round<'a> {
    fn new(
        position: &'a Position,
        colors: Vec<Vec<Color>>,
        bars: impl Fn(Seed, Seed) -> bool,
    ) -> Self {
        let table = &position.table;
        let row = |a| table.seeds().map(|b| !bars(a, b) && !position.forbids(a, b)).collect();
        let scores =
            table.seeds().map(|seed| score_after(position, seed, table.rounds())).collect();
        Self { position, scores, may_meet: table.seeds().map(row).collect(), colors }
    }

    fn players(&self) -> Vec<Seed> {
        self.position
            .table
            .seeds()
            .filter(|seed| !self.position.sitting_out.contains(seed))
            .collect()
    }

    fn score(&self, player: Seed) -> Points {
        self.scores[player.0]
    }

    fn on(&self, players: &[Seed], score: Option<Points>) -> Vec<Seed> {
        players.iter().copied().filter(|&player| Some(self.score(player)) == score).collect()
    }

    fn top_group(&self, players: &[Seed]) -> Vec<Seed> {
        self.on(players, players.iter().map(|&player| self.score(player)).max())
    }

    fn can_pair(&self, players: &[Seed]) -> bool {
        let [first, rest @ ..] = players else { return true };
        rest.iter()
            .any(|&other| self.may_meet[first.0][other.0] && self.can_pair(&less(rest, &[other])))
    }

    /// Every legal way to pair these with exactly so many left out, ordered by the first player's
    /// opponent from the end of the list, then by the second's, with being left out last.
    fn pairings(&self, players: &[Seed], left_out: usize) -> Vec<Vec<Pair>> {
        let &[first, ref rest @ ..] = players else {
            return if left_out == 0 { vec![Vec::new()] } else { Vec::new() };
        };
        let mut all = Vec::new();
        for &other in rest.iter().rev().filter(|other| self.may_meet[first.0][other.0]) {
            let others = self.pairings(&less(rest, &[other]), left_out);
            all.extend(others.into_iter().map(|pairs| [vec![(first, other)], pairs].concat()));
        }
        if left_out > 0 {
            all.extend(self.pairings(rest, left_out - 1));
        }
        all
    }

    /// The players who are left after the bye, and its holder. `claim` is None for a player who may
    /// not have it, and otherwise highest for the first on a score to get it.
    fn give_bye<Claim: Ord>(
        &self,
        claim: impl Fn(Seed) -> Option<Claim>,
    ) -> Option<(Vec<Seed>, Option<Seed>)> {
        let players = self.players();
        if players.len().is_multiple_of(2) {
            return self.can_pair(&players).then_some((players, None));
        }
        let holder = *(players.iter())
            .filter(|&&player| claim(player).is_some() && self.can_pair(&less(&players, &[player])))
            .max_by_key(|&&player| (Reverse(self.score(player)), claim(player)))?;
        Some((less(&players, &[holder]), Some(holder)))
    }

    fn first_color(&self, higher: Seed) -> Color {
        let initial = self.position.initial_color;
        if higher.0.is_multiple_of(2) { initial } else { !initial }
    }

    /// For the first player, the reverse of their colour when the two histories last differed.
    fn reversed_difference(&self, (a, b): Pair) -> Option<Color> {
        let mut both = self.colors[a.0].iter().zip(&self.colors[b.0]);
        both.find(|(a, b)| a != b).map(|(&had, _)| !had)
    }
}

fn score_after(position: &Position, player: Seed, games: usize) -> Points {
    let cells = position.table[player].cells[..games].iter();
    let points: Points = cells.map(|&cell| position.table.scoring.points(cell)).sum();
    points + position.virtual_points.get(player, games + 1)
}

fn less(players: &[Seed], gone: &[Seed]) -> Vec<Seed> {
    players.iter().copied().filter(|player| !gone.contains(player)).collect()
}

fn board((player, opponent): Pair, color: Color) -> Board {
    let (white, black) =
        if color == Color::White { (player, opponent) } else { (opponent, player) };
    Board { white, black }
}
