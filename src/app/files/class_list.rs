//! Importing a class list: those already here are updated, and the rest added.

use std::sync::Arc;

use uuid::Uuid;

use crate::{
    app::{App, Arbiter, Arrivals, GroupKeeper, Result},
    chess::Scale,
    files::class_list::update::{matches, people_of_group, people_of_tournament, updated},
    group::Person,
    tournament::{Action, Refusal},
};

impl App {
    /// A listed member who was archived comes back.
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
                    group.add(Uuid::new_v4(), person, scale)?;
                    continue;
                };
                let (member, new) = (&mut group.members[index], updated(&present[index], &person));
                (member.rating, member.codes, member.archived) = (new.rating, new.codes, false);
            }
            Ok(())
        })
        .await
    }

    pub async fn import_players(&self, arbiter: &Arbiter, mut arrivals: Arrivals) -> Result<()> {
        let refused = |refusal| arbiter.refused(refusal);
        let mut edit = self.edit(arbiter).await?;
        let tournament = &mut edit.tournament;
        let ids: Vec<_> = tournament.entries.keys().copied().collect();
        let (present, listed) =
            (people_of_tournament(tournament), std::mem::take(&mut arrivals.people));
        for (found, person) in matches(&present, &listed).into_iter().zip(listed) {
            let Some(index) = found else {
                arrivals.people.push(person);
                continue;
            };
            let Person { name, rating, codes } = updated(&present[index], &person);
            tournament.edit_player(ids[index], name, rating, codes).map_err(refused)?;
        }
        let missed = arrivals.missed;
        let newcomers = arrivals.enlist(tournament, edit.group.as_mut().map(Arc::make_mut));
        let newcomers = newcomers.map_err(|_| refused(Refusal::TooManyPlayers))?;
        if !newcomers.is_empty() {
            tournament.add_players(newcomers, missed).map_err(refused)?;
        }
        edit.commit(Action::ListImported).await
    }
}
