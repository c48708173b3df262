//! The bridge's end.

use std::time::Duration;

use foxhand_platform::process::ProcessRecord;
use foxhand_platform::{Home, files};
use foxhand_protocol::control::{FromBridge, Hello, ToBridge, VERSION};
use foxhand_protocol::{Code, Error, Result};

use crate::frames::{self, Reader, Writer};
use crate::lifecycle::{BRIDGE_LOCK, BRIDGE_RECORD};
use crate::transport::{self, Stream};

const GREETING_PATIENCE: Duration = Duration::from_secs(10);

/// The socket, and the right to be this home's only bridge. Drop it last: a successor may start as soon as it goes.
pub struct Listener {
    // Dropped in this order, so that the socket file is gone before a successor makes its own.
    socket: transport::Listener,
    _lock: files::Lock,
}

impl Listener {
    /// `None` if another bridge runs.
    pub async fn bind(home: &Home) -> Result<Option<Self>> {
        home.create()?;
        // A client that checks for a bridge holds the lock for an instant.
        for _ in 0..10 {
            if let Some(lock) = files::try_lock(&home.state_file(BRIDGE_LOCK))? {
                let path = home.socket_path()?;
                let socket = transport::listen(&path).map_err(|cause| files::failure("listen on", &path, &cause))?;
                // Lets `stop_bridge` end a bridge that it cannot talk to. A full disk must not stop the start.
                let _ = ProcessRecord::of(std::process::id())
                    .map(|record| record.save(&home.state_file(BRIDGE_RECORD), None));
                return Ok(Some(Self { socket, _lock: lock }));
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(None)
    }

    /// Waits for the next connection. Safe to cancel. Greet it in a task of its own.
    pub async fn accept(&self) -> Incoming {
        loop {
            match transport::accept(&self.socket).await {
                Ok(stream) => return Incoming(stream),
                Err(cause) => {
                    tracing::warn!(%cause, "could not accept a client");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }
}

pub struct Incoming(Stream);

impl Incoming {
    /// Reads the `Hello` and answers it. A client of another version learns ours, and is refused.
    pub async fn greet(self) -> Result<(Hello, Reader<ToBridge>, Writer<FromBridge>)> {
        let (mut reader, mut writer) = frames::split(self.0);
        let first = tokio::time::timeout(GREETING_PATIENCE, reader.receive()).await;
        let Some(ToBridge::Hello(hello)) = first.unwrap_or(Ok(None))? else { return Err(frames::malformed()) };
        writer.send(&FromBridge::Welcome { version: VERSION, pid: std::process::id() }).await?;
        if hello.version != VERSION {
            let what = format!("A client speaks version {}, and this bridge {VERSION}.", hello.version);
            return Err(Error::new(Code::Outdated, what, "Restart the older one."));
        }
        Ok((hello, reader, writer))
    }
}
