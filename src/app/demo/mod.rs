//! Fills an empty installation with an invented school, using the ordinary operations.

mod builder;
mod people;
mod scenes;

use builder::Builder;

use super::{App, Error, Result, SignIn, secrets};
use crate::{
    chess::{EventId, TournamentId},
    store::accounts,
};

const USERNAME: &str = "demo";

/// How to sign in to the demo, and what to look at first.
pub struct School {
    pub username: &'static str,
    pub password: String,
    /// What [`sign_in`] takes in place of those two.
    pub key: String,
    pub club: Exhibit,
    pub camp: Exhibit,
    pub finished: Exhibit,
    pub adults: Exhibit,
    pub league: Exhibit,
    pub junior_day: Exhibit<EventId>,
}

/// A tournament or an event in the demo, with its public link.
pub struct Exhibit<Id = TournamentId> {
    pub id: Id,
    pub share_token: String,
}

/// Makes the account, the groups and the tournaments.
pub async fn fill(app: &App) -> Result<School> {
    // The demo listens on the network like the real thing, so its password is not a known one.
    let password = secrets::random_token(10)?;
    let mut builder = Builder::new(app, app.add_account(USERNAME, &password).await?);
    let adults = builder.adult_season().await?;
    let league = builder.league().await?;
    let junior_day = builder.junior_day().await?;
    builder.staff_cup().await?;
    let club = builder.club().await?;
    let finished = builder.finished_rapid(club).await?;
    let camp = builder.camp().await?;
    let club = builder.term(club).await?;
    let key = app.setup_token.to_string();
    Ok(School {
        username: USERNAME,
        password,
        key,
        club,
        camp,
        finished,
        adults,
        league,
        junior_day,
    })
}

/// Signs in whoever has the key, and gives `None` to anyone else. Only a demo may call this, as the
/// key is in the server's log.
pub async fn sign_in(app: &App, key: &str) -> Result<Option<SignIn>> {
    if !app.is_setup_token(key) {
        return Ok(None);
    }
    let found = accounts::credentials(&mut *app.store.reader().await?, USERNAME).await?;
    let credentials = found.ok_or(Error::NotFound)?;
    app.save_sign_in(USERNAME, &credentials).await.map(Some)
}
