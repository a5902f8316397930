//! Takes the profiles and cases in order, starting subjects as needed.

use super::bundle::Bundle;
use super::json::Read;
use super::native::{self, Factory};
use super::play::{Player, tell};
use super::process::Process;
use super::protocol::{Declaration, Greeting, Link, Message, Trouble};
use super::report::Report;
use super::scoring::{Sheet, names_something};
use serde_json::json;
use std::sync::{Arc, Mutex};

/// Where the subject runs.
pub enum Host {
    InProcess(Factory),
    Command(String),
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Settings that a profile needs to be selected.
    pub profile: Vec<(String, String)>,
    pub claims: Vec<String>,
    pub timeout_ms: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { profile: Vec::new(), claims: Vec::new(), timeout_ms: 15_000.0 }
    }
}

/// Runs the bundle, or refuses the options.
pub fn run(bundle: &Arc<Bundle>, host: &Host, options: &Options) -> Read<Report> {
    if let Some(claim) = options.claims.iter().find(|claim| !names_something(bundle, claim)) {
        return Err(format!("the claim {claim:?} names nothing in this bundle"));
    }
    let (mut sheets, mut timeouts) = (Vec::new(), 0);
    for (index, profile) in bundle.profiles.iter().enumerate() {
        if options.profile.iter().all(|(name, value)| profile.settings.get(name) == Some(value)) {
            let sheet = run_profile(bundle, index, host, options, timeouts);
            timeouts = sheet.timeouts;
            sheets.push(sheet);
        }
    }
    if sheets.is_empty() {
        return Err("no profile has those settings".into());
    }
    Ok(Report::new(bundle, sheets))
}

fn run_profile(
    bundle: &Arc<Bundle>,
    profile: usize,
    host: &Host,
    options: &Options,
    timeouts: u8,
) -> Sheet {
    let shared = Arc::new(Mutex::new(Sheet { profile, timeouts, ..Sheet::default() }));
    loop {
        let stopped = shared.lock().unwrap().timeouts >= 3;
        let inputs = (bundle.clone(), options.clone(), shared.clone());
        let work = move |link: &mut dyn Link| use_subject(link, &inputs.0, &inputs.1, &inputs.2);
        let ended = match host {
            _ if stopped => Err(Trouble::Fault("not run, after three timeouts in a row".into())),
            Host::InProcess(factory) => native::guard_exit(|| native::watch(*factory, work)),
            Host::Command(command) => Process::start(command)
                .map_err(|why| Trouble::Fault(format!("the subject did not start: {why}")))
                .and_then(|mut process| work(&mut process)),
        };
        let mut sheet = shared.lock().unwrap();
        let (why, timed_out) = match ended {
            Ok(()) => return std::mem::take(&mut sheet),
            Err(Trouble::Timeout) => ("no answer in the time allowed".into(), true),
            Err(Trouble::Error(why) | Trouble::Fault(why)) => (why, false),
        };
        let timeouts = sheet.timeouts + u8::from(timed_out);
        if sheet.declaration.is_none() {
            sheet.plan(
                bundle,
                &options.claims,
                Declaration { claims: vec!["all".into()], ..Declaration::default() },
            );
            while sheet.current_case().is_some() {
                sheet.note(format!("hello: {why}"), None, None);
                sheet.finish_case(false);
            }
            sheet.hello_failure = Some(why);
            sheet.timeouts = timeouts;
        } else {
            sheet.note(why, None, None);
            sheet.finish_case(false);
            sheet.timeouts = if timed_out || stopped { timeouts } else { 0 };
        }
        if sheet.current_case().is_none() {
            return std::mem::take(&mut sheet);
        }
    }
}

/// Greets one subject and plays the remaining cases with it, until a fault.
fn use_subject(
    link: &mut dyn Link,
    bundle: &Bundle,
    options: &Options,
    sheet: &Mutex<Sheet>,
) -> Result<(), Trouble> {
    let profile = &json!(bundle.profiles[sheet.lock().unwrap().profile].settings);
    let (family, claims, timeout_ms) = (&bundle.family, &json!(options.claims), options.timeout_ms);
    let answer = tell(link, Message::Hello { family, profile, claims }, timeout_ms)?;
    let greeting =
        Greeting::read(answer).map_err(|why| Trouble::Fault(format!("bad declaration: {why}")))?;
    let mut locked = sheet.lock().unwrap();
    match (greeting, locked.declaration.is_none()) {
        (Greeting::Declared(declaration), true) => {
            locked.plan(bundle, &options.claims, declaration)
        }
        (Greeting::Declined(why), true) => locked.declined = Some(why),
        (Greeting::Declined(why), false) => {
            return Err(Trouble::Fault(format!("declined on restart: {why}")));
        }
        (Greeting::Declared(_), false) => {}
    }
    let declaration = &locked.declaration.clone().unwrap_or_default();
    drop(locked);
    let mut player = Player { bundle, link, timeout_ms, declaration, sheet };
    let next = || sheet.lock().unwrap().current_case();
    std::iter::from_fn(next).try_for_each(|case| player.play(&bundle.cases[case]))
}
