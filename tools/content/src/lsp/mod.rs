//! `cargo content lsp`. The compiler's `editor` module knows the content; this only speaks the protocol.

mod answers;
mod places;
mod server;
mod worker;
mod workspace;

use anyhow::Result;
use lsp_server::Connection;
use lsp_types::{InitializeParams, ResourceOperationKind};

use crate::{Project, nearest_root};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: Project,
    /// Do one job for a server
    #[arg(long, hide = true)]
    worker: bool,
}

/// Returns whether the editor shut it down in order.
pub fn run(Args { project, worker }: Args) -> Result<bool> {
    if worker {
        return worker::serve(&project.root()?).map(|()| true);
    }
    let (connection, threads) = Connection::stdio();
    let editor = connection.initialize(serde_json::to_value(answers::capabilities())?)?;
    let editor: InitializeParams = serde_json::from_value(editor)?;
    let folders = editor.workspace_folders.iter().flatten();
    let opened = folders.filter_map(|folder| nearest_root(&places::path_of(&folder.uri)?)).next();
    let root = std::path::absolute(Project { root: project.root.or(opened) }.root()?)?;
    let operations =
        editor.capabilities.workspace.and_then(|can| can.workspace_edit?.resource_operations);
    let can_move = operations.is_some_and(|can| can.contains(&ResourceOperationKind::Rename));
    let is_shut_down = server::Server::new(&connection, root, can_move)?.run()?;
    drop(connection);
    threads.join()?;
    Ok(is_shut_down)
}
