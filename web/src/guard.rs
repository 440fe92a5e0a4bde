//! Lets only the page itself in. Any other site that is open in the browser can send requests to loopback too.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;
use stress_locale::tr;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    // The address holds the token. With no referrer at all, a browser would send no origin either.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Clone)]
pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> std::io::Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(|cause| std::io::Error::other(cause.to_string()))?;
        Ok(Self { port, token: hex::encode(token) })
    }

    /// Every path starts with it, so the page's relative links carry the token by themselves.
    pub(crate) fn prefix(&self) -> String {
        format!("/{}/", self.token)
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.prefix())
    }

    fn admits(&self, request: &Request) -> bool {
        let header = |name| request.headers().get(name).map(HeaderValue::as_bytes);
        let is_own = |scheme: &str, given: &[u8]| {
            ["127.0.0.1", "localhost"].iter().any(|host| format!("{scheme}{host}:{}", self.port).as_bytes() == given)
        };
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        constant_time_eq(token.as_bytes(), self.token.as_bytes())
            && header(header::HOST).is_some_and(|host| is_own("", host))
            && header(header::ORIGIN).is_none_or(|origin| is_own("http://", origin))
    }
}

pub(crate) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = if guard.admits(&request) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, tr("Open the whole address that `stress ui` printed.")).into_response()
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
