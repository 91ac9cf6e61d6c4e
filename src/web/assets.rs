//! The stylesheets and scripts, compiled in and cached by checksum.

use axum::{
    Router,
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};

use super::{Site, error::PageError};

#[derive(rust_embed::Embed)]
#[folder = "static/"]
struct Assets;

pub fn routes() -> Router<Site> {
    Router::new().route("/static/{*file}", get(serve))
}

/// Changes whenever the file does, so a browser may keep it for good.
pub fn url(file: &str) -> String {
    let hash = Assets::get(file).map(|asset| asset.metadata.sha256_hash()).unwrap_or_default();
    format!("/static/{file}?v={:08x}", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
}

async fn serve(Path(file): Path<String>) -> Result<Response, PageError> {
    let asset = Assets::get(&file).ok_or(PageError::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, asset.metadata.mimetype()),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    Ok((headers, asset.data.clone()).into_response())
}
