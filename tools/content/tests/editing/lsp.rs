use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::{MORE, MORE_TEXT, Project, SCENARIOS};

/// A server, and the editor's end of its pipes.
struct Editor {
    project: Project,
    server: Child,
    messages: Receiver<Message>,
    /// That of the one open file, [`MORE`].
    text: String,
    version: i32,
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = (self.server.kill(), self.server.wait());
    }
}

impl Editor {
    fn open(name: &str) -> Self {
        let project = Project::with_every_id(&format!("{name} café"));
        let mut command = crate::tool::command(&project, &["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                _ = sender.send(message);
            }
        });
        let mut editor = Self { project, server, messages, text: MORE_TEXT.to_owned(), version: 0 };
        let can = json!({ "workspace": { "workspaceEdit": { "resourceOperations": ["rename"] } } });
        editor.ask("initialize", json!({ "capabilities": can })).unwrap();
        editor.tell("initialized", json!({}));
        let document = json!({ "uri": editor.uri(MORE), "languageId": "json", "version": 0, "text": MORE_TEXT });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn uri(&self, file: &str) -> String {
        let path = self.project.root.join(file).display().to_string().replace('\\', "/");
        format!(
            "file:///{}",
            path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9")
        )
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn wait_for<T>(&self, wanted: impl FnMut(Message) -> Option<T>) -> T {
        let messages =
            std::iter::from_fn(|| self.messages.recv_timeout(Duration::from_secs(120)).ok());
        { messages }.find_map(wanted).expect("the server has fallen silent")
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.to_owned(), params));
        self.wait_for(|message| match message {
            Message::Response(response) => {
                Some(response.response_result.map_err(|error| error.message))
            }
            _ => None,
        })
    }

    /// The next errors of a file in a version that pass a test.
    fn errors(&self, file: &str, wanted: impl Fn(&Value, &[Value]) -> bool) -> Vec<Value> {
        self.wait_for(|message| {
            let Message::Notification(Notification { params, .. }) = message else { return None };
            let mut errors = params["diagnostics"].as_array()?.clone();
            errors.retain(|diagnostic| diagnostic["severity"] == 1);
            let is_of_file = params["uri"].as_str()?.ends_with(file);
            (is_of_file && wanted(&params["version"], &errors)).then_some(errors)
        })
    }

    /// Edits the open file without saving it, and returns its errors.
    fn replace(&mut self, old: &str, new: &str) -> Vec<Value> {
        assert!(self.text.contains(old));
        (self.text, self.version) = (self.text.replacen(old, new, 1), self.version + 1);
        let document = json!({ "uri": self.uri(MORE), "version": self.version });
        let changes = json!([{ "text": self.text.replace('\n', "\r\n") }]);
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        self.errors(MORE, |version, _| *version == self.version)
    }

    /// Where `word` first lies after `before`.
    fn range(&self, before: &str, word: &str) -> Value {
        let start = self.text.find(&format!("{before}{word}")).unwrap() + before.len();
        let position = |offset: usize| {
            let lines: Vec<_> = self.text[..offset].split('\n').collect();
            json!({ "line": lines.len() - 1, "character": lines.last().unwrap().encode_utf16().count() })
        };
        json!({ "start": position(start), "end": position(start + word.len()) })
    }

    /// Asks with the cursor just after a text. `more` are the other parameters.
    fn ask_after(&mut self, text: &str, method: &str, mut more: Value) -> Result<Value, String> {
        more["textDocument"] = json!({ "uri": self.uri(MORE) });
        more["position"] = self.range("", text)["end"].clone();
        self.ask(&format!("textDocument/{method}"), more)
    }
}

#[test]
fn unsaved_text_gets_a_diagnostic_and_a_fix_counted_in_utf_16() {
    let mut editor = Editor::open("diagnosed");
    let errors = editor.replace("Rust:2", "Rsut:2");
    assert_eq!(errors.len(), 1);
    assert_eq!(errors[0]["message"], "unknown keyword `Rsut`\nhelp: did you mean `Rust`?");
    assert_eq!(errors[0]["range"], editor.range("[", "\"Rsut:2\""));
    let asked = json!({ "range": errors[0]["range"], "context": { "diagnostics": [] } });
    let actions = editor.ask_after("Rsut", "codeAction", asked).unwrap();
    let fix = json!([{ "range": editor.range("", "Rsut"), "newText": "Rust" }]);
    assert_eq!(actions[0]["edit"]["changes"][editor.uri(MORE)], fix);
    assert_eq!(editor.project.read(MORE), MORE_TEXT);

    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(MORE) } }));
    assert!(editor.errors(MORE, |version, _| version.is_null()).is_empty());
}

#[test]
fn a_file_that_something_else_changes_is_checked_again() {
    let mut editor = Editor::open("followed");
    assert!(editor.replace("often", "daily").is_empty());
    let sound = editor.project.read(SCENARIOS);
    editor.project.write(SCENARIOS, sound.replace("tide ==", "tied =="));
    assert_eq!(editor.errors(SCENARIOS, |_, errors| !errors.is_empty()).len(), 1);
    editor.project.write(SCENARIOS, sound);
    editor.errors(SCENARIOS, |_, errors| errors.is_empty());
}

#[test]
fn ids_are_completed_in_a_broken_file() {
    let mut editor = Editor::open("completing");
    editor.replace("often", "daily");
    assert!(!editor.replace("\"Fog Bank\",", "\"Ol").is_empty());
    let items = editor.ask_after("\"extends\": \"Ol", "completion", json!({})).unwrap();
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == "Old Net").unwrap();
    let edit = json!({ "range": editor.range("\"extends\": \"", "Ol"), "newText": "Old Net\"" });
    assert_eq!(item["textEdit"], edit);
}

#[test]
fn an_id_leads_to_its_rules_its_definition_and_its_uses() {
    let mut editor = Editor::open("navigated");
    let hover = |editor: &mut Editor| {
        let hover = editor.ask_after("\"extends\": \"Fog", "hover", json!({})).unwrap();
        hover["contents"]["value"].as_str().unwrap().to_owned()
    };
    let rules = hover(&mut editor);
    assert!(
        rules.starts_with("`Fog Bank`: hazard of harbour") && rules.contains("cost 2"),
        "{rules}"
    );
    let definition =
        json!({ "uri": editor.uri(MORE), "range": editor.range("\n    \"", "Old Net") });
    assert_eq!(editor.ask_after("named(Old", "definition", json!({})), Ok(definition));
    let context = json!({ "context": { "includeDeclaration": false } });
    let uses = editor.ask_after("{tid", "references", context).unwrap();
    let is_in = |file, used: &Value| used["uri"].as_str().unwrap().ends_with(file);
    let count = |file| uses.as_array().unwrap().iter().filter(|used| is_in(file, used)).count();
    assert_eq!([MORE, SCENARIOS].map(count), [3, 2]);
    editor.replace("Rust:2", "Rsut:2");
    assert_eq!(hover(&mut editor), rules + "\n\nAs it was before the content had errors.");
}

#[test]
fn rename_edits_unsaved_text_and_writes_nothing() {
    let mut editor = Editor::open("renaming");
    editor.replace("{\n", "{\n\n");
    let prepared = editor.ask_after("OldNetPl", "prepareRename", json!({})).unwrap();
    assert_eq!(prepared["placeholder"], "Old Net");
    let renamed =
        editor.ask_after("\"extends\": \"Fog", "rename", json!({ "newName": "Haar" })).unwrap();
    let edit = json!([{ "range": editor.range("", "Fog Bank"), "newText": "Haar" }]);
    assert_eq!(renamed["changes"][editor.uri(MORE)], edit);
    assert_eq!(editor.project.read(MORE), MORE_TEXT);
    let refusal = editor.ask_after("OldNet", "rename", json!({ "newName": "Rope" })).unwrap_err();
    assert!(refusal.contains("is taken"), "{refusal}");
}

#[test]
fn a_world_moves_before_it_is_edited_and_only_once_it_is_saved() {
    let mut editor = Editor::open("moving");
    let rename = |editor: &mut Editor| {
        let document = json!({ "uri": editor.uri("content/worlds/harbour/cards.json") });
        let position = json!({ "line": 1, "character": 16 });
        editor.ask(
            "textDocument/rename",
            json!({ "textDocument": document, "position": position, "newName": "port" }),
        )
    };
    let steps = rename(&mut editor).unwrap()["documentChanges"].clone();
    let ends = |uri: &Value, ending| uri.as_str().unwrap().ends_with(ending);
    assert!(
        ends(&steps[0]["newUri"], "/content/worlds/port")
            && ends(&steps[1]["newUri"], "/assets/themes/port")
    );
    assert!(ends(&steps[2]["textDocument"]["uri"], "/content/worlds/port/cards.json"));
    editor.replace("often", "daily");
    assert_eq!(rename(&mut editor), Err(format!("save {MORE} first, since it will move")));
}

#[test]
fn stray_messages_do_no_harm_and_it_leaves_when_told() {
    let mut editor = Editor::open("stray");
    editor.tell("textDocument/didChange", json!({ "textDocument": 3 }));
    assert!(editor.ask("textDocument/hover", json!([])).is_err());
    assert_eq!(editor.ask("tea", json!({})), Err("there is no method tea".to_owned()));
    for uri in ["untitled:1".to_owned(), editor.uri("package.json"), editor.uri(MORE)] {
        let far =
            json!({ "textDocument": { "uri": uri }, "position": { "line": 999, "character": 9 } });
        assert_eq!(editor.ask("textDocument/hover", far), Ok(Value::Null));
    }
    assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
