//! `nextboard health`, for an image that has no curl.

use std::{
    io::{self, Read, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    time::Duration,
};

use super::{failure::Failure, serve::Listen};

const PATIENCE: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
}

pub fn run(options: Options) -> Result<(), Failure> {
    let mut server = options.listen.address;
    match server.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => server.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => server.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    match status(server) {
        Ok(status) if status == "200" => Ok(writeln!(io::stdout(), "ok")?),
        Ok(status) => Err(Failure::Negative(format!("{server} answered with status {status}"))),
        Err(cause) => Err(Failure::Negative(format!("no answer from {server}: {cause}"))),
    }
}

fn status(server: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&server, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut start = [0; "HTTP/1.0 200".len()];
    stream.read_exact(&mut start)?;
    Ok(String::from_utf8_lossy(&start["HTTP/1.0 ".len()..]).into_owned())
}
