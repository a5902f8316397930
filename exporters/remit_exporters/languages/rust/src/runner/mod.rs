//! A Remit runner. It knows no family. Labels such as P-4 name rules of the specification.

mod bundle;
pub mod cli;
mod json;
mod matching;
mod native;
mod play;
mod process;
mod protocol;
mod report;
mod run;
mod scoring;

pub use bundle::Bundle;
pub use native::{Factory, Handler, Ports, Result, serve};
pub use protocol::Message;
pub use report::{Report, Test};
pub use run::{Host, Options, run};
