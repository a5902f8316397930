//! Takes the profiles and cases in order, starting subjects as needed.

use super::bundle::{Bundle, Profile};
use super::host::Host;
use super::json::{Read, ensure, record, typed};
use super::link::{Link, Played, Trouble};
use super::play::Player;
use super::report::{Report, Totals};
use super::scoring::{Sheet, names_something};
use serde_json::json;
use std::sync::{Arc, atomic::AtomicUsize, atomic::Ordering::SeqCst};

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
    if let Some(claim) = options.claims.iter().find(|claim| !names_something(bundle.data, claim)) {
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
    timeouts: u8,
    totals: Totals,
}

impl Run<'_> {
    fn profile(&mut self, profile: &'static Profile) {
        let (data, name, timeout_ms) = (self.bundle.data, &profile.name, self.options.timeout_ms);
        let begins = data.worlds.iter().map(|it| json!({"type": "begin", "world": it})).collect();
        let sheet = Sheet { timeouts: self.timeouts, ..Sheet::default() }.into();
        let player = Arc::new(Player { data, begins, timeout_ms, sheet });
        loop {
            let (shared, claims) = (player.clone(), self.options.claims.clone());
            let work = move |link: &mut dyn Link| meet(&shared, link, profile, &claims);
            let allowed = ensure(self.timeouts < 3, "not run, after three timeouts in a row");
            let played = allowed.map_err(Trouble::Fault).and_then(|()| self.host.with(work));
            let sheet = &mut *player.sheet();
            self.timeouts = sheet.timeouts + u8::from(matches!(played, Err(Trouble::Timeout)));
            match played {
                Ok(Some(decline)) => return self.totals.decline(name, &decline),
                Ok(None) => {}
                Err(trouble) if sheet.subject.is_null() => {
                    let why = format!("hello: {}", trouble.message());
                    let mut sheet = Sheet::new(data, name, &self.options.claims, None);
                    let sent = sheet.cases.iter_mut().filter(|scored| scored.sent);
                    sent.for_each(|scored| _ = scored.note(&why, "protocol"));
                    return self.totals.add(self.bundle, name, &sheet, Err(why));
                }
                Err(trouble) => {
                    let stands = self.timeouts == 3 || matches!(trouble, Trouble::Timeout);
                    self.timeouts = if stands { self.timeouts } else { 0 };
                    sheet.cases[sheet.playing].note(trouble.message(), "protocol");
                    (sheet.playing, sheet.timeouts) = (sheet.playing + 1, self.timeouts);
                }
            }
            if sheet.current().is_none() {
                return self.totals.add(self.bundle, name, sheet, Ok(&sheet.subject));
            }
        }
    }
}

/// Greets a new subject (P-11) and plays the remaining cases, or gives its reason to decline.
fn meet(it: &Player, link: &mut dyn Link, p: &Profile, user: &[String]) -> Played<Option<String>> {
    let hello = json!({
        "type": "hello", "protocol": 1, "family": it.data.family,
        "profile": p.settings, "claims": user,
    });
    let (subject, first) = (link.tell(&hello, it.timeout_ms)?, it.sheet().subject.is_null());
    if let (true, Ok(Decline { decline })) = (first, typed(subject.clone())) {
        return Ok(Some(decline));
    }
    let declaration = typed(subject.clone()).map_err(|why| format!("bad declaration: {why}"))?;
    if first {
        let new = Sheet::new(it.data, &p.name, user, Some(&declaration));
        let (reasons, mut sheet) = (declaration.reasons.unwrap_or_default(), it.sheet());
        *sheet = Sheet { subject, reasons, timeouts: sheet.timeouts, ..new };
    }
    it.play(link).map(|()| None)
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
