// Reads /api/v1. The dashboard token is kept for this tab only, and sent only as a header.

/** The status is 0 if no answer came. */
export class ApiError extends Error {
  constructor(status) {
    super(`HTTP ${status}`);
    this.status = status;
  }
}

export const token = {
  get: () => sessionStorage.getItem("token"),
  set: (value) => (value ? sessionStorage.setItem("token", value) : sessionStorage.removeItem("token")),
};

export async function get(path, query = {}) {
  const headers = token.get() ? { Authorization: `Bearer ${token.get()}` } : {};
  const response = await fetch(`api/v1/${path}?${new URLSearchParams(query)}`, { headers }).catch(() => ({ status: 0 }));
  if (!response.ok) throw new ApiError(response.status);
  return response.json();
}

/** The reply, with its `page` and how many `pages` there are. Past the end it is the last page. */
export async function getPage(path, query, size) {
  const page = Math.min(Math.max(parseInt(query.page) || 1, 1), 1e6);
  const reply = await get(path, { ...query, page, per_page: size });
  const pages = Math.ceil(reply.total / size) || 1;
  return page > pages ? getPage(path, { ...query, page: pages }, size) : { ...reply, page, pages };
}

/** The reply, with the items of all its pages under `name`. */
export async function getAll(path, name) {
  const whole = await get(path, { per_page: 1000 });
  for (let page = 2; (page - 1) * 1000 < whole.total; page++) {
    whole[name].push(...(await get(path, { per_page: 1000, page }))[name]);
  }
  return whole;
}
