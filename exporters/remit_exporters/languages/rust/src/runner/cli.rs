//! The command line.

use super::json::{Read, ensure};
use super::run::guard_exit;
use super::{Bundle, Factory, Host, Options, Test, run};
use std::io::Write;
use std::process::ExitCode;

const USAGE: &str = "usage: run [BUNDLE] [--cmd COMMAND] [--report FILE] [--profile NAME=VALUE]...
           [--claim CLAIM]... [--timeout SECONDS] [--digest SHA256] [--strict]";

/// Runs the command line. `own` is the default bundle's path and digest. Without `--cmd`, the
/// subject is `factory`'s, in this process.
pub fn main(own: (&str, &str), factory: Factory) -> ExitCode {
    guard_exit(|| execute(own, Host::InProcess(factory))).unwrap_or_else(|why| {
        eprintln!("{why}");
        ExitCode::from(2)
    })
}

fn execute(own: (&str, &str), mut host: Host) -> Read<ExitCode> {
    let (mut path, mut report_path, mut digests, mut strict) = (None, None, Vec::new(), false);
    let mut options = Options::default();
    ensure(std::env::args_os().all(|a| a.to_str().is_some()), "an argument is not UTF-8")?;
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--cmd" => host = Host::Command(value()?),
            "--report" => report_path = Some(value()?),
            "--digest" => digests.push(value()?),
            "--claim" => options.claims.push(value()?),
            "--strict" => strict = true,
            "--profile" => {
                let setting = value()?;
                let (name, value) = setting.split_once('=').ok_or("--profile needs NAME=VALUE")?;
                options.profile.push((name.into(), value.into()));
            }
            "--timeout" => {
                let seconds = value()?.parse().ok().filter(|s: &f64| s.is_finite() && *s > 0.0);
                options.timeout_ms = seconds.ok_or("--timeout needs a positive number")? * 1000.0;
            }
            _ if path.is_none() && !argument.starts_with('-') => path = Some(argument),
            _ => return Err(format!("unexpected argument {argument:?}\n{USAGE}")),
        }
    }
    let digests = digests.iter().map(String::as_str).chain(path.is_none().then_some(own.1));
    let bundle = Bundle::load(path.as_deref().unwrap_or(own.0), digests)?;
    let report = run(&bundle, &host, &options)?;
    if let Some(path) = report_path {
        std::fs::write(&path, report.json.to_string() + "\n")
            .map_err(|why| format!("{path}: {why}"))?;
    }
    let failures = report.tests.iter().filter_map(|(name, test)| match test {
        Test::Failed(why) => Some(format!("FAILED {name:?}\n{why}")),
        _ => None,
    });
    let mut summary: String = failures.take(10).collect();
    for key in ["status", "vectors_digest", "result_digest"] {
        summary += &format!("{key}: {}\n", report.json[key].as_str().unwrap_or_default());
    }
    // A closed pipe does not change the result.
    std::io::stdout().write_all(summary.as_bytes()).ok();
    let passed = report.json["status"] == "passed" || report.json["status"] == "partial" && !strict;
    // The process is about to end, and freeing a large report takes time.
    std::mem::forget(report);
    Ok(ExitCode::from(u8::from(!passed)))
}
