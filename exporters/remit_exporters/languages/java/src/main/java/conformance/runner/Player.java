package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import conformance.runner.Sheet.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Plays one case. */
final class Player {
  private final Bundle bundle;
  private final Sheet sheet;
  private final Sheet.Scored scored;
  private final double timeoutMs;
  private final ObjectNode bound = Json.object();
  private int position;
  private boolean abandoned;
  private boolean unmapped;

  Player(Sheet sheet, Sheet.Scored scored, double timeoutMs) {
    this.bundle = sheet.bundle;
    this.sheet = sheet;
    this.scored = scored;
    this.timeoutMs = timeoutMs;
  }

  /** Writes the outcomes into the sheet. A fault is thrown. */
  void play(Link link) throws InterruptedException {
    int number = 0;
    try {
      JsonNode world = Bundle.entry(bundle.data.worlds(), scored.source().world());
      link.tell(Json.object("type", "begin", "world", world), timeoutMs);
      for (Bundle.Step step : bundle.steps(scored.source())) {
        number++;
        if (holds(step.when(), bound)) {
          judge(step, number, poll(link, step));
        }
      }
    } catch (Invalid.Abandoned e) {
      scored.note(e.getMessage()).setAll(number > 0 ? Json.object("step", number) : Json.object());
      abandoned = true;
    }
    try {
      link.tell(Json.object("type", "end"), timeoutMs);
      if (!abandoned) {
        scored.outcomes()[position] = Outcome.PASS;
      }
    } catch (Invalid.Abandoned e) {
      scored.note(e.getMessage());
    }
  }

  private boolean holds(Optional<JsonNode> pattern, JsonNode scope) {
    return pattern.isEmpty() || bundle.pattern(pattern.get()).matches(scope, scope);
  }

  private static void abandonUnless(boolean condition, String message, JsonNode value) {
    if (!condition) {
      throw new Invalid.Abandoned(message + " " + Json.show(value));
    }
  }

  private JsonNode poll(Link link, Bundle.Step step) throws InterruptedException {
    JsonNode args =
        step.args().isPresent() ? step.args().get() : bundle.value(step.template().get()).in(bound);
    abandonUnless(args.isObject(), "the template gives no object from", bound);
    ObjectNode sent =
        Json.object("args", args, "at", step.at().map(Json::number).orElse(Json.ABSENT));
    sheet.steps++;
    for (long tries = 1; ; tries++) {
      JsonNode scope = exchange(link, step, sent);
      if (holds(step.poll().map(Bundle.Poll::until), scope) || tries >= step.poll().get().tries()) {
        return scope;
      }
      TimeUnit.MICROSECONDS.sleep((long) (step.poll().get().every_ms() * 1000));
    }
  }

  private JsonNode exchange(Link link, Bundle.Step step, ObjectNode sent)
      throws InterruptedException {
    ObjectNode scope = Json.object().<ObjectNode>setAll(bound).setAll(sent);
    ObjectNode calls = Json.object();
    step.ports().orElse(Map.of()).keySet().forEach(calls::putArray);
    ObjectNode message = Json.object("type", "step", "op", step.op()).setAll(sent);
    double ms = timeoutMs + step.extra_ms().orElse(0.0);
    JsonNode observation = link.ask(message, ms, call -> reply(step, call, scope, calls));
    abandonUnless(observation.isObject(), "the observation is not an object:", observation);
    Optional<String> field = bundle.data.reason_field();
    Optional<Optional<String>> mapping =
        field
            .map(name -> observation.path(name).textValue())
            .map(sheet.subject.flatMap(Link.Declaration::reasons).orElse(Map.of())::get);
    unmapped = mapping.filter(Optional::isEmpty).isPresent();
    mapping
        .flatMap(name -> name)
        .ifPresent(name -> ((ObjectNode) observation).put(field.get(), name));
    return scope.setAll(Json.object("observation", observation, "calls", calls));
  }

  /** P-9 and P-10. */
  private JsonNode reply(Bundle.Step step, Link.Call call, ObjectNode scope, ObjectNode calls) {
    int index = calls.valueStream().mapToInt(JsonNode::size).sum();
    Invalid.unless(index < 1000, "more than 1,000 port calls");
    scope.set("call", call.args());
    JsonNode reply =
        step.ports().orElse(Map.of()).getOrDefault(call.port(), List.of()).stream()
            .filter(
                row ->
                    row.when().isEmpty()
                        || bundle.pattern(row.when().get()).matches(call.args(), scope))
            .findFirst()
            .map(row -> bundle.value(row.reply()).in(scope))
            .filter(value -> !value.isMissingNode())
            .orElseThrow(() -> new Invalid("no reply for " + Json.show(Binding.toJson(call))));
    scope.remove("call");
    ((ArrayNode) calls.get(call.port()))
        .add(Json.object("args", call.args(), "reply", reply, "index", index));
    return reply;
  }

  private void judge(Bundle.Step step, int number, JsonNode scope) {
    abandonUnless(holds(step.require(), scope), "require does not match", scope);
    for (Bundle.Check check : bundle.checks(step)) {
      String id = check.assertion();
      Outcome outcome = scored.outcomes()[position];
      if (outcome == Outcome.ERROR) {
        boolean excused = unmapped && bundle.assertions.get(id).reads_reason().orElse(false);
        Outcome miss = excused ? Outcome.UNMAPPED : Outcome.FAIL;
        outcome = bundle.pattern(check.match()).matches(scope, scope) ? Outcome.PASS : miss;
      }
      if (outcome == Outcome.FAIL) {
        scored
            .note(id + " does not hold")
            .setAll(
                Json.object(
                    "step", number, "assertion", id, "expected", check.match(), "observed", scope));
      }
      scored.outcomes()[position++] = outcome;
    }
    Map<String, JsonNode> found = new HashMap<>();
    boolean binds =
        step.bind().isEmpty() || bundle.pattern(step.bind().get()).test(scope, scope, found);
    abandonUnless(binds, "bind does not match", scope);
    bound.setAll(found);
  }
}
