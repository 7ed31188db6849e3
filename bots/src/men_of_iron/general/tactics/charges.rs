//! 13: the Charges that a unit could ride to.

use vaward_engine::hex::{Area, Facing, Hex};
use vaward_engine::men_of_iron::{self, View};

use super::attacks::Share;
use super::orders::facings;
use super::spots::{Kind, Mover, Spot, Strike};
use crate::men_of_iron::general::General;

/// How many of the most promising Charges the evaluation is shown.
const SHORTLIST: usize = 8;

/// A hex where a charger could arrive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    gain: i32,
    lot: u32,
    share: Share,
}

impl General<'_> {
    /// `stays` is whether it may Charge from where it stands.
    pub(super) fn consider_charges(&mut self, view: &View, mover: &mut Mover, open: &Area, stays: bool) {
        let (unit, from) = (mover.unit, mover.from);
        let enters = !unit.on_map() && unit.kind == men_of_iron::Kind::MountedMenAtArms && !view.in_fog();
        if !(view.is_fit_to_charge(&unit) || enters) || !view.in_command(mover.id) {
            return;
        }
        let may_start = |hex: Hex| open.contains(hex) || hex == from && stays && !view.in_contact(&unit);
        let furthest = view.allowance(mover.id) / self.situation.map.stride as u8 + 3;
        let mut lanes = std::mem::take(&mut self.tactics.lanes);
        lanes.clear();
        for &defender in &self.tactics.threats.foes.ids {
            let target = view.unit(defender);
            if !target.on_map() || target.hex.distance(from) > furthest {
                continue;
            }
            let taken =
                view.neighbours(target.hex, view.side()) | view.neighbours(target.hex, view.side().enemy());
            for lane in self.situation.map.site(target.hex).charged_from & !taken {
                let hex = target.hex.neighbour(lane);
                let free = !self.tactics.marks[self.situation.map.cell(hex)].lane;
                if free
                    && !open.around(hex, 2).is_empty() | may_start(from)
                    && hex.distance(from) < furthest
                    && let Some(share) = self.share(view, mover, hex, lane.opposite(), true)
                {
                    let gain = self.tactics.groups.gain_from(view, &self.situation, &share);
                    lanes.push(Lane { gain, lot: self.rng.bits(), share });
                }
            }
        }
        lanes.sort_unstable_by_key(|lane| (-lane.gain, lane.lot));
        let mut shown = 0;
        for &Lane { gain, share, .. } in lanes.iter().take(3 * SHORTLIST) {
            let (hex, lane, target) =
                (share.member.unit.hex, share.member.way.opposite(), view.unit(share.defender));
            let clear = |start: &Hex| {
                may_start(*start)
                    && !self.tactics.marks[self.situation.map.cell(*start)].lane
                    && view.charge_lanes(*start, from, target).contains(lane)
            };
            let (left, right) = if self.rng.below(2) == 0 { (1, 5) } else { (5, 1) };
            let ways = [lane, lane.turned(left), lane.turned(right)];
            let near = ways.map(|way| hex.neighbour(way));
            let far = ways
                .into_iter()
                .flat_map(|way| [hex.neighbour(way).neighbour(way), hex.neighbour(way).neighbour(lane)]);
            let Some(stop) = near.into_iter().chain(far).find(clear) else { continue };
            let kind = if stop == from && unit.on_map() { Kind::Stand } else { Kind::Move };
            let facings = facings(Facing::toward(share.member.way));
            self.consider(
                view,
                mover,
                &Spot { kind, stop, hex, facings, strike: Strike::Attack { share, gain } },
            );
            shown += 1;
            if shown == SHORTLIST {
                break;
            }
        }
        self.tactics.lanes = lanes;
    }
}
