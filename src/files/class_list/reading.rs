//! Applies a layout to a grid: the people, and the reason for every row that is not one.

use std::collections::HashMap;

use super::{Doubt, Error, Grid, Layout, Row, doubt, grid::MAX_ROWS, heading, row, tags};
use crate::chess::{Details, Name, NameKey, Person, Spellings, is_class_code, limits};

/// What a list holds, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Those on the rows that are not skipped.
    pub people: Vec<Person>,
    /// All but the header and blank rows.
    pub rows: Vec<Row>,
}

/// Reads the people in a grid. Lists that stand side by side come one after the other.
pub fn people(grid: &Grid, layout: &Layout) -> Result<Reading, Error> {
    let lists = layout.lists();
    if lists.is_empty() {
        return Err(Error::NoNameColumn);
    }
    let end = layout.header.and_then(|header| heading::next_table(&grid.rows, header));
    let (mut rows, mut listed) = (Vec::new(), 0);
    for (list, own) in lists.iter().enumerate() {
        let (reader, start, listed_before) = (row::Reader::new(own, grid), rows.len(), listed);
        for (index, cells) in grid.rows.iter().enumerate() {
            // A row with no name in any of the lists is reported with the first.
            let is_anothers = list > 0 || !layout.names(cells).is_empty();
            if Some(index) == layout.header || own.names(cells).is_empty() && is_anothers {
                continue;
            }
            let reason = match layout.header {
                Some(header) if index < header => Some(Doubt::AboveHeader),
                _ if end.is_some_and(|end| index >= end) => Some(Doubt::AnotherTable),
                _ => reader.reason_to_skip(cells, listed == listed_before),
            };
            let mut row = reader.row(cells, list * grid.rows.len() + index);
            row.doubt = reason.or(row.doubt);
            listed += usize::from(!row.is_skipped());
            rows.push(row);
            if listed > limits::MEMBERS || rows.len() - listed > MAX_ROWS {
                return Err(Error::TooMany);
            }
        }
        follow_subheadings(&mut rows[start..]);
    }
    tell_namesakes_apart(&mut rows);
    Spellings::unify(rows.iter_mut().flat_map(|row| &mut row.person).map(|it| &mut it.details));
    let people = rows.iter().filter(|row| !row.is_skipped()).flat_map(|row| row.person.clone());
    Ok(Reading { people: people.collect(), rows })
}

/// Passes what a row such as "Year 4" or "Waiting list" says on to those under it.
fn follow_subheadings(rows: &mut [Row]) {
    // A list that runs from a name to a class has each class under its child.
    let tags_follow = rows.first().is_some_and(|row| !row.is_skipped())
        && rows.last().is_some_and(|row| tags::leads(&row.text));
    let (mut above, mut is_waiting) = (Details::default(), false);
    for row in rows {
        if matches!(row.doubt, Some(Doubt::Label | Doubt::AboveHeader)) && !tags_follow {
            let (rest, tags) = tags::take_classes(&tags::undecorated(&row.text));
            above = Details::default();
            for tag in tags.iter().filter(|_| rest.is_empty()) {
                row::add_tag(&mut above, tag);
                row.doubt = Some(Doubt::Subheading);
            }
        } else if let Some(Person { details, .. }) = &mut row.person {
            *details = above.updated_by(details);
        }
        row.doubt = row.doubt.or(is_waiting.then_some(Doubt::Waiting));
        is_waiting |= doubt::starts_waiting_list(&row.text);
    }
}

/// A tag that tells two namesakes apart goes back in the name, as in "Sam Elm (5B)".
fn tell_namesakes_apart(rows: &mut [Row]) {
    let mut namesakes: HashMap<NameKey, Vec<_>> = HashMap::new();
    for row in rows.iter_mut().filter(|row| !row.is_skipped() && !row.remarks.is_empty()) {
        let Some(Person { name, .. }) = &mut row.person else { continue };
        namesakes.entry(name.key()).or_default().push((name, &mut row.remarks));
    }
    let differ = |alike: &Vec<(_, _)>| alike.iter().any(|(_, remarks)| *remarks != alike[0].1);
    for (name, remarks) in namesakes.into_values().filter(differ).flatten() {
        let family = format!("{} ({})", name.family(), remarks.join(", "));
        if let Ok(tagged) = Name::new(name.given(), &family) {
            (*name, *remarks) = (tagged, Vec::new());
        }
    }
    rows.iter_mut().for_each(|row| row.remarks.retain(|remark| !is_class_code(remark)));
}
