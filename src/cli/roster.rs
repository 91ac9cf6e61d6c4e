use super::failure::Failure;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: Options) -> Result<(), Failure> {
    Err(Failure::WrongCall("this command is not built yet".into()))
}
