//! Whatever carries datagrams.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use if_addrs::{IfAddr, Ifv4Addr};

use crate::limits::LARGEST_DATAGRAM;

/// Where a game is hosted unless another port is named.
pub const PORT: u16 = 20800;

/// It never waits, and may lose, repeat or reorder what it is given.
pub trait Link: Send {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]);

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
}

pub struct Udp(UdpSocket);

impl Udp {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true).map(|()| Self(socket))
    }

    /// On any port, and on no more than loopback if the host is there.
    pub fn toward(host: SocketAddr) -> io::Result<Self> {
        let own: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind((own, 0).into())
    }

    pub fn broadcasting() -> io::Result<Self> {
        let link = Self::bind((Ipv4Addr::UNSPECIFIED, 0).into())?;
        link.0.set_broadcast(true).map(|()| link)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Link for Udp {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if let Err(error) = self.0.send_to(datagram, to) {
            log::debug!("a datagram to {to} is lost: {error}");
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        // One byte more, so that a datagram that is too large is seen to be.
        let mut buffer = [0; LARGEST_DATAGRAM + 1];
        let (length, from) = self.0.recv_from(&mut buffer).ok()?;
        Some((from, buffer[..length].to_vec()))
    }
}

/// This machine's addresses on its networks, for a host to tell his friends.
pub fn own_addresses() -> impl Iterator<Item = Ipv4Addr> {
    networks().map(|network| network.ip)
}

/// Where a search calls. The general broadcast leaves by one network at most, so each is called by its own too.
pub fn broadcast_addresses() -> Vec<Ipv4Addr> {
    networks().filter_map(|network| network.broadcast).chain([Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST]).collect()
}

fn networks() -> impl Iterator<Item = Ifv4Addr> {
    let interfaces = if_addrs::get_if_addrs().into_iter().flatten().filter(|interface| !interface.is_loopback());
    interfaces.filter_map(|interface| if let IfAddr::V4(network) = interface.addr { Some(network) } else { None })
}

/// An address or a machine's name, with or without a port.
pub fn resolve(host: &str) -> io::Result<SocketAddr> {
    let found = host.trim().to_socket_addrs().or_else(|_| (host.trim(), PORT).to_socket_addrs())?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound.into())
}
