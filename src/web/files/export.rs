//! The Export pages of a tournament and of a group, and their spreadsheets.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{download::Download, newsletter, sheets};
use crate::{
    files::{spreadsheet, spreadsheet::Sheet},
    tournament::NameStyle,
    web::{
        Site,
        error::PageError,
        extract::Item,
        form::{Query, code},
        group::Room,
        tournament::desk::Desk,
        urls,
        urls::Base,
        views::View,
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/tournaments/{tournament}/export", get(tournament_page))
        .route("/tournaments/{tournament}/export/sheets/{item}", get(tournament_sheet))
        .route("/groups/{group}/export", get(group_page))
        .route("/groups/{group}/export/sheets/{item}", get(group_sheet))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/export.html")]
struct TournamentPage {
    base: Base,
    name: String,
    names: NameStyle,
    newsletter: String,
}

async fn tournament_page(desk: Desk, Query(query): Query) -> TournamentPage {
    let names = query.choice("names").unwrap_or(NameStyle::Short);
    TournamentPage {
        base: desk.base.clone(),
        name: desk.tournament().settings.name.clone(),
        names,
        newsletter: newsletter::text(&View::new(desk.snapshot.digest(), names)),
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/group.html")]
struct GroupPage {
    base: Base,
    name: String,
}

async fn group_page(room: Room) -> GroupPage {
    GroupPage { base: room.base, name: room.group.name }
}

async fn tournament_sheet(desk: Desk, Item(file): Item<String>) -> Result<Download, PageError> {
    let snapshot = desk.snapshot.clone();
    let write = move || {
        let view = View::new(snapshot.digest(), NameStyle::Full);
        download(&snapshot.tournament.settings.name, &sheets::of_tournament(&view), &file)
    };
    desk.app.work(write).await?
}

async fn group_sheet(room: Room, Item(file): Item<String>) -> Result<Download, PageError> {
    download(&room.group.name, &sheets::of_group(&room.group), &file)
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
