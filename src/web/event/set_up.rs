//! Setting up an event from a group's roster, with a preview of its sections.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};
use strum::VariantArray;

use super::split::{Basis, SplitFields};
use crate::{
    app::{self, NewEvent, NewSection, new_id},
    chess::{Color, EventId, MemberId, limits},
    english::count,
    event::{
        EventRefusal,
        split::{self, Candidate, NewSections, Part},
    },
    group::{Member, Seeding},
    pairing::swiss::club::Strength,
    tournament::{
        Format, Length, MissedRounds, Names, Newcomer, PlaySetup, SchoolWord, Settings, Tournament,
    },
    web::{
        Site,
        chooser::Chooser,
        error::{Page, PageError, redirect},
        form::{EnumField, Field, FieldFamily, Flag, Form, fingerprint, form, shown_again},
        group::{GroupPage, by_name, to_choose_from},
        notice::{Action, Notice},
        paths,
    },
};

/// The routes for setting up an event.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Group::pattern().new_event(), get(open).post(create))
}

form! {
    /// A new event. A section's own fields are known by the [`fingerprint`] of whom it is for.
    struct SetUpForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<EventId>,
        name: Field,
        member: Field<MemberId>,
        split: SplitFields,
        seeding: EnumField<Seeding>,
        format: EnumField<Format>,
        rounds: Field<usize>,
        names as "name-": FieldFamily<u64, Field>,
        formats as "format-": FieldFamily<u64, EnumField<Format>>,
        own_rounds as "rounds-": FieldFamily<u64, Field<usize>>,
        apart: EnumField<Strength>,
        word: EnumField<SchoolWord>,
        /// The fingerprint of the sections that the page showed, so that no others are made unseen.
        seen: Field<u64>,
        /// Asks for the preview again.
        update: Flag,
    }
}

/// The usual settings for a section of this size. A Swiss has enough rounds for it, unless told.
pub fn section_settings(
    name: String,
    format: Format,
    size: usize,
    rounds: Option<usize>,
) -> Settings {
    let play = PlaySetup::from(format);
    let rounds = rounds.unwrap_or(play.usual_rounds(size));
    let by_lot = if fastrand::bool() { Color::White } else { Color::Black };
    Settings::new(name, play.with_rounds(rounds), by_lot)
}

/// One section of the preview.
struct Row {
    name: Field,
    format: EnumField<Format>,
    rounds: Field<usize>,
    /// "46 players · 6 rounds".
    size: String,
    players: String,
    /// `None` if something is wrong with it.
    section: Option<NewSection>,
}

impl Row {
    fn new(form: &SetUpForm, part: &Part, field: &[&Member], taken: &mut NewSections) -> Self {
        let key = fingerprint(&part.scope);
        let (mut name, format, mut rounds) =
            (form.names.of(key), form.formats.of(key), form.own_rounds.of(key));
        name.fill(part.scope.name());
        let members: Vec<_> = part.players.iter().map(|&index| field[index]).collect();
        let title = name.title().unwrap_or_default();
        let length = rounds.optional_number(1..=limits::ROUNDS).flatten().or(form.rounds.get());
        let chosen = format.get().or(form.format.get()).unwrap_or(Format::Swiss);
        let mut settings = section_settings(title.clone(), chosen, members.len(), length);
        (settings.schools.apart, settings.schools.word) =
            (form.apart.get(), form.word.get().unwrap_or_default());

        let mut trial = Tournament::new(settings.clone());
        let newcomers = members.iter().map(|member| Newcomer::new(member.person(), None)).collect();
        if let Err(refusal) = trial.add_players(newcomers, MissedRounds::NoPoints) {
            name.reject(refusal.words(&Names::default()));
        } else if let Err(refusal) = taken.admit(&title, members.len()) {
            name.reject(refusal.words());
        }
        let mut size = count(members.len(), "player");
        if trial.rules().length != Length::Open && members.len() > 1 {
            size += &format!(" · {}", count(trial.planned_rounds(), "round"));
        }
        let is_sound = name.error().is_none() && rounds.error().is_none();
        let section = is_sound
            .then(|| NewSection { settings, members: members.iter().map(|it| it.id).collect() });
        let players: Vec<_> =
            by_name(members.into_iter()).into_iter().map(|(name, _)| name).collect();
        Self { name, format, rounds, size, players: players.join(", "), section }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/set_up.html")]
struct SetUpTemplate {
    form: SetUpForm,
    base: paths::Group,
    group: String,
    members: Vec<(String, Member)>,
    chooser: Chooser,
    bases: Vec<Basis>,
    labels: Vec<String>,
    years: Vec<String>,
    has_schools: bool,
    rows: Vec<Row>,
    fingerprint: u64,
}

async fn preview(context: &GroupPage, mut form: SetUpForm) -> Result<SetUpTemplate, PageError> {
    let GroupPage { app, keeper, group, base, .. } = context;
    let ledger = if group.journal.ratings.is_on { Some(app.ledger(keeper).await?) } else { None };
    let ratings =
        ledger.as_ref().map(|ledger| ledger.ratings()).filter(|ratings| !ratings.is_empty());
    if ratings.is_some() {
        form.seeding.fill(group.journal.ratings.seeding);
    }
    let strength = |member: &Member| group.strength_of(member, form.seeding.get(), ratings);
    let playing: Vec<_> =
        group.current_members().filter(|member| form.member.holds(member.id)).collect();
    let field: Vec<_> = playing
        .iter()
        .map(|it| Candidate { details: &it.details, strength: strength(it) })
        .collect();
    form.split.fill_usual(&field);
    form.rounds.optional_number(1..=limits::ROUNDS);
    let mut parts = form.split.read().map(|split| split.parts(&field)).unwrap_or_default();
    if parts.len() > limits::SECTIONS {
        form.seen.reject(EventRefusal::TooManySections.words());
        parts.clear();
    } else if playing.is_empty() {
        form.seen
            .reject("Nobody is taking part. Tick the players below, or add some to the roster.");
        parts.clear();
    }
    let mut taken = NewSections::default();
    Ok(SetUpTemplate {
        base: base.clone(),
        group: group.name.clone(),
        members: to_choose_from(group),
        chooser: Chooser::of_members(group.current_members()),
        bases: Basis::VARIANTS.iter().copied().filter(|basis| basis.suits(&field)).collect(),
        labels: split::labels(&field),
        years: split::years(&field).iter().map(ToString::to_string).collect(),
        has_schools: Basis::School.suits(&field),
        rows: parts.iter().map(|part| Row::new(&form, part, &playing, &mut taken)).collect(),
        fingerprint: fingerprint(parts.iter().map(|part| &part.scope).collect::<Vec<_>>()),
        form,
    })
}

async fn open(context: GroupPage) -> Result<SetUpTemplate, PageError> {
    let mut form = SetUpForm::default();
    form.id.fill(new_id::<EventId>());
    form.name.fill(&context.group.name);
    form.member.fill_all(context.group.current_members().map(|member| member.id));
    form.format.fill(Format::Swiss);
    form.word.fill(SchoolWord::School);
    if context.group.current_members().any(|member| member.details.school.is_some()) {
        form.apart.fill(Strength::IfPossible);
    }
    preview(&context, form).await
}

async fn create(context: GroupPage, Form(form): Form<SetUpForm>) -> Page {
    let (id, only_looks) =
        (form.id.require()?, form.update.is_sent() || form.split.choose.is_sent());
    let mut page = preview(&context, form).await?;
    if only_looks {
        return Ok(page.into_response());
    }
    if page.form.is_settled() && page.form.seen.get() != Some(page.fingerprint) {
        page.form.seen.reject(
            "These are not the sections that you last saw. Check them, then create the event.",
        );
    }
    let is_sound = page.rows.iter().all(|row| row.section.is_some()) && !page.rows.is_empty();
    let Some(name) = page.form.name.title().filter(|_| is_sound && page.form.is_settled()) else {
        return Ok(shown_again(page));
    };
    let SetUpTemplate { form, rows, has_schools, .. } = page;
    let word = form.word.get().unwrap_or_default();
    let sections: Vec<_> = rows.into_iter().filter_map(|row| row.section).collect();
    let has_individuals = sections.iter().any(|it| !it.settings.play.format().has_teams());
    let new = NewEvent {
        id,
        name,
        sections,
        trophy: (has_schools && has_individuals && !form.split.by.holds(Basis::School))
            .then(|| format!("{} trophy", word.name())),
        seeding: form.seeding.get(),
    };
    let created = context.app.create_event(&context.keeper, new).await;
    // The usual notice would link to the event's desk, which does not exist yet.
    if let Err(app::Error::EventRefused { refusal, .. }) = created {
        let again = Action::link("Set up the event again", context.base.new_event());
        return Err(PageError::Refused(Notice::new(refusal.words()).action(again).into()));
    }
    created?;
    redirect(paths::event(id))
}
