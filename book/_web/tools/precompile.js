// Runs bookglue/python/precompile.py in the browser's own Python. The Sphinx build calls this.
import { devNull } from "node:os";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const { script, stdlib, mounts, sources } = await json(process.stdin);
const pyodide = await loadPyodide({
  stdLibURL: devNull, // as in the browser, the standard library is a folder and not an archive
  env: { PYTHONPATH: stdlib },
  async fsInit(FS) {
    for (const [path, root] of Object.entries(mounts)) {
      FS.mkdirTree(`/${path}`);
      FS.mount(FS.filesystems.NODEFS, { root }, `/${path}`);
    }
  },
});
try {
  console.log(pyodide.runPython(`${script}\nprecompile`)(sources));
} catch (error) {
  console.error(error.message); // left uncaught, it comes with a megabyte of Pyodide's source
  process.exitCode = 1;
}
