//! `nextboard health`, for an image that has no curl.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use super::{failure::Failure, serve::Listen};

const TIMEOUT: Duration = Duration::from_secs(4);

/// Where to find the server.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
}

/// Prints `ok` if the server answers that it is well.
pub fn run(options: Options) -> Result<(), Failure> {
    let mut server = options.listen.address;
    match server.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => server.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => server.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    match status(server) {
        Ok(200) => Ok(writeln!(io::stdout(), "ok")?),
        Ok(status) => Err(Failure::Negative(format!("{server} answered with status {status}"))),
        Err(cause) => Err(Failure::Negative(format!("no answer from {server}: {cause}"))),
    }
}

fn status(server: SocketAddr) -> Result<u16, ureq::Error> {
    // A proxy named in the environment would answer for some other machine.
    let request = ureq::get(format!("http://{server}/healthz")).config().proxy(None);
    let request = request.timeout_global(Some(TIMEOUT)).max_redirects(0);
    Ok(request.http_status_as_error(false).build().call()?.status().as_u16())
}
