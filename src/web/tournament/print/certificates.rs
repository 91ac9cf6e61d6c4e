//! Certificates: for the first three places, for the best under each label, and for taking part.

use std::collections::{BTreeMap, HashSet};

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Link, Paper, Printing};
use crate::{
    tournament::Points,
    web::{
        Site, urls,
        views::{StandingsView, points_words},
    },
    words::ordinal,
};

const PLACES: usize = 3;

pub fn routes() -> Router<Site> {
    Router::new().route("/print/certificates", get(page))
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/certificates.html")]
struct Certificates {
    kinds: [Link; 3],
    certificates: Vec<Certificate>,
    /// What to do if there are none.
    advice: &'static str,
    is_provisional: bool,
    paper: Paper,
}

struct Certificate {
    name: String,
    award: String,
    /// Empty where the score is beside the point.
    score: String,
}

async fn page(printing: Printing) -> Certificates {
    let (view, paper) = (printing.view(), &printing.paper);
    let tournament = view.tournament;
    let kind = paper.query.all("for").next().unwrap_or("places");
    let (certificates, advice) = match kind {
        "everyone" => (for_taking_part(&printing), "Nobody is entered yet."),
        "labels" => (
            for_labels(&printing),
            "Give members labels such as “Year 4” on the group’s roster, and the best of each gets one.",
        ),
        _ => (for_places(&view.standings(), PLACES, ""), "These follow once there are results."),
    };
    let kinds =
        [("places", "Top three"), ("labels", "Best of each label"), ("everyone", "Taking part")];
    Certificates {
        kinds: kinds.map(|(value, text)| paper.choice("for", value, text, value == kind)),
        is_provisional: kind != "everyone"
            && !(tournament.status.finished && tournament.owed_games().is_empty()),
        certificates,
        advice,
        paper: printing.paper,
    }
}

fn for_places(standings: &StandingsView, places: usize, among: &str) -> Vec<Certificate> {
    let placed =
        standings.rows.iter().filter(|row| row.rank <= places && row.points > Points::ZERO);
    let certificates = placed.map(|row| Certificate {
        name: row.name.clone(),
        award: format!(
            "{}{} place{among}",
            if row.is_shared { "Joint " } else { "" },
            ordinal(row.rank)
        ),
        score: format!("with {}", points_words(row.points)),
    });
    certificates.collect()
}

fn for_labels(printing: &Printing) -> Vec<Certificate> {
    let view = printing.view();
    let mut bearers: BTreeMap<&str, HashSet<_>> = BTreeMap::new();
    for member in printing.desk.snapshot.group.iter().flat_map(|(_, group)| &group.members) {
        for label in &member.labels {
            bearers.entry(label).or_default().extend(view.tournament.entry_of_member(member.id));
        }
    }
    let best = bearers.into_iter().flat_map(|(label, players)| {
        let mut standings = view.standings();
        standings.retain(|id| players.contains(&id));
        for_places(&standings, 1, &format!(": {label}"))
    });
    best.collect()
}

fn for_taking_part(printing: &Printing) -> Vec<Certificate> {
    let view = printing.view();
    let tournament = view.tournament;
    let took_part = view.everyone().into_iter().filter(|player| {
        !tournament.entries[&player.id].withdrawn || tournament.has_taken_part(player.id)
    });
    let award = || "For taking part".to_owned();
    took_part
        .map(|player| Certificate { name: player.name, award: award(), score: String::new() })
        .collect()
}
