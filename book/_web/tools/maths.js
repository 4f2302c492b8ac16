// Typesets TeX for bookglue/site/maths.py. In: [[tex, display], ...]. Out: {css, results}.
import { json } from "node:stream/consumers";
import MathJax from "mathjax";

await MathJax.init({
  loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"] },
  tex: {
    packages: { "[-]": ["noundefined"] },
    formatError(_, error) {
      throw error;
    },
    // \big asks for 1.2em, and would pass over this font's bracket of 1.198em.
    postFilters: [
      ({ data }) => {
        for (const { attributes } of data.getList("mo"))
          if (attributes.get("minsize") === "1.2em")
            attributes.setList({ minsize: "1.19em", maxsize: "1.19em" });
      },
    ],
  },
  output: { font: "mathjax-tex", linebreaks: { inline: false } },
  // One style sheet serves every page, so mathematics can be moved from one to another.
  chtml: { adaptiveCSS: false, matchFontHeight: false, fontURL: "fonts" },
});
const { adaptor } = MathJax.startup;

const results = [];
for (const [tex, display] of await json(process.stdin)) {
  try {
    const html = adaptor.outerHTML(await MathJax.tex2chtmlPromise(tex, { display }));
    results.push({ html: html.replaceAll(/ data-latex[\w-]*="[^"]*"/g, "") }); // on every symbol
  } catch (error) {
    results.push({ error: error.message });
  }
}
console.log(JSON.stringify({ css: adaptor.textContent(MathJax.chtmlStylesheet()), results }));
