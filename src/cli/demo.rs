//! `nextboard demo`: a throw-away school to look around.

use super::{
    failure::Failure,
    serve::{Hosting, Server},
    welcome,
};
use crate::app::{App, demo};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    hosting: Hosting,
}

pub fn run(options: Options) -> Result<(), Failure> {
    super::block_on(async {
        let server = Server::bind(options.hosting)?;
        let folder = tempfile::tempdir()?;
        let app = App::open(folder.path()).await?;
        let school = demo::fill(&app).await?;
        welcome::print_addresses(&server.address);
        println!("\nSign in as {} with the password {}", school.username, school.password);
        println!("A parent would see {}/t/{}", server.address.for_organiser(), school.share_token);
        println!("\nThe players are invented, and nothing is kept when you stop.");
        let first_page = server.address.for_organiser();
        server.serve(app, &first_page).await
    })
}
