//! `browser_snapshot` and `browser_find`.

use foxhand_protocol::{
    Error, Result,
    page::{Find, Start, TakeOutline},
    text::{given, one_line, quote},
    tools::{FindArgs, SnapshotArgs, SnapshotFormat},
};
use foxhand_render as render;
use foxhand_runner::{
    call::Call,
    holding::hold,
    locate::{locator, scope},
    observe::{self, SNAPSHOT},
};

use crate::reply::{MOST_CONTENT, Output, fitting};

const MOST_MATCHES: u32 = 20;

pub async fn snapshot(call: &Call, args: SnapshotArgs) -> Result<Output> {
    let tab = hold(call, args.tab_id).await?;
    let limit = args.limit.unwrap_or(SNAPSHOT.limit);
    let window = TakeOutline {
        scope: scope(&tab, locator(&args.target)?).await?,
        start: args.offset.map_or(Start::Reader, |offset| Start::Offset { offset }),
        limit,
        max_chars: if limit > SNAPSHOT.limit { MOST_CONTENT } else { SNAPSHOT.max_chars },
        ..SNAPSHOT
    };
    if args.format == Some(SnapshotFormat::Json) {
        let outline = tab.read(window).await?;
        tab.saw(&outline.page);
        return Output::json(tab.render(|refs| render::snapshot_json(refs, &outline, MOST_CONTENT as usize)));
    }
    fitting(window.max_chars, MOST_CONTENT, |max_chars| observe::snapshot(&tab, TakeOutline { max_chars, ..window }))
        .await
        .map(Output::from)
}

pub async fn find(call: &Call, args: FindArgs) -> Result<String> {
    let [text, selector, reference, role] = [args.text, args.selector, args.reference, args.role].map(given);
    if [&text, &selector, &reference, &role].iter().all(|sought| sought.is_none()) {
        return Err(Error::bad_argument(
            "browser_find has nothing to look for.",
            "Give `text`, `selector`, `ref` or `role`.",
        ));
    }
    let tab = hold(call, args.tab_id).await?;
    let node = reference.map(|reference| tab.node(&reference)).transpose()?;
    let found = tab.read(Find { text, selector, node, role, limit: MOST_MATCHES }).await?;
    let header = tab.header(&found.page);
    if found.matches.is_empty() {
        return Ok(format!("{header}\nNothing visible matches."));
    }
    let mut body = String::new();
    for found_one in &found.matches {
        body += &(tab.render(|refs| render::control_line(refs, &found_one.control, &found.page.url)) + "\n");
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
