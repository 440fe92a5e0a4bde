//! The requests to a warm host and its replies. A JVM can be handed no descriptor, so they go through named pipes.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{self, Command};
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use super::sys;
use crate::platform::protocol::HostReply;

pub(super) struct HostPipes {
    /// The host opens this before it greets.
    pub(super) requests: File,
    pub(super) replies: Receiver<HostReply>,
    replies_name: OsString,
}

impl HostPipes {
    /// Makes them, and tells the host that `command` starts what they are called.
    pub(super) fn create(scratch: &Path, command: &mut Command) -> io::Result<Self> {
        let unique = scratch.file_name().unwrap_or_default().display();
        let [requests_name, replies_name] =
            ["requests", "replies"].map(|kind| OsString::from(format!(r"\\.\pipe\{unique}-{}-{kind}", process::id())));
        command.env("STRESS_REQUESTS", &requests_name).env("STRESS_REPLIES", &replies_name);
        let (requests, pipe) = (sys::create_pipe(&requests_name)?, sys::create_pipe(&replies_name)?);
        let (sender, replies) = mpsc::channel();
        // A read of a pipe has no timeout, so a thread waits in it.
        thread::Builder::new().spawn(move || -> io::Result<()> {
            sys::await_client(&pipe)?;
            while sender.send(HostReply::read(&pipe)?).is_ok() {}
            Ok(())
        })?;
        Ok(Self { requests, replies, replies_name })
    }
}

impl Drop for HostPipes {
    /// Lets the thread go, if the host never opened its pipe.
    fn drop(&mut self) {
        let _ = File::open(&self.replies_name);
    }
}
