//! The values that a long page writes thousands of times. None can hold a user's text, so templates
//! need not escape them.

use std::fmt::Write;

use askama::{FastWritable, Values, filters::HtmlSafe};

use crate::{
    chess::{Color, EntryId},
    tournament::{GameId, Report},
};

impl HtmlSafe for Color {}
impl HtmlSafe for EntryId {}
impl HtmlSafe for GameId {}
impl HtmlSafe for Report {}

impl FastWritable for EntryId {
    fn write_into(&self, page: &mut dyn Write, values: &dyn Values) -> askama::Result<()> {
        self.0.write_into(page, values)
    }
}

impl FastWritable for GameId {
    fn write_into(&self, page: &mut dyn Write, values: &dyn Values) -> askama::Result<()> {
        self.0.write_into(page, values)
    }
}
