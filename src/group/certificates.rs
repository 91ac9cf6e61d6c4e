//! What a group puts on its certificates.

use std::sync::Arc;

use crate::chess::limits;

/// The group's own words. Where one is empty, the certificate has the usual one or none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CertificateWording {
    /// In place of "Chess certificate".
    pub title: String,
    /// A line under the award.
    pub message: String,
    /// Under the signature, in place of "Signed".
    pub signer: String,
}

/// A PNG or a JPEG that is small enough to store. It is never decoded here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logo {
    bytes: Arc<[u8]>,
    media_type: &'static str,
}

/// Why a file cannot be a logo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLogo {
    NotAPicture,
    TooLarge,
    CutShort,
}

impl Logo {
    /// Goes by how the file begins, whatever it was called.
    pub fn new(bytes: &[u8]) -> Result<Self, BadLogo> {
        let media_type = match bytes {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            _ => return Err(BadLogo::NotAPicture),
        };
        if bytes.len() > limits::LOGO_BYTES {
            return Err(BadLogo::TooLarge);
        }
        let end: &[u8] = if media_type == "image/png" { b"IEND" } else { &[0xff, 0xd9] };
        if !bytes.windows(end.len()).any(|part| part == end) {
            return Err(BadLogo::CutShort);
        }
        Ok(Self { bytes: bytes.into(), media_type })
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What to serve it as.
    pub fn media_type(&self) -> &'static str {
        self.media_type
    }
}
