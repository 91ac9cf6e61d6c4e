//! Teams, their matches and their settings, into a backup and out of one.

use super::{
    pack, stored,
    unpack::{self, keyed},
};
use crate::{
    chess::{Points, teams::TeamId, tidy},
    pairing::swiss::teams::Rules,
    standings::teams::TieBreak,
    tournament::{Bye, Match, MatchId, Team, TeamFormat, TeamSettings, TeamState},
};

/// The settings in the file's types.
pub fn pack_settings(settings: TeamSettings, tie_breaks: &[TieBreak]) -> stored::TeamSettings {
    stored::TeamSettings {
        rounds: settings.rounds,
        has_return: settings.has_return,
        boards: settings.boards,
        black_boards: settings.black_boards,
        primary: settings.primary.into(),
        match_points: settings.match_points.map(Points::tenths),
        bye: settings.bye.map(|points| points.map(Points::tenths)),
        preferences: settings.colors.preferences.into(),
        uses_secondary: settings.colors.uses_secondary,
        tie_breaks: tie_breaks.iter().map(ToString::to_string).collect(),
    }
}

/// A file's settings in the program's types, or the usual ones if it has none.
pub fn unpack_settings(
    saved: Option<stored::TeamSettings>,
) -> Result<(TeamSettings, Vec<TieBreak>), String> {
    let Some(saved) = saved else {
        return Ok((TeamSettings::default(), TieBreak::DEFAULT.to_vec()));
    };
    let settings = TeamSettings {
        format: TeamFormat::default(),
        rounds: saved.rounds,
        has_return: saved.has_return,
        boards: saved.boards,
        black_boards: saved.black_boards,
        primary: saved.primary.into(),
        match_points: saved.match_points.map(Points::from_tenths),
        bye: saved.bye.map(|points| points.map(Points::from_tenths)),
        colors: Rules {
            preferences: saved.preferences.into(),
            uses_secondary: saved.uses_secondary,
        },
    };
    let tie_breaks: Result<_, _> = saved.tie_breaks.iter().map(|code| code.parse()).collect();
    Ok((settings, tie_breaks.map_err(|_| "a team tie-break is unknown")?))
}

/// The teams in the file's types.
pub fn pack(state: &TeamState) -> stored::Teams {
    let teams = state.teams.iter().map(|(id, team)| stored::Team {
        id: id.0,
        name: team.name.clone(),
        number: team.number,
    });
    let matches = state.matches.iter().map(|(id, found)| stored::Match {
        id: id.0,
        round: found.round,
        table: found.table,
        teams: found.teams.map(|team| team.0),
        reason: pack::reason(&found.reason),
        colors_swapped: found.colors_swapped,
        is_by_hand: found.is_by_hand,
    });
    let byes = state.byes.iter().map(|(&(round, team), bye)| stored::TeamBye {
        round,
        team: team.0,
        kind: bye.kind.into(),
        reason: pack::reason(&bye.reason),
    });
    stored::Teams { teams: teams.collect(), matches: matches.collect(), byes: byes.collect() }
}

/// A file's teams in the program's types. The error ends the sentence "The backup is damaged: …".
pub fn unpack(saved: stored::Teams) -> Result<TeamState, String> {
    let team =
        |stored::Team { id, name, number }| Ok((TeamId(id), Team { name: tidy(&name), number }));
    let found = |stored::Match { id, round, table, teams, reason, colors_swapped, is_by_hand }| {
        let (teams, reason) = (teams.map(TeamId), unpack::reason(reason)?);
        Ok((MatchId(id), Match { round, table, teams, reason, colors_swapped, is_by_hand }))
    };
    let bye = |stored::TeamBye { round, team, kind, reason }| {
        Ok(((round, TeamId(team)), Bye { kind: kind.into(), reason: unpack::reason(reason)? }))
    };
    Ok(TeamState {
        teams: keyed(saved.teams, team)?,
        matches: keyed(saved.matches, found)?,
        byes: keyed(saved.byes, bye)?,
    })
}
