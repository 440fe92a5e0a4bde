//! What the page's scripts ask for. `page/types.d.ts` has the same shapes.

use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use stress_checker::{Error, Session, plain_text, recognize_language};
use stress_locale::{KOREAN, Locale};

use crate::Shared;
use crate::draft::Draft;
use crate::folders::{FAILING_INPUT, Folder, OUTCOME};
use crate::runs::Job;

type Server = State<Arc<Shared>>;

pub(crate) fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/start", get(start))
        .route("/api/paste", post(paste))
        .route("/api/find", post(find))
        .route("/api/problems", get(list).post(save))
        .route("/api/problems/{id}", get(open))
        .route("/api/problems/{id}/reading", get(reading))
        .route("/api/problems/{id}/input", get(input))
        .route("/api/problems/{id}/run", post(run))
        .route("/api/problems/{id}/stop", post(stop))
}

/// Does work that blocks, away from the thread that serves the other requests.
async fn answer(work: impl FnOnce() -> Result<Value, Error> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(value)) => Json(value).into_response(),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
        Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
    }
}

fn quiet_session() -> Result<Session, Error> {
    Session::new(Some(NonZeroUsize::MIN), Arc::default(), |_| {})
}

async fn start() -> Response {
    answer(|| {
        let (listing, locale) = (quiet_session()?.list(None)?, Locale::in_use());
        let languages = listing.languages.iter().map(|it| &it.name).filter(|name| *name != "executable");
        Ok(json!({
            "locale": locale.tag(),
            "messages": if locale == Locale::Korean { json!(*KOREAN) } else { json!({}) },
            "languages": languages.collect::<Vec<_>>(),
            "built_in": listing.problems,
            "example": Draft::example(),
        }))
    })
    .await
}

async fn paste(Json(html): Json<String>) -> Response {
    answer(move || Ok(plain_text(&html).map_err(|cause| Error::Usage(cause.to_string()))?.into())).await
}

async fn find(Json(words): Json<String>) -> Response {
    answer(move || Ok(json!(quiet_session()?.list(Some(words.as_ref()))?.found.iter().take(20).collect::<Vec<_>>())))
        .await
}

async fn list(State(server): Server) -> Response {
    answer(move || Ok(json!(server.folders.list()))).await
}

#[derive(Deserialize)]
struct Saving {
    id: Option<String>,
    revision: Option<String>,
    draft: Draft,
}

fn saved(folder: &Folder, draft: &Draft) -> Value {
    json!({
        "id": folder.id,
        "revision": draft.revision(),
        "folder": folder.path.to_string_lossy(),
        "command": folder.command(),
        "recognized": { "solution": recognize_language(&draft.solution.code), "reference": recognize_language(&draft.reference.code) },
    })
}

async fn save(State(server): Server, Json(Saving { id, revision, draft }): Json<Saving>) -> Response {
    answer(move || {
        let languages = quiet_session()?.list(None)?.languages;
        let folder = server.folders.save(id.as_deref().zip(revision.as_deref()), &draft, &languages)?;
        Ok(saved(&folder, &folder.draft()))
    })
    .await
}

async fn open(State(server): Server, Path(id): Path<String>) -> Response {
    answer(move || {
        let folder = server.folders.get(&id)?;
        let (draft, outcome) =
            (folder.draft(), folder.read(OUTCOME).and_then(|it| serde_json::from_str::<Value>(&it).ok()));
        Ok(json!({ "saved": saved(&folder, &draft), "draft": draft, "outcome": outcome, "cases": folder.cases() }))
    })
    .await
}

async fn reading(State(server): Server, Path(id): Path<String>) -> Response {
    answer(move || {
        let folder = server.folders.get(&id)?;
        let reading = quiet_session()?.read(&folder.setup()?);
        reading.map(|it| json!(it)).map_err(|error| Error::Usage(folder.without_path(&error.to_string())))
    })
    .await
}

async fn input(State(server): Server, Path(id): Path<String>) -> Response {
    match server.folders.get(&id).ok().and_then(|folder| folder.read(FAILING_INPUT)) {
        Some(text) => text.into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn run(State(server): Server, Path(id): Path<String>, Json(job): Json<Job>) -> Response {
    match server.folders.get(&id) {
        Ok(folder) => ([(CONTENT_TYPE, "application/x-ndjson")], server.runs.start(folder, job)).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

async fn stop(State(server): Server, Path(id): Path<String>) -> Response {
    answer(move || {
        server.runs.stop(&server.folders.get(&id)?.id);
        Ok(().into())
    })
    .await
}
