//! What passes on a new WebSocket until both ends are proved. The other side is extension/background/handshake.js.

use foxhand_protocol::link::{Handshake, VERSION};
use futures_util::{SinkExt, StreamExt};
use sha2::{Digest, Sha256};
use tokio::net::TcpStream;
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};
use x25519_dalek::{PublicKey, StaticSecret};

use super::{
    Link,
    key::{Key, random_bytes},
};

pub type Socket = WebSocketStream<TcpStream>;

pub enum Arrival {
    Proved(Newcomer),
    Pairing(PairingRequest),
    /// An extension that speaks this other protocol version. It was told so.
    WrongVersion(u32),
}

/// An extension that proved its key, and waits to be let in.
pub struct Newcomer {
    socket: Socket,
    pub key_id: String,
    extension_version: String,
    firefox_version: String,
}

/// An extension that agreed on a new key, which is worth nothing until the user has compared the codes.
pub struct PairingRequest {
    socket: Socket,
    pub key: Key,
    pub code: String,
}

async fn send(socket: &mut Socket, message: Handshake) -> Option<()> {
    socket.send(Message::text(serde_json::to_string(&message).ok()?)).await.ok()
}

async fn receive(socket: &mut Socket) -> Option<Handshake> {
    serde_json::from_str(socket.next().await?.ok()?.to_text().ok()?).ok()
}

/// `None` for anything but a correct exchange: a stranger gets no reason.
pub async fn introduce(mut socket: Socket, port: u16, find_key: impl Fn(&str) -> Option<Key>) -> Option<Arrival> {
    match receive(&mut socket).await? {
        Handshake::Hello { version, .. } | Handshake::PairCommit { version, .. } if version != VERSION => {
            send(&mut socket, Handshake::WrongVersion { version: VERSION }).await?;
            Some(Arrival::WrongVersion(version))
        }
        Handshake::Hello { key_id, nonce, .. } => match find_key(&key_id) {
            Some(key) => challenge(socket, port, key, &nonce).await.map(Arrival::Proved),
            None => send(&mut socket, Handshake::UnknownKey).await.and(None),
        },
        Handshake::PairCommit { commitment, .. } => agree(socket, port, &commitment).await.map(Arrival::Pairing),
        _ => None,
    }
}

async fn challenge(mut socket: Socket, port: u16, key: Key, theirs: &str) -> Option<Newcomer> {
    // Anything but hex could shift the boundaries between the signed parts.
    hex::decode(theirs).ok()?;
    let (port, ours) = (port.to_string(), hex::encode(random_bytes().ok()?));
    let proof = key.prove(&["bridge", &port, theirs, &ours])?;
    send(&mut socket, Handshake::Challenge { nonce: ours.clone(), proof }).await?;
    let Handshake::Proof { proof, extension_version, firefox_version } = receive(&mut socket).await? else {
        return None;
    };
    let is_proved = key.accepts(&proof, &["extension", &port, theirs, &ours]);
    is_proved.then_some(Newcomer { socket, key_id: key.id, extension_version, firefox_version })
}

async fn agree(mut socket: Socket, port: u16, commitment: &str) -> Option<PairingRequest> {
    let secret = StaticSecret::from(random_bytes().ok()?);
    let ours = hex::encode(PublicKey::from(&secret).as_bytes());
    send(&mut socket, Handshake::PairKey { public_key: ours.clone() }).await?;
    let Handshake::PairKey { public_key } = receive(&mut socket).await? else { return None };
    let theirs: [u8; 32] = hex::decode(&public_key).ok()?.try_into().ok()?;
    let shared = secret.diffie_hellman(&theirs.into());
    if hex::encode(Sha256::digest(theirs)) != commitment || !shared.was_contributory() {
        return None;
    }
    let key = Key::agreed(shared.as_bytes(), &["pairing", &port.to_string(), &public_key, &ours]);
    Some(PairingRequest { socket, code: key.short_code()?, key })
}

impl Newcomer {
    pub async fn welcome(mut self) -> Option<Link> {
        send(&mut self.socket, Handshake::Welcome).await?;
        Some(Link::open(self.socket.into_inner(), self.extension_version, self.firefox_version).await)
    }

    /// Says that another everyday Firefox has the place.
    pub async fn turn_away(mut self) {
        send(&mut self.socket, Handshake::Busy).await;
    }
}

impl PairingRequest {
    /// Whether the user confirmed both in Firefox and `here`. Ends as soon as either side refuses.
    pub async fn confirmed(&mut self, here: impl Future<Output = bool>) -> bool {
        let mut here = std::pin::pin!(here);
        let is_yes = |message| message == Some(Handshake::PairConfirmed);
        tokio::select! {
            yes = &mut here => yes && is_yes(receive(&mut self.socket).await),
            message = receive(&mut self.socket) => is_yes(message) && tokio::select! {
                yes = here => yes,
                _ = receive(&mut self.socket) => false,
            },
        }
    }

    pub async fn finish(mut self, paired: bool) {
        send(&mut self.socket, if paired { Handshake::PairConfirmed } else { Handshake::PairRefused }).await;
    }
}
