//! Close combat: who fights whom, as what, and with which factors.

use super::{Amendment, ElementId, Event, Facing, Game, Going, Grade, Kind, Mood, Position, Score, Troops};
use crate::dice::Purpose;

impl Position<'_> {
    /// What it counts as in close combat with this enemy to its front.
    #[inline]
    pub fn fights_as(&self, id: ElementId, enemy: ElementId) -> Troops {
        let (charts, enemy) = (self.charts(), self.element(enemy).fighting().kind);
        match self.element(id).fighting() {
            Troops::WARBAND_E if charts.warband_superior_against.has(enemy) => {
                Troops::new(Kind::Warband, Grade::Superior)
            }
            Troops::BOWMEN_E if enemy != Kind::Lancers => Troops::new(Kind::Pikes, charts.bowmen_pike_grade),
            troops => self.usual(id, troops),
        }
    }

    /// How many ranks stand behind it of the type and grades that support `troops`.
    #[inline]
    fn ranks_behind(&self, id: ElementId, troops: Troops) -> i32 {
        let support = &self.charts().of(troops.kind).support;
        if support.ranks == 0 {
            return 0;
        }
        // Warband (E) support only each other, and only by their own amendment. Bowmen (E) support nobody.
        let among_warband_e = self.element(id).fighting() == Troops::WARBAND_E;
        let amended = self.scenario.setup().amendments.has(Amendment::WarbandSupport);
        let supports = |&rear: &ElementId| match self.element(rear).fighting() {
            Troops::WARBAND_E => among_warband_e && amended,
            Troops::BOWMEN_E => false,
            other => {
                let grades = [troops.grade, self.usual(rear, other).grade];
                !among_warband_e
                    && other.kind == troops.kind
                    && grades.iter().all(|g| support.grades.contains(g))
            }
        };
        let file = std::iter::successors(self.behind(id), |&last| self.behind(last));
        file.take(support.ranks.into()).take_while(supports).count() as i32
    }

    /// The ranks that support it, and those of spearmen that stand too deep to.
    #[inline]
    fn supporting_ranks(&self, id: ElementId, troops: Troops) -> (i32, i32) {
        let ranks = self.ranks_behind(id, troops);
        let deep = if self.scenario.listed[id.index()].spearmen { (ranks - 1).max(0) } else { 0 };
        (ranks - deep, deep)
    }

    /// Its rear support factor when fighting as `troops`.
    #[inline]
    pub fn support(&self, id: ElementId, troops: Troops) -> i32 {
        self.supporting_ranks(id, troops).0 * i32::from(self.charts().of(troops.kind).support.factor)
    }

    /// The factors that apply both in close combat and when shot at.
    #[inline]
    pub fn standing_factors(&self, id: ElementId) -> i32 {
        let charts = self.charts();
        i32::from(charts.general) * i32::from(self.element(id).general)
            + i32::from(charts.fortification) * i32::from(self.defends_fortifications(id))
            + i32::from(charts.demoralised) * i32::from(self.mood(id) == Mood::Demoralised)
    }

    /// The enemy next to it in this direction, if that enemy faces it.
    #[inline]
    fn attacker(&self, id: ElementId, way: Facing) -> Option<ElementId> {
        let element = self.element(id);
        self.enemy_at(element.side, element.square.step(way))
            .filter(|&enemy| self.element(enemy).facing == way.about())
    }

    pub(super) fn is_flanked(&self, id: ElementId) -> bool {
        self.element(id).facing.around()[1..].iter().any(|&way| self.attacker(id, way).is_some())
    }

    /// One for each flank with an enemy beside it, or beside its opponent and free; one for an enemy at its back.
    fn overlaps(&self, id: ElementId, opponent: ElementId) -> i32 {
        let element = self.element(id);
        let overlapped = |way: Facing| {
            self.enemy_at(element.side, element.square.step(way)).is_some()
                || self.lined_up(opponent, way).is_some_and(|enemy| self.opponent(enemy).is_none())
        };
        i32::from(overlapped(element.facing.left()))
            + i32::from(overlapped(element.facing.right()))
            + i32::from(self.attacker(id, element.facing.about()).is_some())
    }

    /// Whether either of two opponents stands in difficult going.
    pub(super) fn in_difficult_going(&self, pair: [ElementId; 2]) -> bool {
        pair.iter().any(|&id| self.scenario.going(self.element(id).square) == Going::Difficult)
    }
}

impl Game<'_> {
    /// An element attacked only in flank or rear turns to face, those of the side that has just moved last.
    pub(super) fn turn_to_face(&mut self) {
        let active = self.position.active;
        for side in [active, active.enemy()] {
            for id in self.position.scenario.elements() {
                let attacker = self.position.element(id);
                if attacker.side == side
                    && attacker.on_table()
                    && let Some(element) = self.position.enemy_at(side, attacker.front())
                    && self.position.opponent(element).is_none()
                {
                    let facing = attacker.facing.about();
                    self.position.element_mut(element).facing = facing;
                    self.note(Event::TurnedToFace { element, facing });
                }
            }
        }
    }

    /// Fights every combat, in the order of the army list of the side whose bound it is.
    pub(super) fn fight(&mut self) {
        let position = &self.position;
        self.pending.clear();
        self.pending
            .extend(position.army(position.active).filter_map(|(id, _)| Some((id, position.opponent(id)?))));
        for place in 0..self.pending.len() {
            let (id, enemy) = self.pending[place];
            if self.position.element(id).on_table() && self.position.opponent(id) == Some(enemy) {
                self.combat([id, enemy]);
            }
        }
    }

    fn combat(&mut self, pair: [ElementId; 2]) {
        let (position, charts) = (&self.position, self.position.charts());
        let troops = [position.fights_as(pair[0], pair[1]), position.fights_as(pair[1], pair[0])];
        let ranks = [0, 1].map(|own| position.supporting_ranks(pair[own], troops[own]));
        let difficult = position.in_difficult_going(pair);
        let mut scores = [(0, 1), (1, 0)].map(|(own, enemy)| {
            let (id, chart) = (pair[own], charts.of(troops[own].kind));
            let mut score = Score::new(id, troops[own], charts.factor(troops[own].kind, troops[enemy].kind));
            score.support = ranks[own].0 * i32::from(chart.support.factor);
            score.tactical = position.standing_factors(id)
                + position.overlaps(id, pair[enemy]) * i32::from(charts.overlap)
                + i32::from(difficult) * i32::from(chart.difficult)
                + ranks[enemy].1.min(2) * i32::from(charts.spearmen_deep_ranks);
            score
        });
        for own in [0, 1] {
            match position.element(pair[own]).fighting() {
                Troops::WARBAND_E if ranks[own].0 > 0 => self.tally.fired.add(Amendment::WarbandSupport),
                Troops::BOWMEN_E if troops[own].kind == Kind::Pikes => {
                    self.tally.fired.add(Amendment::BowmenE)
                }
                _ if ranks[own].1 > 0 => self.tally.fired.add(Amendment::Spearmen),
                _ => {}
            }
        }
        self.act(pair[0]);
        self.dice_for(&mut scores, Purpose::Shock);
        self.note(Event::Fought { scores });
        let [first, second] = &scores;
        if first.total() != second.total() {
            let (loser, winner) =
                if first.total() < second.total() { (first, second) } else { (second, first) };
            self.lose_combat(loser, winner);
            self.capture_mounts();
        }
    }

    /// Rolls a die for each, and then grades the lower score.
    pub(super) fn dice_for(&mut self, scores: &mut [Score; 2], purpose: Purpose) {
        for score in scores.iter_mut() {
            let element = *self.position.element(score.element);
            score.die = self.roll(element.side, purpose).into();
            self.tally.fought |= 1 << element.command.index();
            if element.fighting() == Troops::WARBAND_E {
                self.tally.fired.add(Amendment::WarbandE);
            }
        }
        if scores[0].total() != scores[1].total() {
            let lower = usize::from(scores[1].total() < scores[0].total());
            let grade = self.position.charts().grades[scores[lower].counts_as.grade as usize];
            let attacked = lower == 1 && purpose == Purpose::Shock;
            scores[lower].grading =
                i32::from(grade.outscored) + i32::from(attacked) * i32::from(grade.outscored_in_enemy_bound);
        }
    }
}
