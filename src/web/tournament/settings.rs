//! The Settings tab.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    drop_in_settings, timing,
};
use crate::{
    app::BIN_DAYS,
    chess::{Color, Points, Scale, Scoring, limits},
    pairing::swiss::System,
    standings::TieBreak,
    tournament::{Format, Settings, Tournament, most_safe_rounds},
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, code, shown_again},
        name_entry, paths,
    },
};

const MAX_TIE_BREAKS: usize = 8;
const MAX_POINTS: Points = Points::from_tenths(100);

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

pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.settings(), get(open).post(save))
        .route(&tournament_path.delete(), post(delete))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/settings.html")]
struct SettingsTemplate {
    frame: Frame,
    form: Form,
    /// The chosen codes, then a blank or two.
    tie_breaks: Vec<String>,
    is_swiss: bool,
    rounds_paired: usize,
    finished: bool,
    /// The most rounds that the field is sure to manage, if more are planned.
    safe_rounds: Option<usize>,
}

fn filled(settings: &Settings) -> Form {
    let scoring = settings.scoring;
    let with_usual_bye = Scoring { pairing_bye: scoring.win, ..scoring };
    let preset = SCORINGS.iter().find(|(_, _, preset)| *preset == with_usual_bye);
    let bye = if scoring == with_usual_bye { String::new() } else { scoring.pairing_bye.decimal() };
    let form = Form::default()
        .with("name", &settings.name)
        .with("format", code(settings.format))
        .with("rounds", settings.rounds)
        .with("system", code(settings.system))
        .with("acceleration", if settings.is_accelerated { "baku" } else { "none" })
        .with("half-point-absences", settings.half_point_absences)
        .with("scoring", preset.map_or("custom", |(value, ..)| value))
        .with("win", scoring.win.decimal())
        .with("draw", scoring.draw.decimal())
        .with("loss", scoring.loss.decimal())
        .with("absent", scoring.zero_point_bye.decimal())
        .with("bye", bye)
        .with("scale", settings.scale.map(code).unwrap_or_default())
        .with("color", code(settings.initial_color));
    let form = timing::filled(drop_in_settings::filled(form, settings.drop_in), settings.timing);
    settings.tie_breaks.iter().fold(form, |form, tie_break| form.with("tie-break", tie_break))
}

fn page(context: &TournamentPage, form: Form) -> SettingsTemplate {
    let tournament = context.tournament();
    let mut tie_breaks: Vec<_> =
        form.all("tie-break").filter(|code| !code.is_empty()).map(str::to_owned).collect();
    tie_breaks.resize((tie_breaks.len() + 2).min(MAX_TIE_BREAKS), String::new());
    SettingsTemplate {
        frame: context
            .frame(&context.view(), Tab::Settings, context.base.settings())
            .without_refresh(),
        form,
        tie_breaks,
        is_swiss: tournament.is_swiss(),
        rounds_paired: tournament.rounds.len(),
        finished: tournament.status.finished,
        safe_rounds: (tournament.has_too_many_rounds())
            .then(|| most_safe_rounds(tournament.active_players().count())),
    }
}

async fn open(context: TournamentPage) -> SettingsTemplate {
    page(&context, filled(&context.tournament().settings))
}

async fn save(context: TournamentPage, form: Form) -> Page {
    let tournament = context.tournament();
    let mut form = form.over(filled(&tournament.settings));
    let fewest_rounds = if tournament.is_swiss() { tournament.rounds.len() } else { 0 };
    let settings = read(&mut form, &tournament.settings, fewest_rounds);
    let new_scale = form.choice("scale").filter(|&scale| Some(scale) != tournament.settings.scale);
    let typed: Vec<_> = tournament.entries.values().filter_map(|entry| entry.rating).collect();
    let converts = name_entry::wants_conversion(&mut form, typed, new_scale);
    let Some(settings) = settings.filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form)));
    };
    let change = |t: &mut Tournament| {
        let action =
            t.change_settings(Settings { public_names: t.settings.public_names, ..settings })?;
        if converts {
            t.convert_ratings();
        }
        Ok(action)
    };
    context.app.change(&context.arbiter, change).await?;
    redirect(context.base.settings())
}

fn read(form: &mut Form, old: &Settings, rounds_paired: usize) -> Option<Settings> {
    let name = form.title("name");
    let rounds = form.number("rounds", 1..=limits::ROUNDS).and_then(|rounds| {
        let cause =
            format!("Round {rounds_paired} is already paired. Unpair it first to have fewer.");
        form.check("rounds", if rounds >= rounds_paired { Ok(rounds) } else { Err(cause) })
    });
    let half_point_absences = form.number("half-point-absences", 0..=limits::ROUNDS);
    let scoring = read_scoring(form, old.scoring);
    let (drop_in, timing) = (drop_in_settings::read(form, old.drop_in), timing::read(form));
    let mut tie_breaks: Vec<TieBreak> = form.list("tie-break");
    tie_breaks.truncate(MAX_TIE_BREAKS);
    tie_breaks.dedup();
    Some(Settings {
        name: name?,
        format: form.choice("format").unwrap_or(old.format),
        rounds: rounds?,
        system: form.choice("system").unwrap_or(old.system),
        is_accelerated: form.is("acceleration", "baku"),
        scale: form.choice("scale").or(old.scale),
        scoring: scoring?,
        tie_breaks,
        initial_color: form.choice("color").unwrap_or(old.initial_color),
        half_point_absences: half_point_absences?,
        drop_in: drop_in?,
        timing: timing?,
        ..old.clone()
    })
}

fn read_scoring(form: &mut Form, old: Scoring) -> Option<Scoring> {
    let preset = SCORINGS.iter().find(|(value, ..)| form.is("scoring", value));
    let scoring = match preset {
        Some((_, _, preset)) => *preset,
        None => read_custom_scoring(form, old)?,
    };
    let bye =
        if form.text("bye").trim().is_empty() { scoring.win } else { read_points(form, "bye")? };
    Some(Scoring { pairing_bye: bye, ..scoring })
}

fn read_custom_scoring(form: &mut Form, old: Scoring) -> Option<Scoring> {
    let [win, draw, loss, absent] =
        ["win", "draw", "loss", "absent"].map(|field| read_points(form, field));
    let (win, draw, loss, absent) = (win?, draw?, loss?, absent?);
    if win <= loss {
        form.reject("win", "A win must be worth more than a loss.");
    } else if !(loss..=win).contains(&draw) {
        form.reject("draw", "A draw must be worth between a loss and a win.");
    } else if absent > draw {
        form.reject("absent", "Being away cannot be worth more than a draw.");
    }
    let forfeit_loss = if absent == old.zero_point_bye { old.forfeit_loss } else { absent };
    Some(Scoring { forfeit_loss, zero_point_bye: absent, ..Scoring::new(win, draw, loss) })
}

fn read_points(form: &mut Form, field: &'static str) -> Option<Points> {
    let points: Points = form.check(field, form.text(field).parse())?;
    form.check(
        field,
        if points <= MAX_POINTS { Ok(points) } else { Err(format!("The most is {MAX_POINTS}.")) },
    )
}

async fn delete(context: TournamentPost) -> Page {
    context.app.delete_tournament(&context.arbiter).await?;
    redirect(paths::BIN)
}
