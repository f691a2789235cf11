//! Guests' wishes, and who may have which.

use rules::{Opening, SIDES, Side};

use super::Host;
use crate::limits::{LONGEST_REMARK, tidy};
use crate::message::News;
use crate::{Occupant, Presence, Remark, Wish};

impl Host {
    pub(super) fn grant(&mut self, peer: usize, wish: Wish) {
        match (wish, self.peers[peer].seat, self.play.is_some()) {
            (Wish::Say(text), side, _) => {
                let remark = Remark { name: self.peers[peer].name.clone(), side, text: tidy(&text, LONGEST_REMARK) };
                self.tell_all(&News::Remark(remark));
            }
            (Wish::Pause(is_paused), Some(_), true) => self.roster.is_paused = is_paused,
            (Wish::StandIn, Some(_), true) => self.stand_in(),
            (_, _, true) => {}
            (Wish::Ready(true), Some(side), _) => self.roster.set_presence(side, Presence::Ready),
            (Wish::Ready(false), Some(side), _) => self.roster.set_presence(side, Presence::Choosing),
            (Wish::Sit(seat), ..) => {
                let place = |side: Side| self.roster.places.get(side.index());
                if seat.is_none_or(|side| place(side).is_some_and(|place| place.occupant == Occupant::Open)) {
                    self.seat(peer, seat);
                }
            }
            (Wish::Dismiss(side), own, _) if own != Some(side) && Some(self.peers[peer].token) == self.door.owner => {
                self.door.barred.extend(self.peers.iter().find(|it| it.seat == Some(side)).map(|it| it.token))
            }
            (wish, ..) => _ = self.arrange(peer, wish),
        }
    }

    pub(super) fn seat(&mut self, peer: usize, seat: Option<Side>) {
        let peer = &mut self.peers[peer];
        if let Some(left) = std::mem::replace(&mut peer.seat, seat) {
            self.roster.places[left.index()].occupant = Occupant::Open;
        }
        if let Some(side) = seat {
            self.roster.places[side.index()].occupant = Occupant::Person(peer.name.clone(), Presence::Choosing);
        }
    }

    fn arrange(&mut self, peer: usize, wish: Wish) -> Option<()> {
        let (own, is_owner) = (self.peers[peer].seat, Some(self.peers[peer].token) == self.door.owner);
        let (lords, roster) = (self.charter.terms.rules.lords.kinds().count(), &mut self.roster);
        let may = |side: Side| roster.may_arrange(side, own, is_owner).then_some(side.index());
        let may_dress = |side, value: u8, count| may(side).filter(|_| !roster.is_resumed && usize::from(value) < count);
        match wish {
            Wish::Lord(side, lord) => {
                let seat = may_dress(side, lord, lords)?;
                roster.places[seat].lord = lord;
            }
            Wish::Team(side, team) => {
                let seat = may_dress(side, team, SIDES)?;
                roster.places[seat].team = team;
            }
            Wish::Colour(side, colour) => {
                let seat = may_dress(side, colour, SIDES)?;
                let old = roster.places[seat].colour;
                roster.places.iter_mut().filter(|place| place.colour == colour).for_each(|place| place.colour = old);
                roster.places[seat].colour = colour;
            }
            Wish::Fill(_, Occupant::Person(..)) => return None,
            Wish::Fill(_, Occupant::Closed) if roster.is_resumed => return None,
            Wish::Fill(side, occupant) => {
                let seat = may(side).filter(|_| own != Some(side))?;
                roster.places[seat].occupant = occupant;
            }
            Wish::Opening(opening @ (Opening::Normal | Opening::Grand)) if is_owner && !roster.is_resumed => {
                roster.opening = opening
            }
            _ => return None,
        }
        // Nobody is taken into a match other than the one that he agreed to.
        Side::all().for_each(|side| roster.set_presence(side, Presence::Choosing));
        Some(())
    }
}
