//! One connection on the control socket: its requests, and the events that it follows.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
};

use foxhand_control::{Incoming, Reader, Writer};
use foxhand_protocol::{
    Result,
    control::{CallContext, Event, FromBridge, Request, Response, Role, ToBridge},
};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::sync::{broadcast::error::RecvError, mpsc};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use crate::{bridge::Bridge, call::Caller, client::Client, everyday};

/// Messages that may wait for a client that reads slowly. Past that, it misses events and steps, but no response.
const BACKLOG: usize = 256;

struct Connection {
    bridge: Arc<Bridge>,
    client: Arc<Client>,
    role: Role,
    outbox: mpsc::Sender<FromBridge>,
}

pub async fn serve(bridge: Arc<Bridge>, incoming: Incoming) {
    let (hello, reader, writer) = match incoming.greet().await {
        Ok(greeted) => greeted,
        Err(error) => return tracing::debug!(%error, "refused a connection"),
    };
    let (outbox, outgoing) = mpsc::channel(BACKLOG);
    let client = bridge.clients.join(&hello);
    bridge.status_changed();
    let connection = Connection { bridge: bridge.clone(), client: client.clone(), role: hello.role, outbox };
    tokio::join!(connection.listen(reader), write(writer, outgoing));
    bridge.clients.part(&client, hello.role).await;
    bridge.status_changed();
}

async fn write(mut writer: Writer<FromBridge>, mut outgoing: mpsc::Receiver<FromBridge>) {
    while let Some(message) = outgoing.recv().await {
        if let Err(error) = writer.send(&message).await {
            let FromBridge::Response { id, .. } = message else { return };
            // A response that was too large leaves the connection usable, and its caller waiting.
            if writer.send(&FromBridge::Response { id, result: Err(error) }).await.is_err() {
                return;
            }
        }
    }
}

impl Connection {
    async fn listen(self, mut reader: Reader<ToBridge>) {
        let ended = self.bridge.shutdown.child_token();
        let mut cancels = HashMap::new();
        // One task polls them in the order they came, so they queue for a tab in that order too.
        let mut requests = FuturesUnordered::new();
        let mut subscription = None;
        loop {
            tokio::select! {
                Some(id) = requests.next() => drop(cancels.remove(&id)),
                () = ended.cancelled() => break,
                message = reader.receive() => match message {
                    Ok(Some(ToBridge::Request { id, request })) => {
                        if request == Request::Subscribe {
                            subscription.get_or_insert_with(|| self.subscribe());
                        }
                        let cancel = ended.child_token();
                        cancels.insert(id, cancel.clone());
                        requests.push(self.respond(id, request, cancel));
                    }
                    Ok(Some(ToBridge::Cancel { id })) => cancels.get(&id).into_iter().for_each(CancellationToken::cancel),
                    Ok(Some(ToBridge::Hello(_)) | None) | Err(_) => break,
                },
            }
        }
        // Cancelled calls still close their records.
        ended.cancel();
        drop(subscription);
        while requests.next().await.is_some() {}
    }

    async fn respond(&self, id: u64, request: Request, cancel: CancellationToken) -> u64 {
        let result = self.carry_out(id, request, cancel).await;
        // It fails only when the client is gone.
        let _ = self.outbox.send(FromBridge::Response { id, result }).await;
        id
    }

    async fn carry_out(&self, id: u64, request: Request, cancel: CancellationToken) -> Result<Response> {
        let bridge = &self.bridge;
        match request {
            Request::Call { tool, arguments, context } => {
                return Ok(Response::Reply(self.caller(id, *context, cancel).call(&tool, arguments).await));
            }
            Request::Status | Request::Subscribe => {
                bridge.reload().await;
                return Ok(Response::Status(bridge.status()));
            }
            Request::StartFirefox { context } => {
                self.caller(id, *context, cancel).unrecorded()?.start_firefox().await?
            }
            Request::StopFirefox => bridge.profiles.stop_all().await,
            Request::StopCalls { only } => bridge.journal.stop(only),
            Request::Answer { prompt, answer } => bridge.prompts.answer(prompt, answer)?,
            Request::RevokePairing { id } => everyday::revoke(bridge, &id)?,
            Request::Reload => bridge.reload().await,
            Request::Stay => {
                bridge.on_demand.store(false, Ordering::Relaxed);
                bridge.status_changed();
            }
            Request::Shutdown => {
                bridge.shutdown.cancel();
                bridge.profiles.stop_all().await;
            }
        }
        Ok(Response::Done)
    }

    fn caller(&self, id: u64, context: CallContext, cancel: CancellationToken) -> Caller {
        let outbox = self.outbox.clone();
        let progress = Box::new(move |step| drop(outbox.try_send(FromBridge::Progress { id, step })));
        Caller { bridge: self.bridge.clone(), client: self.client.clone(), context, cancel, progress }
    }

    fn subscribe(&self) -> (AbortOnDropHandle<()>, Option<AttachedApp>) {
        let (bridge, outbox) = (self.bridge.clone(), self.outbox.clone());
        let (mut changes, mut events) = (bridge.status_changes(), bridge.journal.events());
        let forward = async move {
            loop {
                let event = tokio::select! {
                    biased;
                    event = events.recv() => match event {
                        Ok(event) => event,
                        Err(RecvError::Lagged(_)) => continue,
                        Err(RecvError::Closed) => return,
                    },
                    _ = changes.changed() => Event::Status { status: bridge.status() },
                };
                if outbox.send(FromBridge::Event { event }).await.is_err() {
                    return;
                }
            }
        };
        let app = (self.role == Role::App).then(|| AttachedApp::new(self.bridge.clone()));
        (AbortOnDropHandle::new(tokio::spawn(forward)), app)
    }
}

/// Counts as an app for as long as it lives.
struct AttachedApp(Arc<Bridge>);

impl AttachedApp {
    fn new(bridge: Arc<Bridge>) -> Self {
        bridge.apps.fetch_add(1, Ordering::Relaxed);
        bridge.status_changed();
        Self(bridge)
    }
}

impl Drop for AttachedApp {
    fn drop(&mut self) {
        self.0.apps.fetch_sub(1, Ordering::Relaxed);
        self.0.status_changed();
    }
}
