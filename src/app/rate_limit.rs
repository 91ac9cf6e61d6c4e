//! The limits on guessing passwords.

use std::{
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use hmac::Mac;
use tokio::sync::Semaphore;

use super::{AccountError, accounts::TOKEN_CHARACTERS, run_blocking, secrets};
use crate::store::accounts::Credentials;

const A_MINUTE_FOR_A_USERNAME: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// Enough for a whole staff room to sign in at once.
const A_MINUTE_FOR_AN_ADDRESS: NonZeroU32 = NonZeroU32::new(100).unwrap();

/// Who is trying to sign in.
#[derive(Clone, Copy)]
pub struct SignInAttempt<'a> {
    pub from: IpAddr,
    /// Shows that this browser has signed in to the account before. It then has attempts of its
    /// own, which a pupil guessing from the same address cannot use up.
    pub browser_mark: Option<&'a str>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Guesser {
    /// A short hash of the username, so that trying ever more of them cannot fill the memory.
    Stranger {
        network: IpAddr,
        username: [u8; 2],
    },
    KnownBrowser(String),
    SignedIn(i64),
}

/// Counts attempts to sign in, and bounds the work of checking them.
pub struct RateLimit {
    by_guesser: DefaultKeyedRateLimiter<Guesser>,
    by_network: DefaultKeyedRateLimiter<IpAddr>,
    /// One hash at a time, as each takes 33 MiB, and apart from pairing so that a flood cannot delay a round.
    hasher: Arc<Semaphore>,
}

impl RateLimit {
    /// With no attempts counted.
    pub fn new() -> Self {
        Self {
            by_guesser: RateLimiter::keyed(Quota::per_minute(A_MINUTE_FOR_A_USERNAME)),
            by_network: RateLimiter::keyed(Quota::per_minute(A_MINUTE_FOR_AN_ADDRESS)),
            hasher: Arc::new(Semaphore::new(1)),
        }
    }

    /// Counts an attempt, or refuses it. A stranger is answered the same whether or not there is
    /// such an `account`.
    pub fn admit(
        &self,
        attempt: SignInAttempt,
        username: &str,
        account: Option<&Credentials>,
    ) -> Result<(), AccountError> {
        if let Some((account, mark)) = account.zip(attempt.browser_mark)
            && let Some((browser, proof)) = mark.split_once('.')
            && let Ok(proof) = URL_SAFE_NO_PAD.decode(proof)
            && secrets::mac(&account.password_hash, browser).verify_slice(&proof).is_ok()
            && self.count(&Guesser::KnownBrowser(browser.to_owned())).is_ok()
        {
            return Ok(());
        }
        let (network, [first, second, ..]) =
            (network_of(attempt.from), secrets::hash_token(&username.to_lowercase()));
        // In this order, so that hammering at one username does not use up the whole address's attempts.
        self.count(&Guesser::Stranger { network, username: [first, second] })?;
        self.by_network.check_key(&network).map_err(|_| AccountError::TooManyAttempts)
    }

    /// The same for someone who is changing their password.
    pub fn admit_signed_in(&self, account: i64) -> Result<(), AccountError> {
        self.count(&Guesser::SignedIn(account))
    }

    fn count(&self, guesser: &Guesser) -> Result<(), AccountError> {
        self.by_guesser.check_key(guesser).map_err(|_| AccountError::TooManyAttempts)
    }

    /// Hashes a password when its turn comes.
    pub async fn hash<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        run_blocking(&self.hasher, work).await
    }

    /// Frees the memory of those who have stopped trying.
    pub fn forget_old_attempts(&self) {
        self.by_guesser.retain_recent();
        self.by_network.retain_recent();
    }
}

/// A mark for a browser that has just signed in. The password's hash holds a random salt that never
/// leaves the server, so a mark tells nothing of the password, and a new password makes every old
/// mark worthless.
pub fn new_browser_mark(password_hash: &str) -> anyhow::Result<String> {
    let browser = secrets::random_token(TOKEN_CHARACTERS)?;
    let proof = secrets::mac(password_hash, &browser).finalize().into_bytes();
    Ok(format!("{browser}.{}", URL_SAFE_NO_PAD.encode(proof)))
}

/// Whoever has one IPv6 address has all of its /64.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
