//! The Berger tables (C.05 annex 1).

use super::Board;
use crate::chess::Seed;

/// How many rounds one cycle takes. An odd field needs one more, as each player sits one out.
pub fn rounds(players: usize) -> usize {
    if players < 2 { 0 } else { players.next_multiple_of(2) - 1 }
}

/// Each round's boards, for one cycle or for two with the colours reversed in the second.
pub fn schedule(players: usize, cycles: usize) -> Vec<Vec<Board>> {
    let mut first: Vec<_> =
        (0..rounds(players)).map(|round| berger_round(players, round)).collect();
    if cycles == 1 {
        return first;
    }
    let reversed = |board: &Board| Board { white: board.black, black: board.white };
    let second: Vec<_> = first.iter().map(|boards| boards.iter().map(reversed).collect()).collect();
    // Otherwise two players would have one colour three times running where the cycles meet.
    if let [.., before_last, last] = &mut first[..] {
        std::mem::swap(before_last, last);
    }
    first.extend(second);
    first
}

/// Rounds count from 0 here, as seeds do.
fn berger_round(players: usize, round: usize) -> Vec<Board> {
    let circle = rounds(players);
    let (pivot, boards) = (circle, circle.div_ceil(2));
    let centre = round * boards % circle;
    let top = if round.is_multiple_of(2) { (centre, pivot) } else { (pivot, centre) };
    let others =
        (1..boards).map(|step| ((centre + step) % circle, (centre + circle - step) % circle));
    ([top].into_iter().chain(others))
        .filter(|&(white, black)| white.max(black) < players)
        .map(|(white, black)| Board { white: Seed(white), black: Seed(black) })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn written(players: usize, cycles: usize) -> Vec<String> {
        let board = |board: &Board| format!("{}-{}", board.white.0 + 1, board.black.0 + 1);
        let round = |boards: &Vec<Board>| boards.iter().map(board).collect::<Vec<_>>().join(" ");
        schedule(players, cycles).iter().map(round).collect()
    }

    #[test]
    fn matches_the_handbook() {
        assert_eq!(
            written(6, 1),
            ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
        );
        assert_eq!(written(3, 1), ["2-3", "1-2", "3-1"]);
    }

    #[test]
    fn two_cycles_give_each_pair_each_colour_once_and_nobody_three_running() {
        for players in 2..=30 {
            let boards: Vec<Board> = schedule(players, 2).concat();
            let distinct: HashSet<_> =
                boards.iter().map(|board| (board.white, board.black)).collect();
            assert_eq!((boards.len(), distinct.len()), (players * (players - 1), boards.len()));
            for player in (0..players).map(Seed).filter(|_| players.is_multiple_of(2)) {
                let own =
                    boards.iter().filter(|board| [board.white, board.black].contains(&player));
                let whites: Vec<_> = own.map(|board| board.white == player).collect();
                assert!(whites.windows(3).all(|run| run != [run[0]; 3]), "{players} players");
            }
        }
    }
}
