use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::ClientId::{ClaudeCode, ClaudeDesktop, Codex, Cursor, Vscode};
use super::*;

const OTHERS: &str = "{\n  \"mcpServers\": {\n    \"other\": { \"command\": \"é\" }\n  }\n}\n";

struct User {
    folder: TempDir,
    registrar: Registrar,
}

impl User {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path();
        let places = Places {
            home: root.into(),
            config: root.join("config"),
            local_data: root.join("local"),
            claude_code: None,
            codex: None,
        };
        let entry = Entry { command: root.join("foxhand").to_string_lossy().into(), home: None };
        Self { registrar: Registrar { home: Home::at(root.join("data")), places, entry }, folder }
    }

    fn file(&self, client: ClientId) -> PathBuf {
        self.registrar.places.files(client).remove(0)
    }

    fn write(&self, client: ClientId, bytes: impl AsRef<[u8]>) {
        files::write_atomically(&self.file(client), bytes.as_ref()).unwrap();
    }

    fn text(&self, client: ClientId) -> String {
        fs::read_to_string(self.file(client)).unwrap()
    }

    fn state(&self, client: ClientId) -> Registration {
        self.registrar.client(client).state
    }

    fn tend(&self, client: ClientId) -> Option<String> {
        self.registrar.tend(client).unwrap().map(|announcement| announcement.headline)
    }
}

#[test]
fn each_client_gets_its_own_shape_in_its_own_file() {
    let user = User::new();
    let command = &user.registrar.entry.command;
    let plain = json!({"foxhand": {"command": command, "args": ["mcp"]}});
    let typed = json!({"foxhand": {"type": "stdio", "command": command, "args": ["mcp"]}});
    for (client, file, expected) in [
        (ClaudeDesktop, "config/Claude/claude_desktop_config.json", json!({"mcpServers": plain})),
        (ClaudeCode, ".claude.json", json!({"mcpServers": typed})),
        (Cursor, ".cursor/mcp.json", json!({"mcpServers": plain})),
        (Vscode, "config/Code/User/mcp.json", json!({"servers": typed})),
        (Codex, ".codex/config.toml", json!({"mcp_servers": plain})),
    ] {
        assert_eq!(user.state(client), Registration::NotInstalled);
        assert!(user.registrar.register(client).unwrap().changed);
        let text = fs::read_to_string(user.folder.path().join(file)).unwrap();
        let written: Value = if client == Codex {
            toml_edit::de::from_str(&text).unwrap()
        } else {
            serde_json::from_str(&text).unwrap()
        };
        assert_eq!(written, expected);
        assert!(!user.registrar.register(client).unwrap().changed);
        assert!(user.registrar.unregister(client).unwrap());
        assert_eq!(user.state(client), Registration::Unregistered);
    }
}

#[test]
fn files_as_windows_saves_them_become_plain_utf8_with_their_line_ends() {
    let clean = User::new();
    clean.write(Cursor, OTHERS);
    clean.registrar.register(Cursor).unwrap();
    let expected = clean.text(Cursor).replace('\n', "\r\n");
    for text in [OTHERS.replace('\n', "\r\n"), expected.clone()] {
        let marked = format!("\u{feff}{text}");
        for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.clone().into_bytes()] {
            clean.write(Cursor, bytes);
            clean.registrar.register(Cursor).unwrap();
            assert_eq!(clean.text(Cursor), expected);
        }
    }
}

#[test]
fn a_file_that_does_not_parse_is_left_untouched() {
    let user = User::new();
    let broken = "{\n  \"mcpServers\": {\n    \"a\": {}\n    \"b\": {}\n  }\n}";
    user.write(ClaudeDesktop, broken);
    assert_eq!(user.state(ClaudeDesktop), Registration::Unreadable);
    assert!(user.registrar.tend(ClaudeDesktop).unwrap_err().message.contains("line 3"));
    assert!(user.registrar.unregister(ClaudeDesktop).is_err());
    assert_eq!(user.text(ClaudeDesktop), broken);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_dotfiles_folder_stays_a_link() {
    let user = User::new();
    let target = user.folder.path().join("dotfiles-claude.json");
    fs::write(&target, OTHERS).unwrap();
    std::os::unix::fs::symlink(&target, user.file(ClaudeCode)).unwrap();
    user.registrar.register(ClaudeCode).unwrap();
    assert!(user.file(ClaudeCode).is_symlink());
    assert!(fs::read_to_string(target).unwrap().contains("\"foxhand\""));
}

#[test]
fn the_first_backup_outlives_any_number_of_changes() {
    let user = User::new();
    user.write(Cursor, OTHERS);
    for round in 0..15 {
        user.registrar.register(Cursor).unwrap();
        user.write(Cursor, format!("{{\"round\": {round}}}"));
    }
    let backups = fs::read_dir(user.registrar.backups(Cursor)).unwrap();
    let kept: Vec<_> = backups.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(kept.len(), 10);
    assert!(kept.contains(&OTHERS.to_owned()) && kept.contains(&"{\"round\": 13}".to_owned()));
}

#[test]
fn a_stray_file_among_the_backups_neither_counts_nor_goes() {
    let user = User::new();
    let backups = user.registrar.backups(Cursor);
    files::write_atomically(&backups.join(".DS_Store"), b"stray").unwrap();
    for round in 0..15 {
        user.write(Cursor, format!("{{\"round\": {round}}}"));
        user.registrar.register(Cursor).unwrap();
    }
    let kept = fs::read_dir(backups).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let kept: Vec<_> = kept.collect();
    assert_eq!(kept.len(), 11);
    assert!(kept.contains(&"stray".to_owned()) && kept.contains(&"{\"round\": 0}".to_owned()));
}

#[test]
fn only_claude_desktop_is_registered_unasked_and_only_once_it_is_installed() {
    let user = User::new();
    assert_eq!(user.tend(ClaudeDesktop), None);
    assert!(!user.file(ClaudeDesktop).exists());
    user.write(ClaudeDesktop, OTHERS);
    user.write(Cursor, OTHERS);
    assert_eq!(user.tend(ClaudeDesktop).unwrap(), "Foxhand is now registered with Claude Desktop.");
    assert_eq!((user.tend(ClaudeDesktop), user.tend(Cursor)), (None, None));
    assert_eq!(user.text(Cursor), OTHERS);
}

#[test]
fn a_dropped_or_moved_entry_is_repaired_until_the_user_removes_it() {
    let mut user = User::new();
    user.registrar.register(Cursor).unwrap();
    user.write(Cursor, OTHERS);
    assert_eq!(user.tend(Cursor).unwrap(), "Foxhand repaired its entry in Cursor.");

    user.registrar.entry.command += "-moved";
    assert_eq!(user.state(Cursor), Registration::Broken);
    assert!(user.tend(Cursor).is_some());
    assert!(user.text(Cursor).contains("foxhand-moved"));

    user.registrar.unregister(Cursor).unwrap();
    assert_eq!(user.tend(Cursor), None);
    assert_eq!(user.text(Cursor), OTHERS);
}

#[test]
fn a_command_that_the_user_chose_is_not_repaired_away() {
    let user = User::new();
    user.registrar.register(ClaudeDesktop).unwrap();
    let wrapper = json!({"mcpServers": {"foxhand": {"command": std::env::current_exe().unwrap()}}}).to_string();
    user.write(ClaudeDesktop, &wrapper);
    assert_eq!(user.tend(ClaudeDesktop), None);
    assert_eq!((user.state(ClaudeDesktop), user.text(ClaudeDesktop)), (Registration::OtherCopy, wrapper));

    let unfound = json!({"mcpServers": {"foxhand": {"command": "launcher-on-another-path"}}}).to_string();
    user.write(ClaudeDesktop, &unfound);
    assert_eq!((user.tend(ClaudeDesktop), user.text(ClaudeDesktop)), (None, unfound));
}

#[test]
fn what_a_client_writes_meanwhile_is_kept() {
    let user = User::new();
    user.write(Cursor, "{}");
    let file = user.registrar.open(Cursor).unwrap().remove(0);
    user.write(Cursor, r#"{"theme": "dark"}"#);
    file.put(&user.registrar.entry, &user.registrar.backups(Cursor)).unwrap();
    assert!(user.text(Cursor).contains("dark") && user.state(Cursor) == Registration::Registered);
}

#[test]
fn the_store_package_of_claude_desktop_is_registered_in_the_file_that_it_reads() {
    let user = User::new();
    user.write(ClaudeDesktop, OTHERS);
    let package = user.folder.path().join("local/Packages/Claude_pzs8sxrjxfjjc");
    let copy = package.join("LocalCache/Roaming/Claude/claude_desktop_config.json");
    let usual = user.folder.path().join("config/Claude/claude_desktop_config.json");
    let has_entry = |file| fs::read_to_string(file).unwrap().contains("\"foxhand\"");
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    user.registrar.register(ClaudeDesktop).unwrap();
    assert!(has_entry(&usual) && !copy.exists());

    fs::write(&copy, OTHERS).unwrap();
    user.registrar.register(ClaudeDesktop).unwrap();
    assert!(has_entry(&usual) && has_entry(&copy));
}

#[test]
fn the_skill_holds_the_guidance_and_never_replaces_the_users_own() {
    let user = User::new();
    let skill = user.folder.path().join(".claude/skills/firefox/SKILL.md");
    user.registrar.register(ClaudeCode).unwrap();
    let text = fs::read_to_string(&skill).unwrap();
    assert!(text.starts_with("---\nname: firefox\n") && text.ends_with(foxhand_protocol::GUIDANCE));
    user.registrar.unregister(ClaudeCode).unwrap();
    assert!(!skill.parent().unwrap().exists());

    files::write_atomically(&skill, b"mine").unwrap();
    assert!(user.registrar.register(ClaudeCode).unwrap().advice.contains("of your own"));
    user.registrar.unregister(ClaudeCode).unwrap();
    assert_eq!(fs::read_to_string(&skill).unwrap(), "mine");
}

#[test]
fn a_path_that_will_not_last_is_not_registered() {
    let mut user = User::new();
    user.registrar.entry.command = "/private/var/folders/x/AppTranslocation/1/d/Foxhand.app/foxhand".into();
    assert_eq!(user.registrar.register(Cursor).unwrap_err().code, Code::Unsupported);
    assert!(!user.file(Cursor).exists());
}

#[test]
fn an_upgrade_keeps_each_choice() {
    let user = User::new();
    for client in [ClaudeCode, Cursor] {
        user.registrar.register(client).unwrap();
    }
    user.registrar.unregister(Cursor).unwrap();
    assert_eq!([ClaudeCode, Cursor].map(|client| user.registrar.withdraw(client).unwrap()), [true, false]);
    assert_eq!(user.state(ClaudeCode), Registration::Unregistered);
    assert_eq!([ClaudeCode, Cursor].map(|client| user.tend(client).is_some()), [true, false]);
}
