//! The Standings tab.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    schools::settings_in_use,
};
use crate::{
    chess::limits,
    tournament::SchoolSettings,
    web::{
        Site, buttons,
        chooser::Chooser,
        detail_filter::{DetailFilter, FilterLinks},
        error::Page,
        form::{Field, Query, form},
        paths,
        paths::Param,
        projector::ScreenQuery,
        views::{self, StandingsView},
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
    /// The last place that the public is shown. With none, they see every place.
    struct PlacesForm { places: Field<usize> }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/standings.html")]
struct StandingsTemplate {
    frame: Frame,
    standings: StandingsView,
    filters: FilterLinks,
    public_places: Option<usize>,
    has_prize_winners: bool,
    schools: Option<SchoolSettings>,
}

async fn whole_event(
    context: TournamentPage,
    Query(query): Query<DetailFilter>,
) -> StandingsTemplate {
    page(&context, &query, None)
}

async fn one_day(
    context: TournamentPage,
    Param(day): Param<paths::DayStandings>,
    Query(query): Query<DetailFilter>,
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

fn page(context: &TournamentPage, query: &DetailFilter, day: Option<usize>) -> StandingsTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let people = Chooser::of_players(tournament, tournament.ranking().iter().copied());
    let filter = query.among(&people);
    let of_day = day.and_then(|day| view.standings_of_day(day));
    let whole = context.base.standings();
    let url = day
        .filter(|_| of_day.is_some())
        .map_or(whole.clone(), |day| context.base.day_standings(day).to_string());
    let mut standings = of_day.unwrap_or_else(|| view.standings());
    standings.filter(&filter, tournament);
    let here = filter.link(&url, &());
    StandingsTemplate {
        frame: context.frame(&view, Tab::Standings, here),
        standings,
        filters: filter.links(&people, &url, &()),
        public_places: tournament.settings().public_places,
        schools: settings_in_use(tournament),
        has_prize_winners: !view.prize_winners().is_empty(),
    }
}
