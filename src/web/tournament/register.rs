//! The register: who is here, taken before each round.

use std::collections::{BTreeMap, HashSet};

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    players,
};
use crate::{
    app::TakenRegister,
    chess::{ByeKind, EntryId},
    tournament::{Absence, GameId, MissedRounds, NextStep, Register, SchoolWord, suggested_rounds},
    web::{
        Site, buttons,
        buttons::RegisterAction,
        chooser::Chooser,
        error::{Page, PageError, redirect},
        form::{EnumField, Field, FieldFamily, Form, form, shown_again},
        name_entry::ArrivalFields,
        paths,
        views::{Player, TeamName, View},
    },
};

/// The routes for the register.
pub fn routes() -> Router<Site> {
    let path = paths::Tournament::pattern();
    Router::new()
        .route(&path.register(), get(open).post(submit))
        .route(&path.keizer(), post(become_keizer))
}

/// When an owed game is played, beside today's round.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum MakeUpPlan {
    AsWell,
    Instead,
}

/// How far the round had got when the register's page was made.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Seen {
    Unpaired,
    Draft,
}

form! {
    /// The register, with any newcomer.
    pub struct RegisterForm {
        round: Field<usize>,
        here: Field<EntryId>,
        /// For each player listed, what being away would mean.
        away as "away-": FieldFamily<EntryId, EnumField<Absence>>,
        /// What the page showed. Without it, every mark that is sent counts as edited.
        seen: EnumField<Seen>,
        seen_away as "seen-away-": FieldFamily<EntryId, EnumField<Absence>>,
        make_up as "make-up-": FieldFamily<GameId, EnumField<MakeUpPlan>>,
        arrivals: ArrivalFields,
        bring_back: Field<EntryId>,
        button: buttons::RegisterButton,
    }
}

fn blank_form() -> RegisterForm {
    let mut form = RegisterForm::default();
    form.arrivals.fill_usual();
    form
}

/// The register for one round.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/register.html")]
pub struct RegisterTemplate {
    frame: Frame,
    form: RegisterForm,
    round: usize,
    seen: Seen,
    /// Those who were marked away before anything was edited on the page.
    seen_away: Vec<(EntryId, Absence)>,
    /// By name, or where teams play by team and then in squad order.
    lines: Vec<Line>,
    chooser: Chooser,
    withdrawn: Vec<Player>,
    make_ups: Vec<MakeUp>,
    /// Boards of the last round that still have no result.
    unfinished: usize,
    /// The size of the field and the rounds to suggest, if there are too many for it.
    too_many_rounds: Option<(usize, usize)>,
    rounds: usize,
    can_become_keizer: bool,
    would_suit_keizer: bool,
    /// `None` if nobody has a school.
    school_word: Option<SchoolWord>,
}

struct Line {
    player: Player,
    team: Option<TeamName>,
    is_here: bool,
    /// What being away would mean, or does.
    absence: Absence,
}

impl Line {
    fn shares_a_team(&self, other: &Self) -> bool {
        self.team.as_ref().map(|it| it.id) == other.team.as_ref().map(|it| it.id)
    }

    fn is_away(&self) -> bool {
        !self.is_here
    }
}

struct MakeUp {
    game: GameId,
    round: usize,
    players: [Player; 2],
    both_here: bool,
    instead: bool,
}

async fn open(context: TournamentPage) -> Page {
    let tournament = context.tournament();
    let round = tournament.published_rounds() + 1;
    let is_due = round <= tournament.planned_rounds() && tournament.rules().has_register;
    match tournament.next_step() {
        NextStep::TakeRegister(_) | NextStep::Publish(_) | NextStep::EnterResults if is_due => {
            Ok(page(&context, round, None).into_response())
        }
        _ => redirect(&context.base),
    }
}

/// With `sent`, the page shows that register and form again.
pub fn page(
    context: &TournamentPage,
    round: usize,
    sent: Option<(Register, RegisterForm)>,
) -> RegisterTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let mut marks = tournament.proposed_register(round, context.now.date()).marks;
    let is_away = |absence: &Absence| absence.is_away();
    let seen_away =
        marks.iter().filter_map(|(&id, mark)| Some((id, mark.filter(is_away)?))).collect();
    let mut chosen = None;
    let form = match sent {
        Some((register, form)) => {
            marks.extend(register.marks);
            chosen = Some(register.make_ups);
            form
        }
        None => blank_form(),
    };
    let mark = |id| marks.get(&id).copied().flatten();
    let away = |id| mark(id).filter(|absence| absence.is_away());
    let line = |player: Player| Line {
        team: tournament.entries()[&player.id].team.map(|team| view.team(team)),
        is_here: away(player.id).is_none(),
        absence: away(player.id).unwrap_or_else(|| tournament.usual_absence((round, player.id))),
        player,
    };
    let mut owed = if tournament.rules().has_byes { tournament.owed_games() } else { Vec::new() };
    // One question does for both games of a match.
    owed.dedup_by_key(|game| game.pairing);
    let make_ups = (owed.into_iter())
        .filter(|game| game.players().iter().all(|id| !tournament.entries()[id].withdrawn))
        .map(|game| MakeUp {
            game: game.id,
            round: game.round,
            players: game.players().map(|id| view.player(id)),
            both_here: game.players().map(away) == [None; 2],
            instead: match &chosen {
                Some(games) => games.contains(&game.id),
                None => game.players().map(mark) == [Some(Absence::PlayingMakeUp); 2],
            },
        });
    let field = tournament.active_players().count();
    let withdrawn = tournament
        .entries()
        .iter()
        .filter(|(_, it)| it.withdrawn && !it.has_moved && !it.is_erased());
    RegisterTemplate {
        frame: context.frame(&view, Tab::Round, context.base.register()).without_refresh(),
        form,
        round,
        seen: if tournament.draft() == Some(round) { Seen::Draft } else { Seen::Unpaired },
        seen_away,
        lines: in_order(&view).into_iter().map(line).collect(),
        chooser: Chooser::of_players(tournament, tournament.active_players()),
        withdrawn: view.alphabetical(withdrawn.map(|(&id, _)| id)),
        make_ups: make_ups.collect(),
        unfinished: tournament.unfinished_games().count(),
        too_many_rounds: (round == 1
            && tournament.swiss().is_some_and(|swiss| swiss.has_too_many_rounds()))
        .then(|| (field, suggested_rounds(field))),
        rounds: tournament.planned_rounds(),
        can_become_keizer: tournament.can_become_keizer(),
        school_word: tournament.has_schools().then_some(tournament.settings().schools.word),
        would_suit_keizer: tournament.would_suit_keizer(),
    }
}

fn in_order(view: &View) -> Vec<Player> {
    let Some((way, results)) = view.teams() else {
        return view.alphabetical(view.tournament.active_players());
    };
    let squads = results.table.rows.iter().flat_map(|row| &results.squads[&row.id]).copied();
    let active = squads.filter(|player| !way.entries()[player].withdrawn);
    active.chain(way.teamless()).map(|player| view.player(player)).collect()
}

async fn become_keizer(context: TournamentPost) -> Page {
    context.change(|t| t.become_keizer()).await
}

fn read(form: &RegisterForm) -> Result<Register, PageError> {
    let here: HashSet<EntryId> = form.here.list();
    let listed = form.away.sent().filter_map(|(id, absence)| Some((id, absence.get()?)));
    let marks: BTreeMap<_, _> =
        listed.map(|(id, absence)| (id, (!here.contains(&id)).then_some(absence))).collect();
    let instead = form.make_up.sent().filter(|(_, plan)| plan.holds(MakeUpPlan::Instead));
    let make_ups = instead.map(|(game, _)| game).collect();

    Ok(Register { round: form.round.require_within(1..=u8::MAX.into())?, marks, make_ups })
}

/// Every button saves the ticks, so that none is lost on the way to another page.
async fn submit(context: TournamentPage, Form(mut form): Form<RegisterForm>) -> Page {
    let TournamentPage { app, arbiter, base, .. } = &context;
    let (tournament, mut register) = (context.tournament(), read(&form)?);
    let (round, mut action) = (register.round, form.button.action.get());
    if form.seen.is_sent() {
        let seen = form.seen_away.sent().filter_map(|(id, absence)| Some((id, absence.get()?)));
        tournament.keep_unedited_marks(&mut register, &seen.collect(), context.now.date());
    }
    // A colleague's draft may have been changed by hand, so it is shown and not paired over.
    let pairs = matches!(action, Some(RegisterAction::Publish | RegisterAction::Draft));
    if pairs && form.seen.holds(Seen::Unpaired) && tournament.draft() == Some(round) {
        action = Some(RegisterAction::Save);
    }
    if action == Some(RegisterAction::Cancel) {
        return Ok(page(&context, round, Some((register, blank_form()))).into_response());
    }
    // A name that was typed is added whichever button was pressed, not dropped in silence.
    let has_arrivals = action == Some(RegisterAction::Add) || !form.arrivals.names.is_blank();
    let arrivals =
        if has_arrivals { players::arrivals(&context, &mut form.arrivals).await? } else { None };
    if let Err(refusal) = tournament.marks_with_make_ups(&register) {
        form.here.reject(refusal.words(context.view().names));
    }
    if !form.is_settled() {
        return Ok(shown_again(page(&context, round, Some((register, form)))));
    }
    // Marks that are only carried over from today's last round must not be kept for next week.
    let is_untouched = register.make_ups.is_empty()
        && round == tournament.published_rounds() + 1
        && register.marks == tournament.proposed_register(round, context.now.date()).marks;
    let taken = TakenRegister { register, arrivals, returning: form.bring_back.get() };
    match action {
        Some(RegisterAction::Publish) => app.pair_round(arbiter, &taken, true).await?,
        Some(RegisterAction::Draft) => app.pair_round(arbiter, &taken, false).await?,
        Some(RegisterAction::Add) if is_untouched => app.welcome(arbiter, &taken).await?,
        _ => app.save_register(arbiter, &taken).await?,
    }
    match action {
        Some(RegisterAction::Publish | RegisterAction::Draft | RegisterAction::Save) => {
            redirect(base)
        }
        Some(RegisterAction::Avoid) => redirect(base.avoid()),
        Some(RegisterAction::Add | RegisterAction::Cancel) | None => redirect(base.register()),
    }
}
