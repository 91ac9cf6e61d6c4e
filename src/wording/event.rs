//! The sentences about events and their sections.

use crate::{
    chess::{MemberId, limits},
    english::count,
    event::{EventAction, EventRefusal, split::Scope},
    tournament::{Entry, Names},
};

impl EventAction {
    /// What was done, with any member called by `name`.
    pub fn words(&self, name: impl Fn(&MemberId) -> String) -> String {
        match self {
            Self::Created => "Created the event".into(),
            Self::Gathered => "Gathered tournaments into the event".into(),
            Self::SettingsChanged => "Changed the event’s settings".into(),
            Self::SectionAdded(section) => format!("Added the section {section}"),
            Self::SectionEdited(section) => format!("Changed the name or boards of {section}"),
            Self::SectionSplit(section) => format!("Split {section} in two"),
            Self::SectionsMerged([gone, kept]) => format!("Merged {gone} into {kept}"),
            Self::SectionTakenOut(section) => format!("Took {section} out of the event"),
            Self::BoardsNumbered => "Numbered the boards again".into(),
            Self::RegisterSaved => "Saved the register".into(),
            Self::Paired(sections) => format!("Paired {}", count(*sections, "section")),
            Self::PlayStarted(sections) => {
                format!("Started play in {}", count(*sections, "section"))
            }
            Self::Paused => "Paused every section".into(),
            Self::Resumed => "Resumed every section".into(),
            Self::Finished(0) => "Finished the event".into(),
            Self::Finished(sections) => format!("Finished {}", count(*sections, "section")),
            Self::Moved { member, to } => format!("Moved {} to {to}", name(member)),
            Self::PrizesChanged => "Changed the prize list".into(),
            Self::Shared => "Made a public link for the event".into(),
            Self::SharingStopped => "Revoked the event’s public link".into(),
            Self::HelperLinkMade => "Made a helper link".into(),
            Self::HelperLinkRevoked => "Revoked a helper link".into(),
            Self::Deleted => "Put the event in the bin".into(),
            Self::TakenOutOfBin => "Took the event out of the bin".into(),
        }
    }
}

impl EventRefusal {
    /// The cause.
    pub fn words(&self) -> String {
        match self {
            Self::SectionIsGone => "That section is no longer in this event.".into(),
            Self::TickIsLost => {
                "Someone whose tick you changed has moved to another section since your page was \
                 loaded, so no round was paired and no play was started. Take the register again."
                    .into()
            }
            Self::TooManySections => {
                format!("An event can have at most {} sections.", limits::SECTIONS)
            }
            Self::LastSection => "An event needs at least one section.".into(),
            Self::NameIsTaken(name) => format!("There is a section called {name} already."),
            Self::TooFewForASection => {
                "A section needs at least two players. Change the split, or who is taking part."
                    .into()
            }
            Self::HasStarted(section) => format!(
                "{section} has been paired, so it cannot be split or merged. You can still move \
                 players one at a time."
            ),
            Self::TooSmallToSplit(section) => {
                format!(
                    "{section} needs at least four players, or four teams, to make two sections."
                )
            }
            Self::InTwoSections { child, sections: [one, other] } => format!(
                "{child} would be in both {one} and {other}, and can play in only one section. \
                 Move them instead. If they are two children, give one a fuller name."
            ),
            Self::InAnotherEvent(name) => format!("{name} is a section of an event already."),
            Self::DifferentGroups => {
                "Those tournaments belong to different groups, and an event has one roster.".into()
            }
            Self::Prize(refusal) => refusal.words(&Names::default()),
        }
    }
}

impl Scope {
    /// The name that a section starts with.
    pub fn name(&self) -> String {
        match self {
            Self::Value(value) => value.chars().take(limits::NAME_CHARACTERS).collect(),
            Self::Years(first, last) if first == last => first.to_string(),
            Self::Years(first, last) => format!("{first} to {last}"),
            Self::Band { from: Some(from), under: Some(under) } => {
                format!("{from} to {}", under - 1)
            }
            Self::Band { from: Some(from), under: None } => format!("{from} and over"),
            Self::Band { from: None, under: Some(under) } => format!("Under {under}"),
            Self::Band { from: None, under: None } => "Open".into(),
            Self::Strength(number) => format!("Group {number}"),
            Self::Others => "Others".into(),
        }
    }
}

impl Entry {
    /// Why the player is no longer paired, if they are not.
    pub fn absence_words(&self) -> Option<&'static str> {
        self.withdrawn.then_some(if self.has_moved {
            "moved to another section"
        } else {
            "withdrawn"
        })
    }
}
