//! `browser_screenshot`.

mod compare;
mod video;

use std::path::PathBuf;

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_platform::paths::save_new;
use foxhand_protocol::{
    Error, Result,
    page::{Line, Mark, Node, Start, TakeOutline, TakeScreenshot},
    text::given,
    tools::ScreenshotArgs,
};
use foxhand_runner::{
    call::Call,
    files::destination::Destination,
    holding::hold,
    locate::{locator, scope},
    tab::Tab,
};

use crate::reply::Output;

pub async fn take(call: &Call, args: ScreenshotArgs) -> Result<Output> {
    if let Some(action) = args.video {
        return video::record(call, action, args.tab_id, given(args.path)).await.map(Output::from);
    }
    let path = given(args.path).map(|typed| png_path(call, &typed)).transpose()?;
    let earlier =
        given(args.compare_to).map(|typed| compare::load(&call.path_rules()?.for_upload(&typed)?)).transpose()?;
    let tab = hold(call, args.tab_id).await?;
    let node = scope(&tab, locator(&args.target)?).await?;
    let marks = if args.marks { marks(&tab, node, args.full_page).await? } else { Vec::new() };
    let shot = tab
        .read(TakeScreenshot { node, full_page: args.full_page, marks, full_size: path.is_some() || earlier.is_some() })
        .await?;
    let header = tab.header(&shot.page);
    let size =
        format!("{}x{} px, at a scale of {:.3} picture pixels for each CSS pixel", shot.width, shot.height, shot.scale);
    if path.is_none() && earlier.is_none() {
        return Ok(Output::Picture(format!("{header}\nThe picture is {size}."), shot.image));
    }
    let (mut reply, png) = (header, BASE64_STANDARD.decode(shot.image.base64).map_err(Error::internal)?);
    if let Some(path) = path {
        reply += &format!("\nSaved {}: {size}.", save_new(&path, &png)?.display());
    }
    let Some(earlier) = earlier else { return Ok(reply.into()) };
    let comparing = tokio::task::spawn_blocking(move || compare::compare(&earlier, &png));
    Ok(match comparing.await.map_err(Error::internal)?? {
        (verdict, Some(picture)) => Output::Picture(format!("{reply}\n{verdict}"), picture),
        (verdict, None) => format!("{reply}\n{verdict}").into(),
    })
}

fn png_path(call: &Call, typed: &str) -> Result<PathBuf> {
    let rules = call.path_rules()?;
    let mut file = Destination::new(&rules, typed)?.path("screenshot.png");
    // The "2" of `home-v1.2` is part of the name.
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match ending.as_str() {
        "png" => {}
        "jpg" | "jpeg" | "webp" | "gif" => _ = file.set_extension("png"),
        _ => _ = file.add_extension("png"),
    }
    rules.for_write(&file.to_string_lossy())
}

async fn marks(tab: &Tab<'_>, scope: Option<Node>, full_page: bool) -> Result<Vec<Mark>> {
    let start = if full_page { Start::Offset { offset: 0 } } else { Start::Reader };
    let outline =
        tab.read(TakeOutline { scope, start, limit: 1000, max_chars: 200_000, long_page_chars: None }).await?;
    let mark = |line: &Line| match line {
        Line::Control { control, .. } => Some(Mark { node: control.node, label: tab.reference(control.node) }),
        _ => None,
    };
    Ok(outline.lines.iter().filter_map(mark).collect())
}
