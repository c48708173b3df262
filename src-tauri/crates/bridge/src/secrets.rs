//! Passwords and card numbers that a client typed, kept so that a page which echoes one cannot get it into a reply.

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
        // The escaped spelling goes first, or masking inside JSON could leave half an escape behind.
        for spelling in [in_json, typed.to_owned(), in_form.replace('+', "%20"), in_form] {
            if !self.spellings.contains(&spelling) {
                self.spellings.push(spelling);
            }
        }
        self.spellings.drain(..self.spellings.len().saturating_sub(KEPT));
    }

    pub fn mask(&self, text: String) -> String {
        let present =
            |text: String, secret: &String| if text.contains(secret) { text.replace(secret, "[hidden]") } else { text };
        self.spellings.iter().fold(text, present)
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
}
