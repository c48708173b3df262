//! `browser_snapshot`, `browser_find` and `browser_read`.

use foxhand_protocol::{
    Error, Result,
    page::{Find, ReadText, Start, TakeOutline},
    text::{one_line, quote},
    tools::{FindArgs, ReadArgs, SnapshotArgs},
};

use super::pdf;
use crate::{argument::given, call::Call, render, reply::LONGEST_REPLY, visit::Visit};

const SNAPSHOT: TakeOutline = TakeOutline { scope: None, start: Start::Reader, limit: 200, max_chars: 12_000 };
/// What a reply has room for, beside its header and notes.
const MOST_CHARS: u32 = LONGEST_REPLY as u32 - 4000;
const READ_CHARS: u32 = 8000;
const MOST_MATCHES: u32 = 20;

/// The default snapshot.
pub async fn page(visit: &Visit<'_>) -> Result<String> {
    show(visit, SNAPSHOT).await
}

async fn show(visit: &Visit<'_>, window: TakeOutline) -> Result<String> {
    let max_chars = window.max_chars as usize;
    Ok(render::snapshot(visit, &visit.run(window).await?, max_chars))
}

pub async fn snapshot(call: &Call, args: SnapshotArgs) -> Result<String> {
    let visit = call.visit(args.tab_id).await?;
    let limit = args.limit.unwrap_or(SNAPSHOT.limit);
    let window = TakeOutline {
        scope: visit.scope(&args.target).await?,
        start: args.offset.map_or(Start::Reader, |offset| Start::Offset { offset }),
        limit,
        max_chars: if limit > SNAPSHOT.limit { MOST_CHARS } else { SNAPSHOT.max_chars },
    };
    show(&visit, window).await
}

pub async fn find(call: &Call, args: FindArgs) -> Result<String> {
    let [text, selector, reference, role] = [args.text, args.selector, args.reference, args.role].map(given);
    if [&text, &selector, &reference, &role].iter().all(|sought| sought.is_none()) {
        return Err(Error::bad_argument(
            "browser_find has nothing to look for.",
            "Give `text`, `selector`, `ref` or `role`.",
        ));
    }
    let visit = call.visit(args.tab_id).await?;
    let node = reference.map(|reference| visit.node(&reference)).transpose()?;
    let found = visit.run(Find { text, selector, node, role, limit: MOST_MATCHES }).await?;
    let header = render::header(&visit, &found.page);
    if found.matches.is_empty() {
        return Ok(format!("{header}\nNothing visible matches."));
    }
    let mut body = String::new();
    for found_one in &found.matches {
        body += &(render::control_line(&visit, &found_one.control, &found.page.url) + "\n");
        if !found_one.context.is_empty() && found_one.context != found_one.control.name {
            body += &format!("    in: {}\n", quote(&found_one.context));
        }
        body += &format!("    selector: {}\n", one_line(&found_one.selector));
    }
    let (shown, total) = (found.matches.len(), found.total as usize);
    let rest = if total > shown {
        format!("\nThese are {shown} of {total} matches; narrow the search.")
    } else {
        String::new()
    };
    Ok(format!("{header}\n{}{rest}", render::fence(&body)))
}

pub async fn read(call: &Call, args: ReadArgs) -> Result<String> {
    let visit = call.visit(args.tab_id).await?;
    let max_chars = args.max_chars.unwrap_or(READ_CHARS).min(MOST_CHARS);
    let mut read = match args.target.reference.clone().filter(|reference| pdf::is_reference(reference)) {
        Some(kept) => pdf::read_kept(&visit, kept, args.offset.unwrap_or_default(), max_chars).await?,
        None => {
            let scope = visit.scope(&args.target).await?;
            visit.run(ReadText { scope, format: args.format, offset: args.offset, max_chars }).await?
        }
    };
    if read.page.pdf {
        read = pdf::read(&visit, args.offset.unwrap_or_default(), max_chars).await?;
    }
    let mut reply =
        format!("{}\n{}", render::header(&visit, &read.page), render::fence(&render::page_text(&read.text)));
    if read.offset > 0 {
        reply += &format!("\nThis starts at character {}; offset=0 reads from the top.", read.offset);
    }
    if let Some(next) = read.next {
        reply += &format!("\nMore follows: use browser_read with offset={next}.");
    }
    Ok(reply)
}
