//! A file for the browser to save.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

const MAX_NAME_CHARACTERS: usize = 80;

/// A response that the browser saves under a safe name.
pub struct Download {
    name: String,
    bytes: Vec<u8>,
}

impl Download {
    /// Only the letters and digits of `title` go into the name, as a user may have typed it.
    pub fn new(title: &str, extension: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String =
            words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARACTERS).collect();
        let stem = if stem.is_empty() { "Nextboard" } else { &stem };
        Self { name: format!("{stem}.{extension}"), bytes: bytes.into() }
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let kind = match self.name.rsplit('.').next() {
            Some("csv") => "text/csv; charset=utf-8",
            Some("xlsx") => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            _ => "application/octet-stream",
        };
        let plain = self.name.replace(|c: char| !c.is_ascii(), "_");
        let encoded: String = form_urlencoded::byte_serialize(self.name.as_bytes()).collect();
        let saved_as = format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}");
        let headers =
            [(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, saved_as)];
        (headers, self.bytes).into_response()
    }
}
