//! The loopback port that extensions connect to.

use std::{
    collections::HashMap,
    net::Ipv4Addr,
    sync::{Arc, Mutex},
    time::Duration,
};

use foxhand_platform::locked;
use foxhand_protocol::{Error, Result};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Semaphore, mpsc, oneshot},
};
use tokio_tungstenite::tungstenite::{
    handshake::server::{Callback, ErrorResponse, Request, Response},
    http::StatusCode,
    protocol::WebSocketConfig,
};
use tokio_util::task::AbortOnDropHandle;

use super::{Arrival, Key, Newcomer, handshake::introduce};

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const HANDSHAKE_BYTES: usize = 4096;
const HANDSHAKES_AT_ONCE: usize = 64;

pub struct Port {
    pub number: u16,
    keys: Arc<Mutex<Keys>>,
    _listening: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Keys {
    paired: Vec<Key>,
    /// Dedicated profiles that are starting, by key id. Each key opens one connection.
    expected: HashMap<String, (Key, oneshot::Sender<Newcomer>)>,
}

impl Keys {
    fn find(&self, id: &str) -> Option<Key> {
        self.expected.get(id).map(|(key, _)| key).or(self.paired.iter().find(|key| key.id == id)).cloned()
    }
}

impl Port {
    /// Listens on `wanted`, or on any free port if that is taken. The receiver gets all but dedicated profiles.
    pub async fn open(wanted: u16, paired: Vec<Key>) -> Result<(Self, mpsc::Receiver<Arrival>)> {
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)).await {
            Ok(listener) => listener,
            Err(_) => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(Error::internal)?,
        };
        let number = listener.local_addr().map_err(Error::internal)?.port();
        let keys = Arc::new(Mutex::new(Keys { paired, ..Keys::default() }));
        let (arrived, arrivals) = mpsc::channel(8);
        let listening = tokio::spawn(listen(listener, number, keys.clone(), arrived));
        Ok((Self { number, keys, _listening: AbortOnDropHandle::new(listening) }, arrivals))
    }

    pub fn set_paired(&self, paired: Vec<Key>) {
        locked(&self.keys).paired = paired;
    }

    pub(crate) fn expect(&self, key: Key) -> oneshot::Receiver<Newcomer> {
        let (arrived, arrival) = oneshot::channel();
        let expected = &mut locked(&self.keys).expected;
        expected.retain(|_, (_, waiting)| !waiting.is_closed());
        expected.insert(key.id.clone(), (key, arrived));
        arrival
    }
}

async fn listen(listener: TcpListener, port: u16, keys: Arc<Mutex<Keys>>, arrived: mpsc::Sender<Arrival>) {
    let places = Arc::new(Semaphore::new(HANDSHAKES_AT_ONCE));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely: do not spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (keys, arrived) = (keys.clone(), arrived.clone());
        tokio::spawn(async move {
            let arrival = tokio::time::timeout(HANDSHAKE_TIME, greet(stream, port, &keys)).await;
            drop(place);
            if let Ok(Some(arrival)) = arrival {
                route(arrival, &keys, &arrived);
            }
        });
    }
}

async fn greet(stream: TcpStream, port: u16, keys: &Mutex<Keys>) -> Option<Arrival> {
    stream.set_nodelay(true).ok()?;
    let small = WebSocketConfig::default()
        .read_buffer_size(HANDSHAKE_BYTES)
        .max_message_size(Some(HANDSHAKE_BYTES))
        .max_frame_size(Some(HANDSHAKE_BYTES));
    let socket = tokio_tungstenite::accept_hdr_async_with_config(stream, OnlyExtensions { port }, Some(small)).await;
    introduce(socket.ok()?, port, |id| locked(keys).find(id)).await
}

fn route(arrival: Arrival, keys: &Mutex<Keys>, arrived: &mpsc::Sender<Arrival>) {
    let launch = match &arrival {
        Arrival::Proved(newcomer) => locked(keys).expected.remove(&newcomer.key_id),
        _ => None,
    };
    match (launch, arrival) {
        (Some((_, launch)), Arrival::Proved(newcomer)) => drop(launch.send(newcomer)),
        (_, arrival) => drop(arrived.try_send(arrival)),
    }
}

/// Keeps web pages out, also those whose own host name resolves to this machine.
struct OnlyExtensions {
    port: u16,
}

impl Callback for OnlyExtensions {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        if header("host") == format!("127.0.0.1:{}", self.port) && header("origin").starts_with("moz-extension://") {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}
