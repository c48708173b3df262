//! `browser_read` and `browser_extract`.

use foxhand_protocol::{
    Code, Error, Result,
    text::{given, one_line, shorten},
    tools::{ExtractArgs, ReadArgs},
};
use foxhand_runner::{
    call::Call,
    extract::{self, Extraction},
    holding::{hold, hold_to_open},
    locate::locator,
    read::{self, Reading, USUAL_CHARS},
    step,
    tab::Tab,
};

use crate::reply::{MOST_CONTENT, fitting};

/// What the lines around one page's text take of a reply.
const CHARS_AROUND_PAGE: u32 = 600;

pub async fn extract(call: &Call, args: ExtractArgs) -> Result<String> {
    let extraction = Extraction {
        target: locator(&args.target)?,
        text: given(args.text),
        pages: args.pages,
        path: given(args.path),
    };
    extraction.check()?;
    extract::extract(&mut hold(call, args.tab_id).await?, &extraction).await
}

pub async fn read(call: &Call, args: ReadArgs) -> Result<String> {
    let urls = args.urls.unwrap_or_default();
    let room = match urls.len() as u32 {
        0 | 1 => MOST_CONTENT,
        pages => MOST_CONTENT / pages - CHARS_AROUND_PAGE,
    };
    let reading = Reading {
        target: locator(&args.target)?,
        find: given(args.find),
        format: args.format,
        offset: args.offset,
        max_chars: Some(args.max_chars.unwrap_or(USUAL_CHARS).min(room)),
    };
    if urls.is_empty() {
        return read_shown(&hold(call, args.tab_id).await?, &reading, room).await;
    }
    if given(args.target.reference).is_some() {
        return Err(Error::bad_argument("A ref belongs to one page.", "With `urls`, give `selector` or `label`."));
    }
    for url in &urls {
        call.address_to_open(url)?;
    }
    read_each(&mut hold_to_open(call, args.tab_id).await?, &urls, &reading, room).await
}

async fn read_shown(tab: &Tab<'_>, reading: &Reading, room: u32) -> Result<String> {
    let read = |most| async move {
        let (page, text) = read::read(tab, &Reading { max_chars: Some(most), ..reading.clone() }).await?;
        Ok(format!("{}\n{text}", tab.header(&page)))
    };
    fitting(reading.max_chars.unwrap_or(room), room, read).await
}

/// One page that fails does not cost the others.
async fn read_each(tab: &mut Tab<'_>, urls: &[String], reading: &Reading, room: u32) -> Result<String> {
    let (mut parts, mut errors) = (Vec::new(), Vec::new());
    for (number, url) in (1..).zip(urls) {
        let read = match step::open(tab, url).await {
            Ok(()) => read_shown(tab, reading, room).await,
            Err(error) => Err(error),
        };
        let place = format!("{number} of {}", urls.len());
        match read {
            Ok(text) => parts.push(format!("{place}: {text}")),
            Err(error) => {
                parts.push(format!("{place}: {} was not read. {error}", shorten(&one_line(url), 200)));
                let ends_call = matches!(error.code, Code::Timeout | Code::Cancelled | Code::DialogOpen);
                errors.push(error);
                if ends_call {
                    parts.push(format!("To go on, call again with the addresses from number {number} on."));
                    break;
                }
            }
        }
    }
    let text = parts.join("\n\n");
    if errors.len() == urls.len() { Err(errors.swap_remove(0).showing(text)) } else { Ok(text) }
}
