//! Charts, drawn by plotters as SVG text. It escapes every label, and measures text only on the page's own thread.

mod costs;
mod lanes;
mod palette;

pub use costs::{Curve, cost_chart, histogram};
pub use lanes::{exam_chart, hit_chart, percent};
pub use palette::hue;
