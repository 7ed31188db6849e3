//! The attacks being put together as an activation's units move, and what each is worth.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{Assailant, Assault, Kind, Status, UnitId, View};

use crate::men_of_iron::general::situation::Situation;
use crate::men_of_iron::general::situation::odds::{State, WHOLE};

/// The units that mean to attack one defender.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackGroup {
    pub defender: UnitId,
    pub members: [Assailant; 6],
    pub ids: [UnitId; 6],
    pub charges: [bool; 6],
    pub count: usize,
    pub gain: i32,
}

/// One unit's part in an attack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub id: UnitId,
    pub member: Assailant,
    pub defender: UnitId,
    pub charge: bool,
}

pub(super) struct AttackGroups {
    pub all: Vec<AttackGroup>,
    /// For each enemy unit, its group's place plus one.
    places: Vec<u16>,
}

impl AttackGroup {
    pub fn of(share: &Share) -> AttackGroup {
        let Share { id, member, defender, charge } = *share;
        AttackGroup { defender, members: [member; 6], ids: [id; 6], charges: [charge; 6], count: 1, gain: 0 }
    }

    pub fn share(&self, n: usize) -> Share {
        Share { id: self.ids[n], member: self.members[n], defender: self.defender, charge: self.charges[n] }
    }

    pub fn add(&mut self, share: &Share) {
        if self.count < 6 {
            self.members[self.count] = share.member;
            self.ids[self.count] = share.id;
            self.charges[self.count] = share.charge;
            self.count += 1;
        }
    }

    pub fn remove(&mut self, n: usize) {
        self.count -= 1;
        self.members[n] = self.members[self.count];
        self.ids[n] = self.ids[self.count];
        self.charges[n] = self.charges[self.count];
    }

    /// What the roll is expected to cost the defender, less what it costs the attackers. `defenders` is how
    /// many they attack in all.
    #[inline]
    pub fn weigh(&self, view: &View, situation: &Situation, defenders: u8) -> i32 {
        let (attackers, defender, target) =
            (&self.members[..self.count], self.defender, view.unit(self.defender));
        if attackers.is_empty() {
            return 0;
        }
        let assault = Assault { attackers, defender, defenders, continued: 0, counter_charged: false };
        let drm_of = |charge: bool| {
            let mut drm = 0;
            view.assault_drms(&assault, charge, &mut drm);
            drm
        };
        let drm = drm_of(false);
        let (mut stakes, mut chargers, mut frontal) = ([0; 2], 0, false);
        for (n, member) in attackers.iter().enumerate() {
            stakes[usize::from(member.unit.is_disordered())] += situation.worth(self.ids[n]);
            chargers += usize::from(self.charges[n]);
            frontal |= target.aspect(member.way.opposite()) == Aspect::Front;
        }
        let state = State::of(view, defender);
        let gain = |charge: bool, drm: i16| {
            let losses = situation.odds.shock(charge, state, drm.into());
            let [steady, shaken] = losses.attacker.map(i32::from);
            (i32::from(losses.defender) * situation.worth(defender) - steady * stakes[0] - shaken * stakes[1])
                / WHOLE
        };
        let chart = &view.scenario().charts().shock;
        let mix = |tenths: u8, then: i32, otherwise: i32| {
            let tenths = i32::from(tenths.min(10));
            (tenths * then + (10 - tenths) * otherwise) / 10
        };
        let counter_charges =
            frontal && view.is_fit_to_charge(target) && situation.map.site(target.hex).charged_from.any();
        let wall = frontal && target.kind == Kind::DismountedMenAtArms && target.status == Status::InOrder;
        match 2 * chargers >= self.count {
            true if counter_charges => {
                mix(chart.counter_charge_on.saturating_add(1), gain(false, drm), gain(true, drm_of(true)))
            }
            true if wall => mix(chart.balk_on, gain(true, drm_of(true)), gain(false, drm)),
            true => gain(true, drm_of(true)),
            false if counter_charges => mix(
                chart.counter_shock_on.saturating_add(1),
                gain(false, drm + i16::from(chart.counter_charge_drm)),
                gain(false, drm),
            ),
            false => gain(false, drm),
        }
    }

    /// Levy shock only together with other troops.
    pub fn may_attack(&self) -> bool {
        self.members[..self.count].iter().any(|member| member.unit.kind != Kind::Levy)
    }
}

impl AttackGroups {
    pub fn new(units: usize) -> AttackGroups {
        AttackGroups { all: Vec::with_capacity(units), places: vec![0; units] }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.places.fill(0);
    }

    #[inline]
    pub fn against(&self, defender: UnitId) -> Option<&AttackGroup> {
        self.all.get(usize::from(self.places[defender.index()]).wrapping_sub(1))
    }

    /// The group that this attacker would make or join, weighed.
    #[inline]
    fn with(&self, view: &View, situation: &Situation, share: &Share) -> AttackGroup {
        let mut group = self.against(share.defender).map_or(AttackGroup::of(share), |&group| {
            let mut group = group;
            group.add(share);
            group
        });
        group.gain = group.weigh(view, situation, 1);
        if !group.may_attack() {
            group.gain = group.gain.min(0);
        }
        group
    }

    /// What one more attacker adds.
    #[inline]
    pub fn gain_from(&self, view: &View, situation: &Situation, share: &Share) -> i32 {
        self.with(view, situation, share).gain
            - self.against(share.defender).map_or(0, |group| group.gain.max(0))
    }

    /// Adds an attacker, unless it would spoil the attack.
    pub fn join(&mut self, view: &View, situation: &Situation, share: &Share) {
        let group = self.with(view, situation, share);
        match usize::from(self.places[share.defender.index()]) {
            0 => {
                self.all.push(group);
                self.places[share.defender.index()] = self.all.len() as u16;
            }
            place if group.gain >= self.all[place - 1].gain => self.all[place - 1] = group,
            _ => {}
        }
    }
}
