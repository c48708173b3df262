//! One connection to the bridge, shared by any number of requests at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use foxhand_platform::{Home, files, locked};
use foxhand_protocol::control::{Event, FromBridge, Hello, Request, Response, Role, ToBridge, VERSION};
use foxhand_protocol::goal::StepReport;
use foxhand_protocol::status::Status;
use foxhand_protocol::{Code, Error, Result};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::frames::{self, Reader, Writer};
use crate::transport;

const GREETING_PATIENCE: Duration = Duration::from_secs(5);
/// A little over the longest deadline that the bridge keeps itself, but for routines and recordings.
const ANSWER_PATIENCE: Duration = Duration::from_secs(55);

/// Ends when the connection does.
pub type Events = mpsc::UnboundedReceiver<Event>;

enum Update {
    Step(StepReport),
    Answer(Result<Response>),
}

#[derive(Default)]
struct Table {
    closed: bool,
    last_id: u64,
    waiting: HashMap<u64, mpsc::UnboundedSender<Update>>,
    subscriber: Option<mpsc::UnboundedSender<Event>>,
}

/// Closes when its last clone is dropped.
#[derive(Clone)]
pub struct Connection {
    pid: u32,
    role: Role,
    table: Arc<Mutex<Table>>,
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    _traffic: Arc<AbortOnDropHandle<()>>,
}

pub(crate) fn hello(role: Role, name: &str) -> Hello {
    Hello { version: VERSION, role, name: name.into(), resume: None }
}

impl Connection {
    /// `None` if no bridge runs. Starts none.
    pub async fn open(home: &Home, role: Role, name: &str) -> Result<Option<Self>> {
        Self::greet(home, &hello(role, name)).await
    }

    pub(crate) async fn greet(home: &Home, hello: &Hello) -> Result<Option<Self>> {
        use std::io::ErrorKind::{ConnectionRefused, ConnectionReset, NotFound};
        if !home.root().exists() {
            return Ok(None);
        }
        let path = home.socket_path()?;
        let greeting = async {
            let (mut reader, mut writer) = match transport::connect(&path).await {
                Ok(stream) => frames::split(stream),
                Err(cause) if matches!(cause.kind(), NotFound | ConnectionRefused | ConnectionReset) => {
                    return Ok(None);
                }
                Err(cause) => return Err(files::failure("connect to", &path, &cause)),
            };
            // If this fails, the bridge is on its way out, and the read says so.
            let _ = writer.send(&ToBridge::Hello(hello.clone())).await;
            match reader.receive().await? {
                Some(FromBridge::Welcome { version, pid }) if version == hello.version => {
                    Ok(Some(Self::run(pid, hello.role, reader, writer)))
                }
                Some(FromBridge::Welcome { version, pid }) => Err(mismatch(version > hello.version, pid)),
                Some(_) => Err(frames::malformed()),
                None => Ok(None),
            }
        };
        timeout(GREETING_PATIENCE, greeting).await.unwrap_or_else(|_| Err(silent()))
    }

    fn run(pid: u32, role: Role, reader: Reader<FromBridge>, mut writer: Writer<ToBridge>) -> Self {
        let table = Arc::new(Mutex::new(Table::default()));
        let (outgoing, mut queue) = mpsc::unbounded_channel::<Vec<u8>>();
        let routes = table.clone();
        let traffic = tokio::spawn(async move {
            let writing = async {
                while let Some(frame) = queue.recv().await {
                    // Reading goes on, since answers may still be on their way.
                    let _ = writer.send_encoded(&frame).await;
                }
            };
            tokio::select! {
                () = route(reader, &routes) => {}
                () = writing => {}
            }
            *locked(&routes) = Table { closed: true, ..Table::default() };
        });
        Self { pid, role, table, outgoing, _traffic: Arc::new(AbortOnDropHandle::new(traffic)) }
    }

    /// The bridge's process id.
    pub fn pid(&self) -> u32 {
        self.pid
    }

    pub(crate) fn is_closed(&self) -> bool {
        locked(&self.table).closed
    }

    /// Dropping the future cancels the request.
    pub async fn request(&self, request: Request) -> Result<Response> {
        self.request_with_steps(request, |_| {}).await
    }

    pub(crate) async fn request_with_steps(
        &self,
        request: Request,
        mut on_step: impl FnMut(StepReport),
    ) -> Result<Response> {
        let patience = patience(self.role, &request);
        let (sender, mut updates) = mpsc::unbounded_channel();
        let id = {
            let mut table = locked(&self.table);
            if table.closed {
                return Err(frames::closed());
            }
            table.last_id += 1;
            let id = table.last_id;
            table.waiting.insert(id, sender);
            id
        };
        let _cancel = CancelUnanswered { connection: self, id };
        self.send(&ToBridge::Request { id, request })?;
        let answer = async {
            loop {
                match updates.recv().await.ok_or_else(frames::closed)? {
                    Update::Step(step) => on_step(step),
                    Update::Answer(answer) => return answer,
                }
            }
        };
        timeout(patience, answer).await.unwrap_or_else(|_| Err(silent()))
    }

    pub async fn status(&self) -> Result<Status> {
        self.request_status(Request::Status).await
    }

    /// The status now, and everything that happens from now on.
    pub async fn subscribe(&self) -> Result<(Status, Events)> {
        let (sender, events) = mpsc::unbounded_channel();
        locked(&self.table).subscriber = Some(sender);
        Ok((self.request_status(Request::Subscribe).await?, events))
    }

    async fn request_status(&self, request: Request) -> Result<Status> {
        match self.request(request).await? {
            Response::Status(status) => Ok(status),
            _ => Err(frames::malformed()),
        }
    }

    fn send(&self, message: &ToBridge) -> Result<()> {
        self.outgoing.send(frames::encode(message)?).map_err(|_| frames::closed())
    }
}

/// A recording lasts as long as the user likes, and a routine may wait hours for a yes. Only an MCP client is told
/// meanwhile that its routine is still running.
pub(crate) fn patience(role: Role, request: &Request) -> Duration {
    match request {
        Request::Record { .. } => Duration::MAX,
        Request::Call { tool, .. } if tool == "browser_routine" && role != Role::Mcp => Duration::MAX,
        _ => ANSWER_PATIENCE,
    }
}

struct CancelUnanswered<'a> {
    connection: &'a Connection,
    id: u64,
}

impl Drop for CancelUnanswered<'_> {
    fn drop(&mut self) {
        if locked(&self.connection.table).waiting.remove(&self.id).is_some() {
            let _ = self.connection.send(&ToBridge::Cancel { id: self.id });
        }
    }
}

async fn route(mut reader: Reader<FromBridge>, table: &Mutex<Table>) {
    while let Ok(Some(message)) = reader.receive().await.inspect_err(|error| tracing::warn!(%error)) {
        let mut table = locked(table);
        match message {
            FromBridge::Response { id, result } => {
                _ = table.waiting.remove(&id).map(|to| to.send(Update::Answer(result)).is_ok())
            }
            FromBridge::Progress { id, step } => {
                _ = table.waiting.get(&id).map(|to| to.send(Update::Step(step)).is_ok())
            }
            FromBridge::Event { event } => _ = table.subscriber.as_ref().map(|to| to.send(event).is_ok()),
            FromBridge::Welcome { .. } => return,
        }
    }
}

fn mismatch(bridge_is_newer: bool, pid: u32) -> Error {
    let (age, next) = if bridge_is_newer {
        ("a newer", "Restart this program, or update it.")
    } else {
        ("an older", "Run `foxhand bridge stop`, then `foxhand bridge start`.")
    };
    Error::new(Code::Outdated, format!("The running bridge (process {pid}) is from {age} Foxhand."), next)
}

fn silent() -> Error {
    Error::new(Code::Timeout, "The bridge does not answer.", "Run `foxhand bridge stop`, then `foxhand bridge start`.")
}
