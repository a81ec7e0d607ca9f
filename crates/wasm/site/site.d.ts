/** What `cargo xtask site` writes before the service worker's script: each file has its SHA-256. */
declare const SITE: { version: string; files: Record<string, string> };
