//! The Python module's way to the request API. The two ship together, so nothing here is promised to others.

use std::fs;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use vaward_analysis::Error;
use vaward_requests::{Control, Request, Response};

use crate::context::{Context, Exit, Result};

/// Answer the request on the first line of standard input, unless that is closed first
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Args {
    /// An empty folder, for reply.json and the tables
    dir: PathBuf,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let reply = ask(cx).and_then(|response| describe(&response, &args.dir)).unwrap_or_else(|error| {
        let causes = std::iter::successors(std::error::Error::source(&error), |cause| cause.source());
        json!({ "error": {
            "kind": format!("{:?}", error.kind()),
            "message": error.to_string(),
            "causes": causes.map(ToString::to_string).collect::<Vec<_>>(),
            "help": error.help(),
            "unfinished": error.unfinished(),
        } })
    });
    let path = args.dir.join("reply.json");
    fs::write(&path, reply.to_string()).map_err(|error| Error::write(&path, error))?;
    Ok(Exit::Done)
}

fn ask(cx: &Context) -> Result<Response> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line).map_err(|error| Error::read("the request".as_ref(), error))?;
    let request = request(&line)?;
    // Closing the pipe stops the games on every system, and also when Python itself is killed.
    let control = Control::new();
    let stopper = control.clone();
    std::thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        stopper.stop();
    });
    cx.ask_with(request, control)
}

/// The line holds a function's arguments, and then its keywords.
fn request(line: &str) -> Result<Request> {
    let help = "see help() of the function";
    let [mut fields, keywords]: [Map<String, Value>; 2] =
        serde_json::from_str(line).map_err(|error| Error::input(error.to_string(), help))?;
    let read = |fields: &Map<String, Value>, what: &str| {
        serde_json::from_value::<Request>(Value::Object(fields.clone()))
            .map_err(|error| Error::input(format!("{what} cannot be used: {error}"), help))
    };
    let mut request = read(&fields, "the arguments")?;
    // One at a time, as serde does not say which key has a value of the wrong type.
    for (key, value) in keywords {
        let what = format!("`{key}`");
        fields.insert(key, value);
        request = read(&fields, &what)?;
    }
    Ok(request)
}

fn describe(response: &Response, dir: &Path) -> Result<Value> {
    response.tables().iter().try_for_each(|table| table.save_in(dir))?;
    Ok(json!({
        "summary": response,
        "headline": response.headline(),
        "warnings": response.warnings(),
        "text": super::text(response)?,
        "html": response.has_page().then(|| response.html()).transpose()?,
        "folder": response.folder,
    }))
}
