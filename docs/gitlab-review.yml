# Says whether a merge request's SQL is safe, in one note that it keeps up to date. The job's image needs
# headwater, git, curl and jq. HEADWATER_TOKEN is a project access token with the `api` scope.
headwater-review:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - |
      comment=$(mktemp)
      status=0
      headwater diff --base="$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format=markdown >"$comment" || status=$?
      # An earlier verdict must not stand for a commit that was not reviewed.
      if [ "$status" -gt 1 ]; then echo "### headwater could not review this commit. The job's log says why." >"$comment"; fi
      cat "$comment"

      marker="<!-- headwater -->"
      api() { curl --silent --show-error --fail --header "PRIVATE-TOKEN: $HEADWATER_TOKEN" "$@"; }
      notes="$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      author=$(api "$CI_API_V4_URL/user" | jq .id)
      page=1
      while found=$(api "$notes?per_page=100&page=$page"); do
        id=$(printf %s "$found" | jq --argjson author "$author" --arg marker "$marker" \
          'first(.[] | select(.author.id == $author and (.body | startswith($marker)))).id')
        if [ -n "$id" ] || [ "$(printf %s "$found" | jq length)" -lt 100 ]; then break; fi
        page=$((page + 1))
      done
      if [ -n "$id" ]; then set -- --request PUT "$notes/$id"; else set -- --request POST "$notes"; fi
      jq -sR --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$comment" | api --json @- "$@" >/dev/null
      exit "$status"
