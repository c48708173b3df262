use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use foxhand_platform::Home;
use foxhand_protocol::{Code, Error, Result};
use foxhand_setup::registration::{ClientId, Registrar, Registration};

use super::exit_code;
use crate::terminal::{DIM, complain, say};

#[derive(clap::Args)]
pub struct Args {
    /// Default: the Claude clients that are installed; with --remove, every client
    #[arg(value_parser = client_names())]
    client: Option<ClientId>,
    /// Remove Foxhand's entry instead
    #[arg(long)]
    remove: bool,
}

fn client_names() -> impl TypedValueParser<Value = ClientId> {
    PossibleValuesParser::new(ClientId::ALL.map(ClientId::slug))
        .try_map(|typed| ClientId::ALL.into_iter().find(|client| client.slug() == typed).ok_or("no such client"))
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let registrar = Registrar::from_env(&home)?;
    let usual: &[_] = if args.remove { &ClientId::ALL } else { &[ClientId::ClaudeDesktop, ClientId::ClaudeCode] };
    let installed = usual.iter().copied().filter(|&id| registrar.client(id).state != Registration::NotInstalled);
    let clients: Vec<_> = args.client.map_or_else(|| installed.collect(), |client| vec![client]);
    if clients.is_empty() && args.remove {
        say!("No client is installed, so there is nothing to remove.");
    } else if clients.is_empty() {
        let next = "Start one of them once, or name a client, as in `foxhand register cursor`.";
        return Err(Error::new(Code::NotFound, "Neither Claude Desktop nor Claude Code was found.", next));
    }
    // One unreadable file must not keep Foxhand from the other clients.
    let change = if args.remove { remove } else { add };
    let failures = clients.into_iter().filter_map(|client| change(&registrar, client).err()).inspect(complain);
    Ok(exit_code(failures.count() == 0))
}

fn add(registrar: &Registrar, client: ClientId) -> Result<()> {
    let registered = registrar.register(client)?;
    let (name, file) = (client.name(), registrar.client(client).file);
    if registered.changed {
        say!("Registered with {name} {DIM}({file}){DIM:#}. {}", registered.advice);
    } else {
        say!("Already registered with {name} {DIM}({file}){DIM:#}.");
    }
    Ok(())
}

fn remove(registrar: &Registrar, client: ClientId) -> Result<()> {
    let outcome = if registrar.unregister(client)? { "Removed from" } else { "Not registered with" };
    say!("{outcome} {}.", client.name());
    Ok(())
}
