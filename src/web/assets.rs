//! The stylesheets, scripts and font, compiled in and cached by checksum.

use std::{collections::HashMap, sync::LazyLock};

use axum::{
    Router,
    body::Bytes,
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};
use sha2::{Digest, Sha256};

use super::{Site, error::PageError, paths::static_file};

/// Each of these is served as every file under its folder, in the order of their paths.
const BUNDLES: [(&str, &str, &str); 2] =
    [("nextboard.css", "css/", "text/css"), ("live.js", "live/", "text/javascript")];

#[derive(rust_embed::Embed)]
#[folder = "static/"]
struct Folder;

struct Asset {
    url: String,
    media_type: String,
    content: Bytes,
}

impl Asset {
    fn new(name: &str, media_type: &str, content: Bytes) -> Self {
        let hash = Sha256::digest(&content);
        let version = u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]);
        let url = format!("{}?v={version:08x}", static_file(name));
        Self { url, media_type: media_type.into(), content }
    }
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let mut assets = HashMap::new();
    for (name, file) in Folder::iter().filter_map(|name| Some((name.clone(), Folder::get(&name)?)))
    {
        let asset = Asset::new(&name, file.metadata.mimetype(), file.data.to_vec().into());
        assets.insert(name.into_owned(), asset);
    }
    for (name, folder, media_type) in BUNDLES {
        let bundle = Asset::new(name, media_type, join(folder, &assets).into());
        assets.insert(name.into(), bundle);
    }
    assets
});

/// The files under a folder as one, in which each quoted address of an asset has its checksum.
fn join(folder: &str, assets: &HashMap<String, Asset>) -> String {
    let mut parts: Vec<_> = assets.iter().filter(|(name, _)| name.starts_with(folder)).collect();
    parts.sort_by_key(|(name, _)| *name);
    let text = parts.iter().map(|(_, part)| String::from_utf8_lossy(&part.content)).collect();
    assets.iter().fold(text, |text: String, (name, asset)| {
        text.replace(&format!("\"{}\"", static_file(name)), &format!("\"{}\"", asset.url))
    })
}

/// The route for every static file.
pub fn routes() -> Router<Site> {
    Router::new().route(&static_file("{*file}"), get(serve))
}

/// Changes whenever the file does, so a browser may keep it for good.
pub fn url(file: &str) -> String {
    ASSETS.get(file).map_or_else(|| static_file(file), |asset| asset.url.clone())
}

async fn serve(Path(file): Path<String>) -> Result<Response, PageError> {
    let asset = ASSETS.get(&file).ok_or(PageError::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, asset.media_type.as_str()),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    Ok((headers, asset.content.clone()).into_response())
}
