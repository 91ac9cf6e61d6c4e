//! Seeded brackets for knockout and double elimination.

use std::collections::HashMap;

use crate::chess::Seed;

/// Where a match is drawn. The winners' and losers' stages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Winners(usize),
    Losers(usize),
    /// Between the winners of the two brackets.
    GrandFinal,
    /// The grand final again, if the unbeaten player lost it.
    Reset,
}

/// Where one side of a match gets its player. A match is named by its index in the bracket, where
/// it comes after those that feed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Seed(Seed),
    Winner(usize),
    Loser(usize),
}

/// Who fills one side of a match, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Player(Seed),
    /// A bye, which loses to anyone.
    Empty,
    /// Waits for the winner or the loser of a match that will be played.
    Awaiting(Source),
}

/// One meeting in a bracket, whether or not its players are known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub stage: Stage,
    /// The earliest in which both its players are known.
    pub round: usize,
    pub slots: [Slot; 2],
    /// Among the matches of its round that are played, from 1; `None` for a bye.
    pub board: Option<usize>,
    pub winner: Option<Seed>,
}

impl Match {
    /// The two who meet, once both are known.
    pub fn players(&self) -> Option<[Seed; 2]> {
        match self.slots {
            [Slot::Player(first), Slot::Player(second)] => Some([first, second]),
            _ => None,
        }
    }

    /// Who lost, once a match between two players is decided.
    pub fn loser(&self) -> Option<Seed> {
        self.players()?
            .into_iter()
            .find(|&player| self.winner.is_some_and(|winner| winner != player))
    }

    fn passes_on(&self, source: Source) -> Slot {
        let wants_winner = matches!(source, Source::Winner(_));
        match self.slots {
            [Slot::Empty, other] | [other, Slot::Empty] if wants_winner => other,
            [Slot::Empty, _] | [_, Slot::Empty] => Slot::Empty,
            _ => (if wants_winner { self.winner } else { self.loser() })
                .map_or(Slot::Awaiting(source), Slot::Player),
        }
    }
}

/// The halvings that leave one winner: ⌈log₂ players⌉.
pub fn stages(players: usize) -> usize {
    players.next_power_of_two().ilog2() as usize
}

/// The bracket as it stands. `winner_of` says who won the match of that index between those two.
pub fn bracket(
    players: usize,
    is_double: bool,
    winner_of: impl Fn(usize, [Seed; 2]) -> Option<Seed>,
) -> Vec<Match> {
    let mut matches: Vec<Match> = Vec::new();
    let mut boards = [0; 2 * usize::BITS as usize];
    for (index, (stage, round, sources)) in layout(players, is_double).into_iter().enumerate() {
        let was_lost_by_the_unbeaten =
            |last: &Match| last.loser().map(Slot::Player) == Some(last.slots[0]);
        if stage == Stage::Reset && !matches.last().is_some_and(was_lost_by_the_unbeaten) {
            break;
        }
        let slots = sources.map(|source| match source {
            Source::Seed(seed) if seed.0 < players => Slot::Player(seed),
            Source::Seed(_) => Slot::Empty,
            Source::Winner(from) | Source::Loser(from) => matches[from].passes_on(source),
        });
        let board = (!slots.contains(&Slot::Empty)).then(|| {
            boards[round] += 1;
            boards[round]
        });
        let open = Match { stage, round, slots, board, winner: None };
        matches
            .push(Match { winner: open.players().and_then(|pair| winner_of(index, pair)), ..open });
    }
    matches
}

/// The board in the room for each match, by its round and its number in that round.
///
/// Rounds overlap, as a match starts as soon as its players are known. So each takes over the board
/// of a match that must have ended first, and two that can be open together never share one. As
/// many as can be are handed on, so it needs no more boards than the field can fill at once.
pub fn room_boards(players: usize, is_double: bool) -> HashMap<(usize, usize), usize> {
    // When the second player always wins, the grand final is played again, so every match is here.
    let matches = bracket(players, is_double, |_, [_, second]| Some(second));
    let layout = layout(players, is_double);
    let is_played = |index: &usize| matches[*index].board.is_some();
    let earlier: Vec<Vec<_>> = (0..matches.len())
        .map(|index| matches_before(&layout, index).into_iter().filter(is_played).collect())
        .collect();
    let mut heirs = vec![None; matches.len()];
    for index in (0..matches.len()).filter(is_played) {
        inherit_board(index, &earlier, &mut heirs, &mut vec![false; matches.len()]);
    }
    let (mut inherited, mut unused) = (vec![None; matches.len()], 1..);
    let mut boards = HashMap::new();
    for (index, each) in matches.iter().enumerate() {
        let Some(number) = each.board else { continue };
        let board = inherited[index].or_else(|| unused.next());
        boards.extend(board.map(|board| ((each.round, number), board)));
        if let Some(heir) = heirs[index] {
            inherited[heir] = board;
        }
    }
    boards
}

/// Makes a match the heir to an earlier one's board, if need be by finding another board for the
/// present heir. This is the augmenting path of a bipartite matching.
fn inherit_board(
    index: usize,
    earlier: &[Vec<usize>],
    heirs: &mut [Option<usize>],
    is_tried: &mut [bool],
) -> bool {
    let free = earlier[index].iter().find(|&&from| heirs[from].is_none());
    let found = free.or_else(|| {
        earlier[index].iter().find(|&&from| {
            !std::mem::replace(&mut is_tried[from], true)
                && heirs[from].is_some_and(|heir| inherit_board(heir, earlier, heirs, is_tried))
        })
    });
    found.inspect(|&&from| heirs[from] = Some(index)).is_some()
}

/// The matches that lead to the one at `index`, directly or not, the nearest first.
fn matches_before(layout: &Layout, index: usize) -> Vec<usize> {
    let (mut found, mut is_found, mut visited) = (vec![index], vec![false; index], 0);
    while let Some(&next) = found.get(visited) {
        visited += 1;
        for source in layout[next].2 {
            let (Source::Winner(from) | Source::Loser(from)) = source else { continue };
            if !std::mem::replace(&mut is_found[from], true) {
                found.push(from);
            }
        }
    }
    found.split_off(1)
}

type Layout = Vec<(Stage, usize, [Source; 2])>;

fn layout(players: usize, is_double: bool) -> Layout {
    let mut layout = Layout::new();
    let mut winners: Vec<_> = seeding(players).into_iter().map(Source::Seed).collect();
    let mut losers = Vec::new();
    for stage in 1..=stages(players) {
        let played = add(&mut layout, Stage::Winners(stage), stage, neighbours(&winners));
        winners = played.iter().copied().map(Source::Winner).collect();
        let dropping = reordered(played.into_iter().map(Source::Loser).collect(), stage);
        if !is_double || stage == 1 {
            losers = dropping;
            continue;
        }
        let mut play = |stage, pairs| -> Vec<_> {
            add(&mut layout, Stage::Losers(stage), stage + 1, pairs)
                .into_iter()
                .map(Source::Winner)
                .collect()
        };
        let survivors = play(2 * stage - 3, neighbours(&losers));
        losers = play(2 * stage - 2, survivors.into_iter().zip(dropping).map(Into::into).collect());
    }
    if let (true, [unbeaten], [survivor]) = (is_double, &winners[..], &losers[..]) {
        let round = 2 * stages(players);
        let grand_final = layout.len();
        layout.push((Stage::GrandFinal, round, [*unbeaten, *survivor]));
        layout.push((
            Stage::Reset,
            round + 1,
            [Source::Loser(grand_final), Source::Winner(grand_final)],
        ));
    }
    layout
}

/// Returns the new matches' indices.
fn add(layout: &mut Layout, stage: Stage, round: usize, pairs: Vec<[Source; 2]>) -> Vec<usize> {
    let first = layout.len();
    layout.extend(pairs.into_iter().map(|sources| (stage, round, sources)));
    (first..layout.len()).collect()
}

fn neighbours(sources: &[Source]) -> Vec<[Source; 2]> {
    sources.as_chunks().0.to_vec()
}

/// For eight, seeds 1 8 4 5 2 7 3 6: the best meet as late as they can.
fn seeding(players: usize) -> Vec<Seed> {
    let mut order = vec![0];
    while order.len() < players {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order.into_iter().map(Seed).collect()
}

/// Mixes the losers who drop from a winners' stage, to put off rematches.
fn reordered(mut dropping: Vec<Source>, stage: usize) -> Vec<Source> {
    let half = dropping.len() / 2;
    match stage % 4 {
        2 => dropping.reverse(),
        3 => dropping.chunks_mut(half.max(1)).for_each(<[_]>::reverse),
        0 => dropping.rotate_left(half),
        _ => {}
    }
    dropping
}

#[cfg(test)]
mod tests {
    use super::*;

    fn favourites_win(players: usize, is_double: bool) -> Vec<Match> {
        let mut matches = bracket(players, is_double, |_, [a, b]| Some(a.min(b)));
        matches.retain(|each| each.board.is_some());
        matches
    }

    #[test]
    fn twenty_four_players_start_as_the_rules_say() {
        let first = favourites_win(24, false).into_iter().filter(|each| each.round == 1);
        let pairs: Vec<_> =
            first.map(|each| each.players().unwrap().map(|seed| seed.0 + 1)).collect();
        assert_eq!(
            pairs,
            [[16, 17], [9, 24], [13, 20], [12, 21], [15, 18], [10, 23], [14, 19], [11, 22]]
        );

        let matches = favourites_win(24, true);
        let games_in =
            |stage| matches.iter().filter(|each| each.stage == Stage::Losers(stage)).count();
        assert_eq!((1..=8).map(games_in).collect::<Vec<_>>(), [0, 8, 4, 4, 2, 2, 1, 1]);
    }

    #[test]
    fn open_matches_never_share_a_board_whatever_order_they_end_in() {
        let mut random = fastrand::Rng::with_seed(1);
        for (players, is_double) in (2..=40).flat_map(|n| [(n, false), (n, true)]) {
            let (boards, mut winners) = (room_boards(players, is_double), HashMap::new());
            assert!(boards.values().all(|&board| board <= players / 2), "{players} {is_double}");
            loop {
                let matches = bracket(players, is_double, |index, _| winners.get(&index).copied());
                let open: Vec<_> = (matches.iter().enumerate())
                    .filter(|(_, each)| each.players().is_some() && each.winner.is_none())
                    .collect();
                let in_use: std::collections::HashSet<_> = open
                    .iter()
                    .map(|(_, each)| boards[&(each.round, each.board.unwrap())])
                    .collect();
                assert_eq!(in_use.len(), open.len(), "{players} {is_double}");
                let Some((index, next)) = random.choice(open) else { break };
                winners.insert(index, next.players().unwrap()[random.usize(..2)]);
            }
        }
    }

    #[test]
    fn the_first_rematch_comes_no_sooner_than_the_rules_say() {
        for (players, earliest) in [(8, 3), (16, 4), (32, 5), (64, 7)] {
            for seed in 0..200 {
                let toss = |index: usize, pair: [Seed; 2]| {
                    Some(pair[fastrand::Rng::with_seed(seed * 1000 + index as u64).usize(..2)])
                };
                let mut met = std::collections::HashSet::new();
                for each in bracket(players, true, toss)
                    .iter()
                    .filter(|each| each.stage < Stage::Losers(earliest))
                {
                    let [a, b] = each.players().unwrap();
                    assert!(
                        met.insert((a.min(b), a.max(b))),
                        "{players} players, {:?}",
                        each.stage
                    );
                }
            }
        }
    }
}
