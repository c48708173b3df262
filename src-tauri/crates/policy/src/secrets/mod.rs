//! Passwords and card numbers that were typed, kept so that a page which repeats one cannot get it any further.

mod in_prose;
mod secret;
mod spellings;
#[cfg(test)]
mod tests;

use foxhand_protocol::HIDDEN;
pub use in_prose::{names_secret, secrets_in};
use secret::Secret;

const KEPT: usize = 512;

#[derive(Default)]
pub struct Secrets(Vec<Secret>);

impl Secrets {
    /// `site` is where it was typed.
    pub fn remember(&mut self, typed: &str, site: Option<String>) {
        if let Some(secret) = Secret::new(typed, site) {
            self.0.retain(|known| *known != secret);
            self.0.push(secret);
            self.0.drain(..self.0.len().saturating_sub(KEPT));
        }
    }

    pub fn mask(&self, text: &str) -> String {
        mask(&self.0.iter().collect::<Vec<_>>(), text)
    }

    /// For text from these sites. A PIN is masked only on its own site, since elsewhere it is a number like any other.
    pub fn mask_on(&self, sites: &[String], text: &str) -> String {
        mask(&self.0.iter().filter(|secret| secret.counts_on(sites)).collect::<Vec<_>>(), text)
    }
}

fn mask(secrets: &[&Secret], text: &str) -> String {
    if secrets.is_empty() {
        return text.to_owned();
    }
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.char_indices() {
        if at < copied {
            continue;
        }
        // One may hold another, as a password holds a first try at it.
        if let Some(end) = secrets.iter().filter_map(|secret| secret.end_of_match(text, at)).max() {
            masked.extend([&text[copied..at], HIDDEN]);
            copied = end;
        }
    }
    masked + &text[copied..]
}
