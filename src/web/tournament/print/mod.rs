//! The print pack: sheets of A4, laid out by the browser.

mod certificates;
mod lists;
mod room;
mod round;

use axum::{Router, extract::FromRequestParts, http::request::Parts};

use super::{desk::Desk, share::PublicLink};
use crate::{
    app,
    tournament::NameStyle,
    web::{
        Site,
        error::PageError,
        form::{Form, Query, code},
        urls,
        urls::Base,
        views::View,
    },
};

/// Each sheet's address within the tournament, and its name.
const SHEETS: [(&str, &str); 9] = [
    ("print", "Main sheet"),
    ("print/names", "Pairings by name"),
    ("print/slips", "Result slips"),
    ("print/wall-chart", "Wall chart"),
    ("print/register", "Blank register"),
    ("print/owed", "Make-up games"),
    ("print/boards", "Board numbers"),
    ("print/poster", "QR poster"),
    ("print/certificates", "Certificates"),
];

pub fn routes() -> Router<Site> {
    round::routes().merge(lists::routes()).merge(room::routes()).merge(certificates::routes())
}

/// An organiser about to print.
struct Printing {
    desk: Desk,
    paper: Paper,
}

/// The toolbar, and the head of every sheet.
struct Paper {
    base: Base,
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

impl FromRequestParts<Site> for Printing {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let desk = Desk::from_request_parts(parts, site).await?;
        let Ok(Query(query)) = Query::from_request_parts(parts, site).await;
        let paper = Paper {
            base: desk.base.clone(),
            path: parts.uri.path().trim_start_matches('/').to_owned(),
            name: desk.tournament().settings.name.clone(),
            group: desk.snapshot.group.as_ref().map(|(_, group)| group.name.clone()),
            today: app::today().strftime("%-d %B %Y").to_string(),
            names: query.choice("names").unwrap_or(NameStyle::Full),
            link: PublicLink::of(&desk, site, &parts.headers),
            query,
        };
        Ok(Self { desk, paper })
    }
}

impl Printing {
    fn view(&self) -> View<'_> {
        View::new(self.desk.snapshot.digest(), self.paper.names)
    }
}

impl Paper {
    /// Only when the Print button led here, and not one of the toolbar's links.
    fn opens_dialog(&self) -> bool {
        self.path == SHEETS[0].0 && !self.query.has("names")
    }

    fn qr_code(&self) -> Option<String> {
        self.link.as_ref()?.qr_code()
    }

    fn sheets(&self) -> [Link; SHEETS.len()] {
        SHEETS.map(|(path, text)| Link {
            url: urls::with_query(&self.base.at(path), "names", &code(self.names)),
            text,
            is_current: path == self.path,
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
        Link { url: format!("{}?{query}", self.base.at(&self.path)), text, is_current }
    }
}
