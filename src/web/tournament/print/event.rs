//! One print run for a whole event: a kind of sheet for each section in turn, or the event's own.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, http::HeaderMap, routing::get};
use strum::VariantArray;

use super::{
    Link, Paper, PrintPage, PrintQuery, awards,
    certificates::{self, Award},
    room, round,
};
use crate::{
    tournament::{NameStyle, SchoolWord},
    web::{
        Site,
        detail_filter::DetailFilter,
        error::PageError,
        event::EventPage,
        form::{self, Query},
        paths::{self, Param},
        tournament::share::PublicLink,
        views::Sections,
    },
};

/// The route for every kind of sheet.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::EventSheet::pattern(), get(page))
}

/// What an event can print.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SheetKind {
    Pairings,
    MatchCards,
    Names,
    Slips,
    Boards,
    Poster,
    Schools,
    Prizes,
    Certificates,
    BoardPrizes,
    TakingPart,
}

impl SheetKind {
    fn is_for_teams(self) -> bool {
        matches!(self, Self::MatchCards | Self::BoardPrizes)
    }

    fn name(self, word: SchoolWord) -> &'static str {
        match self {
            Self::Pairings => "Main sheets",
            Self::MatchCards => "Match cards",
            Self::Names => "Pairings by name",
            Self::Slips => "Result slips",
            Self::Boards => "Board numbers",
            Self::Poster => "QR poster",
            Self::Schools => word.table(),
            Self::Prizes => "Prize list",
            Self::Certificates => "Certificates for prizes",
            Self::BoardPrizes => "Certificates for boards",
            Self::TakingPart => "Certificates for taking part",
        }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/event.html")]
struct EventSheets {
    base: paths::Event,
    name: String,
    kinds: Vec<Link>,
    name_styles: [Link; 2],
    has_whole_pages: bool,
    /// Each is rendered by a template, and so is safe as it is.
    sheets: Vec<String>,
}

async fn page(
    State(site): State<Site>,
    context: EventPage,
    Param(kind): Param<paths::EventSheet>,
    Query(query): Query<PrintQuery>,
    headers: HeaderMap,
) -> Result<EventSheets, PageError> {
    let (event, base, names) =
        (&context.snapshot, &context.base, query.names.get().unwrap_or(NameStyle::Full));
    let sections = Sections::new(event, names, context.now);
    let of_section = |index: usize| {
        let (link, query) = (PublicLink::of_event(&event.event, &site, &headers), in_style(names));
        PrintPage::new(event.sections[index].clone(), context.now, String::new(), query, link)
    };
    let of_event = || {
        let first = of_section(0);
        PrintPage { paper: Paper { name: event.event.name.clone(), ..first.paper }, ..first }
    };
    let mut sheets = Vec::new();
    for index in 0..event.sections.len() {
        let filter = Query(DetailFilter::default());
        sheets.push(match kind {
            SheetKind::Pairings => round::main_sheet(of_section(index)).await.as_main().render(),
            _ if kind.is_for_teams() && !sections.all[index].view.tournament.rules().has_teams => {
                Ok(String::new())
            }
            SheetKind::MatchCards => round::match_cards(of_section(index)).await.as_main().render(),
            SheetKind::Names => round::by_name(of_section(index), filter).await.as_main().render(),
            SheetKind::Slips => round::slips(of_section(index)).await.as_main().render(),
            SheetKind::Boards => room::board_numbers(of_section(index)).await.as_main().render(),
            SheetKind::BoardPrizes if !certificates::offers_boards(&event.sections[index]) => {
                Ok(String::new())
            }
            SheetKind::BoardPrizes => {
                certificates::of_kind(of_section(index), Award::Boards).as_main().render()
            }
            SheetKind::TakingPart => {
                certificates::of_kind(of_section(index), Award::Everyone).as_main().render()
            }
            _ if index > 0 => break,
            SheetKind::Poster => room::Poster { paper: of_event().paper }.as_main().render(),
            SheetKind::Schools => {
                let (table, progress) = (sections.schools(), sections.progress());
                awards::Schools { table, progress, paper: of_event().paper }.as_main().render()
            }
            SheetKind::Prizes => {
                awards::Prizes { list: sections.prizes(), paper: of_event().paper }
                    .as_main()
                    .render()
            }
            SheetKind::Certificates => {
                let owes = sections.owes_games();
                certificates::of_event(of_event(), &sections.prizes(), owes).as_main().render()
            }
        }?);
    }
    let link = |to: SheetKind, style, text: &str| Link {
        url: form::link(&base.print(to), &in_style(style)),
        text: text.into(),
        is_current: (to, style) == (kind, names),
    };
    let offers_boards = event.sections.iter().any(|it| certificates::offers_boards(it));
    let kinds = SheetKind::VARIANTS
        .iter()
        .filter(|&&it| it != SheetKind::Schools || it == kind || sections.has_schools())
        .filter(|&&it| !it.is_for_teams() || it == kind || sections.has_teams())
        .filter(|&&it| it != SheetKind::BoardPrizes || it == kind || offers_boards);
    Ok(EventSheets {
        base: base.clone(),
        name: event.event.name.clone(),
        kinds: kinds
            .map(|&it| link(it, names, it.name(sections.settings().schools.word)))
            .collect(),
        name_styles: [
            link(kind, NameStyle::Full, "Full names"),
            link(kind, NameStyle::Short, "Short names"),
        ],
        has_whole_pages: matches!(
            kind,
            SheetKind::Poster
                | SheetKind::Certificates
                | SheetKind::BoardPrizes
                | SheetKind::TakingPart
        ),
        sheets,
    })
}

fn in_style(names: NameStyle) -> PrintQuery {
    let mut query = PrintQuery::default();
    query.names.fill(names);
    query
}
