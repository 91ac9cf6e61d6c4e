//! The Settings tab.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::StatusCode,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage},
    drop_in_settings::{DropInFields, Matching, MeasureKind},
    teams::fields::{BOARD_COLORS, TeamFields},
    timing::TimingFields,
};
use crate::{
    app::{self, Account, App, BIN_DAYS},
    chess::{Color, Points, Scale, Scoring, ScoringFault, limits, teams::Unit},
    pairing::swiss::{System, teams::Preferences},
    patch::{ByField, Changed},
    standings::{TieBreak, teams::TieBreak as TeamTieBreak},
    tournament::{
        Format, KeizerSettings, Names, PlayOptions, PlaySettings, PlaySetup, Refusal, Settings,
        SwissSettings, Tournament, most_safe_rounds, play::Unpair,
    },
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{self, EnumField, Field, Flag, Form, Query, Questions, Yes, form, shown_again},
        group::new::NewGroupForm,
        name_entry, paths,
        paths::Param,
    },
};

const MAX_TIE_BREAKS: usize = 8;

/// Each ready-made scoring's form value, label and points.
const SCORINGS: [(&str, &str, Scoring); 3] = [
    ("standard", "1 for a win, ½ for a draw, 0 for a loss", Scoring::STANDARD),
    ("football", "3 for a win, 1 for a draw, 0 for a loss", whole(3, 1, 0)),
    ("ukcc", "UK Chess Challenge: 3, 2 and 1, with 0 for an absence", whole(3, 2, 1)),
];

const fn whole(win: u32, draw: u32, loss: u32) -> Scoring {
    Scoring::new(
        Points::from_tenths(win * 10),
        Points::from_tenths(draw * 10),
        Points::from_tenths(loss * 10),
    )
}

/// The routes for the Settings tab.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.settings(), get(open).post(save))
        .route(&tournament_path.delete(), post(delete))
}

/// Whether a Swiss is accelerated.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Acceleration {
    None,
    Baku,
}

impl Acceleration {
    /// What the settings have.
    pub fn of(swiss: SwissSettings) -> Self {
        if swiss.is_accelerated { Self::Baku } else { Self::None }
    }
}

form! {
    /// What is chosen both at set-up and under Settings.
    pub struct SetUpFields {
        name: Field,
        format: EnumField<Format>,
        rounds: Field<usize>,
        system: EnumField<System>,
        acceleration: EnumField<Acceleration>,
        color: EnumField<Color>,
        drop_in: DropInFields,
        timing: TimingFields,
        teams: TeamFields,
    }

    /// The whole Settings tab.
    struct SettingsForm {
        set_up: SetUpFields,
        half_point_absences: Field<usize>,
        rematch_gap: Field<usize>,
        excused_limit: Field<usize>,
        /// One of [`SCORINGS`], or else the four that follow count.
        scoring: Field,
        win: Field<Points>,
        draw: Field<Points>,
        loss: Field<Points>,
        absent: Field<Points>,
        bye: Field<Points>,
        tie_break: Field<TieBreak>,
        team_tie_break: Field<TeamTieBreak>,
        scale: EnumField<Scale>,
        questions: Questions,
    }

    /// Says that the settings have just been saved.
    struct SavedQuery { saved: Flag }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/settings.html")]
struct SettingsTemplate {
    frame: Frame,
    form: SettingsForm,
    /// The chosen codes, then a blank or two.
    tie_breaks: Vec<String>,
    team_tie_breaks: Vec<String>,
    /// Those on offer, with any other that a file brought.
    team_choices: Vec<TeamTieBreak>,
    shown: String,
    play: PlaySettings,
    /// Why what was sent could not be saved.
    refusal: Option<String>,
    is_saved: bool,
    rounds_paired: usize,
    finished: bool,
    /// The most rounds that the field is sure to manage, if more are planned.
    safe_rounds: Option<usize>,
}

/// Fills in the fields that were not sent.
fn filled(mut form: SettingsForm, settings: &Settings) -> SettingsForm {
    let (scoring, PlayOptions { swiss, drop_in, keizer, teams }) =
        (settings.scoring, settings.play.options());
    let with_usual_bye = Scoring { pairing_bye: scoring.win, ..scoring };
    let preset = SCORINGS.iter().find(|(_, _, preset)| *preset == with_usual_bye);
    let bye = if scoring == with_usual_bye { String::new() } else { scoring.pairing_bye.decimal() };
    form.set_up.name.fill(&settings.name);
    form.set_up.format.fill(settings.play.format());
    form.set_up.rounds.fill(settings.play.chosen_rounds());
    form.set_up.teams.fill(teams);
    form.set_up.system.fill(swiss.system);
    form.set_up.acceleration.fill(Acceleration::of(swiss));
    form.set_up.color.fill(settings.initial_color);
    form.set_up.drop_in.fill(drop_in);
    form.set_up.timing.fill(settings.timing);
    form.half_point_absences.fill(swiss.half_point_absences);
    form.rematch_gap.fill(keizer.gap);
    form.excused_limit.fill(keizer.excused_limit);
    form.scoring.fill(preset.map_or("custom", |(value, ..)| value));
    form.win.fill_text(scoring.win.decimal());
    form.draw.fill_text(scoring.draw.decimal());
    form.loss.fill_text(scoring.loss.decimal());
    form.absent.fill_text(scoring.zero_point_bye.decimal());
    form.bye.fill_text(bye);
    form.scale.fill_optional(settings.scale);
    form.tie_break.fill_all(settings.tie_breaks.iter().copied());
    form.team_tie_break.fill_all(settings.team_tie_breaks.iter().copied());
    form
}

fn page(context: &TournamentPage, form: SettingsForm) -> SettingsTemplate {
    let tournament = context.tournament();
    let (tie_breaks, team_tie_breaks) =
        (with_blanks(&form.tie_break), with_blanks(&form.team_tie_break));
    let others = tournament
        .settings()
        .team_tie_breaks
        .iter()
        .copied()
        .filter(|own| TeamTieBreak::offered().all(|offered| offered != *own));
    SettingsTemplate {
        frame: context
            .frame(&context.view(), Tab::Settings, context.base.settings())
            .without_refresh(),
        form,
        tie_breaks,
        team_tie_breaks,
        team_choices: TeamTieBreak::offered().chain(others).collect(),
        shown: form::shown(&filled(SettingsForm::default(), tournament.settings())),
        play: *tournament.settings().play.current(),
        refusal: None,
        is_saved: false,
        rounds_paired: tournament.rounds().len(),
        finished: tournament.status().finished,
        safe_rounds: (tournament.swiss().is_some_and(|swiss| swiss.has_too_many_rounds()))
            .then(|| most_safe_rounds(tournament.active_players().count())),
    }
}

fn with_blanks<T>(field: &Field<T>) -> Vec<String> {
    let mut codes: Vec<_> = field.texts().filter(|it| !it.is_empty()).map(str::to_owned).collect();
    codes.resize((codes.len() + 2).min(MAX_TIE_BREAKS), String::new());
    codes
}

async fn open(context: TournamentPage, Query(query): Query<SavedQuery>) -> SettingsTemplate {
    SettingsTemplate {
        is_saved: query.saved.is_sent(),
        ..page(&context, filled(SettingsForm::default(), context.tournament().settings()))
    }
}

async fn save(context: TournamentPage, Form(mut form): Form<SettingsForm>) -> Page {
    let tournament = context.tournament();
    if tournament.settings().timing.is_none() {
        form.set_up.timing.require_start();
    }
    let mut form = filled(form, tournament.settings());
    let fewest_rounds =
        if tournament.rules().has_chosen_length() { tournament.rounds().len() } else { 0 };
    let settings = read(&mut form, tournament.settings(), fewest_rounds);
    let new_scale = form.scale.get().filter(|&scale| Some(scale) != tournament.settings().scale);
    let typed: Vec<_> = tournament.entries().values().filter_map(|entry| entry.rating).collect();
    let converts = name_entry::wants_conversion(&mut form.questions, typed, new_scale);
    let Some(settings) = settings.filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form)));
    };
    let change = |t: &mut Tournament| {
        let edit = Changed { before: tournament.settings().clone(), after: settings };
        let action = t.edit_settings(|settings| settings.adopt(edit))?;
        if converts {
            t.convert_ratings();
        }
        Ok(action)
    };
    match context.app.change(&context.arbiter, change).await {
        Err(app::Error::Refused(refused)) => {
            let refusal = Some(refused.refusal.words(&refused.names));
            Ok((StatusCode::CONFLICT, SettingsTemplate { refusal, ..page(&context, form) })
                .into_response())
        }
        outcome => {
            outcome?;
            redirect(SavedQuery::saved().link(context.base.settings(), Yes))
        }
    }
}

fn read(form: &mut SettingsForm, old: &Settings, rounds_paired: usize) -> Option<Settings> {
    let (name, options) = (form.set_up.name.title(), old.play.options());
    let rounds = form.set_up.rounds.number(1..=limits::ROUNDS).and_then(|rounds| {
        let cause = || Refusal::RoundsAlreadyPaired(rounds_paired).words(&Names::default());
        form.set_up.rounds.check((rounds >= rounds_paired).then_some(rounds).ok_or_else(cause))
    });
    let half_point_absences = form.half_point_absences.number(0..=limits::ROUNDS);
    let [gap, excused_limit] = [&mut form.rematch_gap, &mut form.excused_limit]
        .map(|field| field.number(0..=limits::ROUNDS));
    let scoring = read_scoring(form, old.scoring);
    let (drop_in, timing) = (form.set_up.drop_in.read(options.drop_in), form.set_up.timing.read());
    let mut tie_breaks: Vec<TieBreak> = form.tie_break.list();
    tie_breaks.truncate(MAX_TIE_BREAKS);
    tie_breaks.dedup();
    let mut team_tie_breaks: Vec<TeamTieBreak> = form.team_tie_break.list();
    team_tie_breaks.truncate(TeamTieBreak::MAX_CHOSEN);
    team_tie_breaks.dedup();
    let teams = form.set_up.teams.read(options.teams)?;
    let swiss = SwissSettings {
        rounds: options.swiss.rounds,
        system: form.set_up.system.get().unwrap_or(options.swiss.system),
        is_accelerated: form.set_up.acceleration.holds(Acceleration::Baku),
        half_point_absences: half_point_absences?,
    };
    let keizer = KeizerSettings { gap: gap?, excused_limit: excused_limit? };
    let format = form.set_up.format.get().unwrap_or(old.play.format());
    Some(Settings {
        name: name?,
        play: PlaySetup::new(format, PlayOptions { swiss, drop_in: drop_in?, keizer, teams })
            .with_rounds(rounds?),
        team_tie_breaks,
        scale: form.scale.get().or(old.scale),
        scoring: scoring?,
        tie_breaks,
        initial_color: form.set_up.color.get().unwrap_or(old.initial_color),

        timing: timing?,
        ..old.clone()
    })
}

/// Points that came from a file may break the rules, so only changes are checked.
fn read_scoring(form: &mut SettingsForm, old: Scoring) -> Option<Scoring> {
    let preset = SCORINGS.iter().find(|(value, ..)| form.scoring.holds(value));
    let scoring = match preset {
        Some((_, _, preset)) => *preset,
        None => read_custom_scoring(form, old)?,
    };
    let bye = if form.bye.is_blank() {
        scoring.win
    } else {
        read_points(&mut form.bye, old.pairing_bye)?
    };
    let scoring = Scoring { pairing_bye: bye, ..scoring };
    match scoring.check() {
        Err(_) if scoring == old => {}
        Err(fault @ ScoringFault::AbsenceAboveDraw) => form.absent.reject(fault),
        Err(fault @ ScoringFault::TooLarge) if scoring.win <= ScoringFault::MAX_POINTS => {
            form.bye.reject(fault)
        }
        Err(fault) => reject_results(fault, &mut form.win, &mut form.draw),
        Ok(()) => {}
    }
    Some(scoring)
}

fn read_custom_scoring(form: &mut SettingsForm, old: Scoring) -> Option<Scoring> {
    let win = read_points(&mut form.win, old.win);
    let draw = read_points(&mut form.draw, old.draw);
    let loss = read_points(&mut form.loss, old.loss);
    let absent = read_points(&mut form.absent, old.zero_point_bye)?;
    let forfeit_loss = if absent == old.zero_point_bye { old.forfeit_loss } else { absent };
    Some(Scoring { forfeit_loss, zero_point_bye: absent, ..Scoring::new(win?, draw?, loss?) })
}

/// Puts a fault in the points for a win, a draw and a loss beside the field that it concerns.
pub(super) fn reject_results(
    fault: ScoringFault,
    win: &mut Field<Points>,
    draw: &mut Field<Points>,
) {
    let field = if fault == ScoringFault::DrawOutOfOrder { draw } else { win };
    field.reject(fault);
}

/// The points in `field`, which may be past the limit only if they are still `old`.
pub(super) fn read_points(field: &mut Field<Points>, old: Points) -> Option<Points> {
    let points = field.check(field.text().parse())?;
    if points == old { Some(old) } else { field.check(ScoringFault::check_size(points)) }
}

async fn delete(
    State(app): State<App>,
    account: Account,
    Param(id): Param<paths::Tournament>,
) -> Page {
    app.delete_tournament(account, id).await?;
    redirect(paths::BIN)
}
