//! The attendance sheet, and who has been away lately.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Cell, Source, Table, TableKind};
use crate::{
    group::{
        season::ALL_TIME,
        story::{RECENT_SESSIONS, WORRYING_ABSENCES, missed_lately},
    },
    web::views::{or_blank, sort_by_name},
    wording::story::day,
};

impl Source<'_> {
    /// Who came on each day of the period, with a column for each of the `latest` days.
    pub fn attendance(&self, latest: usize) -> Table {
        let members = self.group.members.iter();
        let marks = members.map(|it| (it, self.ledger.attendance(it.id, &self.period.days)));
        let marks: Vec<_> = marks.filter(|(_, days)| !days.is_empty()).collect();
        let days: BTreeSet<_> = marks.iter().flat_map(|(_, days)| days.keys()).collect();
        let shown: Vec<_> = days.iter().copied().skip(days.len().saturating_sub(latest)).collect();
        let rows = marks.iter().map(|(member, own)| {
            let here = own.values().filter(|&&came| came).count();
            let mark = |day| own.get(day).map_or("", |&came| if came { "Here" } else { "Away" });
            let totals = [here, own.len() - here].map(Cell::new);
            self.row(
                member.id,
                totals.into_iter().chain(shown.iter().map(|&it| Cell::new(mark(it)))),
            )
        });
        let mut rows: Vec<_> = rows.collect();
        sort_by_name(&mut rows, |row| &row.name);
        let cut = (shown.len() < days.len())
            .then(|| format!(" These are the last {latest} days; the printed sheet has them all."));
        Table {
            kind: TableKind::Attendance,
            title: self.period.title("Attendance"),
            headings: ["Here", "Away"]
                .map(String::from)
                .into_iter()
                .chain(shown.iter().map(|&it| day(it)))
                .collect(),
            narrow_columns: usize::MAX,
            rows,
            note: format!(
                "It comes from the registers and the games. A blank is a day on which they were not \
                 expected.{}",
                or_blank(cut)
            ),
        }
    }

    /// The current members who have missed several of their latest sessions.
    pub fn away(&self) -> Table {
        let mut away = Vec::new();
        for member in self.group.current_members() {
            let attendance = self.ledger.attendance(member.id, &ALL_TIME);
            let Some(missed) = missed_lately(&attendance) else { continue };
            let last_here = attendance.iter().rfind(|(_, came)| **came).map(|(on, _)| day(on));
            let cells = [Cell::new(missed), Cell::new(last_here.unwrap_or("Not yet".into()))];
            away.push((missed, self.row(member.id, cells)));
        }
        sort_by_name(&mut away, |(_, row)| &row.name);
        away.sort_by_key(|(missed, _)| Reverse(*missed));
        Table {
            kind: TableKind::Away,
            title: "Away lately".into(),
            headings: ["Missed", "Last here"].map(String::from).into(),
            narrow_columns: 2,
            rows: away.into_iter().map(|(_, row)| row).collect(),
            note: format!(
                "Those who missed at least {WORRYING_ABSENCES} of their last {RECENT_SESSIONS} sessions."
            ),
        }
    }
}
