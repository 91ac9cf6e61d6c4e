//! Accepts connections, and bounds how many there are and how long a silent one is kept.
//!
//! There is no limit for one address, as a whole hall may be behind one.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, extract::ConnectInfo, http::Request, serve::Listener};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpSocket, TcpStream},
    sync::Semaphore,
    time::timeout,
};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

/// How long a client may take over a request's headers or its form, or leave an answer unread.
pub const READ_TIMEOUT: Duration = Duration::from_secs(20);
/// Eight for each of 2,000 phones: a browser opens up to six for a first visit, then polls on one.
const MAX_CONNECTIONS: u64 = 16_000;
/// For the database, and for the connections that are being turned away.
const SPARE_FILES: u64 = 100;
const MAX_REFUSALS_AT_ONCE: usize = 32;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// A hall scans the QR code all at once. The system may cap this.
const BACKLOG: u32 = 4096;
/// How long requests that are under way get to finish after a signal.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);

const FULL: &str = "HTTP/1.1 503 Service Unavailable\r\n\
    content-type: text/plain; charset=utf-8\r\nretry-after: 5\r\nconnection: close\r\n\r\n";

/// Opens the port, with room for a whole hall to connect at once.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let a second server take the port from the first.
    socket.set_reuseaddr(cfg!(not(windows)))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Until `stop` ends.
pub async fn serve(mut listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let most = room_for_connections();
    let (places, refusals) = (Semaphore::new(most), Semaphore::new(MAX_REFUSALS_AT_ONCE));
    let (places, refusals) = (Arc::new(places), Arc::new(refusals));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    let open = GracefulShutdown::new();
    tokio::pin!(stop);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            if let Ok(turn) = refusals.clone().try_acquire_owned() {
                tokio::spawn(async move {
                    timeout(REFUSAL_TIMEOUT, refuse(stream, most)).await.ok();
                    drop(turn);
                });
            }
            continue;
        };
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(READ_TIMEOUT));
        let router = router.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.clone().oneshot(request)
        });
        let connection = open.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
        tokio::spawn(async move {
            connection.await.ok();
            drop(place);
        });
    }
    drop(listener);
    timeout(SHUTDOWN_TIMEOUT, open.shutdown()).await.ok();
}

/// A process starts with room for 1,024 files on Linux and 256 on macOS, and may ask for more.
fn room_for_connections() -> usize {
    let wanted = MAX_CONNECTIONS + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    let room = files.saturating_sub(SPARE_FILES).max(1);
    if room < MAX_CONNECTIONS / 4 {
        tracing::warn!("the system's limit on open files leaves room for {room} connections");
    }
    room as usize
}

/// Reads the request out, as closing with it unread would reset the connection and lose the answer.
async fn refuse(mut stream: TcpStream, most: usize) -> io::Result<()> {
    let answer =
        format!("{FULL}This server has its limit of {most} connections. Try again soon.\n");
    stream.write_all(answer.as_bytes()).await?;
    stream.shutdown().await?;
    while stream.read(&mut [0; 1024]).await? > 0 {}
    Ok(())
}
