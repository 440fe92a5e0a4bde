//! The page's own files, which are part of the binary.

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::Shared;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

pub(crate) fn routes() -> Router<Arc<Shared>> {
    let files = files![
        "index.html",
        "icon.svg",
        "style.css",
        "api.js",
        "dom.js",
        "editor.js",
        "figures.js",
        "main.js",
        "mend.js",
        "boxes.js",
        "reading.js",
        "result.js",
        "running.js",
        "navigation.js",
        "store.js",
    ];
    files.into_iter().fold(Router::new(), |routes, (path, text)| {
        let (path, kind) = match path.rsplit('.').next() {
            Some("html") => ("/", "text/html; charset=utf-8"),
            Some("css") => (path, "text/css; charset=utf-8"),
            Some("svg") => (path, "image/svg+xml"),
            _ => (path, "text/javascript; charset=utf-8"),
        };
        routes.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
