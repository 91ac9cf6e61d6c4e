//! Uploads and downloads.

mod backup;
mod certificates;
mod class_list;
mod download;
mod ecf;
mod event;
mod export;
mod home;
mod newsletter;
mod sheets;
mod trf;
pub mod upload;

use axum::{Router, extract::DefaultBodyLimit};

pub use self::{backup::Receipt, download::Download};
use super::Site;

/// The routes for every upload and download.
pub fn routes() -> Router<Site> {
    let uploads = backup::routes().merge(class_list::routes()).merge(home::routes());
    let exports = export::routes().merge(trf::routes()).merge(ecf::routes()).merge(event::routes());
    let uploads = uploads.merge(certificates::upload_routes());
    let exports = exports.merge(certificates::routes());
    uploads.layer(DefaultBodyLimit::max(upload::MAX_RECEIVED_BYTES)).merge(exports)
}
