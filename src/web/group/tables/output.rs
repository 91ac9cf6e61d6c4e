//! A group's tables on paper, and as spreadsheets.

use std::ops::Range;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::FromRequestParts, http::request::Parts, routing::get};

use super::{Filter, FilterQuery, Row, Source, Table, TableKind};
use crate::{
    files::spreadsheet::{self, Sheet, Value},
    tournament::NameStyle,
    web::{
        Site,
        error::PageError,
        files::Download,
        form::Query,
        group::{GroupPage, Paper, period::PeriodQuery},
        paths::{self, Param},
    },
};

/// A table with more columns of figures than this goes on in another below it.
const COLUMNS_ON_A_PAGE: usize = 12;

/// The routes for printing and exporting a table.
pub fn routes() -> Router<Site> {
    let table_path = paths::GroupTable::pattern();
    Router::new()
        .route(&table_path.print(), get(print))
        .route(&table_path.csv(), get(csv))
        .route(&table_path.workbook(), get(workbook))
}

/// The table that an address asks for.
struct Wanted {
    paper: Paper,
    table: Table,
}

impl FromRequestParts<Site> for Wanted {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let context = GroupPage::from_request_parts(parts, site).await?;
        let Param(kind) = Param::<paths::GroupTable>::from_request_parts(parts, site).await?;
        let Ok(Query((period, filter))) =
            Query::<(PeriodQuery, FilterQuery)>::from_request_parts(parts, site).await;
        let (group, base, ledger) = (&context.group, &context.base, context.ledger().await?);
        let period = context.period(&period);
        let source = Source::new(group, &ledger, &period, NameStyle::Full);
        let (table, back) = match kind {
            TableKind::Ratings | TableKind::Improved if !group.journal.ratings.is_on => {
                return Err(PageError::NotFound);
            }
            TableKind::Ratings => (source.ratings(), base.ratings()),
            TableKind::Improved => (source.improved(), base.ratings()),
            TableKind::Away => (source.away(), base.attendance()),
            TableKind::Attendance => (source.attendance(usize::MAX), base.attendance()),
            TableKind::Season => (source.season(&Filter::of(&filter)), base.season()),
        };
        Ok(Self { paper: context.paper(period.link(back)), table })
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/paper/table.html")]
struct TableTemplate {
    paper: Paper,
    table: Table,
    /// The columns of each of the tables that it is printed as.
    parts: Vec<Range<usize>>,
}

async fn print(Wanted { paper, table }: Wanted) -> TableTemplate {
    let columns = table.headings.len();
    let starts = (0..columns).step_by(COLUMNS_ON_A_PAGE);
    let parts = starts.map(|start| start..columns.min(start + COLUMNS_ON_A_PAGE)).collect();
    TableTemplate { paper, table, parts }
}

async fn csv(wanted: Wanted) -> Download {
    Download::new(&wanted.file_name(), "csv", wanted.sheet().to_csv())
}

async fn workbook(wanted: Wanted) -> Result<Download, PageError> {
    let workbook = spreadsheet::to_xlsx(&[wanted.sheet()]).map_err(anyhow::Error::from)?;
    Ok(Download::new(&wanted.file_name(), "xlsx", workbook))
}

impl Wanted {
    fn file_name(&self) -> String {
        format!("{} {}", self.paper.group, self.table.title)
    }

    fn sheet(&self) -> Sheet {
        let table = &self.table;
        let has_notes = table.kind == TableKind::Ratings;
        let values = |row: &Row| {
            let figures = row.cells.iter().map(|cell| Value::figure(cell.text.replace('−', "-")));
            let start = row.rank.map(Value::figure).into_iter().chain([Value::text(&row.name)]);
            start.chain(figures).chain(has_notes.then(|| Value::text(row.remark))).collect()
        };
        let start = table.is_ranked().then_some("Rank").into_iter().chain(["Name"]);
        let headings = start.chain(table.headings.iter().map(String::as_str));
        Sheet {
            name: "Table".into(),
            headings: headings.chain(has_notes.then_some("Notes")).map(String::from).collect(),
            rows: table.rows.iter().map(values).collect(),
        }
    }
}
