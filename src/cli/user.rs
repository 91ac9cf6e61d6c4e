//! `nextboard user`: accounts, for whoever controls the data folder.

use std::io::{self, IsTerminal};

use anyhow::Context;

use super::{failure::Failure, serve::DataFolder};
use crate::app::App;

/// What `user` is given.
#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Args)]
struct Target {
    username: String,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the organisers' usernames.
    List(DataFolder),
    /// Add an organiser. The password is asked for, or read from standard input.
    Add(Target),
    /// Set a new password and end that organiser's sign-ins. It is asked for, or read from
    /// standard input.
    Reset(Target),
}

/// Lists the organisers, adds one or resets a password.
pub fn run(options: Options) -> Result<(), Failure> {
    let (Action::List(data)
    | Action::Add(Target { data, .. })
    | Action::Reset(Target { data, .. })) = &options.action;
    let folder = data.path()?;
    super::block_on(async {
        let app = match options.action {
            Action::Add(_) => App::open(&folder).await?,
            Action::List(_) | Action::Reset(_) => super::open_existing(&folder).await?,
        };
        match options.action {
            Action::List(_) => {
                app.accounts().await?.iter().for_each(|account| println!("{}", account.username));
            }
            Action::Add(Target { username, .. }) => {
                let account = app.add_account(&username, &read_password()?).await?;
                let role = if account.is_admin { "the administrator" } else { "an organiser" };
                eprintln!("{} is now {role}.", account.username);
            }
            Action::Reset(Target { username, .. }) => {
                app.reset_password(&username, &read_password()?).await?;
                eprintln!("The password of {username} is changed.");
            }
        }
        app.close().await;
        Ok(())
    })
}

/// Never an argument, which other users and the shell's history could see.
fn read_password() -> anyhow::Result<String> {
    let password = if io::stdin().is_terminal() {
        rpassword::prompt_password("New password (it will not show as you type): ")
    } else {
        io::stdin().lines().next().unwrap_or_else(|| Ok(String::new()))
    };
    password.context("cannot read the password")
}
