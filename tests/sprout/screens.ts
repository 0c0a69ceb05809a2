// The example app's screens, as HTML. An element with `data-class` is an Android view, and gets a node in the dump.

import { icon, type Icon, plant } from "./art";

/** `name` is the view's class, and its id after a `#`. */
function view(name: string, style: string, content: string | string[] = "", description = ""): string {
  const [kind, id = ""] = name.split("#");
  return `<div data-class="${kind}" data-id="${id}" data-description="${description}" class="${style}">${[content].flat().join("")}</div>`;
}

const text = (id: string, style: string, words: string) => view(`TextView#${id}`, style, words);
const row = (style: string, ...views: string[]) => view("LinearLayout", `row ${style}`, views);
const column = (style: string, ...views: string[]) => view("LinearLayout", `column ${style}`, views);
const tool = (id: string, name: Icon, description = "", style = "tool") => view(`ImageButton#${id}`, style, icon(name), description);
const toolbar = (...views: string[]) => view("LinearLayout#toolbar", "row toolbar", views);
const title = (words: string) => text("title", "title grow", words);
const up = tool("up", "back", "Navigate up");
const field = (id: string, label: string, value: string) => column("field", text("", "label", label), view(`EditText#${id}`, "", value));
const toggle = (id: string, label: string, isOn: boolean) => view(`Switch#${id}`, `switch ${isOn ? "on" : ""}`, label);

function navigation(current: string): string {
  const tabs: [string, Icon][] = [["Plants", "leaf"], ["Calendar", "calendar"], ["Settings", "sliders"]];
  const tab = ([name, picture]: [string, Icon]) => view(`Button#tab_${name.toLowerCase()}`, name === current ? "tab on" : "tab", icon(picture) + name);
  return view("LinearLayout#navigation", "row navigation", tabs.map(tab));
}

const PLANTS: [string, string, string][] = [
  ["Monstera", "Living room", plant("broad", 95)],
  ["Boston fern", "Bathroom", plant("frond", 195)],
  ["Pilea", "Kitchen", plant("coin", 35)],
  ["Snake plant", "Bedroom", plant("blade", 345)],
  ["Basil", "Kitchen", plant("broad", 55, 0.7)],
];

function plants(summary: string, dues: string[]): string[] {
  const item = ([name, room, picture]: [string, string, string], index: number) =>
    row("card", view("ImageView#thumbnail", "thumbnail", picture), column("grow", text("name", "strong", name), text("room", "muted", room)), text("due", "chip", dues[index] ?? ""));
  return [
    toolbar(title("My plants"), tool("search", "search", "Search")),
    text("summary", "note", summary),
    view("RecyclerView#plant_list", "column body", PLANTS.map(item)),
    tool("add_plant", "plus", "Add a plant", "floating"),
    navigation("Plants"),
  ];
}

const detail = [
  toolbar(up, title("Monstera"), tool("edit", "pencil")),
  view("ImageView#portrait", "portrait", plant("broad", 95)),
  row("actions", tool("water", "drop", "", "round filled"), tool("snooze", "alarm", "", "round"), tool("open_journal", "camera", "", "round"), tool("remove", "bin", "", "round")),
  column(
    "body",
    column("card", text("", "label", "Next watering"), text("next_watering", "large late", "4 days ago")),
    row("", column("card grow", text("", "label", "Interval"), text("interval", "strong", "Every 7 days")), column("card grow", text("", "label", "Light"), text("light", "strong", "Bright shade"))),
    text("notes", "muted inset", "Turn the pot now and then. Wipe the leaves in winter."),
  ),
];

const removal = [
  `<div class="column behind">${detail.join("").replaceAll("data-class", "data-behind")}</div>`,
  column(
    "dialog",
    text("heading", "large", "Remove Monstera?"),
    text("message", "muted", "Its photos and its history go with it. This cannot be undone."),
    row("end", view("Button#keep", "plain", "Keep"), view("Button#confirm_removal", "plain late", "Remove")),
  ),
];

const editor = [
  toolbar(tool("discard", "close", "Discard"), title("Edit plant"), view("Button#save", "pill", "Save")),
  column(
    "body roomy",
    view("ImageView#cover", "cover", plant("coin", 35), "Change the cover"),
    field("name_input", "Name", "Pilea"),
    field("room_input", "Room", "Kitchen"),
    text("interval_label", "strong", "Water every 5 days"),
    view("SeekBar#interval_slider", "slider"),
    field("notes_input", "Notes", "A cutting from the office"),
  ),
];

const WATERED = [1, 3, 6, 8, 10, 13];
const calendar = [
  toolbar(title("June"), tool("previous_month", "left", "Previous month"), tool("next_month", "right", "Next month")),
  column(
    "body",
    view("View#month_grid", "card month", Array.from({ length: 30 }, (_, day) => `<i data-day="${day + 1}" class="${day === 13 ? "today" : WATERED.includes(day + 1) ? "wet" : ""}"></i>`), "Days of the month"),
    text("", "label inset", "Coming up"),
    view("RecyclerView#agenda", "column", PLANTS.slice(1, 4).map(([name, , picture], index) => row("card", view("ImageView#thumbnail", "thumbnail", picture), text("name", "strong grow", name), text("due", "chip", `${15 + 2 * index} June`)))),
  ),
  navigation("Calendar"),
];

const journal = [
  toolbar(up, title("Growth journal")),
  view("RecyclerView#photo_grid", "body grid", ["June", "May", "April", "March", "February", "January"].map((month, index) => column("", view("ImageView#photo", "photo", plant("broad", 95 + 47 * index, 1 - 0.11 * index)), text("taken_on", "muted inset", month)))),
  tool("take_photo", "camera", "", "floating low"),
];

const settings = [
  toolbar(title("Settings")),
  column(
    "body",
    text("", "label inset", "Reminders"),
    column("card roomy", toggle("reminders_enabled", "Daily reminder", true), view("Button#reminder_time", "link", "Remind me at 8:30"), toggle("vibrate", "Vibrate", false), view("Button#open_holiday", "link", "Holiday mode")),
    text("", "label inset", "Appearance"),
    column("card roomy", toggle("dark_theme", "Dark theme", false), toggle("monday_first", "Weeks start on Monday", true)),
    text("", "label inset", "Your data"),
    column("card roomy", view("Button#export_backup", "link", "Export a backup"), view("Button#import_backup", "link", "Restore a backup")),
  ),
  navigation("Settings"),
];

const holiday = [
  toolbar(up, title("Holiday mode")),
  view("ImageView#illustration", "portrait", plant("frond", 205)),
  column(
    "body roomy",
    text("explanation", "muted inset", "Reminders rest while you are away. Send a care sheet to whoever looks in."),
    row("", field("leave_date", "Leaving", "21 June"), field("return_date", "Back", "2 July")),
    view("Button#pause_reminders", "pill wide", "Pause reminders"),
    view("Button#send_care_sheet", "plain wide", "Send a care sheet"),
  ),
];

/** Each screen's views, by the name of its files. The two lists of plants have one structure. */
export const SCREENS: Record<string, string[]> = {
  "01-plants": plants("2 plants need water today", ["Tomorrow", "Today", "Today", "In 9 days", "In 2 days"]),
  "02-plant": detail,
  "03-remove": removal,
  "04-edit": editor,
  "05-journal": journal,
  "06-calendar": calendar,
  "07-settings": settings,
  "08-holiday": holiday,
  "09-plants-again": plants("All done for today", ["In 3 days", "Tomorrow", "In 3 days", "In 5 days", "In 2 days"]),
};
