//! Entering a form's values, field by field, as one step.

use foxhand_protocol::{
    Code, Result,
    page::{Control, ControlKind, Survey},
    text::{quote, shorten},
    tools::Action,
};

use super::{Run, acting::Made};
use crate::{
    builtin,
    facts::ControlFacts,
    form::{self, Entry},
    journey::Kind,
    page::{Deed, Effect, Page},
    words,
};

impl Effect {
    fn ends_filling(&self) -> bool {
        self.navigated || self.altered || self.dialog.is_some() || self.barred.is_some()
    }
}

impl<P: Page> Run<'_, P> {
    /// Enters the values, and then those whose fields appeared or were redrawn meanwhile.
    pub(super) async fn fill_in(&mut self, survey: &Survey, entries: &[Entry]) -> Result<Made> {
        let only = &survey.controls[entries[0].at];
        let is_search = entries.len() == 1
            && only.kind() == ControlKind::SearchField
            && form::open_fields(survey, &self.journey).all(|(at, other)| {
                at == entries[0].at || only.form_node().is_none() || other.form_node() != only.form_node()
            })
            && self.risk(Action::Type, only, None, true).is_none();
        let promise = builtin::promise_of_filling(self.situation(self.leg, survey, &[]), is_search);
        let (mut fields, mut effect) = (Vec::new(), Effect::default());
        let (mut survey, mut entries) = (survey.clone(), entries.to_vec());
        while !entries.is_empty() {
            let before = fields.len();
            for entry in &entries {
                let field = &survey.controls[entry.at];
                match self.enter(&survey, field, entry, is_search).await {
                    Ok(latest) => effect = Effect { waiting_ms: effect.waiting_ms + latest.waiting_ms, ..latest },
                    Err(error) if error.code == Code::StaleRef && fields.len() > before => break,
                    Err(error) => return Err(error),
                }
                let entered =
                    self.journey.to_fill.iter().position(|it| it.name == entry.name && it.value == entry.value);
                self.journey.to_fill.drain(entered.map_or(0..0, |index| index..index + 1));
                self.journey.filled.insert(field.node);
                fields.push(field.clone());
                if effect.ends_filling() {
                    break;
                }
            }
            // Enter was judged for the search field alone.
            if is_search || self.journey.to_fill.is_empty() || effect.ends_filling() {
                break;
            }
            survey = self.page.survey(true).await?;
            entries = form::plan(&survey, &self.journey, &[], false);
            entries.retain(|entry| survey.controls[entry.at].role != "switch");
        }
        if let Some(step) = self.steps.last_mut() {
            step.target = field_names(fields.iter());
        }
        let control = fields.pop().unwrap_or_default();
        Ok(Made { kind: if is_search { Kind::Search } else { Kind::Fill }, control, effect, promise })
    }

    async fn enter(&self, survey: &Survey, field: &Control, entry: &Entry, submit: bool) -> Result<Effect> {
        let text = matches!(entry.action, Action::Type | Action::Select).then_some(entry.value.as_str());
        let effect = self.page.act(Deed { action: entry.action, control: field, text, submit, hurry: false }).await?;
        if entry.action != Action::Type
            || submit
            || effect.dialog.is_some()
            || !(effect.mutated || field.role == "combobox")
        {
            return Ok(effect);
        }
        // An autocomplete box keeps the text only once one of its suggestions is taken.
        let after = self.page.survey(true).await?;
        let is_new = |control: &&Control| !survey.controls.iter().any(|old| old.node == control.node);
        let is_suggestion = |control: &&Control| {
            control.role == "option" || (control.kind() == ControlKind::Other && !control.is_in_margin())
        };
        let wanted = words::plain(&entry.value).join(" ");
        let suggestions = after.controls.iter().filter(is_suggestion).filter(is_new);
        let matching =
            suggestions.filter(|it| !wanted.is_empty() && words::plain(&it.name).join(" ").contains(&wanted));
        let harmless = matching.filter(|it| self.risk(Action::Click, it, None, false).is_none());
        match harmless.min_by_key(|suggestion| words::plain(&suggestion.name).join(" ") != wanted) {
            Some(control) => {
                self.page.act(Deed { action: Action::Click, control, text: None, submit: false, hurry: false }).await
            }
            None => Ok(effect),
        }
    }
}

pub fn field_names<'c>(fields: impl Iterator<Item = &'c Control>) -> String {
    fields.map(|field| quote(&shorten(&field.name, 40))).collect::<Vec<_>>().join(", ")
}
