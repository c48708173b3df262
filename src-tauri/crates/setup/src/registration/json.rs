//! JSON configuration files, read as strictly as their client reads them.

use foxhand_platform::HOME_VARIABLE;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::{CollectOptions, ParseOptions, json, parse_to_ast};

use super::entry::{Entry, Fault, Format, NAME, SUBCOMMAND};

pub struct Json {
    /// The top-level key that holds the servers.
    pub servers: &'static str,
    /// Whether the client wants `"type": "stdio"`.
    pub names_transport: bool,
    /// Whether the client may discard a file that has a comment or a trailing comma.
    pub is_strict: bool,
}

impl Format for Json {
    fn command(&self, text: &str) -> Result<Option<String>, Fault> {
        let root = parse(text, self.is_strict)?;
        let entry = self.servers_in(&root, text)?.and_then(|servers| property(&servers, NAME));
        Ok(entry.map(|entry| entry.object_value().and_then(|entry| string(&entry, "command")).unwrap_or_default()))
    }

    fn with_entry(&self, text: &str, entry: &Entry) -> Result<String, Fault> {
        let root = parse(text, self.is_strict)?;
        self.servers_in(&root, text)?;
        let server = object(&object(&root.object_value_or_set(), self.servers), NAME);
        if self.names_transport {
            set_string(&server, "type", "stdio");
        }
        set_string(&server, "command", &entry.command);
        let arguments = property(&server, "args").and_then(|arguments| arguments.to_serde_value());
        if !arguments.is_some_and(|arguments| arguments[0] == SUBCOMMAND) {
            set(&server, "args", json!([SUBCOMMAND]));
        }
        if let Some(home) = &entry.home {
            set_string(&object(&server, "env"), HOME_VARIABLE, home);
        }
        Ok(root.to_string())
    }

    fn without_entry(&self, text: &str) -> Result<String, Fault> {
        let root = parse(text, false)?;
        let Some(servers) = self.servers_in(&root, text)?.filter(|servers| property(servers, NAME).is_some()) else {
            return Ok(text.to_owned());
        };
        while let Some(entry) = property(&servers, NAME) {
            entry.remove();
        }
        let is_bare = servers.properties().is_empty() && !servers.children().iter().any(CstNode::is_comment);
        if is_bare && let Some(list) = servers.parent() {
            list.remove();
        }
        Ok(root.to_string())
    }
}

impl Json {
    fn servers_in(&self, root: &CstRootNode, text: &str) -> Result<Option<CstObject>, Fault> {
        let Some(top) = root.value() else { return Ok(None) };
        let top = top.as_object().ok_or_else(|| Fault::at(text, offset(&top), "the file must hold an object"))?;
        let servers = property(&top, self.servers).and_then(|servers| servers.value());
        let Some(servers) = servers.filter(|servers| servers.as_null_keyword().is_none()) else { return Ok(None) };
        let misshapen = || Fault::at(text, offset(&servers), format!("\"{}\" must be an object", self.servers));
        servers.as_object().map(Some).ok_or_else(misshapen)
    }
}

/// Accepts no more than editors do: a missing comma is a mistake that the client would stumble over too.
fn parse(text: &str, is_strict: bool) -> Result<CstRootNode, Fault> {
    let options = ParseOptions {
        allow_comments: !is_strict,
        allow_trailing_commas: !is_strict,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    // The parser that keeps the layout lets comments through whatever the options say.
    parse_to_ast(text, &CollectOptions::default(), &options)
        .and_then(|_| CstRootNode::parse(text, &options))
        .map_err(|error| Fault { line: error.line_display(), problem: error.kind().to_string() })
}

fn offset(node: &CstNode) -> usize {
    let before: usize = node.previous_siblings().map(|sibling| sibling.to_string().len()).sum();
    before + node.parent().map_or(0, |parent| offset(&parent.into()))
}

/// Of two properties with one name, clients read the last.
fn property(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(name))
}

fn object(parent: &CstObject, name: &str) -> CstObject {
    property(parent, name).unwrap_or_else(|| parent.append(name, json!({}))).object_value_or_set()
}

fn string(object: &CstObject, name: &str) -> Option<String> {
    property(object, name)?.value()?.as_string_lit()?.decoded_value().ok()
}

fn set(object: &CstObject, name: &str, value: CstInputValue) {
    match property(object, name) {
        Some(property) => property.set_value(value),
        None => drop(object.append(name, value)),
    }
}

fn set_string(object: &CstObject, name: &str, value: &str) {
    if string(object, name).as_deref() != Some(value) {
        set(object, name, value.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Json = Json { servers: "mcpServers", names_transport: false, is_strict: false };

    fn add(text: &str) -> Result<String, Fault> {
        FORMAT.with_entry(text, &Entry { command: r#"C:\Fox "hand"\foxhand.exe"#.into(), home: None })
    }

    #[test]
    fn a_file_without_servers_gets_the_entry() {
        for text in ["", " \n", "{}", r#"{"mcpServers": null}"#, r#"{"mcpServers": {"foxhand": 3}}"#] {
            let written: serde_json::Value = serde_json::from_str(&add(text).unwrap()).unwrap();
            let entry = serde_json::json!({"command": r#"C:\Fox "hand"\foxhand.exe"#, "args": ["mcp"]});
            assert_eq!(written, serde_json::json!({"mcpServers": {"foxhand": entry}}), "{text:?}");
        }
    }

    #[test]
    fn adding_and_removing_restores_every_byte() {
        for text in [
            "{\n  // mine\n  \"mcpServers\": {\n    \"other\": { \"command\": \"x\" } /* keep */\n  }\n}\n",
            "{\n\t\"mcpServers\": {\n\t\t\"other\": {},\n\t},\n\t\"big\": 12345678901234567890123,\n}",
            "{\n    \"theme\": \"dark\"\n}\n",
        ] {
            let added = add(text).unwrap();
            assert_eq!(add(&added).unwrap(), added);
            assert_eq!(FORMAT.without_entry(&added).unwrap(), text);
        }
    }

    #[test]
    fn a_repair_keeps_the_users_arguments_and_variables() {
        let text =
            r#"{"mcpServers": {"foxhand": {"command": "/old", "args": ["mcp", "--headless"], "env": {"A": "1"}}}}"#;
        let repaired = FORMAT.with_entry(text, &Entry { command: "/new".into(), home: None }).unwrap();
        assert_eq!(repaired, text.replace("/old", "/new"));
    }

    #[test]
    fn the_entry_goes_into_the_list_that_a_client_reads() {
        let written: serde_json::Value =
            serde_json::from_str(&add(r#"{"mcpServers": {}, "mcpServers": {"other": {}}}"#).unwrap()).unwrap();
        assert!(written["mcpServers"]["foxhand"].is_object() && written["mcpServers"]["other"].is_object());
    }

    #[test]
    fn a_strict_client_s_file_may_hold_no_comment_and_no_trailing_comma() {
        let strict = Json { is_strict: true, ..FORMAT };
        let entry = Entry { command: "foxhand".into(), home: None };
        for (text, fault) in [("{\n// mine\n}", "comment"), ("{\n\"a\": 1,}", "comma")] {
            let Fault { line, problem } = strict.with_entry(text, &entry).unwrap_err();
            assert!(line == 2 && problem.to_lowercase().contains(fault), "{problem}");
            assert_eq!(strict.without_entry(text).unwrap(), text);
        }
        assert!(strict.with_entry(r#"{"a": "https://a.test/,}"}"#, &entry).is_ok());
    }

    #[test]
    fn a_fault_gives_its_line() {
        for (text, line) in [("{\n\"a\": 1,\n\"b\" 2\n}", 3), ("\n[]", 2), ("{\n\n  \"mcpServers\": []\n}", 3)] {
            assert_eq!(add(text).unwrap_err().line, line, "{text:?}");
        }
    }
}
