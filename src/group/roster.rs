//! Changes to many members at once.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::{Arrivals, Group, GroupAction, GroupRefusal, KnownId, Member, NameCounts, rescaled};
use crate::{
    chess::{Match, MemberId, Person, Year, match_list},
    tournament::GroupAvoid,
};

/// What is done to each of the members who are ticked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BulkChange {
    /// A blank clears it.
    School(String),
    Year(Option<Year>),
    /// With commas between.
    AddLabels(String),
    RemoveLabels(String),
    Archive,
}

impl Member {
    /// A label such as "Year 4" that could be their year, and that year.
    pub fn year_label(&self) -> Option<(&str, Year)> {
        self.details.labels.iter().find_map(|label| {
            let year = Year::from_label(label)?;
            let fits = self.details.year.as_ref().is_none_or(|own| *own == year);
            fits.then_some((label.as_str(), year))
        })
    }
}

impl Group {
    /// Adds the new people on a list, and updates the known ones. Any who were archived come back.
    pub fn take_in(
        &mut self,
        Arrivals { mut people, known, scale, checked_against, is_import, .. }: Arrivals,
        new_id: fn() -> Uuid,
    ) -> Result<GroupAction, GroupRefusal> {
        if let Some(checked) = checked_against {
            let now = NameCounts::of(self.members.iter().map(|member| &member.name));
            checked.drop_added_since(&now, &mut people);
        }
        self.scale = self.scale.or(scale);
        let (places, mut has_updates) = (self.places(), false);
        for (id, listed) in known {
            let KnownId::Member(id) = id else { continue };
            let member = &mut self.members[*places.get(&id).ok_or(GroupRefusal::MemberIsGone)?];
            let listed = Person { rating: rescaled(listed.rating, scale, self.scale), ..listed };
            let updated = member.person().updated_by(&listed);
            has_updates |= member.archived || updated != member.person();
            member.set_person(updated);
            member.archived = false;
        }
        let added = self.add_people(people, scale, new_id)?;
        Ok(if is_import || has_updates { GroupAction::ListImported } else { added })
    }

    /// Where each member is on the roster.
    pub(super) fn places(&self) -> HashMap<MemberId, usize> {
        self.members.iter().map(|member| member.id).zip(0..).collect()
    }

    /// Makes one change to each of these members.
    pub fn change_members(
        &mut self,
        ticked: &HashSet<MemberId>,
        change: &BulkChange,
    ) -> GroupAction {
        let mut changed = Vec::new();
        for member in self.members.iter_mut().filter(|member| ticked.contains(&member.id)) {
            let details = &mut member.details;
            match change {
                BulkChange::School(school) => details.set_school(school),
                BulkChange::Year(year) => details.year.clone_from(year),
                BulkChange::AddLabels(typed) => {
                    typed.split(',').for_each(|it| details.add_label(it))
                }
                BulkChange::RemoveLabels(typed) => {
                    typed.split(',').for_each(|it| details.remove_label(it));
                }
                BulkChange::Archive => member.archived = true,
            }
            changed.push(member.id);
        }
        self.unify_spellings();
        match change {
            BulkChange::School(_) => GroupAction::SchoolChanged(changed),
            BulkChange::Year(_) => GroupAction::YearChanged(changed),
            BulkChange::AddLabels(_) => GroupAction::Labelled(changed),
            BulkChange::RemoveLabels(_) => GroupAction::Unlabelled(changed),
            BulkChange::Archive => GroupAction::MembersArchived(changed),
        }
    }

    /// Turns labels such as "Year 4" into years. One that contradicts a member's year stays.
    pub fn make_years_of_labels(&mut self) -> GroupAction {
        for member in &mut self.members {
            while let Some((label, year)) = member.year_label() {
                let label = label.to_owned();
                member.details.remove_label(&label);
                member.details.year = Some(year);
            }
        }
        self.unify_spellings();
        GroupAction::LabelsMadeYears
    }

    /// Takes in these members of another group, and the lines of its avoid list among them. Anyone
    /// who is here already gains only what they lack. Returns the member that each became.
    pub fn receive(
        &mut self,
        from: &Group,
        movers: &[&Member],
        new_id: fn() -> Uuid,
    ) -> Result<Vec<MemberId>, GroupRefusal> {
        self.scale = self.scale.or(from.scale);
        let listed: Vec<_> = movers.iter().map(|it| from.person_on(it, self.scale)).collect();
        let present: Vec<_> = self.members.iter().map(Member::person).collect();
        let mut became = Vec::new();
        for (found, person) in match_list(&present, &listed).into_iter().zip(listed) {
            if let Match::Same(index) = found {
                let name = present[index].name.clone();
                self.members[index]
                    .set_person(Person { name, ..person.updated_by(&present[index]) });
                self.members[index].archived = false;
                became.push(self.members[index].id);
            } else {
                let id = new_id().into();
                self.add(id, person, self.scale)?;
                became.push(id);
            }
        }
        let here: HashMap<_, _> = movers.iter().map(|mover| mover.id).zip(&became).collect();
        for GroupAvoid { members, strength, .. } in &from.avoids {
            let members: Vec<_> = members.iter().filter_map(|id| Some(**here.get(id)?)).collect();
            if members.len() >= 2 {
                self.put_avoid(GroupAvoid { id: new_id().into(), members, strength: *strength })?;
            }
        }
        self.unify_spellings();
        Ok(became)
    }

    /// The pairs of current members who may be one child.
    pub fn possible_duplicates(&self) -> Vec<[&Member; 2]> {
        let members: Vec<_> = self.current_members().collect();
        let people: Vec<_> = members.iter().map(|member| member.person()).collect();
        let pair = |(found, &member)| match found {
            Match::Repeat(other) | Match::NearRow(other) => Some([members[other], member]),
            _ => None,
        };
        match_list(&[], &people).into_iter().zip(&members).filter_map(pair).collect()
    }
}
