//! One connection on the control socket: its requests, and the events that it follows.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
};

use foxhand_control::{Incoming, Reader, Writer};
use foxhand_protocol::{
    Result,
    control::{CallContext, Event, FromBridge, Reply, Request, Response, Role, ToBridge},
};
use foxhand_runner::{call::Caller, choice, client::Client, prompts::AttachedApp, routines, runner::Runner};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::sync::{broadcast::error::RecvError, mpsc};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use crate::dispatch;

/// Messages that may wait for a client that reads slowly. Past that, it misses events and steps, but no response.
const BACKLOG: usize = 256;

struct Connection {
    runner: Arc<Runner>,
    client: Arc<Client>,
    outbox: mpsc::Sender<FromBridge>,
}

pub async fn serve(runner: Arc<Runner>, incoming: Incoming) {
    let (hello, reader, writer) = match incoming.greet().await {
        Ok(greeted) => greeted,
        Err(error) => return tracing::debug!(%error, "refused a connection"),
    };
    let (outbox, outgoing) = mpsc::channel(BACKLOG);
    let client = runner.clients.join(&hello);
    runner.status_changed();
    let connection = Connection { runner: runner.clone(), client: client.clone(), outbox };
    tokio::join!(connection.listen(reader), write(writer, outgoing));
    runner.clients.part(&client).await;
    runner.status_changed();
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
        let ended = self.runner.shutdown.child_token();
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
                    Ok(Some(ToBridge::Cancel { id })) => {
                        if let Some(cancel) = cancels.get(&id) {
                            cancel.cancel();
                        }
                    }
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
        let runner = &self.runner;
        match request {
            Request::Call { tool, arguments, context } => {
                return Ok(Response::Reply(dispatch::call(self.caller(id, *context, cancel), tool, arguments).await));
            }
            Request::Status | Request::Subscribe => {
                runner.reload().await;
                return Ok(Response::Status(runner.status()));
            }
            Request::StartFirefox { context } => dispatch::start_firefox(self.caller(id, *context, cancel)).await?,
            Request::OpenForSigningIn { context } => {
                choice::open_for_signing_in(&dispatch::unrecorded(self.caller(id, *context, cancel))?).await?;
            }
            Request::Record { wanted, context } => {
                let text = routines::record(&dispatch::unrecorded(self.caller(id, *context, cancel))?, wanted).await?;
                return Ok(Response::Reply(Reply { text, ..Reply::default() }));
            }
            Request::StopRecording => routines::stop_recording(runner).await,
            Request::StopFirefox => runner.profiles.stop_all().await,
            Request::StopCalls { only } => runner.journal.stop(only),
            Request::Answer { prompt, answer } => runner.prompts.answer(prompt, answer)?,
            Request::ShowTab { prompt } => runner.show_tab(prompt).await?,
            Request::RevokePairing { id } => runner.everyday.revoke(&id)?,
            Request::Reload => runner.reload().await,
            Request::Stay => {
                runner.on_demand.store(false, Ordering::Relaxed);
                runner.status_changed();
            }
            Request::Shutdown => {
                runner.shutdown.cancel();
                runner.profiles.stop_all().await;
            }
        }
        Ok(Response::Done)
    }

    fn caller(&self, id: u64, context: CallContext, cancel: CancellationToken) -> Caller {
        let outbox = self.outbox.clone();
        let progress = Box::new(move |step| drop(outbox.try_send(FromBridge::Progress { id, step })));
        Caller { runner: self.runner.clone(), client: self.client.clone(), context, cancel, progress }
    }

    fn subscribe(&self) -> (AbortOnDropHandle<()>, Option<AttachedApp>) {
        let (runner, outbox) = (self.runner.clone(), self.outbox.clone());
        let (mut changes, mut events) = (runner.status_changes(), runner.journal.events());
        let forward = async move {
            loop {
                let event = tokio::select! {
                    biased;
                    event = events.recv() => match event {
                        Ok(event) => event,
                        Err(RecvError::Lagged(_)) => continue,
                        Err(RecvError::Closed) => return,
                    },
                    _ = changes.changed() => Event::Status { status: runner.status() },
                };
                if outbox.send(FromBridge::Event { event }).await.is_err() {
                    return;
                }
            }
        };
        let app = (self.client.role == Role::App).then(|| self.runner.prompts.attach_app());
        (AbortOnDropHandle::new(tokio::spawn(forward)), app)
    }
}
