//! Claims, and the sheet on which a profile's outcomes are written (S-1 to S-6).

use super::bundle::{Assertion, Bundle};
use super::protocol::Declaration;
use serde_json::{Value, json};
use std::collections::VecDeque;

pub const MAX_FINDINGS: usize = 1000;

/// In the order of precedence of S-7.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Fail,
    Error,
    Unmapped,
    NotRun,
    Pass,
    NotClaimed,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unmapped,
    Claimed,
    NotClaimed,
    Waived,
}

pub fn names_something(bundle: &Bundle, claim: &str) -> bool {
    match claim.split_once('=') {
        Some((axis, _)) => bundle.axes.contains_key(axis),
        None => claim == "all" || bundle.declares(claim.strip_prefix('-').unwrap_or(claim)),
    }
}

/// The standing of each assertion, and last that of `protocol` (S-2, S-3).
fn standings(bundle: &Bundle, claims: &[String]) -> Vec<Standing> {
    let has = |claim: &str| claims.iter().any(|c| c == claim);
    let disclaimed = |name: &String| has(&format!("-{name}"));
    let ordinary = |Assertion { id, axis, .. }: &Assertion| {
        let policies = claims.iter().filter_map(|claim| claim.split_once('='));
        let mut policies = policies.filter(|(name, _)| Some(*name) == axis.as_deref());
        if disclaimed(id) || axis.iter().any(disclaimed) {
            Standing::NotClaimed
        } else if policies
            .clone()
            .any(|(axis, policy)| !bundle.axes[axis].iter().any(|p| p == policy))
        {
            Standing::Unmapped
        } else if has("all")
            || has(id)
            || axis.as_deref().is_some_and(has)
            || policies.next().is_some()
        {
            Standing::Claimed
        } else {
            Standing::NotClaimed
        }
    };
    let holds = |(name, wanted): (&String, &String)| {
        let named =
            |a: &&Assertion| a.given.is_none() && (a.id == *name || a.axis.as_ref() == Some(name));
        match bundle.assertions.iter().filter(named).map(ordinary).min() {
            Some(Standing::Unmapped) => wanted == "unmapped",
            Some(Standing::Claimed) => wanted == "claimed",
            _ => wanted == "not_claimed",
        }
    };
    let standing = |assertion: &Assertion| match &assertion.given {
        None => ordinary(assertion),
        Some(given) if !given.iter().all(holds) => Standing::NotClaimed,
        Some(_) if disclaimed(&assertion.id) => Standing::Waived,
        Some(_) => Standing::Claimed,
    };
    bundle.assertions.iter().map(standing).chain([Standing::Claimed]).collect()
}

pub struct Scored {
    pub case: usize,
    pub outcomes: Vec<Outcome>,
    pub findings: Vec<Value>,
}

/// One profile's results, and how far it has been played.
#[derive(Default)]
pub struct Sheet {
    pub profile: usize,
    pub declaration: Option<Declaration>,
    pub declined: Option<String>,
    pub hello_failure: Option<String>,
    pub claims: Vec<String>,
    pub standings: Vec<Standing>,
    pub cases: Vec<Scored>,
    pub steps: usize,
    /// Timeouts in a row.
    pub timeouts: u8,
    /// The positions in `cases` that are still to be sent, and the step and check in the first.
    pub waiting: VecDeque<usize>,
    pub step: Option<usize>,
    pub check: usize,
    pub findings: usize,
}

impl Sheet {
    /// Fixes the claims and gives each check its first outcome: `error` if it is to be run.
    pub fn plan(&mut self, bundle: &Bundle, user: &[String], declaration: Declaration) {
        let adds = user.iter().all(|claim| claim.starts_with('-'));
        self.claims = [if adds { &declaration.claims[..] } else { &[] }, user].concat();
        self.standings = standings(bundle, &self.claims);
        let cases = bundle.cases.iter().enumerate();
        for (index, case) in cases.filter(|(_, case)| case.profiles.contains(&self.profile)) {
            let live = case.about.iter().any(|&a| self.standings[a] == Standing::Claimed);
            let sent = live && !case.needs.iter().any(|f| declaration.lacks.contains_key(f));
            let first = |assertion: usize| match self.standings[assertion] {
                Standing::Unmapped => Outcome::Unmapped,
                Standing::Claimed if sent => Outcome::Error,
                Standing::Claimed | Standing::Waived if live => Outcome::NotRun,
                _ => Outcome::NotClaimed,
            };
            let outcomes = bundle.charges(case).map(first).collect();
            self.waiting.extend(sent.then_some(self.cases.len()));
            self.cases.push(Scored { case: index, outcomes, findings: Vec::new() });
        }
        self.declaration = Some(declaration);
    }

    pub fn current_case(&self) -> Option<usize> {
        Some(self.cases[*self.waiting.front()?].case)
    }

    pub fn planned(&self) -> Outcome {
        self.cases[self.waiting[0]].outcomes[self.check]
    }

    pub fn record(&mut self, outcome: Outcome) {
        self.cases[self.waiting[0]].outcomes[self.check] = outcome;
        self.check += 1;
    }

    pub fn finish_case(&mut self, completed: bool) {
        if completed {
            self.record(Outcome::Pass);
        }
        self.waiting.pop_front();
        (self.step, self.check, self.timeouts) = (None, 0, 0);
    }

    /// Adds a finding to the current case. Past the limit, each case keeps only its first.
    pub fn note(
        &mut self,
        message: String,
        assertion: Option<&str>,
        seen: Option<(&Value, &Value)>,
    ) {
        let findings = &mut self.cases[self.waiting[0]].findings;
        self.findings += 1;
        if self.findings <= MAX_FINDINGS || findings.is_empty() {
            let mut finding =
                json!({"message": message, "assertion": assertion.unwrap_or("protocol")});
            if let Some(step) = self.step {
                finding["step"] = step.into();
            }
            if let Some((expected, observed)) = seen.filter(|_| self.findings <= MAX_FINDINGS) {
                (finding["expected"], finding["observed"]) = (expected.clone(), observed.clone());
            }
            findings.push(finding);
        }
    }
}
