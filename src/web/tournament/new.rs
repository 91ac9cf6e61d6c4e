//! Setting up a tournament.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, response::IntoResponse, routing::get};

use super::{
    drop_in_settings::{Matching, MeasureKind},
    settings::{Acceleration, SetUpFields},
    timing::TimingFields,
};
use crate::{
    app::{Account, App, GroupChoice, GroupSummary, NewTournament, new_id},
    chess::{Color, GroupId, MemberId, TournamentId, limits},
    group::{Arrivals, Group, Member},
    pairing::swiss::System,
    tournament::{DropInSettings, Format, PlayOptions, PlaySetup, Settings, SwissSettings},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{self, Field, Form, Query, form, shown_again},
        group::by_name,
        name_entry,
        name_entry::ArrivalFields,
        paths,
        views::sort_by_name,
    },
};

/// The routes for setting up a tournament.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::NEW_TOURNAMENT, get(page).post(create))
}

form! {
    /// A new tournament. A link from the planner or from a group fills in part of it.
    pub struct NewTournamentForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<TournamentId>,
        group: Field<GroupId>,
        new_group: Field,
        set_up: SetUpFields,
        arrivals: ArrivalFields,
    }
}

impl NewTournamentForm {
    /// Only the fields that the planner's link fills in.
    fn planned(&self) -> Self {
        let (mut form, SetUpFields { format, rounds, drop_in, timing, .. }) =
            (Self::default(), self.set_up.clone());
        form.set_up.timing =
            TimingFields { timetable_boards: TimingFields::timetable_boards(), ..timing };
        form.set_up.timing.timetable_boards.fill_text(drop_in.boards.text());
        (form.set_up.format, form.set_up.rounds) = (format, rounds);
        (form.set_up.drop_in.boards, form.set_up.drop_in.day_ends) =
            (drop_in.boards, drop_in.day_ends);
        form
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/new.html")]
struct NewTemplate {
    form: NewTournamentForm,
    /// The group's name, and its current members by name.
    roster: Option<(String, Vec<(String, Member)>)>,
    /// Offered when the tournament is not yet linked to one.
    groups: Vec<GroupSummary>,
}

impl NewTemplate {
    /// This page for a group, keeping what a plan has filled in.
    fn link_for(&self, group: &GroupSummary) -> String {
        let mut form = self.form.planned();
        form.group.fill(group.id);
        form::link(paths::NEW_TOURNAMENT, &form)
    }
}

async fn linked_group(
    app: &App,
    account: &Account,
    form: &NewTournamentForm,
) -> Result<Option<(GroupId, Group)>, PageError> {
    let Some(id) = form.group.get() else { return Ok(None) };
    let keeper = app.group_keeper(account.clone(), id).await?;
    Ok(Some((id, app.group(&keeper).await?)))
}

async fn new_page(
    app: &App,
    account: &Account,
    group: Option<&Group>,
    mut form: NewTournamentForm,
) -> Result<NewTemplate, PageError> {
    let roster = group.map(|group| (group.name.clone(), by_name(group.current_members())));
    let mut groups = app.groups(account).await?;
    sort_by_name(&mut groups, |group| &group.name);
    form.set_up.drop_in.fill(DropInSettings::default());
    Ok(NewTemplate { form, roster, groups })
}

async fn page(
    State(app): State<App>,
    account: Account,
    Query(query): Query<NewTournamentForm>,
) -> Page {
    let group = linked_group(&app, &account, &query).await?;
    let mut form = query.planned();
    form.id.fill(new_id::<TournamentId>());
    form.set_up.name.fill_text(app.now().date().strftime("%B %Y tournament"));
    form.set_up.format.fill(Format::Swiss);
    form.set_up.system.fill(System::Dutch);
    form.set_up.acceleration.fill(Acceleration::None);
    form.arrivals.fill_usual();
    if let Some((id, group)) = &group {
        form.group.fill(id);
        form.arrivals.member.fill_all(group.current_members().map(|member| member.id));
    }
    let group = group.as_ref().map(|(_, group)| group);
    Ok(new_page(&app, &account, group, form).await?.into_response())
}

async fn create(
    State(app): State<App>,
    account: Account,
    Form(mut form): Form<NewTournamentForm>,
) -> Page {
    let linked = linked_group(&app, &account, &form).await?;
    let id = form.id.require()?;
    match read(&mut form, id, linked.as_ref())? {
        Some(new) => {
            app.create_tournament(&account, new).await?;
            redirect(paths::tournament(id))
        }
        None => {
            let group = linked.as_ref().map(|(_, group)| group);
            Ok(shown_again(new_page(&app, &account, group, form).await?))
        }
    }
}

fn read(
    form: &mut NewTournamentForm,
    id: TournamentId,
    linked: Option<&(GroupId, Group)>,
) -> Result<Option<NewTournament>, PageError> {
    let format: Format = form.set_up.format.require()?;
    let members: Vec<MemberId> = form.arrivals.member.list();
    let on_roster = linked.into_iter().flat_map(|(_, group)| &group.members);
    let ticked: Vec<_> = on_roster.filter(|m| members.contains(&m.id)).map(|m| &m.name).collect();
    let (people, scale) = name_entry::people(
        &mut form.arrivals.names,
        &mut form.arrivals.questions,
        &ticked,
        linked.and_then(|(_, group)| group.scale),
    );
    let field = ticked.len() + people.len();
    let (rules, usual_swiss) = (format.rules(), SwissSettings::for_field(field));
    let rounds = if rules.has_register {
        form.set_up.rounds.optional_number(1..=limits::ROUNDS)
    } else {
        Some(None)
    };
    let group = match linked {
        Some((id, _)) => Some(GroupChoice::Existing(*id)),
        None if form.new_group.is_blank() => Some(GroupChoice::None),
        None => form.new_group.title().map(GroupChoice::New),
    };
    let timing = if rules.has_timetable {
        form.set_up.timing.require_start();
        form.set_up.timing.read()
    } else {
        Some(None)
    };
    let usual = DropInSettings::default();
    let drop_in = if rules.has_queue() { form.set_up.drop_in.read(usual) } else { Some(usual) };
    let (Some(name), Some(rounds), Some(group), Some(drop_in), Some(timing)) =
        (form.set_up.name.title(), rounds, group, drop_in, timing)
    else {
        return Ok(None);
    };
    let by_lot = || if fastrand::bool() { Color::White } else { Color::Black };
    let swiss = SwissSettings {
        rounds: rounds.unwrap_or(usual_swiss.rounds),
        system: form.set_up.system.get().unwrap_or_default(),
        is_accelerated: form.set_up.acceleration.holds(Acceleration::Baku),
        ..usual_swiss
    };
    let play = PlaySetup::new(format, PlayOptions { swiss, drop_in });
    let settings = Settings {
        timing,
        ..Settings::new(name, play, form.set_up.color.get().unwrap_or_else(by_lot))
    };
    let join_group = linked.is_none() || form.arrivals.join.is_sent();
    let arrivals = Arrivals { members, people, scale, join_group, ..Arrivals::default() };
    Ok(form.is_settled().then_some(NewTournament { id, settings, group, arrivals }))
}
