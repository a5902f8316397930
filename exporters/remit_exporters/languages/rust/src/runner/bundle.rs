//! Reads a bundle and refuses a faulty one (B-1 to B-5). Names become indices.

use super::json::{self, Members, Read, index, list, object, typed};
use super::matching::{Expression, Pattern};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A compiled family.
pub struct Bundle {
    pub family: String,
    pub digest: String,
    pub(super) upstream_digest: Option<String>,
    pub(super) reason_field: Option<String>,
    pub(super) axes: BTreeMap<String, Vec<String>>,
    pub(super) assertions: Vec<Assertion>,
    pub(super) profiles: Vec<Profile>,
    pub(super) worlds: Vec<Value>,
    pub(super) checks: Vec<Check>,
    pub(super) steps: Vec<Step>,
    pub(super) cases: Vec<Case>,
}

pub struct Assertion {
    pub id: String,
    pub axis: Option<String>,
    pub given: Option<BTreeMap<String, String>>,
    pub rate: Option<[u64; 2]>,
    pub reads_reason: bool,
}

pub struct Profile {
    pub name: String,
    pub settings: BTreeMap<String, String>,
}

pub struct Check {
    pub assertion: usize,
    pub pattern: Pattern,
    pub source: Value,
}

pub struct Case {
    pub id: String,
    pub profiles: Vec<usize>,
    pub about: Vec<usize>,
    pub needs: Vec<String>,
    pub world: usize,
    pub steps: Vec<usize>,
}

pub struct Step {
    pub op: String,
    pub at: Option<f64>,
    pub args: Expression,
    pub checks: Vec<usize>,
    pub ports: Vec<(String, Vec<Row>)>,
    pub when: Option<Pattern>,
    pub require: Option<Pattern>,
    pub bind: Option<Pattern>,
    /// `until`, `tries` and `every_ms`.
    pub poll: Option<(Pattern, u64, f64)>,
    pub extra_ms: f64,
}

/// A port table's `when` and `reply`.
pub type Row = (Option<Pattern>, Expression);

fn objects<T>(build: impl Fn(&mut Members) -> Read<T>) -> impl FnOnce(Value) -> Read<Vec<T>> {
    list(move |value| Members::read(value, &build))
}

fn find<'a>(name: Value, mut names: impl Iterator<Item = &'a String>) -> Read<usize> {
    names.position(|known| name == *known).ok_or_else(|| format!("{name} is not declared"))
}

impl Bundle {
    /// Reads the file, which has to have each of the `digests`.
    pub fn load<'a>(path: &str, digests: impl IntoIterator<Item = &'a str>) -> Read<Self> {
        let bytes = std::fs::read(path).map_err(|why| format!("{path}: {why}"))?;
        let actual = json::sha256(&bytes);
        if let Some(wanted) = digests.into_iter().find(|d| !d.eq_ignore_ascii_case(&actual)) {
            return Err(format!("{path} has the digest {actual}, not {wanted}"));
        }
        json::parse(&bytes, 127)
            .and_then(|value| Members::read(value, |top| Self::read(top, actual)))
            .map_err(|why| format!("{path}: {why}"))
    }

    fn read(top: &mut Members, digest: String) -> Read<Self> {
        if top.take("format", Ok)? != "remit-bundle/1" {
            return Err("the format is not remit-bundle/1".into());
        }
        let assertions = top.take("assertions", objects(read_assertion))?;
        let assertion = |id| find(id, assertions.iter().map(|a| &a.id));
        let profiles = top.take("profiles", objects(read_profile))?;
        let profile = |name| find(name, profiles.iter().map(|p| &p.name));
        let worlds = top.take("worlds", list(|v| object(v).map(Value::Object)))?;
        let shared = top.take("patterns", list(|v| Pattern::read(v, &[]).map(Arc::new)))?;
        let check = |m: &mut Members| {
            let (source, assertion) = (m.take("match", Ok)?, m.take("assertion", assertion)?);
            let pattern = Pattern::read(source.clone(), &shared)?;
            Ok(Check { assertion, pattern, source })
        };
        let checks = top.take("checks", objects(check))?;
        let steps = top.take("steps", objects(|m| read_step(m, &shared, checks.len())))?;
        let case = |m: &mut Members| {
            Ok(Case {
                id: m.take("id", typed)?,
                profiles: m.take("profiles", list(profile))?,
                about: m.take("about", list(assertion))?,
                needs: m.maybe("needs", typed)?.unwrap_or_default(),
                world: m.take("world", |v| index(v, worlds.len()))?,
                steps: m.take("steps", list(|v| index(v, steps.len())))?,
            })
        };
        let bundle = Self {
            family: top.take("family", typed)?,
            upstream_digest: top.maybe("upstream_digest", typed)?,
            reason_field: top.maybe("reason_field", typed)?,
            axes: top.take("axes", typed)?,
            cases: top.take("cases", objects(case))?,
            digest,
            assertions,
            profiles,
            worlds,
            checks,
            steps,
        };
        bundle.check_names().map(|()| bundle)
    }

    fn check_names(&self) -> Read<()> {
        if self.cases.is_empty() || self.profiles.is_empty() || self.assertions.is_empty() {
            return Err("it needs a case, a profile and an assertion".into());
        }
        for Assertion { id, axis, given, .. } in &self.assertions {
            let known = |(name, standing): (&String, &String)| {
                let derived = self.assertions.iter().any(|a| a.id == *name && a.given.is_some());
                self.declares(name)
                    && !derived
                    && ["claimed", "unmapped", "not_claimed"].contains(&&**standing)
            };
            if !axis.iter().all(|a| self.axes.contains_key(a)) || !given.iter().flatten().all(known)
            {
                return Err(format!("{id:?} has an axis or a given that is not allowed"));
            }
        }
        Ok(())
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.axes.contains_key(name) || self.assertions.iter().any(|a| a.id == name)
    }

    /// The assertion of each of a case's checks. `protocol` is one past the bundle's last.
    pub(super) fn charges(&self, case: &Case) -> impl Iterator<Item = usize> {
        let checks = case.steps.iter().flat_map(|&step| &self.steps[step].checks);
        checks.map(|&check| self.checks[check].assertion).chain([self.assertions.len()])
    }
}

fn read_assertion(m: &mut Members) -> Read<Assertion> {
    Ok(Assertion {
        id: m.take("id", typed)?,
        axis: m.maybe("axis", typed)?,
        given: m.maybe("given", typed)?,
        rate: m.maybe("rate", typed)?,
        reads_reason: m.maybe("reads_reason", typed)?.unwrap_or(false),
    })
}

fn read_profile(m: &mut Members) -> Read<Profile> {
    Ok(Profile { name: m.take("name", typed)?, settings: m.take("settings", typed)? })
}

fn read_step(m: &mut Members, shared: &[Arc<Pattern>], checks: usize) -> Read<Step> {
    let pattern = |source| Pattern::read(source, shared);
    let row = |m: &mut Members| Ok((m.maybe("when", pattern)?, m.take("reply", Expression::read)?));
    let table = |(port, rows)| Ok((port, objects(row)(rows)?));
    let ports = m.maybe("ports", |v| object(v)?.into_iter().map(table).collect())?;
    let poll = |m: &mut Members| {
        Ok((m.take("until", pattern)?, m.take("tries", typed)?, m.take("every_ms", typed)?))
    };
    let step = Step {
        op: m.take("op", typed)?,
        at: m.maybe("at", typed)?,
        args: match (m.maybe("args", object)?, m.maybe("template", object)?) {
            (Some(args), None) => Expression::Literal(args.into()),
            (None, Some(template)) => Expression::read(template.into())?,
            _ => return Err("a step has either args or template".into()),
        },
        checks: m.take("checks", list(|v| index(v, checks)))?,
        ports: ports.unwrap_or_default(),
        when: m.maybe("when", pattern)?,
        require: m.maybe("require", pattern)?,
        bind: m.maybe("bind", pattern)?,
        poll: m.maybe("poll", |v| Members::read(v, poll))?,
        extra_ms: m.maybe("extra_ms", typed)?.unwrap_or(0.0),
    };
    if step.when.is_some() && !step.checks.is_empty() {
        return Err("a step has both when and a check".into());
    }
    Ok(step)
}
