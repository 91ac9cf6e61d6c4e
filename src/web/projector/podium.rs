//! The podium on the big screen, and its reveal from the lowest place up.

use askama::Template;

use super::ScreenQuery;
use crate::{
    english::ordinal,
    web::{
        paths,
        views::{StandingRow, View, points_words},
    },
};

/// As many names as one step has room for.
const NAMES_ON_A_STEP: usize = 6;

/// The top places, the first first.
pub struct Podium {
    pub steps: Vec<Step>,
    pub is_provisional: bool,
}

/// One place, which several players may share.
pub struct Step {
    pub rank: usize,
    /// "1st", or "Joint 1st".
    pub place: String,
    /// Empty while it is covered, so that the page cannot give them away.
    pub names: Vec<String>,
    pub score: String,
}

impl Podium {
    /// With so many places `uncovered`, counted from the lowest.
    pub fn new(view: &View, uncovered: usize) -> Self {
        let winners = view.prize_winners();
        let levels: Vec<_> = winners.rows.chunk_by(|a, b| a.rank == b.rank).collect();
        let step = |(from_lowest, level): (usize, &[StandingRow])| {
            let (first, place) = (&level[0], ordinal(level[0].rank));
            if from_lowest >= uncovered {
                return Step { rank: first.rank, place, names: Vec::new(), score: String::new() };
            }
            let score = match &winners.measure {
                _ if view.tournament.rules().has_bracket() => String::new(),
                Some(measure) => format!("{measure}: {}", first.score),
                None if first.is_on_tie_break => {
                    format!("{}, on tie-break", points_words(first.points))
                }
                None => points_words(first.points),
            };
            let place = if first.is_shared { format!("Joint {place}") } else { place };
            Step { rank: first.rank, place, names: names(level), score }
        };
        let steps = levels.into_iter().rev().enumerate().map(step).rev().collect();
        let is_provisional = winners.is_provisional || !view.is_played_out();
        Self { steps, is_provisional }
    }

    /// Whether anyone has won a place.
    pub fn has_places(&self) -> bool {
        !self.steps.is_empty()
    }
}

fn names(level: &[StandingRow]) -> Vec<String> {
    let mut names: Vec<_> = level.iter().map(|row| row.name.clone()).collect();
    if names.len() > NAMES_ON_A_STEP {
        names.truncate(NAMES_ON_A_STEP - 1);
        names.push(format!("and {} more", level.len() - names.len()));
    }
    names
}

/// The podium alone, which the organiser uncovers a press at a time.
#[derive(Template)]
#[template(path = "projector/reveal.html")]
pub struct Reveal {
    here: String,
    tag: String,
    name: String,
    podium: Podium,
    /// The place to uncover next, and the address that does so.
    next: Option<(String, String)>,
    /// The address of the usual big screen.
    screen: String,
}

impl Reveal {
    /// The reveal on the big screen at `screen`, so many places in.
    pub fn new(view: &View, screen: &str, tag: String, uncovered: usize) -> Self {
        let (podium, link) =
            (Podium::new(view, uncovered), |n: usize| ScreenQuery::reveal().link(screen, n));
        let next = podium.steps.iter().rfind(|step| step.names.is_empty());
        Self {
            here: link(uncovered),
            tag,
            name: view.tournament.settings().name.clone(),
            next: next.map(|step| (step.place.clone(), link(uncovered + 1))),
            podium,
            screen: ScreenQuery::revealed().link(screen, crate::web::form::Yes),
        }
    }
}
