//! The tables of members that a group's pages show. Each is made once, for screen, paper and file.

mod attendance;
mod output;
mod ratings;
mod season;

pub use output::routes;
pub use season::{Filter, FilterQuery};

use super::{names::MemberNames, period::Period};
use crate::{
    chess::MemberId,
    group::{Group, ledger::Ledger},
    standings::share_ranks,
    tournament::NameStyle,
    web::views::sort_by_name,
    wording::place_in_table,
};

/// Which table an address is for.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum TableKind {
    Ratings,
    Improved,
    Away,
    Attendance,
    Season,
}

/// What the tables are made from.
pub struct Source<'a> {
    group: &'a Group,
    ledger: &'a Ledger,
    pub names: MemberNames,
    period: &'a Period,
}

/// A row for each of some members.
pub struct Table {
    pub kind: TableKind,
    pub title: String,
    /// Of the columns after the name. The first is the one that matters most.
    pub headings: Vec<String>,
    /// How many of those a phone has room for.
    pub narrow_columns: usize,
    pub rows: Vec<Row>,
    /// How to read it.
    pub note: String,
}

/// One member's line.
pub struct Row {
    /// `None` in a table that ranks nobody.
    pub rank: Option<usize>,
    pub is_shared: bool,
    /// `None` for someone who has been erased.
    pub member: Option<MemberId>,
    pub name: String,
    /// Such as "provisional".
    pub remark: &'static str,
    pub cells: Vec<Cell>,
}

/// A figure or a word.
pub struct Cell {
    pub text: String,
    /// It is not one of the player's best few, and so is left out of their total.
    pub is_dropped: bool,
}

impl Cell {
    fn new(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_dropped: false }
    }
}

impl Row {
    /// "3", or "3=" when shared.
    pub fn place(&self) -> String {
        let place = |rank| place_in_table(rank, self.is_shared);
        self.rank.map(place).unwrap_or_default()
    }
}

impl Table {
    /// Whether it has a column of places.
    pub fn is_ranked(&self) -> bool {
        self.rows.iter().any(|row| row.rank.is_some())
    }

    /// The stylesheet's class for a column after the name.
    pub fn class_of(&self, column: &usize) -> &'static str {
        match *column {
            0 => "points",
            column if column < self.narrow_columns => "",
            _ => "wide",
        }
    }
}

impl<'a> Source<'a> {
    /// A group's play in one period, with names in `style`.
    pub fn new(group: &'a Group, ledger: &'a Ledger, period: &'a Period, style: NameStyle) -> Self {
        Self { group, ledger, names: MemberNames::new(group, style), period }
    }

    fn row(&self, member: MemberId, cells: impl IntoIterator<Item = Cell>) -> Row {
        Row {
            rank: None,
            is_shared: false,
            member: self.names.linkable(member),
            name: self.names.of(member).to_owned(),
            remark: "",
            cells: cells.into_iter().collect(),
        }
    }
}

/// Gives places to rows that are in the order of their first figure, and sorts level ones by name.
fn rank(rows: &mut [Row]) {
    share_ranks(
        rows,
        |a, b| a.cells[0].text == b.cells[0].text,
        |row, rank, is_shared| (row.rank, row.is_shared) = (Some(rank), is_shared),
    );
    for level in rows.chunk_by_mut(|a, b| a.rank == b.rank) {
        sort_by_name(level, |row| &row.name);
    }
}
