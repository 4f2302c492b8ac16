// Fetching the site's own files, with errors that name the file and the cause.

const TYPES: Record<string, RegExp> = {
  js: /(java|ecma)script/,
  mjs: /(java|ecma)script/,
  wasm: /^application\/wasm$/,
};

export const fileName = (url: string): string => new URL(url).pathname.replace(/.*\//, "");

/** The response, if it is one that a browser will use. */
export async function checked(url: string, request: Promise<Response>): Promise<Response> {
  const name = fileName(url);
  const response = await request.catch(() => {
    throw new Error(`${name} could not be fetched`);
  });
  if (!response.ok) throw new Error(`${name} gave HTTP ${response.status}`);
  const type = response.headers.get("Content-Type") ?? "nothing";
  if (TYPES[name.replace(/.*\./, "")]?.test(type) === false) {
    throw new Error(`the server gives the wrong MIME type for ${name}: ${type}`);
  }
  return response;
}

/** Why a script did not start. Browsers do not say, so this asks the server again. */
export function whyNot(url: string): Promise<string> {
  return get(url, "reload").then(
    () => `${fileName(url)} could not be started`,
    (error) => error.message,
  );
}

export const get = (url: string, cache: RequestCache = "no-cache") =>
  checked(url, fetch(url, { cache }));

export async function getPage(url: string): Promise<Document> {
  return new DOMParser().parseFromString(await (await get(url)).text(), "text/html");
}
