//! The Players tab: the ranking, and adding to it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    chess::MemberId,
    group::{Arrivals, NameCounts},
    tournament::MissedRounds,
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Flag, Form, Query, Yes, form, shown_again},
        name_entry,
        name_entry::ArrivalFields,
        paths,
        views::{Player, or_blank, scale_name, sort_by_name},
    },
};

/// The routes for the Players tab.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.players(), get(open).post(add))
        .route(&tournament_path.ranking(), post(rank_by_rating))
}

form! {
    /// Asks for the ranking with the means to change its order.
    struct PlayersQuery { reorder: Flag }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/players.html")]
struct PlayersTemplate {
    frame: Frame,
    form: ArrivalFields,
    lines: Vec<Line>,
    scale: &'static str,
    can_move: bool,
    is_reordering: bool,
    ranked_by_hand: bool,
    /// Whether a newcomer has missed rounds that could be half-point byes.
    has_missed_rounds: bool,
    /// On the group's roster, but not in this tournament.
    left_out: Vec<(MemberId, String)>,
}

struct Line {
    player: Player,
    rating: String,
    withdrawn: bool,
}

async fn open(context: TournamentPage, Query(query): Query<PlayersQuery>) -> PlayersTemplate {
    let mut form = ArrivalFields::default();
    form.fill_usual();
    let mut page = page(&context, form);
    if query.reorder.is_sent() && page.can_move {
        page.is_reordering = true;
        page.frame.here = PlayersQuery::reorder().link(context.base.players(), Yes);
    }
    page
}

fn page(context: &TournamentPage, form: ArrivalFields) -> PlayersTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let line = |&id| {
        let entry = &tournament.entries()[&id];
        Line { player: view.player(id), rating: or_blank(entry.rating), withdrawn: entry.withdrawn }
    };
    let entered = tournament.members_entered();
    let members = context.snapshot.group.iter().flat_map(|(_, group)| group.current_members());
    let mut left_out: Vec<_> = (members.filter(|member| !entered.contains(&member.id)))
        .map(|member| (member.id, member.name.to_string()))
        .collect();
    sort_by_name(&mut left_out, |(_, name)| name);
    PlayersTemplate {
        frame: context
            .frame(&view, Tab::Players, context.base.players())
            .keeping_messages_of(&form),
        form,
        lines: tournament.ranking().iter().map(line).collect(),
        scale: scale_name(tournament.settings().scale),
        can_move: !tournament.ranking_is_fixed(),
        is_reordering: false,
        ranked_by_hand: tournament.status().ranked_by_hand,
        has_missed_rounds: tournament.published_rounds() > 0
            && tournament.rules().asks_about_missed_rounds,
        left_out,
    }
}

/// The players whom the form adds, or `None` if it must be shown again.
pub fn arrivals(context: &TournamentPage, form: &mut ArrivalFields) -> Option<Arrivals> {
    let tournament = context.tournament();
    let members: Vec<MemberId> = form.member.list();
    if members.is_empty() && form.names.is_blank() {
        form.names.reject("Type a name.");
    }
    let present: Vec<_> = tournament.entries().values().map(|entry| &entry.name).collect();
    let (people, scale) = name_entry::people(
        &mut form.names,
        &mut form.questions,
        &present,
        tournament.settings().scale,
    );
    let (join_group, missed) = (form.join.is_sent(), form.missed.get().unwrap_or_default());
    let checked_against = Some(NameCounts::of(present));
    form.is_settled().then_some(Arrivals {
        members,
        people,
        scale,
        join_group,
        missed,
        checked_against,
    })
}

async fn add(
    context: TournamentPage,
    Form((mut form, buttons::Back { back })): Form<(ArrivalFields, buttons::Back)>,
) -> Page {
    let Some(arrivals) = arrivals(&context, &mut form) else {
        return Ok(shown_again(page(&context, form)));
    };
    context.app.change_in_group(&context.arbiter, |both| both.add_players(arrivals)).await?;
    redirect(paths::within(&context.base, back.text()))
}

async fn rank_by_rating(context: TournamentPost) -> Page {
    context.change(|t| t.rank_by_rating()).await
}
