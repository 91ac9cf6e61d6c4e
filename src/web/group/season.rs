//! The season table.

use std::collections::HashMap;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};
use uuid::Uuid;

use super::{Frame, Room, Tab};
use crate::{
    app::Summary,
    group::{season, season::SeasonRow},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::Form,
        urls, views,
        views::sort_by_name,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/season", get(page).post(choose))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/season.html")]
struct SeasonPage {
    frame: Frame,
    /// Oldest first, counted or not.
    tournaments: Vec<Summary>,
    rows: Vec<Line>,
}

struct Line {
    place: String,
    name: String,
    row: SeasonRow,
}

async fn page(room: Room) -> Result<SeasonPage, PageError> {
    let mut tournaments = room.tournaments().await?;
    tournaments.reverse();
    let in_season = tournaments.iter().filter(|summary| summary.in_season);
    let ids: Vec<_> = in_season.map(|summary| summary.version.id).collect();
    let counted = room.app.snapshots(&ids).await?;
    let table =
        season::table(&counted.iter().map(|snapshot| &snapshot.tournament).collect::<Vec<_>>());
    let names: HashMap<_, _> =
        room.group.members.iter().map(|member| (member.id, &member.name)).collect();
    let mut rows = Vec::new();
    for level in table.chunk_by(|a, b| a.rank == b.rank) {
        let mut lines: Vec<_> = (level.iter())
            .map(|row| Line {
                place: format!("{}{}", row.rank, if level.len() > 1 { "=" } else { "" }),
                name: views::or_blank(names.get(&row.member)),
                row: row.clone(),
            })
            .collect();
        sort_by_name(&mut lines, |line| &line.name);
        rows.extend(lines);
    }
    Ok(SeasonPage { frame: room.frame(Tab::Season), tournaments, rows })
}

async fn choose(room: Room, form: Form) -> Page {
    let listed: Vec<Uuid> = form.list("listed");
    let choices: Vec<_> = listed.into_iter().map(|id| (id, form.is("counted", id))).collect();
    room.app.choose_season(&room.keeper, &choices).await?;
    redirect(room.base.at("season"))
}
