//! What every request must pass, and what every response carries.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use service::{REQUEST_LIMIT, Refusal};

const HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // After an upgrade, a cached page would speak to a server that it does not match.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match admit(request).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

async fn admit(request: Request) -> Result<Request, (StatusCode, String)> {
    check_sender(request.headers()).map_err(|reason| (StatusCode::FORBIDDEN, reason.into()))?;
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, Refusal::too_large().to_string());
    let (head, body) = request.into_parts();
    if body.size_hint().lower() > REQUEST_LIMIT as u64 {
        return Err(too_large());
    }
    // Reading fails otherwise only if the sender has gone, and then nobody reads the reason.
    let bytes = to_bytes(body, REQUEST_LIMIT).await.map_err(|_| too_large())?;
    Ok(Request::from_parts(head, Body::from(bytes)))
}

/// Listening on loopback keeps other machines out, but not other sites open in the same browser.
/// One of those shows in `Origin`, or in `Host` if it has pointed its own name at this machine.
fn check_sender(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port will do, since a tunnel may have changed it.
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return Err("the Host must be localhost or 127.0.0.1");
    }
    let own_origin = format!("http://{host}");
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != *own_origin) {
        return Err("the Origin must be the board's own page");
    }
    Ok(())
}
