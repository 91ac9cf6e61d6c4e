//! One player's card, and what the organiser can do about them.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    app::EventSnapshot,
    chess::EntryId,
    patch::Changed,
    tournament::Absence,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        event::moving::{MoveForm, MoveOffer},
        form,
        form::{Flag, Form, Yes, form, shown_again},
        name_entry,
        name_entry::PersonFields,
        paths,
        paths::Param,
        views,
        views::{Card, Player, scale_name},
    },
};

/// The routes for a player's card and its buttons.
pub fn routes() -> Router<Site> {
    let player_path = paths::Player::pattern();
    Router::new()
        .route(&player_path, get(open).post(edit))
        .route(&player_path.move_in_ranking(), post(move_in_ranking))
        .route(&player_path.absences(), post(plan_absence))
        .route(&player_path.withdraw(), post(withdraw))
        .route(&player_path.bring_back(), post(bring_back))
        .route(&player_path.remove(), post(remove))
        .route(&player_path.merge(), post(merge))
        .route(&player_path.missed_rounds(), post(credit_missed_rounds))
}

form! {
    /// A player's details.
    struct PlayerForm {
        person: PersonFields,
        /// Makes the changes on the group's roster too, but for the rating.
        roster: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/player.html")]
struct PlayerTemplate {
    frame: Frame,
    form: PlayerForm,
    shown: String,
    /// The rounds before they joined, for which they have had nothing.
    uncredited_rounds: usize,
    path: paths::Player,
    card: Card,
    scale: &'static str,
    /// The player's page in the group.
    member_url: Option<paths::Member>,
    withdrawn: bool,
    /// They have been erased or are in another section, and so cannot be brought back.
    is_gone: bool,
    /// The other sections, in an event.
    moves: Option<MoveOffer>,
    can_be_removed: bool,
    /// Each round still to be published, with any absence entered for it.
    rounds_ahead: Vec<(usize, Option<Absence>)>,
    others: Vec<Player>,
}

fn page(
    context: &TournamentPage,
    event: Option<EventSnapshot>,
    id: EntryId,
    mut form: PlayerForm,
) -> Option<PlayerTemplate> {
    let (tournament, view) = (context.tournament(), context.view());
    let entry = tournament.entries().get(&id)?;

    let can_be_away =
        tournament.rules().has_register && !entry.withdrawn && !tournament.status().finished;
    let last = if can_be_away { tournament.last_round_in_view() } else { 0 };
    let ahead = tournament.published_rounds() + 1..=last;
    let group = context.snapshot.group.as_ref().map(|(group, _)| paths::group(*group));
    if !form.person.given.is_sent() {
        form.roster.fill(Yes);
    }
    let mut stored = PersonFields::default();
    for fields in [&mut form.person, &mut stored] {
        fields.fill(&entry.into());
    }
    let is_elsewhere =
        event.as_ref().zip(entry.member).is_some_and(|(it, member)| it.has_place_for(member));
    let mut others = view.everyone();
    others.retain(|other| other.id != id);
    name_entry::likeliest_first(&mut others, &entry.into(), |it| {
        (&tournament.entries()[&it.id]).into()
    });
    Some(PlayerTemplate {
        frame: context
            .frame(&view, Tab::Players, context.base.player(id))
            .keeping_messages_of(&form),
        form,
        shown: form::shown(&stored),
        uncredited_rounds: tournament.uncredited_rounds(id).len(),
        path: context.base.player(id),
        card: view.card(id)?,
        scale: scale_name(tournament.settings().scale),
        member_url: group.zip(entry.member).map(|(group, id)| group.member(id)),
        withdrawn: entry.withdrawn,
        is_gone: entry.is_erased() || entry.has_moved && is_elsewhere,
        moves: event.and_then(|event| MoveOffer::new(&event, &context.snapshot, id)),
        can_be_removed: !tournament.has_taken_part(id),
        rounds_ahead: ahead
            .map(|round| (round, tournament.absences().get(&(round, id)).copied()))
            .collect(),
        others,
    })
}

async fn open(context: TournamentPage, Param(id): Param<paths::Player>) -> Page {
    match page(&context, context.event().await?, id, PlayerForm::default()) {
        Some(page) => Ok(page.into_response()),
        None => redirect(context.base.players()),
    }
}

async fn edit(
    context: TournamentPage,
    Param(id): Param<paths::Player>,
    Form(mut form): Form<PlayerForm>,
) -> Page {
    let tournament = context.tournament();
    let entry = tournament.entry(id).map_err(|refusal| context.snapshot.refused(refusal))?;
    form.person.fill(&entry.into());
    match name_entry::details(&mut form.person, entry.rating, tournament.settings().scale) {
        Some((person, scale)) => {
            let edit = Changed { before: entry.into(), after: person };
            context
                .app
                .change_in_group(&context.arbiter, |both| {
                    both.edit_player(id, edit, scale, form.roster.is_sent())
                })
                .await?;
            redirect(context.base.player(id))
        }
        None => Ok(shown_again(
            page(&context, context.event().await?, id, form).ok_or(PageError::NotFound)?,
        )),
    }
}

async fn move_in_ranking(
    Param(id): Param<paths::Player>,
    context: TournamentPost<buttons::MovePlayer>,
) -> Page {
    let place = context.form.place.require()?;
    context.change(|t| t.move_player(id, place)).await
}

async fn plan_absence(
    Param(id): Param<paths::Player>,
    context: TournamentPost<buttons::PlanAbsence>,
) -> Page {
    let (round, kind) =
        (context.form.round.require_within(0..=u8::MAX.into())?, context.form.kind.get());
    let is_usual = context.form.kind.text() == buttons::USUAL_ABSENCE;
    context
        .change(|t| {
            let absence = kind.or(is_usual.then(|| t.usual_absence((round, id))));
            t.plan_absence((round, id), absence)
        })
        .await
}

async fn withdraw(
    Param(id): Param<paths::Player>,
    context: TournamentPost<buttons::Settle>,
) -> Page {
    let settlement = context.form.settlement.get();
    context.app.change(&context.arbiter, |t| t.withdraw(id, settlement)).await?;
    redirect(paths::tournament(context.arbiter.id()).players())
}

async fn bring_back(Param(id): Param<paths::Player>, context: TournamentPost) -> Page {
    context.change(|t| t.bring_back(id)).await
}

async fn remove(Param(id): Param<paths::Player>, context: TournamentPost) -> Page {
    context.change(|t| t.remove_player(id)).await
}

async fn merge(
    Param(id): Param<paths::Player>,
    context: TournamentPost<buttons::MergePlayers>,
) -> Page {
    let duplicate = context.form.duplicate.require()?;
    context.app.merge_players(&context.arbiter, id, duplicate).await?;
    context.go_back()
}

async fn credit_missed_rounds(Param(id): Param<paths::Player>, context: TournamentPost) -> Page {
    context.change(|t| t.credit_missed_rounds(id)).await
}
