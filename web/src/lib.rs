//! The local page: a second client of the checker, with no rule of its own.

mod api;
mod assets;
mod draft;
mod folders;
mod guard;
mod outcome;
mod runs;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use folders::Folders;
use guard::Guard;
use runs::Runs;
use stress_checker::Error;
use stress_locale::tr;

/// In bytes. The largest page that can be read fits, with its escapes.
const LARGEST_REQUEST: usize = 8 << 20;
const TICK: Duration = Duration::from_millis(50);

pub struct Server {
    listener: TcpListener,
    guard: Guard,
    shared: Arc<Shared>,
}

struct Shared {
    folders: Folders,
    runs: Runs,
}

impl Server {
    /// Listens on loopback alone, since the page runs code. Port 0 is any that is free.
    pub fn bind(port: u16, folder: Option<PathBuf>) -> Result<Self, Error> {
        let refusal = |cause| Error::Usage(tr!("cannot listen on port {port}: {cause}. Choose another with --port"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        listener.set_nonblocking(true).map_err(refusal)?;
        let guard = listener.local_addr().and_then(|address| Guard::new(address.port())).map_err(refusal)?;
        Ok(Self { listener, guard, shared: Shared { folders: Folders::open(folder)?, runs: Runs::new() }.into() })
    }

    /// The page's address, with its token.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until `stop` is set, and every run has ended.
    pub fn serve(self, stop: &AtomicBool) -> std::io::Result<()> {
        let Self { listener, guard, shared } = self;
        let _compilers = stress_checker::ResidentCompilers::shared();
        let page = api::routes().merge(assets::routes()).with_state(Arc::clone(&shared));
        let routes = Router::new()
            .nest(&guard.prefix(), page)
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(guard, guard::check));
        let stopped = async {
            while !stop.load(Relaxed) {
                tokio::time::sleep(TICK).await;
            }
        };
        // Dropping the runtime waits for the runs.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            use axum::serve::ListenerExt;
            // A run's events are small, and each should leave at once.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|socket| drop(socket.set_nodelay(true)));
            let served = tokio::select! {
                served = axum::serve(listener, routes) => served,
                () = stopped => Ok(()),
            };
            shared.runs.stop_all();
            served
        })
    }
}
