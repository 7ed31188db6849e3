//! Amendment 2: exchanging mounted and foot elements.

use super::{
    Amendment, Charts, ElementId, ElementSetup, Event, Game, Going, Kind, Player, Position, Saddle, Status,
    Troops,
};
use crate::Side;

impl Charts {
    /// What the element dismounts as: its army list's choice, or the first row of the table that fits.
    pub(super) fn dismounted(&self, element: &ElementSetup) -> Option<Troops> {
        let Troops { kind, grade } = element.troops;
        if !kind.is_mounted() || kind == Kind::Elephants {
            return None;
        }
        let row = self.exchanges.iter().find(|row| {
            row.kinds.has(kind)
                && (row.grades.is_empty() || row.grades.contains(&grade))
                && (row.weapons.is_empty()
                    || element.weapon.is_some_and(|weapon| row.weapons.contains(&weapon)))
                && row.regular.is_none_or(|regular| regular == element.regular)
        });
        element.dismounts_as.or(row.map(|row| row.becomes))
    }
}

impl Position<'_> {
    /// Mounted infantry that have neither lost nor left their mounts.
    #[inline]
    pub fn is_mounted_infantry(&self, id: ElementId) -> bool {
        let element = self.element(id);
        element.saddle == Saddle::Riding || (element.saddle == Saddle::AsListed && element.mounts.is_some())
    }

    /// Whether it could dismount now, with a second element where two are exchanged for one.
    #[inline]
    pub fn may_dismount(&self, id: ElementId) -> bool {
        if self.element(id).saddle == Saddle::Riding {
            return self.is_ready(id);
        }
        self.has_leave_to_dismount(id) && (!self.dismounts_in_pairs(id) || self.partner_for(id).is_some())
    }

    pub fn may_mount(&self, id: ElementId) -> bool {
        self.is_ready(id) && self.can_remount(id)
    }

    /// The second element of a pair reappears where the mounts were held, so that square must be free.
    pub(super) fn can_remount(&self, id: ElementId) -> bool {
        let element = self.element(id);
        element.mounts.is_some_and(|square| element.partner.is_none() || self.is_free(square))
    }

    fn dismounts_in_pairs(&self, id: ElementId) -> bool {
        self.charts().of(self.element(id).troops.kind).dismounts_in_pairs
    }

    #[inline]
    fn has_leave_to_dismount(&self, id: ElementId) -> bool {
        self.scenario.on_foot(id).is_some()
            && self.element(id).saddle == Saddle::AsListed
            && self.is_ready(id)
            && (self.scenario.element(id).may_dismount
                || self.in_own_fortifications(id)
                || self.near_enemy_works(id))
    }

    fn in_own_fortifications(&self, id: ElementId) -> bool {
        let element = self.element(id);
        self.scenario.going(element.square) == Going::Fortified(element.side)
    }

    fn near_enemy_works(&self, id: ElementId) -> bool {
        let (element, charts) = (self.element(id), self.charts());
        let (enemy, within) = (element.side.enemy(), charts.squares(charts.dismount_within));
        self.scenario.fortifications[enemy].any_within(element.square, within)
            || self.army(enemy).any(|(_, wagons)| {
                wagons.troops.kind == Kind::WarWagons && wagons.square.distance(element.square) <= within
            })
    }

    /// An element of the same type and command, behind or beside it, that would dismount as the same foot.
    fn partner_for(&self, id: ElementId) -> Option<ElementId> {
        let element = self.element(id);
        let ways = [element.facing.about(), element.facing.right(), element.facing.left()];
        ways.into_iter().filter_map(|way| self.groups_with(id, way)).find(|&other| {
            self.element(other).troops.kind == element.troops.kind
                && self.scenario.on_foot(other) == self.scenario.on_foot(id)
                && (self.has_leave_to_dismount(other) || self.in_own_fortifications(id))
        })
    }
}

impl Game<'_> {
    /// Troops that deploy in their own fortifications must dismount to defend them. Others choose.
    pub(super) fn dismount_at_deployment(&mut self, side: Side, player: &mut dyn Player) {
        if !self.position.scenario.setup().amendments.has(Amendment::Dismounting) {
            return;
        }
        for id in self.position.scenario.elements() {
            let position = &self.position;
            if position.element(id).side == side
                && position.may_dismount(id)
                && (position.in_own_fortifications(id) || player.deploys_on_foot(position, id))
            {
                self.dismount(id);
            }
        }
    }

    /// Dismounting takes the element's whole move.
    pub(super) fn dismount_by_order(&mut self, id: ElementId) {
        self.dismount(id);
        self.act(id);
    }

    pub(super) fn mount_by_order(&mut self, id: ElementId) {
        self.mount(id);
        self.act(id);
    }

    fn dismount(&mut self, id: ElementId) {
        let position = &mut self.position;
        let mut element = *position.element(id);
        match position.scenario.on_foot(id) {
            None => (element.saddle, element.changing) = (Saddle::AsListed, true),
            Some(troops) => {
                element.partner = position.partner_for(id).filter(|_| position.dismounts_in_pairs(id));
                (element.saddle, element.troops) = (Saddle::Dismounted, troops);
            }
        }
        if let Some(partner) = element.partner {
            position.lift(partner);
            position.element_mut(partner).status = Status::Exchanged;
            element.general |= position.element(partner).general;
        }
        *position.element_mut(id) = element;
        self.hold_mounts(id);
        self.tally.fired.add(Amendment::Dismounting);
        self.note(Event::Dismounted { element: id, partner: element.partner, now: element.troops });
    }

    /// Remounts an element that [`Position::can_remount`], and gives back the other of its pair.
    pub(super) fn mount(&mut self, id: ElementId) -> Option<ElementId> {
        let square = self.take_mounts(id)?;
        let scenario = self.position.scenario;
        let element = self.position.element_mut(id);
        let (partner, facing) = (element.partner.take(), element.facing);
        if element.saddle == Saddle::Dismounted {
            (element.saddle, element.troops) = (Saddle::AsListed, scenario.listed[id.index()].troops);
            element.general = scenario.element(id).general;
        } else {
            (element.saddle, element.changing) = (Saddle::Riding, true);
        }
        if let Some(partner) = partner {
            let other = self.position.element_mut(partner);
            (other.status, other.facing, other.ordered) = (Status::OnTable, facing, true);
            self.position.put(partner, square);
        }
        self.note(Event::Mounted { element: id, partner });
        partner
    }
}
