//! Reads the `content.xml` of an OpenDocument spreadsheet.
//!
//! A few bytes of it can repeat a cell a hundred million times. calamine expands them all before
//! it returns, so this reader is here to stop at the grid's limits.

use std::borrow::Cow;

use quick_xml::{
    XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    Error, cell,
    grid::{GridBuilder, MAX_COLUMNS},
    workbook::Sheets,
};

pub fn sheets(xml: &str) -> Result<Sheets, Error> {
    if !xml.contains("<office:spreadsheet") {
        return Err(Error::Unsupported("a document, not a spreadsheet"));
    }
    let (mut events, mut reader) = (quick_xml::Reader::from_str(xml), Reader::default());
    events.config_mut().expand_empty_elements = true;
    loop {
        match events.read_event().map_err(|_| Error::UnreadableWorkbook)? {
            Event::Start(tag) => reader.open(&tag),
            Event::End(tag) => reader.close(tag.name().as_ref())?,
            Event::Text(text) => reader.add_text(&text),
            Event::CData(text) => reader.add_text(&text),
            Event::GeneralRef(entity) => {
                let written = format!("&{};", &*entity);
                reader.add_text(&unescape(&written).map_err(|_| Error::UnreadableWorkbook)?);
            }
            Event::Eof => return Ok(reader.sheets),
            _ => {}
        }
    }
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
    fn open(&mut self, tag: &BytesStart) {
        let repeats = |key| attribute(tag, key).and_then(|count| count.parse().ok()).unwrap_or(1);
        match tag.name().as_ref() {
            "table:table" => {
                self.sheet_name = attribute(tag, "table:name").unwrap_or_default().into_owned();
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
        if attribute(tag, "office:value-type").as_deref() == Some("float")
            && let Some(number) = attribute(tag, "office:value")
        {
            self.add_text(&number);
            self.close_cell();
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.len() < cell::LONGEST)
            && !self.in_comment
        {
            cell.push_str(&text[..text.floor_char_boundary(2 * cell::LONGEST)]);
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
        let columns = self.column..self.column.saturating_add(self.cell_repeats).min(MAX_COLUMNS);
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

fn attribute<'a>(tag: &'a BytesStart, key: &str) -> Option<Cow<'a, str>> {
    tag.try_get_attribute(key).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()
}
