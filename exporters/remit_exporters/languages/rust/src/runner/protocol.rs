//! What a runner and a subject say to each other, wherever the subject runs.

use super::json::{Members, Read, object, typed};
use serde_json::Value;
use std::collections::BTreeMap;
use std::time::Duration;

pub const MAX_DEPTH: usize = 64;

/// What the runner asks of a subject (P-1).
#[derive(Clone, Copy, Debug)]
pub enum Message<'a> {
    Hello { family: &'a str, profile: &'a Value, claims: &'a Value },
    Begin { world: &'a Value },
    Step { op: &'a str, args: &'a Value, at: Option<f64> },
    End,
}

pub enum Trouble {
    /// Abandons the case and keeps the subject.
    Error(String),
    /// Abandons the case and the subject.
    Fault(String),
    Timeout,
}

/// Answers a port call, or says why it is a fault.
pub type Doubles<'a> = dyn FnMut(&str, Value) -> Read<Value> + 'a;

/// A running subject.
pub trait Link {
    fn ask(
        &mut self,
        message: Message,
        time: Duration,
        doubles: &mut Doubles,
    ) -> Result<Value, Trouble>;
}

/// At most ten years, so that adding it to the clock cannot overflow.
pub fn milliseconds(ms: f64) -> Duration {
    Duration::from_secs_f64((ms / 1000.0).clamp(0.0, 3e8))
}

#[derive(Clone, Default)]
pub struct Declaration {
    pub source: Value,
    pub claims: Vec<String>,
    pub lacks: BTreeMap<String, String>,
    pub reasons: BTreeMap<String, Option<String>>,
}

pub enum Greeting {
    Declared(Declaration),
    Declined(String),
}

impl Greeting {
    /// Reads the answer to `hello` (P-11).
    pub fn read(source: Value) -> Read<Self> {
        Members::read(source.clone(), |m| {
            if let Some(why) = m.maybe("decline", typed)? {
                return Ok(Self::Declined(why));
            }
            m.take("name", typed::<String>)?;
            m.take("version", typed::<String>)?;
            m.maybe("details", object)?;
            Ok(Self::Declared(Declaration {
                source,
                claims: m.take("claims", typed)?,
                lacks: m.maybe("lacks", typed)?.unwrap_or_default(),
                reasons: m.maybe("reasons", typed)?.unwrap_or_default(),
            }))
        })
    }
}
