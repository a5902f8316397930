//! Patterns and values (M-1 to M-20). An absent value is `None`.

use super::json::{Object, Read, index, list, number, typed};
use serde_json::Value;
use std::borrow::Cow;
use std::sync::Arc;

pub type Captures = Vec<(String, Value)>;

pub enum Pattern {
    Array(Vec<Pattern>),
    Object(Vec<(String, Pattern)>),
    Equal(Expression),
    Compare(fn(&Value, &Value) -> bool, Expression),
    All(Vec<Pattern>),
    Any(Vec<Pattern>),
    Not(Box<Pattern>),
    Type(fn(&Value) -> bool),
    Lower(Box<Pattern>),
    Count(Box<[Pattern; 2]>),
    Bind(String),
    Use(Arc<Pattern>),
}

pub enum Expression {
    Literal(Value),
    Array(Vec<Expression>),
    Object(Vec<(String, Expression)>),
    Ref(Vec<Value>),
    Concat(Vec<Expression>),
    Sum(Vec<Expression>),
}

/// Takes the name and operand out of an object that is an operator (M-2).
fn operator(source: &mut Value) -> Read<Option<(String, Value)>> {
    let named = |key: &String| key.starts_with('$') && !key.starts_with("$$");
    match source.as_object_mut().filter(|map| map.keys().any(named)) {
        Some(map) if map.len() > 1 => Err("an operator stands beside another key".into()),
        map => Ok(map.and_then(|map| std::mem::take(map).into_iter().next())),
    }
}

fn members<T>(map: Object, read: impl Fn(Value) -> Read<T>) -> Read<Vec<(String, T)>> {
    let unescaped = |key: String| key.strip_prefix('$').map(String::from).unwrap_or(key);
    map.into_iter().map(|(key, v)| Ok((unescaped(key), read(v)?))).collect()
}

fn at_most(a: &Value, b: &Value) -> bool {
    a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| a <= b)
}

fn is_in(value: &Value, items: &Value) -> bool {
    items.as_array().is_some_and(|items| items.contains(value))
}

fn contains(text: &Value, part: &Value) -> bool {
    text.as_str().zip(part.as_str()).is_some_and(|(text, part)| text.contains(part))
}

impl Pattern {
    pub fn read(mut source: Value, shared: &[Arc<Pattern>]) -> Read<Self> {
        let read = |source| Self::read(source, shared);
        let Some((name, operand)) = operator(&mut source)? else {
            return Ok(match source {
                Value::Array(_) => Self::Array(list(read)(source)?),
                Value::Object(map) => Self::Object(members(map, read)?),
                _ => Self::Equal(Expression::Literal(source)),
            });
        };
        Ok(match name.as_str() {
            "$eq" => Self::Equal(Expression::read(operand)?),
            "$lte" => Self::Compare(at_most, Expression::read(operand)?),
            "$gte" => Self::Compare(|a, b| at_most(b, a), Expression::read(operand)?),
            "$in" => Self::Compare(is_in, Expression::read(operand)?),
            "$contains" => Self::Compare(contains, Expression::read(operand)?),
            "$all" => Self::All(list(read)(operand)?),
            "$any" => Self::Any(list(read)(operand)?),
            "$not" => Self::Not(read(operand)?.into()),
            "$lower" => Self::Lower(read(operand)?.into()),
            "$count" => Self::Count(list(read)(operand)?.try_into().or(Err("$count takes two"))?),
            "$bind" => Self::Bind(typed(operand)?),
            "$use" => Self::Use(shared[index(operand, shared.len())?].clone()),
            "$type" => match operand.as_str() {
                Some("absent") => Self::Not(Self::Type(|_| true).into()),
                Some("null") => Self::Type(Value::is_null),
                Some("boolean") => Self::Type(Value::is_boolean),
                Some("number") => Self::Type(Value::is_number),
                Some("integer") => Self::Type(|v| v.as_f64().is_some_and(|n| n.fract() == 0.0)),
                Some("string") => Self::Type(Value::is_string),
                Some("array") => Self::Type(Value::is_array),
                Some("object") => Self::Type(Value::is_object),
                _ => return Err(format!("unknown type {operand}")),
            },
            _ => Self::Equal(Expression::operation(&name, operand)?),
        })
    }

    pub fn matches(&self, value: &Value, scope: &Value) -> bool {
        self.capture(Some(value), scope, &mut Vec::new())
    }

    /// Matches, and adds to `found` only if that succeeds (M-17).
    pub fn capture(&self, value: Option<&Value>, scope: &Value, found: &mut Captures) -> bool {
        let before = found.len();
        let mut test = |pattern: &Self, value: Option<&Value>| pattern.capture(value, scope, found);
        let matched = match (self, value) {
            (Self::Equal(e), Some(v)) => e.evaluate(scope).is_some_and(|other| *v == *other),
            (Self::Compare(holds, e), Some(v)) => e.evaluate(scope).is_some_and(|o| holds(v, &o)),
            (Self::Array(parts), Some(Value::Array(items))) if parts.len() == items.len() => {
                parts.iter().zip(items).all(|(p, item)| test(p, Some(item)))
            }
            (Self::Object(parts), Some(Value::Object(map))) => {
                parts.iter().all(|(key, p)| test(p, map.get(key)))
            }
            (Self::All(parts), _) => parts.iter().all(|p| test(p, value)),
            (Self::Any(parts), _) => parts.iter().any(|p| test(p, value)),
            (Self::Not(p), _) => !test(p, value),
            (Self::Use(p), _) => test(p, value),
            (Self::Type(is), Some(v)) => is(v),
            (Self::Lower(p), Some(Value::String(s))) => {
                test(p, Some(&s.to_ascii_lowercase().into()))
            }
            (Self::Count(pair), Some(Value::Array(items))) => {
                let mut rest = items.iter();
                let first = rest.any(|item| test(&pair[0], Some(item)));
                let count = usize::from(first) + rest.filter(|v| pair[0].matches(v, scope)).count();
                test(&pair[1], Some(&count.into()))
            }
            (Self::Bind(name), Some(v)) => {
                found.push((name.clone(), v.clone()));
                true
            }
            _ => false,
        };
        if !matched {
            found.truncate(before);
        }
        matched
    }
}

impl Expression {
    pub fn read(mut source: Value) -> Read<Self> {
        match (operator(&mut source)?, source) {
            (Some((name, operand)), _) => Self::operation(&name, operand),
            (_, items @ Value::Array(_)) => list(Self::read)(items).map(Self::Array),
            (_, Value::Object(map)) => members(map, Self::read).map(Self::Object),
            (_, scalar) => Ok(Self::Literal(scalar)),
        }
    }

    fn operation(name: &str, operand: Value) -> Read<Self> {
        let is_index = |v: &Value| v.as_f64().is_some_and(|n| n >= 0.0 && n.fract() == 0.0);
        let is_path = |path: &[Value]| {
            path.first().is_some_and(Value::is_string)
                && path.iter().all(|step| step.is_string() || is_index(step))
        };
        match (name, operand) {
            ("$ref", Value::Array(path)) if is_path(&path) => Ok(Self::Ref(path)),
            ("$concat", parts) => list(Self::read)(parts).map(Self::Concat),
            ("$sum", parts) => list(Self::read)(parts).map(Self::Sum),
            (_, operand) => Err(format!("cannot evaluate {name:?} of {operand}")),
        }
    }

    pub fn evaluate<'a>(&'a self, scope: &'a Value) -> Option<Cow<'a, Value>> {
        let owned = |part: &Self| part.evaluate(scope).map(Cow::into_owned);
        let follow = |value: &'a Value, step: &Value| match step {
            Value::String(key) => value.get(key),
            _ => value.get(usize::try_from(step.as_u64()?).ok()?),
        };
        let text = |part| match owned(part)? {
            Value::String(text) => Some(text),
            other => other.as_i64().map(|n| n.to_string()),
        };
        Some(Cow::Owned(match self {
            Self::Literal(value) => return Some(Cow::Borrowed(value)),
            Self::Ref(path) => return path.iter().try_fold(scope, follow).map(Cow::Borrowed),
            Self::Array(parts) => parts.iter().map(owned).collect::<Option<_>>()?,
            Self::Object(parts) => {
                parts.iter().map(|(key, v)| Some((key, owned(v)?))).collect::<Option<_>>()?
            }
            Self::Concat(parts) => parts.iter().map(text).collect::<Option<String>>()?.into(),
            Self::Sum(parts) => {
                let sum = parts.iter().try_fold(0.0, |sum, v| Some(sum + owned(v)?.as_f64()?));
                number(sum.filter(|sum| sum.is_finite())?)
            }
        }))
    }
}
