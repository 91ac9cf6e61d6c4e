//! A form that brings a file.
//!
//! A file is never kept on the server between a preview and its confirmation: the preview's own
//! form carries it back.

use axum::extract::{FromRequest, Multipart, Request, multipart};
use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    chess::limits,
    web::{
        Site,
        connections::READ_TIMEOUT,
        error::PageError,
        form::{Field, FormPart, Sent, form},
        name_entry::ArrivalFields,
    },
};

form! {
    /// The fields that a file can arrive in. They hold its errors, and not its bytes.
    pub struct UploadFields {
        file: Field,
        /// The file again, from a preview.
        carried: Field,
    }
}

/// A browser that is cut off while sending shows its own error and not ours, so a file that is
/// too large is heard out, though not kept, up to this size.
pub const MAX_RECEIVED_BYTES: usize = 250_000_000;

/// A preview sends up to four for each row, beside the ticks of the form that led to it.
const MAX_FIELDS: usize = 6 * limits::MEMBERS;
const MAX_FIELD_BYTES: usize = 2_000;

/// Of a file larger than `LIMIT` just enough is kept for its reader to refuse it.
pub struct Upload<F, const LIMIT: usize = { limits::FILE_BYTES }> {
    pub form: F,
    /// Chosen, or else carried. Empty if there was none.
    pub file: Vec<u8>,
}

/// The file as a hidden field's value.
pub fn carried(file: &[u8]) -> String {
    STANDARD.encode(file)
}

/// The file that [`carried`] wrote.
pub fn uncarried(value: &[u8]) -> Result<Vec<u8>, PageError> {
    STANDARD.decode(value).map_err(broken)
}

impl<F: FormPart, const LIMIT: usize> FromRequest<Site> for Upload<F, LIMIT> {
    type Rejection = PageError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, PageError> {
        let mut parts = Multipart::from_request(request, site).await.map_err(broken)?;
        let (mut sent, mut file, own) = (Sent::new(), Vec::new(), UploadFields::default());
        let names = ArrivalFields::names().name;
        for _ in 0..MAX_FIELDS {
            if file.len() > LIMIT {
                break;
            }
            let Some(field) = within_timeout(parts.next_field()).await?.map_err(broken)? else {
                break;
            };
            match field.name().unwrap_or_default() {
                name if name == own.file.name => {
                    let chosen = read(field, LIMIT).await?;
                    file = if chosen.is_empty() { file } else { chosen };
                }
                name if name == own.carried.name => {
                    let carried = uncarried(&read(field, 2 * LIMIT).await?)?;
                    file = if file.is_empty() { carried } else { file };
                }
                name if name.len() <= MAX_FIELD_BYTES => {
                    let is_list = name == names && !sent.contains_key(name);
                    let limit = if is_list { LIMIT } else { MAX_FIELD_BYTES };
                    let (name, value) = (name.to_owned(), read(field, limit).await?);
                    sent.entry(name).or_default().push(String::from_utf8_lossy(&value).into());
                }
                _ => {}
            }
        }
        Ok(Self { form: F::decode("".into(), &sent), file })
    }
}

/// Up to one byte past `limit`.
async fn read(mut field: multipart::Field<'_>, limit: usize) -> Result<Vec<u8>, PageError> {
    let mut bytes = Vec::new();
    loop {
        match within_timeout(field.chunk()).await? {
            Ok(Some(chunk)) => bytes.extend(&chunk[..chunk.len().min(limit + 1 - bytes.len())]),
            Err(cause) if bytes.len() <= limit => return Err(broken(cause)),
            Ok(None) | Err(_) => return Ok(bytes),
        }
    }
}

/// A file may take as long as it needs, so long as it keeps coming.
async fn within_timeout<T>(next: impl Future<Output = T>) -> Result<T, PageError> {
    tokio::time::timeout(READ_TIMEOUT, next).await.map_err(|_| PageError::TooSlow)
}

fn broken<E>(_: E) -> PageError {
    PageError::BadField(UploadFields::file().name)
}
