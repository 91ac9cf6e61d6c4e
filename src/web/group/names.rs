//! What each member is called on a page.

use std::collections::HashMap;

use crate::{
    chess::{MemberId, short_names},
    group::{Group, Member},
    tournament::NameStyle,
    web::name_entry::described,
};

/// The names of a group's members, in one style.
pub struct MemberNames(HashMap<MemberId, String>);

impl MemberNames {
    /// Everyone's, archived or not.
    pub fn new(group: &Group, style: NameStyle) -> Self {
        let shown = match style {
            NameStyle::Full => full_names(&group.members),
            NameStyle::Short => {
                short_names(&Vec::from_iter(group.members.iter().map(|it| &it.name)))
            }
        };
        Self(group.members.iter().map(|member| member.id).zip(shown).collect())
    }

    /// What a member is called. Their games outlast their erasure.
    pub fn of(&self, member: MemberId) -> &str {
        self.0.get(&member).map_or("Erased player", String::as_str)
    }

    /// What an opponent is called, who may be no member.
    pub fn of_opponent(&self, opponent: Option<MemberId>) -> &str {
        opponent.map_or("a visitor", |member| self.of(member))
    }

    /// The member, if they have a page to link to.
    pub fn linkable(&self, member: MemberId) -> Option<MemberId> {
        self.0.contains_key(&member).then_some(member)
    }
}

/// Namesakes have their details too. A number would not do, as each tournament gives its own.
fn full_names(members: &[Member]) -> Vec<String> {
    let mut bearers = HashMap::<_, usize>::new();
    for Member { name, .. } in members {
        *bearers.entry((name.given(), name.family())).or_default() += 1;
    }
    let full = |member: &Member| match bearers[&(member.name.given(), member.name.family())] {
        1 => member.name.to_string(),
        _ => described(&member.person()),
    };
    members.iter().map(full).collect()
}
