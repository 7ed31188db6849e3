//! `vaward serve`, spoken to as its page speaks to it. `reports/web/test` drives the page itself.

mod edits;
mod files;
mod guards;
mod play;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../../examples/ford.toml");

/// It serves the sandbox's `served` folder, until it is dropped.
struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(sandbox: &Sandbox) -> Server {
        let mut command = sandbox.command("serve served --no-open --threads 1");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (host, token) = line.trim().split_once("http://").unwrap().1.split_once("/?token=").unwrap();
        Server { process, host: host.to_owned(), token: token.to_owned() }
    }

    /// `head` is the request's line and headers. Gives the status and the whole reply.
    fn send(&self, head: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        stream.write_all(body).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply).into_owned();
        (reply[9..12].parse().unwrap(), reply)
    }

    fn post(&self, name: &str, fields: &Value, upload: &[u8]) -> (u16, Value) {
        let Server { host, token, .. } = self;
        let head = format!("POST /{token}/call/{name} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
        let (status, reply) = self.send(&head, &[format!("{fields}\n").as_bytes(), upload].concat());
        (status, serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    #[track_caller]
    fn call(&self, name: &str, fields: Value) -> Value {
        let mut reply = self.post(name, &fields, &[]).1;
        assert!(reply.get("answer").is_some(), "{name} {fields}: {reply}");
        reply["answer"].take()
    }

    #[track_caller]
    fn refuses(&self, name: &str, fields: Value, words: &str) {
        let reply = self.post(name, &fields, &[]).1;
        assert!(reply["refusal"]["problem"].as_str().is_some_and(|it| it.contains(words)), "{reply}");
    }

    fn open(&self, file: &str) -> Value {
        self.call("look", json!({ "file": file }))
    }

    /// A call about the scenario of a view.
    #[track_caller]
    fn about(&self, view: &Value, name: &str, mut fields: Value) -> Value {
        fields["file"] = view["file"].clone();
        fields["revision"] = view["revision"].clone();
        self.call(name, fields)
    }

    #[track_caller]
    fn edit(&self, view: &Value, edit: Value) -> Value {
        self.about(view, "edit", json!({ "edits": [edit] }))
    }

    #[track_caller]
    fn set(&self, view: &Value, path: &str, value: impl Into<Value>) -> Value {
        let step = |step: &str| step.parse::<usize>().map_or(json!(step), Value::from);
        self.edit(
            view,
            json!({ "set": { "path": path.split('.').map(step).collect::<Value>(), "value": value.into() } }),
        )
    }

    fn save(&self, view: &Value) -> Value {
        self.about(view, "save", json!({}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn with_ford() -> (Sandbox, Server) {
    let sandbox = Sandbox::new();
    sandbox.write("served/ford.toml", FORD);
    let server = Server::start(&sandbox);
    (sandbox, server)
}
