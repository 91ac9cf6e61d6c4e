//! One connection, kept open as a browser keeps it.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use http_body_util::BodyExt;
use hyper::{
    Request, Response, StatusCode,
    body::Bytes,
    client::conn::http1::{SendRequest, handshake},
};
use hyper_util::rt::TokioIo;
use nextboard::tournament::{GameView, Report};
use tokio::net::TcpStream;

use crate::{
    forms::{Form, Page},
    process::{PASSWORD, USERNAME},
};

pub const GZIP: (&str, &str) = ("accept-encoding", "gzip, deflate");

pub struct Client {
    server: SocketAddr,
    sender: SendRequest<String>,
    cookie: String,
    /// How long it has spent waiting for answers.
    pub waited: Duration,
}

impl Client {
    pub async fn connect(server: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { server, sender, cookie: String::new(), waited: Duration::ZERO })
    }

    pub async fn signed_in(server: SocketAddr) -> Result<Self> {
        let mut client = Self::connect(server).await?;
        client.post("/login", format!("username={USERNAME}&password={PASSWORD}")).await?;
        Ok(client)
    }

    /// Anything but the page, or word that it is unchanged, is an error.
    pub async fn get(&mut self, path: &str, headers: &[(&str, &str)]) -> Result<Response<Bytes>> {
        let answer = self.send("GET", path, headers, String::new()).await?;
        let status = answer.status();
        ensure!(matches!(status, StatusCode::OK | StatusCode::NOT_MODIFIED), "{path}: {status}");
        Ok(answer)
    }

    pub async fn open(&mut self, path: &str) -> Result<Page> {
        Ok(Page::of(&self.get(path, &[]).await?))
    }

    /// Sends a form, and follows where it leads.
    pub async fn submit(&mut self, form: &Form) -> Result<Page> {
        let answer = self.send("POST", &form.action, &[], form.body()).await?;
        if answer.status() == StatusCode::SEE_OTHER {
            return self.open(header(&answer, "location")?).await;
        }
        // A list that has yet to be looked over comes back with this status.
        let is_shown =
            [StatusCode::OK, StatusCode::UNPROCESSABLE_ENTITY].contains(&answer.status());
        ensure!(is_shown, "{}: {}", form.action, answer.status());
        Ok(Page::of(&answer))
    }

    /// Anything but a redirect is an error.
    pub async fn post(&mut self, path: &str, form: String) -> Result<Response<Bytes>> {
        let answer = self.send("POST", path, &[], form).await?;
        ensure!(answer.status() == StatusCode::SEE_OTHER, "{path}: {}", answer.status());
        Ok(answer)
    }

    /// Enters a result that differs from `seen`, and leaves it there.
    pub async fn report(&mut self, base: &str, game: GameView, seen: &mut Report) -> Result<()> {
        let white_wins = Report::Win(game.white);
        let result = if *seen == white_wins { Report::Win(game.black) } else { white_wins };
        self.post(
            &format!("{base}/games/{}", game.id),
            format!("result={result}&seen={seen}&insist=yes"),
        )
        .await?;
        *seen = result;
        Ok(())
    }

    async fn send(
        &mut self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: String,
    ) -> Result<Response<Bytes>> {
        let mut request = Request::builder().method(method).uri(path);
        for (name, value) in
            [("host", "chess.test"), ("cookie", &self.cookie)].iter().chain(headers)
        {
            request = request.header(*name, *value);
        }
        let start = Instant::now();
        // The server closes a connection that has been silent for a while.
        if self.sender.is_closed() {
            self.sender = Self::connect(self.server).await?.sender;
        }
        self.sender.ready().await?;
        let (parts, body) = self.sender.send_request(request.body(body)?).await?.into_parts();
        let answer = Response::from_parts(parts, body.collect().await?.to_bytes());
        self.waited += start.elapsed();
        if let Ok(cookie) = header(&answer, "set-cookie") {
            self.cookie = cookie
                .split(';')
                .take(1)
                .chain([self.cookie.as_str()])
                .collect::<Vec<_>>()
                .join("; ");
        }
        Ok(answer)
    }
}

pub fn header<'a>(answer: &'a Response<Bytes>, name: &str) -> Result<&'a str> {
    Ok(answer.headers().get(name).with_context(|| format!("no {name} header"))?.to_str()?)
}

/// Headers included.
pub fn bytes_moved(answer: &Response<Bytes>) -> usize {
    let lines = answer.headers().iter().map(|(name, value)| name.as_str().len() + value.len() + 4);
    "HTTP/1.1 200 OK\r\n\r\n".len() + lines.sum::<usize>() + answer.body().len()
}
