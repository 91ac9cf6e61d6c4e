//! The Dutch system as FIDE words it: every candidate is generated, in order, and judged whole.
//! It shares no code with the real pairer, and is only good for about ten players.

use std::{cmp::Reverse, collections::BTreeSet};

use nextboard::{
    chess::{ByeKind, Cell, Color, Points, Seed},
    pairing::{Board, swiss::Position},
};

const MILD: u8 = 1;
const STRONG: u8 = 2;
const ABSOLUTE: u8 = 3;

/// The boards and the bye, or none if there is no legal pairing.
pub fn pair(position: &Position) -> Option<(BTreeSet<Board>, Option<Seed>)> {
    let is_here = |seed: &Seed| !position.sitting_out.contains(seed);
    let mut players: Vec<Player> =
        position.table.seeds().filter(is_here).map(|seed| Player::new(position, seed)).collect();
    players.sort_by_key(|player| (Reverse(player.score), player.seed));
    let everyone: Vec<usize> = (0..players.len()).collect();
    let scores: BTreeSet<Points> = players.iter().map(|player| player.score).collect();
    let round = (scores.into_iter().chain([Points::ZERO]))
        .map(|bye_score| Round { position, players: &players, bye_score })
        .find(|round| round.completes(&everyone))?;

    let (mut boards, mut floaters, mut below) = (BTreeSet::new(), Vec::new(), &everyone[..]);
    while !below.is_empty() {
        let residents;
        (residents, below) = round.split_group(below);
        let best = (round.legal_candidates(&floaters, residents, below).into_iter())
            .min_by_key(|candidate| round.quality(candidate, residents, below))?;
        boards.extend(best.pairs.iter().map(|&(a, b)| round.board(&players[a], &players[b])));
        floaters = best.floaters;
    }
    Some((boards, floaters.first().map(|&player| players[player].seed)))
}

struct Player {
    seed: Seed,
    score: Points,
    /// Latest first.
    colors: Vec<Color>,
    difference: i32,
    wants: Option<(Color, u8)>,
    /// Last round, then the one before: 1 for down and −1 for up.
    floats: Vec<i8>,
    may_have_bye: bool,
    is_topscorer: bool,
}

impl Player {
    fn new(position: &Position, seed: Seed) -> Self {
        let (table, scoring) = (&position.table, position.table.scoring);
        let (cells, played) = (&table[seed].cells, table.rounds());
        let score_after = |seed: Seed, rounds: usize| {
            let points = table[seed].cells[..rounds].iter().map(|&c| scoring.pairing_points(c));
            points.sum::<Points>() + position.virtual_points.get(seed, rounds + 1)
        };
        let float = |index: usize| match cells[index].meeting() {
            Some((other, _)) => score_after(seed, index).cmp(&score_after(other, index)) as i8,
            None => (scoring.points(cells[index]) > scoring.loss).into(),
        };
        let colors: Vec<Color> = cells.iter().rev().filter_map(|c| Some(c.meeting()?.1)).collect();
        let difference = colors.iter().map(|&c| if c == Color::White { 1 } else { -1 }).sum();
        let wants = match (difference, &colors[..]) {
            (_, []) => None,
            (2.., _) => Some((Color::Black, ABSOLUTE)),
            (..=-2, _) => Some((Color::White, ABSOLUTE)),
            (_, &[last, before, ..]) if last == before => Some((!last, ABSOLUTE)),
            (1, _) => Some((Color::Black, STRONG)),
            (-1, _) => Some((Color::White, STRONG)),
            (0, &[last, ..]) => Some((!last, MILD)),
        };
        let bars_bye = |&cell: &Cell| {
            cell == Cell::Bye(ByeKind::Pairing)
                || cell.meeting().is_none() && scoring.points(cell) >= scoring.win
        };
        let score = score_after(seed, played);
        Self {
            seed,
            score,
            colors,
            difference,
            wants,
            floats: (0..played).rev().map(float).chain([0, 0]).collect(),
            may_have_bye: !cells.iter().any(bars_bye),
            is_topscorer: played + 1 == position.total_rounds
                && score * 2 > scoring.win * played as u32,
        }
    }

    /// The two strengths, weaker first, if both want the same colour.
    fn clash(&self, other: &Self) -> Option<(u8, u8)> {
        let ((color, a), (other_color, b)) = (self.wants?, other.wants?);
        (color == other_color).then_some((a.min(b), a.max(b)))
    }

    fn ends_on_two(&self, color: Color) -> bool {
        self.colors.starts_with(&[color, color])
    }
}

struct Candidate {
    pairs: Vec<(usize, usize)>,
    floaters: Vec<usize>,
}

/// Players are indices in rank order.
struct Round<'a> {
    position: &'a Position,
    players: &'a [Player],
    bye_score: Points,
}

impl Round<'_> {
    fn split_group<'g>(&self, players: &'g [usize]) -> (&'g [usize], &'g [usize]) {
        let score = |player: usize| self.players[player].score;
        players.split_at(players.partition_point(|&player| score(player) == score(players[0])))
    }

    /// C1 and C3.
    fn may_meet(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.players[a], &self.players[b]);
        let mut met = self.position.table[a.seed].cells.iter().filter_map(|cell| cell.meeting());
        let forbidden = &self.position.forbidden;
        !met.any(|(opponent, _)| opponent == b.seed)
            && !forbidden.contains(&(a.seed, b.seed))
            && !forbidden.contains(&(b.seed, a.seed))
            && (a.clash(b) != Some((ABSOLUTE, ABSOLUTE)) || a.is_topscorer || b.is_topscorer)
    }

    /// C2, C4 and C5.
    fn completes(&self, players: &[usize]) -> bool {
        let [first, ref rest @ ..] = *players else { return true };
        let Player { may_have_bye, score, .. } = self.players[first];
        let takes_bye = players.len() % 2 == 1 && may_have_bye && score == self.bye_score;
        takes_bye && self.completes(rest)
            || rest.iter().any(|&b| self.may_meet(first, b) && self.completes(&minus(rest, &[b])))
    }

    /// The legal candidates with the most pairs (C6), in the order of articles 3.6 and 3.7.
    fn legal_candidates(
        &self,
        mdps: &[usize],
        residents: &[usize],
        below: &[usize],
    ) -> Vec<Candidate> {
        let with_pairs = |pairs: usize| {
            let mut candidates = Vec::new();
            for s1 in (0..=pairs).flat_map(|m1| subsets(mdps, m1)) {
                for opponents in self.transpositions(&s1, residents) {
                    let remainder = minus(residents, &opponents);
                    for mut candidate in self.homogeneous(&remainder, pairs - s1.len()) {
                        candidate.pairs.extend(s1.iter().copied().zip(opponents.clone()));
                        candidate.floaters.splice(0..0, minus(mdps, &s1));
                        candidates.push(candidate);
                    }
                }
            }
            candidates.retain(|candidate| self.completes(&[&candidate.floaters, below].concat()));
            candidates
        };
        let mut by_pairs = (0..=(mdps.len() + residents.len()) / 2).rev().map(with_pairs);
        by_pairs.find(|candidates| !candidates.is_empty()).unwrap_or_default()
    }

    fn homogeneous(&self, players: &[usize], pairs: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for s1 in exchanges(players, pairs) {
            let s2 = minus(players, &s1);
            candidates.extend(self.transpositions(&s1, &s2).into_iter().map(|opponents| {
                Candidate {
                    floaters: minus(&s2, &opponents),
                    pairs: s1.iter().copied().zip(opponents).collect(),
                }
            }));
        }
        candidates
    }

    /// Article 4.2: legal opponents for S1, in dictionary order.
    fn transpositions(&self, s1: &[usize], s2: &[usize]) -> Vec<Vec<usize>> {
        let [first, ref rest @ ..] = *s1 else { return vec![Vec::new()] };
        let starting_with = |&opponent: &usize| {
            let tails = self.transpositions(rest, &minus(s2, &[opponent]));
            tails.into_iter().map(move |tail| [vec![opponent], tail].concat())
        };
        s2.iter()
            .filter(|&&opponent| self.may_meet(first, opponent))
            .flat_map(starting_with)
            .collect()
    }

    /// The scores, from high to low.
    fn scores(&self, players: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut scores: Vec<u32> = players.map(|p| self.players[p].score.tenths()).collect();
        scores.sort_by_key(|&score| Reverse(score));
        scores
    }

    /// C6 and C7.
    fn float_quality(&self, Candidate { floaters, .. }: &Candidate) -> Vec<u32> {
        [vec![floaters.len() as u32], self.scores(floaters.iter().copied())].concat()
    }

    /// C6 to C21. Lower is better.
    fn quality(
        &self,
        candidate: &Candidate,
        residents: &[usize],
        below: &[usize],
    ) -> Vec<Vec<u32>> {
        let Candidate { pairs, floaters } = candidate;
        let (next_group, beyond) = self.split_group(below);
        let next = self.legal_candidates(floaters, next_group, beyond);
        let c8 = next.iter().map(|next| self.float_quality(next)).min().unwrap_or_default();
        let c9 = match floaters[..] {
            [only]
                if self.players.len() % 2 == 1
                    && self.bye_score >= self.players[residents[0]].score =>
            {
                self.position.table.rounds() - self.players[only].colors.len()
            }
            _ => 0,
        };
        let mut quality = vec![self.float_quality(candidate), c8, vec![c9 as u32]];
        quality.push(self.color_quality(pairs));

        let is_mdp = |player: usize| !residents.contains(&player);
        let down = |ago: usize| {
            floaters.iter().copied().filter(move |&p| self.players[p].floats[ago] == 1)
        };
        let up = |ago: usize| {
            let faces_upfloater =
                move |&&(a, b): &&(usize, usize)| is_mdp(a) && self.players[b].floats[ago] == -1;
            pairs.iter().filter(faces_upfloater).map(|pair| pair.0)
        };
        for ago in 0..2 {
            quality.push(vec![
                down(ago).filter(|&p| !is_mdp(p)).count() as u32,
                up(ago).count() as u32,
            ]);
        }
        for ago in 0..2 {
            quality.extend([self.scores(down(ago).filter(|&p| is_mdp(p))), self.scores(up(ago))]);
        }
        quality
    }

    /// C10 to C13.
    fn color_quality(&self, pairs: &[(usize, usize)]) -> Vec<u32> {
        let mut counts = vec![0; 4];
        for (a, b) in pairs.iter().map(|&(a, b)| (&self.players[a], &self.players[b])) {
            let (Some((weaker, _)), Some((wanted, _))) = (a.clash(b), a.wants) else { continue };
            let (size_a, size_b) = (a.difference.abs(), b.difference.abs());
            let third_time = if size_a == size_b {
                [wanted, !wanted].iter().any(|&color| a.ends_on_two(color) && b.ends_on_two(color))
            } else {
                (if size_a < size_b { a } else { b }).ends_on_two(!wanted)
            };
            let offences =
                [size_a.min(size_b) >= 2, weaker == ABSOLUTE && third_time, true, weaker == STRONG];
            counts
                .iter_mut()
                .zip(offences)
                .for_each(|(count, offends)| *count += u32::from(offends));
        }
        counts
    }

    /// Article 5.2.
    fn board(&self, high: &Player, low: &Player) -> Board {
        let claim = |player: &Player| {
            player.wants.map(|(_, strength)| {
                (strength, if strength == ABSOLUTE { player.difference.abs() } else { 0 })
            })
        };
        let last_difference = high.colors.iter().zip(&low.colors).find(|(a, b)| a != b);
        let color = match (high.wants, low.wants) {
            (None, None) => self.first_color(high.seed),
            (_, Some((wanted, _))) if high.clash(low).is_none() || claim(low) > claim(high) => {
                !wanted
            }
            _ if claim(low) == claim(high) && last_difference.is_some() => {
                *last_difference.unwrap().1
            }
            (wants, _) => wants.unwrap().0,
        };
        let (white, black) = if color == Color::White { (high, low) } else { (low, high) };
        Board { white: white.seed, black: black.seed }
    }

    fn first_color(&self, player: Seed) -> Color {
        let Position { table, sitting_out, initial_color, .. } = self.position;
        let took_part =
            |cell: &Cell| cell.scheduled().is_some() || *cell == Cell::Bye(ByeKind::Pairing);
        let counts =
            |seed: &Seed| !sitting_out.contains(seed) || table[*seed].cells.iter().any(took_part);
        let before = table.seeds().take(player.0).filter(counts).count();
        if before % 2 == 0 { *initial_color } else { !*initial_color }
    }
}

/// Article 4.3: each S1 of `size` players that an exchange can make, in order.
fn exchanges(players: &[usize], size: usize) -> Vec<Vec<usize>> {
    if 2 * size > players.len() {
        return Vec::new();
    }
    let numbers: Vec<usize> = (0..players.len()).collect();
    let mut all = subsets(&numbers, size);
    all.sort_by_cached_key(|s1| {
        let entering = minus(s1, &numbers[..size]);
        let leaving: Vec<usize> = minus(&numbers[..size], s1).into_iter().rev().collect();
        let distance = entering.iter().sum::<usize>() - leaving.iter().sum::<usize>();
        (entering.len(), distance, Reverse(leaving), entering)
    });
    all.iter().map(|s1| s1.iter().map(|&number| players[number]).collect()).collect()
}

/// In dictionary order.
fn subsets(items: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let starting_at = |index: usize| {
        let tails = subsets(&items[index + 1..], size - 1);
        tails.into_iter().map(move |tail| [vec![items[index]], tail].concat())
    };
    (0..items.len()).flat_map(starting_at).collect()
}

fn minus(items: &[usize], taken: &[usize]) -> Vec<usize> {
    items.iter().copied().filter(|item| !taken.contains(item)).collect()
}
