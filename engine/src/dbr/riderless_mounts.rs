//! Amendment 2: the mounts of dismounted troops, which count as no element and are easily lost.

use super::{ElementId, Event, Game, Kind, MountsLost, Position, Square};

impl Position<'_> {
    /// Whose riderless mounts are held in this square.
    #[inline]
    pub(super) fn mounts_at(&self, square: Square) -> Option<ElementId> {
        self.holders.iter().copied().find(|&id| self.element(id).mounts == Some(square))
    }
}

impl Game<'_> {
    /// Puts the mounts behind their owners, or behind the ranks and mounts that stand there already.
    /// With no room for them the owners cannot remount.
    pub(super) fn hold_mounts(&mut self, id: ElementId) {
        let position = &mut self.position;
        let (mut last, rear) = (id, position.element(id).facing.about());
        while let Some(next) = position.behind(last) {
            last = next;
        }
        let mut square = position.element(last).square.step(rear);
        while position.mounts_at(square).is_some() {
            square = square.step(rear);
        }
        if position.is_free(square) {
            position.element_mut(id).mounts = Some(square);
            position.holders.push(id);
        }
    }

    #[inline]
    pub(super) fn take_mounts(&mut self, id: ElementId) -> Option<Square> {
        let square = self.position.element_mut(id).mounts.take()?;
        self.position.holders.retain(|&holder| holder != id);
        Some(square)
    }

    #[inline]
    pub(super) fn lose_mounts(&mut self, id: ElementId, why: MountsLost) {
        if self.take_mounts(id).is_some() {
            self.note(Event::MountsLost { element: id, why });
        }
    }

    /// Any troops but skirmishers scatter the mounts that they pass through, or whose owners they do.
    #[inline]
    pub(super) fn pass_through(&mut self, id: ElementId, square: Square) {
        if self.position.holders.is_empty() || self.position.element(id).troops.kind == Kind::Skirmishers {
            return;
        }
        for owner in [self.position.mounts_at(square), self.position.at(square)].into_iter().flatten() {
            self.lose_mounts(owner, MountsLost::PassedThrough);
        }
    }

    /// Removes the mounts that an enemy touches, even by a corner.
    #[inline]
    pub(super) fn capture_mounts(&mut self) {
        for place in (0..self.position.holders.len()).rev() {
            let id = self.position.holders[place];
            let element = self.position.element(id);
            if element.mounts.is_some_and(|square| self.position.enemy_within(element.side, square, 1)) {
                self.lose_mounts(id, MountsLost::EnemyContact);
            }
        }
    }
}
