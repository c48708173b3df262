//! One request's questions, and the reading of their answers.

use foxhand_jev::{Answers, Request};
use serde_json::json;

use super::brief::{Brief, NONE, option_name, options};
use crate::verdict::Ranked;

const NO_ELEMENT: &str = "None of these elements leads toward the goal";

/// One choice's answer.
pub struct Outcome {
    /// The winner first, unless "none" won.
    pub ranked: Vec<Ranked>,
    pub has_winner: bool,
    pub confidence: f64,
}

pub struct Ballot<'a> {
    brief: &'a Brief<'a>,
    pub request: Request,
    /// The controls in each choice of an element.
    choices: Vec<Vec<usize>>,
    lists: Vec<(usize, &'a [String])>,
    fields: Vec<(&'a str, Vec<usize>)>,
}

impl<'a> Ballot<'a> {
    pub fn new(brief: &'a Brief<'a>, shrink: usize) -> Self {
        Self { brief, request: Request::new(brief.state(shrink)), choices: vec![], lists: vec![], fields: vec![] }
    }

    /// Some goals show in the page, and others, such as "the third story", only in how it was reached.
    pub fn ask_reached(&mut self, id: &str, goal: &str) {
        let goal = self.brief.hide(goal);
        let by_page = "Is `page` itself what this goal asks for? A page that only links to it or mentions it is not.";
        self.request.noul(id, json!({"question": by_page, "goal": goal}));
        if self.brief.previous().is_some() {
            let by_action =
                "The action in `previous` led to `page`. Did that complete this goal, with nothing left to do?";
            self.request.noul(format!("{id}_by_action"), json!({"question": by_action, "goal": goal}));
        }
    }

    pub fn ask_element(&mut self, controls: &[usize], describe: impl Fn(usize) -> String) {
        let question = json!("Which element of `page` should be used next to get to `goal`?");
        let id = format!("element{}", self.choices.len());
        self.request.choice(id, question, options(controls.iter().map(|at| describe(*at)), NO_ELEMENT));
        self.choices.push(controls.to_vec());
    }

    pub fn ask_fit(&mut self, at: usize) {
        let instructions =
            json!({"question": "Does using this element advance `goal`?", "action": self.brief.in_full(at)});
        self.request.noul(format!("fit{at}"), instructions);
    }

    /// A long list is asked in parts of `part_size` options.
    pub fn ask_option(&mut self, list: usize, labels: &'a [String], part_size: usize) {
        for part in labels.chunks(part_size) {
            let instructions =
                json!({"question": "Which option of this list suits `goal`?", "list": self.brief.in_full(list)});
            let offered = options(part.iter().map(|label| self.brief.cut(label, 80)), "None of these suits the goal");
            self.request.choice(format!("option{}", self.lists.len()), instructions, offered);
            self.lists.push((list, part));
        }
    }

    pub fn ask_field(&mut self, name: &'a str, fields: Vec<usize>) {
        let instructions = json!({"question": "Which field is meant for the value with this name?", "value": name});
        let offered = options(fields.iter().map(|at| self.brief.in_short(*at, 80)), "None of these fields");
        self.request.choice(format!("field{}", self.fields.len()), instructions, offered);
        self.fields.push((name, fields));
    }

    pub fn reached(answers: &Answers, id: &str) -> f64 {
        [answers.noul(id), answers.noul(&format!("{id}_by_action"))].into_iter().flatten().fold(0.0, f64::max)
    }

    pub fn fit(answers: &Answers, at: usize) -> Option<f64> {
        answers.noul(&format!("fit{at}"))
    }

    pub fn elements(&self, answers: &Answers) -> Vec<Outcome> {
        let read = |(index, controls): (usize, &Vec<usize>)| {
            let choice = answers.choice(&format!("element{index}"))?;
            let mut ranked: Vec<_> = (controls.iter().enumerate())
                .map(|(option, at)| (option_name(option), *at))
                .map(|(name, at)| {
                    (name == choice.winner, Ranked { at, probability: choice.probability(&name), fit: None })
                })
                .collect();
            ranked.sort_by(|one, other| other.0.cmp(&one.0).then(other.1.probability.total_cmp(&one.1.probability)));
            let ranked = ranked.into_iter().map(|(_, ranked)| ranked).collect();
            Some(Outcome { ranked, has_winner: choice.winner != NONE, confidence: choice.confidence() })
        };
        self.choices.iter().enumerate().filter_map(read).collect()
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

    pub fn fields(&self, answers: &Answers, min_confidence: f64) -> Vec<(String, usize)> {
        let read = |(index, (name, fields)): (usize, &(&str, Vec<usize>))| {
            picked(answers, &format!("field{index}"), fields, min_confidence).map(|(at, _)| ((*name).to_owned(), *at))
        };
        self.fields.iter().enumerate().filter_map(read).collect()
    }
}

fn picked<'t, T>(answers: &Answers, id: &str, offered: &'t [T], min_confidence: f64) -> Option<(&'t T, f64)> {
    let choice = answers.choice(id).filter(|choice| choice.confidence() >= min_confidence)?;
    let index = (0..offered.len()).find(|index| option_name(*index) == choice.winner)?;
    Some((&offered[index], choice.confidence()))
}
