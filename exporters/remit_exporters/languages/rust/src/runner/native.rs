//! A subject written in Rust: run in this process, or served on stdin and stdout.

use super::json::{Read, normalise};
use super::protocol::{Doubles, Link, MAX_DEPTH, Message, Trouble};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// An `Err` from a subject is scored as `error`. A refusal is an observation, so it is `Ok`.
pub type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// A subject, as the runner sees it.
pub trait Handler {
    fn handle(&mut self, message: Message, ports: Ports) -> Result<Value>;
}

pub type Factory = fn() -> Box<dyn Handler>;

/// The doubles that a subject may call during a step.
pub struct Ports<'a>(&'a mut Doubles<'a>);

impl Ports<'_> {
    pub fn call<T: DeserializeOwned>(&mut self, port: &str, args: impl Serialize) -> Result<T> {
        Ok(T::deserialize((self.0)(port, serde_json::to_value(args)?)?)?)
    }
}

/// When the exchange in progress is due. Whoever takes it, the subject's thread or the thread
/// that watches it, decides whether the exchange was in time.
type Deadline = Arc<Mutex<Option<Instant>>>;

struct Native {
    factory: Factory,
    subject: Option<Box<dyn Handler>>,
    deadline: Deadline,
}

fn checked(mut value: Value) -> Read<Value> {
    let fits = normalise(&mut value, MAX_DEPTH - 1);
    fits.then_some(value).ok_or_else(|| "a value is nested too deeply".into())
}

impl Link for Native {
    fn ask(
        &mut self,
        message: Message,
        time: Duration,
        doubles: &mut Doubles,
    ) -> Result<Value, Trouble> {
        *self.deadline.lock().unwrap() = Some(Instant::now() + time);
        // A bad port call is a fault even if the subject swallows the error.
        let mut fault = None;
        let mut call = |port: &str, args| {
            let reply = checked(args).and_then(|args| match args.is_object() {
                true => doubles(port, args),
                false => Err("a port's arguments are not an object".into()),
            });
            reply.inspect_err(|why| fault = Some(why.clone()))
        };
        let answer = catch_unwind(AssertUnwindSafe(|| {
            self.subject.get_or_insert_with(self.factory).handle(message, Ports(&mut call))
        }));
        let due = self.deadline.lock().unwrap().take();
        match (fault, answer) {
            _ if due.is_none_or(|due| due < Instant::now()) => Err(Trouble::Timeout),
            (Some(why), _) => Err(Trouble::Fault(why)),
            (_, Ok(Ok(value))) => checked(value).map_err(Trouble::Fault),
            (_, Ok(Err(error))) => Err(Trouble::Error(error.to_string())),
            (_, Err(panic)) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref().copied()).unwrap_or_default();
                Err(Trouble::Fault(format!("the subject panicked: {text}")))
            }
        }
    }
}

/// Runs `work` beside a new subject on a thread of their own, so that a step costs only a function
/// call. If the subject hangs, that thread is left behind.
pub(super) fn watch(
    factory: Factory,
    work: impl FnOnce(&mut dyn Link) -> Result<(), Trouble> + Send + 'static,
) -> Result<(), Trouble> {
    let (watched, (done, outcome)) = (Deadline::default(), mpsc::channel());
    let deadline = watched.clone();
    let thread = std::thread::Builder::new().name("subject".into()).stack_size(8 << 20);
    let started = thread.spawn(move || {
        let mut link = Native { factory, subject: None, deadline };
        let finished = work(&mut link);
        done.send(finished).ok();
    });
    let thread = started.map_err(|why| Trouble::Fault(why.to_string()))?;
    loop {
        match outcome.recv_timeout(Duration::from_millis(20)) {
            Ok(finished) => {
                // The subject has as long to clean up as a process would.
                outcome.recv_timeout(Duration::from_secs(2)).ok();
                return finished;
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                panic!("the runner failed: {:?}", thread.join())
            }
            Err(_) if watched.lock().unwrap().take_if(|due| *due < Instant::now()).is_some() => {
                return Err(Trouble::Timeout);
            }
            Err(_) => {}
        }
    }
}

static RUNS: AtomicUsize = AtomicUsize::new(0);

/// Does `work`, during which a subject that calls `exit(0)` cannot make the run look passed.
pub(super) fn guard_exit<T>(work: impl FnOnce() -> T) -> T {
    extern "C" fn on_exit() {
        if RUNS.load(SeqCst) > 0 {
            eprintln!("the run ended early");
            // SAFETY: the process is already exiting.
            unsafe { libc::_exit(1) }
        }
    }
    // SAFETY: `on_exit` lives as long as the program.
    unsafe { libc::atexit(on_exit) };
    RUNS.fetch_add(1, SeqCst);
    let result = work();
    RUNS.fetch_sub(1, SeqCst);
    result
}

/// Serves a subject on stdin and stdout until stdin closes.
pub fn serve(factory: Factory) -> Result<()> {
    let (mut subject, mut lines) = (factory(), io::stdin().lock().lines());
    let mut receive =
        || lines.next().map(|line| Result::<Value>::Ok(serde_json::from_str(&line?)?));
    let send = |line: Value| io::stdout().write_all(format!("{line}\n").as_bytes());
    while let Some(line) = receive().transpose()? {
        let (seq, text) = (&line["seq"], |key| line[key].as_str().unwrap_or_default());
        let message = match text("type") {
            "hello" => Message::Hello {
                family: text("family"),
                profile: &line["profile"],
                claims: &line["claims"],
            },
            "begin" => Message::Begin { world: &line["world"] },
            "step" => {
                Message::Step { op: text("op"), args: &line["args"], at: line["at"].as_f64() }
            }
            "end" => Message::End,
            other => return Err(format!("unexpected message type {other:?}").into()),
        };
        let mut call = |port: &str, args: Value| {
            send(json!({"seq": seq, "port": port, "args": args})).map_err(|e| e.to_string())?;
            let reply = receive().ok_or("the runner has gone")?.map_err(|e| e.to_string())?;
            reply.get("result").cloned().ok_or("expected a reply".into())
        };
        send(match subject.handle(message, Ports(&mut call)) {
            Ok(result) => json!({"seq": seq, "result": result}),
            Err(error) => json!({"seq": seq, "error": error.to_string()}),
        })?;
    }
    Ok(())
}
