import { type Context, type Shapes, Subject } from "./family.js";

export class MySubject extends Subject {
  override hello() {
    return { name: "echo", version: "1", claims: ["all"] };
  }

  override begin() {}

  override echo(args: Shapes, context: Context) {
    return context.mirror(args);
  }
}
