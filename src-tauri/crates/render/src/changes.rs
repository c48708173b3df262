//! What an action changed on a page: the lines that appeared, changed or went.

use std::collections::HashSet;

use foxhand_protocol::page::{Line, Node, Outline};
use similar::{Algorithm, DiffOp};

use crate::refs::TabRefs;
use crate::{fence::fence, lines};

const MOST_CHARS: usize = 12_000;
const MOST_NEW_LINES: usize = 200;
const MOST_GONE_LINES: usize = 15;

#[derive(Debug, Default, PartialEq)]
struct Difference<'a> {
    appeared: Vec<&'a Line>,
    changed: Vec<&'a Line>,
    went: Vec<&'a Line>,
}

fn node(line: &Line) -> Option<Node> {
    match line {
        Line::Control { control, .. } => Some(control.node),
        _ => None,
    }
}

fn compare<'a>(before: &'a Outline, after: &'a Outline) -> Difference<'a> {
    let keys = |outline: &Outline| -> Vec<_> {
        outline.lines.iter().map(|line| (node(line), lines::without_ref(line, &after.page.url))).collect()
    };
    let mut steps = similar::capture_diff_slices(Algorithm::Patience, &keys(before), &keys(after));
    // Where a window ends before the page does, lines slide over its edge without anything having changed.
    match steps.last() {
        Some(DiffOp::Insert { .. }) if before.remaining.is_some() => drop(steps.pop()),
        Some(DiffOp::Delete { .. }) if after.remaining.is_some() => drop(steps.pop()),
        _ => {}
    }
    let nodes = |outline: &Outline| outline.lines.iter().filter_map(node).collect::<HashSet<_>>();
    let (were, are) = (nodes(before), nodes(after));
    let is_in = |nodes: &HashSet<Node>, line: &Line| node(line).is_some_and(|node| nodes.contains(&node));
    let is_shown = |line: &&Line| !matches!(line, Line::Menus { .. });
    let mut difference = Difference::default();
    for step in steps.iter().filter(|step| !matches!(step, DiffOp::Equal { .. })) {
        difference
            .went
            .extend(before.lines[step.old_range()].iter().filter(is_shown).filter(|line| !is_in(&are, line)));
        for line in after.lines[step.new_range()].iter().filter(is_shown) {
            if is_in(&were, line) { &mut difference.changed } else { &mut difference.appeared }.push(line);
        }
    }
    difference
}

/// `None` if nothing differs.
pub fn changes(refs: &mut TabRefs, before: &Outline, after: &Outline) -> Option<String> {
    let Difference { appeared, changed, went } = compare(before, after);
    let url = &after.page.url;
    let mut body = String::new();
    let mut section = |title: &str, lines: &[&Line], most: usize, render: &mut dyn FnMut(&Line) -> String| {
        if !lines.is_empty() {
            body += &format!("<<{title}>>\n");
        }
        for (shown, line) in lines.iter().enumerate() {
            if shown == most || body.len() > MOST_CHARS {
                body += &format!("<<and {} more lines>>\n", lines.len() - shown);
                break;
            }
            body += &(render(line) + "\n");
        }
    };
    section("changed", &changed, MOST_NEW_LINES, &mut |line| lines::line(refs, line, url));
    section("appeared", &appeared, MOST_NEW_LINES, &mut |line| lines::line(refs, line, url));
    section("went", &went, MOST_GONE_LINES, &mut |line| lines::without_ref(line, url));
    (!body.is_empty()).then(|| fence(&body))
}

#[cfg(test)]
mod tests {
    use foxhand_protocol::page::Control;

    use super::*;

    fn button(index: u32, name: &str) -> Line {
        let control = Control { node: Node { index, ..Node::default() }, name: name.into(), ..Control::default() };
        Line::Control { control, nested: false }
    }

    fn outline(lines: Vec<Line>, remaining: Option<u32>) -> Outline {
        Outline { lines, remaining, ..Outline::default() }
    }

    #[test]
    fn tells_a_changed_control_from_a_replaced_one() {
        let before = outline(vec![button(1, "Play"), button(2, "Keep"), button(3, "Row")], None);
        let after = outline(vec![button(1, "Pause"), button(2, "Keep"), button(4, "Row")], None);
        let expected = Difference {
            changed: vec![&after.lines[0]],
            appeared: vec![&after.lines[2]],
            went: vec![&before.lines[2]],
        };
        assert_eq!(compare(&before, &after), expected);
    }

    #[test]
    fn a_line_pushed_out_of_the_window_did_not_go() {
        let before = outline(vec![button(1, "a"), button(2, "b")], Some(9));
        let after = outline(vec![button(7, "new"), button(1, "a")], Some(10));
        assert_eq!(compare(&before, &after), Difference { appeared: vec![&after.lines[0]], ..Difference::default() });
    }
}
