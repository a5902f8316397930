// Faulty responders. The argument names one.
import { Responder, main } from "../agents/responder.mjs";

const FAULTS = {
  "responder-narrows": class extends Responder {
    decision() {
      return { accept: true, scopes: ["message"] };
    }
  },
  "responder-unlinked": class extends Responder {
    replies(message) {
      return super.replies(message).map(({ body }) => ({ body }));
    }
  },
  "responder-repeats": class extends Responder {
    replies(message) {
      return [...super.replies(message), ...super.replies(message)];
    }
  },
  "responder-keeps-case": class extends Responder {
    result(task) {
      return { ...super.result(task), text: task.text };
    }
  },
};

await main(FAULTS[process.argv[2]]);
