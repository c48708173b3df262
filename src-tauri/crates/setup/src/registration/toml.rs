//! Codex's TOML configuration.

use foxhand_platform::HOME_VARIABLE;
use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike, Value};

use super::entry::{Entry, Fault, Format, NAME, SUBCOMMAND};

const SERVERS: &str = "mcp_servers";

pub struct Toml;

impl Format for Toml {
    fn command(&self, text: &str) -> Result<Option<String>, Fault> {
        let document = parse(text)?;
        let entry = document.get(SERVERS).and_then(|servers| servers.get(NAME));
        Ok(entry.map(|entry| entry.get("command").and_then(Item::as_str).unwrap_or_default().to_owned()))
    }

    fn with_entry(&self, text: &str, entry: &Entry) -> Result<String, Fault> {
        let mut document = parse(text)?;
        let server = table(table(document.as_item_mut(), SERVERS), NAME);
        set_string(&mut server["command"], &entry.command);
        if server.get("args").and_then(|arguments| arguments.get(0)).and_then(Item::as_str) != Some(SUBCOMMAND) {
            server["args"] = toml_edit::value(Array::from_iter([SUBCOMMAND]));
        }
        if let Some(home) = &entry.home {
            set_string(&mut table(server, "env")[HOME_VARIABLE], home);
        }
        Ok(document.to_string())
    }

    fn without_entry(&self, text: &str) -> Result<String, Fault> {
        let mut document = parse(text)?;
        let servers = document.get_mut(SERVERS).and_then(Item::as_table_like_mut);
        Ok(match servers.and_then(|servers| TableLike::remove(servers, NAME)) {
            Some(_) => document.to_string(),
            None => text.to_owned(),
        })
    }
}

fn parse(text: &str) -> Result<DocumentMut, Fault> {
    let start = |span: Option<std::ops::Range<usize>>| span.map_or(0, |span| span.start);
    let document = Document::parse(text).map_err(|error| Fault::at(text, start(error.span()), error.message()))?;
    match document.get(SERVERS) {
        Some(servers) if !servers.is_table_like() => {
            Err(Fault::at(text, start(servers.span()), format!("{SERVERS} must be a table")))
        }
        _ => Ok(document.into_mut()),
    }
}

/// The table `name` in `parent`, made in the parent's style if it is missing.
fn table<'a>(parent: &'a mut Item, name: &str) -> &'a mut Item {
    if !parent.get(name).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent[name] = if parent.is_table() { Item::Table(table) } else { toml_edit::value(table.into_inline_table()) };
    }
    &mut parent[name]
}

fn set_string(item: &mut Item, text: &str) {
    if item.as_str() != Some(text) {
        let mut value = Value::from(text);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(text: &str) -> Result<String, Fault> {
        Toml.with_entry(text, &Entry { command: "/opt/foxhand".into(), home: Some("/data".into()) })
    }

    #[test]
    fn an_empty_file_gets_the_entry() {
        let expected = "[mcp_servers.foxhand]\ncommand = \"/opt/foxhand\"\nargs = [\"mcp\"]\n\n\
                        [mcp_servers.foxhand.env]\nFOXHAND_HOME = \"/data\"\n";
        assert_eq!(add("").unwrap(), expected);
    }

    #[test]
    fn adding_and_removing_restores_every_byte() {
        for text in [
            "# mine\nmodel = 'o'\n\n[mcp_servers.other] # keep\ncommand = 'x'\n\n[tui]\ntheme = 'dark'\n",
            "model = 'o'\n# last words\n",
            "mcp_servers.other.command = 'x'\n",
        ] {
            let added = add(text).unwrap();
            assert_eq!(Toml.command(&added).unwrap().as_deref(), Some("/opt/foxhand"));
            assert_eq!(Toml.without_entry(&added).unwrap(), text);
        }
    }

    #[test]
    fn an_inline_list_of_servers_is_extended_in_place() {
        let added = add("mcp_servers = { other = { command = 'x' } }\n").unwrap();
        assert_eq!(Toml.command(&added).unwrap().as_deref(), Some("/opt/foxhand"));
        assert!(added.starts_with("mcp_servers = { other = { command = 'x' }"), "{added}");
    }

    #[test]
    fn a_repair_keeps_the_users_arguments_and_comments() {
        let text = "[mcp_servers.foxhand]\ncommand = \"/old\" # browser\nargs = ['mcp', '--headless']\n";
        let repaired = Toml.with_entry(text, &Entry { command: "/new".into(), home: None }).unwrap();
        assert_eq!(repaired, text.replace("/old", "/new"));
    }

    #[test]
    fn a_fault_gives_its_line() {
        assert_eq!(add("a = 1\nb = = 2\n").unwrap_err().line, 2);
        assert_eq!(add("\n\nmcp_servers = 4\n").unwrap_err().line, 3);
    }
}
