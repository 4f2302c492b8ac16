// Starts Python in a worker, from the files that bookglue/python/runtime.py put into this site.
import { loadPyodide, type PyodideInterface } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { checked, fileName, get, whyNot } from "../fetching";

type Files = PyodideInterface["FS"];
interface Pack {
  /** The files in `bytes`, in order. */
  sizes: Record<string, number>;
  /** The files to fetch when they are first opened. */
  later: string[];
  bytes: Uint8Array;
}

const runtime = new URL(`../${BUILD.runtime}/`, import.meta.url).href;
const ENETUNREACH = 40; // in Emscripten's numbering

async function download(name: string, cache: RequestCache): Promise<Pack> {
  const url = runtime + name;
  const { body } = await get(url, cache);
  const unzipped = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(
    await unzipped.arrayBuffer().catch(() => {
      throw new Error(`${fileName(url)} arrived damaged`);
    }),
  );
  const end = bytes.indexOf(10);
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { ...index, bytes: bytes.subarray(end + 1) };
}

function unpack(FS: Files, { sizes, later, bytes }: Pack): void {
  const paths = [...Object.keys(sizes), ...later];
  for (const folder of new Set(paths.map((path) => path.replace(/[^/]*$/, "")))) {
    FS.mkdirTree(`/${folder}`);
  }
  let offset = 0;
  for (const path of paths) {
    const size = sizes[path] ?? 0;
    FS.writeFile(`/${path}`, bytes.subarray(offset, offset + size));
    offset += size;
  }
}

/** These files are listed but empty until opened, whether by an import or for a traceback. */
function fetchOnOpen(FS: Files, paths: string[]): void {
  const empty = new Set(paths.map((path) => `/${path}`));
  const { open } = FS;
  FS.open = (path: string, ...options: unknown[]) => {
    if (empty.has(path)) {
      const request = new XMLHttpRequest();
      request.open("GET", runtime + path.slice(1), false);
      request.responseType = "arraybuffer";
      try {
        request.send();
      } catch {} // the status is then 0
      if (request.status !== 200) throw new FS.ErrnoError(ENETUNREACH); // Python's OSError
      empty.delete(path);
      FS.writeFile(path, new Uint8Array(request.response));
    }
    return open(path, ...options);
  };
}

/** Rejects if Pyodide's WebAssembly fails to load. Pyodide itself would wait for ever. */
function watchWasm(): Promise<never> {
  const [url, instantiate] = [`${runtime}pyodide.asm.wasm`, WebAssembly.instantiateStreaming];
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (request, imports) => {
      try {
        const response = await checked(url, Promise.resolve(request));
        return await instantiate(response, imports).catch((error) => {
          throw new Error(`${fileName(url)} could not be started: ${error.message}`);
        });
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
}

/** A Python in which NumPy and bandit_lib are ready to import. A failure names its cause. */
export async function boot(): Promise<PyodideInterface> {
  const script = `${runtime}pyodide.asm.mjs`;
  const module = import(script).catch(async () => {
    throw new Error(await whyNot(script));
  });
  const packs = Promise.all([
    download(`start.bin?v=${BUILD.start}`, "default"),
    download(`library.bin?v=${BUILD.version}`, "no-cache"), // current even for a cached page
  ]);
  const failure = watchWasm();
  const pyodide = loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    stdLibURL: "data:,", // the standard library comes as a folder, in start.bin
    env: { PYTHONPATH: BUILD.stdlib },
    createPyodideModule: async (settings) => (await module).default(settings),
    async fsInit(FS) {
      // Python must not start without its files, so after a failure this never finishes.
      for (const pack of await packs.catch(() => new Promise<never>(() => {}))) {
        unpack(FS, pack);
        if (pack.later.length) fetchOnOpen(FS, pack.later);
      }
    },
  });
  return Promise.race([failure, packs.then(() => pyodide), module.then(() => pyodide)]);
}
