//! Takes the profiles and cases in order, starting subjects as needed.

use super::bundle::{Bundle, Profile};
use super::json::{Read, ensure, record, typed};
use super::link::{Host, Link, Played, Trouble};
use super::play::Player;
use super::report::{Report, Totals};
use super::scoring::{Declaration, Sheet, names_something};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

record! { Decline { decline: String } }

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
pub fn run(bundle: &Bundle, host: &Host, options: &Options) -> Read<Report> {
    if let Some(claim) = options.claims.iter().find(|claim| !names_something(&bundle.data, claim)) {
        return Err(format!("the claim {claim:?} names nothing in this bundle"));
    }
    let fits = |p: &&Profile| options.profile.iter().all(|(k, v)| p.settings.get(k) == Some(v));
    let profiles: Vec<_> = bundle.data.profiles.iter().filter(fits).collect();
    ensure(!profiles.is_empty(), "no profile has those settings")?;
    let mut run = Run { bundle, host, options, timeouts: 0, totals: Totals::default() };
    guard_exit(|| profiles.into_iter().for_each(|profile| run.profile(profile)));
    Ok(run.totals.report(bundle))
}

struct Run<'a> {
    bundle: &'a Bundle,
    host: &'a Host,
    options: &'a Options,
    /// How many there have been in a row.
    timeouts: u8,
    totals: Totals,
}

impl Run<'_> {
    fn start(&self, profile: &Profile) -> Played<(Link, Value)> {
        ensure(self.timeouts < 3, "not run, after three timeouts in a row")?;
        let mut link = Link::start(self.host).map_err(|why| format!("cannot start: {why}"))?;
        let hello = json!({
            "type": "hello", "protocol": 1, "family": self.bundle.data.family,
            "profile": profile.settings, "claims": self.options.claims,
        });
        let greeting = link.tell(&mut hello.into(), self.options.timeout_ms)?;
        Ok((link, greeting))
    }

    fn profile(&mut self, profile: &Profile) {
        let (data, started) = (&self.bundle.data, self.start(profile));
        if let Ok(Ok(Decline { decline })) = started.as_ref().map(|(_, said)| typed(said.clone())) {
            return self.totals.decline(&profile.name, &decline);
        }
        let started = started.and_then(declared);
        let declaration = started.as_ref().ok().map(|(.., declaration)| declaration);
        let mut sheet = Sheet::new(data, &profile.name, &self.options.claims, declaration);
        let reasons = declaration.and_then(|it| it.reasons.clone()).unwrap_or_default();
        let begins = data.worlds.iter().map(|it| json!({"type": "begin", "world": it}).into());
        let (begins, timeout_ms) = (begins.collect(), self.options.timeout_ms);
        let mut player = Player { data, begins, timeout_ms, reasons, steps: 0, failures: 0 };
        let sent = sheet.cases.iter_mut().filter(|scored| scored.sent);
        let (mut kept, subject) = match started {
            Ok((link, subject, _)) => (Some(link), subject),
            Err(trouble) => {
                self.timeouts += u8::from(matches!(trouble, Trouble::Timeout));
                let why = format!("hello: {}", trouble.message());
                sent.for_each(|scored| _ = scored.note(&why, "protocol", None));
                return self.totals.add(self.bundle, &profile.name, &sheet, Err(why), 0);
            }
        };
        for scored in sent {
            let restart = || self.start(profile).and_then(declared).map(|(link, ..)| link);
            let link = kept.take().map_or_else(restart, Ok);
            let link = link.inspect_err(|why| _ = scored.note(why.message(), "protocol", None));
            match link.and_then(|mut link| player.play(&mut link, scored).map(|()| link)) {
                Ok(link) => (kept, self.timeouts) = (Some(link), 0),
                Err(Trouble::Timeout) => self.timeouts += 1,
                Err(_) if self.timeouts < 3 => self.timeouts = 0,
                Err(_) => {}
            }
        }
        self.totals.add(self.bundle, &profile.name, &sheet, Ok(subject), player.steps);
    }
}

/// P-11.
fn declared((link, greeting): (Link, Value)) -> Played<(Link, Value, Declaration)> {
    let declaration = typed(greeting.clone()).map_err(|why| format!("bad declaration: {why}"))?;
    Ok((link, greeting, declaration))
}

/// Does `work`, during which a subject that calls `exit(0)` cannot make the run look passed.
pub fn guard_exit<T>(work: impl FnOnce() -> T) -> T {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn on_exit() {
        if RUNS.load(SeqCst) > 0 {
            eprintln!("the run ended early");
            signal_hook::low_level::exit(1);
        }
    }
    // SAFETY: `on_exit` lives as long as the program.
    unsafe { libc::atexit(on_exit) };
    RUNS.fetch_add(1, SeqCst);
    let result = work();
    RUNS.fetch_sub(1, SeqCst);
    result
}
