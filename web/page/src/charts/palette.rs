//! The colours of charts. They are the light theme's; styles/charts.css maps each to the theme in force.

use faultlens_core::Evidence;
use plotters::style::RGBColor;

pub const INK: RGBColor = RGBColor(0x1D, 0x21, 0x2B);
pub const MUTED: RGBColor = RGBColor(0x5C, 0x64, 0x73);
pub const GRID: RGBColor = RGBColor(0xE1, 0xE4, 0xEA);

pub fn colour(evidence: Evidence) -> RGBColor {
    match evidence {
        Evidence::Tests => RGBColor(0x0B, 0x6B, 0xB8),
        Evidence::Report => RGBColor(0x00, 0x7A, 0x5E),
        Evidence::Failures => RGBColor(0xB0, 0x30, 0x6A),
        Evidence::Stack => RGBColor(0xA0, 0x4A, 0x00),
        Evidence::Quotes => RGBColor(0x00, 0x70, 0x7D),
        Evidence::Statement => RGBColor(0x5A, 0x6B, 0x1F),
        Evidence::Trace => RGBColor(0x4B, 0x4B, 0xC8),
        Evidence::Screens => RGBColor(0xB3, 0x36, 0x1E),
        Evidence::Imported => RGBColor(0x80, 0x62, 0x00),
        Evidence::Fused => RGBColor(0x8A, 0x3F, 0xB5),
    }
}

/// The class that gives an element the same hue, as `--hue`.
pub fn hue(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Tests => "hue-tests",
        Evidence::Report => "hue-report",
        Evidence::Failures => "hue-failures",
        Evidence::Stack => "hue-stack",
        Evidence::Quotes => "hue-quotes",
        Evidence::Statement => "hue-statement",
        Evidence::Trace => "hue-trace",
        Evidence::Screens => "hue-screens",
        Evidence::Imported => "hue-imported",
        Evidence::Fused => "hue-fused",
    }
}

/// These lend their hues to the methods that come after the first of their own kind of evidence.
const LENDERS: [Evidence; 5] =
    [Evidence::Stack, Evidence::Failures, Evidence::Quotes, Evidence::Statement, Evidence::Imported];

/// How a method's curve is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: RGBColor,
    pub is_dashed: bool,
}

/// A stroke for each method. The first of each kind of evidence has that kind's hue, and the others are dashed.
pub fn strokes(methods: impl Iterator<Item = Evidence>) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    for evidence in methods {
        let own = Stroke { colour: colour(evidence), is_dashed: false };
        let hues = LENDERS.map(colour).into_iter().chain([MUTED, own.colour]);
        let spare = [true, false]
            .into_iter()
            .flat_map(|is_dashed| hues.clone().map(move |colour| Stroke { colour, is_dashed }));
        strokes.push([own].into_iter().chain(spare).find(|stroke| !strokes.contains(stroke)).unwrap_or(own));
    }
    strokes
}
