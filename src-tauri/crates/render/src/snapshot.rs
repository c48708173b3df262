//! A page in reading order.

use foxhand_protocol::{
    TabId,
    page::{Line, Outline, PageState},
    text::{one_line, quote, shorten},
};

use crate::refs::TabRefs;
use crate::{
    fence::fence,
    lines,
    menus::{Fold, SeenMenus},
};

/// Title, address and tab, and anything that makes the page less than it seems.
pub fn header(tab: TabId, page: &PageState) -> String {
    let (title, url) = (quote(&shorten(&page.title, 200)), shorten(&one_line(&page.url), 2000));
    let mut header = format!("Title: {title}\nURL: {url}\nTab: {tab}");
    if let Some(status) = page.status.filter(|status| *status >= 400) {
        header += &format!("\nThe server answered with HTTP {status}.");
    }
    if page.pdf {
        header += "\nThis is a PDF: browser_read gives its text, and browser_save its bytes.";
    }
    if !page.pending.is_empty() {
        header += &format!("\nStill under way: {}.", shorten(&one_line(&page.pending.join("; ")), 400));
    }
    header
}

pub fn snapshot(refs: &mut TabRefs, outline: &Outline, max_chars: usize, menus: &mut SeenMenus, fold: Fold) -> String {
    let header = header(refs.tab, &outline.page);
    if outline.lines.is_empty() {
        return match outline.offset {
            _ if outline.page.pdf => header,
            0 => format!("{header}\nThere is nothing to see here."),
            _ => format!("{header}\nThere is nothing past that offset."),
        };
    }
    let is_control = |line: &&Line| matches!(line, Line::Control { .. });
    let (mut body, mut length, mut taken) = (String::new(), 0, 0);
    let folded = menus.folded(outline, fold);
    for (line, is_folded) in outline.lines.iter().zip(&folded) {
        if *is_folded || matches!(line, Line::Menus { .. }) {
            taken += 1;
            continue;
        }
        let text = lines::line(refs, line, &outline.page.url);
        length += text.chars().count() + 1;
        // At least one control, or the offset that reads on would not advance.
        if length > max_chars && outline.lines[..taken].iter().any(|line| is_control(&line)) {
            break;
        }
        body.extend([text.as_str(), "\n"]);
        taken += 1;
    }
    let (shown, cut) = outline.lines.split_at(taken);
    let end = outline.offset as usize + shown.iter().filter(is_control).count();
    let remaining = cut.iter().filter(is_control).count() + outline.remaining.unwrap_or_default() as usize;

    let mut text = format!("{header}\n{}", fence(&body));
    menus.remember(outline, folded[..taken].iter().map(|folded| !folded));
    if folded[..taken].contains(&true) {
        text += "\nThe site's menus are left out. Reach them by label, or see them with browser_snapshot.";
    }
    if outline.offset > 0 {
        text += &format!("\n{} elements come before this part; offset=0 shows the top.", outline.offset);
    }
    if remaining > 0 {
        text += &format!(
            "\nAbout {remaining} more elements follow: use browser_snapshot with offset={end}, or browser_find."
        );
    } else if outline.remaining.is_some() || !cut.is_empty() {
        text += "\nMore text follows: use browser_read.";
    }
    text
}
