/** The command line. */

import { writeFileSync } from "node:fs";
import { loadBundle } from "./bundle.js";
import { command, type Host } from "./hosts.js";
import { fail, messageOf } from "./json.js";
import { inert } from "./report.js";
import { run } from "./run.js";
import { split } from "./scoring.js";

const USAGE = `usage: run [BUNDLE] [--cmd COMMAND] [--report FILE] [--profile NAME=VALUE]...
           [--claim CLAIM]... [--timeout SECONDS] [--digest SHA256] [--strict]`;
const OPTIONS = ["--cmd", "--report", "--profile", "--claim", "--timeout", "--digest"];

/** Gives the exit status. `own` has the defaults for BUNDLE and for the subject. */
export async function main(argv: string[], own: { path: string; digest: string; host: Host }) {
  try {
    // util.parseArgs would refuse a disclaimer, which starts with a dash.
    const given: [option: string, value: string][] = [];
    for (let word = argv.shift(); word !== undefined; word = argv.shift()) {
      if (OPTIONS.includes(word)) given.push([word, argv.shift() ?? fail(`${word} needs a value`)]);
      else if (word === "--strict") given.push([word, ""]);
      else if (!word.startsWith("-") && !given.some(([o]) => o === "")) given.push(["", word]);
      else fail(`unexpected argument ${word}\n${USAGE}`);
    }
    const all = (option: string) => given.filter(([o]) => o === option).map(([, value]) => value);
    const [path, cmd, file] = ["", "--cmd", "--report"].map((option) => all(option).at(-1));
    const seconds = all("--timeout").at(-1) ?? "15";
    if (!/^[\d.e+-]+$/i.test(seconds) || !(Number(seconds) > 0)) fail("--timeout must be positive");
    const digests = [...all("--digest"), ...(path === undefined ? [own.digest] : [])];
    const host = cmd === undefined ? own.host : command(cmd);
    const { report, tests } = await run(loadBundle(path ?? own.path, digests), host, {
      profile: all("--profile").map((one) => split(one) ?? fail("--profile needs NAME=VALUE")),
      claims: all("--claim"),
      timeoutMs: Number(seconds) * 1000,
    });
    if (file !== undefined) writeFileSync(file, `${JSON.stringify(report)}\n`);
    for (const { name, failure } of tests.filter((test) => test.failure).slice(0, 10)) {
      console.log(`FAILED ${inert(name)}\n${failure}`);
    }
    for (const key of ["status", "vectors_digest", "result_digest"] as const) {
      console.log(`${key}: ${report[key]}`);
    }
    const lenient = all("--strict").length === 0;
    return report.status === "passed" || (report.status === "partial" && lenient) ? 0 : 1;
  } catch (error) {
    console.error(inert(messageOf(error)));
    return 2;
  }
}
