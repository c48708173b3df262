//! Writes what changed into the TOML, and leaves the rest as its author wrote it.

use std::path::PathBuf;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::parse::is_name_part;
use super::{Settings, VERSION};
use foxhand_policy::sites::{SiteRule, parse_site};

const HEADING: &str = "# Foxhand's settings. Edit freely: your comments are kept.\n";

/// `text` is what `before` was read from.
pub fn apply(text: &str, before: &Settings, after: &Settings) -> String {
    let mut document: DocumentMut = text.parse().unwrap_or_default();
    if !document.contains_key("version") {
        document.insert("version", VERSION.into());
    }
    for ((name, old), (_, new)) in values(before).into_iter().zip(values(after)) {
        if old.as_ref().map(Value::to_string) != new.as_ref().map(Value::to_string) {
            set(document.as_table_mut(), name, new);
        }
    }
    if before.sites != after.sites
        && let Some(table) = document.entry("sites").or_insert_with(toml_edit::table).as_table_like_mut()
    {
        for site in before.sites.keys().filter(|site| !after.sites.contains_key(*site)) {
            set_site(table, "", site, None);
        }
        for (site, rule) in after.sites.iter().filter(|(site, rule)| before.sites.get(*site) != Some(rule)) {
            if !set_site(table, "", site, Some(*rule)) {
                set(table, site, Some(rule_value(*rule)));
            }
        }
    }
    let heading = if text.trim().is_empty() { HEADING } else { "" };
    with_lost_comments(format!("{heading}{document}"), text)
}

/// A table's last entry has no neighbour to take its comments, so they go to the end of the file.
fn with_lost_comments(mut edited: String, original: &str) -> String {
    for comment in original.lines().filter(|line| line.trim_start().starts_with('#')) {
        if !edited.lines().any(|line| line.trim() == comment.trim()) {
            edited += &format!("{}{comment}\n", if edited.ends_with('\n') { "" } else { "\n" });
        }
    }
    edited
}

fn values(settings: &Settings) -> [(&'static str, Option<Value>); 12] {
    let path = |path: &PathBuf| Value::from(path.to_string_lossy().as_ref());
    let number = |number: u32| Value::from(i64::from(number));
    [
        ("firefox_path", settings.firefox_path.as_ref().map(path)),
        ("profile", Some(settings.profile.as_str().into())),
        ("headless", Some(settings.headless.into())),
        ("port", Some(number(settings.port.into()))),
        ("decider_base_url", settings.decider_base_url.as_deref().map(Value::from)),
        ("decider_model", settings.decider_model.as_deref().map(Value::from)),
        ("options_per_choice", settings.options_per_choice.map(|options| number(options.into()))),
        ("history_days", Some(number(settings.history_days))),
        ("writable_folders", Some(settings.writable_folders.iter().map(path).collect())),
        ("upload_folders", Some(settings.upload_folders.iter().map(path).collect())),
        ("allow_all_sites", Some(settings.allow_all_sites.into())),
        ("change_without_asking", Some(settings.change_without_asking.iter().collect())),
    ]
}

fn rule_value(rule: SiteRule) -> Value {
    let access = Value::from(rule.access.name());
    if rule.ask_before_sensitive {
        return access;
    }
    InlineTable::from_iter([("access", access), ("ask_before_sensitive", false.into())]).into()
}

/// Changes or removes every entry that means `site`, however it is spelled. Says whether there was one.
fn set_site(table: &mut dyn TableLike, prefix: &str, site: &str, rule: Option<SiteRule>) -> bool {
    let mut found = false;
    for name in table.iter().map(|(name, _)| name.to_owned()).collect::<Vec<_>>() {
        let typed = format!("{prefix}{name}");
        if let Some(inner) = table.get_mut(&name).filter(|item| is_name_part(item)).and_then(Item::as_table_like_mut) {
            found |= set_site(inner, &format!("{typed}."), site, rule);
            if inner.is_empty() {
                table.remove(&name);
            }
        } else if parse_site(&typed).is_ok_and(|parsed| parsed == site) {
            set(table, &name, rule.map(rule_value));
            found = true;
        }
    }
    found
}

fn set(table: &mut dyn TableLike, name: &str, value: Option<Value>) {
    let Some(mut value) = value else { return remove(table, name) };
    if let Some(old) = table.get_mut(name).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.remove(name);
        table.insert(name, value.into());
    }
}

/// The comments above an entry may be about more than it, so they pass to a neighbour.
fn remove(table: &mut dyn TableLike, name: &str) {
    let above = |key: &toml_edit::Key| key.leaf_decor().prefix().and_then(|raw| raw.as_str()).map(str::to_owned);
    let comments = table.key(name).and_then(above).filter(|text| text.contains('#'));
    let names: Vec<String> = table.iter().filter(|(_, item)| item.is_value()).map(|(key, _)| key.into()).collect();
    let next = names.iter().skip_while(|other| *other != name).nth(1);
    table.remove(name);
    if let Some((comments, mut key)) = comments.zip(next.and_then(|next| table.key_mut(next))) {
        let own = key.leaf_decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
        key.leaf_decor_mut().set_prefix(comments + &own);
    }
}
