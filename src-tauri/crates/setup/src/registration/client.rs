//! The MCP clients that Foxhand can register with, and where each keeps its configuration.

use std::path::{Path, PathBuf};

use foxhand_platform::{user_home, variable};
use foxhand_protocol::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::Format;
use super::json::Json;
use super::toml::Toml;

const DESKTOP_FILE: &str = "claude_desktop_config.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ClientId {
    ClaudeDesktop,
    ClaudeCode,
    Cursor,
    Vscode,
    Codex,
}

impl ClientId {
    pub const ALL: [Self; 5] = [Self::ClaudeDesktop, Self::ClaudeCode, Self::Cursor, Self::Vscode, Self::Codex];

    /// Its name on the command line.
    pub fn slug(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "claude-desktop",
            Self::ClaudeCode => "claude-code",
            Self::Cursor => "cursor",
            Self::Vscode => "vscode",
            Self::Codex => "codex",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Claude Desktop",
            Self::ClaudeCode => "Claude Code",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
            Self::Codex => "Codex",
        }
    }

    /// What the user must do before the client sees a changed entry.
    pub fn restart_advice(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Quit Claude Desktop fully and start it again.",
            Self::ClaudeCode => "Start a new Claude Code session.",
            Self::Cursor => "Restart Cursor.",
            Self::Vscode => "Reload the VS Code window.",
            Self::Codex => "Start a new Codex session.",
        }
    }

    pub(super) fn format(self) -> &'static dyn Format {
        match self {
            Self::ClaudeDesktop | Self::Cursor => {
                &Json { servers: "mcpServers", names_transport: false, is_strict: true }
            }
            Self::ClaudeCode => &Json { servers: "mcpServers", names_transport: true, is_strict: true },
            Self::Vscode => &Json { servers: "servers", names_transport: true, is_strict: false },
            Self::Codex => &Toml,
        }
    }
}

/// The user's folders, as the clients see them.
#[derive(Debug, Clone)]
pub struct Places {
    pub home: PathBuf,
    /// `~/.config`, `~/Library/Application Support` or `%APPDATA%`.
    pub config: PathBuf,
    /// `%LOCALAPPDATA%` on Windows.
    pub local_data: PathBuf,
    pub claude_code: Option<PathBuf>,
    pub codex: Option<PathBuf>,
}

impl Places {
    pub fn from_env() -> Result<Self> {
        let home = user_home()?;
        let system = directories::BaseDirs::new();
        Ok(Self {
            config: system.as_ref().map_or_else(|| home.join(".config"), |system| system.config_dir().into()),
            local_data: system.as_ref().map_or_else(|| home.clone(), |system| system.data_local_dir().into()),
            claude_code: variable("CLAUDE_CONFIG_DIR").map(PathBuf::from),
            codex: variable("CODEX_HOME").map(PathBuf::from),
            home,
        })
    }

    /// The files that must hold the entry; there is always one at least.
    pub fn files(&self, client: ClientId) -> Vec<PathBuf> {
        let usual = match client {
            ClientId::ClaudeDesktop => self.folder(client).join(DESKTOP_FILE),
            ClientId::ClaudeCode => self.claude_code.as_ref().unwrap_or(&self.home).join(".claude.json"),
            ClientId::Cursor => self.folder(client).join("mcp.json"),
            ClientId::Vscode => self.folder(client).join("User").join("mcp.json"),
            ClientId::Codex => self.folder(client).join("config.toml"),
        };
        let mut files = if client == ClientId::ClaudeDesktop { self.packaged_desktop_files() } else { Vec::new() };
        // The package reads the usual file until it has a copy, so a new copy would hide the user's other servers.
        files.retain(|copy| copy.exists() || !usual.exists());
        if files.is_empty() || self.folder(client).is_dir() {
            files.push(usual);
        }
        files
    }

    pub fn is_installed(&self, client: ClientId) -> bool {
        let is_desktop_package = client == ClientId::ClaudeDesktop && !self.packaged_desktop_files().is_empty();
        is_desktop_package || self.folder(client).is_dir() || self.files(client).iter().any(|file| file.exists())
    }

    pub fn skill_file(&self) -> PathBuf {
        self.folder(ClientId::ClaudeCode).join("skills").join("firefox").join("SKILL.md")
    }

    /// The folder that a client makes when it first runs.
    fn folder(&self, client: ClientId) -> PathBuf {
        match client {
            ClientId::ClaudeDesktop => self.config.join("Claude"),
            ClientId::ClaudeCode => self.claude_code.clone().unwrap_or_else(|| self.home.join(".claude")),
            ClientId::Cursor => self.home.join(".cursor"),
            ClientId::Vscode => self.config.join("Code"),
            ClientId::Codex => self.codex.clone().unwrap_or_else(|| self.home.join(".codex")),
        }
    }

    /// Claude Desktop's MSIX package on Windows reads a private copy of `%APPDATA%`.
    fn packaged_desktop_files(&self) -> Vec<PathBuf> {
        let packages = std::fs::read_dir(self.local_data.join("Packages")).into_iter().flatten().flatten();
        let private_copy: PathBuf = ["LocalCache", "Roaming", "Claude", DESKTOP_FILE].iter().collect();
        packages
            .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
            .map(|package| package.path().join(&private_copy))
            .collect()
    }

    /// A path as people write it, with `~` for the home directory.
    pub fn abbreviate(&self, path: &Path) -> String {
        path.strip_prefix(&self.home)
            .map_or_else(|_| path.into(), |rest| Path::new("~").join(rest))
            .display()
            .to_string()
    }
}
