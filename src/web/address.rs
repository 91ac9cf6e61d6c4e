//! The address by which a phone can reach this server, and the one that a request comes from.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::{HeaderMap, Uri, uri::Authority};
use ipnet::IpNet;

/// How the names begin of interfaces that lead to containers, virtual machines and tunnels, and not
/// to the room's Wi-Fi.
const VIRTUAL_PREFIXES: [&str; 14] = [
    "docker", "br-", "bridge", "veth", "virbr", "vm", "vboxnet", "vnic", "utun", "tun", "tap",
    "wg", "zt", "feth",
];
/// Words in the longer names that Windows gives them.
const VIRTUAL_WORDS: [&str; 5] = ["virtual", "vpn", "tailscale", "zerotier", "bluetooth"];
/// How the hardware addresses begin of the host's adapters of VirtualBox, VMware, Hyper-V and
/// Parallels. Windows may call one just "Ethernet 2".
const VIRTUAL_MAKERS: [&str; 4] = ["0a:00:27", "00:50:56:c0", "00:15:5d", "00:1c:42"];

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
    /// Whether this is the demo, which may be running beside the real server.
    pub is_demo: bool,
}

impl Address {
    /// What a cookie is called here. A browser shares cookies among a host's ports, so the demo's
    /// need names of their own.
    pub fn cookie_name(&self, name: &str) -> String {
        format!("{name}{}", if self.is_demo { "-demo" } else { "" })
    }

    /// Who sent a request. Each proxy adds the address it heard from to `X-Forwarded-For`.
    /// Whatever comes before the part that trusted ones wrote is the client's own claim.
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

/// What matters of one of this machine's network interfaces.
struct Adapter {
    name: String,
    ip: IpAddr,
    hardware_address: String,
    is_up: bool,
    is_tunnel: bool,
}

impl Adapter {
    fn is_virtual(&self) -> bool {
        let (name, hardware) = (self.name.to_lowercase(), self.hardware_address.to_lowercase());
        self.is_tunnel
            || VIRTUAL_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || VIRTUAL_WORDS.iter().any(|word| name.contains(word))
            || VIRTUAL_MAKERS.iter().any(|maker| hardware.starts_with(maker))
    }
}

fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let adapters =
        interfaces.filter(|it| it.ip().is_ipv4() && !it.is_link_local()).map(|it| Adapter {
            ip: it.ip(),
            hardware_address: it.mac_addr().map(|address| address.to_string()).unwrap_or_default(),
            is_up: it.is_oper_up(),
            is_tunnel: it.is_p2p(),
            name: it.name,
        });
    likeliest_first(adapters.collect())
}

/// A virtual adapter stays on the list, as inside a virtual machine there may be no other.
fn likeliest_first(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.retain(|adapter| adapter.is_up);
    adapters.sort_by_key(|adapter| {
        (adapter.is_virtual(), !matches!(adapter.ip, IpAddr::V4(ip) if ip.is_private()))
    });
    adapters.iter().map(|adapter| adapter.ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listening_on(socket: &str) -> Address {
        Address {
            listening: socket.parse().unwrap(),
            base_url: None,
            trusted_proxies: Vec::new(),
            is_demo: false,
        }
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
    fn the_wi_fi_comes_before_virtual_adapters_and_a_disconnected_one_is_left_out() {
        let adapter = |name: &str, last: u8, hardware_address: &str| Adapter {
            name: name.into(),
            ip: [192, 168, 0, last].into(),
            hardware_address: hardware_address.into(),
            is_up: name != "Ethernet",
            is_tunnel: name == "ppp0",
        };
        let virtual_box = if_addrs::MacAddr([0x0a, 0, 0x27, 0, 0, 5]).to_string();
        for (name, hardware) in [
            ("Ethernet 2", virtual_box.as_str()),
            ("VMware Network Adapter VMnet8", ""),
            ("vEthernet (WSL)", ""),
            ("OpenVPN Data Channel Offload", ""),
            ("bridge100", ""),
            ("ppp0", ""),
        ] {
            let all = [("Ethernet", 1, ""), (name, 2, hardware), ("Wi-Fi", 3, "3c:22:fb:00:00:01")];
            let found =
                likeliest_first(all.map(|(name, last, mac)| adapter(name, last, mac)).into());
            assert_eq!(found, [3, 2].map(|last| IpAddr::from([192, 168, 0, last])), "{name}");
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
