//! Setting up a tournament.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, response::IntoResponse, routing::get};
use jiff::civil::Date;
use strum::VariantArray;

use super::{
    drop_in_settings::{Matching, MeasureKind},
    occasion::Occasion,
    settings::{Acceleration, SetUpFields},
    timing::TimingFields,
};
use crate::{
    app::{Account, App, GroupChoice, NewTournament, Summary, new_id},
    chess::{Color, GroupId, TournamentId, limits},
    group::{Arrivals, Destination, Group, Member, Seeding},
    pairing::swiss::System,
    tournament::{
        DropInSettings, Format, PlayOptions, PlaySetup, Settings, SwissSettings, TeamSettings,
    },
    web::{
        Site, buttons,
        chooser::Chooser,
        error::{Page, PageError, redirect},
        form::{self, EnumField, Field, Query, form, shown_again},
        group::to_choose_from,
        list_entry::{ListPost, Listed},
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
        /// What the settings were filled in for.
        occasion: EnumField<Occasion>,
        /// The tournament that "Same as last time" copies.
        last: Field<TournamentId>,
        /// Asks for the form again, filled in for another occasion.
        choose: EnumField<Occasion>,
        seeding: EnumField<Seeding>,
        /// Asks for the form again, with this group's roster.
        use_roster: Field<GroupId>,
    }
}

impl NewTournamentForm {
    /// The address of set-up for a group.
    pub fn link_for(group: GroupId) -> String {
        Self::group().link(paths::NEW_TOURNAMENT, group)
    }

    /// The address of set-up with the group and the settings of an earlier tournament.
    pub fn link_like(last: &Summary) -> String {
        let mut form = Self::default();
        form.occasion.fill(Occasion::Again);
        if let Some((group, _)) = &last.group {
            form.group.fill(group);
        }
        form::link(paths::NEW_TOURNAMENT, &form)
    }

    /// Fills in the settings that were not sent, to suit the occasion or else like `last`.
    fn fill_for(&mut self, occasion: Occasion, last: Option<&Summary>, today: Date) {
        let (usual, is_planned) = (occasion.settings(today), self.set_up.format.is_sent());
        let settings = last.map_or(&usual, |last| &last.settings);
        let PlayOptions { swiss, drop_in, teams, .. } = settings.play.options();
        self.set_up.teams.fill(teams);
        self.occasion.fill(occasion);
        self.set_up.name.fill(&usual.name);
        self.set_up.format.fill(settings.play.format());
        self.set_up.system.fill(swiss.system);
        self.set_up.acceleration.fill(Acceleration::of(swiss));
        self.set_up.drop_in.fill(drop_in);
        // A plan brings its own timetable, or none.
        if settings.timing.is_some() && !is_planned {
            self.set_up.timing.fill(settings.timing);
        }
        if let Some(last) = last {
            self.last.fill(last.version.id);
            if settings.play.format().rules().has_chosen_length() {
                self.set_up.rounds.fill(settings.play.chosen_rounds());
            }
        }
    }

    /// Forgets the settings, and keeps the players, and a name or a number of rounds that was typed.
    fn forget_settings(&mut self, today: Date) {
        let usual = self.occasion.get().unwrap_or_default().settings(today).name;
        let SetUpFields { name, rounds, .. } = std::mem::take(&mut self.set_up);
        if !rounds.is_blank() && !self.occasion.holds(Occasion::Again) {
            self.set_up.rounds = rounds;
        }
        if name.text() != usual {
            self.set_up.name = name;
        }
        (self.occasion, self.last) = (Self::occasion(), Self::last());
    }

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
    groups: Vec<(GroupId, String)>,
    /// The name of the tournament that "Same as last time" copies, if there is one.
    last: Option<String>,
}

impl NewTemplate {
    fn chooser(&self) -> Chooser {
        Chooser::of_members(self.roster.iter().flat_map(|(_, all)| all).map(|(_, member)| member))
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
    let roster = group.map(|group| (group.name.clone(), to_choose_from(group)));
    let mut offered = app.starting_points(account, form.group.get()).await?;
    sort_by_name(&mut offered.groups, |(_, name)| name);
    let chosen = form.choose.get().or(form.occasion.get());
    let occasion = chosen.filter(|&chosen| chosen != Occasion::Again || offered.last.is_some());
    if form.set_up.name.is_sent() && form.choose.is_blank() {
        form.set_up.drop_in.fill(DropInSettings::default());
        form.set_up.teams.fill(TeamSettings::default());
    } else {
        let earlier = match occasion {
            Some(Occasion::Again) => app.tournaments(account, form.group.get()).await?,
            _ => Vec::new(),
        };
        let last = Summary::last_set_up(earlier.iter());
        form.fill_for(occasion.unwrap_or_default(), last, app.now().date());
    }
    if let Some(options) = group.map(|group| group.journal.ratings).filter(|it| it.is_on) {
        let keeper = app.group_keeper(account.clone(), form.group.require()?).await?;
        // The page offers the choice only once there are ratings to go by.
        if !app.ledger(&keeper).await?.ratings().is_empty() {
            form.seeding.fill(options.seeding);
        }
    }
    Ok(NewTemplate { form, roster, groups: offered.groups, last: offered.last })
}

async fn page(
    State(app): State<App>,
    account: Account,
    Query(query): Query<NewTournamentForm>,
) -> Page {
    let group = linked_group(&app, &account, &query).await?;
    let mut form = query.planned();
    form.id.fill(new_id::<TournamentId>());
    form.occasion = query.occasion.clone();
    if form.set_up.format.is_sent() {
        let has_queue = form.set_up.format.get().is_some_and(|it| it.rules().has_queue());
        form.occasion.fill(if has_queue { Occasion::Camp } else { Occasion::Day });
    }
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
    ListPost { mut form, list }: ListPost<NewTournamentForm>,
) -> Page {
    if let Some(group) = form.use_roster.get() {
        form.group = NewTournamentForm::group();
        form.group.fill(group);
    }
    let linked = linked_group(&app, &account, &form).await?;
    let id = form.id.require()?;
    let group = linked.as_ref().map(|(_, group)| group);
    if form.use_roster.is_sent() || form.choose.is_sent() {
        if let Some(group) = group.filter(|_| form.use_roster.is_sent()) {
            form.arrivals.member.fill_all(group.current_members().map(|member| member.id));
            form.arrivals.fill_usual();
        }
        // "Same as last time" is another tournament once there is a group.
        if form.use_roster.is_sent() && form.occasion.holds(Occasion::Again) {
            form.choose.fill(Occasion::Again);
        } else if form.choose.get() == form.occasion.get() {
            form.choose = NewTournamentForm::choose();
        }
        if form.choose.is_sent() {
            form.forget_settings(app.now().date());
        }
        list.keep_file(&mut form.arrivals);
        return Ok(new_page(&app, &account, group, form).await?.into_response());
    }
    let destination = Destination::tournament(None, group, &form.arrivals.member.list());
    let listed = list.read(&app, &mut form.arrivals, destination).await?;
    let arrivals = if let Listed::Ready(arrivals) = &listed { Some(arrivals) } else { None };
    match (read(&mut form, id, linked.as_ref(), arrivals.cloned().unwrap_or_default())?, listed) {
        (Some(mut new), Listed::Ready(_)) => {
            if let Some(last) = form.last.get() {
                let earlier = app.tournaments(&account, None).await?;
                if let Some(last) = earlier.iter().find(|summary| summary.version.id == last) {
                    let own = last.group.as_ref().map(|(group, _)| *group);
                    let is_same_group = own.is_some() && own == form.group.get();
                    new.settings = new.settings.like(&last.settings, is_same_group);
                }
            }
            app.create_tournament(&account, new).await?;
            redirect(paths::tournament(id))
        }
        (Some(new), Listed::Preview(preview)) => {
            Ok(preview.page(&new.settings.name, paths::NEW_TOURNAMENT, &form))
        }
        _ => Ok(shown_again(new_page(&app, &account, group, form).await?)),
    }
}

fn read(
    form: &mut NewTournamentForm,
    id: TournamentId,
    linked: Option<&(GroupId, Group)>,
    mut arrivals: Arrivals,
) -> Result<Option<NewTournament>, PageError> {
    let format: Format = form.set_up.format.require()?;
    let (rules, usual_teams) = (format.rules(), TeamSettings::default());
    let teams =
        if rules.has_teams { form.set_up.teams.read(usual_teams) } else { Some(usual_teams) };

    let rounds = if rules.has_chosen_length() {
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
    let (Some(name), Some(rounds), Some(group), Some(drop_in), Some(timing), Some(teams)) =
        (form.set_up.name.title(), rounds, group, drop_in, timing, teams)
    else {
        return Ok(None);
    };
    let by_lot = || if fastrand::bool() { Color::White } else { Color::Black };
    let swiss = SwissSettings {
        system: form.set_up.system.get().unwrap_or_default(),
        is_accelerated: form.set_up.acceleration.holds(Acceleration::Baku),
        ..SwissSettings::default()
    };
    let play =
        PlaySetup::new(format, PlayOptions { swiss, drop_in, teams, ..PlayOptions::default() });
    let play = play.with_rounds(rounds.unwrap_or(play.usual_rounds(arrivals.size())));
    let settings = Settings {
        timing,
        ..Settings::new(name, play, form.set_up.color.get().unwrap_or_else(by_lot))
    };
    arrivals.join_group |= linked.is_none();
    let seeding = form.seeding.get();
    Ok(form.is_settled().then_some(NewTournament { id, settings, group, arrivals, seeding }))
}
