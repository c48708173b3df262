use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use foxhand_platform::Home;
use foxhand_platform::keychain::{self, KeyName};
use foxhand_protocol::Result;
use foxhand_protocol::control::Request;
use foxhand_setup::keys;

use super::tell_bridge_if_running;
use crate::secret_input::read_secret;
use crate::terminal::{WARN, say};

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
            keys::store(
                &home,
                name,
                &read_secret(&[&format!("Paste the key for {} and press Enter: ", name.name())])?,
            )?;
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
