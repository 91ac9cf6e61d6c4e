//! Tokens and password hashes.

use anyhow::{Result, anyhow};
use argon2::{
    Argon2, Params,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

/// Thirty-two characters that cannot be mistaken for each other when typed from a wall.
const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

/// OWASP's least is 19 MiB.
const HASH_MEMORY_KIB: u32 = 33 * 1024;

/// A secret with five random bits for each character.
pub fn random_token(characters: usize) -> Result<String> {
    let mut bytes = vec![0; characters];
    getrandom::fill(&mut bytes).map_err(|cause| anyhow!("no source of randomness: {cause}"))?;
    Ok(spelt(&bytes))
}

/// A token of up to 32 characters that is the same for the same `message`, and that nobody can
/// make without the `secret`.
pub fn derived_token(secret: &str, message: &str, characters: usize) -> String {
    spelt(&mac(secret, message).finalize().into_bytes()[..characters])
}

/// The code that authenticates `message` under `key`.
pub fn mac(key: &str, message: &str) -> Hmac<Sha256> {
    Mac::chain_update(
        Hmac::new_from_slice(key.as_bytes()).expect("a key can have any length"),
        message,
    )
}

fn spelt(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

/// What is stored of a token. Tokens are random and long, so a fast hash is enough to make a stolen
/// database useless.
pub fn hash_token(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// What is stored of a password.
pub fn hash_password(password: &str) -> Result<String> {
    let cost = Params::new(HASH_MEMORY_KIB, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None);
    let cost = cost.map_err(|cause| anyhow!("cannot hash a password: {cause}"))?;
    let hash = Argon2::from(cost).hash_password(password.as_bytes());
    Ok(hash.map_err(|cause| anyhow!("cannot hash a password: {cause}"))?.to_string())
}

/// Checks a password. With no hash it does the same work and fails, so timing does not show which
/// accounts exist.
pub fn password_matches(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(hash_password(password).is_ok());
            false
        }
    }
}
