# Updates the index every Monday, commits data/ and deploys the site to GitHub Pages.
#
# To set up, in the repository's settings:
#   1. Under Pages, set the source to GitHub Actions.
#   2. Add an Actions variable, BIASINDEX_SOURCE: a git+https:// URL of biasindex, or a wheel.
#   3. For the luna or chat judge, add the secret OPENAI_API_KEY or BIASINDEX_CHAT_KEY.
name: Index

on:
  schedule:
    - cron: "17 4 * * 1"
    # Only rebuilds. GitHub drops a cache that goes unused for seven days, and this run uses it.
    - cron: "17 4 * * 4"
  push:
    paths: ["site/**", "templates/**", "data/**"]
  workflow_dispatch:
    inputs:
      task:
        description: Update now, accept or discard a held run, or only rebuild
        type: choice
        options: [update, accept, discard, rebuild]
        default: update

permissions: {}

concurrency:
  group: index-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

env:
  TASK: ${{ inputs.task || (github.event.schedule == '17 4 * * 1' && 'update') || 'rebuild' }}

jobs:
  index:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: read
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The branch's tip, which has any data committed while this run was queued.
          ref: ${{ github.ref }}

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install biasindex
        id: install
        env:
          SOURCE: ${{ vars.BIASINDEX_SOURCE }}
        # biasindex is not on PyPI, so a package of that name there would be someone else's.
        run: |
          if [[ -d builder/biasindex ]]; then
            pip install --constraint constraints.txt .
          elif [[ $SOURCE == git+* || $SOURCE == *.whl ]]; then
            pip install "$SOURCE"
          else
            echo "::error::Set the repository variable BIASINDEX_SOURCE to a git+https:// URL of biasindex, or to a wheel's URL or path."
            exit 1
          fi

      - uses: actions/cache/restore@v5
        with:
          path: .cache
          key: biasindex-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: biasindex-

      - name: Run the task
        id: task
        # Under the job's six hours, which leaves time to save the cache that the next run resumes from.
        timeout-minutes: 330
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          BIASINDEX_CHAT_KEY: ${{ secrets.BIASINDEX_CHAT_KEY }}
        run: |
          case $TASK in
            update) biasindex update ;;
            accept) biasindex accept ;;
            discard) biasindex accept --discard ;;
          esac

      - uses: actions/cache/save@v5
        if: always() && env.TASK == 'update' && steps.task.outcome != 'skipped'
        with:
          path: .cache
          key: biasindex-${{ github.run_id }}-${{ github.run_attempt }}

      # A failed update may still have stored a whole run: a held one, or one with some pages unjudged.
      - name: Commit the data
        id: data
        if: ${{ !cancelled() && steps.task.outcome != 'skipped' }}
        env:
          OUTCOME: ${{ steps.task.outcome }}
        run: |
          mkdir -p data
          changes=$(git status --porcelain data)
          if [[ -n $changes ]]; then
            git config user.name "github-actions[bot]"
            git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
            git add data
            git commit --message "Run biasindex $TASK on $(date -u +%F)"
            git pull --rebase
            git push
          fi
          if [[ $TASK == update && -d data/held ]]; then
            echo "::error::A run is held. Read its held-preview artifact, then run this workflow with accept or discard."
            echo "next=preview" >> "$GITHUB_OUTPUT"
          elif [[ $OUTCOME == success || -n $changes ]]; then
            echo "next=deploy" >> "$GITHUB_OUTPUT"
          fi

      - name: Build a preview of the held run
        id: preview
        if: ${{ !cancelled() && steps.data.outputs.next == 'preview' }}
        run: biasindex build --held --no-cards --base-url http://localhost:8000/ --out "$RUNNER_TEMP/preview"

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.preview.outcome == 'success' }}
        with:
          name: held-preview
          path: ${{ runner.temp }}/preview
          retention-days: 14

      - uses: actions/configure-pages@v6
        id: pages
        if: ${{ !cancelled() && steps.data.outputs.next == 'deploy' }}

      - name: Build the site
        id: build
        if: ${{ !cancelled() && steps.pages.outcome == 'success' }}
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: biasindex build --base-url "$BASE_URL"

      - uses: actions/upload-pages-artifact@v5
        id: upload
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          path: _site

  deploy:
    needs: index
    if: ${{ !cancelled() && needs.index.outputs.uploaded == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
