//! The desk: every section's next step, the search for a child, and the buttons for the whole hall.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{
    context::{EventPage, EventPost, Frame, Tab},
    moving::{MoveForm, MoveOffer},
    sections::{boards_of, overlaps},
    slips::SlipQuery,
};
use crate::{
    chess::NameKey,
    event::hall,
    tournament::Tournament,
    web::{
        Site, buttons,
        error::Page,
        form::{self, Field, Query, Yes, form},
        home::Step,
        paths,
        roll_call::{self, RollForm},
        tournament::print::event::SheetKind,
        views::{SectionView, Sections, or_blank},
    },
};

/// A search lists no more children than this.
const FOUND: usize = 40;

/// The routes for the desk and its buttons.
pub fn routes() -> Router<Site> {
    let path = paths::Event::pattern();
    Router::new()
        .route(&path, get(page))
        .route(&path.pause(), post(pause))
        .route(&path.resume(), post(resume))
        .route(&path.finish(), post(finish))
}

form! {
    /// Words from a child's name, school or section.
    struct Search { find: Field }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/desk.html")]
struct DeskTemplate {
    frame: Frame,
    /// With their playoffs.
    sections: Vec<SectionLine>,
    section_count: usize,
    overlaps: Vec<String>,
    in_two: Vec<String>,
    /// The number of each section that can be paired now, with its round.
    ready: Vec<(usize, usize)>,
    /// A drop-in section has not started today.
    needs_register: bool,
    /// Whether any queue is running, and whether any is paused.
    can_pause: bool,
    can_resume: bool,
    is_played_out: bool,
    can_finish: bool,
    search: Search,
    /// What it can search by.
    search_label: String,
    found: Vec<Child>,
    /// How many more the search found than are listed.
    unlisted: usize,
}

struct SectionLine {
    base: paths::Tournament,
    name: String,
    boards: String,
    progress: String,
    /// The boards that have no result yet.
    playing: Vec<usize>,
    step: Step,
}

struct Child {
    /// It changes when they move, so that a refresh closes a menu whose buttons would mean otherwise.
    row_id: String,
    url: String,
    name: String,
    /// "U9 · Fernside · Board 12".
    facts: String,
    moves: Option<MoveOffer>,
}

fn find(context: &EventPage, sections: &Sections, typed: &str) -> (Vec<Child>, usize) {
    let mut children = if typed.trim().is_empty() { Vec::new() } else { sections.everyone() };
    children.retain(|(index, _, entry)| {
        let school = or_blank(entry.details.school.as_ref());
        NameKey::of(&format!("{} {school} {}", entry.name, sections.all[*index].name()))
            .contains(typed)
    });
    let found = children.iter().take(FOUND).map(|&(index, id, entry)| {
        let (section, snapshot) = (&sections.all[index], &context.snapshot.sections[index]);
        let is_finishing = |it: &&SectionView| {
            entry
                .member
                .is_some_and(|member| it.view.tournament.movers_at_boards().contains(&member))
        };
        let now = sections
            .all
            .iter()
            .find(is_finishing)
            .map(|it| format!("Finishing a game in {}", it.name()));
        let now = now.or(entry.absence_words().map(str::to_owned));
        let now = now.or_else(|| section.now_of(id).map(|now| now.headline));
        let facts = [Some(section.name().to_owned()), entry.details.school.clone(), now];
        Child {
            row_id: format!("child-{}-{id}", section.number),
            url: paths::tournament(snapshot.version.id).player(id).to_string(),
            name: section.view.names.of(id).to_owned(),
            facts: facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            moves: MoveOffer::new(&context.snapshot, snapshot, id),
        }
    });
    (found.collect(), children.len().saturating_sub(FOUND))
}

/// A warning for each child who is playing in two sections.
fn in_two(sections: &[&Tournament]) -> Vec<String> {
    let warnings = hall::in_two(sections).into_iter().map(|(entry, both)| {
        let [one, other] = both.map(|index| &sections[index].settings().name);
        format!("{} is in both {one} and {other}.", entry.name)
    });
    warnings.collect()
}

async fn page(context: EventPage, Query(search): Query<Search>) -> DeskTemplate {
    let (sections, today) = (context.sections(), context.now.date());
    let lines = context.in_hall().map(|(snapshot, view)| SectionLine {
        base: paths::tournament(snapshot.version.id),
        name: snapshot.tournament.settings().name.clone(),
        boards: boards_of(&snapshot.tournament),
        progress: view.progress(),
        playing: view.busy_boards(),
        step: Step::of(snapshot, context.now),
    });
    let mut playoffs = sections.all.iter().filter_map(|section| section.playoff);
    let tournaments: Vec<_> = sections.all.iter().map(|section| section.view.tournament).collect();
    let in_play = || tournaments.iter().filter(|it| !it.status().finished);
    let queues = || in_play().filter_map(|it| it.drop_in()).filter(|way| way.day_is_open(today));
    let (found, unlisted) = find(&context, &sections, search.find.text());
    let here = if search.find.is_blank() {
        context.base.to_string()
    } else {
        form::link(&context.base, &search)
    };
    DeskTemplate {
        frame: context.frame(Tab::Desk, here),
        sections: lines.collect(),
        section_count: sections.all.len(),
        overlaps: overlaps(&context),
        ready: roll_call::ready(&sections),
        needs_register: tournaments.iter().any(|it| it.register_starts_play(today)),
        can_pause: queues().any(|way| !way.is_paused()),
        can_resume: queues().any(|way| way.is_paused()),
        is_played_out: sections.is_played_out() && playoffs.all(|it| it.is_played_out()),
        can_finish: hall::could_finish(&Vec::from_iter(
            context.in_hall().map(|(it, _)| &it.tournament),
        )),
        in_two: in_two(&tournaments),
        search,
        search_label: format!(
            "Name, {} or section",
            sections.settings().schools.word.name().to_lowercase()
        ),
        found,
        unlisted,
    }
}

async fn pause(context: EventPost) -> Page {
    context.app.pause_event(&context.chief, true).await?;
    context.go_back()
}

async fn resume(context: EventPost) -> Page {
    context.app.pause_event(&context.chief, false).await?;
    context.go_back()
}

async fn finish(context: EventPost) -> Page {
    context.go_back_unless(context.app.finish_sections(&context.chief).await?).await
}
