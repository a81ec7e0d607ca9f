// What the tests take from the repository.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const inCheckout = (path) => join(process.env.HETERODOX_CHECKOUT, path);

export const bytesOf = (path) => readFileSync(inCheckout(path));
export const importOf = (path) => import(pathToFileURL(inCheckout(path)));

/** The lines of a file of vectors, without its comments. */
const linesOf = (name) =>
  String(bytesOf(`tests/vectors/${name}`))
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));

export const objectsOf = (name) => linesOf(name).map((line) => JSON.parse(line));
export const rowsOf = (name) => linesOf(name).map((line) => line.split('\t'));
