//! One screen, with its components in order.

use faultlens_core::wording::clip;
use faultlens_protocol::screens::{ComponentRow, ScreenQuery, Stage};
use faultlens_screens::{Bounds, Screen, Target};

use super::gallery::{LABEL_CHARS, card, ids, merit};
use super::{Publish, ScreenFinder};
use crate::Analysis;

/// No real screen shows more, and each is several elements of the page.
const N_COMPONENTS: usize = 150;
const N_OUTLINED: usize = 4;
const N_ALIKE: usize = 50;

impl ScreenFinder {
    /// The screen of this name, or else the best. `None` if there is no screen.
    pub fn stage(
        &mut self,
        analysis: &Analysis,
        query: &ScreenQuery,
        name: Option<&str>,
        publish: Publish,
    ) -> Option<Stage> {
        let request = self.settle(analysis, query);
        let (screens, screen_idx) = (self.rank_screens(&request), self.shown(&request, name)?);
        let (card_idx, entry) =
            (0..).zip(&screens.entries).find(|(_, it)| it.item == screen_idx || it.alike.contains(&screen_idx))?;
        let (screen, target) = (&request.app.screens()[screen_idx], Target::Components(screen_idx));
        let ranking = self.rank(&request, target);
        let rows = ranking.entries.iter().take(N_COMPONENTS).enumerate().filter_map(|(idx, entry)| {
            let node = screen.hierarchy.as_ref()?.component(entry.item)?;
            Some(ComponentRow {
                position: entry.item as u32,
                label: node.label(),
                kind: clip(format!("{} {}", node.kind(), node.id()).trim(), LABEL_CHARS),
                area: area(screen, node.bounds),
                is_outlined: entry.is_matched && idx < N_OUTLINED,
                merit: merit(&ranking, entry),
            })
        });
        let components: Vec<_> = rows.collect();
        let alike = [&entry.item].into_iter().filter(|_| !entry.alike.is_empty()).chain(&entry.alike);
        let mut alike: Vec<_> = alike.take(N_ALIKE).map(|&it| request.app.screens()[it].id.clone()).collect();
        alike.sort();
        let advice = match &screen.hierarchy {
            None => Some(format!("A screenshot alone has no components. Add this screen's dump as {}.xml.", screen.id)),
            Some(_) if components.is_empty() => Some("Nothing in this screen's dump is visible.".to_owned()),
            Some(_) if components.iter().all(|it| it.area.is_none()) => {
                Some("The dump does not say where its components are, so they cannot be outlined.".to_owned())
            }
            Some(_) => (ranking.entries.len() > N_COMPONENTS).then(|| format!("The best {N_COMPONENTS} are listed.")),
        };
        Some(Stage {
            card: card(&request, screen_idx, &screens, entry, publish),
            card_idx,
            alike,
            ranked_by: ids(&ranking),
            caption: self.caption(&request, &ranking, target),
            is_provisional: self.lacks(&request, target, request.models).is_some(),
            advice,
            components,
        })
    }
}

/// The left, top, width and height of what is inside the screen.
pub(super) fn area(screen: &Screen, bounds: Option<Bounds>) -> Option<[u32; 4]> {
    let (Bounds { left, top, right, bottom }, (width, height)) = (bounds?, screen.frame()?);
    let [left, right] = [left, right].map(|x| (x.max(0) as u32).min(width));
    let [top, bottom] = [top, bottom].map(|y| (y.max(0) as u32).min(height));
    (left < right && top < bottom).then(|| [left, top, right - left, bottom - top])
}
