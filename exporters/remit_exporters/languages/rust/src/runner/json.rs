//! Strict JSON (P-4). Each number has one form here, so `==` is the equality of M-1.

use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub type Object = serde_json::Map<String, Value>;
/// What was read, or why it could not be.
pub type Read<T> = Result<T, String>;

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A double, held as an integer when it is one of magnitude below 2^53 (P-3).
pub fn number(n: f64) -> Value {
    let whole = n.abs() < 9_007_199_254_740_992.0 && n == n as i64 as f64;
    if whole { (n as i64).into() } else { n.into() }
}

/// Reads one JSON text that nests at most `levels` deep.
pub fn parse(bytes: &[u8], levels: usize) -> Read<Value> {
    let text = std::str::from_utf8(bytes).map_err(|e| e.to_string())?;
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = Strict(levels).deserialize(&mut reader);
    value.and_then(|v| reader.end().map(|()| v)).map_err(|e| e.to_string())
}

/// Gives a value made in this process the form that `parse` would. False if it is too deep.
pub fn normalise(value: &mut Value, levels: usize) -> bool {
    match value {
        Value::Array(items) => levels > 0 && items.iter_mut().all(|v| normalise(v, levels - 1)),
        Value::Object(map) => levels > 0 && map.values_mut().all(|v| normalise(v, levels - 1)),
        Value::Number(n) => n.as_f64().map(|n| *value = number(n)).is_some(),
        _ => true,
    }
}

struct Strict(usize);

impl Strict {
    fn below<E: Error>(&self) -> Result<usize, E> {
        self.0.checked_sub(1).ok_or_else(|| E::custom("nested too deeply"))
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;
    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }
    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }
    fn visit_bool<E>(self, b: bool) -> Result<Value, E> {
        Ok(b.into())
    }
    fn visit_i64<E>(self, n: i64) -> Result<Value, E> {
        Ok(number(n as f64))
    }
    fn visit_u64<E>(self, n: u64) -> Result<Value, E> {
        Ok(number(n as f64))
    }
    fn visit_f64<E>(self, n: f64) -> Result<Value, E> {
        Ok(number(n))
    }
    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let (levels, mut items) = (self.below()?, Vec::new());
        while let Some(item) = seq.next_element_seed(Strict(levels))? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let (levels, mut members) = (self.below()?, Object::new());
        while let Some(key) = map.next_key()? {
            if members.insert(key, map.next_value_seed(Strict(levels))?).is_some() {
                return Err(Error::custom("duplicate key"));
            }
        }
        Ok(Value::Object(members))
    }
}

/// An object that is being taken apart, with its keys and types checked (B-3, P-11).
pub struct Members(Object);

impl Members {
    /// Builds a `T` from an object, every member of which `build` has to take.
    pub fn read<T>(value: Value, build: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let mut members = Self(object(value)?);
        let built = build(&mut members)?;
        members.0.keys().next().map_or(Ok(built), |key| Err(format!("unknown key {key:?}")))
    }

    pub fn maybe<T>(&mut self, key: &str, read: impl FnOnce(Value) -> Read<T>) -> Read<Option<T>> {
        self.0.remove(key).map(read).transpose().map_err(|why| format!("{key}: {why}"))
    }

    pub fn take<T>(&mut self, key: &str, read: impl FnOnce(Value) -> Read<T>) -> Read<T> {
        self.maybe(key, read)?.ok_or_else(|| format!("{key} is missing"))
    }
}

pub fn typed<T: DeserializeOwned>(value: Value) -> Read<T> {
    T::deserialize(value).map_err(|e| e.to_string())
}

pub fn object(value: Value) -> Read<Object> {
    match value {
        Value::Object(members) => Ok(members),
        _ => Err("expected an object".into()),
    }
}

pub fn list<T>(read: impl FnMut(Value) -> Read<T>) -> impl FnOnce(Value) -> Read<Vec<T>> {
    |value| match value {
        Value::Array(items) => items.into_iter().map(read).collect(),
        _ => Err("expected an array".into()),
    }
}

pub fn index(value: Value, length: usize) -> Read<usize> {
    typed(value).and_then(|i| if i < length { Ok(i) } else { Err(format!("no entry {i}")) })
}
