use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use foxhand_platform::Home;
use foxhand_platform::keychain::{self, KeyName};
use foxhand_platform::text_file::TextFile;
use foxhand_protocol::control::Request;
use foxhand_protocol::{Error, Result};
use foxhand_setup::keys;

use super::tell_bridge_if_running;
use crate::terminal::{WARN, say};

/// Far more than any key, in case a large file is piped in by mistake.
const MOST_INPUT: u64 = 64 * 1024;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Store a key, read from standard input
    Set(Named),
    /// Delete a key from the keychain
    Remove(Named),
    /// Ask the service whether it accepts a key
    Check(Named),
    /// Store the keys in a .env file
    Import { file: PathBuf },
}

#[derive(clap::Args)]
pub struct Named {
    #[arg(value_parser = key_names())]
    name: KeyName,
}

fn key_names() -> impl TypedValueParser<Value = KeyName> {
    PossibleValuesParser::new(KeyName::ALL.map(KeyName::name))
        .try_map(|typed| KeyName::ALL.into_iter().find(|key| key.name() == typed).ok_or("no such key"))
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Check(Named { name }) => {
            say!("{}", keys::check(&home, name).await?);
            return Ok(ExitCode::SUCCESS);
        }
        Action::Set(Named { name }) => {
            keys::store(&home, name, &read_key(name)?)?;
            report_stored(&home, &[name])?;
        }
        Action::Import { file } => report_stored(&home, &keys::import(&home, &file)?)?,
        Action::Remove(Named { name }) if keychain::remove(name)? => say!("Removed {} from the keychain.", name.name()),
        Action::Remove(Named { name }) => say!("The keychain holds no {}.", name.name()),
    }
    tell_bridge_if_running(&home, Request::Reload).await?;
    Ok(ExitCode::SUCCESS)
}

fn report_stored(home: &Home, names: &[KeyName]) -> Result<()> {
    for key in keys::list(home)?.all.iter().filter(|key| names.contains(&key.name)) {
        say!("Stored {} in the keychain.", key.name.name());
        if let Some(reason) = &key.mismatch {
            say!("{WARN}Not in use:{WARN:#} {reason}");
        } else if foxhand_platform::variable(key.variable).is_some() {
            say!("{WARN}Not in use:{WARN:#} {} is set, and wins over it.", key.variable);
        }
    }
    Ok(())
}

fn read_key(name: KeyName) -> Result<String> {
    let unreadable = || Error::bad_argument("Standard input is not text.", "Pipe the key in, or paste it.");
    if !io::stdin().is_terminal() {
        let mut bytes = Vec::new();
        io::stdin().take(MOST_INPUT).read_to_end(&mut bytes).map_err(|_| unreadable())?;
        return Ok(TextFile::decode(&bytes).map_err(|_| unreadable())?.text);
    }
    // Where there is no stty, the key shows as it is pasted.
    let stty = |mode| drop(Command::new("stty").arg(mode).status());
    stty("-echo");
    eprint!("Paste the key for {} and press Enter: ", name.name());
    let mut line = String::new();
    let outcome = io::stdin().read_line(&mut line);
    stty("echo");
    eprintln!();
    outcome.map(|_| line).map_err(|_| unreadable())
}
