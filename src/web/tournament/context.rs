//! What every page and button of a tournament starts from, and the frame around the pages.

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
    routing::post,
};

use crate::{
    app::{App, Arbiter, EventSnapshot, Reversible, Snapshot, UndoState},
    chess::TournamentId,
    group::GroupAction,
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
    /// In a section, what can be undone of the changes to its whole event.
    event_undo: Option<Reversible<GroupAction>>,
}

impl FromRequestParts<Site> for TournamentPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let arbiter = Arbiter::from_request_parts(parts, site).await?;
        let app = site.app.clone();
        let snapshot = app.snapshot(arbiter.version()).await?;
        let now = site.app.now();
        live::stop_if_current(&parts.headers, || live::tag(&snapshot, now))?;
        Self::new(app, arbiter, snapshot, now).await
    }
}

/// Which of a tournament's tabs a page is under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Round,
    Owed,
    Standings,
    Teams,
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
    pub event: Option<(paths::Event, String)>,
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
    async fn new(
        app: App,
        arbiter: Arbiter,
        snapshot: Arc<Snapshot>,
        now: Moment,
    ) -> Result<Self, PageError> {
        let undo = app.undo_state(&arbiter).await?;
        let event_undo = match snapshot.event().and(snapshot.header.group) {
            Some(group) => Some(app.event_undo_state(&arbiter, group).await?),
            None => None,
        };
        let base = paths::tournament(arbiter.id());
        Ok(Self { now, app, arbiter, snapshot, base, undo, event_undo })
    }

    /// The same with any change that a colleague has made since the request came.
    pub async fn reloaded(self) -> Result<Self, PageError> {
        let arbiter = self.app.arbiter(self.arbiter.account.clone(), self.arbiter.id()).await?;
        let snapshot = self.app.snapshot(arbiter.version()).await?;
        Self::new(self.app, arbiter, snapshot, self.now).await
    }

    /// The tournament as it was when the request came.
    pub fn tournament(&self) -> &Tournament {
        &self.snapshot.tournament
    }

    /// The tournament with full names, as organisers see it.
    pub fn view(&self) -> View<'_> {
        View::new(self.snapshot.derived(), NameStyle::Full, self.now)
            .with_playoff_of(&self.snapshot)
    }

    /// The address of its event, if it is a section.
    pub fn event_path(&self) -> Option<paths::Event> {
        self.snapshot.event().map(|(key, _)| paths::event(key.event))
    }

    /// Its event with every section, if it is one of them.
    pub async fn event(&self) -> Result<Option<EventSnapshot>, PageError> {
        let Some((key, _)) = self.snapshot.event() else { return Ok(None) };
        let chief = self.app.chief_arbiter(self.arbiter.account.clone(), key.event).await?;
        Ok(Some(self.app.event(&chief).await?))
    }

    fn undo_bar(&self, view: &View) -> UndoBar {
        let own = UndoBar::of_tournament(&self.undo, view);
        match (&self.event_undo, self.event_path(), &self.snapshot.group) {
            (Some(state), Some(event), Some((_, group))) => {
                own.joined(UndoBar::of_group(state, group), &event.undo())
            }
            _ => own,
        }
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
            event: self
                .snapshot
                .event()
                .map(|(key, it)| (paths::event(key.event), it.name.clone())),
            playoff: self.snapshot.playoff.as_ref().map(|playoff| paths::tournament(playoff.id)),
            progress: view.progress(),
            tab,
            first_tab: match tournament.play() {
                Play::Swiss(_) | Play::RoundRobin(_) | Play::Keizer(_) | Play::Teams(_) => "Round",
                Play::Knockout(_) => "Bracket",
                Play::DropIn(_) => "Boards",
            },
            rules: tournament.rules(),
            playoff_of: self.snapshot.playoff_of.as_ref().map(|event| paths::tournament(event.id)),
            owed: view.derived.progress().owed.len(),
            undo: self.undo_bar(view),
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
        redirect(paths::within_play(&paths::tournament(self.arbiter.id()), self.back.back.text()))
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
