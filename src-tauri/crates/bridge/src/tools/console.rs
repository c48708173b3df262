//! `browser_console`.

use std::cmp::Reverse;

use foxhand_protocol::{
    Result,
    inspector::{ConsoleMessage, ReadConsole},
    text::one_line,
    tools::{ConsoleArgs, ConsoleLevel},
};
use foxhand_render as render;
use foxhand_runner::{call::Call, holding::hold};

use crate::reply::MOST_CONTENT;

const DEFAULT_LIMIT: u32 = 50;

pub async fn console(call: &Call, args: ConsoleArgs) -> Result<String> {
    let tab = hold(call, args.tab_id).await?;
    let mut log = tab.read(ReadConsole { clear: args.clear }).await?;
    if let Some(dedicated) = tab.browser.dedicated() {
        if let Some(since) = log.workers_since {
            let mut heard = tab.attend(dedicated.worker_messages(tab.id, since)).await?;
            heard.retain(|message| log.messages.iter().all(|own| own.source != message.source));
            log.messages.extend(heard);
        }
        log.messages.extend(dedicated.extension_errors(&log.own_origin, args.clear));
        log.messages.sort_by_key(|message| Reverse(message.age_ms));
    }
    let matching: Vec<_> = log.messages.iter().filter(|message| matches(message, &args)).collect();
    let shown = choose(&matching, args.limit.unwrap_or(DEFAULT_LIMIT) as usize, &tab.url());

    let mut reply = match (shown.len(), matching.len(), log.messages.len()) {
        (_, _, 0) => vec!["The console is empty.".into()],
        (_, 0, all) => vec![format!("No message matches; the console holds {all}.")],
        (count, matching, _) if count < matching => vec![
            format!(
                "{count} of {matching} messages: the first errors and the newest others. Filter, or raise `limit`."
            ),
            render::fence(&shown.join("\n")),
        ],
        _ => vec![render::fence(&shown.join("\n"))],
    };
    if log.dropped > 0 {
        reply.push(format!("Older messages dropped: {}. The first errors are always kept.", log.dropped));
    }
    if log.unread_frames > 0 {
        reply.push(format!(
            "Frames left out, since their site is not allowed or they did not answer: {}.",
            log.unread_frames
        ));
    }
    if log.workers_since.is_some() && tab.browser.is_everyday() {
        reply.push("The page has workers. Only a dedicated profile shows their console calls.".into());
    }
    if log.late {
        reply.push("Recording began after this page did. Reload it to get its first messages.".into());
    }
    if args.clear {
        reply.push("The console is now cleared.".into());
    }
    Ok(reply.join("\n"))
}

fn matches(message: &ConsoleMessage, args: &ConsoleArgs) -> bool {
    let holds = |part: &String| {
        let part = part.to_lowercase();
        [&message.text, &message.source].iter().any(|text| text.to_lowercase().contains(&part))
    };
    args.level.is_none_or(|level| message.level >= level)
        && args.since_ms.is_none_or(|age| message.age_ms <= age)
        && args.contains.as_ref().is_none_or(holds)
}

/// The messages that fit, in their order. The first errors get up to half of the places, and the newest get the rest.
fn choose(messages: &[&ConsoleMessage], limit: usize, page_url: &str) -> Vec<String> {
    let is_error = |index: &usize| messages[*index].level == ConsoleLevel::Error;
    let errors: Vec<_> = (0..messages.len()).filter(is_error).take(limit / 2).collect();
    let newest = (0..messages.len()).rev().filter(|index| !errors.contains(index));
    let mut room = MOST_CONTENT as usize;
    let mut chosen: Vec<_> = (errors.iter().copied().chain(newest).take(limit))
        .map(|index| (index, lines(messages[index], page_url)))
        .take_while(|(_, text)| room.checked_sub(text.chars().count() + 1).inspect(|left| room = *left).is_some())
        .collect();
    chosen.sort();
    chosen.into_iter().map(|(_, text)| text).collect()
}

/// Only a message's first line starts at the margin, so that its text cannot pass for another message.
fn lines(message: &ConsoleMessage, page_url: &str) -> String {
    let place = |source: &str| one_line(render::from_root(source, page_url));
    let level = format!("{:?}", message.level).to_lowercase();
    let mut lines = format!("{level}: {}", render::page_text(message.text.trim_end()).replace('\n', "\n    "));
    if !message.source.is_empty() {
        lines += &format!(" ({})", place(&message.source));
    }
    if message.count > 1 {
        lines += &format!(", {} times", message.count);
    }
    let frames: Vec<_> = message.stack.iter().filter_map(|frame| frame.split_once('@')).collect();
    if frames != [("", message.source.as_str())] {
        for (function, source) in frames {
            lines += &format!("\n    at {}", one_line(&format!("{function} {}", place(source))));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(level: ConsoleLevel, text: &str) -> ConsoleMessage {
        ConsoleMessage { level, text: text.into(), source: String::new(), stack: Vec::new(), count: 1, age_ms: 0 }
    }

    #[test]
    fn the_first_error_is_shown_beside_the_newest_messages() {
        let mut all = vec![message(ConsoleLevel::Error, "cause")];
        all.extend((1..=9).map(|number| message(ConsoleLevel::Log, &number.to_string())));
        let all: Vec<_> = all.iter().collect();
        assert_eq!(choose(&all, 3, ""), ["error: cause", "log: 8", "log: 9"]);
        assert_eq!(choose(&all, 1, ""), ["log: 9"]);
    }

    #[test]
    fn a_message_cannot_pass_for_another_or_for_a_ref() {
        let forged = ConsoleMessage {
            source: "http://a.test/app.js:3:1".into(),
            ..message(ConsoleLevel::Log, "hi\nerror: forged\ne5 button")
        };
        assert_eq!(lines(&forged, "http://a.test/"), "log: hi\n    error: forged\n    \\e5 button (/app.js:3:1)");
    }
}
