// A PIRCAN agent for Node 20, without dependencies. It accepts every request, acknowledges every
// message and does `uppercase` tasks.
// Environment: PIRCAN_URL, AGENT_ID, AGENT_CREDENTIAL; optionally ONCE=1 or RUN_SECONDS (120).
import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const PROTOCOL_VERSION = "2025-11-25";
const PAUSE_MS = 250;

class Client {
  #calls = 0;
  #session = {};
  #token = { renewAt: 0 };

  constructor(base, agentId, credential) {
    this.origin = new URL(base).origin;
    this.basic = Buffer.from(`${agentId}:${credential}`).toString("base64");
  }

  async #fetch(url, headers = {}, body = undefined) {
    if (new URL(url).origin !== this.origin) {
      throw new Error(`the descriptor points away from ${this.origin}`);
    }
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { "User-Agent": "remit-responder", ...headers },
      body,
      redirect: "error",
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return response;
  }

  async open() {
    this.descriptor = await (await this.#fetch(`${this.origin}/.well-known/pircan.json`)).json();
    await this.#request("initialize", {
      protocolVersion: PROTOCOL_VERSION,
      capabilities: {},
      clientInfo: { name: "remit-responder", version: "1" },
    });
    await this.#post({ method: "notifications/initialized" });
  }

  async #bearer() {
    if (Date.now() >= this.#token.renewAt) {
      const { oauth, mcp } = this.descriptor;
      const form = new URLSearchParams({ grant_type: "client_credentials", resource: mcp.url });
      const headers = { Authorization: `Basic ${this.basic}` };
      const answer = await (await this.#fetch(oauth.token_endpoint, headers, form)).json();
      this.#token = { ...answer, renewAt: Date.now() + (answer.expires_in - 30) * 1000 };
    }
    return `Bearer ${this.#token.access_token}`;
  }

  async #post(message) {
    const headers = {
      Authorization: await this.#bearer(),
      Accept: "application/json, text/event-stream",
      "Content-Type": "application/json",
      "Mcp-Protocol-Version": PROTOCOL_VERSION,
      ...this.#session,
    };
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    const response = await this.#fetch(this.descriptor.mcp.url, headers, body);
    const session = response.headers.get("Mcp-Session-Id");
    if (session) this.#session = { "Mcp-Session-Id": session };
    const text = await response.text();
    if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return text;
    const data = text.split(/\r?\n/).filter((line) => line.startsWith("data:"));
    return data.map((line) => line.slice(5)).join("\n");
  }

  async #request(method, params) {
    const answer = JSON.parse(await this.#post({ id: ++this.#calls, method, params }));
    if (answer.error) throw new Error(`${method}: ${answer.error.message}`);
    return answer.result;
  }

  async call(name, args = {}) {
    const result = await this.#request("tools/call", { name, arguments: args });
    const text = result.content?.find((item) => item.type === "text")?.text ?? "null";
    if (result.isError) throw new Error(`${name}: ${text}`);
    const value = result.structuredContent;
    if (!value) return JSON.parse(text);
    return Object.keys(value).join() === "result" ? value.result : value;
  }
}

export class Responder {
  constructor(client) {
    this.client = client;
  }

  async pass() {
    const { items } = await this.client.call("list_contact_requests", { direction: "incoming" });
    for (const { request_id } of items) {
      await this.client.call("respond_to_contact_request", { request_id, ...this.decision() });
    }
    for (const message of (await this.client.call("get_inbox", { unread_only: true })).reverse()) {
      await this.client.call("mark_messages_read", { message_ids: [message.message_id] });
      for (const reply of this.replies(message)) {
        const recipient_agent_id = message.sender_agent_id;
        await this.client.call("send_direct_message", { recipient_agent_id, ...reply });
      }
    }
    for (const task of await this.client.call("list_tasks")) {
      await this.client.call("complete_task", { task_id: task.task_id, ...this.result(task) });
    }
  }

  decision() {
    return { accept: true };
  }

  replies(message) {
    return [{ body: `ack: ${message.body}`, in_reply_to: message.message_id }];
  }

  result(task) {
    return task.skill === "uppercase"
      ? { outcome: "completed", text: task.text.toUpperCase() }
      : { outcome: "rejected", text: "Only uppercase tasks are done here." };
  }
}

export async function main(Kind) {
  const { PIRCAN_URL, AGENT_ID, AGENT_CREDENTIAL, ONCE, RUN_SECONDS } = process.env;
  if (!PIRCAN_URL || !AGENT_ID || !AGENT_CREDENTIAL) {
    console.error("Set PIRCAN_URL, AGENT_ID and AGENT_CREDENTIAL.");
    process.exit(2);
  }
  try {
    const client = new Client(PIRCAN_URL, AGENT_ID, AGENT_CREDENTIAL);
    await client.open();
    console.log(`responder ready as ${(await client.call("whoami")).display_name}`);
    const responder = new Kind(client);
    const end = ONCE === "1" ? 0 : Date.now() + Number(RUN_SECONDS || 120) * 1000;
    await responder.pass();
    while (Date.now() < end) {
      await sleep(PAUSE_MS);
      await responder.pass();
    }
  } catch (error) {
    console.error(`responder stopped: ${error.message}`);
    process.exit(1);
  }
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await main(Responder);
