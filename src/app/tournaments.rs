//! Creating, finding, changing and sharing tournaments.

use super::{Account, App, Error, Result, Snapshot, Version, edit::Edit, new_id, secrets};
use crate::{
    chess::{EntryId, GroupId, TournamentId},
    group::{Arrivals, InGroup, Seeding},
    store::{
        changes::{self, Actor},
        groups, headers, tournaments,
    },
    tournament::{Action, PrizeEdit, Refusal, Settings, Tournament},
};

/// 100 bits: not to be guessed, and still a QR code that scans from across a room.
const SHARE_TOKEN_CHARACTERS: usize = 20;

/// Proof that an account may run a tournament. Only the access check makes one, and every
/// operation on a tournament demands one.
pub struct Arbiter {
    pub account: Account,
    version: Version,
}

impl Arbiter {
    /// The tournament.
    pub fn id(&self) -> TournamentId {
        self.version.id
    }

    /// The tournament as it stood when access was checked.
    pub fn version(&self) -> Version {
        self.version
    }

    pub(super) fn actor(&self) -> Actor {
        Actor::Organiser(self.account.id)
    }
}

/// What the set-up form asks for.
pub struct NewTournament {
    /// Chosen when the form is shown, so that sending it twice makes one tournament.
    pub id: TournamentId,
    pub settings: Settings,
    pub group: GroupChoice,
    pub arrivals: Arrivals,
    /// Whom to rank by club rating. With `None`, as the group did last time.
    pub seeding: Option<Seeding>,
}

/// The group that a new tournament belongs to.
pub enum GroupChoice {
    None,
    Existing(GroupId),
    New(String),
}

/// What the playoff form asks for.
pub struct NewPlayoff {
    pub id: TournamentId,
    pub name: String,
    pub size: usize,
    /// Who goes through, of those who are level on the cut line.
    pub chosen: Vec<EntryId>,
    pub is_shared: bool,
}

pub(super) fn new_share_token() -> anyhow::Result<String> {
    secrets::random_token(SHARE_TOKEN_CHARACTERS)
}

impl App {
    /// Checks that an account may run a tournament.
    pub async fn arbiter(&self, account: Account, id: TournamentId) -> Result<Arbiter> {
        let version = tournaments::access(&mut *self.store.reader().await?, id, account.id).await?;
        Ok(Arbiter { account, version: version.ok_or(Error::NotFound)? })
    }

    /// What a new tournament can start from, among the account's tournaments or a group's.
    pub async fn starting_points(
        &self,
        account: &Account,
        group: Option<GroupId>,
    ) -> Result<tournaments::StartingPoints> {
        let mut db = self.store.reader().await?;
        Ok(tournaments::starting_points(&mut db, account.id, group).await?)
    }

    /// Begins a change, and checks access again inside its transaction.
    pub(super) async fn edit(&self, arbiter: &Arbiter) -> Result<Edit<'_>> {
        let mut edit = self.begin(arbiter.actor()).await?;
        let access = tournaments::access(&mut edit.tx, arbiter.id(), arbiter.account.id).await?;
        access.map(|_| edit).ok_or(Error::NotFound)
    }

    /// Runs one of the tournament's own operations.
    pub async fn change(
        &self,
        arbiter: &Arbiter,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        let action = edit.apply(arbiter.id(), operation).await?;
        edit.commit(arbiter.id(), action).await
    }

    /// Changes the tournament's own prize list, which a section does not have.
    pub async fn change_prizes(&self, arbiter: &Arbiter, change: PrizeEdit) -> Result<()> {
        let (mut edit, id) = (self.edit(arbiter).await?, arbiter.id());
        let copy = edit.tournament(id).await?;
        if copy.before.event().is_some() {
            return Err(copy.refused(Refusal::PrizesAreTheEvents));
        }
        let action = edit.apply(id, |tournament| tournament.edit_prizes(change)).await?;
        edit.commit(id, action).await
    }

    /// Runs an operation on the tournament that may change its group too.
    pub async fn change_in_group(
        &self,
        arbiter: &Arbiter,
        operation: impl FnOnce(&mut InGroup) -> Result<Action, Refusal>,
    ) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        let action = edit.apply_in_group(arbiter.id(), operation).await?;
        edit.commit(arbiter.id(), action).await
    }

    /// Makes a tournament, with its group if that is new too.
    pub async fn create_tournament(&self, account: &Account, new: NewTournament) -> Result<()> {
        let NewTournament { id, settings, group, arrivals, seeding } = new;
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        let mut ledger = None;
        let group = match group {
            GroupChoice::None => None,
            GroupChoice::Existing(group) => {
                groups::access(&mut edit.tx, group, account.id).await?.ok_or(Error::NotFound)?;
                ledger = self.ledger_for_seeding(&mut edit, group, seeding).await?;
                Some(group)
            }
            GroupChoice::New(name) => {
                let group = new_id();
                edit.create_group(group, account.id, &name).await?;
                Some(group)
            }
        };
        let tournament = Tournament::new(settings);
        if edit.create_tournament(id, Some(account.id), group, tournament).await?.is_none() {
            return Ok(());
        }
        let enter = |both: &mut InGroup| {
            both.add_players(arrivals).map(|_| both.seed(seeding, ledger.as_deref()))
        };
        edit.apply_in_group(id, enter).await?;
        edit.share_with_its_group(id).await?;
        edit.commit(id, Action::Created).await
    }

    /// Makes a knockout of the best players, in the same group and outside its season. Returns the
    /// playoff, which is the earlier one if there is one already.
    pub async fn create_playoff(&self, arbiter: &Arbiter, new: NewPlayoff) -> Result<TournamentId> {
        let mut edit = self.edit(arbiter).await?;
        let today = edit.now.date();
        let event = edit.tournament(arbiter.id()).await?;
        if let Some(playoff) = &event.before.playoff {
            return Ok(playoff.id);
        }
        let playoff = event.tournament.playoff(new.name, new.size, &new.chosen, today);
        let playoff = playoff.map_err(|refusal| event.refused(refusal))?;
        let replaced = event.header.playoff.replace(new.id);
        let (owner, group) = (Some(arbiter.account.id), event.header.group);
        // Revoking an event's links would no longer reach that of an earlier playoff in the bin.
        for earlier in headers::load(&mut edit.tx, replaced.as_slice()).await? {
            if group.is_some() && earlier.header.group == group {
                edit.tournament(earlier.version.id).await?.header.share_token = None;
            }
        }
        let Some(copy) = edit.create_tournament(new.id, owner, group, playoff).await? else {
            return Ok(new.id);
        };
        copy.header.in_season = false;
        copy.header.share_token = new.is_shared.then(new_share_token).transpose()?;
        edit.commit_lines(vec![
            changes::LogLine::Tournament(arbiter.id(), Action::PlayoffStarted),
            changes::LogLine::Tournament(new.id, Action::Created),
        ])
        .await?;
        Ok(new.id)
    }

    /// Whether a correction means that the playoff, of this tournament or that this tournament is,
    /// no longer has the players that the standings give.
    pub async fn playoff_is_out_of_date(&self, snapshot: &Snapshot) -> Result<bool> {
        let Some(other) = snapshot.playoff.as_ref().or(snapshot.playoff_of.as_ref()) else {
            return Ok(false);
        };
        let other = self.snapshot_in(&mut *self.store.read().await?, other.id).await?;
        let (event, playoff) =
            if snapshot.playoff.is_some() { (snapshot, &*other) } else { (&*other, snapshot) };
        Ok(event.tournament.has_outgrown(&playoff.tournament))
    }

    /// Makes a public link, unless there is one.
    pub async fn share(&self, arbiter: &Arbiter) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        edit.tournament(arbiter.id()).await?.header.share_token.get_or_insert(new_share_token()?);
        edit.commit(arbiter.id(), Action::Shared).await
    }

    /// Ends the public link for good: sharing again makes a new one.
    pub async fn stop_sharing(&self, arbiter: &Arbiter) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        edit.tournament(arbiter.id()).await?.header.share_token = None;
        changes::forget_patches_of_action(&mut edit.tx, arbiter.id(), &Action::Shared).await?;
        edit.commit(arbiter.id(), Action::SharingStopped).await
    }
}
