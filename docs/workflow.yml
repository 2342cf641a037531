name: lutra
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
  security-events: write
jobs:
  triage:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      # Name a version in place of "latest": each new one judges everything again.
      - run: go install github.com/lutra/lutra/cmd/lutra@latest
      - uses: actions/cache/restore@v4
        with:
          path: .lutra
          key: lutra-${{ github.sha }}
          restore-keys: lutra-
      - name: Analyse
        run: |
          mkdir -p reports .lutra
          for file in src/*.c; do
            clang --analyze -Xclang -analyzer-output=sarif "$file" -o "reports/$(basename "$file").sarif"
          done
      - name: Triage
        id: triage
        run: |
          flags=(--cache .lutra/cache --sarif judged.sarif --category c --drop-refuted --markdown summary.md)
          if [ -f .lutra/baseline.json ]; then flags+=(--baseline .lutra/baseline.json); fi
          status=0
          lutra triage --report reports src/*.c --timeout 10m --json "${flags[@]}" > judged.json || status=$?
          if [ "$status" = 2 ]; then exit 2; fi
          cat summary.md >> "$GITHUB_STEP_SUMMARY"
          cp judged.json .lutra/baseline.json
          echo "status=$status" >> "$GITHUB_OUTPUT"
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: judged.sarif
      # Only the main branch saves, so that a pull request is compared with it.
      - uses: actions/cache/save@v4
        if: github.event_name == 'push'
        with:
          path: .lutra
          key: lutra-${{ github.sha }}
      - name: Fail on a new confirmed warning
        if: github.event_name == 'pull_request' && steps.triage.outputs.status == '1'
        run: exit 1
