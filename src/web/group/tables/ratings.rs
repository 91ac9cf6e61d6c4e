//! The rating list, and who has improved most.

use super::{Cell, Source, Table, TableKind, rank};
use crate::{chess::MemberId, group::club_rating::SETTLING_GAMES, wording::club_rating::signed};

impl Source<'_> {
    /// The current members who have played, as they stand today.
    pub fn ratings(&self) -> Table {
        let current = self.group.current_members();
        let mut rated: Vec<_> = current.filter_map(|it| self.ledger.ratings().of(&it.id)).collect();
        rated.sort_by_key(|history| -history.rating());
        let mut rows = Vec::new();
        for history in rated {
            let last = history.changes().last().map_or(0, |change| change.points());
            let figures =
                [history.rating().to_string(), signed(last), history.changes().len().to_string()];
            let mut row = self.row(history.player, figures.map(Cell::new));
            row.remark = if history.is_provisional() { "provisional" } else { "" };
            rows.push(row);
        }
        rank(&mut rows);
        Table {
            kind: TableKind::Ratings,
            title: "Club ratings".into(),
            headings: ["Club rating", "Last game", "Games"].map(String::from).into(),
            narrow_columns: 2,
            rows,
            note: format!(
                "A club rating compares players in this group, and is not an official grade. It is \
                 provisional for a newcomer’s first {SETTLING_GAMES} games."
            ),
        }
    }

    /// Those who gained most in the period, once their ratings had settled.
    pub fn improved(&self) -> Table {
        let name = |member: &MemberId| self.names.of(*member);
        let mut list = self.ledger.ratings().most_improved(&self.period.days, name);
        list.retain(|(member, _)| self.names.linkable(**member).is_some());
        let rows = list.into_iter().map(|(&member, found)| {
            let [from, to] = [found.baseline, found.rating].map(Cell::new);
            self.row(member, [Cell::new(signed(found.gain())), from, to, Cell::new(found.games)])
        });
        Table {
            kind: TableKind::Improved,
            title: self.period.title("Most improved"),
            headings: ["Gain", "From", "To", "Games"].map(String::from).into(),
            narrow_columns: 1,
            rows: rows.collect(),
            note: format!(
                "Gains count from a player’s {SETTLING_GAMES}th game. Luck plays a part, so choose \
                 among the first three."
            ),
        }
    }
}
