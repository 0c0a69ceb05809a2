//! Scrolling through a long list of equal rows, of which only those near the view exist.

use faultlens_protocol::Window;
use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;

use super::on_window;

/// The window moves in steps of this many rows, and reaches one step past the view on each side.
const STEP: u32 = 10;

#[derive(Clone, Copy)]
pub struct Windowed {
    /// The element that scrolls. It must call [`Self::measure`] when it does.
    pub scroller: NodeRef<Div>,
    /// The rows to ask for.
    pub window: RwSignal<Window>,
    row_px: u32,
}

impl Windowed {
    pub fn new(row_px: u32) -> Self {
        let windowed = Self { scroller: NodeRef::new(), window: RwSignal::default(), row_px };
        windowed.measure();
        on_window(ev::resize, move |_| windowed.measure());
        windowed
    }

    pub fn measure(self) {
        let top = self.scroller.get_untracked().map_or(0, |scroller| scroller.scroll_top().max(0) as u32);
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default() as u32;
        let offset = (top / self.row_px / STEP).saturating_sub(1) * STEP;
        let latest = Window { offset, length: height / self.row_px + 3 * STEP };
        self.window.maybe_update(|window| std::mem::replace(window, latest) != latest);
    }

    /// The style of the element that holds the rows, which stands in for all those above and below.
    pub fn extent(self, offset: u32, total: u32) -> String {
        let px = |n_rows: u32| u64::from(n_rows) * u64::from(self.row_px);
        format!("--row: {}px; padding-top: {}px; height: {}px", self.row_px, px(offset.min(total)), px(total))
    }

    /// Scrolls just enough to show a row with `margin` rows around it; from afar, it lands a third of the way down.
    pub fn reveal(self, row: u32, margin: u32) {
        let Some(scroller) = self.scroller.try_get_untracked().flatten() else { return };
        let (row_px, height) = (self.row_px as i32, scroller.client_height());
        let (top, margin) = (row as i32 * row_px, (margin as i32 * row_px).min(height / 3));
        let now = scroller.scroll_top();
        let nearest = now.min(top - margin).max(top + row_px + margin - height);
        scroller.set_scroll_top(if (nearest - now).abs() > margin + 2 * row_px { top - height / 3 } else { nearest });
        self.measure();
    }
}

/// Scrolls an element's own scroller until it shows, once it has been drawn.
pub fn reveal(selector: &'static str) {
    request_animation_frame(move || {
        let element = document().query_selector(selector).ok().flatten();
        let scroller = element.as_ref().and_then(|it| it.closest(".scroller").ok().flatten());
        if let Some((element, scroller)) = element.zip(scroller) {
            let top = wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlElement>(&element).offset_top();
            let (now, height) = (scroller.scroll_top(), scroller.client_height());
            if top < now || top + element.client_height() > now + height {
                scroller.set_scroll_top(top - height / 3);
            }
        }
    });
}
