//! What comes back, checked against what was asked.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::{Failure, Question, Request};

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub winner: String,
    /// Every option, in the order in which it was offered.
    pub probabilities: IndexMap<String, f64>,
}

impl Choice {
    /// The winner's lead over chance, by TypeSafe's formula. Hosts define the `confidence` they send differently.
    pub fn confidence(&self) -> f64 {
        if self.probabilities.len() < 2 {
            return 1.0;
        }
        let chance = 1.0 / self.probabilities.len() as f64;
        ((self.probability(&self.winner) - chance) / (1.0 - chance)).max(0.0)
    }

    pub fn probability(&self, option: &str) -> f64 {
        self.probabilities.get(option).copied().unwrap_or(0.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Answer {
    Choice(Choice),
    Noul(f64),
    /// A refusal, or a kind of answer that this client does not know.
    Undecided,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    /// The version that answered, which need not be the name that was asked for.
    pub model: Option<String>,
    pub input_tokens: Option<u64>,
    by_question: HashMap<String, Answer>,
}

#[derive(Deserialize)]
struct Body {
    model: Option<String>,
    answers: HashMap<String, Value>,
    #[serde(default)]
    usage: Value,
}

impl Answers {
    /// Reads the body of a successful response. Sums and the winner's rank are not checked: rounding breaks both.
    pub(crate) fn parse(request: &Request, body: &[u8]) -> Result<Self, Failure> {
        let body: Body = serde_json::from_slice(body)
            .map_err(|_| Failure::Nonsense("it is not a System One response".to_owned()))?;
        let by_question = request
            .questions
            .iter()
            .map(|(id, question)| {
                let answer = body.answers.get(id).ok_or("is missing").and_then(|answer| check(question, answer));
                let answer = answer.map_err(|fault| Failure::Nonsense(format!("the answer to \"{id}\" {fault}")))?;
                Ok((id.clone(), answer))
            })
            .collect::<Result<_, Failure>>()?;
        Ok(Self { model: body.model, input_tokens: body.usage["input_tokens"].as_u64(), by_question })
    }

    pub fn choice(&self, id: &str) -> Option<&Choice> {
        match self.by_question.get(id)? {
            Answer::Choice(choice) => Some(choice),
            _ => None,
        }
    }

    pub fn noul(&self, id: &str) -> Option<f64> {
        match self.by_question.get(id)? {
            Answer::Noul(probability) => Some(*probability),
            _ => None,
        }
    }
}

fn check(question: &Question, answer: &Value) -> Result<Answer, &'static str> {
    match (question, answer["type"].as_str().ok_or("has no type")?) {
        (Question::Noul { .. }, "noul") => probability(&answer["noul"]).map(Answer::Noul),
        (Question::Choice { criteria, .. }, "choice") => {
            let winner = answer["choice"].as_str().filter(|winner| criteria.contains_key(*winner));
            let winner = winner.ok_or("picks an option that was not offered")?.to_owned();
            let given = answer["probabilities"].as_object().ok_or("has no probabilities")?;
            let probabilities = criteria
                .keys()
                .map(|option| Ok((option.clone(), given.get(option).map_or(Ok(0.0), probability)?)))
                .collect::<Result<_, &str>>()?;
            Ok(Answer::Choice(Choice { winner, probabilities }))
        }
        (_, "noul" | "choice" | "score") => Err("is of the wrong type"),
        _ => Ok(Answer::Undecided),
    }
}

fn probability(value: &Value) -> Result<f64, &'static str> {
    value.as_f64().filter(|value| (0.0..=1.0).contains(value)).ok_or("holds a value that is not a probability")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parse(target: Value, done: Value) -> Result<Answers, Failure> {
        let mut request = Request::new(json!("state"));
        request.choice("target", json!("?"), ["e1", "e2", "none"].map(|name| (name.into(), name.into())).into());
        request.noul("done", json!("?"));
        Answers::parse(
            &request,
            json!({"answers": {"target": target, "done": done}, "extra": 1}).to_string().as_bytes(),
        )
    }

    fn choice(winner: &str, probabilities: Value) -> Value {
        json!({"type": "choice", "choice": winner, "confidence": 0.1, "probabilities": probabilities})
    }

    fn noul(value: Value) -> Value {
        json!({"type": "noul", "noul": value})
    }

    #[test]
    fn probabilities_return_to_the_order_offered_and_give_the_confidence() {
        let answers = parse(choice("e1", json!({"none": 0.02, "e2": 0.08, "e1": 0.9})), noul(json!(0.03))).unwrap();
        let target = answers.choice("target").unwrap();
        assert_eq!(target.probabilities.keys().collect::<Vec<_>>(), ["e1", "e2", "none"]);
        assert!((target.confidence() - 0.85).abs() < 1e-9);
        assert_eq!((answers.noul("done"), answers.input_tokens), (Some(0.03), None));
    }

    #[test]
    fn rounding_faults_are_accepted() {
        let answers = parse(choice("e2", json!({"e1": 0.5, "e2": 0.49, "none": 0})), noul(json!(1))).unwrap();
        assert_eq!(answers.choice("target").unwrap().winner, "e2");
    }

    #[test]
    fn an_unknown_kind_of_answer_decides_nothing() {
        let answers = parse(json!({"type": "refusal"}), json!({"type": "refusal"})).unwrap();
        assert_eq!((answers.choice("target"), answers.noul("done")), (None, None));
    }

    #[test]
    fn nonsense_is_refused_by_name() {
        let good = || choice("e1", json!({"e1": 1}));
        for (target, done, fault) in [
            (choice("e9", json!({"e9": 1})), noul(json!(0)), "not offered"),
            (choice("e1", json!({"e1": 1.5})), noul(json!(0)), "not a probability"),
            (choice("e1", json!(null)), noul(json!(0)), "no probabilities"),
            (good(), noul(json!(-0.1)), "not a probability"),
            (good(), noul(json!("yes")), "not a probability"),
            (good(), good(), "wrong type"),
            (good(), json!(null), "no type"),
        ] {
            let message = parse(target, done).unwrap_err().to_string();
            assert!(message.contains(fault), "{message}");
        }
    }
}
