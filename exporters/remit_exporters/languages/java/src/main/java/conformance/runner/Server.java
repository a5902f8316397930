package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The subject's side of the protocol. */
public final class Server {
  /** A subject, as the runner sees it. {@code ports} takes a port's name and its arguments. */
  public interface Handler {
    Object handle(JsonNode message, BiFunction<String, Object, JsonNode> ports) throws Exception;
  }

  private Server() {}

  /** Serves a subject until the input ends, and then closes both streams. */
  public static void serve(Supplier<Handler> factory, InputStream from, PrintStream to)
      throws IOException {
    try (to;
        InputStream input = new BufferedInputStream(from)) {
      Handler subject = factory.get();
      for (JsonNode message; (message = receive(input)) != Json.ABSENT; ) {
        JsonNode seq = message.get("seq");
        BiFunction<String, Object, JsonNode> ports =
            (port, args) -> call(Json.object("seq", seq, "port", port, "args", args), input, to);
        try {
          to.writeBytes(
              Json.line(Json.object("seq", seq, "result", subject.handle(message, ports))));
        } catch (RunnerGone e) {
          return;
        } catch (Exception | AssertionError | StackOverflowError e) {
          to.writeBytes(Json.line(Json.object("seq", seq, "error", e.toString())));
        }
      }
    }
  }

  private static JsonNode receive(InputStream input) throws IOException {
    return Json.readLine(input, Integer.MAX_VALUE, 200);
  }

  private static JsonNode call(JsonNode line, InputStream input, PrintStream output) {
    synchronized (output) {
      output.writeBytes(Json.line(line));
      try {
        return receive(input).required("result");
      } catch (IOException | IllegalArgumentException e) {
        throw new RunnerGone();
      }
    }
  }

  /** An Error, so that it gets past a subject's own handling of exceptions. */
  private static final class RunnerGone extends Error {
    private static final long serialVersionUID = 1;
  }
}
