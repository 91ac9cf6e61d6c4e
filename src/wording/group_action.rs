//! The lines of a group's log.

use crate::{
    chess::{MemberId, SeasonId},
    english::{count, list},
    group::{Group, GroupAction},
};

const MAX_NAMED: usize = 3;

impl GroupAction {
    /// What was done, with the members as they are called today.
    pub fn words(&self, group: &Group) -> String {
        let name = |id: &MemberId| {
            group.member(*id).map_or("a removed member".into(), |member| member.name.to_string())
        };
        let names = |members: &[MemberId]| match members.len() {
            ..=MAX_NAMED => list(members.iter().map(name)),
            many => count(many, "member"),
        };
        let season = |id: &SeasonId| {
            group
                .season(*id)
                .map_or("a season".into(), |season| format!("the season {}", season.name))
        };
        match self {
            Self::Created => "Created the group".into(),
            Self::MembersAdded(members) => format!("Added {}", names(members)),
            Self::ListImported => "Imported a list of members".into(),
            Self::MemberEdited(member) => format!("Changed the details of {}", name(member)),
            Self::Archived { member, archived: true } => format!("Archived {}", name(member)),
            Self::Archived { member, archived: false } => format!("Brought {} back", name(member)),
            Self::MemberRemoved => "Removed a member".into(),
            Self::MemberErased => "Erased a member’s personal details".into(),
            Self::MembersMerged(member) => format!("Merged two records of {}", name(member)),
            Self::Labelled(members) => format!("Gave a label to {}", names(members)),
            Self::Unlabelled(members) => format!("Took a label from {}", names(members)),
            Self::SchoolChanged(members) => format!("Changed the school of {}", names(members)),
            Self::YearChanged(members) => format!("Changed the year of {}", names(members)),
            Self::MembersArchived(members) => format!("Archived {}", names(members)),
            Self::LabelsMadeYears => "Turned labels into years".into(),
            Self::MovedOut(many) => format!("Moved {} to another group", count(*many, "member")),
            Self::MovedIn(members) => format!("Moved {} in from another group", names(members)),
            Self::AvoidListChanged => "Changed the avoid list".into(),
            Self::SettingsChanged => "Changed the settings".into(),
            Self::CertificatesChanged => "Changed the certificates’ wording or logo".into(),
            Self::SharingChanged => "Changed who the group is shared with".into(),
            Self::SeasonChosen => "Changed which tournaments count in the season".into(),
            Self::SeasonAdded(id) => format!("Added {}", season(id)),
            Self::SeasonEdited(id) => format!("Changed {}", season(id)),
            Self::YearStarted(id) => match group.season(*id) {
                Ok(season) => format!("Started the school year {}", season.name),
                Err(_) => "Started a school year".into(),
            },
            Self::SeasonRemoved => "Removed a season".into(),
            Self::RatingsChosen => "Changed the settings of the club ratings".into(),
            Self::FriendlyRecorded { players, winner } => {
                let [white, black] = players.each_ref().map(name);
                format!("Friendly: {}", super::story::result([&white, &black], *winner))
            }
            Self::FriendlyCorrected(players) => {
                format!("Corrected a friendly game of {}", names(players))
            }
            Self::FriendlyRemoved => "Removed a friendly game".into(),
            Self::NotesWritten(members) => format!("Changed the notes about {}", names(members)),
            Self::CommentsWritten(members) => {
                format!("Changed the comment on the report for {}", names(members))
            }
            Self::LinkMade => "Made a public link for the group".into(),
            Self::LinkRevoked => "Revoked the group’s public link".into(),
            Self::Event(id, action) => match group.journal.events.get(id) {
                Some(event) if group.journal.events.len() > 1 => {
                    format!("{}: {}", event.name, action.words(name))
                }
                _ => action.words(name),
            },
            Self::Deleted => "Put the group in the bin".into(),
            Self::TakenOutOfBin => "Took the group out of the bin".into(),
            Self::Restored => "Restored details from a backup".into(),
            Self::Undid(action) => format!("Undid “{}”", action.words(group)),
            Self::Redid(action) => format!("Redid “{}”", action.words(group)),
        }
    }
}
