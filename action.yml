name: headwater
description: Says whether a pull request's SQL is safe, in one comment that it keeps up to date.
inputs:
  path:
    description: The project's folder.
    default: .
  base:
    description: What to compare with.
    default: ${{ github.event.pull_request.base.sha }}...HEAD
  fail-on:
    description: "The mildest thing that fails the step: breaking, warning, unknown, change or never."
    default: breaking
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}
  author:
    description: The login that the token comments as. Only that account's comment is replaced.
    default: github-actions[bot]
runs:
  using: composite
  steps:
    - name: Build headwater, unless it is on PATH
      shell: bash
      run: command -v headwater || pipx install "$GITHUB_ACTION_PATH"
    - name: Review the change
      shell: bash
      env:
        PROJECT: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        TOKEN: ${{ inputs.token }}
        AUTHOR: ${{ inputs.author }}
        NUMBER: ${{ github.event.pull_request.number }}
      run: |
        comment=$(mktemp)
        status=0
        headwater diff --base="$BASE" --fail-on="$FAIL_ON" --format=markdown -- "$PROJECT" >"$comment" || status=$?
        # An earlier verdict must not stand for a commit that was not reviewed.
        if ((status > 1)); then echo "### headwater could not review this commit. The job's log says why." >"$comment"; fi
        cat "$comment" >>"$GITHUB_STEP_SUMMARY"

        marker="<!-- headwater $(printf %s "$PROJECT" | jq -sRr @uri) -->"
        api() { curl --silent --show-error --fail --header "Authorization: Bearer $TOKEN" "$@"; }
        issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
        keep_comment() {
          local page comments id=""
          for ((page = 1; ; page++)); do
            comments=$(api "$issues/$NUMBER/comments?per_page=100&page=$page") || return
            id=$(jq --arg author "$AUTHOR" --arg marker "$marker" \
              'first(.[] | select(.user.login == $author and (.body | startswith($marker)))).id' <<<"$comments")
            if [[ $id ]] || (($(jq length <<<"$comments") < 100)); then break; fi
          done
          local request=(--request POST "$issues/$NUMBER/comments")
          if [[ $id ]]; then request=(--request PATCH "$issues/comments/$id"); fi
          jq -sR --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$comment" | api --json @- "${request[@]}" >/dev/null
        }
        # The token of a pull request from a fork may not write.
        keep_comment || echo "::warning title=headwater::The comment could not be written. The job's summary has it."
        exit "$status"
