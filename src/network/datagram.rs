//! All that goes over a link: the search, the handshake, and the signed parcels that follow it.

use std::net::SocketAddr;

use rules::Rules;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use strum::IntoStaticStr;
use thiserror::Error;

use crate::keys::Token;
use crate::limits::LARGEST_DATAGRAM;
use crate::{Link, Secret};

/// Rises with any change to what is sent.
const PROTOCOL: u32 = 2;
/// A stranger's question is as long as its answer, so that a forged sender gains nothing.
pub const PADDING: usize = 256;

/// What two programs must share to play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub(crate) version: u64,
    pub(crate) rules: u64,
}

impl Build {
    pub fn of(rules: &Rules) -> Self {
        let plain = Secret::default();
        Self { version: plain.sign("version", &(PROTOCOL, chronicle::EDITION)), rules: plain.sign("rules", rules) }
    }
}

/// Why a host will not have a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rebuff {
    #[error("the host runs another version of the game")]
    Version,
    #[error("the host plays by other rules: use the same mod")]
    Rules,
    #[error("the password is wrong")]
    Password,
    #[error("the game is full")]
    Full,
    #[error("the host has removed this player from the game")]
    Dismissed,
}

/// What a host tells whoever searches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Poster {
    /// Tells one game from another, by whatever address it is reached.
    pub game: Secret,
    pub map: String,
    pub players: u8,
    pub seats: u8,
    pub has_password: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hello {
    pub nonce: Secret,
    pub challenge: Secret,
    pub token: Token,
    pub name: String,
    pub is_bot: bool,
}

impl Hello {
    /// The session's key, which needs both the password and what the two ends' key pairs share.
    pub fn key(&self, password: &str, shared: Secret) -> Secret {
        Secret::of(password).derive("session", &(self.challenge, self.nonce, shared))
    }
}

/// The first two keep their form in every version, so that any host can tell any guest why not.
#[derive(Serialize, Deserialize)]
pub enum Datagram {
    Knock { nonce: Secret, build: Build, padding: ByteBuf },
    Rebuff { nonce: Secret, reason: Rebuff },
    Challenge { nonce: Secret, challenge: Secret, game: Secret, token: Token },
    Hello { hello: Hello, proof: u64 },
    Parcel { signature: [u8; 8], body: ByteBuf },
    Search { padding: ByteBuf },
    Poster(Poster),
}

impl Datagram {
    pub fn padding() -> ByteBuf {
        ByteBuf::from([0; PADDING])
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes).filter(|_| bytes.len() <= LARGEST_DATAGRAM)
    }

    pub fn send(&self, link: &mut dyn Link, to: SocketAddr) {
        link.send(to, &encode(self));
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every sequence that is sent knows its length")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value))
}
