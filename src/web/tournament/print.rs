//! The sheet for the wall: a round's pairings and the standings, on A4.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, http::HeaderMap, routing::get};

use super::{desk::Desk, share::PublicLink};
use crate::{
    app,
    record::{NameStyle, Report},
    web::{
        Site,
        form::{Query, code},
        urls::{self, Base},
        views::{self, RoundView, StandingsView, View},
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/print", get(page))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/print.html")]
struct PrintPage {
    base: Base,
    name: String,
    subtitle: String,
    names: NameStyle,
    /// Only when the Print button led here, and not a change of names.
    opens_dialog: bool,
    qr_code: Option<String>,
    round: Option<RoundView>,
    standings: StandingsView,
}

async fn page(
    State(site): State<Site>,
    desk: Desk,
    Query(query): Query,
    headers: HeaderMap,
) -> PrintPage {
    let tournament = desk.tournament();
    let names = query.choice("names").unwrap_or(NameStyle::Full);
    let view = View::new(tournament, names);
    let number = tournament.current_round();
    let group = desk.snapshot.group.as_ref().map(|(_, group)| group.name.clone());
    let today = app::today().strftime("%-d %B %Y").to_string();
    PrintPage {
        base: desk.base.clone(),
        name: tournament.settings.name.clone(),
        subtitle: group.into_iter().chain([today]).collect::<Vec<_>>().join(" · "),
        names,
        opens_dialog: !query.has("names"),
        qr_code: PublicLink::of(&desk, &site, &headers).and_then(|link| link.qr_code()),
        round: (number > 0).then(|| view.round(number, &view.running_totals())),
        standings: view.standings(),
    }
}
