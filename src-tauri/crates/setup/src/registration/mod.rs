//! Puts Foxhand into MCP clients' configuration, and keeps it there.

mod client;
mod config_file;
mod entry;
mod json;
mod skill;
#[cfg(test)]
mod tests;
mod toml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foxhand_platform::{HOME_VARIABLE, Home, files, process, state_file, variable};
use foxhand_protocol::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::client::ClientId;
use self::client::Places;
use self::config_file::ConfigFile;
use self::entry::Entry;

const CHOICES_VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Registration {
    Registered,
    /// The entry starts another program that exists, such as a second install or the user's own wrapper.
    OtherCopy,
    NotInstalled,
    Unregistered,
    /// The entry names a program that is gone.
    Broken,
    Unreadable,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Client {
    pub id: ClientId,
    pub name: &'static str,
    pub state: Registration,
    /// Its configuration file, for display.
    pub file: String,
    /// Why that file is unreadable.
    pub problem: Option<Error>,
}

/// Something that Foxhand did to a client's configuration without being asked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Announcement {
    pub client: ClientId,
    pub headline: String,
    pub detail: &'static str,
}

#[derive(Debug)]
pub struct Registered {
    /// False if the entry was right already.
    pub changed: bool,
    /// What the user should know or do next.
    pub advice: String,
}

/// What the user last chose for a client, here or on the command line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Choice {
    Registered { command: String },
    Removed,
}

/// Its methods block on files.
#[derive(Debug, Clone)]
pub struct Registrar {
    home: Home,
    places: Places,
    entry: Entry,
}

impl Registrar {
    pub fn from_env(home: &Home) -> Result<Self> {
        let entry = Entry {
            command: process::foxhand_executable()?.to_string_lossy().into(),
            home: variable(HOME_VARIABLE).map(|_| home.root().to_string_lossy().into()),
        };
        Ok(Self { home: home.clone(), places: Places::from_env()?, entry })
    }

    pub fn clients(&self) -> Vec<Client> {
        ClientId::ALL.map(|id| self.client(id)).into()
    }

    pub fn client(&self, id: ClientId) -> Client {
        let paths: Vec<_> = self.places.files(id).iter().map(|file| self.places.abbreviate(file)).collect();
        // Of a client's several files the worst counts: `Registration` is declared from best to worst.
        let (state, problem) = match self.commands(id) {
            Ok(commands) => (commands.iter().map(|command| self.judge(id, command.as_deref())).max(), None),
            Err(problem) => (None, Some(problem)),
        };
        Client {
            id,
            name: id.name(),
            state: state.unwrap_or(Registration::Unreadable),
            file: paths.join(", "),
            problem,
        }
    }

    /// The entry as JSON, for a client that Foxhand does not know.
    pub fn snippet(&self) -> String {
        ClientId::Cursor.format().with_entry("", &self.entry).unwrap_or_default().trim_end().to_owned()
    }

    pub fn register(&self, client: ClientId) -> Result<Registered> {
        let _lock = self.lock()?;
        self.put(client)
    }

    /// Removes the entry, and remembers not to put it back. Says whether there was one.
    pub fn unregister(&self, client: ClientId) -> Result<bool> {
        let _lock = self.lock()?;
        self.remember(client, Choice::Removed)?;
        self.take_out(client)
    }

    /// Removes the entry of a program that is being uninstalled. If it is installed again, the app puts the entry back.
    pub fn withdraw(&self, client: ClientId) -> Result<bool> {
        let _lock = self.lock()?;
        if self.client(client).state == Registration::Registered { self.take_out(client) } else { Ok(false) }
    }

    /// Changes whenever a client writes its configuration.
    pub fn last_written(&self, client: ClientId) -> Vec<Option<SystemTime>> {
        self.places.files(client).iter().map(|file| file.metadata().and_then(|it| it.modified()).ok()).collect()
    }

    fn take_out(&self, client: ClientId) -> Result<bool> {
        let mut removed = false;
        for file in self.open(client)? {
            removed |= file.remove(&self.backups(client))?;
        }
        if client == ClientId::ClaudeCode {
            skill::remove(&self.places.skill_file())?;
        }
        Ok(removed)
    }

    /// What the app does at each start: registers with Claude Desktop if the user has not yet decided, and repairs
    /// entries that were dropped or whose program moved.
    pub fn tend(&self, client: ClientId) -> Result<Option<Announcement>> {
        let _lock = self.lock()?;
        let choice = self.choices()?.remove(&client);
        let has_moved = |old: &str| Ok::<_, Error>(self.commands(client)?.iter().flatten().any(|now| now == old));
        let is_wanted = match (&choice, self.client(client).state) {
            (Some(Choice::Removed), _) | (_, Registration::NotInstalled) => false,
            // The user's own launcher may be missing only from the app's PATH.
            (_, Registration::Broken) if !self.commands(client)?.iter().flatten().all(|it| is_foxhand(it)) => false,
            (Some(Choice::Registered { command }), Registration::OtherCopy) => has_moved(command)?,
            (None, Registration::OtherCopy) => false,
            (None, state) => client == ClientId::ClaudeDesktop || state == Registration::Broken,
            (Some(Choice::Registered { .. }), _) => true,
        };
        if !is_wanted || !self.put(client)?.changed {
            return Ok(None);
        }
        let headline = match choice {
            None => format!("Foxhand is now registered with {}.", client.name()),
            Some(_) => format!("Foxhand repaired its entry in {}.", client.name()),
        };
        Ok(Some(Announcement { client, headline, detail: client.restart_advice() }))
    }

    fn put(&self, client: ClientId) -> Result<Registered> {
        refuse_passing_location(&self.entry.command)?;
        // Nothing is written unless every file, Foxhand's own included, can be read.
        self.choices()?;
        self.commands(client)?;
        let mut changed = false;
        for file in self.open(client)? {
            changed |= file.put(&self.entry, &self.backups(client))?;
        }
        self.remember(client, Choice::Registered { command: self.entry.command.clone() })?;
        let mut advice = client.restart_advice().to_owned();
        if client == ClientId::ClaudeCode {
            advice += match skill::install(&self.places.skill_file())? {
                true => " It also has the /firefox skill.",
                false => " You have a /firefox skill of your own, which was left as it is.",
            };
        }
        Ok(Registered { changed, advice })
    }

    fn judge(&self, client: ClientId, command: Option<&str>) -> Registration {
        let real = |program: &str| which::which(program).ok()?.canonicalize().ok();
        match command {
            None if self.places.is_installed(client) => Registration::Unregistered,
            None => Registration::NotInstalled,
            Some(command) if command == self.entry.command => Registration::Registered,
            Some(command) => match real(command) {
                None => Registration::Broken,
                program if program == real(&self.entry.command) => Registration::Registered,
                Some(_) => Registration::OtherCopy,
            },
        }
    }

    fn open(&self, client: ClientId) -> Result<Vec<ConfigFile>> {
        self.places.files(client).into_iter().map(|path| ConfigFile::open(path, client.format())).collect()
    }

    fn commands(&self, client: ClientId) -> Result<Vec<Option<String>>> {
        self.open(client)?.iter().map(ConfigFile::command).collect()
    }

    /// In Foxhand's own folder, so that nothing is left beside other programs' files.
    fn backups(&self, client: ClientId) -> PathBuf {
        self.home.root().join("backups").join(client.slug())
    }

    fn lock(&self) -> Result<files::Lock> {
        files::lock(&self.home.state_file("clients.lock"))
    }

    fn choices(&self) -> Result<BTreeMap<ClientId, Choice>> {
        Ok(state_file::read(&self.home.state_file("clients.json"), CHOICES_VERSION)?.unwrap_or_default())
    }

    fn remember(&self, client: ClientId, choice: Choice) -> Result<()> {
        let mut choices = self.choices()?;
        if choices.insert(client, choice.clone()) == Some(choice) {
            return Ok(());
        }
        state_file::write(&self.home.state_file("clients.json"), CHOICES_VERSION, &choices)
    }
}

fn is_foxhand(command: &str) -> bool {
    command.is_empty() || Path::new(command).file_stem().is_some_and(|name| name == entry::NAME)
}

/// A disk image, an AppImage or a quarantined app runs from a path that will be gone at the next start.
fn refuse_passing_location(command: &str) -> Result<()> {
    let is_passing = command.starts_with("/Volumes/Foxhand")
        || Path::new(command)
            .iter()
            .any(|part| part == "AppTranslocation" || part.to_string_lossy().starts_with(".mount_"));
    if is_passing {
        let next = "Install it (on macOS, drag it to Applications) and open it from there.";
        return Err(Error::new(Code::Unsupported, "Foxhand is running from a temporary location.", next));
    }
    Ok(())
}
