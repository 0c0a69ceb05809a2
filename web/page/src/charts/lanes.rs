//! hit@k and EXAM for one bug. Curves of 0 and 1 would lie on top of each other, so each method has its own lane.

use std::error::Error;

use faultlens_core::wording::{clip, number};
use faultlens_protocol::Measure;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::{GRID, INK, MUTED, colour};

const WIDTH: u32 = 320;
const LANE_PX: u32 = 34;
const LABEL_PX: u32 = 72;
const AXIS_PX: u32 = 22;

/// x runs from 0 to 1, and lane `i` from y = i to i + 1, downwards.
type Lanes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn Error>>;

/// A share as a percentage, with more digits the smaller it is.
pub fn percent(share: f64) -> String {
    let n_decimals = [0.1, 0.01, 0.0001].iter().filter(|&&limit| share > 0.0 && share < limit).count();
    format!("{:.n_decimals$}%", 100.0 * share)
}

/// A step from miss to hit at each method's first faulty line, over a logarithmic k.
pub fn hit_chart(measures: &[Measure]) -> String {
    let worst = measures.iter().filter_map(|measure| measure.position).max().unwrap_or(1);
    let n_decades = ((2 * worst).ilog10() + 1).max(2);
    let ticks = (0..=n_decades).map(|decade| (f64::from(decade) / f64::from(n_decades), number(10u64.pow(decade))));
    draw(measures, ticks, |chart, measure, top| {
        let (low, high, hue) = (top + 0.82, top + 0.22, colour(measure.evidence));
        let Some(position) = measure.position else {
            chart.draw_series(LineSeries::new([(0.0, low), (1.0, low)], hue.stroke_width(2)))?;
            return label(chart, "not listed", (0.0, top + 0.5), HPos::Left, MUTED);
        };
        let x = f64::from(position).log10() / f64::from(n_decades);
        chart.draw_series([Rectangle::new([(x, high), (1.0, low)], hue.mix(0.16).filled())])?;
        chart.draw_series(LineSeries::new([(0.0, low), (x, low), (x, high), (1.0, high)], hue.stroke_width(2)))?;
        let side = if x < 0.6 { HPos::Left } else { HPos::Right };
        label(chart, &format!("k ≥ {}", number(position.into())), (x, top + 0.55), side, INK)
    })
}

/// A bar for the share of the program that one reads under each method.
pub fn exam_chart(measures: &[Measure]) -> String {
    let worst = measures.iter().filter_map(|measure| measure.exam).fold(1e-6, f64::max);
    let round_numbers = (-6..=0).flat_map(|power| [1.0, 2.0, 4.0].map(|digit| digit * 10f64.powi(power)));
    let end = round_numbers.into_iter().find(|&end| end >= 1.35 * worst).unwrap_or(1.0).min(1.0);
    let tick = |x: f64| format!("{}%", (1e8 * end * x).round() / 1e6);
    draw(measures, [0.0, 0.5, 1.0].map(|x| (x, tick(x))), |chart, measure, top| {
        let Some(exam) = measure.exam else { return label(chart, "not listed", (0.0, top + 0.5), HPos::Left, MUTED) };
        let x = (exam / end).max(0.008);
        chart.draw_series([Rectangle::new([(0.0, top + 0.28), (x, top + 0.78)], colour(measure.evidence).filled())])?;
        label(chart, &percent(exam), (x.min(0.8), top + 0.55), HPos::Left, INK)
    })
}

fn draw(
    measures: &[Measure],
    ticks: impl IntoIterator<Item = (f64, String)>,
    lane: impl Fn(&mut Lanes<'_, '_>, &Measure, f64) -> Drawn,
) -> String {
    let mut svg = String::new();
    let n_lanes = measures.len().max(1) as u32;
    let paint = |svg: &mut String| -> Drawn {
        let area = SVGBackend::with_string(svg, (WIDTH, n_lanes * LANE_PX + AXIS_PX)).into_drawing_area();
        let bottom = f64::from(n_lanes);
        let mut chart = ChartBuilder::on(&area)
            .margin_left(LABEL_PX)
            .margin_right(22)
            .margin_bottom(AXIS_PX)
            .build_cartesian_2d(0.0..1.0, bottom..0.0)?;
        for (x, text) in ticks {
            chart.draw_series(LineSeries::new([(x, 0.0), (x, bottom)], GRID))?;
            let (px, py) = chart.backend_coord(&(x, bottom));
            area.draw(&Text::new(text, (px, py + 12), style(HPos::Center, MUTED)))?;
        }
        for (top, measure) in (0..).map(f64::from).zip(measures) {
            label(&mut chart, &clip(&measure.label, 10), (0.0, top + 0.55), HPos::Right, INK)?;
            lane(&mut chart, measure, top)?;
        }
        Ok(area.present()?)
    };
    paint(&mut svg).expect("drawing into a string does not fail");
    svg
}

pub(super) fn style(side: HPos, ink: RGBColor) -> TextStyle<'static> {
    ("sans-serif", 14).into_font().color(&ink).pos(Pos::new(side, VPos::Center))
}

/// Text that starts, or ends, a little way from a point.
fn label(chart: &mut Lanes<'_, '_>, text: &str, at: (f64, f64), side: HPos, ink: RGBColor) -> Drawn {
    let gap = if matches!(side, HPos::Left) { 7 } else { -7 };
    chart.draw_series([EmptyElement::at(at) + Text::new(text.to_owned(), (gap, 0), style(side, ink))])?;
    Ok(())
}
