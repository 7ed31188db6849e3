//! What one roll did, less what it was expected to do.

use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::{Kind, Needs, Position, Roll, Status, UnitId};

/// What a result costs a unit's side, in about Flight Points.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub disorder: f32,
    pub loss: f32,
}

/// For each [`Harm`], 1 if the roll gave it, less its chance.
pub(super) struct Surprise([f32; 5]);

impl Surprise {
    /// Given that the die showed `lowest` or more.
    #[inline]
    pub fn of(roll: &Roll, lowest: u8, harm: impl Fn(i16) -> Harm) -> Surprise {
        let (mut surprise, drm, each) = ([0.0; 5], roll.drm(), 1.0 / f32::from(10 - lowest));
        for face in lowest..10 {
            surprise[harm(i16::from(face) + drm) as usize] -= each;
        }
        surprise[harm(i16::from(roll.die) + drm) as usize] += 1.0;
        Surprise(surprise)
    }

    /// `fighting_value` is the unit's, and `risks_leader` says whether a Disorder endangers a leader with it.
    pub fn cost(&self, position: &Position, id: UnitId, fighting_value: f32, risks_leader: bool) -> Cost {
        let [_, choice, disordered, retired, eliminated] = self.0;
        let (unit, points) = (position.unit(id), f32::from(position.values(id).flight_points));
        let leaders = unit.side.into_iter().flat_map(|side| position.leaders_at(unit.hex, side));
        let leader = leaders.map(|battle| f32::from(position.leader_points(battle)) / 4.0).sum::<f32>();
        let elimination = points + fighting_value / 2.0 + leader;
        if unit.status == Status::Retired {
            return Cost {
                disorder: 0.0,
                loss: (choice + disordered + retired + eliminated) * (elimination - 1.8),
            };
        }
        let doomed = position.standard_for(unit.battle).is_none()
            || unit.kind == Kind::Artillery
            || position.never_rallies(id);
        let retirement = if doomed { elimination } else { 1.0 + fighting_value / 4.0 + leader };
        let (disorder, endangered) = match unit.status {
            Status::InOrder => (disordered + 0.3 * choice, if risks_leader { disordered } else { 0.0 }),
            _ => (0.15 * (disordered + choice), 0.0),
        };
        Cost {
            disorder: disorder * (0.5 + points / 4.0),
            loss: eliminated * elimination + retired * retirement + endangered * leader,
        }
    }
}

#[inline]
pub(super) fn harm_of(result: FireResult) -> Harm {
    match result {
        FireResult::NoEffect => Harm::None,
        FireResult::Disordered | FireResult::Unhorsed => Harm::Disordered,
        FireResult::Retreat => Harm::DisorderedOrRetreat,
        FireResult::Retired => Harm::Retired,
        FireResult::Eliminated => Harm::Eliminated,
    }
}

/// 1 if the roll met its test, less the chance of that.
#[inline]
pub(super) fn surprise_of_test(roll: &Roll, needs: Needs) -> f32 {
    let drm = roll.drm();
    let faces = match needs {
        Needs::AtMost(most) => most - drm + 1,
        Needs::AtLeast(least) => 10 - (least - drm),
    };
    f32::from(needs.met_by(i16::from(roll.die) + drm)) - f32::from(faces.clamp(0, 10)) / 10.0
}

#[cfg(test)]
mod tests {
    use vaward_engine::men_of_iron::Reason;

    use super::*;

    #[test]
    fn every_surprise_averages_zero_over_the_faces() {
        for drm in -12..12 {
            let drms = [(Reason::Fog, drm)];
            let rolls = |lowest| (lowest..10).map(|die| Roll { die, drms: &drms });
            for needs in [Needs::AtMost(3), Needs::AtLeast(8)] {
                assert!(rolls(0).map(|roll| surprise_of_test(&roll, needs)).sum::<f32>().abs() < 1e-5);
            }
            let harm = |total| {
                [Harm::None, Harm::Disordered, Harm::Eliminated]
                    [usize::from(total > 0) + usize::from(total > 6)]
            };
            for (lowest, kind) in [0, 1].into_iter().flat_map(|lowest| (0..5).map(move |kind| (lowest, kind)))
            {
                assert!(
                    rolls(lowest).map(|roll| Surprise::of(&roll, lowest, harm).0[kind]).sum::<f32>().abs()
                        < 1e-5
                );
            }
        }
    }
}
