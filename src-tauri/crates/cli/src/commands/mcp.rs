use std::io::IsTerminal;
use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_protocol::tools::{Group, declarations};
use foxhand_protocol::{Error, Result};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::launch::LaunchFlags;
use crate::mcp::Server;

#[derive(clap::Args)]
pub struct Args {
    /// Which tools to offer
    #[arg(long, default_value = "all")]
    tools: Selection,
    #[command(flatten)]
    launch: LaunchFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Selection {
    /// Without evaluate, console, network, storage and emulate
    Core,
    All,
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    if std::io::stdin().is_terminal() {
        eprintln!("Waiting for an MCP client on standard input. To have Claude start this, run `foxhand register`.");
    }
    let tools = declarations().iter().filter(|tool| args.tools == Selection::All || tool.group == Group::Core);
    let server = Server::new(home, args.launch.into_context()?, tools.collect());
    match server.serve(rmcp::transport::stdio()).await {
        Ok(session) => drop(session.waiting().await.map_err(Error::internal)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(cause) => {
            return Err(Error::bad_argument(
                format!("The MCP handshake failed: {cause}."),
                "Start this from an MCP client.",
            ));
        }
    }
    Ok(ExitCode::SUCCESS)
}
