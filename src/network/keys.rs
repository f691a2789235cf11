//! Secrets, and all that is derived from them by HMAC-SHA-256 and X25519.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use ed25519_compact::x25519;
use hmac_sha256::HMAC;
use serde::{Deserialize, Serialize};

use crate::datagram::encode;

/// The most programs that play from one folder at once.
const IDENTITIES: usize = 32;

#[derive(Clone, Copy, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn random() -> io::Result<Self> {
        let mut secret = Self::default();
        getrandom::fill(&mut secret.0).map(|()| secret).map_err(|error| io::Error::other(error.to_string()))
    }

    pub fn of(phrase: &str) -> Self {
        Self::default().derive("phrase", &phrase)
    }

    pub(crate) fn derive(self, purpose: &str, value: &impl Serialize) -> Self {
        let mac = self.mac(purpose, value);
        Self(std::array::from_fn(|index| mac[index]))
    }

    fn mac(self, purpose: &str, value: &impl Serialize) -> [u8; 32] {
        HMAC::mac(encode(&(purpose, value)), self.0)
    }

    pub(crate) fn sign(self, purpose: &str, value: &impl Serialize) -> u64 {
        u128::from_le_bytes(self.derive(purpose, value).0) as u64
    }
}

/// The half of a key pair that anyone may know. A seat belongs to whoever has the other half.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token([u8; 32]);

pub struct KeyPair {
    private: x25519::SecretKey,
    pub token: Token,
}

impl KeyPair {
    /// Each game has its own, so that no player can be followed from one to another.
    pub fn new(holder: Secret, game: Secret) -> Self {
        let private = x25519::SecretKey::new(holder.mac("pair", &game));
        Self { token: Token(*private.recover_public_key().expect("a clamped key is never weak")), private }
    }

    /// What only the holders of the two pairs can know. None if the other's token is not a sound one.
    pub fn shared_with(&self, other: Token) -> Option<Secret> {
        let shared = x25519::PublicKey::from_slice(&other.0).and_then(|public| public.dh(&self.private)).ok()?;
        Some(Secret::default().derive("shared", &*shared))
    }
}

/// As one number, so that the time taken says nothing of where two differ.
impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        u128::from_le_bytes(self.0) == u128::from_le_bytes(other.0)
    }
}

/// The secret by which a player's seats are his, which outlasts a restart.
pub struct Identity {
    pub secret: Secret,
    /// Locked, so that another program in the same folder is another player.
    _file: Option<File>,
}

impl Identity {
    /// The first in a folder that no running program holds. With no folder, it lasts only as long as the program.
    pub fn claim(folder: Option<&Path>) -> io::Result<Self> {
        let fresh = Secret::random()?;
        let kept = folder
            .map(|folder| Self::kept_in(folder, fresh).inspect_err(|it| log::warn!("{}: {it}", folder.display())));
        Ok(kept.and_then(Result::ok).unwrap_or(Self { secret: fresh, _file: None }))
    }

    fn kept_in(folder: &Path, fresh: Secret) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for number in 1..=IDENTITIES {
            let path = folder.join(format!("seat-{number}.key"));
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if file.try_lock().is_ok() {
                let mut secret = fresh;
                if file.metadata()?.len() < size_of::<Secret>() as u64 {
                    file.write_all(&secret.0)?;
                } else {
                    file.read_exact(&mut secret.0)?;
                }
                return Ok(Self { secret, _file: Some(file) });
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }
}
