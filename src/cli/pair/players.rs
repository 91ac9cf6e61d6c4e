//! Pairs an individual event, as a Swiss or as a Keizer season.

use std::collections::{BTreeSet, HashMap};

use super::{Answer, Options, StartNumbers, no_pairing};
use crate::{
    chess::EntryId,
    cli::{failure::Failure, input},
    files::trf::{Document, Player},
    pairing::{
        keizer,
        swiss::{
            self,
            club::{AvoidEntry, Request, Schoolmates, Strength, apart},
        },
    },
    tournament::SchoolWord,
};

/// Pairs by one of FIDE's systems, with the club's rules if any are asked for.
pub fn swiss(document: &Document, options: &Options) -> Result<Answer, Failure> {
    let Options { file, avoid, schools_apart, explain, .. } = options;
    let position = document.next_position().map_err(|cause| input::unusable(file, cause))?;
    if !position.table.rounds().is_multiple_of(position.system.games_per_round()) {
        return Err(input::unusable(file, "the last matches have only their first game"));
    }
    let mut answer = blank(document, position.table.rounds() + 1, *explain);
    if avoid.is_empty() && !schools_apart && !explain {
        let pairings = swiss::pair(&position).map_err(|_| no_pairing())?;
        answer.boards.extend(pairings.boards.into_iter().map(|board| (board, Vec::new())));
        answer.byes.extend(pairings.bye.map(|player| (player, Vec::new())));
        return Ok(answer);
    }
    let request = Request { position, avoid: avoid_list(document, avoid)?, owing: BTreeSet::new() };
    let pair = if *explain { apart::pair } else { apart::pair_unexplained };
    let proposal = pair(&request, &schoolmates(document, options)).map_err(|_| no_pairing())?;
    let name = labeller(document);
    let words = |why: &swiss::club::Explanation| {
        if *explain { why.sentences(&name, SchoolWord::School) } else { Vec::new() }
    };
    answer.boards.extend(proposal.boards.iter().map(|(board, why)| (*board, words(why))));
    answer.byes.extend(proposal.byes.iter().map(|(player, _, why)| (*player, words(why))));
    answer
        .notes
        .extend(proposal.notes.iter().map(|note| note.sentences(&name, SchoolWord::School)));
    Ok(answer)
}

/// Pairs a Keizer round, which always can be paired.
pub fn keizer(document: &Document, options: &Options) -> Result<Answer, Failure> {
    let round = document.next_keizer_round().map_err(|it| input::unusable(&options.file, it))?;
    let mut request = document.keizer_request(round);
    request.avoid.extend(avoid_list(document, &options.avoid)?);
    request.schoolmates = schoolmates(document, options);
    let proposal = keizer::pair(&request);
    let (mut answer, name) = (blank(document, round, options.explain), labeller(document));
    let words = |reasons: &[keizer::Reason]| {
        reasons
            .iter()
            .filter(|_| options.explain)
            .map(|reason| reason.sentence(&name, SchoolWord::School))
            .collect()
    };
    answer.boards.extend(proposal.boards.iter().map(|(board, why)| (*board, words(why))));
    answer.byes.extend(proposal.byes.iter().map(|(player, why)| (*player, words(why))));
    answer
        .notes
        .extend(proposal.notes.iter().map(|note| vec![note.sentence(&name, SchoolWord::School)]));
    Ok(answer)
}

fn blank(document: &Document, round: usize, with_names: bool) -> Answer {
    Answer {
        round,
        boards: Vec::new(),
        byes: Vec::new(),
        notes: Vec::new(),
        heading: "Board",
        numbers: document.players.iter().map(|player| player.start.0).collect(),
        names: document.players.iter().filter(|_| with_names).map(label).collect(),
    }
}

fn label(player: &Player) -> String {
    format!("{} ({})", player.name(), player.start)
}

fn labeller(document: &Document) -> impl Fn(EntryId) -> String {
    let players: HashMap<_, _> = document.players.iter().map(|it| (it.start, it)).collect();
    move |id| label(players[&id])
}

fn avoid_list(document: &Document, entries: &[StartNumbers]) -> Result<Vec<AvoidEntry>, Failure> {
    let seed = |&id: &EntryId| {
        let unknown = || Failure::WrongCall(format!("--avoid: no player has start number {id}"));
        document.table.seed_of(id).ok_or_else(unknown)
    };
    let entry = |numbers: &StartNumbers| {
        let players = numbers.0.iter().map(seed).collect::<Result<_, _>>()?;
        Ok(AvoidEntry { players, strength: Strength::IfPossible })
    };
    entries.iter().map(entry).collect()
}

fn schoolmates(document: &Document, options: &Options) -> Schoolmates {
    if !options.schools_apart {
        return Schoolmates::default();
    }
    let (schools, names) = document.schools();
    if names.is_empty() {
        eprintln!("nextboard: No 013 line gives a player's school, so nobody is kept apart.");
    }
    Schoolmates { schools, strength: Strength::IfPossible }
}
