//! A snapshot for a program to read.

use foxhand_protocol::{
    page::{Line, Outline, State},
    text::shorten,
};
use serde_json::{Value, json};

use crate::refs::TabRefs;

/// The items fit in `max_bytes`, and `nextOffset` leads on to the rest.
pub fn snapshot_json(refs: &mut TabRefs, outline: &Outline, max_bytes: usize) -> Value {
    let (mut items, mut bytes, mut controls, mut is_cut) = (Vec::new(), 0, 0, false);
    for line in &outline.lines {
        let Some(item) = item(refs, line) else { continue };
        bytes += item.to_string().len() + 1;
        is_cut = bytes > max_bytes && controls > 0;
        if is_cut {
            break;
        }
        controls += u32::from(matches!(line, Line::Control { .. }));
        items.push(item);
    }
    let page = &outline.page;
    without_empty(json!({
        "url": shorten(&page.url, 2000),
        "title": shorten(&page.title, 200),
        "tabId": refs.tab,
        "status": page.status,
        "items": items,
        "nextOffset": (is_cut || outline.remaining.is_some()).then_some(outline.offset + controls),
    }))
}

fn item(refs: &mut TabRefs, line: &Line) -> Option<Value> {
    Some(match line {
        Line::Heading { level, text } => json!({ "kind": "heading", "level": level, "text": text }),
        Line::Text { text } => json!({ "kind": "text", "text": text }),
        Line::Boundary { text } => json!({ "kind": "boundary", "text": text }),
        Line::Menus { .. } => return None,
        Line::Control { control, nested } => without_empty(json!({
            "kind": "control",
            "ref": refs.name(control.node),
            "role": control.role,
            "name": control.name,
            "href": control.href.as_deref().map(|href| shorten(href, 2000)),
            "value": control.value.as_ref().filter(|_| !control.states.contains(&State::Secret)),
            "options": Some(&control.options).filter(|options| !options.is_empty()),
            "states": Some(&control.states).filter(|states| !states.is_empty()),
            "level": control.level,
            "problem": control.problem,
            "nested": nested.then_some(true),
        })),
    })
}

fn without_empty(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    object
}
