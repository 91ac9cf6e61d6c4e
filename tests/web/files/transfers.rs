//! What the shared harness lacks: sending and receiving files.

use std::{io::Write, process::Output};

use tempfile::NamedTempFile;
use ureq::Agent;

use crate::support::{Form, PASSWORD, Page, Server};

const BOUNDARY: &str = "a-boundary-that-no-file-holds";

/// An organiser's browser, signed in.
pub struct Browser {
    agent: Agent,
    url: String,
    cookie: String,
    /// The Files page. It lends its visitor to each answer, so that links can be followed from it.
    pub files: Page,
}

impl Browser {
    pub fn of(server: &Server, username: &str) -> Self {
        let visitor = server.visitor();
        let fields = format!("username={username}&password={}", PASSWORD.replace(' ', "+"));
        let answer = visitor.request("POST", "/login", &[], &fields);
        let cookie = answer.header("set-cookie").split(';').next().unwrap().to_owned();
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).max_idle_connections(0).build().into();
        Self { agent, url: server.url.clone(), cookie, files: visitor.open("/files") }
    }

    pub fn send(&self, form: &Form) -> Page {
        self.upload(form, b"")
    }

    /// Sends the form with `file` chosen in its file field, if it has one.
    pub fn upload(&self, form: &Form, file: &[u8]) -> Page {
        let mut body = Vec::new();
        for (name, value) in &form.fields {
            let disposition = format!("Content-Disposition: form-data; name=\"{name}\"");
            write!(body, "--{BOUNDARY}\r\n{disposition}\r\n\r\n").unwrap();
            body.extend(if name == "file" { file } else { value.as_bytes() });
            body.extend(b"\r\n");
        }
        write!(body, "--{BOUNDARY}--\r\n").unwrap();
        let request = (self.agent.post(format!("{}{}", self.url, form.action)))
            .header("cookie", &self.cookie)
            .content_type(format!("multipart/form-data; boundary={BOUNDARY}"));
        let mut answer = request.send(body).unwrap();
        if let Some(next) = answer.headers().get("location") {
            let request = self.agent.get(format!("{}{}", self.url, next.to_str().unwrap()));
            answer = request.header("cookie", &self.cookie).call().unwrap();
        }
        let mut page = self.files.clone();
        (page.status, page.html) =
            (answer.status().as_u16(), answer.body_mut().read_to_string().unwrap());
        page
    }

    pub fn download(&self, path: &str) -> Vec<u8> {
        let request = self.agent.get(format!("{}{path}", self.url)).header("cookie", &self.cookie);
        let mut answer = request.call().unwrap();
        assert_eq!(answer.status(), 200, "{path}");
        answer.body_mut().read_to_vec().unwrap()
    }
}

impl Server {
    /// Runs a command on this server's data, with `content` in a file named as its argument.
    pub fn command_on(&self, words: &[&str], content: &[u8]) -> Output {
        let file = file_of(content);
        self.command(&[words, &[file.path().to_str().unwrap()]].concat(), "")
    }
}

pub fn file_of(content: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(content).unwrap();
    file
}

pub fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}
