//! Plays one case.

use super::bundle::{Bundle, Case, Step};
use super::json::{Object, Read, number};
use super::protocol::{Declaration, Link, Message, Trouble, milliseconds};
use super::scoring::{Outcome, Sheet};
use serde_json::{Value, json};
use std::sync::Mutex;

pub struct Player<'a> {
    pub bundle: &'a Bundle,
    pub link: &'a mut dyn Link,
    pub timeout_ms: f64,
    pub declaration: &'a Declaration,
    /// Never locked while the subject runs, so a hang leaves it usable.
    pub sheet: &'a Mutex<Sheet>,
}

/// Sends a message that is not a step.
pub fn tell(link: &mut dyn Link, message: Message, timeout_ms: f64) -> Result<Value, Trouble> {
    let mut stray = |port: &str, _| Err(format!("{port:?} was called outside a step"));
    link.ask(message, milliseconds(timeout_ms), &mut stray)
}

fn members(scope: &mut Value) -> &mut Object {
    scope.as_object_mut().expect("a scope is an object")
}

impl Player<'_> {
    /// Plays the sheet's current case. An `Err` means that the subject cannot be kept.
    pub fn play(&mut self, case: &Case) -> Result<(), Trouble> {
        let (world, mut scope) = (&self.bundle.worlds[case.world], json!({}));
        let mut played = tell(self.link, Message::Begin { world }, self.timeout_ms).map(drop);
        for (position, &step) in case.steps.iter().enumerate() {
            played =
                played.and_then(|()| self.step(&self.bundle.steps[step], position, &mut scope));
        }
        let completed = self.survive(played)?;
        self.sheet.lock().unwrap().step = None;
        let ended = tell(self.link, Message::End, self.timeout_ms).map(drop);
        let ended = self.survive(ended)?;
        self.sheet.lock().unwrap().finish_case(completed && ended);
        Ok(())
    }

    fn survive(&self, played: Result<(), Trouble>) -> Result<bool, Trouble> {
        let Err(Trouble::Error(why)) = played else {
            return played.map(|()| true);
        };
        self.sheet.lock().unwrap().note(why, None, None);
        Ok(false)
    }

    fn step(&mut self, step: &Step, position: usize, scope: &mut Value) -> Result<(), Trouble> {
        if step.when.as_ref().is_some_and(|when| !when.matches(scope, scope)) {
            return Ok(());
        }
        self.sheet.lock().unwrap().step = Some(position + 1);
        let args = step.args.evaluate(scope).filter(|args| args.is_object());
        let args =
            args.ok_or_else(|| Trouble::Error("the template gives no object".into()))?.into_owned();
        self.sheet.lock().unwrap().steps += 1;
        scope["args"] = args.clone();
        if let Some(at) = step.at {
            scope["at"] = number(at);
        }
        let mut unmapped = self.exchange(step, &args, scope)?;
        if let Some((until, tries, every_ms)) = &step.poll {
            for _ in 1..*tries {
                if until.matches(scope, scope) {
                    break;
                }
                std::thread::sleep(milliseconds(*every_ms));
                members(scope).retain(|name, _| name != "observation" && name != "calls");
                unmapped = self.exchange(step, &args, scope)?;
            }
        }
        let unmet = |part, scope: &Value| {
            Trouble::Error(format!("{part} does not match {}", scope["observation"]))
        };
        if step.require.as_ref().is_some_and(|require| !require.matches(scope, scope)) {
            return Err(unmet("require", scope));
        }
        self.judge(step, scope, unmapped);
        let mut found = Vec::new();
        if step.bind.as_ref().is_some_and(|bind| !bind.capture(Some(scope), scope, &mut found)) {
            return Err(unmet("bind", scope));
        }
        members(scope)
            .retain(|name, _| !matches!(&**name, "args" | "at" | "observation" | "calls"));
        members(scope).extend(found);
        Ok(())
    }

    /// Adds `observation` and `calls` to the scope, and says whether the reason is unmapped (S-8).
    fn exchange(&mut self, step: &Step, args: &Value, scope: &mut Value) -> Result<bool, Trouble> {
        let mut calls: Value = step.ports.iter().map(|(port, _)| (port, json!([]))).collect();
        let mut count = 0;
        let mut doubles = |port: &str, args| {
            if count == 1000 {
                return Err("more than 1,000 port calls".into());
            }
            scope["call"] = args;
            let reply = reply(step, port, scope)?;
            let mut call = json!({"reply": reply, "index": count});
            call["args"] = members(scope).remove("call").unwrap_or_default();
            calls[port].as_array_mut().expect("it has a table").push(call);
            count += 1;
            Ok(reply)
        };
        let message = Message::Step { op: &step.op, args, at: step.at };
        let time = milliseconds(self.timeout_ms + step.extra_ms);
        let mut observation = self.link.ask(message, time, &mut doubles)?;
        if !observation.is_object() {
            return Err(Trouble::Error("the observation is not an object".into()));
        }
        let mut unmapped = false;
        let field = self.bundle.reason_field.as_ref();
        if let Some(Value::String(reason)) = field.and_then(|field| observation.get_mut(field)) {
            match self.declaration.reasons.get(reason) {
                Some(Some(name)) => reason.clone_from(name),
                mapping => unmapped = mapping.is_some(),
            }
        }
        (scope["observation"], scope["calls"]) = (observation, calls);
        Ok(unmapped)
    }

    fn judge(&self, step: &Step, scope: &Value, unmapped: bool) {
        let mut sheet = self.sheet.lock().unwrap();
        for check in step.checks.iter().map(|&check| &self.bundle.checks[check]) {
            let outcome = match sheet.planned() {
                Outcome::Error if check.pattern.matches(scope, scope) => Outcome::Pass,
                Outcome::Error
                    if unmapped && self.bundle.assertions[check.assertion].reads_reason =>
                {
                    Outcome::Unmapped
                }
                Outcome::Error => Outcome::Fail,
                settled => settled,
            };
            if outcome == Outcome::Fail {
                let id = &self.bundle.assertions[check.assertion].id;
                sheet.note(format!("{id} does not hold"), Some(id), Some((&check.source, scope)));
            }
            sheet.record(outcome);
        }
    }
}

/// P-9 and P-10.
fn reply(step: &Step, port: &str, scope: &Value) -> Read<Value> {
    let call = &scope["call"];
    let mut rows = step.ports.iter().filter(|(name, _)| name == port).flat_map(|(_, rows)| rows);
    let row = rows.find(|(when, _)| when.as_ref().is_none_or(|when| when.matches(call, scope)));
    let reply = row.and_then(|(_, reply)| reply.evaluate(scope));
    Ok(reply
        .ok_or_else(|| format!("this step has no reply for {port:?} with {call}"))?
        .into_owned())
}
