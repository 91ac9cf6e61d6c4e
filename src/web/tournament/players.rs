//! The Players tab: the ranking, and adding to it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    app::Arrivals,
    chess::MemberId,
    tournament::MissedRounds,
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, code, shown_again},
        name_entry,
        name_entry::NAMES,
        paths,
        views::{Player, or_blank, scale_name, sort_by_name},
    },
};

pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.players(), get(open).post(add))
        .route(&tournament_path.ranking(), post(rank_by_rating))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/players.html")]
struct PlayersTemplate {
    frame: Frame,
    form: Form,
    lines: Vec<Line>,
    scale: &'static str,
    can_move: bool,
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

pub fn blank_form() -> Form {
    Form::default().with("join", "yes").with("missed", code(MissedRounds::NoPoints))
}

async fn open(context: TournamentPage) -> PlayersTemplate {
    page(&context, blank_form())
}

fn page(context: &TournamentPage, form: Form) -> PlayersTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let line = |&id| {
        let entry = &tournament.entries[&id];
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
        lines: tournament.ranking.iter().map(line).collect(),
        scale: scale_name(tournament.settings.scale),
        can_move: !tournament.ranking_is_fixed(),
        ranked_by_hand: tournament.status.ranked_by_hand,
        has_missed_rounds: tournament.published_rounds() > 0 && tournament.is_swiss(),
        left_out,
    }
}

/// The players whom the form adds, or `None` if it must be shown again.
pub fn arrivals(context: &TournamentPage, form: &mut Form) -> Option<Arrivals> {
    let tournament = context.tournament();
    let members: Vec<MemberId> = form.list("member");
    if members.is_empty() && form.text(NAMES).trim().is_empty() {
        form.reject(NAMES, "Type a name.");
    }
    let present: Vec<_> = tournament.entries.values().map(|entry| &entry.name).collect();
    let (people, scale) = name_entry::people(form, &present, tournament.settings.scale);
    let (join_group, missed) = (form.has("join"), form.choice("missed").unwrap_or_default());
    form.is_settled().then_some(Arrivals { members, people, scale, join_group, missed })
}

async fn add(context: TournamentPage, mut form: Form) -> Page {
    let Some(arrivals) = arrivals(&context, &mut form) else {
        return Ok(shown_again(page(&context, form)));
    };
    context.app.add_players(&context.arbiter, arrivals, None).await?;
    redirect(paths::within(&context.base, form.text("back")))
}

async fn rank_by_rating(context: TournamentPost) -> Page {
    context.change(|t| t.rank_by_rating()).await
}
