//! The proved connection to one extension: commands go out, replies and the extension's own requests come back.

mod handshake;
mod key;
mod port;

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    marker::PhantomData,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use foxhand_platform::locked;
use foxhand_policy::sites::site_of;
use foxhand_protocol::{
    Code, Error, Result, TabId,
    link::{Command, FromExtension, Need, ToExtension, Wish},
    page::{Control, Happening, Sent},
};
use futures_util::{SinkExt, StreamExt};
pub use handshake::{Arrival, Newcomer, PairingRequest};
pub use key::Key;
pub use port::Port;
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::{
    net::TcpStream,
    sync::{broadcast, mpsc},
};
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::{Role, WebSocketConfig},
};
use tokio_util::sync::CancellationToken;

/// Room for a full-size screenshot of a long page.
const LARGEST_MESSAGE: usize = 96 << 20;

#[derive(Clone)]
pub struct Link(Arc<Shared>);

struct Shared {
    extension_version: String,
    firefox_version: String,
    outbox: mpsc::UnboundedSender<ToExtension>,
    waiting: Mutex<HashMap<u64, mpsc::UnboundedSender<Turn<Box<RawValue>>>>>,
    last_id: AtomicU64,
    /// The blocked sites that the extension knows of.
    blocked: Mutex<Vec<String>>,
    closed_tabs: broadcast::Sender<TabId>,
    wishes: broadcast::Sender<Wish>,
    closed: CancellationToken,
    why_closed: OnceLock<Error>,
}

/// What the extension says next about a command.
pub enum Turn<Reply> {
    /// Answer it with [`Exchange::respond`].
    Request(u64, Need),
    Finished(Finished<Reply>),
}

pub struct Finished<Reply> {
    pub result: Result<Reply>,
    /// The controls that an error speaks of.
    pub controls: Vec<Control>,
    pub happenings: Vec<Happening>,
    pub sent: Sent,
}

impl Link {
    async fn open(stream: TcpStream, extension_version: String, firefox_version: String) -> Self {
        let limit = Some(LARGEST_MESSAGE);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let socket = handshake::Socket::from_raw_socket(stream, Role::Server, Some(config)).await;
        let (outbox, outgoing) = mpsc::unbounded_channel();
        let link = Self(Arc::new(Shared {
            extension_version,
            firefox_version,
            outbox,
            waiting: Mutex::default(),
            last_id: AtomicU64::new(0),
            blocked: Mutex::default(),
            closed_tabs: broadcast::channel(64).0,
            wishes: broadcast::channel(16).0,
            closed: CancellationToken::new(),
            why_closed: OnceLock::new(),
        }));
        tokio::spawn(link.clone().pump(socket, outgoing));
        link
    }

    pub fn extension_version(&self) -> &str {
        &self.0.extension_version
    }

    /// The everyday Firefox does not tell.
    pub fn firefox_version(&self) -> Option<&str> {
        Some(&*self.0.firefox_version).filter(|version| !version.is_empty())
    }

    /// Keeps these sites out of the clients' tabs from now on.
    pub fn block(&self, sites: Vec<String>) {
        let mut blocked = locked(&self.0.blocked);
        if *blocked != sites {
            blocked.clone_from(&sites);
            self.send(ToExtension::Blocked { sites });
        }
    }

    /// Sends a command. Dropping the exchange before it finishes cancels the command.
    pub fn start<C: Command>(
        &self,
        command: &C,
        tab_id: Option<TabId>,
        allowed: Option<Vec<String>>,
        holds_forms: bool,
    ) -> Exchange<C> {
        let id = self.0.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (sender, turns) = mpsc::unbounded_channel();
        locked(&self.0.waiting).insert(id, sender);
        let params = serde_json::to_value(command).unwrap_or_default();
        self.send(ToExtension::Command { id, name: C::NAME.into(), params, tab_id, allowed, holds_forms });
        Exchange { link: self.clone(), id, turns, postponed: VecDeque::new(), command: PhantomData }
    }

    /// Runs a command that concerns the browser rather than a page.
    pub async fn ask<C: Command>(&self, command: C, tab_id: Option<TabId>) -> Result<C::Reply> {
        match self.start(&command, tab_id, None, false).next().await? {
            Turn::Finished(finished) => finished.result,
            Turn::Request(..) => Err(Error::internal(format_args!("{} made a request", C::NAME))),
        }
    }

    pub fn closed_tabs(&self) -> broadcast::Receiver<TabId> {
        self.0.closed_tabs.subscribe()
    }

    pub fn wishes(&self) -> broadcast::Receiver<Wish> {
        self.0.wishes.subscribe()
    }

    pub fn tell_rules(&self, rules: BTreeMap<String, String>) {
        self.send(ToExtension::Rules { rules });
    }

    pub fn was_switched_off(&self) -> bool {
        self.why_closed() == Some(&switched_off())
    }

    /// Fails every command under way, and every later one, with the first reason given.
    pub fn close(&self, why: Error) {
        self.0.why_closed.get_or_init(|| why);
        self.0.closed.cancel();
    }

    pub fn why_closed(&self) -> Option<&Error> {
        self.0.why_closed.get()
    }

    pub async fn closed(&self) -> Error {
        self.0.closed.cancelled().await;
        self.why_closed().cloned().unwrap_or_else(gone)
    }

    fn send(&self, message: ToExtension) {
        // A closed link is reported by whoever waits for the answer.
        let _ = self.0.outbox.send(message);
    }

    async fn pump(self, socket: handshake::Socket, mut outgoing: mpsc::UnboundedReceiver<ToExtension>) {
        let (mut sink, mut stream) = socket.split();
        let write = async {
            while let Some(message) = outgoing.recv().await {
                sink.send(Message::text(serde_json::to_string(&message).ok()?)).await.ok()?;
            }
            Some(())
        };
        let read = async {
            while let Some(Ok(message)) = stream.next().await {
                if let Message::Text(text) = message
                    && let Err(cause) = self.receive(&text)
                {
                    tracing::warn!(column = cause.column(), "the extension sent a malformed message");
                    return self.close(Error::internal("the extension sent a malformed message"));
                }
            }
        };
        tokio::select! {
            _ = write => {}
            () = read => {}
            () = self.0.closed.cancelled() => {}
        }
        self.close(gone());
    }

    fn receive(&self, text: &str) -> serde_json::Result<()> {
        /// `FromExtension::Done`, read without building a tree of a reply that may be megabytes long.
        #[derive(Deserialize)]
        struct Done {
            id: u64,
            reply: Box<RawValue>,
            happenings: Vec<Happening>,
            sent: Sent,
        }
        let finished =
            |result, controls, happenings, sent| Turn::Finished(Finished { result, controls, happenings, sent });
        let (id, turn) = match serde_json::from_str::<Done>(text) {
            Ok(done) => (done.id, finished(Ok(done.reply), Vec::new(), done.happenings, done.sent)),
            Err(not_done) => match serde_json::from_str(text)? {
                FromExtension::Done { .. } => return Err(not_done),
                FromExtension::Failed { id, error, controls, happenings, sent } => {
                    (id, finished(Err(error), controls, happenings, sent))
                }
                FromExtension::Request { id, request, need } => (id, Turn::Request(request, need)),
                FromExtension::WhichSite { host } => {
                    let site = site_of(&format!("http://{host}")).unwrap_or_else(|| host.clone());
                    self.send(ToExtension::Site { host, site });
                    return Ok(());
                }
                FromExtension::TabClosed { tab_id } => {
                    let _ = self.0.closed_tabs.send(tab_id);
                    return Ok(());
                }
                FromExtension::User { wish } => {
                    let _ = self.0.wishes.send(wish);
                    return Ok(());
                }
                FromExtension::SwitchedOff => {
                    self.close(switched_off());
                    return Ok(());
                }
            },
        };
        let mut waiting = locked(&self.0.waiting);
        match (waiting.get(&id), turn) {
            (Some(exchange), turn @ Turn::Request(..)) => drop(exchange.send(turn)),
            (Some(_), finished) => drop(waiting.remove(&id).and_then(|exchange| exchange.send(finished).ok())),
            (None, Turn::Request(request, _)) => self.send(ToExtension::Response { request, error: Some(abandoned()) }),
            (None, Turn::Finished(_)) => {}
        }
        Ok(())
    }
}

/// One command under way.
pub struct Exchange<C> {
    link: Link,
    id: u64,
    turns: mpsc::UnboundedReceiver<Turn<Box<RawValue>>>,
    postponed: VecDeque<(u64, Need)>,
    command: PhantomData<fn() -> C>,
}

impl<C: Command> Exchange<C> {
    /// Fails when the link closes.
    pub async fn next(&mut self) -> Result<Turn<C::Reply>> {
        match self.postponed.pop_front() {
            Some((request, need)) => Ok(Turn::Request(request, need)),
            None => self.receive().await,
        }
    }

    async fn receive(&mut self) -> Result<Turn<C::Reply>> {
        let turn = tokio::select! {
            biased;
            Some(turn) = self.turns.recv() => turn,
            why = self.link.closed() => return Err(why),
        };
        Ok(match turn {
            Turn::Request(request, need) => Turn::Request(request, need),
            Turn::Finished(Finished { result, controls, happenings, sent }) => {
                let misfit = |cause| Error::internal(format_args!("the reply to {} does not fit ({cause})", C::NAME));
                let result = result.and_then(|reply| serde_json::from_str(reply.get()).map_err(misfit));
                Turn::Finished(Finished { result, controls, happenings, sent })
            }
        })
    }

    /// Waits for the end of a command while one of its requests is being served. Further requests wait their turn.
    pub async fn finished_early(&mut self) -> Result<Finished<C::Reply>> {
        loop {
            match self.receive().await? {
                Turn::Finished(finished) => return Ok(finished),
                Turn::Request(request, need) => self.postponed.push_back((request, need)),
            }
        }
    }

    pub fn respond(&self, request: u64, outcome: Result<()>) {
        self.link.send(ToExtension::Response { request, error: outcome.err() });
    }
}

impl<C> Drop for Exchange<C> {
    fn drop(&mut self) {
        if locked(&self.link.0.waiting).remove(&self.id).is_some() {
            self.link.send(ToExtension::Cancel { id: self.id });
        }
    }
}

pub(crate) fn gone() -> Error {
    Error::new(
        Code::NoBrowser,
        "Firefox closed or crashed.",
        "Call again to start it anew; an action that was under way may or may not have happened.",
    )
}

fn switched_off() -> Error {
    Error::new(Code::Cancelled, "The user switched Foxhand off in Firefox.", "Ask the user before going on.")
}

fn abandoned() -> Error {
    Error::new(Code::Cancelled, "The call has ended.", "Call again.")
}
