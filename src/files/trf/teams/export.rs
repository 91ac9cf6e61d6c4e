//! A team tournament as a team event's document.

use super::{Document, PairingMethod, Team};
use crate::{
    chess::{
        ByeKind, EntryId, Outcome, Seed, limits,
        teams::{BoardResult, TeamId, TeamRound},
    },
    files::trf::{self, ForbiddenPair, RequestedBye},
    pairing::swiss::{VirtualPoints, club::Strength},
    tournament::{TeamFormat, Teams},
};

/// `individual` is the same tournament as an individual event, for its players and headers.
pub fn document(tournament: &Teams, individual: trf::Document, open_as_draws: bool) -> Document {
    let (settings, rounds) = (tournament.options(), tournament.published_rounds());
    let (results, seeds) = (tournament.results(), tournament.seeds());
    let index = |player: &EntryId| seeds[player].0;
    let team = |id: TeamId| Team {
        name: tournament.state().teams[&id].name.clone(),
        squad: results.squads[&id].iter().map(index).collect(),
    };
    let published = results.cards.iter().filter(|card| card.round <= rounds);
    let line_ups = published.flat_map(|card| [(card, 0), (card, 1)]).filter_map(|(card, side)| {
        let line_up = card.line_up(side).iter().map(|it| it.as_ref().map(index)).collect();
        Some(((card.round, results.seed(card.teams[side])?), line_up))
    });
    let mut table = results.table.clone();
    for (row, number) in table.rows.iter_mut().zip(1..) {
        row.id = TeamId(number);
        for round in row.rounds.iter_mut().filter(|_| open_as_draws) {
            let TeamRound::Match(found) = round else { continue };
            let open = found.boards.iter_mut().filter(|board| **board == BoardResult::Open);
            open.for_each(|board| *board = BoardResult::Played(Outcome::Draw));
        }
    }
    let is_barred = tournament.settings().schools.apart == Some(Strength::Never);
    let barred = tournament.kept_apart().into_iter().filter(|_| is_barred);
    let is_swiss = settings.format == TeamFormat::Swiss;
    let total_rounds =
        if is_swiss { individual.total_rounds } else { Some(tournament.planned_rounds()) };
    Document {
        headers: individual.headers,
        format: match is_swiss {
            true => PairingMethod::Swiss(settings.colors),
            false => PairingMethod::AllPlayAll { cycles: settings.cycles() },
        },
        players: individual.players,
        teams: results.table.rows.iter().map(|row| team(row.id)).collect(),
        table,
        board_colors: (0..settings.boards).map(|board| settings.color_on(board)).collect(),
        line_ups: line_ups.collect(),
        total_rounds,
        initial_color: individual.initial_color,
        requested_byes: absent_teams(tournament, total_rounds.filter(|_| is_swiss).unwrap_or(0)),
        forbidden: barred
            .map(|players| ForbiddenPair { players, rounds: 1..=limits::ROUNDS })
            .collect(),
        virtual_points: VirtualPoints::default(),
        tie_breaks: tournament.settings().team_tie_breaks.iter().map(ToString::to_string).collect(),
        guesses: Vec::new(),
        warnings: Vec::new(),
    }
}

/// The teams that have nobody for a round still to come, up to the `last`.
fn absent_teams(tournament: &Teams, last: usize) -> Vec<RequestedBye> {
    let (order, mut byes) = (tournament.order(), Vec::new());
    for round in tournament.published_rounds() + 1..=last {
        let present = tournament.teams_present(round);
        let absent = (0..order.len()).filter(|&place| !present.contains(&order[place]));
        byes.extend(absent.map(|it| RequestedBye {
            round,
            player: Seed(it),
            kind: ByeKind::ZeroPoint,
        }));
    }
    byes
}
