//! The Standings tab.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    chess::limits,
    web::{
        Site, buttons,
        error::Page,
        form::{Field, Query, form},
        paths,
        paths::Param,
        projector::ScreenQuery,
        views::{self, StandingsView, sort_by_name},
    },
};

/// The choices offered of how many places the public is shown.
const TOP_PLACES: [usize; 4] = [limits::PODIUM, 5, 10, 20];

/// The routes for the Standings tab.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Tournament::pattern().standings(), get(whole_event).post(choose_places))
        .route(&paths::DayStandings::pattern(), get(one_day))
}

form! {
    /// Shows only the members with this label.
    struct StandingsQuery { label: Field }

    /// The last place that the public is shown. With none, they see every place.
    struct PlacesForm { places: Field<usize> }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/standings.html")]
struct StandingsTemplate {
    frame: Frame,
    standings: StandingsView,
    /// Without a label.
    url: String,
    labels: Vec<String>,
    /// Empty for everyone.
    label: String,
    public_places: Option<usize>,
    has_prize_winners: bool,
}

async fn whole_event(
    context: TournamentPage,
    Query(query): Query<StandingsQuery>,
) -> StandingsTemplate {
    page(&context, &query, None)
}

async fn one_day(
    context: TournamentPage,
    Param(day): Param<paths::DayStandings>,
    Query(query): Query<StandingsQuery>,
) -> StandingsTemplate {
    page(&context, &query, Some(day))
}

async fn choose_places(context: TournamentPost<PlacesForm>) -> Page {
    let places = &context.form.places;
    let last =
        (!places.is_blank()).then(|| places.require_within(limits::PODIUM..=limits::PLAYERS));
    let last = last.transpose()?;
    context.change(|t| t.edit_settings(|settings| settings.public_places = last)).await
}

fn page(context: &TournamentPage, query: &StandingsQuery, day: Option<usize>) -> StandingsTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let entries = tournament.entries().values();
    let labels: HashSet<_> = entries.flat_map(|entry| entry.details.labels.clone()).collect();
    let label = labels.get(query.label.text()).cloned().unwrap_or_default();
    let mut labels: Vec<_> = labels.into_iter().collect();
    sort_by_name(&mut labels, |label| label);

    let of_day = day.and_then(|day| view.standings_of_day(day));
    let whole = context.base.standings();
    let url = day
        .filter(|_| of_day.is_some())
        .map_or(whole.clone(), |day| context.base.day_standings(day).to_string());
    let (mut standings, mut here) = (of_day.unwrap_or_else(|| view.standings()), url.clone());
    if !label.is_empty() {
        standings.retain(|id| tournament.entries()[&id].details.has_label(&label));
        standings.heading = format!("{}: {label}", standings.heading);
        here = query.label.link(&here, &label);
    }
    StandingsTemplate {
        frame: context.frame(&view, Tab::Standings, here),
        standings,
        url,
        labels,
        label,
        public_places: tournament.settings().public_places,
        has_prize_winners: !view.prize_winners().rows.is_empty(),
    }
}
