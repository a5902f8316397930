package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The runner's side of the protocol (P-1 to P-11), with one running subject. */
final class Link {
  record Call(long seq, String port, ObjectNode args) {}

  record Failure(long seq, String error) {}

  record Answer(long seq, JsonNode result) {}

  record Decline(String decline) {}

  record Declaration(
      String name,
      String version,
      List<String> claims,
      Optional<Map<String, String>> lacks,
      Optional<Map<String, Optional<String>>> reasons,
      Optional<ObjectNode> details) {}

  private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
  // A subject that is this far ahead of the runner is flooding it, and will be found at fault.
  private final BlockingQueue<byte[]> output = new LinkedBlockingQueue<>(100_000);
  private long next;
  private final Runnable stop;
  private volatile boolean listening = true;

  Link(Host host) {
    try {
      stop =
          host.start(
              input,
              line -> {
                if (listening) {
                  output.offer(line);
                }
              });
    } catch (IOException e) {
      throw new Invalid("the subject did not start: " + e.getMessage());
    }
  }

  void stop() {
    listening = false;
    stop.run();
  }

  /** Sends a message that is not a step. */
  JsonNode tell(ObjectNode message, double ms) throws InterruptedException {
    return ask(
        message,
        ms,
        call -> {
          throw new Invalid("a port was called outside a step");
        });
  }

  JsonNode ask(ObjectNode message, double ms, Function<Call, JsonNode> doubles)
      throws InterruptedException {
    long start = System.nanoTime();
    JsonNode seq = Json.number(next++);
    input.add(Json.line(message.set("seq", seq)));
    while (true) {
      long left = (long) (ms * 1e6) - (System.nanoTime() - start);
      byte[] bytes = left > 0 ? output.poll(left, TimeUnit.NANOSECONDS) : null;
      if (bytes == null) {
        throw new Invalid.Timeout();
      }
      Invalid.unless(bytes != Host.END, "the subject's output ended");
      Invalid.unless(
          bytes.length <= Host.MAX_LINE + 1 && bytes[bytes.length - 1] == '\n',
          "a line is too long");
      JsonNode line = Json.parse(bytes, 64);
      Invalid.unless(line.path("seq").equals(seq), "a line has the wrong seq");
      if (line.has("error")) {
        throw new Invalid.Abandoned(Binding.<Failure>fromJson(line, Failure.class).error);
      } else if (!line.has("port")) {
        return Binding.<Answer>fromJson(line, Answer.class).result;
      }
      JsonNode reply = doubles.apply(Binding.fromJson(line, Call.class));
      input.add(Json.line(Json.object("type", "reply", "seq", seq, "result", reply)));
    }
  }
}
