//! What each member is called on a page.

use foldhash::HashMap;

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
        Self::lettered(group, shown)
    }

    /// Everyone's for an organiser to choose from, where a namesake has all their details.
    pub fn for_choosing(group: &Group) -> Self {
        let mut shown: Vec<_> = group.members.iter().map(|it| it.name.to_string()).collect();
        for index in alike(&shown).into_iter().flatten() {
            shown[index] = described(&group.members[index].person());
        }
        Self::lettered(group, shown)
    }

    fn lettered(group: &Group, mut shown: Vec<String>) -> Self {
        add_letters(&mut shown, &group.members);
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

/// Whether another member has the same name, and so is told apart from this one on pages.
pub fn has_namesake(group: &Group, member: MemberId) -> bool {
    let names: Vec<_> = group.members.iter().map(|it| it.name.to_string()).collect();
    alike(&names).into_iter().flatten().any(|index| group.members[index].id == member)
}

/// Namesakes have their year or their school, if that differs. These names are printed for
/// children to read, so labels and ratings are never used.
fn full_names(members: &[Member]) -> Vec<String> {
    let mut names: Vec<_> = members.iter().map(|member| member.name.to_string()).collect();
    for namesakes in alike(&names) {
        let details: Vec<_> = namesakes.iter().map(|&it| members[it].details.texts()).collect();
        let differs = |part: usize| details.iter().any(|texts| texts[part] != details[0][part]);
        let (school_differs, year_differs) = (differs(0), differs(1));
        for (&index, [school, year, _]) in namesakes.iter().zip(&details) {
            let parts = [school_differs.then_some(school), year_differs.then_some(year)];
            let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
            let detail = Vec::from_iter(parts.map(String::as_str)).join(" · ");
            if !detail.is_empty() {
                names[index] = format!("{} ({detail})", names[index]);
            }
        }
    }
    names
}

/// Gives a letter to each name that is still another's. A number would not do, as each tournament
/// gives its own. The letters go by id, so that they stay when the roster is reordered.
fn add_letters(names: &mut [String], members: &[Member]) {
    for mut namesakes in alike(names) {
        namesakes.sort_by_key(|&index| members[index].id);
        for (place, index) in namesakes.into_iter().enumerate() {
            let letter = char::from(b'a' + (place % 26) as u8).to_string().repeat(place / 26 + 1);
            names[index] = format!("{} ({letter})", names[index]);
        }
    }
}

/// The indices of each set of names that are equal but for capitals.
fn alike(names: &[String]) -> Vec<Vec<usize>> {
    let names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut indices: Vec<_> = (0..names.len()).collect();
    indices.sort_unstable_by_key(|&index| &names[index]);
    let sets = indices.chunk_by(|&one, &other| names[one] == names[other]);
    sets.filter(|set| set.len() > 1).map(<[usize]>::to_vec).collect()
}
