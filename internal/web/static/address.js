// The part of the URL after #, which holds the page and what it shows.

/** @typedef {{page: string, params: Record<string, string | undefined>}} Address */
/** @typedef {Record<string, string | boolean | undefined>} Params */

/** @returns {Address} */
export function currentAddress() {
  const [page, ...query] = location.hash.slice(1).split("?");
  return { page, params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** @param {string} page @param {Params} [params] those that are undefined or false are left out */
export function linkTo(page, params = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined && value !== false) query.set(name, value === true ? "1" : value);
  }
  const readable = String(query).replace(/%3A|%2C/g, decodeURIComponent);
  return readable ? `#${page}?${readable}` : `#${page}`;
}

/**
 * Keeps the URL up to date, without a new page or a step in the history.
 * @param {string} page @param {Params} params
 */
export function remember(page, params) {
  try {
    history.replaceState(null, "", linkTo(page, params));
  } catch {
    // Safari refuses frequent changes; the next one catches up.
  }
}
