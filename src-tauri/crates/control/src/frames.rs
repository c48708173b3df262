//! One JSON value a line, of bounded length.

use std::marker::PhantomData;

use foxhand_protocol::{Code, Error, Result};
use futures_util::StreamExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncWriteExt, ReadHalf, WriteHalf};
use tokio_util::codec::{FramedRead, LinesCodec, LinesCodecError};

use crate::transport::Stream;

pub(crate) const LONGEST_FRAME: usize = 8 << 20;

pub struct Reader<T> {
    lines: FramedRead<ReadHalf<Stream>, LinesCodec>,
    message: PhantomData<fn() -> T>,
}

pub struct Writer<T> {
    stream: WriteHalf<Stream>,
    message: PhantomData<fn(T)>,
}

pub(crate) fn split<In, Out>(stream: Stream) -> (Reader<In>, Writer<Out>) {
    let (read, write) = tokio::io::split(stream);
    let lines = FramedRead::new(read, LinesCodec::new_with_max_length(LONGEST_FRAME));
    (Reader { lines, message: PhantomData }, Writer { stream: write, message: PhantomData })
}

impl<T: DeserializeOwned> Reader<T> {
    /// `None` once the peer is gone. After an error, drop the connection. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Option<T>> {
        match self.lines.next().await {
            Some(Ok(line)) => serde_json::from_str(&line).map(Some).map_err(|_| malformed()),
            Some(Err(LinesCodecError::MaxLineLengthExceeded)) => Err(too_long()),
            Some(Err(LinesCodecError::Io(cause))) if cause.kind() == std::io::ErrorKind::InvalidData => {
                Err(malformed())
            }
            Some(Err(LinesCodecError::Io(_))) | None => Ok(None),
        }
    }
}

impl<T: Serialize> Writer<T> {
    /// A message that is too long gives `Code::TooLarge` and leaves the connection usable. Not safe to cancel.
    pub async fn send(&mut self, message: &T) -> Result<()> {
        self.send_encoded(&encode(message)?).await
    }

    pub(crate) async fn send_encoded(&mut self, frame: &[u8]) -> Result<()> {
        self.stream.write_all(frame).await.map_err(|_| closed())
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Result<Vec<u8>> {
    let mut frame = serde_json::to_vec(message).map_err(Error::internal)?;
    if frame.len() > LONGEST_FRAME {
        return Err(too_long());
    }
    frame.push(b'\n');
    Ok(frame)
}

pub(crate) fn closed() -> Error {
    Error::new(
        Code::NoBridge,
        "The bridge ended before it answered, so an action may or may not have happened.",
        "The next call starts a new bridge; check the page before you repeat an action.",
    )
}

fn too_long() -> Error {
    Error::new(Code::TooLarge, format!("A message is longer than {} MB.", LONGEST_FRAME >> 20), "Send less at a time.")
}

// The parser's own message could quote a key from the frame.
pub(crate) fn malformed() -> Error {
    Error::new(
        Code::Outdated,
        "A message on the control socket was not understood.",
        "Restart Foxhand and the MCP client.",
    )
}
