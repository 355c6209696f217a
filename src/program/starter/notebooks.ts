// With a starter, a notebook stays in the working folder as it is, for test commands. Its listing lies beside it.

import { listingAt, NOTEBOOK, withTrueListings } from "../languages/python/notebook.js";
import type { SourceFile } from "../source.js";

/** The listings of those notebooks that students write, or that stand for a script which they write. */
export function listingsOf(files: SourceFile[], own: readonly string[]): SourceFile[] {
  return files.flatMap((file) => {
    const listing = listingAt(file);
    if (!listing) return [];
    if (!own.includes(listing.path)) return own.includes(file.path) ? listing : [];
    if (own.includes(file.path)) return { ...listing, path: listing.path.replace(/\.py$/, "_notebook.py") };
    return files.some(({ path }) => path === listing.path) ? [] : listing;
  });
}

/** A student's files as code and as data. A script that was exported from a notebook gives way to it. */
export function withListings(given: SourceFile[], own: readonly string[]) {
  const listings = listingsOf(given, own);
  const files = withTrueListings(given).filter(({ path }) => !listings.some((each) => each.path === path));
  return {
    code: [...files.filter(({ path }) => !NOTEBOOK.test(path)), ...listings],
    notebooks: files.filter(({ path }) => NOTEBOOK.test(path)),
  };
}

/** Notebooks are renamed freely, as to "Copy of lab.ipynb". So the only new one stands for the only one not worked on. */
export function withNotebookInPlace(
  files: SourceFile[],
  known: readonly string[],
  undone: readonly string[],
) {
  const [file, another] = files.filter(({ path }) => NOTEBOOK.test(path) && !known.includes(path));
  const [path, other] = undone.filter((each) => NOTEBOOK.test(each));
  if (!file || another || !path || other) return files;
  return [...files.filter((each) => each !== file && each.path !== path), { path, bytes: file.bytes }];
}
