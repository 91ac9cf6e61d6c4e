//! Setting up a tournament.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, response::IntoResponse, routing::get};

use super::{drop_in_settings, timing};
use crate::{
    app,
    app::{Account, App, Arrivals, GroupChoice, GroupSummary, NewTournament},
    chess::{Color, GroupId, MemberId, TournamentId, limits},
    group::{Group, Member},
    pairing::swiss::System,
    tournament::{Course, DropInSettings, Format, Settings, suggested_rounds},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, Query, code, shown_again},
        group::by_name,
        name_entry, paths,
        views::sort_by_name,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route(paths::NEW_TOURNAMENT, get(page).post(create))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/new.html")]
struct NewTemplate {
    form: Form,
    /// The group's name, and its current members by name.
    roster: Option<(String, Vec<(String, Member)>)>,
    /// Offered when the tournament is not yet linked to one.
    groups: Vec<GroupSummary>,
}

impl NewTemplate {
    /// This page for a group, keeping what a plan has filled in.
    fn link_for(&self, group: &GroupSummary) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(
            timing::from_plan(&self.form).fields().filter(|(_, value)| !value.is_empty()),
        );
        format!(
            "{}?{}",
            paths::NEW_TOURNAMENT,
            query.append_pair("group", &group.id.to_string()).finish()
        )
    }
}

async fn linked_group(
    app: &App,
    account: &Account,
    form: &Form,
) -> Result<Option<(GroupId, Group)>, PageError> {
    let Some(id) = form.get("group") else { return Ok(None) };
    let keeper = app.group_keeper(account.clone(), id).await?;
    Ok(Some((id, app.group(&keeper).await?)))
}

async fn new_page(
    app: &App,
    account: &Account,
    group: Option<&Group>,
    form: Form,
) -> Result<NewTemplate, PageError> {
    let roster = group.map(|group| (group.name.clone(), by_name(group.current_members())));
    let mut groups = app.groups(account).await?;
    sort_by_name(&mut groups, |group| &group.name);
    let form = form.over(drop_in_settings::filled(Form::default(), DropInSettings::default()));
    Ok(NewTemplate { form, roster, groups })
}

async fn page(State(app): State<App>, account: Account, Query(query): Query) -> Page {
    let group = linked_group(&app, &account, &query).await?;
    let mut form = Form::default()
        .with("id", TournamentId::new_v4())
        .with("name", app::today().strftime("%B %Y tournament"))
        .with("format", code(Format::Swiss))
        .with("system", code(System::Dutch))
        .with("acceleration", "none")
        .with("color", "")
        .with("join", "yes");
    form = timing::from_plan(&query).over(form);
    if let Some((id, group)) = &group {
        form = group
            .current_members()
            .fold(form.with("group", id), |form, member| form.with("member", member.id));
    }
    let group = group.as_ref().map(|(_, group)| group);
    Ok(new_page(&app, &account, group, form).await?.into_response())
}

async fn create(State(app): State<App>, account: Account, mut form: Form) -> Page {
    let linked = linked_group(&app, &account, &form).await?;
    let id = form.require("id")?;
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
    form: &mut Form,
    id: TournamentId,
    linked: Option<&(GroupId, Group)>,
) -> Result<Option<NewTournament>, PageError> {
    let format: Format = form.require_choice("format")?;
    let members: Vec<MemberId> = form.list("member");
    let on_roster = linked.into_iter().flat_map(|(_, group)| &group.members);
    let ticked: Vec<_> = on_roster.filter(|m| members.contains(&m.id)).map(|m| &m.name).collect();
    let (people, scale) =
        name_entry::people(form, &ticked, linked.and_then(|(_, group)| group.scale));
    let field = ticked.len() + people.len();
    let rounds = match form.text("rounds").trim() {
        _ if format.course() != Course::Swiss => Some(suggested_rounds(field)),
        "" if field < 2 => Some(suggested_rounds(USUAL_CLASS)),
        "" => Some(suggested_rounds(field)),
        _ => form.number("rounds", 1..=limits::ROUNDS),
    };
    let group = match linked {
        Some((id, _)) => Some(GroupChoice::Existing(*id)),
        None if form.text("new-group").trim().is_empty() => Some(GroupChoice::None),
        None => form.title("new-group").map(GroupChoice::New),
    };
    let is_drop_in = format.course() == Course::Queue;
    let timing = if is_drop_in { Some(None) } else { timing::read(form) };
    let usual = DropInSettings::default();
    let drop_in = if is_drop_in { drop_in_settings::read(form, usual) } else { Some(usual) };
    let (Some(name), Some(rounds), Some(group), Some(drop_in), Some(timing)) =
        (form.title("name"), rounds, group, drop_in, timing)
    else {
        return Ok(None);
    };
    let by_lot = || if fastrand::bool() { Color::White } else { Color::Black };
    let settings = Settings::new(name, format, rounds, form.choice("color").unwrap_or_else(by_lot));
    let (system, is_accelerated) =
        (form.choice("system").unwrap_or_default(), form.is("acceleration", "baku"));
    let settings = Settings { system, is_accelerated, drop_in, timing, ..settings };
    let join_group = linked.is_none() || form.has("join");
    let arrivals = Arrivals { members, people, scale, join_group, ..Arrivals::default() };
    Ok(form.is_settled().then_some(NewTournament { id, settings, group, arrivals }))
}

/// The field to suggest rounds for when the players are still to come.
const USUAL_CLASS: usize = 28;
