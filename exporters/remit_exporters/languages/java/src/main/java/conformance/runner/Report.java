package conformance.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import conformance.Family;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Verdicts, status and digests (S-7 to S-11), as a report and as tests. */
public final class Report {
  /** A test has passed unless it has a failure or a reason to be skipped. Each may be null. */
  public record Test(String name, String failure, String skip) {}

  record Row(String id, String verdict, Map<String, Long> counts) {}

  // In the order of precedence of S-7.
  private static final String LETTERS = "feurpc";
  private static final List<String> OUTCOMES =
      List.of("fail", "error", "unmapped", "not_run", "pass", "not_claimed");

  private final Bundle bundle;
  private final List<JsonNode> profiles = new ArrayList<>();
  private final List<JsonNode> declined = new ArrayList<>();
  private final List<Row> allRows = new ArrayList<>();
  private final List<Test> tests = new ArrayList<>();

  Report(Bundle bundle) {
    this.bundle = bundle;
  }

  /** A test for each case of each profile, and a last one for the run's status. */
  public List<Test> tests() {
    String failure = passes(false) ? null : "  the run's status is " + status(allRows) + "\n";
    return Stream.concat(tests.stream(), Stream.of(new Test("status", failure, null))).toList();
  }

  boolean passes(boolean strict) {
    return status(allRows).equals("passed") || status(allRows).equals("partial") && !strict;
  }

  /** The standard report. */
  public JsonNode json() {
    List<String> lines = new ArrayList<>(List.of("remit-run/1"));
    profiles.forEach(profile -> lines.add(profile.get("result_digest").asText()));
    ObjectNode report = Json.object("format", "remit-report/1", "family", bundle.data.family());
    report.put("status", status(allRows)).put("vectors_digest", bundle.digest);
    bundle.data.upstream_digest().ifPresent(digest -> report.put("upstream_digest", digest));
    report.put("result_digest", digest(lines));
    report.put("steps", profiles.stream().mapToLong(one -> one.get("steps").asLong()).sum());
    report.set("runner", Json.object("name", "remit-java", "version", Family.REMIT_VERSION));
    return report.setAll(Json.object("declined", declined, "profiles", profiles));
  }

  void decline(String name, String reason) {
    declined.add(Json.object("name", name, "reason", reason));
    tests.add(new Test(name, null, inert("declined: " + reason)));
  }

  void add(Sheet sheet) {
    List<String> ids = new ArrayList<>(bundle.assertions.keySet());
    var claimed = ids.stream().filter(id -> sheet.standings.get(id).matches("claimed|unmapped"));
    List<String> lines = new ArrayList<>(List.of("remit-result/1", "vectors " + bundle.digest));
    lines.addAll(List.of("profile " + sheet.name, claimed.reduce("claims", (a, b) -> a + " " + b)));
    Map<String, Map<String, Long>> counts = new HashMap<>(Map.of("protocol", new HashMap<>()));
    for (Sheet.Scored scored : sheet.cases) {
      for (int i = 0; i < scored.letters().length; i++) {
        String outcome = OUTCOMES.get(LETTERS.indexOf(scored.letters()[i]));
        var own = counts.computeIfAbsent(scored.charges().get(i), id -> new HashMap<>());
        own.merge(outcome, 1L, Long::sum);
        lines.add(outcome);
      }
    }
    ids.add("protocol");
    var rows = ids.stream().filter(counts::containsKey).map(id -> row(id, counts.get(id))).toList();
    allRows.addAll(rows);
    var missed = rows.stream().filter(row -> row.verdict.equals("fail")).map(Row::id).toList();
    List<JsonNode> cases = new ArrayList<>();
    for (Sheet.Scored scored : sheet.cases) {
      cases.add(Json.object("id", scored.source().id(), "outcomes", new String(scored.letters())));
      tests.add(test(sheet.name + "/" + scored.source().id(), scored, missed));
    }
    var findings = sheet.cases.stream().flatMap(one -> one.findings().stream()).limit(1000);
    ObjectNode profile = Json.object("name", sheet.name, "status", status(rows));
    profile.put("result_digest", digest(lines)).put("steps", sheet.steps);
    profile.setAll(Json.object("subject", sheet.subject, "claims", sheet.claims));
    profile.setAll(Json.object("assertions", rows, "cases", cases, "findings", findings.toList()));
    profiles.add(profile);
  }

  private Row row(String id, Map<String, Long> counts) {
    OUTCOMES.forEach(outcome -> counts.putIfAbsent(outcome, 0L));
    var assertion = Optional.ofNullable(bundle.assertions.get(id));
    List<Long> rate = assertion.flatMap(Bundle.Assertion::rate).orElse(List.of(1L, 1L));
    long attempts = counts.values().stream().reduce(-counts.get("not_claimed"), Long::sum);
    Map<String, Long> judged = new HashMap<>(counts);
    BigInteger allowed = times(rate.get(1) - rate.get(0), attempts);
    if (times(counts.get("fail"), rate.get(1)).compareTo(allowed) <= 0) {
      judged.merge("pass", judged.put("fail", 0L), Long::sum);
    }
    var verdict = OUTCOMES.stream().filter(outcome -> judged.get(outcome) > 0).findFirst();
    return new Row(id, verdict.orElse("not_claimed"), counts);
  }

  private static BigInteger times(long a, long b) {
    return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
  }

  private String status(List<Row> rows) {
    List<String> verdicts = rows.stream().map(Row::verdict).toList();
    if (verdicts.contains("fail") || verdicts.contains("error")) {
      return "failed";
    } else if (rows.stream().noneMatch(r -> bundle.isOrdinary(r.id) && r.counts.get("pass") > 0)) {
      return "no_coverage";
    }
    return verdicts.contains("unmapped") || verdicts.contains("not_run") ? "partial" : "passed";
  }

  private static String digest(List<String> lines) {
    return Json.sha256((String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  /** A fail fails the case only if its assertion's rate, if any, is {@code missed}. */
  private static Test test(String name, Sheet.Scored scored, List<String> missed) {
    for (int i = 0; i < scored.letters().length; i++) {
      char letter = scored.letters()[i];
      if (letter == 'e' || letter == 'f' && missed.contains(scored.charges().get(i))) {
        var parts = scored.findings().stream().limit(10).flatMap(JsonNode::propertyStream);
        var lines = parts.map(part -> "  " + part.getKey() + ": " + Json.show(part.getValue()));
        return new Test(name, inert(String.join("\n", lines.toList())), null);
      }
    }
    String skip = scored.last() == 'r' ? "a facility is missing" : "not claimed";
    return new Test(name, null, scored.last() == 'p' ? null : skip);
  }

  /** Text from a subject or a bundle, made unable to drive a terminal. */
  static String inert(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }
}
