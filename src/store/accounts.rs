//! Organisers and their sign-ins.

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use super::Db;

/// An organiser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: i64,
    pub username: String,
    pub is_admin: bool,
}

/// What a password is checked against.
pub struct Credentials {
    pub id: i64,
    pub password_hash: String,
}

/// Whether the installation has been set up.
pub async fn any_exists(db: &mut Db) -> Result<bool> {
    Ok(query_scalar!("SELECT id FROM accounts LIMIT 1").fetch_optional(db).await?.is_some())
}

/// Every organiser, by username.
pub async fn all(db: &mut Db) -> Result<Vec<Account>> {
    let accounts = query_as!(
        Account,
        r#"SELECT id, username, is_admin AS "is_admin: bool" FROM accounts ORDER BY username_key"#
    );
    Ok(accounts.fetch_all(db).await?)
}

/// Those of the account with this username, in any case.
pub async fn credentials(db: &mut Db, username: &str) -> Result<Option<Credentials>> {
    let key = username.to_lowercase();
    let found = query_as!(
        Credentials,
        "SELECT id, password_hash FROM accounts WHERE username_key = ?",
        key
    );
    Ok(found.fetch_optional(db).await?)
}

/// The first administrator's account.
pub async fn administrator(db: &mut Db) -> Result<Option<i64>> {
    let first = query_scalar!("SELECT id FROM accounts WHERE is_admin ORDER BY id LIMIT 1");
    Ok(first.fetch_optional(db).await?)
}

/// Makes an account. The first takes over whatever was imported or restored before there was one.
pub async fn insert(
    db: &mut Db,
    username: &str,
    password_hash: &str,
    is_admin: bool,
) -> Result<i64> {
    let key = username.to_lowercase();
    let inserted = query!(
        "INSERT INTO accounts (username, username_key, password_hash, is_admin) VALUES (?, ?, ?, ?)",
        username,
        key,
        password_hash,
        is_admin
    );
    let id = inserted.execute(&mut *db).await?.last_insert_rowid();
    query!("UPDATE groups SET owner_id = ? WHERE owner_id IS NULL", id).execute(&mut *db).await?;
    query!("UPDATE tournaments SET owner_id = ? WHERE owner_id IS NULL", id).execute(db).await?;
    Ok(id)
}

/// Changes a password, and ends every sign-in that the old one made.
pub async fn set_password(db: &mut Db, account: i64, password_hash: &str) -> Result<()> {
    query!("UPDATE accounts SET password_hash = ? WHERE id = ?", password_hash, account)
        .execute(&mut *db)
        .await?;
    query!("DELETE FROM sign_ins WHERE account_id = ?", account).execute(db).await?;
    Ok(())
}

/// Deletes an account, and passes its groups and tournaments to `heir`.
pub async fn remove(db: &mut Db, account: i64, heir: i64) -> Result<()> {
    query!("UPDATE groups SET owner_id = ? WHERE owner_id = ?", heir, account)
        .execute(&mut *db)
        .await?;
    query!("UPDATE tournaments SET owner_id = ? WHERE owner_id = ?", heir, account)
        .execute(&mut *db)
        .await?;
    query!("DELETE FROM accounts WHERE id = ?", account).execute(db).await?;
    Ok(())
}

/// Keeps a new sign-in.
pub async fn sign_in(db: &mut Db, token_hash: &[u8], account: i64, expires_at: i64) -> Result<()> {
    query!(
        "INSERT INTO sign_ins (token_hash, account_id, expires_at) VALUES (?, ?, ?)",
        token_hash,
        account,
        expires_at
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The account of a sign-in that has not expired.
pub async fn signed_in(db: &mut Db, token_hash: &[u8], now: i64) -> Result<Option<Account>> {
    let found = query_as!(
        Account,
        r#"SELECT id, username, is_admin AS "is_admin: bool"
           FROM sign_ins JOIN accounts ON accounts.id = account_id
           WHERE token_hash = ? AND expires_at > ?"#,
        token_hash,
        now
    );
    Ok(found.fetch_optional(db).await?)
}

/// The account with this username, if its password has not changed.
pub async fn with_password(
    db: &mut Db,
    username: &str,
    password_hash: &str,
) -> Result<Option<Account>> {
    let key = username.to_lowercase();
    let found = query_as!(
        Account,
        r#"SELECT id, username, is_admin AS "is_admin: bool" FROM accounts
           WHERE username_key = ? AND password_hash = ?"#,
        key,
        password_hash
    );
    Ok(found.fetch_optional(db).await?)
}

/// Ends one sign-in.
pub async fn sign_out(db: &mut Db, token_hash: &[u8]) -> Result<()> {
    query!("DELETE FROM sign_ins WHERE token_hash = ?", token_hash).execute(db).await?;
    Ok(())
}

/// Deletes the sign-ins that no longer work.
pub async fn forget_expired_sign_ins(db: &mut Db, now: i64) -> Result<()> {
    query!("DELETE FROM sign_ins WHERE expires_at <= ?", now).execute(db).await?;
    Ok(())
}
