//! Uploads and downloads.

mod class_list;
mod download;
mod ecf;
mod event;
mod export;
mod home;
mod newsletter;
mod preview;
mod sheets;
mod trf;
mod upload;

use axum::{Router, extract::DefaultBodyLimit};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use super::Site;

pub fn routes() -> Router<Site> {
    let uploads = Router::new().merge(class_list::routes()).merge(home::routes());
    let exports = export::routes().merge(trf::routes()).merge(ecf::routes()).merge(event::routes());
    uploads.layer(DefaultBodyLimit::max(upload::MOST_RECEIVED_BYTES)).merge(exports)
}

/// The same for the same content.
fn digest(content: impl AsRef<[u8]>) -> Uuid {
    let hash = Sha256::digest(content);
    Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
}
