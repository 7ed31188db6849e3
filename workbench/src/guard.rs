//! Who may ask, and how much they may send.

use std::io::Read;

use oxhttp::model::header::{HOST, HeaderName, ORIGIN};
use oxhttp::model::{Body, Method, Request, StatusCode};
use vaward_runner::System;

use crate::refusal::{Refusal, Result};

pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Guard {
        Guard { port, token: format!("{:016x}{:016x}", crate::secret(), crate::secret()) }
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// The route that a request may have. The page itself has the token as its query, and is the empty route.
    /// All else has it as the first step of its path. A cookie would go to every other port too.
    pub fn admit(&self, request: &Request<Body>) -> Result<String> {
        let header = |name: HeaderName| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let forbidden = |problem| {
            Refusal::new(problem, "open the address that `vaward serve` printed")
                .with_status(StatusCode::FORBIDDEN)
        };
        // Another site's name can be made to lead here, and its pages would then count as our own.
        let is_ours = |host: &&str| {
            let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
        };
        let host =
            header(HOST).filter(is_ours).ok_or_else(|| forbidden("this request is for another host"))?;
        let is_from_here = match header(ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        if !is_from_here {
            return Err(forbidden("this request comes from another site"));
        }
        let (token, route) = match request.uri().path().trim_start_matches('/') {
            "" => {
                (request.uri().query().and_then(|query| query.strip_prefix("token=")).unwrap_or_default(), "")
            }
            path => path.split_once('/').unwrap_or_default(),
        };
        // Every byte is compared, so that the time taken says nothing of where a guess went wrong.
        let difference =
            token.bytes().zip(self.token.bytes()).fold(0, |all, (one, other)| all | (one ^ other));
        if token.len() != self.token.len() || difference != 0 {
            return Err(forbidden("this address lacks the workbench's token"));
        }
        Ok(route.to_owned())
    }
}

pub(crate) fn read_body(body: &mut Body, mebibytes: u64) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    let too_large = || {
        Refusal::new(format!("this is over the limit of {mebibytes} MiB"), "send a smaller file")
            .with_status(StatusCode::PAYLOAD_TOO_LARGE)
    };
    if body.len().is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    let broken = |error| Refusal::new(format!("the request broke off: {error}"), "try again");
    body.take(limit + 1).read_to_end(&mut bytes).map_err(broken)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Only a built-in bot's bare name passes, so no `exec:` program is ever started.
pub(crate) fn built_in_bot(system: &str, name: &str) -> Result<&'static str> {
    let bots = System::find(system)?.bots;
    bots.iter().copied().find(|bot| *bot == name).ok_or_else(|| {
        Refusal::new(
            format!("the workbench has no bot `{name}`"),
            format!("choose one of {}", bots.join(", ")),
        )
    })
}
