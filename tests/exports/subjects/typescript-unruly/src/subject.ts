import { type ActArgs, type Context, type Json, Subject } from "./family.js";

export class MySubject extends Subject {
  override hello() {
    return { name: "unruly", version: "1", claims: ["all", "-SPARE"] };
  }

  override begin() {}

  override async act({ how }: ActArgs, context: Context) {
    let extra: Json = null;
    if (how === "crash") await new Promise(() => setTimeout(() => JSON.parse("boom")));
    while (how === "hang");
    if (how === "deep") for (let i = 0; i < 70; i++) extra = [extra];
    if (how === "stray") await context.spare({}).catch(() => {});
    if (how === "exit" && process.env.LEAVE) process.exit(0);
    console.log("a log line");
    return { ok: true, extra };
  }
}
