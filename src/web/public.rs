//! The pages behind a shared link. They set no cookie, and never show a draft or a reason.

use askama::Template;
use axum::{
    Router,
    extract::FromRequestParts,
    http::{HeaderMap, request::Parts},
    response::{Html, IntoResponse},
    routing::get,
};

use super::{
    Site,
    error::{Page, PageError},
    extract::{Item, path_part},
    live,
    projector::Projector,
    tournament::share::PublicLink,
    urls::{self, Base},
    views::{
        self, BoardView, Card, CrosstableView, Floor, Player, RoundView, Section, StandingsView,
        TimetableView, View,
    },
};
use crate::{app::Snapshot, record::Report, tournament::EntryId};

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
    site: Site,
    snapshot: std::sync::Arc<Snapshot>,
    base: Base,
}

impl FromRequestParts<Site> for Visit {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let token: String = path_part(parts, "token").await?;
        let version = site.app.shared_tournament(&token).await?;
        let snapshot = site.app.snapshot(version).await?;
        if snapshot.share_token.as_ref() != Some(&token) {
            return Err(PageError::NotFound);
        }
        live::stop_if_current(&parts.headers, &snapshot)?;
        Ok(Self { site: site.clone(), snapshot, base: urls::public(&token) })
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
}

impl Visit {
    fn serve<P: Template>(
        &self,
        tab: Tab,
        here: String,
        page: impl FnOnce(&View, Frame) -> Option<P>,
    ) -> Page {
        let tournament = &self.snapshot.tournament;
        self.site.pages.serve(&self.snapshot, &here.clone(), |tag| {
            let view = View::new(tournament, tournament.settings.public_names);
            let (base, name) = (self.base.clone(), tournament.settings.name.clone());
            let frame = Frame {
                base,
                here,
                tag,
                name,
                progress: view.progress(),
                tab,
                has_timetable: view.timetable().is_some(),
            };
            Ok(page(&view, frame).ok_or(PageError::NotFound)?.render()?)
        })
    }

    fn serve_round(&self, here: String, number: usize) -> Page {
        if self.snapshot.tournament.is_knockout() && !self.snapshot.tournament.rounds.is_empty() {
            return self.serve(Tab::Pairings, self.base.to_string(), |view, frame| {
                Some(BracketPage {
                    frame,
                    to_play: view.boards(view.tournament.unfinished_games()),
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
            let round =
                (1..=rounds).contains(&number).then(|| view.round(number, &view.running_totals()));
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
    visit.serve_round(visit.base.to_string(), visit.snapshot.tournament.current_round())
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

/// Not from the cache, as its QR code depends on the address that was used.
async fn projector(visit: Visit, headers: HeaderMap) -> Page {
    let tournament = &visit.snapshot.tournament;
    let view = View::new(tournament, tournament.settings.public_names);
    let qr_code = PublicLink::to(visit.base.to_string(), &visit.site, &headers).qr_code();
    let page =
        Projector::new(&view, visit.base.at("projector"), live::tag(&visit.snapshot), qr_code);
    Ok(Html(page.render()?).into_response())
}
