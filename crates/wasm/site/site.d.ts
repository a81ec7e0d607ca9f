/** What `cargo xtask site` writes before the service worker's script. */
declare const SITE: { version: string; files: string[] };
