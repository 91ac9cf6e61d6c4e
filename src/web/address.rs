//! The address by which a phone can reach this server, and the one that a request comes from.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::{HeaderMap, Uri, uri::Authority};
use ipnet::IpNet;

/// Interfaces that lead to containers, virtual machines and tunnels, not to the room's Wi-Fi.
const VIRTUAL_INTERFACES: [&str; 8] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun"];

/// A scheme and host, with no path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUrl(String);

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri = text.parse::<Uri>().map(Uri::into_parts).unwrap_or_default();
        match (uri.scheme.as_ref().map(|scheme| scheme.as_str()), uri.authority) {
            (Some(scheme @ ("http" | "https")), Some(host)) => {
                if uri.path_and_query.is_some_and(|path| path != "/") {
                    return Err("Nextboard needs a host of its own, so leave out the path");
                }
                Ok(Self(format!("{scheme}://{host}")))
            }
            _ => Err("give an address such as https://chess.example.org"),
        }
    }
}

/// Where the server listens, and how others reach it.
#[derive(Clone, Debug)]
pub struct Address {
    pub listening: SocketAddr,
    pub base_url: Option<BaseUrl>,
    pub trusted_proxies: Vec<IpNet>,
}

impl Address {
    /// Each proxy adds the address it heard from to `X-Forwarded-For`. Whatever comes before the
    /// part that trusted ones wrote is the client's own claim.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter();
        let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
        let mut earlier = hops.rev().map_while(|hop| hop.trim().parse::<IpAddr>().ok());
        let mut client = peer;
        while self.trusted_proxies.iter().any(|proxy| proxy.contains(&client.to_canonical()))
            && let Some(hop) = earlier.next()
        {
            client = hop;
        }
        client
    }

    /// Whether visitors come by HTTPS, so that cookies can be `Secure`.
    pub fn is_https(&self) -> bool {
        self.base_url.as_ref().is_some_and(|url| url.0.starts_with("https:"))
    }

    /// For the browser of whoever started the server.
    pub fn for_organiser(&self) -> String {
        match &self.base_url {
            Some(url) => url.0.clone(),
            None if self.listening.ip().is_unspecified() => {
                format!("http://localhost:{}", self.listening.port())
            }
            None => format!("http://{}", self.listening),
        }
    }

    /// The likeliest first; empty if only this machine can connect. `host` is the one the
    /// organiser's browser used, which works for a phone too unless it means "this machine".
    pub fn for_phones(&self, host: Option<&str>) -> Vec<String> {
        if let Some(url) = &self.base_url {
            return vec![url.0.clone()];
        }
        if let Some(host) = host.and_then(|host| host.parse().ok()).filter(|host| !is_local(host)) {
            return vec![format!("http://{host}")];
        }
        let ip = self.listening.ip();
        let ips = if ip.is_unspecified() { network_addresses() } else { vec![ip] };
        let sockets = ips.into_iter().map(|ip| SocketAddr::new(ip, self.listening.port()));
        sockets
            .filter(|socket| !socket.ip().is_loopback())
            .map(|at| format!("http://{at}"))
            .collect()
    }
}

fn is_local(authority: &Authority) -> bool {
    let host = authority.host().trim_matches(['[', ']']).to_lowercase();
    host == "localhost"
        || host.ends_with(".localhost")
        || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

fn network_addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| interface.ip().is_ipv4() && !interface.is_link_local());
    interfaces.sort_by_key(|interface| {
        let name = interface.name.to_lowercase();
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix));
        (is_virtual, !matches!(interface.ip(), IpAddr::V4(ip) if ip.is_private()))
    });
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listening_on(socket: &str) -> Address {
        Address { listening: socket.parse().unwrap(), base_url: None, trusted_proxies: Vec::new() }
    }

    #[test]
    fn a_phone_is_never_sent_to_localhost() {
        for host in
            ["localhost:8080", "127.0.0.1:8080", "[::1]:8080", "0.0.0.0:8080", "a.localhost"]
        {
            assert_eq!(
                listening_on("192.0.2.7:8080").for_phones(Some(host)),
                ["http://192.0.2.7:8080"]
            );
            assert!(listening_on("127.0.0.1:8080").for_phones(Some(host)).is_empty());
        }
    }

    #[test]
    fn a_base_url_is_a_scheme_and_a_host() {
        assert_eq!("https://chess.example/".parse(), Ok(BaseUrl("https://chess.example".into())));
        for text in ["chess.example", "ftp://chess.example", "https://chess.example/club", ""] {
            assert!(text.parse::<BaseUrl>().is_err(), "{text}");
        }
    }
}
