package conformance.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The subject's side of the protocol. */
public final class Server {
  /** A subject, as the runner sees it. {@code ports} takes a port's name and its arguments. */
  public interface Handler {
    Object handle(JsonNode message, BiFunction<String, Object, JsonNode> ports) throws Exception;
  }

  private Server() {}

  /** Serves a subject on stdin and stdout until stdin closes. */
  public static void serve(Supplier<Handler> factory) throws Exception {
    PrintStream stdout = System.out;
    // Stdout belongs to the protocol.
    System.setOut(System.err);
    BufferedReader stdin = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Callable<byte[]> input =
        () -> Optional.ofNullable(stdin.readLine()).map(s -> s.getBytes(UTF_8)).orElse(Host.END);
    serve(factory.get(), input, stdout::writeBytes);
  }

  static void serve(Handler subject, Callable<byte[]> input, Consumer<byte[]> output)
      throws Exception {
    for (byte[] line = input.call(); line != Host.END; line = input.call()) {
      JsonNode message = Json.parse(line, 200);
      JsonNode seq = message.get("seq");
      BiFunction<String, Object, JsonNode> ports =
          (port, args) -> {
            synchronized (input) {
              output.accept(Json.line(Json.object("seq", seq, "port", port, "args", args)));
              try {
                return Json.parse(input.call(), 200).get("result");
              } catch (Exception e) {
                throw new RunnerGone();
              }
            }
          };
      try {
        output.accept(Json.line(Json.object("seq", seq, "result", subject.handle(message, ports))));
      } catch (RunnerGone e) {
        return;
      } catch (Exception | AssertionError | StackOverflowError e) {
        output.accept(Json.line(Json.object("seq", seq, "error", e.toString())));
      }
    }
  }

  /** An Error, so that it gets past a subject's own handling of exceptions. */
  private static final class RunnerGone extends Error {
    private static final long serialVersionUID = 1;
  }
}
