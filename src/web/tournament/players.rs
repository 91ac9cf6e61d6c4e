//! The Players tab: the ranking, and adding to it.

use std::collections::HashMap;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    chess::MemberId,
    group::{Arrivals, Destination},
    tournament::MissedRounds,
    web::{
        Site, buttons,
        chooser::{Chooser, Kind},
        error::{Page, PageError, redirect},
        form::{Field, Flag, Query, Yes, form, shown_again},
        group::some_to_choose_from,
        list_entry::{ListPost, Listed},
        name_entry,
        name_entry::ArrivalFields,
        paths,
        views::{Player, or_blank, scale_name},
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

    /// Those to add.
    struct AddForm {
        arrivals: ArrivalFields,
        /// These three are for each of them who has none of their own.
        school: Field,
        year: Field,
        labels: Field,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/players.html")]
struct PlayersTemplate {
    frame: Frame,
    form: AddForm,
    lines: Vec<Line>,
    scale: &'static str,
    can_move: bool,
    is_reordering: bool,
    ranked_by_hand: bool,
    /// Whether a newcomer has missed rounds that could be half-point byes.
    has_missed_rounds: bool,
    /// On the group's roster, but not in this tournament or in another section of its event.
    left_out: Vec<(MemberId, String)>,
    chooser: Chooser,
    /// The schools, years and labels that the players have.
    in_use: Chooser,
}

struct Line {
    player: Player,
    rating: String,
    /// Why they are no longer paired.
    gone: Option<&'static str>,
}

async fn open(
    context: TournamentPage,
    Query(query): Query<PlayersQuery>,
) -> Result<PlayersTemplate, PageError> {
    let mut form = AddForm::default();
    form.arrivals.fill_usual();
    let mut page = page(&context, form).await?;
    if query.reorder.is_sent() && page.can_move {
        page.is_reordering = true;
        page.frame.here = PlayersQuery::reorder().link(context.base.players(), Yes);
    }
    Ok(page)
}

async fn page(context: &TournamentPage, form: AddForm) -> Result<PlayersTemplate, PageError> {
    let (tournament, view) = (context.tournament(), context.view());
    let line = |&id| {
        let entry = &tournament.entries()[&id];
        Line {
            player: view.player(id),
            rating: or_blank(entry.rating),
            gone: entry.absence_words(),
        }
    };
    let mut entered = tournament.members_entered();
    entered.extend(sections_of_members(context).await?.into_keys());
    let left_out = context.snapshot.group.as_ref().map_or_else(Vec::new, |(_, group)| {
        some_to_choose_from(group, |member| !entered.contains(&member.id))
    });
    let chooser = Chooser::of_members(left_out.iter().map(|(_, member)| member));
    Ok(PlayersTemplate {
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
        left_out: left_out.into_iter().map(|(name, member)| (member.id, name)).collect(),
        chooser: chooser.with_word(tournament.settings().schools.word),
        in_use: Chooser::of_players(tournament, tournament.ranking().iter().copied()),
    })
}

/// The tournament as a list is checked against it, with the members who are ticked.
pub async fn destination(
    context: &TournamentPage,
    form: &ArrivalFields,
) -> Result<Destination, PageError> {
    let group = context.snapshot.group.as_ref().map(|(_, group)| &**group);
    let mut destination =
        Destination::tournament(Some(context.tournament()), group, &form.member.list());
    destination.sections = sections_of_members(context).await?;
    Ok(destination)
}

/// The name of each member's section, if the tournament is part of an event.
async fn sections_of_members(
    context: &TournamentPage,
) -> Result<HashMap<MemberId, String>, PageError> {
    let mut sections = HashMap::new();
    for section in context.event().await?.iter().flat_map(|event| &event.sections) {
        let (name, members) =
            (&section.tournament.settings().name, section.tournament.members_placed());
        sections.extend(members.map(|member| (member, name.clone())));
    }
    Ok(sections)
}

/// The newcomers who are typed into another form, or `None` if that must be shown again.
pub async fn arrivals(
    context: &TournamentPage,
    form: &mut ArrivalFields,
) -> Result<Option<Arrivals>, PageError> {
    if !form.member.is_sent() && form.names.is_blank() {
        form.names.reject("Type a name.");
    }
    let destination = destination(context, form).await?;
    Ok(name_entry::typed(form, &destination))
}

async fn add(context: TournamentPage, post: ListPost<(AddForm, buttons::Back)>) -> Page {
    let (TournamentPage { app, arbiter, base, .. }, ListPost { form: (mut form, back), list }) =
        (&context, post);
    if !form.arrivals.member.is_sent() && list.is_missing(&form.arrivals) {
        form.arrivals.names.reject("Type a name.");
    }
    let details = name_entry::read_details([&mut form.school, &mut form.year, &mut form.labels]);
    if form.has_errors() {
        list.keep_file(&mut form.arrivals);
        return Ok(shown_again(page(&context, form).await?));
    }
    let mut destination = destination(&context, &form.arrivals).await?;
    destination.details = details;
    match list.read(app, &mut form.arrivals, destination).await? {
        Listed::Ready(arrivals) => {
            app.change_in_group(arbiter, |both| both.add_players(arrivals)).await?;
            redirect(paths::within(base, back.back.text()))
        }
        Listed::Preview(preview) => {
            Ok(preview.page(&context.tournament().settings().name, &base.players(), &(form, back)))
        }
        Listed::Unsettled => Ok(shown_again(page(&context, form).await?)),
    }
}

async fn rank_by_rating(context: TournamentPost) -> Page {
    context.change(|t| t.rank_by_rating()).await
}
