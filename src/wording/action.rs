//! The lines of a tournament's log.

use super::byes;
use crate::{
    english::{count, list},
    pairing::swiss::club::Strength,
    tournament::{Action, Names, Report, Ruling, Settlement, Whereabouts},
};

impl Action {
    /// What was done, with the players as they are called today.
    pub fn words(&self, names: &Names) -> String {
        match self {
            Self::Created => "Created the tournament".into(),
            Self::Imported => "Imported the tournament from a file".into(),
            Self::Restored => "Restored the tournament from a backup".into(),
            Self::ListImported => "Imported a list of players".into(),
            Self::SettingsChanged => "Changed the settings".into(),
            Self::PrivacyChanged => "Changed what the public pages show".into(),
            Self::RoundsSet(rounds) => format!("Set the number of rounds to {rounds}"),
            Self::PlayersAdded(players) if players.len() > 3 => {
                format!("Added {}", count(players.len(), "player"))
            }
            Self::PlayersAdded(players) => format!("Added {}", names.list(players)),
            Self::PlayerEdited(player) => format!("Changed the details of {}", names.of(*player)),
            Self::MemberRenamed(player) => {
                format!("Renamed {}, on the roster too", names.of(*player))
            }
            Self::PlayerRemoved => "Removed a player".into(),
            Self::PlayerErased => "Erased a player’s personal details".into(),
            Self::PlayersMerged(player) => format!("Merged two records of {}", names.of(*player)),
            Self::PlayerMoved { player, place } => {
                format!("Moved {} to number {place}", names.of(*player))
            }
            Self::DatesCorrected(games) => format!("Changed the date of {}", count(games, "game")),
            Self::RankedByRating => "Put the ranking back in order of strength".into(),
            Self::Withdrew(player) => format!("Withdrew {}", names.of(*player)),
            Self::CameBack(player) => format!("Brought {} back", names.of(*player)),
            Self::AvoidListChanged => "Changed the avoid list".into(),
            Self::RegisterSaved(round) => format!("Saved the register for round {round}"),
            Self::AbsencePlanned { round, player, away } => {
                let mark = if *away { "away" } else { "here" };
                format!("Marked {} {mark} for round {round}", names.of(*player))
            }
            Self::Drafted(round) => format!("Made a draft of round {round}"),
            Self::DraftCleared(round) => format!("Cleared the draft of round {round}"),
            Self::Published(round) => format!("Published round {round}"),
            Self::PairedAndPublished(round) => format!("Paired and published round {round}"),
            Self::Unpaired(round) => format!("Unpaired round {round}"),
            Self::ScheduleDrawn => "Made the draw".into(),
            Self::StartedAgain => "Cleared every game, to start again".into(),
            Self::PairedByHand { round, players } => {
                format!("Round {round}: paired {} by hand", names.list(players))
            }
            Self::PlayersSwapped { round, players } => {
                format!("Round {round}: swapped {}", names.list(players))
            }
            Self::ColorsSwapped { round, white, black } => {
                format!(
                    "Gave {} White against {}{}",
                    names.of(*white),
                    names.of(*black),
                    in_round(*round)
                )
            }
            Self::ByeSet { round, player, kind } => {
                format!("Round {round}: gave {} {}", names.of(*player), byes::points_words(*kind))
            }
            Self::AttendanceSet { round, player, kind } => {
                format!(
                    "Round {round}: recorded {} for {}",
                    byes::attendance_words(*kind),
                    names.of(*player)
                )
            }
            Self::SchoolmatesApart(strength) => {
                let mate = names.school_word.mate();
                match strength {
                    Some(Strength::Never) => format!("Set {mate}s never to meet"),
                    Some(Strength::IfPossible) => format!("Kept {mate}s apart if possible"),
                    None => format!("Stopped keeping {mate}s apart"),
                }
            }
            Self::PrizesChanged => "Changed the prize list".into(),
            Self::PrizeRuling { player, is_in, is_by_hand } => match (is_by_hand, is_in) {
                (true, true) => format!("Awarded a prize to {}", names.of(*player)),
                (true, false) => format!("Took a prize back from {}", names.of(*player)),
                (false, true) => {
                    format!("Put {} back in the running for a prize", names.of(*player))
                }
                (false, false) => format!("Passed over {} for a prize", names.of(*player)),
            },
            Self::BecameKeizer => "Changed the format to Keizer".into(),
            Self::Reported { round, board, players, was, now } => {
                let place =
                    round.map_or("Board".to_owned(), |round| format!("Round {round}, board"));
                let change = format!("{place} {board}: {}", now.words(*players, names));
                match was {
                    Report::Playing | Report::Owed => change,
                    _ => format!("{change} (was: {})", was.words(*players, names)),
                }
            }
            Self::MissedRoundsCredited(player) => {
                format!("Gave {} a half point for each round before they joined", names.of(*player))
            }
            Self::GamesPutOff(games) => format!("Marked {} as owed", count(*games, "game")),
            Self::Settled { round, players, settlement } => {
                let how = match settlement {
                    Settlement::KeepOpen => "kept open",
                    Settlement::Forfeit => "forfeited",
                    Settlement::HalfEach => "settled as a half each",
                    Settlement::Void | Settlement::Annul => "made void",
                };
                format!("The game between {}{} was {how}", names.list(players), in_round(*round))
            }
            Self::Finished => "Finished the tournament".into(),
            Self::Reopened => "Reopened the tournament".into(),
            Self::Shared => "Made a public link".into(),
            Self::SharingStopped => "Revoked the public link".into(),
            Self::MatchDecided { players, through } => match through {
                Some(player) => format!("Sent {} through after a draw", names.of(*player)),
                None => format!("Called a replay between {}", names.list(players)),
            },
            Self::DayOpened(day) => format!("Took the register and started day {day}"),
            Self::Paused => "Paused play".into(),
            Self::Resumed => "Resumed play".into(),
            Self::BoardsSet(boards) => format!("Set the number of boards to {boards}"),
            Self::WhereaboutsSet { player, whereabouts } => match whereabouts {
                Whereabouts::Here => format!("Checked {} in", names.of(*player)),
                Whereabouts::OnBreak => format!("Gave {} a break", names.of(*player)),
                Whereabouts::Gone => format!("Marked {} as gone", names.of(*player)),
            },
            Self::NotHere { player, board } => {
                format!("Board {board}: {} was not here", names.of(*player))
            }
            Self::Abandoned { board, players } => {
                format!("Board {board}: abandoned the game between {}", names.list(players))
            }
            Self::Promised(players) => format!("Paired {} by hand", names.list(players)),
            Self::PromiseCancelled(players) => {
                format!("Cancelled the pairing of {}", names.list(players))
            }
            Self::PutBack { board, players, calls } => {
                let calls = calls.iter().map(|(board, players)| {
                    format!(". Take back the call to board {board}: {}", names.list(players))
                });
                format!(
                    "Put {} back on board {board}{}",
                    names.list(players),
                    calls.collect::<String>()
                )
            }
            Self::CountdownSet { running: true } => "Started the countdown".into(),
            Self::CountdownSet { running: false } => "Stopped the countdown".into(),
            Self::HelperLinkMade => "Made a helper link".into(),
            Self::HelperLinkRevoked => "Revoked the helper link".into(),
            Self::Deleted => "Put the tournament in the bin".into(),
            Self::TakenOutOfBin => "Took the tournament out of the bin".into(),
            Self::PlayoffStarted => "Started a playoff".into(),
            Self::MovedOut { player, to } => {
                format!("Moved {} to {to}", player.map_or("a player", |player| names.of(player)))
            }
            Self::MovedIn { player, from } => format!("Moved {} in from {from}", names.of(*player)),
            Self::AttendanceChanged => "Changed who is here".into(),
            Self::TeamsMade(teams) => format!("Made {}", count(*teams, "team")),
            Self::TeamAdded(team) => format!("Added the team {}", names.team(*team)),
            Self::TeamRenamed(team) => format!("Renamed a team to {}", names.team(*team)),
            Self::TeamRemoved => "Removed a team".into(),
            Self::TeamMoved { team, place } => {
                format!("Moved {} to number {place}", names.team(*team))
            }
            Self::TeamsOrderedByRating => "Put the teams back in order of strength".into(),
            Self::TeamWithdrew { team, is_out: true } => format!("Withdrew {}", names.team(*team)),
            Self::TeamWithdrew { team, .. } => format!("Brought {} back", names.team(*team)),
            Self::SquadChanged { players, team } => {
                let who = if players.len() > 3 {
                    count(players.len(), "player")
                } else {
                    names.list(players)
                };
                format!("Put {who} in {}", team.map_or("no team", |team| names.team(team)))
            }
            Self::LineUpChanged { round, team } => {
                format!("Round {round}: changed the line-up of {}", names.team(*team))
            }
            Self::MatchRuled { round, teams, ruling } => {
                let both = list(teams.map(|team| names.team(team)));
                match ruling {
                    Ruling::ForfeitedBy(team) => {
                        format!("Round {round}: {} forfeited their match", names.team(*team))
                    }
                    Ruling::Arrived(team) => {
                        format!("Round {round}: {} came after all", names.team(*team))
                    }
                    Ruling::ForfeitedByBoth => format!("Round {round}: {both} both forfeited"),
                    Ruling::PutOff => format!("Round {round}: put off the match between {both}"),
                }
            }
            Self::TeamsSwapped { round, teams } => {
                format!("Round {round}: swapped {}", list(teams.map(|team| names.team(team))))
            }
            Self::TeamByeSet { round, team, kind } => {
                format!("Round {round}: gave {} {}", names.team(*team), byes::points_words(*kind))
            }
            Self::KeptAsGroup => "Kept the players as a group".into(),
            Self::Redid(action) => format!("Redid “{}”", action.words(names)),
            Self::Unlogged => String::new(),
            Self::Undid(action) => format!("Undid “{}”", action.words(names)),
        }
    }
}

fn in_round(round: Option<usize>) -> String {
    round.map(|round| format!(" in round {round}")).unwrap_or_default()
}
