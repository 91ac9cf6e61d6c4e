//! An event's public link, its helper links and its big screen.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::HeaderMap,
    routing::{get, post},
};
use uuid::Uuid;

use super::context::{EventPage, EventPost, Frame, Tab};
use crate::{
    app::{EventHelperLink, HelperLinkOrder},
    english::list,
    event::Event,
    tournament::{NameStyle, Settings},
    web::{
        Site, buttons,
        error::{Page, PageError},
        form::{Field, Form, Query, form},
        paths,
        projector::{self, Audience, ScreenQuery, Subject},
        tournament::{print::event::SheetKind, share::PublicLink},
        views::moment,
    },
};

/// The routes for the Share page and the big screen.
pub fn routes() -> Router<Site> {
    let path = paths::Event::pattern();
    Router::new()
        .route(&path.share(), get(page).post(share))
        .route(&path.share_revoke(), post(revoke))
        .route(&path.share_names(), post(choose_names))
        .route(&path.helper(), post(make_helper_link))
        .route(&path.helper_revoke(), post(revoke_helper_link))
        .route(&path.projector(), get(projector))
}

form! {
    /// What the public sees of each child. Either field can be left out.
    struct NamesForm { style: buttons::ChooseNames, schools: Field<bool> }

    /// A new helper link.
    struct HelperForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<Uuid>,
        terms: buttons::HelperLink,
        /// With none, it covers them all.
        section: Field<usize>,
    }

    /// The helper link to end, by its [`label`].
    struct RevokeForm { link: Field<u64> }
}

/// Tells helper links apart, and is of no use for opening one.
fn label(link: &EventHelperLink) -> u64 {
    link.link.token_hash.first_chunk().copied().map_or(0, u64::from_be_bytes)
}

#[derive(Template, WebTemplate)]
#[template(path = "event/share.html")]
struct ShareTemplate {
    frame: Frame,
    link: Option<PublicLink>,
    /// The sections that have public links, in a sentence.
    shared_sections: String,
    names: NameStyle,
    /// `None` if nobody has a school.
    shows_schools: Option<bool>,
    word: String,
    /// Each helper link's label, what it covers and until when.
    helpers: Vec<(u64, String, String)>,
    sections: Vec<(usize, String)>,
    new_id: Uuid,
}

async fn page(
    State(site): State<Site>,
    context: EventPage,
    headers: HeaderMap,
) -> Result<ShareTemplate, PageError> {
    let (event, sections) = (&context.snapshot.event, context.sections());
    let described = |it: &EventHelperLink| {
        let covered = sections.all.iter().filter(|section| it.covers(section.number));
        let covers = if it.sections.is_empty() {
            "Every section".into()
        } else if covered.clone().next().is_none() {
            "A section that has gone".into()
        } else {
            list(covered.map(|it| it.name()))
        };
        let work = if it.link.runs_room { "Runs the room" } else { "Results only" };
        (label(it), covers, format!("{work}, until {}", moment(it.link.expires_at)))
    };
    let shared = context.snapshot.in_hall().filter(|it| it.header.share_token.is_some());
    let helpers = context.app.event_helper_links(&context.chief).await?;
    Ok(ShareTemplate {
        frame: context.frame(Tab::Share, context.base.share()),
        link: PublicLink::of_event(event, &site, &headers),
        shared_sections: list(shared.map(|it| &it.tournament.settings().name)),
        names: sections.settings().public_names,
        shows_schools: sections.has_schools().then_some(event.shows_schools),
        word: sections.settings().schools.word.name().to_lowercase(),
        helpers: helpers.iter().map(described).collect(),
        sections: sections.all.iter().map(|it| (it.number, it.name().to_owned())).collect(),
        new_id: Uuid::new_v4(),
    })
}

async fn share(context: EventPost) -> Page {
    context.app.share_event(&context.chief).await?;
    context.go_back()
}

async fn revoke(context: EventPost) -> Page {
    context.app.stop_sharing_event(&context.chief).await?;
    context.go_back()
}

async fn choose_names(context: EventPost<NamesForm>) -> Page {
    let (style, schools) = (context.form.style.names.get(), context.form.schools.get());
    let change = |event: &mut Event, shared: &mut Settings| {
        shared.public_names = style.unwrap_or(shared.public_names);
        event.shows_schools = schools.unwrap_or(event.shows_schools);
    };
    context.app.change_event_settings(&context.chief, change).await?;
    context.go_back()
}

#[derive(Template, WebTemplate)]
#[template(path = "event/helper_link.html")]
struct HelperLinkTemplate {
    frame: Frame,
    link: PublicLink,
}

/// Answers with the link itself, as only its hash is kept.
async fn make_helper_link(
    State(site): State<Site>,
    context: EventPage,
    headers: HeaderMap,
    Form(HelperForm { id, terms, section }): Form<HelperForm>,
) -> Result<HelperLinkTemplate, PageError> {
    let (id, hours) = (id.require()?, terms.hours.require()?);
    let order =
        HelperLinkOrder { id, hours, sections: section.list(), runs_room: terms.room.is_sent() };
    let token = context.app.make_event_helper_link(&context.chief, order).await?;
    Ok(HelperLinkTemplate {
        frame: context.frame(Tab::Share, context.base.share()).without_refresh(),
        link: PublicLink::to(paths::helper(&token).to_string(), &site, &headers),
    })
}

async fn revoke_helper_link(context: EventPost<RevokeForm>) -> Page {
    let chosen = context.form.link.require()?;
    context.app.revoke_event_helper_links(&context.chief, |link| label(link) == chosen).await?;
    context.go_back()
}

async fn projector(
    State(site): State<Site>,
    context: EventPage,
    Query(query): Query<ScreenQuery>,
    headers: HeaderMap,
) -> Page {
    let qr_code = PublicLink::of_event(&context.snapshot.event, &site, &headers)
        .and_then(|link| link.qr_code());
    let (subject, here) = (Subject::Event(&context.snapshot), context.base.projector());
    projector::page(subject, context.now, here, &query, qr_code, Audience::Organiser)
}
