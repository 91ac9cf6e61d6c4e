//! The club's questions about a round, for a tournament that keeps schoolmates apart.

use super::{Breach, DeadEnd, Explanation, Proposal, Request, Schoolmates, by_hand, plan::Plan};
use crate::{
    chess::Seed,
    pairing::{Board, swiss::explain::Ground},
};

/// Pairs a round, with the grounds for each board and bye. Schoolmates who must meet get a ground
/// and no note, as that is no reason to hold the round back.
pub fn pair(request: &Request, schoolmates: &Schoolmates) -> Result<Proposal, DeadEnd> {
    let plan = Plan::new(request, schoolmates);
    outcome(plan.explained(), plan)
}

/// The same boards, byes and notes, without asking what ruled out other opponents.
pub fn pair_unexplained(request: &Request, schoolmates: &Schoolmates) -> Result<Proposal, DeadEnd> {
    let plan = Plan::new(request, schoolmates);
    outcome(plan.unexplained(), plan)
}

fn outcome(proposal: Proposal, plan: Plan) -> Result<Proposal, DeadEnd> {
    match plan.obstacles {
        None => Ok(proposal),
        Some(obstacles) => Err(DeadEnd { offer: proposal, obstacles: obstacles.entries }),
    }
}

/// Names the first rule that pairing these two would break or worsen, or says that they are paired.
pub fn why_not(request: &Request, schoolmates: &Schoolmates, a: Seed, b: Seed) -> Explanation {
    let players = [a, b].map(|seed| request.position.table[seed].id);
    let away = [a, b].into_iter().position(|seed| request.position.sitting_out.contains(&seed));
    let reason = match away {
        _ if a == b => return Explanation::default(),
        Some(index) => Ground::SittingOut { player: players[index] },
        None => match Plan::new(request, schoolmates).obstacle(a, b) {
            Some(obstacle) => Ground::NotPaired { players, obstacle },
            None => Ground::Paired { players },
        },
    };
    Explanation::under(&request.position, vec![reason])
}

/// The rules that seating these two with these colours breaks.
pub fn breaches(request: &Request, schoolmates: &Schoolmates, board: Board) -> Vec<Breach> {
    by_hand::of_board(request, schoolmates, board)
}

/// The rules that giving this player the pairing-allocated bye breaks.
pub fn bye_breaches(request: &Request, schoolmates: &Schoolmates, player: Seed) -> Vec<Breach> {
    by_hand::of_bye(request, schoolmates, player)
}
