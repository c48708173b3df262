use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_platform::logins::Logins;
use foxhand_protocol::text::one_line;
use foxhand_protocol::{Error, Result};

use crate::secret_input::read_secret;
use crate::terminal::{DIM, say};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show the origins and accounts
    List,
    /// Save a login. Standard input has the password, and then an otpauth: address if there is one
    Add(Named),
    /// Delete a login from the keychain
    Remove(Named),
}

#[derive(clap::Args)]
pub struct Named {
    /// Such as https://shop.example
    origin: String,
    account: String,
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::List => {
            let logins = Logins::load(&home)?.all;
            if logins.is_empty() {
                say!("No login is saved.");
            }
            for login in logins {
                let code = if login.has_code { " (with one-time codes)" } else { "" };
                say!("{} {}{DIM}{code}{DIM:#}", login.origin, one_line(&login.account));
            }
        }
        Action::Add(Named { origin, account }) => {
            let input = read_secret(&["Password: ", "otpauth: address for one-time codes, or Enter for none: "])?;
            let mut lines = input.lines();
            let password = lines.next().unwrap_or_default();
            let mut rest = lines.filter(|line| !line.trim().is_empty());
            let (otpauth, None) = (rest.next(), rest.next()) else {
                return Err(Error::bad_argument(
                    "Standard input has more than two lines.",
                    "Give the password, and then an otpauth: address if there is one.",
                ));
            };
            let login = Logins::add(&home, &origin, &account, password, otpauth)?;
            say!("Saved {} for {} in the keychain.", one_line(&login.account), login.origin);
        }
        Action::Remove(Named { origin, account }) => {
            let login = Logins::remove(&home, &origin, &account)?;
            say!("Removed {} for {} from the keychain.", one_line(&login.account), login.origin);
        }
    }
    Ok(ExitCode::SUCCESS)
}
