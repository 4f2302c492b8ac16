// Usage: node bundle.js OUTPUT_FOLDER BUILD_JSON. The Sphinx build calls this.
// It prints the folder of each npm package that went into the bundles.
import { build } from "esbuild";

const [outdir, facts] = process.argv.slice(2);
const common = {
  outdir,
  entryNames: "[name]",
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  define: { BUILD: facts },
  loader: { ".py": "text", ".woff2": "file", ".svg": "dataurl" },
  external: ["node:*", "ws"], // Pyodide's loader imports these only under Node
  logLevel: "warning",
};

const results = await Promise.all([
  // Classic scripts, because a page opened from disk may not load modules.
  build({
    ...common,
    entryPoints: ["src/main.*", "src/teaching/slides.*", "src/search/search.ts"],
    format: "iife",
  }),
  build({ ...common, entryPoints: ["src/cells/editor.ts", "src/python/worker.ts"], format: "esm" }),
]);

const inputs = results
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap((output) => Object.keys(output.inputs));
const packages = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
console.log([...new Set(packages)].join("\n"));
