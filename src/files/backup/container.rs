//! The backup file: JSON, packed with gzip, whose checksum shows any damage.

use std::io::{self, Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::stored;

/// The largest backup file that is written or read.
pub const MAX_BYTES: usize = 50_000_000;
const MAX_UNPACKED_BYTES: usize = 200_000_000;
const FORMAT: &str = "nextboard-backup";
const VERSION: u32 = 2;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// Why a backup cannot be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "A backup can be at most {} MB, and {} MB once unpacked.",
        MAX_BYTES / 1_000_000,
        MAX_UNPACKED_BYTES / 1_000_000
    )]
    TooLarge,
    #[error("This is not a Nextboard backup. The name of one ends in “.nextboard”.")]
    Foreign,
    #[error("The backup stops short, as if a download or a copy did not finish.")]
    Truncated,
    #[error("The backup is damaged: {0}.")]
    Damaged(String),
    #[error(
        "The backup is from a newer Nextboard: its format is version {0}, and this one reads up to \
         version {VERSION}. Upgrade, and then try again."
    )]
    Newer(u32),
}

/// What every version starts with.
#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

/// The bytes of the file that holds `backup`.
pub fn write(backup: &stored::Backup) -> Result<Vec<u8>, Error> {
    #[derive(Serialize)]
    struct File<'a> {
        #[serde(flatten)]
        label: Label,
        #[serde(flatten)]
        backup: &'a stored::Backup,
    }
    const IN_MEMORY: &str = "plain data can be written to memory";
    let label = Label { format: FORMAT.into(), version: VERSION };
    let json = serde_json::to_vec(&File { label, backup }).expect(IN_MEMORY);
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(&json).and_then(|()| packer.finish()).expect(IN_MEMORY);
    // Better no backup, and being told so, than one that could never be restored.
    if json.len() > MAX_UNPACKED_BYTES || packed.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    Ok(packed)
}

/// Takes the JSON unpacked as well, as some browsers and mail programs leave it so.
pub fn read(file: &[u8]) -> Result<stored::Backup, Error> {
    if file.len() > MAX_BYTES {
        Err(Error::TooLarge)
    } else if file.starts_with(&GZIP_MARK) {
        parse(&unpack(file)?)
    } else {
        parse(file)
    }
}

/// Measures first, so that a small file that unpacks to a huge one takes no memory.
fn unpack(file: &[u8]) -> Result<Vec<u8>, Error> {
    let unpacker = || MultiGzDecoder::new(file).take(MAX_UNPACKED_BYTES as u64 + 1);
    let refusal = |cause: io::Error| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::Truncated,
        _ => Error::Damaged("its contents do not match their checksum".into()),
    };
    let size = io::copy(&mut unpacker(), &mut io::sink()).map_err(refusal)? as usize;
    if size > MAX_UNPACKED_BYTES {
        return Err(Error::TooLarge);
    }
    let mut json = vec![0; size];
    unpacker().read_exact(&mut json).map_err(refusal)?;
    Ok(json)
}

fn parse(json: &[u8]) -> Result<stored::Backup, Error> {
    let refusal = |cause: serde_json::Error| match cause.is_eof() {
        true => Error::Truncated,
        false => Error::Damaged(cause.to_string().chars().take(200).collect()),
    };
    let start = String::from_utf8_lossy(&json[..json.len().min(100)]);
    let label = match serde_json::from_slice::<Label>(json) {
        Ok(label) if label.format == FORMAT => label,
        Err(cause) if start.contains(FORMAT) => return Err(refusal(cause)),
        _ => return Err(Error::Foreign),
    };
    if label.version > VERSION {
        return Err(Error::Newer(label.version));
    }
    serde_json::from_slice(json).map_err(refusal)
}
