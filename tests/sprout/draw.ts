// Draws the example app's screenshots, and writes each one's dump from the same layout, so that the two agree.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { chromium } from "@playwright/test";

import { example, launchOptions } from "../support/program";
import { SCREENS } from "./screens";

const [WIDTH, HEIGHT, SCALE] = [360, 740, 2];
const PACKAGE = "org.example.sprout";
const CLASSES: Record<string, string> = { RecyclerView: "androidx.recyclerview.widget.RecyclerView", View: "android.view.View" };

interface Drawn {
  kind: string;
  id: string;
  text: string;
  description: string;
  isOn: boolean;
  edges: number[];
  children: Drawn[];
}

/** Runs in the page. It names no function, as tsx would wrap that in a helper which the page lacks. */
function measure(elements: HTMLElement[]): Drawn[] {
  const drawn = new Map<Element | null | undefined, Drawn>();
  const outermost: Drawn[] = [];
  for (const element of elements) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { class: kind = "", id = "", description = "" } = element.dataset;
    const text = element.querySelector("[data-class]") ? "" : element.textContent.trim();
    const view = { kind, id, text, description, isOn: element.matches(".switch.on"), edges: [left, top, right, bottom], children: [] };
    drawn.set(element, view);
    (drawn.get(element.parentElement?.closest("[data-class]"))?.children ?? outermost).push(view);
  }
  return outermost;
}

function node({ kind, id, text, description, isOn, edges, children }: Drawn, index: number, indent: string): string {
  const [left, top, right, bottom] = edges.map((it) => Math.round(it * SCALE));
  const attributes = {
    index,
    text,
    "resource-id": id && `${id === "content" ? "android" : PACKAGE}:id/${id}`,
    class: CLASSES[kind] ?? `android.widget.${kind}`,
    package: PACKAGE,
    "content-desc": description,
    checked: isOn,
    clickable: /Button|Switch|EditText/.test(kind),
    bounds: `[${left},${top}][${right},${bottom}]`,
  };
  const start = `${indent}<node ${Object.entries(attributes).map(([name, value]) => `${name}="${value}"`).join(" ")}`;
  const inside = children.map((child, index) => node(child, index, `${indent}  `)).join("");
  return inside ? `${start}>\n${inside}${indent}</node>\n` : `${start} />\n`;
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT }, deviceScaleFactor: SCALE });
const style = readFileSync(path.join(import.meta.dirname, "phone.css"), "utf8");
for (const [name, views] of Object.entries(SCREENS)) {
  await page.setContent(`<!doctype html><style>${style}</style><body data-class="FrameLayout" data-id="content">${views.join("")}`);
  const file = path.join(example("sprout"), "screens", name);
  await page.screenshot({ path: `${file}.jpg`, quality: 72 });
  const nodes = (await page.locator("[data-class]").evaluateAll(measure)).map((view, index) => node(view, index, "  "));
  writeFileSync(`${file}.xml`, `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<hierarchy rotation="0">\n${nodes.join("")}</hierarchy>\n`);
}
await browser.close();
