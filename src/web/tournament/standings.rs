//! The Standings tab.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::desk::{Desk, Frame, Tab};
use crate::web::{
    Site,
    extract::Item,
    form::{Form, Query},
    urls,
    views::{self, StandingsView, sort_by_name},
};

pub fn routes() -> Router<Site> {
    Router::new().route("/standings", get(whole_event)).route("/standings/{item}", get(one_day))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/standings.html")]
struct StandingsPage {
    frame: Frame,
    standings: StandingsView,
    /// Without a label.
    url: String,
    labels: Vec<String>,
    /// Empty for everyone.
    label: String,
}

async fn whole_event(desk: Desk, Query(query): Query) -> StandingsPage {
    page(&desk, &query, None)
}

async fn one_day(desk: Desk, Item(day): Item<usize>, Query(query): Query) -> StandingsPage {
    page(&desk, &query, Some(day))
}

fn page(desk: &Desk, query: &Form, day: Option<usize>) -> StandingsPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let entered = tournament.members_entered();
    let members = desk.snapshot.group.iter().flat_map(|(_, group)| &group.members);
    let members: Vec<_> = members.filter(|member| entered.contains(&member.id)).collect();
    let labels: HashSet<_> = members.iter().flat_map(|member| member.labels.clone()).collect();
    let label = labels.get(query.text("label")).cloned().unwrap_or_default();
    let mut labels: Vec<_> = labels.into_iter().collect();
    sort_by_name(&mut labels, |label| label);

    let of_day = day.and_then(|day| view.standings_of_day(day));
    let whole = desk.base.at("standings");
    let url =
        day.filter(|_| of_day.is_some()).map_or(whole.clone(), |day| format!("{whole}/{day}"));
    let (mut standings, mut here) = (of_day.unwrap_or_else(|| view.standings()), url.clone());
    if !label.is_empty() {
        let labelled = members.iter().filter(|member| member.labels.contains(&label));
        let labelled: HashSet<_> = labelled.map(|member| Some(member.id)).collect();
        standings.retain(|id| labelled.contains(&tournament.entries[&id].member));
        standings.heading = format!("{}: {label}", standings.heading);
        here = urls::with_query(&here, "label", &label);
    }
    StandingsPage { frame: desk.frame(&view, Tab::Standings, here), standings, url, labels, label }
}
