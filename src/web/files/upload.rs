//! A form that brings a file.
//!
//! A file is never kept on the server between a preview and its confirmation: the preview's own
//! form carries it back.

use axum::extract::{FromRequest, Multipart, Request, multipart::Field};
use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    chess::limits,
    web::{Site, connections::READ_TIMEOUT, error::PageError, form::Form, name_entry::NAMES},
};

/// A browser that is cut off while sending shows its own error and not ours, so a file that is
/// too large is heard out, though not kept, up to this size.
pub const MAX_RECEIVED_BYTES: usize = 250_000_000;
pub const FILE: &str = "file";
const CARRIED: &str = "carried";
const MAX_FIELDS: usize = 5 * limits::PLAYERS;
const MAX_FIELD_BYTES: usize = 500;

/// Of a file larger than `LIMIT` just enough is kept for its reader to refuse it.
pub struct Upload<const LIMIT: usize = { limits::FILE_BYTES }> {
    pub form: Form,
    /// Chosen, pasted or carried. Empty if there was none.
    pub file: Vec<u8>,
}

/// The file as a hidden field's value.
pub fn carried(file: &[u8]) -> String {
    STANDARD.encode(file)
}

impl<const LIMIT: usize> FromRequest<Site> for Upload<LIMIT> {
    type Rejection = PageError;

    async fn from_request(request: Request, site: &Site) -> Result<Self, PageError> {
        let mut parts = Multipart::from_request(request, site).await.map_err(broken)?;
        let mut upload = Self { form: Form::default(), file: Vec::new() };
        for _ in 0..MAX_FIELDS {
            if upload.file.len() > LIMIT {
                break;
            }
            let Some(field) = within_timeout(parts.next_field()).await?.map_err(broken)? else {
                break;
            };
            match field.name().unwrap_or_default() {
                FILE | NAMES if upload.file.is_empty() => upload.file = read(field, LIMIT).await?,
                CARRIED => {
                    upload.file = STANDARD.decode(read(field, 2 * LIMIT).await?).map_err(broken)?;
                }
                name if name.len() <= MAX_FIELD_BYTES => {
                    let (name, value) = (name.to_owned(), read(field, MAX_FIELD_BYTES).await?);
                    upload.form = upload.form.with(&name, String::from_utf8_lossy(&value));
                }
                _ => {}
            }
        }
        Ok(upload)
    }
}

/// Up to one byte past `limit`.
async fn read(mut field: Field<'_>, limit: usize) -> Result<Vec<u8>, PageError> {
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
    PageError::BadField(FILE)
}
