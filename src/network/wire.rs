//! Signed, reliable and ordered messages between a host and one guest.
//!
//! renet resends and orders. Its packets share a datagram, since a header costs more than an empty turn.

use std::net::SocketAddr;
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::datagram::{Datagram, decode, encode};
use crate::limits::{LARGEST_DATAGRAM, LARGEST_NEWS, LARGEST_REQUEST, SILENCE};
use crate::{Link, Secret};

const CHANNEL: u8 = 0;
const RESEND: Duration = Duration::from_millis(150);
/// A little longer than a turn, so that in a match nothing is sent only to be heard.
const HEARTBEAT: Duration = Duration::from_millis(140);
/// Messages are cut here and not by renet, which trusts the numbering of its slices.
const PIECE: usize = 1000;
/// The first bytes of the renet packets that are then needed: whole messages, and acknowledgements.
const PACKET_KINDS: [u8; 2] = [0, 4];
const PARCEL_ROOM: usize = LARGEST_DATAGRAM - 64;
/// A farewell is not acknowledged.
const FAREWELLS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Host,
    Guest,
}

#[derive(Serialize, Deserialize)]
struct Parcel {
    /// The sender's clock, in wrapping milliseconds.
    stamp: u16,
    /// The last stamp that he heard, plus the time that he has held it.
    echo: Option<u16>,
    packets: Vec<ByteBuf>,
    is_farewell: bool,
}

pub struct Wire {
    pub address: SocketAddr,
    pub key: Secret,
    end: End,
    renet: RenetClient,
    /// The message that is arriving, or none if it has grown too large.
    partial: Option<Vec<u8>>,
    now: Duration,
    last_sent: Duration,
    last_heard: Duration,
    last_stamp: Option<u16>,
    round_trip: Option<Duration>,
    is_urgent: bool,
    pub has_heard_farewell: bool,
}

impl Wire {
    pub fn new(end: End, address: SocketAddr, key: Secret) -> Self {
        let send_type = SendType::ReliableOrdered { resend_time: RESEND };
        let channel = |memory| {
            vec![ChannelConfig { channel_id: CHANNEL, max_memory_usage_bytes: memory, send_type: send_type.clone() }]
        };
        let (news, requests) = (channel(2 * LARGEST_NEWS), channel(256 * LARGEST_REQUEST));
        // renet's client sends on the one set of channels and receives on the other, so it serves for both ends.
        let (sent, received) = if end == End::Host { (news, requests) } else { (requests, news) };
        let config =
            ConnectionConfig { client_channels_config: sent, server_channels_config: received, ..Default::default() };
        Self {
            address,
            key,
            end,
            renet: RenetClient::new(config),
            partial: Some(Vec::new()),
            now: Duration::ZERO,
            last_sent: Duration::ZERO,
            last_heard: Duration::ZERO,
            last_stamp: None,
            round_trip: None,
            is_urgent: false,
            has_heard_farewell: false,
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.now += time;
        self.renet.update(time);
    }

    pub fn is_lost(&self) -> bool {
        self.now - self.last_heard > SILENCE || self.renet.is_disconnected()
    }

    pub fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    pub fn signature(&self, sender: End, body: &[u8]) -> [u8; 8] {
        self.key.sign(if sender == End::Host { "host" } else { "guest" }, &body).to_le_bytes()
    }

    pub fn is_genuine(&self, signature: [u8; 8], body: &[u8]) -> bool {
        let sender = if self.end == End::Host { End::Guest } else { End::Host };
        u64::from_le_bytes(signature) == u64::from_le_bytes(self.signature(sender, body))
    }

    /// Takes in the body of a parcel that [`Self::is_genuine`].
    pub fn hear(&mut self, body: &[u8]) {
        let Some(parcel) = decode::<Parcel>(body) else { return };
        (self.last_heard, self.last_stamp) = (self.now, Some(parcel.stamp));
        self.has_heard_farewell |= parcel.is_farewell;
        let trip = parcel.echo.map(|echo| Duration::from_millis(stamp(self.now).wrapping_sub(echo).into()));
        if let Some(trip) = trip.filter(|&trip| trip < SILENCE) {
            self.round_trip = Some(self.round_trip.map_or(trip, |mean| (mean * 7 + trip) / 8));
        }
        let known =
            parcel.packets.iter().filter(|packet| packet.first().is_some_and(|kind| PACKET_KINDS.contains(kind)));
        known.for_each(|packet| self.renet.process_packet(packet));
    }

    /// The next message. Any that is malformed or too large is passed over.
    pub fn receive<Message: DeserializeOwned>(&mut self) -> Option<Message> {
        let largest = if self.end == End::Host { LARGEST_REQUEST } else { LARGEST_NEWS };
        loop {
            let piece = self.renet.receive_message(CHANNEL)?;
            // A host's acknowledgements wait for its next turn.
            self.is_urgent |= self.end == End::Guest;
            self.partial.take_if(|partial| partial.len() + piece.len() > largest);
            self.partial.iter_mut().for_each(|partial| partial.extend_from_slice(&piece));
            if piece.len() < PIECE
                && let Some(message) = self.partial.replace(Vec::new()).and_then(|whole| decode(&whole))
            {
                return Some(message);
            }
        }
    }

    /// A message ends with its first piece that is not full.
    pub fn send(&mut self, message: &impl Serialize) {
        let bytes = encode(message);
        let (full, rest) = bytes.as_chunks::<PIECE>();
        full.iter().for_each(|piece| self.renet.send_message(CHANNEL, piece.to_vec()));
        self.renet.send_message(CHANNEL, rest.to_vec());
        self.is_urgent = true;
    }

    pub fn flush(&mut self, link: &mut dyn Link) {
        if !std::mem::take(&mut self.is_urgent) && self.now - self.last_sent < HEARTBEAT {
            return;
        }
        self.last_sent = self.now;
        let (mut packets, mut size) = (Vec::new(), 0);
        for packet in self.renet.get_packets_to_send() {
            if size + packet.len() > PARCEL_ROOM {
                self.post(link, std::mem::take(&mut packets), false);
                size = 0;
            }
            size += packet.len();
            packets.push(packet.into());
        }
        self.post(link, packets, false);
    }

    pub fn take_leave(&mut self, link: &mut dyn Link) {
        self.flush(link);
        (0..FAREWELLS).for_each(|_| self.post(link, Vec::new(), true));
    }

    fn post(&self, link: &mut dyn Link, packets: Vec<ByteBuf>, is_farewell: bool) {
        let echo = self.last_stamp.map(|heard| heard.wrapping_add(stamp(self.now - self.last_heard)));
        let body = encode(&Parcel { stamp: stamp(self.now), echo, packets, is_farewell });
        Datagram::Parcel { signature: self.signature(self.end, &body), body: body.into() }.send(link, self.address);
    }
}

fn stamp(time: Duration) -> u16 {
    time.as_millis() as u16
}
