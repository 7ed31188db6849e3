//! The bot that takes any legal choice, each as likely as the next.

use vaward_engine::coat_of_steel::*;
use vaward_engine::dice::Stream;

#[derive(Clone, Debug)]
pub(super) struct Random(pub Stream);

impl Random {
    fn any<T>(&mut self, mut offered: impl ExactSizeIterator<Item = T>) -> T {
        let place = self.0.below(offered.len() as u32);
        offered.nth(place as usize).expect("the rules always offer something")
    }

    fn toss(&mut self) -> bool {
        self.0.below(2) == 0
    }
}

impl Player for Random {
    fn seed(&mut self, stream: Stream) {
        self.0 = stream;
    }

    fn late_ward(&mut self, _: &View, wards: Set<WardId>, may_take_verse: bool) -> Option<WardId> {
        if may_take_verse && self.toss() { None } else { Some(self.any(wards)) }
    }

    fn order(&mut self, _: &View, _: WardId, offered: Set<Order>) -> Order {
        self.any(offered)
    }

    fn stratagem(&mut self, _: &View, _: WardId, offered: Set<Stratagem>) -> Stratagem {
        self.any(offered)
    }

    fn choice(&mut self, _: &View, offered: Set<WardId>) -> WardId {
        self.any(offered)
    }

    fn action(&mut self, _: &View, _: WardId, offered: &[Action]) -> Action {
        *self.any(offered.iter())
    }

    fn formation(&mut self, view: &View, company: CompanyId, _: Action) -> Formation {
        let frontage = 1 + self.0.below(view.bands(company).len() as u32) as u8;
        Formation { frontage, archers_forward: self.toss() }
    }

    fn stance(&mut self, _: &View, _: CompanyId, _: CompanyId, offered: Set<Stance>) -> Stance {
        self.any(offered)
    }

    fn drive_on(&mut self, _: &View, _: WardId, _: Trial, _: Nerve) -> bool {
        self.toss()
    }
}
