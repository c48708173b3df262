//! Reads the TOML, and says where and why when it cannot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use toml_edit::{Document, Item, Key, TableLike, Value};

use super::{Settings, VERSION};
use foxhand_policy::sites::{Access, SiteRule, names_whole_site, parse_site, parse_site_for_rule};

const NAMES: &str = "firefox_path, profile, headless, port, decider_base_url, decider_model, options_per_choice, \
                     history_days, writable_folders, upload_folders, allow_all_sites, change_without_asking and \
                     the table [sites]";
const BACKSLASHES: &str = r"Write a Windows path in single quotes, as in 'C:\Tools\firefox.exe'.";

pub struct Fault {
    pub offset: usize,
    pub what: String,
    pub next: String,
}

pub fn version(text: &str) -> Option<i64> {
    Document::parse(text).ok()?.get("version")?.as_integer()
}

pub fn settings(text: &str) -> Result<Settings, Fault> {
    let document = Document::parse(text).map_err(|cause| syntax_fault(text, &cause))?;
    let mut settings = Settings::default();
    for entry in entries(document.as_table()) {
        match entry.key.get() {
            "version" => _ = entry.number::<i64>(1..=VERSION)?,
            "firefox_path" => settings.firefox_path = entry.text()?.map(PathBuf::from),
            "profile" => settings.profile = entry.profile()?.unwrap_or(settings.profile),
            "headless" => settings.headless = entry.flag()?,
            "port" => settings.port = entry.number(1..=65535)?,
            "decider_base_url" => settings.decider_base_url = entry.address()?,
            "decider_model" => settings.decider_model = entry.text()?,
            "options_per_choice" => settings.options_per_choice = Some(entry.number(2..=255)?),
            "history_days" => settings.history_days = entry.number(1..=3650)?,
            "writable_folders" => settings.writable_folders = entry.folders()?,
            "upload_folders" => settings.upload_folders = entry.folders()?,
            "allow_all_sites" => settings.allow_all_sites = entry.flag()?,
            "change_without_asking" => settings.change_without_asking = entry.sites()?,
            "sites" => {
                let table = entry.item.as_table_like().ok_or_else(|| entry.expected("a table, headed [sites]"))?;
                collect_sites(table, "", &mut settings.sites)?;
            }
            name => return Err(entry.fault(format!("There is no setting {name:?}."), format!("Use {NAMES}."))),
        }
    }
    Ok(settings)
}

fn syntax_fault(text: &str, cause: &toml_edit::TomlError) -> Fault {
    let offset = cause.span().map_or(0, |span| span.start);
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let next = if line.contains(['“', '”', '‘', '’']) {
        "Replace the curly quotes with straight ones."
    } else if line.contains('\u{a0}') {
        "Replace the non-breaking spaces with plain ones."
    } else if line.starts_with("```") {
        "Remove the Markdown fences."
    } else if line.contains('\\') {
        BACKSLASHES
    } else {
        "Correct that line."
    };
    Fault { offset, what: format!("This is not valid TOML ({}).", cause.message().trim()), next: next.into() }
}

/// Whether an entry of `[sites]` is part of a name. TOML reads an unquoted `example.com` as nested tables.
pub fn is_name_part(item: &Item) -> bool {
    item.as_table_like().is_some_and(|table| {
        !table.is_empty() && !table.contains_key("access") && !table.contains_key("ask_before_sensitive")
    })
}

fn collect_sites(table: &dyn TableLike, prefix: &str, sites: &mut BTreeMap<String, SiteRule>) -> Result<(), Fault> {
    for entry in entries(table) {
        let typed = format!("{prefix}{}", entry.key.get());
        if let Some(inner) = entry.item.as_table_like().filter(|_| is_name_part(entry.item)) {
            collect_sites(inner, &format!("{typed}."), sites)?;
            continue;
        }
        let rule = entry.rule(&typed)?;
        let site = parse_site(&typed)
            .map_err(|_| entry.fault(format!("{typed:?} is not a site."), "Give a domain such as \"example.com\"."))?;
        if !names_whole_site(&typed) {
            let what = format!("A rule covers a whole site, but {typed:?} is only part of one.");
            return Err(entry.fault(what, format!("Write {site:?} instead.")));
        }
        if sites.insert(site.clone(), rule).is_some_and(|earlier| earlier != rule) {
            return Err(entry.fault(format!("{site} has two different rules."), "Keep one of them."));
        }
    }
    Ok(())
}

struct Entry<'a> {
    key: &'a Key,
    item: &'a Item,
}

fn entries(table: &dyn TableLike) -> impl Iterator<Item = Entry<'_>> {
    table.iter().filter_map(|(name, _)| table.get_key_value(name)).map(|(key, item)| Entry { key, item })
}

impl Entry<'_> {
    fn fault(&self, what: String, next: impl Into<String>) -> Fault {
        Fault { offset: self.key.span().map_or(0, |span| span.start), what, next: next.into() }
    }

    fn expected(&self, kind: &str) -> Fault {
        self.fault(format!("{} must be {kind}.", self.key.get()), "Correct the value.")
    }

    fn flag(&self) -> Result<bool, Fault> {
        let quoted = || self.item.as_str()?.trim().to_lowercase().parse().ok();
        self.item.as_bool().or_else(quoted).ok_or_else(|| self.expected("true or false"))
    }

    fn number<T: TryFrom<i64>>(&self, range: RangeInclusive<i64>) -> Result<T, Fault> {
        let number = self.item.as_integer().or_else(|| self.item.as_str()?.trim().parse().ok());
        number
            .filter(|number| range.contains(number))
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| self.expected(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// A blank text counts as unset.
    fn text(&self) -> Result<Option<String>, Fault> {
        self.text_of(self.item.as_value())
    }

    fn text_of(&self, value: Option<&Value>) -> Result<Option<String>, Fault> {
        let text = value.and_then(Value::as_str).ok_or_else(|| self.expected("text in quotes"))?;
        // "C:\temp\new" is valid TOML, for a path with a tab and a line break in it.
        if text.contains(char::is_control) {
            return Err(self.fault(format!("{} holds a control character.", self.key.get()), BACKSLASHES));
        }
        Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
    }

    fn profile(&self) -> Result<Option<String>, Fault> {
        match self.text()? {
            Some(name) if !crate::firefox::is_profile_name(&name) => Err(self.expected(crate::firefox::PROFILE_NAMES)),
            name => Ok(name),
        }
    }

    fn address(&self) -> Result<Option<String>, Fault> {
        match self.text()? {
            Some(address) if crate::credentials::origin_of(&address).is_none() => {
                Err(self.expected("an address that starts with https:// or http://"))
            }
            address => Ok(address),
        }
    }

    /// One text counts as a list of one.
    fn texts(&self, kind: &str) -> Result<Vec<String>, Fault> {
        let values: Vec<&Value> = match self.item.as_array() {
            Some(list) => list.iter().collect(),
            None => vec![self.item.as_value().ok_or_else(|| self.expected(kind))?],
        };
        values.into_iter().filter_map(|value| self.text_of(Some(value)).transpose()).collect()
    }

    fn sites(&self) -> Result<Vec<String>, Fault> {
        let site = |typed: &String| parse_site_for_rule(typed).map_err(|error| self.fault(error.message, error.next));
        self.texts("a list of sites")?.iter().map(site).collect()
    }

    fn folders(&self) -> Result<Vec<PathBuf>, Fault> {
        let folders: Vec<_> = self.texts("a list of folders")?.into_iter().map(PathBuf::from).collect();
        if folders.iter().any(|folder| !folder.is_absolute() && !folder.starts_with("~")) {
            return Err(self.expected("a list of full paths, or of paths that start with ~"));
        }
        Ok(folders)
    }

    fn access(&self, site: &str) -> Result<Access, Fault> {
        let typed = self.item.as_str().unwrap_or_default().trim();
        Access::ALL.into_iter().find(|access| access.name().eq_ignore_ascii_case(typed)).ok_or_else(|| {
            let what = format!("The rule for {site} must be \"allow\", \"private\" or \"block\".");
            self.fault(what, "Correct it. Settings that are not sites belong above the line [sites].")
        })
    }

    fn rule(&self, site: &str) -> Result<SiteRule, Fault> {
        let Some(table) = self.item.as_table_like() else { return self.access(site).map(SiteRule::from) };
        let (mut access, mut ask_before_sensitive) = (None, true);
        for part in entries(table) {
            match part.key.get() {
                "access" => access = Some(part.access(site)?),
                "ask_before_sensitive" => ask_before_sensitive = part.flag()?,
                name => {
                    let what = format!("The rule for {site} has no part {name:?}.");
                    return Err(part.fault(what, "Use access and ask_before_sensitive."));
                }
            }
        }
        let missing = || self.fault(format!("The rule for {site} lacks access."), "Add access = \"allow\".");
        Ok(SiteRule { access: access.ok_or_else(missing)?, ask_before_sensitive })
    }
}
