//! Controls and pages for the unit tests.

use std::sync::atomic::{AtomicU32, Ordering};

use foxhand_protocol::{
    goal::FieldValue,
    page::{Control, ControlKind, Facts, Form, Node, PageState, Survey},
};

pub const SITE: &str = "https://shop.test";

pub fn control(kind: ControlKind, role: &str, name: &str) -> Control {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    Control {
        node: Node { index: NEXT.fetch_add(1, Ordering::Relaxed), ..Node::default() },
        role: role.into(),
        name: name.into(),
        facts: Some(Box::new(Facts { kind, ..Facts::default() })),
        ..Control::default()
    }
}

pub fn link(name: &str, path: &str) -> Control {
    Control { href: Some(format!("{SITE}{path}")), ..control(ControlKind::Link, "link", name) }
}

pub fn button(name: &str) -> Control {
    control(ControlKind::Button, "button", name)
}

pub fn field(name: &str) -> Control {
    control(ControlKind::TextField, "textbox", name).with(|facts| facts.input_type = Some("text".into()))
}

pub fn survey(path: &str, heading: &str, controls: impl IntoIterator<Item = Control>) -> Survey {
    Survey {
        page: PageState { url: format!("{SITE}{path}"), title: format!("{heading} | Acme"), ..PageState::default() },
        controls: controls.into_iter().collect(),
        headings: vec![heading.into()],
        text: heading.into(),
        ..Survey::default()
    }
}

pub fn values(pairs: &[(&str, &str)]) -> Vec<FieldValue> {
    pairs.iter().map(|(name, value)| FieldValue { name: (*name).into(), value: (*value).into() }).collect()
}

pub trait Fixture: Sized {
    fn with(self, change: impl FnOnce(&mut Facts)) -> Self;

    fn in_form(self, submit_label: &str) -> Self {
        self.with(|facts| facts.form = Some(Form { submit_label: submit_label.into(), ..Form::default() }))
    }

    fn submitting(self, path: &str) -> Self {
        self.with(|facts| {
            facts.form = Some(Form { action: format!("{SITE}{path}"), ..Form::default() });
            facts.submits = true;
        })
    }

    fn in_overlay(self, text: &str) -> Self {
        self.with(|facts| facts.overlay = Some(text.into()))
    }
}

impl Fixture for Control {
    fn with(mut self, change: impl FnOnce(&mut Facts)) -> Self {
        change(self.facts.get_or_insert_default());
        self
    }
}
