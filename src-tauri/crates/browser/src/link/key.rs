//! The secret that a bridge shares with one Firefox, and the proofs made from it.

use foxhand_protocol::{Error, Result};
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

/// Both parts are in hex.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    pub id: String,
    secret: String,
}

pub fn random_bytes() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}

fn mac(secret: &[u8], parts: &[&str]) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes a key of any length");
    mac.chain_update(parts.join("|"))
}

fn sign(secret: &[u8], parts: &[&str]) -> [u8; 32] {
    mac(secret, parts).finalize().into_bytes().into()
}

impl Key {
    pub fn random() -> Result<Self> {
        Ok(Self::from_secret(random_bytes()?))
    }

    /// The key that follows from a key exchange and all that was said in it.
    pub(super) fn agreed(shared: &[u8], transcript: &[&str]) -> Self {
        Self::from_secret(sign(shared, transcript))
    }

    fn from_secret(secret: [u8; 32]) -> Self {
        Self { id: hex::encode(&sign(&secret, &["id"])[..8]), secret: hex::encode(secret) }
    }

    /// `None` for a stored key that was damaged, which must prove nothing.
    fn secret(&self) -> Option<[u8; 32]> {
        hex::decode(&self.secret).ok()?.try_into().ok()
    }

    pub(super) fn prove(&self, parts: &[&str]) -> Option<String> {
        Some(hex::encode(sign(&self.secret()?, parts)))
    }

    pub(super) fn accepts(&self, proof: &str, parts: &[&str]) -> bool {
        let (Some(secret), Ok(proof)) = (self.secret(), hex::decode(proof)) else { return false };
        mac(&secret, parts).verify_slice(&proof).is_ok()
    }

    /// Six digits for a person to compare, such as `042 917`.
    pub(super) fn short_code(&self) -> Option<String> {
        let [a, b, c, d, ..] = sign(&self.secret()?, &["code"]);
        let digits = u32::from_be_bytes([a, b, c, d]) % 1_000_000;
        Some(format!("{:03} {:03}", digits / 1000, digits % 1000))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_holds_only_for_its_key_role_and_port() {
        let key = Key::random().unwrap();
        let proof = key.prove(&["extension", "8765", "a", "b"]).unwrap();
        assert!(key.accepts(&proof, &["extension", "8765", "a", "b"]));
        assert!(!key.accepts(&proof, &["extension", "8766", "a", "b"]));
        assert!(!key.accepts(&proof, &["bridge", "8765", "a", "b"]));
        assert!(!key.accepts("", &["extension", "8765", "a", "b"]));
        assert!(!Key::random().unwrap().accepts(&proof, &["extension", "8765", "a", "b"]));
    }

    #[test]
    fn a_damaged_key_proves_nothing() {
        let key = Key { id: "x".into(), secret: String::new() };
        assert!(!key.accepts(&hex::encode(sign(&[], &["a"])), &["a"]));
    }
}
