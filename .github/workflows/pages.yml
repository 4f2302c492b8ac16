name: Publish the book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Say where the book lives
        env:
          SITE: ${{ steps.pages.outputs.base_url }}
        run: |
          {
            echo "BOOK_SITE=$SITE"
            echo "BOOK_REPOSITORY=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
            echo "BOOK_BRANCH=$GITHUB_REF_NAME"
          } >> "$GITHUB_ENV"
      - run: make refresh # so that the downloads follow a page that was edited on GitHub
        continue-on-error: true # a notebook that was edited by hand is published as it is
      - run: make book
      - name: Install TeX
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends \
            texlive-xetex texlive-fonts-recommended fonts-texgyre fonts-arphic-gbsn00lp
      - run: make pdf
        continue-on-error: true # the site is then published without a link to the PDF
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
