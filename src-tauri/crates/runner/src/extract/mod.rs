//! Copies a table, or a list of like items, as rows: into a reply or a file, and over its pages.

mod file;
mod paging;
mod table;

use foxhand_policy::sought::{Fit, Sought};
use foxhand_protocol::{
    Code, Error, Result,
    page::{Field, Locator, ReadRows, Search},
    text::quote,
};
use foxhand_render as render;

use self::{
    file::RowFile,
    paging::{Gathered, Limits, gather},
    table::Table,
};
use crate::{locate::scope, tab::Tab};

/// What a reply has room for, beside its header and notes.
const MOST_CHARS: usize = 31_000;
/// Past this much text, a list is no longer followed even into a file.
const MOST_BYTES: usize = 100_000_000;
const ROWS_BESIDE_FILE: usize = 5;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extraction {
    /// The list, or one item of it. The default is the page's main list.
    pub target: Option<Locator>,
    /// Words that a row must hold.
    pub text: Option<String>,
    /// One by default.
    pub pages: Option<u32>,
    pub path: Option<String>,
}

impl Extraction {
    /// Checks all that can be told from the arguments alone.
    pub fn check(&self) -> Result<()> {
        self.path.as_deref().map_or(Ok(()), |path| file::Format::of(path).map(drop))
    }
}

/// The rows as a Markdown table, with their number and why there are no more. The tab is left on the last page read.
pub async fn extract(tab: &mut Tab<'_>, extraction: &Extraction) -> Result<String> {
    let file = extraction.path.as_deref().map(|path| RowFile::new(tab.call, path)).transpose()?;
    let request = match extraction.target.clone() {
        // A selector may match each item, and `within` alone names the section that holds the list.
        Some(Locator::Search(Search { selector: selector @ Some(_), within: None, nth: None, .. })) => {
            ReadRows { selector, ..ReadRows::default() }
        }
        Some(Locator::Search(Search { within, selector: None, label: None, role: None, .. })) => {
            ReadRows { within, ..ReadRows::default() }
        }
        target => ReadRows { scope: scope(tab, target).await?, ..ReadRows::default() },
    };
    let first = tab.read(request).await?.ok_or_else(|| {
        let next = "Give the list or one of its items as the target, or use browser_read.";
        Error::new(Code::NotFound, "There is no table or list of like items there.", next)
    })?;
    let is_all_shown = file.is_none() && extraction.text.is_none();
    let limits =
        Limits { pages: extraction.pages.unwrap_or(1), bytes: if is_all_shown { MOST_CHARS } else { MOST_BYTES } };
    let Gathered { mut rows, pages, ending } = Box::pin(gather(tab, first, limits)).await;

    let mut count = counted(rows.len(), "row");
    if let Some(words) = &extraction.text {
        keep_holding(&mut rows, words);
        count = format!("{} with {}, of {count}", counted(rows.len(), "row"), quote(words));
    }
    let mut table = Table::new(rows);
    for cell in table.rows.iter_mut().flatten() {
        *cell = tab.call.mask(cell);
    }
    let mut lines = vec![format!("{count} from {}. {ending}", counted(pages as usize, "page"))];
    let most_rows = if file.is_some() { ROWS_BESIDE_FILE } else { usize::MAX };
    let (markdown, shown) = table.markdown(&tab.url(), most_rows, MOST_CHARS);
    if shown > 0 {
        lines.insert(0, render::fence(&render::page_text(&markdown)));
    }
    match file {
        Some(_) if table.rows.is_empty() => lines.push("No file was written.".into()),
        Some(file) => {
            let saved = file.write(&table)?.display().to_string();
            lines.push(format!("Saved all of them in {saved}"));
            tab.call.amend_record(|record| record.summary = saved);
        }
        None if shown < table.rows.len() => {
            lines.push(format!("Only the first {shown} fit in a reply: give `path` for all of them, or `text`."));
        }
        None => {}
    }
    Ok(lines.join("\n"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The rows that hold the words as a phrase or, if none does, each as a whole word.
fn keep_holding(rows: &mut Vec<Vec<Field>>, words: &str) {
    let sought = Sought::new(words);
    let text_of = |row: &Vec<Field>| row.iter().map(|field| field.text.as_str()).collect::<Vec<_>>().join(" | ");
    let fits: Vec<_> = rows.iter().map(|row| sought.fit(&text_of(row))).collect();
    let best = fits.iter().copied().max().flatten().max(Some(Fit::Scattered));
    let mut fits = fits.into_iter();
    rows.retain(|_| fits.next() == Some(best));
}
