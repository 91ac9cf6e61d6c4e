//! The print pack: sheets of A4, laid out by the browser.

mod certificates;
mod lists;
mod room;
mod round;

use axum::{
    Router,
    extract::{FromRequestParts, MatchedPath},
    http::request::Parts,
};

use self::certificates::Award;
use super::{context::TournamentPage, share::PublicLink};
use crate::{
    tournament::NameStyle,
    web::{
        Site,
        error::PageError,
        form::{self, EnumField, Query, form},
        paths,
        views::View,
    },
};

type SheetPath = fn(&paths::Tournament) -> String;

/// Each sheet's address, and its name.
const SHEETS: [(SheetPath, &str); 9] = [
    (paths::Tournament::print, "Main sheet"),
    (paths::Tournament::print_names, "Pairings by name"),
    (paths::Tournament::print_slips, "Result slips"),
    (paths::Tournament::print_wall_chart, "Wall chart"),
    (paths::Tournament::print_register, "Blank register"),
    (paths::Tournament::print_owed, "Make-up games"),
    (paths::Tournament::print_boards, "Board numbers"),
    (paths::Tournament::print_poster, "QR poster"),
    (paths::Tournament::print_certificates, "Certificates"),
];

/// The routes for every sheet.
pub fn routes() -> Router<Site> {
    round::routes().merge(lists::routes()).merge(room::routes()).merge(certificates::routes())
}

form! {
    /// The choices on a sheet's toolbar.
    struct PrintQuery { names: EnumField<NameStyle>, certificates as "for": EnumField<Award> }
}

/// An organiser about to print.
struct PrintPage {
    page: TournamentPage,
    paper: Paper,
}

/// The toolbar, and the head of every sheet.
struct Paper {
    base: paths::Tournament,
    path: String,
    query: PrintQuery,
    name: String,
    group: Option<String>,
    today: String,
    names: NameStyle,
    link: Option<PublicLink>,
}

struct Link {
    url: String,
    text: &'static str,
    is_current: bool,
}

impl FromRequestParts<Site> for PrintPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let context = TournamentPage::from_request_parts(parts, site).await?;
        let Ok(Query(query)) = Query::<PrintQuery>::from_request_parts(parts, site).await;
        let paper = Paper {
            base: context.base.clone(),
            path: sheet_path(&context.base, parts),
            name: context.tournament().settings().name.clone(),
            group: context.snapshot.group.as_ref().map(|(_, group)| group.name.clone()),
            today: context.now.date().strftime("%-d %B %Y").to_string(),
            names: query.names.get().unwrap_or(NameStyle::Full),
            link: PublicLink::of(&context, site, &parts.headers),
            query,
        };
        Ok(Self { page: context, paper })
    }
}

/// The address of the sheet that was asked for, however its tournament's id was written.
fn sheet_path(base: &paths::Tournament, parts: &Parts) -> String {
    let route = parts.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
    route.replacen(&*paths::Tournament::pattern(), base, 1)
}

impl PrintPage {
    fn view(&self) -> View<'_> {
        View::new(self.page.snapshot.derived(), self.paper.names, self.page.now)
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

    fn sheets(&self) -> [Link; SHEETS.len()] {
        SHEETS.map(|(path, text)| Link {
            url: self.query.names.link(path(&self.base), self.names),
            text,
            is_current: path(&self.base) == self.path,
        })
    }

    fn name_styles(&self) -> [Link; 2] {
        [(NameStyle::Full, "Full names"), (NameStyle::Short, "Short names")].map(|(style, text)| {
            let mut query = PrintQuery { names: PrintQuery::names(), ..self.query.clone() };
            query.names.fill(style);
            self.choice(&query, text, style == self.names)
        })
    }

    /// This sheet again, with other choices.
    fn choice(&self, query: &PrintQuery, text: &'static str, is_current: bool) -> Link {
        Link { url: form::link(&self.path, query), text, is_current }
    }
}
