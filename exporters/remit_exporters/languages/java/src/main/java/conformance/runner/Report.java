package conformance.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import conformance.Family;
import conformance.runner.Sheet.Outcome;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Verdicts, status and digests (S-7 to S-11), as a report and as tests. */
public final class Report {
  /** A test has passed unless it has a failure or a reason to be skipped. Each may be null. */
  public record Test(String name, String failure, String skip) {}

  record Total(String id, Outcome verdict, Map<Outcome, Long> counts) {}

  record Cases(String id, String outcomes) {}

  record Profile(
      String name,
      String status,
      String result_digest,
      long steps,
      JsonNode subject,
      List<String> claims,
      List<Total> assertions,
      List<Cases> cases,
      List<ObjectNode> findings) {}

  private final Bundle bundle;
  private final List<Profile> profiles = new ArrayList<>();
  private final List<JsonNode> declined = new ArrayList<>();
  private final List<Test> tests = new ArrayList<>();

  Report(Bundle bundle) {
    this.bundle = bundle;
  }

  /** The run's status. */
  public String status() {
    return statusOf(profiles.stream().flatMap(one -> one.assertions.stream()).toList());
  }

  /** A test for each case of each profile, and a last one for the run's status. */
  public List<Test> tests() {
    String failure =
        Set.of("passed", "partial").contains(status())
            ? null
            : "  the run's status is " + status() + "\n";
    return Stream.concat(tests.stream(), Stream.of(new Test("status", failure, null))).toList();
  }

  /** The standard report. */
  public JsonNode json() {
    ObjectNode report = Json.object("format", "remit-report/1", "family", bundle.data.family());
    report.put("status", status()).put("vectors_digest", bundle.digest);
    bundle.data.upstream_digest().ifPresent(digest -> report.put("upstream_digest", digest));
    report.put(
        "result_digest",
        digest(Stream.of("remit-run/1"), profiles.stream().map(Profile::result_digest)));
    report.put("steps", profiles.stream().mapToLong(Profile::steps).sum());
    report.set("runner", Json.object("name", "remit-java", "version", Family.REMIT_VERSION));
    return report.setAll(Json.object("declined", declined, "profiles", profiles));
  }

  void decline(Bundle.Profile profile, String reason) {
    declined.add(Json.object("name", profile.name(), "reason", reason));
    tests.add(new Test(profile.name(), null, inert("declined: " + reason)));
  }

  void add(Sheet sheet) {
    String name = sheet.profile.name();
    Map<String, Total> totals = totals(sheet);
    List<Cases> cases = new ArrayList<>();
    for (Sheet.Scored scored : sheet.cases) {
      StringBuilder letters = new StringBuilder();
      boolean failed = false;
      for (Outcome outcome : scored.outcomes()) {
        // A fail that its assertion's rate allows does not fail the case.
        Outcome verdict = totals.get(scored.charges().get(letters.length())).verdict;
        failed |= outcome == Outcome.ERROR || outcome == Outcome.FAIL && verdict == outcome;
        letters.append("feurpc".charAt(outcome.ordinal()));
      }
      cases.add(new Cases(scored.source().id(), letters.toString()));
      String skip = letters.toString().endsWith("r") ? "a facility is missing" : "not claimed";
      tests.add(
          new Test(
              name + "/" + scored.source().id(),
              failed ? describe(scored) : null,
              scored.sent() ? null : skip));
    }
    List<String> claimed = new ArrayList<>(bundle.assertions.keySet());
    claimed.removeIf(id -> !Set.of("claimed", "unmapped").contains(sheet.standings.get(id)));
    claimed.add(0, "claims");
    String digest =
        digest(
            Stream.of(
                "remit-result/1",
                "vectors " + bundle.digest,
                "profile " + name,
                String.join(" ", claimed)),
            sheet.cases.stream().flatMap(one -> Stream.of(one.outcomes())));
    List<Total> assertions = List.copyOf(totals.values());
    List<ObjectNode> findings =
        sheet.cases.stream().flatMap(one -> one.findings().stream()).limit(1000).toList();
    JsonNode subject = Binding.toJson(sheet.subject);
    profiles.add(
        new Profile(
            name,
            statusOf(assertions),
            digest,
            sheet.steps,
            subject,
            sheet.claims,
            assertions,
            cases,
            findings));
  }

  private Map<String, Total> totals(Sheet sheet) {
    Map<String, long[]> tally = new HashMap<>(Map.of("protocol", new long[6]));
    for (Sheet.Scored scored : sheet.cases) {
      for (int i = 0; i < scored.outcomes().length; i++) {
        tally
            .computeIfAbsent(scored.charges().get(i), id -> new long[6])[
            scored.outcomes()[i].ordinal()]++;
      }
    }
    Map<String, Total> totals = new LinkedHashMap<>();
    Stream.concat(bundle.assertions.keySet().stream(), Stream.of("protocol"))
        .filter(tally::containsKey)
        .forEach(id -> totals.put(id, total(id, tally.get(id))));
    return totals;
  }

  private Total total(String id, long[] tally) {
    Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
    Stream.of(Outcome.values()).forEach(one -> counts.put(one, tally[one.ordinal()]));
    Map<Outcome, Long> judged = new EnumMap<>(counts);
    List<Long> rate =
        Optional.ofNullable(bundle.assertions.get(id))
            .flatMap(Bundle.Assertion::rate)
            .orElse(List.of(1L, 1L));
    long attempts = Arrays.stream(tally).sum() - counts.get(Outcome.NOT_CLAIMED);
    if (times(counts.get(Outcome.FAIL), rate.get(1))
            .compareTo(times(rate.get(1) - rate.get(0), attempts))
        <= 0) {
      judged.merge(Outcome.PASS, judged.remove(Outcome.FAIL), Long::sum);
    }
    judged.values().removeIf(count -> count == 0);
    return new Total(id, judged.keySet().stream().findFirst().orElse(Outcome.NOT_CLAIMED), counts);
  }

  private static BigInteger times(long a, long b) {
    return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
  }

  private String statusOf(List<Total> totals) {
    List<Outcome> verdicts = totals.stream().map(Total::verdict).toList();
    boolean covered =
        totals.stream().anyMatch(t -> bundle.isOrdinary(t.id) && t.counts.get(Outcome.PASS) > 0);
    if (verdicts.contains(Outcome.FAIL) || verdicts.contains(Outcome.ERROR)) {
      return "failed";
    }
    boolean gaps = verdicts.contains(Outcome.UNMAPPED) || verdicts.contains(Outcome.NOT_RUN);
    return !covered ? "no_coverage" : gaps ? "partial" : "passed";
  }

  private static String digest(Stream<String> header, Stream<?> lines) {
    StringBuilder text = new StringBuilder();
    Stream.concat(header, lines).forEach(line -> text.append(line).append('\n'));
    return Json.sha256(text.toString().getBytes(UTF_8));
  }

  private static String describe(Sheet.Scored scored) {
    StringBuilder text = new StringBuilder();
    scored.findings().stream()
        .limit(10)
        .flatMap(JsonNode::propertyStream)
        .forEach(
            part -> text.append("  " + part.getKey() + ": " + Json.show(part.getValue()) + "\n"));
    return inert(text.toString());
  }

  /** Text from a subject or a bundle, made unable to drive a terminal. */
  static String inert(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }
}
