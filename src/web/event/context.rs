//! What every page and button of an event starts from, and the frame around the pages.

use axum::{
    Router,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
    routing::post,
};

use crate::{
    app::{self, App, ChiefArbiter, EventSnapshot, Reversible, Snapshot, UndoState},
    english::list,
    group::GroupAction,
    tournament::{Moment, NameStyle},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Form, FormPart, Status},
        live,
        notice::{Action, Notice},
        paths,
        undo::UndoBar,
        views::{Sections, View},
    },
};

/// The route for Undo, which is on every page.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Event::pattern().undo(), post(undo))
}

/// An organiser looking at an event.
pub struct EventPage {
    pub now: Moment,
    pub app: App,
    pub chief: ChiefArbiter,
    pub snapshot: EventSnapshot,
    pub base: paths::Event,
    live_tag: String,
    undo: Reversible<GroupAction>,
    /// One for each tournament in the hall.
    section_undo: Vec<UndoState>,
}

impl FromRequestParts<Site> for EventPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let (chief, app) = (ChiefArbiter::from_request_parts(parts, site).await?, site.app.clone());
        let (snapshot, now) = (app.event(&chief).await?, app.now());
        let live_tag = live::event_tag(&snapshot, now);
        live::stop_if_current(&parts.headers, || live_tag.clone())?;
        let undo = app.group_undo_state(&chief.keeper).await?;
        let section_undo = app.section_undo_states(&chief, &snapshot).await?;
        Ok(Self {
            now,
            base: paths::event(chief.id()),
            app,
            chief,
            snapshot,
            live_tag,
            undo,
            section_undo,
        })
    }
}

/// Which of an event's tabs a page is under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Desk,
    Register,
    Tables,
    Prizes,
    Sections,
    Share,
}

/// The heading, tabs and Undo around every page of an event.
pub struct Frame {
    pub base: paths::Event,
    /// This page's own address, to come back to and to refresh from.
    pub here: String,
    /// `None` for a page that must not refresh itself.
    pub live_tag: Option<String>,
    pub name: String,
    pub group: (paths::Group, String),
    pub progress: String,
    pub tab: Tab,
    pub undo: UndoBar,
}

impl Frame {
    /// For a page that is one form being filled in.
    pub fn without_refresh(self) -> Self {
        Self { live_tag: None, ..self }
    }

    /// A form that is being shown again would lose its messages in a refresh.
    pub fn keeping_messages_of(self, form: &impl FormPart) -> Self {
        if form.status() == Status::Clean { self } else { self.without_refresh() }
    }
}

impl EventPage {
    /// The sections with full names, as organisers see them.
    pub fn sections(&self) -> Sections<'_> {
        Sections::new(&self.snapshot, NameStyle::Full, self.now)
    }

    /// All that is played in the hall: each section, and after it any playoff.
    pub fn in_hall(&self) -> impl Iterator<Item = (&Snapshot, View<'_>)> + Clone {
        self.snapshot
            .in_hall()
            .map(|it| (&**it, View::new(it.derived(), NameStyle::Full, self.now)))
    }

    /// The frame for the page at `here`, under `tab`. Its Undo is for the organiser's last change,
    /// whether that was to the event or to one section.
    pub(super) fn frame(&self, tab: Tab, here: impl ToString) -> Frame {
        let ((group_id, group), sections) = (&self.snapshot.group, self.sections());
        let mut undo = UndoBar::of_group(&self.undo, group);
        for (state, (snapshot, view)) in self.section_undo.iter().zip(self.in_hall()) {
            let url = paths::tournament(snapshot.version.id).undo();
            undo = undo.joined(UndoBar::of_tournament(state, &view), &url);
        }
        Frame {
            base: self.base.clone(),
            here: here.to_string(),
            live_tag: Some(self.live_tag.clone()),
            name: self.snapshot.event.name.clone(),
            group: (paths::group(*group_id), group.name.clone()),
            progress: sections.progress(),
            tab,
            undo,
        }
    }
}

/// An organiser pressing a button that changes an event.
pub struct EventPost<F = ()> {
    pub app: App,
    pub chief: ChiefArbiter,
    pub form: F,
    back: buttons::Back,
}

impl<F: FormPart> FromRequest<Site> for EventPost<F> {
    type Rejection = PageError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let chief = ChiefArbiter::from_request_parts(&mut parts, site).await?;
        let Form((form, back)) = Form::from_request(Request::from_parts(parts, body), site).await?;
        Ok(Self { app: site.app.clone(), chief, form, back })
    }
}

impl<F: Sync> EventPost<F> {
    /// To the page that the form names, or else to the desk.
    pub fn go_back(&self) -> Page {
        redirect(paths::within_play(&paths::event(self.chief.id()), self.back.back.text()))
    }

    /// The same after a press for several sections, unless some of them refused it.
    pub async fn go_back_unless(&self, refusals: Vec<app::Error>) -> Page {
        if refusals.is_empty() {
            return self.go_back();
        }
        let (event, mut refused) = (self.app.event(&self.chief).await?, Vec::new());
        for error in refusals {
            let app::Error::Refused(it) = error else { return Err(error.into()) };
            let name =
                event.section(it.tournament).map(|section| &section.tournament.settings().name);
            refused.extend(name.map(|name| (name, it)));
        }
        let names = list(refused.iter().map(|(name, _)| name));
        let mut notice = Notice::new(format!("That could not be done in {names}."));
        let has_other_sections = refused.len() < event.sections.len();
        for (name, it) in refused {
            let open = Action::link(format!("Open {name}"), paths::tournament(it.tournament));
            notice = notice.advice(format!("{name}: {}", it.refusal.words(&it.names))).action(open);
        }
        let desk = Action::link("Back to the desk", paths::event(event.id));
        if has_other_sections {
            notice = notice.advice("This held up no other section.".into());
        }
        Err(PageError::Refused(notice.action(desk).into()))
    }
}

/// The event, or the section whose page the button was on, may be what the press takes away.
async fn undo(context: EventPost<buttons::Undo>) -> Page {
    let EventPost { app, chief, form, back } = &context;
    let undone = app.undo_on_group(&chief.keeper, form.change.require()?).await;
    if let Err(app::Error::GroupRefused { refusal, .. }) = undone {
        let desk = Action::link("Back to the desk", paths::event(chief.id()));
        return Err(PageError::Refused(Notice::new(refusal.words()).action(desk).into()));
    }
    undone?;
    let after = match app.chief_arbiter(chief.keeper.account.clone(), chief.id()).await {
        Err(app::Error::NotFound) => return redirect(paths::HOME),
        after => app.event(&after?).await?,
    };
    let (desk, back) = (paths::event(after.id), back.back.text());
    let mut sections = after.sections.iter().map(|it| paths::tournament(it.version.id));
    let section = sections.find(|section| back.starts_with(&**section));
    redirect(paths::within(section.as_deref().unwrap_or(&*desk), back))
}
