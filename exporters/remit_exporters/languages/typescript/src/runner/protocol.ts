/** The runner's side of the protocol (P-1 to P-11). */

import { type Connection, type Host, MAX_LINE } from "./hosts.js";
import type { Json, JsonObject } from "./json.js";
import {
  anything,
  fail,
  list,
  member,
  number,
  object,
  parse,
  record,
  string,
  table,
} from "./json.js";

/** Abandons the case and keeps the subject. Any other error is a fault. */
export class Abandoned extends Error {}
export class Timeout extends Error {}

/** Answers a port call, or throws. */
export type Doubles = (port: string, args: JsonObject) => Json;

const readCall = record({ seq: number, port: string, args: object });
const readError = record({ seq: number, error: string });
const readResult = record({ seq: number, result: anything });
const readDeclaration = record(
  { name: string, version: string, claims: list(string) },
  { lacks: table(string), reasons: table((v) => (v === null ? v : string(v))), details: object },
);

export type Declaration = ReturnType<typeof readDeclaration> & { source: Json };

export function readGreeting(source: Json): Declaration | { decline: string } {
  if (member(source, "decline") !== undefined) return record({ decline: string })(source);
  return { ...readDeclaration(source), source };
}

/** No timer can wait longer than this, which is 24 days. */
export const timerLimit = (ms: number) => Math.min(Math.max(ms, 0), 2 ** 31 - 1);

/** A running subject. */
export class Link {
  readonly #connection: Connection;
  readonly #inbox: (Uint8Array | string | Error)[] = [];
  #wake = () => {};
  #seq = 0;
  #listening = true;

  constructor(host: Host) {
    this.#connection = host((line) => {
      // A subject that is this far ahead of the runner is flooding it, and will be found at fault.
      if (this.#listening && this.#inbox.length < 100_000) this.#inbox.push(line);
      this.#wake();
    });
  }

  async ask(message: JsonObject, ms: number, doubles?: Doubles): Promise<Json> {
    const seq = this.#seq++;
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.#wake();
    }, timerLimit(ms));
    try {
      this.#connection.send(JSON.stringify({ ...message, seq }));
      for (;;) {
        if (this.#inbox.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
        const raw = this.#inbox.shift();
        if (late || raw === undefined) throw new Timeout("no answer in the time allowed");
        if (raw instanceof Error) throw raw;
        const line =
          Buffer.byteLength(raw) > MAX_LINE ? fail("a line is too long") : parse(raw, 64);
        if (member(line, "seq") !== seq) fail(`a line's seq is not ${seq}`);
        if (member(line, "error") !== undefined) throw new Abandoned(readError(line).error);
        if (member(line, "port") === undefined) return readResult(line).result;
        const { port, args } = readCall(line);
        const result = (doubles ?? fail("a port was called outside a step"))(port, args);
        this.#connection.send(JSON.stringify({ type: "reply", seq, result }));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): Promise<void> {
    this.#listening = false;
    return this.#connection.stop();
  }
}
