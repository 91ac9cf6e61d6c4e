//! The group's lasting link: making it, its poster, and the page that the public sees.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::HeaderMap,
    routing::{get, post},
};

use super::{
    Frame, GroupPage, Paper, Tab,
    period::{Choice, Period, PeriodQuery},
    tables::{Filter, Source, Table},
};
use crate::{
    app::App,
    english::list,
    group::ledger::Competition,
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Flag, Form, Query, form},
        paths::{self, Param},
        tournament::share::PublicLink,
    },
};

const PAST_WINNERS_SHOWN: usize = 50;

/// The routes for the group's link, the public's included.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.link(), get(page).post(make))
        .route(&group_path.link_revoke(), post(revoke))
        .route(&group_path.link_poster(), get(poster))
        .route(&paths::PublicGroup::pattern(), get(public))
}

form! {
    /// Whether the links of the group's tournaments end with its own.
    struct RevokeForm { tournaments: Flag }
}

async fn link_of(
    context: &GroupPage,
    site: &Site,
    headers: &HeaderMap,
) -> Result<Option<PublicLink>, PageError> {
    let token = context.app.group_link(&context.keeper).await?;
    Ok(token.map(|token| PublicLink::to(paths::public_group(token).to_string(), site, headers)))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/link.html")]
struct LinkTemplate {
    frame: Frame,
    link: Option<PublicLink>,
}

async fn page(
    State(site): State<Site>,
    context: GroupPage,
    headers: HeaderMap,
) -> Result<LinkTemplate, PageError> {
    let frame = context.frame_at(Tab::Settings, context.base.link());
    Ok(LinkTemplate { frame, link: link_of(&context, &site, &headers).await? })
}

async fn make(context: GroupPage) -> Page {
    context.app.make_group_link(&context.keeper).await?;
    redirect(context.base.link())
}

async fn revoke(context: GroupPage, Form(form): Form<RevokeForm>) -> Page {
    context.app.revoke_group_link(&context.keeper, form.tournaments.is_sent()).await?;
    redirect(context.base.link())
}

#[derive(Template, WebTemplate)]
#[template(path = "group/paper/poster.html")]
struct PosterTemplate {
    paper: Paper,
    /// The QR code, and the address that it holds.
    code: Option<(String, String)>,
}

async fn poster(
    State(site): State<Site>,
    context: GroupPage,
    headers: HeaderMap,
) -> Result<PosterTemplate, PageError> {
    let link = link_of(&context, &site, &headers).await?;
    let code = link.and_then(|link| link.qr_code().zip(link.urls.into_iter().next()));
    Ok(PosterTemplate { paper: context.paper(context.base.link()), code })
}

#[derive(Template, WebTemplate)]
#[template(path = "public/group.html")]
struct PublicTemplate {
    name: String,
    /// Each shared tournament or event that is not finished, the latest first: its address and its name.
    playing: Vec<(String, String)>,
    periods: Vec<Choice>,
    season: Table,
    ratings: Option<Table>,
    winners: Vec<PastWinner>,
}

struct PastWinner {
    names: String,
    tournament: String,
    month: String,
    url: Option<paths::Public>,
}

async fn public(
    State(app): State<App>,
    Param(token): Param<paths::PublicGroup>,
    Query(query): Query<PeriodQuery>,
) -> Result<PublicTemplate, PageError> {
    let (group, ledger) = app.shared_group(&token).await?;
    let period = Period::chosen(&group, &query, app.now().date());
    let source = Source::new(&group, &ledger, &period, NameStyle::Short);
    // A place that one of its tournaments hides from the public is hidden here too.
    let last_place = source.counted().iter().filter_map(|digest| digest.public_places).min();
    let cut = |mut table: Table| {
        table
            .rows
            .retain(|row| last_place.is_none_or(|last| row.rank.is_some_and(|it| it <= last)));
        table
    };
    let season = cut(source.season(&Filter::Everyone));
    let (events, options) =
        (ledger.events().iter().rev().filter(|it| !it.is_copy()), group.journal.ratings);
    let url = |event: &Competition| event.share_token.as_ref().map(paths::public);
    let unfinished = events.clone().filter(|event| !event.digest.is_finished);
    let tile = |it: &Competition| {
        let whole = it.part_of.and_then(|id| group.journal.events.get(&id));
        let whole = whole.and_then(|it| {
            Some((paths::public_event(it.share_token.as_ref()?).to_string(), it.name.clone()))
        });
        whole.or_else(|| Some((url(it)?.to_string(), it.digest.name.clone())))
    };
    let mut seen = HashSet::new();
    let playing = unfinished.filter_map(tile).filter(|(url, _)| seen.insert(url.clone())).collect();
    let winners = events.filter_map(|event| {
        let first = event.digest.winners();
        let mut seen = HashSet::new();
        let winners = first
            .map(|it| it.team.clone().unwrap_or_else(|| source.names.of(it.member).to_string()));
        let names =
            list(winners.filter(|name| !event.digest.has_teams || seen.insert(name.clone())));
        (!names.is_empty()).then(|| PastWinner {
            names,
            tournament: event.digest.name.clone(),
            month: event.day().strftime("%B %Y").to_string(),
            url: url(event),
        })
    });
    Ok(PublicTemplate {
        playing,
        periods: period.choices(&group, &paths::public_group(&token)),
        ratings: (options.is_on && options.is_public).then(|| cut(source.ratings())),
        winners: winners.take(PAST_WINNERS_SHOWN).collect(),
        name: group.name.clone(),
        season,
    })
}
