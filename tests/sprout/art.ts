// The example app's icons and pictures, as SVG.

const ICONS = {
  alarm: '<circle cx="12" cy="13" r="7.5"/><path d="M12 9v4l2.6 1.8M3 6.5 6.5 3M21 6.5 17.5 3M6.5 19 5 21M17.5 19l1.5 2"/>',
  back: '<path d="M20 12H5M11 5l-7 7 7 7"/>',
  bin: '<path d="M4 6h16M9 6V3.5h6V6M6 6l1 15h10l1-15M10 10v7M14 10v7"/>',
  calendar: '<rect x="4" y="5" width="16" height="16" rx="2.5"/><path d="M4 10h16M8 3v4M16 3v4"/>',
  camera: '<path d="M3 7.5h4l2-3h6l2 3h4V20H3z"/><circle cx="12" cy="13.2" r="3.6"/>',
  close: '<path d="M6 6l12 12M18 6 6 18"/>',
  drop: '<path d="M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3z"/>',
  leaf: '<path d="M5 19C3 9 10 4 20 4c0 10-4 17-15 15zM4 20l10-10"/>',
  left: '<path d="M15 5l-7 7 7 7"/>',
  pencil: '<path d="M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4"/>',
  plus: '<path d="M12 5v14M5 12h14"/>',
  right: '<path d="M9 5l7 7-7 7"/>',
  search: '<circle cx="10.5" cy="10.5" r="6.5"/><path d="M15.5 15.5 21 21"/>',
  sliders: '<path d="M4 7h8M17 7h3M4 17h3M12 17h8"/><circle cx="14.5" cy="7" r="2.5"/><circle cx="9.5" cy="17" r="2.5"/>',
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): string {
  return `<svg class="icon" viewBox="0 0 24 24">${ICONS[name]}</svg>`;
}

const GREENS = ["#1f6b47", "#3c9160", "#2b7d52", "#5aa86f"];
const LEAVES = {
  broad: { angles: [-58, 56, -30, 28, 0], path: "M-.6 0v-15C-15-16-12-35 0-43 12-35 15-16 .6-15V0z" },
  blade: { angles: [-20, 22, -10, 11, 1], path: "M-2 0C-7-20-4-38 0-50 4-38 7-20 2 0z" },
  frond: { angles: [-80, 80, -60, 60, -40, 40, -20, 20, 0], path: "M0 0C-7-14-5-28 0-38 5-28 7-14 0 0z" },
  coin: { angles: [-66, 64, -34, 32, 0], path: "M-.6 0v-21a8 8 0 1 1 1.2 0V0z" },
};

/** A potted plant before a wall of this hue. */
export function plant(kind: keyof typeof LEAVES, hue: number, growth = 1): string {
  const { angles, path } = LEAVES[kind];
  const leaf = (angle: number, index: number) =>
    `<path d="${path}" fill="${GREENS[index % GREENS.length]}" transform="translate(50 64) rotate(${angle}) scale(${growth * (1.12 - Math.abs(angle) / 300)})"/>`;
  return `<svg class="plant" viewBox="0 0 100 100" style="background: hsl(${hue} 55% 88%)">
    <circle cx="50" cy="50" r="42" fill="hsl(${hue} 65% 94%)"/>${angles.map(leaf).join("")}
    <path d="M38 68h24l-3 21H41z" fill="#c9744d"/><rect x="36" y="63" width="28" height="7" rx="2" fill="#db8a62"/></svg>`;
}
