/** The subject's side of the protocol. */

import { Console } from "node:console";
import { on } from "node:events";
import { createInterface } from "node:readline";
import { parentPort } from "node:worker_threads";
import { fail, type Json, type JsonObject, messageOf } from "./json.js";

export type Message =
  | { type: "hello"; profile: unknown; claims: string[] }
  | { type: "begin"; world: unknown }
  | { type: "step"; op: string; args: unknown; at?: number }
  | { type: "end" };
export type Call = (port: string, args: unknown) => Promise<unknown>;
export type Handler = (message: Message, call: Call) => unknown;

/** JSON.stringify would turn these into null or {}, which might pass a check. */
function faithful(_key: string, value: unknown): unknown {
  const lost = typeof value === "number" && !Number.isFinite(value);
  return lost || value instanceof Map || value instanceof Set
    ? fail(`${value} is not JSON`)
    : value;
}

async function* incoming(): AsyncGenerator<string, undefined> {
  if (!parentPort) yield* createInterface({ input: process.stdin });
  else for await (const [line] of on(parentPort, "message")) yield line ?? process.exit();
}

/** Serves a subject: to the runner if this is its worker, else on stdin and stdout. */
export async function serve(load: () => Promise<Handler>): Promise<void> {
  // Stdout belongs to the protocol.
  globalThis.console = new Console(process.stderr);
  const [handle, lines] = [await load(), incoming()];
  const receive = async () => JSON.parse((await lines.next()).value ?? process.exit());
  const send = (line: object) => {
    const text = JSON.stringify(line, faithful);
    if (parentPort) parentPort.postMessage(text);
    else process.stdout.write(`${text}\n`);
  };
  for (;;) {
    const message: Message & { seq: number } = await receive();
    const { seq } = message;
    // The protocol has one port call at a time, so concurrent ones wait their turn.
    let turn: Promise<unknown> = Promise.resolve();
    const call: Call = (port, args) => {
      const copy = structuredClone(args);
      turn = turn.then(async (): Promise<Json | undefined> => {
        send({ seq, port, args: copy });
        const reply: JsonObject = await receive();
        return reply.result;
      });
      return turn;
    };
    try {
      const result = await handle(message, call);
      await turn;
      send({ seq, result: result ?? null });
    } catch (error) {
      await turn.catch(() => {});
      send({ seq, error: messageOf(error) });
    }
  }
}
