# Updates the index every Monday, commits data/ and deploys the site to GitHub Pages.
#
# To set up, in the repository's settings:
#   1. Under Pages, set the source to GitHub Actions.
#   2. Add an Actions variable, BIASINDEX_SOURCE: git+https://HOST/OWNER/biasindex@COMMIT, or a wheel's URL.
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
      part:
        description: Leave at 1. A long update counts its jobs here
        default: "1"

permissions: {}

concurrency:
  group: index-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

env:
  TASK: ${{ inputs.task || (github.event.schedule == '17 4 * * 1' && 'update') || 'rebuild' }}
  GIT_AUTHOR_NAME: github-actions[bot]
  GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
  GIT_COMMITTER_NAME: github-actions[bot]
  GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com

jobs:
  index:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      actions: write
      contents: write
      pages: read
    outputs:
      artifact: ${{ steps.upload.outputs.artifact_id }}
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
        # Each wheel holds the versions of the dependencies that it was tested with.
        run: |
          pinned='^git\+.+@([0-9a-f]{7,40}|v?[0-9][0-9a-z.]*)$'
          if [[ -d builder/biasindex ]]; then
            SOURCE=.
          elif [[ ! $SOURCE =~ $pinned && $SOURCE != *.whl ]]; then
            echo "::error::Set the repository variable BIASINDEX_SOURCE to git+https://HOST/OWNER/biasindex@COMMIT (or @VERSION, but no branch), or to a wheel's URL."
            exit 1
          fi
          pip wheel --no-deps --wheel-dir "$RUNNER_TEMP/wheel" "$SOURCE"
          wheels=("$RUNNER_TEMP"/wheel/biasindex-*.whl)
          unzip -p "${wheels[0]}" biasindex/_bundled/constraints.txt > "$RUNNER_TEMP/constraints.txt"
          # The browser extra drives the runner's own Chrome.
          pip install --constraint "$RUNNER_TEMP/constraints.txt" "${wheels[0]}[browser]"

      - uses: actions/cache/restore@v5
        with:
          path: .cache
          key: biasindex-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: biasindex-

      - name: Run the task
        id: task
        timeout-minutes: 335
        env:
          # Under the job's six hours, which leaves time to save the cache that the next job resumes from.
          TIME_LIMIT: 330m
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          BIASINDEX_CHAT_KEY: ${{ secrets.BIASINDEX_CHAT_KEY }}
        run: |
          status=0
          case $TASK in
            update) timeout "$TIME_LIMIT" biasindex update || status=$? ;;
            accept) biasindex accept ;;
            discard) biasindex accept --discard ;;
          esac
          if [[ $status == 124 ]]; then
            echo "unfinished=true" >> "$GITHUB_OUTPUT"
          else
            exit "$status"
          fi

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
          OUTCOME: ${{ steps.task.outputs.unfinished && 'unfinished' || steps.task.outcome }}
        run: |
          new_run=$(git status --porcelain data/runs)
          for path in data .data-expected; do
            if [[ -e $path ]]; then git add "$path"; fi
          done
          if ! git diff --cached --quiet; then
            git commit --message "Run biasindex $TASK on $(date -u +%F)"
            git pull --rebase
            git push
          fi
          if [[ $OUTCOME == unfinished ]]; then
            echo "next=carry-on" >> "$GITHUB_OUTPUT"
          elif [[ $TASK == update && -d data/held ]]; then
            echo "::error::A run is held. Read its held-preview artifact, then run this workflow with accept or discard."
            echo "next=preview" >> "$GITHUB_OUTPUT"
          elif [[ $OUTCOME == success || -n $new_run ]]; then
            echo "next=deploy" >> "$GITHUB_OUTPUT"
          fi

      - name: Carry on in a new job
        id: carry-on
        if: ${{ !cancelled() && steps.data.outputs.next == 'carry-on' }}
        env:
          GH_TOKEN: ${{ github.token }}
          PART: ${{ inputs.part || '1' }}
        # What a crawl fetched is kept for two days, so more jobs than these would start it over.
        run: |
          if [[ $PART != [1-7] ]]; then
            echo "::error::The update is unfinished after 8 jobs. List fewer companies at first, and add the rest week by week."
            exit 1
          fi
          gh workflow run "$GITHUB_WORKFLOW" --ref "$GITHUB_REF_NAME" -f task=update -f "part=$((PART + 1))"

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
    if: ${{ !cancelled() && needs.index.outputs.artifact != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.url }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}
          sparse-checkout: .github

      # Pages names a deployment by a pushed commit, and keeps the old site if it has seen that name.
      # actions/deploy-pages always gives the commit that started the workflow, so it is not used.
      - name: Deploy under a new commit
        id: deployment
        env:
          GH_TOKEN: ${{ github.token }}
          ARTIFACT: ${{ needs.index.outputs.artifact }}
        run: |
          commit=$(git commit-tree "HEAD^{tree}" -p HEAD -m "Deploy run $GITHUB_RUN_ID, attempt $GITHUB_RUN_ATTEMPT")
          git push --force origin "$commit:refs/heads/pages-deployment"
          token=$(curl --silent --show-error --fail --retry 3 "$ACTIONS_ID_TOKEN_REQUEST_URL" \
            --header "Authorization: Bearer $ACTIONS_ID_TOKEN_REQUEST_TOKEN" | jq --raw-output .value)
          echo "::add-mask::$token"
          deployments=repos/$GITHUB_REPOSITORY/pages/deployments
          url=$(gh api "$deployments" -F "artifact_id=$ARTIFACT" -f "pages_build_version=$commit" \
            -f "oidc_token=$token" --jq .page_url)
          echo "url=$url" >> "$GITHUB_OUTPUT"
          until status=$(gh api "$deployments/$commit" --jq .status) && [[ $status == succeed ]]; do
            if [[ $status =~ ^deployment_(failed|content_failed|cancelled|lost)$ ]]; then
              echo "::error::Pages answered $status, and the old site is still up. Run this workflow with rebuild."
              exit 1
            fi
            sleep 5
          done
