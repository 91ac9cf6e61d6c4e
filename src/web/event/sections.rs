//! The Sections tab: adding, renaming, splitting and merging, and the event's own name.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{EventPage, EventPost, Frame, Tab},
    set_up::section_settings,
};
use crate::{
    app::{Account, App, new_id},
    chess::{TournamentId, limits},
    english::count,
    event::boards,
    tournament::{Format, Tournament},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{self, EnumField, Field, Form, form, shown_again},
        paths::{self, Param},
    },
};

/// The routes for the list of sections and for one of them.
pub fn routes() -> Router<Site> {
    let (event, section) = (paths::Event::pattern(), paths::Section::pattern());
    Router::new()
        .route(&event.sections(), get(open).post(add))
        .route(&event.rename(), post(rename))
        .route(&event.boards(), post(number_boards))
        .route(&event.delete(), post(delete))
        .route(&section, get(open_section).post(edit))
        .route(&section.split(), post(split))
        .route(&section.merge(), post(merge))
        .route(&section.take_out(), post(take_out))
}

form! {
    /// A new section.
    struct AddForm {
        /// Chosen by the page, so that sending it twice adds only one.
        id: Field<TournamentId>,
        name: Field,
        format: EnumField<Format>,
    }

    /// The event's new name.
    struct RenameForm { event_name: Field }

    /// A section's name and first board.
    struct EditForm { name: Field, first_board: Field<usize> }

    /// The section that a split makes, or that a merge keeps.
    struct OtherForm { other: Field<TournamentId> }
}

/// "Boards 26–48".
pub fn boards_of(tournament: &Tournament) -> String {
    match tournament.hall_boards().into_inner() {
        (first, last) if first == last => format!("Board {first}"),
        (first, last) => format!("Boards {first}–{last}"),
    }
}

/// A warning for each two sections or playoffs in play whose boards overlap.
pub fn overlaps(context: &EventPage) -> Vec<String> {
    let in_hall = context.in_hall().map(|(it, _)| it);
    let in_play: Vec<_> = in_hall.filter(|it| !it.tournament.status().finished).collect();
    let ranges: Vec<_> = in_play.iter().map(|it| it.tournament.hall_boards()).collect();
    let named = |index: usize| {
        let tournament = &in_play[index].tournament;
        format!("{} ({})", tournament.settings().name, boards_of(tournament).to_lowercase())
    };
    // A section that is reopened for a correction still lends its boards to its playoff.
    let follows =
        |one: usize, other: usize| in_play[other].header.playoff == Some(in_play[one].version.id);
    let is_clash = |&[one, other]: &[usize; 2]| !follows(one, other) && !follows(other, one);
    let warning = |[one, other]: [usize; 2]| {
        format!("{} and {} share board numbers.", named(one), named(other))
    };
    boards::overlaps(&ranges).into_iter().filter(is_clash).map(warning).collect()
}

#[derive(Template, WebTemplate)]
#[template(path = "event/sections.html")]
struct SectionsTemplate {
    frame: Frame,
    /// Each with its name, and its format, size and boards.
    sections: Vec<(TournamentId, String, String)>,
    overlaps: Vec<String>,
    add: AddForm,
    rename: RenameForm,
}

fn page(context: &EventPage, mut add: AddForm, mut rename: RenameForm) -> SectionsTemplate {
    let sections = context.snapshot.sections.iter().map(|it| {
        let (settings, players) =
            (it.tournament.settings(), count(it.tournament.active_players().count(), "player"));
        let facts = format!(
            "{} · {players} · {}",
            settings.play.format().name(),
            boards_of(&it.tournament)
        );
        (it.version.id, settings.name.clone(), facts)
    });
    add.id.fill(new_id::<TournamentId>());
    add.format.fill(context.snapshot.shared_settings().play.format());
    rename.event_name.fill(&context.snapshot.event.name);
    SectionsTemplate {
        frame: context.frame(Tab::Sections, context.base.sections()).without_refresh(),
        sections: sections.collect(),
        overlaps: overlaps(context),
        add,
        rename,
    }
}

async fn open(context: EventPage) -> SectionsTemplate {
    page(&context, AddForm::default(), RenameForm::default())
}

async fn add(context: EventPage, Form(mut form): Form<AddForm>) -> Page {
    let (id, format) = (form.id.require()?, form.format.require()?);
    let Some(name) = form.name.title() else {
        return Ok(shown_again(page(&context, form, RenameForm::default())));
    };
    let others = context.snapshot.shared_settings().play.chosen_rounds();
    let mut settings = section_settings(name, format, 0, Some(others));
    settings.follow(context.snapshot.shared_settings());
    context.app.add_section(&context.chief, id, settings).await?;
    redirect(context.base.sections())
}

async fn rename(context: EventPage, Form(mut form): Form<RenameForm>) -> Page {
    let Some(name) = form.event_name.title() else {
        return Ok(shown_again(page(&context, AddForm::default(), form)));
    };
    context.app.change_event_settings(&context.chief, |event, _| event.name = name).await?;
    redirect(context.base.sections())
}

async fn number_boards(context: EventPost) -> Page {
    context.app.number_boards(&context.chief).await?;
    context.go_back()
}

async fn delete(State(app): State<App>, account: Account, Param(id): Param<paths::Event>) -> Page {
    app.delete_event(account, id).await?;
    redirect(paths::BIN)
}

#[derive(Template, WebTemplate)]
#[template(path = "event/section.html")]
struct SectionTemplate {
    frame: Frame,
    url: paths::Section,
    tournament: paths::Tournament,
    name: String,
    form: EditForm,
    shown: String,
    has_started: bool,
    /// The other sections that have not started.
    unstarted: Vec<(TournamentId, String)>,
    is_alone: bool,
    new_id: TournamentId,
}

fn section_page(
    context: &EventPage,
    id: TournamentId,
    mut form: EditForm,
) -> Option<SectionTemplate> {
    let (tournament, mut stored) = (&context.snapshot.section(id)?.tournament, EditForm::default());
    for each in [&mut form, &mut stored] {
        each.name.fill(&tournament.settings().name);
        each.first_board.fill(tournament.settings().first_board);
    }
    let others = context.snapshot.sections.iter().filter(|it| it.version.id != id);
    let unstarted = others.filter(|it| it.tournament.rounds().is_empty());
    Some(SectionTemplate {
        frame: context.frame(Tab::Sections, context.base.section(id)).without_refresh(),
        url: context.base.section(id),
        tournament: paths::tournament(id),
        name: tournament.settings().name.clone(),
        form,
        shown: form::shown(&stored),
        has_started: !tournament.rounds().is_empty(),
        unstarted: unstarted
            .map(|it| (it.version.id, it.tournament.settings().name.clone()))
            .collect(),
        is_alone: context.snapshot.sections.len() == 1,
        new_id: new_id(),
    })
}

async fn open_section(context: EventPage, Param(id): Param<paths::Section>) -> Page {
    match section_page(&context, id, EditForm::default()) {
        Some(page) => Ok(page.into_response()),
        None => redirect(context.base.sections()),
    }
}

async fn edit(
    context: EventPage,
    Param(id): Param<paths::Section>,
    Form(mut form): Form<EditForm>,
) -> Page {
    let name = form.name.is_sent().then(|| form.name.title()).flatten();
    let first_board =
        form.first_board.is_sent().then(|| form.first_board.number(1..=limits::FIRST_BOARD));
    if form.has_errors()
        && let Some(page) = section_page(&context, id, form)
    {
        return Ok(shown_again(page));
    }
    context.app.edit_section(&context.chief, id, name, first_board.flatten()).await?;
    redirect(context.base.sections())
}

async fn split(Param(id): Param<paths::Section>, context: EventPost<OtherForm>) -> Page {
    context.app.split_section(&context.chief, id, context.form.other.require()?).await?;
    context.go_back()
}

async fn merge(Param(id): Param<paths::Section>, context: EventPost<OtherForm>) -> Page {
    context.app.merge_sections(&context.chief, id, context.form.other.require()?).await?;
    context.go_back()
}

async fn take_out(Param(id): Param<paths::Section>, context: EventPost) -> Page {
    context.app.take_section_out(&context.chief, id).await?;
    context.go_back()
}
