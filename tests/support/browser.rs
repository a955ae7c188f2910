//! Drives headless Chromium over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    chromium: Child,
    messages: Receiver<Json>,
    session: Option<Json>,
    last_id: u64,
    events: Vec<Json>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut chromium = Command::new("sh")
            .args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path().display()))
            // As root, Chromium starts only without its own sandbox.
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (pipe, (sender, messages)) = (BufReader::new(chromium.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            pipe.split(0)
                .map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok())
                .try_for_each(|it| sender.send(it))
        });
        let mut browser = Self { chromium, messages, session: None, last_id: 0, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].clone();
        let attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&self) -> Json {
        self.messages.recv_timeout(Duration::from_secs(300)).expect("Chromium answers")
    }

    pub fn call(&mut self, method: &str, parameters: Json) -> Json {
        let result = self.call_if_possible(method, parameters);
        assert!(result["error"].is_null(), "{method}: {result}");
        result
    }

    /// For a page that may be on its way out. A failure gives the whole reply, which has an `error`.
    pub fn call_if_possible(&mut self, method: &str, parameters: Json) -> Json {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.chromium.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.last_id {
                return message.get("result").unwrap_or(&message).clone();
            }
            self.events.push(message);
        }
    }

    pub fn open(&mut self, page: &Path) {
        self.events.clear();
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        while self.heard("Page.loadEventFired").is_empty() {
            self.events.push(self.receive());
        }
    }

    fn heard(&self, event: &str) -> Vec<&Json> {
        self.events.iter().filter(|message| message["method"] == event).collect()
    }

    /// The page asked for nothing but itself, and drew no error and no complaint from its policy.
    pub fn assert_quiet(&self) {
        let requests = self.heard("Network.requestWillBeSent");
        let is_inline = |request: &&Json| request["params"]["request"]["url"] == "data:,";
        assert_eq!(requests.iter().filter(|request| !is_inline(request)).count(), 1, "{requests:#?}");
        assert_eq!([self.heard("Runtime.exceptionThrown"), self.heard("Log.entryAdded")].concat(), [] as [&Json; 0]);
    }

    pub fn evaluate(&mut self, expression: &str) -> Json {
        let reply = self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    /// What a reader sees in the first element that matches.
    pub fn text(&mut self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector({selector:?}).innerText")).as_str().unwrap().to_owned()
    }

    pub fn visible(&mut self, selector: &str) -> u64 {
        let all = format!("[...document.querySelectorAll({selector:?})]");
        self.evaluate(&format!("{all}.filter(element => element.checkVisibility()).length")).as_u64().unwrap()
    }

    pub fn press(&mut self, key: &str) {
        let codes = [("Tab", 9), ("Enter", 13), ("End", 35), ("Home", 36), ("ArrowLeft", 37), ("ArrowRight", 39)];
        let (_, code) = codes.into_iter().find(|(name, _)| *name == key).unwrap();
        for kind in ["keyDown", "keyUp"] {
            let text = if key == "Enter" { "\r" } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text}),
            );
        }
    }

    pub fn tab_to(&mut self, selector: &str) {
        for _ in 0..30 {
            self.press("Tab");
            if self.evaluate(&format!("document.activeElement.matches({selector:?})")) == true {
                return;
            }
        }
        panic!("Tab never reaches {selector}");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        use wait_timeout::ChildExt;
        // It leaves by itself once its pipe is closed.
        drop(self.chromium.stdin.take());
        if !matches!(self.chromium.wait_timeout(Duration::from_secs(20)), Ok(Some(_))) {
            let _ = self.chromium.kill();
            let _ = self.chromium.wait();
        }
    }
}
