// The messages between a pool and its workers.

type Search = { terms: string; reports: boolean };

export type Task =
  | (Search & { name: 'analyse'; game: string; network?: Uint8Array })
  | (Search & { name: 'solve' | 'review' | 'puzzle'; game: string })
  | (Search & { name: 'stipulation'; stipulation: string; variant: string; fen: string })
  | { name: 'page'; route: string[]; question: Uint8Array };

/** The file that a worker has said it needs. */
export type Supply = { file: WebAssembly.Module | Uint8Array };

/** A refusal is the task's own error. After a trap or a fault the worker is of no more use. */
export type Reply =
  | { needs: string }
  | { progress: string }
  | { answer: string }
  | { refusal: { name: string; message: string } }
  | { trap: string }
  | { fault: string };
