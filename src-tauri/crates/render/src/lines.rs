//! One line of a snapshot.

use foxhand_protocol::{
    HIDDEN,
    page::{Control, Line, Placed, State},
    text::{one_line, quote, shorten},
    without_credentials,
};

use crate::fence::{fence, page_text};
use crate::refs::TabRefs;

const LONGEST_ADDRESS: usize = 160;

/// Such as `button "Save"`.
pub fn name(control: &Control) -> String {
    let role: String = control.role.chars().filter(char::is_ascii_alphabetic).take(30).collect();
    format!("{role} {}", quote(&control.name))
}

/// Such as `e12 button "Save"`.
pub fn mention(refs: &mut TabRefs, control: &Control) -> String {
    format!("{} {}", refs.name(control.node), name(control))
}

/// A control's line without its ref.
pub fn describe(control: &Control, page_url: &str) -> String {
    let mut line = name(control);
    if let Some(href) = &control.href {
        line += &format!(" {}", shorten(&one_line(&without_credentials(relative(href, page_url))), LONGEST_ADDRESS));
    }
    if control.states.contains(&State::Secret) {
        line += &format!(" = {HIDDEN}");
    } else if let Some(value) = &control.value {
        line += &format!(" = {}", quote(value));
    }
    if !control.options.is_empty() {
        let more = control.more_options.filter(|more| *more > 0).map(|more| format!(", and {more} more"));
        line += &format!(" ({}{})", one_line(&control.options.join(", ")), more.unwrap_or_default());
    }
    if let Some(level) = control.level {
        line += &format!(", level {level}");
    }
    for state in control.states.iter().filter(|state| **state != State::Secret) {
        line += &format!(", {}", serde_json::to_value(state).unwrap_or_default().as_str().unwrap_or_default());
    }
    if let Some(problem) = &control.problem {
        line += &format!(": {}", quote(problem));
    }
    line
}

/// From the root on the same origin, and only the anchor within the same page.
fn relative<'a>(href: &'a str, page_url: &str) -> &'a str {
    let document = page_url.split('#').next().unwrap_or_default();
    if let Some(anchor) = href.strip_prefix(document).filter(|rest| rest.starts_with('#')) {
        return anchor;
    }
    from_root(href, document)
}

/// The path of an address on the page's own origin, and any other address whole.
pub fn from_root<'a>(url: &'a str, page_url: &str) -> &'a str {
    let origin = page_url.match_indices('/').nth(2).map_or(page_url, |(at, _)| &page_url[..at]);
    url.strip_prefix(origin).filter(|path| path.starts_with('/') && !path.starts_with("//")).unwrap_or(url)
}

pub fn control_line(refs: &mut TabRefs, control: &Control, page_url: &str) -> String {
    format!("{} {}", refs.name(control.node), describe(control, page_url))
}

/// A fenced list, such as the matches of an ambiguous label.
pub fn controls(refs: &mut TabRefs, controls: &[Control], url: &str) -> String {
    fence(&controls.iter().map(|control| control_line(refs, control, url)).collect::<Vec<_>>().join("\n"))
}

/// The same, numbered as `nth` counts them, with where each stands.
pub fn placed(refs: &mut TabRefs, matches: &[Placed], url: &str) -> String {
    let lines = (1..).zip(matches).map(|(nth, Placed { control, place })| {
        let place = if place.is_empty() { String::new() } else { format!(" in {}", quote(place)) };
        format!("{}\n    nth {nth}{place}", control_line(refs, control, url))
    });
    fence(&lines.collect::<Vec<_>>().join("\n"))
}

pub fn line(refs: &mut TabRefs, line: &Line, page_url: &str) -> String {
    match line {
        Line::Control { control, nested } => {
            format!("{}{}", if *nested { "  " } else { "" }, control_line(refs, control, page_url))
        }
        other => without_ref(other, page_url),
    }
}

pub fn without_ref(line: &Line, page_url: &str) -> String {
    match line {
        Line::Heading { level, text } => format!("{} {}", "#".repeat(usize::from(*level).clamp(1, 6)), one_line(text)),
        Line::Text { text } => page_text(text),
        Line::Control { control, .. } => describe(control, page_url),
        Line::Menus { .. } => String::new(),
        Line::Boundary { text } => format!("<<{}>>", one_line(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_on_the_same_origin_are_relative() {
        let page = "http://a.test/docs/x.html#top";
        assert_eq!(relative("http://a.test/docs/x.html#end", page), "#end");
        assert_eq!(relative("http://a.test/y?z", page), "/y?z");
        assert_eq!(relative("http://a.test.evil/y", page), "http://a.test.evil/y");
        assert_eq!(relative("http://a.test:81/y", page), "http://a.test:81/y");
    }

    #[test]
    fn a_control_shows_its_value_options_and_states() {
        let control = Control {
            role: "combobox".into(),
            name: "Year \"x\"\ne9".into(),
            value: Some("2026".into()),
            options: vec!["2025".into(), "2026".into()],
            states: vec![State::ReadOnly, State::Required],
            ..Control::default()
        };
        assert_eq!(describe(&control, ""), r#"combobox "Year \"x\"\ne9" = "2026" (2025, 2026), read-only, required"#);
    }
}
