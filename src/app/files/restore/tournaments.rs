//! Plans the restore of a backup's tournaments.

use std::collections::{HashMap, HashSet};

use super::{Choice, Conflict, Outcome, Planner, Restored, Step, differences};
use crate::{
    app::{Error, Result, files::derived_id},
    chess::{TournamentId, limits},
    files::backup::SavedTournament,
    group::ledger::COPY_SUFFIX,
    patch::{Changed, changed},
    store::{
        self, archive,
        headers::{self, Header},
    },
    tournament::{Facts, Patch, Tournament},
};

impl Planner<'_> {
    pub(super) async fn tournaments(&mut self, all: Vec<SavedTournament>) -> Result<Vec<Restored>> {
        let (mut placed, mut held, mut new) = (Vec::new(), Vec::new(), HashSet::new());
        for mut saved in all {
            let line = Restored::new(saved.id.0, &saved.tournament.settings().title(), false);
            self.follow_group(&mut saved)?;
            if self.find_place(&mut saved).await? {
                held.push(saved.id);
            } else {
                new.insert(saved.id);
            }
            self.ids.insert(line.id, saved.id.0);
            placed.push((line, saved));
        }
        let mut facts = store::load(self.db, &held).await?;
        let headers = headers::load(self.db, &held).await?.into_iter();
        let mut headers: HashMap<_, _> = headers.map(|it| (it.version.id, it.header)).collect();

        let (mut report, mut copies) = (Vec::new(), Vec::new());
        for (mut line, mut saved) in placed {
            saved.playoff = saved.playoff.map(|id| self.id_here(id.0));
            match facts.remove(&saved.id).zip(headers.remove(&saved.id)) {
                Some((here, header)) => {
                    // A playoff that arrives now would otherwise be linked to nothing.
                    let playoff = header.playoff.or(saved.playoff.filter(|id| new.contains(id)));
                    let restored = Header { playoff, deleted_at: None, ..header.clone() };
                    let header = Changed { before: header, after: restored };
                    copies.extend(self.meet(&mut line, saved, here, header).await?);
                }
                None => {
                    line.outcome = Outcome::Added;
                    line.opens_public_link = saved.share_token.is_some();
                    self.steps.push(Step::AddTournament(Box::new(saved)));
                }
            }
            report.push(line);
        }
        self.add_copies(copies).await?;
        Ok(report)
    }

    /// Gives it the ids that its group has here, and erases from it anyone who is left out.
    fn follow_group(&self, saved: &mut SavedTournament) -> Result<()> {
        saved.group = saved.group.map(|id| self.id_here(id.0));
        saved.section.iter_mut().for_each(|key| key.event = self.id_here(key.event.0));
        let (mut facts, mut erased) = (Facts::from(saved.tournament.clone()), Vec::new());
        for (&id, entry) in &mut facts.entries {
            entry.member = entry.member.map(|id| self.id_here(id.0));
            if entry.member.is_some_and(|member| self.left_out.contains(&member)) {
                erased.push(id);
            }
        }
        facts.adjusted_avoids =
            facts.adjusted_avoids.iter().map(|(id, &how)| (self.id_here(id.0), how)).collect();
        saved.tournament = facts.try_into().map_err(anyhow::Error::from)?;
        for player in erased {
            let outcome = saved.tournament.erase(player);
            outcome.map_err(|refusal| Error::refused(saved.id, &saved.tournament, refusal))?;
        }
        Ok(())
    }

    /// Moves it on to an id that is free or the caller's, and says whether one here has that id.
    async fn find_place(&mut self, saved: &mut SavedTournament) -> Result<bool> {
        loop {
            let scope = self.caller.scope();
            let holder = archive::tournament_holding(self.db, saved.id, saved.group, scope).await?;
            if holder.as_ref().is_none_or(|it| it.is_ours) && self.allotted.insert(saved.id.0) {
                return Ok(holder.is_some());
            }
            (saved.id, saved.share_token) = (self.instead_of(saved.id.0), None);
        }
    }

    /// Settles one that is here already, and gives the file's back if it is to be copied. `header`
    /// is the change that taking the file's brings with it.
    async fn meet(
        &mut self,
        line: &mut Restored,
        saved: SavedTournament,
        here: Tournament,
        header: Changed<Header>,
    ) -> Result<Option<SavedTournament>> {
        let (id, is_binned) = (saved.id, header.before.deleted_at.is_some());
        line.opens_public_link = is_binned && header.before.share_token.is_some();
        let header = changed(&header.before, &header.after);
        let patch = Patch::between(&here, &saved.tournament);
        if patch.is_empty() {
            self.steps.extend(header.map(|header| Step::ChangeHeader { id, header }));
            line.outcome = if is_binned { Outcome::OutOfTheBin } else { Outcome::AlreadyHere };
            return Ok(None);
        }
        let own = archive::tournament_holding(self.db, id, saved.group, self.caller.account());
        let may_replace = own.await?.is_some_and(|holder| holder.is_ours)
            && saved.group.is_none_or(|group| !self.colleagues_groups.contains(&group.0));
        line.conflict = Some(Conflict {
            here: differences::size(&here),
            in_file: differences::size(&saved.tournament),
            differences: differences::of_tournaments(&here, &saved.tournament, &patch),
            is_binned,
            may_replace,
        });
        match self.choice(line.id, may_replace) {
            Choice::Keep => {}
            Choice::KeepBoth => {
                line.outcome = Outcome::Copied;
                return Ok(Some(saved));
            }
            Choice::Replace => {
                let mut after = here.clone();
                after.replace_with(saved.tournament);
                let both = Box::new(Changed { before: here, after });
                self.steps.push(Step::Replace { id, header, both });
                line.outcome = Outcome::Replaced;
            }
        }
        Ok(None)
    }

    /// A copy stays out of its event, the season table and the ratings, which have its games
    /// already. It leads to its playoff's copy, if there is one.
    async fn add_copies(&mut self, copies: Vec<SavedTournament>) -> Result<()> {
        let (mut copy_of, mut new) = (HashMap::<TournamentId, _>::new(), Vec::new());
        for mut saved in copies {
            let original = saved.id;
            saved.id = derived_id(&[original.0.as_bytes(), &saved.fingerprint()]).into();
            (saved.share_token, saved.in_season, saved.is_unrated) = (None, false, true);
            saved.section = None;
            let room = limits::NAME_CHARACTERS - COPY_SUFFIX.len();
            let name: String = saved.tournament.settings().name.chars().take(room).collect();
            saved.tournament.rename(name.trim_end().to_owned() + COPY_SUFFIX);
            // The file may hold this very copy, from an earlier restore.
            if self.allotted.contains(&saved.id.0) {
                continue;
            }
            let is_here = self.find_place(&mut saved).await?;
            copy_of.insert(original, saved.id);
            if !is_here {
                new.push(saved);
            } else if let Some(here) = headers::load(self.db, &[saved.id]).await?.pop() {
                let header =
                    changed(&here.header, &Header { deleted_at: None, ..here.header.clone() });
                self.steps.extend(header.map(|header| Step::ChangeHeader { id: saved.id, header }));
            }
        }
        for mut saved in new {
            saved.playoff = saved.playoff.map(|id| copy_of.get(&id).copied().unwrap_or(id));
            self.steps.push(Step::AddTournament(Box::new(saved)));
        }
        Ok(())
    }
}
