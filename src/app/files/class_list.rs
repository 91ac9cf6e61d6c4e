//! Importing a class list: those already here are updated, and the rest added.

use uuid::Uuid;

use crate::{
    app::{App, Arbiter, GroupKeeper, Result},
    chess::Scale,
    files::class_list::update::{matches, people_of_group, people_of_tournament},
    group::{Arrivals, GroupAction, Person},
    tournament::Action,
};

impl App {
    /// Brings a roster up to date from a list. A listed member who was archived comes back.
    pub async fn import_members(
        &self,
        keeper: &GroupKeeper,
        listed: Vec<Person>,
        scale: Option<Scale>,
    ) -> Result<()> {
        self.change_group(keeper, |group| {
            group.scale = group.scale.or(scale);
            let present = people_of_group(group);
            for (found, person) in matches(&present, &listed).into_iter().zip(listed) {
                let Some(index) = found else {
                    group.add(Uuid::new_v4().into(), person, scale)?;
                    continue;
                };
                let (member, new) = (&mut group.members[index], present[index].updated_by(&person));
                member.set_person(new);
                member.archived = false;
            }
            group.unify_spellings();
            Ok(GroupAction::ListImported)
        })
        .await
    }

    /// Brings a tournament's players up to date from a list.
    pub async fn import_players(&self, arbiter: &Arbiter, mut arrivals: Arrivals) -> Result<()> {
        self.change_in_group(arbiter, |both| {
            let ids: Vec<_> = both.tournament.entries().keys().copied().collect();
            let (present, listed) =
                (people_of_tournament(both.tournament), std::mem::take(&mut arrivals.people));
            for (found, person) in matches(&present, &listed).into_iter().zip(listed) {
                let Some(index) = found else {
                    arrivals.people.push(person);
                    continue;
                };
                both.tournament.edit_player(ids[index], present[index].updated_by(&person))?;
            }
            both.add_players(arrivals).map(|_| Action::ListImported)
        })
        .await
    }
}
