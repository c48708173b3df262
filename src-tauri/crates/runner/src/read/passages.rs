//! Picks the passages of a text that hold some words, each with the heading or page that it stands under.

use std::ops::Range;

use foxhand_policy::sought::{Fit, Sought};

/// In bytes. A longer line is searched in parts.
const LONGEST_PASSAGE: usize = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A line is a paragraph or a row, and offsets count UTF-16 units.
    Page,
    /// A sentence runs on over lines, and offsets count characters.
    Pdf,
}

pub struct Found {
    pub text: String,
    /// Of all that hold the words, shown or not.
    pub count: usize,
    /// The offset of the first that there was no room for.
    pub next: Option<usize>,
}

struct Line<'a> {
    text: &'a str,
    offset: usize,
    /// The lines that say where it stands: its heading, and the head of its table.
    under: [Option<usize>; 2],
}

/// Only the closest kind of fit that the text has counts.
pub fn find(text: &str, source: Source, words: &str, from: u32, max_chars: u32) -> Found {
    let (lines, sought) = (lines_of(text, source), Sought::new(words));
    let alone: Vec<_> = lines.iter().map(|line| sought.fit(line.text)).collect();
    let fit_at = |at: usize| {
        let Some(next) = lines.get(at + 1).filter(|_| source == Source::Pdf) else { return alone[at] };
        let joined = sought.fit(&format!("{} {}", lines[at].text, next.text));
        if joined > alone[at + 1] { joined } else { alone[at] }
    };
    let fits: Vec<Option<Fit>> = (0..lines.len()).map(fit_at).collect();
    let best = fits.iter().max().copied().flatten();
    let matches: Vec<_> = (0..lines.len()).filter(|at| best.is_some() && fits[*at] == best).collect();

    let mut found = Found { text: String::new(), count: matches.len(), next: None };
    let (mut written, mut under, mut length) = (0, [None; 2], 0);
    for at in matches.into_iter().filter(|at| lines[*at].offset >= from as usize) {
        let Range { start, end } = surroundings(&lines, at, source);
        let mut passage = Vec::new();
        if start > written || found.text.is_empty() {
            passage.push(format!("\n[offset {}]", lines[start].offset));
        }
        for (above, earlier) in lines[at].under.into_iter().zip(under) {
            passage.extend(above.filter(|line| above != earlier && *line < start).map(|line| lines[line].text.into()));
        }
        passage.extend(lines[start.max(written).min(end)..end].iter().map(|line| line.text.to_owned()));
        let passage: String = passage.into_iter().map(|line| line + "\n").collect();
        length += passage.chars().count();
        if length > max_chars as usize && !found.text.is_empty() {
            found.next = Some(lines[at].offset);
            break;
        }
        found.text += &passage;
        (written, under) = (end, lines[at].under);
    }
    found.text = found.text.trim().into();
    found
}

/// A heading or a caption says little without what follows it, and a line of a PDF without its neighbours.
fn surroundings(lines: &[Line], at: usize, source: Source) -> Range<usize> {
    let text = lines[at].text;
    let is_alongside = |other: usize| lines.get(other).is_some_and(|line| line.under[0] == lines[at].under[0]);
    let is_caption = text.starts_with('#') || (text.len() < 40 && !text.starts_with(['|', '-']));
    let before = source == Source::Pdf && at > 0 && is_alongside(at - 1);
    let after = (source == Source::Pdf || is_caption) && is_alongside(at + 1);
    at - usize::from(before)..at + 1 + usize::from(after)
}

fn lines_of(text: &str, source: Source) -> Vec<Line<'_>> {
    let (mut lines, mut offset, mut under) = (Vec::<Line>::new(), 0, [None; 2]);
    for part in text.split_inclusive('\n').flat_map(parts_of) {
        let is_heading = match source {
            Source::Page => part.starts_with('#') && part.trim_start_matches('#').starts_with(' '),
            Source::Pdf => part.starts_with("## Page "),
        };
        if is_heading {
            under = [Some(lines.len()), None];
        } else if !part.starts_with('|') {
            under[1] = None;
        }
        if part.starts_with("| --- |") {
            under[1] = lines.len().checked_sub(1);
        } else if !part.trim().is_empty() {
            lines.push(Line { text: part.trim_end(), offset, under });
        }
        offset += if source == Source::Page { part.encode_utf16().count() } else { part.chars().count() };
    }
    lines
}

/// A long line in parts, which end with a sentence or a word where they can.
fn parts_of(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = &line[..line.floor_char_boundary(LONGEST_PASSAGE)];
        let end = [". ", "。", ">", " "].iter().find_map(|mark| most.rfind(mark).map(|at| at + mark.len()));
        let (part, rest) = line.split_at(end.filter(|_| most.len() < line.len()).unwrap_or(most.len()));
        line = rest;
        Some(part).filter(|part| !part.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_comes_with_its_heading_and_the_head_of_its_table() {
        let text = "# Stock\n\n| Land | Tons |\n| --- | --- |\n| Nigeria | 7 |\n| Niger | 3 |";
        let found = find(text, Source::Page, "niger", 0, 1000);
        assert_eq!(found.text, "[offset 55]\n# Stock\n| Land | Tons |\n| Niger | 3 |");
    }

    #[test]
    fn a_phrase_is_found_across_the_lines_of_a_pdf() {
        let text = "## Page 1 of 2\nterms\n\n## Page 2 of 2\na\nb\nthe payment\nterms are\nc";
        let found = find(text, Source::Pdf, "payment terms", 0, 1000);
        assert_eq!(found.text, "[offset 39]\n## Page 2 of 2\nb\nthe payment\nterms are");
    }

    #[test]
    fn what_has_no_room_is_reached_by_offset() {
        let text = "- one cat\n- dog\n- two cat";
        let first = find(text, Source::Page, "cat", 0, 5);
        assert_eq!((first.count, first.next), (2, Some(16)));
        assert_eq!(find(text, Source::Page, "cat", 16, 5).text, "[offset 16]\n- two cat");
    }
}
