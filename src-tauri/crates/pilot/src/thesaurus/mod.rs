//! Which words stand for each other, and which only share a topic.

use std::{collections::HashMap, sync::LazyLock};

use crate::words;

/// Words that sites use for one and the same thing.
const SYNONYMS: &[&str] = &[
    "cart basket",
    "price pricing",
    "settings preferences",
    "help support",
    "delete remove",
    "login signin",
    "logout signout",
    "signup register registration",
    "folder directory",
    "phone telephone tel",
    "zip postcode",
    "surname lastname",
    "jobs careers vacancies",
    "picture image photo",
    "home homepage",
    "shop store",
    "buy purchase",
    "invoice bill",
    "shipping delivery",
    "install installation",
    "config configuration",
    "intro introduction",
    "quantity qty",
];

const RELATED: &str = include_str!("related.txt");

type Groups = HashMap<String, Vec<usize>>;

fn by_stem<'a>(lines: impl Iterator<Item = &'a str>) -> Groups {
    let mut groups = Groups::new();
    for (group, line) in lines.enumerate() {
        line.split_whitespace().for_each(|word| groups.entry(words::stem(word)).or_default().push(group));
    }
    groups
}

fn share_group(groups: &Groups, one: &str, other: &str) -> bool {
    groups.get(one).zip(groups.get(other)).is_some_and(|(one, other)| one.iter().any(|group| other.contains(group)))
}

/// Takes stems.
pub fn are_related(one: &str, other: &str) -> bool {
    static GROUPS: LazyLock<Groups> = LazyLock::new(|| by_stem(RELATED.lines().filter(|line| !line.starts_with('#'))));
    share_group(&GROUPS, one, other)
}

/// Takes stems.
pub fn are_synonyms(one: &str, other: &str) -> bool {
    static GROUPS: LazyLock<Groups> = LazyLock::new(|| by_stem(SYNONYMS.iter().copied()));
    share_group(&GROUPS, one, other)
}
