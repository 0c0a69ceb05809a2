//! Charts, drawn by plotters as SVG text. It escapes every label, and measures text only on the page's own thread.

mod costs;
mod curves;
mod lanes;
mod palette;

pub use costs::{Curve, cost_chart, histogram};
pub use curves::{Medium, curve_chart};
pub use lanes::{exam_chart, hit_chart, percent};
pub use palette::{Stroke, hue, strokes};
