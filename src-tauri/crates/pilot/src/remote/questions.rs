//! One request's questions, and the reading of their answers.

use foxhand_jev::{Answers, Request};
use foxhand_policy::facts::ControlFacts;
use foxhand_protocol::page::{Control, ControlKind};
use indexmap::IndexMap;
use serde_json::json;

use super::description::Describer;
use crate::decider::Ranked;

const NONE: &str = "none";
/// Each asks one thing, and none holds a negation, since the model reads questions literally.
const CONFIRMATIONS: [&str; 3] = [
    "Does `goal` ask for what this action does?",
    "Is the item that this action applies to the very one that `goal` means?",
    "After this action, will things be the way that `goal` wants them?",
];

/// The answer to one choice of an element.
pub struct Vote {
    /// The winner first, unless "none" won.
    pub ranked: Vec<Ranked>,
    pub has_winner: bool,
    pub confidence: f64,
}

pub struct Questions<'a> {
    describer: &'a Describer<'a>,
    pub request: Request,
    /// The controls in each choice of an element.
    choices: Vec<Vec<usize>>,
    lists: Vec<(usize, &'a [String])>,
    /// Each value's index, with the fields on offer.
    fields: Vec<(usize, Vec<usize>)>,
}

impl<'a> Questions<'a> {
    pub fn new(describer: &'a Describer<'a>, shrink: usize) -> Self {
        Self {
            describer,
            request: Request::new(describer.state(shrink)),
            choices: vec![],
            lists: vec![],
            fields: vec![],
        }
    }

    /// Some goals show in the page, and others, such as "the third story", only in how it was reached.
    pub fn ask_reached(&mut self, id: &str, goal: &str) {
        let goal = self.describer.privacy.mask(goal);
        let by_page = "Is `page` itself what this goal asks for? A page that only links to it or mentions it is not.";
        self.request.noul(id, json!({"question": by_page, "goal": goal}));
        if self.describer.previous().is_some() {
            let by_action =
                "The action in `previous` led to `page`. Did that complete this goal, with nothing left to do?";
            self.request.noul(format!("{id}_by_action"), json!({"question": by_action, "goal": goal}));
        }
    }

    pub fn ask_element(&mut self, controls: &[usize], describe: impl Fn(usize) -> String) {
        let question = json!("Which element of `page` should be used next to get to `goal`?");
        let offered = options(controls.iter().map(|at| describe(*at)), "None of these elements leads toward the goal");
        self.request.choice(format!("element{}", self.choices.len()), question, offered);
        self.choices.push(controls.to_vec());
    }

    pub fn ask_fit(&mut self, at: usize) {
        let instructions =
            json!({"question": "Does using this element advance `goal`?", "action": self.describer.in_full(at)});
        self.request.noul(format!("fit{at}"), instructions);
    }

    /// Whether the goal means this control, its row and its direction.
    pub fn ask_confirmation(&mut self, at: usize) {
        let control = self.describer.situation.control(at);
        let verb = match control.kind() {
            _ if control.is_switch() && control.is_on() && control.role != "radio" => "turn off",
            _ if control.is_switch() => "turn on",
            ControlKind::List => "choose an option in",
            ControlKind::TextField => "type in",
            _ => "press",
        };
        let action = format!("{verb} {}", self.describer.in_full(at));
        for (index, question) in CONFIRMATIONS.iter().enumerate() {
            self.request.noul(format!("confirm{at}_{index}"), json!({"question": question, "action": action}));
        }
    }

    /// A long list is asked in parts of `part_size` options.
    pub fn ask_option(&mut self, list: usize, part_size: usize) {
        for part in self.describer.situation.control(list).options.chunks(part_size) {
            let instructions =
                json!({"question": "Which option of this list suits `goal`?", "list": self.describer.in_full(list)});
            let offered =
                options(part.iter().map(|label| self.describer.cut(label, 80)), "None of these suits the goal");
            self.request.choice(format!("option{}", self.lists.len()), instructions, offered);
            self.lists.push((list, part));
        }
    }

    pub fn ask_field(&mut self, value: usize, fields: Vec<usize>) {
        let name = &self.describer.situation.goal.args.values[value].name;
        let instructions = json!({"question": "Which field is meant for the value with this name?", "value": name});
        let offered = options(fields.iter().map(|at| self.describer.in_short(*at, 80, false)), "None of these fields");
        self.request.choice(format!("field{}", self.fields.len()), instructions, offered);
        self.fields.push((value, fields));
    }

    pub fn votes(&self, answers: &Answers) -> Vec<Vote> {
        let read = |(index, controls): (usize, &Vec<usize>)| {
            let choice = answers.choice(&format!("element{index}"))?;
            let ranked = |(option, at): (usize, &usize)| Ranked {
                at: *at,
                probability: choice.probability(&option_name(option)),
                fit: None,
            };
            let mut ranked: Vec<_> = controls.iter().enumerate().map(ranked).collect();
            let winner =
                (0..controls.len()).find(|option| option_name(*option) == choice.winner).map(|option| controls[option]);
            ranked.sort_by(|one, other| {
                (Some(other.at) == winner)
                    .cmp(&(Some(one.at) == winner))
                    .then(other.probability.total_cmp(&one.probability))
            });
            let shared: f64 = ranked
                .iter()
                .skip(1)
                .filter(|other| self.are_twins(ranked[0].at, other.at))
                .map(|twin| twin.probability)
                .sum();
            Some(Vote { has_winner: winner.is_some(), confidence: (choice.confidence() + shared).min(1.0), ranked })
        };
        self.choices.iter().enumerate().filter_map(read).collect()
    }

    /// Equal controls that belong to no row do the same, and so share their vote.
    fn are_twins(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|at| self.describer.situation.control(at));
        let traits = |control: &'a Control| {
            (&control.role, &control.name, &control.href, &control.facts().section, control.form_node())
        };
        traits(one) == traits(other) && one.facts().item.is_empty() && other.facts().item.is_empty()
    }

    pub fn has_asked_option(&self, list: usize) -> bool {
        self.lists.iter().any(|(at, _)| *at == list)
    }

    pub fn option(&self, answers: &Answers, list: usize, min_confidence: f64) -> Option<String> {
        let parts = self.lists.iter().enumerate().filter(|(_, (at, _))| *at == list);
        let picks =
            parts.filter_map(|(index, (_, labels))| picked(answers, &format!("option{index}"), labels, min_confidence));
        picks.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(label, _)| label.clone())
    }

    /// Each value's index, with its field's.
    pub fn fields(&self, answers: &Answers, min_confidence: f64) -> Vec<(usize, usize)> {
        let read = |(index, (value, fields)): (usize, &(usize, Vec<usize>))| {
            picked(answers, &format!("field{index}"), fields, min_confidence).map(|(at, _)| (*value, *at))
        };
        self.fields.iter().enumerate().filter_map(read).collect()
    }
}

pub fn reached(answers: &Answers, id: &str) -> f64 {
    [answers.noul(id), answers.noul(&format!("{id}_by_action"))].into_iter().flatten().fold(0.0, f64::max)
}

pub fn fit(answers: &Answers, at: usize) -> Option<f64> {
    answers.noul(&format!("fit{at}"))
}

/// The least of the three answers, if they were all given.
pub fn confirmation(answers: &Answers, at: usize) -> Option<f64> {
    (0..CONFIRMATIONS.len())
        .try_fold(1.0, |least, index| Some(answers.noul(&format!("confirm{at}_{index}"))?.min(least)))
}

fn picked<'t, T>(answers: &Answers, id: &str, offered: &'t [T], min_confidence: f64) -> Option<(&'t T, f64)> {
    let choice = answers.choice(id).filter(|choice| choice.confidence() >= min_confidence)?;
    let index = (0..offered.len()).find(|index| option_name(*index) == choice.winner)?;
    Some((&offered[index], choice.confidence()))
}

/// Short names that mean nothing to a model: a0, a1, ... z9.
fn option_name(index: usize) -> String {
    format!("{}{}", char::from(b'a' + (index / 10) as u8), index % 10)
}

fn options(descriptions: impl Iterator<Item = String>, none: &str) -> IndexMap<String, String> {
    let named = descriptions.enumerate().map(|(index, description)| (option_name(index), description));
    named.chain([(NONE.to_owned(), none.to_owned())]).collect()
}
