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
    web::paths,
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
        for (Exhibit { id, share_token }, what) in [
            (&school.club, "A club in mid-term. Tap a winner, then find Why? under any board's ⋯."),
            (&school.camp, "A camp in full swing. Tap a winner, and the next game is called."),
            (&school.finished, "A finished tournament, with its playoff and certificates."),
        ] {
            let (own, public) = (paths::tournament(*id), paths::public(share_token));
            println!("\n{what}\n  The organiser  {home}{own}\n  A parent       {home}{public}");
            println!("  The projector  {home}{}", public.projector());
        }
        println!("\nThe players are invented, and nothing is kept when you stop.");
        server.serve(app, &home).await
    })
}
