//! What is sent: one state, and questions that are answered independently of each other.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

/// The most options that TypeSafe takes in one choice.
pub const MAX_OPTIONS: usize = 255;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Question {
    /// Picks one option. Their order affects the answer, so it is kept on the wire.
    Choice { instructions: Value, criteria: IndexMap<String, String> },
    /// The probability that the answer is yes.
    Noul { instructions: Value },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Request {
    pub state: Value,
    pub questions: IndexMap<String, Question>,
}

impl Request {
    pub fn new(state: Value) -> Self {
        Self { state, questions: IndexMap::new() }
    }

    pub fn choice(&mut self, id: impl Into<String>, instructions: Value, options: IndexMap<String, String>) {
        self.questions.insert(id.into(), Question::Choice { instructions, criteria: options });
    }

    pub fn noul(&mut self, id: impl Into<String>, instructions: Value) {
        self.questions.insert(id.into(), Question::Noul { instructions });
    }
}

/// A pessimistic count, as no tokenizer is published: two ASCII characters a token, and a token for any other.
pub fn estimate_tokens(text: &str) -> usize {
    text.chars().map(|character| if character.is_ascii() { 1 } else { 2 }).sum::<usize>().div_ceil(2)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn options_keep_their_order_on_the_wire() {
        let mut request = Request::new(json!({"goal": "Pricing"}));
        let options = ["e2", "e10", "none"].map(|name| (name.to_owned(), name.to_uppercase()));
        request.choice("target", json!("Which?"), options.into());
        request.noul("done", json!("There?"));
        assert_eq!(
            serde_json::to_string(&request).unwrap(),
            concat!(
                r#"{"state":{"goal":"Pricing"},"questions":{"target":{"type":"choice","instructions":"Which?","#,
                r#""criteria":{"e2":"E2","e10":"E10","none":"NONE"}},"done":{"type":"noul","instructions":"There?"}}}"#
            )
        );
    }

    #[test]
    fn other_scripts_cost_more_than_ascii() {
        assert_eq!(estimate_tokens("abcdef"), 3);
        assert_eq!(estimate_tokens("日本語の文章"), 6);
    }
}
