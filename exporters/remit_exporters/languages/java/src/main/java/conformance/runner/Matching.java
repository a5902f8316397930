package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** Patterns and values (M-1 to M-20), compiled to functions. */
final class Matching {
  /** What it adds to {@code found} counts only if it matches. */
  interface Pattern {
    boolean test(JsonNode value, JsonNode scope, Map<String, JsonNode> found);

    default boolean matches(JsonNode value, JsonNode scope) {
      return test(value, scope, new HashMap<>());
    }

    /** Matches, and keeps the captures only if that succeeds (M-17). */
    default boolean attempt(JsonNode value, JsonNode scope, Map<String, JsonNode> found) {
      Map<String, JsonNode> trial = new HashMap<>();
      boolean matched = test(value, scope, trial);
      found.putAll(matched ? trial : Map.of());
      return matched;
    }
  }

  interface Value {
    JsonNode in(JsonNode scope);
  }

  private Matching() {}

  /** The name of an object that is an operator, or else the empty string (M-2). */
  private static String operator(JsonNode source) {
    String name =
        source
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> key.startsWith("$") && !key.startsWith("$$"))
            .findAny()
            .orElse("");
    Invalid.unless(name.isEmpty() || source.size() == 1, "an operator stands beside another key");
    return name;
  }

  private static <T> List<T> items(JsonNode source, Function<JsonNode, T> read) {
    Invalid.unless(source.isArray(), "an operand is not an array");
    return source.valueStream().map(read).toList();
  }

  private static List<String> keys(JsonNode source) {
    return source
        .propertyStream()
        .map(Map.Entry::getKey)
        .map(key -> key.startsWith("$") ? key.substring(1) : key)
        .toList();
  }

  static Pattern pattern(JsonNode source, List<Pattern> shared) {
    Function<JsonNode, Pattern> read = part -> pattern(part, shared);
    String name = operator(source);
    JsonNode operand = source.path(name);
    return switch (name) {
      case "" -> plain(source, source.valueStream().map(read).toList());
      case "$eq" -> comparing(operand, JsonNode::equals);
      case "$lte" -> comparing(operand, Matching::atMost);
      case "$gte" -> comparing(operand, (a, b) -> atMost(b, a));
      case "$in" ->
          comparing(operand, (a, b) -> b.isArray() && b.valueStream().anyMatch(a::equals));
      case "$contains" ->
          comparing(
              operand, (a, b) -> a.isTextual() && b.isTextual() && a.asText().contains(b.asText()));
      case "$all" -> {
        List<Pattern> parts = items(operand, read);
        yield (v, scope, found) -> parts.stream().allMatch(p -> p.test(v, scope, found));
      }
      case "$any" -> {
        List<Pattern> parts = items(operand, read);
        yield (v, scope, found) -> parts.stream().anyMatch(p -> p.attempt(v, scope, found));
      }
      case "$not" -> {
        Pattern inner = read.apply(operand);
        yield (v, scope, found) -> !inner.matches(v, scope);
      }
      case "$lower" -> {
        Pattern inner = read.apply(operand);
        yield (v, scope, found) -> v.isTextual() && inner.test(lower(v), scope, found);
      }
      case "$bind" -> {
        String key = Binding.fromJson(operand, String.class);
        yield (v, scope, found) -> {
          found.put(key, v);
          return !v.isMissingNode();
        };
      }
      case "$count" -> counting(items(operand, read));
      case "$type" -> typed(Binding.fromJson(operand, String.class));
      case "$use" -> Bundle.entry(shared, Binding.fromJson(operand, long.class));
      default -> comparing(source, JsonNode::equals);
    };
  }

  private static Pattern plain(JsonNode source, List<Pattern> parts) {
    List<String> keys = keys(source);
    return (v, scope, found) -> {
      boolean matched =
          source.isArray()
              ? v.isArray() && v.size() == parts.size()
              : source.isObject() ? v.isObject() : source.equals(v);
      for (int i = 0; matched && i < parts.size(); i++) {
        matched = parts.get(i).test(v.isArray() ? v.path(i) : v.path(keys.get(i)), scope, found);
      }
      return matched;
    };
  }

  private static Pattern comparing(JsonNode operand, BiPredicate<JsonNode, JsonNode> holds) {
    Value other = value(operand);
    return (v, scope, found) -> !v.isMissingNode() && holds.test(v, other.in(scope));
  }

  private static boolean atMost(JsonNode a, JsonNode b) {
    return a.isNumber() && b.isNumber() && a.doubleValue() <= b.doubleValue();
  }

  private static JsonNode lower(JsonNode text) {
    int[] points = text.asText().codePoints().map(c -> c >= 'A' && c <= 'Z' ? c + 32 : c).toArray();
    return Json.NODES.textNode(new String(points, 0, points.length));
  }

  private static Pattern counting(List<Pattern> pair) {
    Invalid.unless(pair.size() == 2, "$count takes two patterns");
    return (v, scope, found) -> {
      int count = 0;
      for (JsonNode item : v) {
        count += pair.get(0).attempt(item, scope, count == 0 ? found : new HashMap<>()) ? 1 : 0;
      }
      return v.isArray() && pair.get(1).test(Json.number(count), scope, found);
    };
  }

  private static Pattern typed(String name) {
    Predicate<JsonNode> is =
        switch (name) {
          case "absent" -> JsonNode::isMissingNode;
          case "null" -> JsonNode::isNull;
          case "boolean" -> JsonNode::isBoolean;
          case "number" -> JsonNode::isNumber;
          case "integer" -> Json::isInteger;
          case "string" -> JsonNode::isTextual;
          case "array" -> JsonNode::isArray;
          case "object" -> JsonNode::isObject;
          default -> throw new Invalid("unknown type " + name);
        };
    return (v, scope, found) -> is.test(v);
  }

  static Value value(JsonNode source) {
    String name = operator(source);
    if (name.equals("$ref")) {
      return reference(items(source.get(name), step -> step));
    }
    Function<List<JsonNode>, JsonNode> join =
        switch (name) {
          case "" -> values -> rebuilt(source, values);
          case "$concat" -> Matching::concat;
          case "$sum" -> Matching::sum;
          default -> throw new Invalid(name + " is not an operator that can stand here");
        };
    List<Value> parts =
        name.isEmpty()
            ? source.valueStream().map(Matching::value).toList()
            : items(source.get(name), Matching::value);
    return scope -> {
      List<JsonNode> values = parts.stream().map(part -> part.in(scope)).toList();
      return values.contains(Json.ABSENT) ? Json.ABSENT : join.apply(values);
    };
  }

  private static Value reference(List<JsonNode> path) {
    Predicate<JsonNode> isStep = s -> s.isTextual() || Json.isInteger(s) && s.doubleValue() >= 0;
    Invalid.unless(
        !path.isEmpty() && path.get(0).isTextual() && path.stream().allMatch(isStep),
        "a $ref is malformed");
    return scope -> {
      JsonNode value = scope;
      for (JsonNode step : path) {
        value = step.isTextual() ? value.path(step.asText()) : value.path((int) step.doubleValue());
      }
      return value;
    };
  }

  private static JsonNode rebuilt(JsonNode source, List<JsonNode> values) {
    if (!source.isObject()) {
      return source.isArray() ? Binding.toJson(values) : source;
    }
    ObjectNode object = Json.object();
    keys(source).forEach(key -> object.set(key, values.get(object.size())));
    return object;
  }

  private static JsonNode concat(List<JsonNode> values) {
    String text = String.join("", values.stream().map(JsonNode::asText).toList());
    return values.stream().allMatch(v -> v.isTextual() || v.isLong())
        ? Json.NODES.textNode(text)
        : Json.ABSENT;
  }

  private static JsonNode sum(List<JsonNode> values) {
    // DoubleStream.sum would compensate for rounding, and so differ from other runners.
    double sum =
        values.stream()
            .mapToDouble(v -> v.isNumber() ? v.doubleValue() : Double.NaN)
            .reduce(0, Double::sum);
    return Double.isFinite(sum) ? Json.number(sum) : Json.ABSENT;
  }
}
