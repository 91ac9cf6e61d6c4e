//! The pages behind a shared link. They set no cookie, and never show a draft or a reason.

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::{FromRequestParts, State},
    http::{HeaderMap, request::Parts},
    response::{Html, IntoResponse},
    routing::get,
};

use super::{
    Site,
    error::{Page, PageError},
    extract::{Item, path_part},
    live,
    page_cache::{Encoding, PageCache},
    projector::Projector,
    tournament::share::PublicLink,
    urls::{self, Base},
    views::{
        self, BoardView, Card, CrosstableView, Floor, Player, RoundView, Section, StandingsView,
        TimetableView, View,
    },
};
use crate::{app::Snapshot, chess::EntryId, tournament::Report};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/t/{token}", get(current_round))
        .route("/t/{token}/rounds/{item}", get(round))
        .route("/t/{token}/standings", get(standings))
        .route("/t/{token}/standings/{item}", get(standings_of_day))
        .route("/t/{token}/projector", get(projector))
        .route("/t/{token}/timetable", get(timetable))
        .route("/t/{token}/crosstable", get(crosstable))
        .route("/t/{token}/players", get(players))
        .route("/t/{token}/players/{item}", get(player))
}

/// Someone who has the link to a shared tournament.
struct Visit {
    pages: Arc<PageCache>,
    encoding: Encoding,
    snapshot: Arc<Snapshot>,
    base: Base,
}

impl FromRequestParts<Site> for Visit {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let token: String = path_part(parts, "token").await?;
        let snapshot = site.app.shared_tournament(&token).await?;
        live::stop_if_current(&parts.headers, &snapshot)?;
        let (pages, encoding) = (site.pages.clone(), Encoding::accepted(&parts.headers));
        Ok(Self { pages, encoding, snapshot, base: urls::public(&token) })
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
    base: Base,
    here: String,
    tag: String,
    name: String,
    progress: String,
    tab: Tab,
    has_timetable: bool,
    playoff: Option<Base>,
}

impl Visit {
    fn serve<P: Template>(
        &self,
        tab: Tab,
        here: String,
        page: impl FnOnce(&View, Frame) -> Option<P>,
    ) -> Page {
        let tournament = &self.snapshot.tournament;
        self.pages.serve(&here, live::tag(&self.snapshot), self.encoding, |tag| {
            let view = View::public(self.snapshot.digest());
            let (base, name) = (self.base.clone(), tournament.settings.name.clone());
            let playoff = self.snapshot.playoff.as_ref();
            let frame = Frame {
                base,
                here: here.clone(),
                tag,
                name,
                progress: view.progress(),
                tab,
                playoff: playoff
                    .and_then(|playoff| playoff.share_token.as_deref())
                    .map(urls::public),
                has_timetable: !view.digest.play().sittings.is_empty(),
            };
            Ok(page(&view, frame).ok_or(PageError::NotFound)?.render()?)
        })
    }

    fn serve_round(&self, here: String, number: usize) -> Page {
        if self.snapshot.tournament.is_knockout() && !self.snapshot.tournament.rounds.is_empty() {
            return self.serve(Tab::Pairings, self.base.to_string(), |view, frame| {
                Some(BracketPage {
                    frame,
                    to_play: view.boards(view.digest.play().unfinished.clone()),
                    bracket: view.bracket(),
                })
            });
        }
        if self.snapshot.tournament.is_drop_in() {
            return self.serve(Tab::Pairings, self.base.to_string(), |view, frame| {
                Some(FloorPage { frame, floor: view.floor(), recent: view.recent_results() })
            });
        }
        self.serve(Tab::Pairings, here, |view, frame| {
            let rounds = view.tournament.published_rounds();
            let round = (1..=rounds).contains(&number).then(|| view.round(number));
            Some(RoundPage { frame, round, rounds, is_finished: view.tournament.status.finished })
        })
    }
}

#[derive(Template)]
#[template(path = "public/round.html")]
struct RoundPage {
    frame: Frame,
    round: Option<RoundView>,
    rounds: usize,
    is_finished: bool,
}

#[derive(Template)]
#[template(path = "public/floor.html")]
struct FloorPage {
    frame: Frame,
    floor: Floor,
    recent: Vec<BoardView>,
}

#[derive(Template)]
#[template(path = "public/bracket.html")]
struct BracketPage {
    frame: Frame,
    to_play: Vec<BoardView>,
    bracket: Vec<Section>,
}

async fn current_round(visit: Visit) -> Page {
    visit.serve_round(visit.base.to_string(), visit.snapshot.digest().play().round)
}

async fn round(visit: Visit, Item(number): Item<u8>) -> Page {
    visit.serve_round(visit.base.round(number), number.into())
}

#[derive(Template)]
#[template(path = "public/standings.html")]
struct StandingsPage {
    frame: Frame,
    standings: StandingsView,
}

async fn standings_of_day(visit: Visit, Item(day): Item<u8>) -> Page {
    visit.serve(Tab::Standings, visit.base.at(format_args!("standings/{day}")), |view, frame| {
        Some(StandingsPage { frame, standings: view.standings_of_day(day.into())? })
    })
}

async fn standings(visit: Visit) -> Page {
    visit.serve(Tab::Standings, visit.base.at("standings"), |view, frame| {
        Some(StandingsPage { frame, standings: view.standings() })
    })
}

#[derive(Template)]
#[template(path = "public/crosstable.html")]
struct CrosstablePage {
    frame: Frame,
    crosstable: CrosstableView,
}

async fn crosstable(visit: Visit) -> Page {
    visit.serve(Tab::Standings, visit.base.at("crosstable"), |view, frame| {
        Some(CrosstablePage { frame, crosstable: view.crosstable() })
    })
}

#[derive(Template)]
#[template(path = "public/players.html")]
struct PlayersPage {
    frame: Frame,
    players: Vec<Player>,
}

async fn players(visit: Visit) -> Page {
    visit.serve(Tab::Players, visit.base.at("players"), |view, frame| {
        Some(PlayersPage { frame, players: view.everyone() })
    })
}

#[derive(Template)]
#[template(path = "public/player.html")]
struct PlayerPage {
    frame: Frame,
    card: Card,
}

async fn player(visit: Visit, Item(id): Item<EntryId>) -> Page {
    visit.serve(Tab::Players, visit.base.player(id), |view, frame| {
        Some(PlayerPage { frame, card: view.card(id)? })
    })
}

#[derive(Template)]
#[template(path = "public/timetable.html")]
struct TimetablePage {
    frame: Frame,
    timetable: TimetableView,
}

async fn timetable(visit: Visit) -> Page {
    visit.serve(Tab::Timetable, visit.base.at("timetable"), |view, frame| {
        Some(TimetablePage { frame, timetable: view.timetable()? })
    })
}

/// Not from the cache, as its QR code depends on the address used and its countdown on the time.
async fn projector(State(site): State<Site>, visit: Visit, headers: HeaderMap) -> Page {
    let view = View::public(visit.snapshot.digest());
    let qr_code = PublicLink::to(visit.base.to_string(), &site, &headers).qr_code();
    let page =
        Projector::new(&view, visit.base.at("projector"), live::tag(&visit.snapshot), qr_code);
    Ok(Html(page.render()?).into_response())
}
