//! The order in which FIDE generates candidates (articles 3.6, 3.7 and 4), used as a tie-break.
//!
//! Vertices here are the bracket's sequence numbers, from 0. A pair's *head* is its higher-ranked
//! player, and a candidate is first generated when S1 is exactly its heads.

use std::iter;

use crate::pairing::matching::{Shortlist, VertexSet};

/// How far from the line between S1 and S2 exchanges are looked for at first, for each of them.
const REACH_PER_EXCHANGE: i64 = 3;

/// The sizes of a bracket, within a graph of `order` vertices.
#[derive(Clone, Copy)]
pub struct Shape {
    pub moved_down: usize,
    pub members: usize,
    pub order: usize,
}

/// Narrows the shortlist to the candidate that is generated first, and returns its pairs.
pub fn first_candidate(shortlist: &mut Shortlist, shape: Shape) -> Vec<(usize, usize)> {
    let residents = VertexSet::of(shape.order, shape.moved_down..shape.members);
    // Article 4.4 chooses who is paired before article 4.2 chooses their opponents.
    let paired: Vec<usize> =
        (0..shape.moved_down).filter(|&player| shortlist.insist(player, &residents)).collect();
    let mut pairs = transpose(shortlist, paired);

    let remainder = residents.without(pairs.iter().map(|pair| pair.1));
    let heads = Remainder::new(shortlist, remainder, shape.order).exchange(shortlist);
    pairs.extend(transpose(shortlist, heads));
    pairs
}

/// Article 4.2: each player of S1 in turn takes the first opponent that is still possible.
fn transpose(shortlist: &mut Shortlist, s1: Vec<usize>) -> Vec<(usize, usize)> {
    s1.into_iter().map(|head| (head, shortlist.settle(head))).collect()
}

/// The residents who do not meet a moved-down player.
struct Remainder {
    set: VertexSet,
    /// The original S1, then the original S2.
    players: Vec<usize>,
    pairs: usize,
    order: usize,
}

impl Remainder {
    fn new(shortlist: &Shortlist, set: VertexSet, order: usize) -> Self {
        let players: Vec<usize> = set.iter().collect();
        let paired = players.iter().filter(|&&player| set.contains(shortlist.mate(player)));
        Self { pairs: paired.count() / 2, set, players, order }
    }

    fn is_head(&self, shortlist: &Shortlist, player: usize) -> bool {
        let mate = shortlist.mate(player);
        player < mate && self.set.contains(mate)
    }

    /// Article 4.3: keeps the candidates of the earliest exchange, and returns its S1.
    fn exchange(&self, shortlist: &mut Shortlist) -> Vec<usize> {
        let (s1, s2) = self.players.split_at(self.pairs);
        self.minimize_exchanged(shortlist);
        let exchanged = s2.iter().filter(|&&player| self.is_head(shortlist, player)).count();
        if exchanged > 0 {
            self.minimize_distance(shortlist, exchanged);
            Self::insist_on(exchanged, s1.iter().rev(), shortlist, |player| self.not_below(player));
            Self::insist_on(exchanged, s2.iter(), shortlist, |player| self.below(player));
        }
        self.set.iter().filter(|&player| self.is_head(shortlist, player)).collect()
    }

    /// Rule a: the fewest players exchanged, which is the fewest pairs within S2.
    fn minimize_exchanged(&self, shortlist: &mut Shortlist) {
        let (s1, s2) = self.players.split_at(self.pairs);
        let [s1, s2, nobody] =
            [s1, s2, &[]].map(|part| VertexSet::of(self.order, part.iter().copied()));
        let part = |player| [&s1, &s2].iter().position(|half| half.contains(player)).unwrap_or(2);
        // Usually there are none. Banning pairs within S1 too leads straight to such a matching.
        if !shortlist.try_ban(part, &[s1.clone(), s2.clone(), nobody.clone()]) {
            shortlist.fewest(part, &[nobody.clone(), s2.clone(), nobody]);
        }
    }

    /// Rules c and d: the first `count` of the players who can have one of their wishes get it.
    fn insist_on<'a>(
        mut count: usize,
        mut players: impl Iterator<Item = &'a usize>,
        shortlist: &mut Shortlist,
        wishes: impl Fn(usize) -> VertexSet,
    ) {
        while count > 0
            && let Some(&player) = players.next()
        {
            count -= usize::from(shortlist.insist(player, &wishes(player)));
        }
    }

    /// The mates that take a player out of S1.
    fn not_below(&self, player: usize) -> VertexSet {
        let mut others = VertexSet::range(self.order, 0..self.order);
        others.remove_all(&self.below(player));
        others
    }

    /// The mates that make a player a head.
    fn below(&self, player: usize) -> VertexSet {
        let mut below = VertexSet::range(self.order, player + 1..self.order);
        below.keep_only(&self.set);
        below
    }

    /// Rule b: the smallest difference between the numbers that enter S1 and those that leave it.
    /// As many enter as leave, so each can be measured from the line between S1 and S2.
    fn minimize_distance(&self, shortlist: &mut Shortlist, exchanged: usize) {
        let mut offsets = vec![None; self.order];
        for (number, &player) in self.players.iter().enumerate() {
            offsets[player] = Some(number as i64 - self.pairs as i64);
        }
        let bound = self.bound_to_be_exchanged(shortlist);
        // Exchanges are usually near the line, so those beyond some reach are first charged as if
        // they stood at it. That is quicker and never overcharges, so if a best candidate then
        // exchanges none of them, such candidates are truly the best.
        let first_reach = REACH_PER_EXCHANGE * (exchanged - bound.count() / 2).max(1) as i64;
        let reaches = iter::successors(Some(first_reach), |reach| Some(reach * 2));
        for reach in reaches.take_while(|&reach| 3 * reach < self.players.len() as i64) {
            let mut nearby = shortlist.clone();
            charge_distances(&mut nearby, &bound, |vertex| {
                Some(offsets[vertex]?.clamp(-reach, reach))
            });
            if self.try_ban_beyond(&mut nearby, &bound, &offsets, reach) {
                *shortlist = nearby;
                return;
            }
        }
        charge_distances(shortlist, &bound, |vertex| offsets[vertex]);
    }

    /// Some players whom every candidate exchanges, such as one with a single possible opponent.
    /// They add the same to every distance, however far from the line they stand.
    fn bound_to_be_exchanged(&self, shortlist: &mut Shortlist) -> VertexSet {
        let (s1, s2) = self.players.split_at(self.pairs);
        let mut bound = VertexSet::empty(self.order);
        for &player in s1 {
            if !self.is_head(shortlist, player) && shortlist.rules_out(player, &self.below(player))
            {
                bound.insert(player);
            }
        }
        for &player in s2.iter().rev() {
            if self.is_head(shortlist, player)
                && shortlist.rules_out(player, &self.not_below(player))
            {
                bound.insert(player);
            }
        }
        bound
    }

    /// Keeps the candidates that exchange only the `bound` beyond `reach`, if one is readily found.
    fn try_ban_beyond(
        &self,
        shortlist: &mut Shortlist,
        bound: &VertexSet,
        offsets: &[Option<i64>],
        reach: i64,
    ) -> bool {
        let kind = |vertex: usize| match offsets[vertex] {
            None => 0,
            Some(_) if bound.contains(vertex) => 3,
            Some(offset) if offset < -reach => 1,
            Some(offset) if offset > reach => 2,
            Some(_) => 3,
        };
        let those = |kinds: &[usize]| {
            VertexSet::of(self.order, (0..self.order).filter(|&it| kinds.contains(&kind(it))))
        };
        // The top of S1 may neither float nor meet each other, and nor may the bottom of S2 meet.
        shortlist.try_ban(kind, &[those(&[1]), those(&[0, 1]), those(&[2]), those(&[])])
    }
}

/// Charges each player who enters or leaves S1 their `offset` from the line between S1 and S2. The
/// `bound` go free, and their opponents are never exchanged.
fn charge_distances(
    shortlist: &mut Shortlist,
    bound: &VertexSet,
    offset: impl Fn(usize) -> Option<i64>,
) {
    let entering = |offset: i64| offset.max(0);
    let leaving = |offset: i64| (-offset).max(0);
    let kind = |vertex| (!bound.contains(vertex)).then(|| offset(vertex));
    shortlist.minimize(kind, |a, b| match kind(a).zip(kind(b)) {
        Some((Some(a), Some(b))) => entering(a.min(b)) + leaving(a.max(b)),
        Some((Some(floater), None) | (None, Some(floater))) => leaving(floater),
        Some((None, None)) | None => 0,
    });
}
