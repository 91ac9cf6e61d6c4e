//! Reads the `content.xml` of an OpenDocument spreadsheet.
//!
//! A few bytes of it can repeat a cell a hundred million times. calamine expands them all before
//! it returns, so this reader is here to stop at the grid's limits.

use super::{
    Error, cell,
    grid::{GridBuilder, MOST_COLUMNS},
    workbook::Sheets,
};

pub fn sheets(xml: &str) -> Result<Sheets, Error> {
    if !xml.contains("<office:spreadsheet") {
        return Err(Error::Unsupported("a document, not a spreadsheet"));
    }
    let mut reader = Reader::default();
    for piece in xml.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').ok_or(Error::UnreadableWorkbook)?;
        let name = tag.split(char::is_whitespace).next().unwrap_or_default().trim_end_matches('/');
        match name.strip_prefix('/') {
            Some(name) => reader.close(name)?,
            None => reader.open(name, tag),
        }
        if tag.ends_with('/') {
            reader.close(name)?;
        }
        reader.add_text(text);
    }
    Ok(reader.sheets)
}

#[derive(Default)]
struct Reader {
    sheets: Sheets,
    builder: GridBuilder,
    sheet_name: String,
    rows_read: usize,
    row_repeats: usize,
    /// The filled cells of the row being read, each with its columns.
    row: Vec<(std::ops::Range<usize>, String)>,
    column: usize,
    cell_repeats: usize,
    cell: Option<String>,
    in_comment: bool,
}

impl Reader {
    fn open(&mut self, name: &str, tag: &str) {
        let repeats = |key| attribute(tag, key).and_then(|count| count.parse().ok()).unwrap_or(1);
        match name {
            "table:table" => {
                self.sheet_name = unescaped(attribute(tag, "table:name").unwrap_or_default());
                self.rows_read = 0;
            }
            "table:table-row" => {
                self.row_repeats = repeats("table:number-rows-repeated");
                self.column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_repeats = repeats("table:number-columns-repeated");
                self.cell = Some(String::new());
            }
            "text:p" | "text:s" | "text:tab" | "text:line-break" => self.add_text(" "),
            "office:annotation" => self.in_comment = true,
            _ => {}
        }
        // A number is taken as stored, not as its format shows it.
        if attribute(tag, "office:value-type") == Some("float")
            && let Some(number) = attribute(tag, "office:value")
        {
            self.add_text(number);
            self.close_cell();
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.len() < cell::LONGEST)
            && !self.in_comment
        {
            cell.push_str(&unescaped(&text[..text.floor_char_boundary(2 * cell::LONGEST)]));
        }
    }

    fn close(&mut self, name: &str) -> Result<(), Error> {
        match name {
            "office:annotation" => self.in_comment = false,
            "table:table-cell" | "table:covered-table-cell" => self.close_cell(),
            "table:table-row" => self.close_row()?,
            "table:table" => {
                let grid = self.builder.take();
                if !grid.rows.is_empty() {
                    self.sheets.push((std::mem::take(&mut self.sheet_name), grid));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self) {
        let Some(text) = self.cell.take() else { return };
        let columns = self.column..self.column.saturating_add(self.cell_repeats).min(MOST_COLUMNS);
        self.column = columns.end;
        if !text.trim().is_empty() && !columns.is_empty() {
            self.row.push((columns, text));
        }
    }

    fn close_row(&mut self) -> Result<(), Error> {
        let rows = self.rows_read..self.rows_read.saturating_add(self.row_repeats);
        self.rows_read = rows.end;
        for row in rows.take_while(|_| !self.row.is_empty()) {
            for (columns, text) in &self.row {
                columns.clone().try_for_each(|column| self.builder.set(row + 1, column, text))?;
            }
        }
        self.row.clear();
        Ok(())
    }
}

fn attribute<'a>(tag: &'a str, key: &str) -> Option<&'a str> {
    tag.match_indices(key).find_map(|(start, _)| {
        let value = tag[start + key.len()..].strip_prefix('=')?;
        let quote = value.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        value[1..].split(quote).next()
    })
}

fn unescaped(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (entity, rest) = piece.split_once(';').unwrap_or(("amp", piece));
        plain.extend(match entity {
            "amp" => Some('&'),
            "lt" => Some('<'),
            "gt" => Some('>'),
            "quot" => Some('"'),
            "apos" => Some('\''),
            _ => numbered_character(entity),
        });
        plain.push_str(rest);
    }
    plain
}

fn numbered_character(entity: &str) -> Option<char> {
    let digits = entity.strip_prefix('#')?;
    let number =
        digits.strip_prefix('x').map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16));
    char::from_u32(number.ok()?)
}
