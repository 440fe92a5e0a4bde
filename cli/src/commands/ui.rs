//! `ui`: serves the page until Ctrl-C.

use std::sync::atomic::AtomicBool;

use stress_checker::Status;
use stress_locale::tr;
use stress_web::Server;

use crate::arguments::UiOptions;
use crate::console::{self, BOLD, NOTABLE};

pub(super) fn serve(options: &UiOptions, stop: &AtomicBool) -> anyhow::Result<Status> {
    let server = Server::bind(options.port.unwrap_or(0), options.folder.clone())?;
    let address = server.address();
    console::print(&format!("{address}\n"))?;
    console::tell(BOLD, "stress", tr("The page is at that address. Keep this window open; Ctrl-C stops it."));
    if !options.no_open {
        // Some browsers do not return until they are closed.
        std::thread::spawn(move || {
            if opener::open_browser(address).is_err() {
                console::tell(NOTABLE, tr("warning"), tr("no browser could be opened, so paste the address into one"));
            }
        });
    }
    server.serve(stop)?;
    Ok(Status::Interrupted)
}
