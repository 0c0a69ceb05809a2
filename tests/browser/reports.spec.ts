// The bug report as an export, a saved page, and an issue's address. The issues come from a server that the test starts.

import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import { expect, test as base } from "../support/fixtures";
import { example, locate, root } from "../support/program";

const source = path.join(example("depot"), "depot");
const issue = { title: "Dropped tasks keep their lots", body: "The quantity is never released." };

interface Tracker {
  issues: string;
  requests: IncomingMessage[];
}

const test = base.extend<{ tracker: Tracker }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  tracker: async ({}, use) => {
    const requests: IncomingMessage[] = [];
    const server = createServer((request, response) => {
      requests.push(request);
      response.setHeader("Access-Control-Allow-Origin", "*");
      response.end(request.url?.endsWith("/7") ? JSON.stringify(issue) : "<html>Sign in</html>");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ issues: `http://127.0.0.1:${(server.address() as AddressInfo).port}/shop/depot/issues`, requests });
    server.close();
  },
});

for (const name of ["github.html", "jira.xml"]) {
  test(`${name}, dropped after the source, is the report`, async ({ workbench, page }) => {
    const [ledger, report] = [path.join(example("ledger"), "src"), path.join(root, "crates/engine/tests/reports", name)];
    await workbench.drop(ledger);
    await workbench.drop(report);
    await expect(page.locator(".report-text")).toHaveText(/^Express is too cheap\s+It adds 2 & not 200:.*<init>$/s);
    await workbench.expectRanking(locate(ledger, "--report", report, "--top", "25"));
  });
}

test("an issue is loaded on a click, and not before", async ({ workbench, page, tracker }) => {
  await page.context().addCookies([{ name: "session", value: "secret", url: tracker.issues }]);
  await page.getByLabel("Bug report").fill(`${tracker.issues}/7`);
  await workbench.drop(source);
  await expect(page.getByRole("main")).toContainText("only the address of an issue, which has not been loaded");
  expect(tracker.requests).toEqual([]);

  await workbench.button("Load this issue").click();
  await expect(page.locator(".report-text")).toHaveText(`${issue.title} ${issue.body}`);
  await expect(workbench.selectedRow).toHaveAttribute("title", /^reservations\.py:/);
  const sent = tracker.requests.map(({ url, headers }) => [url, headers.cookie, headers.referer]);
  expect(sent).toEqual([["/api/v3/repos/shop/depot/issues/7", undefined, undefined]]);
});

test("an answer that is no issue is named, and the address stays", async ({ workbench, page, tracker }) => {
  await page.getByLabel("Bug report").fill(`${tracker.issues}/8`);
  await workbench.button("Load this issue").click();
  await expect(page.getByRole("alert")).toContainText("answered with something that is no issue");
  await expect(page.getByLabel("Bug report")).toHaveValue(`${tracker.issues}/8`);
});
