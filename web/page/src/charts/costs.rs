//! The lesson's charts: how many orders have each cost, and how a search's cost falls.

use std::error::Error;
use std::ops::Range;

use faultlens_core::Evidence;
use faultlens_core::wording::decimal;
use faultlens_protocol::fusion::Floor;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::lanes::style;
use super::palette::{GRID, INK, MUTED, colour};

const SIZE: (u32, u32) = (460, 220);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn Error>>;

/// A cost at each iteration, from the first.
pub struct Curve {
    pub costs: Vec<f64>,
    /// Lends its hue.
    pub hue: Evidence,
    pub is_faint: bool,
}

fn draw(x: Range<f64>, y: Range<f64>, names: [&str; 2], paint: impl Fn(&mut Chart<'_, '_>) -> Drawn) -> String {
    let mut svg = String::new();
    let frame = |svg: &mut String| -> Drawn {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut chart =
            ChartBuilder::on(&area).margin(8).x_label_area_size(38).y_label_area_size(54).build_cartesian_2d(x, y)?;
        let font = ("sans-serif", 15).into_font().color(&MUTED);
        let whole = |value: &f64| if value.fract() == 0.0 { decimal(*value) } else { String::new() };
        (chart.configure_mesh().disable_x_mesh().max_light_lines(0).bold_line_style(GRID).axis_style(GRID))
            .x_labels(12)
            .y_labels(6)
            .x_label_formatter(&whole)
            .y_label_formatter(&|value| decimal(*value))
            .label_style(font)
            .x_desc(names[0])
            .y_desc(names[1])
            .draw()?;
        paint(&mut chart)?;
        Ok(area.present()?)
    };
    frame(&mut svg).expect("drawing into a string does not fail");
    svg
}

/// A bar for each cost with its number of orders, cheapest first. The cheapest stands out, and `yours` is pointed at.
pub fn histogram(bars: &[(f64, usize)], yours: Option<f64>) -> String {
    let (least, most) = (bars.first().map_or(0.0, |bar| bar.0), bars.last().map_or(1.0, |bar| bar.0));
    let gap = bars.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(2.0, f64::min);
    let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(1) as f64;
    draw(least - gap..most + gap, 0.0..1.22 * tallest, ["mean distance to the witnesses", "orders"], |chart| {
        for &(cost, n_orders) in bars {
            let ink = if cost == least { colour(Evidence::Fused).filled() } else { MUTED.mix(0.4).filled() };
            chart.draw_series([Rectangle::new([(cost - 0.4 * gap, 0.0), (cost + 0.4 * gap, n_orders as f64)], ink)])?;
            let text = if Some(cost) == yours { format!("{n_orders} (you)") } else { n_orders.to_string() };
            chart.draw_series([
                EmptyElement::at((cost, n_orders as f64)) + Text::new(text, (0, -9), style(HPos::Center, INK))
            ])?;
        }
        Ok(())
    })
}

/// Curves over iterations, above the floor. `cursor` is the iteration on show.
pub fn cost_chart(curves: &[Curve], floor: Option<Floor>, cursor: Option<u32>) -> String {
    let costs = || curves.iter().flat_map(|curve| curve.costs.iter().copied()).chain(floor.map(|floor| floor.value));
    let (least, most) = (costs().fold(f64::MAX, f64::min).min(f64::MAX / 4.0), costs().fold(0.0, f64::max));
    let margin = ((most - least) * 0.14).max(0.2);
    let (bottom, top) = (least.min(most) - margin, most + margin / 2.0);
    let end = curves.iter().map(|curve| curve.costs.len()).max().unwrap_or(0).max(2) as f64;
    draw(1.0..end, bottom..top, ["iteration", "cost"], |chart| {
        if let Some(x) = cursor.map(f64::from) {
            chart.draw_series(LineSeries::new([(x, bottom), (x, top)], MUTED.mix(0.25).stroke_width(8)))?;
        }
        if let Some(Floor { value, is_reached }) = floor {
            chart.draw_series(DashedLineSeries::new([(1.0, value), (end, value)], 5, 4, INK.into()))?;
            let text = format!("{} {}", if is_reached { "optimum" } else { "lower bound" }, decimal(value));
            chart.draw_series([EmptyElement::at((end, value)) + Text::new(text, (0, 10), style(HPos::Right, INK))])?;
        }
        for curve in curves {
            let ink = colour(curve.hue).mix(if curve.is_faint { 0.45 } else { 1.0 }).stroke_width(if curve.is_faint {
                1
            } else {
                2
            });
            chart.draw_series(LineSeries::new((1..).map(f64::from).zip(curve.costs.iter().copied()), ink))?;
        }
        Ok(())
    })
}
