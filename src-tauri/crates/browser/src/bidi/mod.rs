//! A WebDriver BiDi connection: commands with replies, and events.

mod commands;
mod types;

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use foxhand_platform::locked;
use foxhand_protocol::{Code, Error, Result};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Message;

pub use self::{commands::*, types::*};
use crate::link::gone;

type Waiting = Arc<Mutex<HashMap<u64, oneshot::Sender<Result<Value>>>>>;

pub(crate) struct Bidi {
    outbox: mpsc::UnboundedSender<String>,
    waiting: Waiting,
    last_id: AtomicU64,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Incoming {
    Success { id: u64, result: Value },
    Error { id: u64, error: String, message: String },
    Event(Event),
}

impl Bidi {
    /// The events end when the connection does.
    pub async fn connect(address: &str) -> Result<(Self, mpsc::UnboundedReceiver<Event>)> {
        let (socket, _) =
            tokio_tungstenite::connect_async_with_config(address, None, true).await.map_err(|_| gone())?;
        let (mut sink, mut stream) = socket.split();
        let (outbox, mut outgoing) = mpsc::unbounded_channel::<String>();
        let (happened, events) = mpsc::unbounded_channel();
        let waiting = Waiting::default();
        let bidi = Self { outbox, waiting: waiting.clone(), last_id: AtomicU64::new(0) };
        tokio::spawn(async move {
            let write = async {
                while let Some(text) = outgoing.recv().await {
                    sink.send(Message::text(text)).await.ok()?;
                }
                Some(())
            };
            let read = async {
                while let Some(Ok(message)) = stream.next().await {
                    receive(message.to_text().unwrap_or_default(), &waiting, &happened);
                }
            };
            tokio::select! { _ = write => {}, () = read => {} }
            outgoing.close();
            locked(&waiting).clear();
        });
        Ok((bidi, events))
    }

    pub async fn call<C: Command>(&self, command: &C) -> Result<C::Reply> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (answered, answer) = oneshot::channel();
        {
            let mut waiting = locked(&self.waiting);
            waiting.retain(|_, caller| !caller.is_closed());
            waiting.insert(id, answered);
        }
        self.outbox
            .send(json!({ "id": id, "method": C::METHOD, "params": command }).to_string())
            .map_err(|_| gone())?;
        serde_json::from_value(answer.await.map_err(|_| gone())??).map_err(Error::internal)
    }
}

fn receive(text: &str, waiting: &Waiting, happened: &mpsc::UnboundedSender<Event>) {
    let (id, result) = match serde_json::from_str(&mend_surrogates(text)) {
        Ok(Incoming::Success { id, result }) => (id, Ok(result)),
        Ok(Incoming::Error { id, error, message }) => (id, Err(failure(&error, &message))),
        Ok(Incoming::Event(event)) => return drop(happened.send(event)),
        Err(cause) => return tracing::debug!(%cause, "skipped a BiDi message"),
    };
    if let Some(caller) = locked(waiting).remove(&id) {
        let _ = caller.send(result);
    }
}

/// Firefox escapes half an emoji, which serde_json refuses, and writes whole ones unescaped.
fn mend_surrogates(json: &str) -> String {
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some((before, escape)) = rest.split_once('\\') {
        mended.push_str(before);
        let unit = escape.strip_prefix('u').and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
        let mut characters = escape.chars();
        rest = if unit.is_some_and(|unit| char::from_u32(unit).is_none()) {
            mended.push(char::REPLACEMENT_CHARACTER);
            &escape[5..]
        } else {
            mended.push('\\');
            mended.extend(characters.next());
            characters.as_str()
        };
    }
    mended + rest
}

/// `kind` is one of the standard's error codes.
fn failure(kind: &str, message: &str) -> Error {
    let (code, next) = match kind {
        "no such frame" | "no such node" | "no such element" => (Code::PageGone, "Take a snapshot to see the page."),
        "no such alert" => (Code::NotFound, "Take a snapshot to see the page."),
        "move target out of bounds" => (Code::NotActionable, "Scroll it into view and try again."),
        "invalid argument" => (Code::BadArgument, "Correct it and call again."),
        "session not created" => {
            (Code::NoBrowser, "Close the other program that drives this Firefox, or start it anew.")
        }
        "unknown command" | "unsupported operation" => (Code::Unsupported, "A newer Firefox may be able to."),
        _ => (Code::Internal, "Try again."),
    };
    Error::new(code, format!("Firefox refused: {}.", message.trim_end_matches('.')), next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_emoji_does_not_lose_the_message() {
        let mended = mend_surrogates(r#""a\ud83d b \\ud83d \u00e9\n🙂""#);
        assert_eq!(serde_json::from_str::<String>(&mended).unwrap(), "a\u{fffd} b \\ud83d é\n🙂");
    }
}
