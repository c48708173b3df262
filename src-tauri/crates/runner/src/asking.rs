//! Puts a question to the user, and waits for the answer.

use std::time::Duration;

use foxhand_browser::Browser;
use foxhand_protocol::{
    Code, Error, Result,
    link::AskUser,
    status::{Answer, Question},
};

use crate::{call::Call, runner::Runner};

/// A question ends this long before the call does, so that the refusal can still be sent.
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);

/// Asks in the app and in Firefox, for as long as it takes. Also says where the answer was given.
pub async fn put(runner: &Runner, browser: &Browser, question: &Question) -> Result<(Answer, &'static str)> {
    let prompts = &runner.prompts;
    let in_firefox = async {
        if browser.is_headless() {
            std::future::pending::<()>().await;
        }
        // Firefox may have been holding its question back for the app's sake.
        let mut changes = runner.status_changes();
        tokio::select! {
            biased;
            _ = changes.wait_for(|()| !prompts.has_app()) => {}
            answer = browser.link.ask(AskUser { question: question.clone(), has_app: true }, None) => return answer,
        }
        browser.link.ask(AskUser { question: question.clone(), has_app: false }, None).await
    };
    let (answer, place) = tokio::select! {
        answer = prompts.ask(question.clone(), Some(browser.link.clone())) => (answer, "in the app"),
        answer = in_firefox => (answer?, "in Firefox"),
    };
    Ok((as_meant(question, answer), place))
}

/// Only a site can be blocked. To any other question, whatever is no yes is `Deny`.
fn as_meant(question: &Question, answer: Answer) -> Answer {
    match answer {
        Answer::Once | Answer::ForAWhile | Answer::Always | Answer::Private => answer,
        Answer::Block if matches!(question, Question::Site { .. }) => answer,
        Answer::Block | Answer::Deny => Answer::Deny,
    }
}

/// Whether there is a window or an app to ask in.
pub fn can_ask(call: &Call, browser: &Browser) -> bool {
    !browser.is_headless() || call.runner.prompts.has_app()
}

/// As [`put`], within a call. Silence and `Deny` are errors.
pub async fn ask(call: &Call, browser: &Browser, question: Question, subject: &str) -> Result<Answer> {
    if !can_ask(call, browser) {
        let next = match &question {
            Question::Change { site, .. } => {
                format!("Ask them to open the app, or to list {site} under change_without_asking in the settings.")
            }
            _ => "Ask them to open the app, then call again.".into(),
        };
        let message = format!(
            "Firefox has no window and the Foxhand app is closed, so the user cannot be asked about {subject}."
        );
        return Err(Error::new(Code::NeedsApproval, message, next));
    }
    let answer = call.bounded(browser.unless_frozen(Box::pin(put(&call.runner, browser, &question))));
    let Ok(answered) = tokio::time::timeout_at(call.deadline - TIME_TO_REFUSE, answer).await else {
        return Err(Error::new(
            Code::NeedsApproval,
            format!("The user did not answer in time about {subject}."),
            "Ask them to watch for Foxhand's prompt, then call again.",
        ));
    };
    let (answer, place) = answered?;
    call.amend_record(|record| record.approvals.push(for_the_log(&question, answer, place)));
    if answer == Answer::Deny {
        let message = format!("The user refused {subject}.");
        return Err(Error::new(Code::NotAllowed, message, "Do not try again unless they ask for it."));
    }
    Ok(answer)
}

fn for_the_log(question: &Question, answer: Answer, place: &str) -> String {
    let what = match question {
        Question::Pair { .. } => "the pairing".to_owned(),
        Question::Site { site, .. } => format!("the use of {site}"),
        Question::Change { site, .. } => format!("changes on {site}"),
        Question::Action { action, .. } => format!("“{action}”"),
        Question::Upload { folder, .. } => format!("an upload from {folder}"),
        Question::Task { text, .. } => format!("“{text}”"),
    };
    match answer {
        Answer::Deny | Answer::Block => format!("You refused {what}, {place}."),
        Answer::Once => format!("You allowed {what} this once, {place}."),
        Answer::ForAWhile => format!("You allowed {what} for 30 minutes, {place}."),
        Answer::Always | Answer::Private => format!("You allowed {what} for good, {place}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn block_refuses_whatever_is_not_a_site() {
        let text = String::new;
        for question in [
            Question::Action { client: text(), site: text(), action: text(), reason: text(), scene: Box::default() },
            Question::Change { client: text(), site: text(), action: text(), scene: Box::default() },
            Question::Upload { client: text(), site: text(), folder: text(), files: Vec::new() },
            Question::Task { client: text(), text: text(), scene: Box::default() },
        ] {
            assert_eq!(as_meant(&question, Answer::Block), Answer::Deny);
            assert_eq!(as_meant(&question, Answer::Once), Answer::Once);
        }
        assert_eq!(as_meant(&Question::Site { client: text(), site: text() }, Answer::Block), Answer::Block);
    }
}
