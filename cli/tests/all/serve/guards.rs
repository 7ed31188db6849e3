use serde_json::json;

use super::{FORD, Server, with_ford};

#[test]
fn it_listens_on_loopback_and_wants_its_own_token() {
    let (sandbox, server) = with_ford();
    let Server { host, token, .. } = &server;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && Server::start(&sandbox).token != *token);
    if let Ok(sockets) = std::fs::read_to_string("/proc/net/tcp") {
        let port: u16 = host.split(':').nth(1).unwrap().parse().unwrap();
        assert!(sockets.contains(&format!("0100007F:{port:04X} 00000000:0000 0A")), "{sockets}");
    }
    let get = |path: &str| server.send(&format!("GET {path} HTTP/1.1\r\nHost: {host}"), &[]);
    let (status, page) = get(&format!("/?token={token}"));
    assert!(status == 200 && page.contains("default-src 'self'"), "{page}");
    assert_eq!(get(&format!("/{token}/workbench/web/main.js")).0, 200);
    let wrong = "0".repeat(32);
    for path in [
        "/",
        "/?token=",
        &format!("/?token={wrong}"),
        &format!("/?token={}", &token[..31]),
        "/workbench/web/main.js",
    ] {
        let (status, reply) = get(path);
        assert!(status == 403 && !reply.contains(token), "{path}");
    }
    let post = format!("POST /{wrong}/call/files HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
    assert_eq!(server.send(&post, b"{}").0, 403);
    sandbox.refuses(&format!("serve served --no-open --port {}", &host[10..]), "cannot listen on port");
}

#[test]
fn another_host_or_origin_is_refused() {
    let (_sandbox, server) = with_ford();
    let Server { host, token, .. } = &server;
    let post = |host: &str, origin: &str| {
        server.send(&format!("POST /{token}/call/files HTTP/1.1\r\nHost: {host}{origin}"), b"{}").0
    };
    let (named, foreign) =
        (host.replace("127.0.0.1", "localhost"), host.replace("127.0.0.1", "example.test"));
    assert_eq!(post(&named, &format!("\r\nOrigin: http://{named}")), 200);
    assert_eq!(post(&foreign, &format!("\r\nOrigin: http://{foreign}")), 403);
    for origin in
        ["", "\r\nOrigin: null", "\r\nOrigin: http://example.test", "\r\nOrigin: http://127.0.0.1:1"]
    {
        assert_eq!(post(host, origin), 403, "{origin}");
    }
    assert_eq!(server.send(&format!("GET /?token={token} HTTP/1.1\r\nHost: {foreign}"), &[]).0, 403);
}

#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let (sandbox, server) = with_ford();
    sandbox.write("secret.toml", &FORD.replace("The Ford", "Secret"));
    let outside = sandbox.path("secret.toml").display().to_string();
    let mut names = vec!["../secret.toml", "in/../../secret.toml", &outside, ".vaward/games/1.json"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, sandbox.path("served/link.toml")).unwrap();
        std::os::unix::fs::symlink(sandbox.path(""), sandbox.path("served/up")).unwrap();
        names.extend(["link.toml", "up/secret.toml", "up/new.toml"]);
    }
    for name in names {
        server.refuses("look", json!({ "file": name }), "outside the workbench's folder");
        let text = format!("format = 1\nsystem = \"men-of-iron\"\nextends = {}\n", json!(name));
        let view =
            server.edit(&server.open("ford.toml"), json!({ "text": { "file": "ford.toml", "text": text } }));
        assert!(view["faults"][0]["message"].as_str().unwrap().contains("outside"), "{}", view["faults"]);
        assert!(!server.about(&view, "texts", json!({})).to_string().contains("Secret"));
        let edits = json!([{ "text": { "file": name, "text": "" } }]);
        server.refuses(
            "edit",
            json!({ "file": "ford.toml", "revision": view["revision"], "edits": edits }),
            "not one of",
        );
    }
    assert!(!server.call("files", json!({})).to_string().contains("Secret"));
    server.refuses("copy", json!({ "id": outside }), "not a bundled battle");
    let (_, reply) = server.post("import", &json!({ "files": [["../new.toml", 1]] }), b"x");
    assert!(reply.get("refusal").is_some() && !sandbox.path("new.toml").exists());
    let Server { host, token, .. } = &server;
    for route in ["workbench/web/../../Cargo.toml", "scan/../../../secret.toml", "ford.toml"] {
        assert_eq!(server.send(&format!("GET /{token}/{route} HTTP/1.1\r\nHost: {host}"), &[]).0, 404);
    }
}

#[test]
fn uploads_are_limited_in_size_and_kind() {
    let (_sandbox, server) = with_ford();
    let (ford, png) = (json!({ "file": "ford.toml" }), |size| [&b"\x89PNG"[..], &vec![0; size]].concat());
    assert_eq!(server.post("upload-scan", &ford, &png(20 << 20)).0, 413);
    assert_eq!(server.post("look", &ford, &png(8 << 20)).0, 413);
    assert!(server.post("upload-scan", &ford, b"<svg/>").1.get("refusal").is_some());
    assert!(server.call("scan", ford.clone()).is_null());
    assert!(server.post("upload-scan", &ford, &png(10)).1.get("answer").is_some());
    for (name, size) in [("big.toml", (1 << 20) + 1), ("run.sh", 1)] {
        let (_, reply) = server.post("import", &json!({ "files": [[name, size]] }), &vec![b' '; size]);
        assert!(reply["refusal"]["problem"].as_str().unwrap().contains("TOML or CSV"));
    }
}

#[test]
fn no_program_is_ever_started() {
    let (sandbox, server) = with_ford();
    let revision = &server.open("ford.toml")["revision"];
    let touch = format!("exec:touch {}", sandbox.path("ran").display());
    for bot in [touch.clone(), format!("red={touch}")] {
        let asked = json!({ "kind": "compare-options", "bot": bot });
        let fields = json!({ "file": "ford.toml", "revision": revision, "bot": bot, "game": 0, "people": [true, false], "asked": asked });
        for name in ["odds", "watch", "new-game", "ask"] {
            server.refuses(name, fields.clone(), "has no bot");
        }
    }
    let asked = json!({ "kind": "compare-options", "bot": "captain", "bots": [touch] });
    server.refuses("ask", json!({ "file": "ford.toml", "asked": asked }), "unknown field");
    assert!(!sandbox.path("ran").exists());
}
