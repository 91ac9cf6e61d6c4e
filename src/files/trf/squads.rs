//! Lines that name a team or a school and list its players: record `013`, and the end of `310`.

use std::collections::{HashMap, HashSet};

use super::{
    Cause, Error, Player,
    columns::{Columns, start_numbers},
    games::Field,
    write::Writer,
};
use crate::{
    chess::{EntryId, Seed, tidy},
    files::ascii,
};

/// The room for a name, in both records.
pub const NAME_WIDTH: usize = 32;

/// A team or a school as one line gives it.
pub struct SquadLine {
    pub line: usize,
    pub name: String,
    pub players: Vec<EntryId>,
}

impl SquadLine {
    /// Reads a line such as `013 Oakfield Primary                   1    2`.
    pub fn parse_013(line: usize, whole: &str) -> Result<Self, Cause> {
        Self::parse(line, whole, 5, 37)
    }

    /// Counts a line's columns in whichever way lines up the players that start in this column.
    pub fn columns(whole: &str, players: usize) -> Columns<'_> {
        // Each start number takes five columns, less the space after the last.
        let is_aligned = |columns: Columns<'_>| columns.from(players).len() % 5 == 4;
        let (by_characters, by_bytes) = (Columns::of_characters(whole), Columns::of_bytes(whole));
        if is_aligned(by_bytes) && !is_aligned(by_characters) { by_bytes } else { by_characters }
    }

    /// Reads a name and a list of players that start in these columns.
    pub fn parse(line: usize, whole: &str, name: usize, players: usize) -> Result<Self, Cause> {
        let columns = Self::columns(whole, players);
        let name = columns.field(name..=name + NAME_WIDTH - 1);
        let listed = start_numbers(columns.from(players))?;
        if listed.is_empty()
            && name.contains("  ")
            && name.ends_with(|it: char| it.is_ascii_digit())
        {
            return Err(Cause::MisplacedSquad { column: players });
        }
        Ok(Self { line, name: tidy(name), players: listed })
    }
}

/// Each line's players as seeds. Nobody may be on two lines, or twice on one.
pub fn seeds<'a>(
    field: &Field<'_>,
    squads: impl IntoIterator<Item = &'a SquadLine>,
) -> Result<Vec<Vec<Seed>>, Error> {
    let mut listed_on = vec![None; field.lines.len()];
    let mut seed = |line, player| {
        let seed = field.seed(player)?;
        match listed_on[seed.0].replace(line) {
            Some(first_line) => Err(Cause::ListedTwice { player, first_line }),
            None => Ok(seed),
        }
    };
    let of_squad = |&SquadLine { line, ref players, .. }| {
        players.iter().map(|&player| seed(line, player).map_err(|cause| cause.at(line))).collect()
    };
    squads.into_iter().map(of_squad).collect()
}

/// Gives the players of an individual event their schools. Lines whose names differ only in case
/// or in the kind of apostrophe are one school.
pub fn enter_schools(
    field: &Field<'_>,
    squads: &[SquadLine],
    players: &mut [Player],
) -> Result<(), Error> {
    let mut spellings = HashMap::new();
    for ((squad, seeds), number) in squads.iter().zip(seeds(field, squads)?).zip(1..) {
        let name = if squad.name.is_empty() { &format!("School {number}") } else { &squad.name };
        let key = name.to_lowercase().replace(['‘', '’'], "'");
        let name = spellings.entry(key).or_insert_with(|| name.clone());
        seeds.iter().for_each(|seed| players[seed.0].school = Some(name.clone()));
    }
    Ok(())
}

/// Writes a `013` line for each school, in the order of their first players.
pub fn write_schools(writer: &mut Writer<'_>) {
    let (schools, names) = writer.document.schools();
    for (name, members) in distinct_names(names).into_iter().zip(schools.members()) {
        let players = list(members.iter().map(|seed| writer.start_numbers[seed.0]));
        writer.line(&format!("013 {name:NAME_WIDTH$}{players}"));
    }
}

/// Start numbers, four wide and a column apart.
pub fn list(start_numbers: impl Iterator<Item = u32>) -> String {
    start_numbers.map(|number| format!("{number:4}")).collect::<Vec<_>>().join(" ")
}

/// The names in ASCII and cut to fit. Any that would then read the same are numbered.
pub fn distinct_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let fitted = |name: &str| {
        let plain = ascii::simplified(name);
        let numbered = |number: usize| {
            let suffix = if number == 1 { String::new() } else { format!(" ({number})") };
            let room = NAME_WIDTH - suffix.len();
            format!("{}{suffix}", format!("{plain:.room$}").trim_end())
        };
        (1..).map(numbered).find(|name| taken.insert(name.to_lowercase())).expect("one is free")
    };
    names.into_iter().map(fitted).collect()
}
