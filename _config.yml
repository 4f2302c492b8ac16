title: Gradient Bandits
author: the Gradient Bandits authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "build", "book/_web", "**.ipynb", "**.ipynb_checkpoints"]

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, substitution]

bibtex_bibfiles: [book/references.bib]

html:
  home_page_in_navbar: true

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false  # bookglue.pdf arranges the parts
  latex_documents: {targetname: gradient-bandits.tex}

sphinx:
  extra_extensions: [sphinx_proof, sphinx_exercise, sphinx.ext.autodoc, sphinx.ext.mathjax]
  local_extensions:
    bookglue: book/_ext
  config:
    language: en
    html_context: {default_mode: auto}
    html_favicon: book/_web/favicon.svg
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    myst_heading_anchors: 3
    myst_dmath_allow_digits: false  # so that "$5 or $10" is not a formula
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    autodoc_member_order: bysource
    autodoc_typehints: none
    html_copy_source: false
    html_math_renderer: typeset  # bookglue/site/maths.py finds the formulas by these tags
    mathjax_inline: [<tex-inline>, </tex-inline>]
    mathjax_display: [<tex-display>, </tex-display>]
    suppress_warnings: [myst.domains, mystnb.unknown_mime_type]  # bookglue/cells reads that type
    templates_path: [book/_ext/bookglue/site/templates, book/_ext/bookglue/teaching/templates]
    html_theme_options:
      navbar_persistent: []  # or the search bar is doubled and the phone menu stays shut
      use_download_button: false
      use_fullscreen_button: false
      search_bar_text: Search this book
      toc_title: On this page
      secondary_sidebar_items: {"**": [page-toc.html], book/index: []}
      back_to_top_button: false  # it floats over the charts
      footer_content_items: [author.html, copyright.html, licences.html]
