//! What every page and button of a tournament starts from, and the frame around the pages.

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
    routing::post,
};
use uuid::Uuid;

use crate::{
    app::{App, Arbiter, Change, Snapshot},
    tournament::{Action, NameStyle, Refusal, Tournament},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::Form,
        live, urls,
        urls::Base,
        views::View,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/undo", post(undo))
}

/// An organiser looking at a tournament.
pub struct Desk {
    pub app: App,
    pub arbiter: Arbiter,
    pub snapshot: Arc<Snapshot>,
    pub base: Base,
    last_change: Option<Change>,
}

impl FromRequestParts<Site> for Desk {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let arbiter = Arbiter::from_request_parts(parts, site).await?;
        let app = site.app.clone();
        let snapshot = app.snapshot(arbiter.version()).await?;
        live::stop_if_current(&parts.headers, &snapshot)?;
        let last_change = app.last_undoable(&arbiter).await?;
        Ok(Self { base: urls::tournament(arbiter.id()), app, arbiter, snapshot, last_change })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Round,
    Owed,
    Standings,
    Players,
    History,
    Settings,
    Share,
}

pub struct Frame {
    pub id: Uuid,
    pub base: Base,
    /// This page's own address, to come back to and to refresh from.
    pub here: String,
    /// `None` for a page that must not refresh itself, as it is one form being filled in.
    pub live_tag: Option<String>,
    pub name: String,
    pub group: Option<(Base, String)>,
    pub playoff: Option<Base>,
    pub progress: String,
    pub tab: Tab,
    pub is_drop_in: bool,
    pub is_knockout: bool,
    pub owed: usize,
    pub undo: Option<(i64, String)>,
}

impl Frame {
    pub fn first_tab(&self) -> &'static str {
        if self.is_drop_in {
            "Boards"
        } else if self.is_knockout {
            "Bracket"
        } else {
            "Round"
        }
    }

    pub fn still(self) -> Self {
        Self { live_tag: None, ..self }
    }

    /// A form that is being shown again would lose its messages in a refresh.
    pub fn holding(self, form: &Form) -> Self {
        if form.needs_attention() { self.still() } else { self }
    }
}

impl Desk {
    pub fn tournament(&self) -> &Tournament {
        &self.snapshot.tournament
    }

    pub fn view(&self) -> View<'_> {
        View::new(self.snapshot.digest(), NameStyle::Full)
    }

    pub fn frame(&self, view: &View, tab: Tab, here: String) -> Frame {
        let Snapshot { tournament, group, .. } = &*self.snapshot;
        Frame {
            id: self.arbiter.id(),
            base: self.base.clone(),
            here,
            live_tag: Some(live::tag(&self.snapshot)),
            name: tournament.settings.name.clone(),
            group: group.as_ref().map(|(id, group)| (urls::group(*id), group.name.clone())),
            playoff: self.snapshot.playoff.as_ref().map(|playoff| urls::tournament(playoff.id)),
            progress: view.progress(),
            tab,
            is_drop_in: tournament.is_drop_in(),
            is_knockout: tournament.is_knockout(),
            owed: view.digest.play().owed.len(),
            undo: (self.last_change.as_ref())
                .map(|change| (change.number, change.action.words(view.names))),
        }
    }
}

/// An organiser pressing a button that changes a tournament.
pub struct Press {
    pub app: App,
    pub arbiter: Arbiter,
    pub form: Form,
}

impl FromRequest<Site> for Press {
    type Rejection = PageError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let arbiter = Arbiter::from_request_parts(&mut parts, site).await?;
        let form = Form::from_request(Request::from_parts(parts, body), site).await?;
        Ok(Self { app: site.app.clone(), arbiter, form })
    }
}

impl Press {
    pub async fn change(
        self,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Page {
        self.app.change(&self.arbiter, operation).await?;
        self.go_back()
    }

    /// To the page that the form names, or else to the round.
    pub fn go_back(&self) -> Page {
        redirect(urls::tournament(self.arbiter.id()).within(self.form.text("back")))
    }
}

async fn undo(press: Press) -> Page {
    press.app.undo(&press.arbiter, press.form.require("change")?).await?;
    press.go_back()
}
