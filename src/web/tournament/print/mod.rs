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

use super::{context::TournamentPage, share::PublicLink};
use crate::{
    app,
    tournament::NameStyle,
    web::{
        Site,
        error::PageError,
        form::{Form, Query, code},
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

pub fn routes() -> Router<Site> {
    round::routes().merge(lists::routes()).merge(room::routes()).merge(certificates::routes())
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
    query: Form,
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
        let Ok(Query(query)) = Query::from_request_parts(parts, site).await;
        let paper = Paper {
            base: context.base.clone(),
            path: sheet_path(&context.base, parts),
            name: context.tournament().settings.name.clone(),
            group: context.snapshot.group.as_ref().map(|(_, group)| group.name.clone()),
            today: app::today().strftime("%-d %B %Y").to_string(),
            names: query.choice("names").unwrap_or(NameStyle::Full),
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
        View::new(self.page.snapshot.digest(), self.paper.names)
    }
}

impl Paper {
    /// Only when the Print button led here, and not one of the toolbar's links.
    fn opens_dialog(&self) -> bool {
        self.path == self.base.print() && !self.query.has("names")
    }

    fn qr_code(&self) -> Option<String> {
        self.link.as_ref()?.qr_code()
    }

    fn sheets(&self) -> [Link; SHEETS.len()] {
        SHEETS.map(|(path, text)| Link {
            url: paths::with_query(&path(&self.base), "names", &code(self.names)),
            text,
            is_current: path(&self.base) == self.path,
        })
    }

    fn name_styles(&self) -> [Link; 2] {
        [(NameStyle::Full, "Full names"), (NameStyle::Short, "Short names")]
            .map(|(style, text)| self.choice("names", &code(style), text, style == self.names))
    }

    /// This sheet again, with one thing changed.
    fn choice(&self, name: &str, value: &str, text: &'static str, is_current: bool) -> Link {
        let others = self.query.fields().filter(|(other, _)| *other != name);
        let mut query = form_urlencoded::Serializer::new(String::new());
        let query = query.extend_pairs(others).append_pair(name, value).finish();
        Link { url: format!("{}?{query}", self.path), text, is_current }
    }
}
