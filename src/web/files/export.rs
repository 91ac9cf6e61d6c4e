//! The Export pages of a tournament, an event and a group, and their spreadsheets.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{download::Download, event::EventForm, newsletter, sheets};
use crate::{
    files::{spreadsheet, spreadsheet::Sheet},
    tournament::NameStyle,
    web::{
        Site, buttons,
        chooser::Chooser,
        detail_filter::{DetailFilter, FilterLinks},
        error::PageError,
        event::EventPage,
        form::{Query, Yes},
        group::GroupPage,
        paths,
        paths::Param,
        tournament::context::TournamentPage,
        views::{Sections, View},
    },
};

/// The routes for the Export pages and their spreadsheets.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Tournament::pattern().export(), get(tournament_page))
        .route(&paths::Sheet::pattern(), get(tournament_sheet))
        .route(&paths::Event::pattern().export(), get(event_page))
        .route(&paths::Event::pattern().export_workbook(), get(event_workbook))
        .route(&paths::Group::pattern().export(), get(group_page))
        .route(&paths::GroupSheet::pattern(), get(group_sheet))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/export.html")]
struct TournamentTemplate {
    base: paths::Tournament,
    name: String,
    names: NameStyle,
    newsletter: String,
    filter: DetailFilter,
    filters: FilterLinks,
}

async fn tournament_page(
    context: TournamentPage,
    Query((query, filter)): Query<(buttons::ChooseNames, DetailFilter)>,
) -> TournamentTemplate {
    let names = query.names.get().unwrap_or(NameStyle::Short);
    let tournament = context.tournament();
    let people = Chooser::of_players(tournament, tournament.ranking().iter().copied());
    let mut filter = filter.among(&people);
    let filters = filter.links(&people, &context.base.export(), &query);
    filter.details.fill_all((!people.facets.is_empty()).then_some(Yes));
    TournamentTemplate {
        filter,
        filters,
        base: context.base.clone(),
        name: context.tournament().settings().name.clone(),
        names,
        newsletter: newsletter::text(&View::new(context.snapshot.derived(), names, context.now)),
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/sections.html")]
struct EventTemplate {
    base: paths::Event,
    name: String,
    sections: Vec<(paths::Tournament, String)>,
}

async fn event_page(EventPage { base, snapshot, .. }: EventPage) -> EventTemplate {
    let sections = snapshot.sections.iter();
    let sections = sections
        .map(|it| (paths::tournament(it.version.id), it.tournament.settings().name.clone()));
    EventTemplate { base, sections: sections.collect(), name: snapshot.event.name }
}

async fn event_workbook(
    EventPage { app, snapshot, now, .. }: EventPage,
) -> Result<Download, PageError> {
    let write = move || {
        let (event, sections) = (&snapshot.event, Sections::new(&snapshot, NameStyle::Full, now));
        download(&event.name, &sheets::of_event(&sections, event.has_overall), "workbook.xlsx")
    };
    app.work(write).await?
}

#[derive(Template, WebTemplate)]
#[template(path = "files/group.html")]
struct GroupTemplate {
    base: paths::Group,
    name: String,
    filter: DetailFilter,
    filters: FilterLinks,
}

async fn group_page(context: GroupPage, Query(filter): Query<DetailFilter>) -> GroupTemplate {
    let people = Chooser::of_members(context.group.current_members());
    let filter = filter.among(&people);
    let filters = filter.links(&people, &context.base.export(), &());
    GroupTemplate { base: context.base, name: context.group.name, filter, filters }
}

async fn tournament_sheet(
    context: TournamentPage,
    Param(file): Param<paths::Sheet>,
    Query(filter): Query<DetailFilter>,
) -> Result<Download, PageError> {
    let snapshot = context.snapshot.clone();
    let write = move || {
        let view = View::new(snapshot.derived(), NameStyle::Full, context.now);
        let title = filter.heading(&snapshot.tournament.settings().title());
        download(&title, &sheets::of_tournament(&view, &filter), &file)
    };
    context.app.work(write).await?
}

async fn group_sheet(
    context: GroupPage,
    Param(file): Param<paths::GroupSheet>,
    Query(filter): Query<DetailFilter>,
) -> Result<Download, PageError> {
    let title = filter.heading(&context.group.name);
    download(&title, &sheets::of_group(&context.group, &filter), &file)
}

/// `file` is `workbook.xlsx`, or one sheet such as `games.csv`.
fn download(title: &str, sheets: &[Sheet], file: &str) -> Result<Download, PageError> {
    if file == "workbook.xlsx" {
        let workbook = spreadsheet::to_xlsx(sheets).map_err(anyhow::Error::from)?;
        return Ok(Download::new(title, "xlsx", workbook));
    }
    let name = file.strip_suffix(".csv").ok_or(PageError::NotFound)?;
    let sheet = sheets.iter().find(|sheet| sheet.name.eq_ignore_ascii_case(name));
    Ok(Download::new(&format!("{title} {name}"), "csv", sheet.ok_or(PageError::NotFound)?.to_csv()))
}
