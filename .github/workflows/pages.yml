name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

env:
  BRANCH: published-notebooks

jobs:
  # Notebooks install the package from the site, so the build needs to know its address.
  addresses:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      site: ${{ steps.find.outputs.site }}
      notebooks: ${{ steps.find.outputs.notebooks }}
    steps:
      - id: find
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          echo "site=$site" >> "$GITHUB_OUTPUT"
          if [ "$IS_PRIVATE" = false ]; then # or students could not follow a link to it
            echo "notebooks=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/tree/$BRANCH" >> "$GITHUB_OUTPUT"
          fi

  test:
    needs: addresses
    uses: ./.github/workflows/ci.yml
    with:
      site: ${{ needs.addresses.outputs.site }}
      notebooks: ${{ needs.addresses.outputs.notebooks }}

  deploy:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # Colab and JupyterHub open notebooks from a repository, and not from a site.
  notebooks:
    needs: [addresses, deploy]
    if: needs.addresses.outputs.notebooks
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: github-pages
      - run: |
          mkdir site && tar -xf artifact.tar -C site
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          bash .ci/push-notebooks site/downloads "$BRANCH"
