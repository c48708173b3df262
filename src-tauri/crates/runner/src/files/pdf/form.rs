//! The values of a PDF's form, which are stored apart from the text of its pages.

use pdfboss_core::{ButtonKind, FormField, Rect, annotation::Annotation};
use pdfboss_text::TextSpan;

/// Puts each value into the text where its field is drawn. Returns lines for those with no text near them.
pub fn fill_in(spans: &mut Vec<TextSpan>, fields: &[FormField], annotations: &[Annotation]) -> Vec<String> {
    let mut unplaced = Vec::new();
    for annotation in annotations {
        let found = fields.iter().find_map(|field| Some((field, value(field, annotation)?)));
        let Some(((field, text), area)) = found.zip(annotation.rect) else { continue };
        match neighbour(spans, area) {
            Some(at) => place(spans, at, area, text),
            None => unplaced.push(format!("{}: {text}", field.alternate_name.as_ref().unwrap_or(&field.name))),
        }
    }
    unplaced
}

/// What the annotation shows, in brackets, if it is one of this field's and shows anything.
fn value(field: &FormField, annotation: &Annotation) -> Option<String> {
    let widget = field.widgets.iter().position(|widget| Some(widget.object) == annotation.object)?;
    let text = match field.button_kind() {
        Some(ButtonKind::PushButton) => return None,
        Some(_) => return Some(if field.on_widgets().contains(&widget) { "[x]" } else { "[ ]" }.into()),
        None if field.flags.password() => return None,
        None => field.text().unwrap_or_else(|| field.selected().join(", ")),
    };
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    (!text.is_empty()).then(|| format!("[{text}]"))
}

fn is_level(span: &TextSpan, area: Rect) -> bool {
    (area.y0 - 2.0..area.y1).contains(&span.y)
}

/// The upright text that is nearest to an area, and on its line if any is.
fn neighbour(spans: &[TextSpan], area: Rect) -> Option<usize> {
    let distance = |span: &TextSpan| {
        let across = (area.x0 - span.end_x).max(span.x - area.x1).max(0.0);
        (!is_level(span, area), across.hypot(span.y - area.y1) as u32)
    };
    let upright = spans.iter().enumerate().filter(|(_, span)| span.rotate == 0 && !span.text.trim().is_empty());
    upright.min_by_key(|(_, span)| distance(span)).map(|(at, _)| at)
}

fn place(spans: &mut Vec<TextSpan>, neighbour: usize, area: Rect, text: String) {
    let near = spans[neighbour].clone();
    let y = if is_level(&near, area) { near.y } else { area.y1 - near.size };
    let comes_after = if is_level(&near, area) { near.x < area.x0 } else { near.y > y };
    let bbox = Rect { y0: y, y1: y + near.size, ..area };
    let (x, end_x, text) = (area.x0, area.x1, format!(" {text} "));
    let span = TextSpan { text, x, y, end_x, end_y: y, bbox, glyph_x: Box::default(), ..near.clone() };
    // A word may be drawn in parts, so a value that is on a line of its own goes past the neighbour's whole line.
    let is_passed = |other: &&TextSpan| !is_level(&near, area) && other.y == near.y;
    let at = match comes_after {
        true => neighbour + 1 + spans[neighbour + 1..].iter().take_while(is_passed).count(),
        false => neighbour - spans[..neighbour].iter().rev().take_while(is_passed).count(),
    };
    spans.insert(at, span);
}
