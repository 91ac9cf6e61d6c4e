//! Setting up, signing in, and the administrator's list of organisers.

use quick_cache::sync::Cache;

use super::{
    Account, App, Error, Fault, Result, SECONDS_IN_A_DAY,
    rate_limit::{self, SignInAttempt},
    secrets,
};
use crate::{
    chess::{limits, tidy},
    store::{Db, accounts},
    tournament::Moment,
};

/// The longest that a sign-in lasts.
pub const SIGN_IN_DAYS: i64 = 30;
/// Sign-ins end at this hour, so that none ends in the middle of a round.
const QUIET_HOUR: i64 = 4;
const SHORTEST_PASSWORD: usize = 8;
const MAX_UNSAVED_SIGN_INS: usize = 256;
pub(super) const TOKEN_CHARACTERS: usize = 32;

/// What is wrong with a username or a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AccountError {
    #[error("Type a username of at most {} characters.", limits::NAME_CHARACTERS)]
    UnusableUsername,
    #[error("There is already an organiser with that username.")]
    UsernameTaken,
    #[error("There is no organiser with that username.")]
    NoSuchUsername,
    #[error("A password needs at least {SHORTEST_PASSWORD} characters.")]
    ShortPassword,
    #[error("That username and password do not match.")]
    WrongCredentials,
    #[error("That is not your current password.")]
    WrongPassword,
    #[error("Too many attempts. Wait a minute and try again.")]
    TooManyAttempts,
}

/// What the browser is given to keep.
pub struct SignIn {
    /// Only its hash is stored.
    pub token: String,
    /// Grants nothing, and outlasts the sign-in: see [`SignInAttempt::browser_mark`].
    pub browser_mark: String,
}

impl SignIn {
    fn new(password_hash: &str) -> Result<Self> {
        let token = secrets::random_token(TOKEN_CHARACTERS)?;
        Ok(Self { token, browser_mark: rate_limit::new_browser_mark(password_hash)? })
    }
}

/// The sign-ins that a full disk had no room for, by their tokens' hashes. They let an organiser
/// read the pages and download a backup meanwhile.
pub(super) struct UnsavedSignIns(Cache<Vec<u8>, UnsavedSignIn>);

/// It holds the password's hash so that, like any sign-in, it ends with that password.
#[derive(Clone)]
struct UnsavedSignIn {
    username: String,
    password_hash: String,
    expires_at: i64,
}

impl Default for UnsavedSignIns {
    fn default() -> Self {
        Self(Cache::new(MAX_UNSAVED_SIGN_INS))
    }
}

impl App {
    /// Whether there is an administrator.
    pub async fn is_set_up(&self) -> Result<bool> {
        Ok(accounts::any_exists(&mut *self.store.reader().await?).await?)
    }

    /// The token of the set-up link, or `None` once there is an administrator.
    pub async fn setup_token(&self) -> Result<Option<&str>> {
        Ok((!self.is_set_up().await?).then_some(&self.setup_token))
    }

    /// Whether this is the set-up link's token.
    pub fn is_setup_token(&self, token: &str) -> bool {
        secrets::hash_token(token) == secrets::hash_token(&self.setup_token)
    }

    /// Creates the administrator and signs them in.
    pub async fn set_up(&self, token: &str, username: &str, password: &str) -> Result<SignIn> {
        if !self.is_setup_token(token) {
            return Err(Error::NotFound);
        }
        let (username, hash) = (usable_username(username)?, self.hash_new(password).await?);
        let mut tx = self.store.write().await?;
        if accounts::any_exists(&mut tx).await? {
            return Err(Error::NotFound);
        }
        let account = accounts::insert(&mut tx, &username, &hash, true).await?;
        let token = start_sign_in(&mut tx, account, &hash, self.now()).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// Checks a password, within the limits on guessing.
    pub async fn sign_in(
        &self,
        attempt: SignInAttempt<'_>,
        username: &str,
        password: &str,
    ) -> Result<SignIn> {
        let username = tidy(username);
        let found = accounts::credentials(&mut *self.store.reader().await?, &username).await?;
        self.rate_limit.admit(attempt, &username, found.as_ref())?;
        let verified = self.verify(found, password).await?;
        let verified = verified.ok_or(AccountError::WrongCredentials)?;
        match self.save_sign_in(&username, &verified).await {
            Err(Error::Internal(cause))
                if matches!(Fault::behind(&cause), Some(Fault::DiskFull | Fault::DiskFailed)) =>
            {
                tracing::error!(
                    "a sign-in could not be saved, so it lasts until a restart: {cause:#}"
                );
                let sign_in = SignIn::new(&verified.password_hash)?;
                let expires_at = expiry(self.now());
                let unsaved =
                    UnsavedSignIn { username, password_hash: verified.password_hash, expires_at };
                self.unsaved_sign_ins
                    .0
                    .insert(secrets::hash_token(&sign_in.token).to_vec(), unsaved);
                Ok(sign_in)
            }
            outcome => outcome,
        }
    }

    pub(super) async fn save_sign_in(
        &self,
        username: &str,
        verified: &accounts::Credentials,
    ) -> Result<SignIn> {
        let mut tx = self.store.write().await?;
        let current = accounts::credentials(&mut tx, username).await?;
        if current.is_none_or(|current| current.password_hash != verified.password_hash) {
            return Err(AccountError::WrongCredentials.into());
        }
        let token =
            start_sign_in(&mut tx, verified.id, &verified.password_hash, self.now()).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// The account that a cookie's token belongs to.
    pub async fn signed_in(&self, token: &str) -> Result<Option<Account>> {
        let (mut db, hash, now) =
            (self.store.reader().await?, secrets::hash_token(token), self.now().seconds);
        let unsaved = self.unsaved_sign_ins.0.get(&hash[..]).filter(|it| it.expires_at > now);
        Ok(match unsaved {
            Some(it) => accounts::with_password(&mut db, &it.username, &it.password_hash).await?,
            None => accounts::signed_in(&mut db, &hash, now).await?,
        })
    }

    /// Ends one sign-in.
    pub async fn sign_out(&self, token: &str) -> Result<()> {
        let hash = secrets::hash_token(token);
        if self.unsaved_sign_ins.0.remove(&hash[..]).is_some() {
            return Ok(());
        }
        let mut tx = self.store.write().await?;
        accounts::sign_out(&mut tx, &hash).await?;
        Ok(tx.commit().await?)
    }

    /// Signs the account out everywhere, and in again here.
    pub async fn change_password(&self, account: &Account, old: &str, new: &str) -> Result<SignIn> {
        self.rate_limit.admit_signed_in(account.id)?;
        let found =
            accounts::credentials(&mut *self.store.reader().await?, &account.username).await?;
        self.verify(found, old).await?.ok_or(AccountError::WrongPassword)?;
        let hash = self.hash_new(new).await?;
        let mut tx = self.store.write().await?;
        accounts::set_password(&mut tx, account.id, &hash).await?;
        let token = start_sign_in(&mut tx, account.id, &hash, self.now()).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// Makes an account, for whoever controls the data folder. The first is the administrator.
    pub async fn add_account(&self, username: &str, password: &str) -> Result<Account> {
        let (username, hash) = (usable_username(username)?, self.hash_new(password).await?);
        let mut tx = self.store.write().await?;
        if accounts::credentials(&mut tx, &username).await?.is_some() {
            return Err(AccountError::UsernameTaken.into());
        }
        let is_admin = !accounts::any_exists(&mut tx).await?;
        let id = accounts::insert(&mut tx, &username, &hash, is_admin).await?;
        tx.commit().await?;
        Ok(Account { id, username, is_admin })
    }

    /// Sets a password, for whoever controls the data folder.
    pub async fn reset_password(&self, username: &str, password: &str) -> Result<()> {
        let hash = self.hash_new(password).await?;
        let mut tx = self.store.write().await?;
        let found = accounts::credentials(&mut tx, &tidy(username)).await?;
        accounts::set_password(&mut tx, found.ok_or(AccountError::NoSuchUsername)?.id, &hash)
            .await?;
        Ok(tx.commit().await?)
    }

    /// Every organiser.
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        Ok(accounts::all(&mut *self.store.reader().await?).await?)
    }

    /// Makes an account, for the administrator.
    pub async fn add_organiser(&self, by: &Account, username: &str, password: &str) -> Result<()> {
        if !by.is_admin {
            return Err(Error::NotFound);
        }
        self.add_account(username, password).await.map(drop)
    }

    /// Sets a colleague's password and ends their sign-ins, for the administrator.
    pub async fn reset_organiser(
        &self,
        by: &Account,
        organiser: i64,
        password: &str,
    ) -> Result<()> {
        let mut colleagues =
            self.accounts().await?.into_iter().filter(|it| by.is_admin && it.id != by.id);
        let colleague = colleagues.find(|it| it.id == organiser).ok_or(Error::NotFound)?;
        self.reset_password(&colleague.username, password).await
    }

    /// Deletes an account. Its groups and tournaments pass to the administrator.
    pub async fn remove_organiser(&self, by: &Account, organiser: i64) -> Result<()> {
        if !by.is_admin || by.id == organiser {
            return Err(Error::NotFound);
        }
        let mut tx = self.store.write().await?;
        accounts::remove(&mut tx, organiser, by.id).await?;
        Ok(tx.commit().await?)
    }

    async fn hash_new(&self, password: &str) -> Result<String> {
        if password.chars().count() < SHORTEST_PASSWORD {
            return Err(AccountError::ShortPassword.into());
        }
        let password = password.to_owned();
        Ok(self.rate_limit.hash(move || secrets::hash_password(&password)).await??)
    }

    async fn verify(
        &self,
        found: Option<accounts::Credentials>,
        password: &str,
    ) -> Result<Option<accounts::Credentials>> {
        let password = password.to_owned();
        let check = move || {
            let hash = found.as_ref().map(|found| found.password_hash.as_str());
            if secrets::password_matches(&password, hash) { found } else { None }
        };
        Ok(self.rate_limit.hash(check).await?)
    }
}

fn usable_username(typed: &str) -> Result<String> {
    let username = tidy(typed);
    let fits = (1..=limits::NAME_CHARACTERS).contains(&username.chars().count());
    if fits { Ok(username) } else { Err(AccountError::UnusableUsername.into()) }
}

fn expiry(now: Moment) -> i64 {
    let minutes = (i64::from(now.local.hour()) - QUIET_HOUR) * 60 + i64::from(now.local.minute());
    now.seconds - (minutes * 60).rem_euclid(SECONDS_IN_A_DAY) + SIGN_IN_DAYS * SECONDS_IN_A_DAY
}

async fn start_sign_in(
    db: &mut Db,
    account: i64,
    password_hash: &str,
    now: Moment,
) -> Result<SignIn> {
    let sign_in = SignIn::new(password_hash)?;
    accounts::sign_in(db, &secrets::hash_token(&sign_in.token), account, expiry(now)).await?;
    Ok(sign_in)
}
