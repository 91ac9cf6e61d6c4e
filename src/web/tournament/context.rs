//! What every page and button of a tournament starts from, and the frame around the pages.

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
    routing::post,
};

use crate::{
    app::{App, Arbiter, Snapshot, UndoState},
    chess::TournamentId,
    tournament::{Action, Moment, NameStyle, Play, Refusal, Rules, Tournament},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Form, FormPart, Status},
        live, paths,
        undo::UndoBar,
        views::{BoardView, View},
    },
};

/// The routes for Undo, which is on every page.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Tournament::pattern().undo(), post(undo))
        .route(&paths::Tournament::pattern().take_back(), post(take_back))
}

/// An organiser looking at a tournament.
pub struct TournamentPage {
    pub now: Moment,
    pub app: App,
    pub arbiter: Arbiter,
    pub snapshot: Arc<Snapshot>,
    pub base: paths::Tournament,
    undo: UndoState,
}

impl FromRequestParts<Site> for TournamentPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let arbiter = Arbiter::from_request_parts(parts, site).await?;
        let app = site.app.clone();
        let snapshot = app.snapshot(arbiter.version()).await?;
        let now = site.app.now();
        live::stop_if_current(&parts.headers, &snapshot, now)?;
        let undo = app.undo_state(&arbiter).await?;
        Ok(Self { now, base: paths::tournament(arbiter.id()), app, arbiter, snapshot, undo })
    }
}

/// Which of a tournament's tabs a page is under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Round,
    Owed,
    Standings,
    Players,
    History,
    Settings,
    Share,
    BigScreen,
}

/// The heading, tabs and Undo around every page of a tournament.
pub struct Frame {
    pub id: TournamentId,
    pub base: paths::Tournament,
    /// This page's own address, to come back to and to refresh from.
    pub here: String,
    /// `None` for a page that must not refresh itself, as it is one form being filled in.
    pub live_tag: Option<String>,
    pub name: String,
    pub group: Option<(paths::Group, String)>,
    pub playoff: Option<paths::Tournament>,
    pub progress: String,
    pub tab: Tab,
    /// The label of the tab where play happens.
    pub first_tab: &'static str,
    pub rules: Rules,
    /// The tournament whose playoff this is.
    pub playoff_of: Option<paths::Tournament>,
    pub owed: usize,
    /// Where Print leads: to the round that this page shows, or else to the current one.
    pub print: String,
    /// On any round's page, a knockout's drawn matches, which hold up the bracket until settled.
    pub drawn: Vec<BoardView>,
    pub undo: UndoBar,
}

impl Frame {
    /// For a page that is one form being filled in.
    pub fn without_refresh(self) -> Self {
        Self { live_tag: None, ..self }
    }

    /// A form that is being shown again would lose its messages in a refresh.
    pub fn keeping_messages_of(self, form: &impl FormPart) -> Self {
        if form.status() != Status::Clean { self.without_refresh() } else { self }
    }
}

impl TournamentPage {
    /// The tournament as it was when the request came.
    pub fn tournament(&self) -> &Tournament {
        &self.snapshot.tournament
    }

    /// The tournament with full names, as organisers see it.
    pub fn view(&self) -> View<'_> {
        View::new(self.snapshot.derived(), NameStyle::Full, self.now)
    }

    /// The frame for the page at `here`, under `tab`.
    pub fn frame(&self, view: &View, tab: Tab, here: impl ToString) -> Frame {
        let Snapshot { tournament, group, .. } = &*self.snapshot;
        let here = here.to_string();
        let round = (1..=tournament.published_rounds()).find(|&n| *self.base.round(n) == *here);
        let knockout = tournament.knockout().filter(|_| tab == Tab::Round);
        Frame {
            print: super::print::link(&self.base, round),
            drawn: view.boards(knockout.into_iter().flat_map(|way| way.undecided_matches())),
            id: self.arbiter.id(),
            base: self.base.clone(),
            here,
            live_tag: Some(live::tag(&self.snapshot, self.now)),
            name: tournament.settings().name.clone(),
            group: group.as_ref().map(|(id, group)| (paths::group(*id), group.name.clone())),
            playoff: self.snapshot.playoff.as_ref().map(|playoff| paths::tournament(playoff.id)),
            progress: view.progress(),
            tab,
            first_tab: match tournament.play() {
                Play::Swiss(_) | Play::RoundRobin(_) | Play::Keizer(_) => "Round",
                Play::Knockout(_) => "Bracket",
                Play::DropIn(_) => "Boards",
            },
            rules: tournament.rules(),
            playoff_of: self.snapshot.playoff_of.as_ref().map(|event| paths::tournament(event.id)),
            owed: view.derived.progress().owed.len(),
            undo: UndoBar::of_tournament(&self.undo, view.names),
        }
    }
}

/// An organiser pressing a button that changes a tournament.
pub struct TournamentPost<F = ()> {
    pub app: App,
    pub arbiter: Arbiter,
    pub form: F,
    back: buttons::Back,
}

impl<F: FormPart> FromRequest<Site> for TournamentPost<F> {
    type Rejection = PageError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let arbiter = Arbiter::from_request_parts(&mut parts, site).await?;
        let Form((form, back)) = Form::from_request(Request::from_parts(parts, body), site).await?;
        Ok(Self { app: site.app.clone(), arbiter, form, back })
    }
}

impl<F> TournamentPost<F> {
    /// Makes the change, and goes back to the page that the button was on.
    pub async fn change(
        self,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Page {
        self.app.change(&self.arbiter, operation).await?;
        self.go_back()
    }

    /// To the page that the form names, or else to the round.
    pub fn go_back(&self) -> Page {
        redirect(paths::within(&paths::tournament(self.arbiter.id()), self.back.back.text()))
    }
}

async fn undo(context: TournamentPost<buttons::Undo>) -> Page {
    context.app.undo(&context.arbiter, context.form.change.require()?).await?;
    context.go_back()
}

async fn take_back(context: TournamentPost<buttons::Undo>) -> Page {
    context.app.take_back_result(&context.arbiter, context.form.change.require()?).await?;
    context.go_back()
}
