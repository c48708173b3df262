//! `browser_dialog`.

use foxhand_pilot::sensitive_dialog;
use foxhand_protocol::{
    Code, Error, Result,
    page::SetDialogAnswer,
    text::{quote, shorten},
    tools::DialogArgs,
};

use super::{outcome::or_dialog, reading};
use crate::{call::Call, visit::Visit};

pub async fn answer(call: &Call, args: DialogArgs) -> Result<String> {
    let visit = call.visit(args.tab_id).await?;
    let Some(dedicated) = visit.browser.dedicated() else { return prepare_retry(&visit, args).await };
    let dialog = dedicated.dialog(visit.tab()).ok_or_else(no_dialog)?;
    let text = args.text.as_deref().filter(|_| dialog.kind == "prompt");
    call.bounded(dedicated.answer_dialog(visit.tab(), args.accept, text)).await?;
    let verb = if args.accept { "Accepted" } else { "Dismissed" };
    Ok(format!("{verb} the {} dialog.\n{}", dialog.kind, or_dialog(reading::page(&visit).await)?))
}

/// An extension cannot hold a dialog open, so the everyday profile dismissed it. The answer is for its next showing.
async fn prepare_retry(visit: &Visit<'_>, args: DialogArgs) -> Result<String> {
    let dismissed = visit.call.client.state().seat(visit.browser.id).dismissed.clone();
    let (_, _, dialog) =
        dismissed.filter(|(tab, url, _)| (*tab, url) == (visit.tab(), &visit.url())).ok_or_else(no_dialog)?;
    if !args.accept {
        return Ok("The dialog was dismissed already.".into());
    }
    if let Some(sensitive) = sensitive_dialog(&dialog.message) {
        let action = format!("accept the dialog {}", quote(&shorten(&dialog.message, 200)));
        visit.gate().approve(&visit.url(), action, sensitive.to_string()).await?;
    }
    visit.run(SetDialogAnswer { message: dialog.message, accept: true, text: args.text }).await?;
    Ok("Repeat the action that raised the dialog; this time it will be accepted.".into())
}

fn no_dialog() -> Error {
    Error::new(
        Code::NotFound,
        "This tab has no dialog to answer.",
        "For one that the page draws itself, use browser_act.",
    )
}
