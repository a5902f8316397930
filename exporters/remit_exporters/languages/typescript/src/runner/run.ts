/** Takes the profiles and cases in order, starting subjects as needed. */

import type { Bundle, Profile } from "./bundle.js";
import type { Host } from "./hosts.js";
import { fail, messageOf } from "./json.js";
import { play } from "./play.js";
import { Link, readGreeting, Timeout } from "./protocol.js";
import { type Declined, summarise } from "./report.js";
import { namesSomething, plan, type Sheet } from "./scoring.js";

export interface Options {
  /** Settings that a profile needs to be selected. */
  profile?: [name: string, value: string][];
  claims?: string[];
  timeoutMs?: number;
}

/** Runs the bundle. Throws only to refuse the options. */
export async function run(bundle: Bundle, host: Host, options: Options = {}) {
  const { profile: wanted = [], claims = [], timeoutMs = 15_000 } = options;
  const selected = bundle.profiles.filter((p) => wanted.every(([k, v]) => p.settings.get(k) === v));
  if (selected.length === 0) fail("no profile has those settings");
  for (const claim of claims) {
    if (!namesSomething(bundle, claim)) fail(`the claim ${JSON.stringify(claim)} names nothing`);
  }
  const sheets: Sheet[] = [];
  const declined: Declined[] = [];
  let link: Link | undefined;
  let timeouts = 0;

  async function start({ settings }: Profile) {
    if (timeouts >= 3) fail("not run, after three timeouts in a row");
    link = new Link(host);
    const [family, profile] = [bundle.family, Object.fromEntries(settings)];
    const hello = { type: "hello", protocol: 1, family, profile, claims };
    return readGreeting(await link.ask(hello, timeoutMs));
  }

  async function stop() {
    await link?.stop();
    link = undefined;
  }

  async function playCases({ profile, subject, cases }: Sheet) {
    for (const scored of cases.filter((one) => one.sent)) {
      try {
        if (!link && "decline" in (await start(profile))) fail("declined on restart");
        const reading = { reasonField: bundle.reason_field, reasons: subject?.reasons };
        await play({ link: link as Link, timeoutMs, ...reading }, scored);
        timeouts = 0;
      } catch (error) {
        if (scored.findings.length === 0) scored.findings.push({ message: messageOf(error) });
        if (timeouts < 3) timeouts = error instanceof Timeout ? timeouts + 1 : 0;
        await stop();
      }
    }
  }

  for (const profile of selected) {
    const greeting = await start(profile).catch((error: Error) => error);
    if (greeting instanceof Error) {
      if (greeting instanceof Timeout) timeouts++;
      const sheet = plan(bundle, profile, claims);
      const finding = { message: `hello: ${messageOf(greeting)}` };
      for (const scored of sheet.cases) if (scored.sent) scored.findings.push(finding);
      sheets.push(sheet);
    } else if ("decline" in greeting) {
      declined.push({ name: profile.name, reason: greeting.decline });
    } else {
      const sheet = plan(bundle, profile, claims, greeting);
      await playCases(sheet);
      sheets.push(sheet);
    }
    await stop();
  }
  return summarise(bundle, sheets, declined);
}
