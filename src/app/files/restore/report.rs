//! What a restore says it will do, and what the organiser may choose about it.

use std::collections::{HashMap, HashSet};

use strum::{EnumString, IntoStaticStr};
use uuid::Uuid;

use crate::chess::{MemberId, Name};

/// What to do where a group or a tournament is here already, and differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Choice {
    #[default]
    Keep,
    Replace,
    /// Only for a tournament.
    KeepBoth,
}

/// The answers to a preview. Ids are as the file has them.
#[derive(Default)]
pub struct Choices {
    pub versions: HashMap<Uuid, Choice>,
    /// Which of the members that a group here lacks it is to gain. `None` means all of them.
    pub members: Option<HashSet<MemberId>>,
}

/// What becomes of one group or tournament.
pub struct Restored {
    /// As the file has it.
    pub id: Uuid,
    pub name: String,
    pub is_group: bool,
    pub outcome: Outcome,
    /// Whether restoring it makes a public link work that does not work now.
    pub opens_public_link: bool,
    /// The members that a group here gains.
    pub new_members: Vec<(MemberId, Name)>,
    /// Whether someone has been erased from the group, and so may be among its new members.
    pub has_had_erasure: bool,
    /// Set where the one here and the file's disagree.
    pub conflict: Option<Conflict>,
}

/// What restoring does to one group or tournament.
pub enum Outcome {
    Added,
    /// It is left as it is.
    AlreadyHere,
    OutOfTheBin,
    /// A group that is here gains what it lacks, such as "2 members".
    Extended(String),
    Replaced,
    Copied,
}

/// How the one here and the file's disagree.
pub struct Conflict {
    /// A size in words, such as "12 players and 6 results".
    pub here: String,
    pub in_file: String,
    /// A sentence for each of the first few differences.
    pub differences: Vec<String>,
    /// Whether the one here is in the bin, where it stays unless it is replaced.
    pub is_binned: bool,
    /// False for a colleague's, which the administrator could not undo.
    pub may_replace: bool,
}

impl Restored {
    pub(super) fn new(id: Uuid, name: &str, is_group: bool) -> Self {
        Self {
            id,
            name: name.to_owned(),
            is_group,
            outcome: Outcome::AlreadyHere,
            opens_public_link: false,
            new_members: Vec::new(),
            has_had_erasure: false,
            conflict: None,
        }
    }

    /// Whether there is nothing to do or to choose.
    pub fn is_the_same_here(&self) -> bool {
        matches!(self.outcome, Outcome::AlreadyHere) && self.conflict.is_none()
    }
}
