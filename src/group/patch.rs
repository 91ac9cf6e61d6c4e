//! The difference between two states of a group. The store writes it, and Undo reverses it.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use super::{CertificateWording, Group, GroupRefusal, JournalPatch, Logo, Member};
use crate::{
    chess::{Details, MemberId, Scale},
    patch::{Changed, Conflict, Rows, changed, revert},
    tournament::GroupAvoid,
};

/// Each fact that a change wrote. A row's key is its place in its list, so that Undo can put it
/// back there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupPatch {
    pub name: Option<Changed<String>>,
    pub scale: Option<Changed<Option<Scale>>>,
    pub members: Rows<usize, Member>,
    pub avoids: Rows<usize, GroupAvoid>,
    pub wording: Option<Changed<CertificateWording>>,
    pub logo: Option<Changed<Option<Logo>>>,
    pub journal: Option<JournalPatch>,
}

impl GroupPatch {
    /// What it takes to turn `before` into `after`.
    pub fn between(before: &Group, after: &Group) -> Self {
        Self {
            name: changed(&before.name, &after.name),
            scale: changed(&before.scale, &after.scale),
            wording: changed(&before.wording, &after.wording),
            logo: changed(&before.logo, &after.logo),
            journal: JournalPatch::between(&before.journal, &after.journal),
            members: changed_items(&before.members, &after.members, |member| member.id),
            avoids: changed_items(&before.avoids, &after.avoids, |avoid| avoid.id),
        }
    }

    /// Whether the change did nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Group {
    /// Reverses a patch, unless someone has since changed, or built on, what it wrote.
    pub fn undo(&mut self, patch: GroupPatch) -> Result<(), GroupRefusal> {
        revert(&mut self.name, patch.name)?;
        revert(&mut self.scale, patch.scale)?;
        revert(&mut self.wording, patch.wording)?;
        revert(&mut self.logo, patch.logo)?;
        patch.journal.map_or(Ok(()), |journal| self.journal.undo(journal))?;
        let added = patch.members.iter().filter(|(_, row)| row.before.is_none());
        let mut leaving = added.filter_map(|(_, row)| row.after.as_ref());
        if leaving.any(|member| self.journal.has_friendlies_of(member.id)) {
            return Err(GroupRefusal::ChangedSince);
        }
        revert_items(&mut self.members, patch.members, |member| member.id)?;
        revert_items(&mut self.avoids, patch.avoids, |avoid| avoid.id)?;
        if self.is_sound() { Ok(()) } else { Err(GroupRefusal::ChangedSince) }
    }

    /// The members whose school, year or labels differ from what they were `before`.
    pub fn details_since(&self, before: &Self) -> HashMap<MemberId, Changed<Details>> {
        let was: HashMap<_, _> = before.members.iter().map(|it| (it.id, &it.details)).collect();
        let change = |it: &Member| Some((it.id, changed(*was.get(&it.id)?, &it.details)?));
        self.members.iter().filter_map(change).collect()
    }

    /// Whether every member is there once, and the avoid list and the notes name only them.
    pub fn is_sound(&self) -> bool {
        let members: HashSet<_> = self.members.iter().map(|member| member.id).collect();
        members.len() == self.members.len()
            && self.journal.is_sound(|id| members.contains(&id))
            && self.avoids.iter().flat_map(|avoid| &avoid.members).all(|id| members.contains(id))
    }
}

fn changed_items<T: Clone + PartialEq, K: Eq + Hash>(
    before: &[T],
    after: &[T],
    id: fn(&T) -> K,
) -> Rows<usize, T> {
    let mut unmatched: HashMap<_, _> = after.iter().map(|item| (id(item), item)).collect();
    let mut rows = Vec::new();
    for (place, old) in before.iter().enumerate() {
        let new = unmatched.remove(&id(old));
        if new != Some(old) {
            rows.push((place, Changed { before: Some(old.clone()), after: new.cloned() }));
        }
    }
    let added = after.iter().enumerate().filter(|(_, new)| unmatched.contains_key(&id(new)));
    rows.extend(
        added.map(|(place, new)| (place, Changed { before: None, after: Some(new.clone()) })),
    );
    rows
}

fn revert_items<T: PartialEq, K: Eq + Hash>(
    items: &mut Vec<T>,
    rows: Rows<usize, T>,
    id: fn(&T) -> K,
) -> Result<(), Conflict> {
    let places: HashMap<_, _> = items.iter().map(id).zip(0..).collect();
    let mut kept: Vec<_> = items.drain(..).map(Some).collect();
    let mut returning = Vec::new();
    for (old_place, change) in rows {
        let key = change.after.as_ref().or(change.before.as_ref()).map(id);
        match key.and_then(|key| places.get(&key)) {
            Some(&place) => revert(&mut kept[place], Some(change))?,
            None if change.after.is_some() => return Err(Conflict),
            None => returning.extend(change.before.map(|item| (old_place, item))),
        }
    }
    items.extend(kept.into_iter().flatten());
    for (place, item) in returning {
        items.insert(place.min(items.len()), item);
    }
    Ok(())
}
