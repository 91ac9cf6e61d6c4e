//! CSV and workbooks that are safe to open in a spreadsheet.

use std::borrow::Cow;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// The signs with which a spreadsheet takes a cell for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A table to be written as CSV or as one sheet of a workbook.
pub struct Sheet {
    pub name: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

/// What a cell holds, so that a spreadsheet can add up the numbers.
pub enum Value {
    Text(String),
    Number(f64),
}

impl Value {
    /// A cell that stays text, whatever it looks like.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// A figure as people read it, such as `12¼`. Anything else stays text.
    pub fn figure(shown: impl ToString) -> Self {
        let shown = shown.to_string();
        let decimal = shown.replace('¼', ".25").replace('½', ".5").replace('¾', ".75");
        decimal.parse().map_or(Self::Text(shown), Self::Number)
    }
}

impl Sheet {
    /// A CSV file for a spreadsheet. Without its byte-order mark Excel would garble every accent.
    pub fn to_csv(&self) -> Vec<u8> {
        let written = |value: &Value| match value {
            Value::Text(text) => text.clone(),
            Value::Number(number) => number.to_string(),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(written).collect());
        ["\u{feff}".into(), to_csv([self.headings.clone()].into_iter().chain(rows))].concat()
    }
}

/// A workbook of these sheets. Text is marked as such, so that `=1+1` stays text even when edited.
pub fn to_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>, XlsxError> {
    let (bold, as_text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    let mut workbook = Workbook::new();
    for sheet in sheets {
        let page = workbook.add_worksheet().set_name(&sheet.name)?.set_freeze_panes(1, 0)?;
        page.write_row_with_format(0, 0, &sheet.headings, &bold)?;
        for (values, row) in sheet.rows.iter().zip(1..) {
            for (value, column) in values.iter().zip(0..) {
                match value {
                    Value::Text(text) => page.write_string_with_format(row, column, text, &as_text),
                    Value::Number(number) => page.write_number(row, column, *number),
                }?;
            }
        }
        page.autofit();
    }
    workbook.save_to_buffer()
}

/// CSV for scripts, in UTF-8 with LF line ends. A cell that would run as a formula, such as a player
/// named `=1+1`, gets an apostrophe in front and so stays text.
pub fn to_csv<Row>(rows: impl IntoIterator<Item = Row>) -> Vec<u8>
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    const IN_MEMORY: &str = "rows of any length can be written to memory";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().map(|cell| guarded(cell.as_ref()).into_owned());
        writer.write_record(cells).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}

fn guarded(cell: &str) -> Cow<'_, str> {
    let is_negative_number =
        cell.strip_prefix('-').is_some_and(|digits| digits.parse::<u64>().is_ok());
    if cell.trim_start().starts_with(FORMULA_SIGNS) && !is_negative_number {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// Takes off the apostrophe that [`to_csv`] adds.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_SIGNS)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let csv = to_csv([["=1+1", " @SUM(A1)", "-1+2", "-70", "O'Brien, Seán"]]);
        assert_eq!(
            String::from_utf8(csv).unwrap(),
            "'=1+1,' @SUM(A1),'-1+2,-70,\"O'Brien, Seán\"\n"
        );
        assert_eq!(["'=1+1", "'t Hart"].map(unguarded), ["=1+1", "'t Hart"]);
    }
}
