//! The pages behind a shared link. They set no cookie, and never show a draft or a reason.

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::{FromRequestParts, State},
    http::{HeaderMap, request::Parts},
    routing::get,
};

use super::{
    Site,
    error::{Page, PageError, redirect},
    form::Query,
    live,
    page_cache::{PageCache, Wanted},
    paths,
    paths::Param,
    projector::{self, Audience, ScreenQuery, Subject},
    tournament::share::PublicLink,
    views::{
        self, BoardView, BracketPart, Card, CrosstableView, DropInView, Player, RoundView,
        SchoolsView, StandingsView, TeamView, TimetableView, View,
    },
};
use crate::{
    app::{App, Snapshot},
    chess::EntryId,
    tournament::{Moment, Play, Report},
};

/// The routes for a public link.
pub fn routes() -> Router<Site> {
    let public_path = paths::Public::pattern();
    Router::new()
        .route(&public_path, get(current_round))
        .route(&paths::PublicRound::pattern(), get(round))
        .route(&public_path.standings(), get(standings))
        .route(&paths::PublicDayStandings::pattern(), get(standings_of_day))
        .route(&public_path.projector(), get(projector))
        .route(&public_path.timetable(), get(timetable))
        .route(&public_path.crosstable(), get(crosstable))
        .route(&public_path.players(), get(players))
        .route(&paths::PublicPlayer::pattern(), get(player))
        .route(&paths::PublicTeam::pattern(), get(team))
}

/// Someone who has the link to a shared tournament.
struct PublicPage {
    now: Moment,
    pages: Arc<PageCache>,
    wanted: Wanted,
    snapshot: Arc<Snapshot>,
    base: paths::Public,
}

impl FromRequestParts<Site> for PublicPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let Param(token) = Param::<paths::Public>::from_request_parts(parts, site).await?;
        let snapshot = site.app.shared_tournament(&token).await?;
        let now = site.app.now();
        live::stop_if_current(&parts.headers, || live::tag(&snapshot, now))?;
        let (pages, wanted) = (site.pages.clone(), Wanted::by(&parts.headers));
        Ok(Self { now, pages, wanted, snapshot, base: paths::public(&token) })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Pairings,
    Standings,
    Players,
    Timetable,
}

struct Frame {
    base: paths::Public,
    here: String,
    tag: String,
    name: String,
    progress: String,
    tab: Tab,
    has_timetable: bool,
    playoff: Option<paths::Public>,
    /// The event that it is a section of, if that is shared.
    event: Option<(paths::PublicEvent, String)>,
    is_finished: bool,
    /// On the first page, once it is over.
    podium: Option<StandingsView>,
}

impl PublicPage {
    async fn serve<P: Template>(
        &self,
        tab: Tab,
        here: String,
        page: impl FnOnce(&View, Frame) -> Option<P>,
    ) -> Page {
        let tournament = &self.snapshot.tournament;
        self.pages
            .serve(&here, live::Revision::of(&self.snapshot, self.now), &self.wanted, |tag| {
                let view =
                    View::public(self.snapshot.derived(), self.now).with_playoff_of(&self.snapshot);
                let (base, name) = (self.base.clone(), tournament.settings().name.clone());
                let playoff = self.snapshot.playoff.as_ref();
                let is_finished = tournament.status().finished;
                let frame = Frame {
                    event: self.snapshot.event().and_then(|(_, event)| {
                        Some((paths::public_event(event.share_token.as_ref()?), event.name.clone()))
                    }),
                    is_finished,
                    podium: (is_finished && *here == *base).then(|| view.prize_winners()),
                    base,
                    here: here.clone(),
                    tag,
                    name,
                    progress: view.progress(),
                    tab,
                    playoff: playoff
                        .and_then(|playoff| playoff.share_token.as_ref())
                        .map(paths::public),
                    has_timetable: !view.derived.progress().sittings.is_empty(),
                };
                Ok(page(&view, frame).ok_or(PageError::NotFound)?.render()?)
            })
            .await
    }

    async fn serve_round(&self, here: String, number: usize) -> Page {
        match self.snapshot.tournament.play() {
            Play::Knockout(knockout) if !knockout.rounds().is_empty() => {
                self.serve(Tab::Pairings, self.base.to_string(), |view, frame| {
                    Some(BracketTemplate {
                        frame,
                        to_play: view.games_to_play(),
                        bracket: view.bracket(),
                    })
                })
                .await
            }
            Play::DropIn(_) => {
                self.serve(Tab::Pairings, self.base.to_string(), |view, frame| {
                    Some(DropInTemplate {
                        frame,
                        drop_in: view.drop_in(),
                        recent: view.recent_results(),
                    })
                })
                .await
            }
            Play::Swiss(_)
            | Play::RoundRobin(_)
            | Play::Knockout(_)
            | Play::Keizer(_)
            | Play::Teams(_) => {
                self.serve(Tab::Pairings, here, |view, frame| {
                    let rounds = view.tournament.published_rounds();
                    let round = (1..=rounds).contains(&number).then(|| view.round(number));
                    Some(RoundTemplate { frame, round, rounds })
                })
                .await
            }
        }
    }
}

#[derive(Template)]
#[template(path = "public/round.html")]
struct RoundTemplate {
    frame: Frame,
    round: Option<RoundView>,
    rounds: usize,
}

#[derive(Template)]
#[template(path = "public/drop_in.html")]
struct DropInTemplate {
    frame: Frame,
    drop_in: DropInView,
    recent: Vec<BoardView>,
}

#[derive(Template)]
#[template(path = "public/bracket.html")]
struct BracketTemplate {
    frame: Frame,
    to_play: Vec<BoardView>,
    bracket: Vec<BracketPart>,
}

async fn current_round(context: PublicPage) -> Page {
    context.serve_round(context.base.to_string(), context.snapshot.derived().progress().round).await
}

async fn round(context: PublicPage, Param(number): Param<paths::PublicRound>) -> Page {
    // Each number has its own place in the cache, so there must be few of them.
    u8::try_from(number).map_err(|_| PageError::NotFound)?;
    context.serve_round(context.base.round(number).to_string(), number).await
}

#[derive(Template)]
#[template(path = "public/standings.html")]
struct StandingsTemplate {
    frame: Frame,
    standings: StandingsView,
    schools: Option<SchoolsView>,
}

async fn standings_of_day(
    context: PublicPage,
    Param(day): Param<paths::PublicDayStandings>,
) -> Page {
    context
        .serve(Tab::Standings, context.base.day_standings(day).to_string(), |view, frame| {
            Some(StandingsTemplate { frame, standings: view.standings_of_day(day)?, schools: None })
        })
        .await
}

async fn standings(context: PublicPage) -> Page {
    context
        .serve(Tab::Standings, context.base.standings(), |view, frame| {
            Some(StandingsTemplate {
                frame,
                standings: view.standings(),
                schools: view.alone().public_schools(),
            })
        })
        .await
}

#[derive(Template)]
#[template(path = "public/crosstable.html")]
struct CrosstableTemplate {
    frame: Frame,
    crosstable: CrosstableView,
}

async fn crosstable(context: PublicPage) -> Page {
    context
        .serve(Tab::Standings, context.base.crosstable(), |view, frame| {
            Some(CrosstableTemplate { frame, crosstable: view.crosstable() })
        })
        .await
}

#[derive(Template)]
#[template(path = "public/players.html")]
struct PlayersTemplate {
    frame: Frame,
    players: Vec<Player>,
}

async fn players(context: PublicPage) -> Page {
    context
        .serve(Tab::Players, context.base.players(), |view, frame| {
            Some(PlayersTemplate { frame, players: view.everyone() })
        })
        .await
}

#[derive(Template)]
#[template(path = "public/player.html")]
struct PlayerTemplate {
    frame: Frame,
    card: Card,
}

/// The page that a player who has moved has now, once their last game here is over.
async fn moved_to(app: &App, snapshot: &Snapshot, id: EntryId) -> Option<paths::PublicPlayer> {
    let member = snapshot.tournament.entries().get(&id).filter(|entry| entry.has_moved)?.member?;
    let token = snapshot.event()?.1.share_token.as_ref();
    let token = token.filter(|_| !snapshot.tournament.movers_at_boards().contains(&member))?;
    app.shared_event(token).await.ok()?.sections.iter().find_map(|section| {
        let id = section.tournament.entry_of_member(member)?;
        let link = paths::public(section.header.share_token.as_ref()?);
        (!section.tournament.entries()[&id].has_moved).then(|| link.player(id))
    })
}

async fn player(
    State(app): State<App>,
    context: PublicPage,
    Param(id): Param<paths::PublicPlayer>,
) -> Page {
    if let Some(page) = moved_to(&app, &context.snapshot, id).await {
        return redirect(page);
    }
    // One who left before their first pairing, as in a split, is found by the event's search.
    let event = context.snapshot.event().and_then(|(_, event)| event.share_token.as_ref());
    if let Some(token) = event.filter(|_| context.snapshot.tournament.entry(id).is_err()) {
        return redirect(paths::public_event(token).players());
    }
    context
        .serve(Tab::Players, context.base.player(id).to_string(), |view, frame| {
            Some(PlayerTemplate { frame, card: view.card(id)? })
        })
        .await
}

#[derive(Template)]
#[template(path = "public/team.html")]
struct TeamTemplate {
    frame: Frame,
    team: TeamView,
}

async fn team(context: PublicPage, Param(id): Param<paths::PublicTeam>) -> Page {
    context
        .serve(Tab::Standings, context.base.team(id).to_string(), |view, frame| {
            Some(TeamTemplate { frame, team: view.team_page(id)? })
        })
        .await
}

#[derive(Template)]
#[template(path = "public/timetable.html")]
struct TimetableTemplate {
    frame: Frame,
    timetable: TimetableView,
}

async fn timetable(context: PublicPage) -> Page {
    context
        .serve(Tab::Timetable, context.base.timetable(), |view, frame| {
            Some(TimetableTemplate { frame, timetable: view.timetable()? })
        })
        .await
}

/// Not from the cache, as its QR code depends on the address used and its countdown on the time.
async fn projector(
    State(site): State<Site>,
    context: PublicPage,
    Query(query): Query<ScreenQuery>,
    headers: HeaderMap,
) -> Page {
    let qr_code = PublicLink::to(context.base.to_string(), &site, &headers).qr_code();
    projector::page(
        Subject::Tournament(&context.snapshot),
        context.now,
        context.base.projector(),
        &query,
        qr_code,
        Audience::Public,
    )
}
