//! What a client gives the checker, and what it gets back.

pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod excerpt;
pub(crate) mod options;
pub(crate) mod powershell;
pub(crate) mod reason;
pub(crate) mod report;
