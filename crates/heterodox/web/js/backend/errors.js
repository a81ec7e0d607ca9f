// The failures that the page tells apart.

/** The answer to bad input, with its reason. */
export class Refusal extends Error {}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Whether the page itself cancelled the work, so that there is nothing to report.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === 'AbortError';
