//! Answers an alert, a confirmation or a prompt.

use foxhand_protocol::{
    Code, Error, Result,
    page::{Sent, SetDialogAnswer},
    step::DialogAnswer,
};

use crate::{gate::Gate, tab::Tab};

/// Returns whether the page has had the answer, and what was done.
pub async fn answer(tab: &Tab<'_>, gate: &mut Gate<'_>, answer: DialogAnswer) -> Result<(Sent, String)> {
    let Some(dedicated) = tab.browser.dedicated() else {
        return Ok((Sent::No, prepare_retry(tab, gate, answer).await?));
    };
    let dialog = dedicated.dialog(tab.id).ok_or_else(no_dialog)?;
    let approved = gate.pass_answer(&dialog, answer).await?;
    let SetDialogAnswer { accept, text, .. } = approved.input();
    let text = text.as_deref().filter(|_| dialog.kind == "prompt");
    tab.call.bounded(dedicated.answer_dialog(tab.id, *accept, text)).await?;
    Ok((Sent::Yes, format!("{} the {} dialog.", if *accept { "Accepted" } else { "Dismissed" }, dialog.kind)))
}

/// An extension cannot hold a dialog open, so the everyday profile dismissed it. The answer is for its next showing.
async fn prepare_retry(tab: &Tab<'_>, gate: &mut Gate<'_>, answer: DialogAnswer) -> Result<String> {
    let dismissed = tab.call.client.state().workspace(tab.browser.id).dismissed.clone();
    let (_, _, dialog) = dismissed.filter(|(id, url, _)| (*id, url) == (tab.id, &tab.url())).ok_or_else(no_dialog)?;
    if !answer.accept {
        return Ok("The dialog was dismissed already.".into());
    }
    let approved = gate.pass_answer(&dialog, answer).await?;
    tab.perform(&approved, gate, None).await.1?;
    Ok("Repeat the action that raised the dialog; this time it will be accepted.".into())
}

fn no_dialog() -> Error {
    Error::new(
        Code::NotFound,
        "This tab has no dialog to answer.",
        "For one that the page draws itself, use browser_act.",
    )
}
