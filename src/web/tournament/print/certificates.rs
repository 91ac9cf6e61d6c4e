//! Certificates: for the prize list, for the first three places, and for taking part.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{Link, Paper, PrintPage, PrintQuery, event::SheetKind};
use crate::{
    app::Snapshot,
    chess::Points,
    group::CertificateWording,
    standings::prizes::GoesTo,
    tournament::is_erased_name,
    web::{
        Site,
        error::{Page, redirect},
        paths,
        views::{PrizesView, StandingRow, StandingsView, View, WinnerView},
    },
    wording::place_words,
};

/// A longer name is set smaller, to leave room for the rest.
const LARGE_NAME_CHARACTERS: usize = 36;

/// The routes for the certificates.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().print_certificates(), get(page))
}

/// What the certificates are for.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Award {
    Prizes,
    Places,
    /// The best under each label. It is not offered, but old links lead to it.
    Labels,
    Everyone,
    /// The best on each board of a team tournament.
    Boards,
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/certificates.html", blocks = ["main"])]
pub(super) struct Certificates {
    kinds: Vec<Link>,
    certificates: Vec<Certificate>,
    /// What to do if there are none.
    advice: &'static str,
    /// Play has not finished.
    may_change: bool,
    /// A game is owed, and each certificate says so.
    is_provisional: bool,
    wording: CertificateWording,
    /// The addresses of the group's logo, and of the page that changes it and the wording.
    logo: Option<String>,
    design: Option<String>,
    paper: Paper,
}

struct Certificate {
    /// The place, which picks the medal, or 0 for taking part.
    rank: usize,
    name: String,
    award: String,
    /// Empty where the score is beside the point.
    score: String,
}

async fn page(context: PrintPage) -> Page {
    let kind = context.paper.query.certificates.get();
    let kind = kind.filter(|&it| it != Award::Boards || !lists_board_prizes(&context.snapshot));
    let kind = kind.unwrap_or(Award::Prizes);
    match context.event_sheet(SheetKind::Certificates).filter(|_| kind == Award::Prizes) {
        Some(sheet) => redirect(sheet),
        None => Ok(of_kind(context, kind).into_response()),
    }
}

/// Whether a tournament has certificates for boards, apart from its prize list's.
pub(super) fn offers_boards(snapshot: &Snapshot) -> bool {
    snapshot.tournament.rules().has_teams && !lists_board_prizes(snapshot)
}

/// Whether the prize list, with its rulings, decides this tournament's board prizes.
fn lists_board_prizes(snapshot: &Snapshot) -> bool {
    let (list, number) = match snapshot.event() {
        Some((key, event)) => (&event.prizes, Some(key.number)),
        None => (&snapshot.tournament.settings().prizes, None),
    };
    let mut all = list.prizes.iter().map(|prize| &prize.terms);
    all.any(|it| it.goes_to == GoesTo::Boards && (it.section.is_none() || it.section == number))
}

/// The certificates for an event's prize list, on the paper of the `context`.
pub(super) fn of_event(context: PrintPage, list: &PrizesView, owes_games: bool) -> Certificates {
    Certificates {
        certificates: for_the_named(for_prizes(list)),
        is_provisional: owes_games,
        ..of_kind(context, Award::Prizes)
    }
}

pub(super) fn of_kind(context: PrintPage, kind: Award) -> Certificates {
    let (view, paper) = (context.view(), &context.paper);
    let tournament = view.tournament;
    let (certificates, advice) = match kind {
        Award::Everyone => (for_taking_part(&context), "Nobody is entered yet."),
        _ if !tournament.has_places() => (Vec::new(), "These follow once the final has been won."),
        Award::Labels => (
            for_labels(&context),
            "Give players a year or a label, and the best of each gets one. Until the tournament is finished, that can be done on the group’s roster.",
        ),
        Award::Prizes => {
            (for_prizes(&view.alone().prizes()), "These follow once someone has won a prize.")
        }
        Award::Boards => (for_boards(&view), "These follow once a team match has results."),
        Award::Places => (for_places(&view.podium()), "These follow once there are results."),
    };
    let kinds = [
        if kind == Award::Labels {
            (kind, "Best of each label")
        } else {
            (Award::Prizes, "The prize list")
        },
        (Award::Places, "Top three"),
        (Award::Boards, "Board prizes"),
        (Award::Everyone, "Taking part"),
    ];
    let offers_boards = offers_boards(&context.snapshot);
    let kinds =
        kinds.into_iter().filter(|&(it, _)| it != Award::Boards || it == kind || offers_boards);
    let group = context.snapshot.group.as_ref();
    let with_logo = group.filter(|(_, group)| group.logo.is_some());
    Certificates {
        wording: group.map(|(_, group)| group.wording.clone()).unwrap_or_default(),
        logo: with_logo.map(|(id, _)| paths::group(*id).logo()),
        design: group.map(|(id, _)| paths::group(*id).certificates()),
        kinds: kinds
            .map(|(value, text)| {
                let mut query =
                    PrintQuery { certificates: PrintQuery::certificates(), ..paper.query.clone() };
                query.certificates.fill(value);
                paper.choice(&query, text, value == kind)
            })
            .collect(),
        may_change: kind != Award::Everyone && !tournament.status().finished,
        is_provisional: kind != Award::Everyone && view.podium().is_provisional,
        certificates: for_the_named(certificates),
        advice,
        paper: context.paper,
    }
}

/// An erased player keeps their place, but there is nobody to hand its certificate to.
fn for_the_named(mut certificates: Vec<Certificate>) -> Vec<Certificate> {
    certificates.retain(|it| !is_erased_name(&it.name));
    certificates
}

fn for_prizes(list: &PrizesView) -> Vec<Certificate> {
    let winners = list.prizes.iter().flat_map(|prize| &prize.winners);
    let certificate = |winner: &WinnerView| Certificate {
        rank: winner.place,
        name: winner.name.clone(),
        award: winner.citation.clone(),
        score: if winner.total.is_empty() {
            String::new()
        } else {
            format!("with {}", winner.total)
        },
    };
    winners.flat_map(|winner| with_members(certificate(winner), &winner.members)).collect()
}

/// A team's certificate, and then one for each of those who played for it.
fn with_members(team: Certificate, members: &[String]) -> Vec<Certificate> {
    let own = |name: &String| Certificate {
        rank: team.rank,
        name: name.clone(),
        award: team.award.clone(),
        score: format!("playing for {}", team.name),
    };
    let own: Vec<_> = members.iter().map(own).collect();
    [team].into_iter().chain(own).collect()
}

fn for_boards(view: &View) -> Vec<Certificate> {
    let boards = view.board_prizes().into_iter().zip(1..);
    let rows = boards.flat_map(|(rows, board)| rows.into_iter().map(move |row| (row, board)));
    let certificates =
        rows.filter(|(row, _)| row.score.is_best()).map(|(row, board)| Certificate {
            rank: 1,
            award: format!(
                "{} on board {board}",
                if row.score.is_shared { "Joint best" } else { "Best" }
            ),
            score: format!("with {} for {}", row.total(), row.team.name),
            name: row.player.name,
        });
    certificates.collect()
}

fn for_places(podium: &StandingsView) -> Vec<Certificate> {
    let teams = podium.team_rows().iter().flat_map(|row| {
        let award = format!("{} place", place_words(row.rank, row.is_shared));
        let (name, score) = (row.team.name.clone(), format!("with {}", row.total));
        with_members(Certificate { rank: row.rank, name, award, score }, &row.members)
    });
    podium
        .rows
        .iter()
        .filter_map(|row| for_place(row, row.rank, row.is_shared, ""))
        .chain(teams)
        .collect()
}

fn for_place(row: &StandingRow, rank: usize, is_shared: bool, among: &str) -> Option<Certificate> {
    row.is_earned.then(|| Certificate {
        rank,
        name: row.name.clone(),
        award: format!("{} place{among}", place_words(rank, is_shared)),
        score: if row.points > Points::ZERO {
            format!("with {}", row.total)
        } else {
            String::new()
        },
    })
}

fn for_labels(context: &PrintPage) -> Vec<Certificate> {
    let view = context.view();
    let (standings, mut best) = (view.standings(), BTreeMap::<_, Vec<&StandingRow>>::new());
    for row in &standings.rows {
        let details = &view.tournament.entries()[&row.id].details;
        let year = details.year.iter().map(ToString::to_string);
        for label in year.chain(details.labels.iter().cloned()).collect::<BTreeSet<_>>() {
            let leaders = best.entry(label).or_default();
            if leaders.first().is_none_or(|leader| leader.rank == row.rank) {
                leaders.push(row);
            }
        }
    }
    let certificates = best.iter().flat_map(|(label, leaders)| {
        let among = format!(": {label}");
        leaders.iter().filter_map(move |row| for_place(row, 1, leaders.len() > 1, &among))
    });
    certificates.collect()
}

fn for_taking_part(context: &PrintPage) -> Vec<Certificate> {
    let view = context.view();
    let tournament = view.tournament;
    let took_part = view.everyone().into_iter().filter(|player| {
        let entry = &tournament.entries()[&player.id];
        !entry.withdrawn || !entry.has_moved && tournament.has_taken_part(player.id)
    });
    let award = || "For taking part".to_owned();
    took_part
        .map(|player| Certificate {
            rank: 0,
            name: player.name,
            award: award(),
            score: String::new(),
        })
        .collect()
}
