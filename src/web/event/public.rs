//! The pages behind an event's public link, which lead to those of its sections.

use askama::Template;
use axum::{
    Router,
    extract::{FromRequestParts, State},
    http::{HeaderMap, request::Parts},
    routing::get,
};

use crate::{
    app::{EventSnapshot, Snapshot},
    chess::{EntryId, value_key},
    tournament::Moment,
    web::{
        Site,
        chooser::{Chooser, Kind},
        error::{Page, PageError},
        form::{Field, Query, form},
        live,
        page_cache::Wanted,
        paths::{self, Param},
        projector::{self, Audience, ScreenQuery, Subject},
        tournament::share::PublicLink,
        views::{Now, OverallRow, SchoolsView, Sections, View, or_blank},
    },
    wording::points_words,
};

/// The routes for an event's public link.
pub fn routes() -> Router<Site> {
    let path = paths::PublicEvent::pattern();
    Router::new()
        .route(&path, get(sections))
        .route(&path.players(), get(players))
        .route(&path.school(), get(school))
        .route(&path.projector(), get(projector))
}

form! {
    /// The school to follow.
    struct SchoolQuery { name: Field }
}

/// Someone who has the link to a shared event.
struct PublicPage {
    now: Moment,
    site: Site,
    wanted: Wanted,
    event: EventSnapshot,
    base: paths::PublicEvent,
}

impl FromRequestParts<Site> for PublicPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let Param(token) = Param::<paths::PublicEvent>::from_request_parts(parts, site).await?;
        let (event, now) = (site.app.shared_event(&token).await?, site.app.now());
        live::stop_if_current(&parts.headers, || live::event_tag(&event, now))?;
        let (site, wanted) = (site.clone(), Wanted::by(&parts.headers));
        Ok(Self { now, site, wanted, event, base: paths::public_event(&token) })
    }
}

struct Frame {
    base: paths::PublicEvent,
    here: String,
    tag: String,
    name: String,
    progress: String,
    /// "school", "house" or "club", if the organiser shows them.
    word: Option<String>,
}

impl PublicPage {
    async fn serve<P: Template>(
        &self,
        here: String,
        page: impl FnOnce(&Sections, Frame) -> P,
    ) -> Page {
        self.site
            .pages
            .serve(&here, live::Revision::of_event(&self.event, self.now), &self.wanted, |tag| {
                let (sections, event) =
                    (Sections::public(&self.event, self.now), &self.event.event);
                let word = sections.settings().schools.word.name().to_lowercase();
                let frame = Frame {
                    base: self.base.clone(),
                    here: here.clone(),
                    tag,
                    name: event.name.clone(),
                    progress: sections.progress(),
                    word: (event.shows_schools && sections.has_schools()).then_some(word),
                };
                Ok(page(&sections, frame).render()?)
            })
            .await
    }

    fn child(&self, sections: &Sections, index: usize, id: EntryId) -> Child {
        let section = &sections.all[index];
        let school = section.view.tournament.entries()[&id].details.school.clone();
        Child {
            url: link_to(&self.event.sections[index]).player(id).to_string(),
            name: section.view.names.of(id).to_owned(),
            section: section.name().to_owned(),
            school: school.filter(|_| self.event.event.shows_schools),
        }
    }
}

fn link_to(shared: &Snapshot) -> paths::Public {
    paths::public(or_blank(shared.header.share_token.as_ref()))
}

struct Child {
    url: String,
    name: String,
    section: String,
    school: Option<String>,
}

#[derive(Template)]
#[template(path = "public/event/sections.html")]
struct SectionsTemplate {
    frame: Frame,
    /// The sections and their playoffs, each with its name and how far it has got.
    sections: Vec<(paths::Public, String, String)>,
    schools: Option<SchoolsView>,
    overall: Option<Vec<OverallRow>>,
}

async fn sections(context: PublicPage) -> Page {
    context
        .serve(context.base.to_string(), |sections, frame| {
            let tiles = context.event.in_hall().map(|it| {
                let progress = View::public(it.derived(), context.now).progress();
                (link_to(it), it.tournament.settings().name.clone(), progress)
            });
            SectionsTemplate {
                frame,
                sections: tiles.collect(),
                schools: sections.public_schools(),
                overall: context.event.event.has_overall.then(|| sections.overall()),
            }
        })
        .await
}

#[derive(Template)]
#[template(path = "public/event/players.html")]
struct PlayersTemplate {
    frame: Frame,
    children: Vec<Child>,
}

async fn players(context: PublicPage) -> Page {
    context
        .serve(context.base.players(), |sections, frame| {
            let children = sections
                .everyone()
                .into_iter()
                .map(|(index, id, _)| context.child(sections, index, id));
            PlayersTemplate { frame, children: children.collect() }
        })
        .await
}

#[derive(Template)]
#[template(path = "public/event/school.html")]
struct SchoolTemplate {
    frame: Frame,
    schools: Vec<String>,
    chosen: Option<String>,
    /// Each with their points, and where they should be.
    children: Vec<(Child, String, Option<Now>)>,
}

async fn school(context: PublicPage, Query(query): Query<SchoolQuery>) -> Page {
    if !context.event.event.shows_schools {
        return Err(PageError::NotFound);
    }
    let entries = context.event.sections.iter().flat_map(|it| it.tournament.entries());
    let facets = Chooser::new(entries.map(|(id, entry)| (id, &entry.details))).facets.into_iter();
    let schools: Vec<_> = facets
        .filter(|it| it.kind == Kind::School)
        .flat_map(|it| it.values)
        .map(|it| it.text)
        .collect();
    // Each address has its own place in the cache, so it is made from a school's own spelling.
    let key = value_key(query.name.text());
    let chosen = schools.iter().find(|school| value_key(school) == key).cloned();
    let here = chosen
        .as_ref()
        .map_or(context.base.school(), |it| query.name.link(context.base.school(), it));
    context
        .serve(here, |sections, frame| {
            let own = sections
                .everyone()
                .into_iter()
                .filter(|(.., it)| it.details.school_key().is_some_and(|own| own == key));
            let children = own.filter_map(|(index, id, _)| {
                let (view, now) = (&sections.all[index].view, sections.all[index].now_of(id));
                let points = view.derived.standings().table().points(view.derived.seed(id)?);
                Some((context.child(sections, index, id), points_words(points), now))
            });
            SchoolTemplate { frame, schools, chosen, children: children.collect() }
        })
        .await
}

/// Not from the cache, as its QR code depends on the address used and its countdown on the time.
async fn projector(
    State(site): State<Site>,
    context: PublicPage,
    Query(query): Query<ScreenQuery>,
    headers: HeaderMap,
) -> Page {
    let qr_code = PublicLink::to(context.base.to_string(), &site, &headers).qr_code();
    let (subject, here) = (Subject::Event(&context.event), context.base.projector());
    projector::page(subject, context.now, here, &query, qr_code, Audience::Public)
}
