//! A drawing of a dump, for a screen that has no screenshot. The page shows it as an image, where nothing in it can run.

use faultlens_core::wording::{clip, printable};
use faultlens_screens::Screen;
use maud::html;

use super::stage::area;

const N_DRAWN: usize = 300;
const STYLE: &str = "svg{color-scheme:light dark;font-family:system-ui,sans-serif}\
    rect{fill:light-dark(#5c647314,#9ca4b41a);stroke:light-dark(#c5cad4,#454c5b)}\
    .back{fill:light-dark(#fff,#1d212b);stroke:none}.live{fill:light-dark(#2f55d41c,#8ea6ff24);stroke:light-dark(#9db0ee,#56659f)}\
    text{fill:light-dark(#1d212b,#e6e8ee);text-anchor:middle;dominant-baseline:central}";

/// `None` unless some component has bounds.
pub(super) fn wireframe(screen: &Screen, (width, height): (u32, u32)) -> Option<String> {
    let unit = (width.min(height) / 360).max(1);
    let components = screen.hierarchy.as_ref()?.components().filter_map(|(_, node)| {
        let [x, y, w, h] = area(screen, node.bounds)?;
        let size = (11 * unit).min(h).max(1);
        // A letter is a little over half as wide as it is high.
        let n_letters = (u64::from(w) * 8 / 5 / u64::from(size)) as usize;
        let label = if n_letters < 2 { String::new() } else { printable(clip(&node.label(), n_letters.min(80))) };
        Some(html! {
            rect.live[node.is_interactive] x=(x) y=(y) width=(w) height=(h) rx=(4 * unit) {}
            text x=(x + w / 2) y=(y + h / 2) font-size=(size) { (label) }
        })
    });
    let shapes: Vec<_> = components.take(N_DRAWN).collect();
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } stroke-width=(unit) {
            style { (STYLE) }
            rect.back width="100%" height="100%" {}
            @for shape in &shapes { (shape) }
        }
    };
    (!shapes.is_empty()).then(|| svg.into_string())
}
