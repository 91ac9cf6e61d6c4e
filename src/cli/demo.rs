//! `nextboard demo`: a throw-away school to look around.

use super::{
    failure::Failure,
    serve::{Hosting, Server},
    welcome,
};
use crate::{
    app::{
        App,
        demo::{self, Exhibit},
    },
    web::{SignInForm, paths},
};

/// What `demo` is given.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    hosting: Hosting,
}

/// Fills a temporary folder with an invented school, and serves it.
pub fn run(options: Options) -> Result<(), Failure> {
    super::block_on(async {
        let mut server = Server::bind(options.hosting)?;
        server.address.is_demo = true;
        let folder = tempfile::tempdir()?;
        let app = App::open(folder.path()).await?;
        let school = demo::fill(&app).await?;
        welcome::print_addresses(&server.address);
        println!("\nSign in as {} with the password {}", school.username, school.password);
        let home = server.address.for_organiser();
        let signed_in = format!("{home}{}", SignInForm::key().link(paths::SIGN_IN, &school.key));
        println!("or open {signed_in}");
        for (Exhibit { id, share_token }, what) in [
            (&school.club, "A club in mid-term. Tap a winner, then find Why? under any board's ⋯."),
            (
                &school.camp,
                "One of a camp's three groups. Tap a winner, and the next game is called.",
            ),
            (&school.finished, "A finished tournament, with its playoff and certificates."),
            (&school.adults, "An adult club's Keizer season. Whoever turns up gets a game."),
            (
                &school.league,
                "A schools' league. Tap the last winners, and watch each match's score.",
            ),
        ] {
            let (own, public) = (paths::tournament(*id), paths::public(share_token));
            println!("\n{what}\n  The organiser  {home}{own}\n  A parent       {home}{public}");
            println!("  The projector  {home}{}", public.projector());
        }
        let Exhibit { id, share_token } = &school.junior_day;
        let (own, public) = (paths::event(*id), paths::public_event(share_token));
        println!("\nA junior day in three sections. Pair the one that is ready from the desk.");
        println!("  The organiser  {home}{own}\n  A parent       {home}{public}");
        println!("  The projector  {home}{}", public.projector());
        println!("\nThe players are invented, and nothing is kept when you stop.");
        server.serve(app, &signed_in).await
    })
}
