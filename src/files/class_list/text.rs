//! Finds how text is divided: into columns, into names along a line, or only into lines.

use super::{
    Error, Grid, GridRow, Table, cell,
    detect::detect,
    grid::{MAX_CELLS, MAX_ROWS},
    heading::{self, SEARCHED_ROWS},
    typed::{self, Parts},
};

/// The comma is last because it is also written inside names.
const DELIMITERS: [u8; 4] = *b"\t;|,";
const LINE_ENDS: [char; 6] = ['\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
/// How much of the text is looked at to choose a delimiter.
const SAMPLE_BYTES: usize = 50_000;

/// The table in any text.
pub fn table(text: &str) -> Result<Table, Error> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace(LINE_ENDS, "\n");
    let (text, announced) = without_announcement(&text);
    let sample: Vec<&str> = lines(&text[..text.floor_char_boundary(SAMPLE_BYTES)])
        .map(|(_, line)| line)
        .take(2 * SEARCHED_ROWS)
        .collect();
    let table = if let Some(delimiter) = delimiter_of_header(&sample) {
        from_grid(delimited(text, delimiter)?)
    } else if let Some(delimiter) = delimiter_between_names(&sample) {
        let names = |(number, line)| names_along(line, delimiter).map(move |it| (number, [it]));
        typed::table(Grid::of(lines(text).flat_map(names))?)
    } else if let Some(delimiter) = announced.or_else(|| delimiter_of_records(&sample)) {
        from_grid(delimited(text, delimiter)?)
    } else if let Some(starts) = aligned_header(&sample) {
        detect(Grid::of(lines(text).map(|(number, line)| (number, aligned(line, &starts))))?)
    } else {
        typed::table(Grid::of(lines(text).map(|(number, line)| (number, [line])))?)
    };
    if table.grid.rows.is_empty() { Err(Error::Empty) } else { Ok(table) }
}

/// The table in a grid of cells. A single column is read as if it had been typed.
pub fn from_grid(mut grid: Grid) -> Table {
    let width = grid.width();
    let is_alone = |row: &GridRow| row.filled().count() == 1 && row.cells.len() == width;
    let is_one_column = !grid.is_cut && grid.rows.iter().all(is_alone);
    // Someone who lines ratings up by hand types more tabs after a shorter name.
    let is_name_and_number = |row: &GridRow| {
        let mut rest = row.filled().skip(1);
        !row.cell(0).is_empty() && rest.next().is_none_or(cell::has_digit) && rest.next().is_none()
    };
    if is_one_column || grid.rows.iter().all(is_name_and_number) {
        grid.rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    }
    if is_one_column { typed::table(grid) } else { typed::with_rows_split(detect(grid)) }
}

/// Those that are not blank, numbered from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

/// Excel's `sep=;` gives the delimiter. Its line stays, blank, so that the others keep their numbers.
fn without_announcement(text: &str) -> (&str, Option<u8>) {
    let first = text.lines().next().unwrap_or_default();
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', delimiter @ 1..128, ..] => {
            (&text[first.len()..], Some(*delimiter))
        }
        _ => (text, None),
    }
}

fn delimited(text: &str, delimiter: u8) -> Result<Grid, Error> {
    // The reader holds a whole row, and spends memory even on its empty cells.
    if text.lines().any(|line| line.bytes().filter(|&byte| byte == delimiter).count() > MAX_CELLS) {
        return Err(Error::TooMany);
    }
    let mark = char::from(delimiter);
    let text = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        // A quote that is never closed would swallow every row after it.
        .quoting(text.matches('"').count().is_multiple_of(2))
        .from_reader(text.as_bytes());
    // Reading cannot fail, as this is text already and its rows may be of any length.
    Grid::of(reader.records().flatten().map(|record| {
        // A record's position is that of any empty lines before it.
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let empty_lines = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        (line + empty_lines, Vec::from_iter(record.iter().map(String::from)))
    }))
}

/// The delimiter that gives the best header of two columns or more.
fn delimiter_of_header(sample: &[&str]) -> Option<u8> {
    let sample = sample.join("\n");
    let score = |delimiter| {
        let rows = delimited(&sample, delimiter).ok()?.rows;
        let header = &rows[heading::find_header(&rows)?];
        let width = header.cells.len();
        (width > 1).then(|| ((heading::header_score(header), width), delimiter))
    };
    let scores = DELIMITERS.into_iter().rev().filter_map(score);
    scores.max_by_key(|&(merit, _)| merit).map(|(_, delimiter)| delimiter)
}

/// For "Amara Okafor, Zoë Lefèvre, Li Na", on one line or wrapped over several.
fn delimiter_between_names(sample: &[&str]) -> Option<char> {
    [';', '\t', ','].into_iter().find(|&delimiter| {
        let names = |line| names_along(line, delimiter).map(|name| Parts::of(name.trim()).name);
        let counts: Vec<usize> = sample.iter().map(|line| names(line).count()).collect();
        let is_full_name = |name: &str| name.contains(' ') && !name.starts_with(char::is_lowercase);
        let all_full = sample.iter().flat_map(|line| names(line)).all(is_full_name);
        let is_ragged = counts.iter().any(|&count| count != counts[0]);
        match counts[..] {
            [count] => count > 2 || count == 2 && all_full,
            _ => all_full && is_ragged && counts.iter().any(|&count| count > 2),
        }
    })
}

/// A piece that is only a rating stays with the name before it.
fn names_along(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for piece in line.split(delimiter).take(2 * MAX_ROWS + 2) {
        let end = start + piece.len();
        let is_name = cell::has_letter(piece)
            && !piece.trim_start().starts_with(char::is_numeric)
            && !cell::says_unrated(piece);
        match spans.last_mut() {
            Some((_, last_end)) if !is_name && !piece.contains(". ") => *last_end = end,
            _ => spans.push((start, end)),
        }
        start = end + delimiter.len_utf8();
    }
    let names = spans.into_iter().map(|(start, end)| line[start..end].trim());
    names.map(|name| name.strip_prefix("and ").unwrap_or(name))
}

/// With no header, a delimiter must divide at least half of the lines.
fn delimiter_of_records(sample: &[&str]) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let is_divided = |line: &&&str| match delimiter {
            b',' => is_comma_separated(line),
            _ => line.trim_start().contains(char::from(delimiter)),
        };
        sample.iter().filter(is_divided).count() * 2 >= sample.len()
    })
}

/// "Amara,Okafor" is two columns, but "Okafor, Amara" and "Amara Okafor, 120" were typed.
fn is_comma_separated(line: &str) -> bool {
    let Parts { name, after, .. } = Parts::of(line.trim());
    let is_tight = name.split(',').skip(1).any(|piece| !piece.starts_with(' '));
    let has_more_columns = after.contains(',') && cell::rating(after).is_err();
    is_tight || has_more_columns || name.matches(',').count() > 1 || line.trim_end().ends_with(",,")
}

/// The runs of text that two spaces or more divide, each with the column where it starts.
fn runs(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut column = 0;
    line.split("  ").filter_map(move |run| {
        let start = column;
        column += run.chars().count() + 2;
        (!run.trim().is_empty()).then_some((start, run))
    })
}

/// Where the headings start, in a table lined up with spaces.
fn aligned_header(sample: &[&str]) -> Option<Vec<usize>> {
    let cells = sample.iter().map(|line| runs(line).map(|(_, run)| run));
    let rows = Grid::of(cells.enumerate()).ok()?.rows;
    let header = &rows[heading::find_header(&rows)?];
    let starts = runs(sample[header.number]).map(|(start, _)| start).take(header.cells.len());
    (heading::header_score(header) > 1).then(|| starts.collect())
}

/// Each run goes under the nearest heading.
fn aligned(line: &str, starts: &[usize]) -> Vec<String> {
    let mut cells = vec![String::new(); starts.len()];
    let is_full = runs(line).count() == starts.len();
    for (index, (start, run)) in runs(line).take(2 * starts.len()).enumerate() {
        let nearest = (0..starts.len()).min_by_key(|&column| starts[column].abs_diff(start));
        cells[if is_full { index } else { nearest.unwrap_or(0) }].extend([" ", run]);
    }
    cells
}
