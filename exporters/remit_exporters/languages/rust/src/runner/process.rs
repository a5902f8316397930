//! A subject in a process group of its own. Each pipe has a thread, so none can block the runner.

use super::json::{self, Members, Read as Parsed, number, object, typed};
use super::protocol::{Doubles, Link, MAX_DEPTH, Message, Trouble};
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

const MAX_LINE: u64 = 8 << 20;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    for signal in [libc::SIGINT, libc::SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag)).expect("these can be caught");
    }
    flag
});

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    seq: u64,
}

impl Process {
    pub fn start(command: &str) -> io::Result<Self> {
        LazyLock::force(&INTERRUPTED);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", command]).process_group(0);
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let ((input, unsent), (lines, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(1));
        thread::spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || {
            let mut line = Vec::new();
            while stdout.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? > 0 {
                // Once nobody listens, the output is read and dropped.
                lines.send(std::mem::take(&mut line)).ok();
            }
            io::Result::Ok(())
        });
        Ok(Self { child, input, output, seq: 0 })
    }

    fn send(&self, mut message: Value) {
        message["seq"] = self.seq.into();
        // A subject that has gone shows as the end of its output.
        self.input.send(format!("{message}\n")).ok();
    }

    fn receive(&mut self, deadline: Instant) -> Result<Value, Trouble> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            if INTERRUPTED.load(Ordering::Relaxed) {
                self.stop();
                std::process::exit(130);
            }
            let why = match self.output.recv_timeout(left.min(Duration::from_millis(100))) {
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => "the subject's output ended".into(),
                Ok(line) if !line.ends_with(b"\n") => "a line is too long or has no end".into(),
                Ok(line) => match json::parse(&line, MAX_DEPTH) {
                    Ok(value) => return Ok(value),
                    Err(why) => format!("a line is not strict JSON: {why}"),
                },
            };
            return Err(Trouble::Fault(why));
        }
        Err(Trouble::Timeout)
    }

    ///
    fn stop(&mut self) {
        (self.input, self.output) = (mpsc::channel().0, mpsc::channel().1);
        let deadline = Instant::now() + Duration::from_secs(2);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        // SAFETY: killpg takes no pointers, and the group is the one made for the child.
        unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

enum Line {
    Answer(Result<Value, Trouble>),
    Call(String, Value),
}

/// P-5.
fn read_line(m: &mut Members, seq: u64) -> Parsed<Line> {
    if m.take("seq", Ok)? != seq {
        Err(format!("seq is not {seq}"))
    } else if let Some(port) = m.maybe("port", typed)? {
        Ok(Line::Call(port, m.take("args", object)?.into()))
    } else if let Some(error) = m.maybe("error", typed)? {
        Ok(Line::Answer(Err(Trouble::Error(error))))
    } else {
        Ok(Line::Answer(Ok(m.take("result", Ok)?)))
    }
}

impl Link for Process {
    fn ask(
        &mut self,
        message: Message,
        time: Duration,
        doubles: &mut Doubles,
    ) -> Result<Value, Trouble> {
        let deadline = Instant::now() + time;
        self.send(match message {
            Message::Hello { family, profile, claims } => json!({
                "type": "hello", "protocol": 1, "family": family, "profile": profile, "claims": claims
            }),
            Message::Begin { world } => json!({"type": "begin", "world": world}),
            Message::Step { op, args, at } => match at {
                Some(at) => json!({"type": "step", "op": op, "args": args, "at": number(at)}),
                None => json!({"type": "step", "op": op, "args": args}),
            },
            Message::End => json!({"type": "end"}),
        });
        loop {
            let line = Members::read(self.receive(deadline)?, |m| read_line(m, self.seq));
            match line.map_err(|why| Trouble::Fault(format!("a line is malformed: {why}")))? {
                Line::Call(port, args) => {
                    let reply = doubles(&port, args).map_err(Trouble::Fault)?;
                    self.send(json!({"type": "reply", "result": reply}));
                }
                Line::Answer(answer) => {
                    self.seq += 1;
                    return answer;
                }
            }
        }
    }
}
