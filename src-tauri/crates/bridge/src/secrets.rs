//! Passwords and card numbers that a client typed, kept so that a page which echoes one cannot get it into a reply.

use std::cmp::Reverse;

use url::form_urlencoded::byte_serialize;

/// Masking anything shorter would blot out ordinary words and numbers.
const SHORTEST: usize = 6;
const KEPT: usize = 64;

#[derive(Default)]
pub struct Secrets {
    spellings: Vec<String>,
}

impl Secrets {
    pub fn remember(&mut self, typed: &str) {
        if typed.chars().count() < SHORTEST {
            return;
        }
        let in_form: String = byte_serialize(typed.as_bytes()).collect();
        let in_json = serde_json::Value::from(typed).to_string();
        let in_json = in_json[1..in_json.len() - 1].to_owned();
        for spelling in [in_json, typed.to_owned(), in_form.replace('+', "%20"), in_form] {
            if !self.spellings.contains(&spelling) {
                self.spellings.push(spelling);
            }
        }
        self.spellings.drain(..self.spellings.len().saturating_sub(KEPT));
    }

    pub fn mask(&self, text: String) -> String {
        let mut present: Vec<_> = self.spellings.iter().filter(|secret| text.contains(*secret)).collect();
        // One may hold another, as a password holds a first try at it, or its escaped spelling the plain one.
        present.sort_by_key(|secret| Reverse(secret.len()));
        present.into_iter().fold(text, |text, secret| text.replace(secret, "[hidden]"))
    }

    /// Masks the strings in a JSON value, and leaves its names and numbers.
    pub fn mask_json(&self, value: &mut serde_json::Value) {
        match value {
            serde_json::Value::String(text) => *text = self.mask(std::mem::take(text)),
            serde_json::Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            serde_json::Value::Object(members) => members.values_mut().for_each(|member| self.mask_json(member)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_a_password_as_typed_and_as_sent() {
        let mut secrets = Secrets::default();
        secrets.remember("open s&same");
        secrets.remember("123");
        assert_eq!(secrets.mask("open s&same /in?p=open+s%26same 123".into()), "[hidden] /in?p=[hidden] 123");
    }

    #[test]
    fn a_secret_that_holds_an_earlier_one_is_masked_whole() {
        let mut secrets = Secrets::default();
        secrets.remember("sesame");
        secrets.remember("sesame-1984!");
        assert_eq!(secrets.mask("sesame-1984! or sesame".into()), "[hidden] or [hidden]");
    }
}
