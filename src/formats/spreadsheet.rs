//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

/// The signs with which a spreadsheet takes a cell for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// UTF-8 with LF line ends. A cell that would run as a formula, such as a player named `=1+1`,
/// gets an apostrophe in front and so stays text.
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
