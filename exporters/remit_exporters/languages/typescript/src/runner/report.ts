/** Verdicts, status and digests (S-7 to S-11), as a report and as tests. */

import { REMIT_VERSION } from "../family.js";
import type { Assertion, Bundle } from "./bundle.js";
import { sha256 } from "./json.js";
import { type Finding, OUTCOMES, type Outcome, PROTOCOL, type Sheet } from "./scoring.js";

export type Declined = { name: string; reason: string };
export type Test = { name: string; failure?: string; skip?: string };
type Counts = Record<Outcome, number>;
type Total = { assertion: Assertion; counts: Counts; verdict: Outcome };

const LETTERS = { pass: "p", fail: "f", error: "e", not_claimed: "c", unmapped: "u", not_run: "r" };
const digestOf = (lines: string[]) => sha256(`${lines.join("\n")}\n`);

function verdictOf({ rate }: Assertion, { ...counts }: Counts): Outcome {
  if (rate) {
    const [n, d] = [BigInt(rate[0]), BigInt(rate[1])];
    const attempts = counts.pass + counts.fail + counts.error + counts.unmapped + counts.not_run;
    if (BigInt(counts.fail) * d <= (d - n) * BigInt(attempts)) {
      [counts.pass, counts.fail] = [counts.pass + counts.fail, 0];
    }
  }
  return OUTCOMES.find((outcome) => counts[outcome] > 0) ?? "not_claimed";
}

function totalsOf(bundle: Bundle, sheet: Sheet): Total[] {
  const zero = () => Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Counts;
  const tally = new Map([[PROTOCOL, zero()]]);
  for (const { assertion, outcome } of sheet.cases.flatMap((scored) => scored.checks)) {
    const counts = tally.get(assertion) ?? zero();
    counts[outcome]++;
    tally.set(assertion, counts);
  }
  return [...bundle.assertions, PROTOCOL].flatMap((assertion) => {
    const counts = tally.get(assertion);
    return counts ? [{ assertion, counts, verdict: verdictOf(assertion, counts) }] : [];
  });
}

function statusOf(totals: Total[]) {
  const has = (...verdicts: Outcome[]) => totals.some(({ verdict }) => verdicts.includes(verdict));
  if (has("fail", "error")) return "failed";
  if (!totals.some(({ assertion, counts }) => !assertion.given && counts.pass))
    return "no_coverage";
  return has("unmapped", "not_run") ? "partial" : "passed";
}

function profileOf(bundle: Bundle, sheet: Sheet, totals: Total[]) {
  const { profile, standings, cases } = sheet;
  const claimed = bundle.assertions.filter((a) =>
    ["claimed", "unmapped"].includes(`${standings.get(a)}`),
  );
  return {
    name: profile.name,
    status: statusOf(totals),
    result_digest: digestOf([
      "remit-result/1",
      `vectors ${bundle.digest}`,
      `profile ${profile.name}`,
      ["claims", ...claimed.map(({ id }) => id)].join(" "),
      ...cases.flatMap(({ checks }) => checks.map(({ outcome }) => outcome)),
    ]),
    steps: cases.reduce((sum, { steps }) => sum + steps, 0),
    subject: sheet.subject?.source ?? null,
    claims: sheet.claims,
    assertions: totals.map(({ assertion: { id }, verdict, counts }) => ({ id, verdict, counts })),
    cases: cases.map((scored) => ({
      id: scored.case.id,
      outcomes: scored.checks.map(({ outcome }) => LETTERS[outcome]).join(""),
    })),
    findings: cases
      .flatMap((s) => s.findings.map((f) => ({ case: s.case.id, ...f })))
      .slice(0, 1000),
  };
}

/** Text from a subject or a bundle, made unable to drive a terminal. */
export const inert = (text: string) => text.replace(/[^\P{Cc}\n]/gu, "\ufffd");

function describe({ assertion: _, ...finding }: Finding): string {
  const lines = Object.entries(finding).map(([key, v]) => `  ${key}: ${JSON.stringify(v)}\n`);
  return inert(lines.join(""));
}

/** A `fail` that its assertion's rate allows does not fail the case. */
function testsOf({ profile, cases }: Sheet, totals: Total[]): Test[] {
  const failed = new Set(totals.filter((t) => t.verdict === "fail").map((t) => t.assertion));
  return cases.map(({ case: { id }, sent, checks, findings }) => {
    const name = `${profile.name}/${id}`;
    if (
      checks.some((c) => c.outcome === "error" || (c.outcome === "fail" && failed.has(c.assertion)))
    ) {
      return { name, failure: findings.slice(0, 10).map(describe).join("") };
    }
    const skip = checks.at(-1)?.outcome === "not_run" ? "a facility is missing" : "not claimed";
    return sent ? { name } : { name, skip };
  });
}

/** The standard report; and a test for each case, and a last one for the run's status. */
export function summarise(bundle: Bundle, sheets: Sheet[], declined: Declined[]) {
  const scored = sheets.map((sheet) => ({ sheet, totals: totalsOf(bundle, sheet) }));
  const profiles = scored.map(({ sheet, totals }) => profileOf(bundle, sheet, totals));
  const status = statusOf(scored.flatMap(({ totals }) => totals));
  const report = {
    format: "remit-report/1",
    family: bundle.family,
    status,
    vectors_digest: bundle.digest,
    upstream_digest: bundle.upstream_digest,
    result_digest: digestOf(["remit-run/1", ...profiles.map((one) => one.result_digest)]),
    steps: profiles.reduce((sum, { steps }) => sum + steps, 0),
    runner: { name: "remit-typescript", version: REMIT_VERSION },
    declined,
    profiles,
  };
  const good = status === "passed" || status === "partial";
  const tests: Test[] = [
    ...declined.map(({ name, reason }) => ({ name, skip: inert(`declined: ${reason}`) })),
    ...scored.flatMap(({ sheet, totals }) => testsOf(sheet, totals)),
    good ? { name: "status" } : { name: "status", failure: `  the run's status is ${status}\n` },
  ];
  return { report, tests };
}
