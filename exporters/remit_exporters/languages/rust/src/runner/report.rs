//! Verdicts, status and digests (S-7 to S-11), as a report and as tests.

use super::bundle::Bundle;
use super::json::sha256;
use super::scoring::{MAX_FINDINGS, Outcome, Sheet, Standing};
use serde_json::{Value, json};

/// These follow the order of `Outcome`.
const NAMES: [&str; 6] = ["fail", "error", "unmapped", "not_run", "pass", "not_claimed"];
const LETTERS: [char; 6] = ['f', 'e', 'u', 'r', 'p', 'c'];

#[derive(Debug)]
pub enum Test {
    Passed,
    Failed(String),
    Skipped(String),
}

pub struct Report {
    /// The standard report.
    pub json: Value,
    /// A named test for each case of each profile, and a last one for the run's status.
    pub tests: Vec<(String, Test)>,
}

fn verdict(mut counts: [u64; 6], rate: Option<[u64; 2]>) -> &'static str {
    if let Some([n, d]) = rate.map(|rate| rate.map(i128::from)) {
        let attempts: u64 = counts[..Outcome::NotClaimed as usize].iter().sum();
        if i128::from(counts[Outcome::Fail as usize]) * d <= (d - n) * i128::from(attempts) {
            counts[Outcome::Pass as usize] += std::mem::take(&mut counts[Outcome::Fail as usize]);
        }
    }
    counts.iter().position(|&n| n > 0).map_or("not_claimed", |first| NAMES[first])
}

fn status(verdicts: &[&str], covered: bool) -> &'static str {
    let has = |verdict| verdicts.contains(&verdict);
    match covered {
        _ if has("fail") || has("error") => "failed",
        false => "no_coverage",
        true if has("unmapped") || has("not_run") => "partial",
        true => "passed",
    }
}

/// A finding as text. It goes through JSON, so it cannot drive a terminal.
fn describe(finding: &Value) -> String {
    let parts = ["message", "step", "expected", "observed"].into_iter();
    let lines = parts.filter_map(|key| Some(format!("  {key}: {}\n", finding.get(key)?)));
    lines.collect::<String>().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

impl Report {
    pub(super) fn new(bundle: &Bundle, sheets: Vec<Sheet>) -> Self {
        let (mut tests, mut profiles, mut declined) = (Vec::new(), Vec::new(), Vec::new());
        let (mut verdicts, mut covered, mut steps) = (Vec::new(), false, 0);
        let mut lines = String::from("remit-run/1\n");
        for sheet in sheets {
            let name = &bundle.profiles[sheet.profile].name;
            if let Some(reason) = sheet.declined {
                tests.push((name.clone(), Test::Skipped(format!("declined: {reason:?}"))));
                declined.push(json!({"name": name, "reason": reason}));
                continue;
            }
            let scores = Scores::new(bundle, &sheet);
            lines += &format!("{}\n", scores.digest);
            (covered, steps) = (covered || scores.covered, steps + sheet.steps);
            tests.extend(scores.tests(bundle, &sheet));
            profiles.push(scores.profile(bundle, &sheet));
            verdicts.extend(scores.verdicts);
        }
        let status = status(&verdicts, covered);
        let mut json = json!({
            "format": "remit-report/1", "family": bundle.family, "vectors_digest": bundle.digest,
            "status": status, "result_digest": sha256(lines), "steps": steps, "declined": declined,
            "runner": {"name": "remit-rust", "version": crate::family::REMIT_VERSION},
        });
        json["profiles"] = profiles.into();
        if let Some(digest) = &bundle.upstream_digest {
            json["upstream_digest"] = json!(digest);
        }
        let overall = match status {
            "passed" | "partial" => Test::Passed,
            _ => Test::Failed(format!("  the run's status is {status}\n")),
        };
        tests.push(("status".into(), overall));
        Self { json, tests }
    }
}

/// One profile's totals. The vectors have an entry for each assertion, and last for `protocol`.
struct Scores {
    counts: Vec<[u64; 6]>,
    verdicts: Vec<&'static str>,
    covered: bool,
    digest: String,
}

impl Scores {
    fn new(bundle: &Bundle, sheet: &Sheet) -> Self {
        let name = &bundle.profiles[sheet.profile].name;
        let mut lines =
            format!("remit-result/1\nvectors {}\nprofile {name}\nclaims", bundle.digest);
        for (assertion, standing) in bundle.assertions.iter().zip(&sheet.standings) {
            if matches!(standing, Standing::Claimed | Standing::Unmapped) {
                lines.extend([" ", &assertion.id]);
            }
        }
        let mut counts = vec![[0; 6]; sheet.standings.len()];
        for scored in &sheet.cases {
            for (assertion, &outcome) in
                bundle.charges(&bundle.cases[scored.case]).zip(&scored.outcomes)
            {
                counts[assertion][outcome as usize] += 1;
                lines.extend(["\n", NAMES[outcome as usize]]);
            }
        }
        let rates = bundle.assertions.iter().map(|a| a.rate).chain([None]);
        let mut totals = bundle.assertions.iter().zip(&counts);
        Self {
            verdicts: counts.iter().zip(rates).map(|(&c, rate)| verdict(c, rate)).collect(),
            covered: totals.any(|(a, c)| a.given.is_none() && c[Outcome::Pass as usize] > 0),
            digest: sha256(lines + "\n"),
            counts,
        }
    }

    fn profile(&self, bundle: &Bundle, sheet: &Sheet) -> Value {
        let ids = bundle.assertions.iter().map(|a| a.id.as_str()).chain(["protocol"]);
        let rows = ids.zip(&self.counts).zip(&self.verdicts);
        let rows = rows.filter(|((id, counts), _)| *id == "protocol" || **counts != [0; 6]);
        let assertions = rows.map(|((id, counts), verdict)| {
            let counts: Value = NAMES.into_iter().zip(*counts).collect();
            json!({"id": id, "verdict": verdict, "counts": counts})
        });
        let mut findings =
            Vec::from_iter(sheet.hello_failure.iter().map(|why| json!({"message": why})));
        let mut cases = Vec::new();
        for scored in &sheet.cases {
            let id = &bundle.cases[scored.case].id;
            let letters: String = scored.outcomes.iter().map(|&o| LETTERS[o as usize]).collect();
            cases.push(json!({"id": id, "outcomes": letters}));
            for mut finding in scored.findings.iter().take(MAX_FINDINGS - findings.len()).cloned() {
                finding["case"] = json!(id);
                findings.push(finding);
            }
        }
        let mut profile = json!({
            "name": bundle.profiles[sheet.profile].name, "steps": sheet.steps, "claims": sheet.claims,
            "status": status(&self.verdicts, self.covered), "result_digest": self.digest,
            "subject": sheet.declaration.as_ref().map(|d| &d.source),
            "assertions": Value::from_iter(assertions), "findings": findings,
        });
        profile["cases"] = cases.into();
        profile
    }

    /// A `fail` that its assertion's rate allows does not fail the case.
    fn tests(&self, bundle: &Bundle, sheet: &Sheet) -> impl Iterator<Item = (String, Test)> {
        sheet.cases.iter().map(move |scored| {
            let (case, outcomes) = (&bundle.cases[scored.case], &scored.outcomes);
            let failed = bundle.charges(case).zip(outcomes).any(|(assertion, &outcome)| {
                outcome == Outcome::Error
                    || outcome == Outcome::Fail && self.verdicts[assertion] == "fail"
            });
            let test = match outcomes.last() {
                _ if failed => Test::Failed(scored.findings.iter().map(describe).collect()),
                Some(Outcome::Pass) => Test::Passed,
                Some(Outcome::NotRun) => Test::Skipped("a facility is missing".into()),
                _ => Test::Skipped("not claimed".into()),
            };
            (format!("{}/{}", bundle.profiles[sheet.profile].name, case.id), test)
        })
    }
}
