//! The attacks being put together as an activation's units move, and what each is worth.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{Assailant, Assault, Attack, Grant, Kind, Status, UnitId, View};

use super::odds::{Losses, WHOLE};
use super::situation::{footing, neighbour};
use super::{Captain, Posture};

/// The units that mean to attack one defender.
#[derive(Clone, Debug)]
struct AttackGroup {
    defender: UnitId,
    members: [Assailant; 6],
    ids: [UnitId; 6],
    count: usize,
    /// Bit `n` is set if member `n` Charges.
    chargers: u8,
    gain: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    groups: Vec<AttackGroup>,
    /// For each enemy unit, its attack group's place plus one.
    group_of: Vec<u16>,
    /// Hexes that chargers will move up to.
    pub lanes: Vec<Hex>,
    /// How many units have been sent to each defile.
    pub sent: Vec<u8>,
    /// Empty hexes that are worth entering, and how much.
    pub objectives: Vec<(Hex, i32)>,
    /// The last missile unit, its target, and the hex that it chose from if it was not to move.
    pub aim: Option<(UnitId, UnitId, Option<Hex>)>,
    pub grant: Grant,
    /// Nobody may fight in an Army Activation.
    pub army: bool,
    pub ambushing: bool,
    pub posture: Posture,
    pub eagerness: i32,
    /// Whether the leader should stay with the unit that he is with.
    pub leader_rides: bool,
    /// Another player is making some of the decisions.
    pub stands_in: bool,
}

impl Plan {
    pub fn new(units: usize, defiles: usize) -> Plan {
        Plan {
            groups: Vec::with_capacity(units),
            group_of: vec![0; units],
            lanes: Vec::with_capacity(units),
            sent: vec![0; defiles],
            objectives: Vec::with_capacity(96),
            aim: None,
            grant: Grant::Free,
            army: false,
            ambushing: false,
            posture: Posture::default(),
            eagerness: 0,
            leader_rides: false,
            stands_in: false,
        }
    }

    pub fn clear(&mut self) {
        self.groups.drain(..).for_each(|group| self.group_of[group.defender.index()] = 0);
        self.lanes.clear();
        self.objectives.clear();
        self.sent.fill(0);
        self.aim = None;
    }

    #[inline]
    fn group(&self, defender: UnitId) -> Option<&AttackGroup> {
        self.groups.get(usize::from(self.group_of[defender.index()]).wrapping_sub(1))
    }

    pub fn has_attack_by(&self, id: UnitId) -> bool {
        self.groups.iter().any(|group| group.ids[..group.count].contains(&id))
    }

    #[inline]
    pub fn is_attacked(&self, defender: UnitId) -> bool {
        self.group_of[defender.index()] != 0
    }
}

impl Captain<'_> {
    /// What a roll is expected to gain, less what the attackers stand to lose.
    #[inline(never)]
    fn assault_gain(
        &self,
        view: &View,
        members: &[Assailant],
        ids: &[UnitId],
        defender: UnitId,
        chargers: u8,
        defenders: u8,
    ) -> i32 {
        self.weigh_assault(view, members, ids, defender, chargers, defenders)
    }

    /// The same, to be compiled again for a lone attacker, whose loops then vanish.
    #[inline(always)]
    fn weigh_assault(
        &self,
        view: &View,
        members: &[Assailant],
        ids: &[UnitId],
        defender: UnitId,
        chargers: u8,
        defenders: u8,
    ) -> i32 {
        let mut drm = 0;
        view.shock_drms(
            &Assault { attackers: members, defender, defenders, continued: 0, counter_charged: false },
            &mut drm,
        );
        let (side, footing) = (view.side(), footing(view, defender));
        let (mut stakes, prize) = ([0; 2], self.situation.worth(defender, side.enemy()));
        for (member, &id) in members.iter().zip(ids) {
            stakes[usize::from(member.unit.is_disordered())] += self.situation.worth(id, side);
        }
        let gain = |charge: bool| {
            let Losses { defender, attacker: [steady, shaken] } = self.odds.shock(charge, footing, drm);
            (i32::from(defender) * prize - i32::from(steady) * stakes[0] - i32::from(shaken) * stakes[1])
                / WHOLE
        };
        if chargers == 0 || 2 * chargers.count_ones() < members.len() as u32 {
            return gain(false);
        }
        // Steady men-at-arms spoil about half the Charges at their front, by standing firm or by riding out.
        let target = view.unit(defender);
        let frontal = members.iter().any(|member| target.facing.front().contains(&member.way.opposite()));
        let firm = target.status == Status::InOrder
            && matches!(target.kind, Kind::DismountedMenAtArms | Kind::MountedMenAtArms);
        if frontal && firm { (gain(true) + gain(false)) / 2 } else { gain(true) }
    }

    /// What one more attacker adds to the attack on a defender.
    #[inline(never)]
    pub(super) fn joining_gain(
        &self,
        view: &View,
        id: UnitId,
        member: Assailant,
        defender: UnitId,
        charge: bool,
    ) -> i32 {
        let Some(group) = self.plan.group(defender).filter(|group| group.count < 6) else {
            let alone = self.weigh_assault(view, &[member], &[id], defender, charge.into(), 1);
            return if member.unit.kind == Kind::Levy { alone.min(0) } else { alone };
        };
        let (mut members, mut ids, n) = (group.members, group.ids, group.count);
        (members[n], ids[n]) = (member, id);
        self.assault_gain(
            view,
            &members[..=n],
            &ids[..=n],
            defender,
            group.chargers | u8::from(charge) << n,
            1,
        ) - group.gain.max(0)
    }

    /// Adds an attacker, whose `joining_gain` was `added`.
    pub(super) fn join(&mut self, id: UnitId, member: Assailant, defender: UnitId, charge: bool, added: i32) {
        let plan = &mut self.plan;
        if !plan.is_attacked(defender) {
            plan.groups.push(AttackGroup {
                defender,
                members: [member; 6],
                ids: [id; 6],
                count: 0,
                chargers: 0,
                gain: 0,
            });
            plan.group_of[defender.index()] = plan.groups.len() as u16;
        }
        let group = &mut plan.groups[usize::from(plan.group_of[defender.index()]) - 1];
        // A unit that would spoil an attack stays out of it.
        if group.count < 6 && (group.count == 0 || added + group.gain.max(0) > group.gain) {
            (group.members[group.count], group.ids[group.count]) = (member, id);
            group.chargers |= u8::from(charge) << group.count;
            (group.count, group.gain) = (group.count + 1, added + group.gain.max(0));
        }
    }

    /// Declares the planned attacks that are still possible, and still worth making.
    pub(super) fn declare_plan(&mut self, view: &View, attacks: &mut Vec<Attack>) {
        let mut groups = std::mem::take(&mut self.plan.groups);
        let nerve = if self.situation.waiting && !self.plan.posture.sally {
            0
        } else {
            self.weights.press + (self.plan.eagerness - self.weights.aggression).max(0)
        };
        for group in &mut groups {
            let (target, planned, chargers) = (view.unit(group.defender), group.count, group.chargers);
            (group.count, group.chargers) = (0, 0);
            for n in 0..planned {
                let (id, way, charge) = (group.ids[n], group.members[n].way, chargers >> n & 1 == 1);
                let unit = view.unit(id);
                // An ambusher moves twice, and may have made two plans.
                let able = target.on_map()
                    && !group.ids[..group.count].contains(&id)
                    && if charge {
                        view.may_charge(id)
                            && unit.hex.in_wedge(unit.facing, target.hex)
                            && view.charge_lanes(unit.hex, unit.hex, target).contains(way.opposite())
                    } else {
                        view.may_attack(id)
                            && unit.hex.neighbour(way) == target.hex
                            && view.shock_targets(unit).contains(way)
                    };
                if able {
                    let mut member = view.assailant(id, way);
                    member.unit.hex = target.hex.neighbour(way.opposite());
                    (group.members[group.count], group.ids[group.count]) = (member, id);
                    group.chargers |= u8::from(charge) << group.count;
                    group.count += 1;
                }
            }
        }
        for group in groups.iter().filter(|group| group.count > 0) {
            let (members, ids) = (&group.members[..group.count], &group.ids[..group.count]);
            let (obliged, extra) = self.obligations(view, group);
            if self.assault_gain(view, members, ids, group.defender, group.chargers, 1 + obliged)
                + extra
                + nerve
                > 0
            {
                for (n, (member, &attacker)) in members.iter().zip(ids).enumerate() {
                    let charge = (group.chargers >> n & 1 == 1).then_some(member.way.opposite());
                    // An ambusher's two plans may have two targets, and a Charge can have only one.
                    let clashes =
                        |other: &Attack| other.attacker == attacker && other.charge.or(charge).is_some();
                    if !attacks.iter().any(clashes) {
                        attacks.push(Attack { attacker, defender: group.defender, charge });
                    }
                }
            }
        }
        self.plan.groups = groups;
        self.situation.disturbed |= !attacks.is_empty();
    }

    /// How many other enemies a group would have to attack as well, and what those rolls would gain.
    fn obligations(&self, view: &View, group: &AttackGroup) -> (u8, i32) {
        let (mut count, mut gain) = (0, 0);
        for n in (0..group.count).filter(|n| group.chargers >> n & 1 == 0) {
            let member = group.members[n];
            for way in view.shock_targets(&member.unit).filter(|&way| way != member.way) {
                if let Some((other, _)) =
                    neighbour(view, member.unit.hex, way).filter(|&(other, _)| !self.plan.is_attacked(other))
                {
                    count += 1;
                    gain +=
                        self.assault_gain(view, &[Assailant { way, ..member }], &[group.ids[n]], other, 0, 2);
                }
            }
        }
        (count, gain)
    }
}
