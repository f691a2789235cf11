//! A guest's half of the handshake, at first and after every loss of the link.

use std::time::Duration;

use super::{Ending, Guest};
use crate::Secret;
use crate::datagram::{Datagram, Hello};
use crate::keys::KeyPair;
use crate::limits::{PATIENCE, SILENCE};
use crate::wire::{End, Wire};

const KNOCKING: Duration = Duration::from_millis(100);
const FIRST_PATIENCE: Duration = Duration::from_secs(10);

pub struct Approach {
    began: Duration,
    next_knock: Duration,
    nonce: Secret,
    /// Once challenged: the answer, and when it was made.
    hello: Option<(Datagram, Duration)>,
}

impl Approach {
    pub fn new(chance: Secret, now: Duration) -> Self {
        Self { began: now, next_knock: now, nonce: chance.derive("nonce", &now), hello: None }
    }
}

impl Guest {
    pub(super) fn knock(&mut self) {
        let Some(approach) = self.approach.as_mut().filter(|it| it.next_knock <= self.now) else { return };
        approach.next_knock = self.now + KNOCKING;
        approach.hello.take_if(|(_, made)| self.now - *made > SILENCE);
        let knock =
            Datagram::Knock { nonce: approach.nonce, build: self.introduction.build, padding: Datagram::padding() };
        approach.hello.as_ref().map_or(&knock, |(hello, _)| hello).send(&mut *self.link, self.host);
        match (self.game, self.now - approach.began) {
            (None, waited) if waited > FIRST_PATIENCE => self.ending = Some(Ending::NoAnswer),
            (Some(_), waited) if waited > PATIENCE => self.ending = Some(Ending::HostGone),
            _ => {}
        }
    }

    pub(super) fn hear_at_door(&mut self, datagram: Datagram) {
        let Some(approach) = &mut self.approach else { return };
        match datagram {
            Datagram::Rebuff { nonce, reason } if nonce == approach.nonce => {
                self.ending = Some(Ending::Rebuffed(reason))
            }
            Datagram::Challenge { nonce, challenge, game, token }
                if nonce == approach.nonce && approach.hello.is_none() =>
            {
                if *self.game.get_or_insert(game) != game {
                    self.ending = Some(Ending::HostGone);
                    return;
                }
                let (own, pair) = (&self.introduction, KeyPair::new(self.introduction.identity, game));
                let Some(shared) = pair.shared_with(token) else { return };
                let hello = Hello { nonce, challenge, token: pair.token, name: own.name.clone(), is_bot: own.is_bot };
                let key = hello.key(&own.password, shared);
                approach.hello = Some((Datagram::Hello { proof: key.sign("hello", &hello), hello }, self.now));
                approach.next_knock = self.now;
                self.wire = Some(Wire::new(End::Guest, self.host, key));
            }
            _ => {}
        }
    }
}
