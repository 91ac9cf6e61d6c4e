//! The reason for a board or a bye, and for one that was not made. For organisers only.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::context::{Frame, Tab, TournamentPage};
use crate::{
    chess::EntryId,
    tournament::{DropIn, GameId, Pairing, Reason},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, Query, form},
        paths,
        paths::Param,
        views::{Player, View},
    },
    wording::Sentence,
};

/// The routes for the reasons for pairings.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Round::pattern().why(), get(page))
}

form! {
    /// Whose board is asked about, and whom they might have played instead.
    pub struct WhyQuery {
        player: Field<EntryId>,
        against: Field<EntryId>,
        /// In drop-in play a player has many games in a day.
        game: Field<GameId>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/why.html")]
struct WhyTemplate {
    frame: Frame,
    form: WhyQuery,
    round: usize,
    question: String,
    reasons: Vec<Sentence>,
    /// What the pairer said of the round as a whole.
    notes: Vec<Sentence>,
    /// Empty where the rounds follow a table, not the results.
    players: Vec<Player>,
    why_not: Option<WhyNot>,
}

struct WhyNot {
    question: String,
    reasons: Vec<Sentence>,
    /// The records no longer give the boards that were published.
    has_drifted: bool,
}

async fn page(
    context: TournamentPage,
    Param(round): Param<paths::Round>,
    Query(form): Query<WhyQuery>,
) -> Page {
    let (tournament, view) = (context.tournament(), context.view());
    let entered =
        |field: &Field<EntryId>| field.get().filter(|id| tournament.entries().contains_key(id));
    let (Some(player), Some(record)) = (entered(&form.player), tournament.rounds().get(&round))
    else {
        return redirect(&context.base);
    };
    let is_paired = !tournament.rules().is_drawn_at_start && !tournament.rules().has_teams;
    let why_not = match entered(&form.against).filter(|&other| other != player && is_paired) {
        Some(other) => Some(why_not(&context, &view, round, [player, other]).await?),
        None => None,
    };
    let (question, mut reasons) = explain(&view, round, player, form.game.get());
    let is_imported =
        |pairing: &Pairing| pairing.round == round && pairing.reason == Reason::Imported;
    if tournament.rules().has_register && tournament.pairings().values().any(is_imported) {
        reasons.extend(pair_again(&context, &view, round, player).await?);
    }
    let here = form.player.link(context.base.round(round).why(), player);
    let page = WhyTemplate {
        frame: context.frame(&view, Tab::Round, here).without_refresh(),
        round,
        question,
        reasons,
        notes: record.notes.iter().flat_map(|note| view.note(note)).collect(),
        players: if is_paired { view.everyone() } else { Vec::new() },
        why_not,
        form,
    };
    Ok(page.into_response())
}

/// In drop-in play a player has many games in a day, so the `game` is named too.
fn explain(
    view: &View,
    round: usize,
    player: EntryId,
    game: Option<GameId>,
) -> (String, Vec<Sentence>) {
    let (tournament, name) = (view.tournament, view.names.of(player));
    let game = (view.derived.boards(round).into_iter())
        .rfind(|other| game.map_or(other.includes(player), |id| id == other.id));
    let Some(game) = game else {
        let reasons = match tournament.byes().get(&(round, player)) {
            Some(bye) => view.reason(&bye.reason),
            None => vec![Sentence::plain(
                "They were not among the players to be paired in this round.".into(),
            )],
        };
        return (format!("Why does {name} have no board?"), reasons);
    };
    let pairing = &tournament.pairings()[&game.pairing];
    let mut reasons = view.reason(&pairing.reason);
    if let Some((way, id)) = tournament.teams().and_then(|way| Some((way, way.match_of(game)?))) {
        reasons.extend(view.reason(&way.state().matches[&id].reason));
    }
    let is_open_earlier = |id: &EntryId| {
        view.derived.games_of(*id).any(|game| game.round < round && game.result.is_none())
    };
    let owing: Vec<_> = game.players().into_iter().filter(is_open_earlier).collect();
    if tournament.rules().has_register && !owing.is_empty() {
        reasons.push(Sentence::plain(format!("An owed game counts as a draw for pairing, but adds nothing to the points on the board until it is played. That applies here to {}.", view.names.list(&owing))));
    }
    if pairing.colors_swapped {
        reasons.push(Sentence::plain("An organiser has since swapped the colours.".into()));
    }
    if tournament.rules().has_matches() {
        reasons.push(Sentence::plain("Game 2 reverses the colours.".into()));
    }
    let [white, black] = [pairing.white, pairing.black].map(|id| view.names.of(id));
    (format!("Why {white} against {black}?"), reasons)
}

/// A file gives no reasons, but where the rules make the same board they supply them.
async fn pair_again(
    context: &TournamentPage,
    view: &View<'_>,
    round: usize,
    player: EntryId,
) -> Result<Vec<Sentence>, PageError> {
    let tournament = view.tournament;
    let game = tournament.boards(round).into_iter().find(|game| game.includes(player));
    let Some((game, question)) = game.zip(tournament.question_behind(round)) else {
        return Ok(Vec::new());
    };
    let again = format!("Pairing it again by {}", question.rulebook());
    let answer = context.app.work(move || question.answer()).await?;
    if answer.dead_end {
        return Ok(Vec::new());
    }
    Ok(match answer.boards.iter().find(|(pair, _)| *pair == game.players()) {
        Some((_, why)) => {
            let opening = Sentence::plain(format!("{again} gives this same board, as follows."));
            [opening].into_iter().chain(view.reason(why)).collect()
        }
        None => vec![Sentence::plain(format!(
            "{again} does not give this board with these colours. The other program may have had \
             another ranking, or older rules."
        ))],
    })
}

async fn why_not(
    context: &TournamentPage,
    view: &View<'_>,
    round: usize,
    pair: [EntryId; 2],
) -> Result<WhyNot, PageError> {
    let question =
        format!("Why not {} against {}?", view.names.of(pair[0]), view.names.of(pair[1]));
    if let Some(drop_in) = view.tournament.drop_in() {
        return Ok(WhyNot {
            question,
            reasons: vec![why_not_now(view, drop_in, pair)],
            has_drifted: false,
        });
    }
    let snapshot = context.snapshot.clone();
    let answer = move || {
        let tournament = &snapshot.tournament;
        let reason = tournament.question_behind(round)?.why_not(pair)?;
        Some((reason, !tournament.would_pair_the_same(round)))
    };
    let (reason, has_drifted) = context.app.work(answer).await?.ok_or(PageError::NotFound)?;
    Ok(WhyNot { question, reasons: view.reason(&reason), has_drifted })
}

/// A queue has no round to pair again, so this answers for the room as it is now.
fn why_not_now(view: &View, tournament: &DropIn, pair: [EntryId; 2]) -> Sentence {
    let name = |id| view.names.of(id).to_owned();
    let (seeds, hall) = (tournament.seeds(), tournament.hall(view.now));
    let is_waiting = |id: &EntryId| hall.queue.iter().any(|waiting| waiting.player == seeds[id]);
    let obstacle = hall.obstacle(seeds[&pair[0]], seeds[&pair[1]]);
    Sentence::plain(match (obstacle, pair.iter().find(|id| !is_waiting(id))) {
        (Some(obstacle), _) => obstacle.why_not_now(pair, &name, view.names.school_word),
        (None, Some(&busy)) => {
            format!("They could play, but {} is not in the queue just now.", view.names.of(busy))
        }
        (None, None) => {
            "They could play. Each is given the best opponent waiting when their turn comes."
                .to_owned()
        }
    })
}
