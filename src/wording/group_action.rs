//! The lines of a group's log.

use crate::{
    chess::MemberId,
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
            Self::AvoidListChanged => "Changed the avoid list".into(),
            Self::SettingsChanged => "Changed the settings".into(),
            Self::SharingChanged => "Changed who the group is shared with".into(),
            Self::SeasonChosen => "Changed which tournaments count in the season".into(),
            Self::Deleted => "Put the group in the bin".into(),
            Self::TakenOutOfBin => "Took the group out of the bin".into(),
            Self::Restored => "Restored details from a backup".into(),
            Self::Undid(action) => format!("Undid “{}”", action.words(group)),
            Self::Redid(action) => format!("Redid “{}”", action.words(group)),
        }
    }
}
