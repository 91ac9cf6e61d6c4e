//! A season's table, for everyone or for one year or label.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use super::{Cell, Source, Table, TableKind, rank};
use crate::{
    chess::{Details, Year, value_key},
    english::count,
    group::{
        digest::Digest,
        season::{self, SeasonRow},
    },
    web::{
        form::{Field, form},
        views::or_blank,
    },
};

form! {
    /// With neither, everyone.
    pub struct FilterQuery { year: Field, label: Field }
}

/// Whom a table is for. It goes by the details that they had in the season, and not today's.
#[derive(Clone)]
pub enum Filter {
    Everyone,
    Year(Year),
    Label(String),
}

impl Filter {
    /// The one that was asked for.
    pub fn of(query: &FilterQuery) -> Self {
        match Year::parse(query.year.text()) {
            Some(year) => Self::Year(year),
            None if query.label.is_blank() => Self::Everyone,
            None => Self::Label(query.label.text().to_owned()),
        }
    }

    /// What it is called.
    pub fn name(&self) -> String {
        match self {
            Self::Everyone => "Everyone".into(),
            Self::Year(year) => year.to_string(),
            Self::Label(label) => label.clone(),
        }
    }

    /// The page at `url`, for those who pass.
    pub fn link(&self, url: String) -> String {
        match self {
            Self::Everyone => url,
            Self::Year(_) => FilterQuery::year().link(url, self.name()),
            Self::Label(_) => FilterQuery::label().link(url, self.name()),
        }
    }

    fn passes(&self, details: &Details) -> bool {
        match self {
            Self::Everyone => true,
            Self::Year(year) => details.year.as_ref() == Some(year),
            Self::Label(label) => details.has_label(label),
        }
    }
}

impl Source<'_> {
    /// The tournaments that count in the period, earliest first.
    pub fn counted(&self) -> Vec<Cow<'_, Digest>> {
        self.ledger.counted_in(&self.period.days)
    }

    /// The ways to narrow the period's table. Empty if there are none.
    pub fn filters(&self) -> Vec<Filter> {
        let counted = self.counted();
        let rows = season::table(&counted, None, |_| true);
        let details = rows.iter().map(|row| &row.latest.details);
        let years: BTreeSet<_> = details.clone().flat_map(|details| &details.year).collect();
        let labels: BTreeSet<_> = details.flat_map(|details| &details.labels).collect();
        let labels: BTreeMap<_, _> = labels.into_iter().map(|it| (value_key(it), it)).collect();
        let years = years.into_iter().cloned().map(Filter::Year);
        let some: Vec<_> = years.chain(labels.into_values().cloned().map(Filter::Label)).collect();
        (!some.is_empty()).then_some(Filter::Everyone).into_iter().chain(some).collect()
    }

    /// The period's tournaments, added up.
    pub fn season(&self, filter: &Filter) -> Table {
        let (counted, best) = (self.counted(), self.period.best);
        let row = |row: SeasonRow| {
            let scores = row.by_tournament.iter().map(|score| Cell {
                text: or_blank(score.map(|(points, _)| points)),
                is_dropped: score.is_some_and(|(_, counts)| !counts),
            });
            let cells = [Cell::new(row.points)].into_iter().chain(scores);
            self.row(row.latest.member, cells.chain([row.games, row.wins].map(Cell::new)))
        };
        let table = season::table(&counted, best, |entrant| filter.passes(&entrant.details));
        let mut rows: Vec<_> = table.into_iter().map(row).collect();
        rank(&mut rows);
        let names = counted.iter().map(|digest| digest.name.as_str());
        let title = self.period.title("Season table");
        let only_best = best.map(|best| {
            format!(
                " A total is the player’s best {}, and the rest are in brackets.",
                count(best, "score")
            )
        });
        let owed: usize = counted.iter().map(|digest| digest.owed).sum();
        let provisional = (owed > 0)
            .then(|| format!(" Provisional: {} still to be played.", count(owed, "make-up game")));
        Table {
            kind: TableKind::Season,
            title: match filter {
                Filter::Everyone => title,
                Filter::Year(_) | Filter::Label(_) => format!("{title}, {}", filter.name()),
            },
            headings: ["Pts"]
                .into_iter()
                .chain(names)
                .chain(["Games", "Wins"])
                .map(String::from)
                .collect(),
            narrow_columns: 1,
            rows,
            note: format!(
                "Every tournament counts as 1 for a win and ½ for a draw here, whatever its own \
                 scoring.{}{}",
                or_blank(only_best),
                or_blank(provisional)
            ),
        }
    }
}
