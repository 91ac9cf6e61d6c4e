//! An event's public link and its helper links.

use uuid::Uuid;

use super::{ChiefArbiter, EventSnapshot};
use crate::{
    app::{
        App, Error, EventHelperLink, Result, edit::Edit, helpers, secrets,
        tournaments::new_share_token,
    },
    event::EventAction,
    group::GroupAction,
    store::{changes, events, headers::HelperLink},
    tournament::Action,
};

/// What the form for a helper link asks for.
pub struct HelperLinkOrder {
    /// Chosen when the form is shown, so that sending it twice gives the same link.
    pub id: Uuid,
    pub hours: u32,
    /// The numbers of the sections that it is to cover, or none for all of them.
    pub sections: Vec<usize>,
    pub runs_room: bool,
}

impl App {
    /// Gives the event a public link, and one to each section and playoff for that to lead to.
    pub async fn share_event(&self, chief: &ChiefArbiter) -> Result<()> {
        let (mut edit, sections) = self.edit_event(chief).await?;
        let token = &mut edit.event(chief).await?.share_token;
        // A stale page must not share what has been made private since.
        if token.is_some() {
            return Ok(());
        }
        *token = Some(new_share_token()?);
        for id in edit.with_playoffs(&sections).await? {
            edit.tournament(id).await?.header.share_token.get_or_insert(new_share_token()?);
        }
        edit.commit_to_event(chief, EventAction::Shared, Vec::new()).await
    }

    /// Ends the event's link and those of its sections and their playoffs for good, so that
    /// neither Undo nor the bin brings one back.
    pub async fn stop_sharing_event(&self, chief: &ChiefArbiter) -> Result<()> {
        let (mut edit, _) = self.edit_event(chief).await?;
        edit.event(chief).await?.share_token = None;
        edit.forget_patches_of(chief, EventAction::Shared).await?;
        changes::forget_links_in_patches(&mut edit.tx, chief.keeper.id(), Some(chief.id)).await?;
        for id in events::tournaments_with_binned(&mut edit.tx, chief.id).await? {
            edit.tournament(id).await?.header.share_token = None;
            changes::forget_patches_of_action(&mut edit.tx, id, &Action::Shared).await?;
        }
        edit.commit_to_event(chief, EventAction::SharingStopped, Vec::new()).await
    }

    /// The event that a public link leads to, with its sections and playoffs that are shared.
    pub async fn shared_event(&self, token: &str) -> Result<EventSnapshot> {
        let (id, tournaments) = self.shared_in_hall(token).await?;
        let event = self.event_at(id, &tournaments).await?;
        // The snapshots can be later than the query, and the link revoked in between.
        let is_still_shared = event.event.share_token.as_deref() == Some(token);
        event.keeping(|it| is_still_shared && it.header.share_token.is_some())
    }

    /// The event's helper links that are still good.
    pub async fn event_helper_links(&self, chief: &ChiefArbiter) -> Result<Vec<EventHelperLink>> {
        let mut links =
            events::load_helper_links(&mut *self.store.reader().await?, chief.keeper.id()).await?;
        links.retain(|it| it.event == chief.id && it.link.expires_at > self.now().seconds);
        Ok(links)
    }

    /// Makes a helper link, beside any others, and returns its token, which is not kept.
    pub async fn make_event_helper_link(
        &self,
        chief: &ChiefArbiter,
        order: HelperLinkOrder,
    ) -> Result<String> {
        let HelperLinkOrder { id, hours, sections, runs_room } = order;
        let ((mut edit, _), group) = (self.edit_event(chief).await?, chief.keeper.id());
        // A form that is sent again after its link was revoked must not bring that link back.
        let revoked = GroupAction::Event(chief.id, EventAction::HelperLinkRevoked);
        let revoked = changes::count(&mut edit.tx, group, &revoked).await?;
        let (made_by, now) = (chief.keeper.account.id, edit.now.seconds);
        let message =
            format!("{} {made_by} {id} {revoked} {hours} {sections:?} {runs_room}", chief.id);
        let token = secrets::derived_token(&self.secret, &message, helpers::TOKEN_CHARACTERS);
        let (token_hash, expires_at) =
            (secrets::hash_token(&token).to_vec(), helpers::expiry(now, hours));
        let links = &mut edit.group(group).await?.header.helper_links;
        if links.iter().all(|other| other.link.token_hash != token_hash) {
            let link = HelperLink { token_hash, expires_at, made_by: Some(made_by), runs_room };
            links.push(EventHelperLink { event: chief.id, sections, link });
        }
        edit.commit_to_event(chief, EventAction::HelperLinkMade, Vec::new()).await.map(|()| token)
    }

    /// Ends for good the event's helper links that pass.
    pub async fn revoke_event_helper_links(
        &self,
        chief: &ChiefArbiter,
        passes: impl Fn(&EventHelperLink) -> bool,
    ) -> Result<()> {
        let (mut edit, _) = self.edit_event(chief).await?;
        let links = &mut edit.group(chief.keeper.id()).await?.header.helper_links;
        links.retain(|link| link.event != chief.id || !passes(link));
        edit.forget_patches_of(chief, EventAction::HelperLinkMade).await?;
        edit.commit_to_event(chief, EventAction::HelperLinkRevoked, Vec::new()).await
    }

    /// The event that a helper link is for, with the sections that it covers.
    pub async fn helped_event(&self, token: &str) -> Result<EventSnapshot> {
        let mut db = self.store.reader().await?;
        let link = events::helper_link(&mut db, &secrets::hash_token(token))
            .await?
            .ok_or(Error::NotFound)?;
        let sections = events::sections(&mut db, link.event).await?;
        drop(db);
        if link.link.expires_at <= self.now().seconds {
            return Err(Error::Expired);
        }
        let event = self.event_at(link.event, &sections).await?;
        event.keeping(|section| section.header.section.is_some_and(|key| link.covers(key.number)))
    }
}

impl Edit<'_> {
    async fn forget_patches_of(&mut self, chief: &ChiefArbiter, action: EventAction) -> Result<()> {
        let action = GroupAction::Event(chief.id, action);
        Ok(changes::forget_patches_of_group_action(&mut self.tx, chief.keeper.id(), &action)
            .await?)
    }
}
