//! What a child does before `exec`, and the calls to and from a reversed validator.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use libloading::os::unix::{Library, RTLD_NOW};
use nix::sys::signal::Signal;
use nix::sys::{prctl, ptrace};

use super::confine::Restrictions;
use crate::api::question::{self, Question, Responder};
use crate::platform::LaunchMode;

/// Makes the child die with the supervisor, and confines it. A host becomes a subreaper, so it sees what its runs leave
/// running.
pub(super) fn prepare_child(
    command: &mut Command,
    mode: LaunchMode,
    restrictions: Option<&Restrictions>,
) -> io::Result<()> {
    let mut confine = restrictions.map(Restrictions::entry).transpose()?;
    let tie = move || {
        prctl::set_pdeathsig(Signal::SIGKILL)?;
        if mode == LaunchMode::Traced {
            // Where tracing is forbidden, the program runs untraced.
            let _ = ptrace::traceme();
        }
        prctl::set_child_subreaper(mode == LaunchMode::Host)?;
        confine.as_mut().map_or(Ok(()), |confine| confine())
    };
    // SAFETY: between fork and exec the closure only makes system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(tie) };
    Ok(())
}

/// The `Question` of `hosts/native/reversed_testlib.h`.
#[repr(C)]
struct RawQuestion {
    kind: c_int,
    line: u32,
    name: *const c_char,
    low: i64,
    high: i64,
    real_low: f64,
    real_high: f64,
    text: *const u8,
    length: usize,
}

/// The `Host` of the same header.
#[repr(C)]
struct RawHost<'a> {
    ask: extern "C" fn(&mut &mut dyn Responder, &mut RawQuestion),
    responder: *mut &'a mut dyn Responder,
}

/// A validator that was built against that header.
pub(super) struct ValidatorLibrary(Library);

impl ValidatorLibrary {
    /// For a warm host this returns once for each request, since the fork server is one of the constructors.
    pub(super) fn load(path: &OsStr) -> Result<Self, libloading::Error> {
        // SAFETY: this runs the library's constructors. They are a validator's, which is trusted as any
        // program that `stress` runs is, and this process exists only to run it.
        unsafe { Library::open(Some(path), RTLD_NOW).map(Self) }
    }

    /// Whether its `main` accepts, by returning 0 or ICPC's 42.
    pub(super) fn run(&self, mut responder: &mut dyn Responder) -> bool {
        type Main = extern "C" fn(c_int, *const *const c_char) -> c_int;
        // SAFETY: the header defines `stress_host` with this layout, and `main` has C's signature. The
        // responder outlives the call, and nothing else uses it meanwhile.
        unsafe {
            let (Ok(host), Ok(main)) = (self.0.get::<*mut RawHost>(c"stress_host"), self.0.get::<Main>(c"main")) else {
                return false;
            };
            host.write(RawHost { ask, responder: &raw mut responder });
            matches!(main(1, [c"validator".as_ptr(), std::ptr::null()].as_ptr()), 0 | 42)
        }
    }
}

extern "C" fn ask(responder: &mut &mut dyn Responder, raw: &mut RawQuestion) {
    // SAFETY: the header passes a C string, and `length` bytes of text, which both outlive this call.
    let (name, pattern) = unsafe { (CStr::from_ptr(raw.name), std::slice::from_raw_parts(raw.text, raw.length)) };
    let (line, name, low, high) = (raw.line, name.to_str().unwrap_or_default(), raw.low, raw.high);
    let question = match raw.kind {
        0 => Question::Integer { line, name, low, high },
        1 => Question::Real { line, name, low: raw.real_low, high: raw.real_high, decimals: low as u32 },
        2 => Question::Token { line, name, pattern },
        3 => Question::Line { line, name, pattern },
        4 => Question::Character { line, pattern },
        5 => Question::Literal(low as u8),
        6 => Question::HasMore { line },
        _ => Question::BrokenRule,
    };
    match responder.respond(question) {
        question::Response::Integer(value) => raw.low = value,
        question::Response::Real(value) => raw.real_low = value,
        // The header copies the word before it asks again.
        question::Response::Word(word) => (raw.text, raw.length) = (word.as_ptr(), word.len()),
    }
}
