// What differs between the places where the package runs.

/**
 * Node's modules, in Node. They are not imported, so that a bundler does not look for them.
 * @type {typeof process.getBuiltinModule | undefined}
 */
export const builtIn = globalThis.process?.getBuiltinModule;

// Jest's jsdom hides these two.
export const TextDecoder = globalThis.TextDecoder ?? builtIn?.('node:util').TextDecoder;
export const TextEncoder = globalThis.TextEncoder ?? builtIn?.('node:util').TextEncoder;
