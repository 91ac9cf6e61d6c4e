//! Lists as people type them: a name to a line, perhaps numbered and perhaps with a rating.

use super::{
    Doubt, Grid, GridRow, Layout, Role, Table, cell,
    column::Column,
    detect::detect,
    doubt,
    heading::{Heading, SEARCHED_ROWS},
    tags,
};

const BULLETS: [char; 10] = ['-', '–', '—', '*', '•', '·', '◦', '▪', '●', '\u{f0b7}'];
/// What may come between a name and its rating.
const SEPARATORS: [char; 11] = [' ', ',', ';', ':', '|', '-', '–', '—', '=', '(', '['];

/// A typed line, divided.
pub struct Parts<'a> {
    /// A bare number before the name: a place in the list, or else a rating.
    pub before: &'a str,
    pub name: &'a str,
    /// A rating, or what stands in its place.
    pub after: &'a str,
}

/// The table in lines that nothing divides into columns.
pub fn table(mut grid: Grid) -> Table {
    if let Some(rows) = folded(&grid.rows) {
        return detect(Grid { rows, ..grid });
    }
    let rows = &mut grid.rows;
    set_message_aside(rows);
    let classes_lead =
        rows.iter().filter(|row| is_led_by_class(row.cell(0))).count() * 2 > rows.len();
    let (lines, extras): (Vec<String>, Vec<[String; 2]>) =
        rows.iter().map(|row| take_extras(row.cell(0), classes_lead)).unzip();
    let mut parts: Vec<Parts<'_>> = lines.iter().map(|line| Parts::of(line)).collect();
    keep_numbered_names(&lines, &mut parts);
    expose_unreadable_ratings(&lines, &mut parts);

    let has_before = parts.iter().any(|parts| !parts.before.is_empty());
    for ((row, parts), [classes, addresses]) in rows.iter_mut().zip(&parts).zip(&extras) {
        let name = if cell::cleaned(parts.name).is_empty() { row.cell(0) } else { parts.name };
        let name = if classes.is_empty() { name.to_owned() } else { format!("{name} ({classes})") };
        let cells = [parts.before, &name, parts.after, addresses].map(cell::cleaned);
        let end = cells.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
        row.cells = cells.into_iter().take(end).skip(usize::from(!has_before)).collect();
    }
    let is_header = |line: &String| !cell::has_digit(line) && Heading::new(line).is_only_headings();
    let header = lines.iter().take(SEARCHED_ROWS).position(is_header);
    let name = header.map(|header| Heading::new(&lines[header]).role());
    let name = name.filter(|&role| role == Role::FamilyThenGiven).unwrap_or(Role::FullName);
    let roles = if !has_before {
        vec![name, Role::Rating]
    } else if Column::of(rows, 2).values.is_empty() && !Column::of(rows, 0).counts_up() {
        vec![Role::Rating, name]
    } else {
        vec![Role::Ignored, name, Role::Rating]
    };
    Table { grid, layout: Layout { header, roles }, notes: Vec::new() }
}

/// A table copied from a web page or a PDF can arrive with a cell on each line, headings first.
fn folded(rows: &[GridRow]) -> Option<Vec<GridRow>> {
    let headings = rows.iter().map(|row| row.cell(0)).take_while(|text| !cell::has_digit(text));
    let headings = headings.map(Heading::new).take_while(Heading::is_known).take(SEARCHED_ROWS);
    let roles: Vec<Role> = headings.map(|heading| heading.role()).collect();
    let fits = |(row, &role): (&GridRow, &Role)| {
        let is_name = cell::looks_like_name(row.cell(0));
        role == Role::School
            || if role.is_name() { is_name } else { !is_name || !row.cell(0).contains(' ') }
    };
    let is_table = roles.len() > 1
        && roles[0] != roles[1]
        && roles.iter().any(|role| role.is_name())
        && rows.len().is_multiple_of(roles.len())
        && rows.iter().zip(roles.iter().cycle()).skip(roles.len()).all(fits);
    let fold = |cells: &[GridRow]| GridRow {
        cells: cells.iter().map(|row| row.cell(0).to_owned()).collect(),
        ..cells[0]
    };
    is_table.then(|| rows.chunks(roles.len()).map(fold).collect())
}

/// Marks the rows of a message that stand apart from its numbered list, or follow its sign-off.
fn set_message_aside(rows: &mut [GridRow]) {
    let is_marked = |row: &GridRow| without_list_number(row.cell(0)) != row.cell(0);
    let marked = rows.iter().filter(|row| is_marked(row)).count();
    let mut outside = Vec::new();
    if marked > 2 && marked * 2 >= rows.len() {
        let is_joined = |above: &GridRow, below: &GridRow| {
            below.number <= above.number + 1 && !doubt::is_chat(above.cell(0))
        };
        let is_prose = |paragraph: &&[GridRow]| !paragraph.iter().any(is_marked);
        let before = rows.chunk_by(is_joined).take_while(is_prose).flatten().count();
        let after = rows.chunk_by(is_joined).rev().take_while(is_prose).flatten().count();
        outside.extend((0..before).chain(rows.len() - after..rows.len()));
    }
    let is_signed = rows.len() > 2 && doubt::is_sign_off(rows[rows.len() - 2].cell(0));
    for index in outside.into_iter().chain(is_signed.then(|| rows.len() - 1)) {
        rows[index].set_aside.get_or_insert(Doubt::Chat);
    }
}

fn is_led_by_class(line: &str) -> bool {
    tags::leads(without_list_number(line))
}

/// The line's name and rating, and then its years and classes and its e-mail addresses.
fn take_extras(line: &str, classes_lead: bool) -> (String, [String; 2]) {
    let is_address = |word: &&str| word.find('@').is_some_and(|at| at > 0);
    let (addresses, words): (Vec<&str>, Vec<&str>) = line.split(' ').partition(is_address);
    let line = tags::undecorated(&words.join(" "));
    let (rest, classes) = tags::take_classes(&line);
    let is_title = !cell::has_letter(&rest) || is_led_by_class(&line) && !classes_lead;
    let (line, classes) = if is_title { (line, Vec::new()) } else { (rest, classes) };
    (line, [classes.join(", "), addresses.join(" ")])
}

/// Moves the rating into its column where "Amara Okafor 120" was typed among pasted cells.
pub fn with_rows_split(mut table: Table) -> Table {
    let Table { grid: Grid { rows, .. }, layout, .. } = &mut table;
    let is_plain = layout.roles == [Role::FullName, Role::Rating]
        && layout.header.is_none()
        && rows.iter().all(|row| row.cells.len() == 1 || !cell::has_digit(row.cell(0)));
    for row in rows.iter_mut().filter(|row| is_plain && row.cells.len() == 1) {
        let Parts { name, after, .. } = Parts::of(&row.cells[0]);
        if !after.is_empty() {
            row.cells = vec![name.to_owned(), after.to_owned()];
        }
    }
    table
}

impl<'a> Parts<'a> {
    /// Divides a line at the first word that cannot be part of a name.
    pub fn of(line: &'a str) -> Self {
        let (before, rest) = split_marker(line);
        let rest = rest.trim_end_matches([' ', ',', ';']);
        let is_title = cell::is_page_number(rest) || tags::leads(rest);
        let start = rating_start(rest).filter(|_| !is_title);
        let (name, after) = rest.split_at(start.unwrap_or(rest.len()));
        // The colon of "Class list:" shows that it is a title.
        let name = if after.is_empty() {
            name.trim_end_matches([' ', '-', '–', '?'])
        } else {
            without_separator(name)
        };
        let unquoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        Self { before, name: unquoted.unwrap_or(name), after }
    }
}

/// For a cell such as "1. Amara Okafor".
pub fn without_list_number(text: &str) -> &str {
    match split_marker(text) {
        ("", name) => name,
        _ => text,
    }
}

/// Takes off a bullet or a list number such as `1.`, and hands back a bare number.
fn split_marker(line: &str) -> (&str, &str) {
    let line = line
        .strip_prefix(BULLETS)
        .filter(|rest| !rest.starts_with(char::is_numeric))
        .unwrap_or(line);
    let line = line.trim_start();
    let numbered = line.trim_start_matches(['(', '#']);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &numbered[..numbered.len() - rest.len()];
    match rest.chars().next() {
        _ if number.is_empty() || !cell::has_letter(rest) => ("", line),
        Some('.' | ')') => ("", rest[1..].trim_start()),
        Some(' ' | ',' | ':') => (number, rest.trim_start_matches(SEPARATORS)),
        _ => ("", line),
    }
}

/// Where the first word after the name is: one with a digit, or one such as "ungraded".
fn rating_start(text: &str) -> Option<usize> {
    let name = text.find(char::is_alphabetic)?;
    let separators = text.match_indices(SEPARATORS).filter(|&(index, _)| index > name);
    let starts = separators.map(|(index, separator)| index + separator.len());
    let start = starts.filter(|&start| !text[start..].starts_with(SEPARATORS)).find(|&start| {
        let word = text[start..].split(SEPARATORS).next().unwrap_or_default();
        tags::leads(&text[start..])
            || cell::has_digit(word)
            || text.len() - start < 16 && cell::says_unrated(&text[start..])
    })?;
    let is_bracketed = text[..start].ends_with(['(', '[']);
    Some(start - usize::from(is_bracketed))
}

/// Also takes off the "ECF" of "Amara Okafor, ECF 120".
fn without_separator(name: &str) -> &str {
    let name = name.trim_end_matches(SEPARATORS);
    let is_rating_word =
        |word: &str| word.len() > 2 && cell::is_in(cell::RATING_WORDS, &word.to_lowercase());
    match name.rsplit_once(SEPARATORS) {
        Some((rest, last)) if is_rating_word(last) => without_separator(rest),
        _ => name,
    }
}

/// "Player 1", "Player 2" and "Player 3" are names, not one person with three grades.
fn keep_numbered_names<'a>(lines: &'a [String], parts: &mut [Parts<'a>]) {
    let is_next = |(other, place): (&Parts<'_>, u32)| {
        let number = other.after.split(SEPARATORS).next().and_then(|digits| digits.parse().ok());
        other.name == parts[0].name && number == Some(place)
    };
    if parts.len() > 1 && parts.iter().zip(1..).all(is_next) {
        for (line, parts) in lines.iter().zip(parts) {
            let name = split_marker(line).1;
            let number = parts.after.split(SEPARATORS).next().unwrap_or_default();
            let end = name.rfind(parts.after).map_or(name.len(), |start| start + number.len());
            (parts.name, parts.after) = (&name[..end], name[end..].trim_start_matches(SEPARATORS));
        }
    }
}

/// Among lines such as "Amara Okafor, 120", the line "Finn Doyle, good" is not surname first.
fn expose_unreadable_ratings(lines: &[String], parts: &mut [Parts<'_>]) {
    let is_rating_after_comma = |(line, parts): (&String, &Parts<'_>)| {
        line.contains(',') && !parts.name.contains(',') && !parts.after.is_empty()
    };
    let surname_first =
        parts.iter().any(|parts| parts.name.contains(',') && !parts.after.is_empty());
    let commas_mean_ratings =
        !surname_first && lines.iter().zip(&*parts).any(is_rating_after_comma);
    for parts in parts.iter_mut().filter(|parts| parts.after.is_empty()) {
        let Some((name, last)) = parts.name.rsplit_once(',') else { continue };
        let is_full_name = name.contains(' ') && name.starts_with(char::is_uppercase);
        let is_remark = commas_mean_ratings || last.trim_start().starts_with(char::is_lowercase);
        if name.contains(',') && cell::rating(last).is_ok() || is_full_name && is_remark {
            (parts.name, parts.after) = (name, last.trim_start());
        }
    }
}
