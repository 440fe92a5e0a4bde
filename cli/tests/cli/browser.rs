//! Headless Chromium, driven through its DevTools protocol.
//!
//! With `STRESS_SCREENSHOTS=FOLDER`, each state that a test names is saved there in both themes.

use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use base64::Engine;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

use crate::sandbox::{pause, wait_until};

pub(crate) struct Browser {
    process: Child,
    profile: TempDir,
}

impl Browser {
    pub(crate) fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromium");
        // Its sandbox cannot start in most containers, and it opens only the test's own server.
        command.args(["--headless", "--no-sandbox", "--no-zygote", "--disable-gpu", "--remote-debugging-port=0"]);
        command.args(["--disable-background-networking", "--disable-component-update", "--no-first-run"]);
        // The browser's own pages and services would otherwise take half of a test's time.
        command.args(["--disable-extensions", "--disable-sync"]);
        command
            .arg("--disable-features=Translate,OptimizationHints,MediaRouter,WebUIOmniboxPopup,WebUIOmniboxAimPopup");
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg("about:blank");
        let process = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        Self { process, profile }
    }

    pub(crate) fn open(&self, address: &str) -> Tab {
        let written = || fs::read_to_string(self.profile.path().join("DevToolsActivePort")).unwrap_or_default();
        wait_until("Chromium listens", || written().contains("/browser/"));
        let (port, path) = written().split_once('\n').map(|(port, path)| (port.to_owned(), path.to_owned())).unwrap();
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap();
        let mut tab = Tab { socket, session: None, target: Value::Null };
        tab.target = tab.call("Target.createTarget", json!({ "url": "about:blank", "newWindow": true }));
        let attach = json!({ "targetId": tab.target["targetId"], "flatten": true });
        tab.session = Some(tab.call("Target.attachToTarget", attach)["sessionId"].take());
        tab.call("Runtime.enable", json!({}));
        tab.resize(1280);
        tab.go_to(address);
        tab
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        killpg(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGKILL).unwrap();
        self.process.wait().unwrap();
    }
}

pub(crate) struct Tab {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
    target: Value,
}

impl Tab {
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": parameters });
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let mut message: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            assert!(message["method"] != "Runtime.exceptionThrown", "the page's script failed: {message:#}");
            if message["id"] == 1 {
                return message["result"].take();
            }
        }
    }

    /// The value of a script, in which `$` finds an element.
    #[track_caller]
    pub(crate) fn evaluate(&mut self, script: &str) -> Value {
        let expression = format!("{{ const $ = (it) => document.querySelector(it); {script} }}");
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer:#}");
        answer["result"]["value"].take()
    }

    pub(crate) fn go_to(&mut self, address: &str) {
        self.call("Page.navigate", json!({ "url": address }));
        self.wait_for("body[data-ready]");
        // With no graphics card, a moving progress bar takes most of a core.
        if env::var_os("STRESS_SCREENSHOTS").is_none() {
            self.evaluate(
                "const sheet = new CSSStyleSheet(); sheet.replaceSync('progress { display: none !important }');
                 document.adoptedStyleSheets = [sheet]",
            );
        }
    }

    pub(crate) fn resize(&mut self, width: u32) {
        let screen = json!({ "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub(crate) fn has(&mut self, selector: &str) -> bool {
        self.evaluate(&format!("$({}) !== null", json!(selector))) == true
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, selector: &str) -> &mut Self {
        let started = Instant::now();
        while !self.has(selector) {
            assert!(
                started.elapsed().as_secs() < 120,
                "no {selector} in:\n{}",
                self.evaluate("document.body.innerText")
            );
            pause(started);
        }
        self
    }

    /// What an element says, or what is typed in it.
    #[track_caller]
    pub(crate) fn text(&mut self, selector: &str) -> String {
        let script = format!("const it = $({}); it.value ?? it.innerText", json!(selector));
        self.wait_for(selector).evaluate(&script).as_str().unwrap().trim().to_owned()
    }

    #[track_caller]
    pub(crate) fn click(&mut self, selector: &str) -> &mut Self {
        self.wait_for(selector).evaluate(&format!("$({}).click()", json!(selector)));
        self
    }

    /// Types over what a box holds.
    pub(crate) fn fill(&mut self, selector: &str, text: &str) -> &mut Self {
        self.wait_for(selector).evaluate(&format!("const it = $({}); it.focus(); it.select()", json!(selector)));
        self.call("Input.insertText", json!({ "text": text }));
        self
    }

    pub(crate) fn close(mut self) {
        self.session = None;
        self.call("Target.closeTarget", self.target.clone());
    }

    pub(crate) fn screenshot(&mut self, state: &str) -> &mut Self {
        let Some(folder) = env::var_os("STRESS_SCREENSHOTS") else { return self };
        let locale = self.evaluate("window.scrollTo(0, 0); document.documentElement.lang");
        for theme in ["dark", "light"] {
            let media = json!({ "features": [{ "name": "prefers-color-scheme", "value": theme }] });
            self.call("Emulation.setEmulatedMedia", media);
            let image = self.call("Page.captureScreenshot", json!({ "captureBeyondViewport": true }));
            let image = base64::prelude::BASE64_STANDARD.decode(image["data"].as_str().unwrap()).unwrap();
            fs::write(Path::new(&folder).join(format!("{state}-{}-{theme}.png", locale.as_str().unwrap())), image)
                .unwrap();
        }
        self
    }
}
