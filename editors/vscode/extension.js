// Starts `cargo content lsp` in each open folder that holds content.

const fs = require("node:fs");
const path = require("node:path");
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let clients = [];

function clientFor(folder) {
  const server = { command: "cargo", args: ["content", "lsp"], options: { cwd: folder.uri.fsPath } };
  const pattern = { baseUri: folder.uri.toString(), pattern: "{content,assets}/**/*.json" };
  const options = { documentSelector: [{ scheme: "file", pattern }], workspaceFolder: folder };
  return new LanguageClient("doorwalker", "Doorwalker", server, options);
}

exports.activate = () => {
  const holdsContent = (folder) => fs.existsSync(path.join(folder.uri.fsPath, "content", "worlds"));
  clients = workspace.workspaceFolders.filter(holdsContent).map(clientFor);
  return Promise.all(clients.map((client) => client.start()));
};

exports.deactivate = () => Promise.all(clients.map((client) => client.stop()));
