//! The print pack: sheets of A4, laid out by the browser.

mod awards;
mod certificates;
pub mod event;
mod lists;
mod room;
mod round;

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequestParts, MatchedPath},
    http::request::Parts,
};

use self::certificates::Award;
use super::{context::TournamentPage, share::PublicLink};
use crate::{
    app::Snapshot,
    tournament::{Moment, NameStyle, Period, SchoolWord},
    web::{
        Site,
        detail_filter::DetailFilter,
        error::PageError,
        form::{self, EnumField, Field, Query, form},
        paths,
        views::View,
    },
};

type SheetPath = fn(&paths::Tournament) -> String;

/// Each sheet's address, and its name.
fn sheets(word: SchoolWord) -> [(SheetPath, &'static str); 12] {
    [
        (paths::Tournament::print, "Main sheet"),
        (paths::Tournament::print_cards, "Match cards"),
        (paths::Tournament::print_names, "Pairings by name"),
        (paths::Tournament::print_slips, "Result slips"),
        (paths::Tournament::print_wall_chart, "Wall chart"),
        (paths::Tournament::print_register, "Blank register"),
        (paths::Tournament::print_owed, "Make-up games"),
        (paths::Tournament::print_boards, "Board numbers"),
        (paths::Tournament::print_poster, "QR poster"),
        (paths::Tournament::print_schools, word.table()),
        (paths::Tournament::print_prizes, "Prize list"),
        (paths::Tournament::print_certificates, "Certificates"),
    ]
}

/// The routes for every sheet.
pub fn routes() -> Router<Site> {
    round::routes()
        .merge(lists::routes())
        .merge(room::routes())
        .merge(awards::routes())
        .merge(certificates::routes())
        .merge(event::routes())
}

form! {
    /// The choices on a sheet's toolbar.
    struct PrintQuery {
        names: EnumField<NameStyle>,
        /// With none, the games that are being played now.
        round: Field<usize>,
        certificates as "for": EnumField<Award>,
    }
}

/// The address of the main sheet, for one round or else for the current one.
pub fn link(base: &paths::Tournament, round: Option<usize>) -> String {
    round.map_or_else(|| base.print(), |round| PrintQuery::round().link(base.print(), round))
}

/// An organiser about to print.
struct PrintPage {
    snapshot: Arc<Snapshot>,
    now: Moment,
    paper: Paper,
}

/// The toolbar, and the head of every sheet.
struct Paper {
    base: paths::Tournament,
    path: String,
    query: PrintQuery,
    /// Who is listed, on a sheet that can be narrowed.
    filter: DetailFilter,
    name: String,
    group: Option<String>,
    today: String,
    names: NameStyle,
    /// How many rounds there are to choose from, and the one chosen.
    rounds: usize,
    round: Option<usize>,
    link: Option<PublicLink>,
    has_schools: bool,
    school_word: SchoolWord,
    has_teams: bool,
}

struct Link {
    url: String,
    text: String,
    is_current: bool,
}

impl FromRequestParts<Site> for PrintPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let context = TournamentPage::from_request_parts(parts, site).await?;
        let Ok(Query(query)) = Query::<PrintQuery>::from_request_parts(parts, site).await;
        let (path, link) =
            (sheet_path(&context.base, parts), PublicLink::of(&context, site, &parts.headers));
        Ok(Self::new(context.snapshot, context.now, path, query, link))
    }
}

/// The address of the sheet that was asked for, however its tournament's id was written.
fn sheet_path(base: &paths::Tournament, parts: &Parts) -> String {
    let route = parts.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
    route.replacen(&*paths::Tournament::pattern(), base, 1)
}

impl PrintPage {
    fn new(
        snapshot: Arc<Snapshot>,
        now: Moment,
        path: String,
        query: PrintQuery,
        link: Option<PublicLink>,
    ) -> Self {
        let tournament = &snapshot.tournament;
        let has_rounds = tournament.rules().period == Period::Round;
        let rounds = if has_rounds { tournament.published_rounds() } else { 0 };
        let group = snapshot.group.as_ref().map(|(_, group)| group.name.clone());
        let paper = Paper {
            rounds,
            round: query.round.get().filter(|round| (1..=rounds).contains(round)),
            base: paths::tournament(snapshot.version.id),
            path,
            name: tournament.settings().title(),
            // An event that was made from a list has a group of the same name.
            group: group.filter(|name| *name != tournament.settings().event.name),
            today: now.date().strftime("%-d %B %Y").to_string(),
            names: query.names.get().unwrap_or(NameStyle::Full),
            link,
            has_schools: snapshot.derived().has_schools(),
            school_word: tournament.settings().schools.word,
            has_teams: tournament.rules().has_teams,
            query,
            filter: DetailFilter::default(),
        };
        Self { snapshot, now, paper }
    }

    /// For a section, the address of its event's sheet, which takes the place of its own.
    fn event_sheet(&self, kind: event::SheetKind) -> Option<paths::EventSheet> {
        self.snapshot.event().map(|(key, _)| paths::event(key.event).print(kind))
    }

    fn view(&self) -> View<'_> {
        View::new(self.snapshot.derived(), self.paper.names, self.now)
            .with_playoff_of(&self.snapshot)
    }
}

impl Paper {
    /// Only when the Print button led here, and not one of the toolbar's links.
    fn opens_dialog(&self) -> bool {
        self.path == self.base.print() && !self.query.names.is_sent()
    }

    fn qr_code(&self) -> Option<String> {
        self.link.as_ref()?.qr_code()
    }

    fn sheets(&self) -> Vec<Link> {
        let applies = |(path, _): &(SheetPath, _)| {
            let path = path(&self.base);
            let is_empty = path == self.base.print_schools() && !self.has_schools
                || path == self.base.print_cards() && !self.has_teams;
            !is_empty || path == self.path
        };
        let links = sheets(self.school_word).into_iter().filter(applies).map(|(path, text)| Link {
            url: form::link(&path(&self.base), &self.query_for(self.names, self.round)),
            text: text.to_owned(),
            is_current: path(&self.base) == self.path,
        });
        links.collect()
    }

    fn name_styles(&self) -> [Link; 2] {
        [(NameStyle::Full, "Full names"), (NameStyle::Short, "Short names")].map(|(style, text)| {
            self.choice(&self.query_for(style, self.round), text, style == self.names)
        })
    }

    fn round_choices(&self) -> Vec<Link> {
        let choice = |round: Option<usize>| {
            let text = round.map_or("Current games".to_owned(), |round| format!("Round {round}"));
            self.choice(&self.query_for(self.names, round), &text, round == self.round)
        };
        [None].into_iter().chain((1..=self.rounds).map(Some)).map(choice).collect()
    }

    fn query_for(&self, names: NameStyle, round: Option<usize>) -> PrintQuery {
        let certificates = self.query.certificates.clone();
        let mut query = PrintQuery { certificates, ..Default::default() };
        query.names.fill(names);
        if let Some(round) = round {
            query.round.fill(round);
        }
        query
    }

    /// This sheet again, with other choices.
    fn choice(&self, query: &PrintQuery, text: &str, is_current: bool) -> Link {
        Link { url: self.filter.link(&self.path, query), text: text.to_owned(), is_current }
    }
}
