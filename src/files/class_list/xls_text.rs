//! Measures the text in an xls workbook before calamine opens it.
//!
//! The file stores each string once and calamine copies it into every cell that uses it, so a
//! few hundred kilobytes can become gigabytes.

const SHARED_STRINGS: u16 = 0x00fc;
const SHARED_STRING_CELL: u16 = 0x00fd;
const CONTINUATION: u16 = 0x003c;
/// A shorter stream is stored another way, and is too short to matter.
const SHORTEST_STREAM: usize = 4096;

#[derive(Default)]
pub struct SharedText {
    /// In characters.
    pub longest: usize,
    /// At least the number of cells that use a shared string.
    pub uses: usize,
}

/// None if the file is damaged.
pub fn measure(file: &[u8]) -> Option<SharedText> {
    let mut text = SharedText::default();
    for stream in workbook_streams(file)? {
        text.uses +=
            stream.windows(2).filter(|&pair| pair == SHARED_STRING_CELL.to_le_bytes()).count();
        let records = records(&stream);
        for table in records.chunk_by(|_, next| next.0 == CONTINUATION) {
            if table[0].0 == SHARED_STRINGS {
                let mut strings =
                    Strings { data: table[0].1.get(8..)?, continuations: &table[1..] };
                let lengths = std::iter::from_fn(|| strings.next_length());
                text.longest = lengths.fold(text.longest, usize::max);
            }
        }
    }
    Some(text)
}

/// Little-endian.
fn number(bytes: &[u8], start: usize, size: usize) -> Option<usize> {
    let digits = bytes.get(start..start + size)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Follows the compound file's chains of sectors (MS-CFB 2.2 to 2.6). The header's own list of
/// allocation sectors covers 7 MB, which is more than a class list may be.
fn workbook_streams(file: &[u8]) -> Option<Vec<Vec<u8>>> {
    let size = if number(file, 30, 2)? == 12 { 4096 } else { 512 };
    let sector = |index: usize| file.chunks(size).nth(index.checked_add(1)?);
    let listed = (0..109).map_while(|slot| sector(number(file, 76 + 4 * slot, 4)?));
    let allocation = listed.collect::<Vec<_>>().concat();
    let chain = |first| {
        let indices = std::iter::successors(Some(first), |&index: &usize| {
            number(&allocation, index.checked_mul(4)?, 4)
        });
        indices.take(file.len() / size).map_while(sector).collect::<Vec<_>>().concat()
    };
    let is_workbook = |entry: &&[u8]| {
        let name = entry.iter().step_by(2).take_while(|&&letter| letter != 0);
        let name: Vec<u8> = name.map(u8::to_ascii_lowercase).collect();
        (name == b"workbook" || name == b"book") && number(entry, 120, 4) >= Some(SHORTEST_STREAM)
    };
    let directory = chain(number(file, 48, 4)?);
    let entries: Vec<&[u8]> = directory.chunks(128).filter(is_workbook).collect();
    // Embedded workbooks have such streams too, but never this many.
    if entries.len() > 8 {
        return None;
    }
    entries.into_iter().map(|entry| number(entry, 116, 4).map(chain)).collect()
}

/// Each record's type and data (MS-XLS 2.1.4).
fn records(mut stream: &[u8]) -> Vec<(u16, &[u8])> {
    let mut records = Vec::new();
    while let Some((&[a, b, c, d], rest)) = stream.split_first_chunk() {
        let data;
        (data, stream) = rest.split_at(rest.len().min(u16::from_le_bytes([c, d]).into()));
        records.push((u16::from_le_bytes([a, b]), data));
    }
    records
}

/// The table of shared strings, which runs on from one record into the next (MS-XLS 2.5.293).
struct Strings<'a> {
    data: &'a [u8],
    continuations: &'a [(u16, &'a [u8])],
}

impl Strings<'_> {
    const WIDE: usize = 1;
    const HAS_PHONETICS: usize = 4;
    const HAS_FORMATS: usize = 8;

    fn next_length(&mut self) -> Option<usize> {
        let (length, flags) = (self.number(2)?, self.number(1)?);
        let formats = if flags & Self::HAS_FORMATS == 0 { 0 } else { self.number(2)? };
        let phonetics = if flags & Self::HAS_PHONETICS == 0 { 0 } else { self.number(4)? };
        // A string that is cut short still counts.
        if self.skip_characters(length, flags).is_some() {
            (0..phonetics.saturating_add(4 * formats)).find(|_| self.number(1).is_none());
        }
        Some(length)
    }

    /// Each record says afresh whether its characters are one byte or two.
    fn skip_characters(&mut self, mut count: usize, mut flags: usize) -> Option<()> {
        loop {
            let width = 1 + (flags & Self::WIDE);
            let here = count.min(self.data.len() / width);
            self.data = &self.data[here * width..];
            count -= here;
            if count == 0 {
                return Some(());
            }
            self.data = &[];
            flags = self.number(1)?;
        }
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        while self.data.is_empty() {
            self.data = self.continuations.split_off_first()?.1;
        }
        number(self.data.split_off(..size)?, 0, size)
    }
}
