//! Pairs a team event, as a Swiss or from the Berger tables.

use super::{Answer, Options, no_pairing};
use crate::{
    chess::teams::TeamId,
    cli::{failure::Failure, input},
    files::trf::teams::{Document, PairingMethod},
    pairing::swiss::teams::{self, Reason},
};

/// Pairs the next round. Each "board" of the answer is a match.
pub fn pair(document: &Document, options: &Options) -> Result<Answer, Failure> {
    if options.schools_apart || !options.avoid.is_empty() {
        return Err(Failure::WrongCall(
            "--avoid and --schools-apart are for individual events; record 260 keeps teams apart"
                .into(),
        ));
    }
    let round = document.next_round().map_err(|cause| input::unusable(&options.file, cause))?;
    let numbers: Vec<u32> = document.table.rows.iter().map(|row| row.id.0).collect();
    let teams = document.teams.iter().zip(&numbers);
    let names: Vec<_> = teams.map(|(team, number)| format!("{} ({number})", team.name)).collect();

    let (boards, byes) = match document.format {
        PairingMethod::Swiss(rules) if options.explain => {
            let position = document.position_before(round, rules);
            let proposal = teams::pair_explained(&position).map_err(|_| no_pairing())?;
            let name = |id: TeamId| names[numbers.partition_point(|&it| it < id.0)].clone();
            let words = |why: &[Reason]| why.iter().map(|reason| reason.sentence(&name)).collect();
            (
                proposal.matches.iter().map(|(pair, why)| (*pair, words(why))).collect(),
                proposal.byes.iter().map(|(team, why)| (*team, words(why))).collect(),
            )
        }
        _ => {
            let pairings = document.pairings(round).map_err(|_| no_pairing())?;
            (
                pairings.boards.into_iter().map(|pair| (pair, Vec::new())).collect(),
                pairings.bye.into_iter().map(|team| (team, Vec::new())).collect(),
            )
        }
    };
    Ok(Answer { round, boards, byes, notes: Vec::new(), heading: "Match", numbers, names })
}
