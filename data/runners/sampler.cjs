// Loaded before a JavaScript program. A second thread profiles it, and prints the lines that it was
// on, one for every 10 ms.
const { writeSync } = require("node:fs");
const { Session } = require("node:inspector");
const { Worker, isMainThread } = require("node:worker_threads");

/** @param {import("node:inspector").Profiler.Profile} profile */
function printSamples(profile) {
  for (const { callFrame, positionTicks = [] } of profile.nodes) {
    for (const { line, ticks } of /\/main\.[cm]js$/.test(callFrame.url) ? positionTicks : []) {
      writeSync(2, `\ngridlab-sample ${line}\n`.repeat(ticks));
    }
  }
}

if (isMainThread) {
  new Worker(__filename, { execArgv: [] }).unref();
} else {
  const session = new Session();
  session.connectToMainThread();
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: 10000 });
  session.post("Profiler.start");
  setInterval(() => {
    session.post("Profiler.stop", (error, result) => error ?? printSamples(result.profile));
    session.post("Profiler.start");
  }, 300);
}
