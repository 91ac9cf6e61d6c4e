//! Finds the rows that a filter or a person has hidden, which calamine does not report.

use std::{collections::HashMap, io, ops::Range};

use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};

use super::{Doubt, workbook::Sheet};

type Archive<'a> = zip::ZipArchive<io::Cursor<&'a [u8]>>;

/// Looks in an ods or xlsx file. A part that is missing or damaged hides nothing.
pub fn set_aside(archive: &mut Archive<'_>, sheets: &mut [Sheet]) {
    let mut hide = |name: &str, numbers: Range<usize>| {
        for grid in sheets.iter_mut().filter(|it| it.name == name).flat_map(|it| &mut it.grid) {
            let first = grid.rows.partition_point(|row| row.number < numbers.start);
            let rows = grid.rows[first..].iter_mut().take_while(|row| row.number < numbers.end);
            rows.for_each(|row| row.set_aside = Some(Doubt::Hidden));
        }
    };
    let (mut sheet, mut next) = (String::new(), 1usize);
    each_tag(archive, "content.xml", |name, tag| match name {
        "table" => (sheet, next) = (attribute(tag, "name"), 1),
        "table-row" => {
            let count = attribute(tag, "number-rows-repeated").parse().unwrap_or(1);
            let rows = next..next.saturating_add(count);
            next = rows.end;
            if matches!(attribute(tag, "visibility").as_str(), "filter" | "collapse") {
                hide(&sheet, rows);
            }
        }
        _ => {}
    });
    let (mut parts, mut sheets) = (HashMap::new(), Vec::new());
    each_tag(archive, "xl/_rels/workbook.xml.rels", |_, tag| {
        parts.insert(attribute(tag, "Id"), attribute(tag, "Target"));
    });
    each_tag(archive, "xl/workbook.xml", |_, tag| {
        sheets.extend(parts.remove(&attribute(tag, "id")).map(|it| (attribute(tag, "name"), it)));
    });
    for (sheet, part) in sheets {
        let part = part.strip_prefix('/').map_or_else(|| format!("xl/{part}"), str::to_owned);
        let mut number = 0usize;
        each_tag(archive, &part, |name, tag| {
            if name == "row" {
                number = attribute(tag, "r").parse().unwrap_or(number.saturating_add(1));
                if matches!(attribute(tag, "hidden").as_str(), "1" | "true") {
                    hide(&sheet, number..number.saturating_add(1));
                }
            }
        });
    }
}

fn each_tag(archive: &mut Archive<'_>, part: &str, mut visit: impl FnMut(&str, &BytesStart)) {
    let xml = archive.by_name(part).ok().and_then(|part| io::read_to_string(part).ok());
    let mut reader = quick_xml::Reader::from_str(xml.as_deref().unwrap_or_default());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => visit(tag.local_name().as_ref(), &tag),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == name);
    let value = found.and_then(|it| it.normalized_value(XmlVersion::Implicit1_0).ok());
    value.unwrap_or_default().into()
}
