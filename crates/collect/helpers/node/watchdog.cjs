// A thread that breaks into a test which has run out of time. Each message is the seconds left, or 0 between tests.
"use strict";

const { Session } = require("node:inspector");
const { parentPort } = require("node:worker_threads");

/** @type {NodeJS.Timeout | undefined} */
let timer;

function interrupt() {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "process.faultlensAbandon(true)" });
}

parentPort?.on("message", (/** @type {number} */ seconds) => {
  clearTimeout(timer);
  if (seconds > 0) timer = setTimeout(interrupt, seconds * 1000);
});
