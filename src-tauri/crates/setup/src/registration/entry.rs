//! Foxhand's entry in a client's list of servers, whatever the file's format.

/// The entry's name in every client.
pub const NAME: &str = "foxhand";
/// The first argument; launch options that the user adds come after it.
pub const SUBCOMMAND: &str = "mcp";

/// How a client starts Foxhand.
#[derive(Debug, Clone)]
pub struct Entry {
    pub command: String,
    /// Set when Foxhand's folder is not the default one, since clients pass no such variable on.
    pub home: Option<String>,
}

/// Why a configuration file cannot be edited.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub problem: String,
}

impl Fault {
    pub fn at(text: &str, offset: usize, problem: impl Into<String>) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self { line, problem: problem.into() }
    }
}

/// Edits the text of one kind of configuration file, and changes nothing but Foxhand's entry.
pub trait Format {
    /// The command of the entry, if there is an entry. It is empty if the entry names none.
    fn command(&self, text: &str) -> Result<Option<String>, Fault>;
    /// Adds the entry, or corrects it while keeping the arguments and variables that the user added.
    fn with_entry(&self, text: &str, entry: &Entry) -> Result<String, Fault>;
    fn without_entry(&self, text: &str) -> Result<String, Fault>;
}
